"""`optimal` for a full shoe, as a table to look plays up in."""

from functools import lru_cache

from twentyone.exact.analysis import dealings, first_hands, full_shoe
from twentyone.exact.column import best_column
from twentyone.exact.hands import number_of
from twentyone.exact.ladder import PLACES
from twentyone.exact.plans import best_of
from twentyone.exact.tables import in_order, tables_for
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.risk.tally import Floats

_DRAWING = (Action.STAND, Action.HIT, Action.DOUBLE)


class BestPlays:
    """The EV of every play of every unsplit hand, with each stake, against all that is shown."""

    def __init__(self, rules: Rules) -> None:
        tables = self._tables = tables_for(rules)
        self._suited = {number_of(cards) for cards in tables.third_card}
        self._figures: dict[tuple[Shown, int], Floats] = {}
        """By what is shown, and the free units that the hand began with."""
        self._first: dict[tuple[Shown, int, int, str], dict[Action, float]] = {}
        """By what is shown, free units, hand and suit."""
        for dealing in dealings(rules, full_shoe(rules)):
            column, up = best_column(dealing), dealing.up
            for free in range(1 + rules.free_splits):
                self._figures[up, free] = column.figures(tables.ladder(False, False, free))
                for first, legal, _ in first_hands(dealing):
                    plays = [play for play in legal if play in _DRAWING or not free]
                    key = up, free, number_of(first.hand.values), first.suit
                    self._first[key] = column.evs(first._replace(free=free), plays)

    def choose(self, played: Played, up: Shown, legal: frozenset[Action]) -> Action:
        if played.hand.from_split and Action.SPLIT in legal:
            return Action.SPLIT
        number, up = number_of(played.hand.values), self._tables.solved_as[up]
        suit = played.suit if number in self._suited else ""
        if ev := self._first.get((up, played.free, number, suit)):
            return best_of({play: ev[play] for play in in_order(legal)})
        free = self._tables.first_free(played)
        rung = self._tables.ladder(False, False, free).rung_for[played.doubles, played.free]
        figures = self._figures[up, free][rung, number].tolist()
        return best_of({play: figures[PLACES[play]] for play in in_order(legal) if play in PLACES})


best_plays = lru_cache(maxsize=4)(BestPlays)
