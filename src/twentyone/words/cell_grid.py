"""A chart's tables as the browser shows them: named, and marked where another chart differs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from twentyone.game.cards import symbol
from twentyone.game.hand import TWENTY_ONE
from twentyone.game.plays import Action
from twentyone.strategy.chart import CODES
from twentyone.strategy.rows import Row
from twentyone.study.chart import ChartCell, ChartComparison
from twentyone.words.chart_tables import MARKS, Band, Column, tables
from twentyone.words.hand_words import column_heading, shown_name
from twentyone.words.simple import cards_of

_GRIDS = {
    "hard": ("Hard totals", "No ace that counts 11."),
    "soft": ("Soft totals", "An ace counts 11."),
    "pair": ("Pairs", "Two cards of one value."),
    "cards": ("Longer hands", "With this many cards, go by these rows."),
    "draws": ("Bonus draws", "If not split, go by these rows."),
    "doubled": ("After a double", "With any other total, stand if you may."),
    "free": ("Free hands", "With none of your money on them, go by these rows."),
}


@dataclass(frozen=True)
class Square:
    """`other` is the mark of the chart that is set against this one, where that differs.

    `cost` is what the one of the two that is not basic strategy's loses, in bets a round: the sum
    over the rows that the square stands for. `row` is the one of those to explain it by, and
    `longer` is the row from which a mark like S4 hits.
    """

    code: str
    play: Action
    meaning: str
    row: str = ""
    other: str | None = None
    other_meaning: str | None = None
    cost: float | None = None
    longer: str | None = None


@dataclass(frozen=True)
class GridLine:
    """One row, or a run of rows that always play alike. A hand that cannot be has no square."""

    label: str
    name: str
    squares: tuple[Square | None, ...]


@dataclass(frozen=True)
class GridColumn:
    """`name` follows a line's, as "against a 10" and "with 3 cards" do."""

    up: str
    heading: str
    name: str


@dataclass(frozen=True)
class ChartGrid:
    kind: str
    title: str
    about: str
    part: str
    """Which of the dealer's hands it is for, if not all."""
    columns: tuple[GridColumn, ...]
    lines: tuple[GridLine, ...]


def grids(comparison: ChartComparison) -> list[ChartGrid]:
    """Against another game every change is marked, and otherwise only one that has a cost."""
    priced = [row for row, _ in comparison.costs]
    shown = tables(
        comparison.chart, comparison.rules, against=comparison.against, also=priced, narrow=True
    )
    listed = {one.row(row) for table in shown for row in table.rows for one in table.columns}
    summed: dict[ChartCell, float] = defaultdict(float)
    for (row, up), cost in comparison.costs.items():
        summed[row if row in listed else row.ordinary, up] += cost

    def square(band: Band, column: Column, mark: str, other: str) -> Square | None:
        if not (rows := list(filter(None, map(column.row, band.rows)))):
            return None
        row = rows[0] if rows[-1].number == TWENTY_ONE else rows[-1]
        longer = str(rows[0]._replace(cards=int(mark[1]))) if mark[1:].isdigit() else None
        plain = Square(mark, CODES[code_of(mark)][0], _meaning(mark), str(row), longer=longer)
        cost = sum(summed.get((row, column.up), 0) for row in rows)
        # The cost of a total's row takes in the longer hands that go by it.
        has_cost = cost or any((row, column.up) in summed for row in band.rows)
        # A doubled hand that basic strategy never comes to has no cost, but can be misplayed.
        misplays = row.doubles and {mark, other} == {"H", "S"}
        if mark == other or not (comparison.other or has_cost or misplays):
            return plain
        return replace(plain, other=other, other_meaning=_meaning(other), cost=cost or None)

    lines: dict[tuple[str, str, tuple[Column, ...]], list[GridLine]] = defaultdict(list)
    for table, band in ((one, band) for one in shown for band in one.bands):
        cells = zip(table.columns, band.marks, band.others, strict=True)
        first = band.rows[0]
        kind = "free" if first.free else first.section or first.kind
        line = _line(band, tuple(square(band, *cell) for cell in cells))
        lines[table.part, kind, table.columns].append(line)
    return [
        ChartGrid(kind, *_GRIDS[kind], part, tuple(map(_column, columns)), tuple(some))
        for (part, kind, columns), some in lines.items()
    ]


def _column(column: Column) -> GridColumn:
    up, heading = column.up, printed_heading(column)
    against = heading if len(up.values) == 1 and heading.isdecimal() else shown_name(up)
    name = f"with {heading}" if column.cards else f"against {against}" if up.values else ""
    return GridColumn(up.column_name, heading, name)


def printed_heading(column: Column) -> str:
    return column.wide_heading if column.cards else column_heading(column.up)


def key_to(laid_out: Iterable[ChartGrid]) -> list[Square]:
    """One square for each mark that the grids use."""
    squares = (one for grid in laid_out for line in grid.lines for one in line.squares)
    used = {one.code: one.play for one in squares if one}
    return [Square(mark, used[mark], _meaning(mark)) for mark in MARKS if mark in used]


def code_of(mark: str) -> str:
    """The chart's code for the shortest hands that a mark covers."""
    return mark if mark in CODES else {"S": "S", "D": "Dh", "R": "Rs"}[mark[0]]


def _meaning(mark: str) -> str:
    return MARKS[mark].replace("DAS", "you may double after")


def _line(band: Band, squares: tuple[Square | None, ...]) -> GridLine:
    first, last = band.rows[0], band.rows[-1]
    name = _name(first)
    if first.cards and first != last:
        name = name.replace(f"{first.cards} cards", f"{first.cards} to {last.cards} cards")
    elif last.number == TWENTY_ONE:
        name = name if first == last else f"{name} or more"
    elif first != last:
        name = f"{name} to {last.number}"
    return GridLine(_label(band.label, first), name, squares)


def _name(row: Row) -> str:
    if row.kind != "pair":
        return f"{row} (not split)" if len(set(row.draw)) == 1 else str(row)
    return str(row).replace(f"pair {symbol(row.number)}", f"pair of {cards_of(row.number)}")


def _label(label: str, row: Row) -> str:
    """One grid may hold several tables, so a label also says what their headings would."""
    if row == row.ordinary or row.section == "draws":
        return label.replace(" suit", " suited").replace("♠", "spades")
    words = {
        "redoubled": row.doubles > 1,
        "doubled": row.doubles == 1 and row.free,
        "soft": row.kind == "soft",
    }
    return " ".join([*filter(words.get, words), label.replace(")", " cards)")])
