"""`side_bet`: what a side bet costs, and whether counting can beat it."""

from typing import overload

from twentyone.game.cards import Cards
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.game.shoe import seen_cards
from twentyone.game.side_bets import KINDS, PaysLike, read_side_bet
from twentyone.strategy.count import CountLike
from twentyone.study.side_bets import SideBetEdge, SideBetRanking, find_side_bet_edge
from twentyone.text.errors import InputError


@overload
def side_bet(
    rules: RulesLike = None,
    name: None = None,
    pays: None = None,
    seen: Cards | None = (),
    count: CountLike | None = None,
) -> SideBetRanking: ...


@overload
def side_bet(
    rules: RulesLike,
    name: str,
    pays: PaysLike | None = None,
    seen: Cards | None = (),
    count: CountLike | None = None,
) -> SideBetEdge: ...


def side_bet(
    rules: RulesLike = None,
    name: str | None = None,
    pays: PaysLike | None = None,
    seen: Cards | None = (),
    count: CountLike | None = None,
) -> SideBetEdge | SideBetRanking:
    """The exact odds of a side bet from a shoe without `seen`; with no name, of all that fit.

    `pays` changes some outcomes' pays. `count` is a system, tags, or "proposed" for tags that are
    fitted to the bet.

    >>> round(side_bet("8D", "perfect-pairs").ev, 6)
    -0.040964
    """
    rules = read_rules(rules)
    gone = seen_cards(seen, rules)
    if name is not None:
        return find_side_bet_edge(read_side_bet(name, rules, pays), rules, gone, count)
    if pays is not None:
        raise InputError("`pays` is for one side bet: give its name too")
    bets = (read_side_bet(each, rules) for each, kind in KINDS.items() if kind.fits(rules))
    edges = [find_side_bet_edge(bet, rules, gone, count) for bet in bets]
    ranked = sorted(edges, key=lambda edge: -edge.ev)
    return SideBetRanking(rules=rules, seen=ranked[0].seen, bets=tuple(ranked))
