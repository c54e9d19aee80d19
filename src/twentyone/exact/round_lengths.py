"""How many cards a round takes, and so how many rounds a shoe holds, for a lone player.

Every card is taken to come with the chance that it had in the full shoe.
"""

from collections import defaultdict
from functools import cache
from math import factorial

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.switch_points import own_switching
from twentyone.exact.switching import switched_deals
from twentyone.exact.tables import tables_for
from twentyone.game.cards import ACE, VALUES
from twentyone.game.hand import Hand, is_pair, is_soft, total
from twentyone.game.payout import Duty, Played, duty
from twentyone.game.plays import (
    ONLY_STAND,
    Action,
    blackjack_needs,
    dealer_hits,
    dealer_peeks,
    face_down,
    has_hole_card,
    is_split_ace,
    legal_plays,
    may_have_blackjack,
)
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.risk.tally import Floats
from twentyone.strategy.chart import Chart
from twentyone.strategy.rows import counts_cards
from twentyone.strategy.switch_rule import PLACED_HANDS
from twentyone.strategy.switching import KEPT_PLACES, SWITCHED_PLACES

Lengths = NDArray[np.complex128]
"""For each shoe, the Fourier transform of the chances of each number of cards.

The lengths of a round's parts add, so their transforms multiply.
"""

_LONGEST_ROUND = 32
_ONE_CARD = np.exp(-2j * np.pi * np.arange(_LONGEST_ROUND) / _LONGEST_ROUND)
_INVERSE = np.vander(_ONE_CARD.conj(), increasing=True) / _LONGEST_ROUND
"""Undoes the transform. `numpy.fft` would add to what a phone downloads."""


def rounds_per_shoe(rules: Rules, chart: Chart, shoes: Floats, least_duty: Duty) -> Floats:
    """For each row of `shoes`, the mean number of rounds that begin before the cut card.

    A side bet may hold the dealer to a `least_duty`.
    """
    lengths = np.einsum(
        "sz,zl->sl", _CardCounter(rules, chart, shoes, least_duty).round(), _INVERSE
    ).real
    begins = np.zeros((len(shoes), rules.cut + _LONGEST_ROUND))
    begins[:, 0] = 1
    for depth in range(rules.cut):
        begins[:, depth + 1 : depth + _LONGEST_ROUND] += begins[:, [depth]] * lengths[:, 1:]
    return np.asarray(begins[:, : rules.cut].sum(axis=1))


class _CardCounter:
    """Plays out every round by the referee's rules, counting only cards."""

    def __init__(self, rules: Rules, chart: Chart, shoes: Floats, least_duty: Duty) -> None:
        self._rules, self._chart, self._least_duty = rules, chart, least_duty
        self._draw = (shoes.T / shoes.sum(axis=1))[:, :, None] * _ONE_CARD
        self._no_cards = np.ones_like(self._draw[0])
        self._length_matters = bool(counts_cards(rules) or rules.charlie or rules.max_cards)
        self._examples: dict[object, Hand] = {}
        self._grown = cache(self._grow)
        self._dealer = cache(self._dealer_draws)
        self._player = cache(self._player_draws)

    def round(self) -> Lengths:
        shown: dict[Shown, Lengths] = defaultdict(lambda: np.zeros_like(self._no_cards))
        for up, alike in tables_for(self._rules).charted_as.items():
            shown[alike] += self._drawing(up.values)
        return np.asarray(sum(drawn * self._after_showing(up) for up, drawn in shown.items()))

    def _drawing(self, values: tuple[int, ...]) -> Lengths:
        """These cards, in this order."""
        return np.asarray(self._draw[[value - ACE for value in values]].prod(axis=0))

    def _after_showing(self, up: Shown) -> Lengths:
        rules, one_card = self._rules, self._draw.sum(axis=0)
        dealt = one_card ** face_down(rules)
        waits = not has_hole_card(rules) and may_have_blackjack(up, rules)
        dealer = {
            Duty.NOTHING: dealt,
            Duty.SECOND_CARD: one_card if waits else dealt,
            Duty.PLAY_OUT: self._dealer(Hand(up.values)),
        }
        blackjack = np.zeros_like(one_card)
        if dealer_peeks(up, rules):
            needs = blackjack_needs(up, rules) or ()
            blackjack = factorial(len(needs)) * self._drawing(needs)
        hands = self._two_hands(up) if rules.switch else self._player(Played(Hand()), up, 1)
        player = np.diff(hands, axis=0, prepend=0)
        played_on = sum(player[owed] * (dealer[owed] - blackjack) for owed in Duty)
        return np.asarray(blackjack * one_card ** (2 * rules.first_hands) + played_on)

    def _two_hands(self, up: Shown) -> Lengths:
        """As `_player_draws`, for two hands that the chart switches by its own worths."""
        switched = switched_deals(own_switching(self._rules, self._chart), up)
        # By shoe and deal. A transform's first term is the chance itself.
        deals = np.einsum("as,bs,cs,ds->sabcd", *[self._draw[..., 0].real] * 4)
        drawn = np.array([self._player(Played(hand), up, 1) for hand in PLACED_HANDS])

        def together(chances: Floats, places: list[list[int]]) -> Lengths:
            each = drawn[np.ravel(places)].transpose(1, 2, 0, 3)
            pairs = chances.reshape(len(chances), each.shape[2], -1)
            return np.asarray((each * (pairs @ each)).sum(axis=2))

        kept = together(deals * ~switched, KEPT_PLACES)
        traded = together((deals * switched).transpose(0, 1, 4, 3, 2), SWITCHED_PLACES)
        return np.asarray((kept + traded) * _ONE_CARD**4)

    def _grow(self, hand: Hand) -> list[Hand]:
        """By value drawn. One example stands for all the hands that are played alike."""
        rules, grown = self._rules, []
        for longer in map(hand.plus, VALUES):
            length = len(longer.values)
            if length <= 2:
                kind: object = length, is_pair(longer), longer.from_split, is_split_ace(longer)
            else:
                kind = length if self._length_matters else None
            key = total(longer, rules), is_soft(longer, rules), kind
            grown.append(self._examples.setdefault(key, longer))
        return grown

    def _dealer_draws(self, hand: Hand) -> Lengths:
        if not dealer_hits(hand, self._rules):
            return np.asarray(self._no_cards)
        after = np.array([self._dealer(longer) for longer in self._grown(hand)])
        return np.asarray((self._draw * after).sum(axis=0))

    def _player_draws(self, played: Played, up: Shown, hands: int) -> Lengths:
        """For each `Duty`, the part in which no hand asks more than that of the dealer."""
        play = self._play(played, up, hands)
        if play is Action.SPLIT:
            first, second = (self._player(one, up, hands + 1) for one in played.split(self._rules))
            return np.asarray(first * second)
        if play in (Action.STAND, Action.SURRENDER):
            owed = duty(played._replace(surrendered=play is Action.SURRENDER), self._rules)
            enough = [level >= max(owed, self._least_duty) for level in Duty]
            return np.asarray(np.multiply.outer(enough, self._no_cards))
        staked = played.doubled(self._rules) if play is Action.DOUBLE else played
        after = [
            self._player(staked._replace(hand=hand, extra=False), up, hands if is_pair(hand) else 1)
            for hand in self._grown(played.hand)
        ]
        return np.asarray((self._draw[:, None] * after).sum(axis=0))

    def _play(self, played: Played, up: Shown, hands: int) -> Action:
        if len(played.hand.values) < 2:
            return Action.HIT
        legal = legal_plays(played.hand, up, self._rules, hands, played.doubles)
        return (
            Action.STAND
            if legal == ONLY_STAND
            else self._chart.choose(played, up, legal, self._rules)
        )
