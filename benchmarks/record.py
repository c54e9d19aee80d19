"""How long the record takes to open and to sum up, with no rounds and with a million.

    python benchmarks/record.py [ROUNDS]

Each figure is the best of three runs, each in a new process and timed from its start. The table's
first screen is timed with nothing compiled yet, in a pseudo-terminal, so this needs a Unix.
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

PLAYED, RUNS = 500, 3
COMMAND = [sys.executable, "-m", "twentyone"]
RECORD_SCREEN = """
import sys
from twentyone import read_rules
from twentyone.record import database, past_rounds, record, review
only = read_rules(sys.argv[1]) if sys.argv[1:] else None
for read in (review.review, past_rounds.round_lines):
    with record.snapshot_of(database.record_path()) as db:
        read(db, only)
"""


def fill(home, rounds):
    """Plays some rounds, half of them badly, and copies them until there are enough."""
    # Each reply is taken where it makes sense, and refused elsewhere.
    replies = "\nn\nh\ns\ns\ns\n\nn\np\ns\ns\ns\ns\n" * (PLAYED // 2)
    for rules in ("6D S17", "downtown"):
        play = [*COMMAND, "play", "--bankroll", "1e7", "--rules", rules]
        subprocess.run(play, input=replies + "s\n" * 4, text=True, check=True, capture_output=True)
    with closing(sqlite3.connect(home / "record.sqlite")) as db, db:
        db.execute("UPDATE rules SET ev = -0.004")
        db.execute(
            "INSERT INTO side_bets SELECT id, 0, '21+3', 5, -0.05, -5 FROM rounds WHERE id % 4 = 0"
        )
        while (have := db.execute("SELECT max(id) FROM rounds").fetchone()[0]) < rounds:
            for table in ("rounds", "deals", "decisions", "side_bets"):
                key, *others = (row[1] for row in db.execute(f"PRAGMA table_info({table})"))
                db.execute(
                    f"INSERT INTO {table} SELECT {key} + {have}, {', '.join(others)}"
                    f" FROM {table} WHERE {key} <= {rounds - have}"
                )


def run(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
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
    print(f"  {name:36} {min(walls):.2f} s by the clock, {min(cpus):.2f} s of CPU", flush=True)


def report_all():
    screen = [sys.executable, "-c", RECORD_SCREEN]
    report("the Record screen's figures", lambda: run(*screen))
    report("the same, for one game of two", lambda: run(*screen, "downtown"))
    report("stats", lambda: run(*COMMAND, "stats"))
    report("the table's first screen", first_screen)


def main(rounds=1_000_000):
    with tempfile.TemporaryDirectory() as home:
        os.environ["TWENTYONE_HOME"] = home
        print("No rounds")
        report_all()
        fill(Path(home), rounds)
        print(f"{rounds:,} rounds, a quarter of them with a side bet")
        report_all()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
