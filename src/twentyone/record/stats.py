"""The record, summed up."""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from fractions import Fraction
from heapq import nlargest
from itertools import count

from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.record import rows, stored
from twentyone.record.record import FIRST_BANKROLL
from twentyone.record.stored import load_shown
from twentyone.strategy.tabular import Figures
from twentyone.study.result import Entry, Result

DEAREST_CELLS = 5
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

    @property
    def cost_share(self) -> float:
        """What mistakes cost, as a share of the bets."""
        return self.mistake_cost / self.wagered


@dataclass(frozen=True, kw_only=True)
class CellRecord(Entry):
    """The priced decisions in one cell of the chart. `hand` is a row's name, or a question's."""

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

    @property
    def accuracy(self) -> float:
        return self.right / self.answers


@dataclass(frozen=True, kw_only=True)
class SideBetRecord(Entry):
    """The settled stakes on one side bet. `expected` is `None` while any of them is unpriced."""

    name: str
    bets: int
    wins: int
    wagered: float
    net: float
    expected: float | None


@dataclass(frozen=True, kw_only=True)
class Stats(Result):
    """Totals in money, over finished rounds and all decisions. `rules` are the last ones played.

    Side bets count only in `side_bets` and in the bankroll.
    """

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
    side_bets: tuple[SideBetRecord, ...] = ()

    @property
    def side_net(self) -> float:
        return money_sum(*(side.net for side in self.side_bets))

    @property
    def dearest_cells(self) -> list[CellRecord]:
        missed = (cell for cell in self.cells if cell.mistakes)
        return nlargest(DEAREST_CELLS, missed, lambda cell: (cell.mistake_cost, cell.mistakes))

    def to_records(self) -> list[Figures]:
        return [asdict(period) for period in self.periods]


def narrow(db: sqlite3.Connection, only: Rules | None) -> None:
    """Narrows a snapshot's tables to the play of the game `only`."""
    if only is None:
        return
    ids = ",".join(map(str, rows.ids_of_game(db, only)))
    of_its_round = f"(SELECT rules FROM main.rounds WHERE id = round) IN ({ids})"
    # A temporary view takes the place of the table of its name, and is not in the file.
    for table, condition in (
        ("rounds", f"rules IN ({ids})"),
        ("answers", f"rules IN ({ids})"),
        ("choices", f"rules IN ({ids})"),
        ("decisions", of_its_round),
        ("side_bets", of_its_round),
    ):
        db.execute(f"CREATE TEMP VIEW {table} AS SELECT * FROM main.{table} WHERE {condition}")


def has_unpriced(db: sqlite3.Connection) -> bool:
    query = (
        "SELECT EXISTS (SELECT 1 FROM decisions WHERE best IS NULL)"
        " OR EXISTS (SELECT 1 FROM side_bets WHERE ev IS NULL)"
    )
    return bool(db.execute(query).fetchone()[0])


def local_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).astimezone().isoformat(timespec="seconds")


def summed_up(db: sqlite3.Connection, only: Rules | None) -> Stats:
    narrow(db, only)
    # As one text, which is several times faster than a row for each.
    (finished,) = db.execute(
        "SELECT group_concat(id, ' ') FROM rounds WHERE net IS NOT NULL"
    ).fetchone()
    ids = sorted(map(int, (finished or "").split()))
    cells = tuple(cell_totals(db).values())
    periods = tuple(_periods(db, ids))
    priced, mistakes = sum(cell.decisions for cell in cells), sum(cell.mistakes for cell in cells)
    (unpriced,) = db.execute("SELECT count(*) FROM decisions WHERE best IS NULL").fetchone()
    last = db.execute(
        "SELECT fields FROM rules WHERE id = (SELECT rules FROM rounds ORDER BY id DESC LIMIT 1)"
    ).fetchone()
    return Stats(
        rules=only or (stored.load_rules(last[0]) if last else Rules()),
        rounds=len(ids),
        decisions=priced + unpriced,
        mistakes=mistakes,
        mistake_cost=money_sum(*(cell.mistake_cost for cell in cells)),
        accuracy=1 - mistakes / priced if priced else None,
        unpriced=unpriced,
        wagered=money_sum(*(period.wagered for period in periods)),
        net=money_sum(*(period.net for period in periods)),
        bankroll=bankroll(db),
        new_bankrolls=db.execute("SELECT count(*) FROM bankrolls").fetchone()[0],
        periods=periods,
        cells=cells,
        bankroll_history=tuple(_history(db, ids)),
        drills=drills(db),
        side_bets=side_bets(db),
    )


def bankroll(db: sqlite3.Connection) -> float:
    saved = db.execute("SELECT bankroll FROM player").fetchone()
    return float(Fraction(saved[0]) if saved else FIRST_BANKROLL)


def cell_totals(db: sqlite3.Connection) -> dict[tuple[Shown, str], CellRecord]:
    """By column and row."""
    found = db.execute(
        "SELECT up, cell, sum(times), sum(times * (action != best)), sum(cost) FROM choices"
        " WHERE times > 0 GROUP BY up, cell"
    )
    alike = defaultdict(list)
    for number, hand, n, wrong, cost in found:
        up = load_shown(number).column
        cell = CellRecord(
            hand=hand, up=up.column_name, decisions=n, mistakes=wrong, mistake_cost=cost
        )
        alike[up, hand].append(cell)
    return {(up, hand): summed(hand, cells) for (up, hand), cells in alike.items()}


def summed(hand: str, cells: list[CellRecord]) -> CellRecord:
    """Cells of one column, as one."""
    return CellRecord(
        hand=hand,
        up=cells[0].up,
        decisions=sum(cell.decisions for cell in cells),
        mistakes=sum(cell.mistakes for cell in cells),
        mistake_cost=money_sum(*(cell.mistake_cost for cell in cells)),
    )


def drills(db: sqlite3.Connection) -> tuple[DrillRecord, ...]:
    found = db.execute("SELECT drill, count(*), sum(correct) FROM answers GROUP BY drill")
    return tuple(DrillRecord(drill=name, answers=n, right=right) for name, n, right in found)


def side_bets(db: sqlite3.Connection) -> tuple[SideBetRecord, ...]:
    found = db.execute(
        "SELECT name, count(*), sum(net > 0), sum(stake), sum(net), count(ev), total(stake * ev)"
        " FROM side_bets WHERE net IS NOT NULL GROUP BY name"
    )
    return tuple(
        SideBetRecord(
            name=name,
            bets=bets,
            wins=wins,
            wagered=money_sum(wagered),
            net=money_sum(net),
            expected=money_sum(expected) if priced == bets else None,
        )
        for name, bets, wins, wagered, net, priced, expected in found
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
            wagered=money_sum(wagered),
            net=money_sum(net),
            decisions=decisions,
            mistakes=int(mistakes),
            accuracy=1 - mistakes / decisions if decisions else None,
            mistake_cost=money_sum(cost),
        )


def _history(db: sqlite3.Connection, ids: list[int]) -> Iterator[BankrollPoint]:
    points = min(len(ids), MOST_POINTS)
    for point in range(1, points + 1):
        played = point * len(ids) // points
        row = db.execute("SELECT bankroll FROM rounds WHERE id = ?", (ids[played - 1],)).fetchone()
        yield BankrollPoint(round=played, bankroll=float(row[0]))


def money_sum(*amounts: float) -> float:
    return round(math.fsum(amounts), _PLACES)
