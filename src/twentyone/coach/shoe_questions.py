"""The drills' questions about the shoe: cards to count, the tray to judge, and the bet to make."""

import random
import re
from dataclasses import dataclass, replace
from fractions import Fraction

from twentyone.coach.counting import BetCheck, CountQuestion, ShoeCount, check_bet
from twentyone.game.cards import Card
from twentyone.game.events import DealerDrew, HoleShown, PlayerDrew
from twentyone.game.round import Round
from twentyone.game.rules import Rules
from twentyone.game.seats import MAX_SEATS
from twentyone.game.shoe import Shoe
from twentyone.strategy.chart import mimic
from twentyone.strategy.count import Count
from twentyone.strategy.player import answer
from twentyone.strategy.ramp import Ramp, read_ramp
from twentyone.text.errors import InputError
from twentyone.text.numbers import MAX_MONEY, number, whole, whole_cents

LARGEST_TRUE_COUNT = 7
EXAMPLE_RAMP = read_ramp("1:1,2:2,3:4,4:6,5:8")
"""To practise on, for a player who has given none. It is not sized for any game or bankroll."""
CARDS_FOR_A_SEAT = 6
"""A table is dealt only from a shoe that has this many cards for each seat and for the dealer."""


@dataclass(frozen=True)
class Sighting:
    """Cards to count on from `start`, in the order that they show.

    At a table, `seats` says where each falls: from 1, or 0 for the dealer.
    """

    cards: tuple[Card, ...]
    seats: tuple[int, ...]
    start: Fraction
    new_shoe: bool
    question: CountQuestion

    @property
    def tags(self) -> list[Fraction]:
        """Of each card, or at a table of each seat, the dealer's first."""
        tag = self.question.count.card_tag
        return [sum(map(tag, hand), Fraction(0)) for hand in self.hands() or zip(self.cards)]

    def hands(self, shown: int | None = None) -> list[list[Card]]:
        """At a table, each seat's cards among the first `shown`, the dealer's first."""
        dealt = list(zip(self.seats, self.cards[:shown], strict=False))
        return [[card for at, card in dealt if at == seat] for seat in sorted(set(self.seats))]


class CountedShoe:
    """The count goes on from one sighting to the next, until the shoe has too few cards."""

    def __init__(self, rules: Rules, count: Count, rng: random.Random) -> None:
        self._rules = rules.at_usual_penetration() if not rules.penetration else rules
        self._count = count.for_rules(rules)
        self._shoe = Shoe(self._rules, rng.getrandbits(64))
        self._size = sum(rules.shoe_without())

    def run(self, length: int) -> Sighting:
        length = min(length, self._size - 1)
        before = self._ready_for(length)
        return self._sighting(before, [(0, self._shoe.draw()) for _ in range(length)], seated=False)

    def table(self) -> Sighting:
        """A whole round. The players draw as the dealer does, which needs no solver."""
        self._shoe.prepare()
        before = self._ready_for((MAX_SEATS + 1) * CARDS_FOR_A_SEAT)
        bets = [1] * (MAX_SEATS - MAX_SEATS % self._rules.first_hands)
        game, chart = Round(self._rules, self._shoe, bets), mimic(self._rules)
        while not game.over:
            game.act(answer(game.view, chart.choose))
        shown = []
        for event in game.events:
            if isinstance(event, PlayerDrew | DealerDrew | HoleShown) and event.card:
                shown.append((event.seat + 1 if isinstance(event, PlayerDrew) else 0, event.card))
        return self._sighting(before, shown, seated=True)

    def _ready_for(self, cards: int) -> ShoeCount:
        if len(self._shoe.dealt) + cards >= self._size:
            self._shoe.shuffle()
        return ShoeCount.after(self._shoe.dealt, self._count, self._rules)

    def _sighting(
        self, before: ShoeCount, shown: list[tuple[int, Card]], *, seated: bool
    ) -> Sighting:
        seats, cards = zip(*shown, strict=True)
        question, new_shoe = before.seeing(cards).questions()[0], before.unseen_cards == self._size
        return Sighting(cards, seats if seated else (), before.running, new_shoe, question)


def conversions(rules: Rules, count: Count) -> list[CountQuestion]:
    """One for each sign of the count, at each half deck. `with_random_count` gives it a size."""
    count = count.for_rules(rules)
    if not count.by_true:
        raise InputError(f"{count} goes by the running count, and has no true count to drill")
    depths = _half_decks(rules)
    return [
        CountQuestion("true", count, Fraction(sign), left) for sign in (1, -1) for left in depths
    ]


def with_random_count(question: CountQuestion, rng: random.Random) -> CountQuestion:
    largest = LARGEST_TRUE_COUNT * question.unseen_cards // question.count.deck_size
    return replace(question, running=question.running * rng.randint(1, largest))


@dataclass(frozen=True)
class TrayQuestion:
    """How many decks are left, to the nearest `step`, with `discards` of `size` cards out."""

    discards: int
    size: int
    deck_size: int
    step: Fraction

    @property
    def decks_left(self) -> Fraction:
        return Fraction(self.size - self.discards, self.deck_size)

    @property
    def nearest(self) -> Fraction:
        return round(self.decks_left / self.step) * self.step

    @property
    def choices(self) -> list[Fraction]:
        return [self.step * n for n in range(1, self.size // (self.deck_size * self.step) + 1)]

    @property
    def topic(self) -> str:
        return f"{float(self.nearest):g} of {self.size // self.deck_size}"

    def mark(self, reply: str) -> "TrayMark":
        """Any answer that is as near as rounding could leave it is right."""
        text = reply.lower().replace("¼", " 1/4").replace("½", " 1/2").replace("¾", " 3/4")
        text = text.replace(",", ".").removesuffix("s").removesuffix("deck").strip()
        mixed = re.fullmatch(r"(\d+)[ -]+(\d+/\d+)", text)
        given = sum(
            (number("the answer", part) for part in (mixed.groups() if mixed else [text])),
            Fraction(0),
        )
        return TrayMark(self, given, abs(given - self.decks_left) <= self.step / 2)


@dataclass(frozen=True)
class TrayMark:
    question: TrayQuestion
    given: Fraction
    correct: bool


def trays(rules: Rules, count: Count) -> list[TrayQuestion]:
    """One at each of the counter's steps. With none: halves, or for a short shoe quarters."""
    decks = rules.finite_decks("judging the tray")
    parts = {"whole": 1, "half": 2, "quarter": 4}.get(count.deck_rounding, 4 if decks <= 2 else 2)
    parts = max(parts, 2) if decks == 1 else parts  # Else there would be nothing to ask.
    size, step = decks * rules.deck_size, rules.deck_size // parts
    return [
        TrayQuestion(out, size, rules.deck_size, Fraction(1, parts))
        for out in range(step, size, step)
    ]


def with_random_discards(question: TrayQuestion, rng: random.Random) -> TrayQuestion:
    """A few cards more or less, but never so many that it is a toss-up between two steps."""
    slack = int(question.step * question.deck_size / 4)
    return replace(question, discards=question.discards + rng.randint(-slack, slack))


@dataclass(frozen=True)
class BetQuestion:
    """What `ramp` bets, in money, with the shoe as `counted`."""

    counted: ShoeCount
    ramp: Ramp
    unit: Fraction

    @property
    def true(self) -> int:
        known = self.counted
        return known.count.for_bet(known.running, known.unseen_cards, known.unseen_aces)

    @property
    def topic(self) -> str:
        return f"{self.true:+d}"

    @property
    def decks(self) -> Fraction:
        return self.counted.count.divisor(self.counted.unseen_cards)

    @property
    def choices(self) -> list[tuple[Fraction, int]]:
        """Each bet of the ramp, and its spots."""
        counts = (step.count for step in self.ramp.steps)
        return sorted({(self._money(at), self.ramp.spots(at)) for at in counts})

    def mark(self, reply: str) -> "BetMark":
        """Takes "40", or for two spots "2x40"."""
        *spots, each = re.split(r"(?i)\s*[x×]\s*", reply.strip(), maxsplit=1)
        bet = number("the bet", each)
        bets = (bet,) * (whole("the spots", spots[0], 1, MAX_SEATS) if spots else 1)
        limits = Fraction(0), Fraction(MAX_MONEY)
        check = check_bet(self.counted, self.ramp, self.unit, bets, limits)
        right = bets == (check.wanted_bet,) * self.ramp.spots(check.count)
        return BetMark(self, check, right or bet == check.wanted_bet == 0)

    def _money(self, count: int) -> Fraction:
        return whole_cents(self.ramp.bet(count) * self.unit)


@dataclass(frozen=True)
class BetMark:
    question: BetQuestion
    check: BetCheck
    correct: bool


def bet_questions(
    rules: Rules, count: Count, ramp: Ramp, unit: Fraction, rng: random.Random
) -> list[BetQuestion]:
    """One for each count from a little below the ramp to just above it, each at a random depth."""
    count, questions = count.for_rules(rules), {}
    for true in range(ramp.steps[0].count - 2, ramp.steps[-1].count + 2):
        unseen = rng.choice(_half_decks(rules)[1:-1] or _half_decks(rules)[:1])
        aces = rules.one_deck[0] * unseen // rules.deck_size
        aces += rng.randint(-2, 2) if count.ace_points else 0
        running = round((true + rng.random() * count.by_true) * count.divisor(unseen))
        question = BetQuestion(ShoeCount(count, Fraction(running), unseen, aces), ramp, unit)
        questions[question.topic] = question
    return list(questions.values())


def _half_decks(rules: Rules) -> range:
    half = rules.deck_size // 2
    return range(half, sum(rules.shoe_without()) + 1, half)
