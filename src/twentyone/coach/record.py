"""Saving play: the bankroll, rounds, decisions and drills, each step in one transaction."""

import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

from twentyone.coach import database, stored
from twentyone.coach.decision import Answer, Decision, Verdict, topic
from twentyone.coach.presence import Presence, running_games
from twentyone.coach.saved_round import SavedRound
from twentyone.game.cards import parse_cards
from twentyone.game.round import Round
from twentyone.game.rules import Rules
from twentyone.text.errors import RecordError, TwentyoneError

FIRST_BANKROLL = Fraction(1000)
REMEMBERED_ANSWERS = 10_000

Outcome = TypeVar("Outcome")


class UncoveredError(TwentyoneError):
    """A stake that the bankroll no longer covers, since another game has drawn on it."""


class Record:
    """The player's record in the file at `path`, or with no path a practice one in memory.

    If the file fails, now or later, it is left alone and the record goes on in memory; the reason
    is given once, by `take_warning`. Games that run at once share the bankroll.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.bankroll = FIRST_BANKROLL
        self._path = path
        self._name = f"game-{secrets.token_hex(8)}"
        self._warning: str | None = None
        self._presence: Presence | None = None
        self._db = database.in_memory()
        if path is not None:
            try:
                with database.naming(path, "write"):
                    self._open(path)
            except RecordError as error:
                self._give_up(error)

    @property
    def saving(self) -> bool:
        return self._path is not None

    def take_warning(self) -> str | None:
        warning, self._warning = self._warning, None
        return warning

    def close(self) -> None:
        self._db.close()
        if self._presence is not None:
            self._presence.close()
            self._presence = None

    def refresh(self) -> None:
        """Reads the bankroll again, which another game may have changed."""
        self.bankroll = self._run(lambda: self._saved_bankroll(self._db))

    def last_bet(self) -> Fraction | None:
        query = "SELECT bet FROM rounds ORDER BY id DESC LIMIT 1"
        bets = self._run(lambda: [Fraction(str(bet)) for (bet,) in self._db.execute(query)])
        return bets[0] if bets else None

    def new_bankroll(self, amount: Fraction) -> None:
        def write() -> None:
            self._db.execute("REPLACE INTO player VALUES (1, ?)", (str(amount),))
            self._insert("bankrolls", at=time.time(), amount=float(amount))

        self._run(write)
        self.bankroll = amount

    def left_on_the_table(self) -> Fraction:
        """The stakes of unfinished rounds."""
        query = "SELECT staked FROM open_rounds JOIN rounds ON rounds.id = round"
        stakes = self._run(lambda: [Fraction(str(s)) for (s,) in self._db.execute(query)])
        return sum(stakes, Fraction(0))

    def save(
        self, saved: SavedRound, game: Round, raised: Fraction, decision: Decision | None = None
    ) -> int:
        """Saves a round as it now stands, with the decision that led there, and gives its id.

        `raised` is the money that has just gone on the table. A finished round is paid.
        """

        def write() -> tuple[int, Fraction]:
            bankroll = self._saved_bankroll(self._db) - raised
            if bankroll < 0:
                raise UncoveredError("the bankroll no longer covers that")
            if game.over:
                bankroll += game.staked + game.net
            self._db.execute("REPLACE INTO player VALUES (1, ?)", (str(bankroll),))
            round_id = self._write_round(saved, game, bankroll)
            if decision is not None:
                self._write_decision(decision)
            return round_id, bankroll

        round_id, self.bankroll = self._run(write)
        return round_id

    def claim_open_round(self) -> SavedRound | None:
        """Takes over the oldest unfinished round that no running game has."""

        def claim() -> SavedRound | None:
            if self._path is None:
                return None
            rows = self._db.execute(
                "SELECT round, owner, fields, o.bet, o.bankroll, discards, drawn, actions"
                " FROM open_rounds o JOIN rounds ON rounds.id = round"
                " JOIN rules ON rules.id = rounds.rules ORDER BY round"
            ).fetchall()
            running = running_games(self._path.parent) if rows else set()
            for round_id, owner, rules, bet, bankroll, discards, drawn, actions in rows:
                if owner not in running:
                    saved = SavedRound(
                        stored.load_rules(rules),
                        Fraction(bet),
                        Fraction(bankroll),
                        parse_cards(discards),
                        parse_cards(drawn),
                        stored.load_actions(actions),
                        round_id,
                    )
                    saved.replay()  # Nonsense shows here, while the file is still untouched.
                    self._db.execute(
                        "UPDATE open_rounds SET owner = ? WHERE round = ?", (self._name, round_id)
                    )
                    return saved
            return None

        return self._run(claim)

    def price(self, verdicts: Iterable[Verdict]) -> None:
        query = "UPDATE decisions SET best = ?, cost = ? WHERE round = ? AND turn = ?"
        prices = [
            (
                verdict.appraisal.best if verdict.mistake else verdict.decision.action,
                verdict.cost,
                verdict.decision.round_id,
                verdict.decision.turn,
            )
            for verdict in verdicts
        ]
        if prices:
            self._run(lambda: self._db.executemany(query, prices))

    def unpriced(self) -> list[Decision]:
        """The decisions of games that ended before the solver had answered."""
        query = (
            "SELECT round, turn, rules.fields, hand, up, legal, d.hands, unseen, standards.fields,"
            " action, bet FROM decisions d INDEXED BY unpriced_decisions"
            " JOIN rounds ON rounds.id = round JOIN rules ON rules.id = rounds.rules"
            " JOIN standards ON standards.id = standard WHERE best IS NULL"
        )
        return self._run(lambda: [stored.load_decision(row) for row in self._db.execute(query)])

    def add_answer(self, rules: Rules, answer: Answer) -> None:
        self._run(
            lambda: self._insert(
                "answers",
                at=time.time(),
                rules=self._id("rules", stored.dump_rules(rules)),
                **vars(answer),
            )
        )

    def history(self, drill: str) -> list[tuple[str, bool, float | None]]:
        """The latest answers to a drill, oldest first: the topic, if it was right, and its cost.

        The basic drill also learns from play that was judged by the chart, without a hint.
        """

        def read() -> list[tuple[str, bool, float | None]]:
            rows = self._db.execute(
                "SELECT at, topic, correct, cost FROM answers WHERE drill = ?"
                " ORDER BY id DESC LIMIT ?",
                (drill, REMEMBERED_ANSWERS),
            ).fetchall()
            if drill == "basic":
                played = self._db.execute(
                    "SELECT at, cell, up, action = best, cost / bet FROM decisions"
                    " JOIN rounds ON rounds.id = round WHERE best IS NOT NULL AND NOT hinted"
                    " AND unseen IS NULL ORDER BY round DESC, turn DESC LIMIT ?",
                    (REMEMBERED_ANSWERS,),
                )
                rows += [(at, topic(cell, up), *rest) for at, cell, up, *rest in played]
            rows.sort(key=lambda row: -row[0])
            return [(name, bool(correct), cost) for _, name, correct, cost in rows[::-1]]

        return self._run(read)

    def _open(self, path: Path) -> None:
        with closing(database.open_to_read(path)) as db:
            database.check_pages(db, path)
            self.bankroll = self._saved_bankroll(db)
        self._db, memory = database.open_to_write(path), self._db
        memory.close()
        # Under the record's lock, so that no game is seen between making its file and locking it.
        with database.transaction(self._db):
            running_games(path.parent)
            self._presence = Presence(path.parent, self._name)

    def _run(self, work: Callable[[], Outcome]) -> Outcome:
        if self._path is not None:
            try:
                with database.naming(self._path, "write"), database.transaction(self._db):
                    return work()
            except RecordError as error:
                self._give_up(error)
        with database.transaction(self._db):
            return work()

    def _give_up(self, error: RecordError) -> None:
        self.close()
        self._path, self._db = None, database.in_memory()
        self._warning = f"{error}. Play goes on, but is not saved."

    def _saved_bankroll(self, db: sqlite3.Connection) -> Fraction:
        row = db.execute("SELECT bankroll FROM player").fetchone()
        return self.bankroll if row is None else Fraction(row[0])

    def _write_round(self, saved: SavedRound, game: Round, bankroll: Fraction) -> int:
        view = game.view
        dealt = self._db.execute("SELECT at FROM rounds WHERE id = ?", (saved.id,)).fetchone()
        round_id = self._insert(
            "rounds",
            id=saved.id,
            at=dealt[0] if dealt else time.time(),
            rules=self._id("rules", stored.dump_rules(saved.rules)),
            bet=float(saved.bet),
            staked=float(game.staked),
            hands=" | ".join(stored.words(hand.cards) for hand in view.hands),
            dealer=stored.words(view.dealer),
            actions=stored.words(saved.actions),
            net=float(game.net) if game.over else None,
            bankroll=float(bankroll) if game.over else None,
        )
        if game.over:
            self._db.execute("DELETE FROM open_rounds WHERE round = ?", (round_id,))
        else:
            self._insert(
                "open_rounds",
                round=round_id,
                owner=self._name,
                bet=str(saved.bet),
                bankroll=str(saved.bankroll),
                discards=stored.words(saved.discards),
                drawn=stored.words(saved.drawn),
            )
        return round_id

    def _write_decision(self, decision: Decision) -> None:
        position, standard = decision.position, decision.standard
        unseen = None if standard.basis == "basic" else position.unseen
        self._insert(
            "decisions",
            round=decision.round_id,
            turn=decision.turn,
            standard=self._id("standards", stored.dump_standard(standard)),
            cell=position.cell,
            up=position.up,
            hand=str(position.hand),
            hands=position.hands,
            legal=stored.words(sorted(position.legal)),
            unseen=unseen and stored.words(unseen),
            action=decision.action,
            hinted=decision.hinted,
        )

    def _insert(self, table: str, **columns: object) -> int:
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        query = f"REPLACE INTO {table} ({names}) VALUES ({marks})"
        return self._db.execute(query, tuple(columns.values())).lastrowid or 0

    def _id(self, table: str, fields: str) -> int:
        row = self._db.execute(f"SELECT id FROM {table} WHERE fields = ?", (fields,)).fetchone()
        return int(row[0]) if row else self._insert(table, fields=fields)
