"""The drop-in's native vector environment."""

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from twentyone import IllegalActionError, InputError
from twentyone.gym import policy_value, q_star
from twentyone.gym.vector import BlackjackVectorEnv


def make(num_envs, **options):
    return gymnasium.make_vec("twentyone/Blackjack-v0", num_envs, **options)


def layout(result):
    if isinstance(result, tuple):
        return tuple(map(layout, result))
    return (result.dtype, result.shape) if isinstance(result, np.ndarray) else result


def test_it_is_native_and_looks_like_gymnasiums_own():
    ours, theirs = make(5), gymnasium.make_vec("Blackjack-v1", 5)
    assert isinstance(ours, BlackjackVectorEnv)
    for space in ("observation", "action", "single_observation", "single_action"):
        assert getattr(ours, f"{space}_space") == getattr(theirs, f"{space}_space")
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"]
    assert ours.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert layout(ours.reset(seed=1)) == layout(theirs.reset(seed=1))
    assert layout(ours.step([0, 1, 0, 1, 1])) == layout(theirs.step([0, 1, 0, 1, 1]))


def test_the_last_step_shows_the_last_hand_and_the_next_only_deals():
    envs = make(1000)
    seen, _ = envs.reset(seed=1)
    envs.action_space.seed(1)
    dealing = np.zeros(1000, dtype=bool)
    for _ in range(20):
        actions = envs.action_space.sample()
        after, rewards, ended, truncated, _ = envs.step(actions)
        stuck, bust = ~dealing & (actions == 0), after[0] > 21
        assert after in envs.observation_space
        assert np.array_equal(ended, stuck | bust)
        assert not (truncated | (ended & dealing)).any()
        assert not rewards[~ended].any()
        assert (rewards[bust] == -1).all()
        assert np.array_equal(after[0][stuck], seen[0][stuck])
        assert np.array_equal(after[1][~dealing], seen[1][~dealing])
        seen, dealing = after, ended


@pytest.mark.parametrize("options", [{}, {"sab": False}, {"sab": False, "natural": True}], ids=str)
@pytest.mark.parametrize("policy", [q_star().argmax(axis=-1), np.full((32, 11, 2), 0.4)])
def test_the_mean_reward_is_the_exact_value_within_4_standard_errors(options, policy):
    envs, random = make(50_000, **options), np.random.default_rng(2)
    envs.reset(seed=1)
    rewards = []
    for _ in range(20):
        seen, _ = envs.reset()
        playing = np.ones(envs.num_envs, dtype=bool)
        # First episodes only, each to its end: stopping at a set step would favour short ones.
        while playing.any():
            seen, reward, ended, _, _ = envs.step(random.random(envs.num_envs) < policy[seen])
            rewards.append(reward[playing & ended])
            playing &= ~ended
    rewards = np.concatenate(rewards)
    error = rewards.std() / len(rewards) ** 0.5
    assert rewards.mean() == pytest.approx(policy_value(policy, **options), abs=4 * error)


def test_a_seed_repeats_whatever_is_rendered_or_done_to_the_results():
    plain, meddled = make(50), make(50, render_mode="ansi")
    assert data_equivalence(plain.reset(seed=4), meddled.reset(seed=4))
    for actions in np.random.default_rng(0).integers(2, size=(20, 50)):
        result = meddled.step(actions)
        assert data_equivalence(plain.step(actions), result)
        assert len(meddled.render()) == 50
        for array in (*result[0], *result[1:4]):
            array[:] = 0


def test_a_mask_resets_only_some_tables():
    envs, mask = make(200), np.arange(200) < 100
    envs.reset(seed=1)
    before = np.array(envs.step(np.zeros(200, dtype=int))[0])
    after = np.array(envs.reset(options={"reset_mask": mask})[0])
    assert np.array_equal(before[:, ~mask], after[:, ~mask])
    assert not np.array_equal(before[:, mask], after[:, mask])
    assert np.array_equal(envs.step(np.zeros(200, dtype=int))[2], mask)


def test_gymnasiums_wrappers_count_its_episodes_rightly():
    envs = RecordEpisodeStatistics(make(8))
    envs.reset(seed=1)
    for _ in range(3):
        _, rewards, _, _, info = envs.step(np.zeros(8, dtype=int))
    assert info["episode"]["l"].tolist() == [1] * 8
    assert np.array_equal(info["episode"]["r"], rewards)


@pytest.mark.parametrize("actions", [1, [0], [0, 2], [0, -1], [0.5, 1], [[0, 1]], ["h", "s"]])
def test_bad_actions_are_refused(actions):
    envs = make(2)
    envs.reset(seed=1)
    with pytest.raises(IllegalActionError, match="give 2 actions"):
        envs.step(actions)


def test_other_misuse_is_refused():
    with pytest.raises(InputError, match="num_envs"):
        make(0)
    envs = make(2)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(InputError, match="one seed"):
        envs.reset(seed=[1, 2])
    envs.reset(seed=1)
    with pytest.raises(InputError, match="2 booleans"):
        envs.reset(options={"reset_mask": [0, 1]})


def test_an_episode_is_truncated_at_max_episode_steps():
    envs = gymnasium.make_vec("twentyone/Blackjack-v0", num_envs=500, max_episode_steps=2)
    envs.reset(seed=1)
    hits = np.ones(500, dtype=int)
    *_, bust, truncated, _ = envs.step(hits)
    assert not truncated.any()
    *_, truncated, _ = envs.step(hits)
    assert (truncated == ~bust).all()
    _, rewards, terminated, again, _ = envs.step(hits)
    assert not (rewards[truncated].any() or terminated[truncated].any() or again.any())


@pytest.mark.parametrize("name", ["sab", "natural", "action_space", "render_mode"])
def test_attributes_are_given_for_each_table_as_gymnasium_gives_them(name):
    ours, theirs = (
        gymnasium.make_vec("twentyone/Blackjack-v0", 3, vectorization_mode=mode, natural=True)
        for mode in ("vector_entry_point", "sync")
    )
    assert ours.get_attr(name) == ours.call(name) == theirs.get_attr(name)
    with pytest.raises(AttributeError, match="sync"):
        ours.get_attr("player")
