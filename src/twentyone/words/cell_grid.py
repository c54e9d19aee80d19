"""A chart's tables as the browser shows them: named, and marked where another chart differs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from twentyone.game.cards import symbol
from twentyone.game.hand import TWENTY_ONE
from twentyone.game.plays import Action
from twentyone.game.shown import ONE_CARD, Shown
from twentyone.strategy.chart import CODES
from twentyone.strategy.rows import Row
from twentyone.study.chart import ChartCell, ChartComparison
from twentyone.words.chart_tables import MARKS, Band, tables
from twentyone.words.simple import cards_of

_GRIDS = {
    "hard": ("Hard totals", "No ace that counts 11."),
    "soft": ("Soft totals", "An ace counts 11."),
    "pair": ("Pairs", "Two cards of one value."),
    "cards": ("Longer hands", "With this many cards, go by these rows."),
    "draws": ("Bonus draws", "If not split, go by these rows."),
    "doubled": ("After a double", "With any other total, stand."),
    "free": ("Free hands", "With none of your money on them, go by these rows."),
}


@dataclass(frozen=True)
class Square:
    """`other` is the mark of the chart that is set against this one, where that differs.

    `cost` is what the one of the two that is not basic strategy's loses, in bets a round: the sum
    over the rows that the square stands for. `longer` is the row from which a mark like S4 hits.
    """

    code: str
    play: Action
    meaning: str
    other: str | None = None
    other_meaning: str | None = None
    cost: float | None = None
    longer: str | None = None


@dataclass(frozen=True)
class GridLine:
    """One row, or a run of rows that always play alike. `row` is the one to explain it by."""

    label: str
    name: str
    row: str
    squares: tuple[Square, ...]


@dataclass(frozen=True)
class ChartGrid:
    kind: str
    title: str
    about: str
    lines: tuple[GridLine, ...]


def grids(comparison: ChartComparison) -> list[ChartGrid]:
    """Against another game every change is marked, and otherwise only one that has a cost."""
    priced = [row for row, _ in comparison.costs]
    shown = tables(comparison.chart, comparison.rules, against=comparison.against, also=priced)
    listed = {row for table in shown for row in table.rows}
    summed: dict[ChartCell, float] = defaultdict(float)
    for (row, up), cost in comparison.costs.items():
        summed[row if row in listed else row.ordinary, up] += cost

    def square(band: Band, up: Shown, mark: str, other: str) -> Square:
        longer = str(band.rows[0]._replace(cards=int(mark[1]))) if mark[1:].isdigit() else None
        plain = Square(mark, CODES[code_of(mark)][0], _meaning(mark), longer=longer)
        cost = sum(summed.get((row, up), 0) for row in band.rows)
        if mark == other or not (comparison.other or cost):
            return plain
        return replace(plain, other=other, other_meaning=_meaning(other), cost=cost or None)

    lines: dict[str, list[GridLine]] = defaultdict(list)
    for band in (band for table in shown for band in table.bands):
        cells = zip(ONE_CARD, band.marks, band.others, strict=True)
        first = band.rows[0]
        kind = "free" if first.free else first.section or first.kind
        lines[kind].append(_line(band, tuple(square(band, *cell) for cell in cells)))
    return [ChartGrid(kind, *_GRIDS[kind], tuple(lines[kind])) for kind in _GRIDS if kind in lines]


def key_to(laid_out: Iterable[ChartGrid]) -> list[Square]:
    """One square for each mark that the grids use."""
    used = {one.code: one.play for grid in laid_out for line in grid.lines for one in line.squares}
    return [Square(mark, used[mark], _meaning(mark)) for mark in MARKS if mark in used]


def code_of(mark: str) -> str:
    """The chart's code for the shortest hands that a mark covers."""
    return mark if mark in CODES else {"S": "S", "D": "Dh", "R": "Rs"}[mark[0]]


def _meaning(mark: str) -> str:
    return MARKS[mark].replace("DAS", "you may double after")


def _line(band: Band, squares: tuple[Square, ...]) -> GridLine:
    first, last = band.rows[0], band.rows[-1]
    name, row = _name(first), first
    if first.cards and first != last:
        name = name.replace(f"{first.cards} cards", f"{first.cards} to {last.cards} cards")
    elif last.number == TWENTY_ONE:
        name = name if first == last else f"{name} or more"
    elif first != last:
        name, row = f"{name} to {last.number}", last
    return GridLine(_label(band.label, first), name, str(row), squares)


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
