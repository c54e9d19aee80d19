"""`twentyone chart`."""

from rich.console import Group

from twentyone.api import chart as library
from twentyone.api.simple import SimpleStrategy, simple_strategy
from twentyone.api.strategy import strategy_name
from twentyone.cli.options import NO_FLAGS, Json, RuleFlags
from twentyone.cli.output import console, show
from twentyone.report.chart import render_strategy_chart
from twentyone.report.chart_output import write_chart
from twentyone.report.simple import render_steps


def chart(
    *,
    strategy: str = "basic",
    output: str | None = None,
    exceptions: str = str(library.EXCEPTIONS),
    json: Json = False,
    flags: RuleFlags = NO_FLAGS,
) -> None:
    """Show basic strategy for the rules, or how a chart file was understood.

    Example: twentyone chart --rules vegas-strip --output card.pdf

    Parameters
    ----------
    strategy
        basic, simple (a few rules, and their cost), optimal, mimic, ordinary, or a chart file.
    output
        Also write the chart to this .csv, .html, .png, .svg or .pdf file.
    exceptions
        How many exceptions by composition to list.
    """
    rules = flags.read()
    result = library.chart(rules, strategy, exceptions=exceptions)
    if strategy_name(strategy) == "simple":
        result = simple_strategy(rules)
    if output is not None:
        write_chart(result, output)
    show(result, _render, json=json)
    if output is not None and not json:
        console().print(f"\nWrote {output}")


def _render(result: library.StrategyChart) -> Group:
    chart = render_strategy_chart(result)
    return Group(chart, "", render_steps(result)) if isinstance(result, SimpleStrategy) else chart
