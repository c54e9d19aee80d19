"""The house edge, for people."""

from twentyone.study.edges import Edge
from twentyone.words.figures import money, percent
from twentyone.words.report import Block, Facts, Report, TextTable

DEAREST = 20
"""How many of a chart's cells are listed."""
_SWITCHES = {"mimic": "never", "simple": "by the short rule"}


def edge_report(edge: Edge) -> Report:
    favoured = "player's edge" if edge.ev > 0 else "house edge"
    stake = "the two first bets" if edge.rules.switch else "the first bet"
    summary = [
        ("strategy", edge.strategy),
        *([("seen", edge.seen)] if edge.seen else []),
        (favoured, percent(abs(edge.ev), signed=False)),
        ("EV", f"{percent(edge.ev)} of {stake}, each round"),
    ]
    if edge.rules.switch:
        summary.insert(1, ("switches", _SWITCHES.get(edge.strategy, "by what its hands are worth")))
    if edge.bet is not None and edge.cost_per_hour is not None:
        label = "gain per hour" if edge.cost_per_hour < 0 else "cost per hour"
        pace = f"{round(edge.rounds_per_hour or 0, 1):,g} rounds of {money(edge.bet)}"
        if edge.rules.switch:
            pace += " on each hand"
        if edge.shoe_ev is not None and edge.shoe_ev != edge.ev:
            summary.append(("with cut card", f"{percent(edge.shoe_ev)}, dealing through the shoe"))
        if edge.seen:
            pace += " from these same cards"
        summary.append((label, f"{money(abs(edge.cost_per_hour))} on average, at {pace}"))
    if edge.basic_ev is not None:
        summary.append(("against basic", _against_basic(edge, edge.basic_ev)))
    parts: list[Block] = [Facts(summary)]
    if edge.differences:
        parts += ["", *_differences(edge)]
    if edge.comparison:
        parts += ["", _comparison(edge)]
        if edge.strategy != "optimal":
            parts += [
                "",
                "A Charlie is worth more to one who plays for it: see --strategy optimal.",
            ]
    return Report("Edge", edge.rules, parts)


def _against_basic(edge: Edge, basic_ev: float) -> str:
    if not edge.differences and edge.ev == basic_ev:
        return "the same play"
    cells = (
        "1 cell differs" if len(edge.differences) == 1 else f"{len(edge.differences)} cells differ"
    )
    return f"{percent(edge.ev - basic_ev, 4)} ({cells}; basic has {percent(basic_ev)})"


def _hourly(amount: float | None, *, signed: bool = False) -> list[str]:
    return [] if amount is None else [money(amount, signed=signed)]


def _differences(edge: Edge) -> list[Block]:
    headers = ["hand", "against", "plays", "basic", "costs", *(["an hour"] if edge.bet else [])]
    rows = [
        [
            *(cell.hand, cell.up, cell.code, cell.basic),
            percent(cell.cost, 4, signed=False),
            *_hourly(cell.cost_per_hour),
        ]
        for cell in edge.differences[:DEAREST]
    ]
    more = len(edge.differences) - DEAREST
    rest = [f"and {more} cheaper, which --json lists"] if more > 0 else []
    return [TextTable(headers, rows, words=4), *rest]


def _comparison(edge: Edge) -> Block:
    headers = ["if the rule", "were", "EV", "change", *(["an hour"] if edge.bet else [])]
    rows = [
        [
            *(other.rule, str(other.value).lower(), percent(other.ev), percent(other.change)),
            *_hourly(other.gain_per_hour, signed=True),
        ]
        for other in edge.comparison
    ]
    return TextTable(headers, rows, words=2)
