"""The chances that a reason can quote: what one card does to a hand, and how standing fares."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from twentyone.coach.decision import Evaluation, Position
from twentyone.game.cards import ACE, SUITS, TEN, VALUES
from twentyone.game.hand import Hand, is_blackjack, is_bust, is_charlie, total
from twentyone.game.payout import DEALER_PUSHES_WITH, Played, bonus, settle
from twentyone.game.plays import DEALER_STANDS, dealer_peeks
from twentyone.game.rules import Rules

STRONG = 19
"""The lowest total that the coach calls strong."""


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
    """That it raises the total without busting."""
    charlie: float = 0.0
    """That it completes a Charlie."""
    bonus: float = 0.0
    """That it completes a 21 that pays a bonus."""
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

    # On real money, since a free hand that loses costs no more than one that pushes.
    nets = [
        (_net_standing(Played(played.hand), name, rules), share) for name, share in dealer.items()
    ]
    return Chances(
        bust=of(lambda hand: is_bust(hand, rules)),
        short=of(lambda hand: total(hand, rules) < DEALER_STANDS),
        strong=of(lambda hand: live_total(hand) >= STRONG),
        higher=of(lambda hand: live_total(hand) > total(played.hand, rules)),
        charlie=of(lambda hand: is_charlie(hand, rules)),
        bonus=sum(chance for after, chance in draws if bonus(after, rules) > 1),
        stand_wins=sum(share for net, share in nets if net > 0),
        stand_pushes=sum(share for net, share in nets if net == 0),
        stand_loses=sum(share for net, share in nets if net < 0),
        dealer_busts=dealer.get("bust", 0.0),
        dealer_22=dealer.get(str(DEALER_PUSHES_WITH), 0.0),
        dealer_blackjack=0.0 if _has_peeked(evaluation) else _blackjack_share(evaluation),
    )


def bonus_in_reach(evaluation: Evaluation) -> float:
    """The least that bonuses add to a hit, in bets: those that the very next card would earn."""
    position = evaluation.position
    return sum(
        chance * part * share * max(0, _net_standing(after, name, position.rules) - 1)
        for value, chance in _draw_chances(evaluation).items()
        for after, part in _by_suit(position, value)
        for name, share in evaluation.dealer.items()
    )


def _by_suit(position: Position, value: int) -> list[tuple[Played, float]]:
    """The hand with one more card, in its own suit and in another, and the chance of each."""
    after, decks = Played(position.hand.plus(value)), position.rules.decks
    if not position.suit:
        return [(after, 1)]
    held = 0 if decks == "infinite" else position.hand.values.count(value) / decks
    same = (1 - held) / (len(SUITS) - held)
    return [(after._replace(suit=position.suit), same), (after, 1 - same)]


def _draw_chances(evaluation: Evaluation) -> dict[int, float]:
    """The chance of each value as the next card. A peek has told something of the hole card."""
    shoe, position = evaluation.shoe, evaluation.position
    size = sum(shoe)
    if position.rules.decks == "infinite" or not _has_peeked(evaluation) or size < 2:
        return {value: shoe[value - ACE] / size for value in VALUES}
    holes = {
        value: shoe[value - ACE] for value in VALUES if not _makes_blackjack(evaluation, value)
    }
    ways = sum(holes.values()) or 1
    return {
        value: (shoe[value - ACE] - holes.get(value, 0) / ways) / (size - 1) for value in VALUES
    }


def _has_peeked(evaluation: Evaluation) -> bool:
    position = evaluation.position
    return dealer_peeks(position.up, position.rules) and position.legal == position.plays


def _makes_blackjack(evaluation: Evaluation, value: int) -> bool:
    return is_blackjack(Hand((*evaluation.position.up.values, value)), evaluation.position.rules)


def _blackjack_share(evaluation: Evaluation) -> float:
    shoe = evaluation.shoe
    cards = sum(shoe[value - ACE] for value in VALUES if _makes_blackjack(evaluation, value))
    return cards / sum(shoe)


@lru_cache(maxsize=1024)
def _net_standing(played: Played, finish: str, rules: Rules) -> float:
    return float(settle(played, _hand_for(finish), rules)[1])


def _hand_for(finish: str) -> Hand:
    """A dealer's hand that ends as the solver names it: a total, "blackjack" or "bust"."""
    if finish == "blackjack":
        return Hand((ACE, TEN))
    points = 3 * TEN if finish == "bust" else int(finish)
    return Hand((2,) * (points // 2 - 1) + (2 + points % 2,))
