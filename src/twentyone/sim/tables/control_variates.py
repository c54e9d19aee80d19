"""What a shoe's drift is worth to the rounds still to come.

A model of the shoe, in which the sum of the tags left walks at random, gives the rounds and the
net to expect at each count from any depth on. `control_variates[depth, band, move]` is how those
change when a round moves the means of `layout.MOVES`. On average a round moves none of them,
so a rough model costs only precision, and adds no bias.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.risk.setup import Setup
from twentyone.risk.tally import Floats
from twentyone.sim.kernel import layout
from twentyone.sim.kernel.layout import (
    BY_BOTH,
    BY_EDGE,
    BY_SQUARE,
    BY_TAGS,
    BY_TAGS_AT_TWIST,
    BY_TWIST,
    Struct,
)
from twentyone.sim.tables.worths import Worths

CARDS_IN_A_HAND = 2.7
_GRID = 81
_SPREADS = 4.5
"""The grid reaches this many standard deviations of the tags left, at the middle of the shoe."""
_ROUNDS, _NET, _TAGS = range(3)
"""What is to come at each key. `_TAGS` is the sum of the mean tag over those rounds."""


def build_control_variates(game: Struct, setup: Setup, worths: Worths) -> NDArray[np.float32]:
    """[(depth, band, move), (key, rounds or net)]. Fills the game's `depth` and `band`."""
    keys, cut = game["leave"], game["cut"]
    hands = 1 + setup.seats(setup.first_count) + game["others"]
    rounds = 1 if game["infinite"] else round(cut / CARDS_IN_A_HAND / hands)
    depths, bands = min(max(rounds, 1), layout.MAX_DEPTHS), min(keys, layout.MAX_BANDS)
    game["depth"][:cut] = np.arange(cut) * depths // cut * bands
    game["band"][:keys] = np.arange(keys) * bands // keys
    control_variates = np.zeros((depths, bands, layout.MOVES, keys + 1, 2), np.float32)
    if depths > 1:
        _ShoeModel(game, worths, hands, depths).fill(control_variates)
    return control_variates.reshape(-1, 2 * (keys + 1))


class _ShoeModel:
    """The sum of the tags left, on a grid. A step is a round of so many `hands`."""

    def __init__(self, game: Struct, worths: Worths, hands: int, depths: int) -> None:
        self._game, self._worths = game, worths
        self._size, self._cards = game["pack_size"], game["cut"] / depths
        self._grid = np.linspace(-1, 1, _GRID) * _SPREADS * np.sqrt(self._spread(self._size / 2))
        self._left = self._size - self._cards * (np.arange(depths) + 0.5)
        # The last key leaves the shoe: it happens once, and wins nothing.
        seats = game["spots"][: game["leave"]].astype(float)
        self._spots = np.append(seats / game["hands"], 0.0)
        self._pace = np.append(hands / (1 + game["others"] + seats), 1)

    def fill(self, control_variates: NDArray[np.float32]) -> None:
        game, worths = self._game, self._worths
        # [watching, grid, key, what]: what is to come after a round at this depth.
        future = np.zeros((game["leave"] // game["counts"], _GRID, game["leave"] + 1, 3))
        for depth in reversed(range(len(self._left) - 1)):
            left, later = self._left[depth : depth + 2]
            # Not `@`, whose threads would spin on while the kernel's play.
            future = np.einsum("ft,wtkm->wfkm", self._steps(left, later), self._from(later, future))
            means = self._grid / left / worths.tag_step
            slopes = np.gradient(future, means, axis=1)
            bends = np.gradient(slopes, means, axis=1)
            for watching, each in enumerate(zip(future, slopes, bends, strict=True)):
                weights = self._shares_of_bands(watching, left, control_variates.shape[1])
                to_come, slope, bend = (np.einsum("bg,gkm->bkm", weights, one) for one in each)
                # Within a band, what is to come is a parabola in the mean tag, and the rounds to
                # come, which the rest of the edge is paid on, are a line.
                middle = (weights * means).sum(axis=1)[:, None, None]
                by_edge, moves = self._spots * worths.edge_step, control_variates[depth]
                moves[:, BY_TAGS] += (slope - bend * middle)[..., :_TAGS]
                moves[:, BY_SQUARE] += bend[..., :_TAGS] / 2
                moves[:, BY_EDGE, :, _NET] += (to_come - slope * middle)[..., _ROUNDS] * by_edge
                moves[:, BY_BOTH, :, _NET] += slope[..., _ROUNDS] * by_edge
                by_twist = self._spots * worths.twist_step
                moves[:, BY_TWIST, :, _NET] += to_come[..., _TAGS] * by_twist
                moves[:, BY_TAGS_AT_TWIST, :, _NET] += slope[..., _TAGS] * by_twist

    def _from(self, left: float, future: Floats) -> Floats:
        """What is to come from a round at this depth on, given what is to come after it."""
        game, grid = self._game, range(_GRID)
        from_here = np.zeros_like(future)
        for watching, sums in enumerate(from_here):
            keys = self._keys(watching, left)
            stays = keys < game["leave"]
            sums[stays] = future[keys[stays] // game["counts"], stays]
            net = self._spots[keys] * self._worths.edge(self._grid / left)
            sums[grid, keys, _ROUNDS] += self._pace[keys]
            sums[grid, keys, _NET] += self._pace[keys] * net
            sums[grid, keys, _TAGS] += self._pace[keys] * self._grid / left
        return from_here

    def _shares_of_bands(self, watching: int, left: float, bands: int) -> Floats:
        """[band, grid]: where a shoe is likely to be, given the band of its key."""
        game, keys = self._game, self._keys(watching, left)
        here = (keys < game["leave"]) & (keys // game["counts"] == watching)
        likelihood = np.exp(-(self._grid**2) / (2 * self._spread(left))) + 1e-12
        shares = np.zeros((bands, _GRID))
        shares[game["band"][keys[here]], here] = likelihood[here]
        shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1e-300)
        return shares

    def _spread(self, left: float) -> float:
        return float(self._worths.variance * left * (self._size - left) / self._size)

    def _steps(self, left: float, later: float) -> Floats:
        """[from, to]: the chances of the next step."""
        variance = self._worths.variance * self._cards * later / left
        distance = self._grid - self._grid[:, None] * later / left
        chances: Floats = np.exp(-np.minimum(distance**2 / (2 * variance), 50))
        chances /= chances.sum(axis=1, keepdims=True)
        return chances

    def _keys(self, watching: int, left: float) -> NDArray[np.intp]:
        game = self._game
        places = self._worths.counts(self._grid, left) - game["lowest_count"]
        row = game["keys"][watching * game["counts"] :][: game["counts"]]
        keys: NDArray[np.intp] = row.take(places, mode="clip").astype(np.intp)
        return keys
