"""A strategy as a short list of steps, such as "double hard 10 to 11 against 2 to 9".

The first step that covers a hand, and whose play is legal, is taken. A hand that no step covers
hits, or if it has doubled, stands where it may.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, NamedTuple

from twentyone.game.hand import ACE_BONUS, TRICK_CARDS, Hand, total
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import COLUMN_NAMED, Shown, columns
from twentyone.strategy.chart import CODES, Chart
from twentyone.strategy.rows import ROW_NAMED, ROWS, Kind, Row, unsplit_row

_CODE_FOR = {plays: code for code, plays in CODES.items()}

StepKind = Kind | Literal["lead"]
"""A lead is how far a total, hard or soft, is above that of the dealer's two cards."""


class HandFamily(NamedTuple):
    """Hands of one kind: of at least `cards` cards, only the free ones, or those that doubled."""

    kind: StepKind
    cards: int = 0
    free: bool = False
    doubled: bool = False

    def number_of(self, row: Row, up: Shown, rules: Rules) -> int | None:
        """The row's total, its pair's card or its lead, if its hands are of this family."""
        if row.cards < self.cards or self.free > row.free or self.doubled != bool(row.doubles):
            return None
        if row.kind == "pair" and self.kind != "pair":
            row = unsplit_row(row.ordinary, rules)
        if self.kind == "lead":
            lead = row.number - total(Hand(up.values), rules)
            return lead if lead >= 0 else None
        return row.number if row.kind == self.kind else None


@dataclass(frozen=True)
class SimpleStep:
    """A play for the `HandFamily` of its last four fields, in the columns `up`."""

    action: Action
    numbers: tuple[int, ...]
    """The totals, the leads or, for pairs, the values of their cards (an ace is 1)."""
    up: tuple[str, ...]
    kind: StepKind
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
        return up.column in self.ups and self.hands.number_of(row, up, rules) in self.numbers


def step_for(
    steps: Sequence[SimpleStep], row: Row, up: Shown, legal: frozenset[Action], rules: Rules
) -> SimpleStep | None:
    """The step that decides a hand, unless it is left to hit, or to stand after a double."""
    return next((one for one in steps if one.action in legal and one.covers(row, up, rules)), None)


def chart_of(steps: Sequence[SimpleStep], rules: Rules) -> Chart:
    """The chart that plays as the steps do, with an extra row wherever that takes one."""

    ups = columns(rules)

    @cache
    def codes(row: Row) -> list[str]:
        return [
            _code([one.action for one in steps if one.covers(row, up, rules)], row) for up in ups
        ]

    chart = Chart({str(row): codes(row) for row in ROWS})
    for name, row in ROW_NAMED.items():
        is_extra = row != row.ordinary and _has_a_choice(row, rules)
        if is_extra and codes(row) != [chart.code(row, up) for up in ups]:
            chart = Chart({**chart, name: codes(row)})
    return chart


def _has_a_choice(row: Row, rules: Rules) -> bool:
    """Whether some hand is in the row, and is neither finished nor left only to hit."""
    limits = rules.max_cards, rules.charlie, rules.five_card_trick and TRICK_CARDS
    least = row.cards + ACE_BONUS if row.kind == "soft" else 2 * row.cards
    if row.doubles and rules.hit_after_double and rules.max_doubles == 1 and not rules.rescue:
        least = max(least, rules.must_hit_under or 0)
    has_room = not any(most and row.cards >= most for most in limits)
    return has_room and (row.kind == "pair" or row.number >= least)


def _code(plays: list[Action], row: Row) -> str:
    plays = [*plays, Action.STAND if row.doubles else Action.HIT]
    if row.cards and not row.doubles and plays[0] is Action.SURRENDER and Action.DOUBLE in plays:
        # No code says both, and so many cards cannot surrender.
        plays = [play for play in plays if play is not Action.SURRENDER]
    for wanted in [(plays[0],), *((plays[0], then) for then in plays[1:])]:
        if wanted in _CODE_FOR:
            return _CODE_FOR[wanted]
    raise AssertionError(f"no code plays {plays}")
