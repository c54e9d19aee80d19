"""Handing chunks out, and taking them back in order."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from twentyone.sim.chunks import batches_per_chunk, play_chunk
from twentyone.sim.tables import Tables
from twentyone.sim.tally import Tally

AHEAD_PER_WORKER = 4
"""Chunks handed out in advance, so that one slow worker does not leave the others idle."""


class Pending(Protocol):
    def result(self) -> Tally: ...


@dataclass(frozen=True)
class Crew:
    """Workers who play chunks. `submit` takes what `play_chunk` does after its tables."""

    workers: int
    submit: Callable[[int, range, int], Pending]


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def threads(tables: Tables, workers: int | None) -> Iterator[Crew]:
    """A crew on this machine. More threads than cores would only make it slower to stop."""
    play_chunk(tables, 0, range(0), 0)  # Compiles or loads the kernel, before any clock starts.
    size = min(workers or cores(), cores())
    pool = ThreadPoolExecutor(size)
    try:
        yield Crew(size, lambda *chunk: pool.submit(play_chunk, tables, *chunk))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def chunk_tallies(tables: Tables, crew: Crew, seed: int, rounds: int) -> Iterator[Tally]:
    """The chunks that make up the seed's first `rounds` rounds."""
    size = batches_per_chunk(tables, rounds)
    chunks = (range(first, first + size) for first in count(0, size))
    ahead: deque[tuple[range, Pending]] = deque()
    wanted = 2 * crew.workers - 1
    while rounds:
        while len(ahead) < wanted:
            batches = next(chunks)
            ahead.append((batches, crew.submit(seed, batches, rounds)))
        batches, pending = ahead.popleft()
        tally = pending.result()
        if tally.rounds > rounds:  # It was handed out before anyone knew that it was the last.
            tally = crew.submit(seed, batches, rounds).result()
        rounds -= tally.rounds
        wanted = min(AHEAD_PER_WORKER * crew.workers, rounds // max(1, tally.rounds) + 1)
        yield tally
