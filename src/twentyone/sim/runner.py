"""Playing a plan to the end, or to Ctrl-C."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from twentyone.sim.plan import Plan
from twentyone.sim.refereed import refereed_tallies
from twentyone.sim.tables import build_tables
from twentyone.sim.tally import Tally
from twentyone.text.errors import SchedulerLostError

Progress = Callable[[int], None]
"""Is told the rounds done so far: 0 as play begins."""


@dataclass(frozen=True)
class Run:
    tally: Tally
    seconds: float
    workers: int
    interrupted: bool
    lost: SchedulerLostError | None = None


def play(
    plan: Plan,
    seed: int,
    rounds: int,
    progress: Progress,
    workers: int | None,
    scheduler: str | None,
) -> Run:
    if plan.player:
        return _add_up(refereed_tallies(plan, plan.player, seed, rounds), 1, progress)
    from twentyone.sim.crew import chunk_tallies, threads

    tables = build_tables(plan)
    if scheduler is None:
        hiring = threads(tables, workers)
    else:
        from twentyone.sim.cluster import cluster

        hiring = cluster(tables, scheduler)
    with hiring as crew:
        return _add_up(chunk_tallies(tables, crew, seed, rounds), crew.workers, progress)


def _add_up(tallies: Iterator[Tally], workers: int, progress: Progress) -> Run:
    """Ctrl-C or a lost scheduler ends the run with the rounds done so far, if there are any."""
    total, interrupted, lost, began = None, False, None, time.perf_counter()
    try:
        progress(0)
        for tally in tallies:
            total = tally if total is None else total + tally
            progress(total.rounds)
    except KeyboardInterrupt:
        interrupted = True
    except SchedulerLostError as error:
        interrupted, lost = True, error
    if total is None:
        raise lost or KeyboardInterrupt
    return Run(total, time.perf_counter() - began, workers, interrupted, lost)
