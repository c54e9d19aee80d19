"""The text forms that the record keeps rules, seats and strategies in: part of its format."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from fractions import Fraction
from functools import lru_cache
from typing import Any

from twentyone.coach.decision import TargetStrategy
from twentyone.game.errors import RulesError
from twentyone.game.plays import Action
from twentyone.game.rules import FIELDS, Rules
from twentyone.game.seats import Seat, Wager
from twentyone.game.shown import Shown, in_column_of
from twentyone.game.side_bets import read_side_bet
from twentyone.strategy.count import Count
from twentyone.strategy.indices import Index, Indices
from twentyone.strategy.rows import ROW_NAMED, Row
from twentyone.text.errors import InputError, quoted
from twentyone.text.numbers import number

FORMER_PENETRATION = 0.75
"""Earlier versions dealt this deep by default, whatever the number of decks."""


class UnknownToThisVersionError(Exception):
    """Something well formed, which only a later version can have written."""


def words(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def load_actions(text: str) -> tuple[Action, ...]:
    return tuple(map(Action, text.split()))


@lru_cache
def dump_rules(rules: Rules) -> str:
    return json.dumps(asdict(rules))


@lru_cache
def load_rules(text: str) -> Rules:
    """A rule that came after the text was written has its default."""
    fields = dict(json.loads(text))
    if unknown := fields.keys() - FIELDS.keys():
        raise UnknownToThisVersionError(f"it has the rule {quoted(min(unknown))}")
    with _refused_as_newer():
        rules = Rules(**fields)
    usual = rules.at_usual_penetration()
    return usual if usual == rules else rules  # The usual depth goes on following the decks.


def game_of(rules: Rules) -> Rules:
    """The game that play under these rules is listed under."""
    return rules.at_usual_penetration() if rules.penetration == FORMER_PENETRATION else rules


def dump_seats(seats: Iterable[Seat]) -> str:
    return json.dumps(list(map(_seat_fields, seats)))


@lru_cache
def load_seats(text: str, rules: Rules) -> tuple[Seat, ...]:
    def wager(name: str, stake: str, pays: dict[str, str]) -> Wager:
        exact = {outcome: Fraction(pay) for outcome, pay in pays.items()}
        with _refused_as_newer():
            return Wager(read_side_bet(name, rules, exact), Fraction(stake))

    return tuple(
        Seat(
            Fraction(seat["bet"]),
            tuple(wager(**fields) for fields in seat.get("side_bets", ())),
            seat.get("own", True),
        )
        for seat in map(dict, json.loads(text))
    )


@lru_cache
def dump_target(target: TargetStrategy) -> str:
    fields: dict[str, Any] = {"basis": target.basis}
    if target.basis == "count":
        fields |= asdict(target.count)
        del fields["deck"]  # That follows from the rules.
        if (indices := target.indices) is not None:
            fields["insurance"] = indices.insurance
            fields["indices"] = [
                [str(play.hand), shown_number(play.up), play.action, play.index, play.below]
                for play in indices.plays
            ]
    return json.dumps(fields, default=str)


@lru_cache
def load_target(text: str) -> TargetStrategy:
    fields = dict(json.loads(text))
    basis, plays, insurance = (fields.pop(key, None) for key in ("basis", "indices", "insurance"))
    if not fields:
        with _refused_as_newer():
            return TargetStrategy(basis)
    indices = None if plays is None else Indices(tuple(map(_index, plays)), insurance)
    fields["ace_points"] = Fraction(fields.get("ace_points", 0))
    return TargetStrategy(basis, Count(**fields), indices)


def _index(fields: list[Any]) -> Index:
    *row, up, action, index, below = fields
    hand = Row(*row) if row[1:] else ROW_NAMED[row[0]]  # Format 1 gave its kind and its number.
    return Index(hand, load_shown(up), Action(action), index, Action(below) if below else None)


def _seat_fields(seat: Seat) -> dict[str, Any]:
    fields: dict[str, Any] = {"bet": str(number("bet", seat.bet))}
    if not seat.own:
        fields["own"] = False
    if seat.side_bets:
        fields["side_bets"] = [
            {
                "name": side_bet.name,
                "stake": str(number("a side bet", stake)),
                "pays": {outcome: str(pay) for outcome, pay in side_bet.pays},
            }
            for side_bet, stake in seat.side_bets
        ]
    return fields


@contextmanager
def _refused_as_newer() -> Iterator[None]:
    try:
        yield
    except (RulesError, InputError) as error:
        raise UnknownToThisVersionError(f"here, {error}") from None


def shown_number(up: Shown) -> int:
    """The upcard's value or 0, plus 100 times that of a hole card that is seen."""
    return sum(value * 100**place for place, value in enumerate(up.values))


def numbers_in_column(number: int) -> list[int]:
    """Those of all the cards that share a chart's column with these."""
    return [shown_number(other) for other in in_column_of(load_shown(number))]


def load_shown(number: int) -> Shown:
    return Shown(tuple(filter(None, reversed(divmod(number, 100)))))
