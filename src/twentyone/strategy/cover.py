"""Cover: limits on how a bet may change, so that it looks like a gambler's."""

import math
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Cover:
    """`jump` is the most that one bet may be times the last, or the last times it."""

    raise_after_loss: bool = True
    lower_after_win: bool = True
    jump: int | None = None

    def bet(self, wanted: Fraction, last: Fraction, last_net: Fraction | int) -> Fraction:
        """The bet on each spot that is nearest to the ramp's, given the last and what it won.

        Sitting out is always allowed. So is any bet after it or on a new shoe, where `last` is 0.
        """
        if not wanted or not last:
            return wanted
        if wanted > last:
            if last_net < 0 and not self.raise_after_loss:
                return last
            return min(wanted, last * self.jump) if self.jump else wanted
        if last_net > 0 and not self.lower_after_win:
            return last
        if self.jump:  # Up to whole units, since half of 5 is not a bet.
            return max(wanted, min(last, Fraction(math.ceil(last / self.jump))))
        return wanted
