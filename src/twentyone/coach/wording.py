"""What the coach says. Every figure in it comes from an appraisal."""

from collections.abc import Iterable
from fractions import Fraction

from twentyone.coach.coach import Score, Summary
from twentyone.coach.decision import Appraisal, Position, Standard, Verdict
from twentyone.game.cards import ACE, UPCARDS, Card
from twentyone.game.payout import INSURANCE_PAYS
from twentyone.game.plays import Action
from twentyone.report.figures import counted, money, percent, signed_count
from twentyone.strategy.count import SYSTEMS, Count

WARMING_UP = "The coach is warming up, and will catch up with your play."
COACH_OFF = "The coach is off."
NO_REAL_MONEY = "No real money is used, and the house wins in the long run."

_DOING = {
    Action.STAND: "standing",
    Action.HIT: "hitting",
    Action.DOUBLE: "doubling",
    Action.SPLIT: "splitting",
    Action.SURRENDER: "surrendering",
    Action.INSURE: "insuring",
    Action.DECLINE: "declining",
}
_RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}


def card_name(card: Card) -> str:
    """Such as "an ace" or "a 10"."""
    return f"{'an' if card.rank in 'A8' else 'a'} {_RANK_NAMES.get(card.rank, card.rank)}"


def value_name(value: int) -> str:
    return {ACE: "A"}.get(value, str(value))


def small_money(amount: float) -> str:
    """An amount that may be a sliver of a cent: 0.3¢, 4¢ or $1.25."""
    cents = abs(amount) * 100
    if cents >= 99.5:
        return money(abs(amount))
    if 0 < cents < 0.05:
        return "under 0.1¢"
    return f"{cents:.1f}¢" if 0 < cents < 0.95 else f"{cents:.0f}¢"


def situation(position: Position) -> str:
    """Such as "soft 18 against a 9"."""
    kind, number = position.row[:2]
    pair = "a pair of aces" if number == ACE else f"a pair of {number}s"
    hand = {"hard": str(number), "soft": f"soft {number}", "pair": pair}[kind]
    return f"{hand} against {card_name(position.view.dealer[0])}"


def deed(position: Position, action: Action) -> str:
    """Such as "Standing on 16 against a 10"."""
    if position.about_insurance:
        return "Taking insurance" if action is Action.INSURE else "Declining insurance"
    doing = {
        Action.STAND: "standing on",
        Action.DOUBLE: "doubling on",
        Action.DECLINE: "playing on with",
    }.get(action, _DOING[action])
    return f"{doing.capitalize()} {situation(position)}"


def price(appraisal: Appraisal, action: Action, bet: Fraction) -> str:
    """Such as "Standing on 16 against a 10 cost 4¢ of your $10."."""
    cost = appraisal.loss(action) * float(bet)
    did = deed(appraisal.position, action)
    if not cost:
        return f"{did} missed the index, but at no cost."
    share = "of your" if cost <= bet else "on a bet of"
    return f"{did} cost {small_money(cost)} {share} {money(bet)}."


def reason(appraisal: Appraisal, bet: Fraction, instead_of: Action | None = None) -> str:
    """A sentence on the right action, set against the one taken or else the next best."""
    position, best = appraisal.position, appraisal.best
    odds = percent(appraisal.odds, 0, signed=False)
    if position.about_insurance:
        needed = percent(1 / (1 + INSURANCE_PAYS), 1, signed=False)
        odds = percent(appraisal.odds, 1, signed=False)
        facts = f"the dealer has blackjack {odds} of the time, and insurance needs {needed}"
    else:
        others = [action for action in appraisal.ev if action is not best]
        other = instead_of or max(others, key=appraisal.ev.__getitem__)
        first, second = (appraisal.ev[action] * float(bet) for action in (best, other))
        places = 3 if abs(first - second) < 0.01 else 2
        facts = (
            f"{_doing(best)} {_fares(first, places)} on average, {_doing(other)} "
            f"{_fares(second, places)}, and the dealer busts {odds} of the time"
        )

    return f"{_authority(appraisal)}: {facts}."


def advice(appraisal: Appraisal) -> str:
    if appraisal.best is Action.DECLINE:
        return "decline insurance" if appraisal.position.about_insurance else "play on"
    return str(appraisal.best)


def lesson(appraisal: Appraisal, action: Action, bet: Fraction) -> str:
    """A mistake in one line, as the dearest are listed."""
    when = "" if appraisal.count is None else f" at a count of {signed_count(appraisal.count)}"
    return f"{price(appraisal, action, bet)} Better{when}: {advice(appraisal)}."


def dearest(lessons: Iterable[str]) -> list[str]:
    lines = [f"  {line}" for line in lessons]
    return ["Dearest mistakes:", *lines] if lines else []


def judging(standard: Standard) -> str:
    against = {
        "basic": "basic strategy",
        "count": f"basic strategy and the indices for {standard.count}",
        "perfect": "perfect play for the cards still unseen",
    }
    return f"The coach judges by {against[standard.basis]}."


def tally(score: Score) -> str:
    if not score.priced:
        return ""
    cost = f" Mistakes have cost {small_money(score.cost)}." if score.mistakes else ""
    return f"{score.priced - score.mistakes:,} of {counted(score.priced, 'decision')} right.{cost}"


def sentence(message: object) -> str:
    """An error's message, with a capital and a full stop."""
    text = str(message)
    return text[:1].upper() + text[1:] + ("" if text.endswith(("?", ".")) else ".")


def remark(verdict: Verdict) -> tuple[str, str]:
    """The coach's headline for a decision, and its explanation."""
    decision, appraisal = verdict.decision, verdict.appraisal
    if not verdict.mistake:
        return f"{deed(decision.position, decision.action)} was right.", ""
    return (
        price(appraisal, decision.action, decision.bet),
        reason(appraisal, decision.bet, decision.action),
    )


def farewell(summary: Summary, bankroll: Fraction, *, saved: bool, coached: bool) -> list[str]:
    """The lines that sum up a sitting."""
    lines = []
    if summary.rounds or summary.decisions:
        lines.append(
            f"You played {counted(summary.rounds, 'round')} and bet {money(summary.wagered)}. "
            f"Result: {money(summary.net, signed=True)}."
        )
        lines += _account(summary, saved) if coached else []
    return [*lines, f"You leave with {money(bankroll)}."]


def _account(summary: Summary, saved: bool) -> list[str]:
    if split := summary.split:
        slips = f"{summary.mistakes:,} in {counted(summary.decisions, 'decision')}"
        lines = [
            f"  House edge: {money(split.house_edge, signed=True)}",
            f"  Mistakes:   {money(split.mistakes, signed=True)} ({slips})",
            f"  Luck:       {money(split.luck, signed=True)}",
        ]
    else:
        lines = ["The solver had not caught up, so the result is not split into its parts."]
        if summary.unpriced and saved:
            waiting = counted(summary.unpriced, "decision")
            lines.append(f"`twentyone stats` or your next game will price {waiting}.")
    return lines + dearest(
        lesson(verdict.appraisal, verdict.decision.action, verdict.decision.bet)
        for verdict in summary.dearest
    )


def _doing(action: Action) -> str:
    return "playing on" if action is Action.DECLINE else _DOING[action]


def _fares(amount: float, places: int) -> str:
    return f"{'loses' if amount < 0 else 'wins'} ${abs(amount):,.{places}f}"


def _authority(appraisal: Appraisal) -> str:
    if appraisal.basis == "perfect":
        return f"With these cards unseen, {advice(appraisal)}"
    if appraisal.count is None:
        return f"Basic strategy says {advice(appraisal)}"
    index = "" if appraisal.index is None else f" (index {signed_count(appraisal.index)})"
    return f"At a count of {signed_count(appraisal.count)}{index}, {advice(appraisal)}"


def tags_line(count: Count) -> str:
    """Such as "hi-lo: +1 for 2 3 4 5 6; 0 for 7 8 9; -1 for 10 A."."""
    groups = [
        f"{signed_count(tag)} for "
        + " ".join(value_name(up) for up in UPCARDS if count.tag(up) == tag)
        for tag in sorted(set(count.tags), reverse=True)
    ]
    return f"{count.name if count.name in SYSTEMS else 'Your count'}: {'; '.join(groups)}."
