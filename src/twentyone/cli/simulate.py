"""`twentyone simulate`."""

from dataclasses import asdict, dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from twentyone.api import simulate as api
from twentyone.api.pace import ROUNDS_PER_HOUR, TRIP_HOURS
from twentyone.api.simulation import SimulationInterrupted
from twentyone.cli.options import NO_FLAGS, Json, RuleFlags, Signed
from twentyone.cli.output import show
from twentyone.cli.progress import progress_bar
from twentyone.report.simulation import render_simulation
from twentyone.report.simulation_plot import check_plot, plot_simulation


@Parameter(name="*", group=Group("Counting", sort_key=1))
@dataclass(frozen=True, kw_only=True)
class CountFlags:
    """How the player counts and bets.

    Parameters
    ----------
    count
        hi-lo, ko, hi-opt-1, hi-opt-2, omega-2, zen, halves, or ten tags for 2 to 9, T and A.
    bets
        A ramp of count:units, such as "0:1,2:4,4:8" (0 units watches), or optimal.
    spread
        With optimal bets, the largest bet in units: 12 unless given.
    watch_below
        With optimal bets, sit out the rounds under this count.
    indices
        illustrious-18, fab-4, both, or an index file. Without indices the player never insures.
    leave_below
        Move to a fresh shoe when the count falls under this.
    deck_rounding
        Judge the unseen decks exact (the default), or to the nearest half or whole.
    count_rounding
        floor (the default), truncate or round the true count.
    """

    count: Signed = None
    bets: Signed = None
    spread: str | None = None
    watch_below: Signed = None
    indices: str | None = None
    leave_below: Signed = None
    deck_rounding: str | None = None
    count_rounding: str | None = None


@Parameter(name="*", group=Group("Money", sort_key=2))
@dataclass(frozen=True, kw_only=True)
class MoneyFlags:
    """What is at stake.

    Parameters
    ----------
    bankroll
        All the money that can be lost.
    unit
        The money in one unit: 1 unless given or sized.
    risk
        The risk of ruin to accept, such as 5%. Given with a bankroll, it sizes optimal bets.
    kelly
        The same, as a fraction of the Kelly bet, such as 0.5.
    table_min
        The table's minimum, for sizing optimal bets.
    table_max
        The table's maximum.
    chip
        Sized bets are whole numbers of this chip: 5 unless given.
    rounds_per_hour
        The pace of the table.
    hours
        The length of a trip.
    """

    bankroll: str | None = None
    unit: Annotated[str | None, Parameter(alias="--bet")] = None
    risk: str | None = None
    kelly: str | None = None
    table_min: Annotated[str | None, Parameter(alias="--min-bet")] = None
    table_max: Annotated[str | None, Parameter(alias="--max-bet")] = None
    chip: str | None = None
    rounds_per_hour: str = str(ROUNDS_PER_HOUR)
    hours: str = str(TRIP_HOURS)


NO_COUNT, NO_MONEY = CountFlags(), MoneyFlags()


def simulate(
    *,
    strategy: str = "basic",
    rounds: str = f"{api.USUAL_ROUNDS:,}",
    seed: str | None = None,
    workers: str | None = None,
    players: str = "0",
    scheduler: str | None = None,
    plot: str | None = None,
    json: Json = False,
    counting: CountFlags = NO_COUNT,
    money: MoneyFlags = NO_MONEY,
    flags: RuleFlags = NO_FLAGS,
) -> None:
    """Play through shoes, and report the edge, the variance and the risk.

    Example: twentyone simulate --count hi-lo --bets "0:1,2:4,4:8" --unit 25 --bankroll 20000

    Parameters
    ----------
    strategy
        basic, optimal, mimic or a chart file.
    rounds
        How many to play, up to 1e13. Ctrl-C reports those done so far.
    seed
        Repeats a run, on any number of workers.
    workers
        Threads to play on: all cores unless given.
    players
        Other players at the table, 0 to 6, who play basic strategy.
    scheduler
        The address of a Dask scheduler to play on.
    plot
        Also draw the result, to a .png, .svg or .pdf file.
    """
    if plot is not None:
        check_plot(plot)
    stopped = None
    try:
        with progress_bar() as progress:
            result = api.simulate(
                flags.read(),
                strategy,
                rounds,
                seed,
                workers,
                players=players,
                scheduler=scheduler,
                progress=progress,
                **asdict(counting),
                **asdict(money),
            )
    except SimulationInterrupted as interruption:
        stopped, result = interruption, interruption.result
    show(result, render_simulation, json=json)
    if plot is not None:
        plot_simulation(result, plot)
    if stopped:
        raise stopped
