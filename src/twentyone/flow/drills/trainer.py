"""The trainer, with no screen: a prompt out, an answer in."""

import random
from concurrent.futures import Future, wait
from dataclasses import replace
from heapq import nlargest
from typing import Any

from twentyone.coach import judge
from twentyone.coach.account import DEAREST
from twentyone.coach.decision import INSURANCE
from twentyone.flow.drills.hand_drill import HandDrill
from twentyone.flow.drills.prompts import (
    HAND_DRILLS,
    USUAL_RUN,
    AskDrill,
    AskNext,
    DrillAsk,
    DrillPrompt,
    DrillQuestion,
    DrillReply,
    DrillScore,
    DrillSummary,
    DrillUpdate,
    Focus,
    HandMark,
    HandQuestion,
    KindProgress,
    Mark,
    Next,
    Start,
    Typed,
    TypedQuestion,
    Waiting,
)
from twentyone.flow.drills.shoe_drill import ShoeDrill
from twentyone.flow.prompts import Change, Notice, StaleAnswerError
from twentyone.flow.remembered import remember
from twentyone.flow.settings import Settings
from twentyone.flow.worker import Worker
from twentyone.game.errors import IllegalActionError
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.record.record import Record
from twentyone.study.chart import StrategyChart, basic_strategy
from twentyone.text.errors import InputError, TwentyoneError, either, quoted

_HABIT_FORMS = (
    'no card, so a habit is a hand alone, as in "hard 15"',
    'one card, so a habit is a hand and an upcard, as in "soft 18 v 9"',
    'two cards, so a habit is a hand and their total, as in "hard 16 v soft 17"',
)


class Trainer:
    """Asks the questions of one drill at a time, marks the answers, and remembers them.

    After `limit` answers it has no prompt.
    """

    def __init__(
        self,
        settings: Settings,
        record: Record,
        worker: Worker,
        *,
        seed: int | None = None,
        limit: int | None = None,
    ) -> None:
        self.settings, self._record, self._worker = settings, record, worker
        self._run_length, self._limit = USUAL_RUN, limit
        self._luck = random.Random(seed)
        self._turn = 0
        self._started: Start | None = None
        self._drill: HandDrill | ShoeDrill | None = None
        self._ask: DrillAsk = AskDrill()
        self._score = self._total = DrillScore()
        self._misses: dict[object, HandMark] = {}

    def prompt(self) -> DrillPrompt | None:
        if self._total.asked == self._limit and not isinstance(self._ask, AskNext):
            return None
        self.catch_up()
        start = self._started
        state = self._turn, self._ask, self.settings, self._score
        return (
            DrillPrompt(*state, start.drill, start.habit, start.missed)
            if start
            else DrillPrompt(*state)
        )

    def answer(self, reply: DrillReply, turn: int | None = None) -> tuple[DrillUpdate, ...]:
        """Never waits. A reply that is refused, or is for another `turn`, changes nothing."""
        if turn not in (None, self._turn):
            raise StaleAnswerError("that question has been answered already")
        updates = self._take(reply)
        self._turn += 1
        warning = self._record.take_warning()
        return (*updates, Notice("unsaved", warning)) if warning else updates

    def wait(self, patience: float | None = None) -> None:
        """Until the prompt is no longer `Waiting`, or the solver has been silent for that long."""
        while (awaited := self.catch_up()) and wait([awaited], patience).done:
            pass

    def chart(self) -> Future[StrategyChart]:
        return self._worker.submit(basic_strategy, self.settings.rules)

    def progress(self) -> tuple[KindProgress, ...]:
        """By kind of hand, in the drill under way."""
        return self._drill.progress() if isinstance(self._drill, HandDrill) else ()

    def summary(self) -> DrillSummary:
        dearest = nlargest(DEAREST, self._misses.values(), lambda mark: mark.cost)
        drill = self._started.drill if self._started else None
        return DrillSummary(drill, self._total, tuple(dearest), self.progress())

    def _take(self, reply: DrillReply) -> tuple[DrillUpdate, ...]:
        ask, drill = self._ask, self._drill
        match reply:
            case Start():
                return self._start(reply)
            case Change(settings):
                return self._change(settings)
            case Next() if isinstance(ask, AskNext):
                self._ask = drill.ask() if isinstance(drill, ShoeDrill) else Waiting()
                return ()
            case Action() if isinstance(ask, HandQuestion) and isinstance(drill, HandDrill):
                if reply not in ask.play.legal:
                    raise IllegalActionError(f"cannot {reply}; you may {either(ask.play.legal)}")
                return (self._marked(ask, drill.mark(ask, reply)),)
            case Typed(text) if isinstance(ask, TypedQuestion) and isinstance(drill, ShoeDrill):
                return (self._marked(ask, drill.mark(ask, text)),)
        raise InputError("that is no answer to what is being asked")

    def _start(self, start: Start) -> tuple[DrillUpdate, ...]:
        settings, record, rng = start.settings or self.settings, self._record, self._luck
        if start.habit and start.drill not in ("basic", "indices"):
            raise InputError(f"a habit goes with the drill basic or indices, not {start.drill}")
        if start.missed and (start.habit or start.drill not in HAND_DRILLS):
            raise InputError("only a drill of hands, with no habit, can keep to the missed plays")
        if start.drill == "indices" and settings.plan and settings.indices is None:
            raise InputError(f"the plan {quoted(settings.plan.name)} has no indices")
        if start.habit:
            _check_column(start.habit, settings.rules)
        run_length = start.run_length or self._run_length
        drill: HandDrill | ShoeDrill
        if start.drill in HAND_DRILLS:
            drill = HandDrill(start, settings, record, self._worker, rng)
            self._ask = Waiting()
        else:
            drill = ShoeDrill(start.drill, settings, record, rng, run_length)
            self._ask = drill.ask()
        self._drill, self.settings, self._started = drill, settings, replace(start, settings=None)
        self._run_length, self._score = run_length, DrillScore()
        by_count = replace(settings.target, basis="count")
        note = judge.indices_note(by_count, settings.rules) if start.drill == "indices" else None
        return (Notice("indices", note),) if note else ()

    def _change(self, settings: Settings) -> tuple[DrillUpdate, ...]:
        """The new settings hold even if they leave nothing of the drill under way."""
        remember(self._record, self.settings, settings)
        before, self.settings, start = self.settings, settings, self._started
        judged_otherwise = (before.rules, before.target) != (settings.rules, settings.target)
        if start and start.habit and judged_otherwise:
            start = replace(start, habit=start.habit._replace(mistakes=(), advice=None))
        try:
            return self._start(start) if start else ()
        except TwentyoneError as error:
            self._give_up(error)
            return ()

    def catch_up(self) -> Future[Any] | None:
        """Asks the next hand if the solver has it ready, or else gives what is awaited."""
        if isinstance(self._ask, Waiting) and isinstance(self._drill, HandDrill):
            try:
                if awaited := self._drill.awaited:
                    return awaited
                self._ask = self._drill.ask()
            except TwentyoneError as error:
                self._give_up(error)
        return None

    def _give_up(self, error: TwentyoneError) -> None:
        self._drill, self._ask = None, AskDrill(error.worded({}))

    def _marked(self, question: DrillQuestion, mark: Mark) -> Mark:
        self._score, self._total = self._score.after(mark.correct), self._total.after(mark.correct)
        self._ask = AskNext(question, mark)
        if isinstance(mark, HandMark) and not mark.correct:
            position = mark.evaluation.position
            self._misses[position.place, mark.action] = mark
        return mark


def _check_column(habit: Focus, rules: Rules) -> None:
    if habit.cell != INSURANCE and len(habit.up.values) != rules.dealer_shows:
        form = _HABIT_FORMS[rules.dealer_shows]
        raise InputError(f"cannot drill {habit.cell}: this dealer shows {form}")
