"""When a simulated player makes a side bet, and how a result says so."""

from fractions import Fraction
from typing import Any

from twentyone.exact import side_bet_counts as counting
from twentyone.game.cards import UPCARDS, symbol
from twentyone.game.side_bets import read_side_bet
from twentyone.risk.setup import SidePlay
from twentyone.strategy.count import SYSTEMS, Count, read_count
from twentyone.study.play import Play
from twentyone.study.result import FrozenDict
from twentyone.study.side_bets import PROPOSED, RAREST_ROW
from twentyone.text.errors import InputError


def side_play(play: Play) -> SidePlay | None:
    """Its count is rounded as the player's other count is."""
    options, rules = play.options, play.options.rules
    if options.side_bet is None:
        return None
    bet, source = read_side_bet(options.side_bet, rules, options.side_pays), options.side_count
    if source is None:
        return SidePlay(bet)
    if source == PROPOSED:
        source = counting.proposed_count(counting.effects_of_removal(bet, rules), rules)
    if source is None:
        raise InputError(f"no tags follow {bet.name}, on which every value has the same effect")
    rounding = (play.count.deck_rounding, play.count.count_rounding) if play.count else ()
    count, trigger = read_count(source, *rounding).for_rules(rules), options.side_trigger
    counting.require_values(count)
    if trigger is None:
        best = counting.best_trigger(counting.by_count(bet, rules, count), RAREST_ROW)
        trigger = best.at if best else None
    return SidePlay(bet, count, trigger)


def side_terms(play: Play, side: SidePlay | None, unit: Fraction) -> dict[str, Any]:
    """The fields of `SideBetTerms`."""
    if side is None:
        return {}
    options, count = play.options, side.count
    running = count and not count.by_true
    start = count.start(options.rules.finite_decks("counting")) if count and running else None
    return {
        "side_bet": side.bet.name,
        "side_pays": FrozenDict((outcome, float(pay)) for outcome, pay in side.bet.pays),
        "side_stake": float(options.side_stake or unit),
        "side_count": count and _as_typed(count),
        "side_count_start": None if start is None else float(start),
        "side_trigger": side.trigger,
    }


def _as_typed(count: Count) -> str:
    tags = (f"{symbol(up)}={float(count.tag(up)):g}" for up in UPCARDS if count.tag(up))
    return count.name if count.name in SYSTEMS else " ".join(tags)
