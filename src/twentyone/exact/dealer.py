"""The sets of cards that the dealer can finish with, which depend on the rules alone."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.hands import AFTER_LISTS, BUST, HANDS, HELD, number_of
from twentyone.exact.kernel import MOST_CARDS, RANKS, SIZES, VECTOR, aligned
from twentyone.game.cards import VALUES
from twentyone.game.shown import Shown
from twentyone.risk.tally import Floats

DRAWS = -1
"""In place of a finish: the dealer must draw to this hand."""

BUSTS, BLACKJACKS = 0, 1
"""The numbers of two finishes. The chance of a bust is whatever the others leave."""

Shape = tuple[float, ...]
"""For each finish, how much more a hand wins than against a dealer bust, up to a factor."""


class Finishes(NamedTuple):
    """How the dealer's hands end. The totals are numbered from the highest down."""

    names: tuple[str, ...]
    by_hand: tuple[int, ...]
    """The finish of each of `HANDS`, or `DRAWS`."""
    past_21: tuple[tuple[int, int], ...]
    """The pips and the finish of each longer hand that is not simply a bust."""


class _Ending(NamedTuple):
    hand: int
    finish: int
    orders: int
    last: int = 0
    """The card that takes `hand` past 21, if one does."""


def _endings(start: int, finishes: Finishes) -> Iterator[_Ending]:
    """Each way to finish from that hand, but for plain busts."""
    past_21 = [(pips, finish) for pips, finish in finishes.past_21 if finish != BUSTS]
    longer_hands: dict[tuple[int, ...], _Ending] = {}
    orders = [0] * (BUST + 1)
    orders[start] = 1
    for hand in range(start, BUST):
        if not orders[hand]:
            continue
        if finishes.by_hand[hand] == DRAWS:
            for longer in AFTER_LISTS[hand]:
                orders[longer] += orders[hand]
            for pips, finish in past_21:
                if (last := pips - sum(HANDS[hand])) in VALUES:
                    cards = tuple(sorted((*HANDS[hand], last)))
                    others = longer_hands[cards].orders if cards in longer_hands else 0
                    longer_hands[cards] = _Ending(hand, finish, others + orders[hand], last)
        elif finishes.by_hand[hand] != BUSTS:
            yield _Ending(hand, finishes.by_hand[hand], orders[hand])
    yield from longer_hands.values()


class Dealer:
    """The sets of cards that the dealer can draw to `up` and stop on, but for plain busts."""

    def __init__(self, up: Shown, finishes: Finishes) -> None:
        start = number_of(up.values)
        # The best totals go first: a hand skips those that it beats, since they pay as a bust does.
        ends = sorted(_endings(start, finishes), key=lambda end: end.finish)
        no_blackjack = not ends or ends[0].finish != BLACKJACKS
        sets = [_Ending(start, BUSTS, 1), *[_Ending(start, BLACKJACKS, 0)] * no_blackjack, *ends]
        sets += [_Ending(start, BUSTS, 0)] * (-len(sets) % VECTOR)
        hands, self._finish, self._orders, last = np.array(sets).T
        self._counts = (HELD[hands] - HELD[start] + (last[:, None] == VALUES)).T
        self._sizes = self._counts.sum(axis=0, dtype=np.intp)
        self._places = self._counts + SIZES * np.arange(RANKS)[:, None]
        self._finishes = len(finishes.names)

        self.drawn = aligned(RANKS, len(sets))
        """How many cards of each value each set has."""
        self.drawn[:] = self._counts
        self.offsets = (self.drawn * MOST_CARDS + self._sizes).astype(np.uint16)
        """For each value of a pair, how far each set moves a hand among the kernel's scales."""

    def by_set(self, shapes: tuple[Shape, ...]) -> tuple[Floats, NDArray[np.uint16]]:
        """Each shape with a figure for each set, and a place from which those are all 0."""
        rows = aligned(len(shapes), len(self._finish))
        rows[:] = np.array(shapes)[:, self._finish]
        used = ((rows != 0) * np.arange(1, rows.shape[1] + 1)).max(axis=1)
        return rows, (used + -used % VECTOR).astype(np.uint16)

    def ways(self, shoe: Floats, step: int) -> Floats:
        """In how many ways each set can be drawn from `shoe`, in the dealer's orders."""
        ways: Floats = self._orders * _falling(shoe, step).take(self._places).prod(axis=0)
        return ways

    def odds(self, shoe: Floats, step: int) -> Floats:
        """The chance of each finish."""
        every_way = _falling(shoe.sum(keepdims=True), step).take(self._sizes)
        chances = self.ways(shoe, step) / np.maximum(every_way, 1)
        odds = np.bincount(self._finish, chances, self._finishes).astype(np.float64)
        odds[BUSTS] = 1 - odds[BUSTS + 1 :].sum()
        return odds


@lru_cache(maxsize=16)
def dealers_for(finishes: Finishes) -> Callable[[Shown], Dealer]:
    """By what is shown."""
    return cache(lambda up: Dealer(up, finishes))


@lru_cache(maxsize=1024)
def shapes_by_set(dealer: Dealer, shapes: tuple[Shape, ...]) -> tuple[Floats, NDArray[np.uint16]]:
    return dealer.by_set(shapes)


def _falling(counts: Floats, step: int) -> Floats:
    """For each count n, the products 1, n, n (n - step), n (n - step) (n - 2 step), ..."""
    factors = counts[:, None] - step * np.arange(-1, SIZES - 1)
    factors[:, 0] = 1
    return factors.cumprod(axis=1)
