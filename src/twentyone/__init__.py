"""Blackjack: one set of rules for a table, a coach, an exact solver and a simulator."""

from twentyone.game.cards import Card
from twentyone.game.errors import (
    ClusterError,
    EmptyShoeError,
    IllegalActionError,
    InputError,
    MissingExtraError,
    RulesError,
    TwentyoneError,
)
from twentyone.game.plays import Action
from twentyone.game.round import Round
from twentyone.game.rules import Rules
from twentyone.game.rules_file import read_rules
from twentyone.game.shoe import Shoe
from twentyone.game.version import VERSION as __version__  # noqa: N811
from twentyone.game.view import View

__all__ = [
    "Action",
    "Card",
    "ClusterError",
    "EmptyShoeError",
    "IllegalActionError",
    "InputError",
    "MissingExtraError",
    "Round",
    "Rules",
    "RulesError",
    "Shoe",
    "TwentyoneError",
    "View",
    "__version__",
    "read_rules",
]
