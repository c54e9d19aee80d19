"""Counts and ramps, and their text forms."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from twentyone import InputError
from twentyone.game.cards import parse_values, shoe_without
from twentyone.strategy.count import SYSTEMS, read_count
from twentyone.strategy.ramp import Ramp, read_ramp


@pytest.mark.parametrize(
    "text",
    [
        "Hi-Lo",
        "HILO",
        "high low",
        "1,1,1,1,1,0,0,0,-1,-1",
        "+1 +1 +1 +1 +1 0 0 0 −1 −1",
        "[1; 1; 1; 1; 1; 0; 0; 0; -1; -1]",
        "2=1 3=1 4=1 5=1 6=1 10=-1 A=-1",
        "2-6=1 T=-1 A=-1",
        "(1 1 1 1 1 0 0 0 (1) (1))",
        "1,0 1,0 1,0 1,0 1,0 0 0 0 – 1 –1,0",
        "1,1,1,1,1, 0,0,0, -1,-1",
        {2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 10: -1, 1: -1},
        "23456: 1, TJQKA: -1",
        [1, 1, 1, 1, 1, 0, 0, 0, -1, -1],
    ],
)
def test_hi_lo_as_people_type_it(text):
    assert read_count(text).name == "hi-lo"


def test_halves_may_be_typed_with_fractions():
    assert read_count("½ 1 1 1½ 1 1/2 0 −½ -1 -1").name == "halves"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1 1 1", "ten tags.*not 3"),
        ("1 1 1 1 x 0 0 0 -1 -1", "tag 5.*'x'"),
        ("1 1 1 1 1 0 0 0 -1 -99", "tag for A"),
        ("-1 1 1 1 1 1 0 0 0 -1", "ace comes first"),
        ("0 0 0 0 0 0 0 0 0 0", "all the same"),
        ("zem", "did you mean 'zen'"),
        ("5=1 5=2", "5 is given two different tags"),
    ],
)
def test_tags_that_make_no_sense_name_the_part_at_fault(text, names):
    with pytest.raises(InputError, match=names):
        read_count(text)


def test_only_ko_is_unbalanced_and_it_ends_every_shoe_at_4():
    assert [name for name in SYSTEMS if not read_count(name).balanced] == ["ko", "red-7"]
    for decks in (1, 2, 6, 8):
        assert read_count("ko").of(shoe_without(decks), decks) == 4 - 4 * decks
        assert read_count("ko").of((0,) * 10, decks) == 4


def test_the_true_count_is_the_running_count_over_the_unseen_decks_floored():
    unseen = shoe_without(2, parse_values("2 3 4 5 6 7 K"))
    assert read_count("hi-lo").of(unseen, 2) == math.floor(4 * 52 / 97)


@pytest.mark.parametrize(
    ("decks", "count", "above", "below"),
    [
        ("exact", "floor", 4, -5),
        ("exact", "truncate", 4, -4),
        ("exact", "round", 5, -5),
        ("half", "floor", 4, -5),
        ("whole", "floor", 3, -4),
        ("whole", "round", 4, -4),
    ],
)
def test_a_running_count_of_7_with_80_cards_unseen(decks, count, above, below):
    hi_lo = read_count("hi-lo", decks, count)
    assert (hi_lo.true(7, 80), hi_lo.true(-7, 80)) == (above, below)


@pytest.mark.parametrize(
    "text",
    [
        "0:1,2:4,4:8",
        "4:8 0:1 2:4",
        " 0 : 1 ; +2 = 4 ; 4+:8, ",
        {0: 1, 2: 4, 4: 8},
        [(0, 1), (2, 4), (4, 8)],
    ],
)
def test_a_ramps_first_pair_covers_every_lower_count(text):
    assert [read_ramp(text).bet(count) for count in (-9, 0, 1, 2, 3, 4, 30)] == [
        1,
        1,
        1,
        4,
        4,
        8,
        8,
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("0:1,2", "'2' in the ramp"),
        ("0:1,1.5:4", "count in the ramp's '1.5:4'"),
        ("0:1,2:-4", "bet in the ramp's '2:-4'"),
        ("0:10001", "10,000 units"),
        ("2:1,2:4", "two bets for the count 2"),
        ("0:0", "never bets"),
        ("", "never bets"),
    ],
)
def test_a_ramp_that_makes_no_sense_names_the_part_at_fault(text, names):
    with pytest.raises(InputError, match=names):
        read_ramp(text)


@given(st.dictionaries(st.integers(-200, 200), st.integers(1, 40_000), min_size=1))
def test_any_ramp_reads_back(quarters):
    ramp = Ramp(tuple((count, Fraction(units, 4)) for count, units in quarters.items()))
    assert read_ramp(str(ramp)) == ramp


@pytest.mark.parametrize("read", [read_count, read_ramp])
@given(text=st.text() | st.text("0123456789:,=-+. /½eAT"))
def test_any_text_is_read_or_refused_in_one_line(read, text):
    try:
        found = read(text)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert read(str(found)) == found
