"""The drills, with no screen: what the plain and the full-screen trainer both drive."""

import random
from concurrent.futures import Future
from dataclasses import dataclass, replace
from fractions import Fraction
from heapq import nlargest

from twentyone.coach import number_question as counting
from twentyone.coach import wording
from twentyone.coach.coach import DEAREST
from twentyone.coach.decision import Answer, Appraisal, Flashcard, Standard
from twentyone.coach.memory import Item, Memory
from twentyone.coach.number_question import NumberQuestion
from twentyone.coach.record import Record
from twentyone.coach.solver import Solver
from twentyone.game.cards import DECK, Card
from twentyone.game.plays import Action, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.shoe import Shoe
from twentyone.report.figures import signed_count
from twentyone.strategy.chart import Chart
from twentyone.text.errors import InputError

DRILLS = {
    "basic": "Basic strategy",
    "hard": "Hard totals",
    "soft": "Soft totals",
    "pairs": "Pairs",
    "count": "Keeping the count",
    "true-count": "True count",
    "indices": "Index plays",
}
ABOUT_THE_COUNT = ("count", "true-count", "indices")
EXAMPLE_BET = Fraction(10)
LARGEST_TRUE_COUNT = 7
SLOWEST, FASTEST = 0.25, 10
"""Cards a second."""

_ROW_KINDS = {"hard": "hard", "soft": "soft", "pairs": "pair"}


@dataclass(frozen=True)
class PlayQuestion:
    """What to do with `cards` against `up`."""

    topic: str
    cards: tuple[Card, ...]
    up: Card
    appraisal: Appraisal

    @property
    def legal(self) -> frozenset[Action]:
        return self.appraisal.position.legal

    @property
    def prompt(self) -> str:
        position, count = self.appraisal.position, self.appraisal.count
        text = wording.situation(position).capitalize()
        text += "." if count is None else f", at a count of {signed_count(count)}."
        if Action.DECLINE in self.legal:
            text += " Insurance?" if position.about_insurance else " Surrender before the peek?"
        elif (
            Action.SURRENDER in legal_plays(position.hand, position.up, position.rules) - self.legal
        ):
            text += " Surrender is not on offer."
        return text


@dataclass(frozen=True)
class CountQuestion:
    """`question`, after `cards` have been shown one by one and `preamble` said before them."""

    question: NumberQuestion
    cards: tuple[Card, ...] = ()
    preamble: str = ""


class Trainer:
    """Asks the questions of one drill at a time, marks the answers, and remembers them."""

    def __init__(
        self,
        rules: Rules,
        standard: Standard,
        record: Record,
        solver: Solver,
        *,
        seed: int | None = None,
        run_length: int = 10,
    ) -> None:
        self.rules = rules
        self.record = record
        self.count = standard.count
        self.drill = "basic"
        self.asked = self.right = self.streak = 0
        self._standard = standard
        self._solver = solver
        self._run_length = run_length
        self._random = random.Random(seed)
        self._memory = Memory()
        self._cards: Future[list[Flashcard]] | None = None
        self._last_topic: str | None = None
        self._shoe = Shoe(rules, self._random.getrandbits(64))
        self._misses: dict[str, float] = {}

    def start(self, drill: str) -> None:
        """Turns to one of `DRILLS`. Refuses one that makes no sense for these rules or count."""
        if drill in ABOUT_THE_COUNT:
            self.rules.finite_decks("counting")
        if drill == "true-count" and not self.count.balanced:
            raise InputError(f"{self.count} is unbalanced, so it has no true count")
        if drill == "indices":
            standard = replace(self._standard, basis="count")
            self._cards = self._solver.submit("flashcards.index_cards", self.rules, standard)
        elif drill in ABOUT_THE_COUNT:
            self._cards = None
        else:
            self._cards = self._solver.submit("flashcards.chart_cards", self.rules)
        self.drill = drill
        self._memory = Memory(self.record.history(self._saved_as))
        self._shoe.shuffle()

    @property
    def ready(self) -> bool:
        """Whether `ask` can answer without waiting for the solver."""
        return self._cards is None or self._cards.done()

    @property
    def score(self) -> str:
        return f"{self.right:,} right of {self.asked:,}"

    def chart(self) -> Future[Chart]:
        return self._solver.submit("judge.basic_chart", self.rules)

    def ask(self) -> PlayQuestion | CountQuestion:
        if self._cards is not None:
            return self._play_question(self._cards.result())
        return self._run_of_cards() if self.drill == "count" else self._conversion()

    def mark_play(self, question: PlayQuestion, action: Action) -> tuple[bool, str, str]:
        """Whether the action is right, a headline, and the explanation."""
        appraisal = question.appraisal
        correct, best = appraisal.allows(action), appraisal.best
        cost = 0.0 if correct else appraisal.loss(action)
        asked = f"{appraisal.position.hand}: {question.prompt}"
        self._note(Answer(self._saved_as, question.topic, asked, action, best, correct, cost))
        if correct:
            headline = f"{wording.deed(appraisal.position, action)} is right."
            return True, headline, wording.reason(appraisal, EXAMPLE_BET)
        headline = wording.price(appraisal, action, EXAMPLE_BET)
        self._misses[wording.lesson(appraisal, action, EXAMPLE_BET)] = cost
        return False, headline, wording.reason(appraisal, EXAMPLE_BET, action)

    def mark_number(self, asked: CountQuestion, reply: str) -> tuple[bool, str]:
        """Whether the reply is right, and what to say. Raises `InputError` if it is no number."""
        answer = asked.question.mark(reply)
        self._note(answer)
        return answer.correct, asked.question.feedback(answer)

    def farewell(self) -> list[str]:
        dearest = nlargest(DEAREST, self._misses, self._misses.__getitem__)
        return [f"You got {self.score}.", *wording.dearest(dearest)]

    @property
    def _saved_as(self) -> str:
        return self.drill if self.drill in ABOUT_THE_COUNT else "basic"

    def _note(self, answer: Answer) -> None:
        self.record.add_answer(self.rules, answer)
        self._memory.note(answer.topic, answer.correct, answer.cost)
        self.asked += 1
        self.right += answer.correct
        self.streak = self.streak + 1 if answer.correct else 0

    def _choose(self, items: list[Item]) -> int:
        place = self._memory.choose(items, self._random, self._last_topic)
        self._last_topic = items[place].topic
        return place

    def _play_question(self, cards: list[Flashcard]) -> PlayQuestion:
        if kind := _ROW_KINDS.get(self.drill):
            cards = [card for card in cards if card.appraisal.position.row.kind == kind]
        if not cards:
            raise InputError(f"these rules leave nothing to ask in the drill '{self.drill}'")
        card = cards[self._choose([item_for(card) for card in cards])]
        position = card.appraisal.position
        shown = [self._card_worth(value) for value in position.hand.values]
        self._random.shuffle(shown)
        return PlayQuestion(card.topic, tuple(shown), self._card_worth(position.up), card.appraisal)

    def _card_worth(self, value: int) -> Card:
        return self._random.choice([card for card in DECK if card.value == value])

    def _run_of_cards(self) -> CountQuestion:
        """The count goes on from run to run, until the shoe has too few cards for another."""
        shoe, decks = self._shoe, self.rules.finite_decks("counting")
        length = min(self._run_length, decks * len(DECK) - 1)
        if len(shoe.dealt) + length >= decks * len(DECK):
            shoe.shuffle()
        opening = "Count on from" if shoe.dealt else "A new shoe: count from"
        preamble = f"{opening} {signed_count(self._running(decks))}."
        cards = tuple(shoe.draw() for _ in range(length))
        return CountQuestion(counting.running_question(self._running(decks)), cards, preamble)

    def _running(self, decks: int) -> Fraction:
        return self.count.running(self._shoe.remaining or (), decks)

    def _conversion(self) -> CountQuestion:
        half_deck, decks = len(DECK) // 2, self.rules.finite_decks("counting")
        cases = [(sign, half * half_deck) for sign in (1, -1) for half in range(1, 2 * decks + 1)]
        items = [Item(counting.true_topic(Fraction(sign), unseen)) for sign, unseen in cases]
        sign, unseen = cases[self._choose(items)]
        largest = LARGEST_TRUE_COUNT * unseen // len(DECK)
        running = Fraction(sign * self._random.randint(1, largest))
        return CountQuestion(counting.true_question(self.count, running, unseen))


def item_for(card: Flashcard) -> Item:
    """The card as `Memory` weighs it: the likeliest error is the next best play."""
    appraisal = card.appraisal
    errors = (appraisal.loss(action) for action in appraisal.ev if action is not appraisal.best)
    return Item(card.topic, card.chance, min(errors))
