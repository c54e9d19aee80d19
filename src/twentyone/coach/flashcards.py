"""The plays that drills ask about. Making them loads NumPy, so it is done in a worker."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import nlargest
from math import prod
from typing import Literal, get_args

from twentyone.coach import judge
from twentyone.coach.cells import in_the_shoe
from twentyone.coach.decision import SWITCH, Decision, Position, TargetStrategy
from twentyone.coach.memory import Item
from twentyone.coach.positions_met import positions_met
from twentyone.game.cards import ACE, TEN
from twentyone.game.hand import Hand, is_bust
from twentyone.game.plays import (
    SWITCH_OR_KEEP,
    Action,
    allows_surrender,
    asks_early_surrender,
    offers_insurance,
)
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown, columns, every_shown, in_column_of
from twentyone.strategy.chart import Chart, mimic
from twentyone.strategy.player import answer
from twentyone.study.chart import chart_for

HandKind = Literal[
    "hard", "soft", "pair", "long", "doubled", "free", "split", "insurance", "switch"
]
HAND_KINDS: tuple[HandKind, ...] = get_args(HandKind)

MOST_EXAMPLES = 8
RAREST_TOPIC = 5e-6
"""A play that comes less often than this, in a round, is not worth learning."""
USUAL_CHANCE = 0.01
"""Of a common cell, in a round."""
USUAL_GAIN = 0.1
"""Of the right answer about a switch, in bets."""
BY_THE_CHART = TargetStrategy()
_INSURANCE_HAND = Hand((TEN, 8))


@dataclass(frozen=True)
class Flashcard:
    """One thing to learn: any of `examples` asks it, each as often as its weight.

    `answers` are the plays that `target` asks for. The `aspect` tells apart the cards of one cell.
    A card with an `index` has hands for examples, and `index_cards` finds their shoes. One about
    switching may have none, as `switch_deals` deals them afresh. `up` is a chart's column.
    """

    cell: str
    up: Shown
    aspect: str
    kind: HandKind
    examples: Mapping[Position, float]
    answers: frozenset[Action]
    chance: float
    cost: float = 0.0
    obvious: bool = False
    target: TargetStrategy = BY_THE_CHART
    index: int | None = None

    def item(self, topic: str) -> Item:
        return Item(topic, self.chance, self.cost, self.obvious)


@lru_cache(maxsize=16)
def chart_cards(rules: Rules) -> tuple[Flashcard, ...]:
    """A card for each cell of the chart, and another where it is also met with a longer hand."""
    chart = chart_for(rules)
    groups = defaultdict[tuple[str, Shown, bool], dict[Position, float]](dict)
    for position, chance in positions_met(rules, chart).items():
        if not position.foregone:
            groups[(*position.place, len(position.hand.values) > 2)][position] = chance
    cards = [
        _chart_card(group, chart)
        for group in groups.values()
        if sum(group.values()) >= RAREST_TOPIC
    ]
    for position, chance in insurance_met(rules):
        right = frozenset({judge.evaluate(position, BY_THE_CHART).best})
        cards.append(Flashcard(*position.place, "", "insurance", {position: 1}, right, chance))
    for up in columns(rules) if rules.switch else ():
        chance = sum(_chance_of(shown, rules) for shown in in_column_of(up))
        cards.append(Flashcard(SWITCH, up, "", "switch", {}, SWITCH_OR_KEEP, chance, USUAL_GAIN))
    return tuple(cards)


def habit_card(mistakes: Sequence[Decision], advice: Action) -> Flashcard:
    """The very hands of some mistakes in one cell, judged as they were then.

    Where no shoe comes into it, the cell's other hands join them if the same advice holds.
    """
    latest, target, wrong = mistakes[0].position, mistakes[0].target, mistakes[0].action

    def bears_it_out(hand: Position) -> bool:
        evaluation = judge.evaluate(hand, target)
        return evaluation.best is advice and wrong in hand.legal and not evaluation.allows(wrong)

    hands = [mistake.position for mistake in mistakes]
    for card in () if target.watches_the_shoe else chart_cards(latest.rules):
        if (card.cell, card.up) == latest.place:
            hands += card.examples
    examples = dict.fromkeys(filter(bears_it_out, hands), 1) or {latest: 1}
    aspect = _aspect(latest) if target.basis == "basic" else target.basis
    place = *latest.place, aspect, kind_of(latest)
    return Flashcard(*place, examples, frozenset({advice}), USUAL_CHANCE, target=target)


def kind_of(position: Position) -> HandKind:
    if not position.charted:
        return "switch" if position.about_switch else "insurance"
    if position.doubles or position.free:
        return "doubled" if position.doubles else "free"
    if len(position.hand.values) > 2:
        return "long"
    return "split" if position.hand.from_split else position.row.kind


def _aspect(position: Position) -> str:
    return "long" if len(position.hand.values) > 2 else ""


def _chart_card(group: dict[Position, float], chart: Chart) -> Flashcard:
    from twentyone.exact.basic import basic_cells

    unsplit = [position for position in group if not position.hand.from_split]
    examples = nlargest(MOST_EXAMPLES, unsplit or group, group.__getitem__)
    first = examples[0]
    answers = frozenset(_charts_answer(position, chart) for position in examples)
    cell = basic_cells(first.rules).get((first.row, first.up.column))
    evs = nlargest(2, (ev for play, ev in cell.ev.items() if play in first.legal)) if cell else []
    return Flashcard(
        *first.place,
        _aspect(first),
        kind_of(first),
        {_shown_otherwise(position): group[position] for position in examples},
        answers,
        sum(chance for position, chance in group.items() if Action.DECLINE not in position.legal),
        evs[0] - evs[-1] if evs else 0.0,
        _is_obvious(first, chart),
    )


def _charts_answer(position: Position, chart: Chart) -> Action:
    """A view takes long to make, and only the question of early surrender needs one."""
    if Action.DECLINE in position.legal:
        return answer(position.view, chart.choose)
    return chart.choose(position.played, position.up, position.legal, position.rules)


def _shown_otherwise(position: Position) -> Position:
    """With some other two cards of the dealer's total, so that a drill shows it in many ways."""
    if len(position.up.values) < 2:
        return position
    ways = _played_alike(position.rules, position.up)
    other = replace(position, up=ways[prod(position.hand.values) % len(ways)])
    return other if in_the_shoe(other.showing, position.rules) else position


@lru_cache(maxsize=64)
def _played_alike(rules: Rules, own: Shown) -> tuple[Shown, ...]:
    def surrender(up: Shown) -> tuple[bool, bool]:
        return allows_surrender(up, rules), asks_early_surrender(up, rules)

    return tuple(up for up in in_column_of(own) if surrender(up) == surrender(own))


def _is_obvious(position: Position, chart: Chart) -> bool:
    """Whether anyone would find the play: it is the dealer's own, and right nearly everywhere.

    It must hold against all columns but one. To hit is obvious only on a low hard total.
    """
    played, plays, rules = position.played, position.plays, position.rules
    instinct = _dealers_chart(rules).choose(played, position.up, plays, rules)
    low = position.row.kind == "hard" and not is_bust(position.hand.plus(TEN), rules)
    undoubled = _dealers_chart(rules).choose(position.hand, position.up, frozenset(Action), rules)
    if (instinct is Action.HIT and not low) or (position.doubles and undoubled is Action.HIT):
        return False
    misses = [up for up in chart.columns if chart.choose(played, up, plays, rules) is not instinct]
    return len(misses) <= 1 and position.up.column not in misses


_dealers_chart = lru_cache(maxsize=8)(mimic)


def insurance_met(rules: Rules) -> list[tuple[Position, float]]:
    legal = frozenset({Action.INSURE, Action.DECLINE})
    return [
        (Position(rules, _INSURANCE_HAND, up, legal), _chance_of(up, rules))
        for up in every_shown(rules)
        if offers_insurance(up, rules)
    ]


def _chance_of(up: Shown, rules: Rules) -> float:
    return prod(rules.one_deck[value - ACE] / rules.deck_size for value in up.values)
