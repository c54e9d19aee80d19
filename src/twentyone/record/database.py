"""The record's SQLite file: where it is, and opening it without ever harming it."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path, PurePath
from urllib.parse import quote

from twentyone.record import stored
from twentyone.record.game_lock import running_games
from twentyone.record.migrations import APPLICATION_ID, FORMAT, format_of, migrate
from twentyone.text.errors import RecordError

LOCK_WAIT_SECONDS = 10

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class DamagedRecordError(RecordError):
    def __init__(self, path: Path, reason: object) -> None:
        super().__init__(
            f"{path} is damaged ({reason}), and is left untouched; "
            "restore a backup, or move it away to start a new record"
        )


class NewerRecordError(RecordError):
    def __init__(self, path: Path, reason: object) -> None:
        super().__init__(
            f"{path} is from a newer version of twentyone ({reason}), and is left untouched; "
            "upgrade to use it"
        )


def record_path() -> Path:
    home = os.environ.get("TWENTYONE_HOME")
    if not home:
        from platformdirs import user_data_dir

        home = user_data_dir("twentyone", appauthor=False)
    return Path(os.path.expanduser(home)).absolute() / "record.sqlite"  # noqa: PTH111  # Never raises.


def backup_path(path: Path) -> Path:
    """Where a copy stands while the record is migrated, and stays if that fails."""
    return path.with_name(f"{path.stem}.backup{path.suffix}")


@contextmanager
def blaming(path: Path, doing: str) -> Iterator[None]:
    """Turns any failure of the file, or nonsense in it, into a `RecordError`."""
    try:
        yield
    except stored.UnknownToThisVersionError as error:
        raise NewerRecordError(path, error) from None
    except OSError as error:
        raise RecordError(f"cannot {doing} {path}: {str(error.strerror).lower()}") from None
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF in _DAMAGE:
            raise DamagedRecordError(path, error) from None
        raise RecordError(f"cannot {doing} {path}: {error}") from None
    except (ValueError, TypeError, LookupError, ArithmeticError) as error:
        raise DamagedRecordError(path, error) from None


def open_to_write(path: Path) -> sqlite3.Connection:
    """The record in today's format, made if there is none. Look at it with `inspect` first."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not _writable(path):
        raise PermissionError(errno.EACCES, "it or its folder is read-only")
    with ExitStack() as on_failure:
        db = _connect(path, "mode=rwc")
        on_failure.callback(db.close)
        with transaction(db):
            found = _checked_format(db, path)
            if 0 < found < FORMAT:
                _back_up(path)
            if found < FORMAT:
                migrate(db)
        _remove_spent_backup(db, backup_path(path))
        # With a log, a step is safe from a kill without waiting for the disk, and readers hold up
        # nobody. The switch fails if another game is making it; either mode is sound.
        with suppress(sqlite3.OperationalError):
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")
        on_failure.pop_all()
    return db


@contextmanager
def inspect(path: Path) -> Iterator[sqlite3.Connection]:
    """The record in whatever format it has, once every page has been found sound."""
    with closing(_open_as_it_is(path)) as db:
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamagedRecordError(path, "it fails SQLite's check")
        yield db


def open_to_read(path: Path) -> sqlite3.Connection:
    """The record in today's format. An older file is left as it is, and read through a copy."""
    db = _open_as_it_is(path)
    if format_of(db) == FORMAT:
        return db
    with closing(db), ExitStack() as on_failure:
        copy = sqlite3.connect("", isolation_level=None)  # A temporary file, not memory.
        on_failure.callback(copy.close)
        db.backup(copy)
        with transaction(copy):
            migrate(copy)
        on_failure.pop_all()
    return copy


def copy_over(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """A database with a log cannot change its page size, so the source takes the target's."""
    size = target.execute("PRAGMA page_size").fetchone()
    if source.execute("PRAGMA page_size").fetchone() != size:
        source.executescript(f"PRAGMA journal_mode = DELETE; PRAGMA page_size = {size[0]}; VACUUM")
    source.backup(target)


def in_memory(to: int = FORMAT) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    _empty_record(to).backup(db)
    return db


@cache
def _empty_record(number: int) -> sqlite3.Connection:
    """To copy it is far quicker than to take the steps again."""
    db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    migrate(db, number)
    return db


@contextmanager
def transaction(db: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {kind}")
    with db:
        yield


def file_uri(path: PurePath) -> str:
    """Unlike `as_uri`, it leaves a UNC path's server in the path, as SQLite takes no authority."""
    name = path.as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name), safe='/:')}"


def _open_as_it_is(path: Path) -> sqlite3.Connection:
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
            if not _checked_format(db, path):
                return in_memory()
        on_failure.pop_all()
    return db


def _back_up(path: Path) -> None:
    """The caller holds the lock, so the copy is of just what is about to be migrated."""
    if running_games(path.parent):
        raise BlockingIOError(errno.EBUSY, "a game of an earlier version is using it")
    with (
        closing(_connect(path, "mode=ro")) as original,
        closing(sqlite3.connect(backup_path(path))) as copy,
    ):
        original.backup(copy)


def _remove_spent_backup(db: sqlite3.Connection, backup: Path) -> None:
    """Also one that a killed game left. A backup of play that the record lacks is never removed."""
    with suppress(sqlite3.Error, OSError):
        with closing(_connect(backup, "mode=ro&immutable=1")) as old:
            spent = format_of(old) < FORMAT and all(
                db.execute(f"SELECT 1 FROM {table} WHERE (id, at) = (?, ?)", last).fetchone()
                for table in ("rounds", "answers")
                for last in old.execute(f"SELECT id, at FROM {table} ORDER BY id DESC LIMIT 1")
            )
        if spent:
            backup.unlink()


def _writable(path: Path) -> bool:
    return all(os.access(part, os.W_OK) for part in (path.parent, path) if part.exists())


def _connect(path: Path, access: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{file_uri(path.absolute())}?{access}",
        timeout=LOCK_WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )


def _checked_format(db: sqlite3.Connection, path: Path) -> int:
    """The file's format, or 0 if it is empty. Refuses one that this version cannot read whole."""
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    found = format_of(db)
    if owner != APPLICATION_ID or found < 1:
        if path.stat().st_size:  # SQLite takes a file of one byte for an empty database.
            raise DamagedRecordError(path, "it is not a twentyone record")
        return 0
    if found > FORMAT:
        raise stored.UnknownToThisVersionError(f"format {found}; this one reads {FORMAT}")
    if lost := _columns_of_format(found) - _columns(db):
        raise DamagedRecordError(path, f"it lacks {'.'.join(min(lost))}")
    for (fields,) in db.execute("SELECT fields FROM rules").fetchall():
        stored.load_rules(fields)
    return found


@cache
def _columns_of_format(number: int) -> set[tuple[str, str]]:
    return _columns(_empty_record(number))


def _columns(db: sqlite3.Connection) -> set[tuple[str, str]]:
    query = (
        "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table'"
    )
    return set(db.execute(query))
