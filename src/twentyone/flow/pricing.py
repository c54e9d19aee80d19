"""Has a worker price the player's choices, and saves the prices as they come."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, TypeVar

from twentyone.coach import judge
from twentyone.coach.account import Account
from twentyone.coach.decision import (
    Decision,
    Evaluation,
    Position,
    SideBetVerdict,
    TargetStrategy,
    Verdict,
)
from twentyone.flow.prompts import Hint, Judgement, Notice
from twentyone.flow.worker import InlineWorker, Worker
from twentyone.game.cards import Card, composition
from twentyone.game.round import Round
from twentyone.game.rules import Rules
from twentyone.game.seats import Wager
from twentyone.record.entries import Price
from twentyone.record.record import Record
from twentyone.record.saved_round import SavedRound
from twentyone.strategy.chart import Chart
from twentyone.strategy.switching import Switching
from twentyone.study.chart import StrategyChart, basic_strategy, chart_for
from twentyone.study.switching import switching_for
from twentyone.text.errors import TwentyoneError

Made = TypeVar("Made")


class _Job(NamedTuple):
    """`finish` takes the worker's answer. Nobody waits for a job whose result is not `shown`."""

    future: Future[Any]
    finish: Callable[[Any], Judgement | None]
    shown: bool = True


class Pricing:
    """Never waits for the solver: `collect` gives what it has answered."""

    def __init__(self, record: Record, worker: Worker) -> None:
        self.account = Account()
        self._record = record
        self._worker = worker
        self._jobs: deque[_Job] = deque()
        self._made: dict[tuple[object, Rules], Future[Any]] = {}
        self._warmed: dict[tuple[Rules, TargetStrategy], Future[None]] = {}
        self._side_prices: list[tuple[Fraction, Future[float]]] = []
        self._side_verdicts: dict[str, SideBetVerdict] = {}
        self._hint: _Job | None = None
        self._seen_left_over = False

    def awaited(self, *, everything: bool = False) -> list[Future[Any]]:
        return [job.future for job in self._jobs if job.shown or everything]

    def chart(self, rules: Rules) -> Future[Chart]:
        return self._once(chart_for, rules)

    def basic_strategy(self, rules: Rules) -> Future[StrategyChart]:
        return self._once(basic_strategy, rules)

    def switching(self, rules: Rules) -> Future[Switching]:
        return self._once(switching_for, rules)

    def _once(self, make: Callable[[Rules], Made], rules: Rules) -> Future[Made]:
        known = self._made.get((make, rules))
        if known is None or (known.done() and known.exception()):
            self._made[make, rules] = self._worker.submit(make, rules)
        return self._made[make, rules]

    def is_warm(self, rules: Rules, target: TargetStrategy) -> bool:
        warming = self._warmed.get((rules, target))
        return warming.done() if warming else isinstance(self._worker, InlineWorker)

    def warm_up(self, rules: Rules, target: TargetStrategy) -> None:
        """Starts the solver on this game, and on what earlier games left unpriced."""
        if not isinstance(self._worker, InlineWorker) and (rules, target) not in self._warmed:
            self.chart(rules)
            self._warmed[rules, target] = self._worker.submit(judge.prepare, rules, target)
        self.take_up_left_over()

    def take_up_left_over(self) -> None:
        if not self._seen_left_over:
            self._seen_left_over = True
            if left_over := self._record.unpriced():
                prices = self._worker.submit(_prices, left_over)
                self._jobs.append(_Job(prices, self._record.price, shown=False))
            for round_id, seat, rules, side_bet in self._record.unpriced_side_bets():
                ev = self._worker.submit(judge.side_bet_expectation, side_bet, rules, None)
                save = partial(self._record.price_side_bet, round_id, seat, side_bet.name)
                self._jobs.append(_Job(ev, save, shown=False))

    def hint(self, position: Position, target: TargetStrategy, bet: Fraction) -> None:
        if self._hint not in self._jobs:
            evaluation = self._worker.submit(judge.evaluate, position, target)
            self._hint = _Job(evaluation, partial(Hint, bet=bet))
            self._jobs.append(self._hint)

    def drop_hint(self) -> None:
        """One that has not come by the time that the player acts is of no use."""
        if self._hint and self._hint in self._jobs:
            self._jobs.remove(self._hint)

    def watch(self, decision: Decision) -> None:
        def finish(evaluation: Evaluation) -> Verdict:
            verdict = Verdict(decision, evaluation)
            self._record.price([_price(verdict)])
            self.account.note(verdict)
            return verdict

        self.account.decisions += 1
        evaluation = self._worker.submit(judge.evaluate, decision.position, decision.target)
        self._jobs.append(_Job(evaluation, finish))

    def watch_side_bets(self, saved: SavedRound, target: TargetStrategy) -> None:
        """A side bet's price is told only when it has changed."""
        seats: dict[Wager, list[int]] = {}
        for place, seat in enumerate(saved.seats):
            for wager in seat.side_bets:
                seats.setdefault(wager, []).append(place)
        left = _cards_left(saved, target) if seats else None

        def finish(name: str, stake: Fraction, places: list[int], ev: float) -> Judgement | None:
            for place in places:
                self._record.price_side_bet(saved.id or 0, place, name, ev)
            verdict = SideBetVerdict(name, stake, ev, live=left is not None)
            last, self._side_verdicts[name] = self._side_verdicts.get(name), verdict
            return None if verdict == last else verdict

        self._side_prices = []
        for (side_bet, each), places in seats.items():
            stake = Fraction(each) * len(places)
            ev = self._worker.submit(judge.side_bet_expectation, side_bet, saved.rules, left)
            self._side_prices.append((stake, ev))
            self._jobs.append(_Job(ev, partial(finish, side_bet.name, stake, places)))

    def settle(self, saved: SavedRound, game: Round, target: TargetStrategy) -> None:
        bet = sum(saved.own_bets, Fraction(0))
        on_the_side = sum((stake for stake, _ in self._side_prices), Fraction(0))
        self.account.settle(bet, game.net, on_the_side, game.side_net)
        for stake, price in self._side_prices:
            expect = partial(self.account.expect, stake, on_the_side=True)
            self._jobs.append(_Job(price, expect, shown=False))

        def finish(ev: float) -> None:
            self.account.expect(bet, ev)
            if target.basis != "basic":
                self._record.price_round(saved.id or 0, ev)

        left = _cards_left(saved, target)
        unseen = composition(card.value for card in left.elements()) if left else None
        edge = self._worker.submit(judge.expectation, saved.rules, target.basis, unseen)
        self._jobs.append(_Job(edge, finish, shown=False))

    def collect(self) -> list[Judgement | Notice]:
        told: list[Judgement | Notice | None] = []
        while self._jobs and self._jobs[0].future.done():
            future, finish, _ = self._jobs.popleft()
            error = future.exception()
            told.append(Notice("unpriced", str(error)) if error else finish(future.result()))
        return [update for update in told if update]


def price_left_over(record: Record) -> None:
    """Prices the decisions and side bets of games that ended before the solver had answered."""
    pricing = Pricing(record, InlineWorker())
    pricing.take_up_left_over()
    pricing.collect()


def _prices(decisions: Iterable[Decision]) -> list[Price]:
    """One that cannot be priced stays unpriced, and does not hold up the others."""
    prices = []
    for made in decisions:
        with suppress(TwentyoneError):
            prices.append(_price(Verdict(made, judge.evaluate(made.position, made.target))))
    return prices


def _price(verdict: Verdict) -> Price:
    decision = verdict.decision
    best = verdict.evaluation.best if verdict.mistake else decision.action
    return Price(decision.round_id, decision.turn, best, verdict.cost)


def _cards_left(saved: SavedRound, target: TargetStrategy) -> Counter[Card] | None:
    """The shoe that the bets were made on, for a player who is judged by it."""
    rules = saved.rules
    if not target.watches_the_shoe or rules.decks == "infinite" or not saved.discards:
        return None
    return Counter(rules.deck * rules.decks) - Counter(saved.discards)
