"""`simulate`: what a way of playing and betting comes to, through real shoes."""

import math
import os
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from twentyone.api.pace import ROUNDS_PER_HOUR, TRIP_HOURS, read_hours, read_pace
from twentyone.api.simulation import (
    RunningCountRow,
    Simulation,
    SimulationCutOffError,
    SimulationInterrupted,
    TrueCountRow,
)
from twentyone.api.stakes import Stakes, read_risk
from twentyone.api.strategy import Optimal, StrategyLike, read_strategy, strategy_name
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.sim.plan import MAX_OTHERS, Plan
from twentyone.sim.risk import Z_95
from twentyone.strategy.count import CountLike, read_count
from twentyone.strategy.files.index_file import IndicesLike, read_indices
from twentyone.strategy.player import Player
from twentyone.strategy.ramp import MAX_BET, MAX_COUNT, RampLike, read_ramp
from twentyone.text.errors import InputError
from twentyone.text.numbers import Number, positive, seed_or_new, whole

if TYPE_CHECKING:
    from twentyone.sim.runner import Run
    from twentyone.sim.tally import AtCount

MAX_ROUNDS = 10**13
MAX_WORKERS = 1024
USUAL_ROUNDS = 10**8
USUAL_REFEREED_ROUNDS = 10**5
USUAL_SPREAD = 12
FITTING_ROUNDS = (5 * 10**7, 2 * 10**9)
"""A ramp is fitted to as many rounds as are asked for, held within these."""
HURRIED_ROUNDS = 5 * 10**6
"""After Ctrl-C in the fit, the ramp so far is judged on at most this many."""
_FAR = MAX_COUNT - 1
_OTHER_SHOES = 2**63 + 2**53 - 111


def simulate(
    rules: RulesLike = None,
    strategy: StrategyLike | Player = "basic",
    rounds: Number | None = None,
    seed: Number | None = None,
    workers: Number | None = None,
    count: CountLike | None = None,
    bets: RampLike | None = None,
    indices: IndicesLike | None = None,
    *,
    deck_rounding: str | None = None,
    count_rounding: str | None = None,
    leave_below: Number | None = None,
    players: Number = 0,
    spread: Number | None = None,
    watch_below: Number | None = None,
    bankroll: Number | None = None,
    unit: Number | None = None,
    risk: Number | None = None,
    kelly: Number | None = None,
    table_min: Number | None = None,
    table_max: Number | None = None,
    chip: Number | None = None,
    rounds_per_hour: Number = ROUNDS_PER_HOUR,
    hours: Number = TRIP_HOURS,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Plays `rounds` rounds, 100 million unless given, and reports what they came to.

    Every argument takes what its flag in `twentyone simulate --help` does. `strategy` may also be
    a function from a `View` to an action, which the referee plays (100,000 rounds unless given).
    `progress` is called with the rounds done and the rounds to do. The same seed gives the same
    figures on any workers. Raises `InputError`, `ClusterError`, and on Ctrl-C
    `SimulationInterrupted`, which holds the result so far.
    """
    game = read_rules(rules)
    player = strategy if callable(strategy) else None
    usual = USUAL_REFEREED_ROUNDS if player else USUAL_ROUNDS
    to_play = whole("rounds", usual if rounds is None else rounds, 1, MAX_ROUNDS)
    first_seed = seed_or_new(seed)
    threads = None if workers is None else whole("workers", workers, 1, MAX_WORKERS)
    others = whole("players", players, 0, MAX_OTHERS)
    stakes = Stakes(
        unit=positive("unit", 1 if unit is None else unit),
        bankroll=None if bankroll is None else positive("bankroll", bankroll),
        risk=read_risk(risk, kelly),
        rounds_per_hour=read_pace(rounds_per_hour),
        hours=read_hours(hours),
    )
    fitting = isinstance(bets, str) and bets.strip().lower() == "optimal"
    table = {"table_min": table_min, "table_max": table_max, "chip": chip}
    rounding = {"deck_rounding": deck_rounding, "count_rounding": count_rounding}
    if count is None:
        _refuse("needs a count", bets=bets, indices=indices, leave_below=leave_below, **rounding)
    if not fitting:
        _refuse("needs optimal bets", spread=spread, watch_below=watch_below, **table)
    if unit is not None:
        _refuse("is for choosing the unit, so leave the unit out", **table)
    if player:
        reason = "cannot go with a strategy that is a function"
        _refuse(reason, indices=indices, players=others or None, scheduler=scheduler)
    widest = whole("spread", USUAL_SPREAD if spread is None else spread, 1, MAX_BET)
    watch = None if watch_below is None else whole("watch below", watch_below, -_FAR, _FAR)
    sizing = any(value is not None for value in table.values()) or (
        fitting and unit is None and bankroll is not None and (risk, kelly) != (None, None)
    )
    limits = stakes.limits(table_min, table_max, chip) if sizing else None

    plan = Plan(game, others=others)
    if count is not None:
        game.finite_decks("counting")
        plan = replace(plan, count=read_count(count, deck_rounding, count_rounding))
    if isinstance(bets, str) and "$" in bets and stakes.unit != 1:
        raise InputError("a ramp is in units: leave out either its dollar signs or the unit")
    if bets is not None and not fitting:
        plan = replace(plan, ramp=read_ramp(bets))
    if indices is not None:
        plan = replace(plan, indices=read_indices(indices, plan.count))
    if leave_below is not None:
        lowest = whole("leave below", leave_below, -MAX_COUNT, MAX_COUNT)
        if lowest > plan.first_count:
            raise InputError(
                f"a new shoe's count is {plan.first_count}, so leaving below {lowest} would leave "
                "every shoe at once; to sit out low counts, bet 0 at them"
            )
        plan = replace(plan, leave_below=lowest)
    plan = _with_players(plan, strategy)

    from twentyone.sim.best_ramp import best_ramp, sized_ramp
    from twentyone.sim.runner import play
    from twentyone.sim.tally import by_count

    least, most = (1, MAX_ROUNDS) if player else FITTING_ROUNDS
    to_fit = min(max(to_play, least), most) if fitting else 0

    def run(run_seed: int, length: int, before: int) -> "Run":
        def report(done: int) -> None:
            if progress:
                progress(before + done, to_fit + to_play)

        # What is left to play once the scheduler is lost is short, and is played here.
        return play(plan, run_seed, length, report, threads, None if lost else scheduler)

    # A ramp is judged on other shoes than it was fitted to, or their luck would flatter it.
    hurried, lost = False, None
    if fitting:
        fit = run(first_seed ^ _OTHER_SHOES, to_fit, 0)
        rows, hurried, lost = by_count(fit.tally, plan), fit.interrupted, fit.lost
        if limits:
            ramp, size = sized_ramp(rows, widest, limits, watch)
        else:
            ramp, size = best_ramp(rows, widest, watch), stakes.unit
        plan, stakes = replace(plan, ramp=ramp), replace(stakes, unit=size)
        if hurried:
            to_play = min(to_play, fit.tally.rounds, 1000 if player else HURRIED_ROUNDS)
    played = run(first_seed, to_play, to_fit)
    played = replace(played, interrupted=played.interrupted or hurried)

    rows = by_count(played.tally, plan)
    result = Simulation(
        rules=game,
        strategy=_name(strategy) if callable(strategy) else strategy_name(strategy),
        indices=None if indices is None else _name(indices),
        seed=first_seed,
        fitted=fitting,
        sized=sizing,
        **_figures(played, rows, plan, stakes),
        **_count_figures(played, rows, plan, stakes.unit),
    )
    if lost := lost or played.lost:
        raise SimulationCutOffError(result, lost)
    if result.interrupted:
        raise SimulationInterrupted(result)
    return result


def _refuse(reason: str, **arguments: object) -> None:
    for name, value in arguments.items():
        if value is not None:
            raise InputError(f"{name.replace('_', ' ')} {reason}")


def _name(source: object) -> str:
    if isinstance(source, str | os.PathLike):
        return str(source)
    return getattr(source, "__name__", "custom")


def _with_players(plan: Plan, strategy: StrategyLike | Player) -> Plan:
    if callable(strategy):
        return replace(plan, player=strategy)
    own = read_strategy(strategy, plan.rules)
    others = read_strategy("basic", plan.rules).choose if plan.others else None
    return replace(plan, choose=own.choose, by_cards=isinstance(own, Optimal), others_choose=others)


def _figures(run: "Run", rows: list["AtCount"], plan: Plan, stakes: Stakes) -> dict[str, Any]:
    from twentyone.sim.tally import overall, won_pushed_lost

    estimate, rounds = overall(run.tally, plan), run.tally.rounds
    ev, error = estimate.ev, estimate.standard_error
    staked = sum(row.rounds * plan.ramp.bet(row.count) for row in rows)
    return {
        "players": plan.others,
        "rounds": rounds,
        "ev": ev,
        "standard_error": error,
        "interval_95": None if error is None else (ev - Z_95 * error, ev + Z_95 * error),
        "sd": math.sqrt(estimate.variance),
        **dict(zip(("won", "pushed", "lost"), won_pushed_lost(run.tally, plan.rules), strict=True)),
        "average_bet": float(staked / rounds),
        **stakes.figures(estimate),
        "workers": run.workers,
        "seconds": run.seconds,
        "rounds_per_second": rounds / run.seconds,
        "interrupted": run.interrupted,
    }


def _count_figures(run: "Run", rows: list["AtCount"], plan: Plan, unit: Fraction) -> dict[str, Any]:
    if plan.count is None:
        return {}
    key = "true_count" if plan.count.balanced else "running_count"
    kind: Any = TrueCountRow if plan.count.balanced else RunningCountRow
    entries = tuple(
        kind(
            **{key: row.count},
            rounds=row.rounds,
            frequency=row.frequency,
            frequency_standard_error=row.frequency_error,
            ev=row.per_unit.ev,
            standard_error=row.per_unit.standard_error,
            variance=row.per_unit.variance,
            bet=float(plan.ramp.bet(row.count)),
            bet_money=float(plan.ramp.bet(row.count) * unit),
        )
        for row in rows
    )
    betting = insurance = None
    if not run.interrupted:  # The solver may have yet to compile, and Ctrl-C must not wait for it.
        from twentyone.exact.removal import correlations

        betting, insurance = correlations(plan.rules, plan.count)
    return {
        "count": plan.count.name,
        "deck_rounding": plan.count.deck_rounding,
        "count_rounding": plan.count.count_rounding,
        "betting_correlation": betting,
        "insurance_correlation": insurance,
        "bets": str(plan.ramp),
        "leave_below": plan.leave_below,
        f"by_{key}": entries,
    }
