"""How each hand is played against what the dealer shows: at its best, or by a chart."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from math import inf

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.dealing import Dealing
from twentyone.exact.hands import EMPTY, NUMBER, SECOND_CARDS, number_of
from twentyone.exact.kernel import STAND
from twentyone.exact.ladder import BITS, PLACES, Ladder, Options
from twentyone.exact.tables import as_mask, in_order, tables_for
from twentyone.game.cards import ACE, VALUES
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.risk.tally import Floats
from twentyone.strategy.player import ByTotals

TIE = 1e-13
"""EVs this close differ only by rounding, and the play that comes first in `Action` is taken."""


def best_places(evs: Floats) -> NDArray[np.intp]:
    """`best_of` for many hands at once: the place of the best play in each row."""
    places: NDArray[np.intp] = (evs >= evs.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
    return places


def best_of(ev: Mapping[Action, float]) -> Action:
    """The play with the highest EV, or of several that tie, the first."""
    best, highest = Action.STAND, -inf
    for play, value in ev.items():
        if value > highest + TIE:
            best, highest = play, value
    return best


class PlayPlan(ABC):
    """One play for each hand. Its tables are for mixed suits."""

    @abstractmethod
    def plays(self, ladder: Ladder) -> Options:
        """For a hand that is not split again."""

    @abstractmethod
    def after_splitting(self, ladder: Ladder, pair_card: int) -> Options:
        """For the hands that come of splitting a pair of `pair_card`."""

    @abstractmethod
    def second_play(self, two: Played, legal: frozenset[Action]) -> Action:
        """For a split hand of two cards, in any suit."""


class BestPlan(PlayPlan):
    """`optimal`. Only what can grow from `start`, if one is given, is worked out.

    An unsplit hand chooses among the `contenders`, if they are given, or else all its plays.
    """

    def __init__(self, dealing: Dealing, start: Played | None, contenders: Options | None) -> None:
        self._dealing, self._tables = dealing, dealing.tables
        self._options = {} if contenders is None else {self._tables.unsplit: contenders}
        self._start = EMPTY if start is None else number_of(start.hand.values)
        self._rung = self._tables.place_of(start)[1] if start and start.doubles else 0
        self._figures: dict[Ladder, Floats] = {}
        self._split: dict[Ladder, tuple[Options, Options]] = {}
        self._second_plays: dict[Played, Action] = {}

    def figures(self, ladder: Ladder) -> Floats:
        if ladder not in self._figures:
            self._figures[ladder] = self._dealing.figures(
                ladder, self._options.get(ladder, ladder.options), self._start, self._rung
            )
        return self._figures[ladder]

    def plays(self, ladder: Ladder) -> Options:
        return self._guided(ladder, ladder)

    def after_splitting(self, ladder: Ladder, pair_card: int) -> Options:
        if ladder not in self._split:
            unsplit, options = self._unsplit(ladder.rungs[0].free), self._tables.split_options
            twos = self.figures(unsplit)[0].take(SECOND_CARDS, axis=0)
            second = _best_plays(twos, options, unsplit.choices[0])
            self._split[ladder] = self._guided(ladder, unsplit), second
        plays, second = self._split[ladder]
        plays = plays.copy()
        plays[0].put(SECOND_CARDS[pair_card - ACE], second[pair_card - ACE])
        return plays

    def second_play(self, two: Played, legal: frozenset[Action]) -> Action:
        if two not in self._second_plays:
            unsplit = Played(Hand(two.hand.values), free=two.free, suit=two.suit)
            figures = self.figures(self._unsplit(two.free))[0, number_of(two.hand.values)].tolist()
            ev = {play: figures[PLACES[play]] for play in in_order(legal)}
            if two.suit and Action.HIT in ev:
                ways, _ = self._dealing.suiting(unsplit)
                ev[Action.HIT] += self._dealing.gain_by_hitting(unsplit, ways)
            self._second_plays[two] = best_of(ev)
        return self._second_plays[two]

    def _unsplit(self, free: int) -> Ladder:
        return self._tables.ladder(False, False, free)

    def _guided(self, ladder: Ladder, guide: Ladder) -> Options:
        """Of the options on `ladder`, those that are best for the same cards on `guide`."""
        figures, plays = self.figures(guide), ladder.options.copy()
        for stake, rung in ladder.rung_for.items():
            if (choices := ladder.choices[rung]) != STAND:
                plays[rung] = _best_plays(figures[guide.rung_for[stake], :-1], plays[rung], choices)
        return plays


def _best_plays(figures: Floats, options: Options, choices: int) -> Options:
    plays = np.full_like(options, STAND)
    best = np.where(options & STAND, figures[..., PLACES[Action.STAND]], -inf)
    for play, bit in BITS.items():
        if bit & choices & ~STAND:
            ev = figures[..., PLACES[play]]
            better = (options & bit > 0) & (ev > best + TIE)
            # Masked assignment takes several times as long, since its branches are unpredictable.
            plays += better * (bit - plays)
            best = np.where(better, ev, best) if choices >= 2 * bit else best
    return plays


class ChartPlan(PlayPlan):
    def __init__(self, rules: Rules, chart: ByTotals, up: Shown) -> None:
        self._rules, self._chart, self._up, self._tables = rules, chart, up, tables_for(rules)
        self._plays: dict[Ladder, Options] = {}
        self._split: dict[tuple[Ladder, int], Options] = {}
        firsts = list(zip(self._tables.first_hands, self._tables.first_plays[up], strict=True))
        chosen = [self.second_play(first, frozenset(legal)) for first, legal in firsts]
        self.first_plays = as_mask([play] for play in chosen)
        """The play for each of `SolverTables.first_hands`."""
        unsplit = self.plays(self._tables.unsplit)[0]
        unsplit[SECOND_CARDS] = STAND
        for (first, _), play in zip(firsts, chosen, strict=True):
            if play in (Action.HIT, Action.DOUBLE):
                unsplit[NUMBER[first.hand.values]] |= BITS[play]

    def plays(self, ladder: Ladder) -> Options:
        """Two unsplit cards have all the plays that they make in any suit, and can stand."""
        if ladder not in self._plays:
            asked, numbers = ladder.questions
            answers = [BITS[self.second_play(played, legal)] for played, legal in asked]
            self._plays[ladder] = np.array(answers, np.uint8)[numbers]
        return self._plays[ladder]

    def after_splitting(self, ladder: Ladder, pair_card: int) -> Options:
        if (ladder, pair_card) not in self._split:
            plays = self._split[ladder, pair_card] = self.plays(ladder).copy()
            plays[0, SECOND_CARDS[pair_card - ACE]] = [
                BITS[self.second_play(ladder.holding(0, Hand((pair_card, drawn))), legal)]
                for drawn, legal in zip(
                    VALUES, self._tables.split_plays[pair_card - ACE], strict=True
                )
            ]
        return self._split[ladder, pair_card]

    def second_play(self, two: Played, legal: frozenset[Action]) -> Action:
        if len(legal) == 1:
            return next(iter(legal))
        return self._chart.choose(two, self._up, legal, self._rules)


def chart_plan(rules: Rules, chart: ByTotals, up: Shown) -> ChartPlan:
    return _chart_plan(rules, chart, tables_for(rules).charted_as[up])


_chart_plan = lru_cache(maxsize=256)(ChartPlan)
