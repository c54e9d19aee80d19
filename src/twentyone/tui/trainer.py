"""The full-screen drills."""

from collections import deque

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Static

from twentyone.coach import wording
from twentyone.coach.decision import Appraisal
from twentyone.coach.drills import (
    ABOUT_THE_COUNT,
    DRILLS,
    FASTEST,
    SLOWEST,
    CountQuestion,
    PlayQuestion,
    Trainer,
)
from twentyone.coach.keys import action_for
from twentyone.game.cards import Card
from twentyone.text.errors import TwentyoneError
from twentyone.tui.app import POLL_SECONDS
from twentyone.tui.chart import ChartScreen
from twentyone.tui.entry import Entry
from twentyone.tui.felt import GOLD, Felt
from twentyone.tui.widgets.coach import CoachPanel
from twentyone.tui.widgets.hands import Spot
from twentyone.tui.widgets.keys import Keys, Offer, action_offers, name_of

SPEED_STEP = 0.25


class TrainerScreen(Screen[None], inherit_bindings=False):
    """`speed` is in cards a second. It leaves after `questions` answers, if that is given."""

    def __init__(self, trainer: Trainer, speed: float, questions: int | None = None) -> None:
        super().__init__()
        self._trainer, self._speed, self._limit = trainer, speed, questions
        self._drill = trainer.drill
        self._question: PlayQuestion | CountQuestion | None = None
        self._wanted = True
        """Whether a question is to be asked as soon as the solver allows."""
        self._paused = False
        """Whether the screen waits for Enter: after a mistake, and before a run of cards."""
        self._answered = False
        self._to_flash: deque[Card] = deque()
        self._flashed: list[Card] = []
        self._timer: Timer | None = None
        self._entry = Entry()
        self._felt, self._coach, self._keys = Felt(), CoachPanel(), Keys()

    def compose(self) -> ComposeResult:
        yield from (Static(id="tabs"), self._felt, self._coach, self._keys, Keys(classes="quiet"))

    def on_mount(self) -> None:
        self._introduce()
        self._poll()
        self._show()
        self.set_interval(POLL_SECONDS, self._poll)

    def on_click(self, event: events.Click) -> None:
        if drill := event.style.meta.get("drill"):
            self._turn_to(drill)
            self._show()

    def on_key(self, event: events.Key) -> None:
        key, question, names = name_of(event), self._question, list(DRILLS)
        if step := {"left": -1, "right": 1}.get(key):
            self._turn_to(names[(names.index(self._drill) + step) % len(names)])
        elif key in ("up", "down") and self._drill == "count":
            faster = SPEED_STEP if key == "up" else -SPEED_STEP
            self._speed = min(FASTEST, max(SLOWEST, self._speed + faster))
        elif key == "f3":
            trainer = self._trainer
            self.app.push_screen(ChartScreen(trainer.rules, trainer.chart(), self._coach.appraisal))
        elif self._paused:
            if key == "enter":
                self._go_on()
        elif isinstance(question, PlayQuestion):
            self._answer_play(question, key)
        elif question and not self._flashed:
            self._answer_number(question, key)
        self._show()

    def _turn_to(self, drill: str) -> None:
        if self._timer:
            self._timer.stop()
        self._drill, self._question, self._entry = drill, None, Entry()
        self._paused, self._to_flash, self._flashed = False, deque(), []
        try:
            self._trainer.start(drill)
        except TwentyoneError as error:
            self._wanted = False
            self._coach.say("warning", "Not this drill", wording.sentence(error))
        else:
            self._introduce()
            self._ask_next()

    def _introduce(self) -> None:
        about = "It asks most about what costs you most, and remembers your answers."
        counts = self._drill in ABOUT_THE_COUNT
        tags = wording.tags_line(self._trainer.count)
        self._coach.say("plain", DRILLS[self._drill], tags if counts else about)

    def _ask_next(self) -> None:
        if self._trainer.asked == self._limit:
            self.app.exit()
        else:
            self._wanted = True
            self._poll()

    def _poll(self) -> None:
        if self._wanted and self._trainer.ready:
            self._wanted = self._answered = False
            try:
                self._question = question = self._trainer.ask()
            except TwentyoneError as error:
                self._coach.say("warning", "Not this drill", wording.sentence(error))
            else:
                self._paused = isinstance(question, CountQuestion) and bool(question.cards)
            self._show()
        if warning := self._trainer.record.take_warning():
            self._coach.say("warning", "Warning", wording.sentence(warning))

    def _go_on(self) -> None:
        self._paused = False
        if self._answered:
            self._introduce()
            self._ask_next()
        elif self._question:
            self._to_flash = deque(self._question.cards)
            self._flash()

    def _flash(self) -> None:
        if self._to_flash:
            self._flashed.append(self._to_flash.popleft())
            self._timer = self.set_timer(1 / self._speed, self._flash)
        else:
            self._flashed = []
        self._show()

    def _answer_play(self, question: PlayQuestion, key: str) -> None:
        action = action_for(key, question.legal)
        if action and action in question.legal:
            correct, headline, reason = self._trainer.mark_play(question, action)
            # After a right answer the next hand is up, and the chart might give it away.
            self._marked(correct, headline, reason, None if correct else question.appraisal)

    def _answer_number(self, question: CountQuestion, key: str) -> None:
        if key != "enter":
            self._entry.press(key)
        elif self._entry.text:
            try:
                self._marked(*self._trainer.mark_number(question, self._entry.take()))
            except TwentyoneError as error:
                self._coach.say("warning", wording.sentence(error))

    def _marked(
        self, correct: bool, headline: str, reason: str = "", about: Appraisal | None = None
    ) -> None:
        self._coach.say("right" if correct else "wrong", headline, reason, about)
        self._answered, self._paused = True, not correct
        if correct:
            self._ask_next()

    def _show(self) -> None:
        trainer = self._trainer
        tabs = (
            Text(f" {name} ", Style(bold=on, reverse=on, meta={"drill": name}))
            for name in DRILLS
            for on in [name == self._drill]
        )
        self.query_one("#tabs", Static).update(Text("").join(tabs), layout=False)
        self._felt.set_class(self._drill in ("count", "true-count"), "no-dealer")
        self._felt.set_class(self._drill == "true-count", "no-hands")
        self._felt.lay(trainer.rules, *self._spots())
        banner, offers = self._prompt()
        self._felt.announce(banner)
        if self._drill == "count":
            offers += [Offer("up"), Offer("down", f"Speed: {self._speed:g} a second")]
        self._keys.show(*offers)
        streak = f", {trainer.streak} in a row" if trainer.streak > 1 else ""
        always = Offer("left"), Offer("right", "Drill"), Offer("f3", "Chart"), Offer("q", "Leave")
        self.query_one(".quiet", Keys).show(
            *always, note=trainer.score + streak if trainer.asked else ""
        )

    def _spots(self) -> tuple[Spot, Spot]:
        question = self._question
        if isinstance(question, PlayQuestion):
            return Spot([question.up], (Text("Dealer"), Text())), Spot(question.cards)
        if question and self._flashed:
            # Numbered, so that a card can be told from its twin just before it.
            place = Text(f"{len(self._flashed)} of {len(question.cards)}")
            return Spot(()), Spot(self._flashed[-1:], (place, Text()))
        if question and self._answered and question.cards:
            return Spot(()), Spot(question.cards)
        return Spot(()), Spot([None] if self._paused and not self._answered else [])

    def _prompt(self) -> tuple[Text, list[Offer]]:
        question = self._question
        if question is None:
            return Text("Working out the plays..." if self._wanted else ""), []
        if isinstance(question, PlayQuestion):
            offers = [Offer("enter", "Next")] if self._paused else action_offers(question.legal)
            return Text(question.prompt, GOLD), offers
        if self._paused and self._answered:
            return Text(question.question.prompt), [Offer("enter", "Next")]
        if self._paused or self._flashed:
            return Text(question.preamble, GOLD), [Offer("enter", "Deal")] if self._paused else []
        return self._entry.after(question.question.prompt), [Offer("enter", "Answer")]
