"""What a count says about the unseen cards, and how often each count comes up.

All that a counter knows of the unseen cards is how many they are and their mean tag, here called
their *lean*. On average they then play like a full shoe that is tilted to the same lean.
"""

import math
from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.round_depths import round_depths
from twentyone.game.cards import VALUES
from twentyone.game.rules import Rules
from twentyone.risk.tally import Floats
from twentyone.strategy.count import Count
from twentyone.strategy.ramp import MAX_COUNT, Ramp

COUNTS = np.arange(-MAX_COUNT, MAX_COUNT + 1)

_LONGEST_DECISION = 22
"""More cards than a hand that still has a choice can hold, with the cards shown."""
_SOLVED = np.array([-1.6, -0.75, -0.3, 0.0, 0.3, 0.75, 1.6])
"""The tilts of the shoes that are solved. They are closest where counts are commonest."""
_GRID = np.sinh(np.linspace(-1, 1, 41) * np.arcsinh(5)) / 2
"""The tilts at which EVs are read off a curve through those."""
_REACH = 5
"""Running counts are followed to this many standard deviations."""


class CountedShoes:
    """The shoes that a lone player meets between shuffles, as one count sees them."""

    def __init__(self, rules: Rules, count: Count, bets: Ramp) -> None:
        decks, count = rules.finite_decks("counting"), count.for_rules(rules)
        self.tags = np.array([float(count.tag(value)) for value in VALUES])
        self._full = np.array(rules.shoe_without(), np.float64)
        self._size, self._total = decks * rules.deck_size, float(self._full @ self.tags)
        self._spread = self.tags - self._total / self._size
        self._variance = float(self._full @ self._spread**2) / self._size
        self._dealt, self._share = round_depths(rules.cut)

        # The sums that seen tags can make. Very fine tags are taken in coarser steps.
        finest = Fraction(math.gcd(*(int(tag * count.scale) for tag in count.tags)), count.scale)
        step = finest * math.ceil(math.sqrt(self._variance) / 8 / finest)
        margin = _REACH * math.sqrt(self._variance * self._size) / 2
        low, high = min(0, self._total) - margin, max(0, self._total) + margin
        sums = [step * at for at in range(math.floor(low / step), math.ceil(high / step) + 1)]
        self._finest, self._step = float(finest), float(step)
        self._sums = np.array(sums, np.float64)

        start = count.start(decks)
        runnings = [start + seen for seen in sums]
        unseen = [max(1, self._size - seen) for seen in range(self._dealt[-1] + _LONGEST_DECISION)]
        self._count = np.clip(_counts(count, runnings, unseen), -MAX_COUNT, MAX_COUNT) + MAX_COUNT
        """By cards seen and their sum, the place in `COUNTS` of the count that they make."""
        self._bet = np.array([float(bets.bet(int(true))) for true in COUNTS])
        self.met = slice(self._count.min(), self._count.max() + 1)
        """The part of `COUNTS` that can come up."""
        self._grid = self.tilted(self._full, _GRID) @ self.tags
        self.weights = cache(self._weights)

    def tags_gone(self, rest: Floats) -> float:
        """The sum of the tags that a full shoe has beyond `rest`, or the nearest that can be."""
        return self._finest * round((self._total - float(rest @ self.tags)) / self._finest)

    def tilted(self, rest: Floats, tilts: Floats = _SOLVED) -> Floats:
        """Shoes like `rest`, a full one without the cards shown, in order of their lean.

        The chance that a card is still there is logistic in its tag, as it is among the ways to
        deal half a shoe that give some running count.
        """
        shoes = rest / (1 + np.exp(-np.outer(tilts, self._spread / abs(self._spread).max())))
        return np.asarray(shoes * (rest.sum() / shoes.sum(axis=1, keepdims=True)))

    def onto_grid(self, shoes: Floats, tags_gone: float) -> Floats:
        """[shoe, grid]: what turns EVs in some tilted shoes into a natural cubic spline's."""
        if len(shoes) == 1:
            return np.ones((1, len(self._grid)))
        known = shoes @ self.tags + tags_gone

        def terms(sums: Floats) -> Floats:
            return np.vstack([abs(sums - known[:, None]) ** 3, sums, np.ones(len(sums))])

        equations = np.zeros((len(known) + 2,) * 2)
        equations[:, :-2] = terms(known)
        equations[:-2, -2:] = equations[-2:, :-2].T
        return np.asarray(np.linalg.solve(equations, terms(self._grid))[:-2], np.float64)

    def _weights(self, cards: int, tags: float) -> Floats:
        """[grid, count]: shares an EV among the counts `met`, each times its chance and its bet.

        It is for a decision at which `cards` cards, whose tags add up to `tags`, are face up.
        """
        weight, count, lean = self._shoes_at_decision(cards, tags)
        # An EV between two points of the grid is a mean of theirs.
        leans = (self._grid - tags) / (self._size - cards)
        place = np.interp(lean, leans, np.arange(len(leans)))
        below, width = place.astype(np.intp), self.met.stop - self.met.start
        cells, size = below * width + count - self.met.start, len(leans) * width
        above = weight * (place - below)
        table = np.bincount(cells, weight - above, size).astype(np.float64, copy=False)
        table[width:] += np.bincount(cells, above, size)[:-width]
        return table.reshape(len(leans), -1)

    def _shoes_at_decision(
        self, cards: int, tags: float
    ) -> tuple[Floats, NDArray[np.intp], Floats]:
        """By depth and running count: the chance times the bet, the count, and the lean."""
        others = self._size - cards
        dealt = np.minimum(self._dealt, others - 1)[:, None]
        # The tags of the earlier rounds are a sample without replacement, whose sum is near normal.
        mean = tags + dealt * (self._total - tags) / others
        variance = self._variance * dealt * (others - dealt) / (others - 1)
        exponent = (self._sums - mean) ** 2 / (2 * variance + self._step**2 / 100)
        chance = np.exp(exponent.min(axis=1, keepdims=True) - exponent)
        chance *= self._share[:, None] / chance.sum(axis=1, keepdims=True)

        places = np.arange(len(self._sums))
        before = np.clip(places - round(tags / self._step), 0, places[-1])
        weight = (chance * self._bet[self._count[dealt, before]]).ravel()
        count = self._count[dealt + cards, places].ravel()
        lean = ((self._total - self._sums) / (others - dealt)).ravel()
        return weight, count, lean


def _counts(count: Count, runnings: list[Fraction], unseen: list[int]) -> NDArray[np.intp]:
    """`count.true` by unseen cards and running count, asked once for each quarter of a point.

    Every way of rounding changes its answer only at a whole or a half.
    """
    scale = math.lcm(*(running.denominator for running in runnings))
    divisors = [count.divisor(cards) for cards in unseen]
    above = np.array([divisor.denominator for divisor in divisors], np.int64)[:, None]
    below = np.array([divisor.numerator * scale for divisor in divisors], np.int64)[:, None]
    halves, rest = np.divmod(2 * above * [int(running * scale) for running in runnings], below)
    quarters, places = np.unique(2 * halves + (rest > 0), return_inverse=True)
    answers = [count.true(Fraction(n, 4) * divisors[0], unseen[0]) for n in quarters.tolist()]
    return np.array(answers, np.intp)[places].reshape(halves.shape)
