"""Shuffling a batch of shoes at once, only as deep as they are dealt.

A shoe's next card is one of those left, each as likely as any other. Keeping the cards left as
counts, not as a list, makes that a few comparisons, which run in many lanes per instruction.

The generator is Doty-Humphrey's SFC64, as in NumPy. It needs only adds and shifts, so a row of
them runs in vector instructions. Each batch seeds its own from its stretch of one SplitMix64
sequence (Steele, Lea and Flood, 2014), whose n-th number depends on n alone. A number below a bound
comes from Lemire's multiply-and-reject method (2019), which has no bias.
"""

import numpy as np

from twentyone.compiled import inner
from twentyone.game.cards import ACE, TEN
from twentyone.sim.lanes import Lanes, pop
from twentyone.sim.layout import LANES, PART, ROWS_AT_ONCE, Record
from twentyone.sim.vectors import as_type, lanes_of, part, put, put_part, where, whole

GAMMA = np.uint64(0x9E3779B97F4A7C15)
BATCH_STREAM = np.uint64(2**20)
"""Numbers set aside for each batch: for its seeds, and for shoes that run dry."""

_HALF = np.uint64(32)
_LOW_HALF = np.uint64(2**32 - 1)


@inner
def mix(state: np.uint64) -> np.uint64:
    """SplitMix64's output for a state. The next state is `GAMMA` further on."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@inner
def _split_mix(floor: Record) -> np.uint64:
    floor.stream += GAMMA
    return mix(floor.stream)


@inner
def new_shoes(game: Record, floor: Record, seed: np.uint64, batch: int) -> None:
    floor.stream = mix(seed) + np.uint64(batch) * BATCH_STREAM * GAMMA
    for word in range(3):
        for each in range(PART):
            floor.generators[word, each] = _split_mix(floor)
    floor.rows, floor.counter = 0, 1
    for value in range(ACE, TEN + 1):
        put(floor.at_most[value], game.at_most[value])
        put_part(floor.tag_steps[value], 0, game.tag[value] - game.tag[value + 1])
    put(floor.running[0], game.first_running)
    put(floor.stock, game.stock)
    put(floor.position, 0)
    put(floor.rounds, 0)
    put(floor.live, 1)
    floor.won[:] = 0


@inner
def make_bits(floor: Record) -> None:
    """Fills `bits` from one step of every SFC64 generator."""
    state = floor.generators
    a, b, c = part(state[0], 0), part(state[1], 0), part(state[2], 0)
    words = a + b + floor.counter
    floor.counter += np.uint64(1)
    put_part(state[0], 0, b ^ (b >> 11))
    put_part(state[1], 0, c + (c << 3))
    put_part(state[2], 0, ((c << 24) | (c >> 40)) + words)
    put_part(floor.bits.view(np.uint64), 0, words)


@inner
def pick_below(floor: Record, row: int, bound: int) -> None:
    """Fills a row of `picks` with uniform numbers below `bound`, each from 16 random bits."""
    size = np.uint16(bound)
    unfair = np.remainder(np.uint32(2**16), np.uint32(size))  # Numba's % would take 64 bits.
    make_bits(floor)
    while lanes_of(whole(floor.bits) * size < unfair):
        make_bits(floor)  # One reject redraws the whole row, which is as fair and needs no patch.
    put(floor.picks[row], as_type(whole(floor.bits), np.uint32) * size >> 16)


@inner
def _fill_rows(game: Record, floor: Record) -> None:
    """Gives every lane its next few cards, and the running count after each."""
    top = floor.rows
    floor.rows += ROWS_AT_ONCE
    if top >= game.stock:
        return
    for row in range(ROWS_AT_ONCE):
        pick_below(floor, row, game.pack_size if game.infinite else game.pack_size - top - row)
    if game.infinite:
        for row in range(ROWS_AT_ONCE):
            rank = (whole(floor.picks[row]) >> 2) + ACE  # Of four suits.
            put(floor.cards[top + row], where(rank < TEN, rank, TEN))
    elif game.counting:
        _take_picks(floor, np.uintp(top), True)
    else:
        _take_picks(floor, np.uintp(top), False)


@inner
def _take_picks(floor: Record, top: np.uintp, counting: bool) -> None:
    """Turns each pick, which is a place among the cards left in order of value, into that card."""
    for at in range(0, LANES, PART):
        for step in range(ROWS_AT_ONCE):
            pick, row = part(floor.picks[step], at), top + np.uintp(step)
            card, tag = pick * 0 + TEN, part(floor.tag_steps[TEN], 0)
            for value in range(ACE, TEN):
                at_most = part(floor.at_most[value], at)
                within = pick < at_most
                put_part(floor.at_most[value], at, where(within, at_most - 1, at_most))
                card = where(within, card - 1, card)
                tag = tag + where(within, part(floor.tag_steps[value], 0), 0)
            put_part(floor.picks[step], at, card)
            if counting:
                running = part(floor.running[row], at) + as_type(tag, np.int32)
                put_part(floor.running[row + np.uintp(1)], at, running)
    for step in range(ROWS_AT_ONCE):
        put(floor.cards[top + np.uintp(step)], whole(floor.picks[step]))


@inner
def _refill(game: Record, floor: Record, lane: np.uintp) -> None:
    """Puts a shoe's discards behind its last card (Fisher-Yates), and takes them off the count."""
    stock, returned = np.int64(floor.stock[lane]), np.int64(floor.start[lane])
    if stock > game.pack_size or not returned:
        returned = game.pack_size  # A full table has all the cards out, so it gets a new pack.
    place, running = 0, floor.running[stock, lane]
    while place < returned:
        size = np.uint64(place + 1)
        product = (_split_mix(floor) >> _HALF) * size
        if product & _LOW_HALF >= np.uint64(2**32) % size:
            card, other = floor.cards[place, lane], stock + np.int64(product >> _HALF)
            floor.cards[stock + place, lane] = floor.cards[other, lane]
            floor.cards[other, lane] = card
            running -= game.tag[card]
            place += 1
    for row in range(stock, stock + returned):
        running += game.tag[floor.cards[row, lane]]
        floor.running[row + 1, lane] = running
    floor.stock[lane] += returned


@inner
def reserve(game: Record, floor: Record, lanes: Lanes, cards: int) -> None:
    """Makes ready the `cards` that each of these lanes is about to draw."""
    floor.deepest += cards
    if floor.deepest > min(floor.rows, game.stock):
        _catch_up(game, floor, lanes, cards)


@inner
def _catch_up(game: Record, floor: Record, lanes: Lanes, cards: int) -> None:
    while floor.rows < floor.deepest:
        _fill_rows(game, floor)
    while lanes and floor.deepest > game.stock:
        lane, lanes = pop(lanes)
        if floor.position[lane] + cards > floor.stock[lane]:
            _refill(game, floor, lane)
