"""What a chart's codes and a count's indices ask for."""

import pytest

from tests.cases import CHARTS, reference
from twentyone import Chart, InputError, read_rules
from twentyone.game.cards import parse_values
from twentyone.game.hand import Hand
from twentyone.game.plays import legal_plays
from twentyone.game.shown import Shown
from twentyone.strategy.files.chart_file import read_chart
from twentyone.strategy.files.index_file import parse_indices
from twentyone.strategy.indices import PUBLISHED
from twentyone.strategy.rows import Row

CHART = read_chart(CHARTS / "6d-s17.csv").with_code(Row("pair", 4), 5, "Ph")
I18, BOTH = PUBLISHED["illustrious-18"], PUBLISHED["illustrious-18"] | PUBLISHED["fab-4"]


@pytest.mark.parametrize("wrong", [None, 3.5, "hard 16 v T", [["H"]] * 10, {"a": None}])
def test_a_chart_refuses_an_argument_of_the_wrong_kind(wrong):
    for call in (
        lambda: Chart(wrong),
        lambda: Chart({**CHART, "hard 16": wrong}),
        lambda: CHART.code(wrong, 2),
        lambda: CHART.code("hard 16", wrong),
        lambda: CHART.with_code("hard 16", wrong, "H"),
        lambda: CHART.with_code("hard 16", 2, wrong),
    ):
        with pytest.raises(InputError):
            call()


def play(choose, rules, cards, up):
    rules, hand, up = read_rules(rules), Hand(parse_values(cards)), Shown(parse_values(up))
    return choose(hand, up, legal_plays(hand, up, rules), rules)


@pytest.mark.parametrize(
    ("rules", "cards", "up", "action"),
    [
        ("6D", "6 5", "6", "double"),
        ("6D", "4 2 5", "6", "hit"),
        ("D9", "A 7", "6", "stand"),
        ("DAS", "4 4", "5", "split"),
        ("NDAS", "4 4", "5", "hit"),
        ("LS", "T 6", "T", "surrender"),
        ("NS", "T 6", "T", "hit"),
        ("LS", "8 8", "T", "split"),
        ("LS max_hands=1", "8 8", "T", "surrender"),
        ("max_hands=1", "2 2", "6", "hit"),
        ("max_hands=1", "A A", "6", "hit"),
    ],
)
def test_a_code_falls_back_to_what_is_legal(rules, cards, up, action):
    assert play(CHART.choose, rules, cards, up) == action


@pytest.mark.parametrize(
    ("indices", "rules", "cards", "up", "count", "action"),
    [
        (I18, "6D", "T 6", "T", 0, "stand"),
        (I18, "6D", "T 6", "T", -1, "hit"),
        (I18, "6D", "5 5 6", "T", 0, "stand"),
        (I18, "6D", "8 8", "T", 5, "split"),
        (I18, "6D", "T 3", "2", -2, "hit"),
        (I18, "6D", "T T", "6", 4, "split"),
        (I18, "6D", "5 5", "T", 4, "double"),
        (I18, "6D", "2 3 5", "T", 4, "hit"),
        (I18, "LS", "T 6", "T", 3, "surrender"),
        (BOTH, "LS", "T 5", "T", 4, "surrender"),
        (BOTH, "LS", "T 5", "T", -1, "hit"),
        (BOTH, "LS", "T 4", "T", 3, "surrender"),
        (BOTH, "NS", "T 5", "T", 4, "stand"),
    ],
)
def test_index_plays(indices, rules, cards, up, count, action):
    assert play(indices.at(count, CHART.choose), rules, cards, up) == action


def test_the_illustrious_18_are_the_published_ones():
    ours = {(str(p.hand), p.up.upcard, p.action, p.index) for p in I18.plays}
    assert ours == {
        (row["hand"], *parse_values(row["up"]), row["action"], int(row["index"]))
        for row in reference("indices.csv")
    }
    assert [I18.insures(count) for count in (2, 3)] == [False, True]
    assert not PUBLISHED["fab-4"].insures(99)


@pytest.mark.parametrize(
    ("line", "rules", "cards", "count", "action"),
    [
        ("hard 16,T,stand,0", "LS", "T 6", 0, "surrender"),
        ("hard 16,T,hit,<0", "LS", "T 6", -1, "surrender"),
        ("hard 16,T,stand,0,hit", "LS", "T 6", 0, "stand"),
        ("hard 16,T,stand,0,hit", "LS", "T 6", -1, "hit"),
        ("hard 16,T,stand,5,surrender", "LS", "T 6", 4, "surrender"),
        ("hard 16,T,stand,5,surrender", "NS", "T 6", 5, "stand"),
        ("hard 16,T,stand,5,surrender", "LS", "4 6 6", 4, "hit"),
    ],
)
def test_an_index_with_both_plays_overrules_the_chart(line, rules, cards, count, action):
    indices = parse_indices(f"hand,up,action,index,below\n{line}")
    assert play(indices.at(count, CHART.choose), rules, cards, "T") == action


def test_no_line_is_lost_for_its_separator():
    lines = ["hard 16,T,stand,0", "hard 15;T;stand;4", "12 2 stand 3", '"hard 13,2,stand,-1"']
    text = "\n".join(["hand,up,action,index", *lines, "hard 12\t3\tstand\t2", "10,T,double,4"])
    assert len(parse_indices(text).plays) == 6
