"""The simulator against the reference figures and the solver, within 4 standard errors."""

import math
import statistics

import numpy as np
import pytest

from tests.cases import CHARTS, reference
from twentyone import Action, edge, read_rules, resize, simulate, trip
from twentyone.game.shown import Shown
from twentyone.strategy.count import read_count
from twentyone.strategy.indices import PUBLISHED, Index, Indices
from twentyone.strategy.rows import Row
from twentyone.study.edges import played_game
from twentyone.study.strategy import read_strategy

CHART = CHARTS / "6d-s17.csv"
REFERENCE_ROUNDS = 4e9
RAMP = "0:1,2:4,4:8"


def within_4_errors(expected, *errors, plus=0.0):
    return pytest.approx(expected, abs=4 * math.hypot(*errors) + plus)


@pytest.fixture(scope="module")
def hi_lo():
    return simulate(strategy=CHART, rounds=8 * 10**6, seed=1, count="hi-lo")


def test_the_ev_and_sd_of_the_published_chart(hi_lo):
    assert hi_lo.ev == within_4_errors(-0.004266, hi_lo.standard_error, 0.000018)
    assert hi_lo.sd == within_4_errors(1.1542, hi_lo.raw_standard_error, plus=0.00005)
    assert hi_lo.won + hi_lo.pushed + hi_lo.lost == pytest.approx(1)


def test_frequency_edge_and_variance_by_true_count(hi_lo):
    for row, given in zip(hi_lo.by_true_count, reference("true-counts.csv"), strict=True):
        frequency, ev, variance = (float(given[key]) for key in ("frequency", "ev", "variance"))
        assert row.true_count == int(given["true_count"])
        # The reference's errors are those of raw rounds, of which about ten in a row are alike.
        theirs = math.sqrt(10 * frequency / REFERENCE_ROUNDS)
        assert row.frequency == within_4_errors(frequency, row.frequency_standard_error, theirs)
        theirs = math.sqrt(variance / frequency / REFERENCE_ROUNDS)
        assert row.ev == within_4_errors(ev, row.standard_error, theirs)
        # A round's square has an SD of about 1.9, which is 1.7 times that of the round itself.
        assert row.variance == within_4_errors(variance, 1.7 * math.sqrt(variance / row.rounds))


@pytest.mark.parametrize("row", reference("luck.csv"), ids=str)
def test_one_spot_and_two_with_and_without_a_ramp(row):
    options = {"count": "hi-lo", "bets": row["bets"], "spots": row["spots"]}
    result = simulate(row["rules"], CHART, 5 * 10**6, seed=1, **options)
    assert result.ev == within_4_errors(
        float(row["ev"]), result.standard_error, float(row["standard_error"])
    )
    assert result.sd == pytest.approx(float(row["sd"]), rel=0.004)


def test_counting_and_adjusting_change_no_card(hi_lo):
    plain = simulate(strategy=CHART, rounds=hi_lo.rounds, seed=1, adjust_luck=False)
    assert plain.ev == plain.raw_ev == pytest.approx(hi_lo.raw_ev, abs=1e-12)


def test_the_five_card_game():
    result = simulate("five-card", "mimic", 2 * 10**6, seed=1)
    assert result.ev == within_4_errors(-0.19665099894800642, result.standard_error)
    assert result.won == within_4_errors(0.4016745, result.raw_standard_error / 2)


@pytest.mark.parametrize(
    "row", [row for row in reference("published.csv") if row["command"] == "simulate"], ids=str
)
def test_published_edges_through_a_cut_card(row):
    result = simulate(row["rules"], row["strategy"], 10**6, seed=1)
    published, tolerance = float(row["house_edge_percent"]) / 100, float(row["tolerance"]) / 100
    assert -result.ev == within_4_errors(published, result.standard_error, plus=tolerance)


@pytest.mark.parametrize(
    ("rules", "strategy"),
    [
        ("1D H17 RSA HSA LS", "optimal"),
        ("1D ENHC ES10 D9", "basic"),
        ("2D OBO ES charlie=5", "optimal"),
        ("1D 6:5 NDAS ties=dealer max_hands=2", "basic"),
        ("infinite H17 LS 2:1", "optimal"),
        ("1D ace=11 max_cards=4", "basic"),
        ("hit-or-stand", "optimal"),
        ("spanish-21", "basic"),
        ("spanish-21 decks=2 max_doubles=3", "optimal"),
        ("free-bet", "optimal"),
        ("free-bet decks=1 ENHC LS rescue=true", "basic"),
        ("double-exposure", "basic"),
        ("1D ES10 dealer_shows=2", "optimal"),
        ("pontoon", "basic"),
        ("pontoon decks=2 LS", "optimal"),
        ("switch", "basic"),
    ],
)
def test_off_the_top_it_agrees_with_the_solver(rules, strategy):
    game = read_rules(rules, penetration=0)
    result = simulate(game, strategy, 3 * 10**5, seed=1)
    assert result.ev == within_4_errors(edge(game, strategy).ev, result.standard_error)


def test_in_switch_a_rounds_figures_are_per_unit_of_both_bets_and_money_is_for_both():
    result = simulate("switch CSM", "mimic", 10**5, seed=1, unit=10, adjust_luck=False, hours=3)
    trips = trip("switch CSM", "mimic", bankroll=10**5, bet=10, hours=3, trips=2000, seed=1)
    assert result.rounds_per_hour == trips.rounds_per_hour == pytest.approx(200 / 3)
    assert (trips.mean_rounds, trips.mean_staked, result.average_bet) == (200, 4000, 1)
    assert result.ev == within_4_errors(
        trips.edge, trips.edge_standard_error, result.standard_error
    )
    assert result.win_per_hour == pytest.approx(result.ev * trips.mean_staked / 3)
    assert result.sd_per_hour * 3**0.5 == within_4_errors(trips.sd, trips.sd_standard_error)
    assert resize(result, unit=20).win_per_hour == pytest.approx(2 * result.win_per_hour)
    short = trip("switch CSM", "mimic", bankroll=30, bet=10, rounds=1000, trips=64, seed=1)
    assert (short.chance_broke, short.high) == (1, -20)


def test_indices_insure_just_when_a_ten_is_seen_and_those_for_an_upcard_are_refused():
    def run(indices):
        return simulate("1D CSM dealer_shows=2", "mimic", 10**5, 1, count="hi-lo", indices=indices)

    plain = run(None)
    insuring = run(Indices((Index(Row("hard", 12), Shown.of(2, 2), Action.HIT, -99),)))
    errors = plain.standard_error, insuring.standard_error
    assert insuring.ev - plain.ev == within_4_errors(4 / 52 * 16 / 51, *errors)
    with pytest.raises(ValueError, match="no columns for illustrious-18"):
        run("illustrious-18")


def test_the_standard_error_with_a_ramp_is_the_scatter_between_seeds():
    runs = [simulate("2D", CHART, 50_000, seed, 1, "hi-lo", "0:0,1:2,3:10") for seed in range(25)]
    claimed = statistics.mean(run.standard_error for run in runs)
    scatter = statistics.stdev(run.ev for run in runs)
    assert scatter / claimed == within_4_errors(1, 1 / math.sqrt(2 * len(runs)))
    rows = [next(row for row in run.by_true_count if row.true_count == 2) for run in runs]
    claimed = statistics.mean(row.frequency_standard_error for row in rows)
    scatter = statistics.stdev(row.frequency for row in rows)
    assert scatter / claimed == within_4_errors(1, 1 / math.sqrt(2 * len(runs)))


def test_a_ramps_figures_follow_from_the_rows_and_watched_rounds_count():
    result = simulate(strategy=CHART, rounds=10**6, seed=1, count="hi-lo", bets="0:0,1:2,3:7.5")
    rows = result.by_true_count
    assert sum(row.rounds for row in rows) == result.rounds
    assert [row.bet for row in rows] == [0] * 11 + [2] * 2 + [7.5] * 8
    assert result.ev == pytest.approx(sum(row.frequency * row.bet * row.ev for row in rows))
    square = sum(row.frequency * row.bet**2 * (row.variance + row.ev**2) for row in rows)
    assert result.sd**2 == pytest.approx(square - result.ev**2, rel=1e-3)


def test_indices_and_leaving_a_bad_shoe_each_pay():
    def run(**options):
        return simulate("1D", CHART, 2 * 10**5, 1, count="hi-lo", bets=RAMP, **options)

    plain = run()
    for better in (run(indices="illustrious-18"), run(leave_below=-2)):
        assert better.ev - plain.ev > 4 * math.hypot(better.standard_error, plain.standard_error)
    assert better.by_true_count[0].true_count == -2


def test_an_unbalanced_count_goes_by_running_count_from_its_usual_start():
    first_rounds = simulate("6D CSM", CHART, 1000, 1, count="ko")
    assert first_rounds.by_true_count is None
    assert [(row.running_count, row.frequency) for row in first_rounds.by_running_count] == [
        (-20, 1)
    ]


def test_a_function_is_played_through_the_referee():
    rules, count = read_rules("1D"), read_count("hi-lo")
    chart = read_strategy(CHART, rules)

    def counter(view):
        return PUBLISHED["illustrious-18"].answer(view, count.of(view.unseen, 1), chart.choose)

    options = {"seed": 1, "count": count, "bets": RAMP, "leave_below": -4}
    slow = simulate(rules, counter, 4000, **options)
    fast = simulate(rules, CHART, 2 * 10**5, indices="illustrious-18", **options)
    assert (slow.rounds, slow.strategy) == (4000, "counter")
    assert slow.ev == within_4_errors(fast.ev, slow.standard_error)
    for ours, theirs in zip(slow.by_true_count[:9], fast.by_true_count, strict=False):
        assert ours.true_count == theirs.true_count
        assert ours.frequency == within_4_errors(theirs.frequency, ours.frequency_standard_error)


def test_a_function_that_always_stands():
    def stand(view):
        return Action.STAND if Action.STAND in view.legal_actions else "decline"

    result = simulate("infinite", stand, 3000, seed=1)
    chart = {name: ["S"] * 10 for name in read_strategy("mimic", result.rules)}
    exact = played_game(result.rules, chart).ev
    assert result.ev == within_4_errors(exact, result.standard_error)
    assert len({simulate("infinite", stand, 100, seed=1).ev for _ in range(2)}) == 1


def test_uncounted_cards_blur_the_count_as_much_as_they_should():
    def spread_and_slope(share):
        rows = simulate(
            "6D", CHART, 10**6, 1, count="hi-lo", count_by="running", count_errors=share
        )
        counts, chances, evs = np.array(
            [(row.running_count, row.frequency, row.ev) for row in rows.by_running_count]
        ).T
        return chances @ counts**2, chances @ (counts * (evs - rows.ev))

    # Counting half of the cards halves the count's covariance with the edge. Its variance is the
    # sum of a quarter of the true one and that of the misses, which grows with the cards dealt.
    (variance, covariance), blurred = spread_and_slope(0), spread_and_slope(0.5)
    assert blurred[1] == pytest.approx(covariance / 2, rel=0.05)
    assert blurred[0] == pytest.approx(variance / 4 + 116 * 10 / 13 / 4, rel=0.05)


def test_the_cost_of_slips_is_in_proportion_to_their_rate():
    clean, some, more = (
        simulate("infinite", CHART, 10**6, 1, play_errors=share) for share in (0, 0.02, 0.04)
    )
    assert some.ev < clean.ev - 10 * some.standard_error
    errors = 2 * some.standard_error, more.standard_error
    assert more.ev - clean.ev == within_4_errors(2 * (some.ev - clean.ev), *errors)
