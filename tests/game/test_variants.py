from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cases import any_game, reference
from tests.game.test_round import hands_of, play, random_rounds
from twentyone import InputError, Round, Shoe, read_rules
from twentyone.game import events
from twentyone.game.hand import Hand
from twentyone.game.payout import Duty, Played, duty, settle
from twentyone.game.plays import dealer_hits


@pytest.mark.parametrize(
    "row",
    reference("variant-rounds.csv") + reference("open-rounds.csv"),
    ids=lambda row: row["why"],
)
def test_reference_rounds(row):
    rules = f"{row['game']} {row['rules']}"
    assert play(row["cards"], row["actions"], rules).net == Fraction(row["net"])


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "net"),
    [
        ("spanish-21", "2 9 2 9 2 3 3 4 5", "hit hit hit hit hit", 30),
        ("spanish-21", "6s 9 7s 9 8s", "double", 20),
        ("spanish-21", "2 9 3 9 4 5 7", "hit hit double", 20),
        ("spanish-21", "7s 9 7h 9 7s 7s 7h 7h", "split hit hit", 30 + 20),
        ("spanish-21", "6h 9 7s 9 8", "hit", 15),
        ("spanish-21", "8 9 8 9 3 2 K", "split double surrender stand", -10),
        ("spanish-21", "5 A 6 K", "decline", -10),
        ("spanish-21 ES", "5 K 6 9 2", "decline double surrender", -10),
        ("spanish-21 ENHC", "5 K 6 K", "double", 20),
        ("spanish-21 ENHC", "A K K", "", 15),
        ("spanish-21 ENHC", "5 K 6 2", "double surrender", -10),
        ("spanish-21 OBO", "8 K 8 K 3 2 A", "split stand double surrender", -10),
        ("spanish-21 charlie=5", "2 9 3 9 4 5 7", "hit hit hit", 15),
        ("long_21_bonuses=yes", "2 9 3 2 4 5 7 K", "hit hit hit", 0),
        ("max_doubles=2", "2 6 3 K 2 K K", "double !surrender double", 40),
        ("max_doubles=2 D10", "4 6 6 K 2 K", "double", 20),
        ("free-bet", "A 6 K 6", "", 15),
        ("free-bet", "4 K 4 K 6 8 4 K K", "split double split stand stand", -10),
        ("free-bet", "4 7 4 K K 6 K", "split stand double", -10 + 20),
        ("free-bet ties=dealer", "K 6 K K 6", "stand", 0),
        ("free-bet max_doubles=2", "4 K 5 K 2 2", "double double", -30),
        ("free-bet rescue=yes", "4 K 5 K 2", "double surrender", -5),
        ("free-bet ENHC", "5 K 6 9 A", "double", -10),
        ("double-exposure insurance=yes", "9 A 9 K", "insure", 0),
        ("dealer_shows=2 ES", "9 K 9 A", "surrender", -5),
        ("dealer_shows=2 ES10", "K 5 6 A", "surrender", -5),
        ("pontoon", "2 2 3 2 2 4 5 3 4 5", "hit hit hit", -10),
        ("pontoon", "K 2 K 2 A A", "split", 40),
        ("pontoon", "A K A 9 2 6 K", "split !stand hit stand", 10),
        ("pontoon NHSA", "A K A 9 2 3", "split", -20),
        ("switch", "K 9 A K 9 K", "insure decline", -10),
        ("switch ENHC", "A 9 K 9 K A", "switch stand", -20),
        ("switch LS", "K 6 K 6 K 9", "switch stand surrender", 5),
    ],
)
def test_corners_and_mixes(rules, cards, actions, net):
    assert play(cards, actions, rules).net == net


def test_what_is_free_needs_no_bankroll():
    game = play("8 6 8 K 3 K K K", "split double !double stand", "free-bet", bankroll=10)
    assert (game.staked, game.net) == (10, 30)
    assert [(hand.stake, hand.free) for hand in game.view.hands] == [(20, 10), (10, 10)]


def test_a_suit_that_is_needed_and_not_given_is_named():
    game = Round("spanish-21", Shoe.stacked("6h 9 7 9 8h"))
    for _ in range(2):
        with pytest.raises(InputError, match="6♥ 7 8♥ depends on suits"):
            game.act("hit")


def test_a_spanish_shoe_has_no_pip_tens():
    rules = read_rules("spanish-21")
    assert (sum(Shoe(rules).remaining), rules.cut) == (288, 216)
    assert Shoe(rules, on_top="T").draw().rank in "JQK"
    with pytest.raises(InputError, match="no T♠"):
        Shoe(rules, dealt="Ts")
    with pytest.raises(InputError, match="no T♥"):
        Round(rules, Shoe.stacked("10h 9 K 9"))


@pytest.mark.parametrize(
    ("rules", "text"),
    [("Spanish 21", "spanish-21 6D H17 DAS 3:2"), ("free-bet 8D LS", "free-bet 8D H17 DAS LS 3:2")],
)
def test_a_variant_is_written_by_its_name(rules, text):
    assert str(read_rules(rules)) == text


@given(any_game(), st.integers(0, 2**32))
def test_the_money_adds_up_and_only_real_stakes_are_lost(rules, seed):
    for _, game in random_rounds(rules, seed):
        settled = events.HandSettled | events.InsuranceSettled
        assert game.net == sum(event.net for event in game.events if isinstance(event, settled))
        insured = sum(game.view_of(seat).insurance for seat in range(len(game.seats)))
        assert game.staked == insured + sum(hand.stake - hand.free for hand in hands_of(game))
        for hand in hands_of(game):
            assert hand.stake == 10 * 2**hand.doubles <= 10 * 2**rules.max_doubles
            most = {"blackjack": rules.blackjack_payout, "bonus": 3, "trick": 2}.get(
                hand.outcome, 1
            )
            assert hand.free - hand.stake <= hand.net <= most * hand.stake


_values = st.lists(st.integers(1, 10), min_size=12, max_size=12)


@given(any_game(), _values, _values, st.integers(2, 5), st.integers(0, 2), st.booleans())
def test_cards_that_the_dealer_leaves_undrawn_could_not_change_the_money(
    rules, mine, dealers, length, doubles, extra
):
    dealer = Hand()
    while dealer_hits(dealer, rules) and len(dealer.values) < len(dealers):
        dealer = dealer.plus(dealers[len(dealer.values)])
    for surrendered in (False, True):
        played = Played(Hand(tuple(mine[:length]), extra), doubles, surrendered, extra)
        owed = duty(played, rules)
        drawn = {Duty.NOTHING: 2 if rules.hole_card == "peek" else 1, Duty.SECOND_CARD: 2}
        cut_short = Hand(dealer.values[: drawn.get(owed)])
        assert settle(played, cut_short, rules)[1] == settle(played, dealer, rules)[1]


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ("pontoon insurance=true", "insurance"),
        ("pontoon ES10", "early-10"),
        ("double-exposure ENHC", "hole card"),
        ("switch ES", "early"),
    ],
)
def test_a_mix_that_makes_no_sense_is_refused_by_name(rules, named):
    with pytest.raises(InputError, match=named):
        read_rules(rules)


def test_a_view_tells_nothing_of_the_cards_that_are_face_down():
    one, other = (Round("pontoon", Shoe.stacked(c)) for c in ("K 5 9 6 7 8", "K 8 9 7 6 5"))
    assert (one.view, one.events) == (other.view, other.events)
    assert (one.view.up, one.view.face_down) == (None, 2)
