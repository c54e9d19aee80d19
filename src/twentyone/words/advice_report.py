"""The best play for a hand, for people."""

from collections.abc import Iterator

from twentyone.game.cards import parse_values
from twentyone.game.hand import Hand, is_blackjack
from twentyone.game.plays import Action, dealer_peeks
from twentyone.game.shown import Shown
from twentyone.strategy.rows import counts_cards
from twentyone.study.advice import Advice
from twentyone.study.switch_advice import SwitchAdvice
from twentyone.study.typed_hand import read_shown, ways_to_show
from twentyone.words.figures import percent
from twentyone.words.report import Block, Facts, Report, TextTable

_QUESTION = (Action.SURRENDER, Action.DECLINE)


def advice_report(advice: Advice) -> Report:
    hand = advice.hand + _state(advice) + (f" against {advice.up}" if advice.up else "")
    lead = "the only play"
    if advice.margin is not None:
        lead = f"by {percent(advice.margin, signed=False)} of the bet"
    summary = [("best play", f"{_name(advice.best, advice)}, {lead}")]
    if advice.insurance is not None:
        verdict = "take it" if round(advice.insurance, 12) > 0 else "decline it"
        summary.append(
            ("insurance", f"{verdict}: it is worth {percent(advice.insurance)} of the bet")
        )
    if advice.seen:
        summary.append(("seen", advice.seen))

    parts: list[Block] = [Facts(summary)]
    plays = dict(advice.ev)
    if Action.DECLINE in plays:
        parts += [
            "",
            _ranked("early surrender", {answer: plays.pop(answer) for answer in _QUESTION}),
        ]
    plays = {_name(play, advice): ev for play, ev in plays.items()}
    odds = [percent(chance, 1, signed=False) for chance in advice.dealer.values()]
    parts += ["", _ranked("play", plays)]
    if isinstance(advice, SwitchAdvice):
        parts += ["", _hands_left(advice)]
    parts += ["", _dealer(list(advice.dealer), odds)]
    notes = list(_notes(advice))
    return Report(hand, advice.rules, [*parts, "", *notes] if notes else parts)


def _state(advice: Advice) -> str:
    doubled = {0: "", 1: "doubled", 2: "doubled twice"}.get(advice.doubles)
    words = [
        "switched" if advice.switched else "",
        "free" if advice.free else "",
        f"doubled {advice.doubles} times" if doubled is None else doubled,
    ]
    state = f" ({', '.join(filter(None, words))})" if any(words) else ""
    return state + (" after a split" if advice.after_split else "")


def _name(play: str, advice: Advice) -> str:
    after_a_double = {"surrender": "surrender (rescue)", "double": "double again"}
    return after_a_double.get(play, play) if advice.doubles else str(play)


def _notes(advice: Advice) -> Iterator[str]:
    if isinstance(advice, SwitchAdvice):
        yield "The EVs of switch and keep are for both hands together, as a share of one bet."
    elif advice.rules.switch and len(advice.hand.split()) == 4 and not advice.after_split:
        yield "These four cards are taken as one hand. Give two hands as in 'T5 / 6T'."
    if advice.by_total:
        yield (
            f"These are the EVs that basic strategy weighs for the total {advice.hand}: the mean "
            "over its hands. Give the cards for their own."
        )
        if counts_cards(advice.rules) and advice.margin is not None:
            yield "The number of cards matters in this game: a longer hand may play otherwise."
    if advice.mean_over_suits:
        yield "Suits matter here, so these EVs are the mean over suits. Give them as in 6h 7h."
    if advice.doubles:
        yield "The EVs are for the whole stake, as a share of the first bet."
    up = Shown(parse_values(ways_to_show(read_shown(advice.up or None, advice.rules))[0]))
    if is_blackjack(Hand(up.values), advice.rules):
        yield "The dealer has blackjack, so the round ends before any card is drawn."
    elif dealer_peeks(up, advice.rules):
        yield "These figures are given that the dealer has no blackjack."


def _ranked(title: str, ev: dict[str, float]) -> Block:
    ranked = sorted(ev.items(), key=lambda entry: -entry[1])
    highest = ranked[0][1]
    rows = [
        (str(play), percent(value), percent(highest - value, signed=False) if place else "")
        for place, (play, value) in enumerate(ranked)
    ]
    return TextTable([title, "EV", "costs"], rows)


def _hands_left(advice: SwitchAdvice) -> Block:
    rows = [
        (str(answer), one.hand, str(one.best), percent(one.ev[one.best]))
        for answer in sorted(advice.hands, key=lambda answer: answer != advice.best)
        for one in advice.hands[answer]
    ]
    return TextTable(["after", "hand", "play", "EV"], rows, words=3)


def _dealer(finishes: list[str], odds: list[str]) -> Block:
    # A card limit gives the dealer too many totals for one line.
    if len(finishes) > 7:
        return TextTable(["dealer ends on", "chance"], list(zip(finishes, odds, strict=True)))
    return TextTable(["dealer", *finishes], [["chance", *odds]])
