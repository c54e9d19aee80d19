"""Every set of cards that a hand can hold, whatever the rules, each with a number.

A hand is written highest card first, and its stem is the hand without that card. The hands are in
order of their number of aces, then of twos, and so on. So drawing a card always leads to a higher
number, and the hands that grow from a stem come straight after it.
"""

from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from twentyone.game.cards import ACE, TEN, VALUES
from twentyone.game.hand import TWENTY_ONE

Values = tuple[int, ...]


def _grow(hands: list[Values], stem: Values, lowest: int, room: int) -> list[Values]:
    hands.append(stem)
    for value in range(min(TEN, room), lowest - 1, -1):
        _grow(hands, (value, *stem), value, room - value)
    return hands


HANDS = tuple(_grow([], (), ACE, TWENTY_ONE))
"""The hands of at most 21 with aces as 1."""

NUMBER = {values: number for number, values in enumerate(HANDS)}
EMPTY = NUMBER[()]
BUST = len(HANDS)
"""The number of every hand that is over 21 even with aces as 1."""

TWO_CARDS = tuple((high, low) for low, high in combinations_with_replacement(VALUES, 2))

LENGTHS = np.fromiter(map(len, HANDS), np.intp)
_RANKS = np.fromiter(chain.from_iterable(HANDS), np.intp) - ACE
_PLACES = np.arange(BUST).repeat(LENGTHS) * len(VALUES) + _RANKS

HELD = np.bincount(_PLACES, minlength=BUST * len(VALUES)).reshape(BUST, -1).astype(np.uint8)
"""How many cards of each value a hand holds, aces first."""

# With its counts as the digits of a key, a hand draws a card by addition, and keys rise with HANDS.
_DIGITS = (TWENTY_ONE + 2) ** (TEN - np.array(VALUES, np.int64))
_KEYS = HELD @ _DIGITS

_FITS = (HELD @ VALUES)[:, None] + VALUES <= TWENTY_ONE
AFTER = np.where(_FITS, _KEYS.searchsorted(_KEYS[:, None] + _DIGITS), BUST).astype(np.uint16)
"""The hand that each hand becomes by drawing each value, aces first."""

_HIGHEST = ((HELD > 0) * np.arange(len(VALUES))).max(axis=1)
_STEM = _KEYS.searchsorted(_KEYS - _DIGITS[_HIGHEST])
STEMS = np.column_stack([_STEM, LENGTHS, _HIGHEST]).astype(np.uint16)
"""For each hand: its stem, its size, and its highest value less 1."""

AFTER_LISTS: list[list[int]] = AFTER.tolist()
"""`AFTER` for loops in Python, where lists are quicker."""


@lru_cache(maxsize=4096)
def number_of(values: Values) -> int:
    return NUMBER.get(tuple(sorted(values, reverse=True)), BUST)


@cache
def beside(start: int) -> NDArray[np.uint16]:
    """In order, the hands whose cards can be held with those of `start`: all that can grow from
    it, and their stems."""
    return np.flatnonzero(np.maximum(HELD, HELD[start]) @ VALUES <= TWENTY_ONE).astype(np.uint16)


SECOND_CARDS = AFTER[AFTER[EMPTY]].astype(np.intp)
"""The two-card hands, by first card and second."""
