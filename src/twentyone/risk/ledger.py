"""A run's sums by count, and what any ramp would have made of them.

The cards do not depend on the size of a bet, so one run answers for every ramp.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from twentyone.risk.estimate import ENOUGH_SLICES, Estimate
from twentyone.risk.setup import Setup
from twentyone.risk.tally import ROUNDING, BySide, Floats, Tally
from twentyone.strategy.ramp import Ramp

_FEW_ROUNDS = 200
"""A count's fair number of rounds is no use as a divisor until it has been met this often."""
_WATCHING, _SEATED = 0, 1


@dataclass(frozen=True)
class PerRound:
    """Units won per round dealt, on all spots together. The variances are the money's."""

    ev: Estimate
    raw_ev: Estimate
    variances: Floats
    average_bet: float

    @property
    def variance(self) -> float:
        return float(self.variances[0])

    @property
    def ev_over_sd(self) -> Estimate:
        return self.ev.times(_ratio(1, np.sqrt(self.variances)))

    @property
    def ev_over_variance(self) -> Estimate:
        return self.ev.times(_ratio(1, self.variances))


class AtCount(NamedTuple):
    """The rounds dealt at one count, played or watched. `ev` and `variance` are per unit bet."""

    at: int
    rounds: int
    frequency: float
    frequency_error: float | None
    ev: float
    error: float | None
    variance: float
    seated: float


class Edges(NamedTuple):
    """What one unit on each spot, at each count, adds to a round's EV and to its mean square."""

    counts: list[int]
    wins: Floats
    squares: Floats
    win_variances: Floats
    """The squared errors of `wins`."""
    side: Floats
    """[count, `BySide`]: the side bet's sums, per round dealt."""


class SideFigures(NamedTuple):
    """The share of rounds with a side bet, and what a stake of 1 wins: when made, and a round."""

    frequency: Estimate
    ev: Estimate | None
    per_round: Estimate


class _Sums(NamedTuple):
    """A copy of a `Tally`'s arrays, which go on changing while it is played."""

    dealt: Floats
    raw: Floats
    squares: Floats
    adjusted: Floats
    adjusted_squares: Floats
    fair_dealt: Floats
    fair_net: Floats
    departures: Floats
    covered: Floats


@dataclass(frozen=True)
class Ledger:
    """A `Tally`, with the counts that it is by and the spots that were played at each.

    Here each of Switch's two hands is a spot, so that money is right for both bets.
    """

    tally: _Sums
    counts: range
    spots: tuple[int, ...]
    adjusted: bool
    has_cover: bool
    side: Floats | None = None
    """[slice, count, `BySide`]. A `side_stake` is in units, on each hand that has a main bet."""
    adjusts_squares: bool = False
    """Whether a ramp's variance is without the luck in how often hands were doubled and split."""

    @classmethod
    def of(cls, tally: Tally, setup: Setup) -> "Ledger":
        spots = tuple(map(setup.seats, setup.counts))
        sums = _Sums(*(np.array(getattr(tally, name)) for name in _Sums._fields))
        side = np.array(tally.side) if setup.side else None
        return cls(sums, setup.counts, spots, setup.adjusts_luck, setup.cover is not None, side)

    @property
    def rounds(self) -> int:
        return int(self._dealt[0])

    @property
    def slices(self) -> int:
        return _filled(self._dealt)

    @property
    def departures_per_round(self) -> float:
        return max(0.0, float(self.tally.departures.sum() / self._fair[0]))

    @property
    def mean_spots(self) -> float:
        if min(self.spots) == max(self.spots):
            return self.spots[0]
        return float(np.average(self.spots, weights=self.tally.fair_dealt.sum(axis=(0, 1))))

    def with_ramp(self, ramp: Ramp, side_stake: float = 0) -> PerRound:
        """As the ramp bets, with no cover."""
        return self.with_bets([float(ramp.bet(count)) for count in self.counts], side_stake)

    def with_bets(self, bets: Sequence[float] | Floats, side_stake: float = 0) -> PerRound:
        units, tally = np.asarray(bets, float), self.tally
        terms = [
            (tally.dealt, units * self.spots),
            (tally.fair_net, units),
            (tally.raw, units),
            (tally.squares, units**2),
        ]
        sums = np.column_stack([_weighed(each[:, _SEATED], weights) for each, weights in terms])
        if self.side is not None and side_stake:
            cross = _weighed(self.side[..., BySide.CROSS], units)
            return self._with_side(sums, cross, units, side_stake)
        if np.ptp(units) == 0 and not tally.dealt[:, _WATCHING].any():
            return self._per_round(sums, 1, flat=True)
        return self._per_round(sums, self._fair_over_dealt(units))

    def as_played(self, ramp: Ramp, side_stake: float = 0) -> PerRound:
        if not self.has_cover or ramp.is_flat:
            return self.with_ramp(ramp, side_stake)
        units = np.array([float(ramp.bet(count)) for count in self.counts])
        sums, cross = self.tally.covered[:, :-1], self.tally.covered[:, -1]
        if self.side is not None and side_stake:
            return self._with_side(sums, cross, units, side_stake)
        return self._per_round(sums, self._fair_over_dealt(units))

    def side_figures(self, ramp: Ramp) -> SideFigures:
        """The side bet is not made in rounds that the ramp sits out."""
        assert self.side is not None
        plays = np.array([ramp.bet(count) > 0 for count in self.counts], float)
        rounds, raw, squares, _, luck = _all_and_all_but_each(self._side_sums(plays)).T
        made = _weighed(self.side[..., BySide.ROUNDS], plays * self.spots)
        stakes = _all_and_all_but_each(made)

        def mean(over: Floats, fair: Floats, slices: int) -> Estimate:
            money = _mean(raw, squares, over, slices)
            return self._fairly(_ratio(raw - luck, fair), slices, money, 1)

        return SideFigures(
            Estimate(_ratio(rounds, self._dealt), self.slices),
            mean(stakes, stakes, _filled(stakes)) if stakes[0] else None,
            mean(self._dealt, self._fair, self.slices),
        )

    @cached_property
    def edges(self) -> Edges:
        """Of the counts at which the player was ever seated."""
        tally = self.tally
        met = np.flatnonzero(tally.dealt[:, _SEATED].sum(axis=0))
        dealt, fair, net = (
            each[:, _SEATED, met] for each in (tally.dealt, tally.fair_dealt, tally.fair_net)
        )
        misses = net - fair * net.sum(axis=0) / dealt.sum(axis=0)
        side = np.zeros((len(met), len(BySide))) if self.side is None else self.side.sum(0)[met]
        return Edges(
            [self.counts[place] for place in met],
            net.sum(axis=0) / self._fair[0],
            self._squares[1][0, met] / self.rounds,
            (misses**2).sum(axis=0) / self._fair[0] ** 2,
            side / self.rounds,
        )

    @cached_property
    def by_count(self) -> list[AtCount]:
        """The counts that came up, lowest first."""
        rows = list(map(self._at, np.flatnonzero(self.tally.dealt.sum(axis=(0, 1))).tolist()))
        whole = sum(row.frequency for row in rows)
        return [row._replace(frequency=row.frequency / whole) for row in rows]

    @cached_property
    def _dealt(self) -> Floats:
        return _all_and_all_but_each(self.tally.dealt.sum(axis=(1, 2)))

    @cached_property
    def _fair(self) -> Floats:
        return _all_and_all_but_each(self.tally.fair_dealt.sum(axis=(1, 2)))

    @cached_property
    def _squares(self) -> tuple[Floats, Floats]:
        """By count, the squares of the money, and those had each count come its fair share."""
        tally = self.tally
        steadier = tally.adjusted_squares if self.adjusts_squares else tally.squares
        dealt, fair, squares, adjusted = (
            _all_and_all_but_each(each[:, _SEATED])
            for each in (tally.dealt, tally.fair_dealt, tally.squares, steadier)
        )
        scale = _ratio(fair, dealt) * _ratio(self._dealt, self._fair)[:, None]
        return squares, np.where(dealt[0] >= _FEW_ROUNDS, adjusted * scale, squares)

    def _fair_over_dealt(self, units: Floats) -> Floats:
        """How often large bets came up is luck too. This takes it out of the mean square."""
        dealt, fair = (_weighed(each, units**2) for each in self._squares)
        return _ratio(fair, dealt)

    def _at(self, place: int) -> AtCount:
        def sums(each: Floats) -> Floats:
            return _all_and_all_but_each(each[:, _WATCHING, place] + each[:, _SEATED, place])

        tally, spots = self.tally, self.spots[place]
        dealt, raw, squares = sums(tally.dealt), sums(tally.raw), sums(tally.squares)
        rounds, everywhere, net = dealt, self._dealt, sums(tally.adjusted)
        if dealt[0] >= _FEW_ROUNDS:
            rounds, everywhere, net = sums(tally.fair_dealt), self._fair, sums(tally.fair_net)
        frequency = Estimate(_ratio(rounds, everywhere), self.slices)
        ev = self._fairly(_ratio(net, rounds), _filled(dealt), _mean(raw, squares, dealt, 0), spots)
        ev = ev.times(1 / spots)
        return AtCount(
            self.counts[place],
            int(dealt[0]),
            frequency.value,
            frequency.error,
            ev.value,
            ev.error,
            float(_variance(raw, squares, dealt)[0]) / spots**2,
            float(tally.dealt[:, _SEATED, place].sum() / dealt[0]),
        )

    def _side_sums(self, plays: Floats) -> Floats:
        """[slice, `BySide`], over the counts that are played."""
        return np.asarray(np.einsum("scm,c->sm", np.asarray(self.side), plays))

    def _with_side(self, main: Floats, cross: Floats, units: Floats, stake: float) -> PerRound:
        _, raw, squares, _, luck = self._side_sums(np.sign(units)).T
        squares = stake**2 * squares + 2 * stake * cross
        both = main + np.column_stack([0 * raw, stake * (raw - luck), stake * raw, squares])
        # Only the main bet's part of the mean square follows how often large bets came up.
        mains = _ratio(*(_all_and_all_but_each(each[:, -1]) for each in (main, both)))
        return self._per_round(both, 1 + (self._fair_over_dealt(units) - 1) * mains)

    def _per_round(
        self, by_slice: Floats, fairness: Floats | float, flat: bool = False
    ) -> PerRound:
        staked, net, raw, squares = _all_and_all_but_each(by_slice).T
        # At a flat bet, luck swamps all that the rounds of one shoe have in common.
        money = _mean(raw, squares, self._dealt, 0 if flat else self.slices)
        bet = float(staked[0]) / self.rounds
        ev = self._fairly(_ratio(net, self._fair), self.slices, money, bet)
        return PerRound(ev, money, _variance(raw, squares * fairness, self._dealt), bet)

    def _fairly(self, evs: Floats, slices: int, money: Estimate, bet: float) -> Estimate:
        """A luck-adjusted EV from too few slices to judge it by takes the error of the money."""
        if not self.adjusted:
            return money
        least = money.independent_error if slices < ENOUGH_SLICES else None
        return Estimate(evs, slices, least, ROUNDING * bet)


def _all_and_all_but_each(by_slice: Floats) -> Floats:
    total = by_slice.sum(axis=0, keepdims=True)
    return np.concatenate([total, total - by_slice])


def _weighed(by_count: Floats, weights: Floats) -> Floats:
    """Not by `@`, whose threads would contend with the kernel's."""
    return np.asarray(np.einsum("sc,c->s", by_count, weights))


def _filled(rounds: Floats) -> int:
    return int(np.count_nonzero(rounds[1:] < rounds[0]))


def _mean(total: Floats, squares: Floats, rounds: Floats, slices: int) -> Estimate:
    variance = float(_variance(total, squares, rounds)[0])
    error = math.sqrt(variance / (rounds[0] - 1)) if rounds[0] > 1 else None
    return Estimate(_ratio(total, rounds), slices, error)


def _variance(total: Floats, squares: Floats, rounds: Floats) -> Floats:
    return np.maximum(0, _ratio(squares, rounds) - _ratio(total, rounds) ** 2)


def _ratio(above: Floats | float, below: Floats) -> Floats:
    """0 where there is nothing to divide by."""
    return np.asarray(np.divide(above, below, out=np.zeros_like(below), where=below > 0))
