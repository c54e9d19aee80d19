"""twentyone/Casino-v0."""

import random
from fractions import Fraction

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers import FlattenObservation
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import any_game, reference
from twentyone import InputError, Rules, Shoe
from twentyone.gym import ACTIONS, CasinoEnv, casino

STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = range(7)
NAME = "twentyone/Casino-v0"


@pytest.fixture
def deal(monkeypatch):
    """Makes an environment whose shoe starts with the given cards, and resets it."""

    def deal(cards, rules=None, **options):
        monkeypatch.setattr(casino, "Shoe", lambda rules, seed: Shoe(rules, seed, on_top=cards))
        env = gymnasium.make(NAME, rules=rules, **options)
        return env, *env.reset(seed=0)

    return deal


def legal(info):
    return np.flatnonzero(info["action_mask"]).tolist()


def test_the_actions_in_order():
    assert ACTIONS == ("stand", "hit", "double", "split", "surrender", "insure", "decline")


@pytest.mark.parametrize("row", reference("rounds.csv"), ids=lambda row: row["why"])
def test_reference_rounds(deal, row):
    env, _, _ = deal(row["cards"], row["rules"])
    rewards, ends = [], []
    actions = row["actions"].split()
    for action in actions if any("!" not in word for word in actions) else [*actions, "stand"]:
        number = ACTIONS.index(action.lstrip("!"))
        assert env.action_masks()[number] == ("!" not in action)
        if "!" not in action:
            _, reward, ended, _, _ = env.step(number)
            rewards.append(reward)
            ends.append(ended)
    assert ends == [False] * (len(ends) - 1) + [True]
    assert rewards == [0] * (len(ends) - 1) + [float(Fraction(row["net"]) / 10)]


@pytest.mark.parametrize(("cards", "reward"), [("A 9 K 7", 1.5), ("6 T 5 A", -1), ("A T K A", 0)])
@pytest.mark.parametrize("action", range(7))
def test_a_round_settled_at_the_deal_takes_one_step(deal, cards, reward, action):
    env, seen, info = deal(cards)
    assert (seen["phase"], legal(info)) == (3, [STAND])
    assert env.step(action)[1:4] == (reward, True, False)


def test_an_illegal_action_declines_or_stands_and_is_flagged(deal):
    env, seen, info = deal("T A 9 7", "ES")
    assert (seen["phase"], legal(info)) == (1, [SURRENDER, DECLINE])
    seen, *_, info = env.step(HIT)
    assert (seen["phase"], legal(info), info["illegal_action"]) == (2, [INSURE, DECLINE], True)
    seen, *_, info = env.step(INSURE)
    assert (seen["phase"], seen["insured"], info["illegal_action"]) == (0, 1, False)
    seen, reward, ended, _, info = env.step(SPLIT)
    assert (seen["cards"], reward, ended, info["illegal_action"]) == (2, 0.5, True, True)


def test_a_split_as_observed_and_as_text(deal):
    env, seen, _ = deal("8 6 8 T 3 K A 9", render_mode="ansi")
    assert (seen["total"], seen["upcard"], seen["pair"], seen["hands"]) == (16, 6, 8, 1)
    seen = env.step(SPLIT)[0]
    assert (seen["total"], seen["pair"], seen["hands"], seen["waiting"]) == (11, 0, 2, 1)
    seen = env.step(DOUBLE)[0]
    assert (seen["total"], seen["soft"], seen["waiting"]) == (19, 1, 0)
    assert env.render().splitlines() == [
        "Dealer: 6 ?",
        "Player: 8 3 K (21), doubled",
        "Player: 8 A (soft 19), in play",
        "Actions: 0 stand, 1 hit, 2 double",
    ]
    env.step(STAND)
    assert env.render().splitlines() == [
        "Dealer: 6 T 9",
        "Player: 8 3 K (21), doubled, win",
        "Player: 8 A (soft 19), win",
        "Reward: 3",
    ]


def test_the_other_games_as_observed_and_as_text(deal):
    env, seen, info = deal("5 9 8 7 2", "pontoon", render_mode="ansi")
    assert (seen["upcard"], legal(info), env.render()[:12]) == (0, [HIT, DOUBLE], "Dealer: ? ?\n")
    seen, *_, info = env.step(STAND)
    assert (seen["total"], info["illegal_action"]) == (15, True)

    env, seen, _ = deal("5 9 8 7", "double-exposure", render_mode="ansi")
    assert (seen["upcard"], seen["hole"], env.render()[:12]) == (9, 7, "Dealer: 9 7\n")
    assert set(gymnasium.make(NAME).observation_space) == seen.keys() - {"hole"}

    env, seen, info = deal("T 6 7 5 T T 9", "switch", render_mode="ansi")
    cards = [seen[key] for key in ("first", "second", "partner_first", "partner_second")]
    assert (seen["phase"], cards, legal(info)) == (5, [10, 5, 6, 10], [7, 8])
    assert [env.step(action)[0]["seat"] for action in (7, STAND)] == [0, 1]
    assert env.render().splitlines()[1:3] == ["Player: T T (20)", "Player: 6 5 (11), in play"]
    assert env.step(DOUBLE)[1:3] == (3, True)


def test_nothing_gives_the_hole_card_away(deal):
    def shown(cards):
        env, seen, info = deal(cards, count="hi-lo", unseen=True, render_mode="ansi")
        return seen, info, env.render()

    assert data_equivalence(shown("5 A 6 K"), shown("5 A 6 2"), exact=True)


@pytest.mark.parametrize(
    ("count", "before", "after"),
    [("hi-lo", (3, 1), (1, 0)), ("halves", (3.5, 1), (1.5, 0)), ("ko", (-1, -1), (-3, -3))],
)
def test_the_counts_follow_the_cards_seen(deal, count, before, after):
    env, seen, _ = deal("5 6 4 K Q", "2D", count=count, unseen=True)
    assert (*seen["running_count"], *seen["true_count"]) == before
    assert seen["unseen"].tolist() == [8, 8, 8, 7, 7, 7, 8, 8, 8, 32]
    seen = env.step(STAND)[0]
    assert (*seen["running_count"], *seen["true_count"]) == after
    assert seen["unseen"][-1] == 30


def test_the_shoe_lasts_to_the_cut_card_and_a_seed_starts_a_new_one():
    env = gymnasium.make(NAME, rules="1D penetration=0.5", unseen=True)
    first, _ = env.reset(seed=1)
    left = [52]
    while len(left) < 40:
        while not (step := env.step(DECLINE))[2]:
            pass
        left.append(step[0]["unseen"].sum())
        assert left[-1] < left[-2] if left[-2] > 26 else left[-1] > 40
        env.reset()
    assert min(left) <= 26
    assert data_equivalence(env.reset(seed=1)[0], first, exact=True)


@settings(max_examples=40)
@given(any_game(), st.sampled_from(["hi-lo", "ko", "halves"]), st.integers(0, 999))
def test_any_game_stays_in_the_spaces_and_the_observation_decides_the_mask(rules, count, seed):
    options = {} if rules.decks == "infinite" else {"count": count, "unseen": True}
    env, chooser, masks = CasinoEnv(rules, **options), random.Random(seed), {}
    seen, info = env.reset(seed=seed)
    for _ in range(60):
        assert np.array_equal(info["action_mask"], env.action_masks())
        key = tuple(value for value in seen.values() if isinstance(value, int))
        assert masks.setdefault(key, legal(info)) == legal(info)
        action = SPLIT if SPLIT in legal(info) else chooser.choice(legal(info))
        seen, _, ended, _, info = env.step(action)
        assert seen in env.observation_space
        assert not info["illegal_action"]
        if ended:
            seen, info = env.reset()


def test_it_works_with_gymnasiums_masks_wrappers_and_vectors():
    env = FlattenObservation(gymnasium.make(NAME, count="hi-lo", unseen=True))
    seen, info = env.reset(seed=1)
    assert seen in env.observation_space
    assert env.get_wrapper_attr("action_masks")()[env.action_space.sample(info["action_mask"])]

    envs = gymnasium.make_vec(NAME, 4, rules="vegas-strip", count="zen")
    _, info = envs.reset(seed=1)
    for _ in range(30):
        seen, *_, info = envs.step(info["action_mask"].argmax(axis=1))
        assert seen in envs.observation_space
        assert not info["illegal_action"].any()


def test_steps_out_of_order_are_refused():
    env = gymnasium.make(NAME, rules="insurance=false")
    with pytest.raises(ResetNeeded):
        env.step(STAND)
    env.reset(seed=1)
    env.step(STAND)
    with pytest.raises(ResetNeeded):
        env.step(STAND)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": Rules(decks="infinite"), "count": "hi-lo"}, "infinite deck"),
        ({"rules": Rules(decks="infinite"), "unseen": True}, "infinite deck"),
        ({"rules": "vegas-stripp"}, "vegas-strip"),
        ({"count": "hi-loo"}, "did you mean 'hi-lo'"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make(NAME, **options)
