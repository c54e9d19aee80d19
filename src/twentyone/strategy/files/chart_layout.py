"""Finding a chart's cells in a file, however its tables are laid out."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from twentyone.game.cards import UPCARDS
from twentyone.strategy.files.hand_names import (
    NO_SECTION,
    Hands,
    Section,
    read_hands,
    read_section,
    read_upcards,
)
from twentyone.strategy.files.listing import COLUMNS, fields_of
from twentyone.strategy.files.play_words import BLANK
from twentyone.strategy.files.sheet import Line, located, named_columns
from twentyone.text.errors import InputError, quoted

_ROW_NUMBERS = r"|#|unnamed: 0|id|index|row|no\.?|n"
_TWO_CARDS = r"(?i)a\W?(?:\d|10|t)|([2-9at]|10)\W?\1"
_MOST_WORDS_IN_A_NAME = 5
_MIXED = (
    "one table seems to have upcards along the top, and another hands: lay them all out one way, "
    "and write pairs as 8,8"
)


class Cell(NamedTuple):
    """What a line says of some hands against some upcards."""

    line: int
    hands: Hands
    ups: tuple[int, ...]
    word: str
    section: Section


@dataclass
class _Table:
    """A run of columns. Several may stand side by side."""

    start: int
    columns: list[tuple[int, ...]]
    section: Section = NO_SECTION
    numbered: bool = False


@dataclass
class Layout:
    """Reads lines from the top down, minding the last header and heading that it has passed."""

    meaning: Callable[[str], str | None]
    _section: Section = NO_SECTION
    _headings: list[Line] = field(default_factory=list)
    _tables: list[_Table] = field(default_factory=list)
    _header: Line | None = None
    _read: Callable[[Line], list[Cell]] | None = None

    def cells(self, lines: list[Line]) -> Iterator[Cell]:
        for line in self._with_hands_first(lines):
            with located(f"line {line.number}"):
                if self._take_header(line):
                    self._header, self._headings = line, []
                    continue
                found = [] if line.comment else (self._read or self._unheaded)(line)
            yield from found
            if found:
                self._headings = []
            elif section := read_section(line.text):
                self._section = section
                self._headings = [line]
                for table in self._tables:
                    table.section = section
            elif sum(bool(read_section(cell)) for cell in line.cells) > 1:
                self._headings = [line]

    def _plays(self, cells: tuple[str, ...]) -> int:
        return sum(bool(self.meaning(cell)) for cell in cells)

    def _with_hands_first(self, lines: list[Line]) -> list[Line]:
        """The lines from right to left, if their hands come after their plays."""
        rows = [line.cells for line in lines if self._plays(line.cells) >= len(UPCARDS)]
        if not rows or not all(self.meaning(row[0]) and read_hands(row[-1]) for row in rows):
            return lines
        places = range(len(rows[0]) - 1, -1, -1)
        return [line._replace(cells=tuple(map(line.cell, places))) for line in lines]

    def _take_header(self, line: Line) -> bool:
        places = named_columns(line, COLUMNS)
        if places.keys() >= {"hand", "up", "action"}:
            self._read = lambda row: self._listed(row, places, len(line.cells))
            return True
        names = [
            cell for cell in line.cells if read_hands(cell) or (cell and not read_section(cell))
        ]
        if len(names) < 3 or self._plays(tuple(names[1:])):
            return False
        corner = None if read_hands(line.cells[0]) else read_section(line.cells[0])
        corner = corner or (self._section if self._headings else NO_SECTION)
        # Pairs named 2 to A look like upcards, and lie as the tables before them do.
        more_pairs = self._read == self._transposed and corner.kind == "pair"
        hands = [
            read_hands(name, corner) for name in names[1:] if more_pairs or not _is_upcard(name)
        ]
        if len(set(hands)) >= 3 and all(hands):
            if self._read == self._across:
                raise InputError(_MIXED)
            self._section, self._read = corner, self._transposed
            return True
        if tables := list(self._tables_in(line)):
            if self._read == self._transposed:
                raise InputError(_MIXED)
            self._tables, self._read = tables, self._across
        return bool(tables)

    def _tables_in(self, line: Line) -> Iterator[_Table]:
        after = 0
        for named, run in groupby(enumerate(line.cells), lambda at: bool(read_upcards(at[1]))):
            places, names = zip(*run, strict=True)
            if named and places[0] == after:
                # With no corner, a name such as "Aces" or "card 1" only looks like an upcard's.
                ups = list(map(read_upcards, names))
                skip = next(at for at, up in enumerate(ups) if at > 1 or up not in ups[at + 1 :])
                places, names = places[skip:], names[skip:]
            corner = line.cells[after : places[0]]
            # 0, 1, 2... are the numbers that a program gives to columns with no names.
            if not named or len(names) < 3 or corner[-1:] == ("0",):
                continue
            if line.spaced and len(names) < len(UPCARDS) and places[-1] + 1 < len(line.cells):
                continue  # A sentence with numbers in it.
            above = [
                cell for heading in self._headings for cell in heading.cells[after : places[-1]]
            ]
            sections = map(read_section, [" ".join(corner), *above])
            section = next(filter(None, sections), self._section if self._headings else NO_SECTION)
            has_two_names = any(corner[1:2]) and not line.spaced
            numbered = has_two_names and re.fullmatch(_ROW_NUMBERS, corner[0].lower())
            yield _Table(places[0], list(map(read_upcards, names)), section, bool(numbered))
            after = places[-1] + 1

    def _unheaded(self, line: Line) -> list[Cell]:
        filled = tuple(filter(None, line.cells))
        if self._plays(filled) >= len(UPCARDS) and any(map(read_hands, filled[:2])):
            raise InputError(
                "the columns are not named: put a header of the dealer's upcards above this row, "
                "such as hand,2,3,4,5,6,7,8,9,T,A"
            )
        if len(filled) in (3, 4) and self.meaning(filled[-1]) and read_upcards(filled[-2]):
            return self._listed(line._replace(cells=filled), {"hand": 0, "up": 1, "action": 2}, 3)
        return []

    def _listed(self, line: Line, places: dict[str, int], width: int) -> list[Cell]:
        fields = fields_of(line, places, width)
        hands, ups = read_hands(fields["hand"], self._section), read_upcards(fields["up"])
        if hands and ups:
            return [Cell(line.number, hands, ups, fields["action"], self._section)]
        if self.meaning(fields["action"]) and (hands or ups):
            if hands:
                raise InputError(f"{quoted(fields['up'])} is not an upcard")
            raise _no_hand(fields["hand"], self._section)
        return []

    def _transposed(self, line: Line) -> list[Cell]:
        assert self._header
        names = self._header.cells
        first = next((at for at, cell in enumerate(line.cells) if self.meaning(cell)), 0)
        ups = next(filter(None, map(read_upcards, reversed(line.cells[:first]))), ())
        if not ups:
            if self._plays(line.cells) >= len(UPCARDS):
                raise InputError("this row has plays but no upcard, under a header of hands")
            return []
        if line.spaced or read_hands(names[0], self._section):
            names = ("",) * first + names[max(0, len(names) - len(line.cells) + first) :]
        if self._plays(line.cells[len(names) :]):
            raise InputError("there are more plays than the header has hands")
        cells = []
        for place, name in enumerate(names):
            if hands := read_hands(name, self._section):
                cells.append(Cell(line.number, hands, ups, line.cell(place), self._section))
            elif self.meaning(line.cell(place)):
                raise _no_hand(name, self._section)
        return cells

    def _across(self, line: Line) -> list[Cell]:
        """The cells of a row, in each of the tables that it crosses."""
        assert self._header
        cells: list[Cell] = []
        after = shift = 0
        for table in self._tables:
            start = after + 1 if line.spaced else max(after + 1, table.start + shift)
            start, name = self._name(line, table, after, start)
            after, shift = start + len(table.columns), start - table.start
            words = line.cells[start:after]
            plays, hands = self._plays(words), read_hands(name, table.section)
            if hands is None:
                if plays > len(table.columns) * 0.7 and not _is_aside(name, words):
                    raise _no_hand(name, table.section)
                continue
            text = " ".join(filter(None, words))
            if _fills_the_row(text, words, hands) and self.meaning(text):
                words = (text,) * len(table.columns)
            elif text and _is_note(words, plays, table, line):
                continue
            elif not words:
                words = (BLANK,) * len(table.columns)
            unnamed = not self._header.cell(after - shift) and table is self._tables[-1]
            is_key = len(line.cell(after)) < 3 <= len(line.cell(after + 1))  # As in H,Hit.
            extra = self._plays(line.cells[after : after + 1]) if unnamed and not is_key else 0
            if extra or self._is_short(words, table, line):
                raise InputError(
                    f"row {name} has {len(words) + extra} plays for {len(table.columns)} columns"
                )
            cells += [
                Cell(line.number, hands, ups, word, table.section)
                for ups, word in zip(table.columns, words, strict=False)
            ]
        return cells

    def _is_short(self, words: tuple[str, ...], table: _Table, line: Line) -> bool:
        """Whether cells are missing, beyond the empty end of a row that marks only splits."""
        missing = len(table.columns) - len(words)
        only_splits = {self.meaning(word) for word in words} <= {"P", BLANK}
        return missing > 0 and (missing == 1 or line.spaced or not only_splits)

    def _name(self, line: Line, table: _Table, after: int, start: int) -> tuple[int, str]:
        """Where a row's plays start, and its name, which the separator may have cut up."""
        if table.numbered and line.cell(after).isdecimal():
            after += 1
        if start - after > 1 and not line.spaced:
            # A kind in a column of its own may be given once, for the rows below as well.
            kinds = map(read_section, line.cells[after : start - 1])
            table.section = next(filter(None, kinds), table.section)

        def name(end: int) -> str:
            parts = [cell for cell in line.cells[after:end] if cell]
            return " ".join(parts) if line.spaced else _joined(parts)

        best = start
        for end in range(start + 1, start + _MOST_WORDS_IN_A_NAME):
            last = line.cell(end - 1)
            if self.meaning(last) or last.lower() in ("", "always", "never"):
                break
            if read_hands(name(end), table.section):
                best = end
        return best, name(best)


def _joined(parts: list[str]) -> str:
    """A row's name from its cells, without a label before it or a total beside its cards."""
    whole = ",".join(parts)
    cards = [part for part in parts if not part.isdecimal()]
    if len(parts) == 2 and len(cards) == 1 and re.fullmatch(_TWO_CARDS, cards[0]):
        return cards[0]
    is_label = len(parts) > 1 and not re.search(r"\d|^.$", parts[0])
    return ",".join(parts[1:]) if is_label and not read_hands(whole) else whole


def _is_upcard(name: str) -> bool:
    """Whether a header's cell names upcards. "A,2" would be an odd pair of them, and is a hand."""
    return bool(read_upcards(name)) and not re.fullmatch(_TWO_CARDS, name)


def _fills_the_row(text: str, words: tuple[str, ...], hands: Hands) -> bool:
    """Whether one play stands for every column, as in "17+, stand" or "8,8, always split"."""
    is_range = len(hands.rows) > 1 and hands.rows[0].kind != "pair" and not hands.question
    alone = is_range and words[:1] == (text,)
    return alone or bool(re.fullmatch(r"(always|never) \w+", text.lower()))


def _is_note(words: tuple[str, ...], plays: int, table: _Table, line: Line) -> bool:
    """Whether a line only happens to start like a row, as "6 decks, dealer stands" does."""
    if line.spaced:
        return plays <= len(words) // 2
    return not plays and sum(map(bool, words)) < len(table.columns)


def _is_aside(name: str, words: tuple[str, ...]) -> bool:
    """Whether a line of plays is a legend, or about something that no chart decides."""
    if name.lower().startswith(("insur", "even money", "bust")):
        return True
    return not re.search(r"\d", name) and len(set(words)) > len(words) * 0.7


def _no_hand(name: str, section: Section) -> InputError:
    if not name:
        return InputError("this row has plays but no hand")
    where = f" among {section.kind} rows" if section.kind else ""
    return InputError(
        f"{quoted(name)} is not a hand{where}: use names like hard 16, 13-16, soft 18, A,7 or 8,8"
    )
