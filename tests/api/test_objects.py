"""The library takes proper objects, and gives results that are frozen."""

import copy
import json
import pickle
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cases import any_rules
from twentyone import Round, Rules, Shoe, advise, chart, counts, edge, simulate


@pytest.mark.parametrize(
    "call",
    [lambda: advise(None, "88", "A"), edge, chart, counts, lambda: simulate(rounds=99, count="ko")],
)
def test_a_result_hashes_and_pickles(call):
    result = call()
    assert {pickle.loads(pickle.dumps(result))} == {result}


def test_a_results_dict_cannot_be_changed():
    advice = advise(None, "T6", "T")
    with pytest.raises(TypeError, match="cannot be changed"):
        advice.ev["hit"] = 9
    assert json.loads(json.dumps(advice.ev)) == advice.to_dict()["ev"]


def test_a_row_reads_by_key_as_in_json():
    row = simulate(rounds=99, count="hi-lo").by_true_count[0]
    assert row["ev"] == row.ev


def test_numpys_numbers_fractions_and_counters():
    rules = Rules(decks=np.int64(2), insurance=np.False_, penetration=Fraction(19, 20))
    assert rules == Rules(decks=2, insurance=False, penetration=0.95)
    assert Shoe("2D", np.int64(3)).draw() == Shoe(rules, 3).draw()
    assert edge(rules, seen=Counter({5: 8, "K": 1})).ev == edge(rules, seen="55555555T").ev


def test_one_calls_result_goes_into_another():
    assert edge("2D", chart("2D")).ev == edge("2D").ev
    entry = {"hand": "hard 16", "up": "T", "action": "stand", "index": 0, "below": "hit"}
    evs = [
        simulate(rounds=10**5, seed=1, count="hi-lo", indices=indices).ev
        for indices in (None, [entry], {"indices": [entry], "insurance": None})
    ]
    assert evs[0] != evs[1] == evs[2]


@given(any_rules(), st.randoms(use_true_random=False), st.sampled_from([1, 2, 100]))
def test_a_copy_of_a_round_goes_on_as_the_round_does(rules, chance, bankroll):
    game = Round(rules, Shoe(rules, chance.getrandbits(32)), bankroll=bankroll)
    while not game.over:
        twins = copy.deepcopy(game), pickle.loads(pickle.dumps(game))
        action = chance.choice(sorted(game.legal_actions))
        for each in (*twins, game):
            each.act(action)
        assert [(twin.view, twin.events) for twin in twins] == [(game.view, game.events)] * 2
