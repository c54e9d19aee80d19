"""The drills of plays: which hand to ask next, and how far the player has come."""

import random
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

from twentyone.coach import judge
from twentyone.coach.decision import SWITCH, Evaluation, Position, TargetStrategy
from twentyone.coach.flashcards import BY_THE_CHART, HAND_KINDS, Flashcard, chart_cards, habit_card
from twentyone.coach.index_cards import index_cards, sides_of
from twentyone.coach.memory import Item, Memory
from twentyone.coach.switch_deals import switch_deal
from twentyone.flow.drills.prompts import (
    EXAMPLE_BET,
    Drill,
    Finished,
    Focus,
    HandMark,
    HandQuestion,
    KindProgress,
    Start,
)
from twentyone.flow.prompts import AskPlay
from twentyone.flow.settings import Settings
from twentyone.flow.worker import Worker
from twentyone.game.cards import ACE, Card, common_suit
from twentyone.game.payout import suit_matters
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import columns
from twentyone.record.entries import Answer, topic
from twentyone.record.record import Record
from twentyone.strategy.rows import ROW_NAMED
from twentyone.text.errors import InputError

HABIT_SHARE = 0.5
"""The rest are hands that look like it, so that the answer is not the same every time."""


class HandDrill:
    """Never waits: `awaited` is what the worker has yet to answer before the next question."""

    def __init__(
        self, start: Start, settings: Settings, record: Record, worker: Worker, rng: random.Random
    ) -> None:
        self._start, self._rules = start, settings.rules
        self._record, self._worker, self._rng = record, worker, rng
        target = BY_THE_CHART
        if start.drill == "indices":
            settings.target.count.for_rules(settings.rules)
            target = replace(settings.target, basis="count")
        self._made = worker.submit(_cards, start.drill, start.habit, settings.rules, target)
        self._cards: list[Flashcard] = []
        self._memory = Memory()
        self._card: Flashcard | None = None
        self._posed: Future[Evaluation | None] | None = None
        self._missed: dict[str, Future[Evaluation | None]] = {}

    @property
    def awaited(self) -> Future[Any] | None:
        """Raises `InputError` if the rules leave nothing to ask."""
        if not self._made.done():
            return self._made
        if not self._cards:
            self._cards = list(self._made.result())
            self._memory = Memory() if self._start.habit else recalled(self._record, self._cards)
            self._choose()
        while self._posed and self._posed.done() and self._posed.result() is None:
            self._cards = [card for card in self._cards if card is not self._card]
            self._choose()
        return self._posed if self._posed and not self._posed.done() else None

    def ask(self) -> HandQuestion | Finished:
        if not (evaluation := self._posed and self._posed.result()):
            return Finished()
        position = evaluation.position
        play = AskPlay.of(position, replace(position.view, bet=EXAMPLE_BET))
        unseen = position.unseen if evaluation.basis == "perfect" else None
        return HandQuestion(*_dealt(position, self._rng), play, evaluation.count, unseen)

    def mark(self, question: HandQuestion, action: Action) -> HandMark:
        """The next hand is then worked out while the player reads the verdict."""
        evaluation = self._posed and self._posed.result()
        assert self._card and self._posed and evaluation
        mark, name = HandMark(question, action, evaluation), topic_of(self._card)
        position, shown = evaluation.position, [card.rank for card in question.dealer if card]
        asked = " / ".join(str(hand) for hand in (position.hand, position.partner) if hand)
        asked += f" v {' '.join(shown)}" if shown else ""
        asked += "" if question.count is None else f" at {question.count:+d}"
        marked = action, evaluation.best, mark.correct, mark.cost
        self._record.add_answer(self._rules, Answer(_saved_as(self._card), name, asked, *marked))
        self._memory.note(name, mark.correct, mark.cost)
        if not mark.correct:
            self._missed[name] = self._posed
        self._choose()
        return mark

    def progress(self) -> tuple[KindProgress, ...]:
        return () if self._start.habit else progress(self._cards, self._memory)

    def _choose(self) -> None:
        """A play that was missed comes back as the same hand."""
        if not self._cards:
            which = "on this hand" if self._start.habit else f"in the drill '{self._start.drill}'"
            raise InputError(f"these rules leave nothing to ask {which}")
        self._posed = None
        if cards := self._candidates():
            last = topic_of(self._card) if self._card else None
            self._card = card = cards[self._memory.choose(_items(cards), self._rng, last)]
            again = self._missed.pop(topic_of(card), None)
            self._posed = again or self._worker.submit(
                _pose, card, self._rules, self._rng.getrandbits(64)
            )

    def _candidates(self) -> list[Flashcard]:
        cards, habit, memory = self._cards, self._start.habit, self._memory
        if self._start.missed:
            return [card for card in cards if memory.right_last_time.get(topic_of(card)) is False]
        if not habit or memory.due(_items(cards)) is not None:
            return cards
        if self._card is None:
            return cards[:1]
        on_it = self._rng.random() < HABIT_SHARE
        return [card for card in cards if habit.covers(card.cell, card.up) == on_it] or cards


def is_in(drill: Drill, card: Flashcard) -> bool:
    """The chart's own drills have the longer hands only where the chart has rows for them."""
    if drill in ("indices", card.kind):
        return True
    row = ROW_NAMED.get(card.cell)
    if row is None or card.kind == "split" or (card.kind == "long" and not row.cards):
        return False
    return drill == "basic" or (not row.doubles and row.kind == drill.removesuffix("s"))


def topic_of(card: Flashcard) -> str:
    return topic(card.cell, card.up, card.aspect)


def recalled(record: Record, cards: Sequence[Flashcard]) -> Memory:
    """What was learnt in another game counts here only where the right play is the same."""
    answers = {topic_of(card): card.answers for card in cards}
    history = record.history(_saved_as(cards[0])) if cards else []
    return Memory(past[:3] for past in history if past.expected in answers.get(past.topic, ()))


def progress(cards: Sequence[Flashcard], memory: Memory) -> tuple[KindProgress, ...]:
    to_learn = [card for card in cards if not card.obvious]
    tally = Counter((card.kind, memory.right_last_time.get(topic_of(card))) for card in to_learn)
    kinds = Counter(card.kind for card in to_learn)
    return tuple(
        KindProgress(kind, kinds[kind], tally[kind, True], tally[kind, False])
        for kind in HAND_KINDS
        if kinds[kind]
    )


def _items(cards: Sequence[Flashcard]) -> list[Item]:
    return [card.item(topic_of(card)) for card in cards]


def _cards(
    drill: Drill, habit: Focus | None, rules: Rules, target: TargetStrategy
) -> list[Flashcard]:
    """A habit's own cards come first. Where no index bears on it, the chart gives the others."""
    cards = index_cards(rules, target) if drill == "indices" else chart_cards(rules)
    if not habit:
        return [card for card in cards if is_in(drill, card)]
    if not any(habit.covers(card.cell, card.up) for card in cards):
        cards = chart_cards(rules)
    own = [card for card in cards if habit.covers(card.cell, card.up)]
    others = [card for card in cards if card not in own and _is_near(habit, card, rules)]
    if habit.advice:
        # The chart may ask for the very play that was charged for. An index shows when it is right.
        played = habit_card(habit.mistakes, habit.advice)
        own = [played, *(card for card in own if card.index is not None or _varies(card))]
        if played.target.basis == "simple":
            others = [replace(card, target=played.target) for card in others]
    return own + others if own or habit.cell in ROW_NAMED else []


def _varies(card: Flashcard) -> bool:
    """Whether its habit has no one answer: a switch, or insurance with the hole card seen."""
    return not card.examples or any(position.foregone for position in card.examples)


def _pose(card: Flashcard, rules: Rules, seed: int) -> Evaluation | None:
    """One of the card's questions. An index that does not hold in the game has none."""
    rng = random.Random(seed)
    if card.index is not None:
        sides = sides_of(card)
        return rng.choice(rng.choice(sides)) if sides else None
    if not card.examples:
        return switch_deal(rules, card.up, card.target, rng)
    (position,) = rng.choices(list(card.examples), list(card.examples.values()))
    return judge.evaluate(position, card.target)


def _saved_as(card: Flashcard) -> str:
    return "indices" if card.target.basis == "count" else "basic"


def _is_near(habit: Focus, card: Flashcard, rules: Rules) -> bool:
    """Whether they lie close on the chart. Insurance is near any hand against an ace."""
    row, other = ROW_NAMED.get(habit.cell), ROW_NAMED.get(card.cell)
    if habit.cell == SWITCH:
        return card.cell == SWITCH
    if row is None:
        return card.up.upcard == ACE and is_in("basic", card)
    if other is None or card.kind == "split" or habit.up not in (layout := columns(rules)):
        return False
    apart = abs(layout.index(card.up) - layout.index(habit.up))
    if other._replace(number=row.number) == row:
        return abs(other.number - row.number) + apart <= 2
    return other.ordinary == row.ordinary and not apart


def _dealt(
    position: Position, rng: random.Random
) -> tuple[tuple[Card, ...], tuple[Card, ...], tuple[Card | None, ...]]:
    """Real cards for the hand, any partner and the dealer, no two the same unless a suit must be.

    A dealer who shows nothing is still drawn, with two cards face down.
    """
    size, both = len(position.hand.values), len(position.showing) - len(position.up.values)
    rules, hand = position.rules, position.hand
    while True:
        deck = rng.sample(rules.deck, len(rules.deck))
        deck.sort(key=lambda card: card.suit != position.suit)
        cards: list[Card] = []
        for value in position.showing:
            alike = [card for card in deck if card.value == value]
            twins = position.suit and len(cards) < size
            cards.append(next((card for card in alike if twins or card not in cards), alike[0]))
        if not suit_matters(hand, rules) or common_suit(cards[:size]) == position.suit:
            break
    if not (hand.from_split or position.partner):
        cards[:2] = rng.sample(cards[:2], 2)
    return tuple(cards[:size]), tuple(cards[size:both]), tuple(cards[both:]) or (None, None)
