"""Whether a short shoe is sure to last the round.

The sums of the solver hold only if it is. Cards are measured here in pips, an ace as 1, since a
hand can take only so many pips however many cards they come in.
"""

from functools import cache

from twentyone.exact.column import Column
from twentyone.exact.dealer import DRAWS
from twentyone.exact.hands import AFTER_LISTS, BUST, HANDS, NUMBER, number_of
from twentyone.exact.kernel import DOUBLE, HIT, STAND
from twentyone.exact.splits import most_hands
from twentyone.exact.tables import BITS
from twentyone.game.cards import ACE, TEN, VALUES, Composition, symbol
from twentyone.game.errors import EmptyShoeError
from twentyone.game.hand import TWENTY_ONE, Hand
from twentyone.game.payout import Duty, Played, duty
from twentyone.game.plays import DEALER_STANDS, Action, has_hole_card, may_have_blackjack

_MOST_IN_A_HAND = TWENTY_ONE - 1 + TEN
_BUST_HAND = Hand((TEN, TEN, TEN))


def too_short(shoe: Composition, when: str) -> EmptyShoeError:
    cards = "1 card" if sum(shoe) == 1 else f"{sum(shoe)} cards"
    return EmptyShoeError(f"there is no exact answer: the {cards} left could run out {when}")


def _pips(shoe: Composition) -> int:
    return sum(value * count for value, count in zip(VALUES, shoe, strict=True))


def _draws(shoe: Composition) -> list[tuple[int, Composition]]:
    """Each card that can come next, with the shoe that it leaves."""
    return [
        (value, (*shoe[:rank], count - 1, *shoe[rank + 1 :]))
        for rank, (value, count) in enumerate(zip(VALUES, shoe, strict=True))
        if count
    ]


class Supply:
    """Searches the ways that the cards can fall, under a column's plan, for one that runs out."""

    def __init__(self, column: Column) -> None:
        self._column = column
        self._shoe = column.left(())
        most = column.rules.max_hands * _MOST_IN_A_HAND + DEALER_STANDS
        self._plenty = not column.step or _pips(self._shoe) > most

    def require(self, hand: Hand, play: Action, hands: int = 1) -> None:
        """Raises `EmptyShoeError` unless the round can always be finished after this play."""
        if not self._plenty and not self._lasts(hand, play, hands):
            when = f"after a {play} on {hand} against {symbol(self._column.up)}"
            raise too_short(self._column.left(hand.values), when)

    def require_for_dealer(self, hand: Hand) -> None:
        """Raises `EmptyShoeError` unless the dealer can always play her hand out."""
        left = self._column.left(hand.values)
        if not self._plenty and not self._serves_dealer(left, Duty.PLAY_OUT):
            raise too_short(left, "before the dealer has finished")

    def _lasts(self, hand: Hand, play: Action, hands: int) -> bool:
        column, rules = self._column, self._column.rules
        left, kept = column.left(hand.values), hand.values[0]
        if play is Action.SURRENDER:
            return self._serves_dealer(left, duty(Played(hand, surrendered=True), rules))
        splitting = play is Action.SPLIT
        plays = (column.plan.after_splitting(kept) if splitting else column.plan.unsplit).tolist()
        alone, paired = NUMBER[kept,], NUMBER[kept, kept]
        if not splitting:
            plays[number_of(hand.values)] = BITS[play]

        @cache
        def appetite(number: int) -> int:
            """No fewer pips than the hand can draw."""
            if number == BUST or plays[number] == STAND:
                return 0
            return max(
                value + (appetite(AFTER_LISTS[number][value - ACE]) if plays[number] == HIT else 0)
                for value, _ in _draws(left) or [(TEN, left)]
            )

        @cache
        def owed_to(number: int, doubled: bool) -> Duty:
            values = _BUST_HAND.values if number == BUST else HANDS[number]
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
            others = (waiting + splits) * appetite(alone) + splits * kept if splitting else 0
            if _pips(shoe) > appetite(number) + others + DEALER_STANDS - column.up:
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

        if splitting:
            return play_on(left, alone, 1, most_hands(kept, rules, hands) - 2, Duty.NOTHING)
        return play_on(left, number_of(hand.values), 0, 0, Duty.NOTHING)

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
