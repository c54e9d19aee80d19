"""Bets as actions, the variants' observations, and exact values and regret for Casino-v0."""

import warnings
from collections import Counter
from fractions import Fraction

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from tests.cases import reference
from tests.gym.test_casino import DECLINE, DOUBLE, HIT, INSURE, NAME, SPLIT, STAND, SURRENDER
from tests.gym.test_casino import deal as deal
from twentyone import EmptyShoeError, InputError, Round, Shoe, advise, edge, read_rules
from twentyone.exact import analysis
from twentyone.game.cards import composition
from twentyone.gym import ACTIONS, casino_regret, casino_value
from twentyone.gym.actions import action_mask, played_as
from twentyone.gym.observation import Observer

GAMES = ["vegas-strip", "spanish-21", "free-bet"]


def wild(seen, mask):
    """It looks at everything but its other hands, and often asks for what is not legal."""
    if mask[SPLIT] and seen["pair"] < 10:
        return SPLIT
    keys = ("total", "upcard", "soft", "cards", "phase", "doubles", "free", "draw", "hole")
    mixed = sum(seen.get(key, 0) * (3 + place) for place, key in enumerate(keys))
    if seen["phase"] == 2:
        return INSURE
    return [HIT, STAND, DOUBLE, SURRENDER, STAND][mixed % 5] if seen["total"] < 17 else STAND


@pytest.mark.parametrize("row", reference("variant-rounds.csv"), ids=lambda row: row["why"])
def test_variant_rounds_pay_the_bet_that_was_chosen(deal, row):
    env, _, _ = deal(row["cards"], f"{row['game']} {row['rules']}", bets=[1, 10])
    steps = [ACTIONS.index(word) for word in row["actions"].split() if "!" not in word]
    for action in [8, *(steps or [STAND])]:
        seen, reward, ended, _, info = env.step(action)
        assert seen in env.observation_space
        assert not info["illegal_action"]
    assert (reward, ended) == (float(row["net"]), True)


@pytest.mark.parametrize("game", GAMES)
def test_betting_keeps_the_contract(game):
    check_env(gymnasium.make(NAME, rules=game, bets=[0, 1, 8], count="red-7", unseen=True))


def test_the_bet_is_made_on_the_shoe_as_it_will_be_dealt():
    env = gymnasium.make(NAME, rules="1D CSM", bets=[2, 4], count="hi-lo", unseen=True)
    env.reset(seed=1)
    for _ in range(5):
        seen, *_, info = env.step(HIT)
        assert (seen["bet"], info["illegal_action"]) == (0, True)
        while not env.step(STAND)[2]:
            pass
        seen, info = env.reset()
        assert (seen["phase"], seen["running_count"], seen["unseen"].sum()) == (4, 0, 52)
        assert np.flatnonzero(info["action_mask"]).tolist() == [7, 8]


@pytest.mark.parametrize("bets", [[], [-1], "1 2", 5, range(1000), [1e6]])
def test_senseless_bets_are_refused(bets):
    with pytest.raises(InputError, match="bets must be"):
        gymnasium.make(NAME, bets=bets)


def test_an_agent_sees_what_the_variants_turn_on(deal):
    env, seen, _ = deal("6s 9c 7s 9d 2h", "spanish-21")
    assert [seen[key] for key in ("draw", "suit", "doubles")] == [1, 2, 0]
    assert env.step(DOUBLE)[0]["doubles"] == 1
    env, _, _ = deal("8 6 8 K K 9", "free-bet")
    assert [env.step(action)[0]["free"] for action in (SPLIT, STAND)] == [0, 1]


@pytest.mark.parametrize("game", GAMES)
def test_action_values_are_the_solvers_times_the_bet(deal, game):
    env, _, _ = deal("Kh Ac 6d 9s", game, bets=[1, 5])
    assert env.action_values()[7:] == pytest.approx(np.array([1, 5]) * edge(game, "optimal").ev)
    env.step(8)
    advice, values = advise(game, "K 6", "A"), env.action_values()
    blackjack = (advice.insurance + 0.5) / 1.5
    declined = (1 - blackjack) * max(advice.ev.values()) - blackjack
    assert values[[DECLINE, INSURE]] / 5 == pytest.approx([declined, declined + advice.insurance])
    env.step(INSURE)
    values = env.action_values()
    assert np.isfinite(values).tolist() == env.action_masks().tolist()
    assert values[HIT] == pytest.approx(5 * (advice.ev["hit"] - 0.5))


@pytest.mark.parametrize(
    "game",
    ["ES", "spanish-21 suited_bonuses=no", "free-bet ENHC", "pontoon", "ES10 dealer_shows=2"],
)
def test_a_policys_value_is_that_of_every_deal_of_a_tiny_shoe(game, monkeypatch):
    rules, cards = read_rules(game, max_hands=2), Counter([1, 6, 7, 8, 8, *[10] * 10])
    monkeypatch.setattr(analysis, "full_shoe", lambda _: composition(cards.elements()))
    observer = Observer(rules)

    def value(dealt):
        try:
            played = Round(rules, Shoe.stacked(dealt))
            while not played.over:
                mask = action_mask(played.legal_actions, 0)
                action = wild(observer.of_round(played.view, 0), mask)
                played.act(ACTIONS[played_as(action, mask)])
        except EmptyShoeError:
            left = cards - Counter(dealt)
            return Fraction(
                sum(n * value((*dealt, card)) for card, n in left.items()), left.total()
            )
        return played.net

    with warnings.catch_warnings(action="error"):
        assert casino_value(wild, rules) == pytest.approx(value(()), abs=1e-12)


def test_action_values_in_the_other_games(deal):
    for game, up in (("pontoon", None), ("double-exposure", "9 7")):
        values, ev = deal("5 9 6 7", game)[0].action_values(), advise(game, "5 6", up).ev
        assert {ACTIONS[at]: values[at] for at in np.flatnonzero(np.isfinite(values))} == ev

    env = deal("T 6 A 5 T 7", "switch")[0]
    env.step(INSURE)
    env.step(DECLINE)
    hands = advise("switch", "T T", "A", seen="6 5"), advise("switch", "6 5", "A", seen="T T")
    assert env.action_values()[7] == pytest.approx(sum(max(h.ev.values()) for h in hands) - 0.5)
    env.step(7)
    assert env.action_values()[STAND] == pytest.approx(hands[0].ev["stand"] - 0.5)
    with pytest.raises(InputError, match="no exact value with switch"):
        casino_regret(wild, "switch")


def test_regret_counts_the_bet_and_the_play():
    def like_the_dealer(seen, mask):
        return 8 if seen["phase"] == 4 else int(seen["total"] < 17)

    best, mimic = edge("6D", "optimal").ev, edge("6D", "mimic").ev
    regret = casino_regret(like_the_dealer, "6D", bets=[1, 3], count="hi-lo")
    assert regret == pytest.approx(best - 3 * mimic, abs=1e-12)


def test_a_policy_that_cannot_be_valued_exactly_is_told_so():
    with pytest.warns(UserWarning, match="not exact"):
        casino_value(lambda seen, mask: SPLIT if mask[SPLIT] else seen["waiting"] % 2)
