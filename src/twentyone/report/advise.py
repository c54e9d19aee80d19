"""The best play for a hand, for people."""

from rich.console import Group, RenderableType

from twentyone.api.advise import Advice
from twentyone.game.cards import parse_values
from twentyone.game.plays import Action, dealer_peeks
from twentyone.report.figures import facts, heading, percent, table

_QUESTION = (Action.SURRENDER, Action.DECLINE)


def render_advice(advice: Advice) -> Group:
    hand = f"{advice.hand}{' after a split' if advice.after_split else ''} against {advice.up}"
    lead = "the only play"
    if advice.margin is not None:
        lead = f"by {percent(advice.margin, signed=False)} of the bet"
    summary = [("best play", f"{advice.best}, {lead}")]
    if advice.insurance is not None:
        verdict = "take it" if round(advice.insurance, 12) > 0 else "decline it"
        summary.append(
            ("insurance", f"{verdict}: it is worth {percent(advice.insurance)} of the bet")
        )
    if advice.seen:
        summary.append(("seen", advice.seen))

    parts: list[RenderableType] = [heading(hand, advice.rules), facts(summary)]
    plays = dict(advice.ev)
    if Action.DECLINE in plays:
        parts += [
            "",
            _ranked("early surrender", {answer: plays.pop(answer) for answer in _QUESTION}),
        ]
    odds = [percent(chance, 1, signed=False) for chance in advice.dealer.values()]
    parts += ["", _ranked("play", plays), "", _dealer(list(advice.dealer), odds)]
    if dealer_peeks(parse_values(advice.up)[0], advice.rules):
        parts += ["", "The plays and her finishes are given that the dealer has no blackjack."]
    return Group(*parts)


def _ranked(title: str, ev: dict[str, float]) -> RenderableType:
    ranked = sorted(ev.items(), key=lambda entry: -entry[1])
    highest = ranked[0][1]
    rows = [
        (str(play), percent(value), percent(highest - value, signed=False) if place else "")
        for place, (play, value) in enumerate(ranked)
    ]
    return table([title, "EV", "costs"], rows)


def _dealer(finishes: list[str], odds: list[str]) -> RenderableType:
    # A card limit gives the dealer too many totals for one line.
    if len(finishes) > 7:
        return table(["dealer ends on", "chance"], zip(finishes, odds, strict=True))
    return table(["dealer", *finishes], [["chance", *odds]])
