"""What a finished hand wins, and how much of the dealer's hand that depends on."""

from enum import IntEnum, StrEnum
from fractions import Fraction
from typing import NamedTuple

from twentyone.game.hand import Hand, is_blackjack, is_bust, is_charlie, total
from twentyone.game.plays import surrender_is_early
from twentyone.game.rules import Rules

INSURANCE_STAKE = Fraction(1, 2)
INSURANCE_PAYS = 2
SURRENDER_LOSS = Fraction(1, 2)


class Played(NamedTuple):
    """A hand and what rides on it. `extra` marks every split hand but the first."""

    hand: Hand
    doubled: bool = False
    surrendered: bool = False
    extra: bool = False

    @property
    def stake(self) -> int:
        """In original bets."""
        return 2 if self.doubled else 1


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    RETURNED = "returned"


class Duty(IntEnum):
    """How much of the dealer's hand a bet waits for."""

    NOTHING = 0
    SECOND_CARD = 1
    """Only whether she has blackjack."""
    PLAY_OUT = 2


def settle(played: Played, dealer: Hand, rules: Rules) -> tuple[Outcome, Fraction]:
    """How the hand fares against the dealer's last hand, and its net in original bets."""
    hand, stake = played.hand, Fraction(played.stake)
    dealer_blackjack = is_blackjack(dealer, rules)
    tie = (Outcome.PUSH, Fraction(0)) if rules.ties == "push" else (Outcome.LOSE, -stake)
    if played.surrendered and (surrender_is_early(rules) or not dealer_blackjack):
        return Outcome.SURRENDER, -SURRENDER_LOSS
    if is_blackjack(hand, rules):
        return tie if dealer_blackjack else (Outcome.BLACKJACK, rules.blackjack_payout)
    if dealer_blackjack and rules.hole_card == "none-obo":
        return (Outcome.RETURNED, Fraction(0)) if played.extra else (Outcome.LOSE, Fraction(-1))
    if is_bust(hand, rules):
        return Outcome.BUST, -stake
    if dealer_blackjack:
        return Outcome.LOSE, -stake
    if is_charlie(hand, rules):
        return Outcome.CHARLIE, stake
    if is_bust(dealer, rules) or total(hand, rules) > total(dealer, rules):
        return Outcome.WIN, stake
    return tie if total(hand, rules) == total(dealer, rules) else (Outcome.LOSE, -stake)


def insurance_net(dealer: Hand, rules: Rules) -> Fraction:
    """What insurance wins, in original bets."""
    return INSURANCE_STAKE * (INSURANCE_PAYS if is_blackjack(dealer, rules) else -1)


def duty(played: Played, rules: Rules) -> Duty:
    if played.surrendered:
        return Duty.NOTHING if surrender_is_early(rules) else Duty.SECOND_CARD
    if is_bust(played.hand, rules):
        refundable = rules.hole_card == "none-obo" and (played.doubled or played.extra)
        return Duty.SECOND_CARD if refundable else Duty.NOTHING
    if is_blackjack(played.hand, rules) or is_charlie(played.hand, rules):
        return Duty.SECOND_CARD
    return Duty.PLAY_OUT
