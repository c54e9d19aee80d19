"""Four cards at the table: what it is worth to switch them, and to keep them."""

from collections.abc import Mapping
from typing import NamedTuple

from twentyone.exact.dealing import Dealing
from twentyone.exact.hand_evs import HandEvs, hand_evs
from twentyone.exact.splits import most_hands
from twentyone.exact.supply import require_hands
from twentyone.exact.switching import without
from twentyone.game.cards import ACE
from twentyone.game.hand import Hand, is_pair
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.strategy.switching import Two, traded

FourSuits = tuple[tuple[str, ...], tuple[str, ...]]


class SwitchEvs(NamedTuple):
    hands: Mapping[Action, tuple[tuple[Hand, HandEvs], ...]]
    """For `KEEP` and `SWITCH`, the two hands that it leaves, each with its plays' EVs."""

    @property
    def ev(self) -> dict[Action, float]:
        """Of both hands together, in bets of one hand, after any peek."""
        return {
            answer: sum(max(found.ev.values()) for _, found in hands)
            for answer, hands in self.hands.items()
        }


def switch_evs(
    dealing: Dealing, first: Two, second: Two, suits: FourSuits = (("", ""), ("", ""))
) -> SwitchEvs:
    """For a shoe that still holds the four cards, whose `suits` are "" where not known.

    Each hand is played at its best with the other's two cards out of the shoe. What the other
    then draws does not change its EV, as long as it does not change its play. So this is exact
    for a player who does not count the first hand's draws when playing the second.
    """

    def both(
        hands: tuple[Two, Two], suited: FourSuits, switched: bool
    ) -> tuple[tuple[Hand, HandEvs], ...]:
        held = [Hand(values, switched=switched) for values in hands]
        require_hands(dealing, sum(_most_hands(dealing, hand) for hand in held))
        return tuple(
            (hand, hand_evs(without(dealing, partner), Played(hand), 1, own))
            for hand, partner, own in zip(held, hands[::-1], suited, strict=True)
        )

    return SwitchEvs(
        {
            Action.KEEP: both((first, second), suits, False),
            Action.SWITCH: both(traded(first, second), traded(*suits), True),
        }
    )


def _most_hands(dealing: Dealing, hand: Hand) -> int:
    if not is_pair(hand) or dealing.rules.max_hands == 1:
        return 1
    return min(most_hands(hand.values[0], dealing.rules), dealing.counts[hand.values[0] - ACE])
