"""What it costs to be paid less than 3 to 2 for a blackjack. It needs no compiled code."""

from dataclasses import replace
from fractions import Fraction

from twentyone.game.cards import ACE, TEN
from twentyone.game.hand import Hand
from twentyone.game.payout import Played, settle
from twentyone.game.rules import Rules

FULL_PAY = "3:2"
_BLACKJACK = Hand((ACE, TEN))
_TWENTY = Hand((TEN, TEN))


def has_its_own_pay(rules: Rules) -> bool:
    """Whether the pay is part of another game's bargain, and so no sign of a poor table."""
    return rules.dealer_shows == 2 or rules.switch or rules.blackjack_after_split


def short_pay_cost(rules: Rules) -> float:
    """What the pay adds to the house edge, in bets a round: 0 if it is not short.

    A blackjack is never played, so nothing else in the round changes with its pay.
    """
    if has_its_own_pay(rules):
        return 0.0
    full = replace(rules, blackjack_pays=FULL_PAY)
    if not rules.has_blackjacks or rules.blackjack_payout >= full.blackjack_payout:
        return 0.0

    def loss(dealer: Hand) -> Fraction:
        in_full, here = (settle(Played(_BLACKJACK), dealer, game)[1] for game in (full, rules))
        return in_full - here

    player, dealer = _blackjack_chance(rules, dealt=0), _blackjack_chance(rules, dealt=1)
    return float(player * (dealer * loss(_BLACKJACK) + (1 - dealer) * loss(_TWENTY)))


def _blackjack_chance(rules: Rules, dealt: int) -> Fraction:
    """That two cards make one, once `dealt` blackjacks are out of a full shoe."""
    infinite = rules.decks == "infinite"
    left = rules.one_deck if infinite else rules.shoe_without(_BLACKJACK.values * dealt)
    size = sum(left)
    return Fraction(2 * left[0] * left[TEN - ACE], size * (size if infinite else size - 1))
