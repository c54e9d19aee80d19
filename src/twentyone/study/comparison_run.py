"""Playing the games of a comparison by turns, so that a stop leaves some rounds of each."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from itertools import islice

from twentyone.exact.removal import effects_of_removal
from twentyone.sim.run.workers import Threads
from twentyone.study.comparison import Comparison
from twentyone.study.games import ComparedGame
from twentyone.study.ranking import ranked
from twentyone.study.simulation_run import SimulationRun, Steps
from twentyone.text.errors import TwentyoneError

_HEAD_START = 3
"""After this many steps a run has handed out chunks in advance."""


class ComparisonRun:
    def __init__(self, games: Sequence[ComparedGame]) -> None:
        self._games = games
        self._runs: list[SimulationRun] = []

    def steps(self) -> Steps:
        """A step is a turn for every game. While they are being set up, it yields (0, 0).

        Setting up is Python's work, on one thread, so the others play the earlier games meanwhile.
        """
        with ExitStack() as stack:
            threads = stack.enter_context(closing(Threads(self._games[0].play.options.workers)))
            turns, latest = [], []
            for game in self._games:
                self._runs.append(run := SimulationRun(game.play, threads))
                turns.append(stack.enter_context(closing(run.steps())))
                latest.append(list(islice(turns[-1], _HEAD_START))[-1])
                if game.play.count:
                    effects_of_removal(game.play.options.rules)  # They are kept for the result.
                yield 0, 0
            while True:
                yield sum(done for done, _ in latest), sum(total for _, total in latest)
                if not any(steps := [next(turn, None) for turn in turns]):
                    return
                latest = [
                    step or (done, done) for step, (done, _) in zip(steps, latest, strict=True)
                ]

    @property
    def has_rounds(self) -> bool:
        return len(self._runs) == len(self._games) and all(run.has_rounds for run in self._runs)

    def result(self) -> Comparison:
        if not self.has_rounds:
            raise TwentyoneError("the run was stopped before any round was played")
        names, places = [game.name for game in self._games], [game.place for game in self._games]
        return ranked([run.result() for run in self._runs], names, places)
