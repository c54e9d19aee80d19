"""The Chart screen's routes."""

from twentyone.app.app import App
from twentyone.app.request import Request
from twentyone.app.routing import get, post
from twentyone.app.screens.shell import described
from twentyone.coach.cells import CellExplanation, explain_cell
from twentyone.game.cards import symbol
from twentyone.game.plays import dealer_peeks
from twentyone.game.shown import COLUMN_NAMED, columns
from twentyone.record.plans import find_plan
from twentyone.strategy.rows import ROW_NAMED
from twentyone.study.chart import compare_charts, simple_strategy, strategy_ev
from twentyone.study.plan import Plan
from twentyone.study.switching import switch_rule
from twentyone.text.errors import InputError, quoted
from twentyone.words import switching
from twentyone.words.cell_grid import code_of, grids, key_to, printed_heading
from twentyone.words.chart import around_the_peek, card_words, rule_changes
from twentyone.words.chart_tables import MARKS, ChartTable, legend, tables
from twentyone.words.glossary import Explainer
from twentyone.words.hand_words import play_name, worth
from twentyone.words.plan_card import plan_card
from twentyone.words.reasons import facts_of, maxim
from twentyone.words.short_pay import short_pay_warning
from twentyone.words.simple import TAKE_THE_FIRST, cost_in_words, steps_in_words

_STRATEGIES = ("basic", "simple")


async def chart(request: Request, app: App) -> object:
    plan = find_plan(request.text("plan"), app.record) if request.has("plan") else None
    return await app.work(_chart, request, plan)


async def cell(request: Request, app: App) -> object:
    if not (row := ROW_NAMED.get(request.text("row"))):
        raise InputError(
            f"`row` must be such as 'hard 16' or 'pair A', not {quoted(request.text('row'))}"
        )
    up = COLUMN_NAMED[request.choice("up", (up.column_name for up in columns(request.rules())))]
    code = code_of(request.choice("instead_of", MARKS)) if request.has("instead_of") else None
    found = await app.work(explain_cell, request.rules(), row, up, code)
    return _cell(found) if found else {"evs": [], "reason": None}


def _chart(request: Request, plan: Plan | None) -> dict[str, object]:
    """It runs in a worker, since a large file takes a while to read."""
    rules, uploaded = request.rules(), request.is_file("strategy")
    strategy = request.strategy() if uploaded else request.choice("strategy", _STRATEGIES, "basic")
    words = card_words("chart", rules)
    if plan:
        rules, strategy, words = plan.rules, plan.strategy, plan_card(plan)
    other = request.rules("other") if strategy == "basic" and request.has("other") else None
    comparison = compare_charts(rules, strategy, other)
    laid_out, printed = grids(comparison), tables(comparison.chart, rules, narrow=True)
    shown: dict[str, object] = {
        "rules": rules,
        "basic_ev": comparison.basic_ev,
        "ev": comparison.ev,
        "warning": words.warning,
        "insurance": words.insurance,
        "notes": words.notes,
        "plan": plan and {"name": plan.name, "sections": words.sections},
        "columns": [up.column_name for up in columns(rules)],
        "grids": laid_out,
        "key": key_to(laid_out),
        "card": {"tables": [_printed(table) for table in printed], "key": legend(printed)},
    }
    if strategy != "mimic" and (rule := switch_rule(rules)):
        points = switching.points_table(rule)
        shown["switching"] = {
            "title": switching.TITLE,
            "how": f"{switching.HOW} {switching.small_print(rule)}",
            "headers": points.headers,
            "rows": points.rows,
            "cost": switching.cost_note(rule),
        }
    if other:
        shown["other"] = {
            "name": described(other)["name"],
            "ev": strategy_ev(other, "basic"),
            "warning": short_pay_warning(other),
            "changes": [{"here": a, "there": b} for a, b in rule_changes(rules, other)],
        }
    if strategy == "simple":
        simple, explained = simple_strategy(rules), Explainer(rules)
        steps = [explained(step) for step in steps_in_words(simple)]
        cost = cost_in_words(simple.ev, simple.basic_ev)
        shown["simple"] = {"title": TAKE_THE_FIRST, "steps": steps, "cost": cost}
    return shown


def _printed(table: ChartTable) -> dict[str, object]:
    bands = [{"label": band.label, "marks": band.marks} for band in table.bands]
    headings = list(map(printed_heading, table.columns))
    return table._asdict() | {"columns": headings, "bands": bands}


def _cell(found: CellExplanation) -> dict[str, object]:
    reason, position = found.reason, found.reason.position
    before, after = around_the_peek(position.rules)
    after = after if dealer_peeks(position.up, position.rules) else ""
    return {
        "evs": [
            {
                "when": when,
                "plays": [
                    {"action": play, "name": play_name(position, play), "ev": ev}
                    for play, ev in evs.items()
                ],
            }
            for when, evs in [(before, found.early_surrender_ev), (after, found.ev)]
            if evs
        ],
        "reason": {
            "play": play_name(position, reason.play),
            "cards": position.cards,
            "dealer": [symbol(value) for value in position.up.values],
            "total": worth(position.cards, position.rules, position.hand.from_split),
            "maxim": maxim(reason),
            "facts": Explainer(position.rules)(facts_of(reason)),
        },
    }


ROUTES = [get("/api/chart", chart), post("/api/chart", chart), get("/api/chart/cell", cell)]
