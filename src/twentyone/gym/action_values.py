"""What each action of `twentyone/Casino-v0` is worth now, in a round off the top of the shoe."""

from twentyone.exact.analysis import full_shoe
from twentyone.exact.column import best_column
from twentyone.exact.dealing import Dealing
from twentyone.exact.suits import suits_left
from twentyone.exact.tables import in_order
from twentyone.game import plays
from twentyone.game.hand import Hand
from twentyone.game.payout import insurance_net
from twentyone.game.plays import Action
from twentyone.game.view import View
from twentyone.study.advice import advise_played


def play_values(view: View) -> dict[Action, float]:
    """In bets, for a round that is not over. Any insurance that was taken is counted in."""
    rules, played, up = view.rules, view.played, view.shown
    dealing = Dealing(rules, full_shoe(rules), up, suits_left(rules, view.dealer))
    if Action.DECLINE in view.legal_actions:
        legal = plays.legal_plays(view.hand, up, rules)
        first = played._replace(hand=Hand(tuple(sorted(view.hand.values, reverse=True))))
        ev = best_column(dealing).evs(first, in_order(legal))
        early = ev.pop(Action.SURRENDER, 0.0) if plays.asks_early_surrender(up, rules) else 0.0
        on = max(ev.values())
        insured = on + dealing.insurance_ev(view.hand.values)
        values = {Action.SURRENDER: early, Action.DECLINE: on, Action.INSURE: insured}
        return {action: values[action] for action in view.legal_actions}

    others = [
        card for at, hand in enumerate(view.hands) if at != view.active for card in hand.cards
    ]
    seen = () if rules.decks == "infinite" else others
    advice = advise_played(rules, played, up, seen, len(view.hands))
    insurance = 0.0
    if view.insurance and plays.dealer_peeks(up, rules):
        insurance = float(insurance_net(Hand(up.values), rules))
    elif view.insurance:
        insurance = dealing.insurance_ev([*view.hand.values, *(card.value for card in others)])
    return {action: advice.ev[action] + insurance for action in view.legal_actions}
