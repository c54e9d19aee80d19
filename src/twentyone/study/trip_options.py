"""The options of `trip`, each declared once. Those that `simulate` has too are shared with it."""

import re
from fractions import Fraction
from typing import Any

from twentyone.strategy.cover import Cover
from twentyone.strategy.ramp import Ramp, ramp_or_file
from twentyone.strategy.systems import BETTING_SYSTEMS, BettingSystem, read_systems
from twentyone.strategy.wonging import Wonging
from twentyone.study.options import (
    FITTED_BETS,
    CountOptions,
    GameOptions,
    Progress,
    SimulationOptions,
    SkillOptions,
)
from twentyone.study.plan import Plan
from twentyone.study.side_options import SideBetOptions
from twentyone.text.errors import InputError, check_kind
from twentyone.text.numbers import positive
from twentyone.text.options import (
    MONEY,
    SWITCH,
    Option,
    OptionRecord,
    Reader,
    percentage,
    positive_number,
    whole_number,
)

MOST_ROUNDS = 10**6
"""In one trip."""
_SHARED = SimulationOptions.declared()


def _read_ramp(_name: str, source: Any) -> Ramp:
    if isinstance(source, str) and source.strip().lower() in FITTED_BETS:
        raise InputError("`bets` must be a ramp like 0:1,2:4,4:8 here: simulate finds the best one")
    return ramp_or_file(source)


def _read_plan(name: str, source: Any) -> Plan:
    check_kind(name, source, Plan, "what find_plan(name) returns")
    plan: Plan = source
    return plan


def _read_wagering(name: str, source: object) -> Fraction:
    return positive(name, re.sub(r"(?i) ?(x|×|times)$", "", str(source).strip()), 1000)


class TripMoneyOptions(OptionRecord, title="The trip", kw_only=True):
    bankroll: Option[Fraction | None] = Option(
        None, MONEY, "Money to take", "The money that you take to the table.", alias="pocket"
    )
    bet: Option[Fraction | None] = Option(
        None, MONEY, "Bet", "The smallest bet, and the unit of a system or a ramp.", alias="unit"
    )
    hours: Option[float] = Option(
        3, positive_number(10**4), "Hours", "How long you play, at most.", excludes=("rounds",)
    )
    rounds: Option[int | None] = Option(
        None, whole_number(1, MOST_ROUNDS), "Rounds", "The same, in rounds."
    )
    system: Option[tuple[BettingSystem, ...]] = Option(
        (BETTING_SYSTEMS["flat"],),
        Reader("text", lambda _, source: read_systems(source), tuple(BETTING_SYSTEMS)),
        "Betting system",
        f"{', '.join(BETTING_SYSTEMS)}, or a sequence of bets such as 1-2-3-5, which climbs after "
        'each win, or "1-2-4 after a loss". Name several, or all, to see them side by side.',
        usual="flat",
    )
    table_max: Option[Fraction | None] = Option(
        None, MONEY, "Table maximum", "The largest bet on a spot.", alias="max_bet"
    )
    stop_win: Option[Fraction | None] = Option(
        None, MONEY, "Leave when ahead by", "Go home once you are this far ahead."
    )
    stop_loss: Option[Fraction | None] = Option(
        None, MONEY, "Leave when behind by", "Go home once you are this far behind."
    )
    rounds_per_hour: Option[float | None] = _SHARED["rounds_per_hour"]


class OfferOptions(OptionRecord, title="Offers", kw_only=True):
    rebate: Option[float] = Option(
        0.0,
        percentage(1),
        "Rebate",
        "The share of a trip's net loss that is paid back, such as 10%.",
    )
    bonus: Option[Fraction | None] = Option(
        None,
        MONEY,
        "Bonus",
        "Money that is added to yours, and can be kept once enough has been staked.",
        needs=("wagering",),
    )
    wagering: Option[Fraction | None] = Option(
        None,
        Reader("number", _read_wagering),
        "Wagering requirement",
        "How many times the bonus must be staked, such as 30x.",
        needs=("bonus",),
    )
    match_play: Option[Fraction | None] = Option(
        None, MONEY, "Match-play coupon", "The face value of a coupon that is bet beside your cash."
    )
    free_chip: Option[Fraction | None] = Option(
        None, MONEY, "Free chip", "The face value of a chip that can be bet once, but not cashed."
    )


class TripRampOptions(OptionRecord, title="A counter's bets", kw_only=True):
    plan: Option[Plan | None] = Option(
        None,
        Reader("object", _read_plan),
        "Plan",
        "A saved plan, whose game, count, indices, bets and bankroll hold unless others are given.",
    )
    bets: Option[Ramp | None] = Option(
        None,
        Reader("text", _read_ramp),
        "Ramp",
        'The bets by count, in units, such as "0:1,2:4,4:8".',
        needs=("count",),
    )
    resize_unit: Option[bool] = Option(
        False,
        SWITCH,
        "Resize the unit",
        "Keep the unit in step with the money in hand, in whole smallest bets.",
    )
    table_min: Option[Fraction | None] = Option(
        None,
        MONEY,
        "Table minimum",
        "The smallest bet that a resized unit may fall to.",
        usual="the unit",
        needs=("resize_unit",),
        alias="min_bet",
    )
    search_minutes: Option[float] = _SHARED["search_minutes"]


class TripRunOptions(OptionRecord, title="The run", kw_only=True):
    trips: Option[int | None] = Option(
        None,
        whole_number(1, 10**9),
        "Trips",
        "How many trips to play.",
        usual="about 30 million rounds' worth",
    )
    seed: Option[int | None] = _SHARED["seed"]
    workers: Option[int | None] = _SHARED["workers"]
    scheduler: Option[str | None] = _SHARED["scheduler"]
    progress: Option[Progress | None] = _SHARED["progress"]


class TripOptions(
    # A dataclass takes its bases' fields from the last to the first.
    TripRunOptions,
    SideBetOptions,
    Cover,
    Wonging,
    SkillOptions,
    TripRampOptions,
    CountOptions,
    OfferOptions,
    GameOptions,
    TripMoneyOptions,
):
    """All of them, each read and within its own limits. `read_trip` checks that they agree."""


TRIP_RECORDS: tuple[type[OptionRecord], ...] = TripOptions.__bases__[::-1]
