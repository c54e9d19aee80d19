"""What goes into the record and comes out of it, besides rounds."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from twentyone.game.cards import Composition, symbol
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.side_bets import SideBet
from twentyone.strategy.count import Count
from twentyone.strategy.indices import Indices

INSURANCE = "insurance"
"""The cell of a decision about insurance."""


@dataclass(frozen=True)
class SavedStandard:
    """What a decision is judged against. A count with no `indices` goes by generated ones."""

    basis: str = "basic"
    count: Count | None = None
    indices: Indices | None = None


@dataclass(frozen=True)
class SavedDecision:
    """An action, with all that it takes to price it then or later.

    `turn` is its place among the actions of every seat, `hands` is how many its seat then had, and
    `cell` is the chart's row, or `INSURANCE`. `unseen` is kept only if the standard goes by it.
    """

    round_id: int
    turn: int
    rules: Rules
    played: Played
    up: int
    legal: frozenset[Action]
    hands: int
    unseen: Composition | None
    standard: SavedStandard
    cell: str
    action: Action
    bet: Fraction
    hinted: bool = False
    seat: int = 0
    running: Fraction | None = None
    """The running count, where `unseen` cannot tell it since the count goes by colour."""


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


def topic(cell: str, up: int, aspect: str = "") -> str:
    """What a chart's cell is remembered by. The `aspect` is an index's play, or "long"."""
    return f"{cell} v {symbol(up)} {aspect}".rstrip()
