"""Finding the fields of each index in a file: under a header, in a grid, in order or in words."""

import re
from collections.abc import Callable, Iterator

from twentyone.strategy.files.hand_names import Section, read_hands, read_upcards
from twentyone.strategy.files.listing import COLUMNS, fields_of, sense
from twentyone.strategy.files.play_words import read_play
from twentyone.strategy.files.sheet import Line, named_columns
from twentyone.text.errors import InputError

Fields = dict[str, str]

INSURANCE = r"(always )?(take |buy )?(insurance|insure|ins)\b"
_AGAINST = r"(?i)\s*(?:(?<![a-z])(?:vs?\.?|versus|against)|(?<=[at])vs?\.?)(?![b-ilm-su-z])\s*"
_NUMBER = r"(?:(?:[<>=]+|below|under|above|over) ?)?[+-]?\d[\d.]*(?:[+-]| (?:or|and) [a-z]+)?"
_LINKING_WORDS = r"\b(at|from|if|when|tc|rc|true|running|count|of|is)\b|->|=>|[@:()]"
_SIDE = r"((action|play) )?(if )?(at or )?({})( (the )?index)?"
_COLUMNS = {
    "play": "play|decision",
    "deviation": r"deviation( action| play)?|(index|new) (play|action)",
    "usual": r"(basic|normal|usual|default|standard)( strategy)?( play| action)?|bs",
    "below": _SIDE.format("below|under") + "|otherwise|else",
    **COLUMNS,
    "hand": COLUMNS["hand"] + r"|situation|(player )?hand vs? (dealer|up ?card)",
    "action": COLUMNS["action"] + "|" + _SIDE.format("above|over"),
    "index": r"((hi lo|tc|true count|count) )?(index|indices|idx|threshold|trigger)( number)?",
    "count": r"(at |min )?(((true|running) )?count|tc|rc)",
    "direction": r"direction|operator|op|comparison|condition|when",
    "system": r"(count(ing)? )?system|tags",
    "format": "format",
}
_IN_ORDER = {"hand": 0, "up": 1, "action": 2, "index": 3, "below": 4}
_FEWEST_UPCARDS = 5

_Reader = Callable[[Line], list[Fields]]


def fields_by_line(lines: list[Line]) -> Iterator[tuple[Line, Fields]]:
    """Each line with the fields of each index on it. A header, a title or a note has none."""
    read: _Reader = _unheaded
    for line in lines:
        found = []
        if reader := _list_under(line) or _grid_under(line):
            read = reader
        elif not line.comment:
            found = list(filter(None, read(line))) or _parted_otherwise(line)
        for fields in found or [{}]:
            yield line, fields


def _parted_otherwise(line: Line) -> list[Fields]:
    """An index whose separator is not the file's, as when it is pasted in from another list."""
    words = tuple(re.split(r"\s*[,;|]\s*|\s+", line.text))
    fields = _in_order(line._replace(cells=words, spaced=True))
    return [fields] if fields and sense(fields) >= 4 else []


def _unheaded(line: Line) -> list[Fields]:
    return [_phrase(line) or _in_order(line)]


def _list_under(header: Line) -> _Reader | None:
    """How to read the lines under a header of named columns. Lists may stand side by side."""
    first = next(filter(None, header.cells), "")
    starts = [0, *[at for at, cell in enumerate(header.cells) if cell == first][1:]]
    spans = [slice(start, end) for start, end in zip(starts, [*starts[1:], None], strict=True)]
    headers = [header._replace(cells=header.cells[span]) for span in spans]
    if not all(map(_places, headers)):
        return None
    readers = list(map(_reader_for, headers))
    return lambda line: [
        read(line._replace(cells=line.cells[span]))
        for read, span in zip(readers, spans, strict=True)
    ]


def _reader_for(header: Line) -> Callable[[Line], Fields]:
    places = _places(header)
    width = len(header.cells) + ("up" not in places)
    if "up" not in places:  # "16 v 10" in one column.
        places = {name: at + (at > places["hand"]) for name, at in places.items()}
        places["up"] = places["hand"] + 1

    def read(line: Line) -> Fields:
        if line.spaced and re.search(f"(?i){INSURANCE}| vs?\\.? ", line.text):
            return _phrase(line) or _in_order(line)
        fields = fields_of(_cut_at_versus(line, places["up"]), places, width)
        return fields if _is_index(fields) else _phrase(line)

    return read


def _places(header: Line) -> dict[str, int]:
    places = named_columns(header, _COLUMNS)
    if "play" in places:
        places.setdefault("action" if "hand" in places else "hand", places.pop("play"))
    if "deviation" in places:
        places["action" if "hand" in places else "hand"] = places.pop("deviation")
    if "hand" not in places:
        return {}
    if "count" in places:
        # An "index" at the far left only numbers the rows.
        has_index = places.get("index", -1) > 0
        places["system" if has_index else "index"] = places.pop("count")
    return places if "index" in places else {}


def _grid_under(header: Line) -> _Reader | None:
    """How to read a chart with indices in its cells, such as `4`, `S 4+` or `H <0`."""
    names = header.cells[1:]
    if len(set(names)) < _FEWEST_UPCARDS or not all(read_upcards(name) for name in names if name):
        return None

    def read(line: Line) -> list[Fields]:
        if not read_hands(line.cell(0), Section("pair")) and not read_hands(line.cell(0)):
            return _unheaded(line)
        if any(line.cells[len(header.cells) :]) or (line.spaced and not line.cell(len(names))):
            raise InputError(f"line {line.number}: its cells do not match the header's upcards")
        return [
            {"hand": line.cell(0), "up": up, **_action_and_index(cell.lower())}
            for up, cell in zip(names, line.cells[1:], strict=False)
            if re.search(r"\d", cell)
        ]

    return read


def _is_index(fields: Fields) -> bool:
    """Whether enough of the line looks like an index for the rest of it to be an error."""
    if any(re.match(INSURANCE, fields.get(name, "").lower()) for name in ("hand", "action")):
        return bool(fields["index"])
    return sense(fields) >= 2


def _cut_at_versus(line: Line, up_place: int) -> Line:
    for place in (up_place - 1, up_place):
        parts = re.split(_AGAINST, line.cell(place), maxsplit=1)
        if len(parts) == 2 and parts[0]:
            return line._replace(cells=(*line.cells[:place], *parts, *line.cells[place + 1 :]))
    if re.match(INSURANCE, line.cell(up_place - 1).lower()) and not _has_up_cell(line, up_place):
        return line._replace(cells=(*line.cells[:up_place], "", *line.cells[up_place:]))
    return line


def _has_up_cell(line: Line, up_place: int) -> bool:
    cell = line.cell(up_place)
    return read_play(cell) == "" or bool(read_upcards(cell) and not cell.isdecimal())


def _in_order(line: Line) -> Fields:
    line = line._replace(cells=tuple(filter(None, line.cells)))
    orders = (_IN_ORDER, _IN_ORDER | {"index": 2, "action": 3})
    fields = max((fields_of(line, order, len(order) - 1) for order in orders), key=sense)
    is_named = read_hands(fields["hand"]) and read_upcards(fields["up"])
    return fields if is_named or sense(fields) >= 3 else {}


def _phrase(line: Line) -> Fields:
    """The fields of "16 v 10: stand at 0", "+4: Stand 15 vs T" or "Insurance +3"."""
    text = (" " if line.spaced else ",").join(filter(None, line.cells)).lower()[:300]
    text = re.sub(r"^(\d+[.)]|[-•]) ", "", text)
    text = re.sub(r"^(?:at )?(?:tc ?)?([+-]\d+|0)[:, ]+(.*)", r"\2 at \1", text)
    if re.match(INSURANCE, text):
        rest = re.sub(rf"{INSURANCE}|{_LINKING_WORDS}|\b(take|an?|ace|vs?|decline)\b", " ", text)
        index = " ".join(rest.split()).strip(" ,.").removeprefix("- ")
        has_count = re.search(r"\d", index) and "pay" not in index
        return {"hand": "insurance", "index": index} if has_count else {}
    hand, *after = re.split(_AGAINST, text, maxsplit=1)
    # In "against a 10 at 0" the "a" is no ace, and in "against a 4" it is.
    match = re.match(r"(?:an |a (?=\w+[ :,].*\d)(?=\d|ten))?(?:dealer )?(\w+)(.*)", "".join(after))
    if not match:
        return {}
    first, _, others = hand.replace(",", ", ", 1).partition(" ")
    action = ""
    if len(first) > 2 and read_play(first) and others:
        action, hand = first, re.sub(r"^(down )?(on )?", "", others)
    rest, *below = re.split(r"\b(?:else|otherwise)\b", match[2], maxsplit=1)
    fields = {"hand": hand, "up": match[1], **_action_and_index(f"{action} {rest}")}
    # Enough of an index for the rest of it to be an error.
    names_a_play = any(len(word) > 2 and read_play(word) for word in fields["action"].split())
    is_index = sense(fields) >= 3 or (read_hands(hand) and (fields["index"] or names_a_play))
    return fields | {"below": "".join(below).strip(" ,")} if is_index else {}


def _action_and_index(text: str) -> Fields:
    text = re.sub(r"\b(at|tc|from) ([+-]) ", r" \2", text)
    text = " ".join(re.sub(rf"instead of \w+|{_LINKING_WORDS}| =(?= [a-z])", " ", text).split())
    index = found[0] if (found := re.search(_NUMBER, text)) else ""
    return {"action": text.replace(index, "", 1).strip(" ,-"), "index": index}
