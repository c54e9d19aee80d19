"""The solver's compiled loops. They know no rules but those in the tables they are handed."""

import numpy as np
from numpy.typing import NDArray

from twentyone.compiled import compiled

Floats = NDArray[np.float64]

STAND, HIT, DOUBLE = 1, 2, 4
"""The plays, as bits."""

STAND_EV, HIT_EV, DOUBLE_EV, BEST_EV = range(4)
"""The places of a hand's EVs."""

LANES = 128
"""How many shoes go through the dealer's tree at once, side by side in vector instructions."""

RANKS = 10
DEPTHS = 16
"""More than the dealer's tree can have, its root included."""

# The rows of the scratch array, each with an entry for every lane.
LEFT = 0
_PRODUCT = LEFT + RANKS
_SCALE = _PRODUCT + DEPTHS
ODDS = _SCALE + DEPTHS

_PLAYED, _STOOD = 1, 2


@compiled(fastmath={"contract"})
def dealer_odds(tree: NDArray[np.uint32], step: float, rows: Floats, lanes: int) -> None:
    """From shoes in the `LEFT` rows, puts the chance of each finish but bust in the `ODDS` rows.

    Drawing a card takes `step` from its count: 1, or 0 for an infinite deck. A set of m cards,
    in one order, has the chance (product of the counts as they fall) / (N (N-1) ... (N-m+1)).
    """
    size = _PRODUCT + 1
    for lane in range(lanes):
        rows[size, lane] = 0.0
        rows[_PRODUCT, lane] = rows[_SCALE, lane] = 1.0
    for rank in range(RANKS):
        for lane in range(lanes):
            rows[size, lane] += rows[LEFT + rank, lane]
    deepest = 0
    for node in range(len(tree)):
        while deepest < tree[node, 0]:
            for lane in range(lanes):
                cards = rows[size, lane] - step * deepest
                scale = rows[_SCALE + deepest, lane] / cards
                rows[_SCALE + deepest + 1, lane] = scale if cards > 0 else 0.0
            deepest += 1
    for row in range(ODDS, len(rows)):
        for lane in range(lanes):
            rows[row, lane] = 0.0
    for node in range(len(tree)):
        depth, left, gone = tree[node, 0], LEFT + tree[node, 1], step * tree[node, 2]
        odds, orders = ODDS + tree[node, 3], float(tree[node, 4])
        for lane in range(lanes):
            product = rows[_PRODUCT + depth - 1, lane] * (rows[left, lane] - gone)
            rows[_PRODUCT + depth, lane] = product
        if orders:
            for lane in range(lanes):
                chance = rows[_PRODUCT + depth, lane] * rows[_SCALE + depth, lane]
                rows[odds, lane] += orders * chance


@compiled(fastmath={"contract"})
def value_hands(
    start: int,
    options: NDArray[np.uint8],
    shoes: Floats,
    step: float,
    after: NDArray[np.uint16],
    held: NDArray[np.uint8],
    kind: NDArray[np.uint16],
    pay: Floats,
    tree: NDArray[np.uint32],
    blackjack_rank: int,
    refund: float,
    hole_cards: int,
    rows: Floats,
    lists: NDArray[np.uint16],
    ev: Floats,
) -> None:
    """Fills `ev[shoe, hand]` for every hand that `options` can lead to from `start`.

    Each hand takes the best of its options. Its cards are still to be taken out of `shoes`, of
    which the first holds the most. `ev` comes with its last hand, the bust, filled in. `rows`
    and `lists` are scratch.

    Where the cards would run out the player is taken to win, so that a play which is turned down
    is the worse one whatever would follow.
    """
    marks, played, stood = 0, 1, 2
    plays = stands = 0
    for hand in range(start, len(held)):
        lists[marks, hand] = 0
    lists[marks, start] = _PLAYED
    for hand in range(start, len(held)):
        mark = lists[marks, hand]
        if not mark:
            continue
        choices = options[hand] if mark & _PLAYED else 0
        if choices:
            lists[played, plays] = hand
            plays += 1
        if choices & STAND or mark & _STOOD:
            lists[stood, stands] = hand
            stands += 1
        onward = (_PLAYED if choices & HIT else 0) | (_STOOD if choices & DOUBLE else 0)
        if onward:
            for rank in range(RANKS):
                if shoes[0, rank] > step * held[hand, rank]:
                    lists[marks, after[hand, rank]] |= onward

    batch = LANES // len(shoes)
    for first in range(0, stands, batch):
        count = batch if first + batch < stands else stands - first
        for shoe in range(len(shoes)):
            for place in range(count):
                hand = lists[stood, first + place]
                for rank in range(RANKS):
                    left = shoes[shoe, rank] - step * held[hand, rank]
                    rows[LEFT + rank, shoe * count + place] = left if left > 0 else 0.0
        dealer_odds(tree, step, rows, count * len(shoes))
        for shoe in range(len(shoes)):
            for place in range(count):
                hand = lists[stood, first + place]
                value = if_bust = pay[kind[hand], 0]
                for finish in range(1, pay.shape[1]):
                    chance = rows[ODDS + finish, shoe * count + place]
                    value += chance * (pay[kind[hand], finish] - if_bust)
                ev[shoe, hand, STAND_EV] = value

    for shoe in range(len(shoes)):
        for place in range(plays):
            hand = lists[played, plays - 1 - place]
            choices = options[hand]
            best = ev[shoe, hand, STAND_EV] if choices & STAND else -np.inf
            if choices != STAND:
                cards = hit = one_card = blackjack = 0.0
                for rank in range(RANKS):
                    left = shoes[shoe, rank] - step * held[hand, rank]
                    left = left if left > 0 else 0.0
                    cards += left
                    hit += left * ev[shoe, after[hand, rank], BEST_EV]
                    one_card += left * ev[shoe, after[hand, rank], STAND_EV]
                    blackjack = left if rank == blackjack_rank else blackjack
                if cards <= hole_cards:
                    hit = one_card = 1 - 2 * blackjack
                    cards = 1.0
                hit, double = hit / cards, (2 * one_card + refund * blackjack) / cards
                ev[shoe, hand, HIT_EV], ev[shoe, hand, DOUBLE_EV] = hit, double
                best = hit if choices & HIT and hit > best else best
                best = double if choices & DOUBLE and double > best else best
            ev[shoe, hand, BEST_EV] = best
