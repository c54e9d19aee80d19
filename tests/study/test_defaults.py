"""Advice about money under default settings. Each tolerance is at least 4 standard errors."""

import pytest

from twentyone import compare, resize, simulate
from twentyone.words import notes

COUNTER = {"count": "hi-lo", "indices": "generated", "bets": "optimal", "rounds": 2e6, "seed": 1}
SIX, TWO = "6D H17 DAS LS", "2D H17 DAS 75%"


@pytest.fixture(scope="module")
def two():
    return simulate(TWO, bankroll=15_000, table_min=25, **COUNTER)


@pytest.mark.parametrize("more", [{"bets": "simple"}, {"amounts": "15,50,150"}, {"max_jump": 2}])
def test_a_game_that_cannot_be_beaten_gets_the_flat_minimum_and_a_headline(more):
    options = COUNTER | {"indices": None, "bankroll": 10_000, "table_min": 15} | more
    result = simulate("vegas-6-5", **options)
    assert {row.bet_money for row in result.by_true_count} == {15}
    assert result.win_per_hour == pytest.approx(-30, abs=1)
    assert "cannot be beaten" in notes.headline(result)


def test_a_count_that_does_not_follow_the_game_is_named_as_the_cause(two):
    pontoon = simulate("pontoon", count="hi-lo", bets="0:1,2:8", rounds=1e4, seed=1)
    said = [any("hardly follows" in n.text for n in notes.warnings(one)) for one in (pontoon, two)]
    assert said == [True, False]


def test_a_table_limit_alone_can_make_a_game_unbeatable(two):
    assert (two.beatable, notes.headline(two)) == (True, "")
    assert "at a table of $25 to $25" in notes.headline(resize(two, table_max=25))


def test_a_simple_ramp_that_is_too_risky_is_priced_and_not_called_the_safest():
    options = COUNTER | {"bets": "simple", "rounds": 1e7}
    result = simulate(SIX, bankroll=15_400, table_min=15, **options)
    assert result.simplicity_cost == pytest.approx(0.23, abs=0.04)
    of_amounts = resize(result, amounts="15,25,50,100,150")
    assert of_amounts.simplicity_cost == pytest.approx(result.simplicity_cost)
    assert result.least_risk_of_ruin < 0.05 < result.risk_of_ruin
    [warning] = notes.warnings(result)
    assert "Optimal bets bring it down to 4." in warning.text


@pytest.mark.parametrize(
    ("more", "pace", "win"), [({"players": 4}, 69.67, 93), ({"spots": 2}, 66.67, 108)]
)
def test_the_pace_falls_with_the_hands_dealt(more, pace, win):
    result = simulate(TWO, bankroll=15_000, table_min=25, **COUNTER, **more)
    assert result.rounds_per_hour == pytest.approx(pace, abs=0.01)
    assert result.win_per_hour == pytest.approx(win, rel=0.05)
    assert resize(result, rounds_per_hour=100).rounds_per_hour == 100


def test_a_ramp_of_further_spots_slows_only_those_rounds():
    result = simulate(TWO, count="hi-lo", bets="0:1,2:2x4", rounds=1e5, seed=1)
    spots = sum(row.frequency * row.spots for row in result.by_true_count)
    assert result.rounds_per_hour == pytest.approx(200 / (spots + 1), rel=1e-3)


def test_the_stakes_follow_the_bankroll_and_the_trip_the_pocket(two):
    result = resize(two, pocket=4000, hours=20)
    assert (result.bets, result.unit, result.risk_of_ruin) == (two.bets, two.unit, two.risk_of_ruin)
    assert result.trip.risk_of_ruin == pytest.approx(0.26, abs=0.02)
    assert result.trip.low == -4000


def test_a_goal_within_the_trip():
    goal = simulate("6D H17", rounds=1e6, seed=1, bankroll=200, unit=10, hours=3, goal=400).goal
    assert (goal.chance_in_trip, goal.chance) == pytest.approx((0.28, 0.453), abs=0.01)


def test_games_are_compared_with_indices_and_a_true_count():
    result = compare(["atlantic-city", "spanish-21 S17"], score_precision=0.25, seed=1)
    assert result.names == ("spanish-21 S17", "atlantic-city")
    assert [game.game_score for game in result.games] == pytest.approx([22, 21], abs=1)
