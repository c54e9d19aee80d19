"""Basic strategy earns the same in twentyone/Casino-v0 as in the simulator."""

import gymnasium
import numpy as np
import pytest

from twentyone import read_rules, simulate
from twentyone.gym import ACTIONS
from twentyone.strategy.player import answer
from twentyone.study.strategy import read_strategy


def rewards_under_basic(rules, episodes):
    env = gymnasium.make("twentyone/Casino-v0", rules=rules)
    basic = read_strategy("basic", rules)
    env.reset(seed=1)
    rewards = []
    while len(rewards) < episodes:
        view = env.view
        action = "stand" if view.over else answer(view, basic.choose)
        _, reward, ended, _, _ = env.step(ACTIONS.index(action))
        if ended:
            rewards.append(reward)
            env.reset()
    return np.array(rewards)


# At 10:1, redealing the rounds that are settled at the deal would be over 10 standard errors out.
@pytest.mark.parametrize(("rules", "episodes"), [("6D", 8_000), ("1D H17 ES 10:1", 6_000)])
def test_the_mean_reward_is_the_simulated_ev_within_4_standard_errors(rules, episodes):
    rewards = rewards_under_basic(read_rules(rules), episodes)
    result = simulate(rules, strategy="basic", rounds=100_000, seed=1, workers=1)
    error = np.hypot(result.sd / episodes**0.5, result.standard_error)
    assert rewards.mean() == pytest.approx(result.ev, abs=4 * error)
