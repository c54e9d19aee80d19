"""Each cell that is shown agrees with its own explanation."""

import re

import pytest

from twentyone.coach.cells import chart_reasons, explain_cell
from twentyone.game.presets import PRESETS
from twentyone.game.rules_file import read_rules
from twentyone.game.shown import COLUMN_NAMED
from twentyone.strategy.chart import play_for
from twentyone.strategy.rows import ROW_NAMED
from twentyone.study.chart import compare_charts
from twentyone.words.cell_grid import code_of, grids
from twentyone.words.reasons import why


def has_choice(row, rules):
    must_hit = row.doubles and row.number < (rules.must_hit_under or 0)
    return not must_hit and (row.number < 21 or row.cards)


def squares(rules, strategy):
    for grid in grids(compare_charts(rules, strategy, None)):
        for line in grid.lines:
            for column, square in zip(grid.columns, line.squares, strict=True):
                if square and has_choice(ROW_NAMED[square.row], rules):
                    yield COLUMN_NAMED[column.up], square


@pytest.mark.parametrize("game", [*PRESETS, "6D ES ENHC", "spanish-21 max_doubles=3"])
def test_each_square_is_explained_by_a_hand_that_plays_as_it_says_or_else_is_marked(game):
    rules = read_rules(game)
    for up, square in squares(rules, "basic"):
        for name, play in {square.row: square.play, square.longer: "hit"}.items():
            if name:
                reason, early, ev = explain_cell(rules, ROW_NAMED[name], up, None)
                assert (str(reason.position.row), reason.play) == (name, play), up
                best = next(iter(early)) if early else None
                assert play == (best if best == "surrender" else next(iter(ev))), (name, up)
    for up, square in squares(rules, "simple") if game in PRESETS else ():
        if not square.other and (found := explain_cell(rules, ROW_NAMED[square.row], up, None)):
            play = play_for(code_of(square.code), found.reason.position.plays, rules)
            assert play == found.reason.play, (square.row, up)


def test_where_22_pushes_the_dealers_bust_is_always_said_to_be_23_or_more():
    said = [why(reason) for reason in chart_reasons(read_rules("free-bet")).values()]
    after_bust = {found for text in said for found in re.findall(r"dealer busts(.{18})", text)}
    assert after_bust == {" (with 23 or more)"}
