"""Sets of lanes, as the bits of one 64-bit number.

A set lives in a register, so walking it takes no branch that depends on a card, and no store
whose address the processor has to wait for.
"""

from typing import Any

import numpy as np
from numba import types

from twentyone.compiled import inner, intrinsic
from twentyone.sim.vectors import lanes_of, whole

Lanes = np.uint64
NO_LANES = Lanes(0)


@inner
def at_least(row: Any, threshold: int) -> Lanes:
    """The lanes whose entry in a row reaches the threshold."""
    reached: Lanes = lanes_of(whole(row) >= threshold)
    return reached


@intrinsic
def _trailing_zeros(_typing: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, True))

    return bits(bits), build


@inner
def pop(lanes: Lanes) -> tuple[np.uintp, Lanes]:
    """The first lane of a set that is not empty, and the rest."""
    return _trailing_zeros(lanes), lanes & (lanes - Lanes(1))


@inner
def only_if(condition: bool, lane: np.uintp) -> Lanes:
    """The set of just this lane if the condition holds, else the empty set."""
    return Lanes(condition) << Lanes(lane)
