"""The counter's whole question. Statistical tests allow 4 standard errors."""

import math
import pickle
import statistics
import threading
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twentyone import InputError, SimulationInterrupted, compare, resize, simulate
from twentyone.strategy.spread import read_spread

RAMP = "0:1,2:4,4:8"
GAME = {"rules": "2D 75%", "count": "hi-lo", "seed": 1, "rounds": 10**6}


def run(**arguments):
    return simulate(**GAME | arguments)


def figures(result):
    return result.to_dict() | {"seconds": 0, "rounds_per_second": 0}


@pytest.fixture(scope="module")
def best():
    return run(bets="optimal")


def test_the_figures_follow_their_definitions_in_money(best):
    result = resize(best, bets=RAMP, unit=25, bankroll=10_000, risk="1%", goal=15_000)
    ev, sd = result.ev, result.sd
    assert result.n0 == pytest.approx((sd / ev) ** 2)
    assert result.score == pytest.approx(1e6 * (ev / sd) ** 2)
    assert result.risk_of_ruin == pytest.approx(math.exp(-2 * ev * 400 / sd**2))
    assert math.exp(-2 * ev * result.bankroll_for_risk / 25 / sd**2) == pytest.approx(0.01)
    assert result.win_per_100 == result.win_per_hour == pytest.approx(2500 * ev)
    assert 0 < result.trip.risk_of_ruin < result.risk_of_ruin
    ruin = result.risk_of_ruin
    assert result.goal.chance == pytest.approx((1 - ruin) / (1 - ruin**1.5))
    assert result.goal.hours == pytest.approx(result.goal.rounds / 100)


def test_without_an_edge_ruin_is_certain():
    result = run(rules="6:5", bets="0:1,2:2", bankroll=1000)
    assert result.ev < 0
    assert {result.n0, result.score, result.game_score, result.bankroll_for_risk} == {None}
    assert result.risk_of_ruin == 1


@pytest.mark.parametrize("text", [12, "1-12", "1:12", "1 to 12", "1 – 12", "$25-$300", (5, 60)])
def test_a_spread_as_players_write_it(text):
    assert read_spread(text) == 12


@given(st.text("0123456789-:to .$x", max_size=8))
def test_any_spread_is_read_or_refused_by_name(text):
    try:
        assert 1 <= read_spread(text) <= 10_000
    except InputError as error:
        assert "spread" in str(error)


def test_the_games_score_is_the_same_for_any_money_and_no_ramp_beats_it(best):
    cramped = resize(best, bankroll=20_000, table_min=25, table_max=75)
    assert cramped.game_score == best.game_score
    assert cramped.score < 0.8 * best.score
    assert best.score == pytest.approx(best.game_score, rel=0.01)
    own = resize(best, bets=RAMP)
    assert own.score < own.game_score == resize(best, spread=8).game_score < best.game_score


def test_it_says_when_the_spread_is_the_limit(best):
    wider = resize(best, spread=24)
    assert best.wider_spread_gain == pytest.approx(wider.score / best.score - 1, rel=1e-2)
    assert resize(best, bankroll=1e5, table_min=25, table_max=100).wider_spread_gain is None


def test_errors_are_the_scatter_between_seeds():
    runs = [run(bets=RAMP, rounds=10**5, seed=seed, workers=1) for seed in range(40)]
    for name in ("score", "game_score", "bankroll_for_risk", "win_per_hour"):
        claimed = statistics.mean(getattr(result, f"{name}_standard_error") for result in runs)
        scatter = statistics.stdev(getattr(result, name) for result in runs)
        assert scatter / claimed == pytest.approx(1, abs=4 / math.sqrt(2 * len(runs))), name


def test_precision_is_reached_and_repeats_on_any_workers():
    one, two = (run(bets=RAMP, rounds=None, precision="0.02%", workers=n) for n in (1, 2))
    assert 1e-4 < one.standard_error <= 2e-4
    assert (one.rounds, one.ev) == (two.rounds, two.ev)
    assert run(precision=1e-6, rounds=200_000).rounds == 200_000
    with pytest.raises(InputError, match="precision would take"):
        run(rounds=None, precision=2e-7, adjust_luck=False)


@pytest.mark.parametrize(
    "changes",
    [
        {"bankroll": 20_000, "risk": "2%", "table_min": 10, "table_max": 200},
        {"bets": "0:0,1:2,3:7.5", "unit": 10, "hours": 8},
        {"bets": RAMP, "bankroll": 30_000, "kelly": 0.5},
        {"bets": "simple", "spread": "1-8", "watch_below": 0, "unit": 25},
    ],
    ids=str,
)
def test_resizing_a_pickled_result_gives_what_a_fresh_run_does(best, changes):
    resized = resize(pickle.loads(pickle.dumps(best)), **changes)
    assert figures(resized) == figures(run(**{"bets": "optimal"} | changes))


def test_resize_keeps_what_it_is_not_given(best):
    first = resize(best, bankroll=20_000, kelly=0.5, table_min=10)
    second = resize(first, risk="10%")
    assert (second.bankroll, second.risk, second.sized) == (20_000, 0.1, True)
    assert second.win_per_hour > first.win_per_hour
    assert resize(second, unit=5).unit == 5
    assert resize(best, bankroll=100) != best == resize(resize(best, bankroll=100), bankroll=None)


@pytest.mark.parametrize(
    ("changes", "names"),
    [
        ({"spots": 2}, "spots"),
        ({"bets": "0:1,2:2x4"}, "spots"),
        ({"leave_below": -1}, "leave_below"),
        ({"bets": "0:1,40:8"}, r"\+40"),
        ({"watch_below": 30}, "watch_below"),
        ({"amounts": "100,500,1,500"}, "no comma inside"),
        ({"bankrol": 5}, "did you mean 'bankroll'"),
        ({"bets": "0:0"}, "never bets"),
    ],
)
def test_resize_refuses_by_name(best, changes, names):
    with pytest.raises(InputError, match=names):
        resize(best, **changes)


def test_resize_needs_a_real_result(best):
    assert resize(replace(best, seconds=1), bankroll=5).bankroll == 5
    with pytest.raises(InputError, match="needs a result"):
        resize(best.to_dict(), bankroll=5)


@settings(max_examples=25)
@given(
    st.sampled_from(["optimal", "simple", RAMP]),
    st.integers(10_000, 10**6),
    st.sampled_from([0.01, 0.05, 0.135]),
    st.sampled_from([1, 5]),
    st.sampled_from([None, 100, 500]),
)
def test_sized_bets_keep_to_the_chips_the_limits_and_the_risk(
    best, bets, bankroll, risk, chip, most
):
    table = {"table_min": 5, "table_max": most, "chip": chip}
    result = resize(best, bets=bets, bankroll=bankroll, risk=risk, **table)
    money = [row.bet_money for row in result.by_true_count]
    assert all(bet % chip == 0 and 5 <= bet <= (most or bet) for bet in money)
    assert max(money) <= 12 * min(money)
    assert result.risk_of_ruin <= risk


def test_an_own_ramp_gets_the_largest_unit_that_the_risk_allows(best):
    sized = resize(best, bets=RAMP, bankroll=20_000, risk="5%")
    assert sized.sized
    assert resize(sized, bets="0:1,2:4.37").risk_of_ruin <= 0.05
    assert sized.risk_of_ruin <= 0.05 < resize(sized, unit=1.1 * sized.unit).risk_of_ruin


def test_simple_ramps_bet_real_chips_and_say_what_that_costs(best):
    money = {"bankroll": 20_000, "risk": "5%", "table_min": 15}
    optimal, simple = resize(best, **money), resize(best, steps=2, **money)
    assert len({row.bet for row in simple.by_true_count}) == 2
    assert 0 < simple.simplicity_cost < 0.3
    lost = 1 - simple.win_per_hour / optimal.win_per_hour
    assert simple.simplicity_cost == pytest.approx(lost, abs=1e-3)
    chosen = resize(best, amounts="$15, $25, $50, $100")
    assert {row.bet_money for row in chosen.by_true_count} <= {15, 25, 50, 100}
    assert resize(best, bets=chosen.bets, unit=chosen.unit).win_per_hour == chosen.win_per_hour


def test_two_spots_are_riskier_than_two_players_would_be(best):
    one, two = resize(best, bets=RAMP), run(bets=RAMP, spots=2)
    assert 2.5 < (two.sd / one.sd) ** 2 < 3
    assert two.average_bet == pytest.approx(2 * one.average_bet, rel=0.05)
    rows = two.by_true_count
    from_rows = sum(row.frequency * row.spots * row.bet * row.ev for row in rows)
    assert two.ev == pytest.approx(from_rows, rel=1e-3)


def test_finding_a_new_shoe_takes_time_and_both_scores_count_it():
    usual = run(bets=RAMP, leave_below=-1)
    free = resize(usual, search_minutes=0)
    assert (usual.search_minutes, free.rounds_dealt_per_hour) == (5, 100)
    slow = resize(free, search_minutes=6)
    hours_per_100 = 1 + free.shoes_left_per_100 / 10
    assert hours_per_100 > 1.2
    for name in ("win_per_hour", "score", "game_score"):
        assert getattr(slow, name) == pytest.approx(getattr(free, name) / hours_per_100)


def test_a_wonger_stays_in_under_the_count_of_entry():
    result = run(enter_at=3, exit_below=1)
    played = {row.true_count: row.share_played for row in result.by_true_count}
    assert (played[0], played[3]) == (0, 1)
    assert 0 < played[1] < played[2] < 1
    assert result.average_bet == pytest.approx(result.share_played)
    assert result.ev > 0 and result.search_minutes == 5


def test_each_kind_of_cover_and_error_has_its_cost(best):
    clean = resize(best, bets=RAMP)
    result = run(bets=RAMP, raise_after_loss=False, max_jump=2, play_errors="2%", count_errors=0.1)
    costs = {cost.of: cost for cost in result.costs}
    assert list(costs) == ["raise_after_loss", "max_jump", "play_errors", "count_errors", "all"]
    assert all(cost.win_per_hour > 4 * cost.win_per_hour_standard_error for cost in result.costs)
    assert costs["all"].win_per_hour == pytest.approx(clean.win_per_hour - result.win_per_hour)
    assert resize(result, unit=10).win_per_hour == pytest.approx(10 * result.win_per_hour)
    with pytest.raises(InputError, match="cover"):
        resize(result, bets="0:1,2:3")


@pytest.mark.parametrize("arguments", [{}, {"adjust_luck": False}, {"max_jump": 2}], ids=str)
def test_another_thread_stops_a_run_and_gets_the_result_so_far(arguments):
    begun, stop, results = threading.Event(), threading.Event(), []

    def progress(done, _total):
        if done > 10**6:
            begun.set()
            stop.wait()
            raise KeyboardInterrupt

    def work():
        with pytest.raises(SimulationInterrupted) as stopped:
            run(rounds=10**12, bets="optimal", progress=progress, **arguments)
        results.append(stopped.value.result)

    thread = threading.Thread(target=work)
    thread.start()
    assert begun.wait(300)
    stop.set()
    thread.join()
    assert results[0].interrupted
    assert results[0].by_true_count[-1].bet > 4


@pytest.mark.parametrize("arguments", [{"bets": "0:0,1:5"}, {"enter_at": 1}, {"watch_below": 1}])
def test_a_ramp_that_never_gets_to_bet_is_refused(arguments):
    with pytest.raises(InputError, match="never"):
        run(rules="2D CSM", rounds=1000, **arguments)


def test_games_are_ranked_by_their_score_and_each_is_a_simulation():
    result = compare(["2D H17", "2D"], "0.6, 0.75", indices="none", rounds=10**6, seed=1)
    ranked = [
        (name, game.rules.penetration)
        for name, game in zip(result.names, result.games, strict=True)
    ]
    assert ranked == [("2D", 0.75), ("2D H17", 0.75), ("2D", 0.6), ("2D H17", 0.6)]
    first, second, *_ = result.games
    assert figures(first) == figures(run(bets="optimal"))
    assert result.leads[0].game_score == pytest.approx(first.game_score - second.game_score)
    assert result.leads[0].real
    assert resize(result, spread=8).games[0] == resize(first, spread=8)
    assert len(result.to_records()) == len(result.to_dict()["games"]) == 4


def test_a_lead_that_is_only_luck_is_not_called_real():
    games = ["2D", "2D insurance=false"]  # With no indices the player never insures.
    assert not compare(games, indices="none", rounds=10**6, seed=1).leads[0].real


def test_a_comparison_plays_until_the_score_is_precise_and_puts_losers_last():
    result = compare(["8D 6:5", "6D"], indices="none", score_precision=Fraction(1, 2), seed=1)
    assert result.games[0].game_score_standard_error <= 0.5
    assert result.games[1].game_score is None


@pytest.mark.parametrize("workers", [1, 2])
def test_a_stopped_comparison_has_some_rounds_of_every_game_from_shared_threads(workers):
    before, started = set(threading.enumerate()), set()

    def stop(done, _total):
        started.update(set(threading.enumerate()) - before)
        if done:
            raise KeyboardInterrupt

    with pytest.raises(SimulationInterrupted) as stopped:
        compare(["2D H17", "2D"], indices="none", rounds=10**11, progress=stop, workers=workers)
    games = stopped.value.comparison.games
    assert len(started) <= (0 if workers == 1 else workers)
    assert [game.interrupted and game.rounds > 0 for game in games] == [True, True]


def test_each_game_has_its_own_limits_and_pace():
    games = ["2D 75% $25-$100 rounds_per_hour=80", "2D/75%/$10 min"]
    result = compare(games, indices="none", rounds=10**6, seed=1, bankroll=20_000)
    assert (result.places, result.leads[0].real) == ((1, 0), False)
    cheap, dear = result.games
    assert (dear.table_min, dear.table_max, dear.rounds_per_hour) == (25, 100, 80)
    assert (cheap.table_min, cheap.table_max, cheap.rounds_per_hour) == (10, None, 100)
    changed = resize(result, table_max=[None, 50], rounds_per_hour=60)
    assert [(game.table_min, game.table_max) for game in changed.games] == [(25, None), (10, 50)]
    with pytest.raises(InputError, match="3 values, for 2 games"):
        resize(result, table_min=[5, 10, 15])


def test_with_no_bankroll_the_smallest_bet_is_the_tables(best):
    result = resize(best, table_min=25, table_max=100)
    assert {row.bet_money for row in result.by_true_count} - {50, 75} == {25, 100}
    assert not result.sized
