"""`counts`: how well count systems follow the game."""

from collections.abc import Mapping
from dataclasses import dataclass

from twentyone.api.result import Entry, FrozenDict, Result
from twentyone.game.cards import UPCARDS, symbol
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.strategy.count import SYSTEMS, Count, CountLike, read_count
from twentyone.strategy.tabular import Record


@dataclass(frozen=True, kw_only=True)
class CountSystem(Entry):
    name: str
    tags: tuple[float, ...]
    """For 2 to 9, T and A."""
    balanced: bool
    initial_running_count: float
    betting_correlation: float
    insurance_correlation: float


@dataclass(frozen=True, kw_only=True)
class Counts(Result):
    """Count systems, and the effects of removal that they are measured against."""

    counts: tuple[CountSystem, ...]
    effects_of_removal: Mapping[str, float]
    """By card, what taking one from the full shoe adds to the EV of a round of `optimal` play."""

    def to_records(self) -> list[Record]:
        return [
            {"name": system.name}
            | dict(zip(self.effects_of_removal, system.tags, strict=True))
            | {name: value for name, value in vars(system).items() if name != "tags"}
            for system in self.counts
        ]


def counts(rules: RulesLike = None, count: CountLike | None = None) -> Counts:
    """The betting and insurance correlations of the named systems, or of `count` alone."""
    rules = read_rules(rules)
    systems = [read_count(source) for source in (SYSTEMS if count is None else [count])]
    decks = rules.finite_decks("counting")

    from twentyone.exact.removal import correlations, effects_of_removal

    def measured(system: Count) -> CountSystem:
        betting, insurance = correlations(rules, system)
        return CountSystem(
            name=system.name,
            tags=tuple(map(float, system.tags)),
            balanced=system.balanced,
            initial_running_count=float(system.start(decks)),
            betting_correlation=betting,
            insurance_correlation=insurance,
        )

    effects = FrozenDict(zip(map(symbol, UPCARDS), effects_of_removal(rules).betting, strict=True))
    return Counts(rules=rules, counts=tuple(map(measured, systems)), effects_of_removal=effects)
