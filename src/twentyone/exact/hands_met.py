"""The hands that a player comes to hold against what the dealer shows, and how often.

These are the hands that are dealt and all that grows from them, and likewise the free hand of a
first split. Other split hands are played like unsplit ones, so only `chart_choices` has them.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from twentyone.exact.analysis import dealings, first_hands, full_shoe
from twentyone.exact.column import Column, chart_column
from twentyone.exact.dealing import Dealing
from twentyone.exact.hands import AFTER, BUST, HANDS, LENGTHS, number_of
from twentyone.exact.kernel import DOUBLE, HIT, NEXT_RUNG
from twentyone.exact.ladder import BITS, Ladder
from twentyone.exact.tables import in_order
from twentyone.game.cards import VALUES
from twentyone.game.hand import Hand, is_pair
from twentyone.game.payout import Played
from twentyone.game.plays import Action, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.risk.tally import Floats
from twentyone.strategy.player import ByTotals
from twentyone.strategy.rows import Row, row_for

_BY_LENGTH = [np.flatnonzero(length == LENGTHS) for length in range(2, LENGTHS.max() + 1)]


class HandMet(NamedTuple):
    """A hand, its legal plays, and the chance that a round brings it up."""

    played: Played
    legal: tuple[Action, ...]
    chance: float

    @property
    def hands(self) -> int:
        return 1 + self.played.hand.from_split

    def row(self, rules: Rules) -> Row:
        return row_for(self.played, frozenset(self.legal), rules)


class HandsOnLadder(NamedTuple):
    """The hands on one ladder."""

    ladder: Ladder
    short: list[HandMet]
    """Those of two cards."""
    longer: Floats
    """By rung and hand, the chance of each of the others."""

    def each(self, rarest: float = 0.0) -> Iterator[HandMet]:
        yield from self.short
        for rung, number in np.argwhere(self.longer > rarest).tolist():
            played = self.ladder.holding(rung, Hand(HANDS[number]))
            legal = in_order(self.ladder.legal(rung, number))
            yield HandMet(played, legal, self.longer.item(rung, number))


def hands_met(
    column: Column, slip: float = 0.0, *, paid_splits: bool = False
) -> list[HandsOnLadder]:
    """For a player who follows the column's plan, but also makes each other play by a `slip`."""
    dealing, rules = column.dealing, column.dealing.rules
    dealt = [HandMet(*first) for first in first_hands(dealing)]
    free, paid = list[HandMet](), list[HandMet]()
    for pair, legal, chance in dealt:
        if Action.SPLIT not in legal:
            continue
        first, second = pair._replace(suit="").split(rules)
        if second.free or paid_splits:
            share = chance * (1 if column.play(pair, legal) is Action.SPLIT else slip)
            free += _second_cards(column, second, share) if second.free else ()
            paid += _second_cards(column, first, share * (2 - second.free)) if paid_splits else ()
    return [_grown(column, short, slip) for short in (dealt, free, paid) if short]


def chart_choices(rules: Rules, chart: ByTotals, rarest: float) -> Iterator[tuple[Shown, HandMet]]:
    """Each column, with each hand that the chart leads to and that has a choice to make.

    One way of showing a column's total stands for them all.
    """
    by_column: dict[Shown, Dealing] = {}
    for dealing in dealings(rules, full_shoe(rules)):
        if (first := by_column.setdefault(dealing.up.column, dealing)) is not dealing:
            first.up_chance += dealing.up_chance
    for dealing in by_column.values():
        hands = _as_dealt(chart_column(dealing, chart), rarest)
        yield from ((dealing.up, met) for met in hands if len(met.legal) > 1)


def _as_dealt(column: Column, rarest: float) -> Iterator[HandMet]:
    """Every hand that the plan leads to, with its cards in an order in which they can come."""
    rules = column.dealing.rules
    for ladder, short, longer in hands_met(column, paid_splits=True):
        found = [_low_card_first(met) for met in short if met.chance >= rarest]
        unplaced = longer >= rarest
        for met in found:  # The list grows as it is read.
            play = column.play(met.played, met.legal, met.hands)
            if play not in (Action.HIT, Action.DOUBLE):
                continue
            staked = met.played.doubled(rules) if play is Action.DOUBLE else met.played
            rung, hand = ladder.rung_for[staked.doubles, staked.free], met.played.hand
            for value, number in zip(VALUES, AFTER[number_of(hand.values)].tolist(), strict=True):
                if number != BUST and unplaced.item(rung, number):
                    unplaced[rung, number] = False
                    played = staked._replace(hand=hand.plus(value), suit="")
                    legal = in_order(ladder.legal(rung, number))
                    found.append(HandMet(played, legal, longer.item(rung, number)))
        yield from found


def _low_card_first(met: HandMet) -> HandMet:
    """As players name two cards, such as A 7. A split hand begins with the card that was split."""
    hand = met.played.hand
    named = hand if hand.from_split else Hand(tuple(sorted(hand.values)))
    return met._replace(played=met.played._replace(hand=named))


def _second_cards(column: Column, card: Played, chance: float) -> Iterator[HandMet]:
    dealing = column.dealing
    for value in VALUES:
        hand = card.hand.plus(value)
        legal = in_order(legal_plays(hand, dealing.up, dealing.rules, 2))
        drawn = chance * dealing.draw_chance(value, card.hand.values * 2)
        suits = dealing.tables.suits_for(hand.values)
        for suit in suits:
            two = card._replace(hand=hand, suit=suit)
            if share := drawn * (dealing.suiting(two)[1] if suits[1:] else 1):
                yield HandMet(two, legal, share)


def _grown(column: Column, short: list[HandMet], slip: float) -> HandsOnLadder:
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
    for met in short:
        taken = column.play(met.played, met.legal, met.hands)
        for play in {Action.HIT, Action.DOUBLE}.intersection(met.legal):
            number = number_of(met.played.hand.values)
            shares[BITS[play]][0, number] += met.chance * (1 if play is taken else slip)
    rungs = np.arange(len(reach))[:, None]
    for hands in _BY_LENGTH:
        for bit, share in shares.items():
            if (flow := reach[:, hands] * share[:, hands]).any():
                to = ladder.links[:, ladder.kinds[hands], NEXT_RUNG] if bit == DOUBLE else rungs
                places = to[..., None].astype(np.intp) * (BUST + 1) + AFTER[hands]
                flows = flow[..., None] * draws[hands]
                reach += np.bincount(places.ravel(), flows.ravel(), reach.size).reshape(reach.shape)
    reach[0, _BY_LENGTH[0]] = 0
    return HandsOnLadder(ladder, short, reach[:, :BUST])


def by_row(hands: Iterable[HandMet], rules: Rules) -> dict[Row, list[HandMet]]:
    """The hands that basic strategy weighs for each row.

    They are its two-card hands that are not pairs; or failing those its pair, unsplit; or failing
    that its longer hands that have the most plays.
    """
    ranked: dict[Row, dict[tuple[int, int], list[HandMet]]] = {}

    def add(met: HandMet) -> None:
        hand = met.played.hand
        rank = 2 if hand.values[2:] else int(is_pair(hand)), -len(met.legal)
        ranked.setdefault(met.row(rules), {}).setdefault(rank, []).append(met)

    for met in hands:
        add(met)
        if Action.SPLIT in met.legal:
            add(met._replace(legal=in_order(frozenset(met.legal) - {Action.SPLIT})))
    return {row: groups[min(groups)] for row, groups in ranked.items()}
