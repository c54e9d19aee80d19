"""What a finished hand wins, and how much of the dealer's hand that depends on."""

from collections.abc import Hashable
from enum import IntEnum, StrEnum
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

from twentyone.game.cards import SPADES
from twentyone.game.hand import (
    TWENTY_ONE,
    Hand,
    is_blackjack,
    is_bust,
    is_charlie,
    is_trick,
    standing,
    total,
)
from twentyone.game.plays import (
    Action,
    double_is_free,
    has_hole_card,
    split_is_free,
)
from twentyone.game.rules import Rules

INSURANCE_STAKE = Fraction(1, 2)
INSURANCE_PAYS = 2
SURRENDER_LOSS = Fraction(1, 2)
DEALER_PUSHES_WITH = 22
TRICK_PAYS = Fraction(2)

LONG_21_PAYS = {5: Fraction(3, 2), 6: Fraction(2), 7: Fraction(3)}
"""By the number of cards. The last also covers longer hands."""
BONUS_HANDS = ((6, 7, 8), (7, 7, 7))
MIXED_PAYS, SUITED_PAYS, SPADES_PAY = Fraction(3, 2), Fraction(2), Fraction(3)
_PARTS_OF_BONUSES = {
    part
    for cards in BONUS_HANDS
    for size in range(len(cards) + 1)
    for part in combinations(cards, size)
}


class Played(NamedTuple):
    """A hand and what rides on it, in original bets.

    `extra` marks every split hand but the first, and `free` is the part of the stake that the
    house put up. `suit` is the one that all its cards share, if they do. A hand that surrenders
    after a double is rescued.
    """

    hand: Hand
    doubles: int = 0
    surrendered: bool = False
    extra: bool = False
    free: int = 0
    suit: str = ""

    @property
    def stake(self) -> int:
        """What a win is paid on."""
        return 1 << self.doubles

    @property
    def at_risk(self) -> int:
        """What a loss costs."""
        return self.stake - self.free

    def doubled(self, rules: Rules) -> "Played":
        """With its stake doubled, before its card is drawn."""
        free = self.stake if double_is_free(self.hand, rules) else 0
        return self._replace(doubles=self.doubles + 1, free=self.free + free)

    def split(self, rules: Rules) -> tuple["Played", "Played"]:
        """The two hands of one card that a pair becomes. The first keeps its stake."""
        card = Hand(self.hand.values[:1], from_split=True)
        free = int(split_is_free(self.hand, rules))
        return self._replace(hand=card), Played(card, extra=True, free=free, suit=self.suit)

    def cost(self, action: Action, rules: Rules) -> Fraction:
        """The player's own money that an action puts up."""
        if action is Action.DOUBLE:
            return Fraction(self.doubled(rules).at_risk - self.at_risk)
        if action is Action.SPLIT:
            return Fraction(self.split(rules)[1].at_risk)
        return INSURANCE_STAKE if action is Action.INSURE else Fraction(0)


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    RETURNED = "returned"
    BONUS = "bonus"
    TRICK = "trick"


class Duty(IntEnum):
    """How much of the dealer's hand a bet waits for."""

    NOTHING = 0
    SECOND_CARD = 1
    """Only whether the dealer has blackjack."""
    PLAY_OUT = 2


@cache
def _bets(units: int) -> Fraction:
    """Fractions are slow to make, and the solver's tables ask for the same few many times over."""
    return Fraction(units)


def settle(played: Played, dealer: Hand, rules: Rules) -> tuple[Outcome, Fraction]:
    """How the hand fares against the dealer's last hand, and its net in original bets."""
    hand, lost = played.hand, _bets(-played.at_risk)
    dealer_blackjack = is_blackjack(dealer, rules)
    tie = (Outcome.PUSH, _bets(0)) if rules.ties == "push" else (Outcome.LOSE, lost)
    if is_blackjack(hand, rules):
        tied = dealer_blackjack and not rules.blackjack_always_wins
        return tie if tied else (Outcome.BLACKJACK, rules.blackjack_payout)
    if dealer_blackjack and not _settled_at_once(played, rules):
        if rules.hole_card == "none-obo":
            return (Outcome.RETURNED, _bets(0)) if played.extra else (Outcome.LOSE, _bets(-1))
        return (Outcome.BUST if is_bust(hand, rules) else Outcome.LOSE), lost
    if played.surrendered:
        return Outcome.SURRENDER, lost * SURRENDER_LOSS
    if is_bust(hand, rules):
        return Outcome.BUST, lost
    if not (is_charlie(hand, rules) or wins_at_once(hand, rules)):
        if dealer_pushes(dealer, rules):
            return Outcome.PUSH, _bets(0)
        lead = standing(hand, rules) - standing(dealer, rules)
        if lead <= 0 and not is_bust(dealer, rules):
            return (Outcome.LOSE, lost) if lead else tie
    if is_trick(hand, rules):
        return Outcome.TRICK, played.stake * TRICK_PAYS
    if (pays := bonus(played, rules)) != 1:
        return Outcome.BONUS, played.stake * pays
    return (Outcome.CHARLIE if is_charlie(hand, rules) else Outcome.WIN), _bets(played.stake)


def _settled_at_once(played: Played, rules: Rules) -> bool:
    """Whether the hand is paid or taken before a dealer blackjack can show."""
    if played.surrendered and not played.doubles:
        return rules.surrenders_early
    if has_hole_card(rules):
        return False
    if played.surrendered:
        return not _is_refundable(played, rules)
    return wins_at_once(played.hand, rules)


def _is_refundable(played: Played, rules: Rules) -> bool:
    """Whether a dealer blackjack would give back some of what this hand has lost."""
    return rules.hole_card == "none-obo" and (played.doubles > 0 or played.extra)


def wins_at_once(hand: Hand, rules: Rules) -> bool:
    return rules.player_21_wins and total(hand, rules) == TWENTY_ONE


def dealer_pushes(dealer: Hand, rules: Rules) -> bool:
    return rules.dealer_22_pushes and total(dealer, rules) == DEALER_PUSHES_WITH


def dealer_showing(dealer: Hand, rules: Rules) -> Hashable:
    """All that `settle` can tell apart in the dealer's finished hand: a total, or a word."""
    if is_blackjack(dealer, rules):
        return "blackjack"
    if is_trick(dealer, rules):
        return "trick"
    only_bust = is_bust(dealer, rules) and not dealer_pushes(dealer, rules)
    return "bust" if only_bust else total(dealer, rules)


def bonus(played: Played, rules: Rules) -> Fraction:
    """What a winning hand that is no blackjack or trick is paid, per unit of its stake."""
    values = played.hand.values
    if not played.doubles and total(played.hand, rules) == TWENTY_ONE:
        if rules.long_21_bonuses and len(values) >= min(LONG_21_PAYS):
            return LONG_21_PAYS[min(len(values), max(LONG_21_PAYS))]
        if rules.three_card_bonuses and tuple(sorted(values)) in BONUS_HANDS:
            suit = played.suit if rules.suited_bonuses else ""
            return {"": MIXED_PAYS, SPADES: SPADES_PAY}.get(suit, SUITED_PAYS)
    return _bets(1)


def suit_matters(hand: Hand, rules: Rules) -> bool:
    """Whether the hand is, or could grow into, one whose pay depends on its suit."""
    if not (rules.three_card_bonuses and rules.suited_bonuses):
        return False
    return tuple(sorted(hand.values)) in _PARTS_OF_BONUSES


def insurance_net(dealer: Hand, rules: Rules) -> Fraction:
    """What insurance wins, in original bets."""
    return INSURANCE_STAKE * (INSURANCE_PAYS if is_blackjack(dealer, rules) else -1)


def duty(played: Played, rules: Rules) -> Duty:
    hand = played.hand
    if is_blackjack(hand, rules):
        return Duty.NOTHING if rules.blackjack_always_wins else Duty.SECOND_CARD
    if _settled_at_once(played, rules):
        return Duty.NOTHING
    if is_bust(hand, rules):
        return Duty.SECOND_CARD if _is_refundable(played, rules) else Duty.NOTHING
    if played.surrendered or is_charlie(hand, rules) or wins_at_once(hand, rules):
        return Duty.SECOND_CARD
    return Duty.PLAY_OUT
