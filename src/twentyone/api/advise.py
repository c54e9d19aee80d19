"""`advise`: what to do with one hand."""

from twentyone.game.cards import Cards, parse_cards, parse_values
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.game.shown import Shown
from twentyone.strategy.rows import Row
from twentyone.study.advice import Advice, find_advice
from twentyone.study.switch_advice import advise_switch
from twentyone.study.typed_hand import (
    hand_and_shown,
    read_hand,
    read_shown,
    read_two_hands,
    ways_to_show,
    with_stake,
)
from twentyone.text.errors import InputError
from twentyone.text.numbers import Number, whole
from twentyone.text.typed import truth


def advise(
    rules: RulesLike,
    hand: Cards,
    up: Cards | None = None,
    seen: Cards | None = (),
    after_split: bool = False,
    *,
    hands: Number | None = None,
    doubles: Number = 0,
    free: bool = False,
    switched: bool = False,
) -> Advice:
    """The exact EV of each legal play for `hand` against what the dealer shows, `up`.

    That is the upcard; or as the rules have it, two cards ("T 9", "hard 15") or `None`.
    The hand is its cards, a pair ("8s") or a total ("16", "soft 18"), and may hold `up` too
    ("K6 v T"). `seen` are the other cards out of the shoe, including those of any other split
    hands. A split hand begins with the card that was split, and is one of `hands` (2 unless given)
    that the player now has. It is `free` if a free split made it. A hand's last cards are those
    that its `doubles` drew. Raises `InputError` for a hand that is bust or cannot occur, and
    `EmptyShoeError` if the cards could run out before the round ends.

    In Switch, two hands ("T5 / 6T") are advised to `switch` or `keep`, in a `SwitchAdvice`.
    One hand that was `switched` has no blackjack.

    >>> advise("6D S17", "T 6", "T").best
    'hit'
    """
    rules = read_rules(rules)
    if up is None and isinstance(hand, str):
        hand, up = hand_and_shown(rules, hand)
    dealer, dealt = read_shown(up, rules), read_two_hands(hand, rules)
    gone = parse_cards(() if seen is None else seen)
    free = truth("free", free)
    fewest = 2 if truth("after_split", after_split) or free else 1
    if fewest > rules.max_hands:
        raise InputError("these rules allow no splitting, so no hand comes after a split")
    if free and not rules.free_splits:
        raise InputError("these rules have no free splits, so no hand is free")
    hands = fewest if hands is None else whole("hands", hands, fewest, rules.max_hands)
    doubles = whole("doubles", doubles, 0, rules.max_doubles)
    if (switched := truth("switched", switched)) and not rules.switch:
        raise InputError("these rules have no `switch`, so no hand is switched")
    if dealt and (hands > 1 or doubles or switched):
        raise InputError("two hands are advised as dealt: before any switch, split or double")
    if dealt:
        return advise_switch(rules, dealt, ways_to_show(dealer)[0], gone)
    if isinstance(held := read_hand(hand), Row):
        stake = Played(Hand((), hands > 1, switched), doubles, free=free)
        return find_advice(rules, held, stake, dealer, gone, hands, None)
    values, suits = tuple(card.value for card in held), tuple(card.suit for card in held)
    shown = Shown(parse_values(ways_to_show(dealer)[0]))
    played = with_stake(rules, Hand(values, hands > 1, switched), shown, hands, doubles, free)
    return find_advice(rules, held, played, dealer, gone, hands, suits)
