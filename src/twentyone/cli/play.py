"""`twentyone play`."""

from contextlib import ExitStack, closing
from fractions import Fraction
from importlib import import_module
from os.path import exists
from threading import Thread
from typing import Annotated

from cyclopts import Parameter

from twentyone.cli.dialogue import on_a_terminal, warn
from twentyone.cli.options import NO_FLAGS, RuleFlags
from twentyone.cli.plain_table import PlainTable
from twentyone.cli.play_flags import NO_PLAY_FLAGS, PlayFlags, flagged_settings
from twentyone.flow.process_worker import ProcessWorker
from twentyone.flow.prompts import AskBuyIn, Notice, Place
from twentyone.flow.remembered import plan_named, remembered_settings
from twentyone.flow.settings import Settings
from twentyone.flow.stake import MINIMUM_BET, Stake, read_money, read_side_stakes
from twentyone.flow.table.table import Table
from twentyone.flow.worker import InlineWorker
from twentyone.game.rules import Rules
from twentyone.game.seats import MAX_SEATS
from twentyone.game.side_bets import read_side_bet
from twentyone.record.database import record_path
from twentyone.record.record import Record
from twentyone.text.errors import InputError
from twentyone.text.numbers import seed_or_new, within
from twentyone.words.coaching import farewell
from twentyone.words.figures import counted, money

PATIENCE = 1.5
"""The most seconds that a person is kept waiting for the solver."""
SLOWEST_PACE = 5


def play(
    *,
    plain: Annotated[bool, Parameter(negative=())] = False,
    seed: str | None = None,
    bankroll: str | None = None,
    plan: str | None = None,
    side_bet: Annotated[list[str] | None, Parameter(negative=())] = None,
    pace: str = "0.25",
    options: PlayFlags = NO_PLAY_FLAGS,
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
    plan
        A saved plan to practise, or none. Other flags override it.
    side_bet
        A side bet on each hand and its stake, such as 21+3=5, or none. It may be repeated.
    pace
        Seconds between cards on the full-screen table; 0 deals at once.
    """
    practice = None if seed is None else seed_or_new(seed)
    fresh = None if bankroll is None else read_money("bankroll", bankroll)
    given = dict(vars(options))
    bet, spots = given.pop("bet"), given.pop("spots")
    place = Place(bet, spots, read_side_stakes(side_bet) if side_bet else None)
    stake = Stake().changed(place.bet, place.spots, place.side_bets)
    seconds = within("pace", pace, 0, SLOWEST_PACE)
    full_screen = on_a_terminal() and not plain
    loading = Thread(target=import_module, args=["twentyone.tui.table"])
    if full_screen:  # Textual loads while SQLite checks the record: both can take a while.
        loading.start()
    path = record_path() if practice is None else None
    with ExitStack() as opened:
        # A record is not made until the flags have proved sound.
        new = path is not None and not exists(path)  # noqa: PTH110  # It never raises.
        record = opened.enter_context(closing(Record(None if new else path)))
        remembered = remembered_settings(record)
        if bet and given["bets"]:
            remembered = remembered.changed(unit=stake.bet)
        remembered = remembered.changed(plan=plan_named(plan, None))
        settings = flagged_settings(remembered, flags.read(remembered.rules), **given)
        least = stake if bet else stake.capped(MINIMUM_BET)
        _check_table(least, settings.rules, given["players"], fresh)
        if new:
            record = opened.enter_context(closing(Record(path)))
        # A script is given every verdict in its place, so that a seed repeats line for line.
        patience = PATIENCE if on_a_terminal() or not settings.coach else None
        worker = opened.enter_context(
            closing(InlineWorker() if patience is None else ProcessWorker())
        )
        table = Table(settings, record, worker, seed=practice, bankroll=fresh)
        if not isinstance(table.prompt().ask, AskBuyIn):
            try:
                table.place(place)
            except InputError:  # The remembered spots and side bets give way to the flags.
                table.place(Place(bet, stake.spots, place.side_bets or ()))
        try:
            if full_screen:
                loading.join()  # Two threads in one cycle of imports would see half-made modules.
                _run_full_screen(table, float(seconds))
            else:
                PlainTable(table, patience if on_a_terminal() else None).run()
        except KeyboardInterrupt:
            _say_farewell(table, 0, "\n")
            raise
        _say_farewell(table, patience)


def _check_table(
    stake: Stake, rules: Rules, players: str | None, bankroll: Fraction | None
) -> None:
    for name in stake.side_bets:
        read_side_bet(name, rules)  # It refuses one that the game cannot have.
    stake = stake.under(rules)
    each = f", with {stake.hands} hands to a spot" if stake.hands > 1 else ""
    if bankroll and stake.total > bankroll:
        raise InputError(
            f"a bet of {money(stake.total)} is more than the bankroll of {money(bankroll)}{each}"
        )
    if Settings(players=players).players > stake.room_for_others(rules):
        raise InputError(
            f"a table has {MAX_SEATS} seats: too few for {counted(stake.spots, 'spot')} "
            f"and {players} players{each}"
        )


def _run_full_screen(table: Table, pace: float) -> None:
    from twentyone.tui.app import TwentyoneApp
    from twentyone.tui.table import TableScreen

    TwentyoneApp(TableScreen(table, pace)).run()


def _say_farewell(table: Table, patience: float | None, opening: str = "") -> None:
    print(opening + "\n".join(farewell(table.summary(patience))))
    for update in table.news():
        if isinstance(update, Notice) and update.kind in ("unsaved", "unpriced"):
            warn(update.detail)
