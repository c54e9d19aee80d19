"""A strategy as a short list of steps, such as "double hard 10 to 11 against 2 to 9".

The first step that covers a hand, and whose play is legal, is taken. A hand that no step covers
hits, or stands if it has doubled.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import COLUMN_NAMED, ONE_CARD, Shown
from twentyone.strategy.chart import CODES, Chart
from twentyone.strategy.rows import ROW_NAMED, ROWS, Kind, Row, unsplit_row

_CODE_FOR = {plays: code for code, plays in CODES.items()}


class HandFamily(NamedTuple):
    """Hands of one kind: of at least `cards` cards, only the free ones, or those that doubled."""

    kind: Kind
    cards: int = 0
    free: bool = False
    doubled: bool = False

    def number_of(self, row: Row, rules: Rules) -> int | None:
        """The row's total, or its pair's card, if its hands are of this family."""
        if row.cards < self.cards or self.free > row.free or self.doubled != bool(row.doubles):
            return None
        if row.kind == "pair" and self.kind != "pair":
            row = unsplit_row(row.ordinary, rules)
        return row.number if row.kind == self.kind else None


@dataclass(frozen=True)
class SimpleStep:
    """A play for the `HandFamily` of its last four fields, against the upcards `up`."""

    action: Action
    numbers: tuple[int, ...]
    """The totals or, for pairs, the values of their cards (an ace is 1)."""
    up: tuple[str, ...]
    kind: Kind
    cards: int
    free: bool
    doubled: bool

    @classmethod
    def of(
        cls, action: Action, hands: HandFamily, numbers: tuple[int, ...], ups: tuple[Shown, ...]
    ) -> "SimpleStep":
        return cls(action, numbers, tuple(up.column_name for up in ups), *hands)

    @cached_property
    def hands(self) -> HandFamily:
        return HandFamily(self.kind, self.cards, self.free, self.doubled)

    @cached_property
    def ups(self) -> tuple[Shown, ...]:
        return tuple(COLUMN_NAMED[name] for name in self.up)

    def covers(self, row: Row, up: Shown, rules: Rules) -> bool:
        return up.column in self.ups and self.hands.number_of(row, rules) in self.numbers


def step_for(
    steps: Sequence[SimpleStep], row: Row, up: Shown, legal: frozenset[Action], rules: Rules
) -> SimpleStep | None:
    """The step that decides a hand, unless it is left to hit, or to stand after a double."""
    return next((one for one in steps if one.action in legal and one.covers(row, up, rules)), None)


def chart_of(steps: Sequence[SimpleStep], rules: Rules) -> Chart:
    """The chart that plays as the steps do, with an extra row wherever that takes one."""

    def codes(row: Row) -> list[str]:
        own = [step for step in steps if step.hands.number_of(row, rules) in step.numbers]
        return [_code([step.action for step in own if up in step.ups], row) for up in ONE_CARD]

    chart = Chart({str(row): codes(row) for row in ROWS})
    for name, row in ROW_NAMED.items():
        if row != row.ordinary and codes(row) != [chart.code(row, up) for up in ONE_CARD]:
            chart = Chart({**chart, name: codes(row)})
    return chart


def _code(plays: list[Action], row: Row) -> str:
    plays = [*plays, Action.STAND if row.doubles else Action.HIT]
    for wanted in [(plays[0],), *((plays[0], then) for then in plays[1:])]:
        if wanted in _CODE_FOR:
            return _CODE_FOR[wanted]
    raise AssertionError(f"no code plays {plays}")
