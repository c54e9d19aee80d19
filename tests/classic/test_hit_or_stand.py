"""blackjack_game.py, through its functions."""

import io
import random
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import blackjack_game as game


def cards(text):
    return ["A23456789TJQK".index(rank) for rank in text]


@pytest.fixture
def answer(monkeypatch):
    return lambda text: monkeypatch.setattr(sys, "stdin", io.StringIO(text))


def test_card_names():
    names = [game.define_cards(n) for n in range(52)]
    assert len(set(names)) == 52
    assert [names[n] for n in (0, 2, 13, 37, 51)] == [
        "ace of clubs",
        "three of clubs",
        "ace of diamonds",
        "queen of hearts",
        "king of spades",
    ]


def test_card_values():
    suit = [11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
    assert [game.card_value(n) for n in range(52)] == suit * 4


@pytest.mark.parametrize("function", [game.define_cards, game.card_value, game.card_display])
@pytest.mark.parametrize("n", [-1, 52])
def test_only_0_to_51_are_cards(function, n):
    with pytest.raises(ValueError, match="0 to 51"):
        function(n)


@pytest.mark.parametrize(
    ("hand", "total"),
    [("", 0), ("AK", 21), ("AA", 12), ("AA9", 21), ("AAK", 12), ("AAAA7", 21), ("KQAA", 22)],
)
def test_aces_drop_one_at_a_time(hand, total):
    assert game.hand_value(cards(hand)) == total


@given(st.lists(st.integers(0, 51), max_size=12))
def test_hand_value_is_the_best_of_all_totals(hand):
    lowest = sum(min(n % 13 + 1, 10) for n in hand)
    totals = [lowest + 10 * high for high in range(sum(n % 13 == 0 for n in hand) + 1)]
    assert game.hand_value(hand) == max((t for t in totals if t <= 21), default=lowest)


def test_the_deck_is_made_shuffled_and_dealt_in_place():
    deck, expected = [7, 7], list(range(52))
    game.create_deck(deck)
    assert deck == expected
    random.seed(1)
    game.shuffle_deck(deck)
    random.Random(1).shuffle(expected)
    assert [game.deal_cards(deck), *deck] == expected


def test_only_an_empty_deck_is_refilled():
    deck = [5]
    assert (game.deal_from_deck(deck), deck) == (5, [])
    random.seed(1)
    dealt = [game.deal_from_deck(deck), *deck]
    assert dealt != sorted(dealt) == list(range(52))


def test_cards_are_shown_three_to_a_line(capsys):
    game.show_cards([])
    game.show_cards([0, 1, 2, 51])
    assert capsys.readouterr().out.splitlines() == [
        "ace of clubs (11), two of clubs (2), three of clubs (3)",
        "king of spades (10)",
    ]


@pytest.mark.parametrize(
    ("stack", "answers", "result"),
    [
        pytest.param("KQK9", "s", (20, 19, game.PLAYER_WON), id="higher"),
        pytest.param("K8K9", "s", (18, 19, game.DEALER_WON), id="lower"),
        pytest.param("AK777", "s", (21, 21, game.DRAW), id="no bonus"),
        pytest.param("K8A6", "s", (18, 17, game.PLAYER_WON), id="dealer stands on soft 17"),
        pytest.param("K2K6K", "s", (12, 26, game.PLAYER_WON), id="dealer busts"),
        pytest.param("K623K", "h", (26, 5, game.DEALER_WON), id="a bust loses at once"),
        pytest.param("AKK95", "hs", (16, 19, game.DEALER_WON), id="asked at 21"),
        pytest.param("AAAAA8K5", "hhs", (21, 17, game.PLAYER_WON), id="several aces"),
    ],
)
def test_a_hand_uses_just_the_cards_it_needs(answer, stack, answers, result):
    answer("\n".join(answers))
    deck = cards(stack)
    assert game.play_hand(deck) == result
    assert deck == []


def test_a_deck_that_runs_out_in_mid_hand_comes_back_whole(answer):
    answer("h\ns\n")
    random.seed(1)
    deck = cards("23K9")
    game.play_hand(deck)
    assert len(set(deck)) == 51


def test_the_hole_card_is_hidden_until_the_hand_ends(answer, capsys):
    answer("s\n")
    game.play_hand(cards("KQJ9"))
    before, after = capsys.readouterr().out.split("Hit or stand? [h/s]")
    assert all(text in before for text in ["king", "queen", "total: 20", "jack"])
    assert "nine" not in before
    assert all(text in after for text in ["king", "queen", "jack", "nine", "total: 19"])


@pytest.mark.parametrize(
    ("typed", "word"), [("h", "hit"), (" HIT\t", "hit"), ("S\r", "stand"), ("Stand ", "stand")]
)
def test_answers_in_any_case_as_letter_or_word(answer, typed, word):
    answer(typed + "\n")
    assert game.ask_choice("Hit or stand?", "hit", "stand") == word


def test_the_summary_shows_the_last_hand_and_the_score(capsys):
    won, lost = game.Result(20, 19, game.PLAYER_WON), game.Result(22, 9, game.DEALER_WON)
    game.show_summary([lost, lost, won])
    assert capsys.readouterr().out.splitlines()[1:] == [
        "The game is over.",
        "Last hand: Player 20, Dealer 19. Player won.",
        "Player wins: 1",
        "Dealer wins: 2",
        "Draws: 0",
    ]
