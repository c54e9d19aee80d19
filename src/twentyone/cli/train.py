"""`twentyone train`."""

import re
from contextlib import closing, suppress
from dataclasses import replace
from typing import Annotated, cast

from cyclopts import Parameter

from twentyone.cli.dialogue import on_a_terminal, warn
from twentyone.cli.options import NO_FLAGS, RuleFlags
from twentyone.cli.plain_trainer import run_drill
from twentyone.cli.play_flags import NO_COUNT_FLAGS, CountFlags, flagged_settings
from twentyone.coach.decision import INSURANCE, SWITCH
from twentyone.flow.drills.habits import drill_of_cell
from twentyone.flow.drills.prompts import (
    DRILLS,
    FASTEST,
    LONGEST_RUN,
    SLOWEST,
    Drill,
    Focus,
    Start,
)
from twentyone.flow.drills.trainer import Trainer
from twentyone.flow.process_worker import ProcessWorker
from twentyone.flow.remembered import plan_named, remembered_settings
from twentyone.flow.worker import InlineWorker
from twentyone.game.cards import parse_values
from twentyone.game.shown import ACE_UP, NO_CARD, Shown
from twentyone.record.database import record_path
from twentyone.record.record import Record
from twentyone.strategy.card_names import read_upcards
from twentyone.strategy.files.column_names import read_dealer_hands
from twentyone.strategy.files.hand_names import read_hands
from twentyone.strategy.rows import ROW_NAMED
from twentyone.study.plan import Plan
from twentyone.text.errors import InputError, one_of, quoted
from twentyone.text.numbers import seed_or_new, whole, within
from twentyone.words.drilling import farewell


def train(
    drill: str | None = None,
    *,
    plan: str | None = None,
    habit: str | None = None,
    missed: Annotated[bool, Parameter(negative=())] = False,
    plain: Annotated[bool, Parameter(negative=())] = False,
    seed: str | None = None,
    questions: str | None = None,
    speed: str = "1",
    cards: str = "10",
    counter: CountFlags = NO_COUNT_FLAGS,
    flags: RuleFlags = NO_FLAGS,
) -> None:
    """Drill what you find hardest: basic strategy, the count, bets or index plays.

    Example: twentyone train count --speed 2

    Parameters
    ----------
    drill
        The chart: basic, hard, soft, pairs, long (three cards or more), doubled, free or switch.
        Counting: count, table, tray, true-count, bets or indices. Unless given: basic, or with a
        plan bets.
    plan
        A saved plan to practise, or none. Other flags override it.
    habit
        Keep to one cell of the chart and those beside it, such as "hard 16 v 10", or
        "hard 16 v soft 17" or "hard 16" if the dealer shows two cards or none. If your record
        has mistakes there, it asks those hands, under their rules and judged as they were.
    missed
        Keep to the plays that you last got wrong, until each is right.
    plain
        Ask line by line, as happens anyway without a terminal.
    seed
        Practise on questions that repeat. Nothing is saved.
    questions
        Stop after this many.
    speed
        Cards a second, in the count and table drills.
    cards
        Cards between questions, in the count drill.
    """
    planned = plan_named(plan, None)
    usual = "bets" if isinstance(planned, Plan) and not (habit or missed) else "basic"
    name = cast(Drill, one_of("drill", usual if drill is None else drill, DRILLS))
    cells = [] if habit is None else read_habit(habit)
    start = Start(name, run_length=whole("cards", cards, 1, LONGEST_RUN), missed=missed)
    practice = None if seed is None else seed_or_new(seed)
    limit = None if questions is None else whole("questions", questions, 1, 10**6)
    pace = within("speed", speed, SLOWEST, FASTEST)
    with (
        closing(Record(record_path() if practice is None else None)) as record,
        closing(ProcessWorker() if on_a_terminal() else InlineWorker()) as worker,
    ):
        remembered = remembered_settings(record).changed(plan=planned)
        rules = flags.read(remembered.rules)
        settings = flagged_settings(
            remembered, rules, judge="basic", counting="hide", **vars(counter)
        )
        trainer = Trainer(settings, record, worker, seed=practice, limit=limit)
        cells.sort(key=lambda cell: len(cell.up.values) != settings.rules.dealer_shows)
        start = replace(start, habit=next(iter(cells), None))
        if name == "basic" and not missed:
            only = None if flags == NO_FLAGS and plan is None else settings.rules
            played = (record.read(drill_of_cell, settings, cell, only) for cell in cells)
            start = next(filter(None, played), start)
        opening = trainer.answer(start)
        try:
            if plain or not on_a_terminal():
                run_drill(trainer, opening, float(pace))
            else:
                from twentyone.tui.app import TwentyoneApp
                from twentyone.tui.trainer import TrainerScreen

                TwentyoneApp(TrainerScreen(trainer, opening, float(pace))).run()
        except KeyboardInterrupt:
            print()
            _say_goodbye(trainer, saved=record.saving)
            raise
        _say_goodbye(trainer, saved=record.saving)
        warn(record.take_warning())


def _say_goodbye(trainer: Trainer, *, saved: bool) -> None:
    summary = trainer.summary()
    print(*farewell(summary), sep="\n")
    if saved and summary.score.asked and any(kind.missed for kind in summary.progress):
        print(f"To drill those missed, run `train {summary.drill}` again with --missed.")


def read_habit(text: str) -> list[Focus]:
    """Takes "insurance", or a hand as charts name it and what the dealer shows, as in "A7 vs 9".

    It gives each cell that may be meant, since that 9 may be an upcard or the total of two cards.
    """
    words = " ".join(text.lower().split())
    if words.startswith(INSURANCE):
        return [Focus(INSURANCE, ACE_UP)]
    parts = re.fullmatch(r"(.+?) ?\b(?:vs?\.?|against)(?: an?)? (.+)", words)
    parts = parts or re.fullmatch(r"(.+?) ((?:hard |soft )?\w+)", words)
    readings = [(parts[1], up) for up in _columns(parts[2])] if parts else []
    found = [(_cell(hand), up) for hand, up in (*readings, (words, NO_CARD))]
    if cells := [Focus(cell, up) for cell, up in found if cell]:
        return cells
    raise InputError(
        f'a habit is a hand and what the dealer shows, as in "soft 18 v 9", not {quoted(text)}'
    )


def _cell(words: str) -> str | None:
    named = [name for name in (SWITCH, *ROW_NAMED) if name.lower() == words]
    hands = read_hands(words)
    cells = named or (hands.rows if hands else ())
    return str(cells[0]) if len(cells) == 1 else None


def _columns(words: str) -> list[Shown]:
    if words == NO_CARD.column_name:
        return [NO_CARD]
    upcards = read_upcards(words)
    totals = read_dealer_hands(words)
    with suppress(InputError):
        if not totals and len(values := parse_values(words)) == 2:
            totals = (Shown(values).column,)
    return [found[0] for found in (tuple(map(Shown.of, upcards)), totals) if len(found) == 1]
