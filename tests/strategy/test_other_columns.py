"""Charts and indices for a dealer who shows two cards or none, as people save them."""

import json
from itertools import product
from random import Random

import pytest

from tests.cases import CHARTS
from tests.strategy.test_chart_file import cards, random_chart, text
from twentyone import Action, InputError, Rules, read_rules
from twentyone.game.shown import LAYOUTS, ONE_CARD
from twentyone.strategy.chart import Chart
from twentyone.strategy.files.chart_file import chart_csv, parse_chart
from twentyone.strategy.files.index_file import indices_csv, parse_indices
from twentyone.strategy.indices import Index
from twentyone.strategy.rows import ROW_NAMED
from twentyone.study.strategy import read_strategy

EXPOSED = random_chart(23, seed=1).ordinary
ROWS = [[name, *codes] for name, codes in EXPOSED.items()]
HARD, SOFT = list(range(4, 21)), list(range(12, 18))
ACES = ["AA", *(f"A{value}" for value in range(2, 7))]
NAMES = [up.column_name for up in EXPOSED.columns]


def halves(above_hard, above_soft):
    hard, soft = [row[:18] for row in ROWS], [[row[0], *row[18:]] for row in ROWS]
    return text([*above_hard, *hard, [], *above_soft, *soft])


def with_high_soft_columns(order=1):
    return text(
        [["", *HARD, *ACES, "A7", "A8", "A9"], *([*row, *row[15:18][::order]] for row in ROWS)]
    )


TWO_CARDS = {
    "aces": text([["Player", *HARD, *ACES], *([cards(n, "-"), *row] for n, *row in ROWS)], " "),
    "letters": text([["", *(f"H{n}" for n in HARD), *(f"S{n}" for n in SOFT)], *ROWS], ";"),
    "unquoted aces": text([["", *HARD, *(",".join(two) for two in ACES)], *ROWS]),
    "totals again": text(
        [["", "Dealer hard", *[""] * 16, "Dealer soft"], ["", *HARD, *SOFT], *ROWS]
    ),
    "two grids": halves([["hand", *HARD]], [["hand", *ACES]]),
    "two headings": halves(
        [["Dealer's hard hand"], ["", *HARD]], [["Dealer's soft hand"], ["", *SOFT]]
    ).replace("\nhard ", "\n"),
    "transposed": text([["Double Exposure"], *zip(["", *HARD, *ACES], *ROWS, strict=True)]),
    "soft 18 to 20": with_high_soft_columns(),
    "list": text(
        [["hand", "dealer", "play"]]
        + [[n, up, code] for n, *row in ROWS for up, code in zip(NAMES, row, strict=True)]
    ),
}


@pytest.mark.parametrize("form", TWO_CARDS)
def test_a_chart_against_two_cards(form):
    assert parse_chart(TWO_CARDS[form], 2) == EXPOSED


PUBLISHED = """Pontoon: twist under 15
Hard,2 cards,3 cards,4 cards
4-8,Twist,Twist,Buy
9,Twist,Buy,Buy
10-11,Buy,Buy,Buy
12-14,Twist,Twist,Buy
15-16,Stick,Stick,Buy
17,Stick,Stick,Twist
18+,Stick
Soft,2 cards,3 cards,4 cards
13,Twist,Buy,
14-16,Twist,Buy,Buy
17-18,Twist,Twist,Buy
19-21,Stick,Buy,Buy
Pairs
8-8,Split
A-A,Split
"""
AS_READ = {
    "hard 9": "H",
    "hard 9 with 3 cards": "Dh",
    "hard 17 with 3 cards": "S",
    "hard 17 with 4 cards": "H",
    "hard 19 with 4 cards": "S",
    "soft 20 with 4 cards": "Dh",
    "doubled hard 16 with 3 cards": "S",
    "doubled hard 16 with 4 cards": "H",
    "doubled soft 21 with 3 cards": "S",
    "pair 5": "Dh",
    "pair 8": "P",
}


@pytest.mark.parametrize(
    "content",
    [
        PUBLISHED,
        PUBLISHED.replace(" cards", "").replace("Twist", "T").replace("Buy", "B"),
        PUBLISHED.replace("Buy,\n", "Buy,-\n").replace(",", " "),
    ],
    ids=["words", "letters", "spaces"],
)
def test_a_chart_with_the_number_of_cards_across(content):
    chart = parse_chart(content, 0)
    assert {row: chart.code(row, "any") for row in AS_READ} == AS_READ


def test_a_table_for_after_a_double_stands_in_for_the_second_choices():
    chart = parse_chart(PUBLISHED + "After buying\nHard,3,4\n15-16,T,S", 0)
    assert [chart.code(f"doubled hard 16 with {n} cards", "any") for n in (3, 4)] == ["H", "S"]


HIDDEN = random_chart(1, seed=2)
PLAYS = [[name, code] for name, (code,) in HIDDEN.items()]


@pytest.mark.parametrize(
    "content",
    [
        text(PLAYS) + "\nFive-card trick,stand\nH,Hit\nResplit aces,yes",
        text(row[::-1] for row in PLAYS),
        "My chart\nHand: Play\n" + text(PLAYS, ": "),
        text([["hand", "dealer", "play"], *([name, "any", code] for name, code in PLAYS)]),
        json.dumps(dict(PLAYS)),
        json.dumps(HIDDEN.to_records()),
    ],
    ids=range(6),
)
def test_one_play_to_a_row(content):
    assert parse_chart(content, 0) == HIDDEN


@pytest.mark.parametrize(
    ("content", "shows", "message"),
    [
        (halves([["", *HARD]], [["", *SOFT]]), 2, "line 40, .* there are two plays"),
        (with_high_soft_columns(order=-1), 2, "soft 18 to 20 share the hard columns"),
        (text(row[:18] for row in [["", *HARD], *ROWS]), 2, "no column for the dealer's soft 12"),
        ("hand,dealer,dealer soft,play\n16,17,yes,H", 2, "cannot be a column of its own"),
        (text(PLAYS) + "\nhrad 15 with 4 cards,H", 0, "'hrad 15 with 4 cards' is not a hand"),
        (text(PLAYS).replace("hard 5,", "Lowest,"), 0, "'Lowest' is not a hand"),
        (PUBLISHED.replace("17,Stick,Stick,Twist", "17,S,S"), 0, "17 with 4 cards.* has no play"),
        (PUBLISHED.replace("Hard,2 cards,3 cards,4 cards", ""), 0, "do not match the header"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_is_unclear_is_named(content, shows, message):
    with pytest.raises(InputError, match=message):
        parse_chart(content, shows)


def test_a_chart_for_another_number_of_cards_is_refused(tmp_path):
    (tmp_path / "0.csv").write_text(PUBLISHED)
    (tmp_path / "2.csv").write_text(chart_csv(EXPOSED))
    for source, shows, message in [
        (tmp_path / "0.csv", 1, "shows no card, and this one shows one card"),
        (tmp_path / "2.csv", 0, "shows two cards, and this one shows no card"),
        (CHARTS / "6d-s17.csv", 2, "shows one card, and this one shows two cards"),
        (dict(HIDDEN), 2, "shows no card"),
        ("ordinary", 0, "one upcard"),
    ]:
        with pytest.raises(InputError, match=message):
            read_strategy(source, Rules(dealer_shows=shows))
    assert isinstance(read_strategy(EXPOSED, read_rules("ES", dealer_shows=2)), Chart)


@pytest.mark.parametrize("columns", LAYOUTS, ids=len)
def test_indices_read_back_whatever_the_game(columns):
    chance = Random(len(columns))
    rows = chance.sample(list(ROW_NAMED.values()), 24)
    plays = {
        Index(row, up, Action.DOUBLE, chance.randint(-12, 12), Action.HIT)
        for row, up in zip(rows, columns * 24, strict=False)
    }
    records = [vars(one) | {"hand": str(one.hand), "up": one.up.column_name} for one in plays]
    written = indices_csv(records, "hi-lo", by_true=True)
    assert written.split()[-1].endswith(",2" if columns == ONE_CARD else ",3")
    as_json = json.dumps({"insurance": None, "insurance_gain": 0.0, "indices": records})
    for content, shows in product((written, as_json), range(3)):
        read = parse_indices(content, shows=shows)
        assert (set(read.plays), read.insurance) == (plays, None)


@pytest.mark.parametrize(
    ("content", "shows", "cells"),
    [
        ("hand,dealer,action,index\n16,10,S,0\n12,16,S,0", 2, "16 v hard 10, 12 v hard 16"),
        ("16 vs soft 17: stand at 0\nStand 12 against A,5 at 0", 2, "16 v soft 17, 12 v soft 16"),
        ("16 soft 17 stand 0", 2, "16 v soft 17"),
        (
            "Stand,12,13,14\n12,0,,\nDealer soft\nStand,12,13,14\n15,,0",
            2,
            "12 v hard 12, 15 v soft 13",
        ),
        ("Stand 12 vs 13 at 0", 2, "12 v hard 13"),
        ("16,10,stand,0", 2, "16 v T"),
        ("hand,action,index\n15,stand,0", 0, "15 v any"),
        ("total,cards,play,index\n17,4,stick,0", 0, "17 with 4 cards v any"),
    ],
)
def test_typed_indices(content, shows, cells):
    plays = parse_indices(content, shows=shows).plays
    assert {(one.action, one.index) for one in plays} == {("stand", 0)}
    assert ", ".join(f"{one.hand} v {one.up.column_name}"[5:] for one in plays) == cells


def test_a_slip_in_an_upcard_is_not_taken_for_the_dealers_total():
    with pytest.raises(InputError, match="line 2: '19' is not an upcard"):
        parse_indices("16,10,stand,0\n16,19,stand,5")
