"""About how often a round brings up each choice, for a player who goes by a chart.

The figures are for weighing choices against each other, and are not exact: cards are drawn as
from an infinite deck, suits are mixed, and a pair is split only once.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from twentyone.game.cards import ACE, VALUES
from twentyone.game.hand import TWENTY_ONE, Hand
from twentyone.game.payout import Played
from twentyone.game.plays import Action, legal_plays
from twentyone.game.rules import Rules
from twentyone.strategy.chart import Chart, Row, row_for

Choice = tuple[Row, frozenset[Action]]
_RAREST = 1e-5


def reach(rules: Rules, chart: Chart, up: int) -> dict[Choice, float]:
    """How many times a round with this upcard meets each row with each set of legal plays."""
    share = {value: rules.one_deck[value - ACE] / rules.deck_size for value in VALUES}
    # A hand only ever grows, so those of each sum are all known before any of them is played.
    by_sum: dict[int, dict[object, tuple[Played, float]]] = defaultdict(dict)
    met: dict[Choice, float] = defaultdict(float)

    def draw(played: Played, chance: float) -> None:
        for value in VALUES:
            after = played._replace(hand=played.hand.plus(value))
            alike, key = by_sum[sum(after.hand.values)], _likeness(after)
            alike[key] = after, alike.get(key, (after, 0.0))[1] + chance * share[value]

    def choose(played: Played, chance: float, hands: int) -> Action:
        legal = legal_plays(played.hand, up, rules, hands, played.doubles)
        if len(legal) > 1:
            met[row_for(played, legal, rules), legal] += chance
        return chart.choose(played, up, legal, rules)

    def play(played: Played, chance: float, hands: int) -> None:
        action = choose(played, chance, hands)
        if action is Action.SPLIT:
            for half in played.split(rules):
                draw(half, chance)
        elif action in (Action.HIT, Action.DOUBLE):
            draw(played.doubled(rules) if action is Action.DOUBLE else played, chance)

    for first, second in _deals():
        orders = 1 if first == second else 2
        play(Played(Hand((first, second))), orders * share[first] * share[second], 1)
    for points in range(TWENTY_ONE):
        for played, chance in by_sum[points].values():
            if chance > _RAREST:
                play(played, chance, rules.max_hands if played.hand.from_split else 1)
    return met


def _deals() -> Iterator[tuple[int, int]]:
    return ((high, low) for high, low in product(VALUES, repeat=2) if high >= low)


def _likeness(played: Played) -> object:
    """What hands of one sum must share to be played alike."""
    values = played.hand.values
    cards = values if len(values) == 2 else (len(values), values.count(ACE))
    return cards, played.hand.from_split, played.doubles, played.free
