"""The SCORE of a game: that of its best ramp at a given spread, whatever the money."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from twentyone.risk.best_ramp import ideal_bets, only_from
from twentyone.risk.estimate import Estimate
from twentyone.risk.ledger import Ledger


def best_ev_over_sd(ledger: Ledger, spread: float, plays: Callable[[int], bool]) -> Estimate | None:
    """Of the best bets, on all spots together, at the counts that `plays` allows, if any came up.

    The bets are at their best, so to first order their own error adds none to this. But each that
    is free to follow its count's luck flatters the square of ev/sd by a known amount, which is
    taken off.
    """
    edges = only_from(ledger.edges, plays)
    if not edges.counts:
        return None
    places = [ledger.counts.index(count) for count in edges.counts]
    spots = np.array(ledger.spots, float)[places]
    per_unit = edges._replace(wins=edges.wins / spots, squares=edges.squares / spots**2)
    totals = ideal_bets(per_unit, spread)
    # A count that never came up still has its part in the luck that is taken out.
    bets = np.interp(ledger.counts, edges.counts, totals) / ledger.spots
    bets *= [plays(count) for count in ledger.counts]
    fitted = replace(ledger, adjusts_squares=True).with_bets(bets).ev_over_sd
    if fitted.value <= 0:
        return fitted
    free = (totals > 1) & (totals < spread) & (edges.squares > 0)
    flattery = float(np.sum(edges.win_variances[free] / edges.squares[free]))
    excess = fitted.value - math.sqrt(max(0, fitted.value**2 - flattery))
    return replace(fitted, values=fitted.values - excess)


def as_score(ev_over_sd: Estimate) -> Estimate:
    """A losing game gets a SCORE below 0 here, so that games still rank."""
    score = ev_over_sd.times(2e6 * abs(ev_over_sd.value))
    return replace(score, values=score.values - score.value / 2)
