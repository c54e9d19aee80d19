"""How much money an evening of flat bets takes, and how it is likely to end."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from math import inf, sqrt

from twentyone.api.simulate import simulate
from twentyone.game.rules import Rules
from twentyone.risk.ruin import Walk
from twentyone.study.cut_card import shoe_ev
from twentyone.study.pace import table_pace
from twentyone.text.numbers import Number, positive

RISK = 0.05
"""The share of evenings on which the money may run out early."""
MOST_HOURS = 24
MOST_BET = 10**5
_STRATEGY = "simple"
_ROUNDS, _SEED = 10**6, 21


@dataclass(frozen=True)
class Evening:
    """In money. `bring` lasts on all but `RISK` of evenings.

    The other figures are for playing every round. The result is between `low` and `high` on all
    but `2 * RISK` of evenings, and `ahead` is the chance that it is a win.
    """

    rounds: int
    bring: float
    mean: float
    low: float
    high: float
    ahead: float


def evening(rules: Rules, bet: Number, hours: Number) -> Evening:
    """For the simple strategy: its EV through whole shoes, and the spread of simulated rounds.

    The `bet` is on each hand.
    """
    stake, time = float(positive("bet", bet, MOST_BET)), float(positive("hours", hours, MOST_HOURS))
    rounds = max(1, round(time * table_pace(hands=rules.first_hands)))
    ev, sd = (rules.first_hands * figure for figure in _ev_and_sd(rules))
    drift, spread = ev * rounds, sd * sqrt(rounds)
    bets = next(bets for bets in count(1) if Walk(drift, spread, bets).ruin <= RISK)
    walk = Walk(drift, spread, inf)
    low, high = (stake * walk.quantile(share) for share in (RISK, 1 - RISK))
    return Evening(rounds, stake * bets, stake * drift, low, high, walk.chance_above(0))


@lru_cache(maxsize=64)
def _ev_and_sd(rules: Rules) -> tuple[float, float]:
    played = simulate(rules, _STRATEGY, _ROUNDS, _SEED, workers=1, adjust_luck=False)
    return shoe_ev(rules, _STRATEGY), played.sd
