"""What each card is worth in each position of a round, for the cards that are left.

A position is one bet and what it waits for: the deal so far, a hand and the hole card, or a
finished hand and the dealer's. The solver gives its EV and how that changes with each card's
chance. Those changes are kept along a few `FEATURES` of the shoe, so that a card's worth is one
short dot product. Rough worths cost precision and nothing else, so suits are left out.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from twentyone.game.cards import ACE, VALUES, Card
from twentyone.sim import layout
from twentyone.sim.layout import FEATURES, Record
from twentyone.sim.plan import Plan, Solve
from twentyone.sim.states import Draw
from twentyone.sim.tally import Floats

Numbers = NDArray[np.int32]
_VALUES = len(VALUES)
_WHOLE = 1000
"""Features are whole numbers up to this, so that a shoe's sums are exact in single precision."""


class Positions:
    """Position 0 is the end. Then come the player's hands, the dealer's, and the deal."""

    def __init__(
        self,
        game: Record,
        choices: NDArray[np.uint16],
        draws: list[Draw],
        kinds: dict[Card, int],
        plan: Plan,
        solve: Solve,
    ) -> None:
        self._game, self._choices, self._draws, self._plan = game, choices, draws, plan
        self._solve = solve
        self._value = game["value"][: len(kinds)].astype(np.intp)
        self._kind = np.searchsorted(self._value, range(_VALUES))
        self.chances = np.array(list(kinds.values())) / sum(kinds.values())
        """Of each kind."""
        self.tags = game["tag"][: len(kinds)].astype(float)
        """For the bet, in the kernel's steps."""
        self.tags[self._value == 0] -= game["ace_points"]
        game["holes"] = _VALUES if game["hole_cards"] else 1
        game["dealer_positions"] = (game["split"] + 1 + len(draws)) * game["holes"]
        game["deal_positions"] = game["dealer_positions"] + game["split"] * game["dealer_states"]
        self._after, self._pays = self._graph(self._usual_count)
        self._ev, self._slopes = solve(self._after, self._pays, self._by_value(self.chances))

    @property
    def ev(self) -> float:
        """Of a round on one spot."""
        return float(self._ev[self._game["deal_positions"]])

    @cached_property
    def effects(self) -> Floats:
        """[kind]: a round's EV moves as the mean of these over the cards left does."""
        slopes: Floats = self._slopes[self._game["deal_positions"], self._value]
        return slopes - slopes @ self.chances

    @cached_property
    def spare_effects(self) -> Floats:
        """The part of `effects` that the tags say nothing about."""
        return self._less_known(self.effects[:, None], [self.tags])[:, 0]

    @cached_property
    def scales(self) -> tuple[float, float]:
        """What one step of the features `TAGS` and `EDGE` is in tags, and in EV."""
        tags = self.tags - self.tags @ self.chances
        return np.abs(tags).max() / _WHOLE, np.abs(self.spare_effects).max() / _WHOLE

    def ev_at(self, count: int, chances: Floats) -> float:
        """Of a round played as at that count, with these chances of each kind."""
        game, by_value = self._game, self._by_value(chances)
        ev = self._solve(*self._graph(count), by_value)[0]
        insures = count >= game["insure_from"].min()
        insurance = ev[self._finished(game["insurance"], game["lone_ace"])] * by_value[0]
        return float(ev[game["deal_positions"]] + insures * insurance)

    def worths(self) -> Record:
        """Fills the game's tables for following the cards left, and gives every card's worth."""
        game, features = self._game, self._features()
        self._follow_shoe(features)
        mean = self.chances @ features
        # The weights whose sum with the features is nearest to the slopes, by least squares.
        root = np.sqrt(self.chances)[:, None]
        fit = np.linalg.pinv((features - mean) * root, rcond=1e-6) * root.T
        weights = self._slopes @ self._by_value(fit.T).astype(float)
        weights[:, layout.CARDS_LEFT] = self._ev - weights @ mean
        single, records = (
            weights.astype(np.float32),
            layout.new_records(len(weights), layout.WORTHS),
        )
        by_value = records["by_value"]
        np.add(single[self._after[..., 0]], single[self._after[..., 1]], out=by_value)
        if not game["infinite"]:  # The card's own absence is worth something too.
            absence = (mean - features[self._kind]) / (game["pack_size"] - game["cut"] / 2 - 3)
            by_value[..., layout.CARDS_LEFT] += np.einsum("pvf,vf->pv", by_value, absence)
        by_value -= single[:, None]  # Only differences count, and small numbers round finely.
        return records

    def _features(self) -> Floats:
        """[kind, feature]: 1, the tag, the rest of the edge, and what else moves hands most."""
        known = [self.tags - self.tags @ self.chances, self.spare_effects]
        hands = self._slopes[self._game["deal_positions"] :, self._value].T
        root = np.sqrt(self.chances)[:, None]
        spread = self._less_known(hands, known) * root
        principal = list((np.linalg.eigh(spread @ spread.T)[1][:, ::-1] / root).T)
        if not known[0].any():
            known[0] = principal.pop(0)
        features = np.column_stack([*known, *principal])[:, : FEATURES - 1]
        largest = np.maximum(np.abs(features).max(axis=0), 1e-12)
        return np.column_stack([np.ones(len(features)), (features / largest * _WHOLE).round()])

    def _less_known(self, columns: Floats, known: list[Floats]) -> Floats:
        basis = np.column_stack([np.ones(len(columns)), *known])
        root = np.sqrt(self.chances)[:, None]
        return columns - basis @ (np.linalg.pinv(basis * root) @ (columns * root))

    def _follow_shoe(self, features: Floats) -> None:
        game = self._game
        size, pack = game["pack_size"], np.diff(game["at_most"][: len(features)], prepend=0)
        game["adjusting"] = True
        game["features"][: len(features)] = features
        game["full"][:_VALUES], game["full_features"] = self._by_value(pack), pack @ features
        if game["infinite"]:
            game["share"] = 1 / size
        else:
            game["followed"] = size - 1  # The last card is no luck, and nor are those after it.
            game["share"][: size - 1] = 1 / np.arange(size, 1, -1)

    def _by_value(self, by_kind: Floats) -> Floats:
        return np.add.reduceat(by_kind, self._kind)

    @property
    def _usual_count(self) -> int:
        """The count whose plays the worths assume: about where the money is."""
        count = self._plan.count
        return 0 if count is None else int(count.pivot) if not count.by_true else 2

    def _graph(self, count: int) -> tuple[Numbers, Floats]:
        game = self._game
        deal, dealer = game["deal_positions"], game["dealer_positions"]
        after = np.zeros((deal + layout.DEAL_POSITIONS, _VALUES, 2), np.int32)
        pays = np.zeros(len(after))
        endings, hands, drawing = game["split"], game["dealer_states"], game["dealer_drawing"]
        pays[dealer:deal].reshape(endings, hands)[:, :drawing] = (
            game["pays"][:endings, :drawing] * game["tick"]
        )
        hers = game["dealer_draws"][drawing:hands, self._kind]
        after[dealer:deal].reshape(endings, hands, _VALUES, 2)[:, drawing:, :, 0] = self._finished(
            np.arange(endings)[:, None, None], hers
        )
        plane = np.clip(count - game["lowest_plane_count"], 0, game["planes"] - 1)
        early, play = self._choices[layout.BEFORE_PEEK, plane], self._choices[layout.PLAY, plane]
        unasked = np.arange(game["asks"])
        chosen = np.concatenate([unasked, play])[np.concatenate([unasked, early])]
        if self._draws:
            self._link_hands(after[(endings + 1) * game["holes"] : dealer], chosen)
        self._link_deal(after[deal:], chosen)
        return after, pays

    def _link_hands(self, after: Numbers, chosen: Numbers) -> None:
        game, draws = self._game, self._draws
        after = after.reshape(len(draws), game["holes"], _VALUES, 2)
        up = self._kind[[draw.up - ACE for draw in draws]][:, None, None]
        hands, waiting, kind = np.transpose([draw.split_hand or (1, 0, 0) for draw in draws])[
            ..., None, None
        ]
        hole = np.arange(game["holes"])[:, None]
        first = game["split"] + 1
        states = self._likeliest(chosen[game["moves"][first : first + len(draws)]])[:, None]
        after[..., 0] = self._position(states, up, hole, (hands, waiting, kind))
        # The split hands that wait are worth what the next of them is.
        waits = game["split_card"][0, game["column"][up, self._kind[1]], hands, waiting - 1, kind]
        waits = waits.astype(np.int32) * game["holes"] + hole
        after[..., 1] = np.where((waiting > 0) & (states != game["split"]), waits, 0)

    def _likeliest(self, states: Numbers) -> Numbers:
        """[..., value] from [..., kind]: of a value's suits, most lead to the same state."""
        last = [*self._kind[1:], len(self._value)]
        return np.stack(
            [
                np.sort(states[..., first:stop], axis=-1)[..., (stop - first) // 2]
                for first, stop in zip(self._kind, last, strict=True)
            ],
            axis=-1,
        )

    def _link_deal(self, after: Numbers, chosen: Numbers) -> None:
        """The deal is a tree: the first card, the upcard, the second, and any hole card."""
        game = self._game
        first, up, second, hole = np.ix_(*[range(_VALUES)] * 3, range(game["holes"]))
        # The first and the second card are of different suits, where there are any.
        others = np.append(self._kind[1:], len(self._value)) - 1
        kind, up = self._kind[first], self._kind[up]
        dealt = game["dealt"][0, game["column"][up, self._kind[hole]], kind, others[second]]
        hands = self._position(chosen[dealt], up, hole, (1, 0, kind)).reshape(-1, _VALUES)
        inner = (len(hands) - 1) // (_VALUES - 1)
        tree = 1 + np.arange(inner * _VALUES).reshape(inner, _VALUES)
        if game["hole_cards"]:  # Many deals come to the same, and fewer rows are more often cached.
            _, rows, alike = np.unique(hands, axis=0, return_index=True, return_inverse=True)
            tree[-(_VALUES**2) :] = inner + rows[alike].reshape(-1, _VALUES)
        game["next_in_deal"][:inner] = tree
        after[:inner, :, 0] = game["deal_positions"] + tree
        after[inner : inner + len(hands), :, 0] = hands

    def _position(
        self, states: Numbers, up: Numbers, hole: Numbers, split_hand: tuple[Numbers | int, ...]
    ) -> Numbers:
        """Of a hand in these states, against that kind of upcard and that value of hole card."""
        game, (hands, waiting, kind) = self._game, split_hand
        # The column of a two in the hole is never that of a peek.
        column = game["column"][up, self._kind[1]]
        more = (
            np.minimum(hands + 1, layout.MAX_HANDS),
            np.minimum(waiting + 1, layout.MAX_HANDS - 1),
        )
        splits = game["split_card"][0, column, *more, kind]
        states = np.where(states == game["split"], splits, states).astype(np.int32)
        finished = self._finished(states, game["dealer_dealt"][up, self._kind[hole]])
        return np.where(states < game["split"], finished, states * game["holes"] + hole)

    def _finished(self, ending: Numbers, dealer: Numbers) -> Numbers:
        game = self._game
        position: Numbers = game["dealer_positions"] + ending * game["dealer_states"] + dealer
        return position
