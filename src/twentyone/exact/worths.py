"""What each position of a round is worth, and how that changes with the cards to come."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def solve_positions(
    after: NDArray[np.int32], pays: Floats, chances: Floats
) -> tuple[Floats, Floats]:
    """The exact EV of each position with an infinite deck, and its slope in each card's chance.

    A position `pays` at once, and then becomes both of `after[position, value]`, with the
    `chances` of that value: a split makes two of one. Position 0 is the end, and is worth nothing.
    """
    values = len(chances)
    worth = np.zeros((len(after), 1 + values))
    worth[:, 0] = pays
    solved = ~after.any(axis=(1, 2))
    waiting = np.flatnonzero(~solved)
    while len(waiting):
        ready = solved[after[waiting]].all(axis=(1, 2))
        positions, waiting = waiting[ready], waiting[~ready]
        by_card = worth[after[positions, :, 0]] + worth[after[positions, :, 1]]
        worth[positions] += np.einsum("pvw,v->pw", by_card, chances)
        worth[positions, 1:] += by_card[:, :, 0]
        solved[positions] = True
    return worth[:, 0], worth[:, 1:]
