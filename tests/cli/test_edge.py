import pytest

from twentyone import edge, read_rules
from twentyone.exact.played_game import PlayedGame
from twentyone.game.rules import FIELDS


def test_the_command_compares_each_rule(cli, monkeypatch):
    some = {name: FIELDS[name] for name in ("decks", "surrender", "rescue", "dealer_shows")}
    monkeypatch.setattr("twentyone.exact.played_game.FIELDS", some)  # All of them take seconds.
    result = edge(strategy="optimal", bet=10, compare=True)
    changes = {(row.rule, row.value): row for row in result.comparison}
    assert changes["decks", 1].ev == pytest.approx(0.001819343061)
    assert changes["surrender", "late"].change == pytest.approx(0.004028702361 - 0.003302680373)
    assert ("decks", 6) not in changes
    # One deck has a cut card of its own, which takes back a good part of its gain.
    saved = result.cost_per_hour - edge("1D", "optimal", bet=10).cost_per_hour
    assert changes["decks", 1].gain_per_hour == pytest.approx(saved)
    assert saved < 0.9 * 1000 * changes["decks", 1].change
    monkeypatch.setattr("twentyone.api.edge.edge", lambda *_, **__: result)
    assert f"+${saved:.2f}" in cli.text("edge", "--compare")


def test_a_comparison_leaves_out_what_would_clash_or_be_another_game():
    usual, pontoon = (
        {change[:2] for change in PlayedGame(read_rules(game), None).other_rules()}
        for game in ("6D", "pontoon")
    )
    assert {("hole_card", "none"), ("surrender", "early-10")} <= usual - pontoon
    assert {("surrender", "early"), ("five_card_trick", False)} <= pontoon
    assert not {"dealer_shows", "switch"} & {rule for rule, _ in usual | pontoon}


def test_the_command_lists_what_mimicking_the_dealer_costs(cli):
    text = cli.text("edge", "--strategy", "mimic", "--bet", 25, "--rules", "CSM")
    for part in ("6D S17 DAS CSM 3:2", "house edge     5.676%", "$141.89", "hard 16", "cheaper"):
        assert part in text
    assert "player's edge" in cli.text("edge", "--decks", 1)
    assert "did you mean 'basic'" in cli.refusal("edge", "--strategy", "basik")
