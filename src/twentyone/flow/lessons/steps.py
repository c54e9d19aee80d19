"""What a lesson is made of: pages to read, questions to answer and hands to play.

A step's `topic` names its words, which are in `words/`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from twentyone.coach.decision import Evaluation
from twentyone.game.cards import Card
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.study.chart import SimpleStrategy
from twentyone.study.switching import SwitchRule

BET = Fraction(10)
"""What every hand of a lesson is played for. None of it touches the bankroll."""


@dataclass(frozen=True)
class Page:
    """`hands` are examples to show. `figures` are chances, or EVs through whole shoes."""

    topic: str
    hands: tuple[tuple[Card, ...], ...] = ()
    signals: tuple[Action, ...] = ()
    figures: Mapping[str, float] = field(default_factory=dict)
    simple: SimpleStrategy | None = None
    switch_rule: SwitchRule | None = None


@dataclass(frozen=True)
class Quiz:
    """A question about some `cards`, or about a hand `signal`."""

    topic: str
    choices: tuple[str, ...]
    right: str
    cards: tuple[Card, ...] = ()
    signal: Action | None = None


@dataclass(frozen=True)
class StackedHand:
    """A round dealt from `cards`. `line` evaluates each choice that the right plays lead to.

    In a `guided` hand the learner is told what to do. With `simple`, its steps decide.
    """

    topic: str
    rules: Rules
    cards: tuple[Card, ...]
    line: tuple[Evaluation, ...]
    guided: bool
    simple: SimpleStrategy | None = None

    @property
    def asked(self) -> tuple[Evaluation, ...]:
        """The choices but for those with only one taught answer, which are made for the learner."""
        return tuple(one for one in self.line if len(one.position.legal) > 1)


LessonStep = Page | Quiz | StackedHand


@dataclass(frozen=True)
class Lesson:
    """`taught` has every play but those whose lesson is still to come."""

    name: str
    rules: Rules
    taught: frozenset[Action]
    steps: tuple[LessonStep, ...]
