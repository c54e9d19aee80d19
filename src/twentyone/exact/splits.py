"""A split and its resplits, as a weighted sum of single hands.

Play is fixed, so the cards that one hand draws do not change what another is worth on average.
All that matters is which second cards were pair cards, since those decide the number of hands.
Write x for "a pair card is drawn and is gone". Any other card is then 1 - x, where 1 is a card
that nobody looks at, which changes nothing. So each way that the second cards can fall is a
polynomial in x, whose x^k stands for the chance of k pair cards in a row, times the worth of a
hand dealt from the shoe without them.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import comb

import numpy as np

from twentyone.exact.kernel import Floats
from twentyone.game.hand import Hand
from twentyone.game.plays import can_split
from twentyone.game.rules import Rules


@lru_cache(maxsize=1024)
def most_hands(value: int, rules: Rules, hands: int = 1) -> int:
    """How many hands can come of splitting a pair that is one of `hands`."""
    made = 2
    while can_split(Hand((value, value), from_split=True), rules, hands + made - 1):
        made += 1
    return made


@cache
def split_weights(most: int) -> tuple[Floats, Floats]:
    """The weights of two EVs of one split hand, by the number of pair cards in the other hands.

    The first is that of the hand whatever its second card. The second is the part of that EV
    which comes from drawing a pair card, and playing the pair without splitting it.
    """
    weights = np.zeros((2, 2 * most - 2))

    def add(pairs: int, others: int, whole: int, paired: int) -> None:
        for more in range(others + 1):
            term = (-1) ** more * comb(others, more)
            weights[:, 1 + pairs + more] += term * whole, term * paired

    for pairs, others in _second_cards(most):
        if others:  # Each of these hands is known not to have drawn a pair card.
            add(pairs, others - 1, others, -others)
        if waiting := 2 + pairs - others:  # These take whatever comes.
            add(pairs, others, waiting, 0)
    return weights[0], weights[1]


def _second_cards(most: int, pairs: int = 0, others: int = 0) -> Iterator[tuple[int, int]]:
    """Each order of pair cards and others, up to where no hand can be split again."""
    hands = 2 + pairs
    if hands in (most, others):
        yield pairs, others
    else:
        yield from _second_cards(most, pairs + 1, others)
        yield from _second_cards(most, pairs, others + 1)
