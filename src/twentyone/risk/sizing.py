"""Choosing a ramp, and the stakes that a bankroll can bear."""

import math
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from twentyone.risk.best_ramp import Candidates, as_ramp, few_steps, only_from, whole_units
from twentyone.risk.ledger import Edges, Ledger
from twentyone.risk.limits import Limits, RampSearch
from twentyone.risk.ruin import risk_of_ruin, score
from twentyone.strategy.ramp import Ramp
from twentyone.text.errors import InputError

UNITS_TRIED = 60
SAFETY_ERRORS = 2
"""Stakes are sized for an edge this many standard errors under the one found."""
_LONGEST_LADDER = 32
_CHIPS = (1, 5, 25, 100, 500, *(size * 10**power for power in range(3, 12) for size in (1, 5)))
ROUND_AMOUNTS = sorted({Fraction(chip * stack) for chip in _CHIPS for stack in range(1, 7)} - {6})
"""A stack of up to six chips of one colour."""


class Fit(NamedTuple):
    """A ramp and its unit. `merit` is the money won in a round if there was a bankroll to size
    for, and otherwise the SCORE. `ruin` is that bankroll's risk."""

    ramp: Ramp
    unit: Fraction
    merit: float
    ruin: float | None = None


SideStake = Callable[[Fraction], float]
"""A side bet's stake in units, given the unit."""


def fit_ramp(
    ledger: Ledger, search: RampSearch, unit: Fraction, limits: Limits | None, side_stake: SideStake
) -> Fit:
    """The ramp with the highest SCORE, or the smallest flat bet if none wins.

    `unit` is the smallest bet. With a bankroll it is the ramp and unit that win most within the
    risk, or else the safest.
    """
    lowest = -math.inf if search.watch_below is None else search.watch_below
    edges = only_from(ledger.edges, lambda count: count >= lowest)
    if not edges.counts:
        raise InputError(
            "the count never came high enough to bet on: lower `watch_below` or `enter_at`"
        )
    candidates_at, ruin = _candidates(edges, search, limits, side_stake), None
    if limits and limits.bankroll:
        widest = whole_units(edges, math.ceil(search.spread))
        widest_ramp = as_ramp(edges, widest.bets(widest.best), search.watch_below)
        per_round = ledger.with_ramp(widest_ramp, side_stake(unit))
        margin = SAFETY_ERRORS * (per_round.ev_over_sd.error or 0)
        units = _units(edges, search, limits)
        best = max(_best_sized(candidates_at(size), size, limits, margin) for size in units)
        size, candidates, at = best.unit, candidates_at(best.unit), best.at
        ev, sd = float(candidates.ev[at] * size), math.sqrt(candidates.variance[at]) * size
        merit, ruin = ev, risk_of_ruin(ev, sd, float(limits.bankroll))
    else:
        size, candidates = unit, candidates_at(unit)
        at = candidates.best
        merit = score(candidates.ev[at], math.sqrt(max(0, candidates.variance[at]))) or 0
    if merit <= 0:
        return Fit(as_ramp(edges, [Fraction(1)], search.watch_below), unit, 0, ruin)
    return Fit(as_ramp(edges, candidates.bets(at), search.watch_below), size, float(merit), ruin)


def size_unit(ramp: Ramp, ledger: Ledger, limits: Limits, side_stake: SideStake) -> Fraction:
    """The largest unit that keeps this ramp within the limits, or else the smallest there is."""
    least, step, most = limits.units_for(ramp)

    @cache
    def bearable(stake: float) -> Fraction:
        safety = ledger.as_played(ramp, stake).ev_over_variance
        return Fraction(
            (safety.value - SAFETY_ERRORS * (safety.error or 0)) * limits.kelly_bankroll
        )

    def too_large(steps: int) -> bool:
        return bearable(side_stake(steps * step)) < steps * step

    # Beside a losing side bet, a unit can be too small as well. So come down to one that is safe.
    steps = most // step
    while steps * step > least and too_large(steps):
        steps = bearable(side_stake(steps * step)) // step
    larger = range(max(steps, least // step) + 1, most // step + 1)
    return max(least, step * (larger.start - 1 + bisect(larger, False, key=too_large)))


@dataclass(frozen=True, order=True)
class _Sized:
    """The best ramp at one unit. Safe ones rank by their win, and the rest below, by safety."""

    safe: bool
    rank: float
    at: int = field(compare=False)
    unit: Fraction = field(compare=False)


def _best_sized(candidates: Candidates, unit: Fraction, limits: Limits, margin: float) -> _Sized:
    """A ramp is safe if it keeps within the risk even with `margin` taken off its ev/sd."""
    ev, variance, size = candidates.ev, np.maximum(candidates.variance, 1e-300), float(unit)
    safe = (ev - margin * np.sqrt(variance)) / variance * limits.kelly_bankroll >= size
    ranks = np.where(safe, ev * size, 0) if safe.any() else ev / variance / size
    at = int(np.argmax(ranks))
    return _Sized(bool(safe.any()), float(ranks[at]), at, unit)


def _candidates(
    edges: Edges, search: RampSearch, limits: Limits | None, side_stake: SideStake
) -> Callable[[Fraction], Candidates]:
    """The ramps to try, by the smallest bet."""
    in_whole_units = cache(lambda spread, stake: whole_units(edges, spread, stake))
    amounts = _amounts(search.amounts, limits) if search.simple else []

    @cache
    def at_unit(unit: Fraction) -> Candidates:
        spread = limits.widest(search.spread, unit) if limits else search.spread
        if not search.simple:
            return in_whole_units(math.floor(spread), side_stake(unit))
        if search.amounts or limits or unit != 1:
            within = slice(bisect(amounts, unit), bisect(amounts, unit * spread))
            rungs = [amount / unit for amount in amounts[within]]
        else:
            rungs = list(map(Fraction, _spaced(2, math.floor(spread), _LONGEST_LADDER)))
        return few_steps(edges, [Fraction(1), *rungs], search.steps, side_stake(unit))

    return at_unit


@lru_cache(maxsize=16)
def _amounts(given: tuple[Fraction, ...], limits: Limits | None) -> Sequence[Fraction]:
    """The money that a simple ramp may bet."""
    if limits is None:
        return given or ROUND_AMOUNTS
    least, most = limits.table_min, limits.table_max or limits.bankroll or ROUND_AMOUNTS[-1]
    round_ones = [least, *ROUND_AMOUNTS[: bisect(ROUND_AMOUNTS, most)], limits.table_max or least]
    amounts = given or dict.fromkeys(each - each % limits.chip for each in round_ones)
    return [amount for amount in amounts if least <= amount <= most]


def _units(edges: Edges, search: RampSearch, limits: Limits) -> list[Fraction]:
    """From the table's minimum to the most that the best counts could bear."""
    from_each_up = np.cumsum(edges.squares[::-1])
    common = from_each_up > from_each_up[-1] / 100
    best_edge = (np.cumsum(edges.wins[::-1])[common] / from_each_up[common]).max(initial=0)
    most = min(limits.kelly_bankroll * best_edge, limits.table_max or math.inf)
    if search.simple:
        least, *others = _amounts(search.amounts, limits)
        # Round amounts may fill the spread better from a larger one, which is then the safer.
        return [least, *(amount for amount in others if amount <= max(most, 3 * least))]
    fewest = math.ceil(limits.table_min / limits.chip)
    chips = _spaced(fewest, max(fewest, math.floor(most / limits.chip)), UNITS_TRIED)
    return [limits.chip * count for count in chips]


def _spaced(low: int, high: int, most: int) -> Iterable[int]:
    """The whole numbers from `low` to `high`, thinned out at the top if there are too many."""
    if high - low < most:
        return range(low, high + 1)
    return sorted(
        {min(high, round(each)) for each in np.geomspace(float(low), high, most).tolist()}
    )
