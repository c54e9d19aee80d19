"""What a win and its SD come to over time: the pace, a trip and a goal."""

import math
from dataclasses import dataclass

from twentyone.risk.ledger import Ledger
from twentyone.risk.ruin import Walk, chance_of_goal, rounds_to_goal
from twentyone.study.options import SimulationOptions
from twentyone.study.pace import table_pace
from twentyone.study.simulation import Goal, Trip


@dataclass(frozen=True)
class Pace:
    """The table's rounds an hour, and the share of the time that is not spent finding a shoe."""

    table: float
    time_at_table: float

    @property
    def dealt(self) -> float:
        """The rounds that the player plays or watches in an hour."""
        return self.table * self.time_at_table


def pace_of(options: SimulationOptions, ledger: Ledger) -> Pace:
    hands = options.rules.first_hands
    table = table_pace(options.players, ledger.mean_spots / hands, options.rounds_per_hour, hands)
    searching_per_hour_dealt = table * ledger.departures_per_round * options.search_minutes / 60
    return Pace(table, 1 / (1 + searching_per_hour_dealt))


def trip_of(options: SimulationOptions, ev: float, sd: float, pace: Pace) -> Trip:
    """`ev` and `sd` are a round's, in money."""
    walk = _walk(options, ev, sd, pace)
    return Trip(
        hours=float(options.hours),
        rounds=options.hours * pace.dealt,
        expected=walk.mean,
        low=walk.quantile(0.025),
        high=walk.quantile(0.975),
        chance_ahead=walk.chance_above(0),
        risk_of_ruin=None if math.isinf(walk.bankroll) else walk.ruin,
    )


def goal_of(options: SimulationOptions, ev: float, sd: float, pace: Pace) -> Goal | None:
    if options.goal is None or options.bankroll is None:
        return None
    bankroll, goal = float(options.bankroll), float(options.goal)
    rounds = rounds_to_goal(ev, sd, bankroll, goal)
    return Goal(
        amount=goal,
        chance=chance_of_goal(ev, sd, bankroll, goal),
        chance_in_trip=_walk(options, ev, sd, pace).chance_to_reach(goal - bankroll),
        rounds=rounds,
        hours=rounds and rounds / pace.dealt,
    )


def _walk(options: SimulationOptions, ev: float, sd: float, pace: Pace) -> Walk:
    rounds = options.hours * pace.dealt
    pocket = float(options.pocket or options.bankroll or math.inf)
    return Walk(ev * rounds, sd * math.sqrt(rounds), pocket)
