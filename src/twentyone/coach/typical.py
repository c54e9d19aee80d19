"""The shoe that a counter should expect, who knows only the count and how many cards are left."""

from fractions import Fraction
from itertools import permutations

from twentyone.game.cards import ACE, VALUES, Composition
from twentyone.strategy.count import Count


def typical_shoe(count: Count, pool: Composition, size: int, tag_sum: Fraction) -> Composition:
    """`size` of the cards in `pool` whose tags add up to `tag_sum`, or as near as they can.

    Given the sum, each value's expected share is very nearly linear in its tag. Those shares are
    rounded to whole cards, which are then swapped until the sum is right.
    """
    tags = [count.tag(value) for value in VALUES]
    mean = count.sum_of(pool) / sum(pool)
    spread = sum(cards * (tag - mean) ** 2 for cards, tag in zip(pool, tags, strict=True))
    tilt = (tag_sum - size * mean) / spread if spread else 0
    ideal = [
        float(cards * (Fraction(size, sum(pool)) + tilt * (tag - mean)))
        for cards, tag in zip(pool, tags, strict=True)
    ]
    ranks = [value - ACE for value in VALUES]
    shoe = [min(pool[rank], max(0, round(ideal[rank]))) for rank in ranks]

    def surplus(rank: int) -> float:
        return shoe[rank] - ideal[rank]

    while sum(shoe) > size:
        shoe[max((rank for rank in ranks if shoe[rank]), key=surplus)] -= 1
    while sum(shoe) < size:
        shoe[min((rank for rank in ranks if shoe[rank] < pool[rank]), key=surplus)] += 1
    while miss := tag_sum - count.sum_of(tuple(shoe)):
        swaps = [
            (out, into)
            for out, into in permutations(ranks, 2)
            if shoe[out] and shoe[into] < pool[into]
            if abs(miss + tags[out] - tags[into]) < abs(miss)
        ]
        if not swaps:
            break
        out, into = max(swaps, key=lambda swap: surplus(swap[0]) - surplus(swap[1]))
        shoe[out] -= 1
        shoe[into] += 1
    return tuple(shoe)
