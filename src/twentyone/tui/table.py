"""The full-screen table."""

from collections import deque
from collections.abc import Iterable

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer

from twentyone.coach.counting import CountMark
from twentyone.coach.decision import Verdict
from twentyone.flow.prompts import (
    AskBet,
    AskBuyIn,
    AskCount,
    AskPlay,
    BuyIn,
    Change,
    CountReply,
    Deal,
    Hint,
    Judgement,
    LeaveShoe,
    Notice,
    Place,
    Reply,
    Skip,
    Update,
    WantHint,
)
from twentyone.flow.scene import Scene
from twentyone.flow.stake import MOST_SPOTS, next_bet
from twentyone.flow.table.table import Table
from twentyone.game.events import Acted, DealerDrew, HoleShown, PlayerDrew
from twentyone.game.plays import Action
from twentyone.text.errors import TwentyoneError
from twentyone.tui.app import POLL_SECONDS
from twentyone.tui.chart import ChartScreen
from twentyone.tui.entry import NumberEntry
from twentyone.tui.felt import GOLD, Felt, tone
from twentyone.tui.options import OptionsScreen
from twentyone.tui.widgets.coach import BriefMistake, CoachPanel
from twentyone.tui.widgets.keys import Keys, Offer, name_of
from twentyone.tui.widgets.status import Status
from twentyone.words import coaching, narration
from twentyone.words.coaching import Remark
from twentyone.words.counting import count_line, shoe_news
from twentyone.words.figures import money
from twentyone.words.keys import KEYS, action_for
from twentyone.words.settings import LABELS

_ALWAYS = (Offer("f2", "Options"), Offer("f3", "Chart"), Offer("q", "Leave"))


class TableScreen(Screen[None], inherit_bindings=False):
    """`pace` is the seconds between cards; the dealer takes twice as long over each draw."""

    def __init__(self, table: Table, pace: float) -> None:
        super().__init__()
        self._table, self._pace = table, pace
        self._prompt = table.prompt()
        self._to_show: deque[Scene] = deque()
        """The scene on the felt and those to come, while cards are being dealt."""
        self._timer: Timer | None = None
        self._notice: Remark | None = coaching.welcome(self._prompt.settings)
        self._entry = NumberEntry()
        self._felt, self._coach, self._keys = Felt(), CoachPanel(), Keys()

    def compose(self) -> ComposeResult:
        yield from (Status(), self._felt, self._coach, self._keys, Keys(classes="quiet"))

    def on_mount(self) -> None:
        self._take(update for update in self._table.news() if not isinstance(update, Scene))
        self.set_interval(POLL_SECONDS, self._poll)
        self.call_after_refresh(self._table.warm_up)

    def on_click(self) -> None:
        self._skip()

    def on_key(self, event: events.Key) -> None:
        if not self.is_active:  # It came in one burst with the key that opened another screen.
            return
        key = name_of(event)
        if self._to_show:  # The key only skips, so nobody acts on cards that they have not seen.
            self._skip()
        elif key in ("f2", "f3"):
            self._open(key)
        elif reply := self._reply(key):
            self._answer(reply)
        else:
            self._show()

    def _reply(self, key: str) -> Reply | None:
        stake = self._prompt.stake
        match self._prompt.ask, key:
            case AskPlay(), "?":
                return WantHint()
            case AskPlay(position), _:
                action = action_for(key, position.legal)
                return action if action in position.legal else None
            case AskBuyIn(), "y":
                return BuyIn()
            case AskBuyIn(), "n":
                self.app.exit()
            case AskCount(), "enter" if self._entry.text:
                return CountReply(self._entry.take())
            case AskCount(), "escape":
                self._entry.take()
                return Skip()
            case AskBet(), "enter":
                return Deal(self._entry.take() or None)
            case AskBet(most=most), "up" | "down":
                self._entry.take()
                return Place(min(most, next_bet(stake.bet, 1 if key == "up" else -1)))
            case AskBet(), "left":
                return Place(spots=max(1, stake.spots - 1))
            case AskBet(), "right":
                return Place(spots=min(MOST_SPOTS, stake.spots + 1))
            case AskBet(leaves_shoes=True), "n":
                return LeaveShoe()
            case AskBet(), "escape":
                self._entry.take()
            case AskBet() | AskCount(), _:
                self._entry.press(key)
        return None

    def _answer(self, reply: Reply) -> None:
        try:
            updates = self._table.answer(reply)
        except TwentyoneError as error:
            self._notice, updates = Remark("warning", coaching.sentence(error.worded(LABELS))), ()
        else:
            self._notice = None
        self._take(updates)

    def _open(self, key: str) -> None:
        prompt = self._prompt
        if key == "f2":
            choices = prompt.settings, self._change, prompt.stake
            in_play, plans = isinstance(prompt.ask, AskPlay), self._table.plans()
            self.app.push_screen(OptionsScreen(*choices, in_play=in_play, plans=plans))
        else:
            rules = (prompt.scene if isinstance(prompt.ask, AskPlay) else prompt.settings).rules
            self.app.push_screen(ChartScreen(rules, self._table.chart(), self._coach.evaluation))

    def _change(self, change: Change) -> None:
        updates, settings = self._table.answer(change), change.settings
        self._entry, self._notice = NumberEntry(), None
        if settings.rules != self._prompt.settings.rules:
            self._notice = coaching.short_pay(settings.rules)
        if settings.plan != self._prompt.settings.plan:
            self._notice = coaching.plan_remark(settings) or self._notice
        self._take(updates)

    def _poll(self) -> None:
        news, coach = self._table.news(), self._prompt.coach
        if news or ((coach.behind or not coach.warm) and self._table.prompt().coach != coach):
            self._take(news)

    def _take(self, updates: Iterable[Update]) -> None:
        self._prompt, scenes = self._table.prompt(), []
        for update in updates:
            if isinstance(update, Scene):
                scenes.append(update)
            elif isinstance(update, Notice) and update.kind not in ("new-shoe", "shuffled"):
                self._notice = coaching.remark(update)
            elif not isinstance(update, Notice) and self._notice and self._notice.mood != "warning":
                self._notice = None
        if self._pace and (beats := [scene for scene in scenes if _moves_a_card(scene)][:-1]):
            self._to_show = deque(beats)
            self._wait_for_next_card()
        self._show()

    def _wait_for_next_card(self) -> None:
        coming = self._to_show[1] if len(self._to_show) > 1 else self._prompt.scene
        self._timer = self.set_timer(self._pace * (1 + coming.dealers_turn), self._next_card)

    def _next_card(self) -> None:
        if self._to_show:
            self._to_show.popleft()
        if self._to_show:
            self._wait_for_next_card()
        self._show()

    def _skip(self) -> None:
        if self._to_show and self._timer:
            self._timer.stop()
            self._to_show.clear()
            self._show()

    def _show(self) -> None:
        prompt, dealing = self._prompt, bool(self._to_show)
        scene = self._to_show[0] if dealing else prompt.scene
        now, stake = scene if dealing else prompt, prompt.stake
        bets = tuple(bet for bet in stake.bets for _ in range(stake.hands))
        if dealing or isinstance(prompt.ask, AskPlay):
            bets = tuple(scene.seats[seat].bet for seat in scene.own_seats)
        bet = "+".join(map(money, bets))
        if len(bets) > 1 and len(set(bets)) == 1:
            bet = f"{len(bets)}×{money(bets[0])}"
        broke = isinstance(prompt.ask, AskBuyIn) and not dealing
        facts = {
            "Bankroll": money(now.bankroll),
            "Bet": "" if broke else bet,
            "": count_line(now.count).capitalize() if now.count else "",
        }
        self.query_one(Status).show(facts, now.tray)
        self._felt.show(scene, stake.spots * stake.hands)
        banner, offers = (Text(), []) if dealing else self._asking()
        self._felt.announce(banner)
        self._keys.show(*offers, note="any key skips" if dealing else "")
        self.query_one(".quiet", Keys).show(*_ALWAYS, note="" if prompt.saving else "not saved")
        self._show_remarks()

    def _asking(self) -> tuple[Text, list[Offer]]:
        """What the felt announces, and the keys on offer."""
        prompt, scene = self._prompt, self._prompt.scene
        question = narration.question(prompt) or ""
        said = [Text(narration.result(scene.net), tone(scene.net))] if scene.over else []
        match prompt.ask:
            case AskPlay(legal=legal) as ask:
                offers = [Offer(KEYS[action], narration.label(action, ask)) for action in legal]
                question = question or narration.ruled_out(prompt)
                return Text(question, GOLD), [*offers, Offer("?", "Hint")]
            case AskCount(asked):
                said = said if asked.kind == "running" else []  # The true count's is too long.
                said.append(self._entry.after(question))
                offers = [Offer("enter", "Answer"), Offer("escape", "Skip")]
            case AskBuyIn(amount):
                said.append(Text("You are broke"))
                offers = [Offer("y", f"New bankroll of {money(amount)}"), Offer("n", "Leave")]
            case AskBet() if self._entry.text:
                said = [self._entry.after("Your bet: $", "")]
                offers = [Offer("enter", f"Deal ${self._entry.text}"), Offer("escape", "Cancel")]
            case AskBet(new_shoe=new_shoe, leaves_shoes=leaves_shoes):
                if prompt.settings.rules != scene.rules:
                    said.append(Text("New rules next"))
                if new_shoe:
                    said.append(Text(shoe_news(new_shoe)))
                if not scene.over:
                    said.append(Text(f"Your bet: {narration.stake_words(prompt.stake)}"))
                offers = [
                    Offer("enter", f"Deal {money(prompt.stake.total)}"),
                    Offer("0-9", "Bet"),
                    Offer("up", "More"),
                    Offer("down", "Less"),
                    Offer("left"),
                    Offer("right", "Spots"),
                    *([Offer("n", "New shoe")] if leaves_shoes else []),
                ]
        return Text(" · ").join(said), offers

    def _show_remarks(self) -> None:
        """Tells one remark in full, under a line for each of the round's other mistakes."""
        prompt, settings = self._prompt, self._prompt.settings
        said = [(about, remark) for about in prompt.remarks if (remark := coaching.remark(about))]
        misplays = [pair for pair in said if isinstance(pair[0], Verdict) and pair[0].mistake]
        fresh = [pair for pair in said[-1:] if isinstance(pair[0], Hint | CountMark)]
        tally = coaching.tally(prompt.coach.score) if settings.coach else ""
        idle = coaching.judging(settings)
        about: Judgement | None = None
        remark = Remark("plain", idle)
        if self._notice:
            remark = self._notice
        elif settings.coach and prompt.coach.behind and not prompt.coach.warm and not fresh:
            remark = Remark("hint", coaching.warming_up(settings.target))
        elif said:
            about, remark = (fresh or misplays or said)[-1]
        others = [
            BriefMistake(other.headline, coaching.brief(judged))
            for judged, other in said
            if other.mood == "wrong" and judged is not about
        ]
        charted = isinstance(about, Hint) or remark.mood == "wrong"
        evaluation = about.evaluation if isinstance(about, Hint | Verdict) and charted else None
        self._coach.tell(remark._replace(figures=remark.figures or tally), evaluation, others)


def _moves_a_card(scene: Scene) -> bool:
    moved = isinstance(scene.event, Acted) and scene.event.action in (Action.SPLIT, Action.SWITCH)
    return moved or isinstance(scene.event, PlayerDrew | DealerDrew | HoleShown)
