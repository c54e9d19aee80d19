"""The kernel's tables for one hand's stake, and for each stake that its doubles lead to."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from twentyone.exact import kernel
from twentyone.exact.dealer import BLACKJACKS, BUSTS, Shape
from twentyone.exact.kernel import DOUBLE, HIT, RESCUE, STAND
from twentyone.exact.payouts import BUST_HAND, Payouts
from twentyone.game.cards import TEN
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import ONLY_STAND, Action, legal_plays
from twentyone.game.shown import NO_CARD
from twentyone.strategy.rows import Row, finest_row

Options = NDArray[np.uint8]
"""By rung and hand, the plays to choose among, as the kernel's bits."""

BITS = {Action.STAND: STAND, Action.HIT: HIT, Action.DOUBLE: DOUBLE, Action.SURRENDER: RESCUE}
PLACES = {play: bit.bit_length() - 1 for play, bit in BITS.items()}
"""Where each play's EV is among a hand's figures."""

_ONLY_HIT = frozenset({Action.HIT})
_FIRST_PLAYS_ONLY = {Action.SPLIT, Action.SURRENDER}
_STIFF = Hand((TEN, 2, 2))


def bits(plays: Iterable[Action]) -> int:
    return sum(BITS.get(play, 0) for play in plays)


class Ladder:
    """A rung is a stake: a `Played` with no cards. A hit stays on it, and a double climbs.

    Splitting and surrender are no part of a ladder, since only a first play can be either.
    """

    def __init__(self, payouts: Payouts, foot: Played) -> None:
        self._payouts, self._rules, self.kinds = payouts, payouts.rules, payouts.kinds
        self.rungs = [foot]
        self._legal: list[list[frozenset[Action]]] = []
        self._shapes: dict[Shape, int] = {(0.0,) * len(payouts.finishes.names): 0}
        # For each rung, the lengths of the hands on it, and whether a long one can double to it.
        self._lengths = [set(range(kernel.SIZES))]
        self._climbs: set[tuple[int, int]] = set()
        links, pays, stakes = zip(*map(self._rung_tables, self.rungs), strict=True)

        self.links, self.pays = np.array(links, np.uint8), np.array(pays)
        self.stakes, self.shapes = np.array(stakes), tuple(self._shapes)
        most = self.stakes[:, kernel.MOST_PAY]
        for low, high in sorted(self._climbs, reverse=True):
            most[low] = max(most[low], most[high])
        most -= self.stakes[:, kernel.BUST_PAY]
        self.stakes[:, kernel.MOST_PAY + 1] = -most
        self.options = self.by_hand([list(map(bits, legal)) for legal in self._legal])
        self.choices = np.bitwise_or.reduce(self.options, axis=1).tolist()
        """For each rung, the plays that some hand on it has."""
        self.rung_for = {(rung.doubles, rung.free): at for at, rung in enumerate(self.rungs)}

    def by_hand(self, by_kind: list[list[int]] | Options) -> Options:
        return np.asarray(by_kind, np.uint8).take(self.kinds, axis=1)

    def holding(self, rung: int, hand: Hand) -> Played:
        stake = self.rungs[rung]
        return stake._replace(hand=Hand(hand.values, stake.hand.from_split))

    def holds(self, played: Played) -> bool:
        """Whether a hand with that stake and so many cards can be on this ladder."""
        rung = self.rung_for.get((played.doubles, played.free))
        return rung is not None and len(played.hand.values) in self._lengths[rung]

    def legal(self, rung: int, number: int) -> frozenset[Action]:
        return self._legal[rung][int(self.kinds[number])]

    def apart_by(self, other: "Ladder") -> float | None:
        """How much more a blackjack pays here than on `other`, if they differ in nothing else."""
        tables = [(self.options, other.options), (self.links, other.links), (self.pays, other.pays)]
        if self.shapes != other.shapes or not all(np.array_equal(*both) for both in tables):
            return None
        gaps = self.stakes - other.stakes
        gap = gaps.item(0, kernel.BUST_PAY + 1)
        gaps[:, kernel.BUST_PAY + 1] -= gap
        return None if gaps.any() else gap

    @cached_property
    def questions(self) -> tuple[list[tuple[Played, frozenset[Action]]], NDArray[np.intp]]:
        """One hand for each row, length, stake and set of plays; and which, by rung and hand."""
        numbers: dict[tuple[Row, int, int, frozenset[Action]], int] = {}
        asked: list[tuple[Played, frozenset[Action]]] = []

        def number(rung: int, hand: Hand, legal: frozenset[Action]) -> int:
            played = self.holding(rung, hand)
            key = finest_row(played, legal, self._rules), len(hand.values), rung, legal
            if key not in numbers:
                numbers[key] = len(asked)
                asked.append((played, legal))
            return numbers[key]

        by_kind = [
            [number(rung, *both) for both in zip(self._payouts.examples, legal, strict=True)]
            for rung, legal in enumerate(self._legal)
        ]
        return asked, np.array(by_kind).take(self.kinds, axis=1)

    def _rung_tables(self, stake: Played) -> tuple[list[list[int]], list[list[float]], list[float]]:
        """It adds to `rungs` those that this one leads to."""
        rung = len(self._legal)
        bust = self._amount(self._payouts.nets(self.holding(rung, BUST_HAND)))
        given_up = self.holding(rung, _STIFF)._replace(surrendered=True)
        rescue = self._amount(self._payouts.nets(given_up)) if stake.doubles else bust
        legals, links, pays, most = [], [], [], bust[0]
        for hand in self._payouts.examples:
            legal, link, pay = ONLY_STAND, [0, 0], [0.0, 0.0, 0.0]
            if len(hand.values) < 2 and not rung:
                legal = _ONLY_HIT
            elif len(hand.values) in self._lengths[rung]:
                played = self.holding(rung, hand)
                legal = legal_plays(played.hand, NO_CARD, self._rules, 1, stake.doubles)
                legal = legal if stake.doubles else legal - _FIRST_PLAYS_ONLY
                nets = self._payouts.nets(played)
                shape, scale = self._shape(nets)
                link = [shape, self._climb(rung, played) if Action.DOUBLE in legal else 0]
                paid, blackjack_adds = self._amount(nets)
                pay = [paid - bust[0], blackjack_adds - bust[1], scale]
                most = max(most, *nets) if hand.values[2:] else most
            legals.append(legal)
            links.append(link)
            pays.append(pay)
        self._legal.append(legals)
        return links, pays, [*bust, rescue[0] - bust[0], rescue[1] - bust[1], most, 0.0]

    def _climb(self, rung: int, played: Played) -> int:
        higher = played.doubled(self._rules)._replace(hand=self.rungs[0].hand)
        if higher not in self.rungs:
            self.rungs.append(higher)
            self._lengths.append(set())
        at, length = self.rungs.index(higher), len(played.hand.values)
        hits_on = self._rules.hit_after_double
        self._lengths[at].update(range(length + 1, kernel.SIZES if hits_on else length + 2))
        if length > 2:
            self._climbs.add((rung, at))
        return at

    @staticmethod
    def _amount(nets: list[float]) -> tuple[float, float]:
        return nets[BUSTS], nets[BLACKJACKS] - nets[BUSTS]

    def _shape(self, nets: list[float]) -> tuple[int, float]:
        """Rungs that differ only in scale share a shape, and so one sum over the dealer's sets."""
        changes = [net - nets[BUSTS] for net in nets]
        changes[BLACKJACKS] = 0.0
        scale = max(map(abs, changes))
        shape = tuple(change / (scale or 1) for change in changes)
        return self._shapes.setdefault(shape, len(self._shapes)), scale
