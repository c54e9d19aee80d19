"""Turning a way to choose plays into a player who answers every question of a round."""

from collections.abc import Callable, Hashable
from typing import Protocol

from twentyone.game.payout import Played
from twentyone.game.plays import Action, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.view import View

Chooser = Callable[[Played, int, frozenset[Action], Rules], Action]
"""Picks one of the legal plays for a hand against an upcard, as `Chart.choose` does."""

Player = Callable[[View], Action | str]
"""Picks one of `view.legal_actions`."""


class ByTotals(Hashable, Protocol):
    """A chart, or the like: it plays a hand of three cards or more by its total and its length."""

    def choose(
        self, hand: Played, up: int, legal: frozenset[Action], rules: Rules, /
    ) -> Action: ...


def answer(view: View, choose: Chooser, *, insure: bool = False) -> Action:
    """The action of a player who goes by `choose`, early surrender and insurance included."""
    if Action.INSURE in view.legal_actions:
        return Action.INSURE if insure else Action.DECLINE
    if Action.DECLINE in view.legal_actions:
        play = choose(view.played, view.up, legal_plays(view.hand, view.up, view.rules), view.rules)
        return play if play is Action.SURRENDER else Action.DECLINE
    return choose(view.played, view.up, view.legal_actions, view.rules)
