"""What happens in a round, as records. None of them gives the hole card away before it is shown.

`hand` is a place among the player's hands, from 0. A split puts its new hand next to the old one.
`seat` is a place at the table, from 0 in the order of play.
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
    seat: int = 0


@dataclass(frozen=True)
class DealerDrew:
    """`card` is `None` for a card that is dealt face down."""

    card: Card | None


@dataclass(frozen=True)
class Acted:
    """A switch trades the second cards of this seat and the next."""

    hand: int
    action: Action
    seat: int = 0


@dataclass(frozen=True)
class Peeked:
    blackjack: bool


@dataclass(frozen=True)
class HoleShown:
    """One for each card that was face down, in the order dealt."""

    card: Card


@dataclass(frozen=True)
class InsuranceSettled:
    net: Fraction
    seat: int = 0


@dataclass(frozen=True)
class HandSettled:
    hand: int
    outcome: Outcome
    net: Fraction
    seat: int = 0


@dataclass(frozen=True)
class SideBetSettled:
    """`outcomes` are those that were paid: none if the stake is lost."""

    seat: int
    name: str
    outcomes: tuple[str, ...]
    stake: Fraction
    net: Fraction


Event = (
    Shuffled
    | PlayerDrew
    | DealerDrew
    | Acted
    | Peeked
    | HoleShown
    | InsuranceSettled
    | HandSettled
    | SideBetSettled
)
