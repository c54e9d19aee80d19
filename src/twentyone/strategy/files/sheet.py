"""A table that a person saved or typed, as lines of cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from twentyone.text.errors import InputError

MOST_CELLS = 50_000
LONGEST_CELL = 200
"""A longer cell is a note, of which only the start is kept."""

# Spaces also part "H | S" and "hard 5", so they must do clearly better to be chosen.
_SEPARATORS = {"\t": 1, ";": 1, "|": 1, ",": 1, ":": 0.9, "  ": 0.45, " ": 0.44}
_SAMPLE = 20_000
_FEWEST_NUMBERED = 10
_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")  # noqa: RUF001
    | dict.fromkeys('*`†‡¹²³\u200b\ufeff“”"', "")
    | {"≤": "<=", "≥": ">=", "→": "->", "_": " ", "\u2019": "'"}
)


class Line(NamedTuple):
    """`spaced` cells were parted by spaces alone, so a name of two words takes two of them."""

    number: int
    cells: tuple[str, ...]
    spaced: bool = False
    comment: bool = False

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


def read_lines(text: str, known: Callable[[str], bool]) -> list[Line]:
    """The lines and columns in use, cut at the separator that puts most in `known` cells."""
    text = text.replace("│", "|").replace("║", "|")
    if all(re.fullmatch(r'("([^"]|"")*"|[^,;\t]*)', line) for line in text.split("\n")):
        # A spreadsheet that took each line for one cell has saved it in quotes.
        text = re.sub(r'(?m)^"(.*)"$', r"\1", text).replace('""', '"')
    # The colon in "hard 9: H,D,D" parts cells as the commas do.
    text = re.sub(
        r"(?m)^([^:\n]{1,20}): ?(?=[^,;:\t\n]{1,9}([,;\t])(?:[^,;:\t\n]*\2){8})", r"\1\2", text
    )

    def score(separator: str) -> float:
        cells = (cell for line in _lines(text[:_SAMPLE], separator) for cell in line.cells)
        return sum(map(len, filter(known, cells))) * _SEPARATORS[separator]

    lines = _unnumbered(list(_lines(text, max(_SEPARATORS, key=score))))
    used = {place for line in lines for place, cell in enumerate(line.cells) if cell}
    return [
        line._replace(cells=tuple(cell for at, cell in enumerate(line.cells) if at in used))
        for line in lines
    ]


def _unnumbered(lines: list[Line]) -> list[Line]:
    """The lines without the 0, 1, 2... that pandas puts before a table's rows."""
    first = next((at for at, line in enumerate(lines) if line.cell(0) == "0"), len(lines))
    end = first
    while end < len(lines) and lines[end].cell(0) == str(end - first):
        end += 1
    if end - first < _FEWEST_NUMBERED:
        return lines
    bare = [ln._replace(cells=("",) * (not ln.spaced) + ln.cells[1:]) for ln in lines[first:end]]
    return [*lines[:first], *bare, *lines[end:]]


def _lines(text: str, separator: str) -> Iterator[Line]:
    filled = 0
    for number, raw in _split(text, separator):
        comment = "".join(raw).lstrip().startswith(("#", "//"))
        filled += 0 if comment else sum(map(bool, raw))
        if filled > MOST_CELLS:
            raise InputError(f"it has over {MOST_CELLS:,} cells, which is more than any strategy")
        cells = [_tidy(cell, comment) for cell in raw]
        if any(cells) and not all(re.fullmatch(r"[-=:+─━┼┌┐└┘├┤┬┴ ]*", cell) for cell in cells):
            yield Line(number, tuple(cells), separator.startswith(" "), comment)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator in "\t;,:":
        csv.field_size_limit(max(csv.field_size_limit(), len(text)))
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            for cells in reader:
                yield reader.line_num, cells
        except csv.Error as error:
            raise InputError(f"line {reader.line_num}: {error}") from None
        return
    for number, line in enumerate(text.split("\n"), start=1):
        if separator == "|":
            yield number, line.strip().removeprefix("|").removesuffix("|").split("|")
        else:
            words = re.split(r"\s#\s", line.replace("|", "  ").strip())[0]
            yield number, re.split(rf"\s{{{len(separator)},}}|\t", words)


@lru_cache(maxsize=4096)
def _tidy(cell: str, comment: bool) -> str:
    text = unicodedata.normalize("NFKC", cell.strip()[:LONGEST_CELL].translate(_SIGNS))
    # A file that is not UTF-8 has lost its dashes and its hard spaces.
    text = re.sub(r"(?<=\d)\ufffd(?=\d)", "-", text).replace("\ufffd", " ")
    text = text.lstrip("#/") if comment else text.partition(" #")[0]
    # Spreadsheets guard 2-2 from becoming a date with ="2-2" or '2-2.
    return " ".join(re.sub(r"^=(?=\w)", "", text.strip()).strip("'").split())


def named_columns(line: Line, names: Mapping[str, str]) -> dict[str, int]:
    """The place of each column that the line names. `names` holds a pattern for each."""
    places: dict[str, int] = {}
    for place, cell in enumerate(line.cells):
        words = " ".join(re.findall(r"[a-z]+", re.sub(r"\(.*\)|'s", "", cell.lower())))
        for name, pattern in names.items():
            if re.fullmatch(pattern, words):
                places.setdefault(name, place)
                break
    return places


@contextmanager
def located(where: object) -> Iterator[None]:
    """Puts a file's name, or a place in it, before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
