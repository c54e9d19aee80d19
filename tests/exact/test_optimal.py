"""The table of best plays that `simulate` looks up, against the solver asked about each hand."""

from itertools import combinations_with_replacement

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.cases import any_game
from twentyone import Action, advise, edge, read_rules, simulate
from twentyone.game.cards import VALUES
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import legal_plays
from twentyone.game.shown import ACE_UP
from twentyone.study.advice import advise_played
from twentyone.study.strategy import Optimal

CORNER = "free-bet ENHC max_doubles=3 rescue=true"


def choices_after_a_double(rules, up):
    """Of hands that were dealt, and of the second hands of splits, with one card hit or none."""
    twos = [Played(Hand(cards)) for cards in combinations_with_replacement(VALUES, 2)]
    split = Played(Hand((4, 4))).split(rules)[1]
    twos += [split._replace(hand=split.hand.plus(value)) for value in VALUES]
    for played in twos + [one._replace(hand=one.hand.plus(2)) for one in twos[-10:]]:
        if Action.DOUBLE in legal_plays(played.hand, up, rules, rules.max_hands):
            for value in (2, 4, 5, 6):
                doubled = played.doubled(rules)._replace(hand=played.hand.plus(value))
                if len(legal := legal_plays(doubled.hand, up, rules, rules.max_hands, 1)) > 1:
                    yield doubled, legal


@settings(max_examples=4)
@given(
    any_game(
        dealer_shows=st.just(1),
        decks=st.just(6),
        double_on=st.just("any"),
        rescue=st.just(True),
        free_doubles=st.just(True),
        max_hands=st.integers(2, 4),
    )
)
@example(read_rules(CORNER))
@example(read_rules(CORNER + " OBO double_any_cards=true"))
def test_a_stake_is_played_alike_however_the_hand_came_by_it(rules):
    for played, legal in choices_after_a_double(rules, ACE_UP):
        ev = advise_played(rules, played, ACE_UP, hands=1 + played.extra).ev
        assert ev[Optimal(rules).choose(played, ACE_UP, legal, rules)] > max(ev.values()) - 1e-12


def test_a_free_hand_that_doubles_on_three_cards_is_worth_what_it_is_on_two():
    rules = read_rules("free-bet infinite rescue=true double_any_cards=true")
    short, long = (advise(rules, hand, 6, free=True, doubles=1) for hand in ("8 4 7", "8 2 2 7"))
    assert long.ev == pytest.approx(short.ev)


def test_simulate_and_edge_give_one_figure():
    played = simulate(f"{CORNER} infinite", "optimal", rounds=1e5, seed=1, workers=1)
    exact = edge(played.rules, "optimal").ev
    assert played.ev == pytest.approx(exact, abs=4 * played.standard_error)
    assert played.standard_error < 1e-5
