"""The rules of a game: one record that drives the table, the solver and the simulator."""

import math
import re
from dataclasses import asdict, dataclass
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, Literal, NoReturn, get_args

from twentyone.game.cards import DECK
from twentyone.game.errors import RulesError
from twentyone.text.errors import InputError, either, quoted, suggestion

DoubleOn = Literal["any", "9-11", "10-11", "none"]
Surrender = Literal["none", "late", "early", "early-10"]
HoleCard = Literal["peek", "none", "none-obo"]
Ties = Literal["push", "dealer"]
Ace = Literal["1-or-11", "11"]

MAX_PENETRATION = 0.95
MAX_PAYOUT_TERM = 100
CHOICES: dict[str, tuple[str, ...]] = {
    "double_on": get_args(DoubleOn),
    "surrender": get_args(Surrender),
    "hole_card": get_args(HoleCard),
    "ties": get_args(Ties),
    "ace": get_args(Ace),
}
SWITCHES = (
    "dealer_hits_soft_17",
    "double_after_split",
    "resplit_aces",
    "hit_split_aces",
    "insurance",
)
# The lowest and highest whole number, and what else the field may be.
RANGES: dict[str, tuple[int, int, tuple[str | None, ...]]] = {
    "decks": (1, 12, ("infinite",)),
    "max_hands": (1, 4, ()),
    "charlie": (3, 10, (None,)),
    "max_cards": (2, 11, (None,)),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A blackjack game. A value that makes no sense raises `RulesError`, a `ValueError`.

    `docs/rules.md` defines each field. `str(rules)` is shorthand that `read_rules` reads back.
    """

    decks: int | Literal["infinite"] = 6
    dealer_hits_soft_17: bool = False
    blackjack_pays: str = "3:2"
    double_on: DoubleOn = "any"
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Surrender = "none"
    hole_card: HoleCard = "peek"
    insurance: bool = True
    charlie: int | None = None
    penetration: float = 0.75
    ties: Ties = "push"
    ace: Ace = "1-or-11"
    max_cards: int | None = None

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            object.__setattr__(self, name, _checked(name, value))

    @property
    def has_blackjacks(self) -> bool:
        """Whether a two-card 21 is more than an ordinary 21."""
        return self.blackjack_pays != "none"

    @property
    def blackjack_payout(self) -> Fraction:
        """What a winning two-card 21 wins, per unit bet."""
        return Fraction(self.blackjack_pays.replace(":", "/") if self.has_blackjacks else 1)

    @property
    def cut(self) -> int:
        """The shoe is shuffled before a round once this many cards are out (0 if infinite)."""
        if self.decks == "infinite":
            return 0
        # Rounded first, since 1/3 of 156 cards must be 52 whichever way the float errs.
        return math.ceil(round(self.penetration * self.decks * len(DECK), 9))

    def finite_decks(self, purpose: str) -> int:
        """The number of decks, for a purpose that an infinite deck cannot serve."""
        if self.decks == "infinite":
            raise InputError(f"{purpose} makes no sense with an infinite deck")
        return self.decks

    def __str__(self) -> str:
        from twentyone.game.shorthand import write_shorthand  # which needs this class

        return write_shorthand(self)


def _checked(name: str, value: Any) -> object:
    """`value` as the plain Python type that the field holds, if the field allows it."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if name in SWITCHES:
        if getattr(value, "dtype", None) == "bool" and not value.shape:  # NumPy's own.
            return bool(value)
        if not isinstance(value, bool):
            _refuse(name, "true or false", value)
    elif name in CHOICES:
        if value not in CHOICES[name]:
            nearest = suggestion(str(value), CHOICES[name])
            _refuse(name, either(map(repr, CHOICES[name])), value, nearest)
    elif name in RANGES:
        low, high, others = RANGES[name]
        if is_number and isinstance(value, Integral) and low <= int(value) <= high:
            return int(value)
        if value not in others:
            words = [str(other).lower() for other in others]
            nearest = suggestion(str(value), words) if isinstance(value, str) else ""
            if value in words:  # Only files and flags spell None so.
                words, nearest = ["None itself"], ""
            _refuse(name, either([f"{low} to {high}", *words]), value, nearest)
    elif name == "penetration":
        if not (is_number and 0 <= value < 1 and float(value) <= MAX_PENETRATION):
            _refuse(name, f"from 0 to {MAX_PENETRATION}", value)
        return abs(float(value))
    elif value != "none":
        terms = isinstance(value, str) and re.fullmatch(
            r"([1-9][0-9]{0,2}):([1-9][0-9]{0,2})", value
        )
        if not terms or max(map(int, terms.groups())) > MAX_PAYOUT_TERM:
            _refuse(name, f"like '3:2', with terms from 1 to {MAX_PAYOUT_TERM}, or 'none'", value)
    return value


def _refuse(name: str, allowed: str, value: object, nearest: str = "") -> NoReturn:
    raise RulesError(f"{name} must be {allowed}, not {quoted(value)}{nearest}")
