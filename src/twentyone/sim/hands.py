"""Every hand that either side can hold, numbered, with where each card takes it.

The referee's own functions say what each hand may do. Hands that no rule and no strategy can
tell apart share a number, which keeps the tables small enough for the processor's cache.
"""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from twentyone.game.cards import VALUES
from twentyone.game.hand import (
    TWENTY_ONE,
    Hand,
    is_blackjack,
    is_charlie,
    is_pair,
    is_soft,
    total,
)
from twentyone.game.payout import Played, duty
from twentyone.game.plays import (
    Action,
    dealer_hits,
    is_finished,
    is_split_ace,
    legal_plays,
    may_have_blackjack,
)
from twentyone.game.rules import Rules
from twentyone.sim.layout import DEALER_DRAWS, DEALER_UNDECIDED, EMPTY_HAND, FIRST_ENDING, SPLIT

Item = TypeVar("Item")


class Numbering(Generic[Item]):
    """Numbers keys as they come, from the start of their block, and keeps each one's first item."""

    def __init__(self) -> None:
        self.items: list[tuple[int, Item]] = []
        self._numbers: dict[Hashable, int] = {}
        self._taken = Counter[int]()

    def number(self, key: Hashable, item: Item, block: int) -> int:
        if (block, key) not in self._numbers:
            self._numbers[block, key] = block + self._taken[block]
            self._taken[block] += 1
            self.items.append((self._numbers[block, key], item))
        return self._numbers[block, key]


def _situation(hand: Hand, rules: Rules) -> Hashable:
    """What counts while a hand can still draw."""
    length_matters = rules.charlie is not None or rules.max_cards is not None
    length = len(hand.values) if length_matters else min(len(hand.values), 3)
    return total(hand, rules), is_soft(hand, rules), length


def _showing(hand: Hand, rules: Rules) -> Hashable:
    """What counts at the showdown."""
    return min(total(hand, rules), TWENTY_ONE + 1), is_blackjack(hand, rules)


class Drawing(NamedTuple):
    """A hand that can take a card, one of `hands` that the player has."""

    hand: Hand
    hands: int = 1
    doubled: bool = False


class PlayerHands:
    """`draws[state]` are the hands that an ace, a 2, ... a ten would make of it."""

    def __init__(self, rules: Rules, *, by_cards: bool) -> None:
        self._rules = rules
        self._by_cards = by_cards
        self.endings = Numbering[Played]()
        self.drawing = Numbering[Drawing]()
        for values in [(), *zip(VALUES)]:
            self._number(Drawing(Hand(values)))
        self.split_card = {
            (hands, value): self._number(Drawing(Hand((value,), from_split=True), hands))
            for hands in range(2, rules.max_hands + 1)
            for value in VALUES
        }
        self.draws: dict[int, list[int]] = {}
        self.after: dict[int, dict[Action, int]] = {}
        for state, spot in self.drawing.items:  # The list grows as it is read.
            self.draws[state] = [self._after_card(spot, value) for value in VALUES]
            if len(spot.hand.values) >= 2 and not spot.doubled:
                self.after[state] = self._after_each_play(state, spot)

    @cached_property
    def decisions(self) -> list[tuple[int, Hand, int, frozenset[Action]]]:
        """Each hand that the player decides about, against each upcard, with its legal plays."""
        decisions = []
        for state, (hand, hands, _) in self.drawing.items:
            if state in self.after:
                for up in VALUES:
                    if up == VALUES.start or len(hand.values) == 2:  # Only surrender asks it.
                        legal = legal_plays(hand, up, self._rules, hands)
                    decisions.append((state, hand, up, legal))
        return decisions

    def _after_card(self, spot: Drawing, value: int) -> int:
        hand = spot.hand.plus(value)
        if spot.doubled or is_finished(hand, self._rules):
            return self._ending(Played(hand, spot.doubled))
        if len(hand.values) > 2:  # Once it has hit, a split hand is like any other.
            return self._number(Drawing(Hand(hand.values)))
        return self._number(Drawing(hand, spot.hands))

    def _after_each_play(self, state: int, spot: Drawing) -> dict[Action, int]:
        after = {Action.HIT: state, Action.STAND: self._ending(Played(spot.hand))}
        if len(spot.hand.values) == 2:
            after[Action.SPLIT] = SPLIT
            after[Action.DOUBLE] = self._number(spot._replace(doubled=True))
            after[Action.SURRENDER] = self._ending(Played(spot.hand, surrendered=True))
        return after

    def _number(self, spot: Drawing) -> int:
        hand, rules = spot.hand, self._rules
        key: Hashable = _situation(hand, rules)
        if self._by_cards and not spot.doubled:
            key = tuple(sorted(hand.values))
        if 1 <= len(hand.values) <= 2 and not spot.doubled:
            may_pair = len(hand.values) == 1 or is_pair(hand)
            pair = (hand.values[0], spot.hands == rules.max_hands) if may_pair else None
            key = key, hand.from_split, is_split_ace(hand), pair
        return self.drawing.number((key, spot.doubled), spot, EMPTY_HAND)

    def _ending(self, played: Played) -> int:
        hand, rules = played.hand, self._rules
        block = FIRST_ENDING[duty(played, rules)]
        if played.surrendered:
            return self.endings.number("surrendered", played, block)
        showing = "charlie" if is_charlie(hand, rules) else _showing(hand, rules)
        return self.endings.number((showing, played.doubles), played, block)


class DealerHands:
    """`draws[state]` are the hands that an ace, a 2, ... a ten would make of one that may draw."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.hands = Numbering[Hand]()
        self._number(Hand())
        self.draws = {
            state: [self._number(hand.plus(value)) for value in VALUES]
            for state, hand in self.hands.items  # The list grows as it is read.
            if dealer_hits(hand, rules)
        }

    def _number(self, hand: Hand) -> int:
        rules = self._rules
        if not dealer_hits(hand, rules):
            return self.hands.number(_showing(hand, rules), hand, 0)
        undecided = len(hand.values) == 1 and may_have_blackjack(hand.values[0], rules)
        block = DEALER_UNDECIDED if undecided else DEALER_DRAWS
        return self.hands.number(_situation(hand, rules), hand, block)
