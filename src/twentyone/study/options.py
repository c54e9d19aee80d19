"""The options of a simulation, each declared once.

The keywords of `simulate`, `compare` and `resize`, their flags and the Lab's inputs all follow from
these records.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY
from fractions import Fraction
from typing import Any, get_args

from twentyone.game.rules import Rules
from twentyone.game.rules_file import read_rules
from twentyone.strategy.count import (
    SYSTEMS,
    Count,
    CountBy,
    CountRounding,
    DeckRounding,
    read_count,
)
from twentyone.strategy.cover import Cover
from twentyone.strategy.index_sources import IndicesLike
from twentyone.strategy.indices import PUBLISHED
from twentyone.strategy.player import Player
from twentyone.strategy.ramp import MAX_COUNT, MAX_SPOTS, Ramp, ramp_or_file
from twentyone.strategy.spread import read_amounts, read_spread
from twentyone.strategy.wonging import Wonging
from twentyone.study.index_choice import GENERATED
from twentyone.study.pace import ROUNDS_PER_HOUR
from twentyone.study.side_options import SideBetOptions
from twentyone.study.strategy import NAMES, StrategyLike
from twentyone.text.errors import InputError, check_kind, quoted, suggestion
from twentyone.text.options import (
    MONEY,
    SWITCH,
    Option,
    OptionRecord,
    Reader,
    any_number,
    choice,
    percentage,
    positive_number,
    whole_number,
)

MAX_ROUNDS = 10**13
FITTED_BETS = ("optimal", "simple")
"""The values of `bets` that ask for a ramp to be found."""
SEARCH_OPTIONS = ("spread", "watch_below", "steps", "amounts")
"""The options that shape such a ramp."""
NO_INDICES = "none"
Progress = Callable[[int, int], object]

_ABOVE_ZERO = positive_number(10**6)
_A_COUNT, _BETS = ("count",), ("bets",)


def _of_kind(kind: Any, wanted: str) -> Reader[Any]:
    def read(name: str, value: object) -> object:
        check_kind(name, value, kind, wanted)
        return value

    return Reader("text" if kind is str else "object", read)


def _read_bets(_name: str, source: Any) -> Ramp | str:
    if not isinstance(source, str) or not (word := source.strip().lower()).isalpha():
        return ramp_or_file(source)
    if word not in FITTED_BETS:
        raise InputError(
            f"`bets` must be optimal, simple or a ramp like 0:1,2:4,4:8, not {quoted(source)}"
            + suggestion(word, FITTED_BETS)
        )
    return word


def _read_indices(_name: str, source: Any) -> IndicesLike | None:
    """A file is read when the run starts, as is a strategy's."""
    return None if isinstance(source, str) and source.strip().lower() == NO_INDICES else source


class GameOptions(OptionRecord, title="The game"):
    rules: Option[Rules] = Option(
        Rules(),
        Reader("object", lambda _, source: read_rules(source)),
        "Rules",
        "A Rules, a preset, a TOML file or shorthand.",
        usual="six decks, S17 and DAS",
    )
    strategy: Option[StrategyLike | Player] = Option(
        "basic",
        Reader("file", lambda _, source: source, NAMES),
        "Strategy",
        "basic, optimal, simple, ordinary, mimic or a chart file.",
    )
    _: KW_ONLY
    spots: Option[int] = Option(
        1, whole_number(1, MAX_SPOTS), "Spots", "The hands that you play at once."
    )
    players: Option[int] = Option(
        0,
        whole_number(0, MAX_SPOTS - 1),
        "Other players",
        "Other players at the table, who play basic strategy. There are seven seats.",
    )


class RunOptions(OptionRecord, title="The run"):
    rounds: Option[int | None] = Option(
        None,
        whole_number(1, MAX_ROUNDS),
        "Rounds",
        "How many to play, at most.",
        usual="enough to read the figures by, or all that a precision takes",
    )
    seed: Option[int | None] = Option(
        None, whole_number(0, 2**64 - 1), "Seed", "Repeats a run, on any number of workers."
    )
    workers: Option[int | None] = Option(
        None, whole_number(1, 1024), "Workers", "Threads to play on.", usual="all cores"
    )
    _: KW_ONLY
    precision: Option[float | None] = Option(
        None,
        _ABOVE_ZERO,
        "EV to within",
        "Play until the EV's standard error is this small, such as 1e-5 or 0.001%.",
    )
    score_precision: Option[float | None] = Option(
        None,
        _ABOVE_ZERO,
        "SCORE to within",
        "Play until the standard error of the game's SCORE is this small.",
        needs=_BETS,
    )
    adjust_luck: Option[bool] = Option(
        True,
        SWITCH,
        "Take luck out",
        "Take the luck of the cards out of the EV. It stays unbiased, and is far more precise.",
    )
    scheduler: Option[str | None] = Option(
        None,
        _of_kind(str, "an address"),
        "Scheduler",
        "The address of a Dask scheduler to play on.",
    )
    progress: Option[Progress | None] = Option(
        None,
        _of_kind(Callable, "a function"),
        "Progress",
        "Is called with the rounds done and the rounds to do.",
    )

    @property
    def asks_precision(self) -> bool:
        return self.has("precision", "score_precision")


class CountOptions(OptionRecord, title="The count"):
    count: Option[Count | None] = Option(
        None,
        Reader("text", lambda _, source: read_count(source), tuple(SYSTEMS)),
        "Count",
        f"{', '.join(SYSTEMS)}, or ten tags for 2 to 9, T and A.",
    )
    _: KW_ONLY
    count_by: Option[str | None] = Option(
        None,
        choice(get_args(CountBy)),
        "Count by",
        "Go by the true or the running count.",
        usual="true for a balanced count, else running",
        needs=_A_COUNT,
    )
    ace_side_count: Option[bool] = Option(
        False, SWITCH, "Aces on the side", "Count aces on the side, for the bet.", needs=_A_COUNT
    )
    deck_rounding: Option[str | None] = Option(
        None,
        choice(get_args(DeckRounding)),
        "Judge decks",
        "Judge the unseen decks exact, or to the nearest quarter, half or whole.",
        usual="exact",
        needs=_A_COUNT,
    )
    count_rounding: Option[str | None] = Option(
        None,
        choice(get_args(CountRounding)),
        "Round the count",
        "floor, truncate or round the true count.",
        usual="floor",
        needs=_A_COUNT,
    )


class BetOptions(OptionRecord, title="The bets"):
    bets: Option[Ramp | str | None] = Option(
        None,
        Reader("text", _read_bets, FITTED_BETS),
        "Bets",
        "optimal; simple, for round amounts in few steps; or a ramp of count:units such as "
        '"0:1,2:4,4:8". 0 units watches, and 2:2x4 plays two spots of 4 units from +2.',
        needs=_A_COUNT,
    )
    _: KW_ONLY
    spread: Option[Fraction] = Option(
        Fraction(12),
        Reader("text", lambda _, source: read_spread(source)),
        "Spread",
        "The smallest and largest bet of a ramp that is found for you.",
        usual="1-12",
        needs=_A_COUNT,
    )
    watch_below: Option[int | None] = Option(
        None,
        whole_number(1 - MAX_COUNT, MAX_COUNT - 1),
        "Sit out below",
        "A ramp that is found for you sits out the rounds under this count.",
        needs=_A_COUNT,
    )
    steps: Option[int] = Option(
        4,
        whole_number(1, 12),
        "Steps",
        "The most different bets in a simple ramp.",
        needs=_A_COUNT,
    )
    amounts: Option[tuple[Fraction, ...]] = Option(
        (),
        Reader("text", lambda _, source: read_amounts(source)),
        "Amounts",
        "The only money that a simple ramp may bet, such as 15,25,50,100.",
        needs=_A_COUNT,
        excludes=("unit", "chip"),
        alias="chips",
    )


class SkillOptions(OptionRecord, title="Indices and errors"):
    indices: Option[IndicesLike | None] = Option(
        None,
        Reader("file", _read_indices, (GENERATED, *PUBLISHED, "both", NO_INDICES)),
        "Indices",
        "generated (for this game), illustrious-18, fab-4, both, none or a file. "
        "Only an index insures.",
        needs=_A_COUNT,
    )
    _: KW_ONLY
    play_errors: Option[float] = Option(
        0.0, percentage(0.5), "Playing errors", "The share of decisions that slip, such as 1%."
    )
    count_errors: Option[float] = Option(
        0.0,
        percentage(0.5),
        "Counting errors",
        "The share of cards that go uncounted.",
        needs=_A_COUNT,
    )


class MoneyOptions(OptionRecord, title="The money", kw_only=True):
    bankroll: Option[Fraction | None] = Option(
        None, MONEY, "Bankroll", "All the money that can be lost. Stakes are sized to it."
    )
    pocket: Option[Fraction | None] = Option(
        None,
        MONEY,
        "In pocket",
        "The money that you take on a trip, which ends if that is lost.",
        usual="all of the bankroll",
    )
    unit: Option[Fraction] = Option(
        Fraction(1),
        MONEY,
        "Unit",
        "The money in one unit.",
        usual="1, or sized for the bankroll and the table",
        excludes=("table_min", "table_max", "chip"),
        alias="bet",
    )
    risk: Option[float] = Option(
        0.05,
        percentage(0.999, zero=False),
        "Risk of ruin",
        "The risk of ruin to accept. With a bankroll and no unit, it sizes the bets.",
        excludes=("kelly",),
    )
    kelly: Option[float | None] = Option(
        None,
        any_number(0.01, 2),
        "Kelly fraction",
        "The risk to accept, as a fraction of the Kelly bet, such as 0.5.",
    )
    table_min: Option[Fraction | None] = Option(
        None, MONEY, "Table minimum", "The least bet on a spot.", needs=_BETS, alias="min_bet"
    )
    table_max: Option[Fraction | None] = Option(
        None, MONEY, "Table maximum", "The largest bet on a spot.", needs=_BETS, alias="max_bet"
    )
    chip: Option[Fraction | None] = Option(
        None, MONEY, "Chip", "Sized bets are whole numbers of this chip.", needs=_BETS
    )
    goal: Option[Fraction | None] = Option(
        None,
        MONEY,
        "Goal",
        "A sum for the bankroll to grow to: the chance of that within the trip, and ever.",
        needs=("bankroll",),
    )


class TimeOptions(OptionRecord, title="Time", kw_only=True):
    rounds_per_hour: Option[float | None] = Option(
        None,
        _ABOVE_ZERO,
        "Rounds an hour",
        "The pace of the table.",
        usual=f"{ROUNDS_PER_HOUR}, or fewer with more players or spots",
    )
    hours: Option[float] = Option(100, _ABOVE_ZERO, "Hours in a trip", "The length of a trip.")
    search_minutes: Option[float] = Option(
        5,
        any_number(0, 600),
        "Minutes to find a shoe",
        "The time that finding a new shoe takes, after leaving one.",
        needs=("leave_below", "exit_below"),
    )


class SimulationOptions(
    # A dataclass takes its bases' fields from the last to the first.
    SideBetOptions,
    Cover,
    Wonging,
    TimeOptions,
    MoneyOptions,
    SkillOptions,
    BetOptions,
    CountOptions,
    RunOptions,
    GameOptions,
):
    """All of them, each read and within its own limits. `read_play` checks that they agree."""


RECORDS: tuple[type[OptionRecord], ...] = SimulationOptions.__bases__[::-1]
RESIZABLE = (
    *BetOptions.declared(),
    *MoneyOptions.declared(),
    *TimeOptions.declared(),
    "side_stake",
)
"""The options that change no card, so that one run answers for any of their values."""
PER_GAME = ("table_min", "table_max", "chip", "rounds_per_hour", "players")
"""The options in which the games of one comparison may differ."""
