import pytest

from twentyone import read_rules, trip
from twentyone.flow.lessons.evening import RISK, evening
from twentyone.text.errors import InputError

STRIP = read_rules("vegas-strip")


@pytest.mark.parametrize(("game", "hours"), [("vegas-strip", 3), ("switch", 2)])
def test_the_money_lasts_as_often_as_is_said(game, hours):
    """One standard error is 0.15 points, and one bet more or less moves the risk by about 1."""
    found = evening(read_rules(game), 10, hours)
    run = {"rules": game, "strategy": "simple", "trips": 20_000, "seed": 1, "workers": 1}
    played = trip(bankroll=found.bring, bet=10, hours=hours, **run)
    assert played.chance_broke == pytest.approx(RISK, abs=0.014)
    assert played.chance_ahead == pytest.approx(found.ahead, abs=0.025)


@pytest.mark.parametrize(("bet", "hours"), [(0, 3), ("ten", 3), (10, 25), (10, -1)])
def test_nonsense_is_refused(bet, hours):
    with pytest.raises(InputError, match=r"bet|hours"):
        evening(STRIP, bet, hours)
