"""What to ask next: most often, what costs this player most."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

RECENCY = 0.4
"""The weight of the latest answer in a topic's error rate and cost; the rest is the past's."""
EXPLORATION = 0.1
"""The share of questions drawn evenly, which finds what was forgotten or never known."""
FIRST_LOSS = 0.02
"""Until a topic is asked, the player is taken to lose at most this many bets on it each time."""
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
        for answer in history:
            self.note(*answer)

    def note(self, topic: str, correct: bool, cost: float | None = None) -> None:
        past = 1 - RECENCY
        self._error_rate[topic] = past * self._error_rate.get(topic, 0) + RECENCY * (not correct)
        self._unknown[topic] = past * self._unknown.get(topic, 1)
        if not correct and cost is not None:
            self._cost[topic] = past * self._cost.get(topic, cost) + RECENCY * cost

    def weight(self, item: Item) -> float:
        """The chance of the hand, times the cost of the error, times how often it is made."""
        cost = max(LEAST_COST, self._cost.get(item.topic, item.cost))
        # The dearer an error, the more obvious the right play, and the fewer who make it.
        first_guess = min(0.5, FIRST_LOSS / cost)
        rate = self._error_rate.get(item.topic, 0) + self._unknown.get(item.topic, 1) * first_guess
        return item.chance * cost * rate

    def choose(self, items: Sequence[Item], luck: random.Random, last: str | None = None) -> int:
        """The place of the next item, which is not on the `last` topic if there is another."""
        places = [place for place, item in enumerate(items) if item.topic != last]
        places = places or list(range(len(items)))
        weights = [self.weight(items[place]) for place in places]
        if luck.random() < EXPLORATION or not any(weights):
            return luck.choice(places)
        return luck.choices(places, weights)[0]
