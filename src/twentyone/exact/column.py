"""Everything about one shoe against one upcard.

EVs here are per original bet and come before any peek: they count the rounds in which the dealer
has blackjack. `as_asked` turns them into what a player at the table wants to know.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from twentyone.exact import kernel
from twentyone.exact.dealer import BUSTS
from twentyone.exact.hands import AFTER, BUST, EMPTY, HELD, NUMBER, Values, number_of
from twentyone.exact.kernel import BEST_EV, DOUBLE, DOUBLE_EV, HIT, HIT_EV, STAND, STAND_EV, Floats
from twentyone.exact.splits import most_hands, split_weights
from twentyone.exact.tables import BLACKJACK, Options, tables_for
from twentyone.game.cards import ACE, ONE_DECK, VALUES, Composition
from twentyone.game.hand import Hand
from twentyone.game.payout import Played, settle
from twentyone.game.plays import Action, asks_early_surrender, dealer_peeks, has_hole_card
from twentyone.game.rules import Rules

TIE = 1e-13
"""EVs this close differ only by rounding, and the play that comes first in `PLAYS` is taken."""

PLAYS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)

SECOND_CARDS = AFTER[AFTER[EMPTY]].astype(np.intp)
"""The two-card hands, by first card and second."""

_PLACES = {Action.STAND: STAND_EV, Action.HIT: HIT_EV, Action.DOUBLE: DOUBLE_EV}


class Plan(NamedTuple):
    """One play for each hand, and for each split hand of two cards (as in `SECOND_CARDS`)."""

    unsplit: Options
    split: Options

    def after_splitting(self, value: int) -> Options:
        plays = self.unsplit.copy()
        plays[SECOND_CARDS[value - ACE]] = self.split[value - ACE]
        return plays


class Column:
    """A shoe (`None` if infinite) that still holds the player's cards and the upcard `up`.

    Call `play_best` or `follow` to settle how hands are played, and then ask for EVs.
    """

    plan: Plan
    values: Floats
    """The EVs of each hand, in the places that `kernel` names."""

    def __init__(self, rules: Rules, shoe: Composition | None, up: int) -> None:
        self.rules, self.up, self.tables = rules, up, tables_for(rules)
        self.step = 0 if shoe is None else 1
        self.counts = list(shoe or ONE_DECK)
        self.up_chance = self.counts[up - ACE] / sum(self.counts)
        self.counts[up - ACE] -= self.step
        self._size = sum(self.counts)
        self._blackjack_card = self.tables.blackjack_card.get(up, 0)
        self._rows = np.empty((kernel.ODDS + len(self.tables.finish_names), kernel.LANES))
        self._lists = np.empty((3, BUST + 1), np.uint16)
        self._ev = np.zeros((len(split_weights(max(2, rules.max_hands))), BUST + 1, BEST_EV + 1))
        self._ev[:, BUST] = self.tables.bust_pay

    def play_best(self, holding: Values = ()) -> None:
        """Plays as `optimal` does. Only hands that include `holding` are worked out."""
        self.values = self._value(number_of(holding), self.tables.options, [self.counts])[0].copy()
        self.plan = Plan(
            _best_plays(self.values[:BUST], self.tables.options),
            _best_plays(self.values[SECOND_CARDS], self.tables.split_options),
        )

    def follow(self, plan: Plan) -> None:
        """Plays by `plan`. Of stand, hit and double, only the plan's own has an EV after this."""
        self.values = self._value(EMPTY, plan.unsplit, [self.counts])[0].copy()
        self.plan = plan

    def ev(self, hand: Hand, play: Action, hands: int = 1) -> float:
        """The EV of a legal play for a hand that is one of `hands`."""
        if play is Action.SPLIT:
            return self._split_ev(hand.values[0], most_hands(hand.values[0], self.rules, hands))
        if play is Action.SURRENDER:
            tables, blackjack = self.tables, self.blackjack_chance(hand.values)
            extra_loss = tables.surrender_pay - tables.surrender_pay_to_blackjack
            return tables.surrender_pay - blackjack * extra_loss
        number = number_of(hand.values)
        if hand.from_split and play is Action.STAND:
            return float(self.tables.split_pay[self.tables.kind[number]] @ self._odds(hand.values))
        return self.values.item(number, _PLACES[play])

    def evs(self, hand: Hand, legal: frozenset[Action], hands: int = 1) -> dict[Action, float]:
        return {play: self.ev(hand, play, hands) for play in PLAYS if play in legal}

    def chance(self, cards: Values) -> float:
        """The chance that a round begins with this upcard and these two cards, in either order."""
        first, second = cards
        if first == second:
            ways = self.counts[first - ACE] * (self.counts[first - ACE] - self.step)
        else:
            ways = 2 * self.counts[first - ACE] * self.counts[second - ACE]
        return self.up_chance * ways / (self._size * (self._size - self.step))

    def draw_chance(self, value: int, out: Sequence[int]) -> float:
        """The chance of drawing `value` once the cards `out` are gone."""
        left = self.counts[value - ACE] - self.step * out.count(value)
        return left / (self._size - self.step * len(out)) if left > 0 else 0.0

    def blackjack_chance(self, out: Sequence[int]) -> float:
        """The chance that the dealer has blackjack, once the cards `out` are gone."""
        return self.draw_chance(self._blackjack_card, out) if self._blackjack_card else 0.0

    def dealer_odds(self, out: Sequence[int]) -> dict[str, float]:
        """The chance of each way that the dealer can finish, once the cards `out` are gone."""
        return dict(zip(self.tables.finish_names, self._odds(out).tolist(), strict=True))

    def left(self, out: Sequence[int]) -> Composition:
        return tuple(self.counts[value - ACE] - self.step * out.count(value) for value in VALUES)

    def _odds(self, out: Sequence[int]) -> Floats:
        self._rows[kernel.LEFT : kernel.LEFT + kernel.RANKS, 0] = self.left(out)
        kernel.dealer_odds(self.tables.trees[self.up], float(self.step), self._rows, 1)
        odds = self._rows[kernel.ODDS :, 0].copy()
        rest = 1 - odds.sum()
        odds[BUSTS] = rest if rest > TIE else 0
        return odds

    def _split_ev(self, value: int, most: int) -> float:
        """See `splits`. Each hand is valued as an extra stake, which a blackjack may give back."""
        pair, refund, weights = (value, value), self.tables.refund, split_weights(most)
        shoes = np.array([self.counts] * len(weights), np.float64)
        shoes[:, value - ACE] -= [self.step * (1 + gone) for gone in range(len(weights))]
        alone, paired = NUMBER[value,], NUMBER[pair]
        ev = self._value(alone, self.plan.after_splitting(value), shoes, split=True)
        total, in_a_row, out = -refund * self.blackjack_chance(pair), 1.0, list(pair)
        for gone, (whole_weight, paired_weight) in enumerate(weights):
            whole = ev.item(gone, alone, BEST_EV) + refund * self.blackjack_chance(out)
            total += in_a_row * whole_weight * whole
            in_a_row *= self.draw_chance(value, out)
            out.append(value)
            if_paired = ev.item(gone, paired, BEST_EV) + refund * self.blackjack_chance(out)
            total += in_a_row * paired_weight * if_paired
        return total

    def _value(
        self, start: int, options: Options, shoes: Floats | list[list[int]], split: bool = False
    ) -> Floats:
        tables = self.tables
        kernel.value_hands(
            start,
            options,
            np.asarray(shoes, np.float64),
            float(self.step),
            AFTER,
            HELD,
            tables.kind,
            tables.split_pay if split else tables.pay,
            tables.trees[self.up],
            self._blackjack_card - ACE,
            tables.refund,
            int(has_hole_card(self.rules)),
            self._rows,
            self._lists,
            self._ev,
        )
        return self._ev


def _best_plays(values: Floats, options: Options) -> Options:
    stand, hit = values[..., STAND_EV], values[..., HIT_EV]
    hits = (options == HIT) | ((options & HIT > 0) & (hit > stand + TIE))
    doubles = (options & DOUBLE > 0) & (values[..., DOUBLE_EV] > np.where(hits, hit, stand) + TIE)
    return np.where(doubles, DOUBLE, np.where(hits, HIT, STAND)).astype(np.uint8)


def best_of(ev: Mapping[Action, float]) -> Action:
    """The play with the highest EV, or of several that tie, the first."""
    highest = max(ev.values()) - TIE
    return next(play for play, value in ev.items() if value >= highest)


def as_asked(
    ev: Mapping[Action, float], blackjack_chance: float, hand: Hand, up: int, rules: Rules
) -> dict[Action, float]:
    """EVs as they stand when each choice is made: after the peek, if the dealer peeks.

    Where early surrender is a question of its own, its EV and that of `DECLINE` (going on with the
    best other play) are from before the peek. Compare those two only with each other.
    """
    asked = dict(ev)
    if dealer_peeks(up, rules):
        to_blackjack = blackjack_chance * float(settle(Played(hand), BLACKJACK, rules)[1])
        for play, value in ev.items():
            asked[play] = (value - to_blackjack) / (1 - blackjack_chance)
    if Action.SURRENDER in ev and asks_early_surrender(up, rules):
        asked[Action.SURRENDER] = ev[Action.SURRENDER]
        asked[Action.DECLINE] = max(ev[play] for play in ev if play is not Action.SURRENDER)
    return asked
