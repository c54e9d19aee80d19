"""How a trip's money is staked, and when the trip ends."""

import math
from dataclasses import dataclass

from twentyone.strategy.ramp import FLAT, Ramp
from twentyone.strategy.systems import BETTING_SYSTEMS, BettingSystem


@dataclass(frozen=True, kw_only=True)
class TripTerms:
    """Money is in bets, and time is in rounds of one spot.

    Stakes follow the `system`, or the `ramp` if that is flat, and are cut to the whole number of
    `least` stakes in hand. If the player `resizes`, they move in step with the money in hand.

    A trip ends when its `length` is up, under a `least` stake for each hand of a spot, at a stop,
    or once it has staked `to_stake`. A round takes `round_time`, and `spot_time` for each of the
    player's hands. Finding a shoe takes `search_time`. A side bet of `side_stake` is made only if
    the money is there after the stakes.
    """

    bankroll: float
    length: float
    system: BettingSystem = BETTING_SYSTEMS["flat"]
    ramp: Ramp = FLAT
    resizes: bool = False
    least: float = 1
    table_max: float = math.inf
    stop_win: float = math.inf
    stop_loss: float = math.inf
    to_stake: float = math.inf
    round_time: float = 1
    spot_time: float = 0
    search_time: float = 0
    side_stake: float = 0

    @property
    def usual_rounds(self) -> int:
        """About how long a trip is, if it is not cut short."""
        return math.ceil(min(self.length, self.to_stake))
