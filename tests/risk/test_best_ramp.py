"""The best ramps, against trying every one."""

import math
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twentyone.risk.best_ramp import few_steps, ideal_bets, whole_units
from twentyone.risk.ledger import Edges
from twentyone.risk.tally import BySide


@st.composite
def any_edges(draw):
    row = st.tuples(st.floats(0.01, 1), st.floats(-0.03, 0.06), st.floats(1.1, 1.5))
    weights, evs, squares = np.array(draw(st.lists(row, min_size=1, max_size=5))).T
    shares = weights / weights.sum()
    side = np.zeros((len(shares), len(BySide)))
    return Edges(list(range(len(shares))), shares * evs, shares * squares, 0 * shares, side)


def ev_over_sd(edges, bets):
    bets = np.array(bets, float)
    ev = bets @ edges.wins
    return ev / math.sqrt(bets**2 @ edges.squares - ev**2)


def best_of_all(edges, ladder, steps=math.inf):
    ramps = combinations_with_replacement(ladder, len(edges.counts))
    ramps = (bets for bets in ramps if steps == math.inf or bets[0] == ladder[0])
    return max(ev_over_sd(edges, bets) for bets in ramps if len(set(bets)) <= steps)


@settings(max_examples=60)
@given(any_edges(), st.integers(1, 7))
def test_no_rising_ramp_of_whole_units_has_a_higher_score(edges, spread):
    menu, best = whole_units(edges, spread), best_of_all(edges, range(1, spread + 1))
    found = menu.bets(menu.best)
    assert set(found) <= set(range(1, spread + 1))
    assert best <= 0 or ev_over_sd(edges, found) == pytest.approx(best)
    ideal = ideal_bets(edges, spread)
    assert 1 <= ideal.min() <= ideal.max() <= spread
    assert best <= 0 or ev_over_sd(edges, ideal) >= best - 1e-6


@settings(max_examples=60)
@given(any_edges(), st.integers(1, 3))
def test_few_steps_keep_to_the_ladder_and_come_within_a_hair_of_the_best(edges, steps):
    ladder = [Fraction(amount, 15) for amount in (15, 25, 50, 100, 150)]
    menu, best = few_steps(edges, ladder, steps), best_of_all(edges, ladder, steps)
    found = menu.bets(menu.best)
    assert found == sorted(found)
    assert set(found) <= set(ladder)
    assert len(set(found)) <= steps
    assert best <= 0 or ev_over_sd(edges, found) == pytest.approx(best, abs=1e-4)
