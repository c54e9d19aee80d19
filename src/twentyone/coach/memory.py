"""What to ask next: most often, what costs this player most."""

import random
from bisect import bisect
from collections.abc import Iterable, Sequence
from typing import NamedTuple

RECENCY = 0.4
"""The weight of the latest answer in a topic's error rate and cost; the rest is the past's."""
EXPLORATION = 0.1
"""The share of questions drawn evenly, which finds what was forgotten or never known."""
BANDS = (0.05, 0.15, 0.4)
"""Costs, in bets, that part the close calls from the more and more obvious plays."""
FIRST_GUESSES = (0.5, 0.3, 0.1, 0.03)
"""The error rate in each band that a stranger is taken to have, worth two answers."""
LEAST_COST = 0.002
"""In bets. Even the closest call is worth knowing."""


class Item(NamedTuple):
    """A question's topic, how often it comes up in play, and what its likeliest error costs."""

    topic: str
    chance: float = 1.0
    cost: float = 1.0


class Memory:
    """Running averages, for each topic, of how often the player errs and of what that costs."""

    def __init__(self, history: Iterable[tuple[str, bool, float | None]] = ()) -> None:
        self._error_rate: dict[str, float] = {}
        self._unknown: dict[str, float] = {}
        self._cost: dict[str, float] = {}
        self._missed_at_first: dict[str, bool] = {}
        for answer in history:
            self.note(*answer)

    def note(self, topic: str, correct: bool, cost: float | None = None) -> None:
        past = 1 - RECENCY
        self._missed_at_first.setdefault(topic, not correct)
        self._error_rate[topic] = past * self._error_rate.get(topic, 0) + RECENCY * (not correct)
        self._unknown[topic] = past * self._unknown.get(topic, 1)
        if not correct and cost is not None:
            self._cost[topic] = past * self._cost.get(topic, cost) + RECENCY * cost

    def weights(self, items: Sequence[Item]) -> list[float]:
        """The chance of the hand, times the cost of the error, times how often it is made.

        An error rate starts from how the player did on first meeting plays that are as obvious.
        """
        bands = [bisect(BANDS, item.cost) for item in items]
        met, missed = [2] * len(FIRST_GUESSES), [2 * guess for guess in FIRST_GUESSES]
        for topic, band in dict(zip((item.topic for item in items), bands, strict=True)).items():
            met[band] += topic in self._missed_at_first
            missed[band] += self._missed_at_first.get(topic, False)
        return [
            chance
            * max(LEAST_COST, self._cost.get(topic, cost))
            * (
                self._error_rate.get(topic, 0)
                + self._unknown.get(topic, 1) * missed[band] / met[band]
            )
            for (topic, chance, cost), band in zip(items, bands, strict=True)
        ]

    def choose(self, items: Sequence[Item], luck: random.Random, last: str | None = None) -> int:
        """The place of the next item, which is not on the `last` topic if there is another."""
        places = [place for place, item in enumerate(items) if item.topic != last]
        places = places or list(range(len(items)))
        of_all = self.weights(items)
        weights = [of_all[place] for place in places]
        if luck.random() < EXPLORATION or not any(weights):
            return luck.choice(places)
        return luck.choices(places, weights)[0]
