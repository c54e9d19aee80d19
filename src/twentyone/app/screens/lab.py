"""The lab: starting a comparison, following it, and asking what if."""

from twentyone.app import lab_answers, lab_inputs
from twentyone.app.app import App
from twentyone.app.lab_inputs import LABELS, MOST_GAMES, MOST_ROUNDS
from twentyone.app.lab_runs import Lab, LabRun, compared_games
from twentyone.app.option_inputs import refused_values
from twentyone.app.request import Request
from twentyone.app.routing import Download, get, post
from twentyone.app.screens.shell import described
from twentyone.flow.plans import add_plan
from twentyone.game.rules import Rules
from twentyone.game.shorthand import changed, read_shorthand
from twentyone.game.version import VERSION
from twentyone.record import plans
from twentyone.study.plan import Plan, plan_name
from twentyone.text.errors import InputError
from twentyone.words import lab as words
from twentyone.words.plan import index_table, plan_facts, plan_summary
from twentyone.words.short_pay import short_pay_warning

_HAND_HELD_SHARES = (0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85)
_DECKS_CUT = (4, 3, 2.5, 2, 1.75, 1.5, 1.25, 1, 0.75, 0.5)
_DOWNLOADS = {
    "games": ("games.csv", "text/csv"),
    "counts": ("counts.csv", "text/csv"),
    "json": ("comparison.json", "application/json"),
}


def menu(_request: Request, app: App) -> object:
    return {
        "form": lab_inputs.form(),
        "words": words.PAGE,
        "examples": words.EXAMPLES,
        "counts": lab_inputs.OPTIONS["count"].reader.words,
        "most_games": MOST_GAMES,
        "most_rounds": MOST_ROUNDS,
        "running": _lab(app).running(),
        "version": VERSION,
    }


def game(request: Request, _app: App) -> object:
    rules = request.rules()
    if request.has("penetration"):
        rules = changed(rules, {"penetration": request.text("penetration")})
    return {
        "text": str(rules),
        "name": _name(rules),
        "penetration": str(rules.penetration),
        "depths": [
            {"value": str(other.penetration), "label": words.depth(other)}
            for other in _at_other_depths(rules)
        ],
        "warning": short_pay_warning(rules),
        "refused": refused_values(rules),
    }


def start(request: Request, app: App) -> object:
    games = [read_shorthand(text) for text in request.texts("games")] or [request.rules()]
    if len(games) > MOST_GAMES:
        raise InputError(f"the lab compares at most {MOST_GAMES} games at once")
    named = [(_name(rules), rules) for rules in games]
    arguments = lab_inputs.run_arguments(request, len(games))
    compared_games(named, arguments)  # So that a senseless question is refused now.
    return {"run": _lab(app).start(named, arguments)}


def progress(request: Request, app: App) -> object:
    run = _run(request, app)
    done, total = run.progress
    return {"done": done, "total": total, "finished": run.finished}


def stop(request: Request, app: App) -> object:
    _run(request, app).stop()
    return progress(request, app)


async def answer(request: Request, app: App) -> object:
    run = _run(request, app)
    changes = lab_inputs.resize_arguments(request, len(run.games))
    return await app.work(lab_answers.answer, run.result(), changes)


async def download(request: Request, app: App) -> object:
    run, form = _run(request, app), request.choice("form", _DOWNLOADS)
    changes = lab_inputs.resize_arguments(request, len(run.games))
    name, media_type = _DOWNLOADS[form]
    return Download(
        name, await app.work(lab_answers.saved, run.result(), changes, form), media_type
    )


def list_plans(_request: Request, app: App) -> object:
    return {"plans": list(map(_described_plan, plans.saved_plans(app.record)))}


async def save_plan(request: Request, app: App) -> object:
    run, name = _run(request, app), plan_name(request.text("name", ""))
    changes = lab_inputs.resize_arguments(request, len(run.games))
    place = request.whole("place", 0, len(run.games) - 1, 0)
    plan = await app.work(lab_answers.as_plan, run.result(), changes, place, name)
    return _described_plan(add_plan(app.record, plan))


def delete_plan(request: Request, app: App) -> object:
    plans.delete_plan(app.record, request.text("name"))
    return list_plans(request, app)


def _described_plan(plan: Plan) -> dict[str, object]:
    return {
        "name": plan.name,
        "summary": plan_summary(plan),
        "facts": plan_facts(plan),
        "indices": index_table(plan.indices, plan.rules),
    }


def _lab(app: App) -> Lab:
    return app.state(Lab, lasting=True)


def _run(request: Request, app: App) -> LabRun:
    return _lab(app)[request.text("run")]


def _name(rules: Rules) -> str:
    """Without the depth, which is shown beside it."""
    return str(described(rules.at_usual_penetration())["name"])


def _at_other_depths(rules: Rules) -> list[Rules]:
    """A shoe's depth is told by the decks that are cut off, and that of a deck or two by share."""
    shares = {rules.penetration, rules.at_usual_penetration().penetration}
    if rules.decks in (1, 2):
        shares.update(_HAND_HELD_SHARES)
    elif rules.decks != "infinite":
        dealt = (1 - cut / rules.decks for cut in _DECKS_CUT)
        shares.update(share for share in dealt if 0.5 <= share <= 0.95)
    by_cut = {}
    for share in sorted(shares, key=lambda share: share == rules.penetration):
        other = changed(rules, {"penetration": share})
        by_cut[other.cut] = other
    return [by_cut[cut] for cut in sorted(by_cut)]


ROUTES = [
    get("/api/lab", menu),
    get("/api/lab/game", game),
    post("/api/lab/run", start, labels=LABELS),
    get("/api/lab/progress", progress),
    post("/api/lab/stop", stop),
    get("/api/lab/answer", answer, labels=LABELS),
    get("/api/lab/download", download, labels=LABELS),
    get("/api/lab/plans", list_plans),
    post("/api/lab/plans/save", save_plan, labels=LABELS),
    post("/api/lab/plans/delete", delete_plan),
]
