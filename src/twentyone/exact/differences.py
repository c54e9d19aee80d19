"""Where one way of playing departs from basic strategy, and what that is worth."""

from collections import defaultdict
from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

from twentyone.exact.analysis import dealings, full_shoe, share_of_ev
from twentyone.exact.basic import basic_chart
from twentyone.exact.column import best_column, chart_column
from twentyone.exact.dealing import Dealing
from twentyone.exact.hands_met import hands_met
from twentyone.exact.kernel import BEST_EV
from twentyone.exact.ladder import BITS, PLACES
from twentyone.exact.plans import TIE, best_of
from twentyone.exact.suits import Suits
from twentyone.game.cards import Composition
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown, columns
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
    """In bets per round: the chance that a basic player holds these cards against just those,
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
    by_column: dict[Shown, list[Dealing]] = defaultdict(list)
    for dealing in dealings(rules, shoe, suits):
        by_column[dealing.up.column].append(dealing)
    costs = []
    for up in (up for up in columns(rules) if up in by_column):
        share = fsum(share_of_ev(dealing, basic) for dealing in by_column[up])
        for row in rows:
            code, basic_code = chart.code(row, up), basic.code(row, up)
            if code == basic_code:
                continue
            changed = basic.with_code(row, up, code)
            cost = share - fsum(share_of_ev(dealing, changed) for dealing in by_column[up])
            if abs(cost) > TIE:
                costs.append(CellCost(row, up, code, basic_code, cost))
    return sorted(costs, key=lambda cell: -cell.cost)


def departures(rules: Rules) -> list[Departure]:
    """Every hand, of two cards or more, where `optimal` beats `basic`, the most valuable first.

    It is for a full shoe. Without splitting, the gains add up to the difference in edge.
    """
    basic, ups = basic_chart(rules), columns(rules)
    asked = (one for one in dealings(rules, full_shoe(rules)) if one.up.column in ups)
    found = [one for dealing in asked for one in _in(dealing, basic)]
    return sorted(found, key=lambda departure: -departure.gain)


def _in(dealing: Dealing, basic: Chart) -> Iterator[Departure]:
    rules, up, column = dealing.rules, dealing.up, best_column(dealing)
    charted = chart_column(dealing, basic)
    for met in hands_met(charted):
        # Few of the longer hands depart, so they are sifted all at once.
        figures, bits = column.figures(met.ladder)[:, :-1], charted.plan.plays(met.ladder)
        by_chart = sum(figures[..., PLACES[play]] * (bits == bit) for play, bit in BITS.items())
        departing = met.longer * (figures[..., BEST_EV] > by_chart + TIE)
        for played, plays, chance in met._replace(longer=departing).each():
            if len(plays) == 1 or (played.hand.from_split and Action.SPLIT in plays):
                continue
            legal, ev = frozenset(plays), column.evs(played, plays)
            play, best = basic.choose(played, up, legal, rules), best_of(ev)
            if (gain := ev[best] - ev[play]) > TIE:
                row = basic.row_used(played, legal, rules)
                yield Departure(played, up, row, play, best, chance * gain)
