"""When to trade the second cards of two hands: by points for each hand, the higher sum wins."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from twentyone.game.cards import ACE, TEN, VALUES
from twentyone.game.plays import Action
from twentyone.game.shown import Shown
from twentyone.game.view import View

_Card = TypeVar("_Card")
_Array = TypeVar("_Array", bound=Any)

Two = tuple[int, ...]
"""The values of a hand's first card and its second."""
Points = tuple[int, ...]
"""Those of each two cards, at their `place`."""

SWITCHED_21 = len(VALUES) ** 2
"""The last place. An ace and a ten-value that a switch brings together are no blackjack."""


def place(first: int, second: int, *, switched: bool = False) -> int:
    if switched and {first, second} == {ACE, TEN}:
        return SWITCHED_21
    return (first - ACE) * len(VALUES) + second - ACE


KEPT_PLACES, SWITCHED_PLACES = (
    [[place(first, second, switched=switched) for second in VALUES] for first in VALUES]
    for switched in (False, True)
)


def traded(
    first: tuple[_Card, ...], second: tuple[_Card, ...]
) -> tuple[tuple[_Card, ...], tuple[_Card, ...]]:
    return (first[0], second[1]), (second[0], first[1])


def dealt_hands(view: View) -> tuple[Two, Two]:
    """The two hands of a view that is asked whether to switch."""
    assert view.partner is not None
    return view.hand.values, tuple(card.value for card in view.partner.cards)


@dataclass(frozen=True)
class Switching:
    """Switches if that gains points. It never does in a column that has none."""

    points: tuple[tuple[Shown, Points], ...] = ()
    """By a chart's column."""

    def points_against(self, up: Shown) -> Points:
        return self._by_column.get(up.column, (0,) * (SWITCHED_21 + 1))

    def switches(self, first: Two, second: Two, up: Shown) -> bool:
        points = self.points_against(up)
        kept = sum(points[place(*hand)] for hand in (first, second))
        return sum(points[place(*hand, switched=True)] for hand in traded(first, second)) > kept

    def wanted(self, view: View) -> bool:
        """What `answer` takes as `switch`. It is false at any other question."""
        return Action.SWITCH in view.legal_actions and self.switches(*dealt_hands(view), view.shown)

    @cached_property
    def _by_column(self) -> dict[Shown, Points]:
        return dict(self.points)


NEVER = Switching()


def gains(worths: _Array) -> _Array:
    """What a switch adds to the sum of two hands' `worths`, which are a NumPy array by `place`.

    It is by deal: the first hand's two cards and then the second's, aces first.
    """
    kept, switched = worths[KEPT_PLACES], worths[SWITCHED_PLACES]
    after = switched[:, None, None, :] + switched.T[None, :, :, None]
    gained: _Array = after - (kept[:, :, None, None] + kept)
    return gained
