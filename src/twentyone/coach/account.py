"""The account of one visit to the table: what was bet and won, and where the result came from."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from twentyone.coach.counting import BetCheck, CountMark
from twentyone.coach.decision import Verdict
from twentyone.game.plays import Action
from twentyone.game.shown import Shown
from twentyone.text.numbers import whole_cents

DEAREST = 3


class Accuracy(NamedTuple):
    priced: int = 0
    mistakes: int = 0
    cost: float = 0.0


class Marks(NamedTuple):
    asked: int = 0
    wrong: int = 0

    def plus(self, correct: bool) -> "Marks":
        return Marks(self.asked + 1, self.wrong + (not correct))


@dataclass(frozen=True)
class Breakdown:
    """A result in parts, in whole cents, that add up to it exactly.

    `side_bets` is what those were expected to win; how they fell is part of `luck`.
    """

    house_edge: Fraction
    mistakes: Fraction
    side_bets: Fraction
    luck: Fraction


@dataclass(frozen=True)
class VisitSummary:
    """`net` includes `side_net`. `breakdown` is `None` if the solver has not caught up."""

    rounds: int
    wagered: Fraction
    net: Fraction
    side_wagered: Fraction
    side_net: Fraction
    decisions: int
    mistakes: int
    unpriced: int
    breakdown: Breakdown | None
    dearest: tuple[Verdict, ...]
    counts: Marks
    bets: Marks
    bankroll: Fraction
    in_play: bool
    coached: bool
    saved: bool


class Account:
    def __init__(self) -> None:
        self.rounds = self.decisions = 0
        self.wagered = self.net = self.side_wagered = self.side_net = Fraction(0)
        self.score = Accuracy()
        self.counts = self.bets = Marks()
        self.dearest: tuple[Verdict, ...] = ()
        self._edge = self._side_edge = 0.0
        self._wagers_priced = Fraction(0)

    def settle(self, bet: Fraction, net: Fraction, side_bet: Fraction, side_net: Fraction) -> None:
        self.rounds += 1
        self.wagered += bet
        self.net += net
        self.side_wagered += side_bet
        self.side_net += side_net

    def expect(self, wager: Fraction, ev: float, *, on_the_side: bool = False) -> None:
        """Notes the EV per unit of a wager that has been settled."""
        self._wagers_priced += wager
        if on_the_side:
            self._side_edge += ev * float(wager)
        else:
            self._edge += ev * float(wager)

    def note(self, judged: Verdict | CountMark | BetCheck) -> None:
        match judged:
            case Verdict(mistake=mistake):
                priced, mistakes, cost = self.score
                self.score = Accuracy(priced + 1, mistakes + mistake, cost + judged.cost)
                if mistake:
                    self.dearest = dearest([*self.dearest, judged])
            case CountMark(correct=correct):
                self.counts = self.counts.plus(correct)
            case BetCheck(correct=correct):
                self.bets = self.bets.plus(correct)

    def summary(
        self, bankroll: Fraction, *, in_play: bool, coached: bool, saved: bool
    ) -> VisitSummary:
        net, unpriced = whole_cents(self.net), self.decisions - self.score.priced
        breakdown = None
        if not unpriced and self._wagers_priced == self.wagered + self.side_wagered:
            parts = (
                whole_cents(self._edge),
                -whole_cents(self.score.cost),
                whole_cents(self._side_edge),
            )
            breakdown = Breakdown(*parts, net - sum(parts))
        return VisitSummary(
            rounds=self.rounds,
            wagered=self.wagered,
            net=net,
            side_wagered=self.side_wagered,
            side_net=self.side_net,
            decisions=self.decisions,
            mistakes=self.score.mistakes,
            unpriced=unpriced,
            breakdown=breakdown,
            dearest=self.dearest,
            counts=self.counts,
            bets=self.bets,
            bankroll=bankroll,
            in_play=in_play,
            coached=coached,
            saved=saved,
        )


def dearest(mistakes: Iterable[Verdict]) -> tuple[Verdict, ...]:
    """The dearest few, with a mistake that was repeated only where it cost most."""
    kinds: dict[tuple[str, Shown, Action], Verdict] = {}
    for verdict in sorted(mistakes, key=lambda verdict: -verdict.cost):
        position = verdict.decision.position
        kinds.setdefault((*position.place, verdict.decision.action), verdict)
    return tuple(kinds.values())[:DEAREST]
