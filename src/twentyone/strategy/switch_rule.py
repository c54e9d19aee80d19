"""A rule for switching that fits a card: a few points for each kind of hand."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

from twentyone.game.cards import ACE, TEN, VALUES, symbol
from twentyone.game.hand import TWENTY_ONE, Hand, is_blackjack, is_pair, is_soft, total
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.strategy.switching import Switching

PLACED_HANDS = (*map(Hand, product(VALUES, VALUES)), Hand((ACE, TEN), switched=True))
"""The hand at each `place`."""


class HandRange(NamedTuple):
    """Two-card hands whose totals, or for pairs whose cards, are from `low` to `high`."""

    kind: Literal["blackjack", "21", "hard", "soft", "pair"]
    low: int = 0
    high: int = 0

    @classmethod
    def of(cls, hand: Hand, rules: Rules, *, pairs: bool = True) -> "HandRange":
        points = total(hand, rules)
        if points == TWENTY_ONE:
            return cls("blackjack" if is_blackjack(hand, rules) else "21")
        if pairs and is_pair(hand):
            return cls("pair", *hand.values)
        return cls("soft" if is_soft(hand, rules) else "hard", points, points)

    def holds(self, other: "HandRange") -> bool:
        return self.kind == other.kind and self.low <= other.low <= self.high

    def __str__(self) -> str:
        if self.kind == "pair":
            return f"pair {symbol(self.low)}"
        upper = f"-{self.high}" if self.high > self.low else ""
        return f"{self.kind} {self.low}{upper}" if self.low else self.kind


@dataclass(frozen=True)
class ShortRule:
    """A pair that has no row of its own goes by its total."""

    rules: Rules
    groups: tuple[tuple[Shown, ...], ...]
    """Runs of a chart's columns."""
    rows: tuple[HandRange, ...]
    points: tuple[tuple[int, ...], ...]
    """By row and group."""

    def points_for(self, hand: Hand, up: Shown) -> int:
        group = next(at for at, group in enumerate(self.groups) if up.column in group)
        return self.points[row_of(hand, self.rows, self.rules)][group]

    @cached_property
    def switching(self) -> Switching:
        rows = [self.points[row_of(hand, self.rows, self.rules)] for hand in PLACED_HANDS]
        by_group = zip(self.groups, zip(*rows, strict=True), strict=True)
        return Switching(tuple((up, points) for group, points in by_group for up in group))


def row_of(hand: Hand, rows: tuple[HandRange, ...], rules: Rules) -> int:
    named = (HandRange.of(hand, rules, pairs=pairs) for pairs in (True, False))
    return next(at for one in named for at, row in enumerate(rows) if row.holds(one))
