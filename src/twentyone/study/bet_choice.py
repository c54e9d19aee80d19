"""The bets to make, given a run's sums by count, and how they stand beside other bets."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from twentyone.risk.estimate import Estimate
from twentyone.risk.game_score import as_score, best_ev_over_sd
from twentyone.risk.ledger import Ledger
from twentyone.risk.sizing import Fit, fit_ramp, size_unit
from twentyone.strategy.ramp import MAX_BET, Ramp
from twentyone.study.play import Play
from twentyone.study.stakes import pace_of

CLEAR = 2
"""In standard errors. Chance alone gives a figure this far from 0 one time in twenty."""
WORTH_SAYING = 0.02
"""A wider spread that adds less than this share is not mentioned."""


@dataclass(frozen=True)
class ChosenBets:
    """`fit` is there if the ramp was found, and not given."""

    ramp: Ramp
    unit: Fraction
    fit: Fit | None = None


@dataclass(frozen=True)
class Alternatives:
    """What optimal bets, and twice the spread, would do. `Simulation` says what each is."""

    simplicity_cost: float | None = None
    wider_spread_gain: float | None = None
    least_risk_of_ruin: float | None = None


def choose_bets(play: Play, fitted_to: Ledger, played: Ledger | None = None) -> ChosenBets:
    """`played` has the cover, if there is any, and that lowers what a bankroll can bear."""
    played, limits, search, unit = played or fitted_to, play.limits, play.search, play.options.unit
    side = play.options.side_units
    if search is None:
        if limits:
            unit = size_unit(play.ramp, played, limits, side)
        return ChosenBets(play.ramp, unit)
    least = limits.table_min if limits else search.amounts[0] if search.amounts else unit
    fit = fit_ramp(fitted_to, search, least, limits, side)
    if (
        not fit.merit and play.options.side_bet
    ):  # The main bet may still make up a part of its loss.
        fit = fit_ramp(fitted_to, search, least, limits, lambda _: 0)._replace(merit=0)
    ramp, unit = fit.ramp.with_spots(play.options.spots), fit.unit
    if played.has_cover:
        covered = played.as_played(ramp)
        flat = Ramp(ramp.steps[: 1 if search.watch_below is None else 2])
        if covered.ev.value < max(0, played.with_ramp(flat).ev.value):
            return ChosenBets(flat, least)
        if limits and not search.amounts:  # The unit can only fall, so the ramp still fits.
            unit = min(unit, size_unit(ramp, played, replace(limits, table_max=None), side))
    return ChosenBets(ramp, unit, fit)


def alternatives(play: Play, fitted_to: Ledger, fit: Fit | None) -> Alternatives:
    search = play.search
    if fit is None or search is None:
        return Alternatives()
    least = play.limits.table_min if play.limits else fit.unit

    def optimal(spread: Fraction) -> Fit:
        any_whole_units = replace(search, simple=False, spread=Fraction(math.ceil(spread)))
        return fit_ramp(fitted_to, any_whole_units, least, play.limits, play.options.side_units)

    # Given amounts may cover less than the spread that optimal bets would have.
    best = optimal(max(search.spread, play.options.spread)) if search.simple else fit
    if best.merit <= 0:
        return Alternatives()
    gain = 0.0
    if not search.amounts and (best.ruin or 0) <= play.risk:
        gain = optimal(min(2 * search.spread, Fraction(MAX_BET))).merit / best.merit - 1
    too_risky = fit.ruin is not None and fit.ruin > play.risk and not play.cover
    return Alternatives(
        max(0, 1 - fit.merit / best.merit) if search.simple else None,
        gain if gain > WORTH_SAYING else None,
        best.ruin if too_risky else None,
    )


def spread_of(play: Play) -> Fraction:
    """The largest bet that is allowed over the smallest, on all spots together."""
    if play.search:
        return play.search.spread
    totals = [step.units * (step.spots or 1) for step in play.ramp.steps if step.units]
    return max(totals) / min(totals)


def best_edge(play: Play, ledger: Ledger, spread: Fraction | None = None) -> Estimate | None:
    """The ev/sd of the best ramp at that spread, which sits out the counts that the player does."""

    def plays(count: int) -> bool:
        if play.search is None:
            return play.ramp.bet(count) > 0
        return play.search.watch_below is None or count >= play.search.watch_below

    if not play.options.bets:
        return None
    return best_ev_over_sd(ledger, float(spread or spread_of(play)), plays)


def game_score(play: Play, ledger: Ledger) -> Estimate | None:
    """Per 100 rounds' worth of time. A losing game's is below 0, so that games still rank."""
    best = best_edge(play, ledger)
    return best and as_score(best).times(pace_of(play.options, ledger).time_at_table)


def beatable(play: Play, ledger: Ledger) -> bool | None:
    """Whether any ramp wins within the spread and the table's limits, if the rounds can tell."""
    limits, spread = play.limits, spread_of(play)
    if limits and play.search:
        spread = limits.widest(spread, limits.table_min)
    best = best_edge(play, ledger, spread)
    if best is None or best.error is None or abs(best.value) <= CLEAR * best.error:
        return None
    return best.value > 0
