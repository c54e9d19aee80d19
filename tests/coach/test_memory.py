import random
from statistics import fmean, stdev

import pytest

from benchmarks.learner import chart_cells, drilled, improver, newcomer
from twentyone.coach.memory import Item, Memory


def test_weight_is_the_error_rate_times_the_root_of_chance_and_cost():
    memory = Memory([(topic, False, cost) for topic, cost in (("a", 0.25), ("b", 1.0))] * 40)
    weights = memory.weights([Item("a", 0.01), Item("a", 0.04), Item("b", 0.09)])
    assert weights == pytest.approx([0.05, 0.1, 0.3])


def test_recent_answers_weigh_more():
    history = [
        ("mended", False, 1),
        ("slipped", True, 0),
        ("mended", True, 0),
        ("slipped", False, 1),
    ]
    mended, slipped = Memory(history).weights([Item("mended"), Item("slipped")])
    assert slipped > 1.2 * mended


def test_a_close_call_comes_up_more_than_a_clear_play_and_an_obvious_one_only_once_missed():
    items = [Item("close", cost=0.001), Item("clear", cost=0.6), Item("20", cost=1.4, obvious=True)]
    close, clear, obvious = Memory().weights(items)
    assert close > 2 * clear > 20 * obvious
    assert Memory([("20", False, 1.4)]).weights(items)[2] > close


def test_no_topic_comes_twice_running():
    luck, items = random.Random(1), [Item("a", 1), Item("b", 1e-9)]
    assert {Memory().choose(items, luck, last="a") for _ in range(50)} == {1}


@pytest.mark.parametrize("kind", [newcomer, improver])
def test_the_trainer_beats_uniform_drilling_by_four_standard_errors(kind):
    cells = chart_cells()

    def cost(adaptive, seed):
        return drilled(cells, kind, adaptive, seed, [200])[0][0]

    gains = [cost(False, seed) - cost(True, seed) for seed in range(10)]
    assert fmean(gains) > 4 * stdev(gains) / len(gains) ** 0.5
