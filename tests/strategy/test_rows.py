import pytest

from twentyone import Action, InputError, Rules, read_rules
from twentyone.game.cards import common_suit, parse_cards
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import legal_plays
from twentyone.game.shown import Shown
from twentyone.strategy.chart import Chart, mimic
from twentyone.strategy.indices import Index, Indices
from twentyone.strategy.rows import ROW_NAMED, Row, row_for

MIX = read_rules("spanish-21", max_doubles=3, free_splits=True)


def asked(cards, *, split=False, hands=1, doubles=0, free=0, rules=MIX):
    held = parse_cards(cards)
    hand = Hand(tuple(card.value for card in held), split)
    played = Played(hand, doubles, free=free, suit=common_suit(held))
    return played, legal_plays(hand, Shown.of(6), rules, hands, doubles), rules


def chart_with(**rows):
    return Chart({**mimic(MIX), **{name.replace("_", " "): [c] * 10 for name, c in rows.items()}})


def play(chart, cards, **state):
    played, legal, rules = asked(cards, **state)
    return chart.choose(played, Shown.of(6), legal, rules)


@pytest.mark.parametrize(
    ("name", "cards", "state"),
    [
        ("hard 13", "Kh 3h", {}),
        ("hard 15 with 4 cards", "2 3 4 6", {}),
        ("soft 18 with 6+ cards", "A A A A A A 2", {}),
        ("hard 13 as 6-7", "7h 6d", {}),
        ("hard 14 as 6-8 suited", "6h 8h", {}),
        ("pair 7 spades", "7s 7s", {}),
        ("pair 8", "8s 8s", {}),
        ("hard 14 as 7-7 spades", "7s 7s", {"split": True, "hands": 4}),
        ("doubled hard 13", "5 6 2", {"doubles": 1}),
        ("free redoubled hard 12", "2 2 2 2 4", {"doubles": 3, "free": 1}),
        ("hard 13", "6h 7h", {"rules": Rules()}),
        ("hard 15", "2 3 4 6", {"rules": read_rules("free-bet")}),
    ],
)
def test_a_hand_has_the_narrowest_row_that_the_rules_tell_apart(name, cards, state):
    assert row_for(*asked(cards, **state)) == ROW_NAMED[name]


def test_an_ordinary_chart_has_a_plain_meaning_in_any_game():
    chart = chart_with(hard_11="Dh", hard_13="Rh")
    assert play(chart, "2 3 6") is Action.DOUBLE
    assert play(chart, "5 6 2", doubles=1) is Action.STAND
    assert play(chart, "8 3", split=True, free=1) is Action.DOUBLE


def test_a_missing_row_falls_back_on_a_broader_one():
    chart = chart_with(
        hard_15_with_4_cards="S",
        doubled_hard_13="Dr",
        free_hard_17="H",
        **{"hard 13 as 6-7 suited": "S"},
    )
    assert [play(chart, cards) for cards in ("2 3 4 6", "2 3 T")] == ["stand", "hit"]
    assert [play(chart, cards) for cards in ("6s 7s", "6s 7h")] == ["stand", "hit"]
    assert play(chart, "2 2 2 7", doubles=2) is Action.DOUBLE
    assert play(chart, "2 2 2 2 5", doubles=3) is Action.SURRENDER
    assert [play(chart, "9 8", split=True, free=free) for free in (0, 1)] == ["stand", "hit"]
    assert chart.row_used(*asked("2 3 4 6", free=1)) == Row("hard", 15, cards=4)
    assert chart.by_cards
    assert chart.ordinary == mimic(MIX)


def test_a_split_pair_is_split_again_whatever_its_suits_or_stake():
    chart = chart_with(pair_7="P", pair_7_suited="H")
    assert play(chart, "7h 7h") is Action.HIT
    assert play(chart, "7h 7h", split=True, hands=2) is Action.SPLIT
    with pytest.raises(InputError, match="free pair 7, column 2: a pair that has been split"):
        chart_with(pair_7="P", free_pair_7="H")


def test_a_doubled_hand_hits_by_its_number_of_cards_where_the_rules_let_it():
    chart = chart_with(doubled_hard_16_with_4_cards="H", doubled_hard_17="H")
    hits = read_rules(MIX, hit_after_double=True, must_hit_under=15)
    hands = ["5 6 5", "2 3 6 5", "5 6 6", "2 3 6 6", "5 6 2"]
    plays = [play(chart, cards, doubles=1, rules=hits) for cards in hands]
    assert plays == ["stand", "hit", "hit", "hit", "hit"]
    assert {play(chart, cards, doubles=1) for cards in hands} == {"stand"}
    with pytest.raises(InputError, match="doubled hard 13, column 2: 'P' is not one of S, Ds"):
        chart_with(doubled_hard_13="P")


def test_an_index_leaves_alone_the_hands_that_the_rules_set_apart():
    choose = Indices((Index(Row("hard", 16), Shown.of(6), Action.STAND, 0),)).at(
        1, mimic(MIX).choose
    )
    for cards, state, action in [
        ("T 6", {}, "stand"),
        ("2 3 5 6", {}, "hit"),
        ("9 7", {"split": True, "free": 1}, "hit"),
        ("2 3 5 6", {"rules": Rules()}, "stand"),
    ]:
        played, legal, rules = asked(cards, **state)
        assert choose(played, Shown.of(6), legal, rules) == action
