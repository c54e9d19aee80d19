"""The compiled loop that plays rounds.

It knows the order of play and nothing else: what a hand may do, what the player chooses and what
it pays are all looked up in tables (`tables.py`). A batch of shoes, one in each lane, goes through
a round together. Each step walks the set of lanes that need it, so there is no branch on a card
for the processor to mispredict. Steps that look nothing up work on all lanes at once, as vectors.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.compiled import compiled, inner
from twentyone.game.payout import Duty
from twentyone.sim.lanes import NO_LANES, Lanes, at_least, only_if, pop
from twentyone.sim.layout import (
    ASK_COUNT,
    DEALER_DRAWS,
    DEALER_STATES,
    DEALER_UNDECIDED,
    EMPTY_HAND,
    FIRST_ENDING,
    IDLE_BIN,
    LANES,
    LOWEST_OUTCOME,
    OUTCOMES,
    POINT_BITS,
    SPLIT,
    Record,
)
from twentyone.sim.shuffle import new_shoes, reserve
from twentyone.sim.vectors import as_type, highest, put, where, whole

Choices = NDArray[np.uint16]
"""[count, column, hand]: the state that seat 0's choice leads to, where it goes by an index."""

# Numba tests a signed index for being negative at every use, and an unsigned one never.
Index = np.uintp

_SECOND_CARD, _PLAY_OUT = int(Duty.SECOND_CARD), int(Duty.PLAY_OUT)
_NEEDS_SECOND_CARD, _NEEDS_PLAY_OUT = FIRST_ENDING[Duty.SECOND_CARD], FIRST_ENDING[Duty.PLAY_OUT]


@compiled(_nrt=False)  # It allocates nothing, so threads need not count references to the tables.
def play_batches(
    games: Record,
    choices: Choices,
    floors: Record,
    seed: np.uint64,
    first: int,
    stop: int,
    enough: int,
) -> int:
    """Plays batches from `first` until `stop`, or until `enough` rounds. Returns the next batch."""
    game, floor = games[0], floors[0]
    batch = first
    while batch < stop and floor.played < enough:
        new_shoes(game, floor, seed, batch)
        live = _still_playing(game, floor)
        while live:
            _deal(game, floor, live)
            for seat in range(game.seats):
                _play_seat(game, choices, floor, live, Index(seat))
            _play_dealer(game, floor, live)
            _settle(game, floor)
            _tally(game, floor)
            live = _still_playing(game, floor)
        _close_shoes(game, floor)
        batch += 1
    return batch


@inner
def _true_count(game: Record, floor: Record, lane: Index, hidden_tag: int, hidden: int) -> int:
    position = floor.position[lane]
    running = floor.running[position, lane] - hidden_tag
    unseen = Index(floor.stock[lane] - position) + Index(hidden)
    count: int = (running * game.per_point[unseen] + game.nudge[Index(running < 0)]) >> POINT_BITS
    return count


@inner
def _draw(floor: Record, lane: Index) -> int:
    card: int = floor.cards[floor.position[lane], lane]
    floor.position[lane] += 1
    return card


@inner
def _still_playing(game: Record, floor: Record) -> Lanes:
    """Those shoes that deal another round. Notes the count that its bet is made on."""
    deals = (whole(floor.position) < game.cut) & (whole(floor.rounds) < whole(floor.quota))
    put(floor.live, where(deals, whole(floor.live), 0))
    if game.counting:
        lanes = at_least(floor.live, 1)
        while lanes:
            lane, lanes = pop(lanes)
            floor.bet_count[lane] = _true_count(game, floor, lane, 0, 0)
        put(floor.live, where(whole(floor.bet_count) >= game.leave_below, whole(floor.live), 0))
    return at_least(floor.live, 1)


@inner
def _deal(game: Record, floor: Record, lanes: Lanes) -> None:
    """A card to each seat, the upcard, a second to each seat, and the hole card if there is one."""
    seats, cards = game.seats, 2 * game.seats + 1 + game.hole_cards
    put(floor.start, whole(floor.position) * whole(floor.live))
    put(floor.duty, 0)
    floor.deepest, floor.split, floor.insured = highest(whole(floor.start)), NO_LANES, NO_LANES
    reserve(game, floor, lanes, cards)
    put(floor.position, whole(floor.position) + whole(floor.live) * cards)
    firsts, ups = floor.cards, floor.cards[seats:]
    seconds, holes = floor.cards[seats + 1 :], floor.cards[cards - 1 :]
    while lanes:
        lane, lanes = pop(lanes)
        at = floor.start[lane], lane
        first, up, second, hole = firsts[at], ups[at], seconds[at], holes[at]
        column = game.column[up, hole]
        floor.column[lane], floor.dealer[lane] = column, game.dealer_dealt[up, hole]
        floor.state[0, lane] = game.moves[0, EMPTY_HAND + first, column, second]


@inner
def _open_other(game: Record, floor: Record, lanes: Lanes, seat: Index) -> None:
    """Another seat's first choice. Seat 0's is made in the deal, to save a walk of the lanes."""
    firsts, seconds = floor.cards[seat:], floor.cards[seat + Index(game.seats + 1) :]
    while lanes:
        lane, lanes = pop(lanes)
        at, column = (floor.start[lane], lane), floor.column[lane]
        floor.state[seat, lane] = game.moves[1, EMPTY_HAND + firsts[at], column, seconds[at]]


@inner
def _play_seat(game: Record, choices: Choices, floor: Record, live: Lanes, seat: Index) -> None:
    """Seat 0 is the player who is simulated. The others only use up cards."""
    moves, states = game.moves[Index(seat > 0)], floor.state[seat]
    put(floor.extras, 0)
    if seat:
        _open_other(game, floor, live, seat)
    if game.counting:
        floor.insured |= _choose_by_count(game, choices, floor, live & at_least(states, ASK_COUNT))

    lanes = live & at_least(states, SPLIT)
    while lanes:
        splitting = lanes & ~at_least(states, EMPTY_HAND)
        while splitting:
            lane, splitting = pop(splitting)
            states[lane] = _next_split_hand(game, floor, lane, seat)
        reserve(game, floor, lanes, 1)
        while lanes:
            lane, lanes = pop(lanes)
            states[lane] = moves[states[lane], floor.column[lane], _draw(floor, lane)]
        if game.counting:
            _choose_by_count(game, choices, floor, live & at_least(states, ASK_COUNT))
        lanes = live & (at_least(states, SPLIT) | at_least(floor.waiting, 1))


@inner
def _choose_by_count(game: Record, choices: Choices, floor: Record, lanes: Lanes) -> Lanes:
    """Makes seat 0's choices that go by an index. Returns the lanes where it would insure."""
    insuring, holes, hidden = NO_LANES, floor.cards[2 * game.seats + 1 :], game.hole_cards
    while lanes:
        lane, lanes = pop(lanes)
        hidden_tag = game.tag[holes[floor.start[lane], lane]] if hidden else 0
        count = _true_count(game, floor, lane, hidden_tag, hidden)
        plane = Index(min(max(count - game.lowest_plane_count, 0), game.planes - 1))
        column, hand = floor.column[lane], Index(floor.state[0, lane] - ASK_COUNT)
        state = floor.state[0, lane] = choices[plane, column, hand]
        insuring |= only_if((count >= game.insure_from[column]) & game.may_insure[state], lane)
    return insuring


@inner
def _next_split_hand(game: Record, floor: Record, lane: Index, seat: Index) -> int:
    """Splits a pair, or puts a finished hand aside. Returns the one-card hand to play next."""
    state = floor.state[seat, lane]
    if state == SPLIT:
        floor.waiting[lane] += 1
    else:
        if not seat:
            floor.split |= only_if(True, lane)
            floor.extra_endings[lane, floor.extras[lane]] = state
            floor.extra_endings[lane, floor.extras[lane] + 1] = SPLIT
        floor.duty[lane] = max(floor.duty[lane], game.extra_duty[state])
        floor.extras[lane] += 1
        floor.waiting[lane] -= 1
    hands = floor.extras[lane] + 1 + floor.waiting[lane]
    next_hand: int = game.split_card[hands, floor.cards[floor.start[lane] + seat, lane]]
    return next_hand


@inner
def _play_dealer(game: Record, floor: Record, live: Lanes) -> None:
    """She draws as far as any bet at her table depends on it."""
    second_card = floor.insured | at_least(floor.duty, _SECOND_CARD)
    play_out = at_least(floor.duty, _PLAY_OUT)
    for seat in range(game.seats):
        second_card |= at_least(floor.state[seat], _NEEDS_SECOND_CARD)
        play_out |= at_least(floor.state[seat], _NEEDS_PLAY_OUT)
    undecided = second_card & at_least(floor.dealer, DEALER_UNDECIDED)
    lanes = live & (undecided | (play_out & at_least(floor.dealer, DEALER_DRAWS)))
    while lanes:
        reserve(game, floor, lanes, 1)
        while lanes:
            lane, lanes = pop(lanes)
            floor.dealer[lane] = game.dealer_draws[floor.dealer[lane], _draw(floor, lane)]
        lanes = live & play_out & at_least(floor.dealer, DEALER_DRAWS)


@inner
def _settle(game: Record, floor: Record) -> None:
    """Finds the outcome of seat 0's round: its last hand, any others, and its insurance."""
    put(floor.key, whole(floor.state[0]) * DEALER_STATES + as_type(whole(floor.dealer), np.uint16))
    for each in range(LANES):
        floor.outcome[each] = game.pays[0, floor.key[each]]
    lanes = floor.split
    while lanes:
        lane, lanes = pop(lanes)
        for ending in floor.extra_endings[lane]:
            if ending == SPLIT:
                break
            floor.outcome[lane] += game.pays[1, ending * DEALER_STATES + floor.dealer[lane]]
    lanes = floor.insured
    while lanes:
        lane, lanes = pop(lanes)
        floor.outcome[lane] += game.insurance_pays[floor.dealer[lane]]


@inner
def _tally(game: Record, floor: Record) -> None:
    """The first and the last count that are tallied also take all beyond them."""
    put(floor.rounds, whole(floor.rounds) + whole(floor.live))
    bins = as_type(whole(floor.outcome), np.int16) - LOWEST_OUTCOME
    if game.counting:
        place = whole(floor.bet_count) - game.lowest_count
        place = where(place >= 0, place, 0)
        place = where(place < game.counts, place, game.counts - 1)
        bins = bins + as_type(place, np.int16) * OUTCOMES
    put(floor.key, where(whole(floor.live) >= 1, bins, IDLE_BIN))
    for each in range(LANES):
        floor.bins[floor.key[each]] += 1
    if game.counting:
        for each in range(LANES):
            floor.won[each] += game.winnings[floor.key[each]]


@inner
def _close_shoes(game: Record, floor: Record) -> None:
    """Adds the batch to the sums that standard errors are taken from."""
    rounds = 0
    for lane in range(LANES):
        rounds += floor.rounds[lane]
    floor.played += rounds
    if game.counting:
        for lane in range(LANES):
            _add_moments(floor.by_shoe, floor.won[lane], int(floor.rounds[lane]))
        for count in range(game.counts):
            visits = 0
            for outcome in range(OUTCOMES):
                visits += floor.bins[Index(count * OUTCOMES + outcome)]
            _add_moments(floor.by_batch[count], float(visits - floor.visits[count]), rounds)
            floor.visits[count] = visits


@inner
def _add_moments(sums: NDArray[np.float64], amount: float, rounds: int) -> None:
    sums[0] += rounds > 0
    sums[1] += amount * amount
    sums[2] += amount * rounds
    sums[3] += rounds * rounds
