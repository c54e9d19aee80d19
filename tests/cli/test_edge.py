import pytest


def test_the_command_compares_each_rule(cli):
    result = cli.json("edge", "--compare", "--strategy", "optimal")
    changes = {(row["rule"], row["value"]): row for row in result["comparison"]}
    assert changes["decks", 1]["ev"] == pytest.approx(0.001819343061)
    assert changes["surrender", "late"]["change"] == pytest.approx(0.004028702361 - 0.003302680373)
    assert ("decks", 6) not in changes
    text = cli.text("edge", "--compare", "--strategy", "optimal", "--bet", 10)
    assert "-$13.60" in text  # 6:5


def test_the_command_lists_what_mimicking_the_dealer_costs(cli):
    text = cli.text("edge", "--strategy", "mimic", "--bet", 25)
    for part in ("6D S17 DAS 3:2", "house edge     5.676%", "$141.89", "hard 16", "cheaper"):
        assert part in text
    assert "player's edge" in cli.text("edge", "--decks", 1)
    assert "did you mean 'basic'" in cli.refusal("edge", "--strategy", "basik")
