"""`edge`: what a game costs."""

from twentyone.game.cards import Cards
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.game.shoe import seen_cards
from twentyone.study.edges import Edge, find_edge
from twentyone.study.pace import table_pace
from twentyone.study.strategy import StrategyLike
from twentyone.text.numbers import Number, positive
from twentyone.text.typed import truth


def edge(
    rules: RulesLike = None,
    strategy: StrategyLike = "basic",
    seen: Cards | None = (),
    *,
    bet: Number | None = None,
    rounds_per_hour: Number | None = None,
    compare: bool = False,
) -> Edge:
    """The exact EV of one round off the top of a shoe from which `seen` are gone.

    `basic` is the chart for the full shoe, while `optimal` fits its play to the cards left.
    With `compare`, each rule is also changed in turn, and a named strategy is worked out afresh
    for it. A `bet` adds costs per hour, which allow for the cut card. Raises `EmptyShoeError` if
    the cards could run out before the round ends. In Switch, `bet` is on each of the two hands,
    and EVs are per unit of both.

    >>> round(edge("6D S17 DAS", "optimal").ev, 6)
    -0.004029
    """
    rules = read_rules(rules)
    gone = seen_cards(seen, rules)
    stake = None if bet is None else float(positive("bet", bet))
    pace = table_pace(given=rounds_per_hour, hands=rules.first_hands)
    return find_edge(rules, strategy, gone, stake, pace, truth("compare", compare))
