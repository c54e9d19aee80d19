"""Which games are running, so that none resumes a round that another is still playing.

A game holds a lock on a file of its own. The system frees it however the game ends, and SQLite
takes such locks in the same way on every platform.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path


class GameLock:
    def __init__(self, folder: Path, name: str) -> None:
        self._path = folder / f"{name}.lock"
        self._lock = sqlite3.connect(
            self._path, timeout=0, isolation_level=None, check_same_thread=False
        )
        try:
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error:
            self._lock.close()
            raise

    def release(self) -> None:
        self._lock.close()
        with suppress(OSError):
            self._path.unlink()


def is_running(folder: Path, name: str) -> bool:
    """Whether that game is running. Clears away the file of one that is not."""
    try:
        GameLock(folder, name).release()
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def running_games(folder: Path) -> set[str]:
    return {path.stem for path in folder.glob("game-*.lock") if is_running(folder, path.stem)}
