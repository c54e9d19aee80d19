"""What a hand is worth."""

from typing import NamedTuple

from twentyone.game.cards import ACE, spell
from twentyone.game.rules import Rules

TWENTY_ONE = 21
ACE_BONUS = 10
"""What an ace adds when it counts 11 rather than 1."""
TRICK_CARDS = 5


class Hand(NamedTuple):
    """Card values in the order dealt; a split hand starts with the card that was split."""

    values: tuple[int, ...] = ()
    from_split: bool = False
    switched: bool = False

    def plus(self, value: int) -> "Hand":
        return Hand((*self.values, value), self.from_split, self.switched)

    def __str__(self) -> str:
        return spell(self.values)


def is_soft(hand: Hand, rules: Rules) -> bool:
    """Whether an ace counts 11 now and could still count 1."""
    return rules.ace != "11" and ACE in hand.values and sum(hand.values) + ACE_BONUS <= TWENTY_ONE


def total(hand: Hand, rules: Rules) -> int:
    elevens = hand.values.count(ACE) if rules.ace == "11" else is_soft(hand, rules)
    return sum(hand.values) + ACE_BONUS * elevens


def is_bust(hand: Hand, rules: Rules) -> bool:
    return total(hand, rules) > TWENTY_ONE


def is_pair(hand: Hand) -> bool:
    return len(hand.values) == 2 and hand.values[0] == hand.values[1]


def is_blackjack(hand: Hand, rules: Rules) -> bool:
    if len(hand.values) != 2 or not rules.has_blackjacks or total(hand, rules) != TWENTY_ONE:
        return False
    return rules.blackjack_after_split if hand.from_split else not hand.switched


def is_trick(hand: Hand, rules: Rules) -> bool:
    return rules.five_card_trick and len(hand.values) == TRICK_CARDS and not is_bust(hand, rules)


def standing(hand: Hand, rules: Rules) -> int:
    """Of two hands that are neither bust nor blackjacks, the one with more wins."""
    return TWENTY_ONE + 1 if is_trick(hand, rules) else total(hand, rules)


def is_charlie(hand: Hand, rules: Rules) -> bool:
    return len(hand.values) == rules.charlie and not is_bust(hand, rules)


def is_full(hand: Hand, rules: Rules) -> bool:
    """Whether the hand holds as many cards as either side may."""
    return len(hand.values) == rules.max_cards or is_trick(hand, rules)
