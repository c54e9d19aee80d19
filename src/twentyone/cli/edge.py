"""`twentyone edge`."""

from typing import Annotated

from cyclopts import Parameter

from twentyone.api import edge as library
from twentyone.cli.options import NO_FLAGS, JsonFlag, RuleFlags
from twentyone.cli.output import show_report
from twentyone.words.edge_report import edge_report


def edge(
    *,
    strategy: str = "basic",
    seen: str = "",
    bet: str | None = None,
    rounds_per_hour: str | None = None,
    compare: Annotated[bool, Parameter(negative=())] = False,
    json: JsonFlag = False,
    flags: RuleFlags = NO_FLAGS,
) -> None:
    """Work out the exact house edge, and what a chart's mistakes cost.

    Example: twentyone edge --rules vegas-6-5 --bet 25 --compare

    Parameters
    ----------
    strategy
        basic, simple, optimal, mimic, or a chart file.
    seen
        Cards that are out of the shoe before the deal.
    bet
        Money on each round, to give the cost per hour.
    rounds_per_hour
        The pace of the table, for --bet: 100 unless given, and fewer with two hands.
    compare
        Show what changing each rule would do.
    """
    result = library.edge(
        flags.read(), strategy, seen, bet=bet, rounds_per_hour=rounds_per_hour, compare=compare
    )
    show_report(result, edge_report, json=json)
