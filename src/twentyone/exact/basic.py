"""Basic strategy: the best play for each total, on average over the ways to be dealt it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from math import fsum
from types import MappingProxyType
from typing import NamedTuple

from twentyone.exact.analysis import Deal, deals, full_shoe
from twentyone.exact.column import as_asked, best_of
from twentyone.game.cards import UPCARDS
from twentyone.game.hand import Hand, is_bust, is_pair
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.strategy.chart import CODES, ROWS, Chart, Row, total_row, unsplit_row

_CODE_FOR = {plays: code for code, plays in CODES.items() if code != "Dr"}


class Cell(NamedTuple):
    """What basic strategy knows of one row against one upcard."""

    code: str
    ev: Mapping[Action, float]
    """Each play's EV, averaged over the row's two-card hands. As in `advise`, it is given that a
    dealer who peeks has no blackjack, but for `SURRENDER` and `DECLINE` where early surrender is a
    question of its own. Among the actions legal at one time, `code` picks the highest."""
    chance: float
    """That a round is dealt with a hand that plays by this cell, before any peek."""


@lru_cache(maxsize=64)
def basic_cells(rules: Rules) -> Mapping[tuple[Row, int], Cell]:
    """The cells by row and upcard, for each row that has a two-card hand.

    A total is averaged over its hands that are not pairs, or is its pair if it has no others (hard
    4 and 20, soft 12). A pair has a row only if it may be split: see `row_for`. A hand with no row
    here, such as hard 21, has no choice to make.
    """
    if rules.penetration:
        return basic_cells(replace(rules, penetration=0))
    unpaired: dict[tuple[Row, int], list[Deal]] = defaultdict(list)
    paired: dict[tuple[Row, int], list[Deal]] = {}
    chance: dict[tuple[Row, int], float] = defaultdict(float)
    for deal in deals(rules, full_shoe(rules)):
        hand = Hand(deal.cards)
        if is_bust(hand, rules):
            continue
        key = total_row(hand, rules), deal.up
        if is_pair(hand):
            unsplit = dict(deal.ev)
            unsplit.pop(Action.SPLIT, None)
            paired[key] = [deal._replace(ev=unsplit)]
        else:
            unpaired[key].append(deal)
        if Action.SPLIT in deal.ev:
            key = Row("pair", deal.cards[0]), deal.up
            paired[key] = [deal]
        chance[key] += deal.chance
    cells = {key: _cell(group, chance[key], rules) for key, group in (paired | unpaired).items()}
    return MappingProxyType(cells)


def _cell(group: list[Deal], chance: float, rules: Rules) -> Cell:
    weight = fsum(deal.chance for deal in group)
    first = group[0]
    ev = {play: fsum(deal.chance * deal.ev[play] for deal in group) / weight for play in first.ev}
    blackjack = fsum(deal.chance * deal.blackjack_chance for deal in group) / weight
    asked = as_asked(ev, blackjack, Hand(first.cards), first.up, rules)
    return Cell(_code(ev), MappingProxyType(asked), chance)


def _code(ev: Mapping[Action, float]) -> str:
    best = best_of(ev)
    if (best,) in _CODE_FOR:
        return _CODE_FOR[best,]
    otherwise = best_of({play: ev[play] for play in ev if (best, play) in _CODE_FOR})
    return _CODE_FOR[best, otherwise]


@lru_cache(maxsize=64)
def basic_chart(rules: Rules) -> Chart:
    """The chart. Hard 4 and soft 12 lie below its rows, and so hit."""
    cells = basic_cells(rules)

    def codes(row: Row) -> list[str]:
        if row.kind == "pair" and (row, UPCARDS[0]) not in cells:
            row = unsplit_row(row, rules)
        if row.kind == "soft" and (row, UPCARDS[0]) not in cells:  # No hand is ever soft.
            row = Row("hard", row.number)
        return [cells[row, up].code if (row, up) in cells else "S" for up in UPCARDS]

    return Chart({str(row): codes(row) for row in ROWS})
