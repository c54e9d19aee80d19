"""What is to be simulated."""

import math
from dataclasses import dataclass

from twentyone.game.cards import DECK, ONE_DECK, VALUES
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.strategy.count import Count
from twentyone.strategy.indices import Indices
from twentyone.strategy.player import Chooser, Player
from twentyone.strategy.ramp import FLAT, MAX_COUNT, Ramp

MAX_OTHERS = 6
HI_LO_REACH = 10
"""Hi-Lo is tallied from -10 to +10, and a count with larger tags over a multiple of that."""
_HI_LO_SQUARES = 40


def _stand(*_position: object) -> Action:
    return Action.STAND


@dataclass(frozen=True)
class Plan:
    """A game, and the player in its first seat.

    The kernel plays `choose`, which with `by_cards` looks at the very cards of a hand and not only
    at its total. A `player` takes its place, and is played by the referee.
    Without a `count`, the bet is flat and there are no indices.
    """

    rules: Rules
    choose: Chooser = _stand
    player: Player | None = None
    by_cards: bool = False
    count: Count | None = None
    ramp: Ramp = FLAT
    indices: Indices = Indices()  # noqa: RUF009  # It is frozen.
    leave_below: int | None = None
    others: int = 0
    others_choose: Chooser | None = None

    @property
    def first_count(self) -> int:
        """The count of a new shoe."""
        if self.count is None:
            return 0
        decks = self.rules.finite_decks("counting")
        return self.count.true(self.count.start(decks), decks * len(DECK))

    @property
    def counts(self) -> range:
        """The counts that are tallied. The first and the last also take all beyond them."""
        if self.count is None:
            return range(1)
        squares = sum(self.count.tag(value) ** 2 * ONE_DECK[value - 1] for value in VALUES)
        reach = HI_LO_REACH * max(1, round(math.sqrt(squares / _HI_LO_SQUARES)))
        # An unbalanced count drifts from its start to its pivot, and spreads out on the way.
        pivot = int(self.count.sum_of(ONE_DECK))
        marks = [self.first_count - reach, self.first_count + reach]
        marks += [pivot - reach, pivot + reach]
        marks += [mark for start, *_ in self.ramp.steps[1:] for mark in (start - 1, start)]
        return range(max(min(marks), -MAX_COUNT - 1), min(max(marks), MAX_COUNT) + 1)
