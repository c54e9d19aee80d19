"""Every set of cards that a hand can hold, whatever the rules, each with a number.

A hand is written highest card first, and the hands are in dictionary order. So drawing a card
always leads to a higher number, and each hand is followed by those that begin with it.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement

import numpy as np

from twentyone.game.cards import ACE, TEN, VALUES
from twentyone.game.hand import TWENTY_ONE

Values = tuple[int, ...]


def _beginning_with(held: Values, highest: int, room: int) -> Iterator[Values]:
    yield held
    for value in range(ACE, min(highest, room) + 1):
        yield from _beginning_with((*held, value), value, room - value)


HANDS = tuple(_beginning_with((), TEN, TWENTY_ONE))
"""The hands of at most 21 with aces as 1."""

NUMBER = {values: number for number, values in enumerate(HANDS)}
EMPTY = NUMBER[()]
BUST = len(HANDS)
"""The number of every hand that is over 21 even with aces as 1."""

TWO_CARDS = tuple((high, low) for low, high in combinations_with_replacement(VALUES, 2))

# With its counts as the digits of a key, a hand draws a card by addition, and keys rise with HANDS.
_BASE = TWENTY_ONE + 2
_DIGITS = _BASE ** np.arange(len(VALUES), dtype=np.int64)
_KEYS = np.array([sum(_BASE ** (value - ACE) for value in values) for values in HANDS], np.int64)
_KEYS_AFTER = _KEYS[:, None] + _DIGITS

HELD = (_KEYS[:, None] // _DIGITS % _BASE).astype(np.uint8)
"""How many cards of each value a hand holds, aces first."""

AFTER = np.where(np.isin(_KEYS_AFTER, _KEYS), _KEYS.searchsorted(_KEYS_AFTER), BUST).astype(
    np.uint16
)
"""The hand that each hand becomes by drawing each value, aces first."""

AFTER_LISTS: list[list[int]] = AFTER.tolist()
"""`AFTER` for loops in Python, where lists are quicker."""


def number_of(values: Iterable[int]) -> int:
    return NUMBER.get(tuple(sorted(values, reverse=True)), BUST)
