"""What the trainer asks, what the player may answer, and what follows: frozen records all."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, get_args

from twentyone.coach.counting import CountMark, CountQuestion
from twentyone.coach.decision import INSURANCE, Decision, Evaluation
from twentyone.coach.flashcards import HandKind
from twentyone.coach.shoe_questions import BetMark, BetQuestion, Sighting, TrayMark, TrayQuestion
from twentyone.flow.prompts import AskPlay, Change, Notice
from twentyone.flow.settings import Settings
from twentyone.game.cards import Card, Composition
from twentyone.game.plays import Action
from twentyone.game.shown import Shown

ChartDrill = Literal["basic", "hard", "soft", "pairs", "long", "doubled", "free", "switch"]
CountDrill = Literal["count", "table", "tray", "true-count", "bets", "indices"]
Drill = ChartDrill | CountDrill
CHART_DRILLS: tuple[ChartDrill, ...] = get_args(ChartDrill)
COUNT_DRILLS: tuple[CountDrill, ...] = get_args(CountDrill)
DRILLS: tuple[Drill, ...] = (*CHART_DRILLS, *COUNT_DRILLS)
HAND_DRILLS: tuple[Drill, ...] = (*CHART_DRILLS, "indices")
PLAN_DRILLS: tuple[Drill, ...] = ("bets", "indices")
"""Those that ask what a plan has of its own."""

EXAMPLE_BET = Fraction(10)
USUAL_RUN, LONGEST_RUN = 10, 1000
SLOWEST, FASTEST = 0.25, 10
"""Cards a second."""


class Focus(NamedTuple):
    """A cell of the chart to keep to: a row's name, "insurance" or "switch", and a column.

    With `mistakes` from the record, the latest first, it teaches the `advice` that they were given.
    """

    cell: str
    up: Shown
    mistakes: tuple[Decision, ...] = ()
    advice: Action | None = None

    def covers(self, cell: str, column: Shown) -> bool:
        """Insurance is one habit, whatever is seen beside the ace."""
        return cell == self.cell and (cell == INSURANCE or column == self.up)


@dataclass(frozen=True)
class HandQuestion:
    """Takes one of `play.legal`. It may give a `count` to play by, or the `unseen` cards.

    `None` among the dealer's cards is face down. `partner` is the other hand of a switch, if any.
    """

    cards: tuple[Card, ...]
    partner: tuple[Card, ...]
    dealer: tuple[Card | None, ...]
    play: AskPlay
    count: int | None
    unseen: Composition | None


@dataclass(frozen=True)
class HandMark:
    question: HandQuestion
    action: Action
    evaluation: Evaluation

    @property
    def correct(self) -> bool:
        return self.evaluation.allows(self.action)

    @property
    def cost(self) -> float:
        """In bets."""
        return 0.0 if self.correct else self.evaluation.loss(self.action)


TypedQuestion = Sighting | CountQuestion | TrayQuestion | BetQuestion
"""Each takes `Typed`."""
DrillQuestion = HandQuestion | TypedQuestion
Mark = HandMark | CountMark | TrayMark | BetMark


@dataclass(frozen=True)
class AskDrill:
    """Takes `Start`. `refusal` is why the last drill could not go on, if it could not."""

    refusal: str = "choose a drill"


@dataclass(frozen=True)
class Waiting:
    """The solver is at work on the next question: see `Trainer.wait`."""


@dataclass(frozen=True)
class Finished:
    """Takes `Start`. A drill of missed plays has none left."""


@dataclass(frozen=True)
class AskNext:
    """Takes `Next`. A mark is only ever shown with its own question."""

    question: DrillQuestion
    mark: Mark


DrillAsk = AskDrill | Waiting | Finished | DrillQuestion | AskNext


@dataclass(frozen=True)
class Start:
    """Taken at any time. With a `habit`, "basic" and "indices" keep to it and to hands like it.

    With `missed`, a drill of plays keeps to those that were last got wrong. `settings` replace
    those in force, but unlike a `Change` are not remembered. `run_length` is the number of cards
    between questions about the count, if that is to change.
    """

    drill: Drill
    habit: Focus | None = None
    settings: Settings | None = None
    run_length: int | None = None
    missed: bool = False


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Next:
    pass


DrillReply = Action | Typed | Next | Start | Change
DrillUpdate = Mark | Notice


class DrillScore(NamedTuple):
    asked: int = 0
    right: int = 0
    streak: int = 0

    def after(self, correct: bool) -> "DrillScore":
        return DrillScore(self.asked + 1, self.right + correct, self.streak + 1 if correct else 0)


@dataclass(frozen=True)
class KindProgress:
    """Of the `plays` of one kind that are not obvious, those last got right, and last got wrong."""

    kind: HandKind
    plays: int
    known: int
    missed: int


@dataclass(frozen=True)
class DrillPrompt:
    """All that a screen needs to draw the trainer afresh.

    `turn` rises with every answer, and `score` is that of the drill under way.
    """

    turn: int
    ask: DrillAsk
    settings: Settings
    score: DrillScore
    drill: Drill | None = None
    habit: Focus | None = None
    missed: bool = False


@dataclass(frozen=True)
class DrillSummary:
    """`progress` is in the last `drill`."""

    drill: Drill | None
    score: DrillScore
    dearest: tuple[HandMark, ...]
    progress: tuple[KindProgress, ...]
