"""A chart as the tables that every picture of it shows: terminal, page, card and browser."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

from twentyone.game.cards import ACE, symbol
from twentyone.game.hand import TWENTY_ONE, Hand, is_soft
from twentyone.game.plays import can_double, can_split, is_finished
from twentyone.game.rules import Rules
from twentyone.game.shown import NO_CARD, ONE_CARD, Shown, columns
from twentyone.strategy.chart import Chart
from twentyone.strategy.rows import (
    MOST_CARDS,
    ROW_NAMED,
    Kind,
    Row,
    counts_cards,
    most_cards,
    unsplit_row,
)

TITLES: dict[Kind, str] = {"hard": "Hard", "soft": "Soft", "pair": "Pairs"}
_LENGTHS = range(3, MOST_CARDS + 1)
MARKS = {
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
    "R": "rescue",
    # As on printed cards for Spanish 21.
    **{f"S{cards}": f"stand; hit on {cards}+ cards" for cards in _LENGTHS},
    **{f"D{cards}": f"double; hit on {cards}+ cards" for cards in _LENGTHS},
}
_FOR_LONGER_HANDS = {"Rh": "H", "Rs": "S", "Dh": "D", "Ds": "D"}
_WHERE_IT_MUST_HIT = {"S": "H", "Ds": "Dh", "Ps": "Ph", "Rs": "Rh"}
_PARTS = {"hard 4": "hard 4 to 11", "hard 12": "hard 12+ or soft 18+", "soft 12": "soft 12 to 17"}
"""The columns for two cards, in runs that are no wider than the upcards, by the first of each."""
_CAPTIONS = {"cards": "by number of cards", "draws": "bonus draws, if not split"}
_DOUBLED = ("", "after a double", "after two doubles")


class Column(NamedTuple):
    """What the dealer shows. Where that is nothing, the player's number of `cards` goes across."""

    up: Shown
    cards: int = 0

    @property
    def heading(self) -> str:
        return _span(self.cards, self.cards, MOST_CARDS) if self.cards else self.up.heading

    @property
    def wide_heading(self) -> str:
        return f"{self.heading} cards" if self.cards else self.heading

    def row(self, row: Row) -> Row | None:
        """The one that this column reads for a table's, if a hand can have so many cards."""
        if self.cards <= 2:
            return row
        return row._replace(cards=self.cards) if self.cards <= most_cards(row) else None


class Band(NamedTuple):
    """Rows that are shown as one, such as hard 5 to 8.

    Its marks are among `MARKS`, or empty where there is no such hand.
    """

    label: str
    rows: tuple[Row, ...]
    marks: tuple[str, ...]
    others: tuple[str, ...]
    """Those of the chart that this one is set against."""


class ChartTable(NamedTuple):
    """`caption` says which hands go by it in place of the ordinary tables, which have none."""

    corner: str
    caption: str
    columns: tuple[Column, ...]
    bands: list[Band]
    part: str = ""
    """Which of the dealer's hands it is for, if not all."""

    @property
    def rows(self) -> list[Row]:
        return [row for band in self.bands for row in band.rows]

    @property
    def is_wide(self) -> bool:
        """Whether it needs the room of two tables by upcard."""
        return len(self.columns) > len(ONE_CARD)

    def place_of(self, row: Row, up: Shown) -> int | None:
        """The column to look in, if the table has it."""
        fitting = [at for at, one in enumerate(self.columns) if one.up == up.column]
        reached = [at for at in fitting if self.columns[at].cards <= row.cards]
        return max(reached, default=min(fitting, default=None))


def tables(
    chart: Chart,
    rules: Rules | None = None,
    *,
    against: Chart | None = None,
    also: Iterable[Row] = (),
    apart: Row | None = None,
    narrow: bool = False,
) -> list[ChartTable]:
    """The ordinary tables and then the extra ones, less those that `rules` have no hands for.

    Rows by number of cards are folded into their total's row, as marks such as S4, wherever that
    loses nothing of either chart. Rows that the chart lacks may `also` be shown. Neighbouring rows
    that play alike are joined, except for the row `apart`. To be `narrow`, the tables for a dealer
    who shows two cards come in three parts.
    """
    charts, listed = (chart, against or chart), {*chart.rows, *also, *filter(None, [apart])}
    ups = columns(rules) if rules else chart.columns
    if ups == (NO_CARD,):
        return list(_by_length(charts, listed, rules, apart))
    parts = _parts(ups) if narrow else {"": ups}
    return [
        table._replace(part=part)
        for part, some in parts.items()
        for table in _by_up(charts, listed, some, rules, apart)
    ]


def _parts(ups: tuple[Shown, ...]) -> dict[str, tuple[Shown, ...]]:
    if len(ups[0].values) < 2:
        return {"": ups}
    parts: dict[str, tuple[Shown, ...]] = {}
    for up in sorted(ups, key=lambda up: up.column_name.startswith("soft")):
        if up.column_name in _PARTS:
            part = f"Dealer has {_PARTS[up.column_name]}"
        parts[part] = (*parts.get(part, ()), up)
    return parts


def _by_up(
    charts: tuple[Chart, Chart],
    listed: set[Row],
    ups: tuple[Shown, ...],
    rules: Rules | None,
    apart: Row | None,
) -> Iterator[ChartTable]:
    groups: dict[tuple[str, str], dict[Row, list[tuple[str, ...]]]] = {}
    for row in ROW_NAMED.values():
        if row in listed and _is_dealt(row, rules):
            folded = [m for one in charts if (m := _with_lengths(one, row.ordinary, ups, rules))]
            if len(folded) < len(charts) or row._replace(cards=0) != row.ordinary:
                folded = [_codes(one, row, ups, rules) for one in charts]
            elif row.cards:
                continue
            groups.setdefault(_titles(row), {})[row] = folded
    is_part = len(ups[0].values) == 2 and len(ups) <= len(ONE_CARD)
    for titles, rows in groups.items():
        yield ChartTable(*titles, tuple(map(Column, ups)), _bands(rows, apart, always=is_part))


def _by_length(
    charts: tuple[Chart, Chart], listed: set[Row], rules: Rules | None, apart: Row | None
) -> Iterator[ChartTable]:
    """A chart of one column has room to put the number of cards across."""
    counted = any(row.cards for row in listed) or (rules and counts_cards(rules))
    hits_doubled = not rules or rules.hit_after_double
    listed = {row._replace(cards=0) for row in listed}
    if rules and hits_doubled and rules.double_on != "none":
        totals = (row for row in charts[0].rows if row.kind != "pair" and most_cards(row) > 2)
        listed |= {row.ordinary._replace(doubles=1) for row in totals}
    rows = (row for row in ROW_NAMED.values() if row in listed and _is_dealt(row, rules))
    for titles, run in groupby(rows, _titles):
        first, *_ = group = list(run)
        sizes = [cards for cards in (2, *_lengths(rules)) if cards >= 2 + first.doubles]
        if first.kind == "pair" or first.draw:
            sizes = [2]
        is_counted = counted and sizes and (hits_doubled or not first.doubles)
        across = tuple(Column(NO_CARD, cards) for cards in (sizes if is_counted else [0]))
        marks = {
            row: [tuple(_mark(one, column.row(row), rules) for column in across) for one in charts]
            for row in group
        }
        yield ChartTable(*titles, across, _bands(marks, apart, always=True))


def _mark(chart: Chart, row: Row | None, rules: Rules | None) -> str:
    """Of a chart with one column. Under a number of cards it shows only what so many may do."""
    mark = _codes(chart, row, (NO_CARD,), rules)[0] if row else ""
    if row and row.cards and not row.doubles:
        barred = "R" if not rules or rules.double_any_cards else "RD"
        return mark[1].upper() if mark[0] in barred and mark[1] in "hs" else mark
    return mark


def _titles(row: Row) -> tuple[str, str]:
    return "Holding" if row.section == "draws" else TITLES[row.kind], _caption(row)


def legend(shown: Iterable[ChartTable]) -> dict[str, str]:
    """The meanings of the marks that the tables show."""
    used = {mark for table in shown for band in table.bands for mark in band.marks}
    return {mark: meaning for mark, meaning in MARKS.items() if mark in used}


def _is_dealt(row: Row, rules: Rules | None) -> bool:
    if not rules or row.kind == "hard":
        return True
    if row.kind == "pair":
        return can_split(Hand((row.number, row.number)), rules)
    return is_soft(Hand((ACE,)), rules)


def _codes(chart: Chart, row: Row, ups: Iterable[Shown], rules: Rules | None) -> tuple[str, ...]:
    codes = [chart.code(row, up) for up in ups]
    if rules and rules.must_hit_under and (rules.hit_after_double or not row.doubles):
        points = (unsplit_row(row, rules) if row.kind == "pair" else row).number
        if points < rules.must_hit_under:
            codes = [_WHERE_IT_MUST_HIT.get(code, code) for code in codes]
    return tuple("R" if code == "Rs" and row.doubles else code for code in codes)


def _lengths(rules: Rules | None) -> list[int]:
    """The numbers of cards, from three, with which a hand still has a choice."""
    sizes = range(2, MOST_CARDS + 1)
    ends = (cards for cards in sizes if rules and is_finished(Hand((2,) * cards), rules))
    return list(range(_LENGTHS.start, next(ends, _LENGTHS.stop)))


def _with_lengths(
    chart: Chart, row: Row, ups: tuple[Shown, ...], rules: Rules | None
) -> tuple[str, ...] | None:
    """The row's marks, if they can say all that the chart has for its longer hands."""
    rows = [row._replace(cards=cards) for cards in _lengths(rules) if cards <= most_cards(row)]
    # A mark such as D4 does not say to stand where a double is barred.
    always_doubles = not rules or can_double(Hand((2, ACE, 5), from_split=True), rules)
    foldable = ("S", "Dh", "Ds") if always_doubles else ("S", "Dh")
    marks = []
    for codes in zip(*(_codes(chart, one, ups, rules) for one in (row, *rows)), strict=True):
        usual, *longer = (_FOR_LONGER_HANDS.get(code, code) for code in codes)
        alike = longer.count(usual)
        if alike == len(longer):
            marks.append(codes[0])
        elif codes[0] in foldable and set(longer[alike:]) == {"H"}:
            marks.append(f"{usual}{_LENGTHS[alike]}")
        else:
            return None
    return tuple(marks)


def _caption(row: Row) -> str:
    about = _DOUBLED[row.doubles] or _CAPTIONS.get(row.section, "")
    return ", ".join(filter(None, ["free hands" if row.free else "", about])).capitalize()


def _bands(
    marks: dict[Row, list[tuple[str, ...]]], apart: Row | None, *, always: bool = False
) -> list[Band]:
    """Ordinary rows are joined only if they have one mark throughout, unless `always`."""
    runs: list[list[Row]] = []
    for row, both in marks.items():
        last = runs[-1][-1] if runs else row
        longer, higher = last._replace(cards=last.cards + 1), last._replace(number=last.number + 1)
        # A higher total can have more cards, and so may fill a gap.
        cells = zip(chain(*marks[last]), chain(*both), strict=True)
        follows = row == (longer if row.cards else higher) and all(a in ("", b) for a, b in cells)
        may_join = always or row != row.ordinary or len({*both[0], *both[1]}) == 1
        if follows and may_join and row.kind != "pair" and apart not in (row, last):
            runs[-1].append(row)
        else:
            runs.append([row])
    return [Band(_label(run[0], run[-1]), tuple(run), *marks[run[-1]]) for run in runs]


def _label(first: Row, last: Row) -> str:
    if first.kind == "pair" or first.draw:
        cards = "-".join(map(symbol, first.draw)) or ",".join(symbol(first.number) * 2)
        return cards + {"": "", "suited": " suit", "spades": " ♠"}[first.suit]
    if first.cards:
        return f"{first.number} ({_span(first.cards, last.cards, MOST_CARDS)})"
    return str(first.number) if first == last else _span(first.number, last.number, TWENTY_ONE)


def _span(first: int, last: int, top: int) -> str:
    return f"{first}+" if last == top else f"{first}-{last}" if first < last else str(first)
