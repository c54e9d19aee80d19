"""A chart laid out as grids of cells, each marked where another chart differs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from twentyone.coach.cells import Cell
from twentyone.game.cards import ACE, UPCARDS, symbol
from twentyone.game.hand import TWENTY_ONE, Hand, is_soft
from twentyone.game.plays import Action, can_split
from twentyone.game.rules import Rules
from twentyone.report.chart_tables import MEANINGS
from twentyone.report.simple import cards_of
from twentyone.strategy.chart import CODES, ROW_NAMED, Chart, Row
from twentyone.strategy.rows import MOST_CARDS

_GRIDS = {
    "hard": ("Hard totals", "No ace that counts 11."),
    "soft": ("Soft totals", "An ace counts 11."),
    "pair": ("Pairs", "Two cards of one value."),
    "cards": ("Longer hands", "With this many cards, these rows come first."),
    "draws": ("Bonus draws", "With just these two cards, these rows come first."),
    "doubled": ("After a double", "With any other total, stand."),
    "free": ("Free hands", "Where the house put up the stake, these rows come first."),
}
_AFTER_A_DOUBLE = {"Ds": "redouble, else stand", "Dr": "redouble, else rescue", "Rs": "rescue"}


@dataclass(frozen=True)
class Square:
    """`other` is the code of the chart that is set against this one, where that differs.

    `cost` is what the one of the two that is not basic strategy's loses, in bets a round.
    """

    code: str
    play: Action
    meaning: str
    other: str | None = None
    other_meaning: str | None = None
    cost: float | None = None


@dataclass(frozen=True)
class Line:
    """One row, or a run of rows that always play alike. `row` is the one to explain it by."""

    label: str
    name: str
    row: str
    squares: tuple[Square, ...]


@dataclass(frozen=True)
class Grid:
    kind: str
    title: str
    about: str
    lines: tuple[Line, ...]


def grids(
    chart: Chart, against: Chart, costs: Mapping[Cell, float], rules: Rules, *, every_change: bool
) -> list[Grid]:
    """Without `every_change`, only the cells that have a cost are marked."""

    def square(row: Row, up: int) -> Square:
        code, other = chart.code(row, up), against.code(row, up)
        plain = Square(code, CODES[code][0], _meaning(code, row))
        if code == other or not (every_change or (row, up) in costs):
            return plain
        cost = costs.get((row, up))
        return replace(plain, other=other, other_meaning=_meaning(other, row), cost=cost)

    listed = {*chart.rows, *(row for row, _ in costs)}
    rows = [row for row in ROW_NAMED.values() if row in listed and _occurs(row, rules)]
    squares = {row: tuple(square(row, up) for up in UPCARDS) for row in rows}
    by_kind = {kind: [row for row in rows if _kind(row) == kind] for kind in _GRIDS}
    return [
        Grid(kind, *_GRIDS[kind], tuple(_line(run, squares[run[0]]) for run in _runs(own, squares)))
        for kind, own in by_kind.items()
        if own
    ]


def key_to(laid_out: Iterable[Grid]) -> list[Square]:
    """One square for each code and meaning that the grids use."""
    used = {
        Square(one.code, one.play, one.meaning)
        for grid in laid_out
        for line in grid.lines
        for one in line.squares
    }
    return sorted(used, key=lambda one: (list(CODES).index(one.code), -len(one.meaning)))


def _meaning(code: str, row: Row) -> str:
    meaning = _AFTER_A_DOUBLE.get(code) if row.doubles else None
    return meaning or MEANINGS[code].replace("DAS", "you may double after")


def _occurs(row: Row, rules: Rules) -> bool:
    if row.kind == "pair":
        return can_split(Hand((row.number, row.number)), rules)
    return row.kind == "hard" or is_soft(Hand((ACE,)), rules)


def _kind(row: Row) -> str:
    return "free" if row.free else row.section or row.kind


def _runs(rows: list[Row], squares: Mapping[Row, tuple[Square, ...]]) -> list[list[Row]]:
    def joins(row: Row) -> object:
        one_play = len(set(squares[row])) == 1 and not squares[row][0].other
        plain_total = row == row.ordinary and row.kind != "pair"
        return squares[row] if one_play and plain_total else row

    return [list(run) for _, run in groupby(rows, joins)]


def _line(run: list[Row], squares: tuple[Square, ...]) -> Line:
    first, last = run[0], run[-1]
    if first == last:
        return Line(_label(first), _name(first), str(first), squares)
    if last.number == TWENTY_ONE:
        return Line(f"{first.number}+", f"{first} or more", str(first), squares)
    return Line(f"{first.number}–{last.number}", f"{first} to {last.number}", str(last), squares)


def _name(row: Row) -> str:
    if row.kind != "pair":
        return str(row)
    return str(row).replace(f"pair {symbol(row.number)}", f"pair of {cards_of(row.number)}")


def _label(row: Row) -> str:
    """As short as the grid's title allows."""
    if row.kind == "pair":
        held = f"{symbol(row.number)},{symbol(row.number)}"
    elif row.draw:
        held = "-".join(map(symbol, row.draw))
    else:
        held = f"{'soft ' * (row.kind == 'soft' and row != row.ordinary)}{row.number}"
    cards = f"· {row.cards}{'+' * (row.cards == MOST_CARDS)} cards" if row.cards else ""
    doubled = "redoubled" if row.doubles > 1 else "doubled" if row.doubles and row.free else ""
    return " ".join(filter(None, [doubled, held, cards, row.suit]))
