"""A strategy chart in the terminal, and the words that every picture of a chart shares."""

from collections.abc import Iterable
from itertools import zip_longest
from pathlib import PurePath

from rich.console import Group, RenderableType
from rich.text import Text

from twentyone.api.chart import ExceptionalHand, StrategyChart
from twentyone.game.cards import UPCARDS, symbol
from twentyone.report.chart_tables import (
    TITLES,
    Table,
    colour,
    extra_tables,
    legend,
    ordinary_table,
)
from twentyone.report.figures import heading, percent, table
from twentyone.strategy.chart import Chart, Kind, Row

EXTRAS_COME_FIRST = "A hand that fits a row of these tables goes by that row."

_NAME_WIDTH, _CELL_WIDTH, _PAGE_WIDTH = 6, 3, 80


def title(result: StrategyChart) -> str:
    named = {
        "basic": "Basic strategy",
        "optimal": "Basic strategy, and the exceptions that make it optimal",
        "mimic": "Playing as the dealer must",
        "simple": "A simple strategy",
        "ordinary": "Ordinary blackjack's basic strategy",
        "chart": "Strategy chart",
    }
    return named.get(result.strategy) or f"{PurePath(result.strategy).name}, as understood"


def exception_in_words(hand: ExceptionalHand) -> str:
    return f"{hand.cards} against {hand.up}: {hand.action}"


def render_strategy_chart(result: StrategyChart) -> Group:
    parts: list[RenderableType] = [
        heading(title(result), result.rules),
        "Your hand is at the left of each table, and the dealer's upcard along the top.",
        "",
        render_chart(result.chart),
    ]
    if result.exceptions:
        rows = [
            (one.cards, one.hand, one.up, one.action, one.basic, percent(one.gain, 6))
            for one in result.exceptions
        ]
        headers = ["holding", "row", "against", "play", "instead of", "gain a round"]
        parts += ["", Text("Exceptions by composition", "bold"), table(headers, rows, words=5)]
    return Group(*parts)


def render_chart(
    chart: Chart, mark: tuple[Row, int] | None = None, *, kind: Kind | None = None
) -> Group:
    """The whole chart and its legend in 80 columns, or the table of one `kind` alone in 37.

    `mark` is a row and an upcard. That cell stands in brackets, so it shows without colour too.
    Where it is in an extra row, that row's table stands in for the one of `kind`.
    """
    marked = _row_shown(chart, mark[0]) if mark else None
    cell = (marked, mark[1]) if mark and marked else None
    extras = extra_tables(chart, marked)
    if kind:
        holding = (one for one in extras if any(marked in band.rows for band in one.bands))
        return Group(*_lines(next(holding, ordinary_table(chart, kind, marked)), cell))
    hard, soft, pairs = (_lines(ordinary_table(chart, kind, marked), cell) for kind in TITLES)
    keys = [
        Text.assemble((f" {code:2} ", _style(code)), f" {meaning}")
        for code, meaning in legend(chart).items()
    ]
    lines = [*_beside(hard, pairs), Text(), *_beside(soft, [Text(), *keys])]
    columns: tuple[list[Text], list[Text]] = ([], [])
    for extra in extras:
        min(columns, key=len).extend([Text(), *_lines(extra, cell)])
    if extras:
        lines += [Text(), Text(EXTRAS_COME_FIRST), *_beside(*columns)]
    return Group(*lines)


def _row_shown(chart: Chart, row: Row) -> Row | None:
    """Where the tables give the play for this row. A doubled hand that only stands has no place."""
    extras = {one for table in extra_tables(chart) for band in table.bands for one in band.rows}
    return next((one for one in row.broader() if one in extras or one == one.ordinary), None)


def _beside(left: Iterable[Text], right: Iterable[Text]) -> list[Text]:
    lines = []
    for first, second in zip_longest(left, right, fillvalue=Text()):
        gap = " " * (_PAGE_WIDTH // 2 + 1 - len(first)) if second else ""
        lines.append(Text.assemble(first, gap, second, no_wrap=True))
    return lines


def _style(code: str) -> str:
    return f"#000000 on {colour(code)}"


def _lines(shown: Table, mark: tuple[Row, int] | None) -> list[Text]:
    width = max(_NAME_WIDTH, len(shown.corner), *(len(band.label) + 1 for band in shown.bands))
    columns = "".join(f" {symbol(up):{_CELL_WIDTH - 1}}" for up in UPCARDS)
    lines = [
        Text(words, style="bold")
        for words in (shown.caption, f"{shown.corner:{width}}{columns}")
        if words
    ]
    for band in shown.bands:
        cells = [f" {code:{_CELL_WIDTH - 1}}" for code in band.marks]
        text = f"{band.label:>{width - 1}} {''.join(cells)} "
        spans = [(_style(code), at, _CELL_WIDTH) for at, code in enumerate(band.marks)]
        if mark and mark[0] in band.rows:
            at = UPCARDS.index(mark[1])
            start, marked = width + at * _CELL_WIDTH, f"[{band.marks[at]}]"
            text = text[:start] + marked + text[start + len(marked) :]
            spans.append(("bold #ffffff on #000000", at, len(marked)))
        line = Text(text, no_wrap=True)
        for style, at, length in spans:
            start = width + at * _CELL_WIDTH
            line.stylize(style, start, start + length)
        lines.append(line)
    return lines
