import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from tests.cases import CHARTS, any_game
from tests.strategy.test_chart_file import random_chart
from twentyone import InputError, read_rules
from twentyone.exact.basic import basic_cells, basic_chart
from twentyone.game.shown import Shown, columns
from twentyone.render.chart import render_chart
from twentyone.strategy.chart import mimic, play_for
from twentyone.strategy.files.chart_file import read_chart
from twentyone.strategy.rows import LOW_ROWS, ROW_NAMED, Row
from twentyone.study.chart import ChartComparison, compare_charts
from twentyone.words.cell_grid import code_of, grids
from twentyone.words.chart_tables import tables

CHART = read_chart(CHARTS / "6d-h17.csv")


def printed(renderable, **options):
    console = Console(width=200, **options)
    with console.capture() as capture:
        console.print(renderable)
    return capture.get()


def test_it_reads_without_colour_in_80_columns():
    text = printed(render_chart(CHART), color_system=None)
    assert max(map(len, text.splitlines())) <= 80
    assert "15 S S S S S H H H Rh Rh 9,9 P P P P P S P P S S" in " ".join(text.split())
    assert "Rp  surrender, else split" in text


def test_it_has_colour_on_a_terminal():
    options = {"force_terminal": True, "color_system": "truecolor", "no_color": False}
    assert "48;2;" in printed(render_chart(CHART), **options)


@pytest.mark.parametrize(
    ("row", "up", "line"),
    [
        (Row("hard", 16), 9, "16 S S S S S H H [Rh]Rh Rh"),
        (Row("hard", 6), 2, "6 [H] H H H H H H H H H"),
        (Row("soft", 12), 1, "12 H H H H H H H H H [H]"),
        (Row("pair", 8), 1, "8,8 P P P P P P P P P [Rp]"),
    ],
)
def test_one_cell_is_marked(row, up, line):
    table = printed(render_chart(CHART, (row, Shown.of(up)), kind=row.kind), color_system=None)
    assert [" ".join(one.split()) for one in table.splitlines() if "[" in one] == [line]
    assert printed(render_chart(CHART, (row, Shown.of(up))), color_system=None).count("[") == 1


def read_off(shown, row, up):
    """The code, as a person would read it off the tables."""
    marks = {
        one: band.marks[place]
        for table in shown
        if (place := table.place_of(row, up)) is not None
        for band in table.bands
        for one in band.rows
    }
    mark = next((marks[one] for one in row.broader() if one in marks), "S")
    return "H" if mark[1:].isdigit() and row.cards >= int(mark[1]) else code_of(mark)


@pytest.mark.parametrize(
    "game",
    [
        "spanish-21 NDAS max_doubles=3",
        "free-bet long_21_bonuses=true",
        "spanish-21 infinite dealer_shows=2 ES",
        "pontoon",
        "pontoon infinite dealer_shows=1",
        "spanish-21 infinite dealer_shows=0 free_doubles=true free_splits=true max_doubles=2",
    ],
)
def test_the_tables_say_all_that_the_chart_does(game):
    rules = read_rules(game)
    basic = basic_chart(rules)
    shown, drawn = tables(basic, rules, narrow=True), printed(render_chart(basic, rules=rules))
    assert all(len(line.rstrip()) <= 80 for line in drawn.splitlines())
    for (row, up), cell in basic_cells(rules).items():
        if row.ordinary not in LOW_ROWS:
            legal, codes = frozenset(cell.ev), (read_off(shown, row, up), basic.code(row, up))
            assert len({play_for(code, legal, rules) for code in codes}) == 1, (str(row), up)


def test_spanish_21_needs_no_table_by_number_of_cards(cli):
    text = " ".join(cli.text("chart", "--rules", "spanish-21").split())
    assert "11 D4 D5 D5 D5 D5 D4 D4 D4 D3 D3" in text
    assert "18 S4 S4 D4 D5 D6 S6 S4 H H H" in text
    assert "6-16 S S S S S S R R R R" in text
    assert "By number of cards" not in text


@pytest.mark.parametrize(
    ("game", "row", "up", "head", "line"),
    [
        ("pontoon", "hard 17 with 4 cards", (), "Hard 2 3 4 cards", "17 S S [H]"),
        ("pontoon", "doubled hard 13 with 3 cards", (), "Hard 3 4 cards", "13 [H] H"),
        ("double-exposure", "hard 12", (5, 1), "Hard AA A2 A3 A4 A5 A6", "12 H H H H [S] H"),
    ],
)
def test_the_coachs_strip_has_the_columns_around_the_cell(game, row, up, head, line):
    rules, row = read_rules(game), ROW_NAMED[row]
    strip = render_chart(basic_chart(rules), (row, Shown(up)), kind=row.kind, rules=rules)
    assert {head, line} <= {" ".join(one.split()) for one in printed(strip).splitlines()}


@settings(max_examples=12)
@given(any_game(), st.integers())
def test_any_chart_is_drawn_for_any_game_with_its_cell_marked(rules, seed):
    ups = columns(rules)
    chart, cell = random_chart(len(ups), seed), (Row("hard", 16), ups[seed % len(ups)])
    for kind in (None, "hard"):
        assert printed(render_chart(chart, cell, kind=kind, rules=rules)).count("[") == 1
    laid_out = grids(ChartComparison(rules, chart, mimic(rules), 0, 0, {}, rules))
    assert {one.up for grid in laid_out for one in grid.columns} == {up.column_name for up in ups}


def test_charts_with_other_columns_are_not_compared():
    with pytest.raises(InputError, match="no card here and one card in the other game"):
        compare_charts(read_rules("pontoon"), "basic", read_rules(None))


def test_a_game_has_no_table_for_hands_that_it_lacks(cli):
    assert not re.search("Soft|Pairs", cli.text("chart", "--rules", "five-card"))


def test_an_exception_for_a_free_hand_says_so(cli):
    assert re.search("free A 4 3 +free soft 18", cli.text("chart", "--rules", "free-bet"))
