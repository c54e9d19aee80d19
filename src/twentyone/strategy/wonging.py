"""Wonging: coming into a shoe, and leaving it, by the count."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Wonging:
    """The counter watches each new shoe until its count reaches `enter_at`, and then plays.

    Once seated she goes to find another shoe under `exit_below`; seated or not, she does under
    `leave_below`. `None` is no such count.
    """

    enter_at: int | None = None
    exit_below: int | None = None
    leave_below: int | None = None

    def next(self, seated: bool, count: int) -> Literal["watch", "play", "leave"]:
        """What she does before a deal. She is `seated` once she has played a round of this shoe."""
        limits = (self.leave_below, self.exit_below if seated else None)
        if any(limit is not None and count < limit for limit in limits):
            return "leave"
        return "play" if seated or self.enter_at is None or count >= self.enter_at else "watch"
