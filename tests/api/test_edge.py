import subprocess
import sys

import pytest
from hypothesis import given, settings

from tests.cases import CHARTS, any_rules
from tests.exact.every_deal import seen_leaving
from twentyone import Action, EmptyShoeError, InputError, Rules, read_rules, simulate
from twentyone.api.advise import advise
from twentyone.api.edge import edge
from twentyone.game.cards import parse_values
from twentyone.game.hand import Hand
from twentyone.game.plays import legal_plays
from twentyone.game.shown import Shown
from twentyone.strategy.rows import Row
from twentyone.study.strategy import read_strategy


def test_a_strategy_may_be_named_in_any_way():
    rules, path = read_rules("LS"), CHARTS / "6d-s17.csv"
    chart = read_strategy(path, rules)
    for source in (" Basic", path, str(path), chart, dict(chart)):
        result = edge(rules, source)
        assert (result.ev, result.differences) == (edge(rules).ev, ())
    assert edge(rules, read_strategy("OPTIMAL", rules)) == edge(rules, "optimal")


@pytest.mark.parametrize(
    ("source", "message"),
    [("optimol", "did you mean 'optimal'"), ("gone.csv", "cannot read"), (7, "a chart file")],
)
def test_an_unknown_strategy_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        edge(None, source)


def test_a_chart_is_read_without_loading_the_solver():
    code = f"""
import sys, twentyone.api.advise, twentyone.api.edge
for source in ("mimic", {str(CHARTS / "6d-s17.csv")!r}):
    twentyone.study.strategy.read_strategy(source, twentyone.Rules())
assert not {{"llvmlite", "numpy"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("rules", ["1D ES", "2D LS ENHC charlie=5"])
def test_optimal_chooses_what_advise_does(rules):
    rules = read_rules(rules)
    optimal = read_strategy("optimal", rules)
    for cards in ("T 2", "T 4", "7 7", "8 8", "A 7", "6 5", "T 5 A", "2 3 4 7"):
        for up in map(Shown.of, (1, 4, 10)):
            hand = Hand(parse_values(cards))
            chosen = optimal.choose(hand, up, legal_plays(hand, up, rules), rules)
            assert chosen is advise(rules, cards, up.values).best
    tens = Hand((10, 10), from_split=True)
    assert (
        optimal.choose(tens, Shown.of(6), legal_plays(tens, Shown.of(6), rules, 2), rules)
        is Action.SPLIT
    )


@settings(max_examples=10)
@given(any_rules())
def test_best_play_is_no_worse_than_basic_strategy(rules):
    # A split hand's play is fixed without looking at the other hands, so it is not quite the best.
    slack = 1e-13 if rules.max_hands == 1 else 1e-5
    assert edge(rules, "optimal").ev >= edge(rules, "basic").ev - slack


def test_basic_keeps_to_the_full_shoes_chart_whatever_is_seen():
    seen = "2 3 4 4 5 5 5 6 6 6"
    assert edge("1D", seen=seen).ev == edge("1D", read_strategy("basic", Rules(decks=1)), seen).ev


def test_a_charts_cells_are_priced_one_at_a_time_dearest_first():
    basic = read_strategy("basic", Rules())
    timid = basic.with_code(Row("hard", 16), 7, "S")
    greedy = basic.with_code(Row("pair", 10), 6, "P")
    # Surrender is not offered, so the third change is none.
    chart = timid.with_code(Row("pair", 10), 6, "P").with_code(Row("hard", 15), 10, "Rh")
    result = edge(None, chart)
    assert [(cell.hand, cell.up, cell.code, cell.basic) for cell in result.differences] == [
        ("pair T", "6", "P", "S"),
        ("hard 16", "7", "S", "H"),
    ]
    costs = [result.basic_ev - edge(None, one).ev for one in (greedy, timid)]
    assert [cell.cost for cell in result.differences] == pytest.approx(costs, abs=1e-14)
    assert result.to_records()[0]["hand"] == "pair T"


def test_a_cell_against_two_cards_is_priced_over_all_that_make_its_total():
    rules = read_rules("double-exposure")
    result = edge(rules, read_strategy("basic", rules).with_code("hard 12", "hard 15", "H"))
    [cell] = result.differences
    assert (cell.up, cell.cost) == ("hard 15", pytest.approx(result.basic_ev - result.ev))


def test_the_cost_per_hour():
    result = edge("CSM", bet="$25", rounds_per_hour=60)
    assert result.cost_per_hour == pytest.approx(-1500 * result.ev)
    assert edge().cost_per_hour is None
    with pytest.raises(InputError, match="bet must be above 0"):
        edge(bet=0)


@pytest.mark.parametrize(
    ("rules", "strategy"),
    [
        ("single-deck", "basic"),
        ("1D ENHC ES 10%", "simple"),
        ("spanish-21 2D", "basic"),
        ("pontoon 2D", "basic"),
        ("double-exposure 1D", "basic"),
    ],
)
def test_the_cost_per_hour_is_that_of_rounds_dealt_to_the_cut_card(rules, strategy):
    played = simulate(rules, strategy, rounds=2e6, seed=1, workers=1)
    result = edge(rules, strategy, bet=25)
    # The sum is to first order in the cards that one round removes.
    error = 4 * played.standard_error + 0.04 * abs(result.ev - played.ev)
    assert result.cost_per_hour == pytest.approx(-2500 * played.ev, abs=2500 * error)
    assert abs(result.ev - played.ev) > 3 * error


def test_a_short_shoe_is_answered_only_if_it_is_sure_to_last():
    assert edge("1D", "mimic", seen_leaving(parse_values("TTTT"), 1)).ev == 0
    for left in ("", "T T", "T T T", "2 2 3 3 4"):
        for strategy in ("optimal", "basic"):
            with pytest.raises(EmptyShoeError, match="no exact answer"):
                edge("1D", strategy, seen_leaving(parse_values(left), 1))
    with pytest.raises(InputError, match="infinite deck"):
        edge("INFINITE", seen="5")
