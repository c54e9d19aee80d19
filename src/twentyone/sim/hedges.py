"""What a shoe's drift is worth to the rounds still to come.

A model of the shoe, in which the sum of the tags left walks at random, gives the rounds and the
net to expect at each count from any depth on. `hedges[depth, band, move]` is how those change when
a round moves the mean tag or the mean edge of the cards left. Like the worths, they may be rough.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.sim import layout
from twentyone.sim.layout import Record
from twentyone.sim.plan import Plan
from twentyone.sim.tally import Floats
from twentyone.sim.worths import Positions

CARDS_IN_A_HAND = 2.7
_GRID = 81
_SPREADS = 4.5
"""The grid reaches this many standard deviations of the tags left, at the middle of the shoe."""
_EDGES_SOLVED = (-3.0, -1.0, 1.0, 2.0, 3.0, 5.0)
"""Where the edge is solved for, in standard deviations of the mean tag in the middle of a shoe."""


def build_hedges(game: Record, plan: Plan, positions: Positions) -> NDArray[np.float32]:
    """[(depth, band, move), (key, rounds or net)]. Fills the game's `depth` and `band`."""
    keys, cut = game["leave"], game["cut"]
    first_spots = plan.ramp.spots(plan.first_count)
    cards = CARDS_IN_A_HAND * (1 + first_spots + plan.others)
    depths = 1 if game["infinite"] else int(np.clip(round(cut / cards), 1, layout.MAX_DEPTHS))
    bands = min(keys, layout.MAX_BANDS)
    game["depth"][:cut] = np.arange(cut) * depths // cut * bands
    game["band"][:keys] = np.arange(keys) * bands // keys
    hedges = np.zeros((depths, bands, layout.MOVES, keys + 1, 2), np.float32)
    if plan.count is None:
        rounds_to_come = np.arange(depths)[::-1]
        hedges[:, 0, 1, 0, 1] = rounds_to_come * first_spots * positions.scales[1]
    elif depths > 1:
        _Walk(game, plan, positions, depths, cut / depths).fill(hedges)
    return hedges.reshape(-1, 2 * (keys + 1))


class _Walk:
    """The sum of the tags left, less its mean, on a grid. A step is `cards` cards."""

    def __init__(
        self, game: Record, plan: Plan, positions: Positions, depths: int, cards: float
    ) -> None:
        self._game, self._positions, self._cards = game, positions, cards
        self._mean_tag = positions.tags @ positions.chances
        self._variance = (positions.tags - self._mean_tag) ** 2 @ positions.chances
        size = game["pack_size"]
        self._grid = np.linspace(-1, 1, _GRID) * _SPREADS * np.sqrt(self._variance * size) / 2
        self._left = size - cards * (np.arange(depths) + 0.5)
        self._spots = game["spots"][: game["leave"] + 1].astype(float)
        seats = 1 + plan.others + plan.ramp.spots(plan.first_count)
        self._pace = seats / (1 + plan.others + self._spots)
        self._pace[-1] = 1
        self._tags_solved = np.array(_EDGES_SOLVED) * np.sqrt(self._variance / size)
        self._edges = self._solved_edges() if plan.indices.plays else None

    def fill(self, hedges: NDArray[np.float32]) -> None:
        game, keys, grid = self._game, self._game["leave"], self._grid
        tag_step, edge_step = self._positions.scales
        everywhere, rows = np.arange(_GRID), range(keys // game["counts"])
        # [watching, grid, key, rounds or net]: what is to come after a round at this depth.
        future = np.zeros((len(rows), _GRID, keys + 1, 2))
        for depth in reversed(range(len(self._left) - 1)):
            left, later = self._left[depth], self._left[depth + 1]
            from_here = np.zeros_like(future)
            for watching in rows:
                key = self._keys(watching, later)
                stays = key < keys
                from_here[watching, stays] = future[key[stays] // game["counts"], stays]
                edge = self._edge(grid / later) * self._spots[key] * stays
                from_here[watching, everywhere, key, 0] += self._pace[key]
                from_here[watching, everywhere, key, 1] += self._pace[key] * edge
            # Not `@`, whose threads would spin on while the kernel's play.
            future = np.einsum("ft,wtkm->wfkm", self._steps(left, later), from_here)
            slopes = np.gradient(future, grid / left, axis=1) * tag_step
            likelihood = np.exp(-(grid**2) / (2 * self._spread(left))) + 1e-12
            for watching in rows:
                key = self._keys(watching, left)
                here = (key < keys) & (key // game["counts"] == watching)
                weights = np.zeros((hedges.shape[1], _GRID))
                weights[game["band"][key[here]], here] = likelihood[here]
                weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)
                slope = np.einsum("bg,gkm->bkm", weights, slopes[watching])
                rounds = np.einsum("bg,gk->bk", weights, future[watching, :, :, 0])
                hedges[depth, :, 0] += slope
                hedges[depth, :, 1, :-1, 1] += (rounds * self._spots * edge_step)[:, :-1]
                hedges[depth, :, 2, :-1, 1] += (slope[..., 0] * self._spots * edge_step)[:, :-1]

    def _spread(self, left: float) -> float:
        size = self._game["pack_size"]
        return float(self._variance * left * (size - left) / size)

    def _steps(self, left: float, later: float) -> Floats:
        """[from, to]: the chances of the next step."""
        variance = self._variance * self._cards * later / left
        distance = self._grid - self._grid[:, None] * later / left
        chances: Floats = np.exp(-np.minimum(distance**2 / (2 * variance), 50))
        chances /= chances.sum(axis=1, keepdims=True)
        return chances

    def _counts(self, tags_left: Floats, left: float) -> NDArray[np.int64]:
        game, one = self._game, 2.0**layout.POINT_BITS
        full = game["first_running"] + game["tag"][: game["kinds"]] @ self._pack
        running = full - tags_left - self._mean_tag * left
        exact = running * game["per_point"][round(left)] - game["usual_aces"]
        counts: NDArray[np.int64] = np.floor((exact + game["nudge"][1 * (exact < 0)]) / one)
        return counts.astype(np.int64)

    @property
    def _pack(self) -> Floats:
        pack: Floats = self._positions.chances * self._game["pack_size"]
        return pack

    def _keys(self, watching: int, left: float) -> NDArray[np.intp]:
        game = self._game
        place = np.clip(
            self._counts(self._grid, left) - game["lowest_count"], 0, game["counts"] - 1
        )
        keys: NDArray[np.intp] = game["keys"][watching * game["counts"] + place].astype(np.intp)
        return keys

    def _solved_edges(self) -> Floats:
        """Index plays bend the edge, so it is solved at a few counts."""
        positions = self._positions
        left = self._left[len(self._left) * 2 // 3]
        tilt = (positions.tags - self._mean_tag) / self._variance
        counts = self._counts(self._tags_solved * left, left)
        shoes = positions.chances * (1 + np.outer(self._tags_solved, tilt))
        return np.array([*map(positions.ev_at, counts.tolist(), shoes)])

    def _edge(self, mean_tags: Floats) -> Floats:
        positions = self._positions
        if self._edges is None:
            tags = positions.tags - self._mean_tag
            slope = (positions.effects * tags) @ positions.chances / self._variance
            edge: Floats = positions.ev + slope * mean_tags
            return edge
        return np.polyval(np.polyfit(self._tags_solved, self._edges, 2), mean_tags).astype(float)
