"""The solver's speed in CPU seconds, on shoes that it has not seen. Run it to print them."""

import random
from collections.abc import Callable, Iterator
from statistics import median
from time import process_time

from twentyone import Rules
from twentyone.api.advise import advise
from twentyone.api.edge import edge
from twentyone.game.cards import DECK, VALUES

RULES = Rules()
_RANDOM = random.Random(21)


def _new_shoes(count: int) -> Iterator[list[int]]:
    """Lists of seen cards: few enough that every hand can still be dealt, so no work is saved."""
    for _ in range(count):
        yield [card.value for card in _RANDOM.sample(DECK, 12)]


def _seconds(work: Callable[[list[int]], object], runs: int) -> float:
    """The median, after one run that loads the compiled code and builds the rules' tables."""
    work([])
    times = []
    for seen in _new_shoes(runs):
        started = process_time()
        work(seen)
        times.append(process_time() - started)
    return median(times)


def analysis_seconds(runs: int = 25) -> float:
    """One whole six-deck `optimal` analysis: every hand and split against every upcard."""
    return _seconds(lambda seen: edge(RULES, "optimal", seen), runs)


def advise_seconds(runs: int = 5) -> float:
    """One call of `advise`, for the slowest of all pairs and upcards. Other hands are quicker."""

    def pair_seconds(value: int, up: int) -> float:
        return _seconds(lambda seen: advise(RULES, [value, value], up, seen), runs)

    return max(pair_seconds(value, up) for value in VALUES for up in VALUES)


if __name__ == "__main__":
    print(f"a whole analysis   {1000 * analysis_seconds():6.2f} ms")
    print(f"the slowest advise {1000 * advise_seconds():6.2f} ms")
