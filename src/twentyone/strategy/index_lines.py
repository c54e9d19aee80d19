"""Finding the fields of each index play in a file: under a header, in order, or in a phrase."""

import re
from collections.abc import Iterator

from twentyone.strategy.hand_names import read_hands, read_upcards
from twentyone.strategy.listing import COLUMNS, fields_of, sense
from twentyone.strategy.play_words import read_play
from twentyone.strategy.sheet import Line, named_columns

Fields = dict[str, str]

INSURANCE = r"(take |buy )?(insurance|insure|ins)\b"
_AGAINST = r"(?i)\s*(?:(?<![a-z])(?:vs?\.?|versus|against)|(?<=[at])vs?\.?)(?![b-ilm-su-z])\s*"
_NUMBER = r"(?:(?:[<>=]+|below|under|above|over) ?)?[+-]?\d[\d.]*(?:[+-]| (?:or|and) [a-z]+)?"
_COLUMNS = {
    "play": "play|deviation|decision",
    "below": r"((action|play) )?(if )?(below|under)( (the )?index)?|otherwise|else",
    **COLUMNS,
    "hand": COLUMNS["hand"] + r"|situation|(player )?hand vs? (dealer|up ?card)",
    "action": COLUMNS["action"] + r"|((action|play) )?(if )?(at or )?above( (the )?index)?",
    "index": r"((hi lo|tc|true count|count) )?(index|indices|idx|threshold|trigger)( number)?",
    "count": r"(at )?((true|running) )?count|tc|rc",
    "direction": r"direction|operator|op|comparison|condition|when",
    "system": r"(count(ing)? )?system|tags",
    "format": "format",
}
_IN_ORDER = {"hand": 0, "up": 1, "action": 2, "index": 3, "below": 4}


def fields_by_line(lines: list[Line]) -> Iterator[tuple[Line, Fields]]:
    """Each line with its fields. A header, a title or a note has none."""
    places: dict[str, int] = {}
    width = 0
    for line in lines:
        if header := _header(line):
            places, width = header, len(line.cells) + ("up" not in header)
            if "up" not in places:  # "16 v 10" in one column.
                places = {name: at + (at > header["hand"]) for name, at in header.items()}
                places["up"] = header["hand"] + 1
            yield line, {}
        elif line.comment:
            yield line, {}
        elif places and not (line.spaced and re.search(f"(?i){INSURANCE}| vs?\\.? ", line.text)):
            fields = fields_of(_cut_at_versus(line, places["up"]), places, width)
            yield line, fields if _is_index(fields) else _phrase(line)
        else:
            yield line, _phrase(line) or _in_order(line)


def _header(line: Line) -> dict[str, int]:
    places = named_columns(line, _COLUMNS)
    if "play" in places:
        places.setdefault("action" if "hand" in places else "hand", places.pop("play"))
    if "hand" not in places:
        return {}
    if "count" in places:
        # An "index" at the far left only numbers the rows.
        has_index = places.get("index", -1) > 0
        places["system" if has_index else "index"] = places.pop("count")
    return places if "index" in places else {}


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
    return fields if read_hands(fields["hand"]) and read_upcards(fields["up"]) else {}


def _phrase(line: Line) -> Fields:
    """The fields of "16 v 10: stand at 0", "Stand 16 vs T +0" or "Insurance +3"."""
    text = (" " if line.spaced else ",").join(filter(None, line.cells)).lower()[:300]
    text = re.sub(r"^(\d+[.)]|[-•]) ", "", text)
    if re.match(INSURANCE, text):
        rest = re.sub(rf"{INSURANCE}|\b(at|from|if|when|tc|true|count|take|a|ace|vs?)\b", " ", text)
        index = re.fullmatch(rf"[ ,:@-]*?({_NUMBER})[ ,.]*(decline)?", " ".join(rest.split()))
        return {"hand": "insurance", "index": index[1]} if index else {}
    hand, *after = re.split(_AGAINST, text, maxsplit=1)
    match = re.match(r"(?:dealer )?(\w+)(.*)", "".join(after))
    if not match or not read_upcards(match[1]):
        return {}
    first, _, others = hand.replace(",", ", ", 1).partition(" ")
    action = ""
    if len(first) > 2 and read_play(first) and others:
        action, hand = first, re.sub(r"^on ", "", others)
    rest, *below = re.split(r"\b(?:else|otherwise)\b", match[2], maxsplit=1)
    rest = " ".join(re.sub(r"\b(at|from|if|when|tc|rc|true|count|of|is)\b|[@:]", " ", rest).split())
    index = re.search(_NUMBER, rest)
    if not index or not (read_hands(hand) or read_play(rest.replace(index[0], ""))):
        return {}
    action = f"{action} {rest.replace(index[0], ' ')}".strip(" ,-")
    fields = {"hand": hand, "up": match[1], "action": action, "index": index[0]}
    return fields | {"below": "".join(below).strip(" ,")}
