"""Everything about one shoe against one upcard.

EVs here are per original bet and come before any peek: they count the rounds in which the dealer
has blackjack. `as_asked` turns them into what a player at the table wants to know.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from twentyone.exact import kernel
from twentyone.exact.hands import AFTER, BUST, EMPTY, HELD, NUMBER, STEMS, Values, number_of
from twentyone.exact.kernel import DOUBLE, DOUBLE_EV, HIT, HIT_EV, STAND, STAND_EV, Floats
from twentyone.exact.splits import most_hands, split_weights
from twentyone.exact.tables import BLACKJACK, Options, tables_for
from twentyone.game.cards import ACE, ONE_DECK, TEN, VALUES, Composition
from twentyone.game.hand import Hand
from twentyone.game.payout import Played, insurance_net, settle
from twentyone.game.plays import Action, asks_early_surrender, dealer_peeks, has_hole_card
from twentyone.game.rules import Rules

TIE = 1e-13
"""EVs this close differ only by rounding, and the play that comes first in `Action` is taken."""

SECOND_CARDS = AFTER[AFTER[EMPTY]].astype(np.intp)
"""The two-card hands, by first card and second."""

_PLACES = {Action.STAND: STAND_EV, Action.HIT: HIT_EV, Action.DOUBLE: DOUBLE_EV}
_ONE_HAND = np.ones(1)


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
        self._dealer = self.tables.dealers[up]
        self._shoe = np.array(self.counts, np.float64)
        ways = self._dealer.ways(self._shoe, self.step)
        self._rows = kernel.aligned(kernel.SCRATCH_ROWS, len(ways))
        self._rows[0] = ways
        self._scales = np.empty((kernel.MOST_CARDS + 1) * kernel.MOST_CARDS)
        self._lists = np.empty((3, BUST + 1), np.uint16)
        self._split_values = np.zeros((BUST + 1, kernel.FIGURES))

    def play_best(self, holding: Values = ()) -> None:
        """Plays as `optimal` does. Only hands that include `holding` are worked out."""
        self._play(number_of(holding), self.tables.options)
        self.plan = Plan(
            _best_plays(self.values[:BUST], self.tables.options),
            _best_plays(self.values[SECOND_CARDS], self.tables.split_options),
        )

    def follow(self, plan: Plan) -> None:
        """Plays by `plan`. Of stand, hit and double, only the plan's own has an EV after this."""
        self._play(EMPTY, plan.unsplit)
        self.plan = plan

    def ev(self, hand: Hand, play: Action, hands: int = 1) -> float:
        return self.evs(hand, [play], hands)[play]

    def evs(self, hand: Hand, plays: Iterable[Action], hands: int = 1) -> dict[Action, float]:
        """The EVs of some legal plays, for a hand that is one of `hands`."""
        number, tables = number_of(hand.values), self.tables
        figures = self.values[number].tolist()
        ev = {}
        for play in plays:
            if play in _PLACES:
                ev[play] = figures[_PLACES[play]]
            elif play is Action.SPLIT:
                ev[play] = self._split_ev(hand.values[0], hands)
            else:
                extra_loss = tables.surrender_pay - tables.surrender_pay_to_blackjack
                ev[play] = tables.surrender_pay - extra_loss * self.blackjack_chance(hand.values)
        if hand.from_split:
            payouts = tables.payouts[tables.split_pay_row[number]]
            ev[Action.STAND] = float(payouts @ self._odds(hand.values))
        return ev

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

    def insurance_ev(self, out: Sequence[int]) -> float:
        """The EV of insuring, in original bets, once the cards `out` are gone."""
        return sum(
            self.draw_chance(value, out) * float(insurance_net(Hand((self.up, value)), self.rules))
            for value in VALUES
        )

    def dealer_odds(self, out: Sequence[int]) -> dict[str, float]:
        """The chance of each way that the dealer can finish, once the cards `out` are gone."""
        return dict(zip(self.tables.finish_names, self._odds(out).tolist(), strict=True))

    def left(self, out: Sequence[int]) -> Composition:
        return tuple(self.counts[value - ACE] - self.step * out.count(value) for value in VALUES)

    def _odds(self, out: Sequence[int]) -> Floats:
        return self._dealer.odds(np.array(self.left(out), np.float64), self.step)

    def _play(self, start: int, options: Options) -> None:
        self.values = np.zeros((BUST + 1, kernel.FIGURES))
        # Any rank would do as the pair's, and a hand holds the fewest tens.
        self._value(start, options, TEN, _ONE_HAND, self.tables.pay_row, self.values)

    def _split_ev(self, value: int, hands: int) -> float:
        """See `splits`. Each hand is valued as an extra stake, which a blackjack may give back."""
        refund, values = self.tables.refund, self._split_values
        plays, most = self.plan.after_splitting(value), most_hands(value, self.rules, hands)

        def weighted(held: Values, weights: Floats) -> float:
            start = NUMBER[held]
            self._value(start, plays, value, weights, self.tables.split_pay_row, values)
            blackjack = values.item(start, kernel.BLACKJACK_CHANCE)
            return values.item(start, kernel.BEST_EV) + refund * blackjack

        # The weights count the other half of the pair as still to be drawn, but that is given.
        whole, paired = split_weights(most)
        total = weighted((value,), whole) / self.draw_chance(value, (value,))
        if most > 2:
            total += weighted((value, value), paired)
        return total - refund * self.blackjack_chance((value, value))

    def _value(
        self,
        start: int,
        options: Options,
        pair_value: int,
        weights: Floats,
        pay_row: Options,
        figures: Floats,
    ) -> None:
        kernel.value_hands(
            start,
            options,
            pair_value - ACE,
            weights,
            pay_row,
            self._dealer.pay,
            self._dealer.pay_ends,
            self._dealer.drawn,
            self._dealer.offsets,
            self._shoe,
            float(self.step),
            self.tables.refund,
            int(has_hole_card(self.rules)),
            AFTER,
            HELD,
            STEMS,
            self._rows,
            self._scales,
            self._lists,
            figures,
        )


def _best_plays(values: Floats, options: Options) -> Options:
    stand, hit = values[..., STAND_EV], values[..., HIT_EV]
    hits = (options == HIT) | ((options & HIT > 0) & (hit > stand + TIE))
    doubles = (options & DOUBLE > 0) & (values[..., DOUBLE_EV] > np.where(hits, hit, stand) + TIE)
    return np.where(doubles, DOUBLE, np.where(hits, HIT, STAND)).astype(np.uint8)


def best_of(ev: Mapping[Action, float]) -> Action:
    """The play with the highest EV, or of several that tie, the first."""
    best, highest = Action.STAND, -inf
    for play, value in ev.items():
        if value > highest + TIE:
            best, highest = play, value
    return best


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
