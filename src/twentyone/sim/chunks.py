"""Cutting a run into chunks of whole shoes, and adding them up.

A seed fixes one endless sequence of shoes, and a run is its first so many rounds. A chunk is a
stretch of whole shoes, so that none ends in an unfinished one; only the run's very last shoe stops
short, as a player's would. Nothing here depends on who plays a chunk, or when.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.sim.kernel import play_batches
from twentyone.sim.layout import FLOOR, IDLE_BIN, LANES, OUTCOMES, Record
from twentyone.sim.tables import Tables
from twentyone.sim.tally import Tally

CHUNKS_PER_RUN = 512
SMALLEST_CHUNK, LARGEST_CHUNK = 2**20, 2**22
"""In hands: enough to hide the cost of handing one out, and few enough to stop in a moment."""
_FEWEST_CARDS_IN_A_ROUND = 3
_CARDS_IN_A_HAND = 2.7
_NO_QUOTA = 2**16 - 1


def batches_per_chunk(tables: Tables, rounds: int) -> int:
    game = tables.game[0]
    hands = min(max(rounds // CHUNKS_PER_RUN, SMALLEST_CHUNK), LARGEST_CHUNK)
    # Opening a shoe is work too, which tells when it is shuffled after every round.
    hands_per_shoe = game["cut"] / _CARDS_IN_A_HAND / 2 + 2 * game["seats"]
    return max(1, int(hands / hands_per_shoe / LANES))


def new_floor() -> Record:
    floors = np.zeros(1, FLOOR)
    floors[0]["quota"] = _NO_QUOTA
    return floors


def play_chunk(tables: Tables, seed: int, batches: range, limit: int) -> Tally:
    """Plays these batches, shoe after shoe, but stops after `limit` rounds."""
    floors = new_floor()

    def play(first: int, stop: int, enough: int) -> int:
        key = np.uint64(seed)
        return play_batches(tables.game, tables.choices, floors, key, first, stop, enough)

    longest_batch = LANES * (int(tables.game[0]["cut"]) // _FEWEST_CARDS_IN_A_ROUND + 1)
    batch = play(batches.start, batches.stop, limit - longest_batch)
    while batch < batches.stop and floors[0]["played"] < limit:
        before = floors.copy()
        play(batch, batch + 1, limit)
        if floors[0]["played"] > limit:
            # Its shoes were played side by side. Play them again, as far as they go end to end.
            rounds = floors[0]["rounds"].astype(np.int64)
            left = limit - before[0]["played"] - (rounds.cumsum() - rounds)
            before[0]["quota"] = left.clip(0, _NO_QUOTA)
            floors = before
            play(batch, batch + 1, limit)
        batch += 1
    floor, counts = floors[0], tables.game[0]["counts"]
    return Tally(
        outcomes_by_count(floor)[:counts].copy(),
        floor["by_shoe"].copy(),
        floor["by_batch"][:counts].copy(),
    )


def outcomes_by_count(floor: Record) -> NDArray[np.int64]:
    outcomes: NDArray[np.int64] = floor["bins"][:IDLE_BIN].reshape(-1, OUTCOMES)
    return outcomes
