"""The coach: has every decision priced, saves the prices, and sums a sitting up."""

from collections import deque
from concurrent.futures import Future, wait
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from twentyone.coach.decision import Appraisal, Decision, Position, Standard, Verdict
from twentyone.coach.record import Record
from twentyone.coach.solver import Solver
from twentyone.game.cards import Composition
from twentyone.game.plays import Action
from twentyone.game.rules import Rules

DEAREST = 3


class Score(NamedTuple):
    priced: int = 0
    mistakes: int = 0
    cost: float = 0.0


@dataclass(frozen=True)
class Split:
    """A result in three parts, in whole cents, that add up to it exactly."""

    house_edge: Fraction
    mistakes: Fraction
    luck: Fraction


@dataclass(frozen=True)
class Summary:
    """A sitting. `split` is `None` if the solver has not caught up with it."""

    rounds: int
    wagered: Fraction
    net: Fraction
    decisions: int
    mistakes: int
    unpriced: int
    split: Split | None
    dearest: tuple[Verdict, ...]


class Coach:
    """Prices decisions whether or not it `speaks`, so that the record is whole either way."""

    def __init__(
        self, record: Record, solver: Solver, standard: Standard, *, speaks: bool = True
    ) -> None:
        self.standard = standard
        self.speaks = speaks
        self._trouble: str | None = None
        self._record = record
        self._solver = solver
        self._left_over: list[tuple[Decision, Future[Appraisal]]] | None = None
        self._pending: deque[tuple[Decision, Future[Appraisal]]] = deque()
        self.score = Score()
        self._dearest: list[Verdict] = []
        self._decisions = self._rounds = 0
        self._net = Fraction(0)
        self._wagers: dict[tuple[Rules, str, Composition | None], Fraction] = {}
        self._edges: dict[tuple[Rules, str, Composition | None], Future[float]] = {}

    @property
    def behind(self) -> bool:
        """Whether some decision is still waiting for its price."""
        return bool(self._pending)

    @property
    def warm(self) -> bool:
        """Whether the solver has loaded, so that its answers come at once."""
        first = next(iter(self._edges.values()), None)
        return first is None or first.done()

    def take_trouble(self) -> str | None:
        trouble, self._trouble = self._trouble, None
        return trouble

    def warm_up(self, rules: Rules) -> None:
        """Starts the solver on these rules, and on what earlier games left unpriced."""
        if self._solver.in_background:
            self._edge((rules, "basic", None))
        if self._left_over is None:
            self._left_over = [(old, self._appraise(old)) for old in self._record.unpriced()]

    def hint(self, position: Position) -> Future[Appraisal]:
        return self._solver.submit("judge.appraise", position, self.standard)

    def watch(self, decision: Decision) -> None:
        self._decisions += 1
        self._pending.append((decision, self._appraise(decision)))

    def settle(
        self, rules: Rules, bet: Fraction, net: Fraction, opening: Composition | None
    ) -> None:
        """Notes a finished round, whose bet was made with `opening` unseen."""
        self._rounds += 1
        self._net += net
        basis = self.standard.basis
        game = (rules, basis, None if basis == "basic" else opening)
        self._wagers[game] = self._wagers.get(game, Fraction(0)) + bet
        if self.speaks:
            self._edge(game)

    def collect(self, patience: float | None = 0) -> list[Verdict]:
        """The new verdicts, in order, after waiting that many seconds (`None`: until done)."""
        if self._pending:
            wait([self._pending[-1][1]], patience)
        done = []
        while self._pending and self._pending[0][1].done():
            done.append(self._pending.popleft())
        verdicts = self._save(done)
        mistakes = [verdict for verdict in verdicts if verdict.mistake]
        self.score = Score(
            self.score.priced + len(verdicts),
            self.score.mistakes + len(mistakes),
            self.score.cost + sum(verdict.cost for verdict in mistakes),
        )
        self._dearest = _dearest(self._dearest + mistakes)
        if self._left_over and self._left_over[-1][1].done():
            self._save(self._left_over)
            self._left_over = []
        return verdicts

    def summary(self, patience: float | None = 0) -> Summary:
        """Call `collect` first for any verdicts that should still be told."""
        edges = {game: self._edge(game) for game in self._wagers} if self.speaks else {}
        waited: list[Future[Any]] = [*edges.values(), *(price for _, price in self._pending)]
        wait(waited, patience)
        self.collect()
        unpriced = self._decisions - self.score.priced
        known = all(edge.done() and not edge.exception() for edge in edges.values())
        split = None
        if self.speaks and known and not unpriced:
            edge = _cents(sum(edges[game].result() * bet for game, bet in self._wagers.items()))
            mistakes = -_cents(self.score.cost)
            split = Split(edge, mistakes, _cents(self._net) - edge - mistakes)
        return Summary(
            self._rounds,
            sum(self._wagers.values(), Fraction(0)),
            _cents(self._net),
            self._decisions,
            self.score.mistakes,
            unpriced,
            split,
            tuple(self._dearest),
        )

    def _appraise(self, decision: Decision) -> Future[Appraisal]:
        return self._solver.submit("judge.appraise", decision.position, decision.standard)

    def _edge(self, game: tuple[Rules, str, Composition | None]) -> Future[float]:
        if game not in self._edges:
            self._edges[game] = self._solver.submit("judge.expectation", *game)
        return self._edges[game]

    def _save(self, done: list[tuple[Decision, Future[Appraisal]]]) -> list[Verdict]:
        verdicts = []
        for decision, appraisal in done:
            if error := appraisal.exception():
                self._trouble = f"The coach could not price a decision: {error}."
            else:
                verdicts.append(Verdict(decision, appraisal.result()))
        self._record.price(verdicts)
        return verdicts


def _dearest(mistakes: list[Verdict]) -> list[Verdict]:
    """The dearest few, with a mistake that was repeated only where it cost most."""
    kinds: dict[tuple[str, int, Action], Verdict] = {}
    for verdict in sorted(mistakes, key=lambda verdict: -verdict.cost):
        position = verdict.decision.position
        kinds.setdefault((position.cell, position.up, verdict.decision.action), verdict)
    return list(kinds.values())[:DEAREST]


def _cents(amount: float | Fraction) -> Fraction:
    return Fraction(round(Fraction(amount) * 100), 100)
