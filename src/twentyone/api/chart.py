"""`chart`: a strategy as a table."""

from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.study.chart import StrategyChart, chart_for, exceptional_hands, simple_strategy
from twentyone.study.strategy import StrategyLike, strategy_name
from twentyone.study.switching import switch_rule
from twentyone.text.numbers import Number, whole

EXCEPTIONS = 8
MAX_EXCEPTIONS = 100_000


def chart(
    rules: RulesLike = None, strategy: StrategyLike = "basic", *, exceptions: Number = EXCEPTIONS
) -> StrategyChart:
    """Basic strategy computed for the rules, or another strategy as it was understood.

    `exceptions` is the most to list. `optimal` has no chart of its own: it is shown as basic
    strategy with those exceptions. The result for `simple` also has its `steps` and their `cost`.
    """
    rules, most = read_rules(rules), whole("exceptions", exceptions, 0, MAX_EXCEPTIONS)
    name = strategy_name(strategy)
    if name == "simple":
        return simple_strategy(rules)
    listed = exceptional_hands(rules, most) if most and name in ("basic", "optimal") else ()
    return StrategyChart(
        rules=rules,
        strategy=name,
        chart=chart_for(rules, strategy),
        exceptions=listed,
        switching=None if name == "mimic" else switch_rule(rules),
    )
