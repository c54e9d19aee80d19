"""The count at the table: showing it, and asking for it."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

from twentyone.coach.decision import Answer
from twentyone.game.cards import DECK, Composition
from twentyone.report.figures import signed_count
from twentyone.strategy.count import Count, read_count
from twentyone.text.numbers import number

Counting = Literal["hide", "show", "ask"]
COUNTINGS: tuple[Counting, ...] = get_args(Counting)

_ROUNDINGS = {"floor": "rounded down", "truncate": "rounded toward 0", "round": "rounded"}


@dataclass(frozen=True)
class NumberQuestion:
    """A question about the count. Any of `accepted` is right; `working` says why."""

    drill: str
    topic: str
    prompt: str
    accepted: tuple[Fraction | int, ...]
    working: str

    def mark(self, reply: str) -> Answer:
        """Raises `InputError` for a reply that is no number."""
        text = re.sub(r"(?<=[-−+]) +| +(?=½)", "", reply.strip()).replace("½", ".5")
        given = number("the answer", text.replace(",", ".") if text.endswith(",5") else text)
        expected = signed_count(self.accepted[0])
        return Answer(
            self.drill,
            self.topic,
            self.prompt,
            signed_count(given),
            expected,
            given in self.accepted,
        )

    def feedback(self, answer: Answer) -> str:
        return f"{'Right' if answer.correct else f'Not {answer.answer}'}. {self.working}"


def count_line(count: Count, unseen: Composition, decks: int) -> str:
    """Such as "running +4, true +1". An unbalanced count has no true count."""
    running = f"running {signed_count(count.running(unseen, decks))}"
    return f"{running}, true {signed_count(count.of(unseen, decks))}" if count.balanced else running


def running_question(running: Fraction) -> NumberQuestion:
    working = f"The running count is {signed_count(running)}."
    return NumberQuestion("count", "running", "What is the running count?", (running,), working)


def true_question(count: Count, running: Fraction, unseen_cards: int) -> NumberQuestion:
    """Gives the decks to the nearest half, as a player judges them; the exact answer passes too."""
    by_eye = read_count(count, "half" if count.deck_rounding == "exact" else None)
    decks, true = by_eye.divisor(unseen_cards), by_eye.true(running, unseen_cards)
    rounding = _ROUNDINGS[count.count_rounding]
    left = f"{float(decks):g} deck{'' if decks == 1 else 's'}"
    quotient = math.floor(running / decks * 100 + Fraction(1, 2)) / 100
    return NumberQuestion(
        "true-count",
        true_topic(running, unseen_cards),
        f"Running count {signed_count(running)}, {left} left. True count, {rounding}?",
        (true, count.true(running, unseen_cards)),
        f"{signed_count(running)} over {left} is {quotient:+g}, "
        f"so the true count is {signed_count(true)}.",
    )


def true_topic(running: Fraction, unseen_cards: int) -> str:
    half_decks = round(2 * unseen_cards / len(DECK))
    return f"{'minus' if running < 0 else 'plus'} over {half_decks / 2:g}"
