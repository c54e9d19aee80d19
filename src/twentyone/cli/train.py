"""`twentyone train`."""

from contextlib import closing
from typing import Annotated

from cyclopts import Parameter

from twentyone.cli.dialogue import on_a_terminal, warn
from twentyone.cli.options import NO_FLAGS, RuleFlags, Signed
from twentyone.cli.plain_trainer import run_drill
from twentyone.coach.database import record_path
from twentyone.coach.decision import read_standard
from twentyone.coach.drills import DRILLS, FASTEST, SLOWEST, Trainer
from twentyone.coach.record import Record
from twentyone.coach.solver import BackgroundSolver, Solver
from twentyone.text.errors import InputError, one_of
from twentyone.text.numbers import number, seed_or_new, whole

_OTHER_NAMES = {"all": "basic", "pair": "pairs", "index": "indices", "true": "true-count"}


def train(
    drill: str = "basic",
    *,
    plain: Annotated[bool, Parameter(negative=())] = False,
    seed: str | None = None,
    questions: str | None = None,
    count: Signed = None,
    indices: str | None = None,
    speed: str = "1",
    cards: str = "10",
    flags: RuleFlags = NO_FLAGS,
) -> None:
    """Drill what costs you most: basic strategy, the count, or index plays.

    Example: twentyone train count --speed 2

    Parameters
    ----------
    drill
        basic (all of the chart), hard, soft, pairs, count, true-count or indices.
    plain
        Ask line by line, as happens anyway without a terminal.
    seed
        Practise on questions that repeat. Nothing is saved.
    questions
        Stop after this many.
    count
        The count system: hi-lo unless given.
    indices
        The indices to drill: a name or a file. For hi-lo, the Illustrious 18 and Fab 4.
    speed
        Cards a second, in the count drill.
    cards
        Cards between questions, in the count drill.
    """
    name = one_of("drill", _OTHER_NAMES.get(drill.lower(), drill), DRILLS)
    rules, standard = flags.read(), read_standard("basic", count, indices)
    practice = None if seed is None else seed_or_new(seed)
    limit = None if questions is None else whole("questions", questions, 1, 10**6)
    run_length = whole("cards", cards, 1, 1000)
    if not SLOWEST <= (pace := number("speed", speed)) <= FASTEST:
        raise InputError(f"speed must be from {SLOWEST} to {FASTEST} cards a second, not {speed}")
    with (
        closing(Record(record_path() if practice is None else None)) as record,
        closing(BackgroundSolver() if on_a_terminal() else Solver()) as solver,
    ):
        trainer = Trainer(rules, standard, record, solver, seed=practice, run_length=run_length)
        trainer.start(name)
        try:
            if plain or not on_a_terminal():
                run_drill(trainer, float(pace), limit)
            else:
                from twentyone.tui.app import TwentyoneApp
                from twentyone.tui.trainer import TrainerScreen

                TwentyoneApp(TrainerScreen(trainer, float(pace), limit)).run()
        except KeyboardInterrupt:
            print("", *trainer.farewell(), sep="\n")
            raise
        print(*trainer.farewell(), sep="\n")
        warn(record.take_warning())
