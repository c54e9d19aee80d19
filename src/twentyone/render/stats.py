"""The player's record: totals, progress, the bankroll's history and a heat map of errors."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.console import Group, RenderableType
from rich.text import Text

from twentyone.record.mistake_map import MistakeMap, Sheet
from twentyone.record.stats import Stats
from twentyone.render.tables import facts, heading, table
from twentyone.words import stats as words
from twentyone.words.figures import money

PLOT_WIDTH, PLOT_HEIGHT = 60, 5

_BARS = " ▁▂▃▄▅▆▇█"
# A shade of its own for each colour, so that the map reads without colour too.
_HEATS = (
    (" ·", "green"),
    ("░░", "yellow3"),
    ("▒▒", "orange1"),
    ("▓▓", "dark_orange3"),
    ("██", "red3"),
)


def render_stats(stats: Stats, *, filtered: bool = False) -> Group:
    title = heading("Your record", stats.rules) if filtered else Text("Your record", "bold")
    parts: list[RenderableType] = [title, facts(words.totals(stats))]
    if not (stats.rounds or stats.decisions or stats.drills):
        parts += ["", words.NOTHING_YET]
    if stats.periods:
        parts += ["", Text("Over time", "bold"), _table(words.periods(stats))]
    if len(stats.bankroll_history) > 1:
        parts += ["", Text("Bankroll", "bold"), *_plot(stats)]
    if stats.cells:
        parts += ["", Text("Where mistakes cost you", "bold"), *_heat_map(MistakeMap(stats.cells))]
    if stats.mistakes:
        advice = Text(words.how_to_drill(stats, filtered=filtered))
        parts += ["", _table(words.dearest_cells(stats)), advice]
    if stats.side_bets:
        parts += ["", Text("Side bets", "bold"), _table(words.side_bets(stats))]
    if stats.drills:
        parts += ["", _table(words.drills(stats))]
    return Group(*parts)


def _table(lines: Iterable[Sequence[str]]) -> RenderableType:
    header, *rows = lines
    return table(header, rows)


def _plot(stats: Stats) -> Iterator[Text]:
    history = [point.bankroll for point in stats.bankroll_history]
    shown = [
        history[round(column * (len(history) - 1) / (PLOT_WIDTH - 1))]
        for column in range(PLOT_WIDTH)
    ]
    low, high, eighths = min(shown), max(shown), len(_BARS) - 1
    steps = PLOT_HEIGHT * eighths - 1
    heights = [1 + round(steps * (value - low) / (high - low or 1)) for value in shown]
    labels = {0: money(low), PLOT_HEIGHT - 1: money(high)}
    margin = max(map(len, labels.values()))
    for row in reversed(range(PLOT_HEIGHT)):
        bars = "".join(_BARS[min(eighths, max(0, height - row * eighths))] for height in heights)
        yield Text.assemble(f"{labels.get(row, ''):>{margin}} ", (bars, "green"))
    first = f"round {stats.bankroll_history[0].round:,}"
    yield Text(f"{'':{margin}} {first}{stats.rounds:>{PLOT_WIDTH - len(first)},}")


def _sheet(mistakes: MistakeMap, sheet: Sheet) -> Iterator[Text]:
    """Hard totals on the left; soft totals and pairs on the right."""

    def line(row: object) -> Text:
        cells = (mistakes.cells.get((str(row), up.column_name)) for up in sheet.ups)
        marks = (Text(*_HEATS[mistakes.heat(cell)]) if cell else Text("  ") for cell in cells)
        return Text(" ").join([Text(f"{row!s:<9}"), *marks])

    header = Text(" " * 9 + "".join(f"{up.heading:>3}" for up in sheet.ups), "bold")
    left = [header, *map(line, [*sheet.rows("hard"), *sheet.questions])]
    right = [header, *map(line, sheet.rows("soft") + sheet.rows("pair"))]
    if title := words.sheet_title(sheet):
        yield Text(title)
    for pair in zip_longest(left, right, fillvalue=Text(" " * len(header))):
        yield Text("  ").join(pair)


def _heat_map(mistakes: MistakeMap) -> Iterator[Text]:
    for sheet in mistakes.sheets:
        yield from _sheet(mistakes, sheet)
    key = (
        Text(f"{shade} to {money(limit)}", colour)
        for limit, (shade, colour) in zip(mistakes.limits, _HEATS[1:], strict=False)
    )
    yield Text("  ").join([Text("· always right", "green"), *key])
