"""Trips on the Learn screen. Its inputs are the options of `trip`."""

from typing import Any

from twentyone.api.trip import trip
from twentyone.app.app import App
from twentyone.app.option_inputs import drawn, inputs_of, labels_of, refused_values, typed_value
from twentyone.app.request import Request
from twentyone.app.routing import get
from twentyone.record.plans import find_plan, saved_plans
from twentyone.strategy.systems import BETTING_SYSTEMS, MOST_SYSTEMS
from twentyone.study.plan import Plan
from twentyone.study.trip_options import TRIP_RECORDS, TripOptions
from twentyone.study.trip_play import read_trip
from twentyone.study.trips import Trips
from twentyone.text.errors import InputError
from twentyone.words import trips as words
from twentyone.words.figures import money
from twentyone.words.plan import plan_summary
from twentyone.words.short_pay import short_pay_warning

MOST_ROUNDS = 3 * 10**8
"""Of all the trips of one answer, which the other screens' sums have to wait for."""
OPENING = {"bankroll": "$200", "bet": "$10"}
SEED = "21"
"""So that the same question always gets the same answer."""

INPUTS = inputs_of(TripOptions)
_FLAT = BETTING_SYSTEMS["flat"]
_BETS_FOR_A_PLAN = 200


def form(request: Request, app: App) -> object:
    """With a plan, there is no input for what the plan has settled."""
    plan, opening, settled = _plan(request, app), OPENING, set[str]()
    if plan:
        opening = {"bankroll": money(plan.bankroll or _BETS_FOR_A_PLAN * plan.unit)}
        settled = {*plan.arguments(), "system", "count_by", "deck_rounding", "count_rounding"}
    defaults, rules = {**opening, "seed": SEED}, plan.rules if plan else app.rules
    groups = [
        {
            "title": record.title,
            "options": [
                drawn(INPUTS[name], INPUTS, defaults)
                for name in record.declared()
                if name in INPUTS and name not in settled
            ],
        }
        for record in TRIP_RECORDS
    ]
    return {
        "form": {"groups": groups, "per_game": [], "opening": opening},
        "refused": refused_values(rules),
        "systems": [{"value": name, "label": words.system_name(name)} for name in BETTING_SYSTEMS],
        "plans": [one.name for one in saved_plans(app.record)],
        "plan": plan and {"name": plan.name, "summary": plan_summary(plan)},
    }


async def play(request: Request, app: App) -> object:
    """Any system is shown beside flat bets."""
    given: dict[str, Any] = {name: typed_value(request, option) for name, option in INPUTS.items()}
    plan = _plan(request, app)
    given |= {"plan": plan} if plan else {"rules": request.rules()}
    options = TripOptions(**given | {"seed": given["seed"] or SEED, "workers": 1})
    asked = len(options.system)
    if _FLAT not in options.system and asked < MOST_SYSTEMS:
        options = options.changed(system=(*options.system, _FLAT))
    planned = read_trip(options)
    if planned.trips * sum(terms.usual_rounds for terms in planned.terms) > MOST_ROUNDS:
        raise InputError("that is too much to play here: ask for fewer `hours` or `trips`")
    return _shown(await app.work(_play, options.given), asked)


def _plan(request: Request, app: App) -> Plan | None:
    return find_plan(request.text("plan"), app.record) if request.has("plan") else None


def _play(options: dict[str, Any]) -> Trips:
    return trip(**options)


def _shown(result: Trips, asked: int) -> dict[str, object]:
    return {
        "systems": [
            {
                "name": words.system_name(trips.system),
                "rule": words.SYSTEM_RULES.get(trips.system, ""),
                "answer": words.answer(result, trips),
                "broke": trips.chance_broke,
                "ahead": trips.chance_ahead,
            }
            for trips in result.systems
        ],
        "side_by_side": asked > 1,
        "distribution": result.distribution,
        "table": words.side_by_side(result),
        "warning": short_pay_warning(result.rules),
        "coupons": words.coupons(result),
        "notes": words.notes(result),
        "facts": [
            ("Rules", str(result.rules)),
            *words.setup(result),
            *words.figures(result),
            *words.run(result),
        ],
    }


ROUTES = [
    get("/api/learn/trip/form", form),
    get("/api/learn/trip", play, labels=labels_of(INPUTS)),
]
