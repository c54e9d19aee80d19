"""The plays that drills ask about, each with its price and its chance. This loads Numba."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement
from statistics import NormalDist

from twentyone.coach.decision import INSURANCE, Flashcard, Position, Standard, topic
from twentyone.coach.judge import appraise, indices_for
from twentyone.coach.typical import typical_shoe
from twentyone.exact.basic import basic_cells
from twentyone.game.cards import ACE, DECK, ONE_DECK, TEN, UPCARDS, VALUES, shoe_without
from twentyone.game.hand import Hand
from twentyone.game.plays import (
    ONLY_STAND,
    Action,
    asks_early_surrender,
    legal_plays,
    offers_insurance,
)
from twentyone.game.rules import Rules
from twentyone.strategy.count import Count

COUNTS_AROUND_INDEX = range(-3, 3)
_INSURANCE_HAND = Hand((TEN, 8))


def chart_cards(rules: Rules) -> list[Flashcard]:
    """Every two-card hand with a choice to make. Its cell's chance is shared among its hands."""
    cells = basic_cells(rules)
    by_cell: dict[str, list[Position]] = {}
    for position in _deals(rules):
        by_cell.setdefault(topic(position.cell, position.up), []).append(position)
    return [
        Flashcard(name, cells[position.row, position.up].chance / len(group), appraisal)
        for name, group in by_cell.items()
        for position in group
        for appraisal in [appraise(position, Standard())]
    ]


def index_cards(rules: Rules, standard: Standard) -> list[Flashcard]:
    """Each index that these rules leave room for, at the counts on both sides of it."""
    indices, cells = indices_for(standard, rules), basic_cells(rules)
    # A later deal, of higher cards, replaces an earlier one: 16 is T 6 rather than 9 7.
    examples = {(deal.row, deal.up, play): deal for deal in _deals(rules) for play in deal.legal}
    cards: list[Flashcard] = []
    for index in indices.plays:
        position = examples.get((index.hand, index.up, index.question))
        if position is None:
            continue
        if index.question is not Action.SURRENDER:
            position = replace(position, legal=position.legal - {Action.SURRENDER})
        name = f"{topic(position.cell, position.up)} {index.question}"
        cards += _around(index.index, name, cells[index.hand, index.up].chance, position, standard)
    if indices.insurance is not None and offers_insurance(ACE, rules):
        position = Position(rules, _INSURANCE_HAND, ACE, frozenset({Action.INSURE, Action.DECLINE}))
        cards += _around(indices.insurance, INSURANCE, ONE_DECK[0] / len(DECK), position, standard)
    return cards


def _deals(rules: Rules) -> Iterator[Position]:
    for low, high in sorted(combinations_with_replacement(VALUES, 2), key=lambda two: two[1]):
        hand = Hand((ACE, high) if low == ACE else (high, low))
        for up in UPCARDS:
            if (legal := legal_plays(hand, up, rules)) == ONLY_STAND:
                continue
            position = Position(rules, hand, up, legal)
            if Action.SURRENDER in legal and asks_early_surrender(up, rules):
                yield replace(position, legal=frozenset({Action.SURRENDER, Action.DECLINE}))
                position = replace(position, legal=legal - {Action.SURRENDER})
            yield position


def _around(
    index: int, name: str, chance: float, position: Position, standard: Standard
) -> Iterator[Flashcard]:
    """The position half way through the shoe, at each count near the index that can occur."""
    count, decks = standard.count, position.rules.finite_decks("counting")
    pool = shoe_without(decks, (*position.hand.values, position.up))
    size = decks * len(DECK) // 2
    divisor, whole_sum = count.divisor(size), count.start(decks) + count.sum_of(shoe_without(decks))
    spread = _count_spread(count, decks, size)
    for true in (index + step for step in COUNTS_AROUND_INDEX):
        middle = true + (
            Fraction(1, 2) if count.balanced and count.count_rounding == "floor" else 0
        )
        running = Fraction(int(middle * divisor * count.scale // 1), count.scale)
        unseen = typical_shoe(count, pool, size, whole_sum - running)
        appraisal = appraise(replace(position, unseen=unseen), standard)
        if appraisal.count == true:
            yield Flashcard(name, chance * spread.pdf(float(middle)), appraisal)


def _count_spread(count: Count, decks: int, unseen: int) -> NormalDist:
    """How the count varies with that many cards unseen: a sum drawn without replacement."""
    cards, mean = decks * len(DECK), count.sum_of(ONE_DECK) / len(DECK)
    squares = sum(ONE_DECK[value - ACE] * (count.tag(value) - mean) ** 2 for value in VALUES)
    variance = squares / len(DECK) * unseen * (cards - unseen) / (cards - 1)
    running = NormalDist(
        float(count.start(decks) + mean * (cards - unseen)), float(variance) ** 0.5
    )
    return running / float(count.divisor(unseen))
