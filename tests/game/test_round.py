import copy
import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cases import any_game, any_rules, reference
from twentyone import EmptyShoeError, IllegalActionError, Round, Rules, Shoe, read_rules
from twentyone.game import events
from twentyone.game.cards import composition, shoe_without


def play(cards, actions="", rules=None, **options):
    """Plays a stacked round at a bet of 10, checking that it takes every card and no more."""
    shoe = Shoe.stacked(cards)
    game = Round(read_rules(rules), shoe, bet=10, **options)
    for action in actions.split():
        if action.startswith("!"):
            before = game.view, game.events
            with pytest.raises(IllegalActionError):
                game.act(action[1:])
            assert (game.view, game.events) == before
        else:
            game.act(action)
    assert game.over
    assert sum(shoe.remaining) == 0
    return game


def hands_of(game):
    return [hand for seat in range(len(game.seats)) for hand in game.view_of(seat).hands]


def random_rounds(rules, seed, rounds=25, **options):
    shoe, chooser = Shoe(rules, seed), random.Random(seed)
    for _ in range(rounds):
        game = Round(rules, shoe, bet=10, **options)
        for _ in range(100):
            if game.over:
                break
            legal = sorted(game.legal_actions)
            game.act("split" if "split" in legal else chooser.choice(legal))
        yield shoe, game


@pytest.mark.parametrize("row", reference("rounds.csv"), ids=lambda row: row["why"])
def test_reference_rounds(row):
    assert play(row["cards"], row["actions"], row["rules"]).net == Fraction(row["net"])


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "net"),
    [
        ("ENHC", "A 9 K", "", 15),
        ("ENHC", "T T 6 K", "hit", -10),
        ("ENHC", "T A 6 K K", "insure hit", 0),
        ("ENHC LS", "T T 6 5", "surrender", -5),
        ("ENHC LS", "T T 6 A", "surrender", -10),
        ("ENHC LS", "T 9 6", "surrender", -5),
        ("ENHC ES", "T T 6", "surrender", -5),
        ("ENHC ES", "T A 6 9", "decline decline !surrender stand", -10),
        ("ENHC ES insurance=false", "T A 6", "!decline surrender", -5),
        ("ENHC charlie=3", "2 T 3 4 A", "hit", -10),
        ("ENHC charlie=3", "2 T 3 4 5", "hit", 10),
        ("OBO", "T T 2 K A", "double", -10),
        ("OBO", "T T 2 K 5", "double", -20),
        ("OBO", "T T 2 K", "hit", -10),
        ("ES10", "T A 6 9", "!surrender decline !surrender stand", -10),
        ("ES10", "T T 6 A", "surrender", -5),
        ("ES", "T 9 6 9", "!decline surrender", -5),
        ("LS", "8 9 8 9 T T", "split !surrender stand stand", 0),
        ("HSA", "A 6 A T 5 5 9 K", "split double stand", 30),
        ("charlie=3", "2 6 3 T 4", "double", 20),
        ("max_cards=2", "8 T 8 2", "", 10),
        ("ace=11 H17", "T A 8 6", "decline stand", 10),
        ("ace=11", "T A 2 A", "decline stand", 10),
    ],
)
def test_corners_of_the_rules(rules, cards, actions, net):
    assert play(cards, actions, rules).net == net


@pytest.mark.parametrize(
    ("bankroll", "cards", "actions"),
    [
        (19, "5 9 5 T 9", "!double !split hit stand"),
        (14, "T A 9 8", "!insure stand"),
        (29, "8 9 8 T 8 3", "split !split stand !double stand"),
    ],
)
def test_nothing_is_offered_that_the_bankroll_cannot_cover(bankroll, cards, actions):
    assert play(cards, actions, bankroll=bankroll).staked <= bankroll


def test_an_illegal_action_names_the_legal_ones():
    game = Round(Rules(), Shoe.stacked("4 9 3 9 4"))
    game.act("hit")
    with pytest.raises(ValueError, match="cannot double on 4 3 4 against 9; you may stand or hit"):
        game.act("double")


def test_a_stacked_shoe_that_runs_out_raises_every_time():
    game = Round(Rules(), Shoe.stacked("4 9 3 9"))
    for _ in range(2):
        with pytest.raises(EmptyShoeError):
            game.act("hit")


@pytest.mark.parametrize("bet", [0, -5, "ten", float("nan"), float("inf"), None, True])
def test_a_bet_must_be_a_positive_number(bet):
    with pytest.raises(ValueError, match="bet"):
        Round(Rules(), Shoe(), bet=bet)


def test_a_float_bet_means_what_it_says():
    assert Round(Rules(), Shoe.stacked("A 9 K 7"), bet=0.1).net == Fraction(3, 20)


def test_neither_the_view_nor_the_events_depend_on_the_hole_card():
    one, other = (Round(Rules(), Shoe(on_top=f"T♠ 9♠ 6♠ {hole}")) for hole in "2K")
    assert (one.view, one.events) == (other.view, other.events)
    assert one.view.unseen == shoe_without(6, [10, 9, 6])


@given(any_rules(), st.integers(0, 2**32))
def test_every_round_ends_and_its_money_adds_up(rules, seed):
    for _, game in random_rounds(rules, seed):
        assert game.over
        settled = events.HandSettled | events.InsuranceSettled
        assert game.net == sum(event.net for event in game.events if isinstance(event, settled))
        view = game.view
        assert game.staked == view.insurance + sum(hand.stake for hand in view.hands)
        assert len(view.hands) <= rules.max_hands
        for hand in view.hands:
            most = rules.blackjack_payout if hand.outcome == "blackjack" else 1
            assert -hand.stake <= hand.net <= most * hand.stake


@given(any_game(decks=st.sampled_from([1, 2])), st.integers(0, 2**32))
def test_no_card_is_made_or_lost(rules, seed):
    for shoe, game in random_rounds(rules, seed):
        on_table = [*game.view.dealer, *(card for hand in hands_of(game) for card in hand.cards)]
        assert Counter(on_table) == Counter(shoe.dealt[-len(on_table) :])
        assert Counter(shoe.dealt) <= Counter(rules.deck * rules.decks)
        out = composition(card.value for card in shoe.dealt)
        assert tuple(map(sum, zip(out, shoe.remaining, strict=True))) == rules.shoe_without()


@given(any_game(), st.integers(0, 2**32), st.integers(10, 45))
def test_a_player_never_loses_more_than_the_bankroll(rules, seed, bankroll):
    bankroll *= rules.first_hands
    for _, game in random_rounds(rules, seed, bankroll=bankroll):
        assert -game.net <= game.staked <= bankroll


def test_a_table_that_pays_in_cents_rounds_each_payment_and_a_copy_does_too():
    game = Round("6D", Shoe.stacked("A A K 5"), bet="10.25", in_cents=True)
    game = copy.deepcopy(game)
    game.act("insure")
    assert game.net == Fraction("15.38") - Fraction("5.13")
