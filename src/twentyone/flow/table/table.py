"""The table as a state machine. Every front end is this loop, and knows nothing else of a round:

while True:
    for update in table.answer(ask(table.prompt())):
        show(update)
"""

from concurrent.futures import Future, wait
from dataclasses import replace
from fractions import Fraction
from typing import Any

from twentyone.coach import judge
from twentyone.coach.account import VisitSummary
from twentyone.coach.counting import BetCheck, CountMark
from twentyone.coach.decision import Decision, SideBetVerdict, Verdict
from twentyone.flow.marks import saved_mark
from twentyone.flow.pricing import Pricing
from twentyone.flow.prompts import (
    Ask,
    AskBet,
    AskBuyIn,
    AskCount,
    AskPlay,
    BuyIn,
    Change,
    CoachState,
    CountReply,
    Deal,
    Hint,
    Judgement,
    LeaveShoe,
    Notice,
    Place,
    Prompt,
    Reply,
    Skip,
    StaleAnswerError,
    Update,
    WantHint,
)
from twentyone.flow.remembered import plan_named, remember, remember_stake, remembered_stake
from twentyone.flow.scene import CountNow, Scene
from twentyone.flow.settings import Settings
from twentyone.flow.stake import FIRST_BET, MINIMUM_BET, Stake
from twentyone.flow.table.count_checks import CountChecks
from twentyone.flow.table.dealing import DealtRound, ShoeInPlay
from twentyone.flow.worker import Worker
from twentyone.game.cards import Cards
from twentyone.game.errors import IllegalActionError
from twentyone.game.events import Shuffled
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.side_bets import KINDS, read_side_bet
from twentyone.game.view import View
from twentyone.record.plans import saved_plans
from twentyone.record.record import FIRST_BANKROLL, Record
from twentyone.strategy.chart import mimic
from twentyone.strategy.count import Count
from twentyone.strategy.player import answer
from twentyone.strategy.wonging import Wonging
from twentyone.study.chart import StrategyChart
from twentyone.study.plan import Plan
from twentyone.text.errors import InputError, either
from twentyone.text.numbers import whole_cents

_WANTED = {
    AskBet: "place a bet and deal",
    AskCount: "give the count, or skip the question",
    AskBuyIn: "take a new bankroll",
}


class Table:
    """One visit to the table. It opens on any round left unfinished.

    With a `bankroll` the player starts afresh with that much, and is offered it when broke.
    `on_top` are the first cards to be dealt.
    """

    def __init__(
        self,
        settings: Settings,
        record: Record,
        worker: Worker,
        *,
        seed: int | None = None,
        bankroll: Fraction | None = None,
        on_top: Cards = (),
    ) -> None:
        self._settings = settings
        self._record = record
        self._fresh_bankroll = bankroll or FIRST_BANKROLL
        self._dealing = ShoeInPlay(settings.rules, record, seed, on_top)
        self._pricing = Pricing(record, worker)
        self._stake = remembered_stake(record).under(settings.rules)
        self._checks = CountChecks(self._dealing, seed)
        self._stood_in_for: Rules | None = None
        self._remarks: list[Judgement] = []
        self._untold: list[Update] = []
        self._turn = 0
        if bankroll is not None:
            # The bets of an unfinished round come out of it, so quitting cannot undo a loss.
            self._buy_in(max(Fraction(0), bankroll - record.left_on_the_table()))
        self._start_plan()
        self._check_indices()
        if not self._resume():
            self._tell_of_the_shoe()

    def prompt(self) -> Prompt:
        dealing, pricing, shown = self._dealing, self._pricing, self._shown
        bankroll, tray = self._record.bankroll, dealing.tray
        count = CountNow.of(dealing.counted(shown)) if shown and not dealing.in_play else None
        scene = Scene(dealing.rules, bankroll, tray, count)
        if dealing.latest:
            scene = dealing.latest.scene(shown)
        if dealing.in_play:
            tray, count = scene.tray, scene.count
        warm = pricing.is_warm(self._rules_in_force, self._settings.target)
        return Prompt(
            turn=self._turn,
            ask=self._ask(),
            scene=scene,
            settings=self._settings,
            stake=self._next_stake,
            bankroll=bankroll,
            tray=tray,
            count=count,
            coach=CoachState(warm, bool(pricing.awaited()), pricing.account.score),
            remarks=tuple(self._remarks),
            saving=self._record.saving,
        )

    def answer(self, reply: Reply, turn: int | None = None) -> tuple[Update, ...]:
        """What follows, and any news. A reply that is refused raises, and changes nothing.

        With the `turn` of the prompt that it answers, a reply that is sent twice acts once.
        """
        if turn not in (None, self._turn):
            raise StaleAnswerError("that has been answered already")
        match self._ask(), reply:
            case _, Change(settings, place):
                if place:
                    self._choose(self._placed(place, settings.rules))
                self._change(settings)
            case AskBet(), Deal() as deal:
                self._deal(deal)
            case AskBet(most=most), LeaveShoe():
                self._leave_shoe(most)
            case _, Place() as place if not isinstance(place, Deal):
                self._choose(self._placed(place))
            case AskPlay() as ask, Action() as action if action in ask.legal:
                self._act(ask, action)
            case AskPlay() as ask, WantHint():
                self._hint(ask)
            case AskCount(), CountReply(text):
                self._mark(self._checks.mark(text))
            case AskCount(), Skip():
                self._checks.skip()
            case AskBuyIn(amount), BuyIn():
                self._record.refresh()  # Another game may have won since.
                if self._is_broke:
                    self._buy_in(self._record.bankroll + amount)
            case ask, _:
                wanted = either(ask.legal) if isinstance(ask, AskPlay) else _WANTED[type(ask)]
                refused = reply if isinstance(reply, Action) else "do that"
                raise IllegalActionError(f"you cannot {refused} now: {wanted}")
        if isinstance(reply, Action | Deal | LeaveShoe | CountReply | Skip | BuyIn):
            self._turn += 1
        return self._news()

    def place(self, place: Place) -> None:
        """Sets the stake for this visit only, as flags do."""
        self._stake = self._placed(place)

    def news(self, patience: float | None = 0) -> tuple[Update, ...]:
        """What has not been told yet, after waiting at most that many seconds for the solver."""
        if awaited := self.awaited():
            wait([awaited], patience)
        return self._news()

    def awaited(self) -> Future[Any] | None:
        """The last of the coach's remarks that are still to come."""
        return next(reversed(self._pricing.awaited()), None)

    def warm_up(self) -> None:
        """Starts the solver before the first deal does."""
        self._pricing.warm_up(self._rules_in_force, self._settings.target)
        self.awaited_by_others()

    def awaited_by_others(self) -> list[Future[Any]]:
        """What the other players need from the solver, to play well."""
        rules, pricing = self._rules_in_force, self._pricing
        if not self._settings.players:
            return []
        return [pricing.chart(rules), *([pricing.switching(rules)] if rules.switch else [])]

    def plans(self) -> list[Plan]:
        return saved_plans(self._record)

    def plan_named(self, name: str | None) -> Plan | str | None:
        return plan_named(name, self._record)

    def chart(self) -> Future[StrategyChart]:
        """Basic strategy for the round in play, or for the next."""
        return self._pricing.basic_strategy(self._rules_in_force)

    def summary(self, patience: float | None = 0) -> VisitSummary:
        """The visit so far, after waiting at most that many seconds for the solver."""
        wait(self._pricing.awaited(everything=True), patience)
        self._collect()
        return self._pricing.account.summary(
            self._record.bankroll,
            in_play=bool(self._dealing.in_play),
            coached=self._settings.coach,
            saved=self._record.saving,
        )

    @property
    def _rules_in_force(self) -> Rules:
        in_play = self._dealing.in_play
        return in_play.game.rules if in_play else self._settings.rules

    @property
    def _shown(self) -> Count | None:
        return self._settings.target.count if self._settings.counting == "show" else None

    @property
    def _next_stake(self) -> Stake:
        return self._stake if self._dealing.in_play else self._stake.within(self._record.bankroll)

    @property
    def _is_broke(self) -> bool:
        return self._record.bankroll < MINIMUM_BET * self._stake.hands

    def _ask(self) -> Ask:
        bankroll = self._record.bankroll
        if in_play := self._dealing.in_play:
            return AskPlay.of(in_play.position(self._settings.target.count), in_play.game.view)
        if question := self._checks.question:
            return AskCount(question)
        if self._is_broke:
            return AskBuyIn(self._fresh_bankroll)
        new_shoe = self._shoe_notice() if self._dealing.is_new else None
        leaves_shoes = self._settings.condition(Wonging).leaves_shoes
        return AskBet(MINIMUM_BET, self._next_stake.largest_bet(bankroll), new_shoe, leaves_shoes)

    def _shoe_notice(self) -> Notice | None:
        """That the shoe is new, and for a counter where the count stands."""
        dealing, running = self._dealing, None
        if self._settings.counts_cards and self._rules_in_force.decks != "infinite":
            running = dealing.counted(self._settings.target.count).running
        if dealing.is_new:
            return Notice("shuffled" if dealing.shuffled else "new-shoe", running=running)
        return None if running is None else Notice("count", running=running)

    def _tell_of_the_shoe(self) -> None:
        if notice := self._shoe_notice():
            self._untold.append(notice)

    def _choose(self, stake: Stake) -> None:
        remember_stake(self._record, self._next_stake, stake)
        self._stake = stake

    def _fit_stake(self) -> None:
        stake = self._stake.under(self._settings.rules)
        if off := [KINDS[name].title for name in self._stake.side_bets.keys() - stake.side_bets]:
            self._untold.append(Notice("side-bet-off", " and ".join(sorted(off))))
        remember_stake(self._record, self._stake, stake)
        self._stake = stake

    def _placed(self, place: Place, rules: Rules | None = None) -> Stake:
        """Where no bet is given, it shrinks to make room for more spots or a side bet."""
        bankroll, rules = self._record.bankroll, rules or self._settings.rules
        stake = self._next_stake.changed(place.bet, place.spots, place.side_bets)
        for name in stake.side_bets.keys() - self._next_stake.side_bets:
            read_side_bet(name, rules)  # It refuses one that the game cannot have.
        stake = replace(stake, hands=rules.first_hands)
        if place.bet is None and not self._dealing.in_play:
            stake = stake.cut_to(bankroll)
        raised = stake.total > replace(self._next_stake, hands=stake.hands).total or isinstance(
            place, Deal
        )
        if raised and stake.total > bankroll and not self._dealing.in_play:
            staked = "the bet" if stake.total == stake.bet else "all the bets together"
            each = f" (a spot has {stake.hands} hands)" if stake.hands > 1 else ""
            raise InputError(f"{staked}{each} must be at most your bankroll")
        return stake

    def _resume(self) -> bool:
        if resumed := self._dealing.resume():
            self._untold.append(Notice("resumed"))
            self._remarks = []
            self._pricing.watch_side_bets(resumed.saved, self._settings.target)
            self._advance(resumed)
            self._tell_of_the_shoe()
        return bool(resumed)

    def _deal(self, deal: Deal) -> None:
        if self._resume():
            return
        settings, offered, stake = self._settings, self._next_stake, self._placed(deal)
        check = self._checks.check(stake.bets, stake.largest_bet(self._record.bankroll), settings)
        self.warm_up()
        dealt = self._dealing.deal(
            stake.seats(settings.rules, settings.players), self._play_for_others
        )
        remember_stake(self._record, offered, stake)
        self._stake, self._remarks = stake, []
        if check:
            self._mark(check)
        self._pricing.watch_side_bets(dealt.saved, settings.target)
        self._advance(dealt)

    def _leave_shoe(self, most: Fraction) -> None:
        """It is judged only by a plan that ever leaves a shoe."""
        judged = self._settings.condition(Wonging).leaves_shoes
        check = self._checks.check((), most, self._settings) if judged else None
        self._dealing.change_shoe()
        self._remarks = []
        if check:
            self._mark(check)
        self._tell_of_the_shoe()

    def _start_plan(self) -> None:
        """The first bet is the plan's smallest."""
        if plan := self._settings.plan:
            bet = max(MINIMUM_BET, whole_cents(plan.unit))
            self._stake = self._stake.changed(bet, plan.ramp.steps[0].spots)

    def _play_for_others(self, view: View) -> Action:
        """Until the solver has their chart, the other players do as the dealer must."""
        if Action.SWITCH in view.legal_actions:
            if _is_ready(switching := self._pricing.switching(view.rules)):
                return Action.SWITCH if switching.result().wanted(view) else Action.KEEP
        elif _is_ready(chart := self._pricing.chart(view.rules)):
            return answer(view, chart.result().choose)
        if self._stood_in_for != view.rules:
            self._stood_in_for = view.rules
            self._untold.append(Notice("stand-in"))
        return answer(view, mimic(view.rules).choose)

    def _act(self, ask: AskPlay, action: Action) -> None:
        dealt, target = self._dealing.in_play, self._settings.target
        assert dealt
        hinted = any(isinstance(remark, Hint) for remark in self._remarks)
        saved, position = dealt.saved, ask.position
        turn = len(saved.actions)
        decision = Decision(
            saved.id or 0, turn, position, target, action, ask.bet, hinted, ask.seat
        )
        self.warm_up()
        dealt.act(action, decision if position.is_choice else None, self._play_for_others)
        self._drop_hints()
        self._pricing.drop_hint()
        if position.is_choice:
            self._pricing.watch(decision)
        self._collect()
        self._advance(dealt)

    def _hint(self, ask: AskPlay) -> None:
        self.warm_up()
        self._drop_hints()
        self._pricing.hint(ask.position, self._settings.target, ask.bet)
        if not self._pricing.is_warm(ask.position.rules, self._settings.target):
            self._untold.append(Notice("warming"))

    def _drop_hints(self) -> None:
        self._remarks = [remark for remark in self._remarks if not isinstance(remark, Hint)]

    def _advance(self, dealt: DealtRound) -> None:
        scenes = dealt.new_scenes(self._shown)
        self._untold += scenes
        if dealt.game.over:
            self._pricing.settle(dealt.saved, dealt.game, self._settings.target)
            self._dealing.clear(dealt)
            self._checks.after_round(dealt.game.net - dealt.game.side_net, self._settings)
        if self._dealing.is_new or any(isinstance(scene.event, Shuffled) for scene in scenes):
            self._tell_of_the_shoe()

    def _mark(self, marked: CountMark | BetCheck) -> None:
        self._record.add_answer(self._settings.rules, saved_mark(marked))
        self._pricing.account.note(marked)
        self._remarks.append(marked)
        self._untold.append(marked)

    def _buy_in(self, amount: Fraction) -> None:
        self._record.new_bankroll(amount)
        self._stake = self._stake.capped(FIRST_BET)

    def _change(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        remember(self._record, before, settings)
        self._dealing.change_rules(settings.rules)
        self._fit_stake()
        if settings.plan != before.plan:
            self._start_plan()
        counter = settings.rules, settings.target.count, settings.counting
        if counter != (before.rules, before.target.count, before.counting):
            self._checks.skip()
        if self._dealing.latest is None:
            self._remarks = []
        count = settings.target.count
        new_count = not before.counts_cards or count.name != before.target.count.name
        new_shoe = settings.rules != before.rules and self._dealing.is_new
        if new_shoe or (settings.counts_cards and new_count):
            self._tell_of_the_shoe()
        if (settings.rules, settings.target) != (before.rules, before.target):
            self._check_indices()
        self.warm_up()

    def _check_indices(self) -> None:
        if note := judge.indices_note(self._settings.target, self._settings.rules):
            self._untold.append(Notice("indices", note))

    def _collect(self) -> None:
        for update in self._pricing.collect():
            if self._settings.coach or not isinstance(update, Verdict | SideBetVerdict):
                self._untold.append(update)
                if not isinstance(update, Notice):
                    self._remarks.append(update)

    def _news(self) -> tuple[Update, ...]:
        self._collect()
        if warning := self._record.take_warning():
            self._untold.append(Notice("unsaved", warning))
        told, self._untold = tuple(self._untold), []
        return told


def _is_ready(future: Future[Any]) -> bool:
    return future.done() and not future.exception()
