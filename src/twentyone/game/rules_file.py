"""Rules from whatever names them: a preset, shorthand, or a TOML file."""

import os
import re
import tomllib
import unicodedata

from twentyone.game.errors import RulesError
from twentyone.game.rules import Rules
from twentyone.game.shorthand import PRESETS, changed, read_shorthand
from twentyone.text.errors import quoted
from twentyone.text.files import FilePath, read_text

RulesLike = Rules | FilePath | None

# People leave the quotes off late, 6:5 and True. Quoted, any value is read as a flag's would be.
_BARE_VALUE = re.compile(r"""(?m)^([\w \t-]+=[ \t]*)([\w.][^"'#\n]*)""")
_CURLY_QUOTES = str.maketrans("“”\u2018\u2019", "\"\"''")


def read_rules(source: RulesLike = None, /, **fields: object) -> Rules:
    """The rules that `source` names (the defaults for `None`), with `fields` changed on top.

    >>> read_rules("vegas-strip", decks=8, penetration="6.5/8").cut
    338
    """
    if source is None or isinstance(source, Rules):
        rules = source or Rules()
    elif isinstance(source, str) and not _names_a_file(source):
        rules = read_shorthand(source)
    elif isinstance(source, str | os.PathLike):
        rules = _read_file(source)
    else:
        raise RulesError(f"rules must be a Rules, a text or a path, not {quoted(source)}")
    return changed(rules, fields) if fields else rules


def _names_a_file(text: str) -> bool:
    is_path = text.lower().endswith(".toml") or text.startswith(("/", "./", "../", "~"))
    # Unlike Path.is_file, this answers False for a name that is too long to be one.
    return is_path or (text not in PRESETS and os.path.isfile(text))  # noqa: PTH113


def _read_file(path: FilePath) -> Rules:
    text = unicodedata.normalize("NFKC", read_text(path)).translate(_CURLY_QUOTES)
    text = _BARE_VALUE.sub(lambda line: f"{line[1]}'{line[2]}'", text)
    try:
        fields = tomllib.loads(text)
        for heading, table in list(fields.items()):
            if isinstance(table, dict) and len(fields) == 1:  # All under one [heading].
                fields = fields[heading]
        return changed(Rules(), fields)
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise RulesError(
            f'{path} is not TOML: {error}; write lines like decks = 6 and surrender = "late"'
        ) from None
