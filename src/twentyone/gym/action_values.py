"""What each action of `twentyone/Casino-v0` is worth now, in a round off the top of the shoe."""

from collections.abc import Sequence

from twentyone.exact.column import best_column
from twentyone.exact.dealing import Dealing
from twentyone.exact.switch_evs import switch_evs
from twentyone.exact.tables import in_order
from twentyone.game import plays
from twentyone.game.hand import Hand
from twentyone.game.payout import insurance_net
from twentyone.game.plays import Action
from twentyone.game.view import View
from twentyone.strategy.switching import dealt_hands
from twentyone.study.advice import advise_played


def play_values(view: View, seats: Sequence[View]) -> dict[Action, float]:
    """In bets, for a round that is not over. Any insurance that was taken is counted in."""
    rules, played, up = view.rules, view.played, view.shown
    others = [
        card
        for seat in seats
        for at, hand in enumerate(seat.hands)
        if (seat.seat, at) != (view.seat, view.active) and rules.decks != "infinite"
        for card in hand.cards
    ]
    dealing = Dealing.without(rules, view.dealer, others)
    if Action.DECLINE in view.legal_actions:
        legal = plays.legal_plays(view.hand, up, rules)
        first = played._replace(hand=Hand(tuple(sorted(view.hand.values, reverse=True))))
        ev = best_column(dealing).evs(first, in_order(legal))
        early = ev.pop(Action.SURRENDER, 0.0) if plays.asks_early_surrender(up, rules) else 0.0
        on = max(ev.values())
        insured = on + dealing.insurance_ev(view.hand.values)
        values = {Action.SURRENDER: early, Action.DECLINE: on, Action.INSURE: insured}
        return {action: values[action] for action in view.legal_actions}

    insurance = dealing.insurance_ev(view.hand.values)
    if plays.dealer_peeks(up, rules):
        insurance = float(insurance_net(Hand(up.values), rules))
    if Action.SWITCH in view.legal_actions:
        both = switch_evs(Dealing.without(rules, view.dealer, ()), *dealt_hands(view))
        insurance *= sum(seat.insurance > 0 for seat in seats)
        return {action: value + insurance for action, value in both.ev.items()}
    advice = advise_played(rules, played, up, others, len(view.hands))
    insurance *= view.insurance > 0
    return {action: advice.ev[action] + insurance for action in view.legal_actions}
