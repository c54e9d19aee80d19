"""A strategy chart in the terminal, with its exceptions, its steps and its reasons."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, zip_longest
from typing import NamedTuple

from rich.console import Group, RenderableType, group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from twentyone.coach.reasons import Reason
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.render.chart_colours import colour
from twentyone.render.tables import heading, render_block, table
from twentyone.strategy.chart import Chart
from twentyone.strategy.rows import Kind, Row
from twentyone.study.chart import ChartCell, ExceptionalHand, SimpleStrategy, StrategyChart
from twentyone.words.cell_reasons import shared_reasons
from twentyone.words.chart import EXCEPTIONS, EXTRAS_COME_FIRST, card_words, holding, notes
from twentyone.words.chart_tables import TITLES, ChartTable, legend, tables
from twentyone.words.figures import percent
from twentyone.words.hand_words import play_after
from twentyone.words.simple import TAKE_THE_FIRST, cost_in_words, steps_in_words
from twentyone.words.switching import rule_blocks

_NAME_WIDTH, _CELL_WIDTH, _GAP, _PAGE_WIDTH = 6, 3, 3, 80
_INDENT = (0, 0, 0, 2)


@group()
def render_strategy_chart(
    result: StrategyChart, reasons: Mapping[ChartCell, Reason] | None = None
) -> Iterator[RenderableType]:
    words = card_words(result.strategy, result.rules)
    yield from (heading(words.title, result.rules), words.how_to_read, "")
    yield render_chart(result.chart, rules=result.rules)
    if words.insurance:
        yield from ("", words.insurance)
    if result.switching:
        yield from ("", *map(render_block, rule_blocks(result.switching)))
    if result.exceptions:
        yield from ("", Text(EXCEPTIONS, "bold"), _exceptions(result.exceptions))
    if isinstance(result, SimpleStrategy):
        yield from ("", Text(TAKE_THE_FIRST, "bold"), _steps(result), "")
        yield cost_in_words(result.ev, result.basic_ev)
    if reasons:
        yield from ("", Text("Why basic strategy plays so", "bold"))
        for play, maxim, cells, example in shared_reasons(reasons):
            yield from ("", Text.assemble((f"{play}: ", "bold cyan"), (maxim, "bold")))
            yield Padding(Group(Text(cells, "cyan"), Text(example)), _INDENT, expand=False)
    elif result.strategy == "basic":
        yield "\nAdd --why for the reasons, or --strategy simple for a few rules to start with."


def _exceptions(hands: Iterable[ExceptionalHand]) -> Table:
    rows = [
        (
            holding(one),
            one.hand,
            one.shown or one.up,
            *(play_after(play, one.doubles) for play in (one.action, one.basic)),
            percent(one.gain, 6),
        )
        for one in hands
    ]
    return table(["holding", "row", "against", "play", "instead of", "gain a round"], rows, words=5)


def _steps(strategy: SimpleStrategy) -> Table:
    steps = Table.grid(padding=(0, 1))
    steps.add_column(justify="right", style="cyan")
    for place, words in enumerate(steps_in_words(strategy), start=1):
        steps.add_row(f"{place}.", words)
    return steps


def render_chart(
    chart: Chart,
    mark: ChartCell | None = None,
    *,
    kind: Kind | None = None,
    rules: Rules | None = None,
) -> Group:
    """The whole chart and its legend in 80 columns, or the table of one `kind` alone in 37.

    `mark` is a row and what is shown. That cell stands in brackets, so it shows without colour too.
    Where it is in an extra row, that row's table stands in for the one of `kind`.
    """
    cell = _Marked(_row_shown(chart, mark[0], rules), *mark) if mark else None
    apart = cell.shown_as if cell else None
    shown = tables(chart, rules, apart=apart, narrow=bool(kind))
    if kind:
        marked = (one for one in shown if cell and cell.place_in(one) is not None)
        usual = (one for one in shown if one.corner == TITLES[kind])
        return Group(*_lines(next(chain(marked, usual)), cell))
    if any(len(_lines(one, None)[-1]) > _PAGE_WIDTH for one in shown):
        shown = tables(chart, rules, apart=apart, narrow=True)
    keys = [
        Text.assemble((f" {mark:2} ", _style(mark)), f" {meaning}")
        for mark, meaning in legend(shown).items()
    ]
    lay_out = _in_halves if len(chart.columns[0].values) == 1 else _in_rows
    return Group(*lay_out(shown, keys, cell), *map(Text, notes(rules) if rules else ()))


class _Marked(NamedTuple):
    shown_as: Row
    row: Row
    up: Shown

    def place_in(self, shown: ChartTable) -> int | None:
        return shown.place_of(self.row, self.up) if self.shown_as in shown.rows else None


def _in_rows(shown: list[ChartTable], keys: list[Text], cell: _Marked | None) -> list[Text]:
    """Tables of any width, as many side by side as fit."""
    ordinary = _flowed(_lines(one, cell) for one in shown if not one.caption)
    extras = _flowed(_lines(one, cell) for one in shown if one.caption)
    between = [Text(EXTRAS_COME_FIRST), Text()] if extras else []
    return [*ordinary, *between, *extras, *_flowed(([key] for key in keys), apart=False)]


def _flowed(blocks: Iterable[list[Text]], *, apart: bool = True) -> list[Text]:
    """With an empty line after each row of blocks, if they are to stand `apart`."""
    rows: list[list[Text]] = []
    for block in blocks:
        start = max(map(len, rows[-1])) + _GAP if rows else _PAGE_WIDTH
        if start + max(map(len, block)) <= _PAGE_WIDTH:
            rows[-1] = _beside(rows[-1], block, start)
        else:
            rows.append(block)
    return [line for row in rows for line in (*row, *[Text()] * apart)]


def _in_halves(shown: list[ChartTable], keys: list[Text], cell: _Marked | None) -> list[Text]:
    """Tables by upcard, each of which takes half the page."""
    ordinary = {one.corner: _lines(one, cell) for one in shown if not one.caption}
    hard, soft, pairs = (ordinary.get(corner, []) for corner in TITLES.values())
    lines = _beside(hard, pairs or soft or keys)
    if pairs or soft:
        lines += [Text(), *(_beside(soft, [Text(), *keys]) if pairs and soft else keys)]
    columns: tuple[list[Text], list[Text]] = ([], [])
    for extra in (one for one in shown if one.caption):
        min(columns, key=len).extend([Text(), *_lines(extra, cell)])
    if columns[0]:
        lines += [Text(), Text(EXTRAS_COME_FIRST), *_beside(*columns)]
    return lines


def _row_shown(chart: Chart, row: Row, rules: Rules | None) -> Row:
    """Where the tables give the play for this row. A doubled hand that only stands gets a line."""
    extras = {one for table in tables(chart, rules) for one in table.rows}
    return next((one for one in row.broader() if one in extras or one == one.ordinary), row)


def _beside(
    left: Iterable[Text], right: Iterable[Text], start: int = _PAGE_WIDTH // 2 + 1
) -> list[Text]:
    lines = []
    for first, second in zip_longest(left, right, fillvalue=Text()):
        gap = " " * (start - len(first)) if second else ""
        lines.append(Text.assemble(first, gap, second, no_wrap=True))
    return lines


def _style(code: str) -> str:
    return f"#000000 on {colour(code)}" if code else ""


def _lines(shown: ChartTable, mark: _Marked | None) -> list[Text]:
    width = max(_NAME_WIDTH, len(shown.corner), *(len(band.label) + 1 for band in shown.bands))
    columns = "".join(f" {one.heading:{_CELL_WIDTH - 1}}" for one in shown.columns)
    columns += " cards" if shown.columns[0].cards else ""
    place = mark.place_in(shown) if mark else None
    lines = [
        Text(words, style="bold")
        for words in (shown.caption, f"{shown.corner:{width}}{columns}")
        if words
    ]
    for band in shown.bands:
        cells = [f" {code:{_CELL_WIDTH - 1}}" for code in band.marks]
        text = f"{band.label:>{width - 1}} {''.join(cells)} "
        spans = [(_style(code), at, _CELL_WIDTH) for at, code in enumerate(band.marks)]
        if mark and place is not None and mark.shown_as in band.rows:
            start, marked = width + place * _CELL_WIDTH, f"[{band.marks[place]}]"
            text = text[:start] + marked + text[start + len(marked) :]
            spans.append(("bold #ffffff on #000000", place, len(marked)))
        line = Text(text, no_wrap=True)
        for style, at, length in spans:
            start = width + at * _CELL_WIDTH
            line.stylize(style, start, start + length)
        lines.append(line)
    return lines
