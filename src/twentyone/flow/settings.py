"""What the player may change without leaving the table.

The flags of `play` and `train`, and the options on both kinds of screen, follow from these records.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, reduce
from operator import or_
from typing import Any, Self

from twentyone.coach.decision import BASES, HI_LO, TargetStrategy
from twentyone.flow.stake import DOLLARS, FIRST_BET, MOST_SPOTS
from twentyone.game.rules import Rules
from twentyone.strategy.count import Count, read_count
from twentyone.strategy.indices import PUBLISHED, Indices
from twentyone.strategy.ramp import MAX_BET, Ramp, read_ramp
from twentyone.study.index_choice import GENERATED
from twentyone.study.options import CountOptions, GameOptions
from twentyone.study.plan import Plan
from twentyone.text.errors import InputError, one_of
from twentyone.text.numbers import whole_cents
from twentyone.text.options import SWITCH, Option, OptionRecord, Part, Reader, choice

COACHINGS = (*BASES, "off")
NAMED_INDICES = {GENERATED: None, **PUBLISHED, "both": reduce(or_, PUBLISHED.values())}
NO_RAMP = NO_PLAN = "none"
LEAST_IN_MONEY = 5
"""A ramp with no unit is in money if its smallest bet is at least this."""

_SHARED = GameOptions.declared() | CountOptions.declared()
"""The options that mean at the table what they do to the simulator."""
_NOT_ON_SCREENS = ("rules", "plan", "judge", "count_by", "ace_side_count")
_GO_WITH_THE_COUNT = ("indices", "count_by", "ace_side_count")


def _read_indices(name: str, given: object) -> Indices | None:
    """No text is ever taken for a path."""
    if isinstance(given, Indices):
        return given
    return NAMED_INDICES[one_of(name, given, NAMED_INDICES)]


def _read_ramp(_name: str, given: Ramp | str) -> Ramp | None:
    ramp = None if str(given).strip().lower() in ("", NO_RAMP, "off") else read_ramp(given)
    if ramp and ramp.most_spots > MOST_SPOTS:
        raise InputError(f"at the table a ramp may play up to {MOST_SPOTS} spots: {ramp}")
    return ramp


class TableSettings(OptionRecord, title="The table", kw_only=True):
    coach: Option[bool] = Option(True, SWITCH, "Coach", "Say what each mistake cost.")
    judge: Option[Any] = Option(
        "basic",
        choice(BASES),
        "The coach judges by",
        "The coach goes by simple, basic, count (with its indices) or perfect play.",
    )
    counting: Option[str] = Option(
        "hide",
        choice(["hide", "show", "ask"]),
        "The count is",
        "Whether to hide or show the count, or ask you for it now and then.",
    )
    players: Option[int] = _SHARED["players"]
    ace_side_count: Option[bool] = _SHARED["ace_side_count"]


class CountSettings(OptionRecord, title="Counting cards", kw_only=True):
    """Those that the drills share."""

    count: Option[Count] = replace(_SHARED["count"], default=HI_LO, label="System")
    deck_rounding: Option[str | None] = _SHARED["deck_rounding"]
    count_rounding: Option[str | None] = _SHARED["count_rounding"]
    count_by: Option[str | None] = _SHARED["count_by"]
    bets: Option[Ramp | None] = Option(
        None,
        Reader("text", _read_ramp, (NO_RAMP, "0:1,2:4,4:8")),
        "Bet ramp",
        "Each bet is checked against it: 2:4 bets four units from +2, and 2:$50 bets $50.",
    )
    unit: Option[Fraction] = Option(
        FIRST_BET,
        DOLLARS,
        "Betting unit",
        "The money in one unit of a ramp that is not in money.",
        usual=f"the bet given, or {FIRST_BET}. A ramp from {LEAST_IN_MONEY} up is then in money",
    )
    indices: Option[Indices | None] = Option(
        None,
        Reader("file", _read_indices, tuple(NAMED_INDICES)),
        "Indices",
        "The counts at which plays change: generated, a published list or a file.",
        usual=GENERATED,
    )


class Settings(CountSettings, TableSettings):
    rules: Option[Rules] = _SHARED["rules"]
    plan: Option[Plan | None] = Option(
        None,
        Reader("object", lambda _, plan: None if plan == NO_PLAN else plan),
        "Plan",
        "A saved plan to practise: its rules, count, indices and bets.",
    )

    def __post_init__(self) -> None:
        count = self.target.count
        if self.indices and self.indices in NAMED_INDICES.values() and count.tags != HI_LO.tags:
            raise InputError(
                f"the published indices are for hi-lo alone: {count} takes {GENERATED}"
            )
        if self.counts_cards:
            count = count.for_rules(self.rules)
            if self.indices and self.judge == "count":
                self.indices.check_columns(self.rules)
                self.indices.check_for(count)

    @property
    def target(self) -> TargetStrategy:
        habits = self.deck_rounding, self.count_rounding, self.count_by, self.ace_side_count
        return TargetStrategy(self.judge, _as_used(self.count, *habits), self.indices)

    @property
    def money_per_unit(self) -> Fraction:
        return Fraction(1) if self.bets and self.bets.in_money else self.unit

    @property
    def counts_cards(self) -> bool:
        return self.counting != "hide" or self.judge == "count" or bool(self.bets)

    def condition(self, record: type[Part]) -> Part:
        """The plan's options of that kind, such as its `Wonging`."""
        conditions = dict(self.plan.conditions) if self.plan else {}
        return record(**{name: conditions.get(name) for name in record.declared()})

    def changed(self, **changes: Any) -> Self:
        """With those that are not `None`, as people type them.

        `coach` may also be what it judges by. A new count keeps only the player's rounding.
        A `plan` brings its own settings, and is dropped once other changes depart from them.
        """
        given = {name: value for name, value in changes.items() if value is not None}
        if plan := given.pop("plan", None):
            return self._following(plan).changed(**given)
        if isinstance(given.get("coach"), str):
            how = one_of("coach", given["coach"], ["on", *COACHINGS])
            given |= {"coach": True, "judge": how} if how in BASES else {"coach": how}
        if CountSettings(count=given.get("count", self.count)).count.tags != self.count.tags:
            given = dict.fromkeys(_GO_WITH_THE_COUNT) | given
        if Settings(given.get("rules", self.rules)).rules.dealer_shows != self.rules.dealer_shows:
            given.setdefault("indices", None)  # Those in force have other columns.
        ramp = _read_ramp("bets", given.get("bets", NO_RAMP))
        if ramp and "unit" not in given and _smallest_bet(ramp) >= LEAST_IN_MONEY:
            given["bets"] = replace(ramp, in_money=True)
        new = super().changed(**given)
        if new.plan and new._planned() != self._planned():
            other_game = new.rules != self.rules and "indices" not in given
            return OptionRecord.changed(new, plan=None, indices=None if other_game else new.indices)
        return new

    def _planned(self) -> tuple[object, ...]:
        """What a plan decides."""
        return self.rules, self.target.count, self.indices, self.bets, self.money_per_unit

    def _following(self, plan: Plan | str) -> Self:
        """Only the table's own settings stay. With no plan, the plan's ramp and indices go."""
        if not isinstance(plan, Plan):
            dropped = dict.fromkeys(("plan", "judge", "indices", "bets"))
            return OptionRecord.changed(self, **dropped) if self.plan else self
        conditions, has_indices = dict(plan.conditions), plan.indices != Indices()
        chart = "simple" if conditions.get("strategy") == "simple" else "basic"
        unit = 1 if max(step.units for step in plan.ramp.steps) * plan.unit <= MAX_BET else 1000
        steps = (s._replace(units=whole_cents(s.units * plan.unit) / unit) for s in plan.ramp.steps)
        return type(self)(
            plan.rules,
            plan,
            judge="count" if has_indices else chart,
            counting="ask" if self.counting == "ask" else "show",
            players=conditions.get("players"),
            count=plan.count,
            indices=plan.indices if has_indices else None,
            bets=Ramp(tuple(steps), in_money=unit == 1),
            unit=self.unit if unit == 1 else unit,
        )

    def overridden(self, changes: Mapping[str, Any]) -> Self:
        """As `changed`, but if the changes clash with these settings, the settings give way."""
        try:
            return self.changed(**changes)
        except InputError:
            return type(self)(self.rules, players=self.players).changed(**changes)

    def texts(self) -> dict[str, str]:
        """What screens show, as `changed` takes it. Indices from a file have no such text."""
        count = self.target.count
        named = (name for name, indices in NAMED_INDICES.items() if indices == self.indices)
        values = {name: getattr(self, name) for name in ON_SCREENS} | {
            "coach": self.judge if self.coach else "off",
            "deck_rounding": count.deck_rounding,
            "count_rounding": count.count_rounding,
            "bets": _ramp_text(self.bets) if self.bets else NO_RAMP,
            "unit": f"{float(self.unit):.15g}",
            "indices": next(named, None),
        }
        return {name: str(value) for name, value in values.items() if value is not None}


ON_SCREENS = tuple(name for name in Settings.declared() if name not in _NOT_ON_SCREENS)


def _smallest_bet(ramp: Ramp) -> Fraction:
    return min(step.units for step in ramp.steps if step.units)


def _ramp_text(ramp: Ramp) -> str:
    """One in money has dollar signs, such as "0:$15,2:2x$50"."""
    return re.sub(r"([\d./]+)(?=,|$)", r"$\1", str(ramp)) if ramp.in_money else str(ramp)


@lru_cache(maxsize=64)
def _as_used(
    count: Count, decks: str | None, rounding: str | None, by: str | None, aces: bool
) -> Count:
    return read_count(count, decks, rounding, count_by=by, ace_side_count=aces)
