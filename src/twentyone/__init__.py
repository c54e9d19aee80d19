"""Blackjack: one set of rules for a table, a coach, an exact solver and a simulator.

The public names are those in `__all__` here, in `twentyone.report` and in `twentyone.gym`.
"""

from twentyone.api.advise import Advice, advise
from twentyone.api.chart import StrategyChart, chart
from twentyone.api.counts import Counts, counts
from twentyone.api.edge import Edge, edge
from twentyone.api.indices import IndexTable, indices
from twentyone.api.simulate import simulate
from twentyone.api.simulation import Simulation, SimulationInterrupted
from twentyone.coach.stats import Stats, stats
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
from twentyone.strategy.chart import Chart

__all__ = [
    "Action",
    "Advice",
    "Card",
    "Chart",
    "ClusterError",
    "Counts",
    "Edge",
    "EmptyShoeError",
    "IllegalActionError",
    "IndexTable",
    "InputError",
    "MissingExtraError",
    "Round",
    "Rules",
    "RulesError",
    "Shoe",
    "Simulation",
    "SimulationInterrupted",
    "Stats",
    "StrategyChart",
    "TwentyoneError",
    "View",
    "__version__",
    "advise",
    "chart",
    "counts",
    "edge",
    "indices",
    "read_rules",
    "simulate",
    "stats",
]
