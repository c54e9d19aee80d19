"""A strategy chart in the terminal, and what every picture of a chart shares."""

from collections.abc import Iterable
from itertools import groupby, zip_longest
from pathlib import PurePath
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from twentyone.api.chart import ExceptionalHand, StrategyChart
from twentyone.game.cards import UPCARDS, symbol
from twentyone.game.hand import TWENTY_ONE
from twentyone.report.figures import heading, percent, table
from twentyone.strategy.chart import ALL_ROWS, Chart, Kind, Row

TITLES: dict[Kind, str] = {"hard": "Hard", "soft": "Soft", "pair": "Pairs"}
MEANINGS = {
    "H": "hit",
    "S": "stand",
    "Dh": "double, else hit",
    "Ds": "double, else stand",
    "Dr": "double again, else rescue",
    "P": "split",
    "Ph": "split if DAS, else hit",
    "Pd": "split if DAS, else double",
    "Ps": "split if DAS, else stand",
    "Rh": "surrender, else hit",
    "Rs": "surrender, else stand",
    "Rp": "surrender, else split",
}
# Tints of Okabe and Ito's palette, which colour-blind readers can tell apart, under black text.
_COLOURS = {"H": "#f2f2f2", "S": "#f5e663", "D": "#5fcfae", "P": "#86c8f0", "R": "#f0a07a"}
_NAME_WIDTH, _CELL_WIDTH, _PAGE_WIDTH = 6, 3, 80


class Band(NamedTuple):
    """Rows that are shown as one, such as hard 5 to 8."""

    label: str
    rows: tuple[Row, ...]
    codes: tuple[str, ...]


def colour(code: str) -> str:
    return _COLOURS[code[0]]


def bands(chart: Chart, kind: Kind, apart: Row | None = None) -> list[Band]:
    """The rows of one kind. Like rows at either end of the totals are joined, but for `apart`."""
    known = [row for row in ALL_ROWS if row.kind == kind]
    rows = [row for row in known if str(row) in chart or row == apart]

    def codes(row: Row) -> tuple[str, ...]:
        return tuple(chart.code(row, up) for up in UPCARDS)

    runs = [tuple(run) for _, run in groupby(rows, lambda row: (codes(row), row == apart))]
    shown: list[tuple[Row, ...]] = []
    for run in runs:
        joined = kind != "pair" and len(set(codes(run[0]))) == 1
        shown += [run] if joined else [(row,) for row in run]
    return [Band(_label(run), run, codes(run[0])) for run in shown]


def _label(rows: tuple[Row, ...]) -> str:
    first, last = rows[0], rows[-1]
    if first.kind == "pair":
        return f"{symbol(first.number)},{symbol(first.number)}"
    if first == last:
        return str(first.number)
    return f"{first.number}+" if last.number == TWENTY_ONE else f"{first.number}-{last.number}"


def legend(chart: Chart) -> dict[str, str]:
    """The meanings of the codes that the chart uses."""
    used = {code for codes in chart.values() for code in codes}
    return {code: meaning for code, meaning in MEANINGS.items() if code in used}


def title(result: StrategyChart) -> str:
    named = {
        "basic": "Basic strategy",
        "optimal": "Basic strategy, and the exceptions that make it optimal",
        "mimic": "Playing as the dealer must",
        "simple": "A simple strategy",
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
    """
    if kind:
        return Group(*_table(chart, kind, mark))
    left = _table(chart, "hard", mark)
    right = _table(chart, "pair", mark)
    lines = _beside(left, right)
    keys = [
        Text.assemble((f" {code:2} ", _style(code)), f" {meaning}")
        for code, meaning in legend(chart).items()
    ]
    return Group(*lines, Text(), *_beside(_table(chart, "soft", mark), [Text(), *keys]))


def _beside(left: Iterable[Text], right: Iterable[Text]) -> list[Text]:
    lines = []
    for first, second in zip_longest(left, right, fillvalue=Text()):
        gap = " " * (_PAGE_WIDTH // 2 + 1 - len(first)) if second else ""
        lines.append(Text.assemble(first, gap, second, no_wrap=True))
    return lines


def _style(code: str) -> str:
    return f"#000000 on {colour(code)}"


def _table(chart: Chart, kind: Kind, mark: tuple[Row, int] | None) -> list[Text]:
    columns = "".join(f" {symbol(up):{_CELL_WIDTH - 1}}" for up in UPCARDS)
    lines = [Text(f"{TITLES[kind]:{_NAME_WIDTH}}{columns}", style="bold")]
    for band in bands(chart, kind, mark[0] if mark else None):
        cells = [f" {code:{_CELL_WIDTH - 1}}" for code in band.codes]
        text = f"{band.label:>{_NAME_WIDTH - 1}} {''.join(cells)} "
        spans = [(_style(code), at, _CELL_WIDTH) for at, code in enumerate(band.codes)]
        if mark and mark[0] in band.rows:
            at = UPCARDS.index(mark[1])
            start, marked = _NAME_WIDTH + at * _CELL_WIDTH, f"[{band.codes[at]}]"
            text = text[:start] + marked + text[start + len(marked) :]
            spans.append(("bold #ffffff on #000000", at, len(marked)))
        line = Text(text, no_wrap=True)
        for style, at, width in spans:
            start = _NAME_WIDTH + at * _CELL_WIDTH
            line.stylize(style, start, start + width)
        lines.append(line)
    return lines
