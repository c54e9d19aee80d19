"""Questions on index plays. Each has one right play, and the count decides which.

An index is for a total, but the coach prices the very cards. Ten-six in two decks does better to
hit a ten well above the index of 16. So an index is asked with a hand, and at counts, for which
the exact figures agree with it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from statistics import NormalDist, fmean
from typing import NamedTuple

from twentyone.coach import judge
from twentyone.coach.decision import Evaluation, Position, TargetStrategy
from twentyone.coach.flashcards import MOST_EXAMPLES, Flashcard, insurance_met, kind_of
from twentyone.coach.positions_met import positions_met
from twentyone.coach.typical import typical_shoe
from twentyone.game.cards import ACE, VALUES
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.strategy.count import Count
from twentyone.study.chart import chart_for

COUNTS_ON_A_SIDE = 3
FARTHEST_COUNT = 8
"""From the index."""
_UNSEEN_SHARES = (0.5, 0.65, 0.8, 0.4)
"""Half a shoe if possible, but half of one deck gives only even true counts."""
_FEWEST_SEEN = 6


class Sides(NamedTuple):
    """One hand at counts under an index, and from the index up. The nearest come first."""

    below: tuple[Evaluation, ...]
    above: tuple[Evaluation, ...]


def index_cards(rules: Rules, target: TargetStrategy) -> tuple[Flashcard, ...]:
    """A card for each index that changes a play under these rules."""
    indices, chart = judge.indices_for(target, rules), chart_for(rules)
    count = target.count.for_rules(rules)
    met = defaultdict[tuple[str, Shown], list[tuple[Position, float]]](list)
    for position, chance in positions_met(rules, chart).items():
        met[position.place].append((position, chance))

    def plays(hand: Position, index: int) -> frozenset[Action]:
        return frozenset(indices.answer(hand.view, at, chart.choose) for at in (index - 1, index))

    def card(index: int, play: Action, met: list[tuple[Position, float]]) -> Flashcard | None:
        turning = (h for h in _commonest(met, play) if plays(h, index) > {play})
        if not (hands := list(islice(turning, MOST_EXAMPLES))):
            return None
        spread = _count_spread(count, rules, _unseen_sizes(index, count, rules)[0])
        near = spread.cdf(index + COUNTS_ON_A_SIDE) - spread.cdf(index - COUNTS_ON_A_SIDE)
        first, chance = hands[0], near * sum(chance for _, chance in met)
        place = *first.place, str(play), kind_of(first)
        examples = dict.fromkeys(hands, 1)
        return Flashcard(*place, examples, plays(first, index), chance, target=target, index=index)

    cards = [card(i.index, i.question, met[str(i.hand), i.up]) for i in indices.plays]
    if indices.insurance is not None:
        cards.append(card(indices.insurance, Action.INSURE, insurance_met(rules)))
    return tuple(filter(None, cards))


def sides_of(card: Flashcard) -> Sides | None:
    """With the commonest hand that turns nearest to the index. `None` if no hand turns near it."""
    assert card.index is not None
    return _sides(tuple(card.examples), card.target, card.index)


@lru_cache(maxsize=512)
def _sides(hands: tuple[Position, ...], target: TargetStrategy, index: int) -> Sides | None:
    below, above = (
        range(index - 1, index - 1 - FARTHEST_COUNT, -1),
        range(index, index + FARTHEST_COUNT),
    )
    best, narrowest = None, 2 * FARTHEST_COUNT
    for hand in hands:
        low, high = (next(_agreeing(hand, target, index, side), None) for side in (below, above))
        if low and high and high[0] - low[0] < narrowest:
            best, narrowest = hand, high[0] - low[0]
        if narrowest == 1:
            break
    if best is None:
        return None
    sides = (
        islice(_agreeing(best, target, index, side), COUNTS_ON_A_SIDE) for side in (below, above)
    )
    return Sides(*(tuple(evaluation for _, evaluation in side) for side in sides))


def _commonest(met: Iterable[tuple[Position, float]], play: Action) -> Iterator[Position]:
    """The hands that may make the play, and each again with surrender set aside."""
    for hand, _ in sorted(met, key=lambda entry: -entry[1]):
        if play in hand.legal:
            yield from dict.fromkeys([hand, replace(hand, legal=hand.legal - {Action.SURRENDER})])


def _agreeing(
    hand: Position, target: TargetStrategy, index: int, side: range
) -> Iterator[tuple[int, Evaluation]]:
    """The counts of one side of the index at which that side's play, and no other, is right."""
    rules = hand.rules
    count, chart = target.count.for_rules(rules), chart_for(rules)
    play = judge.indices_for(target, rules).answer(hand.view, side[0], chart.choose)
    for true in side:
        for size in _unseen_sizes(index, count, rules):
            if position := _at_count(hand, count, true, size):
                evaluation = judge.evaluate(position, target)
                if list(filter(evaluation.allows, evaluation.ev)) == [play]:
                    yield true, evaluation
                    break


def _at_count(hand: Position, count: Count, true: int, size: int) -> Position | None:
    """With a typical shoe of that size and count, if there is one."""
    floored = count.by_true and count.count_rounding == "floor"
    middle = true + Fraction(1, 2) if floored else true
    running = Fraction(int(middle * count.divisor(size) * count.scale // 1), count.scale)
    if count.red_sevens:
        running = Fraction(int(running))
    if count.true(running, size) != true:
        return None
    pool = hand.rules.shoe_without(hand.showing)
    unseen = typical_shoe(count, pool, min(size, sum(pool)), count.pivot - running)
    reachable = sum(unseen) == size and abs(count.pivot - count.sum_of(unseen) - running) < 1
    return replace(hand, unseen=unseen, running=running) if reachable else None


@lru_cache(maxsize=256)
def _unseen_sizes(index: int, count: Count, rules: Rules) -> tuple[int, ...]:
    """A running count means more as the shoe shrinks, so it is asked where its index is met."""
    cards = sum(rules.shoe_without())
    sizes = range(cards - rules.cut, cards - _FEWEST_SEEN, rules.deck_size // 4)
    chances = [_count_spread(count, rules, size).pdf(index) for size in sizes]
    if count.by_true or not any(chances):
        return tuple(round(share * cards) for share in _UNSEEN_SHARES)
    usual = fmean(sizes, chances)
    return tuple(min(round(usual * part), cards - _FEWEST_SEEN) for part in (1, 0.85, 1.15))


@lru_cache(maxsize=256)
def _count_spread(count: Count, rules: Rules, unseen: int) -> NormalDist:
    """How the count varies with that many cards unseen: a sum drawn without replacement."""
    shoe = rules.shoe_without()
    cards = sum(shoe)
    mean = count.sum_of(shoe) / cards
    squares = sum(shoe[value - ACE] * (count.tag(value) - mean) ** 2 for value in VALUES)
    variance = squares / cards * unseen * (cards - unseen) / (cards - 1)
    running = NormalDist(float(count.pivot - mean * unseen), float(variance) ** 0.5)
    return running / float(count.divisor(unseen))
