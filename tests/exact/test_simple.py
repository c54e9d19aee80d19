from itertools import combinations_with_replacement

import pytest

from twentyone import chart, edge
from twentyone.exact.analysis import chart_ev, full_shoe
from twentyone.exact.simple import most_steps, simple_chart, simple_steps
from twentyone.game.cards import SPADES, VALUES
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import Action, legal_plays
from twentyone.game.rules_file import read_rules
from twentyone.game.shown import columns
from twentyone.strategy.rows import LOW_ROWS, row_for
from twentyone.strategy.simple import chart_of, step_for
from twentyone.words.simple import steps_in_words

GAMES = ["vegas-strip", "european", "five-card", "spanish-21 max_doubles=3", "free-bet"]
GAMES += ["pontoon dealer_shows=1 LS", "double-exposure"]


@pytest.mark.parametrize(
    ("game", "most"),
    [
        *[("vegas-strip", 0.0017), ("european", 0.0025), ("spanish-21", 0.003)],
        *[("free-bet", 0.0015), ("pontoon", 0.0015), ("double-exposure", 0.0025)],
    ],
)
def test_a_few_steps_cost_little_and_the_cost_is_the_solvers(game, most):
    simple = chart(game, "simple")
    assert len(simple.steps) <= most_steps(simple.rules)
    solved = chart_ev(simple.rules, full_shoe(simple.rules), simple.chart)
    assert simple.cost == pytest.approx(edge(game).ev - solved, abs=1e-15)
    assert 0 < simple.cost < most


@pytest.mark.parametrize("game", GAMES)
def test_the_chart_plays_every_hand_as_the_steps_say(game):
    rules = read_rules(game)
    steps, charted = simple_steps(rules), simple_chart(rules)
    stakes = [(2, 0, 0), (2, 0, 1), (3, 0, 0), (3, 1, 0), (4, 0, 0), (4, 1, 0), (5, 0, 1)]
    for size, doubles, free in stakes:
        for values in combinations_with_replacement(VALUES, size):
            played = Played(Hand(values), doubles, free=free, suit=SPADES * (values[0] == 7))
            for up in columns(rules)[:: size - 1] if sum(values) < 21 else ():
                legal = legal_plays(played.hand, up, rules, doubles=doubles)
                row = row_for(played, legal, rules)
                if len(legal) > 1 and row not in LOW_ROWS:
                    step = step_for(steps, row, up, legal, rules)
                    otherwise = Action.STAND if doubles and Action.STAND in legal else Action.HIT
                    wanted = step.action if step else otherwise
                    assert charted.choose(played, up, legal, rules) is wanted, (played, up)


def test_every_step_earns_its_place():
    rules = read_rules("vegas-strip")
    steps, whole = simple_steps(rules), chart_ev(rules, full_shoe(rules), simple_chart(rules))
    for step in steps:
        without = chart_of([other for other in steps if other != step], rules)
        assert chart_ev(rules, full_shoe(rules), without) < whole - 2e-4


def test_the_steps_follow_the_rules():
    def plays(game):
        return {step.action for step in simple_steps(read_rules(game))}

    assert plays("five-card") == {"stand"}
    assert plays("vegas-strip") - plays("european") == {"surrender"}
    raises = [step for step in chart("european", "simple").steps if step.action != "stand"]
    assert not any("A" in step.up for step in raises)


def test_the_words():
    words = steps_in_words(chart("vegas-strip", "simple"))
    assert words[0] == "Split aces and 8s."
    assert "Surrender hard 15 or 16 against 10 or ace." in words
    assert "Stand on hard 17 or more." in words
    assert words[-1] == "Otherwise, hit."
    assert steps_in_words(chart("spanish-21", "simple"))[0] == (
        "Once you have doubled: rescue hard 12 to 16 against 8 to ace; otherwise stand."
    )
    exposed = steps_in_words(chart("double-exposure", "simple"))
    assert "Against a dealer who must stand, stand as soon as you are ahead." in exposed
    assert "Double hard 10 or 11 against hard 4 to 8 and soft 12 to 16." in exposed
    assert "hit any soft total" in steps_in_words(chart("pontoon", "simple"))[0]
    assert steps_in_words(chart("five-card", "simple")) == [
        "Stand on hard 12 or more.",
        "Otherwise, hit.",
    ]


def test_the_command_gives_the_steps_with_the_chart(cli):
    text = cli.text("chart", "--rules", "vegas-strip", "--strategy", "Simple")
    assert "1. Split aces and 8s." in text
    assert "lose 0.462%" in " ".join(text.split())
    result = cli.json("chart", "--rules", "vegas-strip", "--strategy", "simple")
    assert result["steps"][0]["numbers"] == [1, 8]
    assert result["chart"]["pair 8"] == ["P"] * 10
