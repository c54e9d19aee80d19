"""The simple strategy: the few steps that come nearest to basic strategy, found by search.

Each choice that a basic player meets is weighed by how often it comes, and each play there by its
EV. Steps are added one at a time, the most valuable first, and after each every step is fitted
afresh to the others. The weights only steer the search: `analysis.chart_ev` prices what it finds.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.analysis import dealings, full_shoe
from twentyone.exact.basic import basic_cells, basic_chart
from twentyone.exact.column import chart_column
from twentyone.exact.hands_met import HandMet, hands_met
from twentyone.exact.tables import in_order
from twentyone.game.cards import ACE
from twentyone.game.hand import TWENTY_ONE, Hand
from twentyone.game.plays import DEALER_STANDS, Action, dealer_hits
from twentyone.game.rules import Rules
from twentyone.game.shown import SEEN_21, Shown, columns
from twentyone.risk.tally import Floats
from twentyone.strategy.chart import Chart
from twentyone.strategy.rows import ROWS, Row
from twentyone.strategy.simple import HandFamily, SimpleStep, chart_of

LEAST_WORTH = 3.5e-4
"""What a step must earn, in bets a round, to be worth remembering."""
DETAIL_WORTH = 1e-5
"""The same for a detail within a step: a limit on the dealer's cards, or one more pair."""
_TIE_BREAK = 1e-9
_RAREST = 1e-7
"""A hand that comes less often than this, in a round, does not steer the search."""

_HARD, _SOFT, _LEAD = HandFamily("hard"), HandFamily("soft"), HandFamily("lead")
_FAMILIES = (
    (Action.SPLIT, HandFamily("pair")),
    (Action.SURRENDER, _HARD),
    (Action.DOUBLE, _HARD),
    (Action.DOUBLE, _SOFT),
    *((Action.DOUBLE, hands._replace(free=True)) for hands in (_HARD, _SOFT)),
    *((Action.HIT, hands._replace(free=True)) for hands in (_HARD, _SOFT)),
    *((Action.HIT, hands._replace(cards=cards)) for hands in (_HARD, _SOFT) for cards in (3, 4, 5)),
    *((Action.DOUBLE, hands._replace(cards=cards)) for hands in (_HARD, _SOFT) for cards in (3, 4)),
    (Action.STAND, _LEAD),
    (Action.STAND, _HARD),
    (Action.STAND, _SOFT),
    *((Action.DOUBLE, hands._replace(doubled=True)) for hands in (_HARD, _SOFT)),
    (Action.SURRENDER, _HARD._replace(doubled=True)),
    *(
        (Action.HIT, hands._replace(doubled=True, cards=n))
        for hands in (_HARD, _SOFT)
        for n in (0, 4)
    ),
)
"""What a step may say, in the order that a player goes through them."""
_RANK = {family: rank for rank, family in enumerate(_FAMILIES)}
_NUMBERS = TWENTY_ONE + 1
_NO_SAY = -1


class _Candidate(NamedTuple):
    worth: float
    step: SimpleStep


class _Spans:
    """The sets of columns that a step may name."""

    def __init__(self, ups: Sequence[Shown], each: list[tuple[Shown, ...]]) -> None:
        self.each = each
        self.within = np.array([[up in span for span in each] for up in ups], np.float64)
        limits = abs(np.diff(self.within, axis=0)).sum(axis=0)
        self.costs = DETAIL_WORTH * limits + _TIE_BREAK * (self.within.sum(axis=0) - 1)


def _runs(ups: Sequence[Shown]) -> list[tuple[Shown, ...]]:
    return [tuple(ups[a : b + 1]) for a in range(len(ups)) for b in range(a, len(ups))]


def _nameable(rules: Rules) -> list[tuple[Shown, ...]]:
    """Runs of columns. Of two cards: of hard totals or soft, or the hard with every soft draw."""
    ups = columns(rules)
    if rules.dealer_shows < 2:
        return _runs(ups)
    soft = [up for up in ups if up.values[0] == ACE and up != SEEN_21]
    hard = _runs([up for up in ups if up not in soft])
    draws = tuple(up for up in soft if dealer_hits(Hand(up.values), rules))
    return [ups, *hard, *_runs(soft), *(run + draws for run in hard)]


def _met(rules: Rules) -> dict[tuple[Row, Shown, tuple[Action, ...]], float]:
    """How often a round brings up each row in each column, with each set of legal plays."""
    chances: dict[tuple[Row, Shown, tuple[Action, ...]], float] = defaultdict(float)
    for dealing in dealings(rules, full_shoe(rules)):
        for ladder, short, longer in hands_met(chart_column(dealing, basic_chart(rules))):
            asked, numbers = ladder.questions
            sums = np.bincount(numbers.ravel(), (longer * (longer > _RAREST)).ravel()).tolist()
            alike = (
                HandMet(played, in_order(legal), chance)
                for (played, legal), chance in zip(asked, sums, strict=True)
                if chance
            )
            for one in (*short, *alike):
                if one.legal[1:]:
                    chances[one.row(rules), dealing.up.column, one.legal] += one.chance
    return chances


class _WeighedChoices:
    """Every choice that a basic player meets, as arrays."""

    def __init__(self, rules: Rules) -> None:
        cells, self.ups = basic_cells(rules), columns(rules)
        places, worths, by_default = [], [], []
        for (row, up, legal), chance in _met(rules).items():
            if (row, up) not in cells:  # No dealt hand has this total.
                continue
            ev = dict(cells[row, up].ev)
            if Action.DECLINE in ev:  # Onto the scale of the plays that follow the peek.
                lead = ev.pop(Action.SURRENDER) - ev.pop(Action.DECLINE)
                ev[Action.SURRENDER] = max(ev.values()) + lead
            places.append((row, up))
            worths.append({play: chance * ev[play] for play in legal if play in ev})
            stands = Action.HIT not in legal or (row.doubles and Action.STAND in legal)
            by_default.append(worths[-1][Action.STAND if stands else Action.HIT])
        self.columns = np.array([self.ups.index(up) for _, up in places], np.intp)
        self.worth = {
            play: np.array([worth.get(play, np.nan) for worth in worths]) for play in Action
        }
        self.by_default = np.array(by_default)
        self.spans = _Spans(self.ups, _nameable(rules))
        finished = tuple(up for up in self.ups if not dealer_hits(Hand(up.values), rules))
        self.finished = _Spans(self.ups, [finished])
        self.numbers = {}
        """For each family of steps, each choice's total, pair or lead; or `_NO_SAY`."""
        for action, hands in _FAMILIES:
            if hands is _LEAD and not finished:
                continue
            said = (hands.number_of(row, up, rules) for row, up in places)
            numbers = np.array([_NO_SAY if one is None else one for one in said], np.intp)
            numbers[np.isnan(self.worth[action])] = _NO_SAY
            if (numbers != _NO_SAY).any():
                self.numbers[action, hands] = numbers

    def first_steps(self) -> list[SimpleStep]:
        """To stand as the dealer does where she must draw, and when ahead where she must not."""
        [finished] = self.finished.each
        drawing = tuple(up for up in self.ups if up not in finished)
        return [
            SimpleStep.of(Action.STAND, hands, tuple(range(least, _NUMBERS)), ups)
            for hands, least, ups in [(_HARD, DEALER_STANDS, drawing), (_LEAD, 1, finished)]
            if (Action.STAND, hands) in self.numbers
        ]

    def worthy_beside(self, steps: Sequence[SimpleStep]) -> list[SimpleStep]:
        """The one step that adds most to these, if it is worth remembering."""
        worth, ranks = self.by_default, np.full(len(self.columns), len(_FAMILIES))
        for step in reversed(_in_order(steps)):
            covered = np.isin(self.numbers[step.action, step.hands], step.numbers)
            covered &= np.array([up in step.ups for up in self.ups])[self.columns]
            worth = np.where(covered, self.worth[step.action], worth)
            ranks[covered] = _RANK[step.action, step.hands]
        found = []
        for (action, hands), numbers in self.numbers.items():
            decides = (numbers != _NO_SAY) & (ranks > _RANK[action, hands])
            gains = np.zeros((_NUMBERS, len(self.ups)))
            cells = numbers[decides], self.columns[decides]
            np.add.at(gains, cells, (self.worth[action] - worth)[decides])
            fit = _best_pairs if hands.kind == "pair" else _best_totals
            spans = self.finished if hands is _LEAD else self.spans
            found.append(fit(action, hands, gains @ spans.within, spans))
        best = max(found, key=lambda one: one.worth, default=None)
        return [best.step] if best and best.worth >= LEAST_WORTH else []


def _best_pairs(action: Action, hands: HandFamily, gains: Floats, spans: _Spans) -> _Candidate:
    """`gains` is by number and span. Any of the pairs may share a step."""
    worths = np.maximum(gains - DETAIL_WORTH, 0).sum(axis=0) - spans.costs
    span = int(worths.argmax())
    pairs = tuple(np.flatnonzero(gains[:, span] > DETAIL_WORTH).tolist())
    return _Candidate(float(worths[span]), SimpleStep.of(action, hands, pairs, spans.each[span]))


def _best_totals(action: Action, hands: HandFamily, gains: Floats, spans: _Spans) -> _Candidate:
    """A step covers a run of totals."""
    lows, highs = _runs_of_totals(action, hands)
    below = np.concatenate([np.zeros_like(gains[:1]), gains.cumsum(axis=0)])
    worths = below[highs + 1] - below[lows] - spans.costs - _TIE_BREAK * (highs - lows)[:, None]
    run, span = divmod(int(worths.argmax()), len(spans.each))
    totals = tuple(range(lows[run], highs[run] + 1))
    step = SimpleStep.of(action, hands, totals, spans.each[span])
    return _Candidate(float(worths[run, span]), step)


@cache
def _runs_of_totals(action: Action, hands: HandFamily) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The lowest and highest of each.

    Whoever stands on one total stands on all above it. Hits after a double go all the way down,
    since steps may double into totals that a basic player never meets.
    """
    lowest = min((row.number for row in ROWS if row.kind == hands.kind), default=0)
    lows, highs = np.triu_indices(_NUMBERS)
    allowed = lows == lowest if hands.doubled and action is Action.HIT else lows >= lowest
    allowed &= (highs == TWENTY_ONE) | (action is not Action.STAND)
    return lows[allowed], highs[allowed]


def _in_order(steps: Sequence[SimpleStep]) -> tuple[SimpleStep, ...]:
    return tuple(sorted(steps, key=lambda step: (_RANK[step.action, step.hands], -len(step.ups))))


def most_steps(rules: Rules) -> int:
    """A second card in sight gives far more to act on, and so do hits after a double."""
    return 9 + 3 * (rules.dealer_shows == 2) + 2 * rules.hit_after_double


@lru_cache(maxsize=64)
def simple_steps(rules: Rules) -> tuple[SimpleStep, ...]:
    """At most `most_steps`, in the order that they are tried."""
    choices, most = _WeighedChoices(rules), most_steps(rules)
    first = choices.first_steps()
    steps = first.copy()
    # From nothing, one step would stand on too much, and no single change could then refine it.
    for kept in first, []:
        for _ in range(2 * most):  # Fitting may drop a step, which makes room for another.
            for step in 2 * steps:
                if step in steps and step not in kept:
                    steps.remove(step)
                    steps += choices.worthy_beside(steps)
            if len(steps) == most or not (more := choices.worthy_beside(steps)):
                break
            steps += more
    return _in_order(steps)


@lru_cache(maxsize=64)
def simple_chart(rules: Rules) -> Chart:
    return chart_of(simple_steps(rules), rules)
