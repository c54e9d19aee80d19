"""The solver against figures from elsewhere, within the tolerances that come with them."""

import pytest

from tests.cases import CHARTS, reference, variant
from twentyone import Action, read_rules
from twentyone.api.advise import advise
from twentyone.api.edge import edge
from twentyone.game.cards import UPCARDS
from twentyone.strategy.chart import CODES
from twentyone.strategy.rows import ROWS
from twentyone.study.strategy import read_strategy


def test_every_reference_hand():
    for row in reference("hands.csv"):
        expected = {play: float(row[play]) for play in Action if row.get(play)}
        ev = advise(row["rules"], row["hand"], row["up"], row["seen"]).ev
        assert ev == pytest.approx(expected, abs=1e-9), row


def test_every_reference_edge():
    for row in reference("edges.csv"):
        ev = edge(row["rules"], "optimal", row["seen"]).ev
        assert ev == pytest.approx(float(row["ev"]), abs=1e-9), row


def test_every_published_edge():
    for row in reference("published.csv"):
        if row["command"] == "edge":
            expected = pytest.approx(float(row["house_edge_percent"]), abs=float(row["tolerance"]))
            assert -100 * edge(row["rules"], row["strategy"]).ev == expected, row


def test_every_variant_hand():
    for row in reference("variant-hands.csv"):
        expected = {play: float(row[play]) for play in Action if row.get(play)}
        ev = advise(variant(row), row["hand"], row["up"]).ev
        assert {play: ev[play] for play in expected} == pytest.approx(expected, abs=1e-9), row


def test_every_hand_against_two_cards_or_none():
    for row in reference("open-hands.csv"):
        expected = {play: float(row[play]) for play in Action if row.get(play)}
        ev = dict(advise(variant(row), row["hand"], row["dealer"] or None).ev)
        ev.pop(Action.SPLIT, None)
        assert ev == pytest.approx(expected, abs=1e-9), row


def test_every_edge_of_the_other_games():
    for row in reference("open-edges.csv"):
        expected = pytest.approx(float(row["ev"]), abs=float(row["tolerance"]))
        assert edge(variant(row), "optimal").ev == expected, row


def test_every_variant_play():
    for row in reference("variant-plays.csv"):
        assert advise(variant(row), row["hand"], row["up"]).best == row["best"], row


def test_every_variant_edge():
    for row in reference("variant-edges.csv"):
        expected = pytest.approx(float(row["house_edge"]), abs=float(row["tolerance"]))
        assert -100 * edge(variant(row), "optimal").ev == expected, row


@pytest.mark.parametrize("name", ["1d-s17", "6d-h17", "6d-s17"])
def test_basic_strategy_makes_the_published_first_choices(name):
    rules = read_rules(name.replace("-", " "), surrender="late")
    published, basic = read_strategy(CHARTS / f"{name}.csv", rules), read_strategy("basic", rules)
    assert list(basic) == list(map(str, ROWS))
    for row in ROWS:
        for up in UPCARDS:
            assert CODES[basic.code(row, up)][0] == CODES[published.code(row, up)][0], (row, up)


@pytest.mark.parametrize(
    ("rules", "strategy", "ev"),
    [
        (read_rules("five-card"), "mimic", -0.19665099894800642),
        (read_rules("hit-or-stand"), "optimal", -0.042462275751537173),
        (read_rules("hit-or-stand", decks="infinite"), "optimal", -0.04655597706669753),
    ],
)
def test_the_classic_games(rules, strategy, ev):
    assert edge(rules, strategy).ev == pytest.approx(ev, abs=1e-14)
