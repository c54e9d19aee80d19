"""Whole rounds off the top of a shoe: every deal, and the EV of a way of playing.

A shoe is a `Composition`, or `None` for the infinite deck. Where its cards could run out in a play
that the answer depends on, these raise `EmptyShoeError`.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

import numpy as np

from twentyone.exact.column import Column, Plan, best_of
from twentyone.exact.hands import AFTER_LISTS, HANDS, NUMBER, TWO_CARD_NUMBERS, TWO_CARDS, Values
from twentyone.exact.kernel import STAND
from twentyone.exact.supply import Supply, too_short
from twentyone.exact.tables import BITS, tables_for
from twentyone.game.cards import ACE, UPCARDS, VALUES, Composition, shoe_without
from twentyone.game.hand import Hand
from twentyone.game.plays import ONLY_STAND, Action, legal_plays
from twentyone.game.rules import Rules
from twentyone.strategy.chart import Chart

_FIRST_CARDS = 3
_TWO_CARD_HANDS = [Hand(cards) for cards in TWO_CARDS]


class Deal(NamedTuple):
    """A round's first three cards, and what each legal play is worth if `optimal` follows it.

    `cards` has the higher value first (an ace is 1), and `chance` covers both orders. The EVs
    count the rounds in which the dealer has blackjack, even where she peeks. So all of them
    compare directly, early surrender too, and `chance` times a difference is a gain per round.
    """

    cards: Values
    up: int
    chance: float
    ev: dict[Action, float]
    blackjack_chance: float
    """The dealer's."""


def full_shoe(rules: Rules) -> Composition | None:
    return None if rules.decks == "infinite" else shoe_without(rules.decks)


def deals(rules: Rules, shoe: Composition | None) -> list[Deal]:
    """Every deal that `shoe` can make. `rules.decks` is ignored."""
    found = []
    for column in columns(rules, shoe):
        column.play_best()
        supply = Supply(column)
        for deal in deals_in(column):
            for play in deal.ev:
                supply.require(Hand(deal.cards), play)
            found.append(deal)
    return found


def deals_in(column: Column) -> Iterator[Deal]:
    for hand, chance, legal in _first_hands(column):
        blackjack = column.blackjack_chance(hand.values)
        yield Deal(hand.values, column.up, chance, column.evs(hand, legal), blackjack)


def _first_hands(column: Column) -> Iterator[tuple[Hand, float, tuple[Action, ...]]]:
    for hand, legal in zip(_TWO_CARD_HANDS, column.tables.first_plays[column.up], strict=True):
        if (chance := column.chance(hand.values)) > 0:
            yield hand, chance, legal


def columns(rules: Rules, shoe: Composition | None) -> Iterator[Column]:
    if shoe is not None and sum(shoe) < _FIRST_CARDS:
        raise too_short(shoe, "in the deal")
    return (Column(rules, shoe, up) for up in UPCARDS if shoe is None or shoe[up - ACE])


def optimal_ev(rules: Rules, shoe: Composition | None) -> float:
    """The EV of a round played by `optimal`."""
    parts = []
    for column in columns(rules, shoe):
        column.play_best()
        supply = Supply(column)
        for hand, chance, legal in _first_hands(column):
            ev = column.evs(hand, legal)
            best = best_of(ev)
            supply.require(hand, best)
            # Other plays are overrated where they run out, and so safe to turn down. Not a split.
            if Action.SPLIT in ev:
                supply.require(hand, Action.SPLIT)
            parts.append(chance * ev[best])
    return fsum(parts)


def chart_ev(rules: Rules, shoe: Composition | None, chart: Chart) -> float:
    """The EV of a round played by a chart."""
    return fsum(
        share_of_ev(column, *chart_plan(rules, chart, column.up)) for column in columns(rules, shoe)
    )


def share_of_ev(column: Column, first_plays: list[Action], plan: Plan) -> float:
    """What the rounds with this column's upcard add to the EV. See `chart_plan`."""
    column.follow(plan)
    supply = Supply(column)
    parts = []
    for hand, play in zip(_TWO_CARD_HANDS, first_plays, strict=True):
        if (chance := column.chance(hand.values)) > 0:
            supply.require(hand, play)
            parts.append(chance * column.ev(hand, play))
    return fsum(parts)


def chart_plan(rules: Rules, chart: Chart, up: int) -> tuple[list[Action], Plan]:
    """A chart's first play for each of `TWO_CARDS` against an upcard, and its plan from there."""
    tables = tables_for(rules)

    def bit(hand: Hand, legal: frozenset[Action]) -> int:
        return BITS.get(chart.choose(hand, up, legal, rules), STAND)

    first_plays = [
        chart.choose(hand, up, frozenset(legal), rules)
        for hand, legal in zip(_TWO_CARD_HANDS, tables.first_plays[up], strict=True)
    ]
    unsplit = tables.by_hand(map(bit, tables.examples, tables.legal))
    unsplit[TWO_CARD_NUMBERS] = [BITS.get(play, STAND) for play in first_plays]
    split = [
        [bit(Hand((kept, drawn), True), legal) for drawn, legal in zip(VALUES, row, strict=True)]
        for kept, row in zip(VALUES, tables.split_plays, strict=True)
    ]
    return first_plays, Plan(unsplit, np.array(split, np.uint8))


def decisions(
    column: Column, chart: Chart, rarest: float = 0.0
) -> Iterator[tuple[Hand, frozenset[Action], float]]:
    """Each unsplit hand with a choice, its legal plays, and the chance that a chart leads to it."""
    rules, up = column.rules, column.up
    reach = defaultdict(float, {NUMBER[cards]: column.chance(cards) for cards in TWO_CARDS})
    for number, values in enumerate(HANDS):
        hand, chance = Hand(values), reach[number]
        if chance <= rarest or (legal := legal_plays(hand, up, rules)) == ONLY_STAND:
            continue
        yield hand, legal, chance
        if chart.choose(hand, up, legal, rules) is Action.HIT:
            for value, longer in zip(VALUES, AFTER_LISTS[number], strict=True):
                reach[longer] += chance * column.draw_chance(value, values)
