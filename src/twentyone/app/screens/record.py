"""The Record screen: where the money went, the habits that cost it, and past rounds."""

from collections import defaultdict
from contextlib import suppress

from twentyone.app import backup_routes, log_file_routes, log_routes
from twentyone.app.app import App
from twentyone.app.request import Request
from twentyone.app.routing import Download, get, post
from twentyone.app.scene_json import Json, remark_json, scene_json
from twentyone.app.screens.shell import described
from twentyone.coach import judge
from twentyone.coach.decision import INSURANCE, SWITCH, Decision, Verdict
from twentyone.coach.flashcards import HAND_KINDS
from twentyone.flow.replay import ReplayStep, steps_of, verdicts_today
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.record.export import rounds_csv
from twentyone.record.mistake_map import MistakeMap, Sheet, row_on_map
from twentyone.record.past_rounds import LARGEST_ID, PAGE, PastRound, past_round, round_lines
from twentyone.record.review import Habit, Review, review
from twentyone.record.stored import game_of
from twentyone.text.errors import InputError, quoted
from twentyone.text.numbers import whole
from twentyone.words import drilling, narration, past_play
from twentyone.words.hand_words import column_heading, value_name
from twentyone.words.stats import sheet_title

_QUESTIONS = {INSURANCE: "Ins.", SWITCH: "Sw."}
"""Their labels on the map, where a row's is no wider than a cell."""


async def overview(request: Request, app: App) -> object:
    found = await app.read(review, _only(request))
    return {
        "timeline": found.timeline,
        "bankroll": found.bankroll,
        "new_bankrolls": found.new_bankrolls,
        "decisions": found.decisions,
        "mistakes": found.mistakes,
        "habits": list(map(_habit, found.habits)),
        "map": _map(found),
        "side_bets": [
            {**vars(side), "title": narration.side_bet_title(side.name)} for side in found.side_bets
        ],
        "drills": [
            {**vars(drill), "title": about.title}
            for name, about in drilling.DRILLS.items()
            for drill in found.drills
            if drill.drill == name
        ],
        "games": [{"text": rules, "name": described(rules)["name"]} for rules in found.games],
        "saving": app.record.saving,
    }


async def work_out_edges(_request: Request, app: App) -> object:
    record = app.record
    games = record.unpriced_rules()
    for rules in games:
        ev = await app.work(judge.expectation, rules, "basic", None)
        record.price_rules(rules, ev)
    return {"games": len(games)}


async def rounds(request: Request, app: App) -> object:
    before = request.whole("before", 1, LARGEST_ID, LARGEST_ID)
    lines = await app.read(round_lines, _only(request), before, request.flag("mistakes"))
    return {"rounds": lines, "before": lines[-1].id if len(lines) == PAGE else None}


async def replay(request: Request, app: App) -> object:
    past = await _past_round(app, request.text("round"))
    steps = steps_of(past)
    verdicts = await app.work(verdicts_today, steps) if request.flag("reasons") else {}
    return {
        "round": past.saved.id,
        "time": past.time,
        "rules": described(game_of(past.saved.rules))["name"],
        "steps": [_step(step, verdicts) for step in steps],
    }


async def export(request: Request, app: App) -> object:
    return Download("rounds.csv", await app.read(rounds_csv, _only(request)))


def _only(request: Request) -> Rules | None:
    return request.rules() if request.has("rules") else None


async def _past_round(app: App, typed: str) -> PastRound:
    with suppress(InputError):
        if past := await app.read(past_round, whole("round", typed.lstrip("#"), 1, LARGEST_ID)):
            return past
    raise InputError(f"the record has no finished round {quoted(typed)}")


def _habit(habit: Habit) -> Json:
    decision = habit.latest
    return {
        "name": past_play.habit_name(decision),
        "better": past_play.better(decision, habit.best),
        "times": habit.times,
        "chances": habit.chances,
        "cost": habit.cost,
        "round": decision.round_id if habit.finished else None,
        "turn": decision.turn,
        "drill": _drill(decision),
    }


def _drill(mistake: Decision) -> Json:
    """The inputs of the drill that mends it."""
    drill = "indices" if mistake.target.basis == "count" else "basic"
    return {"drill": drill, "round": mistake.round_id, "turn": mistake.turn}


def _map(found: Review) -> Json:
    """A cell has its `habits` by their places in the list of all."""
    mistakes, habits = MistakeMap(found.cells), defaultdict(list)
    for rank, habit in enumerate(found.habits):
        habits[row_on_map(habit.cell), habit.latest.position.up.column].append(rank)

    def cell(hand: str, up: Shown) -> Json | None:
        if (totals := mistakes.cells.get((hand, up.column_name))) is None:
            return None
        name, heat = drilling.cell_name(hand, up), mistakes.heat(totals)
        return {**vars(totals), "name": name, "heat": heat, "habits": habits[hand, up]}

    def shown(sheet: Sheet) -> Json:
        labels = {
            drilling.KINDS[kind]: {
                str(row): value_name(row.number) if kind == "pair" else str(row.number)
                for row in sheet.rows(kind)
            }
            for kind in HAND_KINDS
        }
        labels |= {name.title(): {name: _QUESTIONS[name]} for name in sheet.questions}
        sections = [
            {
                "title": title,
                "rows": [
                    {"label": label, "cells": [cell(hand, up) for up in sheet.ups]}
                    for hand, label in rows.items()
                ],
            }
            for title, rows in labels.items()
            if rows
        ]
        ups = list(map(column_heading, sheet.ups))
        return {"title": sheet_title(sheet), "ups": ups, "sections": sections}

    first, *more = map(shown, mistakes.sheets)
    return {**first, "more": more, "limits": mistakes.limits}


def _step(step: ReplayStep, verdicts: dict[int, Verdict]) -> Json:
    said, remark = " ".join(filter(None, map(narration.narrate, step.scenes))), None
    if decision := step.decision:
        remark = past_play.past_remark(decision, step.price)._asdict()
        if verdict := verdicts.get(decision.turn):
            remark = remark_json(verdict)
    turn = decision.turn if decision else None
    mistake = decision and step.price and step.price.best is not decision.action
    return {
        "scene": scene_json(step.scene),
        "said": said,
        "remark": remark,
        "turn": turn,
        "drill": _drill(decision) if decision and mistake else None,
    }


ROUTES = [
    get("/api/record", overview),
    post("/api/record/edges", work_out_edges),
    get("/api/record/rounds", rounds),
    get("/api/record/round", replay),
    get("/api/record/export", export),
    *backup_routes.ROUTES,
    *log_routes.ROUTES,
    *log_file_routes.ROUTES,
]
