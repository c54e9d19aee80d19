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
from twentyone.game.seats import MAX_SEATS
from twentyone.sim.kernel.lanes import Lanes, pop
from twentyone.sim.kernel.layout import LANES, PART, ROWS, ROWS_AT_ONCE, Struct
from twentyone.sim.kernel.vectors import (
    Vector,
    as_type,
    in_quarters,
    lanes_of,
    part,
    put,
    put_part,
    where,
    whole,
    words,
)

GAMMA = np.uint64(0x9E3779B97F4A7C15)

# A batch's stretch has a number for each lane and row: one for each seat's slip, and some for a
# shoe that runs dry. So what befalls one lane never depends on another.
SEEDS, SLIPS, REFILLS = 0, 1, 1 + MAX_SEATS
_STRETCH = np.uint64((REFILLS + 2) * LANES * ROWS)
_GENERATOR, _COUNTER = 16, 12
"""A part's four generators have three words each, and then come their counters."""
_HALF = np.uint64(32)
_LOW_HALF = np.uint64(2**32 - 1)


@inner
def mix(state: np.uint64) -> np.uint64:
    """SplitMix64's output for a state. The next state is `GAMMA` further on."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@inner
def number_for(batch: Struct, purpose: int, lane: int, row: int) -> np.uint64:
    return mix(batch.origin + np.uint64((purpose * ROWS + row) * LANES + lane) * GAMMA)


@inner
def new_shoes(game: Struct, batch: Struct, seed: np.uint64) -> None:
    batch.origin = mix(seed) + np.uint64(batch.number) * _STRETCH * GAMMA
    for place in range(len(batch.generators)):
        word = number_for(batch, SEEDS, place, 0)
        batch.generators[place] = word if place % _GENERATOR < _COUNTER else 1
    batch.rows = 0
    for kind in range(game.kinds):
        put(batch.at_most[kind], game.at_most[kind])
    put_part(batch.bound, 0, game.pack_size)
    put(batch.running[0], game.first_running)
    put(batch.stock, game.stock)
    put(batch.position, 0)


@inner
def random_bits(generators: Struct, at: int) -> Vector:
    """16 bits for each lane of the part from lane `at`, from one step of its four generators."""
    a, b, c = words(generators, at), words(generators, at + 4), words(generators, at + 8)
    counter = words(generators, at + _COUNTER)
    output = a + b + counter
    put_part(generators, at, b ^ (b >> 11))
    put_part(generators, at + 4, c + (c << 3))
    put_part(generators, at + 8, ((c << 24) | (c >> 40)) + output)
    put_part(generators, at + _COUNTER, counter + 1)
    return in_quarters(output)


@inner
def pick_below(generators: Struct, at: int, bound: Vector, unfair: int) -> Vector:
    """Uniform numbers below `bound`. `unfair` is what is left of 2**16 divided by that."""
    while True:  # One reject redraws the whole part, which is as fair and needs no patch.
        bits = random_bits(generators, at)
        if not lanes_of(bits * bound < unfair):
            return as_type(as_type(bits, np.uint32) * as_type(bound, np.uint32) >> 16, np.int16)


@inner
def _shuffle_part(game: Struct, batch: Struct, top: int, at: int) -> None:
    """A pick is a place among the cards left in order of kind, or in an infinite deck's pack."""
    bound, taken, unfair = part(batch.bound, 0), int(not game.infinite), game.unfair
    a = first = pick_below(batch.generators, at, bound, unfair[top])
    b = second = pick_below(batch.generators, at, bound - taken, unfair[top + 1])
    c = third = pick_below(batch.generators, at, bound - 2 * taken, unfair[top + 2])
    d = fourth = pick_below(batch.generators, at, bound - 3 * taken, unfair[top + 3])
    if taken:
        first = second = third = fourth = a * 0 + (game.kinds - 1)
        for kind in range(game.kinds - 1):
            cards = part(batch.at_most[kind], at)
            first, cards = where(a < cards, first - 1, first), where(a < cards, cards - 1, cards)
            second, cards = where(b < cards, second - 1, second), where(b < cards, cards - 1, cards)
            third, cards = where(c < cards, third - 1, third), where(c < cards, cards - 1, cards)
            fourth, cards = where(d < cards, fourth - 1, fourth), where(d < cards, cards - 1, cards)
            put_part(batch.at_most[kind], at, cards)
    put_part(batch.cards[top], at, first)
    put_part(batch.cards[top + 1], at, second)
    put_part(batch.cards[top + 2], at, third)
    put_part(batch.cards[top + 3], at, fourth)


@inner
def _fill_rows(game: Struct, batch: Struct) -> None:
    """Gives every lane its next four cards, and the running count after each."""
    top = batch.rows
    batch.rows += ROWS_AT_ONCE
    if batch.rows > game.stock:
        return
    for at in range(0, LANES, PART):
        _shuffle_part(game, batch, top, at)
    put_part(batch.bound, 0, part(batch.bound, 0) - ROWS_AT_ONCE * (not game.infinite))
    for row in range(top, batch.rows):
        cards = batch.cards[row]
        for lane in range(LANES * game.infinite):
            cards[lane] = game.deck[cards[lane]]
        if game.counting:
            kinds = as_type(whole(cards), np.int16)
            tags = kinds * 0 + game.tag[0]
            for each in range(game.tag_changes):
                kind, change = game.tag_change[each, 0], game.tag_change[each, 1]
                tags = where(kinds < kind, tags, tags + change)
            if game.misses:
                for at in range(0, LANES, PART):
                    put_part(batch.bits, at, random_bits(batch.generators, at))
                tags = where(whole(batch.bits) >= game.misses, tags, 0)
            put(batch.running[row + 1], whole(batch.running[row]) + as_type(tags, np.int32))


@inner
def _refill(game: Struct, batch: Struct, lane: int) -> None:
    """Puts a shoe's discards behind its last card (Fisher-Yates), and takes them off the count."""
    stock, returned = batch.stock[lane], batch.start[lane]
    if stock > game.pack_size or not returned:
        returned = game.pack_size  # A full table has all the cards out, so it gets a new pack.
    place, tries, running = 0, stock, batch.running[stock, lane]
    while place < returned:
        size = np.uint64(place + 1)
        product = (number_for(batch, REFILLS, lane, tries) >> _HALF) * size
        tries += 1
        if product & _LOW_HALF >= np.uint64(2**32) % size:
            card, other = batch.cards[place, lane], stock + int(product >> _HALF)
            batch.cards[stock + place, lane] = batch.cards[other, lane]
            batch.cards[other, lane] = card
            running -= game.tag[card]
            place += 1
    for row in range(stock, stock + returned):
        running += game.tag[batch.cards[row, lane]]
        batch.running[row + 1, lane] = running
    batch.stock[lane] += returned


@inner
def reserve(game: Struct, batch: Struct, lanes: Lanes, cards: int) -> None:
    """Makes ready the `cards` that each of these lanes is about to draw."""
    batch.deepest += cards
    while batch.rows < batch.deepest:
        _fill_rows(game, batch)
    while lanes and batch.deepest > game.stock:
        lane, lanes = pop(lanes)
        if batch.position[lane] + cards > batch.stock[lane]:
            _refill(game, batch, lane)
