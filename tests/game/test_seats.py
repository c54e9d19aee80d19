import pickle
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cases import any_game
from twentyone import InputError, Round, Rules, Shoe
from twentyone.game import events
from twentyone.game.seats import Seat


def table(cards, bets, actions="", rules=None, **options):
    """Plays `actions` such as "0:hit", checking whose turn each is, and that no card is left."""
    shoe = Shoe.stacked(cards)
    game = Round(rules, shoe, bets, **options)
    for seat, action in (step.split(":") for step in actions.split()):
        assert game.turn == game.view.seat == int(seat)
        game.act(action)
    assert game.over
    assert sum(shoe.remaining) == 0
    return game


def test_cards_go_round_the_table_and_seats_play_in_order():
    game = table("T 8 6 9 8 T 3 K T 9", [10, 20], "0:stand 1:split 1:double 1:stand")
    assert (game.nets, game.net, game.staked) == ((10, 60), 70, 70)


def test_every_seat_is_asked_before_the_peek():
    steps = "0:surrender 1:decline 1:insure 2:decline 2:decline"
    assert table("T T T A 6 9 9 K", [10, 10, 10], steps, "ES").nets == (-5, 0, -10)


def test_the_dealer_draws_for_any_seat_that_still_waits():
    assert table("T T 6 6 9 T K 5", [10, 10], "0:hit 1:stand").nets == (-10, -10)
    assert table("T A 6 6 K T K", [10, 10], "0:hit").nets == (-10, 15)


def test_only_the_players_own_seats_share_her_bankroll():
    game = Round(
        None, Shoe.stacked("5 5 5 6 6 6 6 T K K K"), [Seat(99, own=False), 10, 10], bankroll=30
    )
    game.act("double")
    game.act("double")
    assert "double" not in game.legal_actions
    game.act("stand")
    assert (game.nets, game.net, game.staked, game.turn) == ((198, 20, 10), 30, 30, 1)


@pytest.mark.parametrize("bets", [[], [1] * 8, [10, 0], [10, "ten"]])
def test_senseless_seats_are_refused(bets):
    with pytest.raises(InputError, match="bet"):
        Round(None, Shoe(), bets)


@pytest.mark.parametrize("other", ["2D", "CSM", "infinite", "pip_tens=no"])
def test_a_shoe_made_for_other_rules_is_refused(other):
    with pytest.raises(InputError, match="the shoe was made for"):
        Round(other, Shoe(Rules()))


def test_the_unseen_cards_do_not_give_the_hole_card_away():
    one, other = (Round("1D", Shoe("1D", on_top=f"Ts 9s 6s {hole}")) for hole in ("2c", "Kh"))
    assert list(one.unseen_cards.items()) == list(other.unseen_cards.items())
    assert one.unseen_cards.total() == 49


@given(any_game(decks=st.sampled_from([2, 6])), st.integers(0, 2**32), st.integers(2, 7))
def test_at_any_table_the_cards_and_the_money_add_up(rules, seed, seats):
    shoe, chooser = Shoe(rules, seed), random.Random(seed)
    seats -= seats % rules.first_hands
    for _ in range(4):
        game = Round(rules, shoe, [1 + seat // rules.first_hands for seat in range(seats)])
        while not game.over:
            game.act(chooser.choice(sorted(game.legal_actions)))
        hands = [hand for seat in range(seats) for hand in game.view_of(seat).hands]
        on_table = [*game.view.dealer, *(card for hand in hands for card in hand.cards)]
        assert Counter(on_table) == Counter(shoe.dealt[-len(on_table) :])
        paid = [
            e for e in game.events if isinstance(e, events.HandSettled | events.InsuranceSettled)
        ]
        assert game.nets == tuple(sum(e.net for e in paid if e.seat == at) for at in range(seats))
    assert pickle.loads(pickle.dumps(game)).nets == game.nets
