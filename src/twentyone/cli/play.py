"""`twentyone play`."""

from contextlib import closing, suppress
from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module
from threading import Thread
from typing import Annotated

from cyclopts import Group, Parameter

from twentyone.cli.dialogue import on_a_terminal, warn
from twentyone.cli.options import NO_FLAGS, RuleFlags, Signed
from twentyone.cli.plain_table import PlainTable
from twentyone.coach.decision import read_standard
from twentyone.flow.remembered import remembered_settings
from twentyone.flow.settings import Settings
from twentyone.flow.solver import BackgroundSolver, Solver
from twentyone.flow.stake import MINIMUM_BET, Stake, read_money, read_side_stake
from twentyone.flow.table import Table
from twentyone.flow.table_prompts import AskBuyIn, Notice, Place
from twentyone.game.seats import MAX_SEATS
from twentyone.record.database import record_path
from twentyone.record.record import Record
from twentyone.report.coaching import farewell
from twentyone.report.figures import money
from twentyone.strategy.count import read_count
from twentyone.text.errors import InputError
from twentyone.text.numbers import number, seed_or_new

PATIENCE = 1.5
"""The most seconds that a person is kept waiting for the solver."""
SLOWEST_PACE = 5


@Parameter(name="*", group=Group("The coach and the count", sort_key=5))
@dataclass(frozen=True, kw_only=True)
class CoachFlags:
    """What the coach goes by.

    Parameters
    ----------
    coach
        Say what each mistake cost.
    judge
        What the coach goes by: basic (the default), simple, count (with indices) or perfect.
    count
        The count system: hi-lo unless given.
    indices
        The indices to judge by: generated for the rules (the default), a published list or a file.
    counting
        hide, show or ask: whether the count is shown, or asked for now and then.
    deck_rounding
        How you judge the unseen decks: exact (the default), or to a quarter, half or whole.
    count_rounding
        How you round the true count: floor (the default), truncate or round.
    count_by
        true or running, where you do not use the count as its balance suggests.
    ace_side_count
        You count aces on the side, for your bet.
    bets
        Your ramp, such as 0:1,2:4,4:2x6. Each bet is checked against it.
    unit
        The money in one unit of the ramp: --bet, or else 10.
    """

    coach: bool | None = None
    judge: str | None = None
    count: Signed = None
    indices: str | None = None
    counting: str | None = None
    deck_rounding: str | None = None
    count_rounding: str | None = None
    count_by: str | None = None
    ace_side_count: Annotated[bool, Parameter(negative=())] = False
    bets: Signed = None
    unit: str | None = None

    def over(
        self, base: Settings, flags: RuleFlags, players: str | None, bet: str | None
    ) -> Settings:
        """Whatever no flag speaks of stays as it is in `base`."""
        own = base.standard.count
        count = read_count(
            self.count or own,
            self.deck_rounding or own.deck_rounding,
            self.count_rounding or own.count_rounding,
            count_by=self.count_by,
            ace_side_count=self.ace_side_count,
        )
        basis = self.judge or ("count" if self.indices else None)
        indices = read_standard(basis or "basic", count.name, self.indices).indices
        counts = self.count and base.counting == "hide"
        return base.changed(
            rules=flags.read(base.rules),
            coach=basis,
            counting=self.counting or ("show" if counts else None),
            count=count,
            indices=self.indices if indices is None else indices,
            players=players,
            bets=self.bets,
            unit=self.unit or (bet if self.bets else None),
        ).changed(coach={True: "on", False: "off", None: None}[self.coach])


NO_COACH_FLAGS = CoachFlags()


def play(
    *,
    plain: Annotated[bool, Parameter(negative=())] = False,
    seed: str | None = None,
    bankroll: str | None = None,
    bet: str | None = None,
    spots: str = "1",
    players: str | None = None,
    side_bet: Annotated[list[str] | None, Parameter(negative=())] = None,
    pace: str = "0.25",
    coaching: CoachFlags = NO_COACH_FLAGS,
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
    spots
        How many hands you are dealt, 1 to 3, each with that bet.
    players
        Other players at the table, 0 to 6, who play basic strategy.
    side_bet
        A side bet on each spot, and its stake (1 unless given), such as 21+3=5. It may be repeated.
    pace
        Seconds between cards on the full-screen table; 0 deals at once.
    """
    practice = None if seed is None else seed_or_new(seed)
    fresh = None if bankroll is None else read_money("bankroll", bankroll)
    stake = Stake().changed(bet, spots, map(read_side_stake, side_bet or ()))
    settings = coaching.over(Settings(), flags, players, bet)
    _check_table(stake if bet else stake.changed(MINIMUM_BET), settings, fresh)
    if not 0 <= (seconds := number("pace", pace)) <= SLOWEST_PACE:
        raise InputError(f"pace must be from 0 to {SLOWEST_PACE} seconds, not {pace}")
    full_screen = on_a_terminal() and not plain
    loading = Thread(target=import_module, args=["twentyone.tui.table"])
    if full_screen:  # It loads while SQLite checks the record, which takes as long if that is big.
        loading.start()
    with closing(Record(record_path() if practice is None else None)) as record:
        remembered = remembered_settings(record)
        for base in (remembered, Settings(remembered.rules)):
            with suppress(InputError):  # The flags are sound, so what they clash with gives way.
                settings = coaching.over(base, flags, players, bet)
                break
        # A script is given every verdict in its place, so that a seed repeats line for line.
        patience = PATIENCE if on_a_terminal() or not settings.coach else None
        with closing(Solver() if patience is None else BackgroundSolver()) as solver:
            table = Table(settings, record, solver, seed=practice, bankroll=fresh)
            if not isinstance(table.prompt().ask, AskBuyIn):
                table.place(Place(bet, stake.spots, stake.side_bets))
            try:
                if full_screen:
                    loading.join()  # Two threads in one cycle of imports see half-made modules.
                    _run_full_screen(table, float(seconds))
                else:
                    PlainTable(table, patience if on_a_terminal() else None).run()
            except KeyboardInterrupt:
                _say_farewell(table, 0, "\n")
                raise
            _say_farewell(table, patience)


def _check_table(stake: Stake, settings: Settings, bankroll: Fraction | None) -> None:
    if bankroll and stake.total > bankroll:
        raise InputError(
            f"a bet of {money(stake.total)} is more than the bankroll of {money(bankroll)}"
        )
    if stake.spots + settings.players > MAX_SEATS:
        raise InputError(
            f"a table has {MAX_SEATS} seats: too few for {stake.spots} spots "
            f"and {settings.players} players"
        )


def _run_full_screen(table: Table, pace: float) -> None:
    from twentyone.tui.app import TwentyoneApp
    from twentyone.tui.table import TableScreen

    TwentyoneApp(TableScreen(table, pace)).run()


def _say_farewell(table: Table, patience: float | None, opening: str = "") -> None:
    print(opening + "\n".join(farewell(table.summary(patience))))
    for outcome in table.news():
        if isinstance(outcome, Notice) and outcome.kind in ("unsaved", "unpriced"):
            warn(outcome.detail)
