"""What goes into the record and comes out of it, besides rounds."""

from dataclasses import dataclass
from typing import NamedTuple

from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.game.side_bets import SideBet


class Price(NamedTuple):
    """`best` is the action taken, unless that was a mistake. `cost` is in money."""

    round_id: int
    turn: int
    best: Action
    cost: float


class SavedSideBet(NamedTuple):
    round_id: int
    seat: int
    rules: Rules
    side_bet: SideBet


@dataclass(frozen=True)
class Answer:
    """An answer to a drill, or to a check at the table. `cost` is in bets, if it has a price."""

    drill: str
    topic: str
    question: str
    answer: str
    expected: str
    correct: bool
    cost: float | None = None


class PastAnswer(NamedTuple):
    topic: str
    correct: bool
    cost: float | None
    expected: str


class LessonProgress(NamedTuple):
    step: int
    finished: bool


def topic(cell: str, up: Shown, aspect: str = "") -> str:
    """What a chart's cell is remembered by. The `aspect` is an index's play, or "long"."""
    return f"{cell} v {up.column_name} {aspect}".rstrip()
