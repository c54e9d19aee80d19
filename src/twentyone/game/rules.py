"""The rules of a game: one record that drives the table, the solver and the simulator."""

# ruff: noqa: RUF009  # `_rule` only wraps `dataclasses.field`.

import math
from collections.abc import Iterable
from dataclasses import InitVar, dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

from twentyone.game import cards
from twentyone.game.allowed import Allowed, Between, Choice, Odds, Share, Switch
from twentyone.game.cards import Card, Composition
from twentyone.game.errors import RulesError
from twentyone.game.presets import write_shorthand
from twentyone.text.errors import InputError, quoted

DoubleOn = Literal["any", "9-11", "10-11", "none"]
Surrender = Literal["none", "late", "early", "early-10"]
HoleCard = Literal["peek", "none", "none-obo"]
Ties = Literal["push", "dealer"]
Ace = Literal["1-or-11", "11"]

MAX_DECKS = 12
MAX_HANDS = 4
MAX_DOUBLES = 3

_SHOE_PENETRATION = float("0.75")
"""This very object, as opposed to an equal number, means that no penetration was chosen."""


def usual_penetration(decks: int | str) -> float:
    """How deep casinos commonly deal this many decks."""
    return 0.5 if decks == 1 else 0.6 if decks == 2 else _SHOE_PENETRATION


def _rule(default: object, help: str, allowed: Allowed | None = None) -> Any:
    """A field of `Rules`. A `bool` or a `Literal` says by itself what it allows."""
    return field(default=default, metadata={"help": help, "allowed": allowed})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A blackjack game. A value that makes no sense raises `RulesError`, a `ValueError`.

    `docs/rules.md` defines each field. `str(rules)` is shorthand that `read_rules` reads back.
    A `penetration` that was never chosen is the usual one for the decks, also after `replace`.
    """

    decks: int | Literal["infinite"] = _rule(
        6, "How many decks are shuffled together.", Between(1, MAX_DECKS, ("infinite",))
    )
    dealer_hits_soft_17: bool = _rule(False, "The dealer draws to a 17 that counts an ace as 11.")
    blackjack_pays: str = _rule(
        "3:2", "What a two-card 21 wins. With none, it is an ordinary 21.", Odds()
    )
    double_on: DoubleOn = _rule("any", "The totals on which a hand may double.")
    double_after_split: bool = _rule(True, "A split hand may double.")
    max_hands: int = _rule(4, "The most hands that splits may make.", Between(1, MAX_HANDS))
    resplit_aces: bool = _rule(False, "Aces may be split again.")
    hit_split_aces: bool = _rule(False, "A split ace may hit and double.")
    surrender: Surrender = _rule("none", "When a hand may be given up for half its bet.")
    hole_card: HoleCard = _rule(
        "peek",
        "Whether the dealer checks for blackjack first, and if not, what that blackjack takes.",
    )
    insurance: bool = _rule(True, "Insurance is offered against an ace.")
    charlie: int | None = _rule(
        None, "A hand of this many cards wins, if it has not bust.", Between(3, 10, (None,))
    )
    penetration: float = _rule(
        _SHOE_PENETRATION,
        "The share dealt before a shuffle. Usually 50% of one deck, 60% of two and 75% of more.",
        Share(),
    )
    ties: Ties = _rule("push", "Whether a tie returns the bet, or the dealer takes it.")
    ace: Ace = _rule("1-or-11", "What an ace counts.")
    max_cards: int | None = _rule(
        None, "Both sides must stand at this many cards.", Between(2, 11, (None,))
    )
    pip_tens: bool = _rule(True, "The decks have their 10s. Spanish decks keep only J, Q and K.")
    blackjack_always_wins: bool = _rule(False, "A blackjack is paid even against the dealer's.")
    player_21_wins: bool = _rule(False, "Any other 21 of the player's wins at once.")
    long_21_bonuses: bool = _rule(False, "A 21 of five cards or more wins a bonus, undoubled.")
    three_card_bonuses: bool = _rule(False, "6-7-8 and 7-7-7 win a bonus, undoubled.")
    suited_bonuses: bool = _rule(True, "6-7-8 and 7-7-7 win more in one suit, and most in spades.")
    double_any_cards: bool = _rule(False, "A hand of three cards or more may double.")
    rescue: bool = _rule(False, "A doubled hand may surrender half its stake.")
    max_doubles: int = _rule(1, "How many times a hand may double.", Between(1, MAX_DOUBLES))
    dealer_22_pushes: bool = _rule(False, "A dealer's 22 pushes every hand still in play.")
    free_doubles: bool = _rule(False, "The house pays for a double on a two-card 9, 10 or 11.")
    free_splits: bool = _rule(False, "The house pays for a split of any pair but ten-values.")
    dealer_shows: int = _rule(
        1, "How many of the dealer's first two cards the player sees.", Between(0, 2)
    )
    five_card_trick: bool = _rule(
        False, "Five cards that have not bust beat any total, for either side, and win 2:1."
    )
    must_hit_under: int | None = _rule(
        None, "A hand under this total may not stand.", Between(12, 17, (None,))
    )
    hit_after_double: bool = _rule(False, "A doubled hand may go on hitting.")
    hit_soft_21: bool = _rule(False, "A soft 21 of three cards or more may draw on.")
    blackjack_after_split: bool = _rule(False, "A split hand's ace and ten-value is a blackjack.")
    switch: bool = _rule(False, "The player has two hands, and may trade their second cards.")
    # Not a rule. `replace` hands it on, so a copy can tell whether its penetration was chosen.
    _unchosen: InitVar[float] = _SHOE_PENETRATION

    def __post_init__(self, _unchosen: float) -> None:
        values, follows_decks = vars(self), self.penetration is _unchosen
        values |= {name: rule.checked(values[name]) for name, rule in FIELDS.items()}
        if follows_decks:
            usual = FIELDS["penetration"].checked(usual_penetration(self.decks))  # A new object.
            values["penetration"] = values["_unchosen"] = usual
        values["insurance"] &= self.dealer_shows > 0  # It is offered against an ace that is seen.
        self._refuse_clashes()

    def _refuse_clashes(self) -> None:
        if self.dealer_shows != 1 and self.hole_card != "peek":
            raise RulesError(
                f"`dealer_shows` of {self.dealer_shows} needs a hole card, "
                f"so `hole_card` must be 'peek', not {quoted(self.hole_card)}"
            )
        if self.surrender == "early-10" and not self.dealer_shows:
            raise RulesError("`surrender` of 'early-10' needs an upcard, and `dealer_shows` is 0")
        if self.switch and self.surrenders_early:
            raise RulesError(
                "with `switch`, `surrender` cannot be early: the hands are not yet made"
            )

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Rules are in the key of nearly every cache."""
        return hash(tuple(getattr(self, name) for name in FIELDS))

    def __getstate__(self) -> dict[str, object]:
        """Another process hashes text differently."""
        return {name: value for name, value in vars(self).items() if name != "_hash"}

    def __setstate__(self, state: dict[str, object]) -> None:
        """Pickling makes two floats of the one that `penetration` and `_unchosen` share."""
        vars(self).update(state, penetration=state.get("_unchosen", state["penetration"]))

    def at_usual_penetration(self) -> "Rules":
        """The same game, as if no penetration had been chosen."""
        return replace(self, penetration=_SHOE_PENETRATION, _unchosen=_SHOE_PENETRATION)

    @property
    def defaults(self) -> dict[str, object]:
        """What each rule is, beside these others, unless it is chosen."""
        fixed = {name: rule.default for name, rule in FIELDS.items()}
        return fixed | {
            "penetration": usual_penetration(self.decks),
            "insurance": self.dealer_shows > 0,
        }

    @property
    def has_blackjacks(self) -> bool:
        """Whether a two-card 21 is more than an ordinary 21."""
        return self.blackjack_pays != "none"

    @property
    def blackjack_payout(self) -> Fraction:
        """What a winning two-card 21 wins, per unit bet."""
        return Fraction(self.blackjack_pays.replace(":", "/") if self.has_blackjacks else 1)

    @property
    def surrenders_early(self) -> bool:
        """Whether a surrender saves half the bet even from a dealer blackjack."""
        return self.surrender in ("early", "early-10")

    @property
    def plays_on_after_double(self) -> bool:
        """Whether a doubled hand may still have a choice."""
        return self.rescue or self.max_doubles > 1 or self.hit_after_double

    @property
    def first_hands(self) -> int:
        """How many hands one player is dealt, each with the same bet."""
        return 2 if self.switch else 1

    @property
    def deck(self) -> tuple[Card, ...]:
        """The cards of one deck."""
        return cards.DECK if self.pip_tens else cards.SPANISH_DECK

    @property
    def deck_size(self) -> int:
        return len(self.deck)

    @property
    def one_deck(self) -> Composition:
        """How many cards of each value one deck has, aces first."""
        return cards.ONE_DECK if self.pip_tens else cards.ONE_SPANISH_DECK

    @property
    def cut(self) -> int:
        """The shoe is shuffled before a round once this many cards are out (0 if infinite)."""
        if self.decks == "infinite":
            return 0
        # Rounded first, since 1/3 of 156 cards must be 52 whichever way the float errs.
        return math.ceil(round(self.penetration * self.decks * self.deck_size, 9))

    def finite_decks(self, purpose: str) -> int:
        """The number of decks, for a purpose that an infinite deck cannot serve."""
        if self.decks == "infinite":
            raise InputError(f"{purpose} makes no sense with an infinite deck")
        return self.decks

    def shoe_without(self, values: Iterable[int] = ()) -> Composition:
        """What is left of a full shoe once `values` are out. Refuses cards that it never held."""
        return cards.shoe_without(self.finite_decks("a list of seen cards"), values, self.one_deck)

    def __str__(self) -> str:
        return write_shorthand({name: getattr(self, name) for name in FIELDS}, self.defaults)


class Field(NamedTuple):
    """One rule, as flags, files and menus need to know it."""

    name: str
    default: object
    help: str
    allowed: Allowed

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def offered(self) -> tuple[object, ...]:
        return self.allowed.offered

    def checked(self, value: object) -> object:
        if not self.allowed.holds(value):
            hint = self.allowed.hint(value)
            raise RulesError(f"`{self.name}` must be {self.allowed}, not {quoted(value)}{hint}")
        return self.allowed.plain(value)


FIELDS = {
    entry.name: Field(
        entry.name,
        entry.default,
        entry.metadata.get("help", ""),
        entry.metadata.get("allowed")
        or (Switch() if entry.type is bool else Choice(get_args(entry.type))),
    )
    for entry in fields(Rules)
}
