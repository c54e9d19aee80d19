"""Steps a second of the native vector environment, as a ratio to Gymnasium's Blackjack-v1.

Run: python benchmarks/vector_env.py. It exits with 1 if the ratio is under the target.

All three contenders take the same random actions on one thread, timed in CPU seconds. Only steps
that take an action count: those in which a vector environment deals anew are timed, not counted.
"""

import itertools
import sys
import time
from collections.abc import Callable

import gymnasium
import numpy as np

import twentyone.gym  # noqa: F401

ENVS = 4096
TARGET = 100
SECONDS = 2.0
ACTIONS = np.random.default_rng(0).integers(2, size=(64, ENVS))


def steps_per_second(play: Callable[[np.ndarray], int]) -> float:
    """`play` takes a row of actions, and returns how many of them were used."""
    play(ACTIONS[0])
    rows, steps, start = itertools.cycle(ACTIONS), 0, time.process_time()
    while (seconds := time.process_time() - start) < SECONDS:
        steps += play(next(rows))
    return steps / seconds


def single(name: str) -> float:
    env = gymnasium.make(name)
    env.reset(seed=0)

    def play(actions: np.ndarray) -> int:
        for action in actions.tolist():
            if env.step(action)[2]:
                env.reset()
        return len(actions)

    return steps_per_second(play)


def vector(name: str) -> float:
    envs = gymnasium.make_vec(name, num_envs=ENVS)
    envs.reset(seed=0)
    ended = 0

    def play(actions: np.ndarray) -> int:
        nonlocal ended
        acting = ENVS - ended
        ended = int(np.count_nonzero(envs.step(actions)[2]))
        return acting

    return steps_per_second(play)


def main() -> int:
    theirs = {
        "Blackjack-v1, one environment": single("Blackjack-v1"),
        f"Blackjack-v1, {ENVS:,} environments": vector("Blackjack-v1"),
    }
    ours = vector("twentyone/Blackjack-v0")
    for label, speed in {**theirs, f"twentyone/Blackjack-v0, {ENVS:,} environments": ours}.items():
        print(f"{label:<44}{speed:>14,.0f} steps/s")
    ratio = ours / max(theirs.values())
    print(f"Ratio to the faster form of Blackjack-v1: {ratio:,.0f}× (target {TARGET}×)")
    return int(ratio < TARGET)


if __name__ == "__main__":
    sys.exit(main())
