"""What each play of each row is worth at each count, in one column of a chart."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.analysis import dealings, first_hands, full_column, full_shoe
from twentyone.exact.column import Column, best_column, chart_column
from twentyone.exact.counted_shoes import COUNTS, CountedShoes
from twentyone.exact.dealing import Dealing
from twentyone.exact.hands import HELD, LENGTHS, number_of
from twentyone.exact.hands_met import HandsOnLadder, hands_met
from twentyone.exact.kernel import STAND
from twentyone.exact.ladder import PLACES, Ladder
from twentyone.exact.switching import played_chances
from twentyone.exact.tables import FIRST_PLAYS, in_order
from twentyone.game.cards import VALUES, Composition, composition
from twentyone.game.hand import Hand, is_blackjack
from twentyone.game.payout import insurance_net
from twentyone.game.plays import Action, offers_insurance
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.risk.tally import Floats
from twentyone.strategy.chart import Chart
from twentyone.strategy.rows import Row, row_for

INSURANCE = Row("hard", 0)
"""Stands for that question among the rows."""

Worth = dict[Action, Floats]
"""For hands with the same legal plays, what each play adds to a round's EV at each of `COUNTS`."""

_RAREST_HAND = 1e-7

_PLACES = {Action.INSURE: 0} | {play: place for place, play in enumerate(FIRST_PLAYS)}

_Question = tuple[Row, tuple[Action, ...]]
"""A row and its legal plays."""


class _Hands(NamedTuple):
    questions: list[_Question]
    numbers: NDArray[np.intp]
    evs: Floats
    """By hand, play's place and tilted shoe: the EV, times the chance of the hand."""


def mean_dealings(rules: Rules) -> Iterator[Dealing]:
    """One for all that a chart plays alike against: from the mean of the shoes that they leave."""
    alike: dict[Shown, list[Dealing]] = defaultdict(list)
    for dealing in dealings(rules, full_shoe(rules)):
        if not is_blackjack(Hand(dealing.up.values), rules):
            alike[dealing.tables.charted_as[dealing.up]].append(dealing)
    for up, each in alike.items():
        chances = [one.up_chance for one in each]
        rest = np.average([one.counts for one in each], axis=0, weights=chances)
        mean = _dealing(rules, rest, up) if each[1:] else each[0]
        mean.up_chance = sum(chances)
        yield mean


def _dealing(rules: Rules, rest: Floats, up: Shown) -> Dealing:
    """The solver's sums hold as well for fractions of a card."""
    return Dealing(rules, cast(Composition, tuple((rest + composition(up.values)).tolist())), up)


def _column(rules: Rules, rest: Floats, up: Shown) -> Column:
    is_full = np.array_equal(rest, rules.shoe_without(up.values))
    return full_column(rules, up) if is_full else best_column(_dealing(rules, rest, up))


def worths_by_row(dealt: Dealing, chart: Chart, shoes: CountedShoes) -> dict[Row, list[Worth]]:
    """For the hands that the chart leads to. Those doubled twice are too rare to have indices."""
    rules, up, rest = dealt.rules, dealt.up, np.array(dealt.counts, np.float64)
    tilted = shoes.tilted(rest)
    columns = [_column(rules, shoe, up) for shoe in tilted]
    unsplit, *free = hands_met(chart_column(dealt, chart))
    parts = [_first_hands(dealt, columns, tilted), _longer(unsplit, columns)]
    for met in free:
        parts += [_split_hands(met, columns, tilted), _longer(met, columns)]
    # With the hole card in sight, insurance needs no count.
    if offers_insurance(up, rules) and rules.dealer_shows == 1:
        parts.append(_insurance(dealt, tilted))

    questions: dict[_Question, int] = {}
    asked = [questions.setdefault(one, len(questions)) for part in parts for one in part.questions]
    numbers = np.concatenate([part.numbers for part in parts])
    evs = np.concatenate([part.evs for part in parts])
    worths = _by_count(np.array(asked), numbers, evs, dealt, shoes)
    cells: dict[Row, list[Worth]] = defaultdict(list)
    for (row, plays), worth in zip(questions, worths, strict=True):
        if row.doubles < 2 and len(plays) > (row != INSURANCE):
            cells[row].append({play: worth[_PLACES[play]] for play in plays})
    return cells


def _by_count(
    asked: NDArray[np.intp],
    numbers: NDArray[np.intp],
    evs: Floats,
    dealt: Dealing,
    shoes: CountedShoes,
) -> Floats:
    """[question, play's place, count]: the sums of the hands' EVs, shared among the counts."""
    rest = np.array(dealt.counts, np.float64)
    tilted, shown_tags = shoes.tilted(rest), shoes.tags_gone(rest)
    curve = cache(lambda first, stop: shoes.onto_grid(tilted[first:stop], shown_tags))
    # Hands that are alike to the count and the tilted shoes share their weights. Those that are
    # asked the same question too are added up first.
    keys = np.array([asked, LENGTHS[numbers], HELD[numbers] @ shoes.tags, *_able(tilted, numbers)])
    order = np.lexsort(keys)
    starts = _changes(keys[:, order])
    sums, kept = np.add.reduceat(evs[order], starts), order[starts]
    worths = np.zeros((asked.max() + 1, len(FIRST_PLAYS), len(COUNTS)))
    for start, end in pairwise([*_changes(keys[1:, kept]), len(kept)]):
        size, tags, first, stop = keys[1:, kept[start]].tolist()
        weights = shoes.weights(int(size) + len(dealt.up.values), tags + shown_tags)
        weights = curve(int(first), int(stop)) @ weights
        alike = sums[start:end, :, int(first) : int(stop)]
        worths[asked[kept[start:end]], :, shoes.met] += alike @ weights
    return worths


def _changes(keys: Floats) -> NDArray[np.intp]:
    """Where each run of equal columns starts."""
    return np.flatnonzero(np.diff(keys, prepend=np.inf).any(axis=0))


def _able(tilted: Floats, numbers: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each hand, where the shoes that can hold it start and stop. The level one always does."""
    able = np.asarray((tilted + 1e-9 >= HELD[numbers, None]).all(axis=2))
    able[:, len(tilted) // 2] = True
    return able.argmax(axis=1), len(tilted) - able[:, ::-1].argmax(axis=1)


def _first_hands(dealt: Dealing, columns: list[Column], tilted: Floats) -> _Hands:
    tables, chances = dealt.tables, played_chances(dealt)
    legal, (first, stop) = tables.first_legal[dealt.up], _able(tilted, tables.first_numbers)
    wanted = [legal & ((first <= at) & (at < stop))[:, None] for at in range(len(columns))]
    evs = np.dstack(
        [np.where(some, one.first_evs(some), 0) for one, some in zip(columns, wanted, strict=True)]
    )
    met = chances > 0
    return _Hands(
        [
            (row_for(one, frozenset(plays), dealt.rules), plays)
            for one, plays, _ in first_hands(dealt)
        ],
        tables.first_numbers[met],
        evs[met] * chances[met, None, None],
    )


def _split_hands(met: HandsOnLadder, columns: list[Column], tilted: Floats) -> _Hands:
    hands = [one for one in met.short if Action.SPLIT not in one.legal]
    numbers = np.array([number_of(one.played.hand.values) for one in hands], np.intp)
    evs = np.zeros((len(hands), len(FIRST_PLAYS), len(columns)))
    for one, own, first, stop in zip(hands, evs, *_able(tilted, numbers), strict=True):
        for at in range(first, stop):
            for play, ev in columns[at].evs(one.played, one.legal).items():
                own[_PLACES[play], at] = one.chance * ev
    return _Hands([(one.row(columns[0].dealing.rules), one.legal) for one in hands], numbers, evs)


def _longer(met: HandsOnLadder, columns: list[Column]) -> _Hands:
    ladder, rows = met.ladder, _rows_on(met.ladder, columns[0].dealing.rules)
    rungs, numbers = np.nonzero((met.longer > _RAREST_HAND) & (ladder.options != STAND))
    figures = np.dstack([column.figures(ladder)[rungs, numbers] for column in columns])
    evs = figures[:, [PLACES.get(play, 0) for play in FIRST_PLAYS]]
    questions = [rows[at] for at in ladder.questions[1][rungs, numbers].tolist()]
    return _Hands(questions, numbers, evs * met.longer[rungs, numbers, None, None])


@lru_cache(maxsize=4)
def _rows_on(ladder: Ladder, rules: Rules) -> list[_Question]:
    return [
        (row_for(played, legal, rules), in_order(legal)) for played, legal in ladder.questions[0]
    ]


def _insurance(dealt: Dealing, tilted: Floats) -> _Hands:
    nets = [float(insurance_net(Hand((*dealt.up.values, value)), dealt.rules)) for value in VALUES]
    numbers = dealt.tables.first_numbers
    left = np.maximum(tilted - HELD[numbers, None], 0)
    evs = np.zeros((len(numbers), len(FIRST_PLAYS), len(tilted)))
    evs[:, _PLACES[Action.INSURE]] = (
        played_chances(dealt)[:, None] * (left @ nets) / left.sum(axis=2)
    )
    return _Hands([(INSURANCE, (Action.INSURE,))] * len(numbers), numbers, evs)
