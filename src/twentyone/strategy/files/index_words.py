"""What people write for an index, such as `+3`, `(1)`, `S 4+` or `stand at -2 or less`."""

import re
from functools import lru_cache
from typing import NamedTuple

from twentyone.strategy.files.play_words import read_play
from twentyone.strategy.ramp import MAX_COUNT
from twentyone.text.errors import InputError, quoted
from twentyone.text.numbers import whole

INSURANCE = r"(?i)(always )?(take |buy )?(insurance|insure|ins)\b"

_NUMBER = r"(?:[+-] ?)?\d+(?:[.,]\d+)?"
_LOW, _HIGH = "(below|under|less|lower)( than)?", "(above|over|more|greater|higher|up)( than)?"
# Each way to give a side: whether the play is for lower counts, and what to add to the number.
_SIDES = {
    rf"<=|=<|\b((or|and) {_LOW}|{_LOW} (or )?equal|at most|max|lte|le)\b|(?<=#)-": (True, 1),
    rf">=|\b((or|and) {_HIGH}|{_HIGH} (or )?equal|at least|from|min|gte|ge)\b|(?<=#)\+": (False, 0),
    rf"<|\b({_LOW}|lt)\b": (True, 0),
    rf">|\b({_HIGH}|gt)\b": (False, 1),
}
# "0-" means under 0 on some printed charts, though "-1-" takes in -1. "-+1" and "(1" are slips.
_UNCLEAR = r"(?<!\d)0-(?![\d>])|-[:;=+)]+\d|[()]\d+$"
_LINKS = r"at|if|when|tc|rc|running|count|index|of|is|to|an?|the|down|none|basic|chart"


class Wording(NamedTuple):
    """Every character of a text is in one of these, or in a word that only links them."""

    plays: list[str]
    numbers: set[str]
    sides: set[tuple[bool, int]]
    rest: str


@lru_cache(maxsize=4096)
def read_wording(text: str) -> Wording:
    """A number alone in brackets is negative, as in accounts."""
    text = text.lower().replace("#", "?")
    text = re.sub(r"instead of \w+|\btrue\b|\belse\b|otherwise", " ", text)
    text = re.sub(r"\((\d[\d.,]*)\)", r"-\1", text)
    numbers = {re.sub(r"[ +]", "", n).replace(",", ".") for n in re.findall(_NUMBER, text)}
    plays = [word for word in re.findall(r"[a-z/]+", text) if read_play(word)]
    # A second play is the one under the index, and so comes last.
    plays = plays[: 2 if plays[1:] and re.search(rf"\d.*\b{plays[1]}\W*$", text) else 1]
    for play in plays:
        text = re.sub(rf"(?<![a-z]){play}(?![a-z])", " ", text, count=1)
    text, sides = re.sub(r"->|=>|(?<!#)-| +", " ", re.sub(_NUMBER, "#", text)), set()
    for pattern, side in _SIDES.items():
        text, found = re.subn(pattern, " ", text)
        sides |= {side} if found else set()
    return Wording(
        plays, numbers, sides, re.sub(rf"\b({_LINKS})\b|[\s@:;,=|()#]|\.(?!#)", "", text)
    )


def read_index(text: str) -> tuple[int, bool]:
    """The lowest count on the upper side, and whether the play is for the counts under it."""
    _, numbers, sides, rest = read_wording(text)
    if len(numbers) != 1 or len(sides) > 1 or rest or re.search(_UNCLEAR, text):
        found = f"not {quoted(text.strip(' ,;:'))}" if numbers or rest else "and is missing"
        raise InputError(f"the index must be a count, such as +3, >=3 or <0, {found}")
    # In "stand - 2" and "12 v 3 (2)", the dash or the brackets may be no minus.
    loose = re.search(r"(?i)(?:^ |([a-z]+) ?)(- [1-9]\d*|\([1-9]\d*\))", text)
    if loose and (not loose[1] or read_play(loose[1])):
        raise InputError(f"{quoted(loose[2])} may be either side of 0: write it as +2 or -2")
    is_under, step = min(sides, default=(False, 0))
    return whole("the index", min(numbers), -MAX_COUNT, MAX_COUNT) + step, is_under


def index_fit(text: str) -> int:
    """How many of a play and a count the text holds, if it holds nothing else."""
    plays, numbers, _, rest = read_wording(text)
    is_one = not rest and len(numbers) < 2
    return bool(plays) + len(numbers) if is_one else bool(read_play(text))
