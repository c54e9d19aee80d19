"""Reading and writing the user's files, with errors that name them."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from twentyone.text.errors import InputError

MAX_FILE_BYTES = 2**20

FilePath = str | PathLike[str]


def read_text(path: FilePath) -> str:
    """The text of a UTF-8 file of at most 1 MB, with every line end as a newline."""
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot read {path}: {_reason(error)}") from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of 1 MB")
    if b"\0" in content:
        raise InputError(f"{path} is not UTF-8 text; save it as plain text or CSV, in UTF-8")
    return "\n".join(content.decode("utf-8-sig", errors="replace").splitlines())


@contextmanager
def writing(path: FilePath) -> Iterator[Path]:
    """Gives the path to write to, and turns a failure to write it into an `InputError`."""
    try:
        yield Path(path).expanduser()
    except OSError as error:
        raise InputError(f"cannot write {path}: {_reason(error)}") from None


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
