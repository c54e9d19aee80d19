"""What to ask next: most often, what this player is likeliest to get wrong."""

import random
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

RECENCY = 0.4
"""The weight of the latest answer in a topic's error rate and cost; the rest is the past's."""
EXPLORATION = 0.1
"""The share of questions drawn evenly, which finds what was forgotten or never known."""
OBVIOUS_EXPLORATION = 0.05
"""How often those draws fall on an obvious topic, against any other."""
BANDS = (0.05, 0.15, 0.4)
"""Costs, in bets, that part the close calls from the clearer plays."""
LEAST_COST = 0.05
"""In bets. A close call is hard to get right, and so is weighed as if it cost this much."""


class Guess(NamedTuple):
    """The error rate that a stranger is taken to have, and how many answers that is worth."""

    rate: float
    answers: int


FIRST_GUESSES = (Guess(0.5, 2), Guess(0.4, 2), Guess(0.2, 2), Guess(0.05, 2), Guess(0.002, 10))
"""For each of the bands, and then for what is obvious."""


class Item(NamedTuple):
    """A question's topic, how often it comes up in play, and what its likeliest error costs."""

    topic: str
    chance: float = 1.0
    cost: float = 0.0
    obvious: bool = False

    @property
    def band(self) -> int:
        return len(FIRST_GUESSES) - 1 if self.obvious else bisect(BANDS, self.cost)


class Memory:
    """Running averages, for each topic, of how often the player errs and of what that costs."""

    def __init__(self, history: Iterable[tuple[str, bool, float | None]] = ()) -> None:
        self._error_rate: dict[str, float] = {}
        self._unknown: dict[str, float] = {}
        self._cost: dict[str, float] = {}
        self._missed_at_first: dict[str, bool] = {}
        self.right_last_time: dict[str, bool] = {}
        for answer in history:
            self.note(*answer)

    def note(self, topic: str, correct: bool, cost: float | None = None) -> None:
        past = 1 - RECENCY
        self.right_last_time[topic] = correct
        self._missed_at_first.setdefault(topic, not correct)
        self._error_rate[topic] = past * self._error_rate.get(topic, 0) + RECENCY * (not correct)
        self._unknown[topic] = past * self._unknown.get(topic, 1)
        if not correct and cost is not None:
            self._cost[topic] = past * self._cost.get(topic, cost) + RECENCY * cost

    def weights(self, items: Sequence[Item]) -> list[float]:
        """How often the error is made, times the root of what it would cost a round.

        Without the root, a few common hands would crowd out all the soft totals and pairs. An
        error rate starts from how the player did on first meeting plays that are as clear.
        """
        firsts = [(item.band, self._missed_at_first.get(item.topic)) for item in items]
        tally = Counter(firsts)
        guesses = [
            (rate * answers + tally[band, True])
            / (answers + tally[band, True] + tally[band, False])
            for band, (rate, answers) in enumerate(FIRST_GUESSES)
        ]
        return [
            (self._error_rate.get(topic, 0) + self._unknown.get(topic, 1) * guesses[band])
            * (chance * max(LEAST_COST, self._cost.get(topic, cost))) ** 0.5
            for (topic, chance, cost, _), (band, _) in zip(items, firsts, strict=True)
        ]

    def choose(self, items: Sequence[Item], luck: random.Random, last: str | None = None) -> int:
        """The place of the next item, which is not on the `last` topic if there is another."""
        weights = self.weights(items)
        places = [place for place, item in enumerate(items) if item.topic != last] or [0]
        if luck.random() < EXPLORATION or not any(weights[place] for place in places):
            weights = [OBVIOUS_EXPLORATION if item.obvious else 1 for item in items]
        return luck.choices(places, [weights[place] for place in places])[0]
