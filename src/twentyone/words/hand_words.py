"""Cards, hands and plays, as a player names them."""

from collections.abc import Iterable, Sequence

from twentyone.coach.decision import Position
from twentyone.game.cards import ACE, TEN, Card, symbol
from twentyone.game.hand import TWENTY_ONE, Hand, is_blackjack, is_bust, is_soft, is_trick, total
from twentyone.game.payout import DEALER_PUSHES_WITH, dealer_pushes
from twentyone.game.plays import Action, can_split
from twentyone.game.rules import Rules
from twentyone.game.shown import SEEN_21, Shown
from twentyone.strategy.switching import traded

TRICK = "five-card trick"
_RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_DOING = {
    Action.STAND: "standing",
    Action.HIT: "hitting",
    Action.DOUBLE: "doubling",
    Action.SPLIT: "splitting",
    Action.SURRENDER: "surrendering",
    Action.INSURE: "insuring",
    Action.DECLINE: "playing on",
    Action.SWITCH: "switching",
    Action.KEEP: "keeping",
}
_AFTER_A_DOUBLE = {
    Action.DOUBLE: ("redouble", "redoubling"),
    Action.SURRENDER: ("rescue", "rescuing"),
}


def rank_name(rank: str) -> str:
    return _RANK_NAMES.get(rank, rank)


def card_name(card: Card) -> str:
    """Such as "an ace" or "a 10"."""
    return f"{'an' if card.rank in 'A8' else 'a'} {rank_name(card.rank)}"


def value_name(value: int) -> str:
    return {ACE: "A"}.get(value, str(value))


def shown_name(up: Shown) -> str:
    """Such as "a 10", "the dealer's soft 17" or "the dealer"."""
    if len(up.values) == 1:
        return card_name(Card(up.column_name))
    held = TWENTY_ONE if up.column == SEEN_21 else up.column_name.removeprefix("hard ")
    return f"the dealer's {held}" if up.values else "the dealer"


def column_heading(up: Shown) -> str:
    """As `Shown.heading`, with 10 for T."""
    return up.heading.replace("T", "10")


def blackjack_name(rules: Rules) -> str:
    """Where hands rank as in Pontoon, they have its names."""
    return "pontoon" if rules.five_card_trick and rules.blackjack_after_split else "blackjack"


def worth(
    cards: Iterable[Card], rules: Rules, from_split: bool = False, switched: bool = False
) -> str:
    """Such as "16", "soft 18", "23, bust" or "blackjack"."""
    hand = Hand(tuple(card.value for card in cards), from_split, switched)
    points = total(hand, rules)
    if is_blackjack(hand, rules):
        return blackjack_name(rules)
    if is_trick(hand, rules):
        return TRICK
    if switched and points == TWENTY_ONE and len(hand.values) == 2:
        return str(points)
    if is_bust(hand, rules):
        return f"{points}, bust"
    return f"soft {points}" if is_soft(hand, rules) else str(points)


def dealer_worth(cards: Iterable[Card | None], rules: Rules) -> str:
    """Of the dealer's face-up cards, and "" for none. A 22 that pushes is no bust."""
    if not (showing := [card for card in cards if card]):
        return ""
    hand = Hand(tuple(card.value for card in showing))
    return f"{total(hand, rules)}, push" if dealer_pushes(hand, rules) else worth(showing, rules)


def switch_makes(first: Sequence[Card], second: Sequence[Card], rules: Rules) -> str:
    """Such as "A switch makes 10-K (20) and 6-5 (11)."."""
    made = (
        f"{'-'.join(card.rank.replace('T', '10') for card in cards)} "
        f"({worth(cards, rules, switched=True)})"
        for cards in traded(tuple(first), tuple(second))
    )
    return f"A switch makes {' and '.join(made)}."


def must_draw(position: Position) -> str:
    """Why the hand may not stand, or "" if it may."""
    barred = Action.HIT in position.legal and Action.STAND not in position.legal
    return f"You may not stand under {position.rules.must_hit_under}." if barred else ""


def dealer_busts(rules: Rules) -> str:
    """The verb, which leaves no doubt that a 22 that pushes is not meant."""
    return f"busts (with {DEALER_PUSHES_WITH + 1} or more)" if rules.dealer_22_pushes else "busts"


def situation(position: Position) -> str:
    """Such as "soft 18 against a 9" or "a free pair of 8s against an ace"."""
    hand, rules = position.hand, position.rules
    stake = "doubled " if position.doubles else "free " if position.free else ""
    if position.about_switch:
        held = two_hands(position, Action.KEEP)
    elif Action.SPLIT in position.plays:
        held = f"a {stake}pair of {rank_name(symbol(hand.values[0]))}s"
    else:
        held = f"{'soft ' if is_soft(hand, rules) else ''}{total(hand, rules)}"
        held = f"a {stake}{held}" if stake else held
    return f"{held} against {shown_name(position.up)}" if position.up.values else held


def two_hands(position: Position, way: Action) -> str:
    """What keeping or switching leaves the player with, such as "20 and a pair of 8s"."""
    rules = position.rules

    def named(hand: Hand) -> str:
        if is_blackjack(hand, rules):
            return f"a {blackjack_name(rules)}"
        if can_split(hand, rules) and hand.values[0] not in (5, TEN):  # Those play as totals.
            return f"a pair of {rank_name(symbol(hand.values[0]))}s"
        soft = is_soft(hand, rules) and total(hand, rules) < TWENTY_ONE
        return f"{'soft ' if soft else ''}{total(hand, rules)}"

    return " and ".join(map(named, position.hands_after(way)))


def play_name(position: Position, action: Action) -> str:
    """Such as "hit", "rescue" or "double for free"."""
    if action is Action.DECLINE:
        return "decline insurance" if position.about_insurance else "play on"
    name = play_after(action, position.doubles)
    return f"{name} for free" if position.is_free(action) else name


def play_after(action: Action, doubles: int) -> str:
    """A play's name for a hand that has doubled so many times."""
    return _AFTER_A_DOUBLE[action][0] if doubles and action in _AFTER_A_DOUBLE else str(action)


def doing(position: Position, action: Action) -> str:
    """Such as "hitting" or "rescuing"."""
    if position.doubles and action in _AFTER_A_DOUBLE:
        return _AFTER_A_DOUBLE[action][1]
    return _DOING[action]


def deed(position: Position, action: Action) -> str:
    """Such as "Standing on 16 against a 10"."""
    if position.about_insurance:
        return "Taking insurance" if action is Action.INSURE else "Declining insurance"
    link = {Action.STAND: " on", Action.DOUBLE: " on", Action.DECLINE: " with"}.get(action, "")
    return f"{doing(position, action).capitalize()}{link} {situation(position)}"
