import json

import pytest

from twentyone.api.counts import counts
from twentyone.cli.counts import counts as command

PUBLISHED = {
    "hi-lo": 0.97,
    "ko": 0.98,
    "hi-opt-1": 0.88,
    "hi-opt-2": 0.91,
    "omega-2": 0.92,
    "zen": 0.96,
    "halves": 0.99,
    "red-7": 0.98,
}
EFFECTS = [0.0636, 0.0734, 0.0991, 0.1263, 0.0728, 0.0446, -0.0057, -0.0338, -0.0831, -0.0945]


def test_the_published_correlations_and_effects():
    result = counts()
    betting = {system.name: system.betting_correlation for system in result.counts}
    assert betting == pytest.approx(PUBLISHED, abs=0.02)
    effects = [100 * effect for effect in result.effects_of_removal.values()]
    assert effects == pytest.approx(EFFECTS, abs=5e-5)


def test_the_published_playing_efficiencies():
    # As Blackjack Apprenticeship reprints them, in the order of PUBLISHED.
    published = [0.51, 0.55, 0.61, 0.67, 0.67, 0.63, 0.56, 0.54]
    efficiencies = [system.playing_efficiency for system in counts().counts]
    assert efficiencies == pytest.approx(published, abs=0.02)


def test_a_side_count_of_aces_mends_the_betting_of_a_count_that_ignores_them():
    systems = {system.name: system for system in counts().counts}
    assert systems["hi-lo"].betting_correlation_with_aces is None
    assert systems["omega-2"].betting_correlation_with_aces == pytest.approx(0.99, abs=0.01)


@pytest.mark.parametrize("rules", ["6D", "five-card"])
def test_a_count_of_tens_is_perfect_for_insurance(rules):
    [tens] = counts(rules, "4 4 4 4 4 4 4 4 -9 4").counts
    assert tens.insurance_correlation == pytest.approx(1)


def test_the_command(capsys):
    command()
    assert "running count: ko from -20, red-7 from -12" in capsys.readouterr().out
    command(count="-1 -1 -1 -1 -1 0 0 0 1 1", json=True)
    [reverse] = json.loads(capsys.readouterr().out)["counts"]
    assert reverse["betting_correlation"] == -counts().counts[0].betting_correlation


def test_an_infinite_deck_cannot_be_counted():
    with pytest.raises(ValueError, match="infinite deck"):
        counts("infinite")
