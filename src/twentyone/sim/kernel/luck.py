"""The kernel's measure of luck, which has a mean of exactly 0 whatever the tables hold.

A card's luck is its worth less the mean worth of the cards really left (`worths.py`). A round's
drift is how far it moved some means over the cards left, such as the mean tag: each is, on
average, after a round what it was before. Both serve as control variates, and
`control_variates.py` says what the drift is worth to later rounds.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.compiled import inner
from twentyone.risk.tally import ByCount
from twentyone.sim.kernel.lanes import NO_LANES, Lanes, at_least, pop
from twentyone.sim.kernel.layout import (
    ALL_LEFT,
    BY_TAGS,
    BY_TAGS_AT_TWIST,
    BY_TWIST,
    CARDS_LEFT,
    EDGE,
    INSURANCE_SLOT,
    LANES,
    MEANS,
    MOVES,
    OWN_BOTH,
    OWN_SQUARES,
    PAIRS,
    SLOTS,
    SQUARES,
    TAGS,
    TWIST,
    Struct,
)
from twentyone.sim.kernel.vectors import (
    Vector,
    as_type,
    in_pairs,
    lanes_of,
    part,
    put,
    put_part,
    sum_of,
    whole,
)

NEXT_CARD = -1
_LUCK, _LUCK_IN_SQUARES = int(ByCount.LUCK), int(ByCount.LUCK_IN_SQUARES)


@inner
def follow_shoes(game: Struct, batch: Struct) -> None:
    means = _means(game.full_features, game.full)
    put(batch.tilt, int(game.level))
    put(batch.table, int(game.level) * game.positions)
    for lane in range(LANES):
        put_part(batch.left[lane], 0, part(game.full, 0))
        put(batch.features[lane], part(game.full_features, 0))
        for move in range(MEANS):
            batch.means[lane, move] = means[move]


@inner
def _means(features: Struct, left: Struct) -> tuple[float, float, float, float, float]:
    """The means that `layout.MOVES` describes. Those over pairs are U-statistics."""
    cards = np.float64(features[CARDS_LEFT])
    tags, edge = np.float64(features[TAGS]), np.float64(features[EDGE])
    per_pair = 1 / (cards * (cards - 1))
    per_card = per_pair * (cards - 1)
    return (
        tags * per_card,
        edge * per_card,
        features[TWIST] * per_card,
        (tags * tags - left[OWN_SQUARES]) * per_pair,
        (tags * edge - left[OWN_BOTH]) * per_pair,
    )


@inner
def _lead(worth: Struct, left: Struct, value: int, cards: int) -> Vector:
    """By feature, what so many cards of one value are worth over all the cards left."""
    lead = in_pairs(worth[value >> 1], cards << 16 * (value & 1))
    for pair in range(PAIRS):
        lead = lead - in_pairs(worth[pair], left[pair])
    return as_type(lead, np.float32)


@inner
def weigh(
    game: Struct, worths: Struct, batch: Struct, lanes: Lanes, card: int, bets: bool, takes: bool
) -> None:
    """Adds the luck of that card of the deal, or of the `NEXT_CARD`, if `bets` ride on it.

    Several bets may weigh one card. The last of them `takes` it out of the cards left.
    """
    put(batch.weighing, whole(batch.weighing) + whole(batch.table))
    rows, cards = batch.position if card == NEXT_CARD else batch.start, batch.cards[max(card, 0) :]
    while lanes:
        lane, lanes = pop(lanes)
        kind, left = cards[rows[lane], lane], batch.left[lane]
        value, features = game.value[kind], part(batch.features[lane], 0)
        if bets:
            worth, share = worths[batch.weighing[lane]].by_pair, game.share[left[ALL_LEFT]]
            luck = _lead(worth, left, value, left[ALL_LEFT]) * (features * (share * share))
            put(batch.luck[lane], part(batch.luck[lane], 0) + luck)
        if takes and left[ALL_LEFT] > game.unfollowed:
            put_part(left, 0, part(left, 0) - part(game.one_card[kind], 0))
            put(batch.features[lane], features - part(game.features[kind], 0))


@inner
def weigh_deal(game: Struct, worths: Struct, batch: Struct, live: Lanes) -> None:
    """Goes over the deal, in which a spot's hands are one bet.

    Of a hole card that waits, all that counts as yet is whether a peek ends the round. With no
    peek it stays among the cards left, since to the player it is as unknown as the rest.
    """
    seats, cards = batch.seats, 2 * batch.seats + 1 + game.hole_cards
    peeks = live & at_least(batch.column, game.first_peeking_column)
    for seat in range(batch.own):
        put(batch.in_deal[seat], 0)
    for card in range(cards):
        owner, dealt = card % (seats + 1), batch.cards[card:]
        first, stop = (0, batch.own) if owner == seats else (owner, owner + 1)
        for seat in range(first, stop):
            own, last, is_hole = seat < batch.own, seat == stop - 1, card > 2 * seats
            in_deal, more = batch.in_deal[seat // game.hands], (seat + 1) % game.hands
            if is_hole and game.hole_waits:
                put(batch.weighing, game.insurance_position)
                insured = batch.holders[seat * SLOTS + INSURANCE_SLOT]
                weigh(game, worths, batch, insured, card, own, not own)
            if more and owner == seats:
                continue
            put(batch.weighing, whole(in_deal) + game.deal_positions)
            weigh(game, worths, batch, peeks if is_hole else live, card, own, last)
            lanes = (live if card <= seats or more else peeks) if own and not is_hole else NO_LANES
            while lanes:
                lane, lanes = pop(lanes)
                value = game.value[dealt[batch.start[lane], lane]]
                in_deal[lane] = game.next_in_deal[in_deal[lane], value]


@inner
def weigh_hole_card(game: Struct, worths: Struct, batch: Struct, live: Lanes) -> None:
    """Weighs the hole card as it is shown: it is any unseen card that a peek has not ruled out.

    Weighing it only now keeps the worths of the player's cards true whichever way a choice goes.
    """
    holes = batch.cards[2 * batch.seats + 1 :]
    not_ended = lanes_of((whole(batch.column) & 1) < 1)
    followed = game.stock if game.infinite else game.stock - game.unfollowed
    unseen = not_ended & ~at_least(batch.position, followed)
    peeks = at_least(batch.column, game.first_peeking_column)
    for slot in range(batch.own * SLOTS):
        states = batch.state[slot]
        lanes = unseen & batch.holders[slot] & at_least(states, game.needs_play_out)
        while lanes:
            lane, lanes = pop(lanes)
            kind, left, column = (
                holes[batch.start[lane], lane],
                batch.left[lane],
                batch.column[lane],
            )
            put_back = int(peeks >> lane & (not game.infinite))
            at = game.dealer_positions + states[lane] * game.dealer_states + game.known[column]
            worth = worths[at + batch.table[lane]].by_pair
            features = part(batch.features[lane], 0) + part(game.features[kind], 0) * put_back
            barred, cards = game.ruled_out[column], left[ALL_LEFT]
            others = cards - (left[barred >> 1] >> 16 * (barred & 1) & 0xFFFF)
            shares = np.float32(1) / np.float32((cards + put_back) * (others + put_back))
            luck = _lead(worth, left, game.value[kind], others) * (features * shares)
            put(batch.luck[lane], part(batch.luck[lane], 0) + luck)
    weigh(game, worths, batch, live & ~peeks, 2 * batch.seats + 1, False, True)


@inner
def close_round(game: Struct, batch: Struct, lot: Struct, lanes: Lanes) -> None:
    """Sums the round's luck, and notes its drift by the depth and the count where it began."""
    while lanes:
        lane, lanes = pop(lanes)
        key, before = batch.key[lane], batch.means[lane]
        steps = part(game.worth_step[batch.tilt[lane]], 0)
        luck = batch.round_luck[lane] = sum_of(part(batch.luck[lane], 0) * steps)
        in_squares = batch.luck[lane, SQUARES] * game.square_step[batch.tilt[lane]]
        lot.by_key[key, _LUCK_IN_SQUARES] += in_squares
        put_part(batch.luck[lane], 0, 0)
        lot.by_key[key, _LUCK] += luck
        means = _means(batch.features[lane], batch.left[lane])
        at = (game.depth[batch.start[lane]] + game.band[key]) * MOVES
        tags_moved = means[BY_TAGS] - before[BY_TAGS]
        batch.moved[at + BY_TAGS_AT_TWIST] += tags_moved * before[BY_TWIST]
        for move in range(MEANS):
            batch.moved[at + move] += means[move] - before[move]
            before[move] = means[move]
        tilt = min(max(means[BY_TAGS] * game.per_tilt + game.level, 0.0), game.last_tilt)
        batch.tilt[lane], batch.table[lane] = int(tilt), int(tilt) * game.positions


@inner
def close_lot(control_variates: NDArray[np.float32], batch: Struct, lot: Struct) -> None:
    """Turns the drift that was noted into what it did to each key's rounds and net."""
    for at in range(len(control_variates)):
        moved = batch.moved[at]
        if moved:
            batch.moved[at] = 0
            for each in range(control_variates.shape[1]):
                lot.drift[each] += moved * control_variates[at, each]
