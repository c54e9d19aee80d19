"""Scenes and remarks as the page draws them. A hand is the `Hand` of `static/kit/replies.d.ts`."""

from fractions import Fraction

from twentyone.coach.counting import CountMark
from twentyone.coach.decision import Evaluation, Verdict
from twentyone.flow.prompts import AskPlay, Hint, Notice, Update
from twentyone.flow.scene import Scene
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.words import narration
from twentyone.words.coaching import remark
from twentyone.words.counting import count_line
from twentyone.words.glossary import Explainer, Term
from twentyone.words.hand_words import dealer_worth, play_name

Json = dict[str, object]


def scene_json(scene: Scene) -> Json:
    """`dealer` and a seat's `hands` go straight into `felt` in `static/kit/felt.js`."""
    showing = dealer_worth(scene.dealer, scene.rules)
    return {
        "event": "Switched" if scene.just_switched else scene.event and type(scene.event).__name__,
        "said": narration.narrate(scene) if scene.event else None,
        "dealer": {"name": "Dealer", "cards": scene.dealer, "label": showing},
        "seats": [_spot(scene, spot) for spot in scene.spots()],
        "side_bets": [{"text": text, "net": net} for text, net in narration.extras(scene).items()],
        "bankroll": scene.bankroll,
        "tray": scene.tray,
        "count": scene.count and count_line(scene.count),
        "result": narration.result(scene.net) if scene.over else None,
        "net": scene.net if scene.over else None,
    }


def offers(ask: AskPlay) -> list[Json]:
    """For `show` in `static/kit/actions.js`."""
    return [
        {"action": action, "label": narration.label(action, ask), "meaning": _meaning(action, ask)}
        for action in ask.legal
    ]


def game_plays(rules: Rules) -> list[Json]:
    """For `keepTo` in `static/kit/actions.js`: the rarer plays that the game has, and any
    total that standing `needs`.
    """
    doubles, surrenders = rules.double_on != "none", rules.surrender != "none"
    plays = [
        (Action.DOUBLE, "Double", doubles),
        (Action.SPLIT, "Split", rules.max_hands > 1),
        (Action.SURRENDER, "Surrender", surrenders),
        (Action.SURRENDER, narration.RESCUE, doubles and rules.rescue and not surrenders),
    ]
    had: list[Json] = [{"action": play, "label": label} for play, label, has in plays if has]
    if rules.must_hit_under:
        had.append({"action": Action.STAND, "label": "Stand", "needs": rules.must_hit_under})
    return had


def remark_json(update: Update) -> Json | None:
    """`plays` has what each legal play wins on average, in money, the best first."""
    if (said := remark(update)) is None:
        return None
    plays, kind = [], None
    match update:
        case Notice():
            kind = update.kind
        case CountMark():
            kind = "count"
        case Verdict(decision, evaluation):
            plays = plays_json(evaluation, decision.bet, decision.action)
        case Hint(evaluation, bet):
            plays = plays_json(evaluation, bet)
    return {**said._asdict(), "plays": plays, "kind": kind}


def plays_json(evaluation: Evaluation, bet: Fraction, taken: Action | None = None) -> list[Json]:
    """For `worths` in `static/kit/remark.js`."""
    return [
        {
            "action": action,
            "name": play_name(evaluation.position, action),
            "wins": ev * float(bet),
            "advised": action is evaluation.best,
            "taken": action is taken,
        }
        for action, ev in sorted(evaluation.ev.items(), key=lambda play: -play[1])
    ]


def _spot(scene: Scene, seats: range) -> Json:
    return {
        "own": scene.seats[seats[0]].own,
        "name": narration.seat_name(scene, seats[0]),
        "hands": [_hand(scene, *at) for at in scene.hands_on(seats)],
    }


def _hand(scene: Scene, seat: int, place: int) -> Json:
    own, hand = scene.seats[seat].own, scene.seats[seat].hands[place]
    shown: Json = {
        "name": narration.hand_name(scene, seat, place) or "Your hand",
        "cards": hand.cards,
        "label": narration.hand_worth(scene, seat, place),
        "active": bool(hand.cards) and scene.is_in_play(seat, place),
    }
    if own:
        result = narration.hand_result(scene, seat, place)
        shown |= {"stake": hand.stake, "free": hand.free, "net": hand.net}
        shown["result"] = result[:1].upper() + result[1:]
    return shown


def _meaning(action: Action, ask: AskPlay) -> str | None:
    name = f"free {action}" if action in ask.free else play_name(ask.position, action)
    first, *_ = Explainer(ask.position.rules)(name)
    return first.meaning if isinstance(first, Term) else None
