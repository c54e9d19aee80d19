"""Index plays from whatever names them: a published list, a file, or what `indices` returns."""

import json
import operator
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, is_dataclass
from functools import reduce

from twentyone.strategy.count import Count
from twentyone.strategy.indices import PUBLISHED, Indices
from twentyone.strategy.tabular import Tabular
from twentyone.text.errors import InputError, either, located, quoted, suggestion
from twentyone.text.files import FilePath, read_text

IndicesLike = Indices | Tabular | FilePath | Mapping[str, object] | Sequence[object]
"""A name, a file, what `indices` returns, its JSON or entries of that, or a list of these."""

_NAMES = {
    "illustrious-18": "(the)?(illustrious|ill|i)18",
    "fab-4": "(the)?fab(ulous)?(4|four)",
}


def read_indices(source: IndicesLike, count: Count | None = None, shows: int = 1) -> Indices:
    """The indices that `source` names: `illustrious-18`, `fab-4`, both of them, or a file.

    Raises `InputError` if they were made for other tags than those of `count`. `shows` is how many
    cards the dealer shows, which a file that was typed may not say.
    """
    from twentyone.strategy.files.index_file import parse_indices  # It is slow to load.

    if isinstance(source, Indices):
        return source
    if is_dataclass(source) and not isinstance(source, type):
        source = asdict(source)
    if isinstance(source, Mapping):
        source = source if "indices" in source else {"indices": [source]}
        return parse_indices(json.dumps(source, default=str), count, shows)
    if isinstance(source, list | tuple) and source:
        return reduce(operator.or_, (read_indices(part, count, shows) for part in source))
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"indices must be a name, a path or what indices() returns, not {quoted(source)}"
        )
    if isinstance(source, str) and (names := _published(source)):
        if count and count.name != "hi-lo":
            raise InputError(
                f"{names[0]} is for hi-lo alone, not {count}: generated indices fit any count"
            )
        return reduce(operator.or_, (PUBLISHED[name] for name in names))
    if not (re.search(r"[./\\~]", str(source)) or os.path.exists(source)):  # noqa: PTH110
        raise InputError(
            f"indices must be {either([*PUBLISHED, 'both', 'a file'])}, not {quoted(str(source))}"
            + suggestion(str(source), PUBLISHED)
        )
    text = read_text(source)
    with located(source):
        return parse_indices(text, count, shows)


def _published(text: str) -> list[str]:
    key = re.sub(r"[\s_,+&-]|\band\b", "", text.lower())
    if key == "both":
        return list(PUBLISHED)
    if not re.fullmatch(f"({'|'.join(_NAMES.values())})+", key):
        return []
    return [name for name, pattern in _NAMES.items() if re.search(pattern, key)]
