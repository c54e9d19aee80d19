"""The deals of three cards that a side bet can tell apart, for the solver and the simulator."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from twentyone.game.cards import DECK, RANKS, SUITS, Card
from twentyone.game.side_bets import KINDS
from twentyone.risk.tally import Floats

DEALT = 3
"""The player's first two cards, and then the upcard."""


@cache
def deal_classes(name: str) -> tuple[NDArray[np.intp], list[list[Card]]]:
    """For any three of `DECK`, a place in a list of deals that stand for all that are like them.

    Ranks and suits are tested apart, and a deal's code has a bit for each test that both pass.
    """
    kind = KINDS[name]
    tests = [(group, win) for group in kind.looks_at for win in kind.wins]

    def passed(marks: str, by: str) -> NDArray[np.int64]:
        bits = [
            sum(
                getattr(win, by)("".join(deal[at] for at in group)) << bit
                for bit, (group, win) in enumerate(tests)
            )
            for deal in product(marks, repeat=DEALT)
        ]
        of_card = [marks.index(card[by == "suits"]) for card in DECK]
        return np.reshape(bits, [len(marks)] * DEALT)[np.ix_(of_card, of_card, of_card)]

    bits = passed(RANKS, "ranks") & passed(SUITS, "suits")
    _, examples, classes = np.unique(bits, return_index=True, return_inverse=True)
    deals = [[DECK[at] for at in np.unravel_index(example, bits.shape)] for example in examples]
    return classes.reshape(bits.shape), deals


def ways_to_deal(cards: Floats, infinite: bool) -> Floats:
    """For any three of `DECK`, from a shoe with so many of each."""
    same = (not infinite) * np.eye(len(DECK))
    return cards[:, None, None] * (cards - same)[:, :, None] * (cards - same[:, None] - same[None])
