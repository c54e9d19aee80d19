"""Whole rounds off the top of a shoe: every deal, and the EV of a way of playing.

A shoe is a `Composition`, or `None` for the infinite deck, and its suits are those of a full one
unless given. Where its cards could run out in a play that the answer depends on, these raise
`EmptyShoeError`. Where hands may be switched these are estimates, and `switch_edge` is exact.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import fsum

import numpy as np

from twentyone.exact.column import Column, best_column, chart_column
from twentyone.exact.dealing import Dealing, shoe_left
from twentyone.exact.plans import best_places, chart_plan
from twentyone.exact.suits import Suits
from twentyone.exact.supply import Supply, too_short
from twentyone.exact.switching import played_chances, switching_share
from twentyone.exact.tables import FIRST_PLAYS, PlayMask, tables_for
from twentyone.game.cards import ACE, Composition
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import ONE_CARD, Shown
from twentyone.strategy.player import ByTotals


def full_shoe(rules: Rules) -> Composition | None:
    return shoe_left(rules)


def dealings(
    rules: Rules, shoe: Composition | None, suits: Suits | None = None
) -> Iterator[Dealing]:
    """One for each thing that the dealer can show, but for those that are solved as another."""
    if shoe is not None and sum(shoe) < 2 + rules.dealer_shows:
        raise too_short(shoe, "in the deal")
    return (
        Dealing(rules, shoe, up, suits)
        for up in tables_for(rules).orders
        if shoe is None or all(shoe[value - ACE] >= up.values.count(value) for value in up.values)
    )


def full_column(rules: Rules, up: Shown) -> Column:
    """A full shoe's `best_column`. The chart, indices and effects of removal all start from it."""
    return _full_column(replace(rules, penetration=0), up)


@lru_cache(maxsize=len(ONE_CARD))  # They are large.
def _full_column(rules: Rules, up: Shown) -> Column:
    return best_column(Dealing(rules, full_shoe(rules), up))


def first_hands(dealing: Dealing) -> Iterator[tuple[Played, tuple[Action, ...], float]]:
    """Each that can be played, with its legal plays and its chance."""
    tables = dealing.tables
    chances = played_chances(dealing).tolist()
    firsts = zip(tables.first_hands, tables.first_plays[dealing.up], chances, strict=True)
    return (first for first in firsts if first[-1] > 0)


def optimal_ev(rules: Rules, shoe: Composition | None, suits: Suits | None = None) -> float:
    """The EV of a round played by `optimal`."""
    return fsum(
        share_of_best(best_column(dealing), dealing.tables.first_legal[dealing.up])
        for dealing in dealings(rules, shoe, suits)
    )


def chart_ev(
    rules: Rules, shoe: Composition | None, chart: ByTotals, suits: Suits | None = None
) -> float:
    """The EV of a round played by a chart."""
    return fsum(share_of_ev(dealing, chart) for dealing in dealings(rules, shoe, suits))


def share_of_ev(dealing: Dealing, chart: ByTotals) -> float:
    """What the rounds with these cards shown add to a chart's EV."""
    plan = chart_plan(dealing.rules, chart, dealing.up)
    return share_of_best(chart_column(dealing, chart), plan.first_plays)


def share_of_best(column: Column, plays: PlayMask) -> float:
    """What rounds with these cards shown add, if each first hand makes the best of its `plays`."""
    share = share_as_dealt(column, plays)
    return share + switching_share(column, plays) if column.dealing.rules.switch else share


def share_as_dealt(column: Column, plays: PlayMask) -> float:
    """The same for a player who never switches."""
    chances = column.dealing.first_chances()
    dealt = np.flatnonzero(chances > 0)
    evs = column.first_evs(plays & (chances > 0)[:, None])[dealt]
    best = best_places(evs)
    if not (supply := Supply(column)).is_ample:
        for at, place in zip(dealt, best, strict=True):
            first = column.dealing.tables.first_hands[at]
            supply.require(first, FIRST_PLAYS[place])
            # Other plays are overrated where they run out, and so safe to turn down. Not a split.
            if plays[at, FIRST_PLAYS.index(Action.SPLIT)]:
                supply.require(first, Action.SPLIT)
    return fsum((chances[dealt] * evs[np.arange(len(dealt)), best]).tolist())
