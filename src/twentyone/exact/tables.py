"""The rules as the solver's tables, every entry answered by `game`."""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.dealer import dealers_for
from twentyone.exact.hands import SECOND_CARDS, TWO_CARDS, Values
from twentyone.exact.ladder import Ladder, bits
from twentyone.exact.payouts import Payouts
from twentyone.game.cards import ACE, SUITS, VALUES
from twentyone.game.hand import Hand
from twentyone.game.payout import BONUS_HANDS, Played, suit_matters
from twentyone.game.plays import Action, allows_surrender, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.shown import NO_CARD, Shown, every_shown


@cache
def in_order(plays: frozenset[Action]) -> tuple[Action, ...]:
    return tuple(play for play in Action if play in plays)


FIRST_PLAYS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)

PlayMask = NDArray[np.bool_]
"""By first hand and each of `FIRST_PLAYS`."""


def as_mask(plays: Iterable[Container[Action]]) -> PlayMask:
    return np.array([[play in some for play in FIRST_PLAYS] for some in plays])


class SolverTables:
    """What the solver needs of some rules. It holds no answers, and nothing about a shoe."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.payouts = rules, Payouts(rules)
        self.dealers = dealers_for(self.payouts.finishes)
        alike: dict[tuple[Values, bool], Shown] = {}
        self.solved_as = {
            up: alike.setdefault((tuple(sorted(up.values)), allows_surrender(up, rules)), up)
            for up in every_shown(rules)
        }
        """Two cards that are shown are solved in one order, unless the rules tell them apart."""
        self.orders = Counter(self.solved_as.values())
        in_column: dict[tuple[Shown, bool], Shown] = {}
        self.charted_as = {
            up: in_column.setdefault((up.column, allows_surrender(up, rules)), up)
            for up in self.solved_as
        }
        """One stands for all that a chart plays alike against."""
        self.suited = {cards for cards in BONUS_HANDS if suit_matters(Hand(cards), rules)}
        """The hands whose pay depends on their suit, lowest card first."""
        self.third_card: dict[Values, int] = {
            two[::way]: cards[at]
            for cards in self.suited
            for at in range(len(cards))
            for two in [cards[:at] + cards[at + 1 :]]
            for way in (1, -1)
        }
        """For two cards in either order, the card that makes one of those hands."""
        self.first_hands = [
            Played(Hand(cards), suit=suit) for cards in TWO_CARDS for suit in self.suits_for(cards)
        ]
        # All that the dealer's cards change is whether a hand may surrender.
        surrenders = {up: allows_surrender(up, rules) for up in self.solved_as}
        plays = {
            allowed: [in_order(legal_plays(first.hand, up, rules)) for first in self.first_hands]
            for allowed, up in {allowed: up for up, allowed in surrenders.items()}.items()
        }
        masks = {allowed: as_mask(each) for allowed, each in plays.items()}
        self.first_plays = {up: plays[allowed] for up, allowed in surrenders.items()}
        """By what is shown, the legal plays of each of `first_hands`."""
        self.first_legal = {up: masks[allowed] for up, allowed in surrenders.items()}
        self.first_cards = np.array([first.hand.values for first in self.first_hands], np.intp)
        self.first_ranks = np.ascontiguousarray(self.first_cards.T - ACE)
        self.first_paired = np.equal(*self.first_ranks)
        self.first_numbers = SECOND_CARDS[tuple(self.first_ranks)]
        self.first_suited = np.array(
            [one.hand.values in self.third_card for one in self.first_hands]
        )
        """Whether a hand's suit can come to matter."""
        given_up = (first._replace(surrendered=True) for first in self.first_hands)
        self.surrender_nets = np.array([self.payouts.nets(first) for first in given_up])
        self.first_to_blackjack = np.array(list(map(self.payouts.to_blackjack, self.first_hands)))
        self.split_plays = [
            [
                legal_plays(Hand((pair_card, drawn), True), NO_CARD, rules, rules.max_hands)
                for drawn in VALUES
            ]
            for pair_card in VALUES
        ]
        """By first card and second, the legal plays of a split hand that does not split again."""
        self.split_options = np.array([list(map(bits, row)) for row in self.split_plays], np.uint8)
        self._ladders: dict[tuple[bool, bool, int], Ladder] = {}
        self._splits: dict[Played, tuple[Ladder, Ladder, float]] = {}
        self.unsplit = self.ladder(False, False, 0)

    def suits_for(self, cards: Values) -> tuple[str, ...]:
        """Each `Played.suit` that has to be told apart in two cards."""
        return ("", *SUITS) if cards in self.third_card else ("",)

    def ladder(self, from_split: bool, extra: bool, free: int) -> Ladder:
        """The ladder of a hand that begins with this stake. A free one is never the first hand."""
        extra = extra or free > 0
        if (key := (from_split, extra, free)) not in self._ladders:
            foot = Played(Hand((), from_split), extra=extra, free=free)
            self._ladders[key] = Ladder(self.payouts, foot)
        return self._ladders[key]

    def first_free(self, played: Played) -> int:
        """The free units that the hand began with.

        A free double and a free hand's paid double make the same stake, but of other cards.
        """
        if not (played.free and self.rules.free_splits):
            return 0
        return int(played.extra or not self.unsplit.holds(played))

    def place_of(self, played: Played) -> tuple[Ladder, int]:
        """The hand's ladder and rung. `KeyError` if no hand can have its stake."""
        ladder = self.ladder(played.hand.from_split, played.extra, self.first_free(played))
        return ladder, ladder.rung_for[played.doubles, played.free]

    def after_splitting(self, pair: Played) -> tuple[Ladder, Ladder, float]:
        """The ladders of the first hand and of the rest, and what the first adds for a blackjack.

        Where it can, that one figure stands in for a ladder of the first hand's own.
        """
        if pair not in self._splits:
            first, rest = (self.place_of(hand)[0] for hand in pair.split(self.rules))
            gap = first.apart_by(rest)
            self._splits[pair] = (first, rest, 0.0) if gap is None else (rest, rest, gap)
        return self._splits[pair]


@lru_cache(maxsize=512)
def tables_for(rules: Rules) -> SolverTables:
    return _tables_for_any_shoe(replace(rules, decks=1, penetration=0, pip_tens=True))


_tables_for_any_shoe = lru_cache(maxsize=256)(SolverTables)
