"""What happens in a round, as records. None of them gives the hole card away before it is shown.

`hand` is a place among the player's hands, from 0. A split puts its new hand next to the old one.
"""

from dataclasses import dataclass
from fractions import Fraction

from twentyone.game.cards import Card
from twentyone.game.payout import Outcome
from twentyone.game.plays import Action


@dataclass(frozen=True)
class Shuffled:
    """The whole shoe before the deal, or only the discards in mid-round."""

    discards_only: bool = False


@dataclass(frozen=True)
class PlayerDrew:
    hand: int
    card: Card


@dataclass(frozen=True)
class DealerDrew:
    """`card` is `None` for the hole card."""

    card: Card | None


@dataclass(frozen=True)
class Acted:
    hand: int
    action: Action


@dataclass(frozen=True)
class Peeked:
    blackjack: bool


@dataclass(frozen=True)
class HoleShown:
    card: Card


@dataclass(frozen=True)
class InsuranceSettled:
    net: Fraction


@dataclass(frozen=True)
class HandSettled:
    hand: int
    outcome: Outcome
    net: Fraction


Event = (
    Shuffled | PlayerDrew | DealerDrew | Acted | Peeked | HoleShown | InsuranceSettled | HandSettled
)
