"""What a switch is worth against what the dealer shows, if each hand is valued on its own.

A hand's worth then ignores that its partner's two cards are out of the shoe. That is exact for an
infinite deck, and near enough to choose by and to weigh hands by. `switch_edge` takes them out.
Arrays by deal are laid out as `gains` has them.
"""

from math import factorial

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.column import SPLIT_PLACE, Column, as_asked, best_column
from twentyone.exact.dealing import Dealing
from twentyone.exact.plans import TIE
from twentyone.exact.supply import require_hands
from twentyone.exact.tables import PlayMask
from twentyone.game.cards import ACE, TEN, VALUES
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import Action, blackjack_needs, dealer_peeks
from twentyone.game.shown import Shown
from twentyone.risk.tally import Floats
from twentyone.strategy.switching import SWITCHED_21, Switching, gains, place

_SWITCHED_21 = Played(Hand((ACE, TEN), switched=True))
_CARDS = np.indices((len(VALUES),) * 4)
_EARLIER = np.array([(_CARDS[:at] == card).sum(axis=0) for at, card in enumerate(_CARDS)])
"""For each card of a deal, how many of its value came before it."""


def without(dealing: Dealing, gone: tuple[int, ...]) -> Dealing:
    """The same, once a partner's cards are out of the shoe."""
    if not dealing.step:
        return dealing
    shown = dealing.up.values
    shoe = (left + shown.count(v) for v, left in zip(VALUES, dealing.left(gone), strict=True))
    return Dealing(dealing.rules, tuple(shoe), dealing.up, dealing.suits)


def hand_worths(column: Column, plays: PlayMask) -> Floats:
    """By `place`, the EV after any peek of each hand that makes the best of its `plays`.

    It is the mean over the hand's suits, and 0 for a hand that cannot be dealt.
    """
    dealing, tables = column.dealing, column.dealing.tables
    chances = dealing.first_chances()
    evs = np.where(chances > 0, column.first_evs(plays & (chances > 0)[:, None]).max(axis=1), 0)
    if dealer_peeks(dealing.up, dealing.rules):
        blackjack = dealing.blackjack_chances(tables.first_numbers)
        evs = (evs - blackjack * tables.first_to_blackjack) / np.maximum(1 - blackjack, TIE)
        evs[blackjack > 1 - TIE] = 0
    worths, weights = np.zeros((2, SWITCHED_21 + 1))
    for places in _places(dealing):
        np.add.at(worths, places, chances * evs)
        np.add.at(weights, places, chances)
    if weights[place(ACE, TEN)]:
        blackjack_chance = dealing.blackjack_chance(_SWITCHED_21.hand.values)
        ev = column.evs(_SWITCHED_21, [Action.STAND])
        asked = as_asked(ev, blackjack_chance, _SWITCHED_21, dealing.up, dealing.rules)
        worths[SWITCHED_21], weights[SWITCHED_21] = asked[Action.STAND], 1
    return worths / np.where(weights > 0, weights, 1)


def best_worths(dealing: Dealing) -> Floats:
    return hand_worths(best_column(dealing), dealing.tables.first_legal[dealing.up])


def switched_deals(switching: Switching, up: Shown) -> NDArray[np.bool_]:
    return gains(np.array(switching.points_against(up), np.int64)) > 0


def deal_chances(dealing: Dealing) -> Floats:
    """That a round begins with what is shown and each four cards."""
    left = np.maximum(np.array(dealing.counts, np.float64)[_CARDS] - dealing.step * _EARLIER, 0)
    sizes = np.maximum(sum(dealing.counts) - dealing.step * np.arange(4.0), 1)
    return np.asarray(dealing.up_chance * left.prod(axis=0) / sizes.prod())


def asked_chances(dealing: Dealing) -> Floats:
    """The same, and that no peek ends the round before the player is asked."""
    chances = deal_chances(dealing)
    if not dealer_peeks(dealing.up, dealing.rules):
        return chances
    needs = blackjack_needs(dealing.up, dealing.rules) or ()
    blackjack = np.full(chances.shape, float(factorial(len(needs))))
    for at, card in enumerate(needs):
        held = np.equal(_CARDS, card - ACE).sum(axis=0)
        blackjack *= np.maximum(dealing.counts[card - ACE] - dealing.step * held, 0)
        blackjack /= max(sum(dealing.counts) - dealing.step * (4 + at), 1)
    return np.asarray(chances * (1 - blackjack))


def switching_share(column: Column, plays: PlayMask) -> float:
    """What switching by the worths of this very play adds to its EV, for each of the two bets."""
    require_both_hands(column.dealing, plays)
    gained = np.maximum(gains(hand_worths(column, plays)), 0)
    return float((asked_chances(column.dealing) * gained).sum()) / 2


def played_chances(dealing: Dealing) -> Floats:
    """`first_chances` for one hand as it is played: in Switch, after the best switch."""
    chances = dealing.first_chances()
    if not dealing.rules.switch:
        return chances
    deals = deal_chances(dealing)
    switched = deals * (gains(best_worths(dealing)) > TIE)
    dealt = deals.sum(axis=(2, 3))
    played = dealt - switched.sum(axis=(2, 3)) + switched.sum(axis=(1, 2))
    dealt, played = ((both + both.T).ravel()[_places(dealing)[0]] for both in (dealt, played))
    return np.asarray(chances * played / np.where(dealt > 0, dealt, 1))


def require_both_hands(dealing: Dealing, plays: PlayMask) -> None:
    """Raises `EmptyShoeError` unless the shoe is sure to last, with the splits among `plays`."""
    split = set(dealing.tables.first_cards[plays[:, SPLIT_PLACE], 0].tolist())
    pair_cards = int(sum(dealing.counts[value - ACE] for value in split))
    require_hands(dealing, min(2 * dealing.rules.max_hands, 1 + max(1, pair_cards)))


def _places(dealing: Dealing) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Of the first hands, with their cards in each order."""
    high, low = dealing.tables.first_cards.T - ACE
    return high * len(VALUES) + low, low * len(VALUES) + high
