"""`optimal` for a full shoe, as a table to look plays up in."""

from functools import lru_cache

from twentyone.exact.analysis import columns, deals_in, full_shoe
from twentyone.exact.column import best_of
from twentyone.exact.hands import NUMBER, number_of
from twentyone.exact.kernel import BEST_EV
from twentyone.exact.tables import in_order
from twentyone.game.hand import Hand
from twentyone.game.plays import Action
from twentyone.game.rules import Rules

# The first three are as in a column's `values`.
_PLACES = {
    Action.STAND: 0,
    Action.HIT: 1,
    Action.DOUBLE: 2,
    Action.SPLIT: 3,
    Action.SURRENDER: 4,
}


class BestPlays:
    """The EV of every play of every unsplit hand, against each upcard."""

    def __init__(self, rules: Rules) -> None:
        self._ev: dict[int, list[list[float]]] = {}
        for column in columns(rules, full_shoe(rules)):
            column.play_best()
            by_hand = self._ev[column.up] = column.values[:, :BEST_EV].tolist()
            for deal in deals_in(column):
                by_hand[NUMBER[deal.cards]] = [deal.ev.get(play, 0.0) for play in _PLACES]

    def choose(self, hand: Hand, up: int, legal: frozenset[Action]) -> Action:
        if hand.from_split and Action.SPLIT in legal:
            return Action.SPLIT
        ev = self._ev[up][number_of(hand.values)]
        return best_of({play: ev[_PLACES[play]] for play in in_order(legal)})


best_plays = lru_cache(maxsize=4)(BestPlays)
