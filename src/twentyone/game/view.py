"""What the player can see of a round."""

from dataclasses import dataclass
from fractions import Fraction

from twentyone.game.cards import Card, Composition, common_suit
from twentyone.game.hand import Hand
from twentyone.game.payout import Outcome, Played
from twentyone.game.plays import Action, face_down
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown


@dataclass(frozen=True)
class HandView:
    """One of the player's hands. `outcome` and `net` are `None` until the round is over.

    `free` is the part of `stake` that the house put up.
    """

    cards: tuple[Card, ...]
    total: int
    soft: bool
    stake: Fraction
    outcome: Outcome | None = None
    net: Fraction | None = None
    doubles: int = 0
    free: Fraction = Fraction(0)
    switched: bool = False


@dataclass(frozen=True)
class View:
    """A snapshot of a round that does not hold the hole card until it has been shown.

    `active` is the place of the hand in play, and `dealer` are the dealer's face-up cards.
    `unseen` counts the cards that the player has not seen, aces first, the hole card among them;
    it is `None` for an infinite deck. In Switch, `partner` is the first hand of the player's other
    seat.
    """

    rules: Rules
    bet: Fraction
    hands: tuple[HandView, ...]
    active: int
    dealer: tuple[Card, ...]
    hole_hidden: bool
    insurance: Fraction
    legal_actions: frozenset[Action]
    unseen: Composition | None
    seat: int = 0
    partner: HandView | None = None

    @property
    def over(self) -> bool:
        return not self.legal_actions

    @property
    def shown(self) -> Shown:
        """What the dealer shows while hands are played."""
        return Shown(tuple(card.value for card in self.dealer[: self.rules.dealer_shows]))

    @property
    def up(self) -> int | None:
        """The value of the upcard: 1 for an ace, and `None` in a game that shows none."""
        return self.shown.upcard

    @property
    def face_down(self) -> int:
        """How many of the dealer's cards are face down."""
        return face_down(self.rules) if self.hole_hidden else 0

    @property
    def hand(self) -> Hand:
        """The values of the hand in play."""
        held = self.hands[self.active]
        return Hand(tuple(card.value for card in held.cards), len(self.hands) > 1, held.switched)

    @property
    def played(self) -> Played:
        """The hand in play, and what rides on it."""
        held = self.hands[self.active]
        free, suit = int(held.free / self.bet), common_suit(held.cards)
        return Played(self.hand, held.doubles, extra=self.active > 0, free=free, suit=suit)

    @property
    def total(self) -> int:
        """The total of the hand in play."""
        return self.hands[self.active].total

    @property
    def soft(self) -> bool:
        return self.hands[self.active].soft
