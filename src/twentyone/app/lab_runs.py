"""The lab's runs: one at a time, in a worker, with progress and a way to stop.

A Web Worker hears nothing while it computes. So a run is a series of short calls to the worker,
which keeps the comparison between them, and to stop the run is to make no more of them.
"""

import asyncio
import os
import pickle
import time
from collections.abc import Generator, Mapping
from dataclasses import replace
from secrets import token_hex
from typing import Any

from twentyone.app.app import App, BusyError
from twentyone.flow.worker import Worker, WorkerLostError
from twentyone.game.rules import Rules
from twentyone.study.comparison import Comparison
from twentyone.study.early_end import Stepped
from twentyone.study.games import ComparedGame, for_game, read_games
from twentyone.text.errors import InputError
from twentyone.text.numbers import seed_or_new

RUNS_KEPT = 6
CALL_SECONDS = 0.15

NamedGames = list[tuple[str, Rules]]

_under_way: dict[str, tuple[Stepped[Comparison], Generator[tuple[int, int], None, None]]] = {}
"""In the worker: a run by its name, and its steps."""


class RunLostError(WorkerLostError):
    """The worker has been replaced since the run began."""


class LabRun:
    """`progress` is the rounds done and to do. Both are 0 until play begins."""

    def __init__(self, worker: Worker, games: NamedGames, arguments: Mapping[str, Any]) -> None:
        self.name = token_hex(8)
        self.games, self.arguments = games, arguments
        self.progress = 0, 0
        self.stopped = False
        self._worker = worker
        self._task = asyncio.create_task(self._play())
        self._task.add_done_callback(lambda task: task.cancelled() or task.exception())

    @property
    def finished(self) -> bool:
        return self._task.done()

    @property
    def failed(self) -> bool:
        return self.finished and self._task.exception() is not None

    def stop(self) -> None:
        self.stopped |= not self.finished

    def result(self) -> bytes:
        """A pickled comparison, since only workers load what it takes to read one."""
        if not self.finished:
            raise InputError("that run has not finished")
        return self._task.result()

    async def _play(self) -> bytes:
        """A run whose worker is lost starts again, once."""
        try:
            return await self._play_from_the_start()
        except RunLostError:
            return await self._play_from_the_start()

    async def _play_from_the_start(self) -> bytes:
        def call(function: Any, *arguments: object) -> asyncio.Future[Any]:
            return asyncio.wrap_future(self._worker.submit(function, self.name, *arguments))

        try:
            await call(_begin, self.games, self.arguments)
            while not self.stopped and (step := await call(_advance)):
                self.progress = step
            comparison: bytes = await call(_end)
        except WorkerLostError:
            self.progress = 0, 0
            raise
        return comparison


class Lab:
    def __init__(self, app: App) -> None:
        self._worker = app.workers.lab
        self._runs: dict[str, LabRun] = {}

    def start(self, games: NamedGames, arguments: Mapping[str, Any]) -> str:
        """The run's name. A question that is being answered, or has been, keeps its run."""
        for run in self._runs.values():
            same = (run.games, run.arguments) == (games, arguments)
            if same and not run.stopped and not run.failed:
                return run.name
        if self.running():
            raise BusyError("the lab makes one run at a time: wait for the other, or stop it")
        if len(self._runs) == RUNS_KEPT:
            del self._runs[next(iter(self._runs))]
        run = LabRun(self._worker, games, arguments)
        self._runs[run.name] = run
        return run.name

    def running(self) -> str | None:
        return next((run.name for run in self._runs.values() if not run.finished), None)

    def __getitem__(self, name: str) -> LabRun:
        if name not in self._runs:
            raise InputError("that run is gone, as the lab keeps only its latest: run it again")
        return self._runs[name]


def compared_games(games: NamedGames, arguments: Mapping[str, Any]) -> list[ComparedGame]:
    """Two games that are alike both stay, since each may be given its own limits after the run."""
    shared = {**arguments, "seed": seed_or_new(arguments.get("seed"))}
    return [
        replace(game, name=name, place=place)
        for place, (name, rules) in enumerate(games)
        for game in read_games(rules, **for_game(shared, place, len(games)))
    ]


def _begin(name: str, games: NamedGames, arguments: Mapping[str, Any]) -> None:
    from twentyone.study.comparison_run import ComparisonRun  # It loads NumPy.

    spare_cores = max(1, (os.cpu_count() or 1) - 1)
    run = ComparisonRun(compared_games(games, {**arguments, "workers": spare_cores}))
    _under_way.clear()
    _under_way[name] = run, run.steps()


def _advance(name: str) -> tuple[int, int] | None:
    """Plays for a moment, and gives the progress, or `None` if no round was left to play."""
    _, steps = _held(name)
    deadline, progress = time.monotonic() + CALL_SECONDS, None
    for progress in steps:  # noqa: B007
        if time.monotonic() > deadline:
            break
    return progress


def _end(name: str) -> bytes:
    run, steps = _held(name)
    del _under_way[name]
    steps.close()
    return pickle.dumps(run.result())


def _held(name: str) -> tuple[Stepped[Comparison], Generator[tuple[int, int], None, None]]:
    if name not in _under_way:
        raise RunLostError("the run was lost twice, perhaps for want of memory")
    return _under_way[name]
