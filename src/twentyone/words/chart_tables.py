"""A chart as the tables that every picture of it shows: terminal, page, card and browser."""

from collections.abc import Iterable
from typing import NamedTuple

from twentyone.game.cards import ACE, TEN, symbol
from twentyone.game.hand import TWENTY_ONE, Hand, is_soft
from twentyone.game.plays import can_double, can_split
from twentyone.game.rules import Rules
from twentyone.game.shown import ONE_CARD
from twentyone.strategy.chart import Chart
from twentyone.strategy.rows import MOST_CARDS, ROW_NAMED, Kind, Row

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
_CAPTIONS = {"cards": "by number of cards", "draws": "bonus draws, if not split"}
_DOUBLED = ("", "after a double", "after two doubles")


class Band(NamedTuple):
    """Rows that are shown as one, such as hard 5 to 8. Its marks are among `MARKS`."""

    label: str
    rows: tuple[Row, ...]
    marks: tuple[str, ...]
    others: tuple[str, ...]
    """Those of the chart that this one is set against."""


class ChartTable(NamedTuple):
    """`caption` says which hands go by it in place of the ordinary tables, which have none."""

    corner: str
    caption: str
    bands: list[Band]

    @property
    def rows(self) -> list[Row]:
        return [row for band in self.bands for row in band.rows]


def tables(
    chart: Chart,
    rules: Rules | None = None,
    *,
    against: Chart | None = None,
    also: Iterable[Row] = (),
    apart: Row | None = None,
) -> list[ChartTable]:
    """The ordinary tables and then the extra ones, less those that `rules` have no hands for.

    Rows by number of cards are folded into their total's row, as marks such as S4, wherever that
    loses nothing of either chart. Rows that the chart lacks may `also` be shown. Neighbouring rows
    that play alike are joined, except for the row `apart`.
    """
    charts, listed = (chart, against or chart), {*chart.rows, *also, apart}
    groups: dict[tuple[str, str], dict[Row, list[tuple[str, ...]]]] = {}
    for row in ROW_NAMED.values():
        if row in listed and _is_dealt(row, rules):
            folded = list(filter(None, (_with_lengths(one, row.ordinary, rules) for one in charts)))
            if len(folded) < len(charts) or row._replace(cards=0) != row.ordinary:
                folded = [_codes(one, row) for one in charts]
            elif row.cards:
                continue
            corner = "Holding" if row.section == "draws" else TITLES[row.kind]
            groups.setdefault((corner, _caption(row)), {})[row] = folded
    return [ChartTable(*names, _bands(rows, apart)) for names, rows in groups.items()]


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


def _codes(chart: Chart, row: Row) -> tuple[str, ...]:
    codes = (chart.code(row, up) for up in ONE_CARD)
    return tuple("R" if code == "Rs" and row.doubles else code for code in codes)


def _most_cards(row: Row) -> int:
    """The longest hand is all aces, or all 2s for a hard total under 12, which has no ace."""
    if row.kind == "soft":
        return row.number - TEN
    return row.number // 2 if row.number <= TEN + ACE else row.number


def _with_lengths(chart: Chart, row: Row, rules: Rules | None) -> tuple[str, ...] | None:
    """The row's marks, if they can say all that the chart has for its longer hands."""
    rows = [row._replace(cards=cards) for cards in _LENGTHS if cards <= _most_cards(row)]
    # A mark such as D4 does not say to stand where a double is barred.
    always_doubles = not rules or can_double(Hand((2, ACE, 5), from_split=True), rules)
    foldable = ("S", "Dh", "Ds") if always_doubles else ("S", "Dh")
    marks = []
    for codes in zip(*(_codes(chart, one) for one in (row, *rows)), strict=True):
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


def _bands(marks: dict[Row, list[tuple[str, ...]]], apart: Row | None) -> list[Band]:
    runs: list[list[Row]] = []
    for row, both in marks.items():
        last = runs[-1][-1] if runs else row
        longer, higher = last._replace(cards=last.cards + 1), last._replace(number=last.number + 1)
        follows = row == (longer if row.cards else higher) and both == marks[last]
        may_join = row.kind != "pair" and (row != row.ordinary or len({*both[0], *both[1]}) == 1)
        if follows and may_join and apart not in (row, last):
            runs[-1].append(row)
        else:
            runs.append([row])
    return [Band(_label(run[0], run[-1]), tuple(run), *marks[run[0]]) for run in runs]


def _label(first: Row, last: Row) -> str:
    if first.kind == "pair" or first.draw:
        cards = "-".join(map(symbol, first.draw)) or ",".join(symbol(first.number) * 2)
        return cards + {"": "", "suited": " suit", "spades": " ♠"}[first.suit]
    if first.cards:
        return f"{first.number} ({_span(first.cards, last.cards, MOST_CARDS)})"
    return str(first.number) if first == last else _span(first.number, last.number, TWENTY_ONE)


def _span(first: int, last: int, top: int) -> str:
    return f"{first}+" if last == top else f"{first}-{last}" if first < last else str(first)
