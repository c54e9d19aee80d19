"""A seat at a table whose first cards are known, for the tests of the coach and the screens."""

import io
import sqlite3
from concurrent.futures import Future
from contextlib import closing
from unittest.mock import patch

from twentyone import Action
from twentyone.coach.database import record_path
from twentyone.coach.record import Record
from twentyone.coach.sitting import Settings, Sitting
from twentyone.coach.solver import Solver
from twentyone.game.rules_file import read_rules

FOUR_HANDS = "8♠ T♥ 8♦ 7♣ 8♣ 8♥ 2♣ 2♦ A♣ A♦ 4♣ 3♣ K♣ 2♠ 3♠ A♠ 4♠ T♦"
FOUR_HANDS_KEYS = "ppphhhhsdhhhs"


class StalledSolver(Solver):
    """Answers nothing until `wake`, like a solver that is compiling."""

    in_background = True

    def __init__(self):
        self._waiting = []

    def submit(self, name, *arguments):
        self._waiting.append((Future(), name, arguments))
        return self._waiting[-1][0]

    def wake(self):
        while self._waiting:
            future, name, arguments = self._waiting.pop(0)
            future.set_result(super().submit(name, *arguments).result())


def seat(cards="", rules=None, *, record=None, solver=None, coach="basic", counting="hide", **more):
    """Cards come in the order player, upcard, player, hole card."""
    settings = Settings(read_rules(rules)).coached(coach).counted(counting)
    more = {"seed": 1, **more}
    return Sitting(settings, record or Record(), solver or Solver(), on_top=cards, **more)


def play(sitting, *actions):
    """Deals and takes the actions, and gives the coach's verdicts."""
    sitting.deal()
    for action in actions:
        sitting.act(Action(action))
    return sitting.coach.collect()


def typing(replies):
    """Puts the replies on standard input, for the length of a `with` block."""
    return patch("sys.stdin", io.StringIO(replies))


def sql(statement):
    with closing(sqlite3.connect(record_path())) as db, db:
        return db.execute(statement).fetchall()
