"""Turning a way to choose plays into a player who answers every question of a round."""

from collections.abc import Callable, Hashable
from typing import Protocol

from twentyone.game.payout import Played
from twentyone.game.plays import Action, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.game.view import View

Chooser = Callable[[Played, Shown, frozenset[Action], Rules], Action]
"""Picks one of the legal plays for a hand against what is shown, as `Chart.choose` does."""

Player = Callable[[View], Action | str]
"""Picks one of `view.legal_actions`."""


class ByTotals(Hashable, Protocol):
    """A chart, or the like: it plays a hand of three cards or more by its total and its length."""

    def choose(
        self, hand: Played, up: Shown, legal: frozenset[Action], rules: Rules, /
    ) -> Action: ...


def answer(view: View, choose: Chooser, *, insure: bool = False, switch: bool = False) -> Action:
    """The action of a player who goes by `choose`, the questions before play included."""
    if Action.SWITCH in view.legal_actions:
        return Action.SWITCH if switch else Action.KEEP
    if Action.INSURE in view.legal_actions:
        return Action.INSURE if insure else Action.DECLINE
    if Action.DECLINE in view.legal_actions:
        play = choose(
            view.played, view.shown, legal_plays(view.hand, view.shown, view.rules), view.rules
        )
        return play if play is Action.SURRENDER else Action.DECLINE
    return choose(view.played, view.shown, view.legal_actions, view.rules)
