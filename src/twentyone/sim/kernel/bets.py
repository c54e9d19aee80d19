"""The kernel's work between rounds: the count, the bet, and the sums that a round adds to."""

import numpy as np

from twentyone.compiled import inner
from twentyone.risk.tally import RESULT_BINS, RESULT_STEPS, ByCount, Overall
from twentyone.sim.kernel.lanes import NO_LANES, Lanes, at_least, how_many, pop
from twentyone.sim.kernel.layout import LANES, POINT_BITS, Struct
from twentyone.sim.kernel.vectors import as_type, lanes_of, put, sum_of, where, whole

ACE_KIND = 0

_DEALT, _NET, _SQUARES = map(int, (ByCount.DEALT, ByCount.NET, ByCount.SQUARES))
_WON, _LOST, _DEPARTURES = map(int, (Overall.WON, Overall.LOST, Overall.DEPARTURES))
_STAKED, _COVERED_NET, _COVERED_SQUARES, _COVERED_LUCK = map(
    int, (Overall.STAKED, Overall.NET, Overall.SQUARES, Overall.LUCK)
)


@inner
def count_at(game: Struct, running: int, unseen: int, less: int) -> int:
    exact = running * game.per_point[unseen] - less
    count: int = (exact + game.nudge[int(exact < 0)]) >> POINT_BITS
    return count


@inner
def reset_shoes(game: Struct, batch: Struct) -> None:
    put(batch.open, 1)
    put(batch.rounds, 0)
    put(batch.start, 0)
    put(batch.key, game.first_key)
    put(batch.spots, game.most_spots)
    put(batch.aces, game.at_most[ACE_KIND])
    put(batch.bet, 0)


@inner
def place_bets(game: Struct, batch: Struct, lot: Struct) -> Lanes:
    """Finds the shoes that deal another round, and the key and the spots of each."""
    deals = (whole(batch.position) < game.cut) & (whole(batch.rounds) < whole(batch.quota))
    put(batch.open, where(deals, whole(batch.open), 0))
    dealing = at_least(batch.open, 1)
    if not game.counting:
        return dealing
    lanes, stock, usual = dealing, game.stock, game.usual_aces
    while lanes:
        lane, lanes = pop(lanes)
        position = batch.position[lane]
        running = batch.running[position, lane]
        if usual:
            for row in range(batch.start[lane], position):
                batch.aces[lane] -= batch.cards[row, lane] == ACE_KIND
            running += game.ace_points * batch.aces[lane]
        batch.count[lane] = count_at(game, running, stock - position, usual)
    places = whole(batch.count) - game.lowest_count
    places = where(places >= 0, places, 0)
    places = where(places < game.counts, places, game.counts - 1)
    if game.wongs:
        put(batch.count, places)
        lanes = dealing
        while lanes:
            lane, lanes = pop(lanes)
            batch.key[lane] = game.keys[game.seating[batch.key[lane]] + batch.count[lane]]
    else:
        put(batch.key, places)
    if game.fewest_spots < game.most_spots:
        for each in range(LANES):
            batch.spots[each] = game.spots[batch.key[each]]
    put(batch.open, where(whole(batch.key) < game.leave, whole(batch.open), 0))
    leaving = dealing & at_least(batch.key, game.leave)
    lot.overall[_DEPARTURES] += how_many(leaving)
    return dealing & ~leaving


@inner
def tally_round(game: Struct, batch: Struct, lot: Struct, live: Lanes) -> None:
    """Sums by key are in ticks."""
    nets = whole(batch.net)
    put(batch.rounds, whole(batch.rounds) + whole(batch.live))
    lot.overall[_WON] += how_many(lanes_of(nets >= 1))
    lot.overall[_LOST] += how_many(lanes_of(nets < 0))
    lanes = live if batch.number == lot.first else NO_LANES  # More would only cost time.
    while lanes:
        lane, lanes = pop(lanes)
        place = int(batch.net[lane] * game.tick * RESULT_STEPS + RESULT_BINS / 2)
        lot.results[min(max(place, 0), RESULT_BINS - 1)] += 1
    if not game.counting:
        sums = lot.by_key[0]
        sums[_DEALT] += how_many(live)
        sums[_NET] += sum_of(nets)
        sums[_SQUARES] += sum_of(as_type(nets * nets, np.uint32))
        return
    lanes = live
    while lanes:
        lane, lanes = pop(lanes)
        sums, net = lot.by_key[batch.key[lane]], np.float64(batch.net[lane])
        sums[_DEALT] += 1
        sums[_NET] += net
        sums[_SQUARES] += net * net
    while live and game.covering:
        lane, live = pop(live)
        net, wanted = batch.net[lane], game.wanted[batch.key[lane]]
        bet = game.next_bet[batch.bet[lane], batch.last_result[lane], wanted]
        batch.bet[lane], batch.last_result[lane] = bet, (net >= 0) + (net > 0)
        units = game.units[bet]
        won = units * net * game.tick
        lot.overall[_STAKED] += units * batch.own
        lot.overall[_COVERED_NET] += won
        lot.overall[_COVERED_SQUARES] += won * won
        lot.overall[_COVERED_LUCK] += units * batch.round_luck[lane]
