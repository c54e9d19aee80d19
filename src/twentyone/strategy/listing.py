"""Tables with one line for each hand and upcard: long-form charts, and index files."""

from collections.abc import Mapping

from twentyone.strategy.hand_names import read_hands, read_upcards
from twentyone.strategy.play_words import NO, YES, read_play
from twentyone.strategy.sheet import Line

COLUMNS = {
    "kind": r"(hand )?(kind|type|category|section|table)",
    "soft": r"(is ?)?soft|usable ace",
    "pair": r"is ?pair|pair",
    "hand": r"(player|your|my)s? ?(hand|total|cards|sum|value)?|hand( total| value)?|total|cards",
    "up": r"dealers? ?(up ?card|card|up|shows|showing|face up card)?|up ?(card)?|vs?|against",
    "action": r"((best|correct|basic) )?(action|play|move|decision|code|strategy|deviation)",
}
"""The patterns of the columns' names."""


def fields_of(line: Line, places: Mapping[str, int], width: int) -> dict[str, str]:
    """The line's cells by their columns' names, under a header of `width` cells.

    The hand gets its kind from any column that gives it, and is put together again if the
    separator cut it in two, as it does an unquoted `A,7`.
    """
    cells, place = list(line.cells), places["hand"]
    for extra in range(min(3, len(cells) - place - 1), 0, -1):
        whole = (" " if line.spaced else ",").join(cells[place : place + extra + 1])
        mended = [*cells[:place], whole, *cells[place + extra + 1 :]]
        up = "".join(mended[places["up"] :][:1]) if "up" in places else ""
        fits = len(mended) >= width or (places.get("up", 0) > place and read_upcards(up))
        if fits and all(cells[place : place + extra + 1]) and read_hands(whole):
            cells = mended
            break
    fields = {name: "".join(cells[at : at + 1]) for name, at in places.items()}
    kind = fields.get("kind", "")
    for name in ("soft", "pair"):
        answer = {"1": YES, "0": NO}.get(mark := fields.get(name, "")) or read_play(mark)
        kind = name if answer == YES else kind if answer == NO else mark or kind
    return fields | {"hand": f"{kind} {fields['hand']}".strip()}
