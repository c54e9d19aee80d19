"""What a ramp that is found for the player must keep to."""

import math
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Search:
    """A `simple` ramp bets round money, or only `amounts`, and has at most `steps` bets."""

    spread: Fraction
    watch_below: int | None = None
    simple: bool = False
    steps: int | None = None
    amounts: tuple[Fraction, ...] = ()


@dataclass(frozen=True)
class Limits:
    """In money, but for `risk`: the chance of ruin that the player accepts."""

    bankroll: Fraction
    risk: float
    chip: Fraction
    table_min: Fraction
    table_max: Fraction | None

    @property
    def kelly_bankroll(self) -> float:
        """The bankroll whose full Kelly bets carry just this risk."""
        return 2 * float(self.bankroll) / -math.log(self.risk)
