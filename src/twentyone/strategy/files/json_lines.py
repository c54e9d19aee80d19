"""JSON of any nesting, as the lines of a list: a header and a row for each entry."""

import json
import re
from collections.abc import Iterator
from typing import Any

from twentyone.game.shown import LAYOUTS
from twentyone.strategy.card_names import read_upcards
from twentyone.strategy.files.column_names import Columns
from twentyone.strategy.files.hand_names import NO_SECTION, read_section
from twentyone.strategy.files.listing import role_of, roles_in
from twentyone.strategy.files.sheet import Line, limited, tidy
from twentyone.text.errors import InputError

_TITLE = r"(?i)entry|ill|i18|fab|deck|top"
_LABEL = r"(?i).*\d|(.*pair( of)?|split)?(\W*[atjqk]\W*){1,2}(\bv.*)?$|insur"
_NESTED = (list, tuple)


def json_lines(text: str, only: str, columns: Columns) -> Iterator[Line]:
    """The lines of all but the rules, or of the key `only` where there is one."""

    def is_column(key: str) -> bool:
        """Whether it is one and no hand, as the dealer's totals may be."""
        return columns.shows < 2 and bool(columns.read(key))

    def is_label(key: str) -> bool:
        """Whether a key may be meant for a hand or a column, rather than for a title or a group."""
        is_name = re.match(_LABEL, key) or read_upcards(key) or columns.read(key)
        return bool(is_name) and not re.search(_TITLE, key)

    def walk(node: Any, place: str, kind: str, labels: tuple[str, ...]) -> Iterator[Line]:
        """The keys above the node give its `kind`, and the `labels` of a hand and an upcard."""
        is_item = re.search(r"entry \d+$", place)
        is_row = isinstance(node, list) and not any(isinstance(item, _NESTED) for item in node)
        ups = next((one for one in layouts if is_row and len(one) == len(node)), layouts[0])
        if is_row and labels and len(node) != len(ups):
            raise InputError(f"{place} has {len(node)} plays for the columns {', '.join(ups)}")
        if is_row and is_item and not labels:
            yield Line(place, tuple(map(_text, node)))
            return
        if isinstance(node, list):
            yield from limited(Line(place, ()) for _ in node)  # Refuses a list that is too long.
            keys = ups if is_row and labels else [f"entry {at + 1}" for at in range(len(node))]
            node = tuple(zip(keys, node, strict=True))
        pairs = [(tidy(k), v) for k, v in (node if isinstance(node, tuple) else [("action", node)])]
        flat = {
            role_of(key): _text(value) for key, value in pairs if not isinstance(value, _NESTED)
        }
        # pandas puts the upcard before the hand.
        is_turned = labels[1:] and is_column(labels[0]) and not is_column(labels[1])
        named = zip(("up", "hand") if is_turned else ("hand", "up"), labels, strict=False)
        header, row = zip(("section", kind), *named, *pairs, strict=True)
        has_play = flat.keys() & {"action", "play", "deviation", "index", "count"}
        if has_play and (is_item or labels or "hand" in flat) and roles_in(header):
            yield from (Line(place, header), Line(place, tuple(map(_text, row)), is_record=True))
            return
        labels += (flat["hand"],) if "hand" in flat else ()
        is_open = any(isinstance(v, _NESTED) or (labels and is_label(k)) for k, v in pairs)
        if not is_open and (is_item or labels):
            raise InputError(f"{place}: name its hand, up, action and, for a count, index")
        titles = (_text(v) for k, v in pairs if k in ("name", "title") or role_of(k) == "kind")
        kind = " ".join([kind, *(t for t in titles if (read_section(t) or NO_SECTION).kind)])
        for key, value in pairs:
            inner = f"{place} {key[:20]}".strip()
            is_nested = isinstance(value, _NESTED)
            # A hand alone names a cell where the dealer shows nothing.
            is_whole = re.search(r"[\dAT]\W*v" if columns.shows else r"(?i)^(?!insur)", key)
            if is_label(key) and (labels or is_nested or is_whole):
                yield from walk(value, inner, kind, (*labels, key))
            elif is_nested:
                said = filter(None, read_section(key) or NO_SECTION)
                yield from walk(value, inner, " ".join([kind, *said]), labels)
            elif value is not None and not key.endswith(" gain"):
                yield Line(inner, (re.sub(r"^entry \d+: ", "", f"{key}: {_text(value)}"),))

    try:
        # An object becomes a tuple of its pairs, so that a key that is given twice is seen twice.
        top = json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)
        usual = (one for one in LAYOUTS if len(one[0].values) == columns.shows)
        layouts = [[up.column_name for up in one] for one in usual]
        if isinstance(top, tuple):
            lists = ([*map(_text, value)] for _, value in top if isinstance(value, list))
            layouts = [one for one in lists if one[9:] and all(map(columns.read, one))][
                :1
            ] or layouts
            top = tuple([p for p in top if p[0] == only] or [p for p in top if p[0] != "rules"])
        yield from walk(top, "", "", ())
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: this is not JSON: {error.msg.lower()}") from None
    except RecursionError:
        raise InputError("this JSON is nested more deeply than any strategy") from None


def _text(node: Any) -> str:
    if isinstance(node, _NESTED):
        return ",".join(_text(item[1] if isinstance(node, tuple) else item) for item in node)
    return "" if node is None else tidy(str(node))
