"""One hand at the table: what each play is worth, and how the dealer will finish."""

from typing import NamedTuple

from twentyone.exact.column import TIE, Column, as_asked
from twentyone.exact.supply import Supply
from twentyone.exact.tables import in_order
from twentyone.game.cards import Composition
from twentyone.game.hand import Hand
from twentyone.game.plays import Action, dealer_peeks, legal_plays, offers_insurance
from twentyone.game.rules import Rules
from twentyone.text.errors import InputError


class Position(NamedTuple):
    """The figures of `Advice`, which describes them."""

    ev: dict[Action, float]
    insurance: float | None
    dealer: dict[str, float]


def position(rules: Rules, shoe: Composition | None, hand: Hand, up: int, hands: int) -> Position:
    """For a hand that is one of `hands`, and a shoe that still holds its cards and the upcard."""
    column = Column(rules, shoe, up)
    legal = legal_plays(hand, up, rules, hands)
    column.play_best(hand.values[:1] if Action.SPLIT in legal else hand.values)
    supply = Supply(column)
    supply.require_for_dealer(hand)
    ev = column.evs(hand, in_order(legal), hands)
    for play in ev:
        supply.require(hand, play, hands)

    blackjack = column.blackjack_chance(hand.values)
    odds = column.dealer_odds(hand.values)
    if dealer_peeks(up, rules):
        if blackjack == 1:
            raise InputError(
                "with only these cards left the dealer has blackjack: there is no play"
            )
        del odds["blackjack"]
        odds = {name: chance / (1 - blackjack) for name, chance in odds.items()}
    order = sorted(odds, key=lambda name: (not name.isdigit(), name.zfill(2)))
    dealer = {name: odds[name] for name in order if odds[name] > TIE}

    is_first_hand = len(hand.values) == 2 and not hand.from_split
    offered = is_first_hand and offers_insurance(up, rules)
    insurance = column.insurance_ev(hand.values) if offered else None
    return Position(as_asked(ev, blackjack, hand, up, rules), insurance, dealer)
