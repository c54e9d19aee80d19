"""A round in words, one line to an event, that read well aloud."""

from fractions import Fraction

from twentyone.coach.decision import Position
from twentyone.coach.scene import Scene
from twentyone.coach.wording import card_name
from twentyone.game import events
from twentyone.game.payout import INSURANCE_STAKE, Outcome
from twentyone.game.plays import Action
from twentyone.report.figures import money


def narrate(scene: Scene) -> str | None:
    """What has just happened, if it needs saying."""
    match scene.event:
        case events.Shuffled():
            return "The shoe has run out, and the discards are shuffled."
        case events.PlayerDrew(place, card):
            cards, worth = scene.hands[place].cards, scene.worth(place)
            hand = f"Hand {place + 1}" if len(scene.hands) > 1 else None
            if len(cards) > 2:
                return f"{f'{hand} draws' if hand else 'You draw'} {card_name(card)}: {worth}."
            if len(cards) == 2:
                both = " and ".join(map(card_name, cards))
                return f"{f'{hand} has' if hand else 'You have'} {both}: {worth}."
        case events.DealerDrew(drawn) if drawn:
            if len(scene.dealer) == 1:
                return f"The dealer shows {card_name(drawn)}."
            return f"The dealer draws {card_name(drawn)}: {scene.dealer_worth}."
        case events.HoleShown(card):
            return f"The dealer turns over {card_name(card)}: {scene.dealer_worth}."
        case events.Peeked(blackjack=False):
            return "The dealer peeks, and has no blackjack."
        case events.Acted(place, Action.DOUBLE):
            return f"You double your bet to {money(scene.hands[place].stake)}."
        case events.Acted(_, Action.SPLIT):
            return f"You split, and now have {len(scene.hands)} hands."
        case events.Acted(_, Action.INSURE):
            return f"You put up {money(scene.insurance)} for insurance."
        case events.InsuranceSettled(net):
            return f"Insurance {'wins' if net > 0 else 'loses'} {money(abs(net))}."
        case events.HandSettled(place, outcome, net):
            if len(scene.hands) == 1:
                return _settled(outcome, net)
            return f"Hand {place + 1} ({scene.worth(place)}): {_settled(outcome, net)}"
    return None


def question(position: Position, bet: Fraction) -> str | None:
    """What the dealer asks before she peeks, if that is the choice."""
    if position.about_insurance:
        return f"Insurance for {money(bet * INSURANCE_STAKE)}?"
    return "Surrender now, for half your bet?" if Action.DECLINE in position.legal else None


def result(net: Fraction) -> str:
    """Such as "You win $10"."""
    return f"You {'win' if net > 0 else 'lose'} {money(abs(net))}" if net else "You break even"


def _settled(outcome: Outcome, net: Fraction) -> str:
    if outcome is Outcome.PUSH:
        return "Push. You keep your bet."
    if outcome is Outcome.RETURNED:
        return "Your bet is returned."
    why = {
        Outcome.BLACKJACK: "Blackjack! ",
        Outcome.CHARLIE: "A Charlie! ",
        Outcome.SURRENDER: "Surrendered. ",
    }
    return f"{why.get(outcome, '')}{result(net)}."
