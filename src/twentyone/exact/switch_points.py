"""The points that a way of playing switches by: each hand's worth, played that way."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from twentyone.exact.analysis import dealings
from twentyone.exact.column import chart_column
from twentyone.exact.dealing import Dealing
from twentyone.exact.plans import chart_plan
from twentyone.exact.suits import Suits
from twentyone.exact.switching import best_worths, hand_worths
from twentyone.game.cards import Composition
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.risk.tally import Floats
from twentyone.strategy.player import ByTotals
from twentyone.strategy.switching import Switching

POINTS_IN_A_BET = 1_000_000


@lru_cache(maxsize=64)
def own_switching(
    rules: Rules, shoe: Composition | None, chart: ByTotals | None, suits: Suits | None = None
) -> Switching:
    """For a chart, or with `None` for `optimal`."""
    worths = column_worths(dealings(rules, shoe, suits), chart)
    return Switching(
        tuple(
            (column, tuple(round(worth * POINTS_IN_A_BET) for worth in each.tolist()))
            for column, each in worths.items()
        )
    )


def column_worths(each: Iterable[Dealing], chart: ByTotals | None) -> dict[Shown, Floats]:
    """By a chart's column, the mean of `hand_worths` over all that it stands for."""
    found: dict[Shown, list[tuple[Floats, float]]] = defaultdict(list)
    for dealing in each:
        if chart is None:
            worths = best_worths(dealing)
        else:
            plays = chart_plan(dealing.rules, chart, dealing.up).first_plays
            worths = hand_worths(chart_column(dealing, chart), plays)
        found[dealing.up.column].append((worths, dealing.up_chance))
    return {
        column: np.average([one for one, _ in parts], axis=0, weights=[p for _, p in parts])
        for column, parts in found.items()
    }
