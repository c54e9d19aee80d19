"""The chances that a reason can quote: what one card does to a hand, and how standing fares."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

from twentyone.coach.decision import Evaluation, Position
from twentyone.game.cards import ACE, SUITS, TEN, VALUES
from twentyone.game.hand import (
    TRICK_CARDS,
    Hand,
    is_bust,
    is_charlie,
    is_trick,
    standing,
    total,
)
from twentyone.game.payout import DEALER_PUSHES_WITH, Played, bonus, settle
from twentyone.game.plays import DEALER_STANDS, blackjack_needs, dealer_peeks, is_finished
from twentyone.game.rules import Rules

STRONG = 19
"""The lowest total that the coach calls strong."""
TRICK_IN_REACH = 2
"""A five-card trick that is more cards away than this is not reckoned with."""


@dataclass(frozen=True)
class Chances:
    """Each is from 0 to 1, and given what the player knows at the time."""

    bust: float = 0.0
    """That one more card busts the hand."""
    short: float = 0.0
    """That it leaves the hand below any total that the dealer stands on."""
    strong: float = 0.0
    """That it makes `STRONG` to 21."""
    higher: float = 0.0
    """That it raises the hand's rank without busting."""
    ahead: float = 0.0
    """That it leaves the hand above all that the dealer shows, without busting."""
    charlie: float = 0.0
    """That it completes a Charlie."""
    bonus: float = 0.0
    """That it completes a 21 that pays a bonus."""
    trick: float = 0.0
    """That drawing on makes a five-card trick, where one is in reach."""
    stand_wins: float = 0.0
    stand_pushes: float = 0.0
    stand_loses: float = 0.0
    dealer_busts: float = 0.0
    dealer_22: float = 0.0
    """That the dealer makes a 22 that pushes, which is no bust."""
    dealer_blackjack: float = 0.0
    """Where it is still unknown."""


def chances_of(evaluation: Evaluation) -> Chances:
    position, dealer = evaluation.position, evaluation.dealer
    rules, played = position.rules, position.played
    draws = [
        (played._replace(hand=played.hand.plus(value)), chance)
        for value, chance in _draw_chances(evaluation).items()
    ]

    def of(holds: Callable[[Hand], bool]) -> float:
        return sum(chance for after, chance in draws if holds(after.hand))

    def live_total(hand: Hand) -> int:
        return 0 if is_bust(hand, rules) else total(hand, rules)

    def rank(hand: Hand) -> int:
        return 0 if is_bust(hand, rules) else standing(hand, rules)

    # On real money, since a free hand that loses costs no more than one that pushes.
    nets = [
        (_net_standing(Played(played.hand), name, rules), share) for name, share in dealer.items()
    ]
    return Chances(
        bust=of(lambda hand: is_bust(hand, rules)),
        short=of(lambda hand: total(hand, rules) < DEALER_STANDS),
        strong=of(lambda hand: live_total(hand) >= STRONG),
        higher=of(lambda hand: rank(hand) > rank(played.hand)),
        ahead=of(lambda hand: rank(hand) > rank(Hand(position.up.values))),
        charlie=of(lambda hand: is_charlie(hand, rules)),
        bonus=sum(chance for after, chance in draws if bonus(after, rules) > 1),
        trick=_trick_chance(evaluation),
        stand_wins=sum(share for net, share in nets if net > 0),
        stand_pushes=sum(share for net, share in nets if net == 0),
        stand_loses=sum(share for net, share in nets if net < 0),
        dealer_busts=dealer.get("bust", 0.0),
        dealer_22=dealer.get(str(DEALER_PUSHES_WITH), 0.0),
        dealer_blackjack=0.0 if _has_peeked(evaluation) else _blackjack_share(evaluation, ()),
    )


def bonus_in_reach(evaluation: Evaluation) -> float:
    """The least that bonuses add to a hit, in bets: those that the very next card would earn."""
    position = evaluation.position
    return sum(
        chance * part * share * max(0, _net_standing(after, name, position.rules) - 1)
        for value, chance in _draw_chances(evaluation).items()
        for after, part in _by_suit(position, value)
        if bonus(after, position.rules) > 1 and not is_trick(after.hand, position.rules)
        for name, share in evaluation.dealer.items()
    )


def _by_suit(position: Position, value: int) -> list[tuple[Played, float]]:
    """The hand with one more card, in its own suit and in another, and the chance of each."""
    after, decks = Played(position.hand.plus(value), position.doubles), position.rules.decks
    if not position.suit:
        return [(after, 1)]
    out = [card.suit for card in position.suited or position.cards if card.value == value]
    share = 0 if decks == "infinite" else 1 / decks
    left = len(SUITS) - share * len(out)
    same = (1 - share * out.count(position.suit)) / left if left > 0 else 0
    return [(after._replace(suit=position.suit), same), (after, 1 - same)]


def _trick_chance(evaluation: Evaluation) -> float:
    hand, rules = evaluation.position.hand, evaluation.position.rules

    def after(drawn: tuple[int, ...]) -> float:
        grown = Hand((*hand.values, *drawn))
        if is_finished(grown, rules):
            return _drawing(evaluation, drawn) if is_trick(grown, rules) else 0.0
        return sum(after((*drawn, value)) for value in VALUES)

    in_reach = rules.five_card_trick and len(hand.values) + TRICK_IN_REACH >= TRICK_CARDS
    return after(()) if in_reach else 0.0


def _draw_chances(evaluation: Evaluation) -> dict[int, float]:
    return {value: _drawing(evaluation, (value,)) for value in VALUES}


def _drawing(evaluation: Evaluation, cards: tuple[int, ...]) -> float:
    """That these come next. A peek has told something of the dealer's hidden cards."""
    chance = _dealing(evaluation, cards)
    if _has_peeked(evaluation) and (passed := 1 - _blackjack_share(evaluation, ())):
        chance *= (1 - _blackjack_share(evaluation, cards)) / passed
    return chance


def _dealing(evaluation: Evaluation, cards: tuple[int, ...], out: tuple[int, ...] = ()) -> float:
    """That so many cards of the shoe are these, once those `out` are gone."""
    shoe, step, chance = evaluation.shoe, evaluation.position.rules.decks != "infinite", 1.0
    for value in cards:
        if (left := shoe[value - ACE] - step * out.count(value)) <= 0:
            return 0.0
        chance *= left / max(1, sum(shoe) - step * len(out))
        out += (value,)
    return chance


def _has_peeked(evaluation: Evaluation) -> bool:
    position = evaluation.position
    return dealer_peeks(position.up, position.rules) and position.legal == position.plays


def _blackjack_share(evaluation: Evaluation, out: tuple[int, ...]) -> float:
    needs = blackjack_needs(evaluation.position.up, evaluation.position.rules)
    orders = () if needs is None else permutations(needs)
    return sum(_dealing(evaluation, order, out) for order in orders)


@lru_cache(maxsize=1024)
def _net_standing(played: Played, finish: str, rules: Rules) -> float:
    return float(settle(played, _hand_for(finish), rules)[1])


def _hand_for(finish: str) -> Hand:
    """A dealer's hand that ends as the solver names it: a total, "blackjack", "trick" or "bust"."""
    if named := {"blackjack": (ACE, TEN), "trick": (2,) * TRICK_CARDS}.get(finish):
        return Hand(named)
    hand, points = Hand(), 3 * TEN if finish == "bust" else int(finish)
    while (short := points - sum(hand.values)) > TEN:
        hand = hand.plus(min(TEN, short - 2))  # It leaves no room for an ace.
    return hand.plus(short)
