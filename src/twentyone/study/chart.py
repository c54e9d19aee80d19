"""A strategy as a chart, with its exceptions, its few steps or its costs. Calls load NumPy."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from twentyone.game.cards import ACE, symbol
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.strategy.chart import CARDS_SHOWN, Chart
from twentyone.strategy.rows import Row
from twentyone.strategy.simple import SimpleStep
from twentyone.strategy.tabular import Figures
from twentyone.study.edges import played_game
from twentyone.study.result import Entry, Result
from twentyone.study.strategy import StrategyLike, read_strategy
from twentyone.study.switching import SwitchRule, switch_rule
from twentyone.text.errors import InputError

ChartCell = tuple[Row, Shown]
"""A row and a column."""


@dataclass(frozen=True, kw_only=True)
class ExceptionalHand(Entry):
    """Cards that are better played otherwise than their row says."""

    cards: str
    """With their suit, where the play is for that suit alone."""
    hand: str
    """The row."""
    up: str
    """The column."""
    shown: str
    """The dealer's face-up cards."""
    action: Action
    basic: Action
    gain: float
    """In bets per round."""
    doubles: int = 0
    free: bool = False


@dataclass(frozen=True, kw_only=True)
class StrategyChart(Result):
    """A chart, and for basic strategy its exceptions by composition, the most valuable first."""

    strategy: str
    chart: Chart
    columns: tuple[str, ...] = field(init=False)
    """What the dealer shows, for each of a row's codes."""
    exceptions: tuple[ExceptionalHand, ...] = ()
    switching: SwitchRule | None = None
    """The short rule, where the game has the question and the strategy ever switches."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "columns", tuple(up.column_name for up in self.chart.columns))

    def to_records(self) -> list[Figures]:
        return self.chart.to_records()


@dataclass(frozen=True, kw_only=True)
class SimpleStrategy(StrategyChart):
    """Take the first step that fits and is legal. With none, hit, or stand after a double."""

    steps: tuple[SimpleStep, ...]
    ev: float
    """Exact, for one round off the top of the shoe, in bets."""
    basic_ev: float
    cost: float
    """What a round costs beyond basic strategy's, in bets."""


@dataclass(frozen=True)
class ChartComparison:
    """A chart set `against` another. One of the two is basic strategy for the `rules`.

    `ev` and `costs` are those of the other one, played under the `rules`, in bets a round.
    """

    rules: Rules
    chart: Chart
    against: Chart
    ev: float
    basic_ev: float
    costs: Mapping[ChartCell, float]
    other: Rules | None
    """The game whose basic strategy is `against`, if that is another."""


def compare_charts(rules: Rules, strategy: StrategyLike, other: Rules | None) -> ChartComparison:
    """A strategy against basic strategy, or basic strategy against that of an `other` game."""
    from twentyone.exact.analysis import full_shoe
    from twentyone.exact.differences import cell_costs

    if other and other.dealer_shows != rules.dealer_shows:
        raise InputError(
            f"the dealer shows {CARDS_SHOWN[rules.dealer_shows]} here and "
            f"{CARDS_SHOWN[other.dealer_shows]} in the other game, "
            "so the two charts have no column in common"
        )
    chart, against = chart_for(rules, strategy), chart_for(other or rules)
    priced = against if other else chart
    differing = [] if chart == against else cell_costs(rules, full_shoe(rules), priced)
    costs: dict[ChartCell, float] = defaultdict(float)
    for one in differing:
        costs[one.row, one.up.column] += one.cost
    basic_ev = strategy_ev(rules, "basic")
    # By name, since `simple` switches by its own rule.
    played = against if other else strategy
    ev = basic_ev if played == "basic" else strategy_ev(rules, played)
    return ChartComparison(rules, chart, against, ev, basic_ev, dict(costs), other)


def simple_strategy(rules: Rules) -> SimpleStrategy:
    """The few steps that come nearest to basic strategy in this game, and their exact cost."""
    from twentyone.exact.simple import simple_chart, simple_steps

    ev, basic_ev = strategy_ev(rules, "simple"), strategy_ev(rules, "basic")
    return SimpleStrategy(
        rules=rules,
        strategy="simple",
        chart=simple_chart(rules),
        switching=switch_rule(rules),
        steps=tuple(sorted(simple_steps(rules), key=lambda step: not step.doubled)),
        ev=ev,
        basic_ev=basic_ev,
        cost=basic_ev - ev,
    )


def basic_strategy(rules: Rules) -> StrategyChart:
    """Without its exceptions."""
    chart = chart_for(rules)
    return StrategyChart(rules=rules, strategy="basic", chart=chart, switching=switch_rule(rules))


def strategy_ev(rules: Rules, strategy: StrategyLike) -> float:
    """Of one round off the top of a full shoe, in bets."""
    return played_game(rules, strategy).ev


def chart_for(rules: Rules, strategy: StrategyLike = "basic") -> Chart:
    """`optimal` has no chart of its own, and gets basic strategy's."""
    play = read_strategy(strategy, rules)
    return play if isinstance(play, Chart) else chart_for(rules)


def exceptional_hands(rules: Rules, most: int) -> tuple[ExceptionalHand, ...]:
    from twentyone.exact.differences import departures

    return tuple(
        ExceptionalHand(
            cards=_cards(found.played),
            hand=str(found.row),
            up=found.up.column_name,
            shown=str(found.up),
            action=found.optimal,
            basic=found.basic,
            gain=found.gain,
            doubles=found.played.doubles,
            free=found.played.free > 0,
        )
        for found in departures(rules)[:most]
    )


def _cards(played: Played) -> str:
    values = sorted(played.hand.values, key=lambda value: (value != ACE, -value))
    return " ".join(symbol(value) + played.suit for value in values)
