import pytest

from twentyone import read_rules
from twentyone.exact.analysis import optimal_ev
from twentyone.exact.removal import effects_of_removal
from twentyone.game.cards import UPCARDS


@pytest.mark.parametrize("game", ["single-deck", "8D H17 DAS LS", "spanish-21", "pontoon 1D"])
def test_the_effects_are_those_of_whole_solves(game):
    rules = read_rules(game)
    whole = optimal_ev(rules, rules.shoe_without())
    effects = [optimal_ev(rules, rules.shoe_without([value])) - whole for value in UPCARDS]
    assert effects_of_removal(rules).betting == pytest.approx(effects, abs=1e-14)
