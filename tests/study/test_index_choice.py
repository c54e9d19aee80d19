import pytest

from twentyone import Action, read_rules
from twentyone.game.hand import Hand
from twentyone.game.plays import legal_plays
from twentyone.game.shown import Shown
from twentyone.strategy.count import read_count
from twentyone.strategy.indices import PUBLISHED
from twentyone.study.index_choice import indices_for, indices_note
from twentyone.study.strategy import read_strategy

HI_LO = read_count("hi-lo")


def plays_of_11_against_an_ace(source, game, counts):
    rules, hand = read_rules(game), Hand((6, 5))
    indices, chart = indices_for(source, rules, HI_LO), read_strategy("basic", rules)
    legal = legal_plays(hand, Shown.of(1), rules)
    return {indices.at(count, chart.choose)(hand, Shown.of(1), legal, rules) for count in counts}


def test_generated_indices_follow_the_rules_and_published_ones_stay_as_they_are():
    assert plays_of_11_against_an_ace("Generated", "european", range(-10, 11)) == {Action.HIT}
    assert plays_of_11_against_an_ace(None, "6D H17", range(11)) == {Action.DOUBLE}
    assert plays_of_11_against_an_ace("illustrious-18", "european", [1]) == {Action.DOUBLE}
    assert plays_of_11_against_an_ace("illustrious-18", "6D H17", [0]) == {Action.HIT}


@pytest.mark.parametrize("game", ["european", "H17", "2D", "ES", "charlie=5"])
def test_a_published_list_says_when_it_was_made_for_other_rules(game):
    rules = read_rules(game)
    assert "illustrious-18 and fab-4 were made for" in indices_note("both", rules)
    assert "fab-4 was made for" in indices_note(PUBLISHED["fab-4"], rules)
    assert indices_note("generated", rules) is None
    assert indices_note([{"hand": "16", "up": "T", "action": "stand", "index": 0}], rules) is None


@pytest.mark.parametrize("game", ["6D S17", "LS NDAS RSA 6:5 penetration=0.5"])
def test_no_note_where_the_published_list_fits(game):
    assert indices_note("both", read_rules(game)) is None
