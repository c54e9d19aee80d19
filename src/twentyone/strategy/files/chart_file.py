"""People's own charts: from the entries of a file to a `Chart`. The manual has the format."""

import re
from collections import defaultdict
from functools import cache, partial, reduce
from itertools import product
from typing import NamedTuple

from twentyone.game.cards import ACE, TEN, UPCARDS
from twentyone.game.hand import TWENTY_ONE
from twentyone.game.plays import DEALER_STANDS, Action
from twentyone.game.rules import Rules
from twentyone.game.shown import LAYOUTS, SEEN_21, Shown
from twentyone.strategy.chart import Chart
from twentyone.strategy.files.column_names import LABEL, Columns, read_as_any
from twentyone.strategy.files.layout import FileEntry, Layout, lines_in
from twentyone.strategy.files.play_words import NO, SPLIT_WITH_DAS, YES, Legend, read_play
from twentyone.strategy.rows import ALL_ROWS, LOW_ROWS, ROW_NAMED, ROWS, Row, RowAndUp, unsplit_row
from twentyone.text.errors import InputError, either, located, quoted
from twentyone.text.files import FilePath, as_csv, read_text

_LAID_OVER: dict[Action | None, str] = {Action.DOUBLE: "D", Action.SURRENDER: "R"}


class _Said(NamedTuple):
    code: str
    word: str
    place: str


def read_chart(path: FilePath, shows: int = 1) -> Chart:
    """The chart in a file. What is missing or unclear raises an `InputError` that names it."""
    text = read_text(path)
    with located(path):
        return parse_chart(text, shows)


def parse_chart(text: str, shows: int = 1) -> Chart:
    """With any columns. A fault is worded for a game whose dealer `shows` that many cards."""
    return read_as_any(partial(_parse, text), shows)


def _parse(text: str, columns: Columns) -> Chart:
    lines = lines_in(text, read_play, columns, "chart")
    reading, seen = _Reading(Legend(lines), columns), set()
    for entry in Layout(lambda word: bool(reading.legend.meaning(word)), columns).entries(lines):
        said = *entry.fields.values(), entry.section
        if not entry.note and said not in seen:
            seen.add(said)
            reading.take(entry)
    return reading.chart()


def chart_csv(chart: Chart) -> str:
    """The chart in the plainest form that `parse_chart` reads."""
    return as_csv(
        [
            ["hand", *(up.column_name for up in chart.columns)],
            *([name, *row] for name, row in chart.items()),
        ]
    )


class _Reading:
    """What a file has said so far.

    A section about doubling or surrender is laid over the other tables. Whatever else its cells
    say is an aside, which counts only where those tables are silent.
    """

    def __init__(self, legend: Legend, columns: Columns) -> None:
        self.legend, self._columns, self._by_length = legend, columns, False
        self._said: dict[RowAndUp, _Said] = {}
        self._asides: dict[RowAndUp, _Said] = {}
        self._over: dict[RowAndUp, set[str]] = defaultdict(set)
        self._listed: set[Row] = set()

    def take(self, entry: FileEntry) -> None:
        with located(entry.place):
            (rows, question), ups = entry.hands_and_ups(self._columns)
        self._by_length |= not self._columns.shows and entry.fields["up"].startswith(LABEL)
        word, over = entry.fields["action"], _LAID_OVER.get(question)
        # On 21 there is no choice to make, and people write "BJ" or "win".
        most = TWENTY_ONE if self.legend.meaning(word) else TWENTY_ONE - 1
        for row, up in product([r for r in rows if str(r) in ROW_NAMED and r.number <= most], ups):
            self._listed.add(row)
            with located(f"{entry.place}, {_name(row, up)}"):
                if limit := re.fullmatch(r"([A-Za-z]{1,2}) ?([3-6])\W*", word):
                    raise InputError(
                        f"{quoted(word)} limits a hand's cards: write {limit[1]} here, and add "
                        f"a row '{row._replace(cards=int(limit[2]))}' and the like, up to 6+ cards"
                    )
                if code := self.legend.code(word):
                    self._take(row, up, _Said(code, word, entry.place), over, entry.section.kind)

    def _take(self, row: Row, up: Shown, said: _Said, over: str | None, kind: str | None) -> None:
        if row.kind != "pair" and said.code.startswith(("P", "Rp")):
            raise InputError(f"{quoted(said.word)} splits, and only a pair's row can")
        if row.kind != "pair" and said.code in (YES, NO) and not over:
            raise InputError(f"{quoted(said.word)} does not say which play it is about")
        if over:
            self._over[row, up] |= {over} if said.code.startswith((YES, over)) else set()
            if said.code not in (YES, NO):
                self._asides.setdefault((row, up), said)
        elif row.kind == "pair" and kind in ("hard", "soft"):  # For when it cannot be split.
            self._asides[row, up] = said
            if _total_of(row) in LOW_ROWS and said.code[0] in "HSD":
                self._asides.setdefault((_total_of(row), up), said)
        elif (first := self._said.setdefault((row, up), said)).code != said.code:
            shared = ". The dealer's soft 18 to 20 share the hard columns" if up.values[1:] else ""
            raise InputError(
                f"there are two plays: {quoted(first.word)} on {first.place} and "
                f"{quoted(said.word)}; give each hand once, and name soft hands and pairs as such"
                + shared
            )

    def chart(self) -> Chart:
        self._said = self._asides | self._said
        ups, spans = self._ups(), self._spans()
        # Where a file has a mark for "double, else stand", its plain double is the other kind.
        marks_ds = any(said.code == "Ds" for said in self._said.values())
        pairs = [(row, said.code) for (row, _), said in self._said.items() if row.kind == "pair"]
        # If a pair that splits has its other plays written too, a blank among pairs is a gap.
        fills_pairs = any(code in ("H", "S") and (row, "P") in pairs for row, code in pairs)
        codes: dict[RowAndUp, str] = {}
        rows = [row for row in ROW_NAMED.values() if row in ALL_ROWS or row in self._listed]
        for row, up in product(rows, ups):
            said, span = self._said.get((row, up)), spans.get(row.kind)
            is_due = row.number in span if span else fills_pairs and row in self._listed
            if not said and (is_due or row != row.ordinary):
                raise InputError(f"{_name(row, up)} has no play")
            unsaid = NO if not span else "S" if row.number > span.start else "H"
            code = said.code if said else unsaid
            if row.kind == "pair":
                total = codes[_total_of(row), up]
                with_das = "Pd" if total.startswith("D") else "P" + total[-1].lower()
                code = {YES: "P", NO: total, SPLIT_WITH_DAS: with_das}.get(code, code)
            # To buy a card is to want one, though nobody draws to a short 21 for nothing.
            draws = self._by_length and (row.number < TWENTY_ONE or row.cards > 3)
            code = "Dh" if code == "D" and draws else _completed(code, row, marks_ds)
            codes[row, up] = reduce(_preferring, sorted(self._over[row, up]), code)
        if not self.legend.meanings("S"):
            self._check_s_is_stand(codes, spans)
        chart = {row: [codes[row, up] for up in ups] for row in rows}
        if self._by_length and not any(row.doubles for row in rows):
            # Such a chart is also for a hand that has doubled, which takes its second choice.
            hitting = (row for row in rows if row.cards and chart[row][0] in ("H", "Dh"))
            chart |= {row._replace(doubles=1): ["H"] for row in hitting}
        return Chart({str(r): c for r, c in chart.items() if r not in LOW_ROWS or set(c) != {"H"}})

    def _ups(self) -> tuple[Shown, ...]:
        """The chart's columns. Refuses a missing one."""
        shows, header = self._columns.shows, self._columns.header
        if not (said := {up for _, up in self._said}):
            raise InputError(f"no chart found: it needs {header}, and a row for each hand")
        ups = LAYOUTS[shows + (SEEN_21 in said)]
        if missing := [up.column_name for up in ups if up not in said]:
            whose = "the upcard" if shows == 1 else "the dealer's"
            raise InputError(f"the chart has no column for {whose} {either(missing)}")
        return ups

    def _spans(self) -> dict[str, range]:
        """The totals that the file covers, of each kind. Refuses a gap, or a missing part."""
        rows, spans = {row for row, _ in self._said}, {}
        for kind in ("hard", "soft"):
            if not (numbers := [row.number for row in ROWS if row.kind == kind and row in rows]):
                raise InputError(f"the chart has no rows for {kind} totals")
            spans[kind] = range(numbers[0], numbers[-1] + 1)
        missing = [row for row in ROWS if row.number in spans.get(row.kind, ()) and row not in rows]
        pairs = {row.number for row in self._listed if row.kind == "pair"}
        if pairs and pairs - {5, TEN} != {ACE, 8}:
            # Some games never split 4 4 either, and a chart that leaves it out leaves out 5 5 too.
            pairs |= {5, TEN} if 5 in pairs else {4, 5, TEN}
            missing += [Row("pair", value) for value in UPCARDS if value not in pairs]
        if missing:
            remedy = "; for a pair that is not split, write N" if missing[0].kind == "pair" else ""
            raise InputError(f"the chart has no row for {either(missing)}{remedy}")
        return spans

    def _check_s_is_stand(self, codes: dict[RowAndUp, str], spans: dict[str, range]) -> None:
        """Refuses an S beside "Stand", and a pair's if nothing else splits and its total hits."""
        stands = {cell: said for cell, said in self._said.items() if said.code == "S"}
        spelt = {row: said.word for (row, _), said in stands.items() if said.word.lower() != "s"}
        # Soft rows that copy the hard ones are for a game with every ace 11, where A A is bust.
        soft = [(row, up) for row, up in codes if row.kind == "soft" and row in ROWS]
        aces_bust = all(codes[row, up] == codes[Row("hard", row.number), up] for row, up in soft)
        for (row, up), said in (item for item in stands.items() if item[1].word.lower() == "s"):
            doubt = f"{said.place}, {_name(row, up)}: {quoted(said.word)} may mean"
            if row in spelt:
                raise InputError(f"{doubt} split or surrender, beside {quoted(spelt[row])}")
            total = _total_of(row)
            nearest = Row(total.kind, max(total.number, spans[total.kind].start))
            may_stand = "S" in (codes[nearest, up], codes[total, up]) or "P" in codes.values()
            if row.kind == "pair" and not may_stand and not (aces_bust and row.number == ACE):
                raise InputError(f"{doubt} stand or split, as nothing else splits: write P")


def _name(row: Row, up: Shown) -> str:
    return f"row {row}, column {up.column_name}"


@cache
def _total_of(row: Row) -> Row:
    return unsplit_row(row.ordinary, Rules()) if row.kind == "pair" else row


def _completed(code: str, row: Row, marks_ds: bool) -> str:
    """Gives a bare double or surrender the second choice that printed charts take for granted."""
    if code == "R" and row.kind == "pair" and row.number in (8, ACE):
        return "Rp"
    total = _total_of(row)
    is_high = total.number >= (DEALER_STANDS + 1 if total.kind == "soft" else DEALER_STANDS)
    stands = row.doubles or (is_high and not (code == "D" and marks_ds))
    return code + ("s" if stands else "h") if code in ("D", "R") else code


def _preferring(code: str, letter: str) -> str:
    """The code that tries a double or a surrender first, and otherwise does as `code` does."""
    if code.startswith(("P", "Rp")):
        return "Rp" if letter == "R" else code
    return code if code.startswith("R") else letter + code[-1].lower()
