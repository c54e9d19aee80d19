"""Playing efficiency: the share of all that can be gained by changing plays which a count gains.

This is Peter Griffin's measure. What a play gains over hitting is taken to be linear in the cards
removed, and so near normal among part-dealt shoes. A count sees the part of that spread which its
tags correlate with, and gains whenever that part is enough to change the play.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import NormalDist, fmean
from typing import NamedTuple

from twentyone.exact.dealing import Dealing
from twentyone.exact.hand_evs import hand_evs
from twentyone.game.cards import ACE, TEN, UPCARDS
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import Action, offers_insurance
from twentyone.game.rules import Rules
from twentyone.game.shown import ACE_UP, Shown, every_shown
from twentyone.strategy.count import Count

CARDS_LEFT = 20
"""Of one deck. Published figures are for this depth, whatever the game."""
_DOUBLES = ((6, 4), (7, 4))
_STIFFS = tuple((TEN, card) for card in range(2, 7))
_NORMAL = NormalDist()


class _CloseCall(NamedTuple):
    """`gain` is off the top, and `by_card` is what a deck of only that card would add to it."""

    chance: float
    gain: float
    by_card: list[float]


def playing_efficiency(rules: Rules, count: Count) -> float | None:
    """Over insurance, doubling 10 and 11, and standing on 12 to 16. `None` if none is a choice."""
    cards = [rules.one_deck[value - ACE] for value in UPCARDS]
    tags = _centred(list(map(float, count.tags)), cards)
    depth = math.sqrt((rules.deck_size - CARDS_LEFT) / (rules.deck_size - 1) / CARDS_LEFT)

    def product(these: Sequence[float], those: Sequence[float]) -> float:
        return fmean([this * that for this, that in zip(these, those, strict=True)], cards)

    counted = perfect = 0.0
    for chance, gain, by_card in _close_calls(replace(rules, penetration=0)):
        effects = _centred(by_card, cards)
        seen = abs(product(effects, tags)) / math.sqrt(product(tags, tags))
        counted += chance * _gain_by_changing(gain, depth * seen)
        perfect += chance * _gain_by_changing(gain, depth * math.sqrt(product(effects, effects)))
    return counted / perfect if perfect else None


@lru_cache(maxsize=16)
def _close_calls(rules: Rules) -> tuple[_CloseCall, ...]:
    draw = {value: rules.one_deck[value - ACE] / rules.deck_size for value in UPCARDS}
    found = list(_in_each_column(rules, draw))
    if offers_insurance(ACE_UP, rules) and rules.dealer_shows == 1:  # Else no count is needed.
        wins = [1.0 if value == TEN else -0.5 for value in UPCARDS]
        found.append(_CloseCall(draw[ACE], fmean(wins, list(draw.values())), wins))
    return tuple(found)


def _in_each_column(rules: Rules, draw: dict[int, float]) -> Iterator[_CloseCall]:
    dealt, reached = _chances_of_totals(draw)
    # A shoe of one deck would feel the loss of the hand's own cards.
    rules = replace(rules, decks=max(6, rules.finite_decks("counting")))
    others = rules.finite_decks("counting") * rules.deck_size - 3 - rules.dealer_shows
    shown: dict[Shown, float] = defaultdict(float)
    for up in every_shown(rules):
        shown[up.column] += math.prod(draw[value] for value in up.values)

    def evs(hand: tuple[int, int], up: Shown, *gone: int) -> dict[Action, float]:
        return hand_evs(Dealing(rules, rules.shoe_without(gone), up), Played(Hand(hand))).ev

    for hands, play, chances in (_DOUBLES, Action.DOUBLE, dealt), (_STIFFS, Action.STAND, reached):
        for hand in hands:
            for up, shown_chance in shown.items():
                ev = evs(hand, up)
                if play in ev and Action.HIT in ev:
                    gain = ev[play] - ev[Action.HIT]
                    without = (evs(hand, up, value) for value in UPCARDS)
                    effects = [others * (gain - ev[play] + ev[Action.HIT]) for ev in without]
                    yield _CloseCall(chances[sum(hand)] * shown_chance, gain, effects)


def _chances_of_totals(draw: dict[int, float]) -> tuple[list[float], list[float]]:
    """Of each hard total with no ace: as two cards, and as those or by drawing to less than 10."""
    plain = range(2, TEN + 1)
    dealt = [
        sum(draw[card] * draw[total - card] for card in plain if total - card in plain)
        for total in range(2 * TEN)
    ]
    reached = dealt.copy()
    for total in range(TEN):
        for card in plain:
            reached[total + card] += reached[total] * draw[card]
    return dealt, reached


def _centred(values: list[float], cards: list[int]) -> list[float]:
    mean = fmean(values, cards)
    return [value - mean for value in values]


def _gain_by_changing(gain: float, spread: float) -> float:
    """The mean of how far a normal gain with this spread falls on the other side of 0."""
    if spread < 1e-12:
        return 0.0
    z = abs(gain) / spread
    return spread * (_NORMAL.pdf(z) - z * _NORMAL.cdf(-z))
