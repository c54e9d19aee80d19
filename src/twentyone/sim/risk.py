"""What an edge and its variance mean for a bankroll.

`ev` and `sd` are per round, in the same money as the bankroll. The bankroll is taken to drift and
spread like Brownian motion, which is close so long as it is many times the largest bet.
"""

import math
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def n0(ev: float, sd: float) -> float | None:
    """The rounds after which the expected win equals one standard deviation."""
    return (sd / ev) ** 2 if ev > 0 and sd else None


def score(ev: float, sd: float) -> float | None:
    """The dollars that a $10,000 bankroll wins in 100 rounds at full Kelly."""
    return 1e6 * (ev / sd) ** 2 if ev > 0 and sd else None


def risk_of_ruin(ev: float, sd: float, bankroll: float) -> float:
    """The chance of ever losing the bankroll, playing on for ever at the same stakes."""
    if ev <= 0:
        return 1.0
    return math.exp(-2 * ev * bankroll / sd**2) if sd else 0.0


def bankroll_for(ev: float, sd: float, risk: float) -> float | None:
    return -math.log(risk) * sd**2 / (2 * ev) if ev > 0 else None


def risk_at_kelly(fraction: float) -> float:
    """The risk of ruin of bets fixed at this share of what Kelly gives for the first bankroll."""
    return math.exp(-2 / fraction)


def trip_risk(ev: float, sd: float, bankroll: float, rounds: float) -> float:
    """The chance of losing the bankroll at any point within so many rounds."""
    drift, spread = ev * rounds, sd * math.sqrt(rounds)
    if not spread:
        return float(drift <= -bankroll)
    ends_broke, mirrored = (-bankroll - drift) / spread, (-bankroll + drift) / spread
    if mirrored > -30:
        recovers = math.exp(-2 * ev * bankroll / sd**2) * _normal_cdf(mirrored)
    else:  # The same product, where its first factor would overflow and its second vanish.
        recovers = NormalDist().pdf(ends_broke) / -mirrored * (1 - 1 / mirrored**2)
    return min(1.0, _normal_cdf(ends_broke) + recovers)


def chance_ahead(ev: float, sd: float, rounds: float) -> float:
    return _normal_cdf(ev * math.sqrt(rounds) / sd) if sd else float(ev > 0)


def _normal_cdf(z: float) -> float:
    """By erfc, which keeps its precision far into the lower tail."""
    return math.erfc(-z / math.sqrt(2)) / 2
