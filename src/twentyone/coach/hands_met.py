"""Every choice that a player of the chart meets, and how often: found by playing it out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from twentyone.coach.decision import Position
from twentyone.game.cards import ACE, HEARTS, SPADES, SUITS, VALUES
from twentyone.game.hand import Hand
from twentyone.game.payout import Played, suit_matters
from twentyone.game.plays import (
    ONLY_STAND,
    Action,
    asks_early_surrender,
    is_split_ace,
    legal_plays,
)
from twentyone.game.rules import Rules
from twentyone.strategy.chart import Chart

RAREST = 2e-7
"""A hand that comes less often than this, in a round, is left out."""

_Chances = Iterator[tuple[Played, float]]


def hands_met(rules: Rules, chart: Chart) -> dict[Position, float]:
    """The chances serve to weigh questions, so they overlook the peek, and resplits."""
    met: dict[Position, float] = {}
    for up, up_chance in _next_values(rules, ()):
        level = [
            (Played(Hand((value,))), up_chance * chance)
            for value, chance in _next_values(rules, (up,))
        ]
        while level:
            following = []
            for played, chance in _one_card_on(level, up, rules):
                hands = 2 if played.hand.from_split else 1
                legal = legal_plays(played.hand, up, rules, hands, played.doubles)
                if legal != ONLY_STAND:
                    position = Position.holding(played, up, legal, rules, hands)
                    met |= dict.fromkeys(_as_asked(position), chance)
                    play = chart.choose(played, up, legal, rules)
                    following += [(after, chance) for after in _drawing(played, play, rules)]
            level = following
    return met


def _one_card_on(level: list[tuple[Played, float]], up: int, rules: Rules) -> _Chances:
    """Hands of the same cards are merged, and keep an order in which they could have come."""
    chances: dict[object, float] = defaultdict(float)
    examples: dict[object, Played] = {}
    for played, chance in level:
        for value, share in _next_values(rules, (*played.hand.values, up)):
            hand = played.hand.plus(value)
            for suit, part in _suits(hand, rules).items():
                key = (
                    *sorted(hand.values),
                    hand.from_split,
                    is_split_ace(hand),
                    played.doubles,
                    played.free,
                    suit,
                )
                chances[key] += chance * share * part
                examples.setdefault(key, played._replace(hand=hand, suit=suit))
    return ((examples[key], chance) for key, chance in chances.items() if chance >= RAREST)


def _next_values(rules: Rules, out: tuple[int, ...]) -> list[tuple[int, float]]:
    left = rules.one_deck if rules.decks == "infinite" else rules.shoe_without(out)
    return [(value, left[value - ACE] / sum(left)) for value in VALUES if left[value - ACE]]


def _suits(hand: Hand, rules: Rules) -> dict[str, float]:
    """Hearts stand for any one suit but spades."""
    twins = rules.decks == 1 and len(set(hand.values)) == 1
    if twins or len(hand.values) != 2 or not suit_matters(hand, rules):
        return {"": 1.0}
    each = 1 / len(SUITS) ** 2
    return {"": 1 - len(SUITS) * each, HEARTS: (len(SUITS) - 1) * each, SPADES: each}


def _drawing(played: Played, play: Action, rules: Rules) -> tuple[Played, ...]:
    """The hands that take a card after that play."""
    if play is Action.SPLIT and not played.hand.from_split:
        return played.split(rules)
    if play is Action.DOUBLE:
        return (played.doubled(rules),)
    return (played,) if play is Action.HIT else ()


def _as_asked(position: Position) -> list[Position]:
    """Early surrender may be a question of its own, after which it is no longer on offer."""
    may_surrender = Action.SURRENDER in position.legal and not position.doubles
    if not (may_surrender and asks_early_surrender(position.up, position.rules)):
        return [position]
    first = frozenset({Action.SURRENDER, Action.DECLINE})
    return [replace(position, legal=legal) for legal in (first, position.legal - first)]
