"""Taking the luck out leaves every mean where it was, and the stated errors true."""

import math
from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import CHARTS, any_game
from tests.sim.lanes import UNSHRUNK, play_batch, random_indices, random_player, restock, seeds
from twentyone import Rules, edge, read_rules
from twentyone.exact.worths import solve_positions
from twentyone.risk.setup import Setup
from twentyone.risk.tally import ROUNDING, Tally
from twentyone.sim.kernel.layout import EDGE, LANES, TAGS, TWIST
from twentyone.sim.run.chunks import play_chunk
from twentyone.sim.tables import build as building
from twentyone.sim.tables.build import build_tables
from twentyone.strategy.count import read_count
from twentyone.strategy.cover import Cover
from twentyone.strategy.indices import PUBLISHED, Indices
from twentyone.strategy.ramp import FLAT, read_ramp
from twentyone.strategy.wonging import Wonging
from twentyone.study.options import SimulationOptions
from twentyone.study.play import read_play
from twentyone.study.simulation_run import setup_for
from twentyone.study.strategy import read_strategy

CHART = read_strategy(CHARTS / "6d-s17.csv", Rules())
ERRORS = 4.5
"""In standard errors. It is more than 4 because each test makes several such comparisons."""


def played(setup, tables, seed, lots):
    tally = Tally(setup)
    tally.add(play_chunk(tables, seed, range(lots), 2**62))
    return tally


def mean_and_error(amounts, rounds):
    """Along the first axis, which is of slices."""
    mean = amounts.sum(axis=0) / rounds.sum(axis=0)
    return mean, np.sqrt(((amounts - mean * rounds) ** 2).sum(axis=0)) / rounds.sum(axis=0)


def at_the_ramp(setup, by_count):
    return by_count[:, 1] @ [float(setup.ramp.bet(count)) for count in setup.counts]


def counter(rules, **more):
    count, ramp = read_count("hi-lo").for_rules(rules), read_ramp("0:1,2:4,4:8")
    setup = Setup(rules, CHART.choose, count=count, ramp=ramp, indices=PUBLISHED["illustrious-18"])
    return replace(setup, solve=solve_positions, **more)


@pytest.mark.parametrize(
    ("rules", "spots", "others", "values"),
    [
        ("1D LS", 1, 0, [1, 1, 6, 6, 8, 8, 10, 10]),
        ("1D ES H17", 2, 0, [1, 1, 6, 6, 6, *[10] * 7]),
        ("1D ENHC", 1, 1, [1, 1, 4, 8, 8, 10, 10, 10]),
        ("1D ES dealer_shows=2", 1, 0, [1, 1, 6, 6, 8, 10, 10, 10]),
        ("pontoon decks=1", 1, 0, [1, 1, 4, 4, 4, 10, 10, 10]),
        ("switch decks=1", 1, 0, [1, 1, 6, 6, *[10] * 8]),
        ("free-bet decks=1", 1, 0, [1, 2, 2, 2, 9, 9, 10, 10]),
    ],
)
def test_over_every_deal_of_a_tiny_shoe_luck_sums_to_zero(
    rules, spots, others, values, monkeypatch
):
    fill_shoe = building._fill_shoe

    def tiny_shoe(game, *setup):
        fill_shoe(game, *setup)
        restock(game, np.bincount(values, minlength=11)[1:])

    monkeypatch.setattr(building, "_fill_shoe", tiny_shoe)
    rules = read_rules(rules)
    count, indices = read_count("hi-lo").for_rules(rules), random_indices(1, 0, rules)
    setup = random_player(1, rules, count=count, indices=indices, others=others)
    setup = replace(setup, ramp=FLAT.with_spots(spots), solve=solve_positions)
    tables, deals, number = build_tables(setup), {}, 0
    while sum(chance for chance, _ in deals.values()) < 1 - 1e-12:
        batch = play_batch(tables, 1, 1, number := number + 1)[1]
        for lane in range(LANES):
            kinds = tuple(
                batch["cards"][: min(batch["position"][lane], len(values)), lane].tolist()
            )
            if kinds not in deals:
                drawn = Counter(kind + 1 for kind in kinds)
                ways = math.prod(math.perm(values.count(value), n) for value, n in drawn.items())
                luck = batch["round_luck"][lane], *batch["means"][lane]
                deals[kinds] = ways / math.perm(len(values), len(kinds)), luck
    chances, lucks = map(np.array, zip(*deals.values(), strict=True))
    assert lucks[:, 0].std() > 0.3
    assert chances @ lucks[:, 0] == pytest.approx(0, abs=1e-6)
    cards = tables.game[0]["features"][np.array(values) - 1][:, [TAGS, EDGE, TWIST]].astype(float)
    over_pairs = np.mean([one[0] * other[:2] for one, other in permutations(cards, 2)], axis=0)
    assert chances @ lucks[:, 1:] == pytest.approx([*cards.mean(axis=0), *over_pairs], abs=1e-4)


@settings(UNSHRUNK, max_examples=8)
@given(any_game(), st.integers(1, 3), st.integers(0, 2), st.sampled_from([0, 0.05]), seeds)
def test_luck_and_drift_have_a_mean_of_zero_under_any_rules(rules, spots, others, errors, seed):
    if rules.switch:
        spots, others = min(spots, 2), min(others, 1)
    ramp = FLAT.with_spots(spots)
    setup = random_player(seed, rules, ramp=ramp, others=others, play_errors=errors)
    if rules.decks != "infinite":
        setup = replace(setup, count=read_count("hi-lo").for_rules(rules), count_errors=errors)
        top = setup.first_count
        ramp = read_ramp({top: 1, top + 2: "2x4"}).with_spots(spots)
        setup = replace(setup, ramp=ramp, indices=random_indices(seed, top, rules))
    setup = replace(setup, solve=solve_positions)
    tally = played(setup, build_tables(setup), seed, 300)
    rounds, in_squares = tally.dealt.sum(axis=(1, 2)), tally.squares - tally.adjusted_squares
    for taken_out in (tally.raw - tally.adjusted, tally.raw - tally.fair_net, in_squares):
        luck, error = mean_and_error(at_the_ramp(setup, taken_out), rounds)
        assert abs(luck) <= ERRORS * error + ROUNDING


@pytest.mark.parametrize(
    ("more", "times"),
    [
        ({"count": None, "ramp": FLAT, "indices": Indices()}, 9000),
        ({}, 3500),
        ({"ramp": read_ramp("0:1,2:2x4,4:3x8"), "others": 2}, 300),
        ({"wonging": Wonging(enter_at=1, exit_below=-1, leave_below=-3)}, 300),
    ],
)
def test_the_variance_falls_many_times_over(more, times):
    setup = counter(Rules(), **more)
    tally = played(setup, build_tables(setup), 1, 400)
    raw = mean_and_error(at_the_ramp(setup, tally.raw), tally.dealt.sum(axis=(1, 2)))
    fair = mean_and_error(at_the_ramp(setup, tally.fair_net), tally.fair_dealt.sum(axis=(1, 2)))
    assert (raw[1] / fair[1]) ** 2 > times


def test_over_many_seeds_the_scatter_is_the_stated_error_by_count_too():
    setup = counter(
        read_rules("2D"),
        cover=Cover(raise_after_loss=False, lower_after_win=False, max_jump=2),
        wonging=Wonging(leave_below=-6),
    )
    tables, runs = build_tables(setup), 150
    common = slice(setup.counts.index(-4), setup.counts.index(6))

    def figures(tally):
        rounds = tally.fair_dealt.sum(axis=(1, 2))[:, None]
        dealt, net = tally.fair_dealt[:, 1, common], tally.fair_net[:, 1, common]
        overall = [at_the_ramp(setup, tally.fair_net), tally.covered[:, 1], tally.departures]
        by_round = mean_and_error(np.column_stack([*overall, dealt]), rounds)
        return np.concatenate([by_round, mean_and_error(net, dealt)], axis=1)

    means, errors = np.stack([figures(played(setup, tables, s, 130)) for s in range(runs)], axis=1)
    ratios = means.std(axis=0, ddof=1) / np.sqrt((errors**2).mean(axis=0))
    assert ratios == pytest.approx(np.ones_like(ratios), abs=ERRORS / math.sqrt(2 * runs))


@pytest.mark.parametrize(
    "game", ["H17 LS RSA", "OBO ES charlie=6", "double-exposure ES", "pontoon", "switch ENHC"]
)
def test_with_an_infinite_deck_the_worths_are_the_solvers_and_no_luck_is_left(game):
    rules = read_rules(game, decks="infinite")
    setup = setup_for(read_play(SimulationOptions(rules=rules)))
    tally = played(setup, build_tables(setup), 1, 20)
    ev = tally.fair_net.sum() / tally.fair_dealt.sum()
    # All that is left is the rounding of the worths to 16 bits.
    assert ev == pytest.approx(edge(rules).ev * rules.first_hands, abs=1e-5)


@pytest.mark.parametrize("game", ["switch", "dealer_shows=2"])
def test_with_an_infinite_deck_no_luck_is_left_of_insurance(game):
    rules = read_rules(game, decks="infinite")
    setup = random_player(1, rules, indices=Indices(insurance=0), solve=solve_positions)
    tally = played(setup, build_tables(setup), 1, 20)
    assert mean_and_error(tally.fair_net.sum(axis=(1, 2)), tally.dealt.sum(axis=(1, 2)))[1] < 1e-5
