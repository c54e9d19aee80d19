"""The solver's one compiled function. It knows no rules but those in the tables it is handed.

The chance of drawing some cards in a given order is `ways / (N (N-1) ... )`, where `ways` is the
product of their counts in the shoe as those fall. It is the same for every order. So one number
for each hand and each set of dealer's cards serves however the hand was reached, and a hand's
numbers come from those of the hand without its highest card in one multiplication each.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.compiled import compiled

Floats = NDArray[np.float64]

STAND, HIT, DOUBLE = 1, 2, 4
"""The plays, as bits."""

STAND_EV, HIT_EV, DOUBLE_EV, BEST_EV, BLACKJACK_CHANCE, _CHANCE, _WEIGHT = range(7)
FIGURES = 7
"""The places of a hand's figures, and their number."""

NO_CARDS, BLACKJACK_CARD = 0, 1
"""The places of two of the dealer's sets."""

RANKS = 10
SIZES = 22
"""More than the cards in any hand."""

SCRATCH_ROWS = SIZES + SIZES * SIZES // 2 + SIZES
MOST_CARDS = 42
"""More than the pips of a hand and of the dealer's draws, and than all the cards in a sum here."""

_PLAYED, _STOOD, _STEM = 1, 2, 4

VECTOR = 8
"""Rows are read quickest if they begin and end on a multiple of this many numbers."""


def aligned(rows: int, width: int) -> Floats:
    """Like `numpy.empty`, but beginning on a multiple of `VECTOR`."""
    room = np.empty(rows * width + VECTOR)
    first = -room.ctypes.data // room.itemsize % VECTOR
    return room[first : first + rows * width].reshape(rows, width)


@compiled(fastmath={"contract", "reassoc"})
def value_hands(
    start: int,
    options: NDArray[np.uint8],
    pair_rank: int,
    weights: Floats,
    pay_row: NDArray[np.uint8],
    pay: Floats,
    pay_ends: NDArray[np.uint16],
    drawn: Floats,
    offsets: NDArray[np.uint16],
    shoe: Floats,
    step: float,
    refund: float,
    hole_cards: int,
    after: NDArray[np.uint16],
    held: NDArray[np.uint8],
    stems: NDArray[np.uint16],
    rows: Floats,
    scales: Floats,
    lists: NDArray[np.uint16],
    figures: Floats,
) -> None:
    """Fills in `figures` for each hand that `options` can lead to from `start`.

    Each hand takes the best of its options. Its figures are the sum over k of `weights[k]`, times
    the chance of drawing k cards of `pair_rank` in a row, times the figure with those cards gone.
    So `weights` of just 1 give plain EVs.

    `pay`, `pay_ends`, `drawn` and `offsets` are a `Dealer`'s, and `rows[0]` comes with the ways of
    her sets. A card takes `step` from its count in `shoe`: 1, or 0 for an infinite deck. The other
    rows, `scales` and `lists` are scratch.

    Where the cards would run out the player is taken to win, so that a play which is turned down
    is the worse one whatever would follow.
    """
    hands, sets = len(held), drawn.shape[1]
    marks, played, slots = 0, 1, 2

    # Mark the hands that are played, those that may stand, and the stems that they grow from.
    for hand in range(hands + 1):
        lists[marks, hand] = lists[slots, hand] = 0
    lists[marks, start] = _PLAYED
    plays = 0
    for hand in range(start, hands):
        if not lists[marks, hand]:
            continue
        stem = stems[hand, 0]
        while not lists[marks, stem] & _STEM:
            lists[marks, stem] |= _STEM
            stem = stems[stem, 0]
        if lists[marks, hand] & _PLAYED:
            lists[played, plays] = hand
            plays += 1
            choices = options[hand]
            lists[marks, hand] |= _STOOD if choices & STAND else 0
            if choices != STAND:
                mark = (_PLAYED if choices & HIT else 0) | (_STOOD if choices & DOUBLE else 0)
                for rank in range(RANKS):
                    if shoe[rank] > step * held[hand, rank]:
                        lists[marks, after[hand, rank]] |= mark

    # A scale turns the ways of `size` cards, `pairs` of them pair cards, into a weighted chance.
    # It is at pairs * MOST_CARDS + size. The plain chances come after all of those.
    plain, cards = MOST_CARDS * MOST_CARDS, 0.0
    for rank in range(RANKS):
        cards += shoe[rank]
    scale = 1.0
    for size in range(MOST_CARDS):
        scales[plain + size] = scale
        scale = scale / (cards - step * size) if cards > step * size else 0.0
    for pairs in range((MOST_CARDS - 1) // (pair_rank + 1) + 1):
        for size in range(pairs, MOST_CARDS - len(weights)):
            scale, in_a_row = 0.0, 1.0
            for gone in range(len(weights)):
                scale += weights[gone] * in_a_row * scales[plain + size + gone]
                in_a_row *= shoe[pair_rank] - step * (pairs + gone)
            scales[pairs * MOST_CARDS + size] = scale

    # Stand on each hand. Until the end, a figure is a chance times what is won over a bust.
    free_row = SIZES
    for hand in range(1, hands):
        if not lists[marks, hand]:
            continue
        size, last = stems[hand, 1], stems[hand, 2]
        at = np.uint32(held[hand, pair_rank] * MOST_CARDS + size)
        stem, left = np.uint32(size - 1), shoe[last] - step * (held[hand, last] - 1)
        if lists[marks, hand] & _STEM:
            for one in range(sets):
                rows[size, one] = rows[stem, one] * (left - step * drawn[last, one])
        ways = rows[stem, NO_CARDS] * left
        blackjacks = rows[stem, BLACKJACK_CARD] * (left - step * drawn[last, BLACKJACK_CARD])
        figures[hand, _CHANCE] = ways * scales[plain + size]
        figures[hand, _WEIGHT] = ways * scales[at]
        figures[hand, BLACKJACK_CHANCE] = (
            blackjacks * scales[at + offsets[pair_rank, BLACKJACK_CARD]]
        )
        if not lists[marks, hand] & _STOOD:
            continue
        if not lists[slots, at]:
            for one in range(sets):
                rows[free_row, one] = scales[at + offsets[pair_rank, one]]
            lists[slots, at] = free_row
            free_row += 1
        scale_row, wins = lists[slots, at], pay_row[hand]
        won = 0.0
        for one in range(pay_ends[wins]):
            ways = rows[stem, one] * (left - step * drawn[last, one])
            won += ways * rows[scale_row, one] * pay[wins, one]
        figures[hand, STAND_EV] = won

    # Hit and double, from the longest hands back.
    for place in range(plays):
        hand = lists[played, plays - 1 - place]
        choices, weight = options[hand], figures[hand, _WEIGHT]
        best = figures[hand, STAND_EV] if choices & STAND else -np.inf
        if choices != STAND:
            hit = one_card = 0.0
            for rank in range(RANKS):
                if shoe[rank] > step * held[hand, rank]:
                    hit += figures[after[hand, rank], BEST_EV]
                    one_card += figures[after[hand, rank], STAND_EV]
            blackjack = figures[hand, BLACKJACK_CHANCE]
            if cards - step * stems[hand, 1] <= hole_cards:
                hit = one_card = 2 * (weight - blackjack)
            double = 2 * one_card - weight + refund * blackjack
            figures[hand, HIT_EV], figures[hand, DOUBLE_EV] = hit, double
            best = hit if choices & HIT and hit > best else best
            best = double if choices & DOUBLE and double > best else best
        figures[hand, BEST_EV] = best

    for place in range(plays):
        hand = lists[played, place]
        share = 1 / figures[hand, _CHANCE] if hand else 0.0
        for figure in range(BEST_EV + 1):
            figures[hand, figure] = (figures[hand, figure] - figures[hand, _WEIGHT]) * share
        figures[hand, BLACKJACK_CHANCE] *= share
