"""How a strategy switches. The solver loads on the first call for a game that has the question."""

from twentyone.game.rules import Rules
from twentyone.strategy.chart import Chart
from twentyone.strategy.switching import NEVER, Switching
from twentyone.study.strategy import StrategyLike, read_strategy, strategy_name


def switching_for(rules: Rules, strategy: StrategyLike = "basic") -> Switching:
    """By the worths of its own play from a full shoe. `mimic`, given by name, never switches."""
    if not rules.switch or strategy_name(strategy) == "mimic":
        return NEVER

    from twentyone.exact.analysis import full_shoe
    from twentyone.exact.switch_points import own_switching

    play = read_strategy(strategy, rules)
    chart = play if isinstance(play, Chart) else None
    return own_switching(rules, full_shoe(rules), chart)
