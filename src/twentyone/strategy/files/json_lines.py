"""JSON of any nesting, as the lines of a list: a header and a row for each entry."""

import json
import re
from collections.abc import Iterator
from typing import Any

from twentyone.game.cards import UPCARDS, symbol
from twentyone.strategy.files.hand_names import read_section, read_upcards
from twentyone.strategy.files.listing import role_of, roles_in
from twentyone.strategy.files.sheet import Line, tidy
from twentyone.text.errors import InputError

_TITLE = r"(?i)ill|i18|fab|deck|top"
_LABEL = r"(?i).*\d|(.*pair( of)?|split)?(\W*[atjqk]\W*){1,2}(\bv.*)?$|insur"


def json_lines(text: str, only: str = "") -> Iterator[Line]:
    """The lines of all but the rules, or of the key `only` where there is one."""
    try:
        # An object becomes a tuple of its pairs, so that a key that is given twice is seen twice.
        top = json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)
        ups = list(map(symbol, UPCARDS))
        if isinstance(top, tuple):
            lists = ([*map(_text, value)] for _, value in top if isinstance(value, list))
            ups = next(
                (names for names in lists if names[9:] and all(map(read_upcards, names))), ups
            )
            top = tuple([p for p in top if p[0] == only] or [p for p in top if p[0] != "rules"])
        yield from _walk(top, "", ups, "", ())
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: this is not JSON: {error.msg.lower()}") from None
    except RecursionError:
        raise InputError("this JSON is nested more deeply than any strategy") from None


def _walk(
    node: Any, place: str, ups: list[str], kind: str, labels: tuple[str, ...]
) -> Iterator[Line]:
    """`kind` and `labels` are what the keys above say: the section, and a hand and an upcard."""
    if isinstance(node, list) and (not labels or any(map(_is_nested, node))):
        is_row = "entry" in place and not any(map(_is_nested, node))
        for number, item in enumerate([tuple(node)] if is_row else node, start=1):
            inner = place if is_row else f"{place} entry {number}".strip()
            if is_row or not _is_nested(item):
                yield Line(inner, tuple(map(_text, item if is_row else [item])))
            else:
                yield from _walk(item, inner, ups, kind, labels)
        return
    if isinstance(node, list) and len(node) != len(ups):
        raise InputError(f"{place} has {len(node)} plays for the upcards {' '.join(ups)}")
    pairs = [*zip(ups, node, strict=True)] if isinstance(node, list) else node
    pairs = pairs if _is_nested(node) else [("action", node)]
    flat = {role_of(key): value for key, value in pairs if not _is_nested(value)}
    is_row = (labels or "hand" in flat) and any(read_upcards(key) for key, _ in pairs)
    is_item = re.search(r"entry \d+$", place) and not is_row
    has_play = flat.keys() & {"action", "deviation", "index", "count"}
    if (has_play and (is_item or labels or "hand" in flat)) or (is_item and _is_flat(pairs)):
        # pandas puts the upcard before the hand.
        is_turned = len(labels) > 1 and read_upcards(labels[0]) and not read_upcards(labels[1])
        named = zip(("up", "hand") if is_turned else ("hand", "up"), labels, strict=False)
        keys, values = zip(("section", kind), *named, *pairs, strict=True)
        if not roles_in(header := tuple(map(tidy, keys))):
            raise InputError(f"{place}: name its keys hand, up, action and, for a count, index")
        yield Line(place, header)
        yield Line(place, tuple(map(_text, values)), is_record=True)
        return
    labels += (_text(flat["hand"]),) if "hand" in flat else ()
    for key, value in ((tidy(key), value) for key, value in pairs if value is not None):
        inner, is_nested = f"{place} {key[:20]}".strip(), _is_nested(value)
        is_label = (re.match(_LABEL, key) or read_upcards(key)) and not re.search(_TITLE, key)
        if is_nested and not is_label and read_section(key):
            yield from _walk(value, inner, ups, f"{kind} {key}", labels)
        elif is_nested or (is_label and (labels or re.search(r"(\d|\b[AT]+)\W*v", key))):
            yield from _walk(value, inner, ups, kind, (*labels, key) if is_label else labels)
        elif not key.endswith(" gain"):
            yield Line(inner, (f"{key}: {_text(value)}",))


def _is_nested(node: object) -> bool:
    return isinstance(node, list | tuple)


def _is_flat(pairs: Any) -> bool:
    return not any(_is_nested(value) for _, value in pairs)


def _text(node: Any) -> str:
    if isinstance(node, tuple):
        node = [value for _, value in node]
    if isinstance(node, list):
        return ",".join(map(_text, node))
    return "" if node is None else tidy(str(node))
