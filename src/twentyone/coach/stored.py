"""The text forms that the record keeps rules and decisions in. They are part of its format."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from fractions import Fraction
from functools import lru_cache
from typing import Any

from twentyone.coach.decision import Decision, Position, Standard
from twentyone.game.cards import parse_values
from twentyone.game.hand import Hand
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.strategy.chart import Row
from twentyone.strategy.count import Count
from twentyone.strategy.indices import Index, Indices


def words(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def load_actions(text: str) -> tuple[Action, ...]:
    return tuple(map(Action, text.split()))


@lru_cache
def dump_rules(rules: Rules) -> str:
    return json.dumps(asdict(rules))


@lru_cache
def load_rules(text: str) -> Rules:
    return Rules(**json.loads(text))


@lru_cache
def dump_standard(standard: Standard) -> str:
    if standard.basis != "count":
        return json.dumps({"basis": standard.basis})
    count, indices = standard.count, standard.indices or Indices()
    return json.dumps(
        {
            "basis": standard.basis,
            "tags": [str(tag) for tag in count.tags],
            "deck_rounding": count.deck_rounding,
            "count_rounding": count.count_rounding,
            "insurance": indices.insurance,
            "indices": [
                [*play.hand, play.up, play.action, play.index, play.below] for play in indices.plays
            ],
        }
    )


@lru_cache
def load_standard(text: str) -> Standard:
    fields = json.loads(text)
    if fields["basis"] != "count":
        return Standard(fields["basis"])
    tags = tuple(map(Fraction, fields["tags"]))
    plays = tuple(
        Index(Row(kind, number), up, Action(action), index, Action(below) if below else None)
        for kind, number, up, action, index, below in fields["indices"]
    )
    count = Count(tags, fields["deck_rounding"], fields["count_rounding"])
    return Standard("count", count, Indices(plays, fields["insurance"]))


def load_decision(row: tuple[Any, ...]) -> Decision:
    round_id, turn, rules, hand, up, legal, hands, unseen, standard, action, bet = row
    position = Position(
        load_rules(rules),
        Hand(parse_values(hand), from_split=hands > 1),
        up,
        frozenset(load_actions(legal)),
        hands,
        tuple(map(int, unseen.split())) if unseen else None,
    )
    return Decision(
        round_id, turn, position, load_standard(standard), Action(action), Fraction(str(bet))
    )
