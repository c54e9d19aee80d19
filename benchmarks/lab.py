"""How soon the lab answers: `compare` on two cores, a new game's set-up, and `resize`.

    python benchmarks/lab.py

These targets are in seconds, so it needs a quiet machine. It exits with 1 if one is missed.
"""

import pickle
import sys
import time
from statistics import median

from run import report

from twentyone import compare, resize, simulate

GAMES = ("vegas-strip", "downtown", "atlantic-city")
MONEY = {"bankroll": 50_000, "risk": "5%", "table_min": 10, "table_max": 1000}
WHAT_IFS = (
    {"bets": "0:1,2:4,4:8", "bankroll": 10_000, "unit": 25},
    {"spread": 20},
    MONEY,
    {"bets": "simple", **MONEY},
)


def resize_seconds(count: str) -> float:
    """The slowest kind of question, each put to a result that has just been unpickled."""
    kept = pickle.dumps(simulate(rounds=10**7, seed=1, count=count, bets="optimal"))

    def seconds(changes: dict[str, object]) -> float:
        result, began = pickle.loads(kept), time.perf_counter()
        resize(result, **changes)
        return time.perf_counter() - began

    return max(median(seconds(changes) for _ in range(9)) for changes in WHAT_IFS)


def set_up_seconds() -> float:
    """The slowest of a counter's runs of one round, in games that are new to this process."""
    seconds = []
    for game in ("2D S17 LS", "8D H17 ENHC", "spanish-21", "free-bet"):
        began = time.perf_counter()
        simulate(game, rounds=1, count="hi-lo")
        seconds.append(time.perf_counter() - began)
    return max(seconds)


def main() -> int:
    simulate(rounds=1, count="hi-lo")  # Compiles, if need be.
    began = time.perf_counter()
    games = compare(GAMES, workers=2, seed=1).games
    seconds = time.perf_counter() - began
    error = max(game.game_score_standard_error or 0 for game in games)
    met = [
        report("compare, three games, two threads (s)", seconds, most=20),
        report("The largest error of their SCOREs", error, most=0.1),
        report("The slowest set-up of a new game (s)", set_up_seconds(), most=2),
        report("The slowest resize, Hi-Lo (ms)", 1000 * resize_seconds("hi-lo"), most=50),
        report("The slowest resize, KO (ms)", 1000 * resize_seconds("ko"), most=50),
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
