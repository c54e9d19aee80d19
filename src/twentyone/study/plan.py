"""A counter's plan: a game, a count, its indices, a ramp in money, and what they should win."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from twentyone.game.rules import Rules
from twentyone.strategy.count import Count
from twentyone.strategy.cover import Cover
from twentyone.strategy.indices import Indices
from twentyone.strategy.ramp import FLAT, Ramp, read_ramp
from twentyone.strategy.wonging import Wonging
from twentyone.study.side_options import SideBetOptions
from twentyone.study.simulation import Simulation, source_of
from twentyone.study.strategy import NAMES
from twentyone.text.errors import InputError
from twentyone.text.typed import plain

LONGEST_NAME = 60
_CONDITIONS = (
    *("strategy", "players", "rounds_per_hour", "search_minutes", "table_max"),
    *("play_errors", "count_errors", *Wonging.declared(), *Cover.declared()),
    *SideBetOptions.declared(),
)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """`unit` is the smallest bet, in money, and `ramp` is in such units.

    `conditions` are the other options of `simulate` that the figures assume, each as it may be
    typed: the other players, wonging and so on. The win and its SD are in money.
    """

    name: str
    rules: Rules
    count: Count
    indices: Indices
    ramp: Ramp
    unit: Fraction
    conditions: tuple[tuple[str, str], ...]
    win_per_hour: float
    sd_per_hour: float
    bankroll: float | None
    risk_of_ruin: float | None

    @property
    def strategy(self) -> str:
        return dict(self.conditions).get("strategy", "basic")

    def arguments(self) -> dict[str, Any]:
        """For `trip`. It needs a bankroll and a length besides."""
        indices = self.indices if self.indices != Indices() else None
        play = {"rules": self.rules, "count": self.count, "indices": indices}
        return dict(self.conditions) | play | {"bets": self.ramp, "bet": self.unit}


def plan_name(text: object) -> str:
    name = " ".join(plain(str(text)).split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise InputError(f"a plan's name must be 1 to {LONGEST_NAME} printable characters")
    return name


def check_plan(count: object, strategy: str) -> None:
    """Refuses a simulation that could not be kept as a plan."""
    if count is None:
        raise InputError("a plan needs a `count`")
    if strategy.strip().lower() not in NAMES:
        raise InputError("a plan cannot hold a `strategy` from a file or a function")


def plan_of(result: Simulation, name: object) -> Plan:
    play, sample = source_of(result)
    check_plan(play.count, result.strategy)
    assert play.count is not None
    ramp, given = read_ramp(result.bets or FLAT), play.options.given
    if result.side_stake:  # Unless given it is one unit, and the plan's unit may be another.
        given["side_stake"] = Fraction(result.side_stake).limit_denominator(100)
    least = min(step.units for step in ramp.steps if step.units)
    return Plan(
        name=plan_name(name),
        rules=result.rules,
        count=play.count,
        indices=sample.indices,
        ramp=ramp.scaled(1 / least),
        unit=(least * Fraction(result.unit)).limit_denominator(100),
        conditions=tuple((key, str(given[key])) for key in _CONDITIONS if key in given),
        win_per_hour=result.win_per_hour,
        sd_per_hour=result.sd_per_hour,
        bankroll=result.bankroll,
        risk_of_ruin=result.risk_of_ruin,
    )
