"""Finding the entries of a chart or of a list of indices, however the file lays them out.

Every line becomes entries or a note, or is refused with its place.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from twentyone.game.cards import UPCARDS
from twentyone.game.shown import Shown
from twentyone.strategy.card_names import read_upcards
from twentyone.strategy.files import hand_names, listing
from twentyone.strategy.files.column_names import LABEL, Columns, of_lengths
from twentyone.strategy.files.hand_names import NO_SECTION, Section, read_hands, read_section
from twentyone.strategy.files.json_lines import json_lines
from twentyone.strategy.files.listing import CellFit, Fields, roles_in, sense
from twentyone.strategy.files.play_words import BLANK, NO, YES, read_play
from twentyone.strategy.files.sheet import Line, limited, read_lines
from twentyone.text.errors import InputError, located, quoted

_MISMATCH = "its cells do not match the header: row {} has {} plays for {} columns"
_MIXED = "one table seems to have upcards along the top, and another hands: lay all out one way"
_ROW_NUMBERS = r"(?i)|unnamed: 0|id|index|row|no\.?|n"
_NO_ROW = r"(?i)^\D{1,3}$|pontoon|trick|insur|bust"
_MOST_WORDS_IN_A_NAME = 7


def lines_in(
    text: str, known: Callable[[str], object], columns: Columns, only: str = ""
) -> list[Line]:
    """The lines of JSON, or of a table of `known` marks. A title may start with `[`."""
    bare = re.sub(r"(?m)^(```|//|#).*", "", text)
    if re.match(r'\s*(\{|\[\s*[\[\]{"])', bare):
        return limited(json_lines(bare, only, columns))
    is_name = columns.read if columns.shows else read_hands
    return read_lines(text, lambda cell: known(cell) or is_name(cell) or listing.role_of(cell))


class FileEntry(NamedTuple):
    """What a line says of some hands against some upcards. A `note` may say nothing at all."""

    place: str
    fields: Fields
    section: Section
    note: str = ""

    def hands_and_ups(self, columns: Columns) -> tuple[hand_names.Hands, tuple[Shown, ...]]:
        hand, up = self.fields["hand"], self.fields["up"]
        if not (hands := read_hands(hand, self.section)):
            among = f" among {self.section.kind} rows" if self.section.kind else ""
            use = "use names like hard 16, 13-16, soft 18, A,7 or 8,8"
            raise InputError(f"{quoted(hand)} is not a hand{among}: {use}")
        if not (ups := columns.read(up)):
            raise InputError(f"{quoted(up)} is not {columns.one}")
        return hands if columns.shows else hands._replace(rows=of_lengths(hands.rows, up)), ups


@dataclass
class _Grid:
    """A run of columns, after those that name the row. Several may stand side by side."""

    lead: tuple[str, ...]
    columns: tuple[str, ...]
    section: Section
    of_hands: bool
    of_lengths: bool = False
    """Its columns are numbers of cards, which not every hand can have."""

    def row(self, line: Line, fit: CellFit, is_cut: bool) -> tuple[list[Fields], int]:
        """The entries at the start of the line, and where they end."""
        (name, start), width = self._name(line, fit, is_cut), len(self.columns)
        words = line.cells[start : start + width]
        if self.of_lengths and (not line.spaced or len(words) == 1):
            words += ("",) * (width - len(words))
        filled = [word for word in words if read_play(word) != BLANK]
        text, marks = " ".join(filled), list(filter(fit, filled))
        rows, question = read_hands(name, self.section) or ((), None)
        is_range = rows[1:] and rows[0].kind != "pair" and not question and words[:1] == (text,)
        if not self._is_name(name):
            is_row = len(marks) > 0.7 * (width if line.spaced else len(filled))
            if width > 1:
                is_row = is_row and any(map(fit, words[1:])) and not _is_aside(name, marks)
            else:  # One mark may be a legend's, or a rule's answer.
                is_row = is_row and not (re.search(_NO_ROW, name) or read_play(name))
                is_row = is_row and read_play(text) not in (YES, NO)
        elif not text or (fit(text) and (is_range or re.match("(?i)always|never", text))):
            is_row, words = True, (text,) * width
        elif line.spaced:
            is_row = len(marks) > len(filled) // 2
        else:  # A note may start like a row, as "17, the dealer stands" and "Blackjack,3:2" do.
            is_prose = re.search(r"[A-Za-z]{3}", text) or not re.search(r"\d", name)
            is_row = bool(marks) or len(filled) == width or not is_prose
        # A row that marks only splits or indices may leave its end off.
        codes = list(filter(None, map(read_play, filled)))
        is_sparse = re.search(r"\d", text) or ({*codes} <= {"P"} and len(words) + 1 < width)
        is_short = len(words) < width and (line.spaced or not is_sparse)
        if is_row and is_short and self._is_name(name):
            raise InputError(_MISMATCH.format(name, len(words), width))
        row, column = ("up", "hand") if self.of_hands else ("hand", "up")
        same = {row: name, "beside": "" if self.of_hands else " ".join(codes)}
        cells = zip(self.columns, words, strict=False) if is_row else ()
        return [same | {column: label, "action": word} for label, word in cells], start + width

    def _is_name(self, name: str) -> bool:
        return bool(read_upcards(name) if self.of_hands else read_hands(name, self.section))

    def _name(self, line: Line, fit: CellFit, is_cut: bool) -> tuple[str, int]:
        """A row's name, which the separator may have cut up, and where its plays start."""
        least = 1 if line.spaced else max(1, len(self.lead))
        is_numbered = any(self.lead[1:least]) and re.fullmatch(_ROW_NUMBERS, self.lead[0])
        first = 1 if is_numbered and line.cell(0).isdecimal() else 0
        # A kind in a column of its own may be given once, for the rows below as well.
        kinds = filter(None, map(read_section, line.cells[first : least - 1]))
        self.section = next(kinds, self.section)
        name, start = _joined(line, first, least), least
        for end in range(least + 1, least + _MOST_WORDS_IN_A_NAME):
            last = line.cell(end - 1)
            # In "A,8" and "10,10" the second card looks like an index.
            is_card = last.isdecimal() and (not self._is_name(name) or (is_cut and last == name))
            if (fit(last) and not is_card) or last.lower() in ("", "always", "never"):
                break
            if read_play(last) != BLANK and self._is_name(_joined(line, first, end)):
                name, start = _joined(line, first, end), end
        return name, start


class Layout:
    """Reads lines from the top down, minding the last header and heading that it has passed."""

    def __init__(self, fit: CellFit, columns: Columns) -> None:
        self._fit, self._columns, self._section = fit, columns, NO_SECTION
        self._heading: tuple[str, ...] = ()
        self._header: tuple[str, ...] = ()
        self._grids: list[_Grid] = []
        self._lists: list[slice] = []
        if not columns.shows:  # One play to a row needs no header.
            self._header, self._grids = ("", ""), [_Grid(("",), ("",), NO_SECTION, False)]

    def entries(self, lines: list[Line]) -> Iterator[FileEntry]:
        least = len(UPCARDS) if self._columns.shows else 1
        rows = [line.cells for line in lines if sum(map(self._fit, line.cells)) >= least]
        if rows and all(read_play(row[0]) and read_hands([*filter(None, row)][-1]) for row in rows):
            leftwards = range(len(rows[0]))[::-1]  # The hands come after their plays.
            lines = [line._replace(cells=tuple(map(line.cell, leftwards))) for line in lines]
        for line in self._columns.labelled(lines):
            with located(line.place):
                if not line.is_record and self._take_header(line):
                    continue
                found = [] if line.comment else [*self._in_grids(line), *self._in_lists(line)]
                found = found or [self._in_words(line)]
            yield from found
            section = found[0].note and read_section(" ".join(line.cells))
            if not found[0].note or section or sum(bool(read_section(c)) for c in line.cells) > 1:
                self._heading = line.cells if found[0].note else ()
            if section:
                self._section = section
                for grid in self._grids:
                    grid.section = section

    def _take_header(self, line: Line) -> bool:
        cells, first = line.cells, next(filter(None, line.cells), "")
        starts = [0, *[at for at, cell in enumerate(cells) if cell == first][1:]]
        lists = [slice(*ends) for ends in zip(starts, [*starts[1:], None], strict=True)]
        grids = list((self._grids_in if self._columns.shows == 1 else self._labelled_in)(line))
        if not grids and not all(roles_in(cells[part]) for part in lists):
            return False
        if len({grid.of_hands for grid in (*self._grids, *grids)}) > 1:
            raise InputError(_MIXED)
        self._header, self._heading = cells, ()
        self._grids, self._lists = grids, [] if grids else lists
        return True

    def _labelled_in(self, line: Line) -> Iterator[_Grid]:
        cells, outer, after = line.cells, self._section if self._heading else NO_SECTION, 0
        runs = groupby(range(len(cells)), lambda at: cells[at].startswith(LABEL))
        for run in [list(run) for is_label, run in runs if is_label]:
            lead, end = cells[after : run[0]], run[-1] + 1
            if len(run) > 1 or not any(lead):  # Otherwise it is a cell of a list.
                sections = map(read_section, [" ".join(lead), *self._heading[after : end - 1]])
                section = next(filter(None, sections), outer)
                yield _Grid(lead, cells[run[0] : end], section, False, not self._columns.shows)
                after = end

    def _grids_in(self, line: Line) -> Iterator[_Grid]:
        cells, outer = line.cells, self._section if self._heading else NO_SECTION
        labels = [c for c in cells[1:] if read_hands(c) or (c and not read_section(c))]
        if len(labels) < 2 or any(self._fit(label) and not read_upcards(label) for label in labels):
            return
        corner = (None if read_hands(cells[0]) else read_section(cells[0])) or outer
        # Pairs named 2 to A look like upcards, so their table is turned as the ones before it are.
        if corner.kind != "pair" or not any(grid.of_hands for grid in self._grids):
            labels = [
                c for c in labels if not read_upcards(c) or re.fullmatch(hand_names.TWO_CARDS, c)
            ]
        of_hands = len(set(labels)) >= 3 and all(read_hands(label, corner) for label in labels)
        after, seen = 0, set[int]()
        meanings = [read_hands(cell, corner) if of_hands else read_upcards(cell) for cell in cells]
        runs = groupby(range(len(cells)), lambda at: bool(meanings[at]))
        for run in [list(run) for is_label, run in runs if is_label]:
            # A corner such as "X" or "Aces" only looks like a label, which comes again later.
            end = run[-1] + 1
            unrepeated = next(at for at in run if meanings[at] not in meanings[at + 1 : end])
            start = min(unrepeated, after + 2) if run[0] == after else run[0]
            lead = cells[after:start]
            covered = [up for cell in cells[start:end] for up in read_upcards(cell)]
            if end - start < 3 or not (of_hands or _is_header(line, lead, covered, end)):
                continue
            if seen and seen.isdisjoint(covered):
                raise InputError(f"{quoted(' '.join(lead))} is not an upcard")
            sections = map(read_section, [" ".join(lead), *self._heading[after : end - 1]])
            yield _Grid(lead, cells[start:end], next(filter(None, sections), outer), of_hands)
            after, seen = end, set(covered)

    def _in_grids(self, line: Line) -> Iterator[FileEntry]:
        header, found = self._header, list[Fields]()
        for grid in self._grids:
            found, taken = grid.row(line, self._fit, len(line.cells) != len(header))
            yield from (FileEntry(line.place, fields, grid.section) for fields in found)
            line = line._replace(cells=line.cells[taken:])
            header = header[len(grid.lead + grid.columns) :]
        # What is beyond the last column may be a note, or a key such as H,Hit, but not an entry.
        is_aside = any(header[:1]) or len(line.cell(0)) < 3 <= len(line.cell(1))
        if found and self._fit(line.cell(0)) and not (is_aside and read_play(line.cell(0))):
            raise InputError(_MISMATCH.format(found[0]["hand"], len(found) + 1, len(found)))

    def _in_lists(self, line: Line) -> Iterator[FileEntry]:
        fit, is_up = self._fit, self._columns.read
        for part in self._lists:
            row = line._replace(cells=line.cells[part])
            fields, least = listing.listed(row, self._header[part], fit, is_up), 2 + line.spaced
            # A line pasted in from another list may have another separator, or be in words.
            is_short = len(row.cells) < len(self._header[part]) and not fields["index"]
            if is_short or line.spaced:
                least = max(least, sense(listing.phrase(row, fit, is_up), fit, is_up) + is_short)
            if line.is_record or sense(fields, fit, is_up) >= least:
                yield FileEntry(line.place, fields, self._section)

    def _in_words(self, line: Line) -> FileEntry:
        marks = [] if self._grids or line.comment else list(filter(self._fit, line.cells))
        if len(marks) >= len(UPCARDS) and not _is_aside(line.cell(0), marks):
            header = self._columns.header
            raise InputError(f"the columns are not named: above this row, put {header}")
        fields = {} if line.comment else listing.phrase(line, self._fit, self._columns.read)
        is_entry = fields and sense(fields, self._fit, self._columns.read) >= 3
        return FileEntry(line.place, fields, self._section, "" if is_entry else line.text or "-")


def _is_header(line: Line, lead: tuple[str, ...], ups: list[int], end: int) -> bool:
    """Whether a run of upcards is a header, rather than prose, indices or columns 0, 1, 2..."""
    if len(set(ups)) >= len(UPCARDS) - 1:
        return lead[-1:] != ("0",)
    is_row = read_hands(line.cell(0)) or read_upcards(line.cell(0))
    is_in_order = not lead and tuple(ups) == UPCARDS[UPCARDS.index(ups[0]) :][: len(ups)]
    return not (line.spaced and line.cell(end)) and (is_in_order or not is_row)


def _joined(line: Line, first: int, end: int) -> str:
    """A row's name from its cells, without a label before it or a total beside its cards."""
    parts = [cell for cell in line.cells[first:end] if cell]
    cards = [part for part in parts if not part.isdecimal()]
    if len(parts) == 2 and len(cards) == 1 and re.fullmatch(hand_names.TWO_CARDS, cards[0]):
        return cards[0]
    is_label = parts[1:] and not line.spaced and not re.search(r"\d|^.$", parts[0])
    whole = (" " if line.spaced else ",").join(parts)
    return ",".join(parts[1:]) if is_label and not read_hands(whole) else whole


def _is_aside(name: str, marks: list[str]) -> bool:
    """Whether a line of plays is a legend, or about something that is no hand."""
    is_legend = not re.search(r"\d", name + "".join(marks)) and len(set(marks)) > len(marks) * 0.7
    return is_legend or bool(re.match(r"(?i)(take )?insur|even money|bust", name))
