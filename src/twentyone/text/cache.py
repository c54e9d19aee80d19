"""Slow results that are kept on disk between runs.

A file is named for all that went into it, so no other version finds it. It begins with a digest of
that name and its content, so a damaged one is worked out afresh.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from twentyone.text.errors import InputError
from twentyone.text.files import as_path, writing
from twentyone.text.typed import truth

MOST_FILES = 200
_PACKAGE = Path(__file__).parents[1]
_SUFFIX = ".cached"


def cached(question: str, work_out: Callable[[], Any]) -> Any:
    """What `work_out` gives, which must be JSON that depends only on the `question` and our source.

    No fault of the disk stops a run. `TWENTYONE_CACHE=off` has nothing read or written.
    """
    if not (folder := _folder()):
        return work_out()
    question = f"{_source_digest()} {question}"
    return json.loads(kept(question, lambda: json.dumps(work_out()).encode(), lambda: [folder]))


def kept(
    question: str, work_out: Callable[[], bytes], folders: Callable[[], Iterable[Path]]
) -> bytes:
    """From the first of the folders that has it. If none has, the first that can will keep it."""
    name = _digest(question.encode()) + _SUFFIX
    for folder in folders():
        with suppress(OSError):
            seal, _, content = (folder / name).read_bytes().partition(b"\n")
            if seal == _seal(folder / name, content):
                return content
    content = work_out()
    for folder in folders():
        with suppress(OSError, InputError):
            _store(folder / name, content)
            break
    return content


def user_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("twentyone", appauthor=False)


def _store(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing(path) as draft:
        draft.write_bytes(_seal(path, content) + b"\n" + content)
    by_age = sorted(path.parent.glob(f"*{_SUFFIX}"), key=lambda file: file.stat().st_mtime)
    for old in by_age[:-MOST_FILES]:
        old.unlink()


def _folder() -> Path | None:
    is_wanted = truth("the variable TWENTYONE_CACHE", os.environ.get("TWENTYONE_CACHE") or True)
    if not (is_wanted and _source_digest()):
        return None
    if home := os.environ.get("TWENTYONE_HOME"):
        return as_path(home) / "cache"
    return user_folder() / "results"


@cache
def _source_digest() -> str:
    """Empty where there is only bytecode, as in a browser: a stale file could not be told."""
    sources = sorted(_PACKAGE.rglob("*.py"))
    return _digest(b"".join(path.read_bytes() for path in sources)) if sources else ""


def _seal(path: Path, content: bytes) -> bytes:
    return _digest(path.name.encode() + content).encode()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
