"""The result of `trip`."""

from dataclasses import dataclass

from twentyone.strategy.tabular import Figures
from twentyone.study.result import Entry, Result, plain
from twentyone.study.side_options import SideBetTerms


@dataclass(frozen=True, kw_only=True)
class ResultRange(Entry):
    """The chance that a trip's result is at least `low`, and under `high`."""

    low: float
    high: float
    chance: float


@dataclass(frozen=True, kw_only=True)
class SystemTrips(Entry):
    """The trips of one betting system. Amounts are money, and results are net, with any offer in.

    95% of results lie from `low` to `high`. `mean_staked` counts first bets alone, and `edge` is
    what they won of that, before any offer or side bet. `mean_loss` counts a winning trip as 0.
    """

    system: str
    trips: int
    chance_broke: float
    chance_broke_standard_error: float | None
    chance_stop_win: float
    chance_stop_win_standard_error: float | None
    chance_stop_loss: float
    chance_stop_loss_standard_error: float | None
    chance_ahead: float
    chance_ahead_standard_error: float | None
    chance_cleared: float | None
    """Of meeting a bonus's wagering requirement."""
    chance_cleared_standard_error: float | None
    mean: float
    mean_standard_error: float | None
    sd: float
    sd_standard_error: float | None
    mean_loss: float
    mean_loss_standard_error: float | None
    low: float
    median: float
    high: float
    mean_rounds: float
    mean_rounds_standard_error: float | None
    mean_hours: float
    mean_hours_standard_error: float | None
    mean_staked: float
    mean_staked_standard_error: float | None
    edge: float | None
    edge_standard_error: float | None
    mean_side_staked: float | None
    mean_side_won: float | None
    mean_side_won_standard_error: float | None
    distribution: tuple[ResultRange, ...]


@dataclass(frozen=True, kw_only=True)
class Coupon(Entry):
    """What a "match_play" coupon or a "free_chip" is worth. It is no part of a trip's result."""

    kind: str
    face_value: float
    worth: float
    standard_error: float


@dataclass(frozen=True, kw_only=True)
class Trips(SideBetTerms, SystemTrips, Result):
    """What `trip` found. Its own figures are those of the first of `systems`.

    `hours` and `rounds` are the longest that a trip may be: `None` if it goes on until a bonus is
    cleared.
    """

    systems: tuple[SystemTrips, ...]
    coupons: tuple[Coupon, ...]
    strategy: str
    count: str | None
    bets: str | None
    indices: str | None
    resize_unit: bool
    bankroll: float
    bet: float
    table_max: float | None
    stop_win: float | None
    stop_loss: float | None
    rebate: float
    bonus: float | None
    wagering: float | None
    hours: float | None
    rounds: int | None
    rounds_per_hour: float
    seed: int
    workers: int
    seconds: float
    trips_per_second: float
    interrupted: bool

    def to_records(self) -> list[Figures]:
        """A row for each system."""
        rows = map(plain, self.systems)
        return [{key: row[key] for key in row if key != "distribution"} for row in rows]
