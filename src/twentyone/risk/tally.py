"""What a run came to: sums over independent slices of its shoes."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from twentyone.risk.setup import Setup

SLICES = 1024
ROUNDING = 1e-7
"""Worths are single-precision, so no adjusted figure is surer than this, per unit bet."""

RESULT_STEPS, LARGEST_RESULT = 10, 12
"""A round's results are told apart to tenths of a bet, up to twelve bets either way."""
RESULT_BINS = 2 * RESULT_STEPS * LARGEST_RESULT + 1

Floats = NDArray[np.float64]


class ByCount(IntEnum):
    """What is summed at each count, at one unit on each spot. Luck and drift have a mean of 0."""

    DEALT = 0
    NET = 1
    SQUARES = 2
    LUCK = 3
    LUCK_IN_SQUARES = 4
    DRIFT_IN_DEALT = 5
    DRIFT_IN_NET = 6


class BySide(IntEnum):
    """The same for the rounds with a side bet, at a stake of 1 on each hand."""

    ROUNDS = 0
    NET = 1
    SQUARES = 2
    CROSS = 3
    """Its net times that of the main bet."""
    LUCK = 4


class Overall(IntEnum):
    """What is summed over all counts. The last five are kept under cover, at the bets made."""

    WON = 0
    LOST = 1
    DEPARTURES = 2
    DRIFT_IN_DEPARTURES = 3
    STAKED = 4
    NET = 5
    SQUARES = 6
    LUCK = 7
    CROSS = 8


_AT_A_COUNT = 2 * len(ByCount) + len(BySide)


def new_sums(lots: int, counts: int) -> Floats:
    """A row for each lot of shoes. The next four functions give views of its parts."""
    return np.zeros((lots, len(Overall) + counts * _AT_A_COUNT + RESULT_BINS))


def by_count(sums: Floats) -> Floats:
    """[row, whether seated, count, `ByCount`]"""
    counts = by_side(sums).shape[1]
    part = sums[:, len(Overall) + counts * len(BySide) : -RESULT_BINS]
    return part.reshape(len(sums), 2, counts, len(ByCount))


def by_side(sums: Floats) -> Floats:
    """[row, count, `BySide`]"""
    counts = (sums.shape[1] - len(Overall) - RESULT_BINS) // _AT_A_COUNT
    part = sums[:, len(Overall) :][:, : counts * len(BySide)]
    return part.reshape(len(sums), counts, len(BySide))


def results(sums: Floats) -> Floats:
    """[row, `result_bin`]: how many rounds had each net. Of a long lot, only its first shoes."""
    return sums[:, -RESULT_BINS:]


def result_bin(net: float) -> int:
    return int(min(max(net * RESULT_STEPS + RESULT_BINS / 2, 0), RESULT_BINS - 1))


def overall(sums: Floats) -> Floats:
    """[row, `Overall`]"""
    return sums[:, : len(Overall)]


def rounds_in(sums: Floats) -> NDArray[np.int64]:
    rounds: NDArray[np.int64] = by_count(sums)[..., ByCount.DEALT].sum(axis=(1, 2)).astype(np.int64)
    return rounds


class Tally:
    """Slices hold whole shoes, so errors come from the scatter between them. Some may be empty.

    Arrays by count are [slice, whether seated, count], at one unit on each spot, all spots
    together. A player who is watching a shoe, and waiting to come in, is not seated.
    """

    def __init__(self, setup: Setup) -> None:
        self.rounds = 0
        self._lots = 0
        self._sums = new_sums(SLICES, len(setup.counts))
        self._bets = np.array([float(setup.ramp.bet(count)) for count in setup.counts])

    def add(self, lots: Floats) -> None:
        """Takes the sums of the next lots, at most `SLICES` of them."""
        rounds = self.rounds + int(rounds_in(lots).sum())
        self._sums[(self._lots + np.arange(len(lots))) % SLICES] += lots
        self._lots, self.rounds = self._lots + len(lots), rounds

    @property
    def dealt(self) -> Floats:
        """Rounds."""
        return self._by_count(ByCount.DEALT)

    @property
    def raw(self) -> Floats:
        """The money won."""
        return self._by_count(ByCount.NET)

    @property
    def squares(self) -> Floats:
        """The squares of each round's money."""
        return self._by_count(ByCount.SQUARES)

    @property
    def adjusted(self) -> Floats:
        """The money less the luck within each round."""
        return self.raw - self._by_count(ByCount.LUCK)

    @property
    def adjusted_squares(self) -> Floats:
        """`squares` less the luck in how often hands were doubled and split."""
        return self.squares - self._by_count(ByCount.LUCK_IN_SQUARES)

    @property
    def fair_dealt(self) -> Floats:
        """`dealt` less the luck of the shoe's drift. At a rare count it may be 0 or less."""
        return self.dealt - self._by_count(ByCount.DRIFT_IN_DEALT)

    @property
    def fair_net(self) -> Floats:
        """`adjusted` less the luck of the shoe's drift."""
        return self.adjusted - self._by_count(ByCount.DRIFT_IN_NET)

    @property
    def departures(self) -> Floats:
        """[slice]: shoes left by choice, less their luck."""
        return self._overall(Overall.DEPARTURES) - self._overall(Overall.DRIFT_IN_DEPARTURES)

    @property
    def covered(self) -> Floats:
        """[slice, (units staked, fair net, money, its squares, `CROSS`)], as cover allowed."""
        drift = (self._by_count(ByCount.DRIFT_IN_NET)[:, 1] * self._bets).sum(axis=1)
        money = self._overall(Overall.NET)
        fair = money - self._overall(Overall.LUCK) - drift
        staked, squares = self._overall(Overall.STAKED), self._overall(Overall.SQUARES)
        return np.column_stack([staked, fair, money, squares, self._overall(Overall.CROSS)])

    @property
    def side(self) -> Floats:
        """[slice, count, `BySide`]"""
        return by_side(self._sums)

    @property
    def won(self) -> int:
        """Rounds whose net is above 0, watched ones included."""
        return int(self._overall(Overall.WON).sum())

    @property
    def lost(self) -> int:
        return int(self._overall(Overall.LOST).sum())

    @property
    def results(self) -> dict[float, int]:
        """How many rounds had each net, among those that were looked at."""
        rounds = results(self._sums).sum(axis=0)
        middle = RESULT_BINS // 2
        return {
            (at - middle) / RESULT_STEPS: int(rounds[at]) for at in np.flatnonzero(rounds).tolist()
        }

    def _by_count(self, which: ByCount) -> Floats:
        return by_count(self._sums)[..., which]

    def _overall(self, which: Overall) -> Floats:
        return overall(self._sums)[:, which]
