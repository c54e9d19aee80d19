"""A chart as the tables that every picture of it shows: terminal, page and card."""

from typing import NamedTuple

from twentyone.game.cards import UPCARDS, symbol
from twentyone.game.hand import TWENTY_ONE
from twentyone.strategy.chart import ALL_ROWS, Chart, Kind, Row
from twentyone.strategy.rows import MOST_CARDS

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
_LENGTHS = range(3, MOST_CARDS + 1)
# As on printed cards for Spanish 21.
MARKS = MEANINGS | {
    f"{letter}{cards}": f"{play}, but hit with {cards}+ cards"
    for letter, play in (("S", "stand"), ("D", "double"))
    for cards in _LENGTHS
}
# Tints of Okabe and Ito's palette, which colour-blind readers can tell apart, under black text.
_COLOURS = {"H": "#f2f2f2", "S": "#f5e663", "D": "#5fcfae", "P": "#86c8f0", "R": "#f0a07a"}


class Band(NamedTuple):
    """Rows that are shown as one, such as hard 5 to 8. Its marks are among `MARKS`."""

    label: str
    rows: tuple[Row, ...]
    marks: tuple[str, ...]


class Table(NamedTuple):
    """`caption` says which hands go by it in place of the ordinary tables, which have none."""

    corner: str
    caption: str
    bands: list[Band]


def colour(mark: str) -> str:
    return _COLOURS[mark[0]]


def ordinary_table(chart: Chart, kind: Kind, apart: Row | None = None) -> Table:
    """Like rows at either end of the totals are joined, but for `apart`."""
    rows = [row for row in ALL_ROWS if row.kind == kind]
    marks = {row: _with_lengths(chart, row) or _codes(chart, row) for row in rows}
    # Soft 12 and hard 4 are left out unless the chart has them.
    shown = {row: marks[row] for row in rows if str(row) in chart or row == apart}
    return Table(TITLES[kind], "", _bands(shown, apart))


def extra_tables(chart: Chart, apart: Row | None = None) -> list[Table]:
    """The extra rows, but for those that a mark such as S4 says in the ordinary tables."""
    groups: dict[tuple[str, str], dict[Row, tuple[str, ...]]] = {}
    for row in chart.rows:
        is_marked = row.cards and not row.free and _with_lengths(chart, row.ordinary)
        if row != row.ordinary and not is_marked:
            corner = "Holding" if row.section == "draws" else TITLES[row.kind]
            groups.setdefault((corner, _caption(row)), {})[row] = _codes(chart, row)
    return [Table(*names, _bands(rows, apart)) for names, rows in groups.items()]


def legend(chart: Chart) -> dict[str, str]:
    """The meanings of the marks that the tables show."""
    tables = [*(ordinary_table(chart, kind) for kind in TITLES), *extra_tables(chart)]
    used = {mark for table in tables for band in table.bands for mark in band.marks}
    return {mark: meaning for mark, meaning in MARKS.items() if mark in used}


def _codes(chart: Chart, row: Row) -> tuple[str, ...]:
    return tuple(chart.code(row, up) for up in UPCARDS)


def _with_lengths(chart: Chart, row: Row) -> tuple[str, ...] | None:
    """The row's marks, if they can say all that the chart has for its longer hands."""
    marks = []
    for up in UPCARDS:
        code = chart.code(row, up)
        usual, *longer = (
            # Only two cards may surrender.
            one[1].upper() if one in ("Rh", "Rs") else one
            for one in (code, *(chart.code(row._replace(cards=n), up) for n in _LENGTHS))
        )
        alike = longer.count(usual)
        if alike == len(longer):
            marks.append(code)
        elif code in ("S", "Dh") and set(longer[alike:]) == {"H"}:
            marks.append(f"{code[0]}{_LENGTHS[alike]}")
        else:
            return None
    return tuple(marks)


def _caption(row: Row) -> str:
    if row.doubles:
        about = f"doubled{' twice or more' * (row.doubles > 1)}: R is rescue"
    else:
        about = {"cards": "by number of cards", "draws": "draws to a bonus"}.get(row.section, "")
    caption = ", ".join(filter(None, ["free hands" * row.free, about]))
    return caption[0].upper() + caption[1:]


def _bands(marks: dict[Row, tuple[str, ...]], apart: Row | None) -> list[Band]:
    runs: list[list[Row]] = []
    for row in marks:
        last = runs[-1][-1] if runs else row
        step = (
            last._replace(cards=last.cards + 1)
            if row.cards
            else last._replace(number=last.number + 1)
        )
        follows = row == step
        may_join = row.kind != "pair" and (row != row.ordinary or len(set(marks[row])) == 1)
        if follows and may_join and marks[row] == marks[last] and apart not in (row, last):
            runs[-1].append(row)
        else:
            runs.append([row])
    return [Band(_label(run[0], run[-1]), tuple(run), marks[run[0]]) for run in runs]


def _label(first: Row, last: Row) -> str:
    if first.kind == "pair" or first.draw:
        cards = "-".join(map(symbol, first.draw)) or ",".join(symbol(first.number) * 2)
        return cards + {"": "", "suited": " suit", "spades": " ♠"}[first.suit]
    if first.cards:
        return f"{first.number} ({_span(first.cards, last.cards, MOST_CARDS)})"
    return str(first.number) if first == last else _span(first.number, last.number, TWENTY_ONE)


def _span(first: int, last: int, top: int) -> str:
    return f"{first}+" if last == top else f"{first}-{last}" if first < last else str(first)
