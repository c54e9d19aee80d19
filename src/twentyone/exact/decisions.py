"""The hands that a player comes to hold against one upcard, and how often.

These are the hands that are dealt and all that grows from them, and likewise the free hand of a
first split. Other split hands are left out, as they are played like unsplit ones.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from twentyone.exact.analysis import first_hands
from twentyone.exact.column import Column
from twentyone.exact.hands import AFTER, BUST, HANDS, LENGTHS, number_of
from twentyone.exact.kernel import DOUBLE, HIT, NEXT_RUNG, Floats
from twentyone.exact.ladder import BITS, Ladder
from twentyone.exact.tables import in_order
from twentyone.game.cards import VALUES
from twentyone.game.hand import Hand, is_pair
from twentyone.game.payout import Played
from twentyone.game.plays import Action, legal_plays
from twentyone.game.rules import Rules
from twentyone.strategy.rows import Row, row_for

_BY_LENGTH = [np.flatnonzero(length == LENGTHS) for length in range(2, LENGTHS.max() + 1)]


class Decision(NamedTuple):
    """A hand, its legal plays, and the chance that a round brings it up."""

    played: Played
    legal: tuple[Action, ...]
    chance: float

    @property
    def hands(self) -> int:
        return 1 + self.played.hand.from_split

    def row(self, rules: Rules) -> Row:
        return row_for(self.played, frozenset(self.legal), rules)


class Met(NamedTuple):
    """The hands on one ladder."""

    ladder: Ladder
    short: list[Decision]
    """Those of two cards."""
    longer: Floats
    """By rung and hand, the chance of each of the others."""

    def each(self, rarest: float = 0.0) -> Iterator[Decision]:
        yield from self.short
        for rung, number in np.argwhere(self.longer > rarest).tolist():
            played = self.ladder.holding(rung, Hand(HANDS[number]))
            legal = in_order(self.ladder.legal(rung, number))
            yield Decision(played, legal, self.longer.item(rung, number))


def hands_met(column: Column, slip: float = 0.0) -> list[Met]:
    """For a player who follows the column's plan, but also makes each other play by a `slip`."""
    dealing, rules = column.dealing, column.dealing.rules
    dealt, free = [Decision(*first) for first in first_hands(dealing)], list[Decision]()
    for pair, legal, chance in dealt:
        if Action.SPLIT in legal and (card := pair.split(rules)[1]).free:
            share = chance * (1 if column.play(pair, legal) is Action.SPLIT else slip)
            free += _second_cards(column, card._replace(suit=""), share)
    return [_grown(column, short, slip) for short in (dealt, free) if short]


def _second_cards(column: Column, card: Played, chance: float) -> Iterator[Decision]:
    dealing = column.dealing
    for value in VALUES:
        hand = card.hand.plus(value)
        legal = in_order(legal_plays(hand, dealing.up, dealing.rules, 2))
        drawn = chance * dealing.draw_chance(value, card.hand.values * 2)
        suits = dealing.tables.suits_for(hand.values)
        for suit in suits:
            two = card._replace(hand=hand, suit=suit)
            if share := drawn * (dealing.suiting(two)[1] if suits[1:] else 1):
                yield Decision(two, legal, share)


def _grown(column: Column, short: list[Decision], slip: float) -> Met:
    ladder, _ = column.dealing.tables.place_of(short[0].played)
    plays, draws = column.plan.plays(ladder), column.dealing.draw_chances()
    shares = {
        bit: np.where(plays == bit, 1, slip) * (ladder.options & bit > 0) for bit in (HIT, DOUBLE)
    }
    reach = np.zeros((len(ladder.rungs), BUST + 1))
    for share in shares.values():
        share[0, _BY_LENGTH[0]] = 0
    # Two cards may be played in several ways, by their suits, and so start as one certain hand.
    reach[0, _BY_LENGTH[0]] = 1
    for decision in short:
        taken = column.play(decision.played, decision.legal, decision.hands)
        for play in {Action.HIT, Action.DOUBLE}.intersection(decision.legal):
            number = number_of(decision.played.hand.values)
            shares[BITS[play]][0, number] += decision.chance * (1 if play is taken else slip)
    rungs = np.arange(len(reach))[:, None]
    for hands in _BY_LENGTH:
        for bit, share in shares.items():
            if (flow := reach[:, hands] * share[:, hands]).any():
                to = ladder.links[:, ladder.kinds[hands], NEXT_RUNG] if bit == DOUBLE else rungs
                places = to[..., None].astype(np.intp) * (BUST + 1) + AFTER[hands]
                flows = flow[..., None] * draws[hands]
                reach += np.bincount(places.ravel(), flows.ravel(), reach.size).reshape(reach.shape)
    reach[0, _BY_LENGTH[0]] = 0
    return Met(ladder, short, reach[:, :BUST])


def by_row(decisions: Iterable[Decision], rules: Rules) -> dict[Row, list[Decision]]:
    """The hands that basic strategy weighs for each row.

    They are its two-card hands that are not pairs; or failing those its pair, unsplit; or failing
    that its longer hands that have the most plays.
    """
    ranked: dict[Row, dict[tuple[int, int], list[Decision]]] = {}

    def add(decision: Decision) -> None:
        hand = decision.played.hand
        rank = 2 if hand.values[2:] else int(is_pair(hand)), -len(decision.legal)
        ranked.setdefault(decision.row(rules), {}).setdefault(rank, []).append(decision)

    for decision in decisions:
        add(decision)
        if Action.SPLIT in decision.legal:
            add(decision._replace(legal=in_order(frozenset(decision.legal) - {Action.SPLIT})))
    return {row: groups[min(groups)] for row, groups in ranked.items()}
