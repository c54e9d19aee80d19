import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import any_game
from tests.exact.every_deal import seen_leaving
from twentyone import Action, EmptyShoeError, InputError, Rules
from twentyone.api.advise import advise
from twentyone.game.cards import DECK, parse_values


def test_the_best_play_and_its_margin():
    advice = advise(Rules(), "T 6", "T")
    assert advice.best == "hit"
    assert advice.margin == pytest.approx(0.540954439019 - 0.534675562453)
    assert advice.insurance is None
    assert list(advice.dealer) == ["17", "18", "19", "20", "21", "bust"]


def test_cards_may_be_written_in_any_way():
    assert advise(None, "k,6", "10", "5 j") == advise("6D", [10, 6], 10, ["5", "T"])


def test_insurance_is_priced_from_the_cards_left():
    assert advise("1D", "9 9", "A").insurance == pytest.approx(16 / 49 - 33 / 49 / 2)
    assert advise("1D", "9 9", "A", "2 3").insurance > 0
    assert advise("1D insurance=false", "9 9", "A").insurance is None
    assert advise("1D", "9 5 4", "A").insurance is None


def test_early_surrender_is_weighed_before_the_peek():
    advice = advise("ES", "T 4", "T")
    assert advice.best == "surrender"
    assert advice.ev["hit"] == advise(None, "T 4", "T").ev["hit"] > advice.ev["surrender"] == -0.5
    assert advice.ev["decline"] == pytest.approx(advise("OBO", "T 4", "T").ev["hit"])
    assert advice.margin == pytest.approx(-0.5 - advice.ev["decline"])
    assert advise("ES", "T 3", "T").best == advise("LS", "T 4", "T").best == "hit"


def test_late_surrender_with_no_hole_card_loses_all_to_a_blackjack():
    assert advise("1D LS ENHC", "9 7", "A").ev["surrender"] == pytest.approx(-0.5 - 16 / 49 / 2)


def test_a_blackjack_and_a_21_can_only_stand():
    assert advise(None, "A K", "A").ev == {"stand": pytest.approx(1.5)}
    assert advise("1D ENHC", "A K", "A").ev == {"stand": pytest.approx(1.5 * 34 / 49)}
    assert advise(None, "7 7 7", "6").margin is None


def test_a_seen_blackjack_leaves_only_the_questions_that_come_first():
    assert advise("double-exposure", "6 5", "T A").ev == {"stand": -1}
    assert advise("double-exposure", "A K", "T A").ev == {"stand": 1}
    advice = advise("ES dealer_shows=2", "6 5", "A T")
    assert (advice.best, advice.margin, advice.insurance) == ("surrender", 0.5, 1)
    assert advise("dealer_shows=2", "6 5", "A 9").insurance == -0.5


def test_a_hand_may_have_to_hit_after_a_double():
    advice = advise("pontoon", "5 4 2", doubles=1)
    assert (list(advice.ev), advice.margin) == (["hit"], None)
    assert list(advice.dealer)[-2:] == ["trick", "bust"]
    early = advise("pontoon double_any_cards=false", "5 4 2 6", doubles=1)
    assert early.ev == advise("pontoon", "5 4 2 6", doubles=1).ev


def test_a_split_hand_has_a_split_hands_plays():
    split_21 = advise(None, "A K", "6", after_split=True)
    assert split_21.ev == {"stand": pytest.approx(1 - split_21.dealer["21"])}
    assert list(advise("RSA", "A A", "6", after_split=True).ev) == ["stand", "split"]
    assert list(advise("LS NDAS", "8 3", "6", after_split=True).ev) == ["stand", "hit"]
    assert list(advise(None, "5 A", "6", after_split=True).ev) == ["stand", "hit", "double"]


def test_a_resplit_has_only_the_hands_that_are_left():
    for hands in (2, 3):
        first_split = advise(Rules(max_hands=5 - hands), "8 8", "6", "8").ev["split"]
        assert advise(None, "8 8", "6", "8", hands=hands).ev["split"] == first_split
    assert "split" not in advise(None, "8 8", "6", hands=4).ev


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((None, "T", "6"), "at least two cards"),
        ((None, "T 6", "6 6"), "one card"),
        ((None, "hard 3", "6"), "hard totals go from 4"),
        ((None, "T X", "6"), "not a card"),
        ((None, "T T 5", "6"), "bust at 25"),
        (("five-card", "A A", "6"), "bust at 22"),
        (("1D", "A A A", "A", "A"), "only 4 aces, not 5"),
        (("INFINITE", "T 6", "6", "5"), "infinite deck"),
        (("charlie=3", "2 2 2 2", "6"), "charlie makes it stand at 3"),
        (("five_card_trick=true", "A A 2 2 2 2", "6"), "five_card_trick makes it stand at 5"),
        (("double-exposure", "5 4 3", "A T"), "is a blackjack"),
        ((None, [10, 6]), "shows one card"),
        (("max_hands=1", "8 2", "6", "", True), "no splitting"),
        ((None, "A 2 3", "6", "", True), "only one card"),
        (("1D", "9 9", "A", seen_leaving(parse_values("99ATTT"), 1)), "dealer has blackjack"),
    ],
)
def test_a_hand_that_cannot_be_advised_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        advise(*arguments)


def test_a_short_shoe_is_answered_only_if_it_is_sure_to_last():
    assert advise("1D", "T 9", "T", seen_leaving(parse_values("T9T 88"), 1)).ev["stand"] == 1
    with pytest.raises(EmptyShoeError, match="2 cards left could run out before the dealer"):
        advise("1D", "T 9", "2", seen_leaving(parse_values("T92 33"), 1))


@settings(max_examples=40)
@given(
    any_game(decks=st.just(1), pip_tens=st.just(True)),
    st.permutations(DECK),
    st.integers(5, 30),
    st.integers(2, 3),
)
def test_any_position_gets_sound_figures_or_a_refusal(rules, deck, left, size):
    try:
        advice = advise(rules, deck[2 : 2 + size], deck[: rules.dealer_shows], deck[left:])
    except (InputError, EmptyShoeError):
        return
    assert sum(advice.dealer.values()) == pytest.approx(1)
    assert all(-32 <= ev <= 64 for ev in advice.ev.values())
    assert advice.best in advice.ev
    assert advice.best is not Action.DECLINE
