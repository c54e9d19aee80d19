"""Cutting a run into lots of whole shoes, and playing a chunk of them.

A seed fixes one endless sequence of shoes, and a run is its first so many rounds: only its very
last shoe stops short, as a player's would. A lot is the unit that errors are taken from. The first
is one shoe and they grow, so that a short run has many and a long one wastes no lanes. Nothing
here depends on who plays a lot, or when.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.risk import tally
from twentyone.risk.tally import ByCount, Floats, Overall
from twentyone.sim.kernel.entry import play_lots
from twentyone.sim.kernel.layout import BATCH, LANES, LOT, NO_QUOTA, Struct, new_structs
from twentyone.sim.tables.build import KernelTables
from twentyone.sim.tables.control_variates import CARDS_IN_A_HAND

_LOTS_A_LANE = 4
_LOTS_OF_GROWTH = 2500
"""Lots gain a lane after every few, and then gain batches evenly over this many."""
_HANDS_IN_A_LOT = 2**17
_MOST_BATCHES = 2**10


def hands_in_a_shoe(tables: KernelTables) -> float:
    """A measure of work. Opening a shoe counts too, which tells if every round has its own."""
    game = tables.game[0]
    return float(game["cut"] / CARDS_IN_A_HAND / 2 + 2 * (game["most_spots"] + game["others"]))


def shoes_in(tables: KernelTables, lots: range) -> NDArray[np.int64]:
    numbers = np.arange(lots.start, lots.stop, dtype=np.int64)
    most = np.clip(_HANDS_IN_A_LOT // (LANES * hands_in_a_shoe(tables)), 1, _MOST_BATCHES)
    batches = np.clip((numbers - _LOTS_A_LANE * LANES) * most // _LOTS_OF_GROWTH + 1, 1, most)
    lanes = np.minimum(1 + numbers // _LOTS_A_LANE, LANES)
    shoes: NDArray[np.int64] = lanes * batches.astype(np.int64)
    return shoes


def new_lots(tables: KernelTables, lots: range) -> Struct:
    records, shoes = np.zeros(len(lots), LOT), shoes_in(tables, lots)
    records["first"] = np.arange(lots.start, lots.stop, dtype=np.int64) * _MOST_BATCHES
    records["stop"] = records["first"] + (shoes + LANES - 1) // LANES
    records["quota"] = np.where(np.arange(LANES) < shoes[:, None], NO_QUOTA, 0)
    return records


def play_records(
    tables: KernelTables, seed: int, lots: Struct, enough: int
) -> tuple[Struct, Struct]:
    """The lots that were begun, with their sums, and the last batch as it was left."""
    batches = new_structs(1, BATCH)
    begun = play_lots(*tables.arrays, batches, np.uint64(seed), lots, enough)
    return lots[:begun], batches[0]


def play_chunk(tables: KernelTables, seed: int, lots: range, limit: int) -> Floats:
    """The sums of these lots, played shoe after shoe, but for no more than `limit` rounds."""
    played, batch = play_records(tables, seed, new_lots(tables, lots), limit)
    if spare := max(0, batch["played"] - limit):
        # The last batch's shoes were played side by side. Play them again, as if end to end.
        last, rounds = new_lots(tables, lots[len(played) - 1 :][:1]), batch["rounds"].astype(int)
        last["stop"] = batch["number"]
        last["quota"] = (rounds.sum() - spare - (rounds.cumsum() - rounds)).clip(0, rounds)
        played[-1:] = play_records(tables, seed, last, limit)[0]
    return sums_of(tables.game[0], played)


def sums_of(game: Struct, lots: Struct) -> Floats:
    """From the kernel's keys and ticks to the tally's counts and bets."""
    keys, counts, tick = game["leave"], game["counts"], game["tick"]
    by_key = lots["by_key"][:, :keys].copy()
    drift = lots["drift"][:, : 2 * (keys + 1)].reshape(len(lots), keys + 1, 2)
    by_key[..., ByCount.DRIFT_IN_DEALT :] = drift[:, :keys]
    by_key[..., ByCount.NET] *= tick
    by_key[..., ByCount.SQUARES] *= tick**2
    sums = tally.new_sums(len(lots), counts)
    tally.by_count(sums)[:, 1] = by_key[:, :counts]
    tally.by_count(sums)[:, 0, : keys - counts] = by_key[:, counts:]
    tally.by_side(sums)[:] = lots["by_side"][:, :counts]
    tally.overall(sums)[:], tally.results(sums)[:] = lots["overall"], lots["results"]
    tally.overall(sums)[:, Overall.DRIFT_IN_DEPARTURES] = drift[:, keys, 0]
    return sums
