"""Basic strategy: the best play for each row, on average over the hands that it stands for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from math import fsum
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from twentyone.exact.analysis import first_hands, full_column
from twentyone.exact.column import Column, as_asked
from twentyone.exact.hands_met import HandMet, HandsOnLadder, by_row, hands_met
from twentyone.exact.ladder import PLACES
from twentyone.exact.plans import best_of
from twentyone.exact.tables import in_order, tables_for
from twentyone.game.hand import is_bust
from twentyone.game.payout import Played
from twentyone.game.plays import ONLY_STAND, Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown, columns
from twentyone.risk.tally import Floats
from twentyone.strategy.chart import CODES, DOUBLED_CODES, Chart, play_for
from twentyone.strategy.rows import (
    LOW_ROWS,
    ROW_NAMED,
    ROWS,
    Row,
    RowAndUp,
    counts_cards,
    unsplit_row,
)

SLIP = 1e-6
"""A hand that best play never reaches counts as if it were reached by slips of this chance."""

_UNDOUBLED_CODES = tuple(code for code in CODES if code != "Dr")


class BasicCell(NamedTuple):
    """What basic strategy knows of one row in one column."""

    code: str
    ev: Mapping[Action, float]
    """Each play's EV, averaged over the row's hands. As in `advise`, it is given that a dealer
    who peeks has no blackjack, but for `SURRENDER` and `DECLINE` where early surrender is a
    question of its own. Among the actions legal at one time, `code` picks the highest."""
    chance: float
    """That a round is dealt with a hand that plays by this cell, before any peek. For a row that
    no dealt hand has, that best play leads to such a hand."""


class _HandFigures(NamedTuple):
    ev: Mapping[Action, float]
    blackjack_chance: float


class _RowFigures(NamedTuple):
    """A row against `up`: one of its hands, all their chances and figures, and its own chance."""

    up: Shown
    played: Played
    hands: list[tuple[float, _HandFigures]]
    chance: float


@lru_cache(maxsize=512)
def basic_cells(rules: Rules) -> Mapping[RowAndUp, BasicCell]:
    """The cells by `row_for` and column. A row that has none, such as hard 21, has no choice.

    A total is averaged over the hands that `by_row` gives it.
    """
    if rules.penetration:
        return basic_cells(replace(rules, penetration=0))
    parts: dict[RowAndUp, list[_RowFigures]] = defaultdict(list)
    for up in tables_for(rules).orders:
        if up.column in columns(rules):
            for row, part in _rows_in(full_column(rules, up)):
                parts[row, up.column].append(part)
    return MappingProxyType({place: _cell(each, rules) for place, each in parts.items()})


def _cell(parts: list[_RowFigures], rules: Rules) -> BasicCell:
    """The mean over all that shares a column. Where a play is barred, the best other stands in."""
    first = max(parts, key=lambda part: len(part.hands[0][1].ev))
    each = [hand for part in parts for hand in part.hands]
    weight = fsum(chance for chance, _ in each)
    ev = {
        play: fsum(p * (f.ev[play] if play in f.ev else max(f.ev.values())) for p, f in each)
        / weight
        for play in first.hands[0][1].ev
    }
    blackjack = fsum(p * f.blackjack_chance for p, f in each) / weight
    asked = MappingProxyType(as_asked(ev, blackjack, first.played, first.up, rules))
    return BasicCell(_code(ev, first.played), asked, fsum(part.chance for part in parts))


def _rows_in(column: Column) -> Iterator[tuple[Row, _RowFigures]]:
    dealing, rules = column.dealing, column.dealing.rules
    short = [HandMet(*first) for first in first_hands(dealing)]
    longer: dict[HandMet, _HandFigures] = {}
    if counts_cards(rules) or rules.plays_on_after_double or rules.free_splits:
        for met in hands_met(column, SLIP):
            short += [one for one in met.short if one.played.free and one.legal[1:]]
            longer |= _longer_hands(column, met)
    short = [one for one in short if not is_bust(one.played.hand, rules)]
    chances: dict[Row, float] = defaultdict(float)
    for one in short:
        chances[one.row(rules)] += one.chance

    def figures(one: HandMet) -> _HandFigures:
        return longer.get(one) or _HandFigures(
            column.evs(one.played, one.legal, one.hands),
            dealing.blackjack_chance(one.played.hand.values),
        )

    for row, group in by_row([*short, *longer], rules).items():
        played, each = group[0].played, [(one.chance, figures(one)) for one in group]
        chance = fsum(one.chance for one in group) if played.hand.values[2:] else chances[row]
        yield row, _RowFigures(dealing.up, played, each, chance)


def _longer_hands(column: Column, met: HandsOnLadder) -> dict[HandMet, _HandFigures]:
    """Hands that no chart can tell apart are averaged at once, and one stands for them all."""
    asked, numbers = met.ladder.questions

    def summed(figure: Floats | int) -> list[float]:
        sums: list[float] = np.bincount(numbers.ravel(), (met.longer * figure).ravel()).tolist()
        return sums

    figures = column.figures(met.ladder)[:, :-1]
    evs = {play: summed(figures[..., place]) for play, place in PLACES.items()}
    blackjacks = summed(column.dealing.blackjack_chances())
    return {
        HandMet(played, in_order(legal), chance): _HandFigures(
            {play: evs[play][at] / chance for play in in_order(legal)}, blackjacks[at] / chance
        )
        for at, ((played, legal), chance) in enumerate(zip(asked, summed(1), strict=True))
        if chance and legal != ONLY_STAND
    }


def _code(ev: Mapping[Action, float], played: Played) -> str:
    code_for = {
        CODES[code]: code for code in (DOUBLED_CODES if played.doubles else _UNDOUBLED_CODES)
    }
    best = best_of(ev)
    if (best,) in code_for:
        return code_for[best,]
    return code_for[best, best_of({play: ev[play] for play in ev if (best, play) in code_for})]


@lru_cache(maxsize=512)
def basic_chart(rules: Rules) -> Chart:
    """With the extra rows that change a play.

    Hard 4 and soft 12 lie below it, and hit, but against two cards they may be worth a double.
    """
    cells, ups = basic_cells(rules), columns(rules)

    def codes(row: Row) -> list[str]:
        if row.kind == "pair" and (row, ups[0]) not in cells:
            row = unsplit_row(row, rules)
        if row.kind == "soft" and (row, ups[0]) not in cells:  # No hand is ever soft.
            row = Row("hard", row.number)
        return [cells[row, up].code if (row, up) in cells else "S" for up in ups]

    chart = Chart({str(row): codes(row) for row in ROWS})
    # A row comes after all those that it could fall back on.
    for name, row in ROW_NAMED.items():
        own = {up: cells[row, up] for up in ups if (row, up) in cells}
        is_extra = row != row.ordinary and not (row.free and row.kind == "pair")
        is_extra |= row in LOW_ROWS and rules.dealer_shows == 2
        if is_extra and any(_departs(one, chart.code(row, up), rules) for up, one in own.items()):
            extra = [own[up].code if up in own else chart.code(row, up) for up in ups]
            chart = Chart({**chart, name: extra})
    return chart


def _departs(cell: BasicCell, code: str, rules: Rules) -> bool:
    """Whether the cell plays otherwise than `code`, if only where its first choice is barred."""
    legal = frozenset(cell.ev)
    return any(
        play_for(cell.code, plays, rules) is not play_for(code, plays, rules)
        for plays in (legal, legal - {Action.DOUBLE}, legal - {Action.SURRENDER})
    )
