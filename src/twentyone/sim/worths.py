"""What each card is worth in each position of a round, for the cards that are left.

A position is one bet and what it waits for: the deal so far, a hand and the upcard, or a
finished hand and the dealer's. The solver gives its EV and how that changes with each card's
chance. Those changes are kept along a few `FEATURES` of the shoe, so that a card's worth is one
short dot product. Rough worths cost precision and nothing else, so suits are left out.
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twentyone.game.cards import ACE, VALUES, Card
from twentyone.game.rules import MAX_HANDS
from twentyone.sim import layout
from twentyone.sim.layout import FEATURES, Record
from twentyone.sim.plan import Plan, Solve
from twentyone.sim.states import Draw
from twentyone.sim.tally import Floats

Numbers = NDArray[np.integer[Any]]
_VALUES = len(VALUES)
_USUAL_TRUE_COUNT = 2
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
        game["dealer_positions"] = game["split"] + 1 + len(draws)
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
        return slopes - float(slopes @ self.chances)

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
        ev = self._solve(*self._graph(count), self._by_value(chances))[0]
        return float(ev[self._game["deal_positions"]])

    def worths(self) -> Record:
        """Fills the game's tables for following the cards left, and gives every card's worth."""
        game, features = self._game, self._features()
        self._follow_shoe(features)
        mean = self.chances @ features
        # The weights whose sum with the features is nearest to the slopes, by least squares.
        root = np.sqrt(self.chances)[:, None]
        fit = np.linalg.pinv((features - mean) * root, rcond=1e-6) * root.T
        weights = np.einsum("pv,vf->pf", self._slopes, self._by_value(fit.T))
        weights[:, layout.CARDS_LEFT] = self._ev - weights @ mean
        single, records = (
            weights.astype(np.float32),
            layout.new_records(len(weights), layout.WORTHS),
        )
        by_value = records["by_value"]
        np.add(single[self._after[..., 0]], single[self._after[..., 1]], out=by_value)
        if not game["infinite"]:  # The card's own absence is worth something too.
            absence = (mean - features[self._kind]) / (game["pack_size"] - game["cut"] / 2 - 3)
            shown = self._after[..., 0] != np.arange(len(single))[:, None]
            shown[game["deal_positions"] + layout.DEAL_POSITIONS :] = False
            by_value[..., layout.CARDS_LEFT] += np.einsum("pvf,vf->pv", by_value, absence) * shown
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
        explained: Floats = basis @ (np.linalg.pinv(basis * root) @ (columns * root))
        return columns - explained

    def _follow_shoe(self, features: Floats) -> None:
        game = self._game
        size, pack = game["pack_size"], np.diff(game["at_most"][: len(features)], prepend=0)
        game["adjusting"] = True
        deal = self._after[game["deal_positions"] :, :, 0][: len(game["next_in_deal"])]
        game["next_in_deal"] = deal - game["deal_positions"]
        game["features"][: len(features)] = features
        game["one_card"][range(len(features)), self._value] = 1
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
        return 0 if count is None else int(count.pivot) if not count.by_true else _USUAL_TRUE_COUNT

    def _graph(self, count: int) -> tuple[Numbers, Floats]:
        game = self._game
        deal, dealer = game["deal_positions"], game["dealer_positions"]
        after = np.zeros((deal + layout.DEAL_POSITIONS + _VALUES**3, _VALUES, 2), np.int32)
        pays = np.zeros(len(after))
        endings, hands, drawing = game["split"], game["dealer_states"], game["dealer_drawing"]
        nets = game["pays"][:endings, :drawing] * game["tick"]
        pays[dealer:deal].reshape(endings, hands)[:, :drawing] = nets
        self._link_dealer(after[dealer:deal, :, 0].reshape(endings, hands, _VALUES))
        plane = np.clip(count - game["lowest_plane_count"], 0, self._choices.shape[1] - 1)
        early, play = self._choices[layout.BEFORE_PEEK, plane], self._choices[layout.PLAY, plane]
        unasked = np.arange(game["asks"])
        chosen = np.concatenate([unasked, play])[np.concatenate([unasked, early])]
        if self._draws:
            self._link_hands(after[endings + 1 : dealer], chosen)
        self._link_deal(after[deal:, :, 0], chosen)
        ace = self._column(np.array(0))
        if count >= game["insure_from"][ace]:
            ace_up = after[deal + 1 + _VALUES : deal + layout.DEAL_POSITIONS : _VALUES]
            ace_up[..., 1] = self._finished(game["insurance"], game["upcard"][ace])
        return after, pays

    def _link_dealer(self, after: Numbers) -> None:
        """Hands are played after any peek, so a hole card that it ruled out is drawn again."""
        game, endings = self._game, np.arange(len(after))
        drawing = slice(game["dealer_drawing"], game["dealer_states"])
        hers = game["dealer_draws"][drawing, self._kind]
        after[:, drawing] = self._finished(endings[:, None, None], hers)
        played = endings[endings != game["insurance"]]
        for up, value in zip(game["upcard"], game["ruled_out"], strict=True):
            if value < _VALUES:
                after[played, up, value] = self._finished(played, up)

    def _link_hands(self, after: Numbers, chosen: Numbers) -> None:
        game, draws = self._game, self._draws
        column = self._column(np.array([[draw.up - ACE] for draw in draws]))
        places = np.array([draw.split_hand or (1, 0, 0) for draw in draws])
        hands, waiting, kind = places.T[..., None]
        moves = chosen[game["moves"][game["split"] + 1 : game["dealer_positions"]]]
        # Of a value's suits, most lead to the same state, which is then the median.
        by_value = np.split(moves[:, : len(self._value)], self._kind[1:], axis=1)
        states = np.column_stack([np.sort(each)[:, each.shape[1] // 2] for each in by_value])
        after[..., 0] = self._position(states, column, hands, waiting, kind)
        # The split hands that wait are worth what the next of them is.
        waits = game["split_card"][0, column, hands, waiting - 1, kind]
        after[..., 1] = np.where((waiting > 0) & (states != game["split"]), waits, 0)

    def _link_deal(self, after: Numbers, chosen: Numbers) -> None:
        """The deal is a tree: the first card, the upcard, the second, and any peek."""
        game = self._game
        first, up, second, hole = np.ix_(*[range(_VALUES)] * 4)
        # The first and the second card are of different suits, where there are any.
        first, second = self._kind[first], np.append(self._kind[1:], len(self._value))[second] - 1
        column = game["column"][self._kind[up], self._kind[hole]]
        states = chosen[game["dealt"][0, column, first, second]]
        blackjack = game["dealer_dealt"][self._kind[up], self._kind[hole]]
        hands = np.where(
            column != self._column(up),
            self._finished(states, blackjack),
            self._position(states, self._column(up), 1, 0, first),
        ).reshape(-1, _VALUES)
        # Many peeks come to the same, and fewer rows are more often in the cache.
        peeks, alike = np.unique(hands, axis=0, return_inverse=True)
        inner = layout.DEAL_POSITIONS
        tree = np.append(np.arange(1, inner), inner + alike).reshape(inner, _VALUES)
        after[:inner], after[inner : inner + len(peeks)] = game["deal_positions"] + tree, peeks

    def _column(self, up: Numbers) -> Numbers:
        """Where the round goes on."""
        column: Numbers = self._game["column"][self._kind[up], 0] // 2 * 2
        return column

    def _position(
        self,
        states: Numbers,
        column: Numbers,
        hands: Numbers | int,
        waiting: Numbers | int,
        kind: Numbers,
    ) -> Numbers:
        """Of hands in these states, whose first card is of that kind."""
        game, most = self._game, MAX_HANDS
        more = np.minimum(hands + 1, most), np.minimum(waiting + 1, most - 1)
        states = np.where(
            states == game["split"], game["split_card"][0, column, *more, kind], states
        )
        return np.where(
            states < game["split"], self._finished(states, game["upcard"][column]), states
        )

    def _finished(self, ending: Numbers, dealer: Numbers) -> Numbers:
        game = self._game
        position: Numbers = game["dealer_positions"] + ending * game["dealer_states"] + dealer
        return position
