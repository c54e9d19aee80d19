"""What each card is worth in each position of a round, for the cards that are left.

The solver gives a position's EV, and how that changes with each card's chance. Those changes are
kept along the `FEATURES` of the shoe, so that a card's worth is one short dot product. That is
a straight line, good only near the shoe that was solved, so there is a table for each of several
*tilts* of the shoe towards high or low tags, with the plays that are made there.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twentyone.game.cards import VALUES
from twentyone.risk.setup import Solve
from twentyone.risk.tally import Floats
from twentyone.sim.kernel import layout
from twentyone.sim.kernel.layout import CARDS_LEFT, FEATURES, ONE, SQUARES, Struct
from twentyone.sim.tables.positions import Numbers, Positions

TILTS = range(-4, 2)
"""More are below 0, where the tags left are low: there the count is high, and so are the bets."""
_TILT = 0.1
"""In standard deviations of a card's tag: about 3.6 points of Hi-Lo's true count. Closer tables
gain nothing."""
_WHOLE = 1000
"""Features are whole numbers up to this, so that a shoe's sums are exact in single precision."""
_LARGEST_WORTH = 32_000
_DEPTH = 0.85
"""Of the way to the cut card: where most luck is left, since counts swing most there."""
_REACH = 2.6
"""Tilts go to this many standard deviations of the lean at the cut card."""
_SCARCEST = 0.2


class _Solved(NamedTuple):
    chances: Floats
    after: Numbers
    pays: Floats
    ev: Floats
    slopes: Floats


def _tilts_met(game: Struct) -> list[int]:
    """A large shoe seldom leans far, and each tilt takes time to solve."""
    if not game["counting"] or game["cut"] == 1:
        return [0]
    size, cut = game["pack_size"], game["cut"]
    swing = np.sqrt(cut / (max(size - cut, 1) * size))
    return [tilt for tilt in TILTS if abs(tilt) <= max(1, _REACH * swing / _TILT)]


class Worths:
    """Fills the game's tables for following the cards left. Arrays here are by kind of card.

    `tags` are those that the bet goes by, less their mean. With no count they are made up.
    """

    def __init__(self, game: Struct, positions: Positions, deck: list[int], solve: Solve) -> None:
        self._game, self._positions, self._solve = game, positions, solve
        self._value = game["value"][: game["kinds"]]
        self._kind = np.searchsorted(self._value, range(len(VALUES)))
        self._pack = np.diff(game["at_most"][: game["kinds"]], prepend=0)
        self._chances = np.array(deck) / sum(deck)
        self._root = np.sqrt(self._chances)[:, None]

        tags = game["tag"][: game["kinds"]] - game["ace_points"] * (self._value == 0)
        self._mean_tag = tags @ self._chances
        self.tags = tags - self._mean_tag
        level = self._solved(0.0)
        deals = level.slopes[game["deal_positions"] :, self._value].T
        if not game["counting"]:
            self.tags = self._principal(deals, [])[0]
        self.variance = float(self.tags**2 @ self._chances)
        spread = _TILT * np.sqrt(self.variance)
        self._tilts = np.array(_tilts_met(game)) * spread
        self._tilted = [self._solved(tilt) if tilt else level for tilt in self._tilts]
        # Each value's effect on the edge in a full shoe, and how a tilt twists those effects.
        effects = [solved.slopes[game["deal_positions"], self._value] for solved in self._tilted]
        middle = int(np.abs(self._tilts).argmin())
        twist = (effects[min(middle + 1, len(effects) - 1)] - effects[middle]) / spread
        beyond_tags = self._less_known(np.column_stack([effects[middle], twist]), [self.tags])
        known = [self.tags, *beyond_tags.T]
        self._has_squares = (
            len(self._tilts) > 1
        )  # Bets follow the count: the SD is part of a SCORE.
        features = np.column_stack([*known, *self._principal(deals, known)])
        features = features[:, : ONE - 1 - self._has_squares]
        steps = np.maximum(np.abs(features).max(axis=0), 1e-12) / _WHOLE
        self.tag_step, self.edge_step, self.twist_step = steps[:3]
        """What one step of the features `TAGS`, `EDGE` and `TWIST` is worth."""
        self._features = np.zeros((len(features), FEATURES))
        self._features[:, CARDS_LEFT] = 1
        self._features[:, 1 : 1 + len(steps)] = (features / steps).round()

        self._edge_slope = deals[:, 0] * self.tags @ self._chances / self.variance
        game["positions"], game["last_tilt"] = len(level.ev), len(self._tilts) - 1
        game["per_tilt"], game["level"] = self.tag_step / spread, 0.5 - self._tilts[0] / spread
        self._follow_shoe()

    def table(self) -> Struct:
        """[(tilt, position)]: the weights of the features in each value's worth."""
        records = layout.new_structs(len(self._tilted) * self._game["positions"], layout.WORTHS)
        table = np.empty((self._game["positions"], len(VALUES), FEATURES), np.float32)
        for tilt, pairs in enumerate(np.split(records["by_pair"], len(self._tilted))):
            self._fill(self._tilted[tilt], table)
            rows = table.reshape(len(table), -1)
            largest = np.maximum(rows.max(axis=0), -rows.min(axis=0)).reshape(-1, FEATURES)
            steps = np.maximum(largest.max(axis=0), 1e-20) / _LARGEST_WORTH
            self._game["worth_step"][tilt, :FEATURES] = steps
            if self._has_squares:
                self._game["square_step"][tilt] = steps[SQUARES]
                self._game["worth_step"][tilt, SQUARES] = 0
            np.rint(rows * np.tile(1 / steps, len(VALUES)), out=rows)
            pairs[..., ::2], pairs[..., 1::2] = table[:, ::2], table[:, 1::2]
        return records

    def edge(self, mean_tags: Floats) -> Floats:
        """A round's EV on one spot, when the `tags` of the cards left have these means."""
        edges = np.array([solved.ev[self._game["deal_positions"]] for solved in self._tilted])
        bends = np.interp(mean_tags, self._tilts, edges - self._edge_slope * self._tilts)
        edge: Floats = self._edge_slope * mean_tags + bends
        return edge

    def counts(self, tags_left: Floats, cards_left: float) -> Numbers:
        """The bet's count, roughly, when the `tags` of the cards left have these sums."""
        game = self._game
        last_running = game["first_running"] + game["tag"][: game["kinds"]] @ self._pack
        running = last_running - tags_left - self._mean_tag * cards_left
        exact = running * game["per_point"][round(cards_left)] - game["usual_aces"]
        nudged = exact + game["nudge"][1 * (exact < 0)]
        counts: Numbers = np.floor(nudged / 2.0**layout.POINT_BITS).astype(np.int64)
        return counts

    def _solved(self, tilt: float) -> _Solved:
        game, chances = self._game, self._chances
        left = game["pack_size"] - _DEPTH * game["cut"] * (not game["infinite"])
        if tilt:
            chances = chances * np.maximum(1 + tilt * self.tags / self.variance, _SCARCEST)
            chances /= chances.sum()
        after, pays = self._positions.graph(lambda seen: self.counts(tilt * left - seen, left))
        return _Solved(chances, after, pays, *self._solve(after, pays, self._by_value(chances)))

    def _fill(self, solved: _Solved, table: NDArray[np.float32]) -> None:
        game, after = self._game, solved.after
        mean = solved.chances @ self._features
        # The weights whose sum with the features is nearest to the slopes, by least squares.
        fit = np.linalg.pinv(self._features * self._root, rcond=1e-9) * self._root.T
        weights = np.einsum("pv,vf->pf", solved.slopes, self._by_value(fit.T))
        weights[:, CARDS_LEFT] += solved.ev - np.einsum("pf,f->p", weights, mean)
        if self._has_squares:
            chances = self._by_value(solved.chances)
            weights[:, SQUARES] = self._solve(after, solved.pays**2, chances)[0]
        single = weights.astype(np.float32)
        np.add(single.take(after[..., 0], axis=0), single.take(after[..., 1], axis=0), out=table)
        if not game["infinite"]:  # A card that is shown is also worth its absence from the shoe.
            absence = mean - self._features[self._kind]
            shown = after[..., 0] != np.arange(len(after))[:, None]
            shown[self._positions.peeks :] = False
            table[..., ONE] = np.einsum("pvf,vf->pv", table, absence.astype("f4")) * shown
        # Only differences count. Small numbers round finely, and a card ruled out is worth just 0.
        table -= single[:, None]

    def _principal(self, slopes: Floats, known: list[Floats]) -> list[Floats]:
        """The ways in which a shoe can differ, beyond those known, by how much they move hands."""
        spread = self._less_known(slopes, known) * self._root
        sizes, ways = np.linalg.eigh(np.einsum("ap,bp->ab", spread, spread))
        # One that moves nothing points wherever rounding has it, which differs by processor.
        return list((ways / self._root).T[sizes >= 1e-12 * sizes.max()][::-1])

    def _less_known(self, columns: Floats, known: list[Floats]) -> Floats:
        basis = np.column_stack([np.ones(len(columns)), *known])
        explaining = basis @ np.linalg.pinv(basis * self._root) * self._root.T
        explained: Floats = np.einsum("ab,bp->ap", explaining, columns)
        return columns - explained

    def _follow_shoe(self) -> None:
        game, kinds, size = self._game, len(self._pack), self._game["pack_size"]
        game["adjusting"] = True
        game["features"][:kinds, :FEATURES] = self._features
        one_card, (pair, which) = game["one_card"][:kinds], divmod(self._value.astype(int), 2)
        one_card[range(kinds), pair], one_card[:, layout.ALL_LEFT] = 1 << 16 * which, 1
        tags, edge = self._features[:, layout.TAGS], self._features[:, layout.EDGE]
        one_card[:, layout.OWN_SQUARES], one_card[:, layout.OWN_BOTH] = tags * tags, tags * edge
        game["full"] = self._pack @ one_card
        game["full_features"][:FEATURES] = self._pack @ self._features
        game["full_features"][ONE] = 1
        if self._has_squares:
            game["features"][:kinds, SQUARES], game["full_features"][SQUARES] = 1, size
        game["unfollowed"] = size if game["infinite"] else 2  # A mean over pairs needs two cards.
        game["share"][3 : size + 1] = 1 / np.arange(3, size + 1)

    def _by_value(self, by_kind: Floats) -> Floats:
        return np.add.reduceat(by_kind, self._kind)
