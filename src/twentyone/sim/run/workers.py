"""Handing chunks out, and taking them back in order."""

import math
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from threading import Condition
from typing import Protocol
from weakref import WeakSet

import numpy as np

from twentyone.risk.tally import Floats, rounds_in
from twentyone.sim.run.chunks import hands_in_a_shoe, play_chunk, shoes_in
from twentyone.sim.tables.build import KernelTables

AHEAD_PER_WORKER = 4
"""Chunks handed out in advance, so that one slow worker does not leave the others idle."""
FIRST_CHUNK = range(96)
MOST_LOTS = 256
LARGEST_CHUNK = 2**22
"""In hands: enough to hide the cost of handing one out, and few enough to stop in a moment."""
COST_OF_ADJUSTING = 4
"""About how many plain hands take as long as one whose luck is weighed."""


PlayChunk = Callable[..., Floats]
"""Plays one piece of a run, such as `play_chunk` does. Its first argument is the tables."""


class Pending(Protocol):
    def result(self) -> Floats: ...


@dataclass(frozen=True)
class _Deferred:
    """A chunk that is played when its result is asked for, by whoever asks."""

    result: Callable[[], Floats]


@dataclass(frozen=True)
class Workers:
    """Threads or a cluster. `submit` takes what their `PlayChunk` does after its tables."""

    size: int
    submit: Callable[..., Pending]


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads:
    """Threads that several runs may share. More than the cores would only be slower to stop.

    With just one there is no pool: whoever waits for a chunk plays it, so none is played in vain.
    """

    def __init__(self, workers: int | None) -> None:
        has_threads = sys.platform != "emscripten"
        self.size = min(workers or cores(), cores()) if has_threads else 1
        self._pool = ThreadPoolExecutor(self.size) if self.size > 1 else None
        self._free, self._changed = self.size, Condition()

    @contextmanager
    def taking_a_core(self, *, wait: bool = False) -> Iterator[None]:
        """For work beside the pool's, which plays one chunk fewer at a time meanwhile."""
        with self._changed:
            self._changed.wait_for(lambda: self._free > 0 or not wait)
            self._free -= 1
        try:
            yield
        finally:
            with self._changed:
                self._free += 1
                self._changed.notify()

    @contextmanager
    def playing(self, tables: KernelTables, job: PlayChunk) -> Iterator[Workers]:
        """At the end, the chunks that have not begun are dropped."""
        play_chunk(tables, 0, range(0), 0)  # Compiles or loads the kernel, before any clock starts.
        futures: WeakSet[Future[Floats]] = WeakSet()

        def play(*chunk: object) -> Floats:
            with self.taking_a_core(wait=True):
                return job(tables, *chunk)

        def submit(*chunk: object) -> Pending:
            if self._pool is None:
                return _Deferred(partial(job, tables, *chunk))
            futures.add(future := self._pool.submit(play, *chunk))
            return future

        try:
            yield Workers(self.size, submit)
        finally:
            for future in futures:
                future.cancel()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)


@contextmanager
def threads(
    tables: KernelTables, workers: int | Threads | None, job: PlayChunk
) -> Iterator[Workers]:
    """Workers on this machine: those that are given, or so many for this run alone."""
    with ExitStack() as stack:
        if not isinstance(workers, Threads):
            workers = stack.enter_context(closing(Threads(workers)))
        yield stack.enter_context(workers.playing(tables, job))


@dataclass
class Outlook:
    """What a run's owner knows of its length. It may change this between steps."""

    expected: float = math.inf
    """No chunk that begins past this round is handed out ahead, since it may never be wanted."""
    in_advance: int = 0
    """The next step hands out the rounds up to this one, to be played while nobody waits."""


def chunk_sums(
    tables: KernelTables, workers: Workers, seed: int, rounds: int, outlook: Outlook
) -> Iterator[Floats]:
    """The chunks that make up the seed's first `rounds` rounds. Workers do not change them."""
    sums = workers.submit(seed, FIRST_CHUNK, rounds).result()
    yield sums
    done = int(rounds_in(sums).sum())
    first_shoes = shoes_in(tables, FIRST_CHUNK).sum()
    chunks, in_a_shoe = _chunks(tables, rounds * first_shoes / max(1, done)), done / first_shoes
    ahead: deque[tuple[range, float, Pending]] = deque()
    wanted = 2 * workers.size - 1

    def has_room() -> bool:
        handed_out = done + in_a_shoe * sum(shoes for _, shoes, _ in ahead)
        most = rounds if len(ahead) < wanted else outlook.in_advance
        return bool(handed_out < min(most, rounds, outlook.expected))

    while done < rounds:
        while not ahead or has_room():
            lots, shoes = next(chunks)
            ahead.append((lots, shoes, workers.submit(seed, lots, rounds - done)))
        lots, _, pending = ahead.popleft()
        sums = pending.result()
        reached = done + rounds_in(sums).cumsum()
        if reached[-1] > rounds:  # It was handed out before anyone knew that it was the last.
            whole = int(np.searchsorted(reached, rounds))
            left = rounds - int(reached[whole - 1] if whole else done)
            sums = np.vstack([sums[:whole], workers.submit(seed, lots[whole:][:1], left).result()])
        done = int(reached[-1])
        wanted = min(wanted + 1, AHEAD_PER_WORKER * workers.size)
        yield sums


def _chunks(tables: KernelTables, shoes_needed: float) -> Iterator[tuple[range, float]]:
    """Each chunk after the first, and its number of shoes.

    They grow with the run, so that one for a precision stops soon after it is reached, and shrink
    near its end, so that little is played in vain.
    """
    first, shoes = FIRST_CHUNK.stop, float(shoes_in(tables, FIRST_CHUNK).sum())
    largest = LARGEST_CHUNK / hands_in_a_shoe(tables)
    usual = largest / (COST_OF_ADJUSTING if tables.game[0]["adjusting"] else 1)
    while True:
        size = max(min(shoes / 4, usual), min(shoes / 128, largest))
        size = min(size, max(abs(shoes_needed - shoes) / 2, usual / 8))
        reached = shoes_in(tables, range(first, first + MOST_LOTS)).cumsum()
        lots = min(1 + int(np.searchsorted(reached, size)), MOST_LOTS)
        shoes += reached[lots - 1]
        yield range(first, first + lots), float(reached[lots - 1])
        first += lots
