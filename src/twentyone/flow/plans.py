"""Keeping a simulation as a plan, and the saved plans as a result."""

from dataclasses import dataclass, replace
from itertools import count

from twentyone.game.rules import Rules
from twentyone.record import plans
from twentyone.record.record import Record, opened_record
from twentyone.strategy.tabular import Figures
from twentyone.study.plan import LONGEST_NAME, Plan, plan_of
from twentyone.study.result import Entry, Result
from twentyone.study.simulation import Simulation


@dataclass(frozen=True, kw_only=True)
class ListedPlan(Entry):
    """A plan in the texts that flags take. `indices` are as in an index file."""

    name: str
    rules: str
    count: str
    bets: str
    unit: float
    conditions: dict[str, str]
    win_per_hour: float
    sd_per_hour: float
    bankroll: float | None
    risk_of_ruin: float | None
    insurance: int | None
    indices: tuple[Figures, ...]


@dataclass(frozen=True, kw_only=True)
class PlanList(Result):
    """`rules` are those of the first plan."""

    plans: tuple[ListedPlan, ...]


def save_plan(result: Simulation, name: str) -> Plan:
    """Saves a counter's simulation in the player's record, in place of any plan of that name."""
    plan = plan_of(result, name)
    with opened_record() as record:
        plans.save_plan(record, plan)
    return plan


def add_plan(record: Record, plan: Plan) -> Plan:
    """Replaces no other plan: a name that is taken gets a number."""
    saved = {other.name.casefold(): other for other in plans.saved_plans(record)}
    stem = plan.name[: LONGEST_NAME - len(" (999)")]
    for number in count(2):
        other = saved.get(plan.name.casefold())
        if other is None or replace(other, name=plan.name) == plan:
            break
        plan = replace(plan, name=f"{stem} ({number})")
    plans.save_plan(record, plan)
    return plan


def plan_list(found: list[Plan]) -> PlanList:
    return PlanList(rules=found[0].rules if found else Rules(), plans=tuple(map(_listed, found)))


def _listed(plan: Plan) -> ListedPlan:
    return ListedPlan(
        name=plan.name,
        rules=str(plan.rules),
        count=plan.count.name,
        bets=str(plan.ramp),
        unit=float(plan.unit),
        conditions=dict(plan.conditions),
        win_per_hour=plan.win_per_hour,
        sd_per_hour=plan.sd_per_hour,
        bankroll=plan.bankroll,
        risk_of_ruin=plan.risk_of_ruin,
        insurance=plan.indices.insurance,
        indices=tuple(
            vars(play) | {"hand": str(play.hand), "up": play.up.column_name}
            for play in plan.indices.plays
        ),
    )
