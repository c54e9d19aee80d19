"""How a strategy switches. The solver loads on the first call for a game that has the question."""

from dataclasses import dataclass

from twentyone.game.rules import Rules
from twentyone.strategy.chart import Chart
from twentyone.strategy.switching import NEVER, Switching
from twentyone.study.result import Entry
from twentyone.study.strategy import StrategyLike, read_strategy, strategy_name
from twentyone.text.cache import cached


@dataclass(frozen=True, kw_only=True)
class SwitchRule(Entry):
    """Add the points of both hands as dealt, and as switched. Switch if that makes more."""

    hands: tuple[str, ...]
    """The rows, such as "hard 13-17". A pair that has none goes by its total."""
    up: tuple[tuple[str, ...], ...]
    """The groups of columns, by their names."""
    points: tuple[tuple[int, ...], ...]
    """By row and group."""
    gain: float
    """What it wins for a player of basic strategy over never switching, for each of the bets."""
    cost: float
    """What it loses to the best switch for the very four cards. Both are exact, off the top."""


def switching_for(rules: Rules, strategy: StrategyLike = "basic") -> Switching:
    """By the worths of its own play from a full shoe.

    Given by name, `simple` goes by the short rule, and `mimic` never switches.
    """
    name = strategy_name(strategy)
    if not rules.switch or name == "mimic":
        return NEVER
    if name == "simple":
        from twentyone.exact.switch_rule import short_rule

        return short_rule(rules).switching

    from twentyone.exact.switch_points import own_switching

    play = read_strategy(strategy, rules)
    return own_switching(rules, play if isinstance(play, Chart) else None)


def switch_rule(rules: Rules) -> SwitchRule | None:
    """The short rule for people, if the game has the question."""
    if not rules.switch:
        return None

    from twentyone.exact.switch_rule import gain_and_cost, short_rule

    rule = short_rule(rules)
    gain, cost = cached(repr(("short rule", rules)), lambda: gain_and_cost(rules))
    return SwitchRule(
        hands=tuple(map(str, rule.rows)),
        up=tuple(tuple(up.column_name for up in group) for group in rule.groups),
        points=rule.points,
        gain=gain,
        cost=cost,
    )
