"""Index plays from a name or a file, and to a file. `docs/indices.md` has the format."""

import csv
import io
import json
import operator
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, is_dataclass
from functools import reduce
from typing import Protocol, runtime_checkable

from twentyone.game.cards import ACE, TEN, symbol
from twentyone.game.plays import Action
from twentyone.strategy.chart import ALL_ROWS, CODES, Row
from twentyone.strategy.count import Count, read_count
from twentyone.strategy.files.hand_names import NO_SECTION, read_hands, read_section, read_upcards
from twentyone.strategy.files.index_lines import INSURANCE, Fields, fields_by_line
from twentyone.strategy.files.play_words import BLANK, NO, read_play
from twentyone.strategy.files.sheet import located, read_lines
from twentyone.strategy.indices import PRECEDENCE, PUBLISHED, Index, Indices
from twentyone.strategy.ramp import MAX_COUNT
from twentyone.text.errors import InputError, either, quoted, suggestion
from twentyone.text.files import FilePath, read_text
from twentyone.text.numbers import whole


@runtime_checkable
class Generated(Protocol):
    """What `twentyone.indices` returns."""

    def to_json(self) -> str: ...


IndicesLike = Indices | Generated | FilePath | Mapping[str, object] | Sequence[object]
"""A name, a file, what `indices` returns, its JSON or entries of that, or a list of these."""

FORMAT = 1
MOST_LINES = 5000

_HEADER = ("hand", "up", "action", "index", "below", "gain", "system", "format")
_NAMES = {
    "illustrious-18": "(the)?(illustrious|ill|i)18",
    "fab-4": "(the)?fab(ulous)?(4|four)",
}
_BARE = {"D": Action.DOUBLE, "R": Action.SURRENDER}
_STAND_OR_SURRENDER = {(14, TEN), (14, ACE), (15, 9), (15, TEN), (15, ACE), (16, 9), (16, ACE)}
"""Totals and upcards whose well-known indices are as often for surrender as for standing."""
_OR_MORE = r"\+| ?(or|and) (more|higher|above|over|up)"
# Each way to give an index: whether the play is for lower counts, and what to add to the number.
_INDEX_FORMS = {
    r"(>=|=>|=|from|at or above|at least)?(?P<n>{n})(" + _OR_MORE + ")?": (False, 0),
    r"(>|above|over)(?P<n>{n})": (False, 1),
    r"(<|below|under)(?P<n>{n})": (True, 0),
    r"(<=|=<|at or below|at most)(?P<n>{n})": (True, 1),
    # "0-" is left out: on printed charts it means under 0, though "-1-" takes in -1.
    r"(?!0-)(?P<n>{n})(-| ?(or|and) (less|lower|below|under))": (True, 1),
}


def read_indices(source: IndicesLike, count: Count | None = None) -> Indices:
    """The indices that `source` names: `illustrious-18`, `fab-4`, both of them, or a file.

    Raises `InputError` if they were made for other tags than those of `count`.
    """
    if isinstance(source, Indices):
        return source
    if isinstance(source, Generated):
        return parse_indices(source.to_json(), count)
    if isinstance(source, Mapping):
        source = source if "indices" in source else {"indices": [source]}
        return parse_indices(json.dumps(source, default=str), count)
    if is_dataclass(source) and not isinstance(source, type):
        return read_indices(asdict(source), count)
    if isinstance(source, list | tuple) and source:
        return reduce(operator.or_, (read_indices(part, count) for part in source))
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"indices must be a name, a path or what indices() returns, not {quoted(source)}"
        )
    if isinstance(source, str) and (names := _published(source)):
        if count and count.name != "hi-lo":
            raise InputError(
                f"{names[0]} is for hi-lo alone, not {count}: make a file for your count with "
                "`twentyone indices --count ... --output FILE`"
            )
        return reduce(operator.or_, (PUBLISHED[name] for name in names))
    if not (re.search(r"[./\\~]", str(source)) or os.path.exists(source)):  # noqa: PTH110
        raise InputError(
            f"indices must be {either([*PUBLISHED, 'both', 'a file'])}, not {quoted(str(source))}"
            + suggestion(str(source), PUBLISHED)
        )
    text = read_text(source)
    with located(source):
        return parse_indices(text, count)


def _published(text: str) -> list[str]:
    key = re.sub(r"[\s_,+&-]|\band\b", "", text.lower())
    if key == "both":
        return list(PUBLISHED)
    if not re.fullmatch(f"({'|'.join(_NAMES.values())})+", key):
        return []
    return [name for name, pattern in _NAMES.items() if re.search(pattern, key)]


def parse_indices(text: str, count: Count | None = None) -> Indices:
    if text.lstrip().startswith(("{", "[")):
        text = _from_json(text)
    lines = read_lines(text, _is_known)
    if len(lines) > MOST_LINES:
        raise InputError(f"an index file has at most {MOST_LINES:,} lines")
    plays: list[Index] = []
    insurance, heading = Indices(), ""
    for line, fields in fields_by_line(lines):
        with located(f"line {line.number}"):
            if not fields:
                _check_note(line.text, count)
                if read_section(line.text) or read_play(line.text) in (*CODES, *_BARE):
                    heading = line.text
                continue
            _check_origin(fields, count)
            if any(re.match(INSURANCE, fields.get(n, "").lower()) for n in ("hand", "action")):
                insurance |= Indices(insurance=_insurance(fields))
            else:
                plays += _plays(fields, heading)
    if not plays and insurance.insurance is None and _HEADER not in (ln.cells for ln in lines):
        raise InputError(
            "no indices found: give a header hand,up,action,index and lines like hard 16,T,stand,0"
        )
    return Indices(tuple(plays)) | insurance


def indices_csv(records: Iterable[Mapping[str, object]], count: str) -> str:
    """A file that `parse_indices` reads, from records with its columns' names as keys."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _HEADER, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    # In brackets, tags that start with a minus sign are no formula to a spreadsheet.
    system = count if count[:1].isalpha() else f"({count.replace(',', ' ')})"
    for record in records:
        writer.writerow({"system": system if count else "", "format": FORMAT, **record})
    return text.getvalue()


def _from_json(text: str) -> str:
    try:
        content = json.loads(text)
        content = {"indices": content} if isinstance(content, list) else content
        records = list(content["indices"])
        if content.get("insurance") is not None:
            records.append({"hand": "insurance", "up": "A", "index": content["insurance"]})
        return indices_csv(records, str(content.get("count") or ""))
    except (ValueError, TypeError, KeyError, RecursionError):
        raise InputError("this is not the JSON that `twentyone indices --json` prints") from None


def _is_known(cell: str) -> bool:
    is_number = re.fullmatch(r"[<>=]*[+-]?\d+\+?", cell)
    return bool(is_number or read_play(cell) or read_upcards(cell) or cell.lower() in _HEADER)


def _check_origin(fields: Fields, count: Count | None) -> None:
    if (version := fields.get("format")) and whole("format", version, 1, 10**6) > FORMAT:
        raise InputError(f"format {version} is from a later version of twentyone")
    if count and (system := fields.get("system")):
        _check_count(read_count(system), count)


def _check_note(text: str, count: Count | None) -> None:
    """Heeds a note such as "count: KO", or a title such as "Zen indices" or "Indices for KO"."""
    pattern = r"(?i)(?:count|system)\W+(.+)|(.+?) (?:count )?ind(?:ex|ices)\b.*|indices for (\S+).*"
    made_for = None
    if match := re.fullmatch(pattern, text):
        with suppress(InputError):
            made_for = read_count(match[match.lastindex or 0].strip(",:"))
    if count and made_for:
        _check_count(made_for, count)


def _check_count(made_for: Count, count: Count) -> None:
    if made_for.tags != count.tags:
        raise InputError(f"these indices were made for the count {made_for}, not {count}")


def _index(fields: Fields) -> tuple[int, bool]:
    """The lowest count on the upper side, and whether the play is for the counts under it."""
    typed = f"{fields.get('direction', '')} {fields['index']}".strip()
    text = re.sub(r"\b(tc|rc)(?![a-z])|(true |running )?count", "", typed.lower()).strip()
    for form, (is_under, step) in _INDEX_FORMS.items():
        if match := re.fullmatch(form.format(n=r" ?[+-]? ?\d+(?:[.,]\d+)?"), text):
            number = match["n"].replace(" ", "").replace(",", ".")
            return whole("the index", number, -MAX_COUNT, MAX_COUNT) + step, is_under
    found = f"not {quoted(typed)}" if typed else "and is missing"
    raise InputError(f"the index must be a count, such as +3, >=3 or <0, {found}")


def _insurance(fields: Fields) -> int:
    index, is_under = _index(fields)
    if is_under or read_upcards(fields.get("up", "")) not in ((), (ACE,)):
        raise InputError("insurance is taken against an ace, at or above its index")
    return index


def _plays(fields: Fields, heading: str) -> list[Index]:
    section = read_section(heading) or NO_SECTION
    hands = read_hands(fields["hand"], section)
    if not hands or len(hands.rows) != 1 or hands.rows[0] not in ALL_ROWS:
        raise InputError(
            f"{quoted(fields['hand'])} is not one hand: use names like hard 16, A,7 or T,T"
        )
    if not (ups := read_upcards(fields["up"])):
        raise InputError(f"{quoted(fields['up'])} is not an upcard")
    row = hands.rows[0]
    with located(f"{row} against {either(map(symbol, ups))}"):
        implied = hands.question or (Action.SPLIT if section.kind == row.kind == "pair" else None)
        if read_play(heading) == "S":
            implied = implied or Action.STAND
        return [_play(row, up, fields, implied) for up in ups]


def _play(row: Row, up: int, fields: Fields, implied: Action | None) -> Index:
    index, is_under = _index(fields)
    word = fields.get("action", "")
    action = _action(word, row) or implied
    other, usual = (_action(fields.get(name, ""), row) for name in ("below", "usual"))
    if action is None:
        raise InputError("the action is missing: stand, hit, double, split or surrender")
    if action == other:
        raise InputError(f"{action} is the play on both sides of the index")
    if row.kind == "pair" and word.lower() == "s" and other is not Action.SPLIT:
        raise InputError(f"{quoted(word)} may mean stand or split: write the word")
    # A step back from the usual play is most often for low counts, but not always.
    steps_back = action is Action.HIT or usual in PRECEDENCE[: PRECEDENCE.index(action)]
    has_side = other or fields.get("direction") or re.search(r"[<>a-z]|.[+-]$", fields["index"])
    if steps_back and not has_side:
        raise InputError(f"say on which side to {action}: write <{index} or >={index}")
    if not is_under:
        return Index(row, up, action, index, other)
    above = other or usual or _instead_of(action, row, up)
    # "Hit under 0" is "stand from 0" said the other way round, and leaves a surrender alone too.
    is_plain = not other and (action, above) == (Action.HIT, Action.STAND)
    return Index(row, up, above, index, None if is_plain else action)


def _action(word: str, row: Row) -> Action | None:
    code = read_play(word)
    if code in (BLANK, NO) or word.lower() in ("none", "basic", "chart", "basic strategy"):
        return None
    if code not in CODES and code not in _BARE:
        raise InputError(f"{quoted(word)} is not stand, hit, double, split or surrender")
    action = _BARE.get(code) or CODES[code][0]
    if action is Action.SPLIT and row.kind != "pair":
        raise InputError("only a pair can be split")
    return action


def _instead_of(action: Action, row: Row, up: int) -> Action:
    """The play at higher counts, where there is only one that it could be."""
    may_surrender = (row.number, up) in _STAND_OR_SURRENDER
    if action is Action.HIT and row.kind == "hard" and not may_surrender:
        return Action.STAND if row.number > 11 else Action.DOUBLE
    raise InputError(
        f"the play at higher counts is missing: give it as the action, and {action} as below"
    )
