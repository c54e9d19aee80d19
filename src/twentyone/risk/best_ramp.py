"""The ramps that are worth trying, and the best of them.

With w and q what one unit at each count adds to the EV and to the mean square, bets b give
ev = Σbw and a mean square of Σb²q. The ramp with the highest ev/sd also maximises Σ(bw − b²q/2k)
for some bankroll k, and so does the ramp that wins most at a given risk. So it is enough to try
every k. At each, the best bet is the allowed one nearest to the Kelly bet, kw/q.

A side bet hardly changes which ramps those are, but each is judged with it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from twentyone.risk.ledger import Edges
from twentyone.risk.tally import BySide, Floats
from twentyone.strategy.ramp import Ramp, RampStep

_BANKROLLS_TRIED = 128
_SLIGHTEST_EDGE = 2e-4
_POLISHINGS = 20
_MOVES_TRIED = 2


@dataclass(frozen=True)
class Candidates:
    """Ramps that never step down: the `ev` and `variance` of each, and its bet at each count."""

    ev: Floats
    variance: Floats
    bets: Callable[[int], list[Fraction]]

    @property
    def best(self) -> int:
        """The place of the one with the highest SCORE: the smallest, if it has multiples."""
        ratios = self.ev / np.sqrt(np.maximum(self.variance, 1e-300))
        return int(np.argmax(ratios >= ratios.max() - 1e-12))


def whole_units(edges: Edges, spread: int, side_stake: float = 0) -> Candidates:
    """From a flat bet upwards, each a unit higher at one count than the one before."""
    kelly = _never_falling(edges)
    # A count's bet goes from `bets` to one more when k reaches (bets + ½)/kelly.
    places, bets = map(np.ravel, np.meshgrid(np.flatnonzero(kelly > 0), np.arange(1, spread)))
    order = np.lexsort((-places, -kelly[places] / (bets + 0.5)))
    places, bets = places[order], bets[order]
    ev = np.cumsum(np.append(edges.wins.sum(), edges.wins[places]))
    squares = np.cumsum(np.append(edges.squares.sum(), edges.squares[places] * (2 * bets + 1)))
    win, square, crosses = _beside(edges, side_stake)
    ev, squares = ev + win, squares + square + np.cumsum(np.append(crosses.sum(), crosses[places]))

    def after(steps: int) -> list[Fraction]:
        return [Fraction(1 + n) for n in np.bincount(places[:steps], minlength=len(kelly)).tolist()]

    return Candidates(ev, squares - ev**2, after)


def few_steps(
    edges: Edges, ladder: Sequence[Fraction], steps: int | None, side_stake: float = 0
) -> Candidates:
    """Ramps that climb a `ladder` of bets from its foot, with at most `steps` different ones."""
    kelly, rungs = _never_falling(edges), np.array(ladder, float)
    # Counts that are alike bet alike, and those with no edge all bet the least.
    _, pool = np.unique(np.maximum(kelly, 0), return_inverse=True)
    wins, squares = np.bincount(pool, edges.wins), np.bincount(pool, edges.squares)
    bankrolls = _bankrolls(kelly, rungs[-1])[:, None, None]
    gains = np.outer(wins, rungs) - np.outer(squares, rungs**2) / (2 * bankrolls)
    gains[:, 0, 1:] = -np.inf  # The lowest counts bet the least.
    chosen = _best_climbs(gains, steps) if steps and steps < len(rungs) else gains.argmax(axis=2)
    for _ in range(_MOVES_TRIED):
        chosen = _with_neighbours(chosen, len(rungs))
    bets, (win, square, crosses) = rungs[chosen], _beside(edges, side_stake)
    ev = bets @ wins + win
    variance = bets**2 @ squares + bets @ np.bincount(pool, crosses) + square - ev**2
    return Candidates(ev, variance, lambda at: [ladder[rung] for rung in chosen[at, pool]])


def ideal_bets(edges: Edges, spread: float) -> Floats:
    """The bets from 1 to `spread`, in any fractions, with the highest SCORE."""
    kelly = _never_falling(edges)
    tried = np.clip(np.outer(_bankrolls(kelly, spread), kelly), 1, spread)
    sizes = np.sqrt(np.maximum(tried**2 @ edges.squares, 1e-300))
    bets: Floats = tried[np.argmax(tried @ edges.wins / sizes)]
    for _ in range(_POLISHINGS if bets @ edges.wins > 0 else 0):
        bets = np.clip(kelly * (bets**2 @ edges.squares) / (bets @ edges.wins), 1, spread)
    return bets


def only_from(edges: Edges, keep: Callable[[int], bool]) -> Edges:
    places = [place for place, count in enumerate(edges.counts) if keep(count)]
    return Edges([edges.counts[place] for place in places], *(each[places] for each in edges[1:]))


def as_ramp(edges: Edges, bets: Sequence[Fraction], watch_below: int | None) -> Ramp:
    rises = [at for at in range(1, len(bets)) if bets[at] != bets[at - 1]]
    first = [RampStep(edges.counts[rises[0]] - 1 if rises else 0, bets[0])]
    if watch_below is not None:
        first = [RampStep(watch_below - 1, Fraction(0)), RampStep(watch_below, bets[0])]
    return Ramp((*first, *(RampStep(edges.counts[at], bets[at]) for at in rises)))


def _beside(edges: Edges, stake: float) -> tuple[float, float, Floats]:
    """What a side bet adds to the EV and the mean square, and to that for a unit at each count."""
    sums = edges.side.sum(axis=0)
    win, square = sums[BySide.NET] - sums[BySide.LUCK], sums[BySide.SQUARES]
    return stake * win, stake**2 * square, 2 * stake * edges.side[:, BySide.CROSS]


def _bankrolls(kelly: Floats, most: float) -> Floats:
    """From one that bets 1 at every count to one that bets the most wherever there is an edge."""
    edges = np.maximum(kelly[kelly > 0], _SLIGHTEST_EDGE) if kelly[-1] > 0 else np.ones(1)
    return np.geomspace(1 / edges[-1], most / edges[0], _BANKROLLS_TRIED)


def _best_climbs(gains: Floats, steps: int) -> NDArray[np.intp]:
    """For `gains[trial, count, rung]`, the rungs with the highest sum that never step down."""
    trials, counts, rungs = gains.shape
    # best[count][trial, rises, rung]: the most so far, ending on that rung after that many rises.
    best = [np.zeros((trials, steps, rungs))]
    for count in range(counts):
        reached = best[-1].copy()
        reached[:, 1:] = np.maximum(reached[:, 1:], np.maximum.accumulate(best[-1][:, :-1], axis=2))
        best.append(reached + gains[:, count, None])
    chosen = np.empty((trials, counts), np.intp)
    every_rise, every_rung = np.divmod(np.arange(steps * rungs), rungs)
    rise, rung = every_rise[:, None], every_rung[:, None]
    stays = (every_rise == rise) & (every_rung == rung)
    comes_from = stays | (every_rise == rise - 1) & (every_rung <= rung)
    allowed = np.ones((trials, steps * rungs), bool)
    for count in reversed(range(counts)):
        state = np.where(allowed, best[count + 1].reshape(trials, -1), -np.inf).argmax(axis=1)
        chosen[:, count], allowed = every_rung[state], comes_from[state]
    return chosen


def _with_neighbours(climbs: NDArray[np.intp], rungs: int) -> NDArray[np.intp]:
    """Each also with one rise a count sooner or later, and with one bet a rung higher or lower.

    Coarse bets leave wide gaps in the risk between the ramps that are best for some bankroll, and
    the ramp that wins most within a limit often lies in such a gap.
    """
    distinct = np.array(list({climb.tobytes(): climb for climb in climbs}.values()))
    ramps, before = np.nonzero(np.diff(distinct, axis=1))
    sooner, later, each = distinct[ramps], distinct[ramps], np.arange(len(ramps))
    on_step = later == distinct[ramps, before + 1, None]
    lower, higher = later - on_step, np.minimum(later + on_step, rungs - 1)
    sooner[each, before] = distinct[ramps, before + 1]
    later[each, before + 1] = distinct[ramps, before]
    return np.concatenate([distinct, sooner[before > 0], later, lower, higher])


def _never_falling(edges: Edges) -> Floats:
    """wins/squares, with neighbours pooled where chance has put a higher count below a lower."""
    pools: list[tuple[float, float, int]] = []
    for win, square in zip(edges.wins.tolist(), edges.squares.tolist(), strict=True):
        size = 1
        while pools and (
            not square or not pools[-1][1] or pools[-1][0] * square >= win * pools[-1][1]
        ):
            before = pools.pop()
            win, square, size = win + before[0], square + before[1], size + before[2]
        pools.append((win, square, size))
    kelly = [win / square if square else 0 for win, square, _ in pools]
    return np.repeat(np.array(kelly, float), [size for *_, size in pools])
