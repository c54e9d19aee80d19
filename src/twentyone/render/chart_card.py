"""A chart as a card to print. Lengths are in cells, and run right and down from the top left."""

import math
import textwrap
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from twentyone.game.shown import ONE_CARD
from twentyone.render.chart_colours import colour
from twentyone.render.lettering import plot_text
from twentyone.study.chart import StrategyChart
from twentyone.study.switching import SwitchRule
from twentyone.words import switching
from twentyone.words.chart import (
    EXCEPTIONS,
    EXTRAS_COME_FIRST,
    CardWords,
    exception_in_words,
)
from twentyone.words.chart_tables import ChartTable, legend, tables

MOST_EXCEPTIONS = 12
LEAST_GAIN = 1e-6
"""An exception that gains less, in bets a round, is not worth its room."""

_CELL_INCHES = 0.28, 0.24
_MARGIN, _NAMES = 0.8, 2.3
_RIGHT = _MARGIN + _NAMES + len(ONE_CARD) + 0.7
_WIDTH = _RIGHT + _NAMES + len(ONE_CARD) + _MARGIN
_NOTE_COLUMN, _WIDEST_CELL, _POINTS_WIDTH = 6.3, 10 / 3, 8.8
_COLUMNS, _COLUMN_LETTERS = 4, 29


def chart_card(result: StrategyChart, words: CardWords) -> Figure:
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    _write(axes, _MARGIN, 1.3, textwrap.shorten(words.title, 58), size=13, weight="bold")
    notes = filter(None, (*words.notes, words.warning, words.insurance))
    about = " ".join([f"{result.rules}.", words.how_to_read, *notes])
    top = 2.3
    for line in textwrap.wrap(about, 95):
        _write(axes, _MARGIN, top, line, size=8.5, color="#444444")
        top += 0.7

    shown = tables(result.chart, result.rules)
    ends = dict.fromkeys((_MARGIN, _RIGHT), top)
    for table in (one for one in shown if not one.caption):
        x = _RIGHT if table.rows[0].kind == "pair" and not table.is_wide else _MARGIN
        ends[x] = _table(axes, x, ends[x], table) + 0.5
    x = _MARGIN if shown[0].is_wide else _RIGHT
    ends[x] = _notes(axes, x, ends[x], legend(shown), result)

    ends = dict.fromkeys(ends, max(ends.values()) - 0.5)
    if extras := [one for one in shown if one.caption]:
        _write(axes, _MARGIN, ends[_MARGIN] + 1, EXTRAS_COME_FIRST, size=8.5, color="#444444")
        ends = {x: y + 1.2 for x, y in ends.items()}
    for extra in extras:
        x = _MARGIN if extra.is_wide else min(ends, key=ends.__getitem__)
        _write(axes, x, ends[x] + 0.8, extra.caption, weight="bold")
        ends[x] = _table(axes, x, ends[x] + 1.4, extra)

    end = max(ends.values())
    if result.switching:
        end = _switching(axes, end, result.switching)
    for heading, lines in words.sections.items():
        end = _section(axes, end, heading, lines)

    height = end + _MARGIN
    axes.set(xlim=(0, _WIDTH), ylim=(height, 0))
    figure.set_size_inches(_WIDTH * _CELL_INCHES[0], height * _CELL_INCHES[1])
    return figure


def _write(axes: Axes, x: float, y: float, text: str, size: float = 9, **style: Any) -> None:
    axes.text(x, y, plot_text(text), va="center_baseline", size=size, **style)


def _cell(axes: Axes, x: float, y: float, code: str, width: float = 1) -> None:
    axes.add_patch(
        Rectangle((x, y), width, 1, facecolor=colour(code), edgecolor="white", linewidth=1)
    )
    # Weight, as well as colour, sets the plays apart on a black-and-white printer.
    _write(
        axes, x + width / 2, y + 0.5, code, ha="center", weight="normal" if code == "H" else "bold"
    )


def _table(axes: Axes, x: float, y: float, table: ChartTable) -> float:
    """Draws a table, and returns where it ends."""
    room = _WIDTH - 2 * _MARGIN - _NAMES if table.is_wide else len(ONE_CARD)
    width = min(room / len(table.columns), _WIDEST_CELL)
    axes.add_patch(Rectangle((x, y), _NAMES + width * len(table.columns), 1, facecolor="#26323d"))
    heading: dict[str, Any] = {"ha": "center", "weight": "bold", "color": "white"}
    _write(axes, x + _NAMES / 2, y + 0.5, table.corner, **heading)
    for place, column in enumerate(table.columns):
        _write(axes, x + _NAMES + (place + 0.5) * width, y + 0.5, column.wide_heading, **heading)
    for down, band in enumerate(table.bands, start=1):
        _write(axes, x + _NAMES / 2, y + down + 0.5, band.label, ha="center", weight="bold")
        for place, code in enumerate(band.marks):
            if code:
                _cell(axes, x + _NAMES + place * width, y + down, code, width)
    return y + len(table.bands) + 1


def _switching(axes: Axes, y: float, rule: SwitchRule) -> float:
    """Draws the words and then the points, in two halves, and returns where they end."""
    notes = [switching.HOW, switching.small_print(rule), switching.cost_note(rule)]
    y = _section(axes, y, switching.TITLE, [" ".join(notes)]) + 0.3
    points = switching.points_table(rule)
    half, width = math.ceil(len(points.rows) / 2), _POINTS_WIDTH / (len(points.headers) - 1)
    for x, rows in ((_MARGIN, points.rows[:half]), (_RIGHT, points.rows[half:])):
        for down, (name, *figures) in enumerate([points.headers, *rows]):
            top, weight = y + 0.8 * down, "normal" if down else "bold"
            ground = "white" if down % 2 else colour("H")
            axes.add_patch(Rectangle((x, top), _NAMES + len(ONE_CARD), 0.8, facecolor=ground))
            _write(axes, x + 0.2, top + 0.4, name, size=8, weight=weight)
            for place, figure in enumerate(reversed(figures)):
                middle = x + _NAMES + len(ONE_CARD) - (place + 0.5) * width
                _write(axes, middle, top + 0.4, figure, size=8, ha="center", weight=weight)
    return y + 0.8 * (half + 1)


def _section(axes: Axes, y: float, heading: str, lines: Sequence[str]) -> float:
    """Draws long lines across the card, and short ones in columns. Returns where they end."""
    _write(axes, _MARGIN, y + 1, heading, weight="bold")
    y += 1.1
    for is_short, run in groupby(lines, lambda line: len(line) <= _COLUMN_LETTERS):
        columns = _COLUMNS if is_short else 1
        wrapped = [part for line in run for part in textwrap.wrap(line, _COLUMNS * _COLUMN_LETTERS)]
        for place, line in enumerate(wrapped):
            x = _MARGIN + place % columns * (_WIDTH - 2 * _MARGIN) / columns
            _write(axes, x, y + 0.7 * (1 + place // columns), line, size=7.5)
        y += 0.7 * math.ceil(len(wrapped) / columns)
    return y + 0.3


def _notes(axes: Axes, left: float, y: float, keys: dict[str, str], result: StrategyChart) -> float:
    """Draws the key and the exceptions in columns, and returns where they end."""
    across = 2 if left == _RIGHT else 4
    for place, (code, meaning) in enumerate(keys.items()):
        x, down = left + place % across * _NOTE_COLUMN, y + place // across
        _cell(axes, x, down, code)
        _write(axes, x + 1.15, down + 0.5, meaning, size=7.5)
    y += math.ceil(len(keys) / across)
    if exceptions := [one for one in result.exceptions[:MOST_EXCEPTIONS] if one.gain >= LEAST_GAIN]:
        _write(axes, left, y + 1, EXCEPTIONS, weight="bold")
        for place, hand in enumerate(exceptions):
            x, down = left + place % across * _NOTE_COLUMN, y + 1.9 + place // across * 0.75
            _write(axes, x, down, exception_in_words(hand), size=7.5)
        y += 1.5 + math.ceil(len(exceptions) / across) * 0.75
    return y + 0.5
