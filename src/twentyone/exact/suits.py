"""The suits of the cards, which matter only to a bonus for three cards of one suit.

No play and no total depends on a suit but through that bonus. So once the values have fallen, the
suits are a random draw from the cards of each value whose suits nobody has seen. Cards that are
out of the shoe, but whose suits are not given, change nothing.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import fsum, prod
from typing import NamedTuple

from twentyone.exact.hands import Values
from twentyone.game.cards import ACE, SUITS, VALUES, Card
from twentyone.game.rules import Rules

Suiting = tuple[tuple[tuple[str, ...], float], ...]
"""Each way that a hand's cards may be suited, with its chance."""


class Suits(NamedTuple):
    """By value and suit, the cards that may be left, the hand's own included."""

    counts: tuple[tuple[int, ...], ...]
    step: int
    """What a card takes from its count: 0 in an infinite deck."""

    def chance(self, value: int, suit: str, out: Sequence[tuple[int, str]]) -> float:
        """That a card of this value has this suit, once the values and suits `out` are gone."""
        counts = self.counts[value - ACE]
        left = counts[SUITS.index(suit)] - self.step * out.count((value, suit))
        in_any_suit = sum(counts) - self.step * sum(gone == value for gone, _ in out)
        return left / in_any_suit if 0 < left <= in_any_suit else 0.0

    def run(self, cards: Sequence[tuple[int, str]], out: Sequence[tuple[int, str]] = ()) -> float:
        """That cards of these values have these suits."""
        return prod(self.chance(*card, [*out, *cards[:at]]) for at, card in enumerate(cards))


def suits_left(rules: Rules, gone: Iterable[Card] = ()) -> Suits:
    return _suits_left(rules, tuple(card for card in gone if card.suit))


@lru_cache(maxsize=64)
def _suits_left(rules: Rules, gone: tuple[Card, ...]) -> Suits:
    held, out = (Counter((card.value, card.suit) for card in cards) for cards in (rules.deck, gone))
    decks, step = (1, 0) if rules.decks == "infinite" else (rules.decks, 1)
    counts = [[decks * held[v, suit] - step * out[v, suit] for suit in SUITS] for v in VALUES]
    return Suits(tuple(map(tuple, counts)), step)


def shared(suits: tuple[str, ...]) -> str:
    """As `Played.suit`."""
    return suits[0] if len(set(suits)) == 1 else ""


@lru_cache(maxsize=1024)
def suiting(
    pool: Suits, values: Values, given: tuple[str, ...] = (), sharing: str | None = None
) -> tuple[Suiting, float]:
    """The ways that agree with the suits `given` ("" where unknown), and their chance in all.

    `sharing` keeps only those that have that suit in common, or with "" the mixed ones.
    """
    each = [suit or SUITS for suit in given or [""] * len(values)]
    ways = [
        (suits, chance)
        for suits in product(*each)
        if sharing in (None, shared(suits))
        and (chance := pool.run(list(zip(values, suits, strict=True))))
    ]
    whole = fsum(chance for _, chance in ways)
    return tuple((suits, chance / whole) for suits, chance in ways), whole


@lru_cache(maxsize=4096)
def completions(pool: Suits, values: Values, ways: Suiting, third: int) -> dict[str, float]:
    """By suit, the chance that two cards and a `third` card all have it."""
    return {
        suits[0]: chance * pool.chance(third, suits[0], list(zip(values, suits, strict=True)))
        for suits, chance in ways
        if shared(suits)
    }


@lru_cache(maxsize=4096)
def after_splitting(
    pool: Suits, cards: Values, pair: Suiting, origin: int
) -> dict[str, tuple[float, float]]:
    """By suit, the chances that the first two of a split hand's `cards` have it, and all three.

    The hand begins with the pair's first card (`origin` 0), its second (1), or a later one (2).
    """
    found = dict.fromkeys(SUITS, (0.0, 0.0))
    for suits, chance in pair:
        out = [(cards[0], suit) for suit in suits]
        is_known = origin < len(suits)
        for suit in [suits[origin]] if is_known else SUITS:
            drawn = [(value, suit) for value in cards[is_known:]]
            two, three = found[suit]
            two += chance * pool.run(drawn[:-1], out)
            found[suit] = two, three + chance * pool.run(drawn, out)
    return found
