"""A seat at the table: what it bets, and the hands that it holds in a round."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from twentyone.game.cards import Card, common_suit
from twentyone.game.hand import Hand, is_soft, total
from twentyone.game.payout import Outcome, Played
from twentyone.game.rules import Rules
from twentyone.game.side_bets import SideBet
from twentyone.game.view import HandView
from twentyone.text.errors import InputError
from twentyone.text.numbers import Number, positive

MAX_SEATS = 7


class Wager(NamedTuple):
    """Money on a side bet."""

    side_bet: SideBet
    stake: Number


class Seat(NamedTuple):
    """The bets on one spot. The seats that are the player's `own` share one bankroll."""

    bet: Number
    side_bets: tuple[Wager, ...] = ()
    own: bool = True


Bets = Number | Seat | Sequence[Number | Seat]
"""One seat's bet, or those of several seats in the order of play."""


@dataclass
class HeldHand:
    """`played` holds the values of `cards`, and what rides on them."""

    played: Played
    cards: list[Card] = field(default_factory=list)
    outcome: Outcome | None = None
    net: Fraction | None = None

    def take(self, card: Card) -> None:
        self.cards.append(card)
        hand = self.played.hand.plus(card.value)
        self.played = self.played._replace(hand=hand, suit=common_suit(self.cards))

    def view(self, bet: Fraction, rules: Rules) -> HandView:
        played = self.played
        return HandView(
            cards=tuple(self.cards),
            total=total(played.hand, rules),
            soft=is_soft(played.hand, rules),
            stake=bet * played.stake,
            outcome=self.outcome,
            net=self.net,
            doubles=played.doubles,
            free=bet * played.free,
            switched=played.hand.switched,
        )


class Spot:
    """A seat as it stands in a round."""

    def __init__(self, seat: Seat) -> None:
        self.bet = positive("bet", seat.bet)
        self.side_bets = [(bet, positive("a side bet", stake)) for bet, stake in seat.side_bets]
        self.own = seat.own
        self.hands = [HeldHand(Played(Hand()))]
        self.active = 0
        self.first_cards: tuple[Card, ...] = ()
        self.insurance = self.net = self.side_net = Fraction(0)

    @property
    def in_play(self) -> HeldHand:
        return self.hands[self.active]

    @property
    def staked(self) -> Fraction:
        """Real money only."""
        main = self.bet * sum(held.played.at_risk for held in self.hands)
        return sum((stake for _, stake in self.side_bets), main + self.insurance)

    def split(self, rules: Rules) -> None:
        held = self.in_play
        held.played, second = held.played.split(rules)
        self.hands.insert(self.active + 1, HeldHand(second, [held.cards.pop()]))

    def switch_with(self, other: "Spot") -> None:
        (first, second), (third, fourth) = self.in_play.cards, other.in_play.cards
        for spot, cards in (self, (first, fourth)), (other, (third, second)):
            spot.hands = [HeldHand(Played(Hand(switched=True)))]
            for card in cards:
                spot.in_play.take(card)


def read_seats(bets: Bets, rules: Rules) -> tuple[Seat, ...]:
    """In Switch the seats go in pairs, and a lone bet is on both of a pair."""
    several = isinstance(bets, list | tuple) and not isinstance(bets, Seat)
    each: Sequence[Number | Seat] = bets if several else [bets]  # type: ignore[assignment,list-item]
    if not 1 <= len(each) <= MAX_SEATS:
        raise InputError(f"a table has bets on 1 to {MAX_SEATS} seats, not {len(each)}")
    seats = tuple(bet if isinstance(bet, Seat) else Seat(bet) for bet in each)
    if len(seats) == 1:
        return seats * rules.first_hands
    terms = [(positive("bet", seat.bet), seat.own) for seat in seats]
    if rules.switch and terms[::2] != terms[1::2]:
        raise InputError("with `switch`, a player has two seats side by side, with equal bets")
    return seats
