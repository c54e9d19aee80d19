"""The sets of cards that the dealer can finish with, which depend on the rules alone."""

from collections.abc import Sequence

import numpy as np

from twentyone.exact.hands import AFTER_LISTS, BUST, EMPTY, HELD
from twentyone.exact.kernel import MOST_CARDS, NO_CARDS, RANKS, SIZES, VECTOR, Floats, aligned
from twentyone.game.cards import ACE
from twentyone.game.hand import Hand, is_blackjack, is_bust, total
from twentyone.game.rules import Rules

DRAWS = -1
"""In place of a finish: the dealer must draw to this hand."""

BUSTS, BLACKJACKS = 0, 1
"""The numbers of two finishes. The chance of a bust is whatever the others leave."""


def finish_name(hand: Hand, rules: Rules) -> str:
    """All that a bet needs to know of the dealer's last hand."""
    if is_blackjack(hand, rules):
        return "blackjack"
    return "bust" if is_bust(hand, rules) else str(total(hand, rules))


class Dealer:
    """The sets of cards that the dealer can draw to `up` without busting, and stop.

    `finishes` has the finish of each of `HANDS`, or `DRAWS`. Each row of `payouts` has what some
    hand wins against each finish, over what it would win by busting.
    """

    def __init__(self, up: int, finishes: Sequence[int], payouts: Floats) -> None:
        orders = [0] * (BUST + 1)
        orders[EMPTY] = 1
        blackjack, totals = (EMPTY, BLACKJACKS, 0), []
        for cards, following in enumerate(AFTER_LISTS):
            if not orders[cards] or (hand := following[up - ACE]) == BUST:
                continue
            if finishes[hand] == DRAWS:
                for longer in following:
                    orders[longer] += orders[cards]
            elif finishes[hand] == BLACKJACKS:
                blackjack = cards, BLACKJACKS, orders[cards]
            elif finishes[hand] != BUSTS:
                totals.append((cards, finishes[hand], orders[cards]))
        # Her best totals go first, since a hand can skip the ones that it beats as it does a bust.
        worth = payouts.sum(axis=0).tolist()
        totals.sort(key=lambda one: worth[one[1]])
        sets = [(EMPTY, BUSTS, 1), blackjack, *totals]
        sets += [(EMPTY, BUSTS, 0)] * (-len(sets) % VECTOR)
        numbers, self._finish, self._orders = np.array(sets).T
        self._counts = HELD[numbers].T
        self._sizes = self._counts.sum(axis=0, dtype=np.intp)
        self._places = self._counts + SIZES * np.arange(RANKS)[:, None]
        self._finishes = payouts.shape[1]

        self.drawn = aligned(RANKS, len(sets))
        """How many cards of each value each set has."""
        self.drawn[:] = self._counts
        self.offsets = (self.drawn * MOST_CARDS + self._sizes).astype(np.uint16)
        """For each value of a pair, how far each set moves a hand among the kernel's scales."""
        self.pay = aligned(len(payouts), len(sets))
        """What each set adds to the payout. `NO_CARDS`, which is certain, pays as for her bust."""
        self.pay[:] = payouts[:, self._finish] - payouts[:, [BUSTS]]
        self.pay[:, NO_CARDS] = payouts[:, BUSTS]
        zeros = (self.pay[:, ::-1] != 0).argmax(axis=1)
        self.pay_ends = (len(sets) - zeros + zeros % VECTOR).astype(np.uint16)
        """For each row of `pay`, a place from which it is all 0."""

    def ways(self, shoe: Floats, step: int) -> Floats:
        """In how many ways each set can be drawn from `shoe`, in the orders that she would draw."""
        ways: Floats = self._orders * _falling(shoe, step).take(self._places).prod(axis=0)
        return ways

    def odds(self, shoe: Floats, step: int) -> Floats:
        """The chance of each finish."""
        every_way = _falling(shoe.sum(keepdims=True), step).take(self._sizes)
        chances = self.ways(shoe, step) / np.maximum(every_way, 1)
        odds = np.bincount(self._finish, chances, self._finishes).astype(np.float64)
        odds[BUSTS] = 1 - odds[BUSTS + 1 :].sum()
        return odds


def _falling(counts: Floats, step: int) -> Floats:
    """For each count n, the products 1, n, n (n - step), n (n - step) (n - 2 step), ..."""
    factors = counts[:, None] - step * np.arange(-1, SIZES - 1)
    factors[:, 0] = 1
    return factors.cumprod(axis=1)
