"""Sets of lanes, as the bits of one 64-bit number.

A set lives in a register, so walking it takes no branch that depends on a card, and no store
whose address the processor has to wait for.
"""

from typing import Any

import numpy as np

from twentyone.compiled import inner, intrinsic
from twentyone.compiled.instructions import Code
from twentyone.compiled.values import INT, Number, lifted
from twentyone.sim.kernel.vectors import lanes_of, whole

Lanes = np.uint64
NO_LANES = Lanes(0)


@inner
def at_least(row: Any, threshold: int) -> Lanes:
    """The lanes whose entry in a row reaches the threshold."""
    reached: Lanes = lanes_of(whole(row) >= threshold)
    return reached


@inner
def pop(lanes: Lanes) -> tuple[int, Lanes]:
    """The first lane of a set that is not empty, and the rest."""
    return _first_of(lanes), lanes & (lanes - 1)


@intrinsic
def _first_of(code: Code, lanes: Number) -> Number:
    return code.call("cttz.i64", Number(INT), lanes, lifted(True))


@intrinsic
def how_many(code: Code, lanes: Number) -> Number:
    return code.call("ctpop.i64", Number(INT), lanes)


@inner
def only_if(condition: bool, lane: int) -> Lanes:
    """The set of just this lane if the condition holds, else the empty set."""
    return Lanes(condition) << Lanes(lane)
