"""The table as it looks after each event, so that a round can be shown one card at a time."""

from dataclasses import dataclass, replace
from fractions import Fraction

from twentyone.game import events
from twentyone.game.cards import ACE, Card, Composition, shoe_without
from twentyone.game.hand import Hand, is_blackjack, is_bust, is_soft, total
from twentyone.game.payout import INSURANCE_STAKE
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.view import HandView


@dataclass(frozen=True)
class Scene:
    """What the player sees just after `event`. `None` among the dealer's cards is face down."""

    rules: Rules
    bankroll: Fraction
    unseen: Composition | None
    bet: Fraction = Fraction(0)
    event: events.Event | None = None
    dealer: tuple[Card | None, ...] = ()
    hands: tuple[HandView, ...] = ()
    active: int = 0
    insurance: Fraction = Fraction(0)
    insurance_net: Fraction | None = None

    @property
    def over(self) -> bool:
        return bool(self.hands) and self.hands[-1].net is not None

    @property
    def net(self) -> Fraction:
        nets = (self.insurance_net, *(hand.net for hand in self.hands))
        return sum(filter(None, nets), Fraction(0))

    @property
    def dealer_worth(self) -> str:
        return worth(tuple(filter(None, self.dealer)), self.rules)

    def worth(self, place: int) -> str:
        return worth(self.hands[place].cards, self.rules, from_split=len(self.hands) > 1)

    def after(self, event: events.Event) -> "Scene":
        scene = replace(self, event=event)
        match event:
            case events.Shuffled():
                showing = [*self.dealer, *(card for hand in self.hands for card in hand.cards)]
                values = [card.value for card in showing if card]
                decks = self.rules.finite_decks("a shuffle")
                return replace(scene, unseen=shoe_without(decks, values))
            case events.PlayerDrew(place, card):
                hand = self._hand((*self.hands[place].cards, card), self.hands[place].stake)
                return replace(scene._with(place, hand), active=place)._seeing(card)
            case events.DealerDrew(drawn):
                return replace(scene, dealer=(*self.dealer, drawn))._seeing(drawn)
            case events.HoleShown(card):
                return replace(scene, dealer=(self.dealer[0], card))._seeing(card)
            case events.Acted(place, Action.SPLIT):
                halves = (self._hand((card,), self.bet) for card in self.hands[place].cards)
                return scene._with(place, *halves)
            case events.Acted(place, Action.DOUBLE):
                return scene._with(place, replace(self.hands[place], stake=2 * self.bet))
            case events.Acted(_, Action.INSURE):
                return replace(scene, insurance=self.bet * INSURANCE_STAKE)
            case events.InsuranceSettled(net):
                return replace(scene, insurance_net=net)
            case events.HandSettled(place, outcome, net):
                return scene._with(place, replace(self.hands[place], outcome=outcome, net=net))
        return scene

    def _hand(self, cards: tuple[Card, ...], stake: Fraction) -> HandView:
        hand = Hand(tuple(card.value for card in cards))
        return HandView(cards, total(hand, self.rules), is_soft(hand, self.rules), stake)

    def _with(self, place: int, *hands: HandView) -> "Scene":
        return replace(self, hands=(*self.hands[:place], *hands, *self.hands[place + 1 :]))

    def _seeing(self, card: Card | None) -> "Scene":
        if card is None or self.unseen is None:
            return self
        unseen = list(self.unseen)
        unseen[card.value - ACE] -= 1
        return replace(self, unseen=tuple(unseen))


def worth(cards: tuple[Card, ...], rules: Rules, *, from_split: bool = False) -> str:
    """Such as "16", "soft 18", "23, bust" or "blackjack"."""
    hand = Hand(tuple(card.value for card in cards), from_split)
    points = total(hand, rules)
    if is_blackjack(hand, rules):
        return "blackjack"
    if is_bust(hand, rules):
        return f"{points}, bust"
    return f"soft {points}" if is_soft(hand, rules) else str(points)
