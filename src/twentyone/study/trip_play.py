"""How a trip is played, worked out from options that are checked to agree. It loads no NumPy."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from twentyone.risk.trip_terms import TripTerms
from twentyone.strategy.systems import BETTING_SYSTEMS
from twentyone.study.options import MAX_ROUNDS, MoneyOptions, SimulationOptions
from twentyone.study.pace import table_pace
from twentyone.study.play import Play, read_play
from twentyone.study.trip_options import MOST_ROUNDS, TripOptions
from twentyone.text.errors import InputError

USUAL_ROUNDS = 3 * 10**7
"""Unless a number of trips is given, they come to about this many rounds for one system."""
FEWEST_USUAL_TRIPS, MOST_USUAL_TRIPS = 1000, 100_000
MOST_BETS = 10**8
"""In a bankroll. Beyond this, floating point would lose part of a payout."""


@dataclass(frozen=True)
class TripPlay:
    """`terms` has an entry for each system. `bet` is the money in one of their bets, and `pace`
    their units of time in an hour."""

    options: TripOptions
    play: Play
    terms: tuple[TripTerms, ...]
    bankroll: Fraction
    bet: Fraction
    pace: float
    trips: int


def read_trip(options: TripOptions) -> TripPlay:
    options = _with_its_plan(options)
    options.check_together()
    bankroll, bet = options.bankroll, options.bet
    if bankroll is None or bet is None:
        raise InputError("a trip needs `bankroll` and `bet`, such as 200 and 10")
    _check(options, bankroll, bet)
    shared = SimulationOptions.declared().keys() - {*MoneyOptions.declared(), "hours", "rounds"}
    given = {name: value for name, value in options.given.items() if name in shared}
    play = read_play(SimulationOptions(**given, adjust_luck=False))
    if play.ramp.in_money and bet != 1:  # Then its dollars are not to be multiplied by the bet.
        play = read_play(play.options.changed(bets=play.ramp.scaled(1 / bet)))

    def in_bets(money: Fraction | None) -> float:
        return math.inf if money is None else float(money / bet)

    hands = options.rules.first_hands
    pace = table_pace(options.players, 1, options.rounds_per_hour, hands)
    # Further spots slow a round, unless the pace or the number of rounds was given.
    dealt = (options.players + 1) * hands + 1
    spot_time = 0 if options.has("rounds", "rounds_per_hour") else 1 / dealt
    until_cleared = options.bonus and not options.has("hours")
    terms = TripTerms(
        bankroll=in_bets(bankroll + (options.bonus or 0)),
        length=options.rounds or (MOST_ROUNDS if until_cleared else options.hours * pace),
        ramp=play.ramp,
        resizes=options.resize_unit,
        least=in_bets(options.table_min or bet),
        table_max=in_bets(options.table_max),
        stop_win=in_bets(options.stop_win),
        stop_loss=in_bets(options.stop_loss),
        to_stake=in_bets(options.bonus and options.wagering and options.bonus * options.wagering),
        round_time=1 - spot_time * hands,
        spot_time=spot_time,
        search_time=0 if options.rounds else options.search_minutes / 60 * pace,
        side_stake=options.side_units(bet),
    )
    usual = int(float(f"{USUAL_ROUNDS / terms.usual_rounds / min(3, len(options.system)):.1g}"))
    trips = options.trips or min(max(usual, FEWEST_USUAL_TRIPS), MOST_USUAL_TRIPS)
    if terms.length > MOST_ROUNDS:
        raise InputError(f"a trip has at most {MOST_ROUNDS:,} rounds: give fewer `hours`")
    if trips * terms.usual_rounds > MAX_ROUNDS:
        raise InputError(f"that many `trips` are more than the limit of {MAX_ROUNDS:.0e} rounds")
    each_system = tuple(replace(terms, system=system) for system in options.system)
    return TripPlay(options, play, each_system, bankroll, bet, pace, trips)


def _with_its_plan(options: TripOptions) -> TripOptions:
    if (plan := options.plan) is None:
        return options
    for name in filter(options.has, ("count", "count_by")):
        if not options.has("bets"):
            raise InputError(f"a plan's bets and indices are for its own count: leave out `{name}`")
    planned = plan.arguments() | {"bankroll": plan.bankroll}
    if options.has("count", "count_by"):
        planned["indices"] = None
    return TripOptions(**planned).changed(**options.given)


def _check(options: TripOptions, bankroll: Fraction, bet: Fraction) -> None:
    if callable(options.strategy):
        raise InputError("`strategy` cannot be a function here: give a chart")
    for name, money in (("bankroll", bankroll), ("table_max", options.table_max)):
        if money is not None and money < bet:
            raise InputError(f"`{name}` is less than one `bet`")
    if options.rules.switch:
        if bankroll < 2 * bet:
            raise InputError(
                "`bankroll` is less than two of `bet`, and Switch takes one on each hand"
            )
        for name in filter(options.has, ("match_play", "free_chip")):
            raise InputError(f"`{name}` is priced for a hand by itself, which Switch does not deal")
    if options.table_min and options.table_min > bet:
        raise InputError("`bet` is under `table_min`")
    if bankroll + (options.bonus or 0) > MOST_BETS * (options.table_min or bet):
        raise InputError(f"`bankroll` must be at most {MOST_BETS:,} bets")
    if options.system != (BETTING_SYSTEMS["flat"],):
        for name in filter(options.has, ("bets", "resize_unit", "enter_at")):
            raise InputError(f"give a `system` or `{name}`, not both: each chooses the stake")
