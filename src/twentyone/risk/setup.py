"""What is to be simulated."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from twentyone.game.cards import VALUES
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.side_bets import SideBet
from twentyone.strategy.count import Count
from twentyone.strategy.cover import Cover
from twentyone.strategy.indices import Indices
from twentyone.strategy.player import Chooser, Player
from twentyone.strategy.ramp import FLAT, MAX_COUNT, Ramp
from twentyone.strategy.switching import NEVER, Switching
from twentyone.strategy.wonging import Wonging

HI_LO_REACH = 10
"""Hi-Lo is tallied from -10 to +10, and a count with larger tags over a multiple of that."""
_HI_LO_SQUARES = 40

Solve = Callable[[Any, Any, Any], tuple[Any, Any]]
"""Values a graph of positions, as `exact.worths.solve_positions` does."""


def _stand(*_position: object) -> Action:
    return Action.STAND


@dataclass(frozen=True)
class SidePlay:
    """A side bet on each of the player's hands: in every round, or from a `trigger` of its `count`.

    With a count and no trigger, it is never made.
    """

    bet: SideBet
    count: Count | None = None
    trigger: int | None = None


@dataclass(frozen=True)
class Setup:
    """A game, and the player whose spots are its first seats.

    The kernel plays `choose`, which with `by_cards` looks at the very cards of a long hand and not
    only at its total and length. A `player` takes its place, and is played by the referee.
    Without a `count`, the bet is flat and there are no indices. `play_errors` is the chance that a
    decision slips, and `count_errors` that a card goes uncounted. With `solve`, luck is taken out.
    """

    rules: Rules
    choose: Chooser = _stand
    player: Player | None = None
    by_cards: bool = False
    switching: Switching = NEVER
    count: Count | None = None
    ramp: Ramp = FLAT
    indices: Indices = Indices()  # noqa: RUF009  # It is frozen.
    wonging: Wonging = Wonging()  # noqa: RUF009
    cover: Cover | None = None
    play_errors: float = 0.0
    count_errors: float = 0.0
    others: int = 0
    others_choose: Chooser | None = None
    others_switching: Switching = NEVER
    solve: Solve | None = None
    side: SidePlay | None = None
    minds_money: bool = False
    """Whether the player may be too short of money for a double or a split, as on a trip."""

    @property
    def adjusts_luck(self) -> bool:
        return self.solve is not None and self.player is None

    def seats(self, count: int) -> int:
        """The hands that the player is dealt at this count, each with the ramp's bet on it."""
        return self.ramp.spots(count) * self.rules.first_hands

    @property
    def first_count(self) -> int:
        """The count of a new shoe."""
        return self.count.of_new_shoe(self.rules) if self.count else 0

    @property
    def counts(self) -> range:
        """The counts that are tallied. The first and the last also take all beyond them."""
        count = self.count
        if count is None:
            return range(1)
        squares = sum(count.tag(v) ** 2 * n for v, n in zip(VALUES, count.deck, strict=True))
        reach = HI_LO_REACH * max(1, round(math.sqrt(squares / _HI_LO_SQUARES)))
        if count.balanced and not count.by_true:  # With no drift to widen it, it needs more room.
            reach *= math.ceil(math.sqrt(self.rules.finite_decks("counting") / 2))
        # A running count drifts from its start to its pivot, and spreads out on the way.
        centres = [self.first_count, *([] if count.by_true else [int(count.pivot)])]
        marks = [centre + way for centre in centres for way in (-reach, reach)]
        changes = [*(step.count for step in self.ramp.steps[1:]), *self.wonging.given.values()]
        marks += [mark for at in changes for mark in (at - 1, at)]
        return range(max(min(marks), -MAX_COUNT - 1), min(max(marks), MAX_COUNT) + 1)
