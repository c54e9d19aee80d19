"""The solver's one compiled function. It knows no rules but those in the tables it is handed.

The chance of drawing some cards in a given order is `ways / (N (N-1) ... )`, where `ways` is the
product of their counts in the shoe as those fall. It is the same for every order. So one number
for each hand and each set of dealer's cards serves however the hand was reached, and a hand's
numbers come from those of the hand without its highest card in one multiplication each.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.compiled import compiled
from twentyone.risk.tally import Floats

STAND, HIT, DOUBLE, RESCUE = 1, 2, 4, 8
"""The plays, as bits."""

STAND_EV, HIT_EV, DOUBLE_EV, RESCUE_EV, BEST_EV = range(5)
FIGURES = 5
"""The places of a hand's figures, and their number."""

# An amount of money takes two places: what is paid in any case, and what a blackjack adds to that.
BUST_PAY, RESCUE_PAY, MOST_PAY = 0, 2, 4
"""The places of a rung's stakes. The last two are counted from what a bust pays."""
STAND_PAY, SCALE = 0, 2
"""The places of a kind's pays: against a dealer bust, less `BUST_PAY`; and its shape's scale."""
SHAPE, NEXT_RUNG = 0, 1
"""The places of a kind's links: its row of the dealer's shapes, and where a double leads."""

NO_CARDS, BLACKJACK_CARD = 0, 1
"""The places of two of the dealer's sets."""

RANKS = 10
SIZES = 22
"""More than the cards in any hand."""

SCRATCH_ROWS = SIZES + SIZES * SIZES // 2 + SIZES
MOST_CARDS = 43
"""More than the pips of a hand and of the dealer's draws, and than all the cards in a sum here."""

_CHANCE, _WEIGHT, _BLACKJACK = range(3)
_STEM = 1 << 15
"""A hand's other marks are a bit for each rung on which it is played."""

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
    searched: NDArray[np.uint16],
    first_rung: int,
    options: NDArray[np.uint8],
    pair_rank: int,
    weights: Floats,
    kinds: NDArray[np.uint16],
    links: NDArray[np.uint8],
    pays: NDArray[np.float64],
    stakes: Floats,
    shapes: Floats,
    shape_ends: NDArray[np.uint16],
    drawn: Floats,
    offsets: NDArray[np.uint16],
    shoe: Floats,
    step: float,
    hole_cards: int,
    after: NDArray[np.uint16],
    held: NDArray[np.uint8],
    stems: NDArray[np.uint16],
    rows: Floats,
    scales: Floats,
    lists: NDArray[np.uint16],
    chances: Floats,
    figures: Floats,
) -> None:
    """Fills in `figures` for each rung and hand that `options` can lead to from the first.

    Each hand takes the best of its options. Its figures are the sum over k of `weights[k]`, times
    the chance of drawing k cards of `pair_rank` in a row, times the figure with those cards gone.
    So `weights` of just 1 give plain EVs.

    `searched` lists, in order, at least those hands and their stems.
    `kinds` to `stakes` are a `Ladder`'s. `shapes` to `offsets` are a `Dealer`'s, and `rows[0]`
    comes with the ways of the dealer's sets. A card takes `step` from its count in `shoe`: 1, or 0
    for an infinite deck. The other rows, `scales`, `lists` and `chances` are scratch.

    Where the cards would run out the player is taken to win as much as possible, so that a play
    which is turned down is the worse one whatever would follow.
    """
    hands, sets, rungs = len(held), drawn.shape[1], len(options)
    marks, played, slots = 0, 1, 2

    # Mark the hands that are played, and the stems that they grow from.
    for place in range(hands + 1):
        lists[marks, place] = lists[slots, place] = 0
    lists[marks, start] = 1 << first_rung
    plays = 0
    for place in range(len(searched)):
        hand = searched[place]
        on = lists[marks, hand]
        if not on:
            continue
        stem = stems[hand, 0]
        while not lists[marks, stem] & _STEM:
            lists[marks, stem] |= _STEM
            stem = stems[stem, 0]
        lists[played, plays] = hand
        plays += 1
        mark = 0
        for rung in range(rungs):
            choices = options[rung, hand] * (on >> rung & 1)
            mark |= 1 << rung if choices & HIT else 0
            mark |= 1 << links[rung, kinds[hand], NEXT_RUNG] if choices & DOUBLE else 0
        if mark:
            for rank in range(RANKS):
                if after[hand, rank] == hands:  # It busts, as it does with any higher card.
                    break
                if shoe[rank] > step * held[hand, rank]:
                    lists[marks, after[hand, rank]] |= mark

    # A scale turns the ways of `size` cards, `pairs` of them pair cards, into a weighted chance.
    # It is at pairs * MOST_CARDS + size. The plain chances come after all of those.
    plain, cards = MOST_CARDS * MOST_CARDS, 0.0
    for rank in range(RANKS):
        cards += shoe[rank]
    scale = 1.0
    for gone in range(MOST_CARDS):
        scales[plain + gone] = scale
        scale = scale / (cards - step * gone) if cards > step * gone else 0.0
    for pairs in range((MOST_CARDS - 1) // (pair_rank + 1) + 1):
        row, in_a_row = pairs * MOST_CARDS, 1.0
        for place in range(MOST_CARDS):
            scales[row + place] = 0.0
        for gone in range(len(weights)):
            scale = weights[gone] * in_a_row
            for place in range(MOST_CARDS - len(weights) if scale else 0):
                scales[row + place] += scale * scales[plain + gone + place]
            in_a_row *= shoe[pair_rank] - step * (pairs + gone)

    # Stand on each hand. Until the end, a figure is a chance times what is won over a bust.
    free_row = SIZES
    for place in range(1, len(searched)):
        hand = searched[place]
        on = lists[marks, hand]
        if not on:
            continue
        size, last, kind = stems[hand, 1], stems[hand, 2], kinds[hand]
        at = np.uint32(held[hand, pair_rank] * MOST_CARDS + size)
        stem, left = np.uint32(size - 1), shoe[last] - step * (held[hand, last] - 1)
        if on & _STEM:
            for one in range(sets):
                rows[size, one] = rows[stem, one] * (left - step * drawn[last, one])
        ways = rows[stem, NO_CARDS] * left
        blackjack = rows[stem, BLACKJACK_CARD] * (left - step * drawn[last, BLACKJACK_CARD])
        chances[hand, _CHANCE] = ways * scales[plain + size]
        chances[hand, _WEIGHT] = weight = ways * scales[at]
        blackjack *= scales[at + offsets[pair_rank, BLACKJACK_CARD]]
        chances[hand, _BLACKJACK] = blackjack
        shape, won = np.uint8(0), 0.0
        for rung in range(rungs):
            if not on >> rung & options[rung, hand] & STAND:
                continue
            if links[rung, kind, SHAPE] != shape:
                if not lists[slots, at]:
                    for one in range(sets):
                        rows[free_row, one] = scales[at + offsets[pair_rank, one]]
                    lists[slots, at] = free_row
                    free_row += 1
                scale_row, shape, won = lists[slots, at], links[rung, kind, SHAPE], 0.0
                for one in range(shape_ends[shape]):
                    ways = rows[stem, one] * (left - step * drawn[last, one])
                    won += ways * rows[scale_row, one] * shapes[shape, one]
            figures[rung, hand, STAND_EV] = (
                pays[rung, kind, STAND_PAY] * weight
                + pays[rung, kind, STAND_PAY + 1] * blackjack
                + pays[rung, kind, SCALE] * won
            )

    # Hit, double and rescue, from the longest hands back.
    for place in range(plays):
        hand = lists[played, plays - 1 - place]
        weight, blackjack = chances[hand, _WEIGHT], chances[hand, _BLACKJACK]
        for rung in range(rungs):
            if not lists[marks, hand] >> rung & 1:
                continue
            choices = options[rung, hand]
            best = figures[rung, hand, STAND_EV] if choices & STAND else -np.inf
            for play in range(HIT_EV, RESCUE_EV + 1):
                if not choices >> play & 1:
                    continue
                to = links[rung, kinds[hand], NEXT_RUNG] if play == DOUBLE_EV else np.uint8(rung)
                won = (stakes[to, BUST_PAY] - stakes[rung, BUST_PAY]) * weight
                won += (stakes[to, BUST_PAY + 1] - stakes[rung, BUST_PAY + 1]) * blackjack
                if play == RESCUE_EV or cards - step * stems[hand, 1] <= hole_cards:
                    paid = RESCUE_PAY if play == RESCUE_EV else MOST_PAY
                    won += stakes[to, paid] * weight + stakes[to, paid + 1] * blackjack
                else:
                    for rank in range(RANKS):
                        if after[hand, rank] == hands:
                            break
                        if shoe[rank] > step * held[hand, rank]:
                            won += figures[to, after[hand, rank], BEST_EV]
                figures[rung, hand, play] = won
                best = won if won > best else best
            figures[rung, hand, BEST_EV] = best

    for place in range(plays):
        hand = lists[played, place]
        share = 1 / chances[hand, _CHANCE] if hand else 0.0
        for rung in range(rungs):
            if lists[marks, hand] >> rung & 1:
                lost = stakes[rung, BUST_PAY] * chances[hand, _WEIGHT]
                lost += stakes[rung, BUST_PAY + 1] * chances[hand, _BLACKJACK]
                for figure in range(FIGURES):
                    figures[rung, hand, figure] = (figures[rung, hand, figure] + lost) * share
