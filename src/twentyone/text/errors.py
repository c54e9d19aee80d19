"""The errors that a program can catch, and the wording that they share."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

LONGEST_QUOTE = 60


class TwentyoneError(Exception):
    """Any error whose message is meant for the user."""


class InputError(TwentyoneError, ValueError):
    """A value, text or file that makes no sense."""


class RecordError(TwentyoneError):
    """A saved record that cannot be used. The message names the file."""


class ClusterError(TwentyoneError, ConnectionError):
    """A Dask cluster that cannot be reached, or that fails to do the work."""


class SchedulerLostError(ClusterError):
    """A Dask scheduler that went away in mid-run. The rounds finished before that still count."""


class MissingExtraError(TwentyoneError, ImportError):
    """A feature whose optional dependency is not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the extra '{extra}': "
            f'in the project\'s folder, with its venv active, run pip install -e ".[{extra}]"'
        )


@contextmanager
def located(where: object) -> Iterator[None]:
    """Puts a file's name, or a place in it, before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{where}: {error}") from None


def check_kind(name: str, value: object, kind: type, wanted: str) -> None:
    """Refuses an argument of another type. `wanted` says in words what it should be."""
    if not isinstance(value, kind):
        raise InputError(f"{name} must be {wanted}, not {quoted(value)}")


def quoted(value: object) -> str:
    """The user's value as it may stand in a one-line message."""
    try:
        text = repr(value)
    except ValueError:
        text = "a number of thousands of digits"
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def either(choices: Iterable[object]) -> str:
    """The choices as "a, b or c"."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a message that offers the nearest spelling, or "" if none is near."""
    spellings = {choice.lower(): choice for choice in choices if choice != word}
    nearest = difflib.get_close_matches(word[:LONGEST_QUOTE].lower(), spellings, n=1)
    return f"; did you mean '{spellings[nearest[0]]}'?" if nearest else ""


def one_of(name: str, word: object, choices: Iterable[str]) -> str:
    """`word` as it is spelt among `choices`, whatever its letter case; else an `InputError`."""
    spellings = {choice.lower(): choice for choice in choices}
    typed = str(word).strip().lower()
    if typed not in spellings:
        allowed = spellings.values()
        raise InputError(
            f"{name} must be {either(allowed)}, not {quoted(word)}{suggestion(typed, allowed)}"
        )
    return spellings[typed]
