"""The hands that the dealer can finish with, as a tree that depends on the rules alone."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.hands import AFTER_LISTS, BUST, EMPTY, HANDS, NUMBER
from twentyone.game.cards import ACE
from twentyone.game.hand import Hand, is_blackjack, is_bust, total
from twentyone.game.rules import Rules

DRAWS = -1
"""In place of a finish: the dealer must draw to this hand."""

BUSTS = 0
"""The number of the finish "bust", whose chance is whatever the others leave."""


def finish_name(hand: Hand, rules: Rules) -> str:
    """All that a bet needs to know of the dealer's last hand."""
    if is_blackjack(hand, rules):
        return "blackjack"
    return "bust" if is_bust(hand, rules) else str(total(hand, rules))


def dealer_tree(up: int, finishes: Sequence[int]) -> NDArray[np.uint32]:
    """The sets of cards that the dealer can draw to `up` and stand on, in a prefix tree.

    `finishes` has the finish of each of `HANDS`, or `DRAWS`. The nodes come depth first, each as:
    its depth; its card's value less 1; how many of that value lie above it; its finish; and the
    number of orders in which the dealer draws just these cards and stops, which may be 0.
    """
    orders = [0] * (BUST + 1)
    orders[EMPTY] = 1
    ends: dict[int, tuple[int, int]] = {}
    for drawn, following in enumerate(AFTER_LISTS):
        if not orders[drawn] or (hand := following[up - ACE]) == BUST:
            continue
        if finishes[hand] == DRAWS:
            for longer in following:
                orders[longer] += orders[drawn]
        elif finishes[hand] != BUSTS:
            ends[drawn] = finishes[hand], orders[drawn]
            prefix = HANDS[drawn][:-1]
            while prefix and NUMBER[prefix] not in ends:
                ends[NUMBER[prefix]] = BUSTS, 0
                prefix = prefix[:-1]
    nodes = [
        (len(cards := HANDS[drawn]), cards[-1] - ACE, cards.count(cards[-1]) - 1, *ends[drawn])
        for drawn in sorted(ends)
    ]
    return np.array(nodes, np.uint32)
