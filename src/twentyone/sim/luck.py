"""The kernel's measure of luck, which has a mean of exactly 0 whatever the tables hold.

A card's luck is its worth less the mean worth of the cards really left (`worths.py`). A round's
drift is how far it moved the mean tag and the mean edge of the cards left: either mean is, on
average, after a round what it was before. `hedges.py` says what that is worth to later rounds.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.compiled import inner
from twentyone.game.cards import VALUES
from twentyone.sim.lanes import Index, Lanes, pop
from twentyone.sim.layout import (
    CARDS_LEFT,
    EDGE,
    INSURANCE_SLOT,
    LANES,
    MOVES,
    SLOTS,
    TAGS,
    Record,
)
from twentyone.sim.tally import ByCount
from twentyone.sim.vectors import as_type, by_feature, part, put, put_part, sum_of, whole

_VALUES = len(VALUES)
_LUCK = int(ByCount.LUCK)


@inner
def follow_shoes(game: Record, batch: Record) -> None:
    full = game.full_features
    tags = np.float64(full[TAGS]) / full[CARDS_LEFT]
    edge = np.float64(full[EDGE]) / full[CARDS_LEFT]
    for lane in range(LANES):
        put_part(batch.left[lane], 0, part(game.full, 0))
        put(batch.features[lane], by_feature(full))
        batch.mean_features[lane, 0], batch.mean_features[lane, 1] = tags, edge


@inner
def weigh(
    game: Record, worths: Record, batch: Record, lanes: Lanes, back: int, bets: bool, takes: bool
) -> None:
    """Adds the luck of the card `back` from each lane's next, if the player `bets` on it.

    If it `takes` the card, which the last bet to weigh it does, that leaves the cards left.
    """
    while lanes:
        lane, lanes = pop(lanes)
        row = Index(batch.position[lane] - back)
        kind, left = batch.cards[row, lane], batch.left[lane]
        value, features = game.value[kind], by_feature(batch.features[lane])
        if bets:
            worth, share = worths[batch.weighing[lane]].by_value, game.share[row]
            even, odd = by_feature(worth[0]) * left[0], by_feature(worth[1]) * left[1]
            for other in range(2, _VALUES, 2):
                even = even + by_feature(worth[other]) * left[other]
                odd = odd + by_feature(worth[other + 1]) * left[other + 1]
            luck = (by_feature(worth[value]) - (even + odd) * share) * (features * share)
            put(batch.luck[lane], by_feature(batch.luck[lane]) + luck)
        if takes and row < Index(game.followed):
            left[value] -= np.float32(1)
            put(batch.features[lane], features - by_feature(game.features[kind]))


@inner
def weigh_deal(game: Record, worths: Record, batch: Record, live: Lanes) -> None:
    """Goes over the cards of the deal. The dealer's bear on every spot."""
    seats, cards = batch.seats, 2 * batch.seats + 1 + game.hole_cards
    for seat in range(batch.own):
        put(batch.in_deal[seat], 0)
    for card in range(cards):
        owner, dealt = card % (seats + 1), batch.cards[card:]
        first, stop = (0, batch.own) if owner == seats else (owner, owner + 1)
        for seat in range(first, stop):
            is_hole, own, in_deal = card > 2 * seats, seat < batch.own, batch.in_deal[seat]
            if is_hole and (insured := batch.holders[seat * SLOTS + INSURANCE_SLOT]):
                lone_ace = game.insurance * game.dealer_states + game.lone_ace
                put(batch.weighing, game.dealer_positions + lone_ace)
                weigh(game, worths, batch, insured, cards - card, own, not own)
            put(batch.weighing, as_type(whole(in_deal), np.uint32) + game.deal_positions)
            weigh(game, worths, batch, live, cards - card, own, seat == stop - 1)
            if is_hole:
                for lane in range(LANES):
                    batch.hole[lane] = game.value[dealt[batch.start[lane], lane]]
            elif own and card < cards - 1:
                for lane in range(LANES):
                    value = game.value[dealt[batch.start[lane], lane]]
                    in_deal[lane] = game.next_in_deal[in_deal[lane], value]


@inner
def close_round(game: Record, batch: Record, lot: Record, lanes: Lanes) -> None:
    """Sums the round's luck, and notes its drift by the depth and the count where it began."""
    while lanes:
        lane, lanes = pop(lanes)
        key, features, before = batch.key[lane], batch.features[lane], batch.mean_features[lane]
        luck = batch.round_luck[lane] = sum_of(by_feature(batch.luck[lane]))
        put(batch.luck[lane], by_feature(game.full_features) * np.float32(0))
        lot.by_key[key, _LUCK] += luck
        share = 1 / np.float64(features[CARDS_LEFT])
        tags, edge = features[TAGS] * share, features[EDGE] * share
        at = Index(game.depth[batch.start[lane]] + game.band[key]) * Index(MOVES)
        batch.moved[at] += tags - before[0]
        batch.moved[at + Index(1)] += edge - before[1]
        batch.moved[at + Index(2)] += (tags - before[0]) * before[1]
        before[0], before[1] = tags, edge


@inner
def close_lot(hedges: NDArray[np.float32], batch: Record, lot: Record) -> None:
    """Turns the drift that was noted into what it did to each key's rounds and net."""
    for at in range(Index(len(hedges))):
        if moved := batch.moved[at]:
            batch.moved[at] = 0
            for each in range(Index(hedges.shape[1])):
                lot.drift[each] += moved * hedges[at, each]
