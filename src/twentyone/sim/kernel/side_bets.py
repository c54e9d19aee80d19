"""The kernel's work for a side bet: when it is made, and what it wins.

The shoes hold only kinds of card. Where a bet is made, each card of the deal is told which of the
pack's cards it is: any of its kind that the shoe has not already named. That deals ranks and suits
just as a shuffle of the real cards would, and costs other runs nothing.

A bet goes from node to node with each card that it looks at, and `tables/side_bets.py` gives each
node's worth. A card's luck is the worth that it led to, less the mean over the cards really left.
"""

import numpy as np

from twentyone.compiled import inner
from twentyone.risk.tally import BySide, Overall
from twentyone.sim.kernel.lanes import NO_LANES, Lanes, pop
from twentyone.sim.kernel.layout import PART, ROWS, Struct
from twentyone.sim.kernel.shuffle import GAMMA, SEEDS, mix, number_for
from twentyone.sim.kernel.vectors import part, put, sum_of, whole

_ROUNDS, _NET, _SQUARES, _CROSS, _LUCK = map(int, BySide)
_COVERED_CROSS = int(Overall.CROSS)
_SPARE_BITS, _FRACTION_BITS = 9, 55
"""A kind has under 2**9 cards, so a fraction of 55 bits picks one with no bias worth a retry."""


@inner
def _sum_over(left: Struct, by_kind: Struct) -> float:
    sums = part(left, 0) * part(by_kind, 0) + part(left, PART) * part(by_kind, PART)
    return np.float64(sum_of(sums))


@inner
def place_side_bets(game: Struct, batch: Struct, lanes: Lanes) -> None:
    """After the deal, but by the count before it."""
    seats, cost = batch.seats, batch.side_stake * batch.own
    shoe = (batch.number + 1) * ROWS
    batch.side_owed[0] = batch.side_owed[1] = batch.side_owed[2] = NO_LANES
    while lanes:
        lane, lanes = pop(lanes)
        start, left = batch.start[lane], batch.side_left[lane]
        if not start:
            put(left, whole(game.side_full))
        bets = _sum_over(left, game.side_tag) <= game.side_most_left[start]
        if batch.on_trips:
            bets &= (batch.stake[lane] > 0) & (cost <= batch.spare[lane])
            batch.spare[lane] -= cost * bets
        batch.side_bets[lane] = own = batch.own * (bets & (batch.key[lane] < game.counts))
        for row in range(start, start + (2 * seats + 1) * (own > 0)):
            of_kind = game.side_pack[batch.cards[row, lane]]
            # A shoe that runs dry takes back all but this round's cards. An infinite one takes all.
            since = shoe + (row if game.infinite else start * (row >= game.stock))
            word = number_for(batch, SEEDS, lane, row + 1)
            while True:
                card = of_kind[0] + ((word >> _SPARE_BITS) * of_kind[1] >> _FRACTION_BITS)
                if batch.named[lane, card] < since:
                    break
                word = mix(word + GAMMA)
            batch.named[lane, card], batch.faces[row - start] = shoe + row, game.face[card]
        for seat in range(own):
            node = game.side_dealt[
                batch.faces[seat], batch.faces[seats + 1 + seat], batch.faces[seats]
            ]
            batch.side_node[lane, seat] = node
            batch.side_owed[game.side_duty[node]] |= Lanes(1) << lane


@inner
def settle_side_bets(game: Struct, batch: Struct, lot: Struct, lanes: Lanes) -> None:
    """Goes over the round's cards, which it takes out of those left whether or not it bet."""
    seats, nodes, taken = batch.seats, batch.side_at, int(not game.infinite)
    hole = 2 * seats + 1 if game.hole_cards else seats
    while lanes:
        lane, lanes = pop(lanes)
        start, left, own = batch.start[lane], batch.side_left[lane], batch.side_bets[lane]
        net = luck = 0.0
        put(nodes, 0)
        for row in range(start, batch.position[lane]):
            kind, place = batch.cards[row, lane], row - start
            dealers = (place == seats) | (place == hole) | (row >= batch.dealer_from[lane])
            for seat in range(own):
                second, node = place == seats + 1 + seat, nodes[seat]
                if dealers | second | (place == seat):
                    after = batch.side_node[lane, seat] if second else game.side_next[node, kind]
                    nodes[seat] = after
                    if row < game.side_weighed:
                        cards = game.pack_size - row * taken
                        worths = _sum_over(left, game.side_after[node])
                        luck += game.side_worth[after] - worths / cards
            left[kind] -= taken
        for seat in range(own):
            net += game.side_worth[nodes[seat]]
        if own:
            sums, cross = lot.by_side[batch.key[lane]], net * batch.net[lane] * game.tick
            sums[_ROUNDS] += 1
            sums[_NET] += net
            sums[_SQUARES] += net * net
            sums[_CROSS] += cross
            sums[_LUCK] += luck
            lot.overall[_COVERED_CROSS] += cross * game.units[batch.bet[lane]]
            batch.money[lane] += net * batch.side_stake
            batch.side_won[lane] += net
            batch.side_made[lane] += own
