"""The kernel's work for trips: each lane is a player with money, who goes from shoe to shoe.

Money is in bets. The loops over all lanes have no branches, so that they become vector code.
"""

import numpy as np

from twentyone.compiled import inner
from twentyone.sim.kernel.lanes import at_least, pop
from twentyone.sim.kernel.layout import HAIR, LANES, LONGEST_LINE, NO_QUOTA, Struct
from twentyone.sim.kernel.vectors import put, where, whole


@inner
def seat_trips(game: Struct, batch: Struct) -> bool:
    """Before new shoes: starts a trip in each free lane, while any is left. Is any under way?"""
    any_seated = False
    for lane in range(LANES):
        if batch.quota[lane] and game.wongs and batch.key[lane] == game.leave:
            batch.clock[lane] += batch.search_time
            if batch.clock[lane] >= batch.length - HAIR:
                _end_trip(batch, lane)
        if not batch.quota[lane] and batch.trips_begun < batch.trips:
            batch.trips_begun += 1
            batch.quota[lane], batch.money[lane] = NO_QUOTA, batch.bankroll
            batch.clock[lane] = batch.trip_rounds[lane] = batch.staked[lane] = 0
            batch.step[lane], batch.series[lane], batch.line_end[lane] = 0, 0, 0
            batch.wanted[lane] = _from_line(batch, lane) if batch.line_length else batch.first_stake
        any_seated |= batch.quota[lane] > 0
    return any_seated


@inner
def stake_round(game: Struct, batch: Struct) -> None:
    """Each stake is what is wanted, cut to the table's maximum and to the whole bets in hand."""
    least, most, per_least = batch.least, batch.table_max, 1 / batch.least
    if batch.by_count:
        for lane in range(LANES):
            key = batch.key[lane]
            batch.wanted[lane] = batch.ramp[key]
            if game.covering:
                bet = game.next_bet[batch.bet[lane], batch.last_result[lane], game.wanted[key]]
                batch.bet[lane], batch.wanted[lane] = bet, game.units[bet]
            if batch.resizes and batch.wanted[lane]:
                resized = batch.wanted[lane] * batch.money[lane] / batch.bankroll
                batch.wanted[lane] = max(1.0, np.floor(resized * per_least + HAIR)) * least
    if game.most_spots > game.hands:
        for lane in range(LANES):
            in_hand = int(batch.money[lane] * per_least / game.hands + HAIR) * game.hands
            batch.spots[lane] = max(game.hands, min(game.spots[batch.key[lane]], in_hand))
    for lane in range(LANES):
        money, spots = batch.money[lane], np.float64(batch.spots[lane])
        stake = min(batch.wanted[lane], most, np.floor(money * per_least / spots + HAIR) * least)
        batch.stake[lane], batch.spare[lane] = stake, money - stake * spots + HAIR


@inner
def pay_for(batch: Struct, lane: int, stakes: float) -> bool:
    """Puts up so many more stakes, for a double, a split or insurance, if there is the money."""
    cost = stakes * batch.stake[lane]
    covered: bool = cost <= batch.spare[lane]
    batch.spare[lane] -= cost if covered else 0.0
    return covered


@inner
def settle_trips(game: Struct, batch: Struct) -> None:
    """Pays the round in the live lanes, and ends the trips that are over."""
    tick, spots = game.tick, np.float64(batch.own)
    time = batch.round_time + batch.spot_time * spots
    low, high, length, to_stake = batch.low, batch.high, batch.length - HAIR, batch.to_stake
    for lane in range(LANES):
        live, stake = np.float64(batch.live[lane]), batch.stake[lane]
        money = batch.money[lane] + stake * tick * batch.net[lane]
        clock, staked = batch.clock[lane] + live * time, batch.staked[lane] + live * stake * spots
        batch.money[lane], batch.clock[lane], batch.staked[lane] = money, clock, staked
        batch.trip_rounds[lane] += live
        batch.over[lane] = (money < low) | (money > high) | (clock >= length) | (staked > to_stake)
    if batch.progresses:
        _follow_system(game, batch)
    if game.covering:
        for lane in range(LANES):
            if batch.live[lane]:
                batch.last_result[lane] = (batch.net[lane] >= 0) + (batch.net[lane] > 0)
    put(batch.over, where(whole(batch.live) >= 1, whole(batch.over), 0))
    over = at_least(batch.over, 1)
    while over:
        ended, over = pop(over)
        _end_trip(batch, ended)


@inner
def _follow_system(game: Struct, batch: Struct) -> None:
    """Finds the stake that each lane wants next. One that is not live has a net of 0: a push."""
    for lane in range(LANES):
        net = batch.net[lane]
        result = (net >= 0) + (net > 0)
        step = batch.step[lane] = batch.next_step[result, batch.step[lane]]
        wanted = batch.keeps[result] * batch.wanted[lane] + batch.times[result] * batch.stake[lane]
        batch.wanted[lane] = max(1.0, wanted + batch.adds[result, step])
    if batch.target > 0:
        for lane in range(LANES):
            series = batch.series[lane] + batch.stake[lane] * game.tick * batch.net[lane]
            short = np.ceil(batch.target - series - HAIR)
            batch.series[lane] = series if short > 0 else 0.0
            batch.wanted[lane] = max(1.0, min(batch.wanted[lane], short))
    if batch.line_length > 0:
        for lane in range(LANES):
            if batch.net[lane] > 0:
                batch.line_start[lane] += 1
                batch.line_end[lane] -= 1
            elif batch.net[lane] < 0:
                batch.line[lane, batch.line_end[lane] % LONGEST_LINE] = batch.stake[lane]
                batch.line_end[lane] += 1
            batch.wanted[lane] = _from_line(batch, lane)


@inner
def _from_line(batch: Struct, lane: int) -> float:
    """The sum of the ends of Labouchère's line, which begins anew if it is crossed off or full."""
    line = batch.line[lane]
    if not 0 < batch.line_end[lane] - batch.line_start[lane] < LONGEST_LINE:
        batch.line_start[lane], batch.line_end[lane] = 0, batch.line_length
        for place in range(batch.line_length):
            line[place] = batch.first_line[place]
    first, last = batch.line_start[lane], batch.line_end[lane] - 1
    stake: float = line[first % LONGEST_LINE] + (line[last % LONGEST_LINE] if last > first else 0)
    return stake


@inner
def _end_trip(batch: Struct, lane: int) -> None:
    row = batch.endings[batch.trips_ended]
    row[0], row[1] = batch.money[lane], batch.trip_rounds[lane]
    row[2], row[3] = batch.clock[lane], batch.staked[lane]
    row[4], row[5] = batch.side_made[lane], batch.side_won[lane]
    batch.side_made[lane] = batch.side_won[lane] = 0
    batch.trips_ended += 1
    batch.quota[lane] = batch.open[lane] = 0
