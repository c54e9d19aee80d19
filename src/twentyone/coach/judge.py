"""Judging a position, and pricing its actions. Calls load NumPy, so a worker makes them.

A basis says two things: which play is asked for, and what is known of the shoe. The prices are
always those of the very cards in the hand, drawing from that shoe.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import prod

from twentyone.coach.decision import Basis, Evaluation, Position, TargetStrategy
from twentyone.coach.typical import typical_shoe
from twentyone.game.cards import ACE, TEN, VALUES, Card, Composition, parse_cards, symbol
from twentyone.game.errors import EmptyShoeError
from twentyone.game.hand import Hand, is_blackjack
from twentyone.game.payout import SURRENDER_LOSS, insurance_net, settle
from twentyone.game.plays import Action, allows_surrender, offers_insurance
from twentyone.game.rules import Rules
from twentyone.game.shown import SEEN_21
from twentyone.game.side_bets import SideBet
from twentyone.strategy.indices import Indices
from twentyone.strategy.player import answer
from twentyone.study import index_choice
from twentyone.study.advice import Advice, advise_played, find_advice
from twentyone.study.chart import chart_for
from twentyone.study.edges import played_game
from twentyone.study.switching import switching_for
from twentyone.text.errors import InputError

_TOO_SHORT = (EmptyShoeError, InputError)
_BLACKJACK, _NO_BLACKJACK = Hand((ACE, TEN)), Hand((ACE, ACE))


def evaluate(position: Position, target: TargetStrategy) -> Evaluation:
    """Where the shoe is too short for an exact answer, the figures of a full one stand in."""
    if position.foregone:
        return _priced(position, target.basis, None, None)
    if target.basis == "count" and position.unseen is not None:
        return _by_count(replace(position, suited=()), target, position.unseen)
    if target.basis == "perfect":
        with suppress(*_TOO_SHORT):
            return _priced(position, "perfect", None, position.unseen)
    charted: Basis = "simple" if target.basis == "simple" else "basic"
    return _by_chart(replace(position, unseen=None, running=None, suited=()), charted)


def expectation(rules: Rules, basis: Basis, unseen: Composition | None) -> float:
    """The EV of a round dealt from `unseen` (a full shoe for `None`), before any mistake.

    It is per unit of all the first bets.
    """
    strategy = {"perfect": "optimal", "simple": "simple"}.get(basis, "basic")
    if unseen is not None:
        with suppress(EmptyShoeError):
            game = played_game(rules, strategy, parse_cards(_seen(rules, unseen)))
            return game.quick_ev + _sure_insurance(rules, unseen)
    return _off_the_top(rules, strategy) + _sure_insurance(rules, None)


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
    switching_for(rules, "simple" if target.basis == "simple" else "basic")
    if target.basis == "count" and rules.decks != "infinite":
        indices_for(target, rules)


@lru_cache(maxsize=64)
def _off_the_top(rules: Rules, strategy: str) -> float:
    return played_game(rules, strategy).ev


def _sure_insurance(rules: Rules, unseen: Composition | None) -> float:
    """What insuring a blackjack in plain sight adds to `edge`, which never insures.

    Every judge asks for it, so without this it would pass for luck.
    """
    if rules.dealer_shows < 2 or not offers_insurance(SEEN_21, rules):
        return 0.0
    step = rules.decks != "infinite"
    shoe = unseen or (rules.shoe_without() if step else rules.one_deck)

    def ace_then_ten(before: int) -> float:
        ways = prod(max(0, shoe[value - ACE] - step * before) for value in (ACE, TEN))
        return ways / prod(sum(shoe) - step * (2 * before + drawn) for drawn in (0, 1))

    gain = float(insurance_net(_BLACKJACK, rules))
    if rules.surrenders_early and allows_surrender(SEEN_21, rules):
        # All hands but blackjacks would have surrendered, and lost only half.
        gain -= (1 - 2 * ace_then_ten(1)) * float(1 - SURRENDER_LOSS)
    return ace_then_ten(0) * gain


def _side_bet_ev(side_bet: SideBet, rules: Rules, left: Counter[Card] | None = None) -> float:
    from twentyone.exact.side_bets import side_bet_ev  # It loads NumPy.

    return float(side_bet_ev(side_bet, rules, left))


_side_bet_off_the_top = lru_cache(maxsize=256)(_side_bet_ev)


@lru_cache(maxsize=4096)
def _by_chart(position: Position, basis: Basis) -> Evaluation:
    chart = chart_for(position.rules, basis)
    evaluation = _priced(position, basis, _charted(position, basis), None)
    points = _points(position) if basis == "simple" and position.about_switch else {}
    return replace(evaluation, chart=chart, points=points)


def _points(position: Position) -> dict[Action, tuple[int, ...]]:
    from twentyone.exact.switch_rule import short_rule

    rule = short_rule(position.rules)
    return {
        way: tuple(rule.points_for(hand, position.up) for hand in position.hands_after(way))
        for way in position.legal
    }


def _charted(position: Position, basis: Basis = "basic") -> Action:
    rules, view = position.rules, position.view
    switch = position.about_switch and switching_for(rules, basis).wanted(view)
    return answer(view, chart_for(rules, basis).choose, switch=switch)


def _by_count(position: Position, target: TargetStrategy, unseen: Composition) -> Evaluation:
    """The shoe is the typical one for the count, which is all that a counter knows of it."""
    rules = position.rules
    count, chart = target.count.for_rules(rules), chart_for(rules)
    indices, running = indices_for(target, rules), position.running
    if running is None:
        running = count.running(unseen, rules.finite_decks("counting"))
    true = count.true(running, sum(unseen))

    def play_at(true: int) -> Action:
        if position.about_switch:  # No index bears on it.
            return _charted(position)
        return indices.answer(position.view, true, chart.choose)

    asked = play_at(true)
    try:
        typical = typical_shoe(count, _pool(position), sum(unseen), count.pivot - running)
        evaluation = _priced(position, "count", asked, typical)
    except _TOO_SHORT:
        evaluation = _priced(position, "count", asked, None)
    turning = [at for at in _limits(position, indices) if play_at(at) != play_at(at - 1)]
    if not turning and asked is _charted(position):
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
    shoe, worths = unseen or _pool(position), dict[Action, tuple[float, float]]()
    if position.about_switch:
        worths = _switch_worths(position, unseen)
        ev, dealer = {way: sum(each) for way, each in worths.items()}, dict[str, float]()
    elif position.about_insurance or position.foregone:
        ev, dealer = _before_the_peek(position, shoe)
    else:
        advice = _advice(position, unseen)
        ev = {play: advice.ev[play] for play in Action if play in position.legal}
        dealer = dict(advice.dealer)
    best = asked or max(ev, key=ev.__getitem__)
    charged = _splitting_once(ev, best, position, unseen)
    chart = chart_for(position.rules)
    return Evaluation(position, basis, best, charged, chart, shoe, dealer, worths=worths)


def _switch_worths(
    position: Position, unseen: Composition | None
) -> dict[Action, tuple[float, float]]:
    from twentyone.exact.dealing import Dealing
    from twentyone.exact.switch_evs import switch_evs

    first, second = (hand.values for hand in position.hands_after(Action.KEEP))
    held, shown, gone = _cards_out(position, unseen)
    suits = tuple(card.suit for card in held)
    dealing = Dealing.without(position.rules, shown, gone)
    found = switch_evs(dealing, first, second, (suits[:2], suits[2:])).hands
    return {
        way: (max(one.ev.values()), max(other.ev.values()))
        for way, ((_, one), (_, other)) in found.items()
    }


def _before_the_peek(
    position: Position, shoe: Composition
) -> tuple[dict[Action, float], dict[str, float]]:
    """The EVs of insurance, or of early surrender to a seen blackjack, and that hand's chance."""
    rules, up = position.rules, position.up
    chance = Fraction(shoe[TEN - ACE], sum(shoe))
    if position.foregone:
        chance = Fraction(is_blackjack(Hand(up.values), rules))
    won, lost = (insurance_net(dealer, rules) for dealer in (_BLACKJACK, _NO_BLACKJACK))
    insured = chance * won + (1 - chance) * lost if offers_insurance(up, rules) else 0
    ev = {Action.DECLINE: 0.0, Action.INSURE: float(insured)}
    if not position.about_insurance:
        played_on = settle(position.played, _BLACKJACK, rules)[1] + insured
        ev = {Action.SURRENDER: -float(SURRENDER_LOSS), Action.DECLINE: float(played_on)}
    return ev, {"blackjack": float(chance)}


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
    rules, played = position.rules, position.played
    held, shown, gone = _cards_out(position, unseen)
    if not position.suited:
        return advise_played(rules, played, position.up, gone, position.hands)
    suits = tuple(card.suit for card in held)
    return find_advice(rules, held, played, shown, gone, position.hands, suits)


def _cards_out(position: Position, unseen: Composition | None) -> list[tuple[Card, ...]]:
    """The player's, the dealer's and the others seen, with such suits as the position knows."""
    spare = list(position.suited)

    def card_of(value: int) -> Card:
        place = next((at for at, card in enumerate(spare) if card.value == value), None)
        return Card(symbol(value)) if place is None else spare.pop(place)

    held = (*position.hand.values, *(position.partner or Hand()).values)
    seen = [] if unseen is None else _seen(position.rules, unseen, position.showing)
    return [tuple(map(card_of, values)) for values in (held, position.up.values, seen)]


def _pool(position: Position) -> Composition:
    """A full shoe, less the position's own cards."""
    rules = position.rules
    if rules.decks == "infinite":
        return rules.one_deck
    return rules.shoe_without(position.showing)


def _seen(rules: Rules, unseen: Composition, showing: tuple[int, ...] = ()) -> list[int]:
    pool = rules.shoe_without(showing)
    return [value for value in VALUES for _ in range(pool[value - ACE] - unseen[value - ACE])]
