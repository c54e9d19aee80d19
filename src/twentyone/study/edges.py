"""What a game costs, by the round and by the hour. The solver loads on the first call."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING

from twentyone.game.cards import Card
from twentyone.game.errors import EmptyShoeError
from twentyone.game.rules import Rules
from twentyone.strategy.chart import Chart
from twentyone.strategy.tabular import Figures
from twentyone.study.result import Entry, Result
from twentyone.study.strategy import NAMES, StrategyLike, read_strategy, strategy_name
from twentyone.study.switching import switching_for
from twentyone.study.typed_hand import spell_cards

if TYPE_CHECKING:
    from twentyone.exact.played_game import PlayedGame


@dataclass(frozen=True, kw_only=True)
class Difference(Entry):
    """A chart's cell that is not basic strategy's."""

    hand: str
    up: str
    code: str
    basic: str
    cost: float
    """In bets per round, to a player who plays basic strategy but for this cell."""
    cost_per_hour: float | None = None


@dataclass(frozen=True, kw_only=True)
class RuleChange(Entry):
    """The game with one rule changed."""

    rule: str
    value: object
    ev: float
    change: float
    """What the player gains by it."""
    gain_per_hour: float | None = None


@dataclass(frozen=True, kw_only=True)
class Edge(Result):
    """The EV of one round, in bets, for a player who never insures. In Switch, for each bet."""

    strategy: str
    seen: str
    ev: float
    basic_ev: float | None
    """For a chart or `mimic`, the EV of basic strategy from the same shoe, if that has one."""
    differences: tuple[Difference, ...]
    """Where a chart or `mimic` departs from basic strategy, dearest first."""
    bet: float | None
    rounds_per_hour: float | None
    cost_per_hour: float | None
    """In money, if there is a `bet`. It is negative where the player has the edge."""
    shoe_ev: float | None
    """With a `bet`, the mean EV of the rounds up to the cut card; with `seen` cards, `ev`.
    Every cost per hour goes by it."""
    comparison: tuple[RuleChange, ...]

    def to_records(self) -> list[Figures]:
        """The comparison if there is one, else the differences, else one row of figures."""
        rows = [asdict(row) for row in self.comparison] or [asdict(row) for row in self.differences]
        return rows or super().to_records()


def played_game(rules: Rules, strategy: StrategyLike, gone: tuple[Card, ...] = ()) -> "PlayedGame":
    play = read_strategy(strategy, rules)

    from twentyone.exact.played_game import PlayedGame

    if isinstance(play, Chart):
        return PlayedGame(rules, play, gone, switching_for(rules, strategy))
    return PlayedGame(rules, None, gone)


def find_edge(
    rules: Rules,
    strategy: StrategyLike,
    gone: tuple[Card, ...],
    bet: float | None,
    pace: float,
    compare: bool,
) -> Edge:
    name, game, hourly = (
        strategy_name(strategy),
        played_game(rules, strategy, gone),
        bet and bet * rules.first_hands * pace,
    )
    ev, basic_ev, differences = game.ev, None, tuple[Difference, ...]()
    if game.chart and name != "basic":
        with suppress(EmptyShoeError):  # The shoe may last for this chart, and not for basic.
            basic_ev = played_game(rules, "basic", gone).ev
            differences = tuple(_differences(game, hourly))
    afresh = game.chart if game.chart and name not in NAMES else name
    return Edge(
        rules=rules,
        strategy=name,
        seen=spell_cards(gone, rules),
        ev=ev,
        basic_ev=basic_ev,
        differences=differences,
        bet=bet,
        rounds_per_hour=bet and pace,
        cost_per_hour=hourly and -game.shoe_ev * hourly,
        shoe_ev=bet and game.shoe_ev,
        comparison=tuple(_comparison(game, afresh, hourly)) if compare else (),
    )


def _differences(game: "PlayedGame", hourly: float | None) -> Iterator[Difference]:
    """`hourly` is the money bet in an hour."""
    through_shoe = game.cell_costs(through_shoe=True) if hourly else []
    shoe_costs = {(cell.row, cell.up): cell.cost for cell in through_shoe}
    for row, up, code, basic, cost in game.cell_costs():
        yield Difference(
            hand=str(row),
            up=up.column_name,
            code=code,
            basic=basic,
            cost=cost,
            cost_per_hour=hourly and shoe_costs.get((row, up), cost) * hourly,
        )


def _comparison(
    game: "PlayedGame", strategy: StrategyLike, hourly: float | None
) -> Iterator[RuleChange]:
    for rule, value, rules in game.other_rules():
        with suppress(EmptyShoeError):
            other = replace(played_game(rules, strategy, game.gone), like=game)
            yield RuleChange(
                rule=rule,
                value=value,
                ev=other.ev,
                change=other.ev - game.ev,
                gain_per_hour=hourly and (other.shoe_ev - game.shoe_ev) * hourly,
            )
