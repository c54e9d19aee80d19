"""One shoe against what the dealer shows: each card's chance, and the kernel's sums."""

import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from math import factorial

import numpy as np
from numpy.typing import NDArray

from twentyone.exact import kernel
from twentyone.exact.dealer import shapes_by_set
from twentyone.exact.hands import AFTER, BUST, HELD, LENGTHS, STEMS, beside
from twentyone.exact.ladder import Ladder, Options
from twentyone.exact.payouts import BLACKJACK, BUST_HAND
from twentyone.exact.suits import Suiting, Suits, completions, suiting, suits_left
from twentyone.exact.tables import tables_for
from twentyone.game.cards import ACE, TEN, VALUES, Card, Composition
from twentyone.game.payout import Played, insurance_net
from twentyone.game.plays import blackjack_needs, face_down
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.risk.tally import Floats

_EVERY_HAND = slice(None)
ONE_HAND = np.ones(1)
"""The kernel's weights for a hand that is alone."""


class _Scratch(threading.local):
    """The kernel's working memory. Shoes share it, since fresh pages are slow to touch."""

    def __init__(self) -> None:
        scales = np.empty((kernel.MOST_CARDS + 1) * kernel.MOST_CARDS)
        lists, chances = np.empty((3, BUST + 1), np.uint16), np.zeros((BUST + 1, 3))
        self.for_kernel = lru_cache(maxsize=32)(
            lambda sets: (kernel.aligned(kernel.SCRATCH_ROWS, sets), scales, lists, chances)
        )
        self.figures = cache(lambda rungs: np.zeros((rungs, BUST + 1, kernel.FIGURES)))


_SCRATCH = _Scratch()


def shoe_left(rules: Rules, gone: Sequence[Card] = ()) -> Composition | None:
    """A full shoe less the cards that are `gone`, or `None` for an infinite deck."""
    if rules.decks == "infinite" and not gone:
        return None
    return rules.shoe_without(card.value for card in gone)


class Dealing:
    """A shoe (`None` if infinite) that still holds the player's cards and those shown, `up`.

    Its `suits` are those of a full shoe unless given. `up_chance` is that of `up` being dealt, in
    any of the orders that it stands for.
    """

    def __init__(
        self, rules: Rules, shoe: Composition | None, up: Shown, suits: Suits | None = None
    ) -> None:
        self.rules, self.up, self.tables = rules, up, tables_for(rules)
        self.suits = suits or suits_left(rules)
        self.step = 0 if shoe is None else 1
        self.counts = list(shoe or rules.one_deck)
        self.up_chance = float(self.tables.orders[self.tables.solved_as[up]])
        for value in up.values:
            self.up_chance *= self.counts[value - ACE] / sum(self.counts)
            self.counts[value - ACE] -= self.step
        self._size = sum(self.counts)
        self._blackjack_needs = blackjack_needs(up, rules)
        self._dealer = self.tables.dealers(up)
        self._shoe = np.array(self.counts, np.float64)
        self._ways = self._dealer.ways(self._shoe, self.step)
        self._hole_cards = face_down(rules)
        self._shapes: dict[Ladder, tuple[Floats, NDArray[np.uint16]]] = {}
        self._odds: dict[Composition, Floats] = {}

    @classmethod
    def without(cls, rules: Rules, up: Sequence[Card], gone: Sequence[Card]) -> "Dealing":
        """From a full shoe, less the cards that are `gone`."""
        suits = suits_left(rules, (*gone, *up))
        return cls(rules, shoe_left(rules, gone), Shown(tuple(card.value for card in up)), suits)

    def first_chances(self) -> Floats:
        """That a round begins with what is shown and each of the first hands, in either order."""
        tables = self.tables
        high, low = self._shoe.take(tables.first_ranks)
        ways = np.where(tables.first_paired, high * (high - self.step), 2 * high * low)
        chances: Floats = self.up_chance * ways / (self._size * (self._size - self.step))
        for at in tables.first_suited.nonzero()[0]:
            chances[at] *= self.suiting(tables.first_hands[at])[1]
        return chances

    def draw_chance(self, value: int, out: Sequence[int]) -> float:
        """The chance of drawing `value` once the cards `out` are gone."""
        left = self.counts[value - ACE] - self.step * out.count(value)
        return left / (self._size - self.step * len(out)) if left > 0 else 0.0

    def draw_chances(self) -> Floats:
        """The same for every hand and value."""
        left = np.maximum(self._shoe - self.step * HELD, 0)
        return np.asarray(left / np.maximum(self._size - self.step * LENGTHS[:, None], 1))

    def blackjack_chance(self, out: Sequence[int]) -> float:
        """The chance that the dealer has blackjack, once the cards `out` are gone."""
        if (needs := self._blackjack_needs) is None:
            return 0.0
        chance = float(factorial(len(needs)))
        for at, card in enumerate(needs):
            chance *= self.draw_chance(card, (*out, *needs[:at]))
        return chance

    def blackjack_chances(self, hands: NDArray[np.intp] | slice = _EVERY_HAND) -> Floats:
        """The same once each of these hands is out."""
        needs, lengths = self._blackjack_needs, LENGTHS[hands]
        chances = np.full(len(lengths), 0.0 if needs is None else factorial(len(needs)), float)
        for at, card in enumerate(needs or ()):
            chances *= np.maximum(self._shoe[card - ACE] - self.step * HELD[hands, card - ACE], 0)
            chances /= np.maximum(self._size - self.step * (lengths + at), 1)
        return chances

    def insurance_ev(self, out: Sequence[int]) -> float:
        """The EV of insuring, in original bets, once the cards `out` are gone."""
        won, lost = (float(insurance_net(hand, self.rules)) for hand in (BLACKJACK, BUST_HAND))
        return lost + (won - lost) * self.blackjack_chance(out)

    def odds(self, out: Sequence[int]) -> Floats:
        """The chance of each way that the dealer can finish, once the cards `out` are gone."""
        if (left := self.left(out)) not in self._odds:
            self._odds[left] = self._dealer.odds(np.array(left, np.float64), self.step)
        return self._odds[left]

    def dealer_odds(self, out: Sequence[int]) -> dict[str, float]:
        """The same by name."""
        return dict(zip(self.tables.payouts.finishes.names, self.odds(out).tolist(), strict=True))

    def left(self, out: Sequence[int]) -> Composition:
        return tuple(self.counts[value - ACE] - self.step * out.count(value) for value in VALUES)

    def suiting(self, played: Played) -> tuple[Suiting, float]:
        """What `played.suit` says of a hand of two or three cards, and the chance of that."""
        values = played.hand.values
        matters = values in self.tables.third_card or tuple(sorted(values)) in self.tables.suited
        return suiting(self.suits, values, (), played.suit if matters else None)

    def suit_gain(self, three: Played, odds: Floats) -> float:
        """What its suit adds to a finished hand, where the dealer has these `odds`."""
        return float(self.tables.payouts.suit_adds(three) @ odds)

    def gain_by_hitting(self, two: Played, ways: Suiting) -> float:
        """What the chance of three cards in one suit adds to a hit."""
        third = self.tables.third_card[two.hand.values]
        if not (chance := self.draw_chance(third, two.hand.values)):
            return 0.0
        three = two.hand.plus(third)
        return chance * sum(
            share * self.suit_gain(two._replace(hand=three, suit=suit), self.odds(three.values))
            for suit, share in completions(self.suits, two.hand.values, ways, third).items()
        )

    def figures(self, ladder: Ladder, options: Options, start: int, rung: int = 0) -> Floats:
        """The kernel's figures, by rung and hand, for all that can grow from hand `start`."""
        figures = np.zeros((len(options), BUST + 1, kernel.FIGURES))
        # Any rank would do as the pair's, and a hand holds the fewest tens.
        self._value(ladder, start, rung, options, TEN, ONE_HAND, figures)
        return figures

    def weighted(
        self, ladder: Ladder, options: Options, start: int, pair: int, weights: Floats
    ) -> list[float]:
        """The figures of one hand, summed over the `weights` of more cards of the value `pair`."""
        figures = _SCRATCH.figures(len(options))
        self._value(ladder, start, 0, options, pair, weights, figures)
        of_start: list[float] = figures[0, start].tolist()
        return of_start

    def _value(
        self,
        ladder: Ladder,
        start: int,
        rung: int,
        options: Options,
        pair: int,
        weights: Floats,
        figures: Floats,
    ) -> None:
        dealer = self._dealer
        if ladder not in self._shapes:
            self._shapes[ladder] = shapes_by_set(dealer, ladder.shapes)
        shapes, shape_ends = self._shapes[ladder]
        scratch = _SCRATCH.for_kernel(len(self._ways))
        scratch[0][0] = self._ways
        kernel.value_hands(
            start, beside(start), rung, options, pair - ACE, weights,
            ladder.kinds, ladder.links, ladder.pays, ladder.stakes,
            shapes, shape_ends, dealer.drawn, dealer.offsets,
            self._shoe, float(self.step), self._hole_cards,
            AFTER, HELD, STEMS, *scratch, figures,
        )  # fmt: skip
