"""Rules from whatever names them: a preset, shorthand, or a file of TOML or JSON."""

import json
import os
import re
import tomllib
from collections.abc import Iterator

from twentyone.game.errors import RulesError
from twentyone.game.presets import PRESETS
from twentyone.game.rules import Rules
from twentyone.game.shorthand import changed, read_fields, shorthand_fields
from twentyone.text.errors import located, quoted
from twentyone.text.files import FilePath, read_text
from twentyone.text.typed import plain

RulesLike = Rules | FilePath | None

MOST_LINES, LONGEST_LINE = 200, 1000

# People leave the quotes off late, 6:5 and True. Quoted, any value is read as a flag's would be.
_BARE_VALUE = re.compile(r"""^([\w. \t-]+=[ \t]*)([\w.][^"'#]*)""")
_BARE_HEADING = re.compile(r"""^\[([^]["']+)\]""")


def read_rules(source: RulesLike = None, /, **fields: object) -> Rules:
    """The rules that `source` names (the defaults for `None`), with `fields` changed on top.

    >>> read_rules("vegas-strip", decks=8, penetration="6.5/8").cut
    338
    """
    if source is None or isinstance(source, Rules):
        rules = source or Rules()
        return changed(rules, fields) if fields else rules
    if isinstance(source, str) and not _names_a_file(source):
        named = shorthand_fields(source)
    elif isinstance(source, str | os.PathLike):
        named = _file_fields(source)
    else:
        raise RulesError(f"`rules` must be a Rules, a text or a path, not {quoted(source)}")
    rules = changed(Rules(), named)
    # All at once, so that "1.5 decks cut" is of the number of decks that `fields` may give.
    return changed(Rules(), named | read_fields(fields)) if fields else rules


def _names_a_file(text: str) -> bool:
    is_path = text.lower().endswith((".toml", ".json")) or text.startswith(("/", "./", "../", "~"))
    # Unlike Path.is_file, this answers False for a name that is too long to be one.
    return is_path or (text not in PRESETS and os.path.isfile(text))  # noqa: PTH113


def _file_fields(path: FilePath) -> dict[str, object]:
    """Each is tried in turn, so that a refusal names its line. The depth is of the decks given."""
    text, fields = read_text(path), dict[str, object]()
    with located(path):
        if text.lstrip().startswith("{"):
            return _json_fields(text)
        settings = _settings(text)
        for name in sorted(settings, key=lambda name: name == "penetration"):
            line, fields[name] = settings[name]
            with located(f"line {line}"):
                changed(Rules(), fields)
    return fields


def _json_fields(text: str) -> dict[str, object]:
    """Those that any command's `--json` says it assumed, or an object of fields alone."""
    try:
        written = json.loads(text)
    except (ValueError, RecursionError):
        raise RulesError("it begins as JSON does, but is not JSON") from None
    fields = read_fields(written["rules"] if isinstance(written.get("rules"), dict) else written)
    changed(Rules(), fields)
    return fields


def _settings(text: str) -> dict[str, tuple[int, object]]:
    """Each rule's line and value. A rule takes one line, so each line is read alone."""
    settings: dict[str, tuple[int, object]] = {}
    headings: set[tuple[str, ...]] = set()
    lines = enumerate(map(str.strip, text.split("\n")), start=1)
    # Blank lines, comments and Markdown's code fences say nothing.
    meant = [(number, line) for number, line in lines if line[:1] not in "#`"]
    for read, (number, line) in enumerate(meant):
        with located(f"line {number}"):
            if read >= MOST_LINES:
                raise RulesError(f"a rules file has at most {MOST_LINES} lines, besides comments")
            for (*heading, key), value in _values(_as_toml(line)):
                name = re.sub(r"[\s-]+", "_", key.strip().lower())
                if heading or value == {}:
                    headings.add((*heading, key) if value == {} else tuple(heading))
                if len(headings) > 1:
                    raise RulesError("a file holds one set of rules, under at most one heading")
                if value == {}:
                    continue
                first_line, first_value = settings.setdefault(name, (number, value))
                if first_value != value:
                    raise RulesError(f"{quoted(name)} has another value on line {first_line}")
    return settings


def _as_toml(line: str) -> dict[str, object]:
    # tomllib's memory grows as the square of a key's length.
    if len(line.partition("#")[0]) > LONGEST_LINE:
        raise RulesError(f"it is longer than the limit of {LONGEST_LINE:,} characters")
    line = plain(line[: 2 * LONGEST_LINE]).strip()
    line = _BARE_HEADING.sub(r"['\1']", _BARE_VALUE.sub(lambda m: f"{m[1]}'{m[2].strip()}'", line))
    try:
        return tomllib.loads(line)
    except (ValueError, RecursionError):
        raise RulesError(
            f'{quoted(line)} is not TOML: write lines like decks = 6 and surrender = "late"'
        ) from None


def _values(table: dict[str, object]) -> Iterator[tuple[tuple[str, ...], object]]:
    """Each value with the keys that lead to it. A heading leads to an empty table."""
    tables: list[tuple[tuple[str, ...], dict[str, object]]] = [((), table)]
    for keys, inner in tables:
        for key, value in inner.items():
            if isinstance(value, dict) and value:
                tables.append(((*keys, key), value))
            else:
                yield (*keys, key), value
