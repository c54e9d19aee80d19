"""Risk of ruin, and the best ramp."""

import math
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import CHARTS, reference
from twentyone import SimulationInterrupted, simulate
from twentyone.sim import risk
from twentyone.sim.best_ramp import Limits, best_ramp, sized_ramp
from twentyone.sim.tally import AtCount, Estimate

COUNTER = {"strategy": CHARTS / "6d-s17.csv", "seed": 1, "count": "hi-lo"}
evs, sds, bankrolls = st.floats(-50, 50), st.floats(0.1, 1e4), st.floats(1, 1e9)


def at_count(count, frequency, ev, variance):
    return AtCount(count, int(4e9 * frequency), frequency, None, Estimate(ev, variance, None))


ROWS = [
    at_count(int(row.pop("true_count")), *map(float, row.values()))
    for row in reference("true-counts.csv")
]


def ev_and_sd(rows, bets):
    terms = [(row.frequency, bet, row.per_unit) for row, bet in zip(rows, bets, strict=True)]
    ev = sum(f * bet * unit.ev for f, bet, unit in terms)
    square = sum(f * bet**2 * (unit.variance + unit.ev**2) for f, bet, unit in terms)
    return ev, math.sqrt(square - ev**2)


def sharpe(rows, bets):
    ev, sd = ev_and_sd(rows, bets)
    return ev / sd


def test_the_figures_follow_their_definitions_in_money():
    result = simulate(
        rounds=10**7, bets="0:0,2:4,4:8", unit=25, bankroll=20_000, risk="1%", **COUNTER
    )
    ev, sd = result.ev, result.sd
    assert result.n0 == pytest.approx((sd / ev) ** 2)
    assert result.score == pytest.approx(1e6 * (ev / sd) ** 2)
    assert result.risk_of_ruin == pytest.approx(math.exp(-2 * ev * 800 / sd**2))
    assert math.exp(-2 * ev * result.bankroll_for_risk / 25 / sd**2) == pytest.approx(0.01)
    assert result.win_per_100 == result.win_per_hour == pytest.approx(2500 * ev)
    assert result.trip.high - result.trip.low == pytest.approx(2 * 1.96 * 2500 * sd, rel=1e-2)
    assert 0 < result.trip.risk_of_ruin < result.risk_of_ruin


def test_without_an_edge_ruin_is_certain():
    result = simulate(rounds=10**7, bankroll=1000, **COUNTER)
    assert result.ev < 0
    assert (result.n0, result.score, result.bankroll_for_risk) == (None, None, None)
    assert result.risk_of_ruin == 1


def walk(ev, sd, bankroll, rounds):
    return risk.Walk(ev * rounds, sd * math.sqrt(rounds), bankroll)


@given(evs, sds, bankrolls, st.floats(1, 1e12))
def test_a_longer_trip_is_riskier_but_never_more_than_playing_for_ever(ev, sd, bankroll, rounds):
    shorter, longer = (walk(ev, sd, bankroll, length).ruin for length in (rounds, 2 * rounds))
    assert 0 <= shorter <= longer + 1e-9 <= risk.risk_of_ruin(ev, sd, bankroll) + 2e-9


@given(evs, sds, bankrolls | st.just(math.inf), st.floats(1, 1e12))
def test_no_trip_loses_more_than_the_bankroll_or_is_both_ahead_and_ruined(ev, sd, bankroll, rounds):
    trip = walk(ev, sd, bankroll, rounds)
    assert -bankroll <= trip.quantile(0.025) <= trip.quantile(0.975) < math.inf
    assert -bankroll <= trip.mean < math.inf
    assert 0 <= trip.chance_above(0) <= 1 - trip.ruin + 1e-9


@pytest.mark.parametrize("ev", [0.01, -0.01])
def test_a_trip_is_a_random_walk_stopped_at_ruin_within_4_standard_errors(ev):
    trips, rounds, bankroll = 10_000, 1000, 30
    wins = np.random.default_rng(1).random((trips, rounds)) < (1 + ev) / 2
    paths = (2 * wins - 1).cumsum(axis=1)
    ends = np.where(paths.min(axis=1) <= -bankroll, -bankroll, paths[:, -1])
    trip = walk(ev, 1, bankroll, rounds)
    for ours, each in [
        (trip.ruin, ends == -bankroll),
        (trip.mean, ends),
        (trip.chance_above(1), ends > 1),  # Every end is even.
        (trip.chance_above(41), ends > 41),
    ]:
        assert ours == pytest.approx(each.mean(), abs=4 * each.std() / math.sqrt(trips))
    assert trip.quantile(0.025) == -bankroll
    assert trip.chance_above(trip.quantile(0.975)) == pytest.approx(0.025)


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.floats(0.01, 1), st.floats(-0.03, 0.06), st.floats(1.1, 1.5)),
        min_size=1,
        max_size=5,
    ),
    st.integers(1, 7),
)
def test_no_rising_ramp_of_whole_units_has_a_higher_score(figures, spread):
    total = sum(weight for weight, _, _ in figures)
    rows = [at_count(at, weight / total, *unit) for at, (weight, *unit) in enumerate(figures)]
    ramps = combinations_with_replacement(range(1, spread + 1), len(rows))
    best = max(sharpe(rows, bets) for bets in ramps)
    found = [best_ramp(rows, spread).bet(row.count) for row in rows]
    assert set(found) <= set(range(1, spread + 1))
    assert best <= 0 or sharpe(rows, found) == pytest.approx(best)


@settings(max_examples=40)
@given(
    st.integers(40_000, 10**6),
    st.sampled_from([0.01, 0.05, 0.135]),
    st.sampled_from([1, 5]),
    st.sampled_from([None, 100, 500]),
)
def test_sized_bets_keep_to_the_chips_the_limits_and_the_risk(bankroll, chance, chip, table_max):
    limits = Limits(Fraction(bankroll), chance, Fraction(chip), Fraction(5), table_max)
    ramp, unit = sized_ramp(ROWS, 12, limits)
    bets = [ramp.bet(row.count) * unit for row in ROWS]
    assert all(bet % chip == 0 and 5 <= bet <= (table_max or bet) for bet in bets)
    assert max(bets) <= 12 * min(bets)
    assert risk.risk_of_ruin(*ev_and_sd(ROWS, bets), bankroll) <= chance


def test_the_best_ramp_reads_back_and_is_judged_on_the_seeds_own_rounds():
    best = simulate(rounds=10**6, bets="optimal", spread=12, **COUNTER)
    bets = [row.bet for row in best.by_true_count]
    assert (bets[0], bets[-1]) == (1, 12)
    assert simulate(rounds=10**6, bets=best.bets, **COUNTER).ev == best.ev
    # The reference's 4 billion rounds stand in for the truth.
    truly_best = [best_ramp(ROWS, 12).bet(row.count) for row in ROWS]
    assert sharpe(ROWS, bets) > 0.97 * sharpe(ROWS, truly_best)


def test_watching_poor_counts_beats_playing_them():
    playing, watching = (
        [best_ramp(ROWS, 12, below).bet(row.count) for row in ROWS] for below in (None, 1)
    )
    assert watching[:11] == [0] * 11
    assert min(watching[11:]) >= 1
    assert sharpe(ROWS, watching) > sharpe(ROWS, playing)


def test_ctrl_c_in_the_fit_still_reports_a_fitted_ramp():
    presses = [KeyboardInterrupt]

    def progress(done, _total):
        if done > 10**7 and presses:
            raise presses.pop()

    with pytest.raises(SimulationInterrupted) as stop:
        simulate(rounds=10**12, bets="optimal", progress=progress, **COUNTER)
    assert stop.value.result.by_true_count[-1].bet == 12
