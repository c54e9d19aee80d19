"""Hands as players say them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from twentyone import InputError, Rules, advise, read_rules
from twentyone.exact.basic import basic_cells
from twentyone.game.shown import COLUMN_NAMED, Shown
from twentyone.strategy.rows import ROW_NAMED
from twentyone.study.typed_hand import hand_and_shown, read_hand, read_shown, ways_to_show


@pytest.mark.parametrize(
    ("said", "hand", "up"),
    [
        ("16 10", "hard 16", "T"),
        ("hard 16 v T", "hard 16", "T"),
        ("H16vT", "hard 16", "T"),
        ("Soft 18 VS. 9", "soft 18", "9"),
        ("s18 against the dealer's ace", "soft 18", "A"),
        ("10 6", "hard 10", "6"),
        ("11 11", "hard 11", "A"),
        ("8s 10", "8 8", "T"),
        ("pair of eights versus a ten", "8 8", "T"),
        ("aces v 6", "A A", "6"),
        ("K6 v T", "T 6", "T"),
        ("10,6,10", "T 6", "T"),
        ("A-7 v 9", "A 7", "9"),
        ("88 A", "8 8", "A"),
        ("22 5", "2 2", "5"),
        ("102 4", "T 2", "4"),
        ("8s 8h Qd", "8 8", "T"),
    ],
)
def test_a_hand_is_read_as_it_is_said(said, hand, up, cli):
    advice = advise(None, said)
    assert (advice.hand, advice.up, advice.by_total) == (hand, up, hand in ROW_NAMED)
    assert cli.json("advise", *said.split()) == cli.json("advise", said) == advice.to_dict()


@pytest.mark.parametrize(
    ("game", "said", "hand", "up"),
    [
        ("double-exposure", "T8 v T9", "T 8", "T 9"),
        ("double-exposure", "T8 K9", "T 8", "T 9"),
        ("double-exposure", "10 8 a 6", "T 8", "A 6"),
        ("double-exposure", "5 4 3 hard 9", "5 4 3", "hard 9"),
        ("double-exposure", "16 11", "hard 16", "hard 11"),
        ("double-exposure", "8s vs soft 17", "8 8", "soft 17"),
        ("pontoon", "T5", "T 5", ""),
        ("pontoon", "10 5", "T 5", ""),
        ("pontoon", "8h 5s 2d", "8 5 2", ""),
        ("pontoon", "soft 18 against the dealer", "soft 18", ""),
    ],
)
def test_the_dealer_shows_as_many_cards_as_the_game_has_it(game, said, hand, up):
    advice = advise(game, *hand_and_shown(read_rules(game), *said.split()))
    assert (advice.hand, advice.up) == (hand, up)
    assert advise(game, said) == advice == advise(game, hand, up or None)


@pytest.mark.parametrize(("hand", "up"), [("hard 15", "hard 11"), ("pair 3", "hard 8")])
def test_a_dealers_total_gets_the_evs_that_basic_weighs(hand, up):
    rules = Rules(dealer_shows=2)  # Here her likeliest two cards alone would give another play.
    cell = basic_cells(rules)[ROW_NAMED[hand], COLUMN_NAMED[up]]
    assert dict(advise(rules, hand, up).ev) == pytest.approx(dict(cell.ev), abs=1e-12)


def test_a_soft_21_that_may_draw_or_was_switched_is_not_taken_for_a_blackjack():
    assert advise("pontoon", "soft 21").best == advise("pontoon", "A 5 5").best == "double"
    by_total, by_cards = (advise("switch", hand, 7, switched=True) for hand in ("soft 21", "A T"))
    assert by_total.ev["stand"] == pytest.approx(by_cards.ev["stand"])


def test_a_dealers_total_is_made_of_the_cards_that_are_left():
    game, seen = "1D dealer_shows=2", "5 5 5"
    assert advise(game, "T 5", "hard 7", seen).ev == advise(game, "T 5", "4 3", seen).ev


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "give your hand"),
        (("16",), "give your hand"),
        (("T 2", "3 6"), "one card"),
        (("16", "v", "A", "6"), "one card"),
        (("soft 11", "6"), "soft totals go from 12"),
        (("hard 25", "6"), "bust"),
        (("T8", "9", "--rules", "double-exposure"), "shows two cards"),
        (("T8", "--rules", "double-exposure"), "both of the dealer's cards"),
        (("T 5", "6", "--rules", "pontoon"), "shows no card"),
        (("hard", "15", "T", "--rules", "pontoon"), "shows no card"),
    ],
)
def test_what_is_unclear_is_refused(words, message, cli):
    assert message in cli.refusal("advise", *words)


@given(st.text("AKTahsv 0168-,'♠", max_size=12), st.integers(0, 2))
def test_any_text_is_read_or_refused(text, shows):
    rules = Rules(dealer_shows=shows)
    try:
        hand, up = hand_and_shown(rules, text)
        assert {len(cards) for cards in ways_to_show(read_shown(up, rules))} == {shows}
        read_hand(hand)
    except InputError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize("game", ["1D LS", "european", "ES", "spanish-21", "free-bet"])
@pytest.mark.parametrize(("row", "up"), [("hard 16", 10), ("soft 18", 1), ("hard 11", 1)])
def test_a_total_gets_the_evs_that_basic_weighs(game, row, up):
    cell = basic_cells(read_rules(game))[ROW_NAMED[row], Shown.of(up)]
    assert advise(game, row, up).ev == pytest.approx(dict(cell.ev), abs=1e-12)


def test_without_suits_a_bonus_draw_is_the_mean_over_them_and_says_so():
    unknown = advise("spanish-21", "6 7", 6)
    each = [advise("spanish-21", f"6{a} 7{b}", 6) for a in "cdhs" for b in "cdhs"]
    assert unknown.ev["hit"] == pytest.approx(sum(one.ev["hit"] for one in each) / len(each))
    assert unknown.mean_over_suits
    assert not any(one.mean_over_suits for one in each)
