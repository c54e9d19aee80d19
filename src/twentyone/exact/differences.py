"""Where one way of playing departs from basic strategy, and what that is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from twentyone.exact.analysis import dealings, full_shoe, share_of_ev
from twentyone.exact.basic import basic_chart
from twentyone.exact.column import best_column, chart_column
from twentyone.exact.dealing import Dealing
from twentyone.exact.hands_met import hands_met
from twentyone.exact.plans import TIE, best_of
from twentyone.exact.suits import Suits
from twentyone.game.cards import Composition
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.strategy.chart import Chart
from twentyone.strategy.rows import ALL_ROWS, ROW_NAMED, Row


class CellCost(NamedTuple):
    """A cell whose `code` is not the `basic` one. `cost` is in bets per round."""

    row: Row
    up: Shown
    code: str
    basic: str
    cost: float


class Departure(NamedTuple):
    """A hand that `optimal` plays otherwise than `basic`'s `row`."""

    played: Played
    up: Shown
    row: Row
    basic: Action
    optimal: Action
    gain: float
    """In bets per round: the chance that a basic player holds these cards against this upcard,
    unsplit or free from a first split, times the difference in EV, with best play after either."""


def cell_costs(
    rules: Rules, shoe: Composition | None, chart: Chart, suits: Suits | None = None
) -> list[CellCost]:
    """What each cell of `chart` costs a player who otherwise plays `basic`, dearest first.

    An extra row that only one of the two has is compared with the row that stands in for it in
    the other. A cell that changes nothing under these rules and this shoe is left out.
    """
    basic = basic_chart(rules)
    named = {*ALL_ROWS, *basic.rows, *chart.rows}
    # A free pair is split again or not as the first pair was.
    rows = [r for r in ROW_NAMED.values() if r in named and not (r.free and r.kind == "pair")]
    costs = []
    for dealing in dealings(rules, shoe, suits):
        up, share = dealing.up, share_of_ev(dealing, basic)
        for row in rows:
            code, basic_code = chart.code(row, up), basic.code(row, up)
            if code == basic_code:
                continue
            if abs(cost := share - share_of_ev(dealing, basic.with_code(row, up, code))) > TIE:
                costs.append(CellCost(row, up, code, basic_code, cost))
    return sorted(costs, key=lambda cell: -cell.cost)


def departures(rules: Rules) -> list[Departure]:
    """Every hand, of two cards or more, where `optimal` beats `basic`, the most valuable first.

    It is for a full shoe. Without splitting, the gains add up to the difference in edge.
    """
    basic = basic_chart(rules)
    found = [one for dealing in dealings(rules, full_shoe(rules)) for one in _in(dealing, basic)]
    return sorted(found, key=lambda departure: -departure.gain)


def _in(dealing: Dealing, basic: Chart) -> Iterator[Departure]:
    rules, up, column = dealing.rules, dealing.up, best_column(dealing)
    for met in hands_met(chart_column(dealing, basic)):
        for played, plays, chance in met.each():
            if len(plays) == 1 or (played.hand.from_split and Action.SPLIT in plays):
                continue
            legal, ev = frozenset(plays), column.evs(played, plays)
            play, best = basic.choose(played, up, legal, rules), best_of(ev)
            if (gain := ev[best] - ev[play]) > TIE:
                row = basic.row_used(played, legal, rules)
                yield Departure(played, up, row, play, best, chance * gain)
