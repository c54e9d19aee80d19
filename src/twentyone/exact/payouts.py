"""What each hand wins against each way that the dealer can finish, as `game` settles it."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.dealer import DRAWS, Finishes
from twentyone.exact.hands import HANDS
from twentyone.game.cards import ACE, TEN, VALUES
from twentyone.game.hand import TWENTY_ONE, Hand, is_soft, standing, total
from twentyone.game.payout import Played, dealer_showing, settle
from twentyone.game.plays import dealer_hits, has_hole_card
from twentyone.game.rules import Ace, Rules

BUST_HAND = Hand((TEN, TEN, TEN))
BLACKJACK = Hand((ACE, TEN))


class Payouts:
    """Hands of one kind are alike to the rules, which are asked about one example of each."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.examples, self.kinds = _kinds(rules.ace)
        """An example of each kind, and the kind of each of `HANDS`."""

        def name(hand: Hand) -> str:
            return str(dealer_showing(hand, rules))

        stopped = [hand for hand in self.examples if not dealer_hits(hand, rules)]
        longer = [Hand((TEN, TEN, value)) for value in VALUES if value != ACE]
        dealers = {"bust": BUST_HAND, "blackjack": BLACKJACK}
        for hand in sorted([*stopped, *longer], key=lambda hand: -standing(hand, rules)):
            dealers.setdefault(name(hand), hand)
        numbers = {finish: number for number, finish in enumerate(dealers)}
        by_example = {hand: numbers[name(hand)] for hand in stopped}
        by_kind = np.array([by_example.get(hand, DRAWS) for hand in self.examples])
        self.finishes = Finishes(
            tuple(dealers),
            tuple(by_kind[self.kinds].tolist()),
            tuple((sum(hand.values), numbers[name(hand)]) for hand in longer),
        )
        others = [hand for name, hand in dealers.items() if name != "blackjack"]
        self.nets = cache(self._nets)
        """What a finished hand wins against each finish."""
        self.suit_adds = cache(
            lambda played: np.subtract(self.nets(played), self.nets(played._replace(suit="")))
        )
        """How much of that is for its suit."""
        self._to_others = cache(lambda played: [self._net(played, one) for one in others])

    def _nets(self, played: Played) -> list[float]:
        # Only a blackjack tells a split hand from others, or the first of them from the rest.
        split = played.hand.from_split and total(played.hand, self.rules) == TWENTY_ONE
        alike = played._replace(hand=played.hand._replace(from_split=split), extra=False)
        to_bust, *to_totals = self._to_others(alike)
        return [to_bust, self.to_blackjack(played), *to_totals]

    def to_blackjack(self, played: Played) -> float:
        """With a peek, a dealer blackjack ends the round before a card or a bet is added."""
        hand = played.hand
        if not has_hole_card(self.rules) or not (hand.from_split or hand.values[2:]):
            return self._net(played, BLACKJACK)
        return 0.0 if played.extra else self._net(Played(BUST_HAND), BLACKJACK)

    def _net(self, played: Played, dealer: Hand) -> float:
        return float(settle(played, dealer, self.rules)[1])


@lru_cache
def _kinds(ace: Ace) -> tuple[list[Hand], NDArray[np.uint16]]:
    """Two cards, or three that make 21, are a kind to themselves.

    Other hands are of one kind if they agree in total, softness and length.
    """
    rules = Rules(ace=ace)
    kinds: dict[object, int] = {}
    examples: list[Hand] = []
    by_hand = []
    for values in HANDS:
        hand = Hand(values)
        points = total(hand, rules)
        cards_matter = len(values) <= (3 if points == TWENTY_ONE else 2)
        key = values if cards_matter else ("by total", points, is_soft(hand, rules), len(values))
        if key not in kinds:
            kinds[key] = len(examples)
            examples.append(hand)
        by_hand.append(kinds[key])
    return examples, np.array(by_hand, np.uint16)
