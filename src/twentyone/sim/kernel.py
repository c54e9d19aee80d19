"""The compiled loop that plays rounds.

It knows the order of play and nothing else: what a hand may do, what the player chooses and what
it pays are all looked up in tables (`tables.py`). A batch of shoes, one in each lane, goes through
a round together. Each step walks the set of lanes that need it, so there is no branch on a card
for the processor to mispredict, and it works on several lanes at once.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.compiled import compiled, inner
from twentyone.game.payout import Duty
from twentyone.sim.lanes import NO_LANES, Lanes, at_least, only_if, pop
from twentyone.sim.layout import (
    ASK_COUNT,
    COUNT_PLANES,
    DEALER_DRAWS,
    DEALER_UNDECIDED,
    EMPTY_HAND,
    FIRST_ENDING,
    LANES,
    LOWEST_OUTCOME,
    OTHERS_PLANE,
    OUTCOMES,
    OWN_PLANE,
    POINT_BITS,
    SPLIT,
    Record,
)
from twentyone.sim.shuffle import new_shoes, reserve

Choices = NDArray[np.uint16]
"""[plane, column, hand]: the state that the player's choice leads to."""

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
        live, number = at_least(floor.quota, 1), 1
        while live:
            if game.counting:
                live = _take_counts(game, floor, live)
            _deal(game, floor, live)
            for seat in range(game.seats):
                _play_seat(game, choices, floor, live, Index(seat))
            _play_dealer(game, floor, live)
            _settle(game, floor, live)
            _tally(game, floor, live, number)
            number += 1
            live &= at_least(floor.quota, number) & ~at_least(floor.position, game.cut)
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
def _place(count: int, lowest: int, length: int) -> Index:
    """A count's place among `length` counts from `lowest`, whose ends take all that is beyond."""
    return Index(min(max(count - lowest, 0), length - 1))


@inner
def _draw(floor: Record, lane: Index) -> int:
    card: int = floor.cards[floor.position[lane], lane]
    floor.position[lane] += 1
    return card


@inner
def _take_counts(game: Record, floor: Record, lanes: Lanes) -> Lanes:
    """Notes the count that each bet is made on. Returns the lanes that the player stays in."""
    staying, lowest, counts = NO_LANES, game.lowest_count, game.counts
    while lanes:
        lane, lanes = pop(lanes)
        count = _true_count(game, floor, lane, 0, 0)
        floor.bet_count[lane] = _place(count, lowest, counts)
        staying |= only_if(count >= game.leave_below, lane)
    return staying


@inner
def _deal(game: Record, floor: Record, lanes: Lanes) -> None:
    """A card to each seat, the upcard, a second to each seat, and the hole card if there is one."""
    seats, hole_cards = Index(game.seats), game.hole_cards
    cards, deepest = 2 * game.seats + 1 + hole_cards, np.uint16(0)
    for each in range(LANES):
        floor.start[each], floor.duty[each] = floor.position[each], 0
        deepest = max(deepest, floor.position[each])
    floor.deepest, floor.split, floor.insured = deepest, NO_LANES, NO_LANES
    reserve(game, floor, lanes, cards)
    while lanes:
        lane, lanes = pop(lanes)
        start = floor.start[lane]
        up = floor.cards[start + seats, lane]
        hole = floor.cards[start + Index(cards - 1), lane] if hole_cards else np.uint8(0)
        floor.position[lane] = start + cards
        floor.hole[lane] = hole
        floor.dealer[lane] = game.dealer_dealt[up, hole]
        floor.column[lane] = game.column[up, hole]


@inner
def _play_seat(game: Record, choices: Choices, floor: Record, live: Lanes, seat: Index) -> None:
    """Seat 0 is the player who is simulated. The others only use up cards."""
    plane, states = choices[OTHERS_PLANE if seat else OWN_PLANE], floor.state[seat]
    for each in range(LANES):
        floor.extras[each] = 0
    lanes, second = live, seat + Index(game.seats + 1)
    while lanes:
        lane, lanes = pop(lanes)
        start = floor.start[lane]
        hand = game.dealt[floor.cards[start + seat, lane], floor.cards[start + second, lane]]
        states[lane] = plane[floor.column[lane], hand]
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
            states[lane] = plane[floor.column[lane], game.draws[states[lane], _draw(floor, lane)]]
        _choose_by_count(game, choices, floor, live & at_least(states, ASK_COUNT))
        lanes = live & (at_least(states, SPLIT) | at_least(floor.waiting, 1))


@inner
def _choose_by_count(game: Record, choices: Choices, floor: Record, lanes: Lanes) -> Lanes:
    """Makes seat 0's choices that go by an index. Returns the lanes where it would insure."""
    insuring = NO_LANES
    while lanes:
        lane, lanes = pop(lanes)
        count = _true_count(game, floor, lane, game.tag[floor.hole[lane]], game.hole_cards)
        plane = _place(count, game.lowest_plane_count, game.planes) + Index(COUNT_PLANES)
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
def _settle(game: Record, floor: Record, lanes: Lanes) -> None:
    """Finds the outcome of seat 0's round: its last hand, any others, and its insurance."""
    while lanes:
        lane, lanes = pop(lanes)
        net = game.pays[0, floor.state[0, lane], floor.dealer[lane]]
        floor.outcome[lane] = net - LOWEST_OUTCOME
    lanes = floor.split
    while lanes:
        lane, lanes = pop(lanes)
        for ending in floor.extra_endings[lane]:
            if ending == SPLIT:
                break
            floor.outcome[lane] += game.pays[1, ending, floor.dealer[lane]]
    lanes = floor.insured
    while lanes:
        lane, lanes = pop(lanes)
        floor.outcome[lane] += game.insurance_pays[floor.dealer[lane]]


@inner
def _tally(game: Record, floor: Record, lanes: Lanes, number: int) -> None:
    counting = game.counting
    while lanes:
        lane, lanes = pop(lanes)
        bet_count, outcome = floor.bet_count[lane], floor.outcome[lane]
        floor.rounds[lane] = number
        if counting:
            floor.won[lane] += game.bet[bet_count] * game.net[outcome]
        floor.outcomes[bet_count, outcome] += 1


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
                visits += floor.outcomes[count, outcome]
            _add_moments(floor.by_batch[count], float(visits - floor.visits[count]), rounds)
            floor.visits[count] = visits


@inner
def _add_moments(sums: NDArray[np.float64], amount: float, rounds: int) -> None:
    sums[0] += rounds > 0
    sums[1] += amount * amount
    sums[2] += amount * rounds
    sums[3] += rounds * rounds
