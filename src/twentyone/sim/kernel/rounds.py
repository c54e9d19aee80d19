"""The compiled loop that plays rounds.

It knows the order of play and nothing else: what a hand may do, what the player chooses and what
it pays are all looked up in `sim/tables/`. A batch of shoes, one in each lane, goes through a round
together. Each step walks the set of lanes that need it, so there is no branch on a card for the
processor to mispredict. Steps that look nothing up work on all lanes at once, as vectors.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.compiled import compiled, inner
from twentyone.game.payout import Duty
from twentyone.sim.kernel.bets import count_at, place_bets, reset_shoes, tally_round
from twentyone.sim.kernel.lanes import NO_LANES, Lanes, at_least, only_if, pop
from twentyone.sim.kernel.layout import (
    BEFORE_PEEK,
    COLUMNS,
    COST,
    INSURANCE_SLOT,
    LANES,
    NO_QUOTA,
    PLAY,
    SLIP,
    SLOTS,
    WITHOUT_MONEY,
    Struct,
)
from twentyone.sim.kernel.luck import (
    NEXT_CARD,
    close_lot,
    close_round,
    follow_shoes,
    weigh,
    weigh_deal,
    weigh_hole_card,
)
from twentyone.sim.kernel.shuffle import SLIPS, new_shoes, number_for, reserve
from twentyone.sim.kernel.side_bets import place_side_bets, settle_side_bets
from twentyone.sim.kernel.trips import pay_for, seat_trips, settle_trips, stake_round
from twentyone.sim.kernel.vectors import as_type, highest, put, sum_of, where, whole

Choices = NDArray[np.uint16]
"""[question, count, choice]: the state that a choice leads to, where it goes by the count."""
_SECOND_CARD, _PLAY_OUT = int(Duty.SECOND_CARD), int(Duty.PLAY_OUT)


@compiled()
def play_lots(
    games: Struct,
    choices: Choices,
    worths: Struct,
    control_variates: NDArray[np.float32],
    batches: Struct,
    seed: np.uint64,
    lots: Struct,
    enough: int,
) -> int:
    """Plays the lots' batches in order until there are `enough` rounds. Returns the lots begun.

    On trips, a lot goes on until they have all ended.
    """
    game, batch = games[0], batches[0]
    begun = 0
    while begun < len(lots) and batch.played < enough:
        lot = lots[begun]
        begun += 1
        batch.number = lot.first
        while batch.number < lot.stop and batch.played < enough:
            if batch.on_trips:
                if not seat_trips(game, batch):
                    break
            elif batch.number == lot.stop - 1:
                put(batch.quota, whole(lot.quota))
            else:
                put(batch.quota, NO_QUOTA)
            new_shoes(game, batch, seed)
            reset_shoes(game, batch)
            if game.adjusting:
                follow_shoes(game, batch)
            while place_bets(game, batch, lot):
                if batch.on_trips:
                    stake_round(game, batch)
                # Lanes with the same number of spots go through the round together.
                for own in range(game.fewest_spots, game.most_spots + 1):
                    put(batch.live, where((whole(batch.spots) ^ own) < 1, whole(batch.open), 0))
                    live = at_least(batch.live, 1)
                    if not live:
                        continue
                    batch.own, batch.seats = own, own + game.others
                    _deal(game, batch, live)
                    if game.side_bets:
                        place_side_bets(game, batch, live)
                    if game.first_asking_column < COLUMNS:
                        _ask_before_peek(game, choices, batch, live)
                    if game.hands > 1:
                        _switch(game, batch, live)
                    if game.adjusting:
                        weigh_deal(game, worths, batch, live)
                    for seat in range(batch.seats):
                        _play_seat(game, choices, worths, batch, live, seat)
                    if game.hole_waits:
                        weigh_hole_card(game, worths, batch, live)
                    put(batch.dealer_from, whole(batch.position))
                    _play_dealer(game, worths, batch, live)
                    _settle(game, batch)
                    if game.adjusting:
                        close_round(game, batch, lot, live)
                    if not batch.on_trips:
                        tally_round(game, batch, lot, live)
                    if game.side_bets:
                        settle_side_bets(game, batch, lot, live)
                    if batch.on_trips:
                        settle_trips(game, batch)
            batch.played += sum_of(whole(batch.rounds))
            batch.number += 1
        close_lot(control_variates, batch, lot)
    return begun


@inner
def _draw(batch: Struct, lane: int) -> int:
    card: int = batch.cards[batch.position[lane], lane]
    batch.position[lane] += 1
    return card


@inner
def _deal(game: Struct, batch: Struct, live: Lanes) -> None:
    """A card to each seat, the upcard, a second to each seat, and the hole card if there is one."""
    seats, cards = batch.seats, 2 * batch.seats + 1 + game.hole_cards
    put(batch.start, where(whole(batch.live) >= 1, whole(batch.position), whole(batch.start)))
    batch.deepest = highest(whole(batch.start) * whole(batch.live))
    reserve(game, batch, live, cards)
    put(batch.position, whole(batch.position) + whole(batch.live) * cards)
    for seat in range(seats):
        for slot in range(SLOTS):
            batch.holders[seat * SLOTS + slot] = NO_LANES if slot else live
    firsts, ups = batch.cards, batch.cards[seats:]
    seconds, holes = batch.cards[seats + 1 :], batch.cards[cards - 1 :]
    lanes = live
    while lanes:  # The first seat's hand is looked up here, to save a walk of the lanes.
        lane, lanes = pop(lanes)
        at = batch.start[lane], lane
        first, up, second, hole = firsts[at], ups[at], seconds[at], holes[at]
        column = game.column[up, hole]
        batch.column[lane], batch.dealer[lane] = column, game.dealer_dealt[up, hole]
        batch.state[0, lane] = game.dealt[0, 0, column, first, second]
    for seat in range(1, seats):
        dealt, states = game.dealt[0, int(seat >= batch.own)], batch.state[seat * SLOTS]
        firsts, seconds = batch.cards[seat:], batch.cards[seats + 1 + seat :]
        lanes = live
        while lanes:
            lane, lanes = pop(lanes)
            at = batch.start[lane], lane
            states[lane] = dealt[batch.column[lane], firsts[at], seconds[at]]


@inner
def _switch(game: Struct, batch: Struct, live: Lanes) -> None:
    """Each pair of seats may trade their second cards. The shoe is left as it was dealt."""
    cards, value = batch.cards, game.value
    for pair in range(batch.seats // 2):
        left, right = 2 * pair, 2 * pair + 1
        lanes, other, later = live, int(left >= batch.own), batch.seats + 1
        while lanes:
            lane, lanes = pop(lanes)
            row, column = batch.start[lane], batch.column[lane]
            a, b = cards[row + left, lane], cards[row + later + left, lane]
            c, d = cards[row + right, lane], cards[row + later + right, lane]
            by_fourth = game.switches[other, column, value[a], value[c], value[b]]
            switched = by_fourth >> value[d] & 1
            batch.switched[left, lane] = batch.switched[right, lane] = switched
            traded, dealt = (b ^ d) * switched, game.dealt[switched, other, column]
            batch.state[left * SLOTS, lane] = dealt[a, b ^ traded]
            batch.state[right * SLOTS, lane] = dealt[c, d ^ traded]


@inner
def _count_in_play(game: Struct, batch: Struct, lane: int) -> tuple[int, int]:
    """The count of the cards that show, and its plane in the choices."""
    position, hidden = batch.position[lane], game.face_down
    running = batch.running[position, lane]
    row = batch.start[lane] + 2 * batch.seats + 1
    for _ in range(hidden):  # The hole card, and then the dealer's first.
        if not game.misses or batch.running[row + 1, lane] != batch.running[row, lane]:
            running -= game.tag[batch.cards[row, lane]]
        row -= batch.seats + 1
    count = count_at(game, running, batch.stock[lane] - position + hidden, 0)
    return count, min(max(count - game.lowest_plane_count, 0), game.planes - 1)


@inner
def _ask_before_peek(game: Struct, choices: Choices, batch: Struct, live: Lanes) -> None:
    """Early surrender and insurance, where they go by the count."""
    lanes = live & at_least(batch.column, game.first_asking_column)
    while lanes:
        lane, lanes = pop(lanes)
        count, plane = _count_in_play(game, batch, lane)
        for slot in range(0, batch.own * SLOTS, SLOTS):
            state = batch.state[slot, lane]
            if state >= game.asks:
                state = choices[BEFORE_PEEK, plane, state - game.asks]
            insures = count >= game.insure_from[batch.column[lane]]
            insures &= state != game.surrendered_early
            if insures and batch.on_trips:
                insures = pay_for(batch, lane, game.insurance_stake)
            batch.state[slot, lane] = state
            batch.state[slot + INSURANCE_SLOT, lane] = game.insurance
            batch.holders[slot + INSURANCE_SLOT] |= only_if(insures, lane)


@inner
def _play_seat(
    game: Struct, choices: Choices, worths: Struct, batch: Struct, live: Lanes, seat: int
) -> None:
    """The player's own seats come first. The others only use up cards."""
    states = batch.state[seat * SLOTS]
    put(batch.aside, 0)
    while True:
        asking = live & at_least(states, game.asks) if game.planes else NO_LANES
        while asking:
            lane, asking = pop(asking)
            question, place = PLAY, batch.position[lane]
            if game.slips:
                chance = number_for(batch, SLIPS + seat, lane, place) >> np.uint64(32)
                question = SLIP if chance < game.slips else PLAY
            plane = _count_in_play(game, batch, lane)[1] if game.planes > 1 else 0
            choice = states[lane] - game.asks
            if batch.on_trips and question == PLAY:
                paid = pay_for(batch, lane, np.float64(choices[COST, plane, choice]))
                question = PLAY if paid else WITHOUT_MONEY
            states[lane] = choices[question, plane, choice]
        lanes = live & (at_least(states, game.split) | at_least(batch.waiting, 1))
        if not lanes:
            return
        splitting = lanes & ~at_least(states, game.split + 1)
        while splitting:
            lane, splitting = pop(splitting)
            states[lane] = _next_split_hand(game, batch, lane, seat)
        reserve(game, batch, lanes, 1)
        if game.adjusting:
            copies = as_type(whole(batch.column) >> 1, np.uint32) * game.hands_apart
            put(batch.weighing, copies + as_type(whole(states), np.uint32))
            weigh(game, worths, batch, lanes, NEXT_CARD, seat < batch.own, True)
        while lanes:
            lane, lanes = pop(lanes)
            states[lane] = game.moves[states[lane], _draw(batch, lane)]


@inner
def _next_split_hand(game: Struct, batch: Struct, lane: int, seat: int) -> int:
    """Splits a pair, or puts a finished hand aside. Returns the one-card hand to play next."""
    state, cards = batch.state[seat * SLOTS, lane], batch.split_cards[lane]
    waiting, aside = batch.waiting[lane], batch.aside[lane]
    if state == game.split:
        second = batch.position[lane] - 1
        if not waiting + aside:
            cards[0] = batch.cards[batch.start[lane] + seat, lane]
            second = batch.start[lane] + batch.seats + 1 + (seat ^ batch.switched[seat, lane])
        cards[waiting + 1], cards[waiting] = cards[waiting], batch.cards[second, lane]
        waiting += 1
    else:
        waiting, aside = waiting - 1, aside + 1
        batch.state[seat * SLOTS + aside, lane] = state
        batch.holders[seat * SLOTS + aside] |= only_if(aside > 0, lane)
    batch.waiting[lane], batch.aside[lane] = waiting, aside
    split_card = game.split_card[int(seat >= batch.own), batch.column[lane]]
    next_hand: int = split_card[aside + 1 + waiting, waiting, cards[waiting]]
    return next_hand


@inner
def _play_dealer(game: Struct, worths: Struct, batch: Struct, live: Lanes) -> None:
    """The dealer draws as far as any bet at the table depends on it."""
    play_out = batch.side_owed[_PLAY_OUT]
    second_card = batch.side_owed[_SECOND_CARD] | play_out
    for slot in range(batch.seats * SLOTS):
        second_card |= batch.holders[slot] & at_least(batch.state[slot], game.needs_second_card)
        play_out |= batch.holders[slot] & at_least(batch.state[slot], game.needs_play_out)
    lanes = second_card & at_least(batch.dealer, game.dealer_undecided)
    lanes |= play_out & at_least(batch.dealer, game.dealer_drawing)
    while lanes:
        reserve(game, batch, lanes, 1)
        # The card is luck for every bet. Slot 0, which every lane has, takes it out of the shoe.
        for slot in range(batch.own * SLOTS * game.adjusting - 1, -1, -1):
            holders = lanes & batch.holders[slot]
            if holders:
                endings = as_type(whole(batch.state[slot]), np.uint32) * game.dealer_states
                dealer = as_type(whole(batch.dealer), np.uint32) + game.dealer_positions
                put(batch.weighing, endings + dealer)
                weigh(game, worths, batch, holders, NEXT_CARD, True, slot == 0)
        while lanes:
            lane, lanes = pop(lanes)
            batch.dealer[lane] = game.dealer_draws[batch.dealer[lane], _draw(batch, lane)]
        lanes = play_out & at_least(batch.dealer, game.dealer_drawing)


@inner
def _settle(game: Struct, batch: Struct) -> None:
    """Finds what the player's spots won. Lanes that are not live get 0."""
    put(batch.net, 0)
    for first in range(0, batch.own * SLOTS, SLOTS):
        states = batch.state[first]
        for each in range(LANES):
            batch.net[each] += game.pays[states[each], batch.dealer[each]]
        for slot in range(first + 1, first + SLOTS):
            lanes, states = batch.holders[slot], batch.state[slot]
            while lanes:
                lane, lanes = pop(lanes)
                batch.net[lane] += game.pays[states[lane], batch.dealer[lane]]
    put(batch.net, where(whole(batch.live) >= 1, whole(batch.net), 0))
