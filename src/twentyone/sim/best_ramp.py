"""The ramp with the highest SCORE, and the stakes that a bankroll can bear.

With frequency f, edge e and mean square m at each count, bets b give ev = Σfbe and a mean square
of Σfb²m. The whole-unit ramp with the highest ev/sd also maximises Σf(be − b²m/2k) for some k,
that is, it bets k·e/m rounded and held within the spread. So it is enough to try every k at which
some bet steps up.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from twentyone.sim.tally import AtCount
from twentyone.strategy.ramp import Ramp, Step
from twentyone.text.errors import InputError

UNITS_TRIED = 60
SAFETY_ERRORS = 2
"""Stakes are sized for an edge this many standard errors under the fitted one."""

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Limits:
    """In money, but for `risk`: the chance of ruin that the player accepts."""

    bankroll: Fraction
    risk: float
    chip: Fraction
    table_min: Fraction
    table_max: Fraction | None


class _Candidates:
    """Every ramp worth trying within a spread, from flat upwards, with its `ev` and `variance`."""

    def __init__(self, rows: Sequence[AtCount], spread: int, watch_below: int | None) -> None:
        self._watch_below = watch_below
        rows = [row for row in rows if watch_below is None or row.count >= watch_below]
        if not rows:
            raise InputError(
                f"the count never reached {watch_below}, so there is nothing to bet on"
            )
        self._counts = [row.count for row in rows]
        frequency = np.array([row.frequency for row in rows])
        wins = frequency * [row.per_unit.ev for row in rows]
        squares = frequency * [row.per_unit.variance + row.per_unit.ev**2 for row in rows]
        kelly = _never_falling(wins, squares)
        # Each step raises one count's bet from `bets` to one more, when k reaches (bets + ½)/kelly.
        places, bets = map(np.ravel, np.meshgrid(np.flatnonzero(kelly > 0), np.arange(1, spread)))
        order = np.lexsort((-places, -kelly[places] / (bets + 0.5)))
        self._places, bets = places[order], bets[order]
        self.ev = np.cumsum([wins.sum(), *wins[self._places]])
        mean_square = np.cumsum([squares.sum(), *(squares[self._places] * (2 * bets + 1))])
        self.variance = mean_square - self.ev**2

    def ramp(self, steps: int) -> Ramp:
        bets = (1 + np.bincount(self._places[:steps], minlength=len(self._counts))).tolist()
        rises = [at for at in range(1, len(bets)) if bets[at] != bets[at - 1]]
        first = [(self._counts[rises[0]] - 1 if rises else 0, bets[0])]
        if self._watch_below is not None:
            first = [(self._watch_below - 1, 0), (self._watch_below, bets[0])]
        steps_up = [(self._counts[at], bets[at]) for at in rises]
        return Ramp(tuple(Step(count, Fraction(bet)) for count, bet in first + steps_up))


def best_ramp(rows: Sequence[AtCount], spread: int, watch_below: int | None = None) -> Ramp:
    """The ramp from 1 to at most `spread` units with the highest ev/sd that never steps down."""
    ramps = _Candidates(rows, spread, watch_below)
    return ramps.ramp(int(np.argmax(ramps.ev / np.sqrt(ramps.variance))))


def sized_ramp(
    rows: Sequence[AtCount], spread: int, limits: Limits, watch_below: int | None = None
) -> tuple[Ramp, Fraction]:
    """The ramp and unit that win most within the limits, or the safest if none is safe enough."""
    rounds = sum(row.rounds for row in rows)
    bearable = 2 * float(limits.bankroll) / -math.log(limits.risk)
    choices = []
    for unit in _units(rows, limits, bearable):
        widest = spread if limits.table_max is None else min(spread, limits.table_max // unit)
        ramps = _Candidates(rows, widest, watch_below)
        sure_ev = ramps.ev - SAFETY_ERRORS * np.sqrt(ramps.variance / rounds)
        # Ruin is exp(−2·safety·bankroll), and is within the risk where safety ≥ 1/bearable.
        safety = sure_ev / ramps.variance / float(unit)
        safe = safety * bearable >= 1
        merit = np.where(safe, ramps.ev * float(unit), 0) if safe.any() else safety
        best = int(np.argmax(merit))
        choices.append(((bool(safe.any()), merit[best]), ramps.ramp(best), unit))
    if max(choice[0] for choice in choices) < (False, 0):  # A losing game is best played small.
        return choices[0][1:]
    return max(choices, key=lambda choice: choice[0])[1:]


def _units(rows: Sequence[AtCount], limits: Limits, bearable: float) -> list[Fraction]:
    """Amounts that chips make, from the table's minimum to the most that any count could bear."""
    fewest = math.ceil(limits.table_min / limits.chip)
    best_edge = max(row.per_unit.ev for row in rows if row.frequency > 0.001)
    most = bearable * best_edge / limits.chip
    if limits.table_max is not None:
        most = min(most, limits.table_max // limits.chip)
    chips = np.geomspace(fewest, max(fewest, most), UNITS_TRIED).round().astype(np.int64)
    return [limits.chip * count for count in np.unique(chips).tolist()]


def _never_falling(wins: Floats, squares: Floats) -> Floats:
    """wins/squares, with neighbours pooled where chance has put a higher count below a lower."""
    pools: list[Floats] = []
    for pool in np.column_stack([wins, squares, np.ones(len(wins))]):
        while pools and pools[-1][0] * pool[1] >= pool[0] * pools[-1][1]:
            pool = pool + pools.pop()
        pools.append(pool)
    return np.repeat([win / square for win, square, _ in pools], [int(pool[2]) for pool in pools])
