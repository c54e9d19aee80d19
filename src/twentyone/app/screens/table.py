"""The Table screen: the table's prompt out, and the player's answer in."""

from collections.abc import Sequence

from twentyone.app.app import App, done_within
from twentyone.app.request import Request
from twentyone.app.routing import get, post
from twentyone.app.scene_json import Json, game_plays, offers, remark_json, scene_json
from twentyone.coach import judge
from twentyone.flow.prompts import (
    AskBet,
    AskCount,
    AskPlay,
    BuyIn,
    CountReply,
    Deal,
    LeaveShoe,
    Notice,
    Place,
    Prompt,
    Reply,
    Skip,
    Update,
    WantHint,
)
from twentyone.flow.scene import Scene
from twentyone.flow.settings import ON_SCREENS, Settings
from twentyone.flow.stake import SideStake
from twentyone.game.plays import Action, dealer_peeks, face_down
from twentyone.game.side_bets import KINDS, read_side_bet
from twentyone.words import coaching, narration
from twentyone.words.counting import count_line, how_to_count, shoe_news
from twentyone.words.felt import aim, other_rules, printed_rules
from twentyone.words.glossary import Explainer, Term
from twentyone.words.settings import CONTROLS, LABELS, STAKE_CONTROLS, plan_control
from twentyone.words.short_pay import short_pay_warning

PATIENCE = 1.0
"""The most seconds that a request for news waits for the coach."""

_BARE_REPLIES: dict[str, Reply] = {
    **{str(action): action for action in Action},
    "hint": WantHint(),
    "skip": Skip(),
    "new-shoe": LeaveShoe(),
    "buy-in": BuyIn(),
}


async def look(request: Request, app: App) -> object:
    if request.flag("wait") and (awaited := app.table.awaited()):
        await done_within(awaited, PATIENCE)
    return _view(app, app.news())


def answer(request: Request, app: App) -> object:
    return _view(app, app.table.answer(_reply(request), request.whole("turn", 0, 2**53)))


def change(request: Request, app: App) -> object:
    change_settings(request, app)
    return _view(app, app.news())


def change_settings(request: Request, app: App) -> object:
    texts = {name: request.optional(name) for name in ON_SCREENS if name != "indices"}

    def chosen(settings: Settings) -> Settings:
        settings = settings.changed(plan=app.table.plan_named(request.optional("plan")), **texts)
        if request.is_file("indices"):
            return settings.changed(indices=request.indices(settings.target.count))
        return settings.changed(indices=request.optional("indices"))

    app.change(chosen)
    return _settings(app.settings)


def menu(_request: Request, app: App) -> object:
    plans = app.table.plans()
    return {
        "options": {"plan": plan_control(plans), **CONTROLS} if plans else CONTROLS,
        "stake": STAKE_CONTROLS,
        "counts": list(CONTROLS["count"].choices),
        "deck_roundings": list(CONTROLS["deck_rounding"].choices),
        "count_roundings": list(CONTROLS["count_rounding"].choices),
        "indices": list(CONTROLS["indices"].choices),
        "side_bets": [
            {"name": name, "title": kind.title, "about": kind.about}
            for name, kind in KINDS.items()
            if kind.fits(app.rules)
        ],
    }


async def side_bet(request: Request, app: App) -> object:
    usual = read_side_bet(request.text("name"), app.rules)
    bet = read_side_bet(usual.name, app.rules, request.optional("pays"))
    ev = await app.work(judge.side_bet_expectation, bet, app.rules, None)
    return {"pays": dict(bet.pays), "usual": dict(usual.pays), "ev": ev}


def _reply(request: Request) -> Reply:
    reply = request.choice("reply", [*_BARE_REPLIES, "deal", "place", "count"])
    if reply in _BARE_REPLIES:
        return _BARE_REPLIES[reply]
    if reply == "count":
        return CountReply(request.text("count"))
    side_bets = tuple(
        SideStake(side.text("name"), side.optional("amount"), side.optional("pays"))
        for side in request.parts("side_bets")
    )
    return (Deal if reply == "deal" else Place)(
        request.optional("bet"),
        request.optional("spots"),
        side_bets if request.has("side_bets") else None,
    )


def _view(app: App, updates: Sequence[Update]) -> Json:
    """The `Table` of `static/screens/table/replies.d.ts`."""
    prompt = app.table.prompt()
    settings, stake = prompt.settings, prompt.stake
    rules = prompt.scene.rules if isinstance(prompt.ask, AskPlay) else settings.rules
    side_bets = [
        {"name": name, "title": KINDS[name].title, "amount": amount, "pays": stake.pays.get(name)}
        for name, amount in stake.side_bets.items()
    ]
    return {
        "turn": prompt.turn,
        "ask": {**_ask(prompt), "question": narration.question(prompt)},
        "steps": [scene_json(step) for step in updates if isinstance(step, Scene)],
        "scene": scene_json(prompt.scene),
        "notices": [remark_json(notice) for notice in updates if isinstance(notice, Notice)],
        "remarks": [remark_json(judged) for judged in prompt.remarks],
        "bankroll": prompt.bankroll,
        "stake": {
            "bet": stake.bet,
            "spots": stake.spots,
            "bets": stake.bets,
            "hands": stake.hands,
            "side_bets": side_bets,
            "pays": stake.pays,
        },
        "tray": prompt.tray,
        "count": prompt.count and count_line(prompt.count),
        "terms": _terms(prompt.scene),
        "felt": {
            "main": printed_rules(rules),
            "other": other_rules(rules),
            "aim": aim(rules),
            "plays": game_plays(rules),
            "warning": short_pay_warning(rules),
        },
        "coach": {
            "behind": prompt.coach.behind,
            "judging": coaching.judging(settings),
            "plan": (plan := coaching.plan_remark(settings)) and plan._asdict(),
            "caution": coaching.NO_REAL_MONEY,
            "tally": coaching.tally(prompt.coach.score) if settings.coach else "",
        },
        "settings": _settings(settings),
        "tags": how_to_count(settings.target.count, settings.rules),
        "saving": prompt.saving,
    }


def _settings(settings: Settings) -> dict[str, str]:
    return {"plan": settings.plan.name} | settings.texts() if settings.plan else settings.texts()


def _terms(scene: Scene) -> list[Term]:
    """Those in the labels of the player's hands, such as "soft", and the dealer's peek."""
    hands, rules = scene.hands_on(scene.own_seats), scene.rules
    labels = (
        say(scene, *hand) for hand in hands for say in (narration.hand_worth, narration.hand_result)
    )
    peek = ["peeks"] if hands and face_down(rules) and dealer_peeks(scene.shown, rules) else []
    words = Explainer(rules)(" ".join([*labels, *peek]))
    return [word for word in words if isinstance(word, Term)]


def _ask(prompt: Prompt) -> Json:
    match prompt.ask:
        case AskBet(least, most, new_shoe, leaves_shoes):
            news = new_shoe and shoe_news(new_shoe)
            return {
                "kind": "bet",
                "least": least,
                "most": most,
                "new_shoe": news,
                "leaves_shoes": leaves_shoes,
            }
        case AskPlay() as ask:
            facing = narration.facing(prompt, ask), narration.ruled_out(prompt)
            return {
                "kind": "play",
                "offers": offers(ask),
                "unaffordable": ask.unaffordable,
                "facing": " ".join(filter(None, facing)),
            }
        case AskCount():
            return {"kind": "count"}
    return {"kind": "buy-in"}


ROUTES = [
    get("/api/table", look),
    post("/api/table/answer", answer, labels=LABELS | {"count": "the count"}),
    post("/api/table/settings", change, labels=LABELS),
    get("/api/table/menu", menu),
    get("/api/table/side-bet", side_bet),
]
