"""What each play of each row is worth at each count, in one column of a chart."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from twentyone.exact.analysis import dealings, first_hands, full_shoe
from twentyone.exact.column import Column, best_column, chart_column
from twentyone.exact.counted_shoes import CountedShoes
from twentyone.exact.dealing import Dealing
from twentyone.exact.hands import BUST, HELD, LENGTHS, number_of
from twentyone.exact.hands_met import HandsOnLadder, hands_met
from twentyone.exact.kernel import FIGURES, STAND
from twentyone.exact.ladder import PLACES, Ladder
from twentyone.exact.switching import played_chances
from twentyone.exact.tables import in_order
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

_WeighedHand = tuple[Row, tuple[Action, ...], int, Floats]
"""A row, legal plays, a hand, and its chance times the EV of each play in each tilted shoe."""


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


def worths_by_row(dealt: Dealing, chart: Chart, shoes: CountedShoes) -> dict[Row, list[Worth]]:
    """For the hands that the chart leads to. Those doubled twice are too rare to have indices."""
    rules, up, rest = dealt.rules, dealt.up, np.array(dealt.counts, np.float64)
    tilted, shown_tags = shoes.tilted(rest), shoes.tags_gone(rest)
    columns = [best_column(_dealing(rules, shoe, up)) for shoe in tilted]
    # With the hole card in sight, insurance needs no count.
    insures = offers_insurance(up, rules) and rules.dealer_shows == 1
    parts = list(_insurance(dealt, tilted)) if insures else []
    unsplit, *free = hands_met(chart_column(dealt, chart))
    parts += [*_first_hands(dealt, columns, tilted), *_longer(unsplit, columns, tilted, shoes.tags)]
    for met in free:
        parts += [*_split_hands(met, columns, tilted), *_longer(met, columns, tilted, shoes.tags)]

    # Hands that are alike to both the chart and the count are added up first.
    alike: dict[tuple[int, float], dict[tuple[Row, tuple[Action, ...]], Floats]] = defaultdict(dict)
    lengths, hand_tags = LENGTHS.tolist(), (HELD @ shoes.tags).tolist()
    for row, plays, number, evs in parts:
        if row.doubles < 2:
            rows = alike[lengths[number], hand_tags[number]]
            rows[row, plays] = rows.get((row, plays), 0.0) + evs
    sums: dict[tuple[Row, tuple[Action, ...]], Worth] = defaultdict(dict)
    for (size, tags), rows in alike.items():
        leans = (tilted @ shoes.tags - tags) / (tilted.sum(axis=1) - size)
        evs = np.concatenate(list(rows.values()))
        by_count = shoes.by_count(size + len(up.values), tags + shown_tags, leans, evs)
        places = ((key, play) for key in rows for play in key[1])
        for (key, play), worth in zip(places, by_count, strict=True):
            sums[key][play] = sums[key].get(play, 0.0) + worth
    cells: dict[Row, list[Worth]] = defaultdict(list)
    for (row, _), worths in sums.items():
        cells[row].append(worths)
    return cells


def _serving(tilted: Floats, numbers: NDArray[np.intp]) -> NDArray[np.intp]:
    """By hand and tilt, the shoe to use: the nearest one that can hold the hand."""
    able = np.ones((len(numbers), len(tilted)), np.bool_)
    for left, held in zip(tilted.T, HELD[numbers].T, strict=True):
        able &= left + 1e-9 >= held[:, None]
    first, last = able.argmax(axis=1), len(tilted) - 1 - able[:, ::-1].argmax(axis=1)
    return np.asarray(np.clip(np.arange(len(tilted)), first[:, None], last[:, None]))


def _first_hands(dealt: Dealing, columns: list[Column], tilted: Floats) -> Iterator[_WeighedHand]:
    tables = dealt.tables
    legal, serving = tables.first_legal[dealt.up], _serving(tilted, tables.first_numbers)
    evs = np.array(
        [one.first_evs(legal & (serving[:, [at]] == at)) for at, one in enumerate(columns)]
    )
    for at, chance in enumerate(played_chances(dealt).tolist()):
        first, plays = tables.first_hands[at], tables.first_plays[dealt.up][at]
        if chance > 0 and len(plays) > 1:
            row, number = row_for(first, frozenset(plays), dealt.rules), tables.first_numbers[at]
            yield row, plays, int(number), chance * evs[serving[at], at][:, legal[at]].T


def _split_hands(
    met: HandsOnLadder, columns: list[Column], tilted: Floats
) -> Iterator[_WeighedHand]:
    rules = columns[0].dealing.rules
    numbers = np.array([number_of(one.played.hand.values) for one in met.short])
    for one, number, tilts in zip(met.short, numbers, _serving(tilted, numbers), strict=True):
        played, plays, chance = one
        if len(plays) > 1 and Action.SPLIT not in plays:
            evs = [list(columns[at].evs(played, plays).values()) for at in tilts.tolist()]
            yield one.row(rules), plays, number, chance * np.array(evs).T


def _longer(
    met: HandsOnLadder, columns: list[Column], tilted: Floats, tags: Floats
) -> Iterator[_WeighedHand]:
    """Of hands that are alike to both the chart and the count, the first stands for them all."""
    ladder, rules = met.ladder, columns[0].dealing.rules
    rungs, numbers = np.nonzero((met.longer > _RAREST_HAND) & (ladder.options != STAND))
    places = rungs * (BUST + 1) + numbers
    figures = np.concatenate(
        [column.figures(ladder).reshape(-1, FIGURES).take(places, axis=0) for column in columns]
    )
    served = _serving(tilted, numbers) * len(places) + np.arange(len(places))[:, None]
    weighted = figures.take(served, axis=0) * met.longer[rungs, numbers, None, None]
    questions, hand_tags = ladder.questions[1][rungs, numbers], (HELD @ tags)[numbers]
    alike: dict[tuple[int, float], list[int]] = defaultdict(list)
    for at, key in enumerate(zip(questions.tolist(), hand_tags.tolist(), strict=True)):
        alike[key].append(at)
    rows = _rows_on(ladder, rules)
    for (question, _), hands in alike.items():
        row, plays = rows[question]
        evs = weighted.take(hands, axis=0).sum(axis=0)
        yield row, plays, numbers.item(hands[0]), evs.T[[PLACES[play] for play in plays]]


@lru_cache(maxsize=4)
def _rows_on(ladder: Ladder, rules: Rules) -> list[tuple[Row, tuple[Action, ...]]]:
    return [
        (row_for(played, legal, rules), in_order(legal)) for played, legal in ladder.questions[0]
    ]


def _insurance(dealt: Dealing, tilted: Floats) -> Iterator[_WeighedHand]:
    nets = [float(insurance_net(Hand((*dealt.up.values, value)), dealt.rules)) for value in VALUES]
    for first, _, chance in first_hands(dealt):
        left = np.maximum(tilted - HELD[number := number_of(first.hand.values)], 0)
        evs = left @ nets / left.sum(axis=1)
        yield INSURANCE, (Action.INSURE,), number, chance * evs[None]
