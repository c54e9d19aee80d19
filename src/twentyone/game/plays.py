"""What the player may do, and what the dealer must."""

from enum import StrEnum

from twentyone.game.cards import ACE, TEN
from twentyone.game.hand import TWENTY_ONE, Hand, is_charlie, is_full, is_pair, is_soft, total
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown

DEALER_STANDS = 17
_DOUBLING_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11), "none": ()}
FREE_DOUBLE_TOTALS = (9, 10, 11)


class Action(StrEnum):
    """A player's choice. `DECLINE` turns down insurance or early surrender."""

    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"
    SWITCH = "switch"
    KEEP = "keep"

    def __repr__(self) -> str:
        return repr(self.value)


ONLY_STAND = frozenset({Action.STAND})
SWITCH_OR_KEEP = frozenset({Action.SWITCH, Action.KEEP})


def legal_plays(
    hand: Hand, up: Shown, rules: Rules, hands: int = 1, doubles: int = 0
) -> frozenset[Action]:
    """The plays open to a hand of two or more cards, one of `hands` that the player now has.

    A hand that is finished has `ONLY_STAND`. Surrender is included even where it is asked first,
    as a question of its own. After `doubles`, surrender is a rescue.
    """
    if is_finished(hand, rules):
        return ONLY_STAND
    hits = can_hit(hand, rules) and (rules.hit_after_double or not doubles)
    must_draw = hits and rules.must_hit_under and total(hand, rules) < rules.must_hit_under
    allowed = {Action.STAND: not must_draw, Action.HIT: hits}
    if doubles:
        allowed[Action.DOUBLE] = doubles < rules.max_doubles and _is_doubling_total(hand, rules)
        allowed[Action.SURRENDER] = rules.rescue
    else:
        as_dealt = len(hand.values) == 2 and not hand.from_split
        allowed[Action.DOUBLE] = can_double(hand, rules)
        allowed[Action.SPLIT] = can_split(hand, rules, hands)
        allowed[Action.SURRENDER] = as_dealt and allows_surrender(up, rules)
    return frozenset(action for action, legal in allowed.items() if legal)


def is_finished(hand: Hand, rules: Rules) -> bool:
    """Whether the hand is bust, or must stand as it is."""
    draws_on = rules.hit_soft_21 and len(hand.values) > 2 and is_soft(hand, rules)
    high_enough = total(hand, rules) >= TWENTY_ONE and not draws_on
    return high_enough or is_charlie(hand, rules) or is_full(hand, rules)


def is_split_ace(hand: Hand) -> bool:
    return hand.from_split and hand.values[0] == ACE


def can_hit(hand: Hand, rules: Rules) -> bool:
    return not is_finished(hand, rules) and (rules.hit_split_aces or not is_split_ace(hand))


def can_double(hand: Hand, rules: Rules) -> bool:
    has_the_cards = len(hand.values) == 2 or (rules.double_any_cards and len(hand.values) > 2)
    if not has_the_cards or (hand.from_split and not rules.double_after_split):
        return False
    return can_hit(hand, rules) and _is_doubling_total(hand, rules)


def _is_doubling_total(hand: Hand, rules: Rules) -> bool:
    # A soft total is at least 12, so these are hard totals only.
    return rules.double_on == "any" or total(hand, rules) in _DOUBLING_TOTALS[rules.double_on]


def can_split(hand: Hand, rules: Rules, hands: int = 1) -> bool:
    if not is_pair(hand) or is_finished(hand, rules) or hands >= rules.max_hands:
        return False
    return rules.resplit_aces or not is_split_ace(hand)


def double_is_free(hand: Hand, rules: Rules) -> bool:
    """Whether the house puts up the stake, if the hand doubles."""
    return rules.free_doubles and len(hand.values) == 2 and total(hand, rules) in FREE_DOUBLE_TOTALS


def split_is_free(hand: Hand, rules: Rules) -> bool:
    """Whether the house puts up the new hand's stake, if this pair is split."""
    return rules.free_splits and hand.values[0] != TEN


def allows_surrender(up: Shown, rules: Rules) -> bool:
    return rules.surrender != "none" and not (rules.surrender == "early-10" and up.upcard == ACE)


def asks_early_surrender(up: Shown, rules: Rules) -> bool:
    """Whether surrender is a question of its own, before the peek or the offer of insurance."""
    comes_first = dealer_peeks(up, rules) or offers_insurance(up, rules)
    return comes_first and rules.surrenders_early and allows_surrender(up, rules)


def may_have_blackjack(up: Shown, rules: Rules) -> bool:
    return blackjack_needs(up, rules) is not None


def blackjack_needs(up: Shown, rules: Rules) -> tuple[int, ...] | None:
    """The cards that would make the dealer's a blackjack, or `None` if none would."""
    needs = tuple(value for value in (ACE, TEN) if value not in up.values)
    return needs if rules.has_blackjacks and len(needs) + len(up.values) == 2 else None


def has_hole_card(rules: Rules) -> bool:
    return rules.hole_card == "peek"


def face_down(rules: Rules) -> int:
    """How many cards the dealer is dealt face down."""
    return 1 + has_hole_card(rules) - rules.dealer_shows


def dealer_peeks(up: Shown, rules: Rules) -> bool:
    return has_hole_card(rules) and may_have_blackjack(up, rules)


def offers_insurance(up: Shown, rules: Rules) -> bool:
    return rules.insurance and rules.has_blackjacks and up.upcard == ACE


def dealer_hits_total(points: int, soft: bool, rules: Rules) -> bool:
    soft_17 = soft and points == DEALER_STANDS
    return points < DEALER_STANDS or (soft_17 and rules.dealer_hits_soft_17)


def dealer_hits(hand: Hand, rules: Rules) -> bool:
    """Whether a dealer who is playing the hand out must draw to it."""
    wants_card = dealer_hits_total(total(hand, rules), is_soft(hand, rules), rules)
    return wants_card and not is_full(hand, rules)
