"""A table that a person saved or typed, as lines of cells."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from twentyone.text.errors import InputError
from twentyone.text.typed import plain

MOST_LINES, MOST_CELLS = 5000, 50_000
LONGEST_CELL, LONGEST_LINE = 200, 100_000
"""Anything longer is a note, of which only the start is kept."""

# Spaces also part "H | S" and "hard 5", so they must do clearly better to be chosen.
_SEPARATORS = {"\t": 1, ";": 1, "|": 1, ",": 1, ":": 0.9, "  ": 0.45, " ": 0.44}
_QUOTED_CELL = re.compile(r'(?<![^,;\t\n])"(?:[^"]|"")*+"(?![^,;\t\n])')
_SAMPLE_LINES, _COMMENTS_HEEDED = 300, 50
_MARKUP = str.maketrans("", "", '*`"')


class TooLongError(InputError):
    """The file is more than a strategy, however it is read."""


class Line(NamedTuple):
    place: str
    cells: tuple[str, ...]
    separator: str = ","
    comment: bool = False
    is_record: bool = False
    """Whether it is surely an entry, and no title or note."""

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    @property
    def spaced(self) -> bool:
        """Whether spaces alone part its cells, so that a name of two words takes two of them."""
        return self.separator.isspace() and self.separator != "\t"

    @property
    def text(self) -> str:
        glue = " " if self.spaced else "," if self.separator == "," else "; "
        return glue.join(filter(None, self.cells))


def read_lines(text: str, known: Callable[[str], object]) -> list[Line]:
    """The lines and columns in use. The separator is the one that gives the most `known` text."""
    rows = list(_rows(text))

    def score(separator: str) -> float:
        sample = islice((row for row in rows if not _is_comment(row[1])), _SAMPLE_LINES)
        cut = (_cells(row[:1000], separator) for _, row in sample)
        # Spaces cut up any sentence, so they count only where they leave mostly known cells.
        cut = (c for c in cut if separator != " " or 2 * len([*filter(known, c)]) > len(c))
        return sum(len(cell) for c in cut for cell in c if known(cell)) * _SEPARATORS[separator]

    best = max(_SEPARATORS, key=score)
    lines = limited(Line(f"line {n}", _cells(row, best), best, _is_comment(row)) for n, row in rows)
    # pandas puts 0, 1, 2... before a table's rows, under no name.
    first = next((at for at, line in enumerate(lines) if line.cell(0) == "0"), len(lines))
    run = list(takewhile(lambda at: at[1].cell(0) == str(at[0]), enumerate(lines[first:])))
    for at, line in run if len(run) >= 10 else ():
        cells = line.cells[1:] if line.spaced else ("", *line.cells[1:])
        lines[first + at] = line._replace(cells=cells)
    used = {at for line in lines for at, cell in enumerate(line.cells) if cell}
    spacers = set(range(max(used, default=0))) - used
    kept = (tuple(c for at, c in enumerate(line.cells) if at not in spacers) for line in lines)
    return [line._replace(cells=cells) for line, cells in zip(lines, kept, strict=True)]


def limited(lines: Iterable[Line]) -> list[Line]:
    """The lines, without rulers such as "-----". Refuses far more than a strategy could need."""
    kept, filled, read = [], 0, 0
    for line in lines:
        filled, read = filled + max(1, sum(map(bool, line.cells))), read + int(not line.comment)
        if filled > MOST_CELLS or read > MOST_LINES:
            excess = f"{MOST_LINES:,} lines" if read > MOST_LINES else f"{MOST_CELLS:,} cells"
            raise TooLongError(f"it has over {excess}, which is more than any strategy")
        kept += [line] if re.search(r"[^-=:+─-╿ ]", "".join(line.cells)) else []
    return kept


def _rows(text: str) -> Iterator[tuple[int, str]]:
    """Each row that is not empty, with its line's number. A stray quote takes no other line."""
    rows, number, text = [], 1, re.sub(r"\r\n?", "\n", text)
    for row in _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", "\v"), text).split("\n"):
        rows += [(number, row[:LONGEST_LINE])] if row.strip(" ,;\t") else []
        number += 1 + row.count("\v")
    for is_comment, alike in groupby(rows, lambda row: _is_comment(row[1])):
        run = list(alike)
        if is_comment:  # Only the ends of a long comment hold a title, a legend or a header.
            del run[_COMMENTS_HEEDED:-_COMMENTS_HEEDED]
        yield from run


def _is_comment(row: str) -> bool:
    return row.lstrip(' ,;|\t"').startswith(("#", "//"))


def _cells(row: str, separator: str) -> tuple[str, ...]:
    if whole := re.fullmatch(r'"((?:[^"]|"")*+)"', row):  # A spreadsheet took it for one cell.
        row = whole[1].replace('""', '"')
    if row.count('"') % 2:  # A stray quote would make one cell of the rest.
        row = row.replace('"', "")
    start, _, remark = row.partition(" # ")
    row = re.sub("[│║┃]", "|", row if '"' in remark or _is_comment(row) else start)
    if separator == "|":
        cells = row.strip().removeprefix("|").removesuffix("|").split("|")
    elif separator.startswith(" "):
        cells = re.split(rf"\s{{{len(separator)},}}|\t", row.replace("|", "  ").strip())
    else:
        # The colon in "hard 9: H,D,D" parts cells as the commas do.
        row = re.sub(r"^([^:]{1,20}): ?(?=[^,;:\t]{1,9}([,;\t])(?:[^,;:\t]*\2){8})", r"\1\2", row)
        cells = next(csv.reader([row], delimiter=separator, skipinitialspace=True))
    return tuple(map(tidy, cells))


@lru_cache(maxsize=4096)
def tidy(cell: str) -> str:
    """A cell without markup, footnote marks, or the guard in ="2-2" that keeps it from a date."""
    text = plain(cell.strip()[:LONGEST_CELL]).translate(_MARKUP)
    text = re.sub(r"(?<=\w)_|_(?!\d+$)", " ", text).strip()  # In "_1" it may be a slip for a minus.
    text = re.sub(r"^(#+|//|=(?=\w))| #.*|(?<=\S)[†‡¹²³]+$", "", text)
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=Or)(?=[A-Z])", " ", text)  # As in doubleOrHit.
    return " ".join(text.strip("'").split())
