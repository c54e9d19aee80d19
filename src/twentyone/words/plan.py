"""A counter's plan, and its indices, in words."""

from twentyone.game.plays import offers_insurance
from twentyone.game.rules import Rules
from twentyone.game.shown import SEEN_21
from twentyone.strategy.indices import Index, Indices
from twentyone.study.options import SimulationOptions
from twentyone.study.plan import Plan
from twentyone.words import stakes
from twentyone.words.counting import ramp_line
from twentyone.words.figures import money, signed_count
from twentyone.words.report import Block, Facts, Report, TextTable
from twentyone.words.stakes import Fact

NO_PLANS = "No plan is saved yet. Make one with simulate --save-plan NAME, or in the browser's Lab."
NO_INDICES = "There are no indices: play the chart at every count, and never insure."


def plan_report(plan: Plan) -> Report:
    headings, *rows = index_table(plan.indices, plan.rules)
    indices: Block = TextTable(headings, rows, words=len(headings)) if rows else NO_INDICES
    return Report(plan.name, plan.rules, [Facts(plan_facts(plan)), "", indices])


def plan_table(plans: list[Plan]) -> TextTable:
    rows = [[plan.name, str(plan.rules), plan.count.name, _hourly(plan)] for plan in plans]
    return TextTable(["Plan", "Rules", "Count", "Per hour"], rows, words=3)


def plan_summary(plan: Plan) -> str:
    return f"{plan.rules}; {plan.count}; {_hourly(plan)} an hour"


def plan_facts(plan: Plan) -> list[Fact]:
    lines = [
        ("Shoe", stakes.dealt(plan.rules)),
        ("Count", _count(plan)),
        ("Bets", ramp_line(plan.ramp, plan.unit) + stakes.on_each_hand(plan.rules)),
        *(_condition(name, text) for name, text in plan.conditions),
        ("Per hour", f"{_hourly(plan)}; SD {money(round(plan.sd_per_hour))}"),
    ]
    if plan.win_per_hour <= 0:
        lines.append(("Risk of ruin", "certain, in the long run: this plan loses"))
    elif plan.bankroll and plan.risk_of_ruin is not None:
        lines.append(("Risk of ruin", f"{plan.risk_of_ruin:.1%} with {money(plan.bankroll)}"))
    return lines


def index_table(indices: Indices, rules: Rules) -> list[list[str]]:
    """Its headings, and then insurance and each play in the order that they have."""
    rows = list(map(_index_row, indices.plays))
    if indices.insurance is not None:
        rows.insert(0, ["Insurance", f"Insure from {signed_count(indices.insurance)}", "Decline"])
    if insures_seen_ten(indices, rules):
        rows.insert(0, ["Insurance", "Insure if the hole card is a ten", "The same"])
    return [["Hand", "At this count or more", "Under it"], *rows]


def insures_seen_ten(indices: Indices, rules: Rules) -> bool:
    seen = rules.dealer_shows == 2 and offers_insurance(SEEN_21, rules)
    return seen and indices.insures(0, SEEN_21)


def _index_row(play: Index) -> list[str]:
    against = f" v {play.up.column_name}" if play.up.values else ""
    return [
        f"{str(play.hand)[0].upper()}{str(play.hand)[1:]}{against}",
        f"{play.action.capitalize()} from {signed_count(play.index)}",
        play.below.capitalize() if play.below else f"Do not {play.action}",
    ]


def _hourly(plan: Plan) -> str:
    return money(plan.win_per_hour, signed=True)


def _count(plan: Plan) -> str:
    count = plan.count
    start = signed_count(count.start(plan.rules.finite_decks("counting")))
    words = [
        count.name,
        f"by {'true' if count.by_true else 'running'} count",
        f"starting at {start}",
    ]
    if count.ace_points:
        words.append("aces on the side")
    if count.by_true and count.deck_rounding != "exact":
        words.append(f"{count.deck_rounding} decks")
    if count.count_rounding != "floor":
        words.append({"round": "rounded", "truncate": "truncated"}[count.count_rounding])
    return ", ".join(words)


def _condition(name: str, text: str) -> Fact:
    option = SimulationOptions.declared()[name]
    value = option.reader.read(name, text)
    match option.reader.form:
        case "switch":
            text = "yes" if value else "no"
        case "share":
            text = stakes.share_text(value)
        case "money":
            text = money(value)
        case "number":
            text = f"{value:g}"
    return option.label, text
