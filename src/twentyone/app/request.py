"""What a request asks for. This is the only way in which a route takes input.

The library takes a text for a path wherever it takes rules, a strategy, indices or a ramp. These
methods give no such text for those, so no request can make the server open a file.
"""

import base64
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from twentyone.game.rules import Rules
from twentyone.game.shorthand import read_shorthand
from twentyone.strategy.chart import Chart
from twentyone.strategy.count import Count, read_count
from twentyone.strategy.files.chart_file import parse_chart
from twentyone.strategy.files.index_file import parse_indices
from twentyone.strategy.index_sources import read_indices
from twentyone.strategy.indices import PUBLISHED, Indices
from twentyone.strategy.ramp_text import names_a_file
from twentyone.study.index_choice import GENERATED
from twentyone.study.strategy import NAMES
from twentyone.text.errors import InputError, located, named, one_of
from twentyone.text.files import as_text
from twentyone.text.numbers import whole
from twentyone.text.typed import truth

LONGEST_TEXT = 2000
LONGEST_LIST = 100
LONGEST_FILE_NAME = 100


class Upload(NamedTuple):
    """`name` is for messages, and is never a path."""

    name: str
    text: str


@dataclass(frozen=True)
class Request:
    """The query and the JSON body together. A value that is null or empty has not been given.

    One that is missing and has no default, or that makes no sense, raises an `InputError`.
    """

    values: Mapping[str, object]
    rules_in_force: Rules

    def has(self, name: str) -> bool:
        return self.values.get(name) not in (None, "")

    def text(self, name: str, default: str | None = None) -> str:
        if self.has(name):
            return _text(name, self.values[name])
        if default is None:
            raise InputError(f"{named(name)} is missing")
        return default

    def optional(self, name: str) -> str | None:
        return self.text(name) if self.has(name) else None

    def texts(self, name: str) -> list[str]:
        """A list in the body, or a name that the query repeats."""
        return [_text(name, item) for item in self._list(name)]

    def parts(self, name: str) -> list["Request"]:
        """A list of objects in the body."""
        parts = [part for part in self._list(name) if isinstance(part, dict)]
        if len(parts) < len(self._list(name)):
            raise InputError(f"{named(name)} must be a list of objects")
        return [Request(part, self.rules_in_force) for part in parts]

    def whole(self, name: str, low: int, high: int, default: int | None = None) -> int:
        return whole(name, self.text(name, None if default is None else str(default)), low, high)

    def choice(self, name: str, choices: Iterable[str], default: str | None = None) -> str:
        return one_of(name, self.text(name, default), choices)

    def flag(self, name: str, default: bool = False) -> bool:
        return truth(name, self.text(name, str(default)))

    def rules(self, name: str = "rules") -> Rules:
        """A preset or shorthand. By default, the rules in force."""
        return read_shorthand(self.text(name)) if self.has(name) else self.rules_in_force

    def count(self, name: str = "count", default: str = "hi-lo") -> Count:
        """A system's name or its tags, with any `deck_rounding` and `count_rounding`."""
        roundings = self.optional("deck_rounding"), self.optional("count_rounding")
        return read_count(self.text(name, default), *roundings)

    def strategy(self, name: str = "strategy", default: str = "basic") -> str | Chart:
        """The name of a strategy that the library works out, or the chart in an upload."""
        if not self.is_file(name):
            return self.choice(name, NAMES, default)
        upload = self.file(name)
        with located(upload.name):
            return parse_chart(upload.text, self.rules().dealer_shows)

    def indices(self, count: Count, name: str = "indices") -> Indices | str | None:
        """A published list or "both", an upload's, the word "generated", or `None` for none."""
        if not self.is_file(name):
            word = self.choice(name, ["none", GENERATED, *PUBLISHED, "both"], "none")
            if word in ("none", GENERATED):
                return None if word == "none" else word
            return read_indices(list(PUBLISHED) if word == "both" else word, count)
        upload = self.file(name)
        with located(upload.name):
            return parse_indices(upload.text, count, self.rules().dealer_shows)

    def is_file(self, name: str) -> bool:
        return isinstance(self.values.get(name), dict)

    def file(self, name: str) -> Upload:
        shown, content = self.file_bytes(name)
        return Upload(shown, as_text(content, shown))

    def file_bytes(self, name: str) -> tuple[str, bytes]:
        """What `upload` in the page's `api.js` sends: a file's name, and its bytes in base 64."""
        match self.values.get(name):
            case {"name": str(given), "base64": str(encoded)}:
                shown = "".join(filter(str.isprintable, given[:LONGEST_FILE_NAME])) or "the file"
                try:
                    return shown, base64.b64decode(encoded, validate=True)
                except ValueError:
                    raise InputError(f"{shown} did not arrive whole") from None
        raise InputError(f"{named(name)} must be a file")

    def _list(self, name: str) -> list[object]:
        value = self.values[name] if self.has(name) else []
        items = value if isinstance(value, list) else [value]
        if len(items) > LONGEST_LIST:
            raise InputError(f"{named(name)} has more than the limit of {LONGEST_LIST} entries")
        return items


def _text(name: str, value: object) -> str:
    if not isinstance(value, str | int | float):
        raise InputError(f"{named(name)} must be one text or number")
    if len(text := str(value)) > LONGEST_TEXT:
        raise InputError(f"{named(name)} is longer than the limit of {LONGEST_TEXT:,} characters")
    if name == "bets" and names_a_file(text):
        raise InputError("`bets` must be the ramp itself here, and not the name of a file")
    return text
