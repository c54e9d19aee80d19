"""A chart's cells explained, each by a hand that plays by it. Calls load NumPy."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, permutations, product
from math import factorial, prod
from operator import le
from typing import NamedTuple

from twentyone.coach.decision import Evaluation, Position, TargetStrategy
from twentyone.coach.judge import evaluate
from twentyone.coach.reasons import Reason, reason_for
from twentyone.game.cards import ACE, HEARTS, SPADES, TEN, VALUES, composition
from twentyone.game.hand import TWENTY_ONE, Hand, is_pair, total
from twentyone.game.payout import Played
from twentyone.game.plays import Action, asks_early_surrender, is_finished, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown, columns, in_column_of
from twentyone.strategy.chart import play_for
from twentyone.strategy.rows import Row, row_for, unsplit_row
from twentyone.study.chart import ChartCell, chart_for

_EARLY = frozenset({Action.SURRENDER, Action.DECLINE})


class CellExplanation(NamedTuple):
    """The EVs are the row's averages, the highest first. Those of one mapping compare."""

    reason: Reason
    early_surrender_ev: dict[Action, float]
    """Of surrendering and of playing on, where that is a question of its own."""
    ev: dict[Action, float]


def explain_cell(rules: Rules, row: Row, up: Shown, code: str | None) -> CellExplanation | None:
    """The case for basic strategy against the play of `code`, or else against the most tempting.

    A row that these rules do not tell apart is explained by the one that its hands play by.
    """
    from twentyone.exact.basic import basic_cells

    rows = (*row.broader(), unsplit_row(row, rules)) if row.kind == "pair" else row.broader()
    row = next((one for one in rows if _examples(rules, one)), row)
    cell, evaluation = basic_cells(rules).get((row, up)), _evaluation(rules, row, up)
    if not (cell and evaluation):
        return None
    ev = dict(sorted(cell.ev.items(), key=lambda play: -play[1]))
    early = {play: ev.pop(play) for play in list(ev) if play in _EARLY and set(cell.ev) >= _EARLY}
    instead_of = play_for(code, evaluation.position.plays, rules) if code else None
    return CellExplanation(reason_for(evaluation, instead_of), early, ev)


def chart_reasons(rules: Rules) -> dict[ChartCell, Reason]:
    """The reason for each cell of basic strategy that has a choice."""
    cells = product(chart_for(rules).rows, columns(rules))
    return {cell: reason_for(found) for cell in cells if (found := _evaluation(rules, *cell))}


def _evaluation(rules: Rules, row: Row, column: Shown) -> Evaluation | None:
    """Of the likeliest hand of the row that is no exception to it, or else of the likeliest.

    Where the dealer shows two cards, the exception may lie in hers.
    """
    likeliest = None
    for up, played in product(
        dict.fromkeys((column, *in_column_of(column))), _examples(rules, row)
    ):
        if not in_the_shoe((*played.hand.values, *up.values), rules):
            continue
        positions = _questions(rules, played, row, up)
        if positions[0].foregone:  # The round ends there, unless the hand surrenders first.
            positions = positions[:-1]
        if not positions:
            return None
        for position in positions:
            evaluation = evaluate(position, TargetStrategy())
            if evaluation.best is not Action.DECLINE:
                break
        if not evaluation.better:
            return evaluation
        likeliest = likeliest or evaluation
    return likeliest


@lru_cache(maxsize=1024)
def _examples(rules: Rules, row: Row) -> tuple[Played, ...]:
    """The shortest hands that play by the row and have a choice, the likeliest first."""
    fewest = row.cards or 2 + row.doubles
    for size in (fewest, fewest + 1):
        found = [played for played in _hands(rules, row, size) if _plays_by(played, row, rules)]
        if found:
            return tuple(sorted(found, key=lambda played: _rarity(played, rules)))
    return ()


def _hands(rules: Rules, row: Row, size: int) -> Iterator[Played]:
    suit = {"": "", "suited": HEARTS, "spades": SPADES}[row.suit]
    from_split = row.free and not row.doubles
    for values in _sets_of(size):
        if row.kind != "pair" and total(Hand(values), rules) != row.number:
            continue
        if row.doubles:
            values = min(permutations(values), key=lambda order: _distance_from_11(order, rules))
        elif size > 2:  # As they could have been drawn.
            values = tuple(sorted(values))
        elif from_split:  # Neither tens nor aces are split to a free hand that may draw.
            values = tuple(sorted(values, key=lambda value: value in (ACE, TEN)))
        yield Played(Hand(values, from_split), row.doubles, False, from_split, int(row.free), suit)


@lru_cache(maxsize=8)
def _sets_of(size: int) -> list[tuple[int, ...]]:
    """In the order that players say them: aces first, and then from the highest down."""
    order = sorted(VALUES, key=lambda value: (value != ACE, -value))
    return [
        cards for cards in combinations_with_replacement(order, size) if sum(cards) <= TWENTY_ONE
    ]


def _plays_by(played: Played, row: Row, rules: Rules) -> bool:
    """Whether a player can come to hold the hand, and then goes by the row."""
    values = played.hand.values
    lowest_first = tuple(sorted(values))
    if any(is_finished(Hand(lowest_first[:size]), rules) for size in range(2, len(values))):
        return False
    legal = _questions(rules, played, row, Shown.of(TEN))[-1].legal
    return len(legal) > 1 and row_for(played, legal, rules) == row and in_the_shoe(values, rules)


def in_the_shoe(values: tuple[int, ...], rules: Rules) -> bool:
    return rules.decks == "infinite" or all(map(le, composition(values), rules.shoe_without()))


def _questions(rules: Rules, played: Played, row: Row, up: Shown) -> list[Position]:
    """Early surrender where it is asked first, and then the hand's play.

    A pair goes by a total's row only where it may not be split.
    """
    hands = 2 if played.hand.from_split else 1
    legal = legal_plays(played.hand, up, rules, hands, played.doubles)
    if row.kind != "pair":
        legal -= {Action.SPLIT}
    early = Action.SURRENDER in legal and not played.doubles and asks_early_surrender(up, rules)
    choices = [_EARLY, legal - _EARLY] if early else [legal]
    return [Position.holding(played, up, one, rules, hands) for one in choices]


def _distance_from_11(values: tuple[int, ...], rules: Rules) -> int:
    """Of the first two cards: the nearer, the likelier that they were doubled."""
    return abs(total(Hand(values[:2]), rules) - 11)


def _rarity(played: Played, rules: Rules) -> tuple[int, int, float]:
    values = played.hand.values
    orders = factorial(len(values)) / prod(map(factorial, Counter(values).values()))
    unusual = _distance_from_11(values, rules) if played.doubles else is_pair(played.hand)
    return (
        unusual,
        values.count(ACE) * (len(values) > 2),
        -orders * prod(rules.one_deck[value - ACE] for value in values),
    )
