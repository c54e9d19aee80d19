"""`optimal` for a full shoe, as a table to look plays up in."""

from functools import lru_cache

from twentyone.exact.analysis import columns, deals_in, full_shoe
from twentyone.exact.column import PLAYS, best_of
from twentyone.exact.hands import NUMBER, number_of
from twentyone.game.hand import Hand
from twentyone.game.plays import Action
from twentyone.game.rules import Rules


class BestPlays:
    """The EV of every play of every unsplit hand, against each upcard."""

    def __init__(self, rules: Rules) -> None:
        self._ev: dict[int, list[list[float]]] = {}
        for column in columns(rules, full_shoe(rules)):
            column.play_best()
            # Stand, hit and double are in the same places in `values` as in `PLAYS`.
            by_hand = self._ev[column.up] = column.values.tolist()
            for deal in deals_in(column):
                by_hand[NUMBER[deal.cards]] = [deal.ev.get(play, 0.0) for play in PLAYS]

    def choose(self, hand: Hand, up: int, legal: frozenset[Action]) -> Action:
        if hand.from_split and Action.SPLIT in legal:
            return Action.SPLIT
        ev = self._ev[up][number_of(hand.values)]
        return best_of({play: ev[place] for place, play in enumerate(PLAYS) if play in legal})


best_plays = lru_cache(maxsize=4)(BestPlays)
