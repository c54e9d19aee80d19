"""The count at which each play changes. `docs/indices.md` gives the method."""

from collections import defaultdict
from typing import NamedTuple, cast

import numpy as np

from twentyone.exact.analysis import decisions, full_shoe
from twentyone.exact.basic import basic_chart
from twentyone.exact.column import Column
from twentyone.exact.counted_shoes import COUNTS, CountedShoes
from twentyone.exact.hands import HELD, NUMBER, TWO_CARDS
from twentyone.exact.kernel import Floats
from twentyone.game.cards import ACE, UPCARDS, VALUES, Composition
from twentyone.game.plays import Action, offers_insurance
from twentyone.game.rules import Rules
from twentyone.strategy.chart import CODES, Chart, Row, row_for, unsplit_row
from twentyone.strategy.count import Count
from twentyone.strategy.indices import PRECEDENCE, Index
from twentyone.strategy.ramp import FLAT, Ramp

LEAST_GAIN = 1e-8
"""An index that gains less than this many mean bets a round is not listed."""

_RAREST_HAND = 1e-7
_INSURANCE = Row("hard", 0)
_QUESTIONS = (Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)

Worth = dict[Action, Floats]
"""For hands with the same legal plays, what each play adds to a round's EV at each of `COUNTS`."""


class Found(NamedTuple):
    """An index, and what it adds to the EV of a round, in units, when the others are in use."""

    play: Index
    gain: float


class Findings(NamedTuple):
    plays: list[Found]
    """The most valuable first."""
    insurance: int | None
    insurance_gain: float

    def best(self, most: int) -> "Findings":
        """The most valuable, with the indices in the same cells that they depend on.

        Without those, an index to stand would overrule the chart's double, split or surrender.
        """
        insures = sum(found.gain > self.insurance_gain for found in self.plays) < most
        insures &= self.insurance is not None
        kept = [found.play for found in self.plays[: most - insures]]

        def is_needed(play: Index) -> bool:
            return any(
                PRECEDENCE.index(other.question) > PRECEDENCE.index(play.question)
                or play.question in (other.action, other.below)
                for other in kept
                if (other.hand, other.up) == (play.hand, play.up)
            )

        plays = [found for found in self.plays if found.play in kept or is_needed(found.play)]
        return self._replace(plays=plays) if insures else Findings(plays, None, 0.0)


class _Rule(NamedTuple):
    """Yes to a play at the places in `COUNTS` from `start` up, or if `reverse` only under it."""

    start: int
    reverse: bool
    total: float


def find_indices(rules: Rules, count: Count, bets: Ramp = FLAT) -> Findings:
    """Every departure from basic strategy that this count can profit by."""
    shoes, chart = CountedShoes(rules, count, bets), basic_chart(rules)
    mean_bet = shoes.by_count(0, 0, np.zeros(1), np.ones((1, 1))).sum()
    least = LEAST_GAIN * mean_bet
    plays: list[Found] = []
    insurance, insurance_gain = None, 0.0
    for up in UPCARDS:
        cells = _worths(rules, chart, shoes, up)
        if offers_insurance(up, rules):
            rule = _best_rule(cells.pop(_INSURANCE)[0][Action.INSURE], either_way=False)
            if rule.total > least:
                insurance, insurance_gain = int(COUNTS[rule.start]), rule.total
        plays += _in_column(rules, chart, up, cells, least)
    return Findings(sorted(plays, key=lambda found: -found.gain), insurance, insurance_gain)


def _worths(rules: Rules, chart: Chart, shoes: CountedShoes, up: int) -> dict[Row, list[Worth]]:
    """For each row against this upcard, the worth of its plays at each count."""
    tilted = shoes.tilted(up)
    with_upcard = tilted + (np.array(VALUES) == up)
    # The solver's sums hold as well for fractions of a card.
    columns = [Column(rules, cast(Composition, tuple(s)), up) for s in with_upcard.tolist()]
    for column in columns:
        column.play_best()

    dealt = Column(rules, full_shoe(rules), up)
    # Hands that are alike to both the chart and the count are added up first.
    alike: dict[tuple[Row, tuple[Action, ...], int, float], Floats] = {}
    for hand, legal, chance in decisions(dealt, chart, _RAREST_HAND):
        held = HELD[NUMBER[hand.values]]
        # A shoe that is tilted too far to hold the hand gives way to the last one that can.
        able = np.flatnonzero((tilted + 1e-9 >= held).all(axis=1))
        serving = [columns[at] for at in np.clip(range(len(columns)), able[0], able[-1])]
        plays = tuple(sorted(legal))
        key = row_for(hand, legal, rules), plays, len(hand.values), float(held @ shoes.tags)
        evs = [list(column.evs(hand, plays).values()) for column in serving]
        alike[key] = alike.get(key, 0.0) + chance * np.array(evs).T
    if offers_insurance(up, rules):
        for cards in TWO_CARDS:
            key = _INSURANCE, (Action.INSURE,), 2, float(HELD[NUMBER[cards]] @ shoes.tags)
            evs = [[column.insurance_ev(cards) for column in columns]]
            alike[key] = alike.get(key, 0.0) + dealt.chance(cards) * np.array(evs)

    sums: dict[tuple[Row, tuple[Action, ...]], Floats] = {}
    for (row, plays, size, tags), evs_by_tilt in alike.items():
        leans = (tilted @ shoes.tags - tags) / (tilted.sum(axis=1) - size)
        parts = shoes.by_count(size + 1, tags + shoes.tags[up - ACE], leans, evs_by_tilt)
        sums[row, plays] = sums.get((row, plays), 0.0) + parts
    cells: dict[Row, list[Worth]] = defaultdict(list)
    for (row, plays), parts in sums.items():
        cells[row].append(dict(zip(plays, parts, strict=True)))
    return cells


def _in_column(
    rules: Rules, chart: Chart, up: int, cells: dict[Row, list[Worth]], least: float
) -> list[Found]:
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
    row: Row, up: int, code: str, worths: list[Worth], least: float, keep: Action | None = None
) -> list[Found]:
    """The indices of one cell, from the last question that a player asks to the first."""
    found: list[Found] = []
    # What is played at each count, and its worth, if every question still to come gets a no.
    playing = [Action.HIT] * len(COUNTS)
    so_far = [worth[Action.HIT] for worth in worths]
    for question in _QUESTIONS:
        asked = [at for at, worth in enumerate(worths) if question in worth]
        if not asked:
            continue
        advantage = np.sum([_advantage(question, worths[at], so_far[at]) for at in asked], axis=0)
        rule = _best_rule(advantage)
        # The chart does not say what a pair that it splits would do otherwise.
        is_open = Action.SPLIT in CODES[code] and question in (Action.STAND, Action.DOUBLE)
        by_chart = advantage.sum() > 0 if is_open else question in CODES[code]
        gain = rule.total - (advantage.sum() if by_chart else 0)
        yes = np.full(len(COUNTS), by_chart)
        # Any index of a cell overrules the chart's play, which then needs one too.
        is_needed = found and by_chart
        if gain > least or is_needed or question is keep:
            yes = (np.arange(len(COUNTS)) >= rule.start) != rule.reverse
            index = int(COUNTS[rule.start])
            if rule.reverse:
                play = Index(row, up, playing[rule.start], index, question)
            else:
                play = Index(row, up, question, index, playing[max(0, rule.start - 1)])
            found.append(Found(play, max(0.0, float(gain))))
        playing = [question if taken else play for taken, play in zip(yes, playing, strict=True)]
        for at in asked:
            so_far[at] = np.where(yes, worths[at][question], so_far[at])
    return found


def _advantage(question: Action, worth: Worth, otherwise: Floats) -> Floats:
    """What a yes gains over a no, at the counts where no earlier question would take the hand."""
    earlier = [worth[play] for play in PRECEDENCE[: PRECEDENCE.index(question)] if play in worth]
    gain = np.max([worth[question], *earlier], axis=0) - np.max([otherwise, *earlier], axis=0)
    # Where it makes no difference, a trace of the plain gain still puts the index in its place.
    return np.asarray(gain + 1e-6 * (worth[question] - otherwise))


def _best_rule(advantage: Floats, either_way: bool = True) -> _Rule:
    """The one threshold that collects the most. Of those that tie, the nearest to a count of 0."""
    sides = [np.cumsum(advantage[::-1])[::-1], np.cumsum(advantage) - advantage]
    rules = []
    for reverse, totals in enumerate(sides[: 1 + either_way]):
        best = np.flatnonzero(totals >= totals.max() - 1e-15)
        start = int(best[abs(COUNTS[best]).argmin()])
        rules.append(_Rule(start, bool(reverse), float(totals[start])))
    return max(rules, key=lambda rule: rule.total - 1e-14 * rule.reverse)
