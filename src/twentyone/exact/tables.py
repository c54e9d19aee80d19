"""The rules as the solver's tables, every entry answered by `game`."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.dealer import DRAWS, Dealer, finish_name
from twentyone.exact.hands import HANDS, TWO_CARDS, number_of
from twentyone.exact.kernel import DOUBLE, HIT, STAND
from twentyone.game.cards import ACE, TEN, VALUES
from twentyone.game.hand import Hand, is_blackjack, is_soft, total
from twentyone.game.payout import Played, settle
from twentyone.game.plays import Action, dealer_hits, has_hole_card, legal_plays
from twentyone.game.rules import Rules

Options = NDArray[np.uint8]
"""For each hand, the plays to choose among: `STAND`, `HIT` and `DOUBLE`, as bits."""

BITS = {Action.STAND: STAND, Action.HIT: HIT, Action.DOUBLE: DOUBLE}
BUST_HAND = Hand((TEN, TEN, TEN))
BLACKJACK = Hand((ACE, TEN))
_TWENTY = Hand((TEN, TEN))


@cache
def in_order(plays: frozenset[Action]) -> tuple[Action, ...]:
    return tuple(play for play in Action if play in plays)


def bits(plays: Iterable[Action]) -> int:
    return sum(BITS.get(play, 0) for play in plays)


class Tables:
    """What the solver needs of some rules. It holds no answers, and nothing about a shoe.

    Hands of three or more cards that agree in total, softness and length are of one kind, and
    the rules are asked about one example of each kind.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.examples, self.kind = _kinds(rules)
        self.legal = [legal_plays(hand, TEN, rules) for hand in self.examples]
        self.options = self.by_hand(map(bits, self.legal))
        self.first_plays = {
            up: [in_order(legal_plays(Hand(cards), up, rules)) for cards in TWO_CARDS]
            for up in VALUES
        }
        """For each upcard, the legal plays of each of `TWO_CARDS`."""
        self.split_plays = [
            [
                legal_plays(Hand((kept, drawn), True), TEN, rules, rules.max_hands)
                for drawn in VALUES
            ]
            for kept in VALUES
        ]
        """By first card and second, the legal plays of a split hand that does not split again."""
        self.split_options = np.array([list(map(bits, row)) for row in self.split_plays], np.uint8)

        names = [
            None if dealer_hits(hand, rules) else finish_name(hand, rules) for hand in self.examples
        ]
        dealers = {"bust": BUST_HAND, "blackjack": BLACKJACK}
        dealers |= {name: hand for name, hand in zip(names, self.examples, strict=True) if name}
        self.finish_names = list(dealers)
        finishes = np.array([self.finish_names.index(name) if name else DRAWS for name in names])
        self.finishes: list[int] = finishes[self.kind].tolist()
        self.blackjack_card = {
            up: value for up in VALUES for value in VALUES if is_blackjack(Hand((up, value)), rules)
        }
        """For an upcard that can make a blackjack, the card that does it."""

        payouts: dict[tuple[float, ...], int] = {}

        def pay_row(hand: Hand) -> int:
            nets = tuple(self._net(Played(hand), dealer) for dealer in dealers.values())
            return payouts.setdefault(nets, len(payouts))

        self.pay_row = np.array(list(map(pay_row, self.examples)), np.uint8)[self.kind]
        """Each hand's row of `payouts`."""
        self.split_pay_row = self.pay_row.copy()
        self.split_pay_row[number_of(BLACKJACK.values)] = pay_row(Hand(BLACKJACK.values, True))
        self.payouts = np.array(list(payouts))
        """What a hand wins by standing, against each finish."""
        over_a_bust = self.payouts - self._net(Played(BUST_HAND), _TWENTY)
        self.dealers = {up: Dealer(up, self.finishes, over_a_bust) for up in VALUES}

        surrendered = Played(_TWENTY, surrendered=True)
        self.surrender_pay = self._net(surrendered, _TWENTY)
        self.surrender_pay_to_blackjack = self._net(surrendered, BLACKJACK)
        lost = -self._net(Played(_TWENTY, extra=True), BLACKJACK)
        self.refund = 1.0 if has_hole_card(rules) else 1 - lost
        """The share of a double's or a split's stake that a dealer blackjack does not take.
        Where she peeks, that stake is never put up, which comes to the same."""

    def by_hand(self, by_kind: Iterable[int]) -> Options:
        """Options for each hand from those for each kind. With under two cards, a hand draws."""
        pairs = zip(self.examples, by_kind, strict=True)
        chosen = [options if len(hand.values) >= 2 else HIT for hand, options in pairs]
        return np.array(chosen, np.uint8)[self.kind]

    def _net(self, played: Played, dealer: Hand) -> float:
        return float(settle(played, dealer, self.rules)[1])


def _kinds(rules: Rules) -> tuple[list[Hand], NDArray[np.uint16]]:
    """An example of each kind of hand, and the kind of each of `HANDS`."""
    kinds: dict[object, int] = {}
    examples: list[Hand] = []
    by_hand = []
    for values in HANDS:
        hand = Hand(values)
        key = (total(hand, rules), is_soft(hand, rules), len(values)) if values[2:] else values
        if key not in kinds:
            kinds[key] = len(examples)
            examples.append(hand)
        by_hand.append(kinds[key])
    return examples, np.array(by_hand, np.uint16)


@lru_cache(maxsize=256)
def tables_for(rules: Rules) -> Tables:
    return _tables_for_any_shoe(replace(rules, decks=1, penetration=0))


_tables_for_any_shoe = lru_cache(maxsize=64)(Tables)
