"""The full-screen drills."""

from collections.abc import Iterable

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Static

from twentyone.coach.shoe_questions import Sighting, TrayQuestion
from twentyone.flow.drills.menu import drills_for
from twentyone.flow.drills.prompts import (
    FASTEST,
    SLOWEST,
    AskDrill,
    AskNext,
    Drill,
    DrillPrompt,
    DrillQuestion,
    DrillReply,
    DrillUpdate,
    Finished,
    HandMark,
    HandQuestion,
    Next,
    Start,
    Typed,
    TypedQuestion,
    Waiting,
)
from twentyone.flow.drills.trainer import Trainer
from twentyone.flow.prompts import Notice
from twentyone.text.errors import TwentyoneError
from twentyone.tui.app import POLL_SECONDS
from twentyone.tui.chart import ChartScreen
from twentyone.tui.entry import NumberEntry
from twentyone.tui.felt import GOLD, Felt
from twentyone.tui.options import OptionsScreen
from twentyone.tui.widgets.coach import CoachPanel
from twentyone.tui.widgets.hands import CaptionedHand
from twentyone.tui.widgets.keys import Keys, Offer, name_of
from twentyone.words import coaching, drilling
from twentyone.words.coaching import Remark
from twentyone.words.keys import KEYS, action_for
from twentyone.words.narration import label
from twentyone.words.tray import tray_bar

SPEED_STEP = 0.25
LAST_LOOK = 3
"""A full table stays up for as long as this many more cards would take."""

_ALWAYS = Offer("f2", "Options"), Offer("f3", "Chart"), Offer("q", "Leave")


class TrainerScreen(Screen[None], inherit_bindings=False):
    """`opening` is what came of starting the first drill. `speed` is in cards a second."""

    def __init__(self, trainer: Trainer, opening: Iterable[DrillUpdate], speed: float) -> None:
        super().__init__()
        prompt = trainer.prompt()
        assert prompt
        self._trainer, self._speed, self._prompt = trainer, speed, prompt
        self._notice = _notice_among(opening)
        self._beats: int | None = None
        """How far the cards to count have been shown, once the player has asked for them."""
        self._timer: Timer | None = None
        self._entry = NumberEntry()
        self._felt, self._coach, self._keys = Felt(), CoachPanel(), Keys()

    def compose(self) -> ComposeResult:
        yield from (Static(id="tabs"), self._felt, Static(id="tray", markup=False))
        yield from (self._coach, self._keys, Keys(classes="quiet"))

    def on_mount(self) -> None:
        self._show()
        self.set_interval(POLL_SECONDS, self._poll)

    def on_click(self, event: events.Click) -> None:
        if drill := event.style.meta.get("drill"):
            self._answer(Start(drill))

    def on_key(self, event: events.Key) -> None:
        key, prompt = name_of(event), self._prompt
        if key == "f2":
            self.app.push_screen(OptionsScreen(prompt.settings, self._answer))
        elif key == "f3":
            chart = self._trainer.chart()
            self.app.push_screen(ChartScreen(prompt.settings.rules, chart, self._coach.evaluation))
        elif reply := self._reply(key):
            self._answer(reply)
        else:
            self._show()

    def _reply(self, key: str) -> DrillReply | None:
        match self._prompt.ask, key:
            case _, "left" | "right":
                return Start(self._neighbour(1 if key == "right" else -1))
            case _, "up" | "down":
                faster = SPEED_STEP if key == "up" else -SPEED_STEP
                self._speed = min(FASTEST, max(SLOWEST, self._speed + faster))
            case _, "m" if self._prompt.drill and self._has_missed:
                return Start(self._prompt.drill, missed=True)
            case Finished(), "enter" if self._prompt.drill:
                return Start(self._prompt.drill)
            case AskNext(), "enter" | " ":
                return Next()
            case HandQuestion(play=play), _:
                action = action_for(key, play.position.legal)
                return action if action in play.legal else None
            case Sighting(), "enter" if self._beats is None:
                self._beat()
            case ask, _ if isinstance(ask, TypedQuestion) and not self._dealing:
                if key == "enter" and self._entry.text:
                    return Typed(self._entry.take())
                self._entry.press(key)
        return None

    def _neighbour(self, step: int) -> Drill:
        drills, now = drills_for(self._prompt.settings), self._prompt.drill
        return drills[(drills.index(now) + step) % len(drills) if now in drills else 0]

    def _answer(self, reply: DrillReply) -> None:
        try:
            self._notice = _notice_among(self._trainer.answer(reply))
        except TwentyoneError as error:
            self._notice = Remark("warning", coaching.sentence(error.worded({})))
        else:
            if self._timer:
                self._timer.stop()
            self._beats, self._entry = None, NumberEntry()
        self._refresh()

    def _poll(self) -> None:
        if isinstance(self._prompt.ask, Waiting):
            self._refresh()

    def _refresh(self) -> None:
        if prompt := self._trainer.prompt():
            self._prompt = prompt
            self._show()
        else:
            self.app.exit()

    @property
    def _dealing(self) -> bool:
        """Whether there are cards to count that have yet to come and go."""
        ask = self._prompt.ask
        if not isinstance(ask, Sighting):
            return False
        return (self._beats or 0) <= len(ask.cards) + (LAST_LOOK if ask.seats else 0)

    @property
    def _has_missed(self) -> bool:
        return not self._prompt.missed and any(kind.missed for kind in self._trainer.progress())

    def _beat(self) -> None:
        self._beats = (self._beats or 0) + 1
        if self._dealing:
            self._timer = self.set_timer(1 / self._speed, self._beat)
        self._show()

    def _show(self) -> None:
        prompt = self._prompt
        ask = prompt.ask
        question = ask.question if isinstance(ask, AskNext) else ask
        self.query_one("#tabs", Static).update(_tabs(prompt), layout=False)
        self._lay(question if isinstance(question, DrillQuestion) else None)
        banner, offers = self._banner()
        self._felt.announce(banner)
        if isinstance(question, Sighting):
            offers += [Offer("up"), Offer("down", f"Speed: {self._speed:g} a second")]
        if self._has_missed and isinstance(ask, AskNext):
            offers.append(Offer("m", "Drill those missed"))
        self._keys.show(*offers)
        always = Offer("left"), Offer("right", "Drill"), *_ALWAYS
        self.query_one(".quiet", Keys).show(*always, note=drilling.tally(prompt.score))
        marked = ask.mark if isinstance(ask, AskNext) and not self._notice else None
        evaluation = marked.evaluation if isinstance(marked, HandMark) else None
        charted = evaluation and evaluation.basis != "perfect"
        self._coach.tell(self._remark(), evaluation if charted else None)

    def _remark(self) -> Remark:
        prompt = self._prompt
        if self._notice:
            return self._notice
        if isinstance(prompt.ask, AskNext):
            return drilling.remark(prompt.ask.mark)
        if isinstance(prompt.ask, AskDrill):
            return Remark("warning", "Not this drill", coaching.sentence(prompt.ask.refusal))
        known = "; ".join(map(drilling.progress_line, self._trainer.progress()))
        figures = known and f"{known}."
        if isinstance(prompt.ask, HandQuestion) and prompt.ask.unseen:
            figures = drilling.unseen_line(prompt.ask.unseen)
        return Remark("plain", drilling.title(prompt), figures, " ".join(drilling.briefing(prompt)))

    def _lay(self, question: DrillQuestion | None) -> None:
        answered, felt = isinstance(self._prompt.ask, AskNext), self._felt
        dealer, hands = CaptionedHand(()), [CaptionedHand(())]
        if isinstance(question, HandQuestion):
            dealer = CaptionedHand(question.dealer, (Text("Dealer"), Text()))
            hands = [CaptionedHand(cards) for cards in (question.cards, question.partner) if cards]
        elif isinstance(question, Sighting):
            dealt = (self._beats or 0) if self._dealing else 0
            dealer, hands = _sighted(question, len(question.cards) if answered else dealt, answered)
        no_cards = question is not None and not isinstance(question, HandQuestion | Sighting)
        felt.set_class(
            no_cards or (isinstance(question, Sighting) and not question.seats), "no-dealer"
        )
        felt.set_class(no_cards, "no-hands")
        felt.lay(self._prompt.settings.rules, dealer, *hands)
        tray = self.query_one("#tray", Static)
        tray.display = isinstance(question, TrayQuestion)
        if isinstance(question, TrayQuestion):
            tray.update(f"Discards\n{tray_bar(question, marked=answered)}")

    def _banner(self) -> tuple[Text, list[Offer]]:
        match self._prompt.ask:
            case AskDrill():
                return Text(), []
            case Waiting():
                return Text(drilling.WAITING), []
            case Finished():
                return Text(drilling.FINISHED, GOLD), [Offer("enter", "Go on with the whole drill")]
            case AskNext(question):
                return Text(drilling.question(question)), [Offer("enter", "Next")]
            case HandQuestion(play=play) as question:
                offers = [Offer(KEYS[action], label(action, play)) for action in play.legal]
                return Text(drilling.question(question), GOLD), offers
            case Sighting() as sighting if self._dealing:
                offers = [Offer("enter", "Deal")] if self._beats is None else []
                return Text(drilling.preamble(sighting), GOLD), offers
            case asked:
                return self._entry.after(drilling.question(asked)), [Offer("enter", "Answer")]


def _notice_among(updates: Iterable[DrillUpdate]) -> Remark | None:
    return next((coaching.remark(told) for told in updates if isinstance(told, Notice)), None)


def _tabs(prompt: DrillPrompt) -> Text:
    return Text("").join(
        Text(f" {name} " if on else f"{name} ", Style(bold=on, reverse=on, meta={"drill": name}))
        for name in drills_for(prompt.settings)
        for on in [name == prompt.drill]
    )


def _sighted(
    sighting: Sighting, shown: int, answered: bool
) -> tuple[CaptionedHand, list[CaptionedHand]]:
    cards = sighting.cards[:shown]
    if sighting.seats:
        dealer, *seats = map(CaptionedHand, sighting.hands(shown))
        return dealer, seats
    if answered or not cards:
        return CaptionedHand(()), [CaptionedHand(cards)]
    # Numbered, so that a card can be told from its twin just before it.
    return CaptionedHand(()), [
        CaptionedHand(cards[-1:], (Text(f"{shown} of {len(sighting.cards)}"), Text()))
    ]
