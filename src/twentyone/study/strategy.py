"""A strategy from whatever names it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import FIELDS, Rules
from twentyone.game.shown import Shown
from twentyone.strategy.chart import Chart, mimic
from twentyone.strategy.rows import as_played
from twentyone.text.errors import InputError, either, quoted, suggestion
from twentyone.text.files import FilePath

if TYPE_CHECKING:
    from twentyone.exact.optimal import BestPlays

NAMES = ("basic", "optimal", "mimic", "ordinary", "simple")
_VARIANT_FIELDS = list(FIELDS)[list(FIELDS).index("pip_tens") :]


@dataclass(frozen=True)
class Optimal:
    """The best play for the very cards in the hand, off the top of a full shoe under `rules`."""

    rules: Rules

    def choose(
        self, hand: Hand | Played, up: Shown, legal: frozenset[Action], rules: Rules
    ) -> Action:
        """The best of `legal` (see `legal_plays`). A split pair splits again whenever it may."""
        return self._plays.choose(as_played(hand), up, legal)

    @cached_property
    def _plays(self) -> "BestPlays":
        from twentyone.exact.optimal import best_plays

        return best_plays(self.rules)


@runtime_checkable
class Charted(Protocol):
    """What `twentyone.chart` returns."""

    @property
    def chart(self) -> Chart: ...


StrategyLike = FilePath | Chart | Charted | Optimal | Mapping[str, Sequence[str]]
"""One of `NAMES`, a chart file's path, a chart, or a map from row names to codes."""


def read_strategy(source: StrategyLike, rules: Rules) -> Chart | Optimal:
    """The strategy that `source` names, for these rules. Refuses a chart with other columns."""
    strategy = _named(source, rules)
    if isinstance(strategy, Chart):
        strategy.check_for(rules)
    return strategy


def _named(source: StrategyLike, rules: Rules) -> Chart | Optimal:
    if isinstance(source, Chart):
        return source
    if isinstance(source, Charted):
        return source.chart
    if isinstance(source, Mapping):
        return Chart(source)
    name = strategy_name(source)
    if name == "ordinary" and rules.dealer_shows != 1:
        raise InputError(
            "the strategy 'ordinary' goes by the dealer's one upcard, "
            f"and here `dealer_shows` is {rules.dealer_shows}"
        )
    if name in ("basic", "ordinary"):
        from twentyone.exact.basic import basic_chart

        return basic_chart(rules if name == "basic" else without_variants(rules))
    if name == "simple":
        from twentyone.exact.simple import simple_chart

        return simple_chart(rules)
    if name == "mimic":
        return mimic(rules)
    if name == "optimal" or isinstance(source, Optimal):
        return Optimal(rules)
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_a_file(source)):
        from twentyone.strategy.files.chart_file import read_chart

        return read_chart(source, rules.dealer_shows)
    raise InputError(
        f"`strategy` must be {either([*NAMES, 'a chart file'])}, not {quoted(source)}"
        + suggestion(str(source), NAMES)
    )


def without_variants(rules: Rules) -> Rules:
    """Ordinary blackjack, under those of these rules that it has."""
    return replace(rules, **{name: getattr(Rules(), name) for name in _VARIANT_FIELDS})


def strategy_name(source: StrategyLike) -> str:
    """What a result calls the strategy: one of `NAMES`, a file's path, or "chart"."""
    if isinstance(source, str):
        return source.strip().lower() if source.strip().lower() in NAMES else source
    if isinstance(source, os.PathLike):
        path = os.fspath(source)
        return f"./{path}" if path in NAMES else path
    return "optimal" if isinstance(source, Optimal) else "chart"


def _names_a_file(text: str) -> bool:
    # Unlike Path.exists, this answers False for a name that is too long to be one.
    return any(mark in text for mark in "./\\") or os.path.exists(text)  # noqa: PTH110
