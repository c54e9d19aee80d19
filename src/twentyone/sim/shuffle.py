"""Shuffling a batch of shoes at once, only as deep as they are dealt.

A shoe's next card is one of those left, each as likely as any other. Keeping the cards left as
counts, not as a list, makes that a few comparisons, which run in many lanes per instruction.

The generator is SplitMix64 (Steele, Lea and Flood, 2014). Its n-th number depends on n alone, so
a row of them is made with vector instructions, and each batch owns a stretch of the one sequence.
A number below a bound comes from Lemire's multiply-and-reject method (2019), which has no bias.
"""

import numpy as np

from twentyone.compiled import inner
from twentyone.game.cards import ACE, TEN
from twentyone.sim.lanes import Lanes, pop
from twentyone.sim.layout import LANES, ROWS_OF_BITS, Record

GAMMA = np.uint64(0x9E3779B97F4A7C15)
BATCH_STREAM = np.uint64(2**20)
"""Numbers set aside for each batch: half for its rows, and half for shoes that run dry."""

_HALF = np.uint64(32)
_LOW_HALF = np.uint64(2**32 - 1)


@inner
def mix(state: np.uint64) -> np.uint64:
    """SplitMix64's output for a state. The next state is `GAMMA` further on."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@inner
def new_shoes(game: Record, floor: Record, seed: np.uint64, batch: int) -> None:
    floor.stream = mix(seed) + np.uint64(batch) * BATCH_STREAM * GAMMA
    floor.refill_stream = floor.stream + (BATCH_STREAM >> np.uint64(1)) * GAMMA
    floor.rows = floor.bits_left = 0
    _restock(game, floor)
    running, stock = game.first_running, game.stock
    for lane in range(LANES):
        floor.running[0, lane], floor.stock[lane] = running, stock
        floor.position[lane] = floor.rounds[lane] = floor.won[lane] = 0
    for value in range(ACE, TEN + 1 if game.counting else 0):
        step = game.tag[value] - game.tag[value + 1]
        for lane in range(LANES):
            floor.tag_steps[value, lane] = step


@inner
def _restock(game: Record, floor: Record) -> None:
    for value in range(ACE, TEN):
        cards = game.at_most[value]
        for lane in range(LANES):
            floor.at_most[value, lane] = cards


@inner
def _make_bits(floor: Record) -> None:
    words, stream = floor.bits.view(np.uint64), floor.stream
    for word in range(len(words)):
        stream += GAMMA
        words[word] = mix(stream)
    floor.stream, floor.bits_left = stream, ROWS_OF_BITS


@inner
def _pick_below(floor: Record, bound: int) -> None:
    """Gives each lane a uniform number below `bound`, from 16 random bits."""
    size = np.uint32(np.uint16(bound))
    unfair = np.uint16(np.remainder(np.uint32(2**16), size))
    rejected = True
    while rejected:  # One reject redraws the whole row, which is as fair and needs no patching.
        if not floor.bits_left:
            _make_bits(floor)
        floor.bits_left -= 1
        first, lowest = np.uint16(floor.bits_left * LANES), np.uint16(2**16 - 1)
        for lane in range(LANES):
            # NumPy's functions keep 32 bits, where Numba's operators would widen to 64.
            product = np.multiply(np.uint32(floor.bits[first + lane]), size)
            floor.picks[lane] = np.right_shift(product, np.uint32(16))
            lowest = min(lowest, np.uint16(product))
        rejected = bool(lowest < unfair)


@inner
def _fill_row(game: Record, floor: Record) -> None:
    """Gives every lane its next card, and the running count after it."""
    row, counting = np.uint32(floor.rows), game.counting
    floor.rows += 1
    if row >= game.stock:
        return
    if game.infinite:
        _restock(game, floor)
    _pick_below(floor, game.pack_size if game.infinite else game.pack_size - row)
    for lane in range(LANES):
        pick, card, tag = floor.picks[lane], np.int16(TEN), floor.tag_steps[TEN, lane]
        for value in range(ACE, TEN):
            within = np.int16(pick - floor.at_most[value, lane]) >> np.int16(15)  # -1 or 0
            card = np.int16(card + within)
            floor.at_most[value, lane] += within
            if counting:
                tag = np.int16(tag + (within & floor.tag_steps[value, lane]))
        floor.picks[lane], floor.tags[lane] = card, tag
    for lane in range(LANES):
        floor.cards[row, lane] = floor.picks[lane]
    if counting:
        for lane in range(LANES):
            floor.running[row + 1, lane] = floor.running[row, lane] + floor.tags[lane]


@inner
def _refill(game: Record, floor: Record, lane: np.uintp) -> None:
    """Puts a shoe's discards behind its last card (Fisher-Yates), and takes them off the count."""
    stock, returned = np.int64(floor.stock[lane]), np.int64(floor.start[lane])
    if stock > game.pack_size or not returned:
        returned = game.pack_size  # A full table has all the cards out, so it gets a new pack.
    place, running = 0, floor.running[stock, lane]
    while place < returned:
        floor.refill_stream += GAMMA
        size = np.uint64(place + 1)
        product = (mix(floor.refill_stream) >> _HALF) * size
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
    while floor.rows < floor.deepest:
        _fill_row(game, floor)
    while lanes and floor.deepest > game.stock:
        lane, lanes = pop(lanes)
        if floor.position[lane] + cards > floor.stock[lane]:
            _refill(game, floor, lane)
