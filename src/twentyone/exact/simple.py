"""The simple strategy: the few steps that come nearest to basic strategy, found by search.

Each choice that a basic player meets is weighed by how often it comes, and each play there by its
EV. Steps are added one at a time, the most valuable first, and after each every step is fitted
afresh to the others. The weights only steer the search: `analysis.chart_ev` prices what it finds.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from twentyone.exact.analysis import dealings, full_shoe
from twentyone.exact.basic import basic_cells, basic_chart
from twentyone.exact.column import chart_column
from twentyone.exact.hands_met import hands_met
from twentyone.game.hand import TWENTY_ONE
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import ONE_CARD, Shown
from twentyone.risk.tally import Floats
from twentyone.strategy.chart import Chart
from twentyone.strategy.rows import ROWS, Row
from twentyone.strategy.simple import HandFamily, SimpleStep, chart_of

MOST_STEPS = 9
LEAST_WORTH = 3.5e-4
"""What a step must earn, in bets a round, to be worth remembering."""
DETAIL_WORTH = 1e-5
"""The same for a detail within a step: a limit on the upcards, or one more pair."""
_TIE_BREAK = 1e-9
_RAREST = 1e-7
"""A hand that comes less often than this, in a round, does not steer the search."""

_HARD, _SOFT = HandFamily("hard"), HandFamily("soft")
_FAMILIES = (
    (Action.SPLIT, HandFamily("pair")),
    (Action.SURRENDER, _HARD),
    (Action.DOUBLE, _HARD),
    (Action.DOUBLE, _SOFT),
    *((Action.DOUBLE, hands._replace(free=True)) for hands in (_HARD, _SOFT)),
    *((Action.HIT, hands._replace(free=True)) for hands in (_HARD, _SOFT)),
    *((Action.HIT, hands._replace(cards=cards)) for hands in (_HARD, _SOFT) for cards in (3, 4, 5)),
    (Action.STAND, _HARD),
    (Action.STAND, _SOFT),
    *((Action.DOUBLE, hands._replace(doubled=True)) for hands in (_HARD, _SOFT)),
    (Action.SURRENDER, _HARD._replace(doubled=True)),
)
"""What a step may say, in the order that a player goes through them."""
_RANK = {family: rank for rank, family in enumerate(_FAMILIES)}
_NUMBERS = TWENTY_ONE + 1
_SPANS = [(first, last) for first in range(len(ONE_CARD)) for last in range(first, len(ONE_CARD))]
_IN_SPAN = np.array([[a <= column <= b for a, b in _SPANS] for column in range(len(ONE_CARD))])
_SPAN_COSTS = np.array(
    [DETAIL_WORTH * ((a > 0) + (b < len(ONE_CARD) - 1)) + _TIE_BREAK * (b - a) for a, b in _SPANS]
)


class _Candidate(NamedTuple):
    worth: float
    step: SimpleStep


def _met(rules: Rules) -> dict[tuple[Row, Shown, tuple[Action, ...]], float]:
    """How often a round brings up each row against each upcard, with each set of legal plays."""
    chances: dict[tuple[Row, Shown, tuple[Action, ...]], float] = defaultdict(float)
    for dealing in dealings(rules, full_shoe(rules)):
        for met in hands_met(chart_column(dealing, basic_chart(rules))):
            for one in met.each(_RAREST):
                if one.legal[1:]:
                    chances[one.row(rules), dealing.up, one.legal] += one.chance
    return chances


class _WeighedChoices:
    """Every choice that a basic player meets, as arrays."""

    def __init__(self, rules: Rules) -> None:
        cells = basic_cells(rules)
        rows, columns, worths = [], [], []
        for (row, up, legal), chance in _met(rules).items():
            if (row, up) not in cells:  # No dealt hand has this total.
                continue
            ev = dict(cells[row, up].ev)
            if Action.DECLINE in ev:  # Onto the scale of the plays that follow the peek.
                lead = ev.pop(Action.SURRENDER) - ev.pop(Action.DECLINE)
                ev[Action.SURRENDER] = max(ev.values()) + lead
            rows.append(row)
            columns.append(ONE_CARD.index(up))
            worths.append({play: chance * ev[play] for play in legal if play in ev})
        self.columns = np.array(columns, np.intp)
        self.worth = {
            play: np.array([worth.get(play, np.nan) for worth in worths]) for play in Action
        }
        hit, stand = self.worth[Action.HIT], self.worth[Action.STAND]
        self.by_default = np.where(np.isnan(hit), stand, hit)
        self.numbers = {}
        """For each family of steps, each choice's total or pair: 0 where it has no say."""
        for action, hands in _FAMILIES:
            number_of = {row: hands.number_of(row, rules) or 0 for row in set(rows)}
            numbers = np.array([number_of[row] for row in rows], np.intp)
            numbers[np.isnan(self.worth[action])] = 0
            if numbers.any():
                self.numbers[action, hands] = numbers

    def best_step_beside(self, steps: Sequence[SimpleStep]) -> _Candidate | None:
        worth, ranks = self.by_default, np.full(len(self.columns), len(_FAMILIES))
        for step in reversed(_in_order(steps)):
            covered = np.isin(self.numbers[step.action, step.hands], step.numbers)
            covered &= np.isin(self.columns, [ONE_CARD.index(up) for up in step.ups])
            worth = np.where(covered, self.worth[step.action], worth)
            ranks[covered] = _RANK[step.action, step.hands]
        found = []
        for (action, hands), numbers in self.numbers.items():
            decides = (numbers > 0) & (ranks > _RANK[action, hands])
            gains = np.zeros((_NUMBERS, len(ONE_CARD)))
            cells = numbers[decides], self.columns[decides]
            np.add.at(gains, cells, (self.worth[action] - worth)[decides])
            fit = _best_pairs if hands.kind == "pair" else _best_totals
            found.append(fit(action, hands, gains @ _IN_SPAN))
        return max(found, key=lambda one: one.worth, default=None)


def _best_pairs(action: Action, hands: HandFamily, gains: Floats) -> _Candidate:
    """`gains` is by number and span of upcards. Any of the pairs may share a step."""
    worths = np.maximum(gains - DETAIL_WORTH, 0).sum(axis=0) - _SPAN_COSTS
    span = int(worths.argmax())
    pairs = tuple(np.flatnonzero(gains[:, span] > DETAIL_WORTH).tolist())
    return _Candidate(float(worths[span]), SimpleStep.of(action, hands, pairs, _ups(span)))


def _best_totals(action: Action, hands: HandFamily, gains: Floats) -> _Candidate:
    """A step covers a run of totals. Whoever stands on one total stands on all above it."""
    lowest = min(row.number for row in ROWS if row.kind == hands.kind)
    lows, highs = np.triu_indices(_NUMBERS)
    allowed = (lows >= lowest) & ((highs == TWENTY_ONE) | (action is not Action.STAND))
    lows, highs = lows[allowed], highs[allowed]
    up_to = gains.cumsum(axis=0)
    worths = up_to[highs] - up_to[lows - 1] - _SPAN_COSTS - _TIE_BREAK * (highs - lows)[:, None]
    run, span = np.unravel_index(worths.argmax(), worths.shape)
    totals = tuple(range(lows[run], highs[run] + 1))
    return _Candidate(
        float(worths[run, span]), SimpleStep.of(action, hands, totals, _ups(int(span)))
    )


def _ups(span: int) -> tuple[Shown, ...]:
    first, last = _SPANS[span]
    return ONE_CARD[first : last + 1]


def _in_order(steps: Sequence[SimpleStep]) -> tuple[SimpleStep, ...]:
    return tuple(sorted(steps, key=lambda step: (_RANK[step.action, step.hands], -len(step.ups))))


@lru_cache(maxsize=64)
def simple_steps(rules: Rules) -> tuple[SimpleStep, ...]:
    """At most `MOST_STEPS` steps, in the order that they are tried."""
    choices, steps = _WeighedChoices(rules), list[SimpleStep]()
    for _ in range(2 * MOST_STEPS):  # Fitting may drop a step, which makes room for another.
        found = choices.best_step_beside(steps)
        if len(steps) == MOST_STEPS or found is None or found.worth < LEAST_WORTH:
            break
        steps.append(found.step)
        for step in 2 * steps:
            if step in steps:
                steps.remove(step)
                found = choices.best_step_beside(steps)
                steps += [found.step] if found and found.worth >= LEAST_WORTH else []
    return _in_order(steps)


@lru_cache(maxsize=64)
def simple_chart(rules: Rules) -> Chart:
    return chart_of(simple_steps(rules), rules)
