"""`twentyone play`."""

from contextlib import closing
from importlib import import_module
from threading import Thread
from typing import Annotated

from cyclopts import Parameter

from twentyone.cli.dialogue import on_a_terminal, warn
from twentyone.cli.options import NO_FLAGS, RuleFlags, Signed
from twentyone.cli.plain_table import PlainTable
from twentyone.coach.database import record_path
from twentyone.coach.decision import read_standard
from twentyone.coach.record import Record
from twentyone.coach.sitting import Settings, Sitting
from twentyone.coach.solver import BackgroundSolver, Solver
from twentyone.coach.table import read_money
from twentyone.text.errors import InputError
from twentyone.text.numbers import number, seed_or_new

PATIENCE = 1.5
"""The most seconds that a person is kept waiting for the solver."""
SLOWEST_PACE = 5


def play(
    *,
    plain: Annotated[bool, Parameter(negative=())] = False,
    seed: str | None = None,
    bankroll: str | None = None,
    bet: str | None = None,
    coach: bool = True,
    judge: str | None = None,
    count: Signed = None,
    indices: str | None = None,
    counting: str | None = None,
    pace: str = "0.25",
    flags: RuleFlags = NO_FLAGS,
) -> None:
    """Play at a table, with a coach that prices every mistake.

    The game uses no real money, and the house wins in the long run.

    Example: twentyone play --rules vegas-strip --counting ask

    Parameters
    ----------
    plain
        Play line by line, as happens anyway without a terminal.
    seed
        Practise on cards that repeat. Nothing is saved.
    bankroll
        Start with this much, instead of the saved bankroll (at first 1000).
    bet
        The first bet, instead of the last one made (at first 10).
    coach
        Say what each mistake cost.
    judge
        What the coach goes by: basic (the default), count (with indices) or perfect (the shoe).
    count
        The count system: hi-lo unless given.
    indices
        The indices to judge by: a name or a file. For hi-lo, the Illustrious 18 and Fab 4.
    counting
        hide, show or ask: whether the count is shown, or asked for now and then.
    pace
        Seconds between cards on the full-screen table; 0 deals at once.
    """
    standard = read_standard(judge or ("count" if indices else "basic"), count, indices)
    shown = counting or ("show" if count else "hide")
    settings = Settings(flags.read(), standard, coach).counted(shown)
    practice = None if seed is None else seed_or_new(seed)
    money = None if bankroll is None else read_money("bankroll", bankroll)
    first_bet = None if bet is None else read_money("bet", bet)
    if money and first_bet and first_bet > money:
        raise InputError(f"a bet of {bet} is more than the bankroll of {bankroll}")
    if not 0 <= (seconds := number("pace", pace)) <= SLOWEST_PACE:
        raise InputError(f"pace must be from 0 to {SLOWEST_PACE} seconds, not {pace}")
    # A script is given every verdict in its place, so that a seed repeats line for line.
    patience = PATIENCE if on_a_terminal() or not coach else None
    full_screen = on_a_terminal() and not plain
    loading = Thread(target=import_module, args=["twentyone.tui.table"])
    if full_screen:  # It loads while SQLite checks the record, which takes as long if that is big.
        loading.start()
    with (
        closing(Record(record_path() if practice is None else None)) as record,
        closing(Solver() if patience is None else BackgroundSolver()) as solver,
    ):
        sitting = Sitting(settings, record, solver, seed=practice, bankroll=money)
        if first_bet is not None:
            sitting.table.set_bet(first_bet)
        try:
            if not full_screen:
                PlainTable(sitting, patience if on_a_terminal() else None).run()
            else:
                loading.join()  # Two threads in one cycle of imports would see half-made modules.
                from twentyone.tui.app import TwentyoneApp
                from twentyone.tui.table import TableScreen

                TwentyoneApp(TableScreen(sitting, float(seconds))).run()
        except KeyboardInterrupt:
            print("", *sitting.farewell(0), sep="\n")
            raise
        print(*sitting.farewell(patience), sep="\n")
        warn(sitting.take_warning())
