"""The headings and tables of reports in the terminal."""

from collections.abc import Iterable
from operator import call

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from twentyone.game.rules import Rules
from twentyone.words.game_notes import about_game
from twentyone.words.report import Block, Facts, Report, TextTable
from twentyone.words.short_pay import short_pay_warning

_LONG = 50
"""Rich takes half a millisecond for each row of a table."""


def render_report(report: Report) -> Group:
    blocks = (
        _LongTable(block)
        if isinstance(block, TextTable) and len(block.rows) > _LONG and block.gap is None
        else render_block(block)
        for block in report.blocks
    )
    return Group(heading(report.title, report.rules), *blocks)


class _LongTable:
    """It looks like any other. If no cell has to be folded, Rich lays out only its head."""

    def __init__(self, block: TextTable) -> None:
        self._block = block

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        headers, rows, words, _ = self._block
        widths = [max(map(len, column)) for column in zip(headers, *rows, strict=True)]
        pads = [str.ljust] * words + [str.rjust] * (len(widths) - words)
        gap = " | " if options.ascii_only else "   "
        lines = [gap.join(map(call, pads, row, widths)) for row in rows]
        if len(lines[0]) > options.max_width or not "".join(lines).isascii():
            yield table(headers, rows, words=words)
            return
        head = table(headers, (), words=words)
        for column, width in zip(head.columns, widths, strict=True):
            column.width = width
        yield head
        yield from (Segment(f"{line}\n") for line in lines)


def render_block(block: Block) -> RenderableType:
    if isinstance(block, str):
        return block
    if isinstance(block, Facts):
        return facts(block.rows)
    grid = table(block.headers, block.rows, words=block.words)
    if block.gap is not None:
        grid.padding = (0, block.gap, 0, 0)
    return grid


def heading(title: str, rules: Rules) -> Text:
    """A report's first line, which says what rules it assumed, and any warning about them."""
    lines = [Text.assemble((title, "bold"), f"  {rules}")]
    lines += [
        Text(line, "yellow") for line in (about_game(rules), short_pay_warning(rules)) if line
    ]
    return Text("\n").join(lines)


def facts(rows: Iterable[tuple[str, str]]) -> Table:
    """Labels and their values, side by side."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, value in rows:
        grid.add_row(Text(label), Text(value))
    return grid


def table(headers: Iterable[str], rows: Iterable[Iterable[str]], *, words: int = 1) -> Table:
    """A table whose first `words` columns are text, and whose others are figures."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, header in enumerate(headers):
        grid.add_column(header, justify="left" if place < words else "right", overflow="fold")
    for row in rows:
        grid.add_row(*map(Text, row))
    return grid
