"""A strategy as a machine: states, and where each card leads once the next choice is made.

Only what the strategy can reach is tabled, and states from which every card leads to the same
places are one. That keeps the tables small enough for the processor's cache.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from twentyone.game import plays
from twentyone.game.hand import Hand, is_soft, total
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.sim.tables.dealer import Columns
from twentyone.sim.tables.holdings import Holding, Holdings
from twentyone.strategy.indices import Indices
from twentyone.strategy.player import Chooser

# Until they are put in order, an ending is its number, and the other states begin at these.
SPLIT = 2**20
DRAWS = SPLIT + 1
ASKS = 2 * SPLIT

_DOUBTFUL_TOTALS = {False: range(12, 17), True: range(17, 19)}
"""By whether the hand is soft: where hitting and standing can be mistaken for each other."""


class SplitHand(NamedTuple):
    """The first card of one of a seat's `hands`, with others `waiting` to be played."""

    hands: int
    waiting: int
    kind: int


class Draw(NamedTuple):
    """A hand that takes a card in a chart's column. `after` is the state for each kind."""

    up: Shown
    after: tuple[int, ...]
    split_hand: SplitHand | None = None


class OpenChoice(NamedTuple):
    """A choice that goes by the count, may slip, or needs money. Each field is by the count."""

    play: tuple[int, ...]
    slip: tuple[int, ...]
    surrenders_early: tuple[bool, ...]
    without_money: tuple[int, ...]
    cost: tuple[int, ...]


class Machine:
    """The states of all the players at a table."""

    def __init__(self, holdings: Holdings, counts: range) -> None:
        self.holdings, self.counts = holdings, counts
        self.draws: dict[Draw, int] = {}
        self.asks: dict[OpenChoice, int] = {}
        self.surrendered = holdings.ending(Played(Hand((2, 2)), surrendered=True))


class Seating:
    """One player's ways into the machine.

    `dealt[switched, up, peeked]` holds the state for each first and second card, where `peeked`
    says that the dealer's peek ends the round. `split_hands[up]` has those of one split card.
    """

    def __init__(
        self,
        machine: Machine,
        columns: Columns,
        choose: Chooser,
        indices: Indices,
        *,
        slips: bool = False,
        minds_money: bool = False,
    ) -> None:
        self._machine, self._holdings = machine, machine.holdings
        self._rules = rules = machine.holdings.rules
        self._choose, self._indices, self._slips = choose, indices, slips
        self._minds_money = minds_money
        self._decided = cache(self._decide)
        self._drawn = cache(self._draw)
        self._split_values: set[tuple[Shown, int]] = set()
        shown = dict.fromkeys((column.up, column.peeked) for column in columns.values())
        self.dealt: dict[tuple[bool, Shown, bool], list[list[int]]] = {}
        for switched in {False, rules.switch}:
            firsts = self._holdings.holding(Played(Hand(switched=switched))).after
            hands = [first.after for first in firsts if isinstance(first, Holding)]
            for up, peeked in shown:
                states = [[self._state(hand, up, peeked) for hand in row] for row in hands]
                self.dealt[switched, up, peeked] = states
        self.split_hands: dict[Shown, dict[SplitHand, int]] = {up: {} for up, _ in shown}
        for up, value in sorted(self._split_values):
            self._add_split_hands(up, value)

    def _add_split_hands(self, up: Shown, value: int) -> None:
        first, extra = Played(Hand((value, value))).split(self._rules)
        for kind, card in enumerate(self._holdings.cards):
            for hands in range(2, self._rules.max_hands + 1) if card.value == value else ():
                for waiting in range(hands):
                    played = (first if waiting == hands - 1 else extra)._replace(suit=card.suit)
                    place = SplitHand(hands, waiting, kind)
                    holding = self._holdings.holding(played, hands)
                    self.split_hands[up][place] = self._draw(holding, up, place)

    def _state(self, hand: Holding | int, up: Shown, peeked: bool = False) -> int:
        return hand if isinstance(hand, int) else self._decided(hand, up, peeked)

    def _draw(self, hand: Holding, up: Shown, split_hand: SplitHand | None = None) -> int:
        after = tuple([self._state(longer, up) for longer in hand.after])
        draw = Draw(up.column, after, split_hand)
        return DRAWS + self._machine.draws.setdefault(draw, len(self._machine.draws))

    def _decide(self, hand: Holding, up: Shown, peeked: bool) -> int:
        counts, legal = self._machine.counts, hand.legal(up)
        covering = self._indices.covering(hand.played, up, legal, self._rules)

        def answers_at(count: int) -> tuple[int, int, bool, int, int]:
            chooser = self._indices.at(count, self._choose) if covering else self._choose
            return self._answers(hand, up, peeked, legal, chooser)

        first = answers_at(counts.start)
        answers = [first] * len(counts)
        for mark in sorted({index.index for index in covering}):
            at = counts.index(mark)
            answers[at:] = [answers_at(mark)] * len(counts[at:])
        play, slip, surrenders_early, _, cost = first
        if answers.count(first) == len(answers) and (
            surrenders_early or (play == slip and not cost)
        ):
            return self._machine.surrendered if surrenders_early else play
        ask = OpenChoice(*zip(*answers, strict=True))
        return ASKS + self._machine.asks.setdefault(ask, len(self._machine.asks))

    def _answers(
        self, hand: Holding, up: Shown, peeked: bool, legal: frozenset[Action], chooser: Chooser
    ) -> tuple[int, int, bool, int, int]:
        """The entries of an `OpenChoice` at one count, asked as the referee would ask them."""
        rules, played = self._rules, hand.played

        def choose(legal: frozenset[Action]) -> Action:
            return Action.STAND if legal == plays.ONLY_STAND else chooser(played, up, legal, rules)

        early = False
        if (
            Action.SURRENDER in legal
            and not played.doubles
            and plays.asks_early_surrender(up, rules)
        ):
            early, legal = choose(legal) is Action.SURRENDER, legal - {Action.SURRENDER}
        # The dealer's blackjack ends the round as it stands.
        play = Action.STAND if peeked else choose(legal)
        state = slip = without_money = self._after(hand, up, play)
        cost = int(played.cost(play, rules)) if self._minds_money else 0
        if cost:
            legal = frozenset(other for other in legal if not played.cost(other, rules))
            without_money = self._after(hand, up, choose(legal))
        if self._slips and not peeked:
            slip = self._after(hand, up, slipped(play, played.hand, legal, rules, choose))
        return state, slip, early, without_money, cost

    def _after(self, hand: Holding, up: Shown, play: Action) -> int:
        played = hand.played
        if play is Action.STAND:
            return hand.stood
        if play is Action.HIT:
            return self._drawn(hand, up)
        if play is Action.DOUBLE:
            return self._drawn(self._holdings.holding(played.doubled(self._rules)), up)
        if play is Action.SPLIT:
            self._split_values.add((up, played.hand.values[0]))
            return SPLIT
        return self._holdings.ending(played._replace(surrendered=True))


def slipped(
    play: Action,
    hand: Hand,
    legal: frozenset[Action],
    rules: Rules,
    choose: Callable[[frozenset[Action]], Action],
) -> Action:
    """What a player does by mistake: misses a double, split or surrender, or misjudges a draw."""
    other = {Action.HIT: Action.STAND, Action.STAND: Action.HIT}.get(play)
    if other is None:
        return choose(legal - {play})
    doubtful = total(hand, rules) in _DOUBTFUL_TOTALS[is_soft(hand, rules)]
    return other if doubtful and other in legal else play
