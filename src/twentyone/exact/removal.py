"""Effects of removal, and how well a count's tags follow them."""

from dataclasses import replace
from functools import lru_cache
from math import fsum
from statistics import correlation
from typing import NamedTuple

import numpy as np

from twentyone.exact.analysis import dealings, full_column, share_of_best
from twentyone.exact.column import SPLIT_PLACE, Column, best_column
from twentyone.exact.dealing import Dealing
from twentyone.exact.hands import BUST, LENGTHS
from twentyone.exact.kernel import HIT, HIT_EV, STAND, STAND_EV
from twentyone.exact.ladder import Options
from twentyone.exact.plans import TIE
from twentyone.game.cards import UPCARDS
from twentyone.game.rules import Rules
from twentyone.game.shown import ACE_UP
from twentyone.strategy.count import Count
from twentyone.text.cache import cached

_MOST_SWAY = 12
"""Over the cards in the shoe, this is thrice the most that a card adds to a losing play's lead."""


class Effects(NamedTuple):
    """What taking one 2 to 9, T or A from the full shoe adds to an EV, in original bets."""

    betting: tuple[float, ...]
    """To a round played by `optimal`."""
    insurance: tuple[float, ...]
    """To an insurance bet, whether or not the rules offer it."""


class Correlations(NamedTuple):
    betting: float
    insurance: float


@lru_cache(maxsize=64)
def effects_of_removal(rules: Rules) -> Effects:
    if rules.penetration:
        return effects_of_removal(replace(rules, penetration=0))
    rules.finite_decks("counting")
    ace_up = Dealing(Rules(), rules.shoe_without(), ACE_UP)

    return Effects(
        tuple(cached(repr(("effects of removal", rules)), lambda: _betting(rules))),
        tuple(ace_up.insurance_ev((value,)) - ace_up.insurance_ev(()) for value in UPCARDS),
    )


def _betting(rules: Rules) -> list[float]:
    """Splits and hits are most of the work, so any that one card cannot make best is tried once."""
    full, whole, firsts, longer = rules.shoe_without(), [], {}, {}
    sway = _MOST_SWAY / sum(full)
    for dealing in dealings(rules, full):
        column = full_column(rules, dealing.up)
        plays = dealing.tables.first_legal[dealing.up].copy()
        whole.append(share_of_best(column, plays))
        evs = column.first_evs(plays & (dealing.first_chances() > 0)[:, None])
        plays[:, SPLIT_PLACE] &= evs[:, SPLIT_PLACE] + sway >= evs[:, :SPLIT_PLACE].max(axis=1)
        firsts[dealing.up], longer[dealing.up] = plays, _without_hopeless_hits(column, sway)

    def without(value: int) -> float:
        return fsum(
            share_of_best(best_column(dealing, None, longer[dealing.up]), firsts[dealing.up])
            for dealing in dealings(rules, rules.shoe_without([value]))
        )

    return [without(value) - fsum(whole) for value in UPCARDS]


def _without_hopeless_hits(column: Column, sway: float) -> Options:
    ladder = column.dealing.tables.unsplit
    figures, options = column.figures(ladder)[0, :BUST], ladder.options.copy()
    hopeless = (options[0] & STAND > 0) & (figures[:, HIT_EV] + sway < figures[:, STAND_EV])
    options[0, hopeless & (LENGTHS > 2)] &= ~np.uint8(HIT)  # Suits may add to a hit on two cards.
    return options


def correlations(rules: Rules, count: Count) -> Correlations:
    """Pearson's correlation of the tags with each set of effects, over the cards of a deck."""
    tags = [float(count.tag(card.value)) for card in rules.deck]

    def with_tags(effects: tuple[float, ...]) -> float:
        if max(effects) - min(effects) < TIE:
            return 0.0
        return correlation(tags, [effects[UPCARDS.index(card.value)] for card in rules.deck])

    return Correlations(*map(with_tags, effects_of_removal(rules)))
