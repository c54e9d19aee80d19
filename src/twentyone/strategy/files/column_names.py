"""What people call a chart's columns, which depends on how many cards the dealer shows."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple, TypeVar

from twentyone.game.cards import ACE
from twentyone.game.shown import COLUMN_NAMED, NO_CARD, SEEN_21, Shown
from twentyone.strategy.card_names import read_upcards, with_symbols
from twentyone.strategy.files.hand_names import read_hands
from twentyone.strategy.files.listing import role_of, roles_in
from twentyone.strategy.files.play_words import read_play
from twentyone.strategy.files.sheet import Line, TooLongError
from twentyone.strategy.rows import MOST_CARDS, Row, most_cards
from twentyone.text.errors import InputError, quoted

Found = TypeVar("Found")

LABEL = "*"
"""It starts each column's name in a header that has been found. No tidy cell has one."""

_DEALER = r"(?i)\b(dealer'?s?|shows|showing|has)\b|^(vs?\.?|versus|against|d(?=\d))"
_DEALERS_HALF = (
    r"(?i)\b(?:dealer'?s?(?: has| shows)?(?: a)?|vs?\.?|versus|against)\W+(hard|soft)\b"
    r"(?![ ,]*\d+\b(?! ?-| to))(?: hands?| totals?)?"
)
_NAMES_A_SOFT_HAND = r"(?i)soft|\bs\d|\ba\W?[2-6a]"
_NO_CARD = r"(?i)(|any( card)?|none|hidden)\W*"
_COUNTS_CARDS = r"(?i)((number|no\.?|num|n) ?(of )?)?cards( held| in hand)?|card count"
_AFTER_A_DOUBLE = r"(?i)(after|once) (a |you have |you )?(doubl|buy|bought)\w*( down)?\W*|doubled"
_DOUBLED = "doubled "
_PONTOON_LETTERS = {"T": "twist", "B": "buy"}
_LOWEST_SOFT = 12


class Columns(NamedTuple):
    """One way to read a file's columns. `header` and `one` are for messages."""

    shows: int
    read: Callable[[str], tuple[Shown, ...]]
    labelled: Callable[[Iterable[Line]], Iterable[Line]]
    """The same lines, with `LABEL` in the headers. Upcards need none: no hand looks like them."""
    header: str
    one: str


def read_as_any(read: Callable[[Columns], Found], shows: int) -> Found:
    """What the file says by the first kind of columns that fits it, or its fault for `shows`.

    So one that is for another game can be refused as such. Upcards come first, since a 10 that
    may be one must not pass for a total.
    """
    faults = {}
    for cards in dict.fromkeys((1, shows, 2, 0)):
        try:
            return read(_COLUMNS[cards])
        except TooLongError:
            raise
        except InputError as fault:
            faults[cards] = fault
    raise faults[shows]


@lru_cache(maxsize=4096)
def read_dealer_hands(text: str) -> tuple[Shown, ...]:
    """The columns for two cards that a name covers, as in `16`, `S17`, `A6` or `13-16`."""
    text = re.sub(_DEALER, " ", text.removeprefix(LABEL)).strip(" :")
    # In "stand at 5" and "S5" there is an index, and no ace.
    hands = None if re.fullmatch(r"at|[Ss](\d|10)", text) else read_hands(text)
    found = []
    for row in hands.rows if hands and not hands.question else ():
        if row == Row("pair", ACE):
            row = Row("soft", _LOWEST_SOFT)
        if row.kind == "pair" or row != row.ordinary:
            return ()
        # The dealer stands on a soft 18 or more as on a hard one.
        found.append(COLUMN_NAMED.get(str(row)) or COLUMN_NAMED.get(f"hard {row.number}"))
    # An open range takes in totals that two cards cannot make, and a blackjack.
    if found[1:]:
        found = [up for up in found if up and up != SEEN_21.column]
    return tuple(dict.fromkeys(filter(None, found)))


def _with_dealer_hands(lines: Iterable[Line]) -> Iterator[Line]:
    """A bare total is hard, unless a heading says soft, or the totals have started again."""
    half, has_grid = "hard", False
    for line in _upright(list(lines)):
        is_header = not line.is_record and roles_in(line.cells)
        for cell in line.cells if is_header else ():
            if re.fullmatch(r"(?i)(dealer|up)\W*(is )?(soft|hard|type|kind)", cell):
                raise InputError(
                    f"{line.place}: {quoted(cell)} cannot be a column of its own: "
                    "name the dealer's hand in one, as hard 16 or soft 17"
                )
        if halves := re.findall(_DEALERS_HALF, " ".join(line.cells)):
            half, has_grid = halves[-1].lower(), False
            cells = (" ".join(line.cells),) if line.spaced else line.cells
            # What is left may be a heading for the player's hands.
            cells = tuple(re.sub(_DEALERS_HALF, "", cell).strip() for cell in cells)
            line = line._replace(cells=tuple(cells[0].split()) if line.spaced else cells)
        if not line.is_record and (header := _dealer_header(line.cells, half)):
            has_grid, line = True, line._replace(cells=header)
        elif half == "soft" and not has_grid and _has_a_bare_total(line):
            raise InputError(f"{line.place}: in a list, write the dealer's soft 17 as such, or A6")
        yield line


def _upright(lines: list[Line]) -> list[Line]:
    """A table with all of the player's hands along the top, turned. Only the player has pairs."""

    def names_all_hands(line: Line) -> bool:
        kinds = [
            hands.rows[0].kind for hands in map(read_hands, line.cells) if hands and hands.rows
        ]
        return not line.spaced and min(kinds.count("pair"), kinds.count("hard")) >= 5

    at = next((at for at, line in enumerate(lines) if names_all_hands(line)), None)
    if at is None:
        return lines
    table = [line for line in lines[at:] if any(line.cells[len(lines[at].cells) // 2 :])]
    turned = enumerate(zip_longest(*(line.cells for line in table), fillvalue=""), start=1)
    notes = [line for line in lines if line not in table]
    return [*notes, *(Line(f"column {number}", cells) for number, cells in turned)]


def _has_a_bare_total(line: Line) -> bool:
    has_play = any(map(read_play, re.findall("[A-Za-z]+", line.text)))
    is_entry = has_play and len(re.findall(r"\d+", line.text)) > 1
    return is_entry and not re.search(_NAMES_A_SOFT_HAND, line.text)


def _dealer_header(cut: tuple[str, ...], half: str) -> tuple[str, ...]:
    """The line with its labels, if it is a header and no row of counts."""
    # A separator may have cut up "A,6" or "soft 17". The corner of "Soft,12,13" is no such part.
    kinds = [cell for cell in cut if cell.lower() in ("hard", "soft")]
    first = "a|hard|soft" if len(kinds) > 3 else "a"
    joined = re.sub(rf"(?i)(?<![^\n])({first})\n(\d+|a)(?![^\n])", r"\1 \2", "\n".join(cut))
    cells = joined.split("\n")
    labels = [cell for cell in cells if read_dealer_hands(cell)]
    others = [cell for cell in cells[1:] if cell and cell not in labels]
    in_a_row = [len([*run]) for is_label, run in groupby(cells, labels.__contains__) if is_label]
    if min(in_a_row, default=0) < 3 or any(read_play(c) or re.search(r"\d", c) for c in others):
        return ()
    is_short = len(set(labels)) < 5
    if read_hands(cells[0]) and (is_short or len(labels) < len(cells)):
        return ()
    runs: list[list[int]] = []
    for at, cell in enumerate(cells):
        if cell.isdecimal() and cell in labels:
            if not runs or int(cell) <= int(cells[runs[-1][-1]]):
                runs.append([])
            runs[-1].append(at)
    if is_short and any(len(run) < 3 for run in runs):  # As in "stand,12,13,4".
        return ()
    high = [run for run in runs if int(cells[run[0]]) >= _LOWEST_SOFT]
    for run in high if half == "soft" or len(high) < len(runs) else ():
        for at in run if len(run) >= 3 else ():
            cells[at] = f"soft {cells[at]}"
    return tuple(LABEL + cell if read_dealer_hands(cell) else cell for cell in cells)


def _read_no_card(text: str) -> tuple[Shown, ...]:
    return (NO_CARD,) if text.startswith(LABEL) or re.fullmatch(_NO_CARD, text) else ()


@lru_cache(maxsize=256)
def _lengths(text: str) -> range:
    """The numbers of cards in `3`, `Three cards`, `2-3` or `4 or more`."""
    text = with_symbols(re.sub(r"[ -]?cards?\b|\bwith\b|\bhands?\b", "", text.lower()).strip())
    span = re.fullmatch(r"([2-6])(?:(?:-| or |/)([3-6])|( ?\+| or more))?", text)
    if not span:
        return range(0)
    return range(int(span[1]), (MOST_CARDS if span[3] else int(span[2] or span[1])) + 1)


def of_lengths(rows: Iterable[Row], label: str) -> tuple[Row, ...]:
    """The rows for the hands of as many cards as a column says, less those that cannot be."""
    text = label.removeprefix(LABEL).removeprefix(_DOUBLED)
    found = []
    for row in rows:
        if _DOUBLED in label and row.kind != "pair":
            row = row._replace(doubles=row.doubles or 1)
        if row.cards or not _lengths(text):
            found.append(row)
            continue
        most = 2 if row.kind == "pair" or row.draw else max(2, most_cards(row))
        sizes = (cards for cards in _lengths(text) if 2 + row.doubles <= cards <= most)
        found += [row._replace(cards=cards if cards > 2 else 0) for cards in sizes]
    return tuple(found)


def _with_lengths(lines: Iterable[Line]) -> Iterator[Line]:
    """With no card to look up, the number of the player's own may go across, or in a list."""
    doubled, counted, last = "", None, ["", LABEL]
    for line in lines:
        cells = list(line.cells)
        words = [cell for cell in cells if cell and not _lengths(cell) and cell.lower() != "cards"]
        if re.fullmatch(_AFTER_A_DOUBLE, " ".join(words)):
            if not doubled and counted is None:  # The header may not be given again.
                yield line._replace(cells=tuple(c.replace(LABEL, LABEL + _DOUBLED) for c in last))
            doubled = _DOUBLED
        if not line.is_record and (header := _length_header(cells, doubled)):
            cells, last, counted = header, header, None
        elif not line.is_record and (named := _with_cards_column(cells)):
            cells, counted = named, named.index("dealer")
        elif counted is not None and not line.spaced and _lengths(line.cell(counted)):
            cells[counted] = LABEL + doubled + cells[counted]
        # Once the hand has been named, a T is no ten.
        ends = (at for at in range(1, len(cells[:8])) if read_hands(" ".join(cells[:at])))
        start = next(ends, len(cells))
        cells[start:] = (_PONTOON_LETTERS.get(cell.upper(), cell) for cell in cells[start:])
        yield line._replace(cells=tuple(cells))


def _with_cards_column(cells: list[str]) -> list[str]:
    """A list's header, if it counts cards, with that column in the place of the dealer's."""
    others = ("" if role_of(cell) == "up" else cell for cell in cells)
    named = ["dealer" if re.fullmatch(_COUNTS_CARDS, cell) else cell for cell in others]
    return named if "dealer" in named and roles_in(tuple(named)) else []


def _length_header(cut: list[str], doubled: str) -> list[str]:
    cells = re.sub(r"(?i)(?<=[\d+])\n(cards?)(?![^\n])", r" \1", "\n".join(cut)).split("\n")
    firsts = [_lengths(cell).start for cell in cells if _lengths(cell)]
    others = [cell for cell in cells if cell and not _lengths(cell)]
    is_header = firsts[1:] and firsts[0] < firsts[1] and firsts[0] <= 2 + bool(doubled)
    if not is_header or any(read_hands(cell) or read_upcards(cell) for cell in others):
        return []
    return [LABEL + doubled + cell if _lengths(cell) else cell for cell in cells]


def _read_upcards(text: str) -> tuple[Shown, ...]:
    return tuple(map(Shown.of, read_upcards(text)))


_COLUMNS = (
    Columns(
        0,
        _read_no_card,
        _with_lengths,
        "a header of the number of cards, such as hand,2,3,4, or else one play to a row",
        "the column for a dealer who shows no card, which is 'any'",
    ),
    Columns(
        1,
        _read_upcards,
        iter,
        "a header of the dealer's upcards, such as hand,2,3,4,5,6,7,8,9,T,A",
        "an upcard",
    ),
    Columns(
        2,
        read_dealer_hands,
        _with_dealer_hands,
        "a header of the dealer's hands, such as hand,4,5,...,20,AA,A2,...,A6",
        "a hand of the dealer's, such as hard 16 or soft 17",
    ),
)
