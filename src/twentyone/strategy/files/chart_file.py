"""People's own charts: from the cells of a file to a `Chart`. `docs/charts.md` has the format."""

import csv
import io
import json
from collections.abc import Iterable
from typing import NamedTuple

from twentyone.game.cards import ACE, TEN, UPCARDS, symbol
from twentyone.game.hand import TWENTY_ONE
from twentyone.game.plays import DEALER_STANDS, Action
from twentyone.game.rules import Rules
from twentyone.strategy.chart import ALL_ROWS, CODES, LOW_ROWS, ROWS, Chart, Row, unsplit_row
from twentyone.strategy.files.chart_layout import Cell, Layout
from twentyone.strategy.files.hand_names import read_upcards
from twentyone.strategy.files.play_words import (
    BLANK,
    NO,
    SPLIT_WITH_DAS,
    YES,
    read_legend,
    read_play,
)
from twentyone.strategy.files.sheet import located, read_lines
from twentyone.text.errors import InputError, either, quoted
from twentyone.text.files import FilePath, read_text

_LETTER = {Action.SURRENDER: "R", Action.DOUBLE: "D"}
_NEVER_SPLIT = {5, TEN}

Place = tuple[Row, int]


class _Said(NamedTuple):
    code: str
    word: str
    line: int


def read_chart(path: FilePath) -> Chart:
    """The chart in a file. What is missing or unclear raises an `InputError` that names it."""
    text = read_text(path)
    with located(path):
        return parse_chart(text)


def parse_chart(text: str) -> Chart:
    if text.lstrip().startswith("{"):
        text = _from_json(text)
    lines = read_lines(text, lambda cell: bool(read_play(cell) or read_upcards(cell)))
    reading = _Reading(read_legend(lines))
    seen = set()
    for cell in Layout(reading.meaning).cells(lines):
        if cell[1:] not in seen:  # The same again, on another line.
            seen.add(cell[1:])
            reading.take(cell)
    return reading.chart()


def chart_csv(chart: Chart) -> str:
    """The chart in the plainest form that `parse_chart` reads."""
    return _csv(chart.items())


def _csv(rows: Iterable[tuple[str, Iterable[str]]], columns: Iterable[str] = ()) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows(
        [["hand", *(columns or map(symbol, UPCARDS))], *([name, *codes] for name, codes in rows)]
    )
    return text.getvalue()


def _from_json(text: str) -> str:
    try:
        content = json.loads(text)
        rows = content.get("chart", content)
        first = next(iter(rows.values()))
        if isinstance(first, dict):
            return _csv(((name, [row[up] for up in first]) for name, row in rows.items()), first)
        return _csv(rows.items())
    except (ValueError, TypeError, AttributeError, LookupError, StopIteration, RecursionError):
        raise InputError("this is not the JSON that `twentyone chart --json` prints") from None


class _Reading:
    """What a file has said so far.

    A section about one play, such as surrender, is laid over the other tables. Whatever else its
    cells say is an aside, which counts only where those tables are silent.
    """

    def __init__(self, legend: dict[str, set[str]]) -> None:
        self._legend = legend
        self._said: dict[Place, _Said] = {}
        self._asides: dict[Place, _Said] = {}
        self._over: dict[Action, set[Place]] = {Action.DOUBLE: set(), Action.SURRENDER: set()}
        self._listed: set[Row] = set()
        self._span: dict[str, range] = {}

    def meaning(self, word: str) -> str | None:
        return min(self._in_legend(word), default=None) or read_play(word)

    def _in_legend(self, word: str) -> set[str]:
        """Letter case matters only where the legend has the mark as it is written."""
        spellings = (word, word.upper(), word.lower(), word.capitalize())
        return next(filter(None, map(self._legend.get, spellings)), set())

    def take(self, cell: Cell) -> None:
        question = cell.hands.question
        for row in filter(ALL_ROWS.__contains__, cell.hands.rows):
            if row.number == TWENTY_ONE and not self.meaning(cell.word):
                continue  # Such as "BJ" or "win". There is no choice to make.
            self._listed.add(row)
            for up in cell.ups:
                with located(f"line {cell.line}, {_name((row, up))}"):
                    said = _Said(self._code(cell.word, row, question), cell.word, cell.line)
                    self._take((row, up), said, cell)

    def _code(self, word: str, row: Row, question: Action | None) -> str:
        code = self.meaning(word)
        if len(meanings := self._in_legend(word)) > 1:
            raise InputError(f"the legend gives {quoted(word)} {len(meanings)} meanings")
        if code is None:
            raise InputError(
                f"{quoted(word)} is unclear: write {either(CODES)}, or the play in words"
            )
        if row.kind != "pair" and (code.startswith("P") or code == "Rp"):
            raise InputError(f"{quoted(word)} splits, and only a pair's row can")
        if row.kind != "pair" and code in (YES, NO) and not question:
            raise InputError(f"{quoted(word)} does not say which play it is about")
        return code

    def _take(self, place: Place, said: _Said, cell: Cell) -> None:
        row, up = place
        if said.code == BLANK:
            return
        if question := cell.hands.question:
            if said.code == YES or said.code.startswith(_LETTER[question]):
                self._over[question].add(place)
            if said.code not in (YES, NO):
                self._asides.setdefault(place, said)
        elif row.kind == "pair" and cell.section.kind in ("hard", "soft"):
            # A,A among the soft totals may be there for when it cannot be split.
            self._asides[place] = said
            if _total_of(row) in LOW_ROWS and said.code in ("H", "S", "D", "Dh", "Ds"):
                self._asides.setdefault((_total_of(row), up), said)
        elif (first := self._said.setdefault(place, said)).code != said.code:
            raise InputError(
                f"there are two plays: {quoted(first.word)} on line {first.line} and "
                f"{quoted(said.word)}; give each hand once, and name soft hands and pairs as such"
            )

    def chart(self) -> Chart:
        self._said = self._asides | self._said
        if not self._said:
            raise InputError(
                "no chart found: it needs a header of the dealer's upcards, such as "
                "hand,2,3,4,5,6,7,8,9,T,A, and below it a row for each hand"
            )
        self._check_rows()
        # Where a file has a mark for "double, else stand", its plain double is the other kind.
        marks_ds = any(said.code == "Ds" for said in self._said.values())
        codes: dict[Place, str] = {}
        for row in ALL_ROWS:
            for up in UPCARDS:
                code = self._pair((row, up), codes) if row.kind == "pair" else self._total(row, up)
                code = _completed(code, row, marks_ds)
                for play, places in self._over.items():
                    if (row, up) in places:
                        code = _preferring(play, code)
                codes[row, up] = code
        self._check_s_is_stand(codes)
        rows = {row: [codes[row, up] for up in UPCARDS] for row in ALL_ROWS}
        return Chart({str(row): c for row, c in rows.items() if row in ROWS or set(c) != {"H"}})

    def _numbers(self, kind: str) -> set[int]:
        return {row.number for row, _ in self._said if row.kind == kind and row not in LOW_ROWS}

    def _check_rows(self) -> None:
        if missing_ups := [symbol(up) for up in UPCARDS if all(up != u for _, u in self._said)]:
            raise InputError(f"the chart has no column for the upcard {either(missing_ups)}")
        missing: list[Row] = []
        for kind in ("hard", "soft"):
            if not (numbers := self._numbers(kind)):
                raise InputError(f"the chart has no rows for {kind} totals")
            self._span[kind] = range(min(numbers), max(numbers) + 1)
            missing += [Row(kind, number) for number in self._span[kind] if number not in numbers]
        pairs = {row.number for row in self._listed if row.kind == "pair"}
        if pairs and pairs - _NEVER_SPLIT != {ACE, 8}:
            # Some games never split 4 4 either, and a chart that leaves it out leaves out 5 5 too.
            optional = _NEVER_SPLIT | (set() if 5 in pairs else {4})
            missing += [Row("pair", v) for v in UPCARDS if v not in pairs | optional]
        if missing:
            remedy = "; for a pair that you do not split, write N" * (missing[0].kind == "pair")
            raise InputError(f"the chart has no row for {either(missing)}{remedy}")

    def _total(self, row: Row, up: int) -> str:
        if said := self._said.get((row, up)):
            return said.code
        span = self._span[row.kind]
        if row.number in span:
            raise InputError(f"{_name((row, up))} has no play")
        return "H" if row.number < span.start else "S"

    def _pair(self, place: Place, codes: dict[Place, str]) -> str:
        row, up = place
        if place not in self._said and row in self._listed and self._fills_in_pairs():
            raise InputError(f"{_name(place)} has no play")
        code = self._said[place].code if place in self._said else NO
        unsplit = codes[_total_of(row), up]
        if code == SPLIT_WITH_DAS:
            return "Pd" if unsplit.startswith("D") else "P" + unsplit[-1].lower()
        return {YES: "P", NO: unsplit}.get(code, code)

    def _fills_in_pairs(self) -> bool:
        """Whether a pair that splits has its other plays written too, so that a blank is a gap."""
        said = [(row, said.code) for (row, _), said in self._said.items() if row.kind == "pair"]
        splitting = {row for row, code in said if code == "P"}
        return any(row in splitting and code in ("H", "S") for row, code in said)

    def _check_s_is_stand(self, codes: dict[Place, str]) -> None:
        """Refuses an S beside "Stand", and a pair's if nothing else splits and its total hits."""
        if self._in_legend("S"):
            return
        stands = {place: said for place, said in self._said.items() if said.code == "S"}
        spelt_out = {
            row: said.word for (row, _), said in stands.items() if said.word.lower() != "s"
        }
        for place, said in stands.items():
            if said.word.lower() == "s" and place[0] in spelt_out:
                raise InputError(
                    f"line {said.line}, {_name(place)}: {quoted(said.word)} may mean split or "
                    f"surrender, as the row also has {quoted(spelt_out[place[0]])}: write the word"
                )
        if "P" in codes.values():
            return
        # Soft rows that copy the hard ones are for a game with every ace 11, where A A is bust.
        soft = [(row, up) for row, up in codes if row.kind == "soft" and row in ROWS]
        aces_bust = all(codes[row, up] == codes[Row("hard", row.number), up] for row, up in soft)
        for (row, up), said in self._said.items():
            if row.kind == "pair" and said.word.lower() == "s":
                if aces_bust and row.number == ACE:
                    continue
                unsplit = _total_of(row)
                nearest = Row(unsplit.kind, max(unsplit.number, self._span[unsplit.kind].start))
                if codes[nearest, up] != "S" and codes[unsplit, up] != "S":
                    raise InputError(
                        f"line {said.line}, {_name((row, up))}: {quoted(said.word)} may mean stand "
                        "or split, as nothing else in the chart splits: write P, or the word"
                    )


def _name(place: Place) -> str:
    return f"row {place[0]}, column {symbol(place[1])}"


def _total_of(pair: Row) -> Row:
    return unsplit_row(pair, Rules())


def _completed(code: str, row: Row, marks_ds: bool) -> str:
    """Gives a bare double or surrender the second choice that printed charts take for granted."""
    if code not in ("D", "R"):
        return code
    if code == "R" and row in (Row("pair", 8), Row("pair", ACE)):
        return "Rp"
    kind, points = (_total_of(row) if row.kind == "pair" else row)[:2]
    stands = points >= DEALER_STANDS + (kind == "soft") and not (code == "D" and marks_ds)
    return code + ("s" if stands else "h")


def _preferring(play: Action, code: str) -> str:
    """The code that tries `play` first, and otherwise does as `code` does."""
    if code.startswith("P") or code == "Rp":
        return "Rp" if play is Action.SURRENDER else code
    return code if code.startswith("R") else _LETTER[play] + code[-1].lower()
