"""Playing trips, a lot at a time. A seed fixes each lot's shoes, whoever plays it."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

import numpy as np

from twentyone.risk.tally import Floats
from twentyone.risk.trip_terms import TripTerms
from twentyone.sim.kernel.entry import play_lots
from twentyone.sim.kernel.layout import BATCH, HAIR, LANES, LOT, MOST_TRIPS, Struct, new_structs
from twentyone.sim.run.workers import AHEAD_PER_WORKER, Workers
from twentyone.sim.tables.build import KernelTables
from twentyone.strategy.systems import BETTING_SYSTEMS, BettingSystem

_ROUNDS_IN_A_LOT = 2**21
_BATCHES_IN_A_LOT = 2**23
"""Room for a lot of the longest trips, with a new shoe for every round."""


def trip_endings(workers: Workers, seed: int, terms: TripTerms, trips: int) -> Iterator[Floats]:
    """The rows of `play_trips` for each lot in turn."""
    size = int(np.clip(_ROUNDS_IN_A_LOT // (LANES * terms.usual_rounds) * LANES, LANES, MOST_TRIPS))
    lots = (
        workers.submit(seed, terms, lot, min(size, trips - begun))
        for lot, begun in enumerate(range(0, trips, size))
    )
    ahead = deque(islice(lots, AHEAD_PER_WORKER * workers.size))
    while ahead:
        yield ahead.popleft().result()
        ahead.extend(islice(lots, 1))


def play_trips(tables: KernelTables, seed: int, terms: TripTerms, lot: int, trips: int) -> Floats:
    """A row for each trip: the money that it ended with, its rounds, its time, its stakes, how many
    side bets it made, and what those won at a stake of 1."""
    batches, lots = new_trips(tables, terms, trips), np.zeros(1, LOT)
    lots["first"], lots["stop"] = lot * _BATCHES_IN_A_LOT, (lot + 1) * _BATCHES_IN_A_LOT
    play_lots(*tables.arrays, batches, np.uint64(seed), lots, 1)
    return np.array(batches[0]["endings"][: batches[0]["trips_ended"]])


def new_trips(tables: KernelTables, terms: TripTerms, trips: int) -> Struct:
    batches = new_structs(1, BATCH)
    batch, game = batches[0], tables.game[0]
    batch["on_trips"], batch["trips"] = True, trips
    for name in (
        "bankroll",
        "least",
        "table_max",
        "length",
        "round_time",
        "spot_time",
        "search_time",
        "side_stake",
    ):
        batch[name] = getattr(terms, name)
    batch["low"] = max(terms.least * game["hands"] - HAIR, terms.bankroll - terms.stop_loss + HAIR)
    batch["high"], batch["to_stake"] = terms.bankroll + terms.stop_win - HAIR, terms.to_stake - HAIR
    batch["resizes"] = terms.resizes
    batch["by_count"] = terms.system == BETTING_SYSTEMS["flat"] and (
        game["counting"] or terms.resizes
    )
    counts = range(game["lowest_count"], game["lowest_count"] + game["counts"])
    batch["ramp"][: len(counts)] = [float(terms.ramp.bet(count)) for count in counts]
    _fill_system(batch, terms.system)
    return batches


def _fill_system(batch: Struct, system: BettingSystem) -> None:
    """The next stake is `keeps` × the last wanted, plus `times` × the last made, plus `adds`."""
    sequence, (lost, pushed, won) = np.array(system.sequence, float), range(3)
    steps = np.arange(len(sequence))
    batch["progresses"], batch["target"] = system != BETTING_SYSTEMS["flat"], system.target
    batch["first_stake"] = sequence[0]
    batch["keeps"][pushed], batch["next_step"][pushed, steps] = 1, steps
    for result, reaction in ((lost, system.after_loss), (won, system.after_win)):
        if reaction.steps is not None:
            batch["next_step"][result, steps] = np.maximum(0, steps + reaction.steps) % len(steps)
        batch["times"][result] = reaction.times
        batch["adds"][result, steps] = reaction.plus if reaction.times else sequence
    if system.cancels:
        batch["line_length"], batch["first_line"][steps] = len(sequence), sequence
