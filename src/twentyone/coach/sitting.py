"""One visit to the table, with no screen: what the plain and the full-screen game both drive."""

import random
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import cast

from twentyone.coach import counting, wording
from twentyone.coach.coach import Coach
from twentyone.coach.counting import COUNTINGS, Counting, NumberQuestion
from twentyone.coach.decision import BASES, Appraisal, Standard
from twentyone.coach.record import FIRST_BANKROLL, Record
from twentyone.coach.scene import Scene
from twentyone.coach.solver import Solver
from twentyone.coach.table import Table
from twentyone.game.cards import Cards, Composition
from twentyone.game.errors import IllegalActionError
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.strategy.chart import Chart
from twentyone.text.errors import one_of

ROUNDS_BETWEEN_QUESTIONS = (3, 7)


@dataclass(frozen=True)
class Settings:
    """What the player may change without leaving. Refuses counting with an infinite deck."""

    rules: Rules = field(default_factory=Rules)
    standard: Standard = field(default_factory=Standard)
    coach: bool = True
    counting: Counting = "hide"

    def __post_init__(self) -> None:
        if self.counting != "hide" or self.standard.basis == "count":
            self.rules.finite_decks("counting")

    def coached(self, how: str) -> "Settings":
        """With the coach "on", "off", or judging on one of `BASES`."""
        how = one_of("coach", how, ["on", "off", *BASES])
        basis = next((basis for basis in BASES if basis == how), self.standard.basis)
        return replace(self, coach=how != "off", standard=replace(self.standard, basis=basis))

    def counted(self, how: str) -> "Settings":
        return replace(self, counting=cast(Counting, one_of("counting", how, COUNTINGS)))


class Sitting:
    """With a `bankroll` the player starts afresh with that much, and is offered it when broke."""

    def __init__(
        self,
        settings: Settings,
        record: Record,
        solver: Solver,
        *,
        seed: int | None = None,
        bankroll: Fraction | None = None,
        on_top: Cards = (),
    ) -> None:
        self.settings = settings
        self.record = record
        self.fresh_bankroll = bankroll or FIRST_BANKROLL
        self.table = Table(settings.rules, record, seed, on_top)
        if bankroll is not None:
            # A bet that was left on the table comes out of it, so that it is not undone.
            self.table.new_bankroll(max(Fraction(0), bankroll - record.left_on_the_table()))
        self.coach = Coach(record, solver, settings.standard, speaks=settings.coach)
        self._random = random.Random(seed)
        self._until_question = self._random.randint(*ROUNDS_BETWEEN_QUESTIONS)
        self._hinted = False
        self._solver = solver

    def change(self, settings: Settings) -> None:
        self.settings = settings
        self.table.change_rules(settings.rules)
        self.coach.standard, self.coach.speaks = settings.standard, settings.coach

    def chart(self, rules: Rules) -> Future[Chart]:
        return self._solver.submit("judge.basic_chart", rules)

    def deal(self) -> list[Scene]:
        return self._noted(self.table.deal())

    def act(self, action: Action) -> list[Scene]:
        decision, scenes = self.table.act(action, self.settings.standard, hinted=self._hinted)
        self._hinted = False
        if self.settings.coach or self.record.saving:
            self.coach.watch(decision)
        return self._noted(scenes)

    def hint(self) -> Future[Appraisal]:
        position = self.table.position
        if position is None:
            raise IllegalActionError("there is no hand to give a hint on")
        self._hinted = True
        return self.coach.hint(position)

    def count_line(self, rules: Rules, unseen: Composition | None) -> str:
        """The count, or "" unless it is to be shown."""
        if self.settings.counting != "show" or unseen is None:
            return ""
        decks = rules.finite_decks("counting")
        return counting.count_line(self.settings.standard.count, unseen, decks)

    def questions(self) -> list[NumberQuestion]:
        """What to ask about the count before the next bet: mostly nothing."""
        table, count = self.table, self.settings.standard.count
        due = self.settings.counting == "ask" and self._until_question <= 0
        if not due or table.position or table.shuffled or table.unseen is None:
            return []
        self._until_question = self._random.randint(*ROUNDS_BETWEEN_QUESTIONS)
        running = count.running(table.unseen, table.rules.finite_decks("counting"))
        true = [counting.true_question(count, running, sum(table.unseen))] if count.balanced else []
        return [counting.running_question(running), *true]

    def mark(self, question: NumberQuestion, reply: str) -> tuple[bool, str]:
        """Whether the reply is right, and what to say. Raises `InputError` if it is no number."""
        answer = question.mark(reply)
        self.record.add_answer(self.table.rules, answer)
        return answer.correct, question.feedback(answer)

    def take_warning(self) -> str | None:
        """Any trouble that the player has not been told of."""
        return self.record.take_warning() or self.coach.take_trouble()

    def farewell(self, patience: float | None) -> list[str]:
        """Sums the sitting up, after waiting at most that many seconds for the solver."""
        saved = self.record.saving
        summary = self.coach.summary(patience)
        lines = wording.farewell(
            summary, self.table.bankroll, saved=saved, coached=self.settings.coach
        )
        if self.table.position and saved:
            lines.append("Your bet stays on the table, and the round resumes next time.")
        return lines

    def _noted(self, scenes: list[Scene]) -> list[Scene]:
        last = scenes[-1]
        if last.over:
            self.coach.settle(last.rules, last.bet, last.net, self.table.opening)
            self._until_question -= 1
        return scenes
