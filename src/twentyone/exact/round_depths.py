"""How deep into the shoe rounds begin."""

import numpy as np
from numpy.typing import NDArray

_CARDS_PER_ROUND = 5.4  # For one player and the dealer.
_SHORTEST_ROUND = 4
_DEPTHS = 75


def round_depths(cut: int, stride: int = 0) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Numbers of cards dealt before a round, and the share of rounds that each stands for.

    One round is off the top, and the others are spread evenly up to the cut card.
    """
    later = np.arange(_SHORTEST_ROUND, cut)
    stride = stride or max(1, round(len(later) / _DEPTHS))
    dealt = np.array([0, *later[stride // 2 :: stride]])
    rounds = np.where(dealt > 0, stride / _CARDS_PER_ROUND, 1)
    return dealt, rounds / rounds.sum()
