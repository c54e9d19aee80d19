"""Every hand that a player can hold, as far as a rule or a strategy can tell them apart.

The referee's own functions say what each may do, and what each wins.
"""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from twentyone.game.cards import ACE, TEN, Card
from twentyone.game.hand import (
    TWENTY_ONE,
    Hand,
    is_blackjack,
    is_charlie,
    is_pair,
    is_soft,
    is_trick,
    total,
)
from twentyone.game.payout import (
    LONG_21_PAYS,
    Duty,
    Played,
    bonus,
    duty,
    insurance_net,
    settle,
    suit_matters,
)
from twentyone.game.plays import Action, allows_surrender, is_finished, is_split_ace, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.sim.tables.dealer import DealerHands


class Ending(NamedTuple):
    """A bet that is played out. `nets` are against each finished dealer's hand, then any other."""

    duty: Duty
    nets: tuple[Fraction, ...]


class Holding:
    """A hand that is not finished, one of `hands` that its player has."""

    def __init__(self, played: Played, hands: int, holdings: "Holdings") -> None:
        self.played, self._hands, self._holdings = played, hands, holdings
        self._legal: dict[bool, frozenset[Action]] = {}

    @cached_property
    def after(self) -> list["Holding | int"]:
        """What each kind of card makes of it: a holding, or the number of an ending."""
        played, holdings = self.played, self._holdings
        if len(played.hand.values) >= 2:
            played = holdings.forgetting_splits(played)
        suits = {played.suit} if played.hand.values else {card.suit for card in holdings.cards}
        return [
            holdings.of(
                played._replace(
                    hand=played.hand.plus(card.value), suit=card.suit if card.suit in suits else ""
                ),
                self._hands,
            )
            for card in holdings.cards
        ]

    @cached_property
    def stood(self) -> int:
        return self._holdings.ending(self.played)

    def legal(self, up: Shown) -> frozenset[Action]:
        """All that the dealer's cards change is whether a hand may surrender."""
        played, rules = self.played, self._holdings.rules
        if (key := allows_surrender(up, rules)) not in self._legal:
            self._legal[key] = legal_plays(played.hand, up, rules, self._hands, played.doubles)
        return self._legal[key]


class Holdings:
    """Makes each holding and each ending once."""

    def __init__(
        self, rules: Rules, cards: Sequence[Card], dealer: DealerHands, *, by_cards: bool
    ) -> None:
        self.rules, self.cards = rules, cards
        self._showdowns = [*dealer.hands[: dealer.drawing], Hand()]
        self._by_cards = by_cards
        self._longest = max(*LONG_21_PAYS, rules.charlie or 0, rules.max_cards or 0)
        self._holdings: dict[Hashable, Holding] = {}
        self._endings: dict[Hashable, int] = {}
        self.endings: dict[Ending, int] = {}
        insured = tuple(insurance_net(hand, rules) for hand in self._showdowns)
        self.insurance = self._number(Ending(Duty.SECOND_CARD, insured))
        # Whether the rules treat a hand of three cards differently if it came of a split, and
        # whether they treat a split's first hand differently from its others.
        long, blackjack = Played(Hand((2, 3, 5))), Hand((ACE, TEN))
        split = Played(long.hand._replace(from_split=True), extra=True)
        self._split_matters = legal_plays(split.hand, Shown.of(2), rules) != legal_plays(
            long.hand, Shown.of(2), rules
        )
        self._first_hand_matters = settle(split, blackjack, rules) != settle(long, blackjack, rules)

    def of(self, played: Played, hands: int = 1) -> Holding | int:
        hand = played.hand
        if len(hand.values) >= 2 and is_finished(hand, self.rules):
            return self.ending(played)
        return self.holding(played, hands)

    def holding(self, played: Played, hands: int = 1) -> Holding:
        hand, rules = played.hand, self.rules
        short = len(hand.values) <= 2
        if played.suit and not (short and suit_matters(hand, rules)):
            played = played._replace(suit="")
        if short or self._by_cards:
            cards: Hashable = (*sorted(hand.values), short and is_split_ace(hand))
        else:
            cards = total(hand, rules), is_soft(hand, rules), min(len(hand.values), self._longest)
        hands = hands if len(hand.values) < 2 or is_pair(hand) else 1
        extra = played.extra and self._first_hand_matters
        origin = hand.from_split, hand.switched and len(hand.values) < 2
        key = short, cards, origin, hands, played.doubles, played.free, played.suit, extra
        if key not in self._holdings:
            self._holdings[key] = Holding(played, hands, self)
        return self._holdings[key]

    def forgetting_splits(self, played: Played) -> Played:
        """Once it has drawn to its two cards, a split hand is like any other in most games."""
        return played if self._split_matters else played._replace(hand=Hand(played.hand.values))

    def ending(self, played: Played) -> int:
        hand, rules = played.hand, self.rules
        points = min(total(hand, rules), TWENTY_ONE + 1)
        special_21 = points == TWENTY_ONE and (is_blackjack(hand, rules), bonus(played, rules))
        stakes = played.doubles, played.free, played.extra, played.surrendered
        key = points, special_21, is_charlie(hand, rules), is_trick(hand, rules), stakes
        if key not in self._endings:
            nets = tuple(settle(played, dealer, rules)[1] for dealer in self._showdowns)
            self._endings[key] = self._number(Ending(duty(played, rules), nets))
        return self._endings[key]

    def _number(self, ending: Ending) -> int:
        return self.endings.setdefault(ending, len(self.endings))
