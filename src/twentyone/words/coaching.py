"""What the coach says. Every figure in it comes from an evaluation."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

from twentyone.coach.account import Accuracy, Marks, VisitSummary
from twentyone.coach.counting import BetCheck, CountMark
from twentyone.coach.decision import TIE, Evaluation, SideBetVerdict, TargetStrategy, Verdict
from twentyone.coach.reasons import dealer_is_pat, reason_for
from twentyone.flow.prompts import SHOE_NOTICES, Hint, Judgement, Notice, Update
from twentyone.flow.settings import Settings
from twentyone.game.payout import INSURANCE_PAYS
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.strategy.chart import CODES
from twentyone.strategy.cover import Cover
from twentyone.strategy.wonging import Wonging
from twentyone.words.counting import bet_feedback, count_feedback, ramp_line, shoe_news
from twentyone.words.figures import counted, money, percent, signed_count
from twentyone.words.game_notes import about_game
from twentyone.words.hand_words import (
    column_heading,
    dealer_busts,
    deed,
    doing,
    play_after,
    play_name,
)
from twentyone.words.narration import side_bet_title
from twentyone.words.reasons import why
from twentyone.words.short_pay import short_pay_warning

Mood = Literal["plain", "right", "wrong", "hint", "warning"]

CLEARLY = 0.02
"""In bets."""

NO_REAL_MONEY = "No real money is used, and the house wins in the long run."


class Remark(NamedTuple):
    """`figures` are the sums behind the headline, and `reason` is what to remember."""

    mood: Mood
    headline: str
    figures: str = ""
    reason: str = ""


def remark(update: Update) -> Remark | None:
    """What there is to say of any update but a scene."""
    match update:
        case Verdict(decision, evaluation):
            return play_remark(evaluation, decision.action, decision.bet)
        case Hint(evaluation, bet):
            headline = f"Hint: {advice(evaluation)}{exception(evaluation)}."
            return Remark("hint", headline, figures(evaluation, bet), reason(evaluation))
        case SideBetVerdict():
            return _side_bet_remark(update)
        case CountMark(correct=correct):
            return Remark("right" if correct else "wrong", count_feedback(update))
        case BetCheck(correct=correct):
            return Remark("right" if correct else "wrong", bet_feedback(update))
        case Notice():
            return _notice(update)
    return None


def short_pay(rules: Rules) -> Remark | None:
    warning = short_pay_warning(rules)
    return Remark("warning", "This table pays short.", warning) if warning else None


def welcome(settings: Settings) -> Remark:
    greeting = Remark("plain", "Welcome to the table.", NO_REAL_MONEY, about_game(settings.rules))
    return plan_remark(settings) or short_pay(settings.rules) or greeting


def plan_remark(settings: Settings) -> Remark | None:
    """The plan's bets, and its rules for coming, going and changing a bet."""
    if not (settings.plan and settings.bets):
        return None
    said = [f"Bet {ramp_line(settings.bets, settings.money_per_unit)}."]
    for options in (settings.condition(Wonging), settings.condition(Cover)):
        for name, value in options.given.items():
            shown = signed_count(value) if isinstance(options, Wonging) else value or "no"
            said.append(f"{options.declared()[name].label}: {shown}.")
    if settings.condition(Wonging).enter_at is not None or not settings.bets.steps[0].units:
        said.append("To watch a round, bet the least.")
    return Remark(
        "plain",
        f"Your plan: {settings.plan.name}.",
        " ".join(said),
        short_pay_warning(settings.rules),
    )


def play_remark(evaluation: Evaluation, action: Action, bet: Fraction) -> Remark:
    did = deed(evaluation.position, action)
    if action is evaluation.best and exception(evaluation):
        headline = f"{did} goes by the book{exception(evaluation)}."
        return Remark("right", headline, figures(evaluation, bet))
    if action is evaluation.best:
        return Remark("right", f"{did} was right.")
    if evaluation.allows(action):
        headline = f"{did} was right too."
        return Remark("right", headline, figures(evaluation, bet, action))
    said = (
        price(evaluation, action, bet),
        figures(evaluation, bet, action),
        reason(evaluation, action),
    )
    return Remark("wrong", *said)


def exception(evaluation: Evaluation) -> str:
    """A clause for a hand that clearly does better than by its row, as one near a Charlie does."""
    better, ev = evaluation.better, evaluation.ev
    if better and evaluation.count is None and ev[better] - ev[evaluation.best] > CLEARLY:
        return f", but {doing(evaluation.position, better)} is better here"
    return ""


def small_money(amount: float) -> str:
    """An amount that may be a sliver of a cent: 0.3¢, 4¢ or $1.25."""
    cents = abs(amount) * 100
    if cents >= 99.5:
        return money(abs(amount))
    if 0 < cents < 0.05:
        return "under 0.1¢"
    return f"{cents:.1f}¢" if 0 < cents < 0.95 else f"{cents:.0f}¢"


def price(evaluation: Evaluation, action: Action, bet: Fraction) -> str:
    """Such as "Standing on 16 against a 10 cost 4¢ of your $10."."""
    position = evaluation.position
    stakes = position.rules.first_hands if position.about_switch else position.played.at_risk
    cost, at_risk = evaluation.loss(action) * float(bet), stakes * bet
    share = f"of your {money(at_risk)}" if cost <= at_risk else f"on a bet of {money(bet)}"
    return f"{deed(position, action)} cost {small_money(cost)} {share}."


def figures(evaluation: Evaluation, bet: Fraction, instead_of: Action | None = None) -> str:
    """A sentence on the action asked for, set against the one taken or else the best other."""
    position, best = evaluation.position, evaluation.best
    if not position.is_choice:
        fares = _fares(evaluation.ev[best] * float(bet), 2)
        return f"Nothing else is allowed, and {doing(position, best)} {fares} on average."
    if position.about_insurance and position.foregone:
        return f"The dealer has {'' if evaluation.odds else 'no '}blackjack, as you can see."
    if position.about_insurance:
        needed = percent(1 / (1 + INSURANCE_PAYS), 1, signed=False)
        odds = percent(evaluation.odds, 1, signed=False)
        facts = f"the dealer has blackjack {odds} of the time, and insurance needs {needed}"
        return f"{_authority(evaluation)}: {facts}."
    others = [action for action in evaluation.ev if action is not best]
    other = instead_of or max(others, key=evaluation.ev.__getitem__)
    first, second = (evaluation.ev[action] * float(bet) for action in (best, other))
    places = 3 if abs(first - second) < 0.01 else 2
    asked, instead = doing(position, best), doing(position, other)
    if evaluation.allows(other):
        compared = "better" if evaluation.ev[other] > evaluation.ev[best] + TIE else "no worse"
        return (
            f"{_authority(evaluation)}, but here {instead} is {compared}: "
            f"it {_fares(second, places)} on average, and {asked} {_fares(first, places)}."
        )
    said = f"{_authority(evaluation)}: {asked} {_fares(first, places)} on average"
    rival = f"{instead} {_fares(second, places)}"
    if position.about_switch or dealer_is_pat(position):
        return f"{said}{' over both hands' if position.about_switch else ''}, and {rival}."
    return (
        f"{said}, {rival}, and the dealer {dealer_busts(position.rules)} "
        f"{percent(evaluation.odds, 0, signed=False)} of the time."
    )


def reason(evaluation: Evaluation, instead_of: Action | None = None) -> str:
    """Why, in words that a person can remember."""
    return why(reason_for(evaluation, instead_of))


def brief(update: Judgement) -> str:
    """A mistake in a few words, for where many must stay in sight."""
    match update:
        case Verdict(decision, cost=cost):
            position = decision.position
            name, row = play_after(decision.action, position.doubles).capitalize(), position.row
            held = f" {row.number if row.kind == 'hard' else row.ordinary}" * position.charted
            against = f" v {column_heading(position.up)}" if position.up.values else ""
            return f"{name}{held}{against}: {small_money(cost)}"
        case BetCheck(wants_new_shoe=True):
            return "Plan: a new shoe"
        case BetCheck(wanted_bet=wanted):
            return f"Ramp: {money(wanted)}"
        case CountMark(question):
            return f"{question.kind.capitalize()} count: {signed_count(question.accepted[0])}"
    return ""


def chart_row(evaluation: Evaluation) -> str | None:
    """The chart's row in words, with the cell in brackets, where a row answers the question."""
    position, columns = evaluation.position, evaluation.chart.columns
    if not position.charted or position.foregone or not position.is_choice:
        return None
    runs: list[tuple[str, list[str]]] = []
    for up in columns:
        plays = CODES[evaluation.chart.code(position.row, up)]
        play = " or else ".join(play_name(position, p) if position.doubles else p for p in plays)
        if not runs or runs[-1][0] != play:
            runs.append((play, []))
        heading = column_heading(up)
        runs[-1][1].append(f"[{heading}]" if up == position.up.column else heading)
    said = "; ".join(f"{play} against {' '.join(ups)}" for play, ups in runs)
    return f"Chart for {position.row}: {said if columns[1:] else runs[0][0]}."


def advice(evaluation: Evaluation) -> str:
    return play_name(evaluation.position, evaluation.best)


def lesson(evaluation: Evaluation, action: Action, bet: Fraction) -> str:
    """A mistake in one line, as the dearest are listed."""
    when = "" if evaluation.count is None else f" at a count of {signed_count(evaluation.count)}"
    return f"{price(evaluation, action, bet)} Better{when}: {advice(evaluation)}."


def dearest(lessons: Iterable[str]) -> list[str]:
    lines = [f"  {line}" for line in lessons]
    return ["Dearest mistakes:", *lines] if lines else []


def judging(settings: Settings) -> str:
    if not settings.coach:
        return "The coach is off."
    if settings.plan and settings.judge != "perfect":
        return f"The coach judges by your plan, {settings.plan.name}."
    target = settings.target
    made = "the indices given" if target.indices else "indices made for these rules"
    against = {
        "simple": "the simple strategy",
        "basic": "basic strategy",
        "count": f"{target.count}, with {made}",
        "perfect": "perfect play for the cards still unseen",
    }
    return f"The coach judges by {against[target.basis]}."


def warming_up(target: TargetStrategy) -> str:
    generating = target.basis == "count" and target.indices is None
    busy = "working out the indices" if generating else "warming up"
    return f"The coach is {busy}, and will catch up with your play."


def tally(score: Accuracy) -> str:
    if not score.priced:
        return ""
    cost = f" Mistakes have cost {small_money(score.cost)}." if score.mistakes else ""
    return f"{score.priced - score.mistakes:,} of {counted(score.priced, 'decision')} right.{cost}"


def sentence(message: object) -> str:
    """An error's message, with a capital and a full stop."""
    text = str(message)
    return text[:1].upper() + text[1:] + ("" if text.endswith(("?", ".")) else ".")


def farewell(summary: VisitSummary) -> list[str]:
    """The lines that sum up a visit."""
    lines = []
    if summary.rounds or summary.decisions:
        side = f", and {money(summary.side_wagered)} on the side" if summary.side_wagered else ""
        rounds = counted(summary.rounds, "round")
        lines.append(
            f"You played {rounds} and bet {money(summary.wagered)}{side}. "
            f"Result: {money(summary.net, signed=True)}."
        )
        if summary.side_wagered:
            lines.append(f"Of that result, side bets made {money(summary.side_net, signed=True)}.")
        lines += _account(summary) if summary.coached else []
    lines += _marks("Wrong counts", summary.counts) + _marks("Bets off your ramp", summary.bets)
    lines.append(f"You leave with {money(summary.bankroll)}.")
    if summary.in_play and summary.saved:
        lines.append("Your bet stays on the table, and the round resumes next time.")
    return lines


def _account(summary: VisitSummary) -> list[str]:
    if split := summary.breakdown:
        errors = f"{summary.mistakes:,} in {counted(summary.decisions, 'decision')}"
        side = f"  Side bets:  {money(split.side_bets, signed=True)} (their edge)"
        lines = [
            f"  House edge: {money(split.house_edge, signed=True)}",
            f"  Mistakes:   {money(split.mistakes, signed=True)} ({errors})",
            *([side] if summary.side_wagered else []),
            f"  Luck:       {money(split.luck, signed=True)}",
        ]
    else:
        lines = ["The coach had not caught up, so the result is not split into its parts."]
        if summary.unpriced and summary.saved:
            waiting = counted(summary.unpriced, "decision")
            lines.append(f"`twentyone stats` or your next game will price {waiting}.")
    return lines + dearest(
        lesson(verdict.evaluation, verdict.decision.action, verdict.decision.bet)
        for verdict in summary.dearest
    )


def _marks(title: str, marks: Marks) -> list[str]:
    return [f"{title}: {marks.wrong:,} of {marks.asked:,}."] if marks.asked else []


def _side_bet_remark(verdict: SideBetVerdict) -> Remark:
    """A price is no mistake, and holds whether this round's bet wins or loses."""
    bet, cost = f"The side bet on {side_bet_title(verdict.name)}", small_money(verdict.cost)
    shoe = "With the cards that were left" if verdict.live else "From a full shoe"
    share = f"{percent(abs(verdict.ev), 2, signed=False)} of its stake"
    if verdict.ev < -TIE:
        headline = f"{bet} costs {cost} of your {money(verdict.stake)} on average."
        return Remark("plain", headline, f"{shoe}, it loses {share} in the long run.")
    headline = f"{bet} is worth {cost} on average."
    return Remark("right", headline, f"{shoe}, it wins {share} in the long run.")


def _notice(notice: Notice) -> Remark:
    if notice.kind in SHOE_NOTICES:
        return Remark("plain", shoe_news(notice))
    detail = sentence(notice.detail) if notice.detail else ""
    remarks = {
        "resumed": Remark("plain", "Your unfinished round resumes."),
        "warming": Remark("hint", "The coach is warming up. The hint will follow."),
        "stand-in": Remark(
            "plain", "While the coach warms up, the others play as the dealer does."
        ),
        "side-bet-off": Remark("warning", f"This game has no {notice.detail}: that bet is off."),
        "unsaved": Remark("warning", "Warning", detail),
        "unpriced": Remark("warning", "The coach could not work that out.", detail),
        "indices": Remark("warning", "These indices were made for another game.", detail),
    }
    return remarks[notice.kind]


def _fares(amount: float, places: int) -> str:
    return f"{'loses' if amount < 0 else 'wins'} ${abs(amount):,.{places}f}"


def _points(evaluation: Evaluation) -> str:
    """Such as " (11 + 7 points switched, 0 + 2 kept)"."""
    if not (points := evaluation.points):
        return ""
    switched, kept = (" + ".join(map(str, points[way])) for way in (Action.SWITCH, Action.KEEP))
    return f" ({switched} points switched, {kept} kept)"


def _authority(evaluation: Evaluation) -> str:
    if evaluation.position.foregone:
        return f"Against a blackjack, {advice(evaluation)}"
    if evaluation.basis == "perfect":
        return f"With these cards unseen, {advice(evaluation)}"
    if evaluation.count is None:
        strategy = "The simple strategy" if evaluation.basis == "simple" else "Basic strategy"
        return f"{strategy} says {advice(evaluation)}{_points(evaluation)}"
    index = "" if evaluation.index is None else f" (index {signed_count(evaluation.index)})"
    return f"At a count of {signed_count(evaluation.count)}{index}, {advice(evaluation)}"
