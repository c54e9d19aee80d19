"""Where one way of playing departs from basic strategy, and what that is worth."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from twentyone.exact.analysis import chart_plan, columns, decisions, full_shoe, share_of_ev
from twentyone.exact.basic import basic_chart
from twentyone.exact.column import TIE, Column, best_of
from twentyone.exact.hands import Values
from twentyone.exact.tables import in_order
from twentyone.game.cards import Composition
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.strategy.chart import ALL_ROWS, Chart, Row, row_for


class CellCost(NamedTuple):
    """A cell whose `code` is not the `basic` one. `cost` is in bets per round."""

    row: Row
    up: int
    code: str
    basic: str
    cost: float


class Departure(NamedTuple):
    """Cards (highest first, an ace as 1) that `optimal` plays otherwise than `basic`'s `row`."""

    cards: Values
    up: int
    row: Row
    basic: Action
    optimal: Action
    gain: float
    """In bets per round: the chance that a basic player holds these cards unsplit against this
    upcard, times the difference in EV, with best play after either."""


def cell_costs(rules: Rules, shoe: Composition | None, chart: Chart) -> list[CellCost]:
    """What each cell of `chart` costs a player who otherwise plays `basic`, dearest first.

    A cell that changes nothing under these rules and this shoe is left out.
    """
    basic = basic_chart(rules)
    costs = []
    for column in columns(rules, shoe):
        up = column.up
        first_plays, plan = chart_plan(rules, basic, up)
        share = share_of_ev(column, first_plays, plan)
        for row in ALL_ROWS:
            code, basic_code = chart.code(row, up), basic.code(row, up)
            if code == basic_code:
                continue
            other_plays, other = chart_plan(rules, basic.with_code(row, up, code), up)
            if other_plays == first_plays and all(map(np.array_equal, plan, other)):
                continue
            if abs(cost := share - share_of_ev(column, other_plays, other)) > TIE:
                costs.append(CellCost(row, up, code, basic_code, cost))
    return sorted(costs, key=lambda cell: -cell.cost)


def departures(rules: Rules) -> list[Departure]:
    """Every hand, of two cards or more, where `optimal` beats `basic`, the most valuable first.

    It is for a full shoe. Without splitting, the gains add up to the difference in edge.
    """
    basic = basic_chart(rules)
    found = [one for column in columns(rules, full_shoe(rules)) for one in _in(column, basic)]
    return sorted(found, key=lambda departure: -departure.gain)


def _in(column: Column, basic: Chart) -> Iterator[Departure]:
    rules, up = column.rules, column.up
    column.play_best()
    for hand, legal, chance in decisions(column, basic):
        play, ev = basic.choose(hand, up, legal, rules), column.evs(hand, in_order(legal))
        if (gain := ev[best := best_of(ev)] - ev[play]) > TIE:
            row = row_for(hand, legal, rules)
            yield Departure(hand.values, up, row, play, best, chance * gain)
