"""What every screen asks: whether the server is there, and the rules."""

from dataclasses import asdict
from functools import cache, lru_cache

from twentyone.app.app import App
from twentyone.app.request import Request
from twentyone.app.routing import get, post
from twentyone.flow.prompts import AskPlay
from twentyone.game.presets import PRESETS
from twentyone.game.rules import FIELDS, Field, Rules
from twentyone.game.shorthand import changed, read_shorthand
from twentyone.words.felt import in_words, main_rules, other_rules
from twentyone.words.game_notes import about_game
from twentyone.words.short_pay import short_pay_warning

DEFAULT_GAME = "Default"

_USUAL_MARKS = ["dealer_hits_soft_17", "blackjack_pays"]
_FIRST_MARKS = ("dealer_shows", "five_card_trick", "ties")
"""No tile leaves these out, however many games share them."""


def status(_request: Request, app: App) -> object:
    app.collect()
    in_round = isinstance(app.table.prompt().ask, AskPlay)
    return {"compiling": app.compiling, "in_round": in_round, "rules": described(app.rules)}


def read(request: Request, _app: App) -> object:
    rules = request.rules()
    if request.has("field"):
        rules = changed(rules, {request.text("field"): request.text("value")})
    return described(rules)


def put_in_force(request: Request, app: App) -> object:
    rules = request.rules()
    app.change(lambda settings: settings.changed(rules=rules))
    return described(rules)


def menu(_request: Request, _app: App) -> object:
    games = sorted([Rules(), *_presets()], key=lambda rules: not rules.has_blackjacks)
    return {
        "presets": [{**described(rules), "marks": _marks(rules, games)} for rules in games],
        "fields": [_offered(rule) for rule in FIELDS.values()],
    }


async def house_edge(request: Request, app: App) -> object:
    return {"ev": await app.work(_basic_ev, request.rules())}


def described(rules: Rules) -> dict[str, object]:
    return {
        "text": str(rules),
        "name": _name(rules),
        "preset": _presets().get(rules),
        "fields": {name: _written(value) for name, value in asdict(rules).items()},
        "main": main_rules(rules),
        "other": other_rules(rules),
        "about": about_game(rules),
        "warning": short_pay_warning(rules),
    }


def _name(rules: Rules) -> str:
    if preset := _presets().get(rules):
        return preset.replace("6-5", "6:5").replace("-", " ").title().replace(" Or ", " or ")
    return DEFAULT_GAME if rules == Rules() else str(rules)


@cache
def _presets() -> dict[Rules, str]:
    return {read_shorthand(name): name for name in PRESETS}


def _marks(rules: Rules, games: list[Rules]) -> list[str]:
    """Its decks, and the rules that it shares with the fewest of the other games."""

    def rank(name: str) -> tuple[bool, int]:
        sharing = sum(getattr(game, name) == getattr(rules, name) for game in games)
        return name not in _FIRST_MARKS, sharing

    unusual = [name for name, usual in rules.defaults.items() if getattr(rules, name) != usual]
    names = sorted((name for name in unusual if name != "decks"), key=rank) + _USUAL_MARKS
    return [in_words(name, getattr(rules, name)) for name in dict.fromkeys(["decks", *names])][:4]


def _offered(rule: Field) -> dict[str, object]:
    return {
        "name": rule.name,
        "label": rule.label,
        "help": rule.help,
        "switch": isinstance(rule.default, bool),
        "offered": [
            {"value": _written(value), "label": in_words(rule.name, value)}
            for value in rule.offered
        ],
    }


def _written(value: object) -> str:
    return str(value).lower().removesuffix(".0")


@lru_cache(maxsize=256)
def _basic_ev(rules: Rules) -> float:
    from twentyone.api.edge import edge

    return edge(rules).ev


ROUTES = [
    get("/api/status", status),
    get("/api/rules", read),
    post("/api/rules", put_in_force),
    get("/api/rules/menu", menu),
    get("/api/rules/edge", house_edge),
]
