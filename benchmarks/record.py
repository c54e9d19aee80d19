"""How long `stats` and the table's first screen take, with no record and with 100,000 rounds.

    python benchmarks/record.py

Each figure is the best of five runs of the real command, from its start. The first screen is
timed with nothing compiled yet, in a pseudo-terminal, so this needs a Unix.
"""

import os
import pty
import resource
import signal
import sqlite3
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import closing
from pathlib import Path

ROUNDS, PLAYED, RUNS = 100_000, 500, 5
COMMAND = [sys.executable, "-m", "twentyone"]


def fill(home):
    """Plays some rounds, half of them badly, and copies them until there are enough."""
    # Each reply is taken where it makes sense, and refused elsewhere.
    replies = "\nn\nh\ns\ns\ns\n\nn\np\ns\ns\ns\ns\n" * PLAYED
    play = [*COMMAND, "play", "--bankroll", "1e7"]
    subprocess.run(play, input=replies + "s\n" * 4, text=True, check=True, capture_output=True)
    with closing(sqlite3.connect(home / "record.sqlite")) as db, db:
        while (have := db.execute("SELECT max(id) FROM rounds").fetchone()[0]) < ROUNDS:
            for table, key in (("rounds", "id"), ("decisions", "round")):
                _, *others = (row[1] for row in db.execute(f"PRAGMA table_info({table})"))
                db.execute(
                    f"INSERT INTO {table} SELECT {key} + {have}, {', '.join(others)}"
                    f" FROM {table} WHERE {key} <= {ROUNDS - have}"
                )


def run(*arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    subprocess.run([*COMMAND, *arguments], check=True, stdout=subprocess.DEVNULL)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def first_screen():
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    start, shown = time.perf_counter(), b""
    with (
        tempfile.TemporaryDirectory() as empty,
        subprocess.Popen(
            [*COMMAND, "play"],
            **dict.fromkeys(["stdin", "stdout", "stderr"], theirs),
            env={**os.environ, "NUMBA_CACHE_DIR": empty},
            start_new_session=True,
        ) as game,
    ):
        os.close(theirs)
        while b"Deal $" not in shown:
            shown += os.read(ours, 2**16)
        wall = time.perf_counter() - start
        os.killpg(game.pid, signal.SIGKILL)  # With its solver, which would slow the next run.
        usage = os.wait4(game.pid, 0)[2]
    os.close(ours)
    return wall, usage.ru_utime + usage.ru_stime


def report(name, measure):
    walls, cpus = zip(*(measure() for _ in range(RUNS)), strict=True)
    print(f"{name:36} {min(walls):.2f} s by the clock, {min(cpus):.2f} s of CPU")


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["TWENTYONE_HOME"] = home
        report("first screen, no rounds", first_screen)
        report("stats, no rounds", lambda: run("stats"))
        fill(Path(home))
        report(f"first screen, {ROUNDS:,} rounds", first_screen)
        report(f"stats, {ROUNDS:,} rounds", lambda: run("stats"))
        report(f"stats --json, {ROUNDS:,} rounds", lambda: run("stats", "--json"))


if __name__ == "__main__":
    main()
