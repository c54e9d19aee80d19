"""A side bet's odds, and what counting it wins. NumPy loads on the first call."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from twentyone.game.cards import ACE, UPCARDS, VALUES, Card, symbol
from twentyone.game.rules import Rules
from twentyone.game.side_bets import SideBet
from twentyone.strategy.count import Count, CountLike, read_count
from twentyone.strategy.tabular import Figures
from twentyone.study.result import Entry, FrozenDict, Result

if TYPE_CHECKING:
    from twentyone.exact.side_bets import Outcomes

PROPOSED = "proposed"
LOSS = "lose"
RAREST_ROW = 1e-6


@dataclass(frozen=True, kw_only=True)
class SideBetOutcome(Entry):
    """One way for the bet to end. Two wins that add are joined by " + "."""

    outcome: str
    pays: float
    """To 1, so -1 for a loss."""
    chance: float
    ev: float
    """Its share of the bet's EV."""


@dataclass(frozen=True, kw_only=True)
class SideBetAtCount(Entry):
    count: int
    frequency: float
    ev: float


@dataclass(frozen=True, kw_only=True)
class SideBetEdge(Result):
    """One side bet, per unit staked. From `count` on, figures are for whole shoes, counted."""

    name: str
    pays: FrozenDict[str, float]
    seen: str
    ev: float
    variance: float
    sd: float
    win_chance: float
    outcomes: tuple[SideBetOutcome, ...]
    count: str | None = None
    tags: FrozenDict[str, float] | None = None
    divided: bool | None = None
    """True for a true count. Unbalanced tags go by the running count, from `first_count`."""
    first_count: float | None = None
    effects_of_removal: FrozenDict[str, float] | None = None
    correlation: float | None = None
    proposed_tags: FrozenDict[str, float] | None = None
    trigger: int | None = None
    """The count from which to bet, or `None` if no count gives an edge."""
    frequency: float | None = None
    """The share of rounds at or above the trigger."""
    ev_when_bet: float | None = None
    win_per_100: float | None = None
    """Units won in 100 rounds dealt, by betting one from the trigger."""
    by_count: tuple[SideBetAtCount, ...] = ()

    def to_records(self) -> list[Figures]:
        """The counts if there are any, else the outcomes."""
        return [asdict(row) for row in self.by_count] or [asdict(row) for row in self.outcomes]


@dataclass(frozen=True, kw_only=True)
class SideBetRanking(Result):
    """Every side bet at its usual pays, the cheapest first."""

    seen: str
    bets: tuple[SideBetEdge, ...]

    def to_records(self) -> list[Figures]:
        return [bet._figures() for bet in self.bets]


def find_side_bet_edge(
    bet: SideBet, rules: Rules, gone: tuple[Card, ...], count: CountLike | None
) -> SideBetEdge:
    from twentyone.exact.side_bets import chances, full_stock, mean_net

    bet.require_suits(gone)
    stock = full_stock(rules)
    for card in sorted(gone, key=lambda card: not card.suit):
        stock = stock.without(card)
    by_outcomes = chances(bet, rules, stock)
    ev, rows = mean_net(bet, by_outcomes), _rows(bet, by_outcomes)
    variance = sum(row.chance * (row.pays - ev) ** 2 for row in rows)
    return SideBetEdge(
        rules=rules,
        name=bet.name,
        pays=FrozenDict((outcome, float(pay)) for outcome, pay in bet.pays),
        seen=" ".join(map(str, gone)),
        ev=ev,
        variance=variance,
        sd=variance**0.5,
        win_chance=sum(row.chance for row in rows if row.outcome != LOSS),
        outcomes=rows,
        **({} if count is None else _counted(bet, rules, count)),
    )


def _rows(bet: SideBet, by_outcomes: dict["Outcomes", float]) -> tuple[SideBetOutcome, ...]:
    """In the pay table's order, double wins first, with the outcomes that this shoe cannot make."""
    names = [name for name, _ in bet.pays]
    merged: dict[Outcomes, float] = dict.fromkeys([(), *zip(names)], 0.0)
    for outcomes, chance in by_outcomes.items():
        key = tuple(sorted(outcomes, key=names.index))
        merged[key] = merged.get(key, 0.0) + chance
    return tuple(
        SideBetOutcome(
            outcome=" + ".join(key) or LOSS,
            pays=float(bet.net(key)),
            chance=merged[key],
            ev=merged[key] * bet.net(key),
        )
        for key in sorted(merged, key=lambda key: (-len(key), list(map(names.index, key))))
    )


def asks_for_proposed(source: object) -> bool:
    return isinstance(source, str) and source.strip().lower() in (PROPOSED, "propose", "best")


def _counted(bet: SideBet, rules: Rules, source: CountLike) -> dict[str, Any]:
    from twentyone.exact import side_bet_counts as counting

    effects = counting.effects_of_removal(bet, rules)
    proposed = counting.proposed_count(effects, rules)
    figures = {
        "effects_of_removal": FrozenDict((symbol(up), effects[up - ACE]) for up in UPCARDS),
        "proposed_tags": proposed and _tags(proposed),
        "frequency": 0.0,
        "win_per_100": 0.0,
    }
    count = proposed if asks_for_proposed(source) else read_count(source)
    if count is None:
        return figures | {"count": PROPOSED}
    count = count.for_rules(rules)
    rows = counting.by_count(bet, rules, count)
    if trigger := counting.best_trigger(rows, RAREST_ROW):
        figures |= {
            "trigger": trigger.at,
            "frequency": trigger.frequency,
            "ev_when_bet": trigger.ev,
            "win_per_100": 100 * trigger.frequency * trigger.ev,
        }
    tags = [float(count.tag(value)) for value in VALUES]
    shown = (row for row in rows if row.frequency >= RAREST_ROW)
    return figures | {
        "count": count.name,
        "tags": _tags(count),
        "divided": count.by_true,
        "first_count": float(count.start(rules.finite_decks("counting"))),
        "correlation": counting.correlation(tags, effects, rules),
        "by_count": tuple(SideBetAtCount(count=at, frequency=f, ev=ev) for at, f, ev in shown),
    }


def _tags(count: Count) -> FrozenDict[str, float]:
    return FrozenDict((symbol(up), float(count.tag(up))) for up in UPCARDS)
