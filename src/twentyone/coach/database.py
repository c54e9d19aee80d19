"""The record's SQLite file: where it is, and opening it without ever harming it."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from twentyone.text.errors import RecordError

FORMAT = 1
"""Kept as the file's `user_version`."""
APPLICATION_ID = int.from_bytes(b"21BJ")
LOCK_WAIT_SECONDS = 10

_SCHEMA = Path(__file__).with_name("schema.sql")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def record_path() -> Path:
    home = os.environ.get("TWENTYONE_HOME")
    if not home:
        from platformdirs import user_data_dir

        home = user_data_dir("twentyone", appauthor=False)
    return Path(os.path.expanduser(home)).absolute() / "record.sqlite"  # noqa: PTH111  # Never raises.


@contextmanager
def naming(path: Path, doing: str) -> Iterator[None]:
    """Turns any failure of the file, or nonsense in it, into a `RecordError`."""
    try:
        yield
    except OSError as error:
        raise RecordError(f"cannot {doing} {path}: {str(error.strerror).lower()}") from None
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF in _DAMAGE:
            raise _damaged(path, error) from None
        raise RecordError(f"cannot {doing} {path}: {error}") from None
    except (ValueError, TypeError, LookupError, ArithmeticError) as error:
        raise _damaged(path, error) from None


def open_to_write(path: Path) -> sqlite3.Connection:
    """The record, made if there is none. Read it and `check_pages` first."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not _writable(path):
        raise PermissionError(errno.EACCES, "it or its folder is read-only")
    with ExitStack() as on_failure:
        db = _connect(path, "mode=rwc")
        on_failure.callback(db.close)
        with transaction(db):
            if _is_new(db, path):
                _create(db)
        # With a log, a step is safe from a kill without waiting for the disk, and readers hold up
        # nobody. The switch fails if another game is making it; either mode is sound.
        with suppress(sqlite3.OperationalError):
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")
        on_failure.pop_all()
    return db


def open_to_read(path: Path) -> sqlite3.Connection:
    """The record, or an empty one in memory if there is none."""
    if not path.exists():
        return in_memory()
    if Path(f"{path}-wal").exists():
        access = "mode=ro"  # A writer would fold a killed game's log into the file, sound or not.
    elif _writable(path):
        access = "mode=rw"  # Only a writer clears away the log that opening makes.
    else:
        access = "immutable=1"  # Any other way makes a log, which would be as read-only as this.
    with ExitStack() as on_failure:
        db = _connect(path, access)
        on_failure.callback(db.close)
        with transaction(db, "DEFERRED"):
            if _is_new(db, path):
                return in_memory()
        on_failure.pop_all()
    return db


def check_pages(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise _damaged(path, "it fails SQLite's check")


def in_memory() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    _create(db)
    return db


@contextmanager
def transaction(db: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {kind}")
    with db:
        yield


def _writable(path: Path) -> bool:
    return all(os.access(part, os.W_OK) for part in (path.parent, path) if part.exists())


def _connect(path: Path, access: str) -> sqlite3.Connection:
    uri = f"{path.as_uri()}?{access}"
    return sqlite3.connect(uri, timeout=LOCK_WAIT_SECONDS, isolation_level=None, uri=True)


def _is_new(db: sqlite3.Connection, path: Path) -> bool:
    """Whether the file is empty. Refuses one that is neither empty nor in this format."""
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise RecordError(
            f"{path} is from a newer version of twentyone (format {version}; this one reads "
            f"{FORMAT}), and is left untouched; upgrade to use it"
        )
    if (owner, version) == (APPLICATION_ID, FORMAT):
        with closing(in_memory()) as whole:
            if lost := _columns(whole) - _columns(db):
                raise _damaged(path, f"it lacks {'.'.join(min(lost))}")
        return False
    # SQLite takes a file of one byte for an empty database.
    if path.stat().st_size:
        raise _damaged(path, "it is not a twentyone record")
    return True


def _columns(db: sqlite3.Connection) -> set[tuple[str, str]]:
    query = (
        "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table'"
    )
    return set(db.execute(query))


def _create(db: sqlite3.Connection) -> None:
    # Not `executescript`, which would commit the transaction that keeps other games out.
    statement = ""
    for line in _SCHEMA.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")


def _damaged(path: Path, reason: object) -> RecordError:
    return RecordError(
        f"{path} is damaged ({reason}), and is left untouched; move it away to start a new record"
    )
