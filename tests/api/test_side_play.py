"""A side bet in `simulate`, `resize`, `compare`, `trip` and plans."""

import pytest

from tests.api.test_side_bet import BUSTER
from twentyone import compare, resize, side_bet, simulate, trip
from twentyone.study.plan import plan_of
from twentyone.words.comparison import verdicts

RUN = {"seed": 1, "workers": 1}
OVER = {"side_bet": "over-13", "side_count": "A=1 2=1 3=1 4=1 T=-1", "side_trigger": 3}


@pytest.fixture(scope="module")
def counted():
    return simulate("2D", count="hi-lo", bets="optimal", spread=8, rounds=10**6, **OVER, **RUN)


def test_counting_buster_agrees_with_the_second_run_of_the_reference():
    """That has 12.6% and 0.66, and `side_bet` finds this trigger for these tags."""
    tags = "A=-2 2=-3 3=-2 7=1 8=1 9=1 T=1"
    side = {"side_bet": "buster", "side_pays": BUSTER, "side_count": tags, "side_trigger": 4}
    result = simulate("H17 5/6", rounds=10**6, **side, **RUN)
    assert result.side_frequency == pytest.approx(
        0.126, abs=4 * result.side_frequency_standard_error
    )
    assert result.side_win_per_100 == pytest.approx(
        0.66, abs=4 * result.side_win_per_100_standard_error
    )
    assert result.side_win_per_100_standard_error < 0.02
    assert result.ev == pytest.approx(result.raw_ev, abs=4 * result.raw_standard_error)


@pytest.mark.parametrize("cover", [{}, {"max_jump": 2}])
def test_the_sd_has_the_covariance_that_trips_show(cover):
    """Under 13 wins with the worst hands: with no covariance the SD would be 4% higher."""
    play = {"side_bet": "under-13", "side_stake": 2, "count": "hi-lo", "bets": "0:1,1:3", **cover}
    result = simulate("1D", rounds=200_000, adjust_luck=False, **play, **RUN)
    trips = trip("1D", bankroll=10**4, bet=1, rounds=40, trips=20_000, **play, **RUN)
    assert trips.sd == pytest.approx(result.sd * 40**0.5, abs=4 * trips.sd_standard_error)
    assert trips.mean_side_staked == 80
    assert trips.mean == pytest.approx(trips.mean_side_won + trips.edge * trips.mean_staked)


def test_any_stake_is_priced_and_sized_for_from_the_same_rounds(counted):
    own = resize(counted, bets=counted.bets, unit=10, side_stake=30)
    assert own.side_win_per_100 == pytest.approx(30 * counted.side_win_per_100)
    mains = [(each.win_per_100 - each.side_win_per_100) / each.unit for each in (own, counted)]
    assert mains[0] == pytest.approx(mains[1])
    for bets in ("optimal", "simple", counted.bets):
        for stake in (5, 100, 700):
            sized = resize(counted, bets=bets, bankroll=20_000, table_min=5, side_stake=stake)
            assert 0.015 < sized.risk_of_ruin <= 0.05


def test_a_plan_takes_its_side_bet_on_a_trip(counted):
    plan = plan_of(resize(counted, bets="0:2,2:8", unit=5), "over")
    trips = trip(plan=plan, bankroll=500, trips=64, **RUN)
    assert (trips.bet, trips.side_stake, trips.side_trigger) == (10, 5, 3)


def test_a_comparison_says_what_it_ranks_and_each_game_finds_its_trigger():
    side = {"side_bet": "over-13", "side_count": "best"}
    result = compare(["1D", "2D"], bets="0:1,2:4", indices="none", rounds=10**4, **side, **RUN)
    assert "main bet alone" in verdicts(result)[0]
    for game in result.games:
        assert game.side_trigger == side_bet(game.rules, "over-13", count=game.side_count).trigger


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--side-bet 21+3 --rules pontoon", "21+3 is a bet on the upcard"),
        ("--side-bet buster --side-trigger 2", "--side-trigger needs --side-count"),
        ("--side-bet buster --side-count hilow2", "--side-count must be proposed, hi-lo"),
        ("--side-bet buster --side-count red-7", "counts by colour"),
    ],
)
def test_refusals_name_their_cause(cli, arguments, message):
    assert message in cli.refusal("simulate", *arguments.split())
