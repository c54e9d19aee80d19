"""Judging a position, and pricing its actions on the basis that judged it. This loads Numba."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from twentyone.api.advise import Advice, advise
from twentyone.api.edge import edge
from twentyone.coach.decision import Appraisal, Position, Standard
from twentyone.coach.typical import typical_shoe
from twentyone.exact.basic import basic_cells, basic_chart
from twentyone.game.cards import ACE, ONE_DECK, TEN, VALUES, Composition, shoe_without
from twentyone.game.errors import EmptyShoeError
from twentyone.game.hand import Hand
from twentyone.game.payout import insurance_net
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.strategy.player import answer
from twentyone.text.errors import InputError


def appraise(position: Position, standard: Standard) -> Appraisal:
    """Where the shoe is too short for an exact answer, the chart's figures stand in."""
    if standard.basis == "count" and position.unseen is not None:
        return _by_count(position, standard, position.unseen)
    if standard.basis == "perfect":
        with suppress(EmptyShoeError, InputError):
            return _by_shoe(position)
    return _by_chart(replace(position, unseen=None))


def expectation(rules: Rules, basis: str, unseen: Composition | None) -> float:
    """The EV of a round dealt from `unseen` (a full shoe for `None`), before any mistake."""
    strategy = "optimal" if basis == "perfect" else "basic"
    with suppress(EmptyShoeError):
        return edge(rules, strategy, _seen(rules, unseen)).ev
    return edge(rules, strategy).ev


@lru_cache(maxsize=4096)
def _by_chart(position: Position) -> Appraisal:
    rules, chart = position.rules, basic_chart(position.rules)
    ev, odds = _figures(position, None)
    # Where the number of cards counts, a long hand may be worth nothing like its row's.
    counts_cards = len(position.hand.values) > 2 and (rules.charlie or rules.max_cards)
    typical = not (position.about_insurance or counts_cards)
    if typical:
        cell = basic_cells(rules)[position.row, position.up]
        ev = {action: cell.ev[action] for action in ev}
    best = answer(position.view, chart.choose)
    ev = _splitting_once(ev, best, position, None)
    return Appraisal(position, "basic", best, ev, odds, chart, typical=typical)


def _by_shoe(position: Position) -> Appraisal:
    ev, odds = _figures(position, position.unseen)
    best = max(ev, key=ev.__getitem__)
    ev = _splitting_once(ev, best, position, position.unseen)
    return Appraisal(position, "perfect", best, ev, odds, basic_chart(position.rules))


def _by_count(position: Position, standard: Standard, unseen: Composition) -> Appraisal:
    """An index play is priced on the typical shoe for the count, and any other by the chart."""
    rules, count, indices = position.rules, standard.count, standard.indices
    by_chart = _by_chart(replace(position, unseen=None))
    if position.about_insurance:
        limits = [] if indices.insurance is None else [indices.insurance]
    else:
        covering = indices.covering(position.hand, position.up, position.plays, rules)
        limits = [index.index for index in covering]
    if not limits:
        return by_chart

    def play_at(true: int) -> Action:
        return indices.answer(position.view, true, by_chart.chart.choose)

    turning = [limit for limit in limits if play_at(limit) != play_at(limit - 1)]
    true = count.of(unseen, rules.finite_decks("counting"))
    if not turning and play_at(true) == by_chart.best:
        return by_chart
    ev, odds = by_chart.ev, by_chart.odds
    with suppress(EmptyShoeError, InputError):
        typical = typical_shoe(count, _pool(position), sum(unseen), count.sum_of(unseen))
        ev, odds = _figures(position, typical)
        ev = _splitting_once(ev, play_at(true), position, typical)
    index = min(turning, key=lambda limit: abs(limit - true), default=None)
    return Appraisal(position, "count", play_at(true), ev, odds, by_chart.chart, true, index)


def _figures(
    position: Position, unseen: Composition | None
) -> tuple[Mapping[Action, float], float]:
    """Each legal action's EV, and the odds, with `unseen` left (`None`: off the top)."""
    if position.about_insurance:
        left = unseen or _pool(position)
        nets = (insurance_net(Hand((ACE, value)), position.rules) for value in VALUES)
        ev = sum(cards * net for cards, net in zip(left, nets, strict=True)) / sum(left)
        return {Action.DECLINE: 0.0, Action.INSURE: float(ev)}, left[TEN - ACE] / sum(left)
    advice = _advice(position, unseen)
    legal = {Action(play): ev for play, ev in advice.ev.items() if play in position.legal}
    return legal, advice.dealer.get("bust", 0.0)


def _splitting_once(
    ev: Mapping[Action, float], best: Action, position: Position, unseen: Composition | None
) -> Mapping[Action, float]:
    """The solver's split splits again whenever it may. A wrong split is charged only for itself."""
    if best is Action.SPLIT or Action.SPLIT not in ev:
        return ev
    last_split = replace(position, rules=replace(position.rules, max_hands=position.hands + 1))
    once = min(_advice(last_split, unseen).ev[Action.SPLIT], ev[best])
    return {**ev, Action.SPLIT: max(ev[Action.SPLIT], once)}


def _advice(position: Position, unseen: Composition | None) -> Advice:
    rules, hand, up = position.rules, position.hand, position.up
    seen = _seen(rules, unseen, (*hand.values, up))
    return advise(rules, hand.values, up, seen, hand.from_split, hands=position.hands)


def _pool(position: Position) -> Composition:
    """A full shoe, less the hand and the upcard."""
    decks = position.rules.decks
    return (
        ONE_DECK
        if decks == "infinite"
        else shoe_without(decks, (*position.hand.values, position.up))
    )


def _seen(rules: Rules, unseen: Composition | None, showing: tuple[int, ...] = ()) -> list[int]:
    if unseen is None:
        return []
    pool = shoe_without(rules.finite_decks("a live shoe"), showing)
    return [value for value in VALUES for _ in range(pool[value - ACE] - unseen[value - ACE])]
