"""Where the money went: the result in its three parts over time, and the mistakes by habit."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from sqlite3 import Connection

from twentyone.coach.decision import Decision
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.record import rows, stats, stored
from twentyone.record.stats import MOST_POINTS, CellRecord, DrillRecord, SideBetRecord, money_sum

MOST_MISTAKES = 12


@dataclass(frozen=True)
class RunningTotal:
    """The main game up to some round: `net` is `edge` plus `mistakes` plus `luck`, in money.

    `edge` and `luck` are `None` while the EV of some game is still to be worked out.
    """

    rounds: int = 0
    wagered: float = 0.0
    net: float = 0.0
    edge: float | None = 0.0
    mistakes: float = 0.0
    luck: float | None = 0.0


@dataclass(frozen=True)
class Habit:
    """The action of `latest` in place of `best`, in its cell, `times` of `chances`.

    The round of `latest` may not be `finished` yet.
    """

    latest: Decision
    cell: str
    best: Action
    times: int
    chances: int
    cost: float
    finished: bool


@dataclass(frozen=True)
class NewBankroll:
    time: str
    amount: float


@dataclass(frozen=True)
class Review:
    """`timeline` runs from before the first round to after the last. `games` are all on record."""

    timeline: tuple[RunningTotal, ...]
    bankroll: float
    new_bankrolls: tuple[NewBankroll, ...]
    decisions: int
    mistakes: int
    cells: tuple[CellRecord, ...]
    habits: tuple[Habit, ...]
    side_bets: tuple[SideBetRecord, ...]
    drills: tuple[DrillRecord, ...]
    games: tuple[Rules, ...]


def review(db: Connection, only: Rules | None = None) -> Review:
    games = db.execute(
        "SELECT fields FROM rules WHERE EXISTS (SELECT 1 FROM rounds WHERE rules = rules.id)"
        " ORDER BY id"
    ).fetchall()
    bankrolls = db.execute("SELECT at, amount FROM bankrolls ORDER BY id DESC").fetchall()
    stats.narrow(db, only)
    cells = stats.cell_totals(db)
    return Review(
        tuple(_timeline(db)),
        stats.bankroll(db),
        tuple(NewBankroll(stats.local_time(at), amount) for at, amount in bankrolls),
        sum(cell.decisions for cell in cells.values()),
        sum(cell.mistakes for cell in cells.values()),
        tuple(cells.values()),
        habits(db),
        stats.side_bets(db),
        stats.drills(db),
        tuple(dict.fromkeys(stored.game_of(stored.load_rules(fields)) for (fields,) in games)),
    )


def habits(db: Connection, only: Rules | None = None) -> tuple[Habit, ...]:
    """The dearest first."""
    stats.narrow(db, only)
    cells = stats.cell_totals(db)
    unfinished = {round_id for (round_id,) in db.execute("SELECT round FROM open_rounds")}
    wrong = db.execute(
        "SELECT up, cell, action, best, sum(times), sum(cost), max(latest) FROM choices"
        " WHERE action != best AND times > 0 GROUP BY up, cell, action, best"
    )
    alike = defaultdict(list)
    for up, cell, action, best, times, cost, round_id in wrong.fetchall():
        alike[stored.load_shown(up).column, cell, action, best].append((round_id, up, times, cost))
    found = []
    for (column, cell, action, best), each in alike.items():
        (round_id, up, *_), (*_, times, costs) = max(each), zip(*each, strict=True)
        # Of those alike in one round, the one that got this advice comes first.
        condition = "(round, up, cell, action) = (?, ?, ?, ?) ORDER BY best != ?, turn"
        latest, *_ = rows.decisions(db, condition, round_id, up, cell, action, best)
        totals = sum(times), cells[column, cell].decisions, money_sum(*costs)
        found.append(Habit(latest, cell, Action(best), *totals, round_id not in unfinished))
    return tuple(sorted(found, key=lambda habit: -habit.cost))


def mistakes_like(
    db: Connection, round_id: int, turn: int
) -> tuple[tuple[Decision, ...], Action] | None:
    """A mistake and the latest like it under the same rules and coach, with their advice."""
    kind = "cell, action, best, standard, rounds.rules"
    mistake = db.execute(
        f"SELECT best, up, {kind} FROM main.decisions JOIN main.rounds ON id = round"
        " WHERE (round, turn) = (?, ?) AND action != best",
        (round_id, turn),
    ).fetchone()
    if mistake is None:
        return None
    advice, up, *alike = mistake
    ups = ",".join(map(str, stored.numbers_in_column(up)))
    latest = f"cost > 0 AND up IN ({ups}) AND ({kind}) = (?, ?, ?, ?, ?)"
    latest += f" ORDER BY round DESC LIMIT {MOST_MISTAKES}"
    found = rows.decisions(db, "(round, turn) = (?, ?)", round_id, turn) + rows.decisions(
        db, latest, *alike
    )
    return tuple(dict.fromkeys(found)), Action(advice)


def _timeline(db: Connection) -> Iterator[RunningTotal]:
    so_far = RunningTotal()
    yield so_far
    first, last = (
        db.execute(f"SELECT id FROM rounds ORDER BY id {way} LIMIT 1").fetchone()
        for way in ("ASC", "DESC")
    )
    if first is None:
        return
    # Written out, the few games cost a million rounds far less than a join would.
    games = db.execute("SELECT id, ev FROM rules WHERE ev IS NOT NULL").fetchall()
    cases = " ".join(f"WHEN {int(key)} THEN {float(ev)!r}" for key, ev in games)
    ev = f"coalesce(ev, CASE rules {cases} END)" if games else "ev"
    step = (last[0] - first[0]) // MOST_POINTS + 1
    for start in range(first[0], last[0] + 1, step):
        span = start, start + step - 1
        rounds, wagered, net, priced, edge = db.execute(
            f"SELECT count(*), total(bet), total(net), count({ev}), total(bet * {ev}) FROM rounds"
            " WHERE id BETWEEN ? AND ? AND net IS NOT NULL",
            span,
        ).fetchone()
        if rounds:
            (cost,) = db.execute(
                "SELECT total(cost) FROM decisions WHERE round BETWEEN ? AND ? AND cost > 0"
                " AND round NOT IN (SELECT round FROM open_rounds)",
                span,
            ).fetchone()
            so_far = _after(so_far, rounds, wagered, net, edge if priced == rounds else None, cost)
            yield so_far


def _after(
    before: RunningTotal, rounds: int, wagered: float, net: float, edge: float | None, cost: float
) -> RunningTotal:
    net, mistakes = money_sum(before.net, net), money_sum(before.mistakes, -cost)
    edge = None if edge is None or before.edge is None else money_sum(before.edge, edge)
    luck = None if edge is None else money_sum(net, -edge, -mistakes)
    return RunningTotal(
        before.rounds + rounds, money_sum(before.wagered, wagered), net, edge, mistakes, luck
    )
