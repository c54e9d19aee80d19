"""The EV of each play, for one shoe against what the dealer shows.

EVs here are per original bet and come before any peek: they count the rounds in which the dealer
has blackjack. `as_asked` turns them into what a player at the table wants to know.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import compress

import numpy as np

from twentyone.exact.dealer import BLACKJACKS, BUSTS
from twentyone.exact.dealing import Dealing
from twentyone.exact.hands import EMPTY, number_of
from twentyone.exact.ladder import PLACES, Ladder, Options
from twentyone.exact.plans import TIE, BestPlan, ChartPlan, PlayPlan, best_of, chart_plan
from twentyone.exact.splits import Split
from twentyone.exact.suits import Suiting, shared
from twentyone.exact.tables import FIRST_PLAYS, PlayMask, tables_for
from twentyone.game.hand import Hand, is_blackjack
from twentyone.game.payout import Played
from twentyone.game.plays import Action, asks_early_surrender, dealer_peeks
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.risk.tally import Floats
from twentyone.strategy.player import ByTotals
from twentyone.strategy.rows import as_played

SPLIT_PLACE, _SURRENDER = map(FIRST_PLAYS.index, (Action.SPLIT, Action.SURRENDER))
"""The plays before these have the same places among the kernel's figures."""


class Column:
    """Made by `best_column` or `chart_column`."""

    def __init__(
        self, dealing: Dealing, plan: PlayPlan, figures: Callable[[Ladder], Floats]
    ) -> None:
        self.dealing, self.plan, self.figures = dealing, plan, figures
        self._splits: dict[tuple[Played, int], Split] = {}

    def play(self, played: Played, legal: tuple[Action, ...], hands: int = 1) -> Action:
        """The plan's play."""
        if isinstance(self.plan, ChartPlan):
            return self.plan.second_play(played, frozenset(legal))
        return best_of(self.evs(played, legal, hands))

    def first_evs(self, wanted: PlayMask) -> Floats:
        """`evs` for all the first hands at once. A play that is not `wanted` has -inf."""
        dealing, tables = self.dealing, self.dealing.tables
        evs = self.figures(tables.unsplit)[0].take(tables.first_numbers, axis=0)
        if dealing.rules.surrender != "none":
            to_bust, to_blackjack = (tables.surrender_nets[:, end] for end in (BUSTS, BLACKJACKS))
            blackjack = dealing.blackjack_chances(tables.first_numbers)
            evs[:, _SURRENDER] = to_bust - (to_bust - to_blackjack) * blackjack
        for at in (wanted[:, SPLIT_PLACE] & ~tables.first_suited).nonzero()[0].tolist():
            evs[at, SPLIT_PLACE] = self._split_ev(tables.first_hands[at], 1, None)
        for at in np.flatnonzero(tables.first_suited & wanted.any(axis=1)) if tables.suited else ():
            plays = compress(FIRST_PLAYS, wanted[at])
            evs[at, wanted[at]] = list(self.evs(tables.first_hands[at], plays).values())
        return np.where(wanted, evs, -np.inf)

    def evs(
        self,
        hand: Hand | Played,
        plays: Iterable[Action],
        hands: int = 1,
        ways: Suiting | None = None,
    ) -> dict[Action, float]:
        """The EVs of some legal plays, for a hand that is one of `hands`.

        Its suits are any that agree with `Played.suit`, unless their `ways` are given.
        """
        played, dealing = as_played(hand), self.dealing
        values, tables = played.hand.values, dealing.tables
        ladder, rung = tables.place_of(played)
        figures = self.figures(ladder)[rung, number_of(values)].tolist()
        ev: dict[Action, float] = {}
        for play in plays:
            if play is Action.SPLIT:
                ev[play] = self._split_ev(played, hands, ways)
            elif play is Action.SURRENDER and not played.doubles:
                nets = tables.payouts.nets(played._replace(surrendered=True))
                extra_loss = nets[BUSTS] - nets[BLACKJACKS]
                ev[play] = nets[BUSTS] - extra_loss * dealing.blackjack_chance(values)
            else:
                ev[play] = figures[PLACES[play]]
        if played.hand.switched and is_blackjack(Hand(values), dealing.rules):
            ev[Action.STAND] = float(tables.payouts.nets(played) @ dealing.odds(values))
        elif Action.HIT in ev and values in tables.third_card:
            ev[Action.HIT] += dealing.gain_by_hitting(played, ways or dealing.suiting(played)[0])
        elif tables.suited and tuple(sorted(values)) in tables.suited:
            ev[Action.STAND] += sum(
                chance
                * dealing.suit_gain(played._replace(suit=shared(suits)), dealing.odds(values))
                for suits, chance in ways or [((played.suit,), 1.0)]
            )
        return ev

    def _split_ev(self, pair: Played, hands: int, ways: Suiting | None) -> float:
        key = pair._replace(suit="") if pair.suit else pair, hands
        if key not in self._splits:
            self._splits[key] = Split(self.dealing, self.plan, *key)
        split = self._splits[key]
        if not split.depends_on_suits:
            return split.ev()
        return split.ev(ways or self.dealing.suiting(pair)[0])


def best_column(
    dealing: Dealing, start: Played | None = None, contenders: Options | None = None
) -> Column:
    """Played as `optimal` does. `BestPlan` says how the other two save work."""
    plan = BestPlan(dealing, start, contenders)
    return Column(dealing, plan, plan.figures)


def chart_column(dealing: Dealing, chart: ByTotals) -> Column:
    """Played by a chart. Only its own plays have an EV."""
    plan, known = chart_plan(dealing.rules, chart, dealing.up), dict[Ladder, Floats]()

    def figures(ladder: Ladder) -> Floats:
        if ladder not in known:
            known[ladder] = dealing.figures(ladder, plan.plays(ladder), EMPTY)
        return known[ladder]

    return Column(dealing, plan, figures)


def as_asked(
    ev: Mapping[Action, float], blackjack_chance: float, played: Played, up: Shown, rules: Rules
) -> dict[Action, float]:
    """EVs as they stand when each choice is made: after the peek, if the dealer peeks.

    Where early surrender is a question of its own, its EV and that of `DECLINE` (going on with the
    best other play) are from before the peek. Compare those two only with each other.
    """
    asked = dict(ev)
    if dealer_peeks(up, rules) and blackjack_chance < 1 - TIE:
        to_blackjack = blackjack_chance * tables_for(rules).payouts.to_blackjack(played)
        for play, value in ev.items():
            asked[play] = (value - to_blackjack) / (1 - blackjack_chance)
    if Action.SURRENDER in ev and not played.doubles and asks_early_surrender(up, rules):
        asked[Action.SURRENDER] = ev[Action.SURRENDER]
        asked[Action.DECLINE] = max(ev[play] for play in ev if play is not Action.SURRENDER)
    return asked
