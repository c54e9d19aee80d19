"""Whether a short shoe is sure to last the round.

The sums of the solver hold only if it is. Cards are measured here in pips, an ace as 1, since a
hand can take only so many pips however many cards they come in.
"""

from operator import mul
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.column import Column
from twentyone.exact.dealer import DRAWS
from twentyone.exact.dealing import Dealing
from twentyone.exact.hands import AFTER_LISTS, BUST, HANDS, NUMBER, number_of
from twentyone.exact.kernel import DOUBLE, HIT, RESCUE, STAND
from twentyone.exact.ladder import BITS, Ladder
from twentyone.exact.splits import most_hands
from twentyone.game.cards import ACE, TEN, VALUES, Composition
from twentyone.game.errors import EmptyShoeError
from twentyone.game.hand import TWENTY_ONE, Hand, is_blackjack
from twentyone.game.payout import Duty, Played, duty
from twentyone.game.plays import DEALER_STANDS, Action, face_down, has_hole_card, may_have_blackjack

_MOST_IN_A_HAND = TWENTY_ONE - 1 + TEN

_FirstHand = tuple[Played, Ladder, list[list[int]]]
"""A hand, its ladder, and the plays that it may make by rung and hand."""


class _Draws(NamedTuple):
    """The sets of cards that one hand can draw."""

    finished: NDArray[np.int64]
    """Those that end it, one to a row, from the most pips down."""
    owed: list[Duty]
    """What the dealer must then do, for each of those."""
    unfinished: set[Composition]
    """Those after which it needs another card."""


def too_short(shoe: Composition, when: str) -> EmptyShoeError:
    left = {0: "the shoe is empty", 1: "the 1 card left could run out"}.get(
        sum(shoe), f"the {sum(shoe)} cards left could run out"
    )
    return EmptyShoeError(f"there is no exact answer: {left} {when}")


def _pips(shoe: Composition) -> int:
    return sum(map(mul, VALUES, shoe))


def _sure_hands(dealing: Dealing) -> int:
    """A finite shoe has pips enough for the dealer and this many hands, however they play."""
    return (_pips(dealing.left(())) - DEALER_STANDS) // _MOST_IN_A_HAND


def require_hands(dealing: Dealing, hands: int) -> None:
    """Raises `EmptyShoeError` unless the shoe is sure to last for so many, whatever they hold."""
    if dealing.step and _sure_hands(dealing) < hands:
        raise too_short(dealing.left(()), "before both hands are played")


def _next_cards(shoe: Composition) -> list[tuple[int, Composition]]:
    """Each card that can come next, with the shoe that it leaves."""
    return [
        (rank + ACE, (*shoe[:rank], count - 1, *shoe[rank + 1 :]))
        for rank, count in enumerate(shoe)
        if count
    ]


class Supply:
    """Searches the ways that the cards can fall, under a column's plan, for one that runs out.

    Where split hands differ in stake or suit, any of them is taken to play as any other might.
    """

    def __init__(self, column: Column) -> None:
        dealing = self._dealing = column.dealing
        self._plan, self._rules = column.plan, dealing.rules
        self._dealer_lasts: dict[tuple[Composition, int], bool] = {}
        self._sure_hands = _sure_hands(dealing) if dealing.step else self._rules.max_hands
        is_over = is_blackjack(Hand(dealing.up.values), self._rules)
        self.is_ample = is_over or self._sure_hands >= self._rules.max_hands

    def require(self, played: Played, play: Action, hands: int = 1) -> None:
        """Raises `EmptyShoeError` unless the round can always be finished after this play."""
        if self.is_ample:
            return
        dealing, hand, most = self._dealing, played.hand, 1
        if play is Action.SPLIT:
            pair_card = hand.values[0]
            most = min(most_hands(pair_card, self._rules, hands), dealing.counts[pair_card - ACE])
        if self._sure_hands < most and not self._lasts(played, play, most):
            when = f"after a {play} on {hand} against {str(dealing.up) or 'the dealer'}"
            raise too_short(dealing.left(hand.values), when)

    def require_for_dealer(self, hand: Hand) -> None:
        """Raises `EmptyShoeError` unless the dealer can always play the hand out."""
        left = self._dealing.left(hand.values)
        if self._sure_hands < 1 and not self._serves_dealer(left, Duty.PLAY_OUT):
            raise too_short(left, "before the dealer has finished")

    def _lasts(self, played: Played, play: Action, most: int) -> bool:
        """For a play that can make `most` hands."""
        dealing, values = self._dealing, played.hand.values
        if play is not Action.SPLIT:
            ladder, rung = dealing.tables.place_of(played)
            plays, left = self._plan.plays(ladder).tolist(), dealing.left(values)
            plays[rung][number_of(values)] = BITS[play]
            return self._serves_all(left, 1, self._draws_of([(played, ladder, plays)], left))
        pair_card = values[0]
        ladders = dict.fromkeys(dealing.tables.after_splitting(played)[:2])
        starts = [
            (ladder.holding(0, Hand((pair_card,))), ladder, self._split_plays(ladder, pair_card))
            for ladder in ladders
        ]
        for hands in range(most, max(1, self._sure_hands), -1):
            left = dealing.left((pair_card,) * hands)
            # Short of the most hands, none has drawn a pair card: it would have split again.
            barred = NUMBER[pair_card, pair_card] if hands < most else None
            if not self._serves_all(left, hands, self._draws_of(starts, left, barred)):
                return False
        return True

    def _split_plays(self, ladder: Ladder, pair_card: int) -> list[list[int]]:
        tables = self._dealing.tables
        plays: list[list[int]] = self._plan.after_splitting(ladder, pair_card).tolist()
        for drawn, legal in zip(VALUES, tables.split_plays[pair_card - ACE], strict=True):
            two = ladder.holding(0, Hand((pair_card, drawn)))
            for suit in tables.suits_for(two.hand.values)[1:]:
                play = self._plan.second_play(two._replace(suit=suit), legal)
                plays[0][number_of(two.hand.values)] |= BITS[play]
        return plays

    def _draws_of(
        self, starts: list[_FirstHand], shoe: Composition, barred: int | None = None
    ) -> _Draws:
        """What a hand can draw from `shoe`, without ever being the hand numbered `barred`."""
        rules = self._rules
        rests, endings = set(), set()
        for first, ladder, plays in starts:
            waiting = {(number_of(first.hand.values), first.doubles, first.free): (first, shoe)}
            while waiting:
                played, left = waiting.pop(key := min(waiting))
                choices = plays[ladder.rung_for[key[1:]]][key[0]]
                for bit in (STAND, RESCUE):
                    if choices & bit:
                        endings.add((left, duty(played._replace(surrendered=bit == RESCUE), rules)))
                for bit in (HIT, DOUBLE):
                    if not choices & bit:
                        continue
                    rests.add(left)
                    staked = played.doubled(rules) if bit == DOUBLE else played
                    for value, rest in _next_cards(left):
                        after = staked._replace(hand=played.hand.plus(value))
                        if (longer := AFTER_LISTS[key[0]][value - ACE]) == BUST:
                            endings.add((rest, duty(after, rules)))
                        elif longer != barred:
                            waiting[longer, after.doubles, after.free] = after, rest
        ends = sorted(endings, key=lambda end: _pips(end[0]))
        return _Draws(
            np.subtract(shoe, np.reshape([rest for rest, _ in ends], (-1, len(shoe)))),
            [owed for _, owed in ends],
            {tuple(np.subtract(shoe, rest).tolist()) for rest in rests},
        )

    def _serves_all(self, shoe: Composition, hands: int, draws: _Draws) -> bool:
        """Whether `hands` hands and then the dealer can always finish.

        It makes no difference which hand draws what, so they are taken from the most pips down.
        """
        pips = (draws.finished @ VALUES).tolist()
        dealer = DEALER_STANDS - sum(self._dealing.up.values)
        most_unfinished = max(map(_pips, draws.unfinished), default=0)

        searched: dict[tuple[Composition, int, Duty], int] = {}

        def serves(left: Composition, hands: int, first: int, owed: Duty) -> bool:
            """With the sets from the place `first` on."""
            if searched.get((left, hands, owed), len(pips) + 1) <= first:
                return True
            searched[left, hands, owed] = first if hands else 0
            if not hands:
                return self._serves_dealer(left, owed)
            if left in draws.unfinished:
                return False
            spare, rests = _pips(left), left - draws.finished[first:]
            for at in np.flatnonzero((rests >= 0).all(axis=1)).tolist():
                most = pips[first + at]
                for_the_last = spare - (hands - 1) * most
                if for_the_last >= most + dealer and for_the_last > most_unfinished:
                    break
                rest, then_owed = tuple(rests[at].tolist()), max(owed, draws.owed[first + at])
                if not serves(rest, hands - 1, first + at, then_owed):
                    return False
            return True

        return serves(shoe, hands, 0, Duty.NOTHING)

    def _serves_dealer(self, shoe: Composition, owed: Duty) -> bool:
        rules, up = self._rules, self._dealing.up
        if owed is Duty.PLAY_OUT:
            return self._dealer_finishes(shoe, number_of(up.values))
        needs_card = owed is Duty.SECOND_CARD and may_have_blackjack(up, rules)
        return sum(shoe) >= (face_down(rules) if has_hole_card(rules) else needs_card)

    def _dealer_finishes(self, shoe: Composition, number: int) -> bool:
        if number == BUST or self._dealing.tables.payouts.finishes.by_hand[number] != DRAWS:
            return True
        if sum(HANDS[number]) + _pips(shoe) >= DEALER_STANDS:
            return True
        if (shoe, number) not in self._dealer_lasts:
            self._dealer_lasts[shoe, number] = any(shoe) and all(
                self._dealer_finishes(rest, AFTER_LISTS[number][value - ACE])
                for value, rest in _next_cards(shoe)
            )
        return self._dealer_lasts[shoe, number]
