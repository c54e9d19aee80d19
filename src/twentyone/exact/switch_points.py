"""The points that a way of playing switches by: each hand's worth, played that way."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from twentyone.exact.analysis import dealings, full_shoe
from twentyone.exact.column import Column, best_column, chart_column
from twentyone.exact.plans import best_places, chart_plan
from twentyone.exact.suits import Suits
from twentyone.exact.switching import hand_worths
from twentyone.exact.tables import FIRST_PLAYS, PlayMask
from twentyone.game.cards import Composition
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.risk.tally import Floats
from twentyone.strategy.player import ByTotals
from twentyone.strategy.switching import Switching

POINTS_IN_A_BET = 10**9


class PlayedColumn(NamedTuple):
    column: Column
    plays: PlayMask
    """The one that each first hand makes."""
    worths: Floats


def played_columns(
    rules: Rules, shoe: Composition | None, chart: ByTotals | None, suits: Suits | None = None
) -> list[PlayedColumn]:
    """For a chart, or with `None` for `optimal`."""
    found = []
    for dealing in dealings(rules, shoe, suits):
        if chart is None:
            column, dealt = best_column(dealing), dealing.first_chances()[:, None] > 0
            evs = column.first_evs(dealing.tables.first_legal[dealing.up] & dealt)
            best = best_places(evs)
            plays = np.eye(len(FIRST_PLAYS), dtype=np.bool_)[best]
        else:
            column = chart_column(dealing, chart)
            plays = chart_plan(rules, chart, dealing.up).first_plays
        found.append(PlayedColumn(column, plays, hand_worths(column, plays)))
    return found


@lru_cache(maxsize=64)
def own_switching(rules: Rules, chart: ByTotals | None) -> Switching:
    """From a full shoe."""
    return by_worths(played_columns(rules, full_shoe(rules), chart))


def by_worths(columns: Iterable[PlayedColumn]) -> Switching:
    """A chart's column goes by the mean over all that it stands for."""
    found: dict[Shown, list[tuple[Floats, float]]] = defaultdict(list)
    for column, _, worths in columns:
        found[column.dealing.up.column].append((worths, column.dealing.up_chance))
    means = {
        up: np.average([one for one, _ in parts], axis=0, weights=[p for _, p in parts])
        for up, parts in found.items()
    }
    return Switching(
        tuple(
            (up, tuple(round(worth * POINTS_IN_A_BET) for worth in worths.tolist()))
            for up, worths in means.items()
        )
    )
