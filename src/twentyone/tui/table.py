"""The full-screen table."""

from collections import deque
from concurrent.futures import Future

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer

from twentyone.coach import wording
from twentyone.coach.counting import NumberQuestion
from twentyone.coach.decision import Appraisal
from twentyone.coach.keys import action_for
from twentyone.coach.narration import question, result
from twentyone.coach.scene import Scene
from twentyone.coach.sitting import Sitting
from twentyone.game.events import Acted, DealerDrew, HoleShown, PlayerDrew
from twentyone.game.plays import Action
from twentyone.report.figures import money
from twentyone.text.errors import TwentyoneError
from twentyone.tui.app import POLL_SECONDS
from twentyone.tui.entry import Entry
from twentyone.tui.felt import GOLD, Felt, tone
from twentyone.tui.widgets.coach import CoachPanel
from twentyone.tui.widgets.keys import Keys, Offer, action_offers, name_of
from twentyone.tui.widgets.status import Status

_ALWAYS = (Offer("f2", "Options"), Offer("f3", "Chart"), Offer("q", "Leave"))


class TableScreen(Screen[None], inherit_bindings=False):
    """`pace` is the seconds between cards; the dealer takes twice as long over her own."""

    def __init__(self, sitting: Sitting, pace: float) -> None:
        super().__init__()
        self._sitting, self._table, self._pace = sitting, sitting.table, pace
        self._scene = self._table.scene
        self._to_come: deque[Scene] = deque()
        self._timer: Timer | None = None
        self._hint: Future[Appraisal] | None = None
        self._questions: list[NumberQuestion] = []
        self._entry = Entry()
        self._felt, self._coach, self._keys = Felt(), CoachPanel(), Keys()

    def compose(self) -> ComposeResult:
        yield from (Status(), self._felt, self._coach, self._keys, Keys(classes="quiet"))

    def on_mount(self) -> None:
        self._coach.say("plain", "Welcome to the table.", wording.NO_REAL_MONEY)
        self._resume()
        self._show()
        self._poll()
        self.set_interval(POLL_SECONDS, self._poll)
        self.call_after_refresh(self._sitting.coach.warm_up, self._table.rules)

    def on_click(self) -> None:
        self._skip()

    def on_key(self, event: events.Key) -> None:
        if self._to_come:  # The key only skips, so nobody acts on cards that they have not seen.
            self._skip()
            return
        try:
            self._press(name_of(event))
        except TwentyoneError as error:
            self._coach.say("warning", wording.sentence(error))
        self._show()

    def _press(self, key: str) -> None:
        position = self._table.position
        if key in ("f2", "f3"):
            self._open(key)
        elif self._questions:
            self._answer(key)
        elif position:
            if key == "?":
                self._hint = self._sitting.hint()
                if not self._sitting.coach.warm:
                    self._coach.say("hint", wording.WARMING_UP)
            elif (action := action_for(key, position.legal)) in position.legal and action:
                self._act(action)
        elif self._table.broke:
            if key == "y":
                self._table.new_bankroll(self._sitting.fresh_bankroll)
            elif key == "n":
                self.app.exit()
        elif key == "enter":
            self._deal()
        elif key in ("up", "down"):
            self._table.step_bet(1 if key == "up" else -1)

    def _open(self, key: str) -> None:
        # Imported here, since the first screen should not wait for them.
        from twentyone.tui.chart import ChartScreen
        from twentyone.tui.options import OptionsScreen

        if key == "f2":
            self.app.push_screen(OptionsScreen(self._sitting), self._after_options)
        else:
            rules = self._scene.rules
            chart = self._sitting.chart(rules)
            self.app.push_screen(ChartScreen(rules, chart, self._coach.appraisal))

    def _after_options(self, _: None) -> None:
        self._scene, self._questions = self._table.scene, []
        self._sitting.coach.warm_up(self._table.rules)
        self._tally()
        self._show()

    def _resume(self) -> bool:
        scenes = self._table.resume()
        if scenes:
            self._scene = scenes[-1]
            self._coach.say("plain", "Your unfinished round resumes.")
        return bool(scenes)

    def _deal(self) -> None:
        if self._resume() or self._table.broke:
            return
        self._questions = self._sitting.questions()
        if not self._questions:
            self._play(self._sitting.deal())
            self._tally()

    def _act(self, action: Action) -> None:
        self._hint = None
        self._play(self._sitting.act(action))
        if self._coach.mood == "hint":
            self._tally()

    def _answer(self, key: str) -> None:
        if key == "enter" and self._entry.text:
            correct, feedback = self._sitting.mark(self._questions[0], self._entry.take())
            self._coach.say("right" if correct else "wrong", feedback)
            del self._questions[0]
        elif key == "escape":
            self._questions, self._entry = [], Entry()
        else:
            self._entry.press(key)

    def _play(self, scenes: list[Scene]) -> None:
        beats = [scene for scene in scenes if _moves_a_card(scene)] if self._pace else []
        self._to_come = deque([*beats[:-1], scenes[-1]])
        self._next_card()

    def _next_card(self) -> None:
        if self._to_come:
            self._scene = self._to_come.popleft()
        if self._to_come:
            coming = self._to_come[0]
            dealers_turn = len(coming.dealer) > 1 and None not in coming.dealer
            self._timer = self.set_timer(self._pace * (1 + dealers_turn), self._next_card)
        self._show()

    def _skip(self) -> None:
        if self._to_come and self._timer:
            self._timer.stop()
            self._to_come = deque([self._to_come[-1]])
            self._next_card()

    def _poll(self) -> None:
        coach = self._sitting.coach
        for verdict in coach.collect():
            # A mistake stays up for the rest of the round, whatever is done right after it.
            if coach.speaks and verdict.mistake:
                self._coach.say("wrong", *wording.remark(verdict), verdict.appraisal)
            elif coach.speaks and self._coach.mood not in ("wrong", "warning"):
                self._coach.say("right", wording.remark(verdict)[0], wording.tally(coach.score))
        if self._hint and self._hint.done():
            self._give_hint(self._hint)
            self._hint = None
        waiting = coach.speaks and coach.behind and not coach.warm
        if waiting and self._coach.mood == "plain":
            self._coach.say("hint", wording.WARMING_UP)
        if warning := self._sitting.take_warning():
            self._coach.say("warning", "Warning", wording.sentence(warning))

    def _give_hint(self, hint: Future[Appraisal]) -> None:
        if error := hint.exception():
            self._coach.say("warning", wording.sentence(error))
        else:
            appraisal = hint.result()
            reason = wording.reason(appraisal, self._scene.bet)
            self._coach.say("hint", f"Hint: {wording.advice(appraisal)}.", reason, appraisal)

    def _tally(self) -> None:
        coach = self._sitting.coach
        if coach.speaks:
            self._coach.say("plain", wording.judging(coach.standard), wording.tally(coach.score))
        else:
            self._coach.say("plain", wording.COACH_OFF)

    def _show(self) -> None:
        scene, table, record = self._scene, self._table, self._sitting.record
        between = not self._to_come and not table.position
        rules, unseen = (table.rules, table.unseen) if between else (scene.rules, scene.unseen)
        facts = {
            "Bankroll": money(scene.bankroll if self._to_come else table.bankroll),
            "Bet": "" if between and table.broke else money(table.bet if between else scene.bet),
            "": self._sitting.count_line(rules, unseen).capitalize(),
        }
        face_down = scene.dealer.count(None)
        self.query_one(Status).show(facts, rules, sum(unseen) - face_down if unseen else None)
        self._felt.show(scene)
        banner, offers = self._prompt()
        self._felt.announce(banner)
        self._keys.show(*offers, note="any key skips" if self._to_come else "")
        self.query_one(".quiet", Keys).show(*_ALWAYS, note="" if record.saving else "not saved")

    def _prompt(self) -> tuple[Text, list[Offer]]:
        """What the felt announces, and the keys on offer."""
        scene, table = self._scene, self._table
        if self._to_come:
            return Text(), []
        if self._questions:
            asked = self._entry.after(self._questions[0].prompt)
            return asked, [Offer("enter", "Answer"), Offer("escape", "Skip")]
        if position := table.position:
            offers = [*action_offers(position.legal), Offer("?", "Hint")]
            return Text(question(position, scene.bet) or "", GOLD), offers
        said = [Text(result(scene.net), tone(scene.net))] if scene.over else []
        if scene.insurance_net:
            said.append(Text(f"insurance {money(scene.insurance_net, signed=True)}"))
        if table.broke:
            offer = Offer("y", f"New bankroll of {money(self._sitting.fresh_bankroll)}")
            return Text(" · ").join([*said, Text("You are broke")]), [offer, Offer("n", "Leave")]
        if table.rules != scene.rules:
            said.append(Text("The rules change at the next deal"))
        elif table.shuffled and table.rules.cut:
            said.append(Text("Cut card out: the shoe is shuffled"))
        offers = [
            Offer("enter", f"Deal {money(table.bet)}"),
            Offer("up", "Bet more"),
            Offer("down", "Bet less"),
        ]
        return Text(" · ").join(said or [Text("Place your bet")]), offers


def _moves_a_card(scene: Scene) -> bool:
    splits = isinstance(scene.event, Acted) and scene.event.action is Action.SPLIT
    return splits or isinstance(scene.event, PlayerDrew | DealerDrew | HoleShown)
