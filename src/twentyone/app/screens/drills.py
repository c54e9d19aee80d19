"""The Drills screen: the trainer's prompt out, and the player's answer in."""

import asyncio
from collections.abc import Sequence
from typing import cast

from twentyone.app.app import App, done_within
from twentyone.app.drill_json import progress_json, prompt_json
from twentyone.app.request import Request
from twentyone.app.routing import get, post
from twentyone.app.screens.shell import described
from twentyone.app.screens.table import change_settings
from twentyone.coach.decision import INSURANCE, SWITCH
from twentyone.coach.flashcards import Flashcard, chart_cards
from twentyone.flow.drills.habits import drill_of_mistake
from twentyone.flow.drills.menu import statuses
from twentyone.flow.drills.prompts import (
    CHART_DRILLS,
    DRILLS,
    LONGEST_RUN,
    PLAN_DRILLS,
    USUAL_RUN,
    AskDrill,
    Drill,
    DrillReply,
    DrillUpdate,
    Finished,
    Focus,
    Next,
    Start,
    Typed,
)
from twentyone.flow.drills.trainer import Trainer
from twentyone.flow.prompts import Notice
from twentyone.game.plays import Action
from twentyone.game.shown import COLUMN_NAMED
from twentyone.record.past_rounds import LARGEST_ID
from twentyone.record.stored import game_of
from twentyone.strategy.rows import ROW_NAMED
from twentyone.text.errors import InputError, quoted
from twentyone.words import drilling
from twentyone.words.settings import LABELS

PATIENCE = 1.0
"""The most seconds that a request waits for the solver."""


class SharedTrainer:
    """The one trainer. A reload or a second tab finds the drill as it was."""

    def __init__(self, app: App) -> None:
        self.trainer = Trainer(app.settings, app.record, app.workers.coach)
        self.notices: tuple[DrillUpdate, ...] = ()
        self._started: Start | None = None

    def enter(self, start: Start) -> None:
        prompt = self.trainer.prompt()
        if start != self._started or (prompt and isinstance(prompt.ask, AskDrill | Finished)):
            self.notices = self.trainer.answer(start)
            self._started = start


def menu(_request: Request, app: App) -> object:
    return _menu(app, ())


async def menu_with_progress(_request: Request, app: App) -> object:
    # In the coach's process, which the drill itself will then find ready.
    cards = await asyncio.wrap_future(app.workers.coach.submit(chart_cards, app.rules))
    return _menu(app, cards)


async def start(request: Request, app: App) -> object:
    chosen = await _of_mistake(request, app) if request.has("round") else _chosen(request, app)
    app.state(SharedTrainer).enter(chosen)
    return await look(request, app)


async def look(_request: Request, app: App) -> object:
    shared = app.state(SharedTrainer)
    while (awaited := shared.trainer.catch_up()) and await done_within(awaited, PATIENCE):
        pass
    shown = prompt_json(shared.trainer, shared.notices)
    return shown | {"game": described(game_of(shared.trainer.settings.rules))["name"]}


async def answer(request: Request, app: App) -> object:
    word = request.choice("reply", [*Action, "next", "typed"])
    reply: DrillReply = Next()
    if word != "next":
        reply = Typed(request.text("text")) if word == "typed" else Action(word)
    shared = app.state(SharedTrainer)
    updates = shared.trainer.answer(reply, request.whole("turn", 0, LARGEST_ID))
    shared.notices += tuple(update for update in updates if isinstance(update, Notice))
    return await look(request, app)


async def _of_mistake(request: Request, app: App) -> Start:
    place = request.whole("round", 1, LARGEST_ID), request.whole("turn", 0, LARGEST_ID)
    if (found := await app.read(drill_of_mistake, app.settings, *place)) is None:
        raise InputError("the record has no such mistake")
    return found


def _chosen(request: Request, app: App) -> Start:
    drill = cast(Drill, request.choice("drill", DRILLS))
    settings = app.settings.changed(rules=request.rules())
    run_length = request.whole("cards", 1, LONGEST_RUN, USUAL_RUN)
    return Start(drill, _habit(request), settings, run_length, request.flag("missed"))


def _habit(request: Request) -> Focus | None:
    if not request.has("hand"):
        return None
    cell = request.text("hand")
    if cell not in (INSURANCE, SWITCH, *ROW_NAMED):
        raise InputError(f"{quoted(cell)} is not a row of the chart")
    return Focus(cell, COLUMN_NAMED[request.choice("up", COLUMN_NAMED)])


def _menu(app: App, cards: Sequence[Flashcard]) -> object:
    plan = app.settings.plan
    return [
        {
            "drill": status.drill,
            "about_the_chart": status.drill in CHART_DRILLS,
            **drilling.DRILLS[status.drill]._asdict(),
            "progress": list(map(progress_json, status.progress)),
            "recent": status.recent,
            "plan": plan.name if plan and status.drill in PLAN_DRILLS else None,
        }
        for status in statuses(app.settings, app.record, cards)
    ]


ROUTES = [
    get("/api/drills", menu),
    get("/api/drills/progress", menu_with_progress),
    post("/api/drills/start", start),
    get("/api/drills/prompt", look),
    post("/api/drills/answer", answer),
    post("/api/drills/settings", change_settings, labels=LABELS),
]
