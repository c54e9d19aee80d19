"""Playing the games of a comparison by turns, so that a stop leaves some rounds of each."""

import math
from collections.abc import Sequence
from contextlib import ExitStack, closing

from twentyone.exact.removal import effects_of_removal
from twentyone.sim.run.workers import Threads
from twentyone.study.comparison import Comparison
from twentyone.study.games import ComparedGame
from twentyone.study.ranking import ranked
from twentyone.study.simulation_run import FIT_ADJUSTED, SimulationRun, Steps
from twentyone.text.errors import TwentyoneError

_ROUNDS_IN_A_SET_UP = 10**7
"""About what a thread plays while a game is set up."""


class ComparisonRun:
    def __init__(self, games: Sequence[ComparedGame]) -> None:
        self._games = games
        self._runs: dict[int, SimulationRun] = {}

    def steps(self) -> Steps:
        """A step is a turn for every game. While they are being set up, it yields (0, 0).

        Setting up is Python's work, on one thread, so the others play the first game meanwhile.
        That is the one with the fewest decks, which as a rule needs the most rounds.
        """
        with ExitStack() as stack:
            threads = stack.enter_context(closing(Threads(self._games[0].play.options.workers)))
            turns, latest = [], []
            for at, game in sorted(enumerate(self._games), key=lambda each: _decks(each[1])):
                with threads.taking_a_core():
                    run = self._runs[at] = SimulationRun(game.play, threads)
                    turns.append(turn := stack.enter_context(closing(run.steps())))
                    latest.append(next(turn))
                has_others = threads.size > 1 and not callable(game.play.options.strategy)
                if has_others and len(turns) == 1:
                    latest[0] = _head_start(run, turn, len(self._games) - 1)
                if game.play.count:
                    with threads.taking_a_core():  # They are kept for the result.
                        effects_of_removal(game.play.options.rules)
                yield 0, 0
            while any(steps := [next(turn, None) for turn in turns]):
                latest = [
                    step or (done, done) for step, (done, _) in zip(steps, latest, strict=True)
                ]
                yield sum(done for done, _ in latest), sum(total for _, total in latest)

    @property
    def has_rounds(self) -> bool:
        return sum(run.has_rounds for run in self._runs.values()) == len(self._games)

    def result(self) -> Comparison:
        if not self.has_rounds:
            raise TwentyoneError("the run was stopped before any round was played")
        names, places = [game.name for game in self._games], [game.place for game in self._games]
        return ranked([run.result() for _, run in sorted(self._runs.items())], names, places)


def _head_start(run: SimulationRun, turn: Steps, set_ups: int) -> tuple[int, int]:
    """Leaves the workers enough to play during so many set-ups. Gives the last step."""
    step = 0, 0
    for step in turn:
        if step[0] >= FIT_ADJUSTED:  # From here the run has a fair idea of its length.
            break
    run.to_play_ahead = _ROUNDS_IN_A_SET_UP * set_ups
    step, run.to_play_ahead = next(turn, step), 0
    return step


def _decks(game: ComparedGame) -> float:
    decks = game.play.options.rules.decks
    return math.inf if decks == "infinite" else decks
