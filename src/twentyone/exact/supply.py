"""Whether a short shoe is sure to last the round.

The sums of the solver hold only if it is. Cards are measured here in pips, an ace as 1, since a
hand can take only so many pips however many cards they come in.
"""

from functools import cache

from twentyone.exact.column import Column
from twentyone.exact.dealer import DRAWS
from twentyone.exact.hands import AFTER_LISTS, BUST, HANDS, NUMBER, number_of
from twentyone.exact.kernel import DOUBLE, STAND
from twentyone.exact.splits import most_hands
from twentyone.exact.tables import BITS, BUST_HAND
from twentyone.game.cards import ACE, TEN, VALUES, Composition, symbol
from twentyone.game.errors import EmptyShoeError
from twentyone.game.hand import TWENTY_ONE, Hand
from twentyone.game.payout import Duty, Played, duty
from twentyone.game.plays import DEALER_STANDS, Action, has_hole_card, may_have_blackjack

_MOST_IN_A_HAND = TWENTY_ONE - 1 + TEN


def too_short(shoe: Composition, when: str) -> EmptyShoeError:
    left = {0: "the shoe is empty", 1: "the 1 card left could run out"}.get(
        sum(shoe), f"the {sum(shoe)} cards left could run out"
    )
    return EmptyShoeError(f"there is no exact answer: {left} {when}")


def _pips(shoe: Composition) -> int:
    return sum(value * count for value, count in zip(VALUES, shoe, strict=True))


def _draws(shoe: Composition) -> list[tuple[int, Composition]]:
    """Each card that can come next, with the shoe that it leaves."""
    return [
        (rank + ACE, (*shoe[:rank], count - 1, *shoe[rank + 1 :]))
        for rank, count in enumerate(shoe)
        if count
    ]


class Supply:
    """Searches the ways that the cards can fall, under a column's plan, for one that runs out."""

    def __init__(self, column: Column) -> None:
        self._column = column
        spare = _pips(column.left(())) - DEALER_STANDS
        self._sure_hands = spare // _MOST_IN_A_HAND if column.step else column.rules.max_hands
        """The shoe has pips enough for the dealer and this many hands, however they are played."""

    def require(self, hand: Hand, play: Action, hands: int = 1) -> None:
        """Raises `EmptyShoeError` unless the round can always be finished after this play."""
        column, kept, most = self._column, hand.values[0], 1
        if self._sure_hands >= column.rules.max_hands:
            return
        if play is Action.SPLIT:
            most = min(most_hands(kept, column.rules, hands), column.counts[kept - ACE])
        if self._sure_hands < most and not self._lasts(hand, play, most):
            when = f"after a {play} on {hand} against {symbol(column.up)}"
            raise too_short(column.left(hand.values), when)

    def require_for_dealer(self, hand: Hand) -> None:
        """Raises `EmptyShoeError` unless the dealer can always play her hand out."""
        left = self._column.left(hand.values)
        if self._sure_hands < 1 and not self._serves_dealer(left, Duty.PLAY_OUT):
            raise too_short(left, "before the dealer has finished")

    def _lasts(self, hand: Hand, play: Action, most: int) -> bool:
        """For a play that can make `most` hands."""
        column, rules = self._column, self._column.rules
        left, kept = column.left(hand.values), hand.values[0]
        if play is Action.SURRENDER:
            return self._serves_dealer(left, duty(Played(hand, surrendered=True), rules))
        splitting = play is Action.SPLIT
        plays = (column.plan.after_splitting(kept) if splitting else column.plan.unsplit).tolist()
        alone, paired = NUMBER[kept,], NUMBER[kept, kept]
        start = alone if splitting else number_of(hand.values)
        if not splitting:
            plays[start] = BITS[play]

        @cache
        def appetite(number: int) -> int:
            """No fewer pips than the hand can draw."""
            if number == BUST or plays[number] == STAND:
                return 0
            return max(
                (
                    value + (0 if plays[number] == DOUBLE else appetite(longer))
                    for value, longer in zip(VALUES, AFTER_LISTS[number], strict=True)
                    if column.counts[value - ACE] > HANDS[number].count(value)
                ),
                default=TEN,
            )

        @cache
        def owed_to(number: int, doubled: bool) -> Duty:
            values = BUST_HAND.values if number == BUST else HANDS[number]
            finished = Hand(values, splitting or hand.from_split)
            return duty(Played(finished, doubled, extra=splitting), rules)

        def finish(shoe: Composition, waiting: int, splits: int, owed: Duty) -> bool:
            if waiting:
                return play_on(shoe, alone, waiting - 1, splits, owed)
            return self._serves_dealer(shoe, owed)

        @cache
        def play_on(shoe: Composition, number: int, waiting: int, splits: int, owed: Duty) -> bool:
            """`waiting` hands are still to play, and `splits` more may be made."""
            if number == paired and splits:
                return play_on(shoe, alone, waiting + 1, splits - 1, owed)
            if number == BUST or plays[number] == STAND:
                return finish(shoe, waiting, splits, max(owed, owed_to(number, False)))
            more = min(splits, shoe[kept - ACE]) if waiting or number == alone else 0
            others = (waiting + more) * appetite(start) + more * kept
            if _pips(shoe) >= appetite(number) + others + DEALER_STANDS - column.up:
                return True
            for value, rest in _draws(shoe):
                longer = AFTER_LISTS[number][value - ACE]
                if plays[number] == DOUBLE:
                    lasts = finish(rest, waiting, splits, max(owed, owed_to(longer, True)))
                else:
                    lasts = play_on(rest, longer, waiting, splits, owed)
                if not lasts:
                    return False
            return any(shoe)

        return play_on(left, start, int(splitting), max(most - 2, 0), Duty.NOTHING)

    def _serves_dealer(self, shoe: Composition, owed: Duty) -> bool:
        rules, up = self._column.rules, self._column.up
        if owed is Duty.PLAY_OUT:
            return self._dealer_finishes(shoe, NUMBER[up,])
        needs_card = owed is Duty.SECOND_CARD and may_have_blackjack(up, rules)
        return any(shoe) or not (needs_card or has_hole_card(rules))

    def _dealer_finishes(self, shoe: Composition, number: int) -> bool:
        if number == BUST or self._column.tables.finishes[number] != DRAWS:
            return True
        if sum(HANDS[number]) + _pips(shoe) >= DEALER_STANDS:
            return True
        return any(shoe) and all(
            self._dealer_finishes(rest, AFTER_LISTS[number][value - ACE])
            for value, rest in _draws(shoe)
        )
