"""Trains a Q-learning agent on twentyone/Blackjack-v0, and plots its exact regret.

Needs the extras gym and plot. Run: python examples/tabular_regret.py
"""

import argparse

import gymnasium
import numpy as np
from matplotlib.figure import Figure

from twentyone.gym import regret

TABLES = 256
EXPLORATION = 0.3


def train(steps: int, seed: int) -> dict[int, float]:
    """The exact regret of the greedy policy, by the number of episodes learnt from."""
    envs = gymnasium.make_vec("twentyone/Blackjack-v0", num_envs=TABLES)
    random = np.random.default_rng([seed, 1])  # A stream apart from that of the cards.
    q, visits = np.zeros((2, 32, 11, 2, 2))
    checkpoints = set(np.geomspace(1, steps, 60).round().astype(int))
    regrets, episodes = {}, 0
    seen, _ = envs.reset(seed=seed)
    playing = np.ones(TABLES, dtype=bool)
    for step in range(1, steps + 1):
        explore = random.random(TABLES) < EXPLORATION
        actions = np.where(explore, random.integers(2, size=TABLES), q[seen].argmax(axis=-1))
        seen_next, rewards, ended, _, _ = envs.step(actions)
        targets = rewards + ~ended * q[seen_next].max(axis=-1)

        # A table whose episode ended a step ago was only dealing, and teaches nothing.
        cells = tuple(part[playing] for part in (*seen, actions))
        np.add.at(visits, cells, 1)
        np.add.at(q, cells, (targets[playing] - q[cells]) / visits[cells])

        seen, playing = seen_next, ~ended
        episodes += int(ended.sum())
        if step in checkpoints:
            regrets[episodes] = regret(q.argmax(axis=-1))
    return regrets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=40_000, help=f"at each of {TABLES} tables")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", default="regret.png")
    options = parser.parse_args()
    if options.steps < 1 or options.seed < 0:
        parser.error("--steps must be 1 or more, and --seed 0 or more")
    regrets = train(options.steps, options.seed)

    figure = Figure(layout="constrained")
    axes = figure.subplots()
    axes.loglog(list(regrets), list(regrets.values()), marker=".")
    axes.set(title="Q-learning at blackjack", xlabel="Episodes", ylabel="Exact regret per episode")
    axes.grid(alpha=0.3)
    figure.savefig(options.output)
    episodes = max(regrets)
    print(f"Regret after {episodes:,} episodes: {regrets[episodes]:.6f}; see {options.output}")


if __name__ == "__main__":
    main()
