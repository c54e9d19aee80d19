"""blackjack.py, through its functions."""

import errno
import io
import random
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import blackjack

SUIT = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def test_constants():
    assert [*blackjack.LOWER_CARDS, blackjack.JACK, blackjack.QUEEN, blackjack.KING] == SUIT[:-1]
    assert (blackjack.ACE, blackjack.FACE_VALUE, blackjack.ACE_VALUE) == ("A", 10, 11)
    assert (blackjack.MAX_HAND_VALUE, blackjack.MAX_HAND_CARDS) == (21, 5)
    assert (blackjack.WINNER_PLAYER, blackjack.WINNER_DEALER) == (0, 1)


@pytest.mark.parametrize("make", [blackjack.create_deck, blackjack.initialize_deck])
def test_a_deck_is_four_suits_in_order_shuffled_once(make):
    expected, generator = SUIT * 4, random.Random(3)
    generator.shuffle(expected)
    random.seed(3)
    assert make() == expected
    assert random.getstate() == generator.getstate()


def test_card_values():
    values = [blackjack.get_card_value(card) for card in SUIT]
    assert values == [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11]


@pytest.mark.parametrize("card", ["1", "11", "", "X"])
def test_only_cards_have_values(card):
    with pytest.raises(ValueError, match="not a card"):
        blackjack.get_card_value(card)


@pytest.mark.parametrize(
    ("before", "hand", "after"),
    [
        ("5 7 K", "K 7", "5"),
        ("9 5 6 K", "K 6 5", "9"),
        ("5 A A", "A A", "5"),
        ("K 3 2 2 2 2", "2 2 2 2 3", "K"),
    ],
)
def test_deal_draws_from_the_right_to_17_or_five_cards(before, hand, after):
    deck = before.split()
    assert blackjack.deal(deck) == hand.split()
    assert deck == after.split()


@given(st.permutations(SUIT * 4))
def test_deal_loses_no_card_and_stops_as_soon_as_it_may(cards):
    deck = list(cards)
    hand = blackjack.deal(deck)
    assert deck + hand[::-1] == cards
    assert blackjack.get_hand_value(hand[:-1]) < 17
    assert len(hand) == 5 or (len(hand) < 5 and blackjack.get_hand_value(hand) >= 17)


@pytest.mark.parametrize(
    ("player", "dealer", "winner"),
    [
        ("K Q", "K 9", 0),
        ("K 9", "K Q", 1),
        ("K A", "7 7 7", 1),
        ("A A", "K 7", 1),
        ("K 6 6", "K 6 K", 1),
        ("2 2 2 2 3", "A A", 0),
        ("2 2 2 2 3", "K 7", 1),
    ],
)
def test_winner(player, dealer, winner):
    assert blackjack.get_winner(player.split(), dealer.split()) == winner


def test_main_needs_no_real_terminal(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("8\n1\n"))
    blackjack.main()
    assert "Player: 23 -> 3 Q K\n" in capsys.readouterr().out


def test_main_can_run_twice_on_one_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"8\n1\n8\n1\n"), "utf-8"))
    blackjack.main()
    blackjack.main()
    assert capsys.readouterr().out.count("Dealer won!") == 2


class FailingOutput(io.StringIO):
    def __init__(self, code):
        super().__init__()
        self.code = code

    def write(self, _text):
        raise OSError(self.code, "cannot write")


def test_the_closed_pipe_of_windows_ends_quietly(monkeypatch):
    monkeypatch.setattr(sys, "stdout", FailingOutput(errno.EINVAL))
    blackjack.main()
    assert sys.stdout.closed


def test_a_full_disk_is_not_hidden(monkeypatch):
    monkeypatch.setattr(sys, "stdout", FailingOutput(errno.ENOSPC))
    with pytest.raises(OSError, match="cannot write"):
        blackjack.main()
