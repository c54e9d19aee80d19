"""Judging a position, and pricing its actions. Calls load Numba, so a worker makes them.

A basis says two things: which play is asked for, and what is known of the shoe. The prices are
always those of the very cards in the hand, drawing from that shoe.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from twentyone.api.edge import edge
from twentyone.coach.decision import Basis, Evaluation, Position, TargetStrategy
from twentyone.coach.typical import typical_shoe
from twentyone.game.cards import ACE, VALUES, Card, Composition
from twentyone.game.errors import EmptyShoeError
from twentyone.game.hand import Hand
from twentyone.game.payout import insurance_net
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.side_bets import SideBet
from twentyone.strategy.indices import Indices
from twentyone.strategy.player import answer
from twentyone.study import index_choice
from twentyone.study.advice import Advice, advise_played
from twentyone.study.chart import chart_for
from twentyone.text.errors import InputError

_TOO_SHORT = (EmptyShoeError, InputError)


def evaluate(position: Position, target: TargetStrategy) -> Evaluation:
    """Where the shoe is too short for an exact answer, the figures of a full one stand in."""
    if target.basis == "count" and position.unseen is not None:
        return _by_count(position, target, position.unseen)
    if target.basis == "perfect":
        with suppress(*_TOO_SHORT):
            return _priced(position, "perfect", None, position.unseen)
    charted: Basis = "simple" if target.basis == "simple" else "basic"
    return _by_chart(replace(position, unseen=None, running=None), charted)


def expectation(rules: Rules, basis: Basis, unseen: Composition | None) -> float:
    """The EV of a round dealt from `unseen` (a full shoe for `None`), before any mistake."""
    strategy = {"perfect": "optimal", "simple": "simple"}.get(basis, "basic")
    if unseen is not None:
        with suppress(EmptyShoeError):
            return edge(rules, strategy, _seen(rules, unseen)).ev
    return _off_the_top(rules, strategy)


def side_bet_expectation(side_bet: SideBet, rules: Rules, left: Counter[Card] | None) -> float:
    """Per unit staked, with those cards `left` (a full shoe for `None`)."""
    if left is not None:
        with suppress(*_TOO_SHORT):
            return _side_bet_ev(side_bet, rules, left)
    return _side_bet_off_the_top(side_bet, rules)


def indices_for(target: TargetStrategy, rules: Rules) -> Indices:
    return index_choice.indices_for(target.indices, rules, target.count.for_rules(rules))


def indices_note(target: TargetStrategy, rules: Rules) -> str | None:
    """What to say if the indices that judge were published for other rules. It needs no solver."""
    return index_choice.indices_note(target.indices, rules) if target.basis == "count" else None


def prepare(rules: Rules, target: TargetStrategy) -> None:
    """Does the slow part of judging by this target, so that verdicts then come at once."""
    expectation(rules, target.basis, None)
    if target.basis == "count" and rules.decks != "infinite":
        indices_for(target, rules)


@lru_cache(maxsize=64)
def _off_the_top(rules: Rules, strategy: str) -> float:
    return edge(rules, strategy).ev


def _side_bet_ev(side_bet: SideBet, rules: Rules, left: Counter[Card] | None = None) -> float:
    from twentyone.exact.side_bets import side_bet_ev  # It loads NumPy.

    return float(side_bet_ev(side_bet, rules, left))


_side_bet_off_the_top = lru_cache(maxsize=256)(_side_bet_ev)


@lru_cache(maxsize=4096)
def _by_chart(position: Position, basis: Basis) -> Evaluation:
    chart = chart_for(position.rules, basis)
    return replace(_priced(position, basis, answer(position.view, chart.choose), None), chart=chart)


def _by_count(position: Position, target: TargetStrategy, unseen: Composition) -> Evaluation:
    """The shoe is the typical one for the count, which is all that a counter knows of it."""
    rules = position.rules
    count, chart = target.count.for_rules(rules), chart_for(rules)
    indices, running = indices_for(target, rules), position.running
    if running is None:
        running = count.running(unseen, rules.finite_decks("counting"))
    true = count.true(running, sum(unseen))

    def play_at(true: int) -> Action:
        return indices.answer(position.view, true, chart.choose)

    asked = play_at(true)
    try:
        typical = typical_shoe(count, _pool(position), sum(unseen), count.pivot - running)
        evaluation = _priced(position, "count", asked, typical)
    except _TOO_SHORT:
        evaluation = _priced(position, "count", asked, None)
    turning = [at for at in _limits(position, indices) if play_at(at) != play_at(at - 1)]
    if not turning and asked is answer(position.view, chart.choose):
        return evaluation
    index = min(turning, key=lambda limit: abs(limit - true), default=None)
    return replace(evaluation, count=true, index=index)


def _limits(position: Position, indices: Indices) -> list[int]:
    if position.about_insurance:
        return [] if indices.insurance is None else [indices.insurance]
    covering = indices.covering(position.played, position.up, position.plays, position.rules)
    return [index.index for index in covering]


def _priced(
    position: Position, basis: Basis, asked: Action | None, unseen: Composition | None
) -> Evaluation:
    """With `unseen` left, or off the top for `None`. If no play is `asked` for, the best is."""
    shoe, dealer = unseen or _pool(position), dict[str, float]()
    if position.about_insurance:
        nets = (insurance_net(Hand((ACE, value)), position.rules) for value in VALUES)
        insured = sum(cards * net for cards, net in zip(shoe, nets, strict=True)) / sum(shoe)
        ev = {Action.DECLINE: 0.0, Action.INSURE: float(insured)}
    else:
        advice = _advice(position, unseen)
        ev = {play: advice.ev[play] for play in Action if play in position.legal}
        dealer = dict(advice.dealer)
    best = asked or max(ev, key=ev.__getitem__)
    charged = _splitting_once(ev, best, position, unseen)
    return Evaluation(position, basis, best, charged, chart_for(position.rules), shoe, dealer)


def _splitting_once(
    ev: Mapping[Action, float], best: Action, position: Position, unseen: Composition | None
) -> Mapping[Action, float]:
    """A wrong split is charged as one split, though the solver's EV assumes every resplit."""
    if best is Action.SPLIT or Action.SPLIT not in ev:
        return ev
    last_split = replace(position, rules=replace(position.rules, max_hands=position.hands + 1))
    once = min(_advice(last_split, unseen).ev[Action.SPLIT], ev[best])
    return {**ev, Action.SPLIT: max(ev[Action.SPLIT], once)}


def _advice(position: Position, unseen: Composition | None) -> Advice:
    rules, up = position.rules, position.up
    seen = [] if unseen is None else _seen(rules, unseen, (*position.hand.values, *up.values))
    return advise_played(rules, position.played, up, seen, position.hands)


def _pool(position: Position) -> Composition:
    """A full shoe, less the hand and the upcard."""
    rules = position.rules
    if rules.decks == "infinite":
        return rules.one_deck
    return rules.shoe_without((*position.hand.values, *position.up.values))


def _seen(rules: Rules, unseen: Composition, showing: tuple[int, ...] = ()) -> list[int]:
    pool = rules.shoe_without(showing)
    return [value for value in VALUES for _ in range(pool[value - ACE] - unseen[value - ACE])]
