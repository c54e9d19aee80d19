"""Every set of cards that a hand can hold, whatever the rules, each with a number.

A hand is written highest card first, and its stem is the hand without that card. The hands are in
order of their number of aces, then of twos, and so on. So drawing a card always leads to a higher
number, and the hands that grow from a stem come straight after it.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from twentyone.game.cards import ACE, TEN, VALUES
from twentyone.game.hand import TWENTY_ONE

Values = tuple[int, ...]


def _growing_from(stem: Values, lowest: int, room: int) -> Iterator[Values]:
    yield stem
    for value in range(min(TEN, room), lowest - 1, -1):
        yield from _growing_from((value, *stem), value, room - value)


HANDS = tuple(_growing_from((), ACE, TWENTY_ONE))
"""The hands of at most 21 with aces as 1."""

NUMBER = {values: number for number, values in enumerate(HANDS)}
EMPTY = NUMBER[()]
BUST = len(HANDS)
"""The number of every hand that is over 21 even with aces as 1."""

TWO_CARDS = tuple((high, low) for low, high in combinations_with_replacement(VALUES, 2))

# With its counts as the digits of a key, a hand draws a card by addition, and keys rise with HANDS.
_BASE = TWENTY_ONE + 2
_DIGITS = _BASE ** (TEN - np.array(VALUES, np.int64))
_DIGIT = dict(zip(VALUES, _DIGITS.tolist(), strict=True))
_KEYS = np.array([sum(map(_DIGIT.__getitem__, values)) for values in HANDS], np.int64)

HELD = (_KEYS[:, None] // _DIGITS % _BASE).astype(np.uint8)
"""How many cards of each value a hand holds, aces first."""

_FITS = (HELD @ VALUES)[:, None] + VALUES <= TWENTY_ONE
AFTER = np.where(_FITS, _KEYS.searchsorted(_KEYS[:, None] + _DIGITS), BUST).astype(np.uint16)
"""The hand that each hand becomes by drawing each value, aces first."""

STEMS = np.array(
    [(NUMBER[values[1:]], len(values), max(values, default=ACE) - ACE) for values in HANDS],
    np.uint16,
)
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

LENGTHS = STEMS[:, 1].astype(np.intp)
