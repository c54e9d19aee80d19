"""The short rule for switching, found by search for a player of basic strategy.

Columns that are alike are put together, and then the hands whose sharing a row costs least. Then
each whole number of points is moved for as long as that gains. `switch_edge` prices what is found.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from twentyone.exact.analysis import full_shoe
from twentyone.exact.basic import basic_chart
from twentyone.exact.plans import TIE
from twentyone.exact.switch_edge import switching_gains
from twentyone.exact.switch_points import PlayedColumn, played_columns
from twentyone.exact.switching import asked_chances
from twentyone.game.rules import Rules
from twentyone.game.shown import columns
from twentyone.risk.tally import Floats
from twentyone.strategy.switch_rule import PLACED_HANDS, HandRange, ShortRule, row_of
from twentyone.strategy.switching import gains

MOST_ROWS = 16
MOST_GROUPS = (1, 3, 6)
"""By the number of cards that the dealer shows."""
MOST_POINTS = 15
_SCALES = np.linspace(0.8, 1.1, 7) * MOST_POINTS
"""The points that the best hand is first given, in each of several tries."""
_KINDS = ("blackjack", "21", "hard", "soft", "pair")

_Part = list[int]


class _Figures(NamedTuple):
    """Each is by column, or by group of columns."""

    chances: Floats
    """Of the hand at each place."""
    sums: Floats
    """That times its worth."""
    gained: Floats
    """What switching each deal adds to a round."""


@lru_cache(maxsize=64)
def short_rule(rules: Rules) -> ShortRule:
    ups, played = columns(rules), _basic_columns(rules)
    by_column = [[one for one in played if one.column.dealing.up.column == up] for up in ups]
    figures = _Figures(*map(np.array, zip(*map(_summed, by_column), strict=True)))
    groups = _groups(rules, figures)
    figures = _Figures(*(np.array([each[at].sum(axis=0) for at in groups]) for each in figures))
    rows = _rows(rules, figures)
    members = np.eye(len(rows))[[row_of(hand, rows, rules) for hand in PLACED_HANDS]]
    worths = _mean(figures.sums @ members, figures.chances @ members)
    changes, gained = _alike_deals(members, figures.gained)
    points = [_points(*both, changes) for both in zip(worths, gained, strict=True)]
    named = tuple(tuple(ups[at] for at in group) for group in groups)
    return ShortRule(rules, named, rows, tuple(zip(*points, strict=True)))


def gain_and_cost(rules: Rules) -> tuple[float, float]:
    """What the short rule gains over never switching, and loses to perfect switching."""
    own, best = switching_gains(_basic_columns(rules), short_rule(rules).switching)
    return own, best - own


def _basic_columns(rules: Rules) -> list[PlayedColumn]:
    return played_columns(rules, full_shoe(rules), basic_chart(rules))


def _summed(played: list[PlayedColumn]) -> tuple[Floats, Floats, Floats]:
    """By place, each hand's chance, and that times its worth. By deal, what a switch adds."""
    chances, sums = np.zeros((2, len(PLACED_HANDS)))
    gained = np.zeros(gains(sums).size)
    for column, _, worths in played:
        deals = asked_chances(column.dealing)
        dealt = deals.sum(axis=(2, 3))
        own = np.append(dealt, 2 * dealt[0, -1])
        chances, sums = chances + own, sums + own * worths
        gained += (deals * gains(worths)).ravel()
    return chances, sums, gained


def _groups(rules: Rules, figures: _Figures) -> list[_Part]:
    """Runs of columns, by least squares. Only the differences within a column matter."""
    chances, sums, _ = figures
    sums = sums - chances * _mean(sums.sum(axis=1), chances.sum(axis=1))[:, None]
    soft = [up.column_name.startswith("soft") for up in columns(rules)]

    @cache
    def fit(part: tuple[int, ...]) -> float:
        summed = sums[list(part)].sum(axis=0)
        return float(summed @ _mean(summed, chances[list(part)].sum(axis=0)))

    return _joined(
        [[at] for at in range(len(soft))],
        MOST_GROUPS[rules.dealer_shows],
        lambda left, right: left[-1] + 1 == right[0] and soft[left[0]] == soft[right[0]],
        lambda parts: sum(fit(tuple(part)) for part in parts),
    )


def _rows(rules: Rules, figures: _Figures) -> tuple[HandRange, ...]:
    """A row is a run of totals. A pair stays apart, or joins the run that has its total."""
    totals = [HandRange.of(hand, rules, pairs=False) for hand in PLACED_HANDS]
    own = [HandRange.of(hand, rules) for hand in PLACED_HANDS]
    # Two tens are the only hard 20, and need no name of their own.
    own = [total if total.kind == "hard" and totals.count(total) == 1 else one
           for one, total in zip(own, totals, strict=True)]  # fmt: skip

    def span(part: _Part) -> HandRange:
        if not part[1:]:
            return own[part[0]]
        return min(totals[at] for at in part)._replace(high=max(totals[at].high for at in part))

    def may_join(left: _Part, right: _Part) -> bool:
        (run, _), (other, part) = sorted([(span(left), left), (span(right), right)], key=_pair_last)
        if other.kind == "pair":
            return run.holds(totals[part[0]])
        return run.kind == other.kind and 1 in (run.low - other.high, other.low - run.high)

    alike = [[at for at, one in enumerate(own) if one == each] for each in dict.fromkeys(own)]
    numbers = list(map(list(dict.fromkeys(own)).index, own))
    changes, gained = _alike_deals(np.eye(len(alike))[numbers], figures.gained)

    def value(parts: list[_Part]) -> float:
        members = np.zeros((len(own), len(parts)))
        for at, part in enumerate(parts):
            members[part, at] = 1
        means = _mean(figures.sums @ members, figures.chances @ members)
        worths = means @ members[[part[0] for part in alike]].T
        return float(np.vdot(worths @ changes > TIE, gained))

    parts = _joined(alike, MOST_ROWS, may_join, value)
    return tuple(sorted(map(span, parts), key=lambda row: (_KINDS.index(row.kind), -row.low)))


def _pair_last(spanned: tuple[HandRange, _Part]) -> bool:
    return spanned[0].kind == "pair"


def _joined(
    parts: list[_Part],
    most: int,
    may_join: Callable[[_Part, _Part], bool],
    value: Callable[[list[_Part]], float],
) -> list[_Part]:
    """Joins two parts at a time, those that leave the most `value`."""
    while len(parts) > most:
        options = [
            [left + right if part is left else part for part in parts if part is not right]
            for left, right in combinations(parts, 2)
            if may_join(left, right)
        ]
        parts = max(options, key=value)
    return parts


def _alike_deals(members: Floats, gained: Floats) -> tuple[Floats, Floats]:
    """By row, how many more of its hands a switch leaves, and `gained`, for each kind of deal.

    `members` marks the row of the hand at each place.
    """
    changes = np.array([gains(member).ravel() for member in members.T], np.int8)
    keys = np.ascontiguousarray(changes.T).view(f"V{len(changes)}").ravel()
    _, first, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return changes[:, first].astype(float), np.array([np.bincount(kinds, each) for each in gained])


def _points(worths: Floats, gained: Floats, changes: Floats) -> list[int]:
    """One group's, from its rows' mean worths."""
    trials = np.arange(MOST_POINTS + 1)

    def improved(points: Floats) -> tuple[float, list[int]]:
        moved = True
        while moved:
            moved = False
            for row, change in enumerate(changes):
                deals = np.flatnonzero(change)
                lead = points @ changes[:, deals] + np.outer(trials - points[row], change[deals])
                values = (lead > 0) @ gained[deals]
                if values.max() > values[int(points[row])] + 1e-12:
                    points[row], moved = values.argmax(), True
        whole = (points - points.min()).astype(np.intp).tolist()
        return float((points @ changes > 0) @ gained), whole

    shares = (worths - worths.min()) / (np.ptp(worths) or 1)
    return max(improved(np.minimum((shares * scale).round(), MOST_POINTS)) for scale in _SCALES)[1]


def _mean(sums: Floats, chances: Floats) -> Floats:
    return sums / np.where(chances > 0, chances, 1)
