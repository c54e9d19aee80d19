"""What the player puts on the table before a deal."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from twentyone.game.rules import Rules
from twentyone.game.seats import MAX_SEATS, Seat, Wager
from twentyone.game.side_bets import KINDS, read_side_bet
from twentyone.text.errors import InputError, named, quoted
from twentyone.text.numbers import Number, number, positive, whole_cents
from twentyone.text.options import Option, OptionRecord, Reader, whole_number

MINIMUM_BET = Fraction(1)
FIRST_BET = Fraction(10)
MOST_SPOTS = 3
BET_STEPS = (1, 2, 5, 10, 15, 20, 25, 50, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000)
USUAL_PAYS = "usual"


def read_money(name: str, value: Number) -> Fraction:
    """A bet or a bankroll: dollars and cents, and no less than the table's minimum."""
    typed = quoted(value) if isinstance(value, Fraction) else str(value).strip()
    if number(name, value) < MINIMUM_BET:
        raise InputError(f"{named(name)} must be at least ${MINIMUM_BET}, not {typed}")
    amount = positive(name, value)
    if amount != whole_cents(amount):
        raise InputError(f"{named(name)} must be in dollars and cents, not {typed}")
    return amount


def _read_bets(name: str, value: Number) -> tuple[Fraction, ...]:
    """One bet, or one for each spot: "25+10", "25 10" or "25, 10"."""
    parts = re.split(r"(?<=[\dk])(?:\s*[+;]\s*|,?\s+(?=[$\d]))", str(value).strip())
    if len(parts) > MOST_SPOTS:
        raise InputError(f"{named(name)} may cover {MOST_SPOTS} spots at most, not {len(parts)}")
    return tuple(read_money(name, part) for part in (parts if parts[1:] else [value]))


DOLLARS = Reader("money", read_money)


class StakeOptions(OptionRecord, title="Your bets"):
    bet: Option[tuple[Fraction, ...]] = Option(
        (FIRST_BET,),
        Reader("money", _read_bets),
        "Bet",
        "The money on each hand, or one amount for each spot, such as 25+10.",
        usual=f"your last, at first {FIRST_BET}",
    )
    spots: Option[int] = Option(
        1,
        whole_number(1, MOST_SPOTS),
        "Spots",
        f"How many hands you are dealt (in Switch, pairs of hands), up to {MOST_SPOTS}.",
        usual="as last chosen, at first 1",
    )


class SideStake(NamedTuple):
    """A side bet as the player places it. With no `amount`, only its pay table is changed.

    `pays` are the house's own, or `USUAL_PAYS`. Left out, they stay as they were.
    """

    name: str
    amount: Number | None = MINIMUM_BET
    pays: str | None = None


@dataclass(frozen=True)
class Stake:
    """`bets` has one for each of the player's spots, and each of `side_bets` goes on all of them.

    `pays` has the pay tables that the player has edited, whether or not those bets are on.
    A spot is dealt so many `hands`, each with the spot's bet and the side bets.
    """

    bets: tuple[Fraction, ...] = (FIRST_BET,)
    side_bets: Mapping[str, Fraction] = field(default_factory=dict)
    pays: Mapping[str, str] = field(default_factory=dict)
    hands: int = 1

    @property
    def bet(self) -> Fraction:
        """On the first spot."""
        return self.bets[0]

    @property
    def spots(self) -> int:
        return len(self.bets)

    @property
    def is_even(self) -> bool:
        return len(set(self.bets)) == 1

    @property
    def on_the_side(self) -> Fraction:
        """Beside one hand."""
        return sum(self.side_bets.values(), Fraction(0))

    @property
    def total(self) -> Fraction:
        return self.hands * sum(self.bets, self.spots * self.on_the_side)

    def under(self, rules: Rules) -> "Stake":
        """As that game deals it, without the side bets that it cannot have."""
        fitting = {name: bet for name, bet in self.side_bets.items() if KINDS[name].fits(rules)}
        return replace(self, side_bets=fitting, hands=rules.first_hands)

    def changed(
        self,
        bet: Number | None = None,
        spots: Number | None = None,
        side_bets: Iterable[SideStake] | None = None,
    ) -> "Stake":
        """With those that are given, checked. A spot that is added bets as the last one does."""
        given = StakeOptions(bet, spots)
        bets = given.bet if given.has("bet") else self.bets
        wanted = given.spots if given.has("spots") else self.spots
        if given.has("bet") and len(bets) > 1:
            wanted = max(len(bets), given.spots)
        sides = _by_name(side_bets or ())
        amounts = {
            name: read_money(f"the bet on {KINDS[name].title}", side.amount)
            for name, side in sides.items()
            if side.amount is not None
        }
        pays = {**self.pays, **{name: side.pays for name, side in sides.items() if side.pays}}
        return replace(
            self,
            bets=(*bets, *[bets[-1]] * wanted)[:wanted],
            side_bets=self.side_bets if side_bets is None else amounts,
            pays={name: text for name, text in pays.items() if text != USUAL_PAYS},
        )

    def with_side_bet(self, side: SideStake) -> tuple[SideStake, ...]:
        """The side bets to place, to add that one to those that are on."""
        others = (SideStake(*placed) for placed in self.side_bets.items())
        return (*(other for other in others if other.name != side.name), side)

    def largest_bet(self, bankroll: Fraction) -> Fraction:
        """The most that the bankroll covers on each hand, beside the side bets."""
        each = bankroll / (self.spots * self.hands)
        return Fraction(math.floor((each - self.on_the_side) * 100), 100)

    def within(self, bankroll: Fraction) -> "Stake":
        """As far as the bankroll covers it: first the side bets go, then spots, then the bet."""
        stake = self if self.total <= bankroll else replace(self, side_bets={})
        while stake.spots > 1 and stake.total > bankroll:
            stake = replace(stake, bets=stake.bets[:-1])
        return stake.cut_to(bankroll)

    def cut_to(self, bankroll: Fraction) -> "Stake":
        """With smaller bets, if the bankroll does not cover it."""
        return self if self.total <= bankroll else self.capped(self.largest_bet(bankroll))

    def capped(self, most: Fraction) -> "Stake":
        return replace(self, bets=tuple(max(MINIMUM_BET, min(bet, most)) for bet in self.bets))

    def seats(self, rules: Rules, players: int) -> tuple[Seat, ...]:
        """The player's spots, in the middle of as many other players as there is room for."""
        wagers = tuple(
            Wager(read_side_bet(name, rules, self.pays.get(name)), amount)
            for name, amount in self.side_bets.items()
        )
        others = [Seat(FIRST_BET, own=False)] * min(players, self.room_for_others(rules))
        before = math.ceil(len(others) / 2)
        spots = (*others[:before], *(Seat(bet, wagers) for bet in self.bets), *others[before:])
        return tuple(seat for seat in spots for _ in range(rules.first_hands))

    def room_for_others(self, rules: Rules) -> int:
        return MAX_SEATS // rules.first_hands - self.spots


def read_side_stake(text: str) -> SideStake:
    """From "21+3", "21+3=5", "perfect pairs $5" or "perfect-pairs=5 perfect=30 mixed=5"."""
    # The 13 of "over 13" is no stake.
    name, *rest = re.split(
        r"(?i)\s*[=:]\s*|(?<!over)(?<!under)\s+(?=[$\d])", text.strip(), maxsplit=1
    )
    amount, *pays = re.split(r"[\s,;]+(?=[A-Za-z])", rest[0], maxsplit=1) if rest else [MINIMUM_BET]
    (side,) = _by_name([SideStake(name, read_money(f"the bet on {name}", amount), *pays)]).values()
    return side


def read_side_stakes(texts: Iterable[str]) -> tuple[SideStake, ...]:
    """The word "none" takes all side bets off."""
    return tuple(read_side_stake(text) for text in texts if text.lower() not in ("none", "off"))


def next_bet(bet: Fraction, step: int) -> Fraction:
    """The nearest usual bet above (`step` 1) or below (-1), if there is one."""
    beyond = (Fraction(usual) for usual in BET_STEPS[::step] if (usual - bet) * step > 0)
    return next(beyond, bet)


def _by_name(side_bets: Iterable[SideStake]) -> dict[str, SideStake]:
    """Under their proper names, with their pay tables checked."""
    by_name: dict[str, SideStake] = {}
    for typed, amount, pays in side_bets:
        usual = str(pays).lower() == USUAL_PAYS
        name = read_side_bet(typed, Rules(), None if usual else pays).name
        if name in by_name:
            raise InputError(f"the side bet {KINDS[name].title} is given twice")
        by_name[name] = SideStake(name, amount, USUAL_PAYS if usual else pays)
    return by_name
