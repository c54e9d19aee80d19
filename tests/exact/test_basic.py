"""Basic strategy, the EVs behind it, and where best play departs from it."""

from dataclasses import replace
from math import fsum

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import any_game, any_rules
from twentyone import Action, Rules, read_rules
from twentyone.api.advise import advise
from twentyone.api.edge import edge
from twentyone.exact.basic import basic_cells, basic_chart
from twentyone.exact.differences import departures
from twentyone.exact.hands import TWO_CARDS
from twentyone.game.hand import Hand
from twentyone.game.plays import ONLY_STAND, asks_early_surrender, legal_plays
from twentyone.game.shown import Shown, columns
from twentyone.strategy.files.chart_file import chart_csv, parse_chart
from twentyone.strategy.rows import LOW_ROWS, ROWS, Row, row_for
from twentyone.study.edges import played_game
from twentyone.study.strategy import read_strategy


@settings(max_examples=18)
@given(any_rules(dealer_shows=st.sampled_from([1, 1, 0, 2])))
def test_the_chart_takes_the_highest_ev_of_its_cell_so_no_cost_is_negative(rules):
    chart, cells = basic_chart(rules), basic_cells(rules)
    hands = [Hand(cards) for cards in TWO_CARDS]
    hands += [hand.plus(2) for hand in hands if rules.max_cards != 2]
    for up in columns(rules):
        for hand in hands:
            if (legal := legal_plays(hand, up, rules)) == ONLY_STAND:
                continue
            if (row := row_for(hand, legal, rules)) in LOW_ROWS and rules.dealer_shows < 2:
                continue  # These lie below the chart.
            ev = cells[row, up].ev
            if Action.SURRENDER in legal and asks_early_surrender(up, rules):
                surrenders = chart.choose(hand, up, legal, rules) is Action.SURRENDER
                assert surrenders == (ev[Action.SURRENDER] > ev[Action.DECLINE] + 1e-13)
                legal -= {Action.SURRENDER}
                if surrenders:
                    continue
            chosen = ev[chart.choose(hand, up, legal, rules)]
            assert chosen == pytest.approx(max(ev[play] for play in legal), abs=1e-12), (hand, up)


@settings(max_examples=5)
@given(any_game(switch=st.just(False), max_doubles=st.integers(1, 2)))
def test_no_chart_beats_optimal_and_the_variants_chart_reads_back(rules):
    chart = basic_chart(rules)
    assert parse_chart(chart_csv(chart)) == chart
    unsplit = replace(rules, max_hands=1)
    assert played_game(unsplit, chart).ev <= edge(unsplit, "optimal").ev + 1e-12


@pytest.mark.parametrize("game", ["spanish-21 max_doubles=3", "free-bet"])
def test_a_variants_chart_is_near_to_optimal_and_the_ordinary_one_is_not(game):
    best = edge(game, "optimal").ev
    assert best - 1e-4 < edge(game).ev < best
    assert played_game(read_rules(game), "ordinary").ev < best - 0.005


def test_against_two_cards_the_lowest_hands_may_double():
    chart = basic_chart(read_rules("infinite dealer_shows=2 max_hands=1"))
    assert [chart.code("soft 12", up) for up in ("hard 16", "hard 20")] == ["Dh", "H"]


def test_a_cell_averages_the_hands_that_are_not_pairs():
    cell = basic_cells(Rules(decks=1))[Row("hard", 16), Shown.of(5)]
    ten_six, nine_seven = (advise("1D", hand, 5).ev for hand in ("T 6", "9 7"))
    assert cell.ev == pytest.approx(
        {play: (4 * ten_six[play] + nine_seven[play]) / 5 for play in ten_six}
    )
    assert cell.chance == pytest.approx(4 / 52 * 2 * (16 * 4 + 4 * 4) / (51 * 50))


@pytest.mark.parametrize("rules", ["1D", "INFINITE max_hands=1"])
def test_every_deal_is_in_one_cell(rules):
    assert fsum(cell.chance for cell in basic_cells(read_rules(rules)).values()) == pytest.approx(1)


@settings(max_examples=8)
@given(any_rules(), st.sampled_from(["basic", "mimic"]))
def test_a_chart_has_the_usual_rows_and_reads_back(rules, strategy):
    chart = read_strategy(strategy, rules)
    assert list(chart) == [str(row) for row in ROWS]
    assert parse_chart(chart_csv(chart)) == chart


@pytest.mark.parametrize("rules", ["1D LS", "2D ENHC charlie=5", "five-card", "pontoon 1D"])
def test_without_splits_the_departures_add_up_to_what_optimal_gains(rules):
    rules = replace(read_rules(rules), max_hands=1)
    gain = edge(rules, "optimal").ev - edge(rules, "basic").ev
    assert fsum(one.gain for one in departures(rules)) == pytest.approx(gain, abs=1e-13)


def test_well_known_departures_are_found():
    found = {
        (one.played.hand.values, one.up.upcard): (one.basic, one.optimal)
        for one in departures(Rules())
    }
    assert found[(10, 2), 4] == ("stand", "hit")
    assert found[(10, 5, 1), 10] == ("hit", "stand")
