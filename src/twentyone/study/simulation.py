"""The result of a simulation."""

from dataclasses import InitVar, dataclass
from typing import TYPE_CHECKING

from twentyone.strategy.tabular import Figures
from twentyone.study.result import Entry, Result, plain
from twentyone.study.side_options import SideBetTerms
from twentyone.text.errors import InputError

if TYPE_CHECKING:
    from twentyone.study.play import Play
    from twentyone.study.sample import Sample


@dataclass(frozen=True, kw_only=True)
class CountRow(Entry):
    """The rounds dealt at one count, played or watched.

    `ev` and `variance` are per unit of the whole bet. `bet` is the units on each of the `spots`.
    """

    rounds: int
    frequency: float
    frequency_standard_error: float | None
    ev: float
    standard_error: float | None
    variance: float
    bet: float
    bet_money: float
    spots: int
    share_played: float


@dataclass(frozen=True, kw_only=True)
class TrueCountRow(CountRow):
    true_count: int


@dataclass(frozen=True, kw_only=True)
class RunningCountRow(CountRow):
    running_count: int


@dataclass(frozen=True, kw_only=True)
class RoundResult(Entry):
    """The share of rounds with this `net`, at one unit on each spot."""

    net: float
    chance: float


@dataclass(frozen=True, kw_only=True)
class Trip(Entry):
    """A stretch of play, in money. It stops if the pocket is lost, which is its `risk_of_ruin`.

    95% of trips end from `low` to `high`.
    """

    hours: float
    rounds: float
    expected: float
    low: float
    high: float
    chance_ahead: float
    risk_of_ruin: float | None


@dataclass(frozen=True, kw_only=True)
class Goal(Entry):
    """The `chance` that the bankroll ever reaches `amount`, and the mean time if it does.

    `chance_in_trip` is that of getting there within the trip, on the money in pocket.
    """

    amount: float
    chance: float
    chance_in_trip: float
    rounds: float | None
    hours: float | None


@dataclass(frozen=True, kw_only=True)
class Cost(Entry):
    """What one kind of cover or error, or "all" together, takes from the win and the SCORE."""

    of: str
    win_per_hour: float
    win_per_hour_standard_error: float | None
    score: float | None
    score_standard_error: float | None


@dataclass(frozen=True, kw_only=True)
class Simulation(SideBetTerms, Result):
    """What `simulate` found. `docs/counting.md` defines each figure.

    `ev`, `sd` and `average_bet` are in units per round dealt, on all spots together. `unit`, the
    bankrolls, and the wins per 100 rounds and per hour are in money. In Switch the `unit` is on
    each hand: money is for both, and a round's figures are per unit of the two together. A figure
    that is undefined is `None`.
    """

    strategy: str
    players: int
    spots: int
    rounds: int
    adjust_luck: bool
    ev: float
    standard_error: float | None
    interval_95: tuple[float, float] | None
    raw_ev: float
    raw_standard_error: float | None
    sd: float
    won: float
    pushed: float
    lost: float
    round_results: tuple[RoundResult, ...]

    count: str | None = None
    count_by: str | None = None
    initial_running_count: float | None = None
    ace_side_count: bool = False
    deck_rounding: str | None = None
    count_rounding: str | None = None
    betting_correlation: float | None = None
    insurance_correlation: float | None = None
    bets: str | None = None
    fitted: bool = False
    """Whether the ramp was found by the run, and `sized` whether the unit was too."""
    sized: bool = False
    spread: float | None = None
    table_min: float | None = None
    table_max: float | None = None
    beatable: bool | None = None
    """Whether any ramp wins at that spread and table. `None` if the rounds cannot tell."""
    wider_spread_gain: float | None = None
    """The share that twice the spread would add to the win, or to the SCORE if not `sized`."""
    simplicity_cost: float | None = None
    """The share of the same that a simple ramp gives up, against optimal bets."""
    least_risk_of_ruin: float | None = None
    """Where the ramp that was found cannot keep within `risk`: the risk of optimal bets."""
    indices: str | None = None
    indices_note: str | None = None
    enter_at: int | None = None
    exit_below: int | None = None
    leave_below: int | None = None
    search_minutes: float | None = None
    share_played: float = 1.0
    shoes_left_per_100: float = 0.0
    raise_after_loss: bool = True
    lower_after_win: bool = True
    max_jump: int | None = None
    play_errors: float = 0.0
    count_errors: float = 0.0
    costs: tuple[Cost, ...] = ()
    by_true_count: tuple[TrueCountRow, ...] | None = None
    by_running_count: tuple[RunningCountRow, ...] | None = None

    side_frequency: float | None = None
    """The share of rounds dealt in which the side bet is made."""
    side_frequency_standard_error: float | None = None
    side_ev: float | None = None
    """Per unit staked on it."""
    side_ev_standard_error: float | None = None
    side_win_per_100: float | None = None
    """Its part of `win_per_100`."""
    side_win_per_100_standard_error: float | None = None
    score_without_side_bet: float | None = None
    """Of the same main bets."""

    unit: float
    average_bet: float
    rounds_per_hour: float
    rounds_dealt_per_hour: float
    win_per_100: float
    win_per_100_standard_error: float | None
    win_per_hour: float
    win_per_hour_standard_error: float | None
    sd_per_hour: float
    n0: float | None
    n0_standard_error: float | None
    score: float | None
    score_standard_error: float | None
    game_score: float | None = None
    game_score_standard_error: float | None = None
    bankroll: float | None
    pocket: float | None
    risk_of_ruin: float | None
    risk_of_ruin_standard_error: float | None
    risk: float
    bankroll_for_risk: float | None
    bankroll_for_risk_standard_error: float | None
    trip: Trip
    goal: Goal | None = None

    precision: float | None = None
    seed: int
    workers: int
    seconds: float
    rounds_per_second: float
    interrupted: bool

    source: InitVar["tuple[Play, Sample] | None"] = None
    """For `resize`. It is no figure, so JSON and `==` leave it out, but `replace` carries it."""

    def __post_init__(self, source: "tuple[Play, Sample] | None") -> None:
        vars(self)["source"] = source

    @property
    def by_count(self) -> dict[int, CountRow]:
        """The rows by their count, true or running."""
        if self.by_true_count:
            return {row.true_count: row for row in self.by_true_count}
        return {row.running_count: row for row in self.by_running_count or ()}

    def to_records(self) -> list[Figures]:
        """A row for each count if there was one, else one row of the figures."""
        rows = [{f"{self.count_by}_count": at, **plain(row)} for at, row in self.by_count.items()]
        return rows or super().to_records()


def source_of(result: object) -> "tuple[Play, Sample]":
    """What a simulation's figures were worked out from."""
    if not isinstance(result, Simulation) or vars(result)["source"] is None:
        raise InputError("resize needs a result of simulate, compare or resize, and not its JSON")
    source: tuple[Play, Sample] = vars(result)["source"]
    return source
