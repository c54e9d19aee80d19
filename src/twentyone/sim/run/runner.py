"""Playing a setup, a chunk of rounds at a time."""

import time
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, contextmanager

from twentyone.risk.ledger import Ledger
from twentyone.risk.setup import Setup
from twentyone.risk.tally import Floats, Tally
from twentyone.sim.run.chunks import play_chunk
from twentyone.sim.run.refereed import refereed_sums
from twentyone.sim.run.workers import Outlook, PlayChunk, Threads, Workers, chunk_sums, threads
from twentyone.sim.tables.build import KernelTables, tables_for


def workers_for(
    tables: KernelTables, workers: int | Threads | None, scheduler: str | None, job: PlayChunk
) -> AbstractContextManager[Workers]:
    if scheduler is None:
        return threads(tables, workers, job)
    from twentyone.sim.run.cluster import cluster  # It loads asyncio and ssl.

    return cluster(tables, scheduler, job)


class Run:
    """The rounds of one setup. However `play` is ended, this holds those that were finished."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.tally = setup, Tally(setup)
        self.seconds, self.workers = 0.0, 1
        self.outlook = Outlook()

    def ledger(self) -> Ledger:
        return Ledger.of(self.tally, self.setup)

    def play(
        self, seed: int, rounds: int, workers: int | Threads | None, scheduler: str | None
    ) -> Generator[int, None, None]:
        """Yields the rounds done: 0 as play begins, and then the same for a seed on any workers."""
        with self._chunks(seed, rounds, workers, scheduler) as chunks:
            began = time.perf_counter()
            yield 0
            for sums in chunks:
                self.seconds = time.perf_counter() - began
                self.tally.add(sums)
                yield self.tally.rounds

    @contextmanager
    def _chunks(
        self, seed: int, rounds: int, workers: int | Threads | None, scheduler: str | None
    ) -> Iterator[Iterator[Floats]]:
        if self.setup.player:
            yield refereed_sums(self.setup, self.setup.player, seed, rounds)
            return
        tables = tables_for(self.setup)
        with workers_for(tables, workers, scheduler, play_chunk) as pool:
            self.workers = pool.size
            yield chunk_sums(tables, pool, seed, rounds, self.outlook)
