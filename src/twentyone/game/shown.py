"""What the dealer shows while the player decides, and the columns of a chart that follow."""

from functools import cache
from itertools import product
from typing import NamedTuple

from twentyone.game.cards import ACE, TEN, UPCARDS, spell, symbol
from twentyone.game.hand import ACE_BONUS, TWENTY_ONE
from twentyone.game.rules import Rules

_HIGHEST_SOFT_DRAW = 17


class Shown(NamedTuple):
    """The values of the dealer's face-up cards: none, the upcard, or it and then the hole card."""

    values: tuple[int, ...] = ()

    @classmethod
    def of(cls, *values: int) -> "Shown":
        return cls(values)

    @property
    def upcard(self) -> int | None:
        return self.values[0] if self.values else None

    @property
    def column(self) -> "Shown":
        """The cards that stand for these in a chart. Two cards go by their total."""
        return _column(self)

    @property
    def column_name(self) -> str:
        """As files and results name its column: "any", "T", "hard 16" or "soft 17"."""
        values = self.column.values
        if len(values) < 2:
            return spell(values) or "any"
        return f"soft {sum(values) + ACE_BONUS}" if ACE in values else f"hard {sum(values)}"

    @property
    def heading(self) -> str:
        """The same where there is little room: "any", "T", "16" or "A6"."""
        values = self.column.values
        if len(values) < 2:
            return self.column_name
        if values == SEEN_21.values:
            return str(TWENTY_ONE)
        return "".join(map(symbol, values)) if ACE in values else str(sum(values))

    def __str__(self) -> str:
        return spell(self.values)


@cache
def _column(shown: Shown) -> Shown:
    if len(shown.values) < 2:
        return shown
    points = sum(shown.values)
    if ACE in shown.values:
        if not _HIGHEST_SOFT_DRAW < points + ACE_BONUS < TWENTY_ONE:
            return Shown.of(ACE, points - ACE)
        points += ACE_BONUS  # The dealer stands on these as on hard ones.
    high = min(TEN, points - 2)
    return Shown.of(high, points - high)


NO_CARD = Shown()
ACE_UP = Shown.of(ACE)
ONE_CARD = tuple(map(Shown.of, UPCARDS))
TWO_CARDS = (
    *(Shown.of(points // 2, points - points // 2).column for points in range(4, TWENTY_ONE)),
    *(Shown.of(ACE, value) for value in range(ACE, _HIGHEST_SOFT_DRAW - ACE_BONUS)),
)
SEEN_21 = Shown.of(ACE, TEN)
LAYOUTS = ((NO_CARD,), ONE_CARD, TWO_CARDS, (*TWO_CARDS, SEEN_21))
"""The columns that a chart can have, in the order that they are written."""

COLUMN_NAMED = {column.column_name: column for layout in LAYOUTS for column in layout}


def columns(rules: Rules) -> tuple[Shown, ...]:
    """A chart's. A seen 21 has one only where the player is still asked how to play."""
    asked_against_21 = not rules.has_blackjacks or rules.surrenders_early
    return LAYOUTS[rules.dealer_shows + (rules.dealer_shows == 2 and asked_against_21)]


def every_shown(rules: Rules) -> tuple[Shown, ...]:
    """All that the dealer can show, in either order if it is two cards."""
    return tuple(map(Shown, product(UPCARDS, repeat=rules.dealer_shows)))


@cache
def in_column_of(up: Shown) -> tuple[Shown, ...]:
    """All that the dealer can show that shares a chart's column with `up`."""
    every = map(Shown, product(UPCARDS, repeat=len(up.values)))
    return tuple(other for other in every if other.column == up.column)
