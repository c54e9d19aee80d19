"""`stats`: the player's record, summed up."""

import math
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from fractions import Fraction
from itertools import count

from twentyone.api.result import Entry, Result
from twentyone.coach import database, stored
from twentyone.coach.coach import Coach
from twentyone.coach.decision import Standard
from twentyone.coach.record import FIRST_BANKROLL, Record
from twentyone.coach.solver import Solver
from twentyone.game.cards import symbol
from twentyone.game.rules import Rules
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.strategy.tabular import Record as Figures

__all__ = ["BankrollPoint", "CellRecord", "DrillRecord", "Period", "Stats", "stats"]

MOST_PERIODS = 8
MOST_POINTS = 200
_PLACES = 8
"""Sums of money are rounded to this many places, which hides only the error of adding floats."""


@dataclass(frozen=True, kw_only=True)
class Period(Entry):
    """A run of rounds, the first dealt at `start` (ISO 8601, local time)."""

    start: str
    rounds: int
    wagered: float
    net: float
    decisions: int
    mistakes: int
    accuracy: float | None
    mistake_cost: float


@dataclass(frozen=True, kw_only=True)
class CellRecord(Entry):
    """The priced decisions in one cell of the chart. `hand` is a row's name, or "insurance"."""

    hand: str
    up: str
    decisions: int
    mistakes: int
    mistake_cost: float


@dataclass(frozen=True, kw_only=True)
class BankrollPoint(Entry):
    round: int
    bankroll: float


@dataclass(frozen=True, kw_only=True)
class DrillRecord(Entry):
    drill: str
    answers: int
    right: int


@dataclass(frozen=True, kw_only=True)
class Stats(Result):
    """Totals in money, over finished rounds and all decisions. `rules` are the last ones played."""

    rounds: int
    decisions: int
    mistakes: int
    mistake_cost: float
    accuracy: float | None
    """The share of priced decisions that were right."""
    unpriced: int
    """Decisions whose price is still not known, as when the record cannot be written."""
    wagered: float
    net: float
    bankroll: float
    new_bankrolls: int
    periods: tuple[Period, ...]
    cells: tuple[CellRecord, ...]
    bankroll_history: tuple[BankrollPoint, ...]
    """The bankroll after each round, or after 200 evenly spaced ones."""
    drills: tuple[DrillRecord, ...]

    def to_records(self) -> list[Figures]:
        return [asdict(period) for period in self.periods]


def stats(rules: RulesLike = None) -> Stats:
    """The saved record of all play, or only of the play under `rules`.

    It first prices any decision that a game left unpriced. Raises `RecordError` for a record that
    is damaged or from a newer version.
    """
    only = None if rules is None else read_rules(rules)
    price_leftovers()
    with reading(only) as db:
        return _totals(db, only)


def has_leftovers() -> bool:
    with reading(None) as db:
        return db.execute("SELECT 1 FROM decisions WHERE best IS NULL").fetchone() is not None


def price_leftovers() -> None:
    if has_leftovers():
        with closing(Record(database.record_path())) as record:
            coach = Coach(record, Solver(), Standard())
            coach.warm_up(Rules())
            coach.collect()


@contextmanager
def reading(only: Rules | None) -> Iterator[sqlite3.Connection]:
    """The record at one instant, with its tables narrowed to the play under `only`."""
    path = database.record_path()
    with (
        database.naming(path, "read"),
        closing(database.open_to_read(path)) as db,
        database.transaction(db, "DEFERRED"),
    ):
        if only is not None:
            known = db.execute("SELECT id, fields FROM rules").fetchall()
            ids = ",".join(str(int(key)) for key, text in known if stored.load_rules(text) == only)
            # A temporary view takes the place of the table of its name, and is not in the file.
            for table, condition in (
                ("rounds", f"rules IN ({ids})"),
                ("answers", f"rules IN ({ids})"),
                ("decisions", f"(SELECT rules FROM main.rounds WHERE id = round) IN ({ids})"),
            ):
                db.execute(
                    f"CREATE TEMP VIEW {table} AS SELECT * FROM main.{table} WHERE {condition}"
                )
        yield db


def local_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).astimezone().isoformat(timespec="seconds")


def _totals(db: sqlite3.Connection, only: Rules | None) -> Stats:
    # As one text, which is several times faster than a row for each.
    (finished,) = db.execute(
        "SELECT group_concat(id, ' ') FROM rounds WHERE net IS NOT NULL"
    ).fetchone()
    ids = sorted(map(int, (finished or "").split()))
    cells = tuple(
        CellRecord(hand=hand, up=symbol(up), decisions=n, mistakes=wrong, mistake_cost=_sum(cost))
        for hand, up, n, wrong, cost in db.execute(
            "SELECT cell, up, count(*), sum(action != best), sum(cost) FROM decisions"
            " WHERE best IS NOT NULL GROUP BY up, cell"
        )
    )
    periods = tuple(_periods(db, ids))
    priced, mistakes = sum(cell.decisions for cell in cells), sum(cell.mistakes for cell in cells)
    (unpriced,) = db.execute("SELECT count(*) FROM decisions WHERE best IS NULL").fetchone()
    last = db.execute(
        "SELECT fields FROM rules WHERE id = (SELECT rules FROM rounds ORDER BY id DESC LIMIT 1)"
    ).fetchone()
    bankroll = db.execute("SELECT bankroll FROM player").fetchone()
    drills = db.execute("SELECT drill, count(*), sum(correct) FROM answers GROUP BY drill")
    return Stats(
        rules=only or (stored.load_rules(last[0]) if last else Rules()),
        rounds=len(ids),
        decisions=priced + unpriced,
        mistakes=mistakes,
        mistake_cost=_sum(*(cell.mistake_cost for cell in cells)),
        accuracy=1 - mistakes / priced if priced else None,
        unpriced=unpriced,
        wagered=_sum(*(period.wagered for period in periods)),
        net=_sum(*(period.net for period in periods)),
        bankroll=float(Fraction(bankroll[0]) if bankroll else FIRST_BANKROLL),
        new_bankrolls=db.execute("SELECT count(*) FROM bankrolls").fetchone()[0],
        periods=periods,
        cells=cells,
        bankroll_history=tuple(_history(db, ids)),
        drills=tuple(DrillRecord(drill=name, answers=n, right=right) for name, n, right in drills),
    )


def _periods(db: sqlite3.Connection, ids: list[int]) -> Iterator[Period]:
    """Runs of a round number of rounds: 10, 20, 50, 100 and so on."""
    sizes = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    size = next(size for size in sizes if size * MOST_PERIODS >= len(ids))
    for start in range(0, len(ids), size):
        run = ids[start : start + size]
        span = run[0], run[-1]
        at, wagered, net = db.execute(
            "SELECT min(at), sum(bet), sum(net) FROM rounds"
            " WHERE id BETWEEN ? AND ? AND net IS NOT NULL",
            span,
        ).fetchone()
        decisions, mistakes, cost = db.execute(
            "SELECT count(best), total(action != best), total(cost) FROM decisions"
            " WHERE round BETWEEN ? AND ?",
            span,
        ).fetchone()
        yield Period(
            start=local_time(at),
            rounds=len(run),
            wagered=_sum(wagered),
            net=_sum(net),
            decisions=decisions,
            mistakes=int(mistakes),
            accuracy=1 - mistakes / decisions if decisions else None,
            mistake_cost=_sum(cost),
        )


def _history(db: sqlite3.Connection, ids: list[int]) -> Iterator[BankrollPoint]:
    points = min(len(ids), MOST_POINTS)
    for point in range(1, points + 1):
        played = point * len(ids) // points
        row = db.execute("SELECT bankroll FROM rounds WHERE id = ?", (ids[played - 1],)).fetchone()
        yield BankrollPoint(round=played, bankroll=float(row[0]))


def _sum(*amounts: float) -> float:
    return round(math.fsum(amounts), _PLACES)
