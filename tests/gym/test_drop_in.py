"""twentyone/Blackjack-v0, run beside Gymnasium's Blackjack-v1."""

import gymnasium
import numpy as np
import pytest

import twentyone.gym  # noqa: F401

OURS, THEIRS = "twentyone/Blackjack-v0", "Blackjack-v1"
OPTIONS = [{}, {"natural": True}, {"sab": False}, {"sab": False, "natural": True}]


def transcript(env, steps):
    """All that comes back under random actions, as text so that the types must match too."""
    results = [env.reset(seed=7)]
    for hit in np.random.default_rng(1).random(steps) < 0.3:
        results.append(env.step(int(hit)))
        if results[-1][2]:
            results.append(env.reset())
    return list(map(repr, results))


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_a_seed_gives_the_very_same_episodes(options):
    ours, theirs = (gymnasium.make(name, **options) for name in (OURS, THEIRS))
    assert transcript(ours, 4000) == transcript(theirs, 4000)


def test_spaces_and_defaults_are_the_same():
    ours, theirs = gymnasium.make(OURS), gymnasium.make(THEIRS)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert ours.spec.kwargs == theirs.spec.kwargs
    assert ours.spec.max_episode_steps == theirs.spec.max_episode_steps
    bare, their_bare = type(ours.unwrapped)(), type(theirs.unwrapped)()
    assert (bare.sab, bare.natural) == (their_bare.sab, their_bare.natural)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("action", [0, 1])
@pytest.mark.parametrize("player", [[1, 10], [1, 5, 5], [10, 5, 6], [10, 10]], ids=str)
def test_naturals_and_other_21s_are_treated_alike(options, action, player):
    envs = [gymnasium.make(name, **options) for name in (OURS, THEIRS)]
    for dealer in ([10, 1], [1, 10], [10, 5, 6], [10, 10], [1, 6], [10, 6, 10]):
        for env in envs:
            env.reset(seed=1)
            env.unwrapped.player, env.unwrapped.dealer = list(player), list(dealer)
        assert envs[0].step(action) == envs[1].step(action)


def test_the_text_hides_the_hole_card_until_the_end():
    env = gymnasium.make(OURS, render_mode="ansi").unwrapped
    env.reset(seed=1)
    env.player, env.dealer = [1, 7], [10, 9]
    assert env.render() == "Dealer: T ?\nPlayer: A 7 (soft 18)\n"
    env.step(0)
    assert env.render() == "Dealer: T 9 (19)\nPlayer: A 7 (soft 18)\nReward: -1\n"


def test_a_step_past_the_end_is_warned_of():
    env = gymnasium.make("twentyone/Blackjack-v0")
    env.reset(seed=1)
    env.step(0)
    with pytest.warns(UserWarning, match="after the episode ended"):
        env.step(1)
