"""A simulation's figures, from its rounds and any bets and money."""

import math
from dataclasses import replace

from twentyone.risk import ruin
from twentyone.risk.estimate import Estimate
from twentyone.risk.game_score import as_score
from twentyone.risk.ledger import AtCount
from twentyone.strategy.count import Count
from twentyone.strategy.ramp import Ramp
from twentyone.study import bet_choice
from twentyone.study.bet_choice import ChosenBets
from twentyone.study.play import Play
from twentyone.study.sample import Sample, Trial
from twentyone.study.side_play import side_terms
from twentyone.study.simulation import (
    Cost,
    CountRow,
    RoundResult,
    RunningCountRow,
    Simulation,
    TrueCountRow,
)
from twentyone.study.stakes import goal_of, pace_of, trip_of
from twentyone.text.errors import InputError


def simulation_of(play: Play, sample: Sample) -> Simulation:
    chosen = bet_choice.choose_bets(play, sample.fitted_to, sample.ledger)
    result = _for_any_player(play, sample, chosen)
    if play.count:
        result = _with_count(result, play, play.count, sample, chosen)
    if play.options.bets:
        result = _with_ramp(result, play, sample, chosen)
    if sample.side:
        result = _with_side_bet(result, play, sample, chosen)
    return result


def never_bets(ramp: Ramp, rounds: int) -> InputError:
    return InputError(
        f"the ramp {ramp} never bets: in {rounds:,} rounds, no count came up that it plays at"
    )


def _for_any_player(play: Play, sample: Sample, chosen: ChosenBets) -> Simulation:
    options, ledger, unit = play.options, sample.ledger, float(chosen.unit)
    per_round, pace = (
        ledger.as_played(chosen.ramp, options.side_units(chosen.unit)),
        pace_of(options, ledger),
    )
    if not per_round.average_bet and not sample.interrupted:
        raise never_bets(chosen.ramp, ledger.rounds)
    ev, sd = per_round.ev.value, math.sqrt(per_round.variance)
    per_100, per_hour = (per_round.ev.times(rounds * unit) for rounds in (100, pace.dealt))
    bankroll, pocket = options.bankroll, options.pocket or options.bankroll
    n0, score = ruin.n0(ev, sd), ruin.score(ev, sd)
    score = score and score * pace.time_at_table
    risk = ruin.risk_of_ruin(ev * unit, sd * unit, float(bankroll)) if bankroll else None
    needed = ruin.bankroll_for(ev * unit, sd * unit, play.risk)
    # Money is for all the bets, but a round's figures are per unit of Switch's two together.
    hands = options.rules.first_hands
    each, raw = per_round.ev.times(1 / hands), per_round.raw_ev.times(1 / hands)
    reach = None if each.error is None else ruin.Z_95 * each.error
    return Simulation(
        rules=options.rules,
        strategy=str(options.strategy),
        players=options.players,
        spots=chosen.ramp.most_spots,
        rounds=ledger.rounds,
        adjust_luck=ledger.adjusted,
        ev=each.value,
        standard_error=each.error,
        interval_95=None if reach is None else (each.value - reach, each.value + reach),
        raw_ev=raw.value,
        raw_standard_error=raw.error,
        sd=sd / hands,
        won=sample.won / ledger.rounds,
        pushed=(ledger.rounds - sample.won - sample.lost) / ledger.rounds,
        lost=sample.lost / ledger.rounds,
        round_results=tuple(
            RoundResult(net=net / hands, chance=rounds / sum(sample.results.values()))
            for net, rounds in sample.results.items()
        ),
        play_errors=options.play_errors,
        costs=tuple(_cost(trial, play, chosen) for trial in sample.trials),
        unit=unit,
        average_bet=per_round.average_bet / hands,
        rounds_per_hour=pace.table,
        rounds_dealt_per_hour=pace.dealt,
        win_per_100=per_100.value,
        win_per_100_standard_error=per_100.error,
        win_per_hour=per_hour.value,
        win_per_hour_standard_error=per_hour.error,
        sd_per_hour=sd * unit * math.sqrt(pace.dealt),
        n0=n0,
        n0_standard_error=_error_of(n0, -2, per_round.ev_over_sd),
        score=score,
        score_standard_error=_error_of(score, 2, per_round.ev_over_sd),
        bankroll=float(bankroll) if bankroll else None,
        pocket=float(pocket) if pocket else None,
        risk_of_ruin=risk,
        risk_of_ruin_standard_error=_error_of(
            risk, math.log(risk or 1), per_round.ev_over_variance
        ),
        risk=play.risk,
        bankroll_for_risk=needed,
        bankroll_for_risk_standard_error=_error_of(needed, -1, per_round.ev_over_variance),
        trip=trip_of(options, ev * unit, sd * unit, pace),
        goal=goal_of(options, ev * unit, sd * unit, pace),
        precision=options.precision,
        seed=sample.seed,
        workers=sample.workers,
        seconds=sample.seconds,
        rounds_per_second=ledger.rounds / sample.seconds,
        interrupted=sample.interrupted,
        source=(play, sample),
    )


def _with_count(
    result: Simulation, play: Play, count: Count, sample: Sample, chosen: ChosenBets
) -> Simulation:
    options, ledger = play.options, sample.ledger
    rows = {row.at: _count_row(row, chosen) for row in ledger.by_count}
    by_true = tuple(TrueCountRow(true_count=at, **vars(row)) for at, row in rows.items())
    by_running = tuple(RunningCountRow(running_count=at, **vars(row)) for at, row in rows.items())
    return replace(
        result,
        count=count.name,
        count_by="true" if count.by_true else "running",
        initial_running_count=float(count.start(options.rules.finite_decks("counting"))),
        ace_side_count=bool(count.ace_points),
        deck_rounding=count.deck_rounding,
        count_rounding=count.count_rounding,
        betting_correlation=sample.betting_correlation,
        insurance_correlation=sample.insurance_correlation,
        bets=str(chosen.ramp),
        indices=str(options.indices) if options.indices else None,
        indices_note=sample.indices_note,
        enter_at=options.enter_at,
        exit_below=options.exit_below,
        leave_below=options.leave_below,
        search_minutes=float(options.search_minutes) if options.leaves_shoes else None,
        share_played=sum(row.rounds * row.share_played for row in rows.values()) / ledger.rounds,
        shoes_left_per_100=100 * ledger.departures_per_round,
        count_errors=options.count_errors,
        by_true_count=by_true if count.by_true else None,
        by_running_count=None if count.by_true else by_running,
    )


def _with_ramp(result: Simulation, play: Play, sample: Sample, chosen: ChosenBets) -> Simulation:
    options, limits = play.options, play.limits
    score = bet_choice.game_score(play, sample.ledger)
    score = score if score and score.value > 0 else None
    others = bet_choice.alternatives(play, sample.fitted_to, chosen.fit)
    return replace(
        result,
        fitted=play.search is not None,
        sized=bool(limits and limits.bankroll),
        spread=float(bet_choice.spread_of(play)),
        table_min=float(options.table_min) if options.table_min else None,
        table_max=float(options.table_max) if options.table_max else None,
        beatable=bet_choice.beatable(play, sample.ledger),
        wider_spread_gain=others.wider_spread_gain,
        simplicity_cost=others.simplicity_cost,
        least_risk_of_ruin=others.least_risk_of_ruin,
        raise_after_loss=options.raise_after_loss,
        lower_after_win=options.lower_after_win,
        max_jump=options.max_jump,
        game_score=score.value if score else None,
        game_score_standard_error=score.error if score else None,
    )


def _with_side_bet(
    result: Simulation, play: Play, sample: Sample, chosen: ChosenBets
) -> Simulation:
    terms = side_terms(play, sample.side, chosen.unit)
    frequency, ev, per_round = sample.ledger.side_figures(chosen.ramp)
    per_100, beatable = per_round.times(100 * terms["side_stake"]), result.beatable
    if play.options.bets and result.ev > 0 and not beatable:  # The side bet may do it alone.
        beatable = result.ev > bet_choice.CLEAR * (result.standard_error or math.inf) or None
    main = sample.ledger.as_played(chosen.ramp)
    score = ruin.score(main.ev.value, math.sqrt(main.variance))
    return replace(
        result,
        **terms,
        score_without_side_bet=score and score * pace_of(play.options, sample.ledger).time_at_table,
        beatable=beatable,
        side_frequency=frequency.value,
        side_frequency_standard_error=frequency.error,
        side_ev=ev.value if ev else None,
        side_ev_standard_error=ev.error if ev else None,
        side_win_per_100=per_100.value,
        side_win_per_100_standard_error=per_100.error,
    )


def _count_row(row: AtCount, chosen: ChosenBets) -> CountRow:
    bet = chosen.ramp.bet(row.at)
    return CountRow(
        rounds=row.rounds,
        frequency=row.frequency,
        frequency_standard_error=row.frequency_error,
        ev=row.ev,
        standard_error=row.error,
        variance=row.variance,
        bet=float(bet),
        bet_money=float(bet * chosen.unit),
        spots=chosen.ramp.spots(row.at),
        share_played=row.seated if bet else 0.0,
    )


def _cost(trial: Trial, play: Play, chosen: ChosenBets) -> Cost:
    bets = chosen.ramp, play.options.side_units(chosen.unit)
    clean, worse = trial.clean.with_ramp(*bets), trial.handicapped.as_played(*bets)
    pace, worse_pace = (pace_of(play.options, each) for each in (trial.clean, trial.handicapped))
    win = (clean.ev.times(pace.dealt) - worse.ev.times(worse_pace.dealt)).times(float(chosen.unit))
    score = None
    if clean.ev.value > 0:
        left = worse_pace.time_at_table if worse.ev.value > 0 else 0
        score = as_score(clean.ev_over_sd).times(pace.time_at_table)
        score -= as_score(worse.ev_over_sd).times(left)
    return Cost(
        of=trial.name,
        win_per_hour=win.value,
        win_per_hour_standard_error=win.error,
        score=score.value if score else None,
        score_standard_error=score.error if score else None,
    )


def _error_of(figure: float | None, power: float, estimate: Estimate) -> float | None:
    """The standard error of a figure that, near its value, goes as this power of the estimate."""
    if figure is None or estimate.error is None or estimate.value <= 0:
        return None
    return abs(power) * figure * estimate.error / estimate.value
