"""A round of Switch, for each of its two bets.

Each hand is played by its own cards. So the cards that its partner draws are, to it, cards that
nobody looks at, and change nothing on average. But the partner's first two cards chose the switch.
They are taken out of the shoe in each of their 55 ways, which makes the EV exact.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import fsum

import numpy as np

from twentyone.exact.analysis import share_as_dealt
from twentyone.exact.column import Column
from twentyone.exact.hands import EMPTY, SECOND_CARDS
from twentyone.exact.kernel import STAND
from twentyone.exact.ladder import BITS
from twentyone.exact.switch_points import PlayedColumn
from twentyone.exact.switching import (
    asked_chances,
    hand_worths,
    require_both_hands,
    switched_deals,
    without,
)
from twentyone.exact.tables import FIRST_PLAYS
from twentyone.game.cards import ACE, VALUES
from twentyone.risk.tally import Floats
from twentyone.strategy.switching import KEPT_PLACES, SWITCHED_PLACES, Switching, gains


def switch_ev(columns: list[PlayedColumn], switching: Switching, *, quick: bool = False) -> float:
    """If `quick`, what a switch gains is reckoned with the partner's cards left in the shoe."""

    def shares() -> Iterator[float]:
        for played in columns:
            dealing = played.column.dealing
            require_both_hands(dealing, played.plays)
            yield share_as_dealt(played.column, played.plays)
            if (switched := asked_chances(dealing) * switched_deals(switching, dealing.up)).any():
                gained = gains(played.worths) if quick else exact_gains(played)
                yield float((switched * gained).sum()) / 2

    return fsum(shares())


def switching_gains(columns: list[PlayedColumn], switching: Switching) -> tuple[float, float]:
    """What it adds to the EV, and what the best switch for the very four cards would add."""
    own = best = 0.0
    for played in columns:
        dealing = played.column.dealing
        gained = asked_chances(dealing) * exact_gains(played) / 2
        own += float(gained[switched_deals(switching, dealing.up)].sum())
        best += float(gained[gained > 0].sum())
    return own, best


def exact_gains(played: PlayedColumn) -> Floats:
    """As `gains`, with each hand's partner out of the shoe, and its play unchanged."""
    column, plays, worths = played
    dealing, unsplit = column.dealing, column.dealing.tables.unsplit
    if not dealing.step:
        return gains(worths)
    options = column.plan.plays(unsplit).copy()
    options[0, SECOND_CARDS] = STAND
    for play, made in zip(FIRST_PLAYS[:3], plays.T, strict=False):
        options[0, dealing.tables.first_numbers[made]] |= BITS[play]

    def worths_without(gone: tuple[int, ...]) -> Floats:
        rest = without(dealing, gone)
        figures = rest.figures(unsplit, options, EMPTY)
        return hand_worths(Column(rest, column.plan, lambda _: figures), plays)

    by_partner = np.zeros((len(VALUES), len(VALUES), len(worths)))
    for low, high in combinations_with_replacement(VALUES, 2):
        if min(dealing.left((low, high))) >= 0:
            found = worths_without((low, high))
            by_partner[low - ACE, high - ACE] = by_partner[high - ACE, low - ACE] = found
    kept, switched = (
        both + both.transpose(2, 3, 0, 1)
        for both in (by_partner[:, :, KEPT_PLACES], by_partner[:, :, SWITCHED_PLACES])
    )
    return np.asarray(switched.transpose(0, 3, 2, 1) - kept)
