"""Tables with one line for each hand and upcard: long-form charts, and index files."""

from collections.abc import Mapping

from twentyone.strategy.files.hand_names import Section, read_hands, read_upcards
from twentyone.strategy.files.play_words import NO, YES, read_play
from twentyone.strategy.files.sheet import Line

COLUMNS = {
    "kind": r"(hand )?(kind|type|category|section|table)",
    "soft": r"(is ?)?soft|usable ace",
    "pair": r"is ?pair|pair",
    "hand": r"(player|your|my)s? ?(hand|total|cards|sum|value)?|hand( total| value)?|total|cards",
    "up": r"dealers? ?(up ?card|card|up|shows|showing|face up card)?|up ?(card)?|vs?|against",
    "action": r"([a-z]+ )?(action|play|move|decision)|(basic )?strategy|code|(what to )?do",
}
"""The patterns of the columns' names."""

_MOST_PARTS = 4


def fields_of(line: Line, places: Mapping[str, int], width: int) -> dict[str, str]:
    """The line's cells by their columns' names, under a header of `width` cells.

    The hand gets its kind from any column that gives it, and is put together again if the
    separator cut it in two, as it does an unquoted `A,7`.
    """
    readings = []
    place = places["hand"]
    for end in range(place + 1, place + 1 + _MOST_PARTS):
        hand = (" " if line.spaced else ",").join(line.cells[place:end])
        cells = (*line.cells[:place], hand, *line.cells[end:])
        fields = {name: "".join(cells[at : at + 1]) for name, at in places.items()}
        readings.append((_with_kind(fields), len(cells) == width))
        if not line.cell(end):
            break
    return max(readings, key=lambda reading: (sense(reading[0]), reading[1]))[0]


def sense(fields: Mapping[str, str]) -> int:
    """How many of the hand, the upcard, the action and the index look like what they should be."""
    signs = (
        read_hands(fields["hand"]) or read_hands(fields["hand"], Section("pair")),
        read_upcards(fields["up"]),
        read_play(fields.get("action", "")),
        any(map(str.isdecimal, fields.get("index", ""))),
    )
    return sum(map(bool, signs))


def _with_kind(fields: dict[str, str]) -> dict[str, str]:
    kind = fields.get("kind", "")
    for name in ("soft", "pair"):
        answer = {"1": YES, "0": NO}.get(mark := fields.get(name, "")) or read_play(mark)
        kind = name if answer == YES else kind if answer == NO else mark or kind
    return fields | {"hand": f"{kind} {fields['hand']}".strip()}
