"""Every position of a round, and where each card leads from it, for the solver to value.

A position is one bet and what it waits for: the deal so far, a hand and the upcard, or a finished
hand and the dealer's. Position 0 is the end. Rough worths cost precision and nothing else, so
suits are left out.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from twentyone.game.cards import ACE, VALUES
from twentyone.game.rules import MAX_HANDS
from twentyone.risk.tally import Floats
from twentyone.sim.kernel import layout
from twentyone.sim.kernel.layout import Struct
from twentyone.sim.tables.states import Draw

Numbers = NDArray[np.integer[Any]]
_VALUES = len(VALUES)


class Positions:
    """Numbers them in the game: the player's hands by state, the dealer's, then the deal."""

    def __init__(self, game: Struct, choices: NDArray[np.uint16], draws: list[Draw]) -> None:
        self._game, self._choices = game, choices
        self._value = game["value"][: game["kinds"]]
        self._kind = np.searchsorted(self._value, range(_VALUES))
        self._hands = np.array(
            [(draw.up.values[0] - ACE, *(draw.split_hand or (1, 0, 0))) for draw in draws]
        )
        game["dealer_positions"] = game["split"] + 1 + len(draws)
        game["deal_positions"] = game["dealer_positions"] + game["split"] * game["dealer_states"]
        # The order of the player's cards makes no difference, and fewer rows are more often cached.
        first, up, second = np.ix_(*[range(_VALUES)] * 3)
        peeks = (np.minimum(first, second) * _VALUES + up) * _VALUES + np.maximum(first, second)
        tree = np.append(np.arange(1, layout.DEAL_POSITIONS), layout.DEAL_POSITIONS + peeks)
        game["next_in_deal"] = tree.reshape(-1, _VALUES)

    def graph(self, count: int) -> tuple[Numbers, Floats]:
        """`after` and `pays`, as the solver takes them, for the plays made at this count."""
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
        if len(self._hands):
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
        drawn = game["dealer_draws"][drawing, self._kind]
        after[:, drawing] = self._finished(endings[:, None, None], drawn)
        played = endings[endings != game["insurance"]]
        for up, value in zip(game["upcard"], game["ruled_out"], strict=True):
            if value < _VALUES:
                after[played, up, value] = self._finished(played, up)

    def _link_hands(self, after: Numbers, chosen: Numbers) -> None:
        game, (up, hands, waiting, kind) = self._game, self._hands.T[..., None]
        column = self._column(up)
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
        after[: layout.DEAL_POSITIONS] = game["deal_positions"] + game["next_in_deal"]
        after[layout.DEAL_POSITIONS :] = hands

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
