"""`twentyone chart`."""

from twentyone.api import chart as library
from twentyone.cli.options import NO_FLAGS, Json, RuleFlags
from twentyone.cli.output import console, show
from twentyone.report.chart import render_strategy_chart
from twentyone.report.chart_output import write_chart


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
        basic, optimal, mimic, or a chart file.
    output
        Also write the chart to this .csv, .html, .png, .svg or .pdf file.
    exceptions
        How many exceptions by composition to list.
    """
    result = library.chart(flags.read(), strategy, exceptions=exceptions)
    if output is not None:
        write_chart(result, output)
    show(result, render_strategy_chart, json=json)
    if output is not None and not json:
        console().print(f"\nWrote {output}")
