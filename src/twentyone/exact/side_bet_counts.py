"""Counting a side bet: what each card's removal is worth, and the bet's EV at every count.

Given the number of cards dealt and their running count, the EV is exact. The ways to deal d cards
whose tags add up to r are the coefficient of x^d y^r in the product of (1 + x y^tag) over the
cards. Taking out the cards that settle the bet, and weighting by what they win, gives the EV.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, product
from typing import NamedTuple

import numpy as np

from twentyone.exact.round_depths import round_depths
from twentyone.exact.side_bets import full_stock, ways
from twentyone.game.cards import ACE, UPCARDS, VALUES, composition
from twentyone.game.rules import Rules
from twentyone.game.side_bets import SideBet
from twentyone.risk.tally import Floats
from twentyone.strategy.count import Count
from twentyone.text.errors import InputError

MAX_SUMS = 6500
"""The most running counts that are followed. Whole tags from -5 to 5 are within it in any shoe."""
HIGHEST_PROPOSED_TAG = 3
_NEGLIGIBLE = 1e-13

Taken = tuple[int, ...]
"""How many cards of each tag are out."""


def effects_of_removal(bet: SideBet, rules: Rules) -> list[float]:
    """What taking one card of each value out of a full shoe adds to the EV, aces first."""
    rules.finite_decks("counting")
    shoe, effects = np.array(rules.shoe_without()), np.zeros(len(VALUES))
    net = cache(lambda outcomes: float(bet.net(outcomes)))
    for values, outcomes, chance in ways(bet, rules, full_stock(rules)):
        # By Bayes' rule, a way grows likelier by as much as it makes the removed card likelier.
        likelier = (shoe - composition(values)) / (shoe.sum() - len(values)) * shoe.sum() / shoe
        effects += chance * net(outcomes) * (likelier - 1)
    return list(map(float, effects))


def correlation(tags: Sequence[float], effects: Sequence[float], rules: Rules) -> float | None:
    """Over the cards of a deck. Both are by value, aces first. `None` if no value has an effect."""
    if max(map(abs, effects)) < _NEGLIGIBLE:
        return None
    return float(np.corrcoef(np.repeat([tags, effects], rules.one_deck, axis=1))[0, 1])


def proposed_count(effects: Sequence[float], rules: Rules) -> Count | None:
    """Balanced whole tags that follow the effects most closely, if any value has an effect."""
    largest = max(map(abs, effects))
    if largest < _NEGLIGIBLE:
        return None
    scales = np.linspace(1, 2 * HIGHEST_PROPOSED_TAG, 26) / largest
    tried = [_nearest_balanced((scale * np.array(effects)).tolist(), rules) for scale in scales]
    best = max(
        filter(any, tried), key=lambda tags: round(correlation(tags, effects, rules) or 0, 9)
    )
    return Count(tuple(Fraction(best[value - ACE], math.gcd(*best)) for value in UPCARDS))


def _nearest_balanced(wanted: list[float], rules: Rules) -> tuple[int, ...]:
    """The whole tags with the least squared error over a deck, among those that add up to 0."""
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    allowed = range(-HIGHEST_PROPOSED_TAG, HIGHEST_PROPOSED_TAG + 1)
    for target, cards in zip(wanted, rules.one_deck, strict=True):
        shorter, best = best, {}
        for (so_far, (error, tags)), tag in product(shorter.items(), allowed):
            longer = round(error + cards * (tag - target) ** 2, 9), (*tags, tag)
            best[so_far + cards * tag] = min(longer, best.get(so_far + cards * tag, longer))
    return best[0][1]


class BetAtCount(NamedTuple):
    at: int
    frequency: float
    """The share of rounds whose bet is made at this count."""
    ev: float


def require_values(count: Count) -> None:
    if count.red_sevens:
        raise InputError(f"{count} counts by colour; give a side bet tags by the cards' values")


def by_count(bet: SideBet, rules: Rules, count: Count) -> list[BetAtCount]:
    """For a lone player who sees every round, lowest count first."""
    decks = rules.finite_decks("counting")
    require_values(count)
    lowest = min(count.tags)
    step = Fraction(math.gcd(*(int((t - lowest) * count.scale) for t in count.tags)), count.scale)
    step_of = {value: int((count.tag(value) - lowest) / step) for value in VALUES}
    shoe = Counter[int]()
    for value, cards in zip(VALUES, rules.shoe_without(), strict=True):
        shoe[step_of[value]] += cards
    if sum(steps * cards for steps, cards in shoe.items()) > MAX_SUMS:
        raise InputError("these tags are too fine to follow exactly: round them to whole numbers")

    returns = defaultdict[int, dict[Taken, float]](lambda: defaultdict(float))
    for values, outcomes, way_chance in ways(bet, rules, full_stock(rules)):
        if outcomes:
            out = Counter(step_of[value] for value in values)
            taken = tuple(out[steps] for steps in shoe)
            returns[len(values)][taken] += way_chance * float(1 + bet.net(outcomes))
    size = shoe.total()
    depths, shares = round_depths(min(rules.cut, size - max(returns, default=0) + 1), stride=1)
    chance = _by_depth_and_sum({(0,) * len(shoe): 1.0}, shoe, depths.tolist())
    returned = np.zeros_like(chance)
    for terms in returns.values():
        part = _by_depth_and_sum(terms, shoe, depths.tolist())
        returned[:, : part.shape[1]] += part

    sums = defaultdict[int, Floats](lambda: np.zeros(2))
    start = count.start(decks)
    for row, steps in np.argwhere(chance > _NEGLIGIBLE).tolist():
        dealt = int(depths[row])
        at = count.true(start + dealt * lowest + steps * step, size - dealt)
        sums[at] += shares[row] * chance[row, steps], shares[row] * returned[row, steps]
    return [BetAtCount(at, float(f), float(r / f - 1)) for at, (f, r) in sorted(sums.items())]


def best_trigger(rows: list[BetAtCount], rarest: float) -> BetAtCount | None:
    """The count to bet from that wins most, with the figures of all the counts from there up."""
    falling = rows[::-1]
    wins = list(accumulate(row.frequency * row.ev for row in falling))
    best = wins.index(max(wins))
    frequency = sum(row.frequency for row in falling[: best + 1])
    if wins[best] <= 0 or frequency < rarest:
        return None
    return BetAtCount(falling[best].at, frequency, wins[best] / frequency)


def _by_depth_and_sum(
    terms: Mapping[Taken, float], shoe: Counter[int], depths: list[int]
) -> Floats:
    """[depth, sum of steps]: each term times the chance of that sum, once its cards are out.

    The terms all take out the same number of cards.
    """
    most = [max(column) for column in zip(*terms, strict=True)]
    ways_to = _with_the_rest(terms, list(zip(shoe, most, strict=True)))
    for (steps, cards), done in zip(shoe.items(), most, strict=True):
        for _ in range(cards - done):
            ways_to = _with_card(ways_to, steps)[: depths[-1] + 1]
    left = shoe.total() - sum(next(iter(terms)))
    deals = np.array([float(math.comb(left, depth)) for depth in depths])
    return np.asarray(ways_to[depths] / deals[:, None])


def _with_the_rest(terms: Mapping[Taken, float], kinds: list[tuple[int, int]]) -> Floats:
    """By Horner's rule: each term, times a factor for each of `most` cards that it leaves in."""
    if not kinds:
        return np.array([[terms[()]]])
    (steps, most), total = kinds[0], np.zeros((1, 1))
    for out in range(min(taken[0] for taken in terms), most + 1):
        total = _with_card(total, steps)
        if rest := {taken[1:]: weight for taken, weight in terms.items() if taken[0] == out}:
            total = _added(total, _with_the_rest(rest, kinds[1:]))
    return total


def _with_card(ways_to: Floats, steps: int) -> Floats:
    """Times (1 + x y^steps)."""
    rows, sums = ways_to.shape
    grown = np.zeros((rows + 1, sums + steps))
    grown[:rows, :sums] = ways_to
    grown[1:, steps:] += ways_to
    return grown


def _added(one: Floats, other: Floats) -> Floats:
    both = np.zeros(np.maximum(one.shape, other.shape))
    for part in (one, other):
        both[: part.shape[0], : part.shape[1]] += part
    return both
