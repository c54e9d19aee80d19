"""Taking a lesson: a prompt out, an answer in. It needs no solver."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from fractions import Fraction

from twentyone.coach.decision import Evaluation
from twentyone.flow.lessons.progress import progress_key, saved_progress
from twentyone.flow.lessons.steps import BET, Lesson, LessonStep, Quiz, StackedHand
from twentyone.flow.prompts import AskPlay, StaleAnswerError
from twentyone.flow.scene import Scene, SceneBuilder
from twentyone.game.plays import Action
from twentyone.game.round import Round
from twentyone.game.shoe import Shoe
from twentyone.record.record import Record
from twentyone.text.errors import one_of


class Move(StrEnum):
    NEXT = auto()
    BACK = auto()


@dataclass(frozen=True)
class PlayMark:
    """A play that was tried. Only the one asked for is made, so the stack stays as planned."""

    evaluation: Evaluation
    action: Action

    @property
    def right(self) -> bool:
        return self.action is self.evaluation.best


@dataclass(frozen=True)
class QuizMark:
    right: bool


@dataclass(frozen=True)
class LessonPrompt:
    """`answers` are all that `LessonRun.answer` takes now: moves, and choices or plays.

    `place` counts the steps from 0, and `mark` is on the last answer to this one. A hand has a
    `scene`, and until it is over an `ask`, which `hint` evaluates if the hand is guided.
    """

    turn: int
    lesson: Lesson
    place: int
    solved: bool
    answers: tuple[str, ...]
    mark: PlayMark | QuizMark | None
    scene: Scene | None
    ask: AskPlay | None
    hint: Evaluation | None

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.place]

    @property
    def finished(self) -> bool:
        return self.solved and self.place == len(self.lesson.steps) - 1


class _HandInPlay:
    """A stacked hand in play."""

    def __init__(self, step: StackedHand) -> None:
        self.game = Round(step.rules, Shoe.stacked(step.cards), BET)
        self.line, self._asked = list(step.line), step.asked
        self._scenes = SceneBuilder(step.rules, self.game.seats, ())
        self._play_unasked()

    def play(self) -> None:
        """Makes the right play."""
        self.game.act(self.line.pop(0).best)
        self._play_unasked()

    def _play_unasked(self) -> None:
        if self.line and self.line[0] not in self._asked:
            self.play()

    @property
    def scene(self) -> Scene:
        return self._scene_so_far().as_in(self.game.view)

    def news(self) -> tuple[Scene, ...]:
        """A scene for each event that has not been shown."""
        scenes = []
        for event in self.game.events[len(self._scenes.followed) :]:
            self._scenes.follow(event)
            scenes.append(self._scene_so_far())
        return tuple(scenes)

    def _scene_so_far(self) -> Scene:
        return replace(self._scenes.scene(Fraction(0), None), tray=None)


class LessonRun:
    """Takes a lesson up where the record says it was left, or afresh if it was finished."""

    _mark: PlayMark | QuizMark | None

    def __init__(self, lesson: Lesson, record: Record) -> None:
        self.lesson, self._record = lesson, record
        self._key = progress_key(lesson.name, lesson.rules)
        progress = saved_progress(record).get(self._key)
        self._finished = bool(progress and progress.finished)
        self._turn = 0
        self._enter(min(progress.step, self._last) if progress and not self._finished else 0)
        self._furthest = self._last if self._finished else self._place
        if self.prompt().finished:  # A lesson of one page takes no answer.
            self._save()

    def answer(self, reply: str, turn: int | None = None) -> tuple[Scene, ...]:
        """The scenes that follow. A refused answer changes nothing."""
        if turn not in (None, self._turn):
            raise StaleAnswerError("that step has been answered already")
        reply, step = one_of("the answer", reply, self.prompt().answers), self._step
        self._turn += 1
        scenes: tuple[Scene, ...] = ()
        if reply in list(Move):
            scenes = self._enter(self._place + (1 if reply == Move.NEXT else -1))
            self._furthest = max(self._furthest, self._place)
        elif isinstance(step, Quiz):
            self._mark = QuizMark(reply == step.right)
        elif self._hand:
            scenes = self._play(self._hand, Action(reply))
        self._save()
        return scenes

    def _save(self) -> None:
        self._finished |= self.prompt().finished
        self._record.note_lesson(self._key, self._furthest, self._finished)

    @property
    def _step(self) -> LessonStep:
        return self.lesson.steps[self._place]

    @property
    def _last(self) -> int:
        return len(self.lesson.steps) - 1

    def _enter(self, place: int) -> tuple[Scene, ...]:
        self._place = place
        self._mark = None
        self._hand = _HandInPlay(self._step) if isinstance(self._step, StackedHand) else None
        return self._hand.news() if self._hand else ()

    def _play(self, hand: _HandInPlay, action: Action) -> tuple[Scene, ...]:
        self._mark = PlayMark(hand.line[0], action)
        if self._mark.right:
            hand.play()
        return hand.news()

    def prompt(self) -> LessonPrompt:
        step, hand, mark = self._step, self._hand, self._mark
        ask = hint = None
        choices: tuple[str, ...] = ()
        if isinstance(step, StackedHand) and hand and not hand.game.over:
            ask = AskPlay.of(hand.line[0].position, hand.game.view)
            choices, hint = ask.legal, hand.line[0] if step.guided else None
        elif isinstance(step, Quiz) and not (mark and mark.right):
            choices = step.choices
        moves = {
            Move.NEXT: self._place < self._last and (not choices or self._place < self._furthest),
            Move.BACK: self._place > 0,
        }
        answers = (*choices, *filter(moves.get, moves))
        scene = hand.scene if hand else None
        return LessonPrompt(
            self._turn, self.lesson, self._place, not choices, answers, mark, scene, ask, hint
        )
