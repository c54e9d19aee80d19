"""The count at which each play changes. `docs/methods.md` gives the method."""

from collections import defaultdict
from functools import reduce
from typing import NamedTuple

import numpy as np

from twentyone.exact.basic import basic_chart
from twentyone.exact.count_worths import INSURANCE, Worth, mean_dealings, worths_by_row
from twentyone.exact.counted_shoes import COUNTS, CountedShoes
from twentyone.exact.found_indices import FoundIndex, FoundIndices
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.risk.tally import Floats
from twentyone.strategy.chart import CODES, Chart
from twentyone.strategy.count import Count
from twentyone.strategy.indices import PRECEDENCE, Index
from twentyone.strategy.ramp import FLAT, Ramp
from twentyone.strategy.rows import Row, unsplit_row

LEAST_GAIN = 1e-8
"""An index that gains less than this many mean bets a round is not listed."""

_QUESTIONS = (Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
_PLAYS = (Action.HIT, *_QUESTIONS)


class _Threshold(NamedTuple):
    """Yes to a play at the places in `COUNTS` from `start` up, or if `reverse` only under it."""

    start: int
    reverse: bool
    total: float


def find_indices(rules: Rules, count: Count, bets: Ramp = FLAT) -> FoundIndices:
    """Every departure from basic strategy that this count can profit by."""
    shoes, chart = CountedShoes(rules, count, bets), basic_chart(rules)
    mean_bet = shoes.weights(0, 0).sum()
    least = LEAST_GAIN * mean_bet
    plays: list[FoundIndex] = []
    insurance, insurance_gain = None, 0.0
    by_column: dict[Shown, dict[Row, list[Worth]]] = defaultdict(lambda: defaultdict(list))
    for dealing in mean_dealings(rules):
        for row, worths in worths_by_row(dealing, chart, shoes).items():
            by_column[dealing.up.column][row] += worths
    for up, cells in by_column.items():
        if INSURANCE in cells:
            rule = _best_threshold(cells.pop(INSURANCE)[0][Action.INSURE], either_way=False)
            if rule.total > least:
                insurance, insurance_gain = int(COUNTS[rule.start]), rule.total
        plays += _in_column(rules, chart, up, cells, least)
    return FoundIndices(sorted(plays, key=lambda found: -found.gain), insurance, insurance_gain)


def _in_column(
    rules: Rules, chart: Chart, up: Shown, cells: dict[Row, list[Worth]], least: float
) -> list[FoundIndex]:
    """See `Indices.at`: a pair that the chart does not split may go by its total's indices."""
    found = []
    for row in [row for row in cells if row.kind == "pair"]:
        code, total = chart.code(row, up), unsplit_row(row, rules)
        own = _in_cell(row, up, code, cells[row], least)
        planned = CODES[code][0]
        if planned not in (Action.SPLIT, Action.SURRENDER):
            splits = any(one.play.question is Action.SPLIT for one in own)
            if code == chart.code(total, up) and not splits:
                own = []
                cells[total] += [_without_split(worth) for worth in cells[row]]
            elif not own and _in_cell(total, up, chart.code(total, up), cells[total], least):
                own = _in_cell(row, up, code, cells[row], least, keep=Action.STAND)
        found += own
    for row, worths in cells.items():
        if row.kind != "pair":
            found += _in_cell(row, up, chart.code(row, up), worths, least)
    return found


def _without_split(worth: Worth) -> Worth:
    return {play: parts for play, parts in worth.items() if play is not Action.SPLIT}


def _in_cell(
    row: Row, up: Shown, code: str, worths: list[Worth], least: float, keep: Action | None = None
) -> list[FoundIndex]:
    """The indices of one cell, from the last question that a player asks to the first."""
    found: list[FoundIndex] = []
    # What is played at each count, and its worth, if every question still to come gets a no.
    last = Action.HIT if all(Action.HIT in worth for worth in worths) else Action.STAND
    playing, so_far = np.full(len(COUNTS), _PLAYS.index(last)), [worth[last] for worth in worths]
    # A rescue that is only the second choice is no answer to a question that comes first.
    charted = (Action.DOUBLE,) if code == "Dr" else CODES[code]
    for question in _QUESTIONS:
        asked = [at for at, worth in enumerate(worths) if question in worth]
        if not asked or question is last:
            continue
        advantage = reduce(np.add, (_advantage(question, worths[at], so_far[at]) for at in asked))
        # The chart does not say what a pair that it splits would do otherwise.
        is_open = Action.SPLIT in CODES[code] and question in (Action.STAND, Action.DOUBLE)
        by_chart = advantage.sum() > 0 if is_open else question in charted
        yes, charts_gain = np.full(len(COUNTS), by_chart), advantage.sum() if by_chart else 0
        # Any index of a cell overrules the chart's play, which then needs one too.
        is_needed = (found and by_chart) or question is keep
        may_gain = is_needed or np.maximum(advantage, 0).sum() - charts_gain > least
        rule = _best_threshold(advantage) if may_gain else None
        if rule and (is_needed or rule.total - charts_gain > least):
            yes = (np.arange(len(COUNTS)) >= rule.start) != rule.reverse
            index = int(COUNTS[rule.start])
            if rule.reverse:
                play = Index(row, up, _PLAYS[playing[rule.start]], index, question)
            else:
                play = Index(row, up, question, index, _PLAYS[playing[max(0, rule.start - 1)]])
            found.append(FoundIndex(play, max(0.0, float(rule.total - charts_gain))))
        playing[yes] = _PLAYS.index(question)
        for at in asked:
            so_far[at] = np.where(yes, worths[at][question], so_far[at])
    return found


def _advantage(question: Action, worth: Worth, otherwise: Floats) -> Floats:
    """What a yes gains over a no, at the counts where no earlier question would take the hand."""
    earlier = [worth[play] for play in PRECEDENCE[: PRECEDENCE.index(question)] if play in worth]
    gain = reduce(np.maximum, earlier, worth[question]) - reduce(np.maximum, earlier, otherwise)
    # Where it makes no difference, a trace of the plain gain still puts the index in its place.
    return np.asarray(gain + 1e-6 * (worth[question] - otherwise))


def _best_threshold(advantage: Floats, either_way: bool = True) -> _Threshold:
    """The one threshold that collects the most. Of those that tie, the nearest to a count of 0."""
    sides = [advantage[::-1].cumsum()[::-1], advantage.cumsum() - advantage]
    rules = []
    for reverse, totals in enumerate(sides[: 1 + either_way]):
        best = (totals >= totals.max() - 1e-15).nonzero()[0]
        start = int(best[abs(COUNTS[best]).argmin()])
        rules.append(_Threshold(start, bool(reverse), float(totals[start])))
    return max(rules, key=lambda rule: rule.total - 1e-14 * rule.reverse)
