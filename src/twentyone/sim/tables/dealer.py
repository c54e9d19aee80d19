"""The kinds of card, every hand that the dealer can hold, and what she is dealt."""

import math
from collections import Counter
from collections.abc import Hashable
from itertools import product
from typing import NamedTuple

from twentyone.game import plays
from twentyone.game.cards import UPCARDS, VALUES, Card
from twentyone.game.hand import Hand, is_blackjack, is_soft, total
from twentyone.game.payout import dealer_showing, suit_matters
from twentyone.game.plays import dealer_hits, may_have_blackjack
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.risk.setup import Setup


def card_kinds(setup: Setup) -> dict[Card, int]:
    """A card of each kind that the rules or the count tell apart, and how many a deck holds."""
    examples: dict[Hashable, Card] = {}
    kinds = Counter[Card]()
    for card in sorted(setup.rules.deck, key=lambda card: card.value):
        kinds[examples.setdefault(kind_of(card, setup), card)] += 1
    return dict(kinds)


def kind_of(card: Card, setup: Setup) -> Hashable:
    suit = card.suit if suit_matters(Hand((card.value,)), setup.rules) else ""
    return card.value, suit, setup.count.card_tag(card) if setup.count else 0


class DealerHands:
    """In order: finished, `drawing`, and then `undecided` cards that may make a blackjack."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        hands = [Hand()]
        found = {self._key(Hand()): Hand()}
        for hand in hands:  # The list grows as it is read.
            for longer in map(hand.plus, VALUES if dealer_hits(hand, rules) else ()):
                if found.setdefault(self._key(longer), longer) is longer:
                    hands.append(longer)
        self.hands = sorted(hands, key=self._stage)
        stages = [self._stage(hand) for hand in self.hands]
        self.drawing, self.undecided = stages.count(0), len(stages) - stages.count(2)
        self._numbers = {self._key(hand): number for number, hand in enumerate(self.hands)}

    def number(self, hand: Hand) -> int:
        return self._numbers[self._key(hand)]

    def _stage(self, hand: Hand) -> int:
        undecided = len(hand.values) == 1 and may_have_blackjack(Shown(hand.values), self._rules)
        return dealer_hits(hand, self._rules) + undecided

    def _key(self, hand: Hand) -> Hashable:
        rules, length = self._rules, len(hand.values)
        if not dealer_hits(hand, rules):
            return dealer_showing(hand, rules)
        may_fill = rules.max_cards or rules.five_card_trick
        return total(hand, rules), is_soft(hand, rules), length if may_fill else length > 1


class Column(NamedTuple):
    """`up` stands for all that the dealer shows in it, and `peeked` says that her blackjack ends
    the round. `known` is her state with the cards whose luck is weighed in the deal."""

    up: Shown
    peeked: bool
    known: int


class Columns(dict[int, Column]):
    """The dealer's deals that play and luck tell apart, by number. `of[up, hole]` is that number.

    With one card shown, the hole card waits to be weighed. Otherwise both are weighed as dealt.
    """

    def __init__(self, setup: Setup, dealer: DealerHands) -> None:
        rules = setup.rules
        self.of: dict[tuple[int, ...], int] = {}
        alike: dict[Hashable, Shown] = {}
        pairs: dict[tuple[Shown, int], int] = {}
        for cards in product(UPCARDS, repeat=2):
            up = Shown(cards[: rules.dealer_shows])
            peeked = plays.dealer_peeks(up, rules) and is_blackjack(Hand(cards), rules)
            known = dealer.number(Hand(up.values if rules.dealer_shows == 1 else cards))
            key = (
                tuple(sorted(up.values)) if setup.by_cards else up.column,
                plays.allows_surrender(up, rules),
                plays.asks_early_surrender(up, rules),
                insures_from(up, setup),
            )
            up = alike.setdefault(key, up)
            self.of[cards] = number = 2 * pairs.setdefault((up, known), len(pairs)) + peeked
            self[number] = Column(up, peeked, known)


def insures_from(up: Shown, setup: Setup) -> float:
    offered = plays.offers_insurance(up, setup.rules)
    return setup.indices.insurance_against(up) if offered else math.inf
