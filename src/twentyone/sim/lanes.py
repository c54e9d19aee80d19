"""Sets of lanes, as the bits of one 64-bit number.

A set lives in a register, so walking it takes no branch that depends on a card, and no store
whose address the processor has to wait for. Two operations that Numba lacks are spelt in LLVM.
"""

from typing import Any

import numpy as np
from llvmlite.ir import VectorType
from numba import types

from twentyone.compiled import inner, intrinsic
from twentyone.sim.layout import LANES

Lanes = np.uint64
NO_LANES = Lanes(0)


@intrinsic
def at_least(_typing: Any, values: Any, threshold: Any) -> Any:
    """The lanes whose entry in a row of unsigned `values` reaches `threshold`."""

    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        row = VectorType(context.get_value_type(values.dtype), LANES)
        first = context.make_array(values)(context, builder, arguments[0]).data
        loaded = builder.load(builder.bitcast(first, row.as_pointer()), align=1)
        bar = context.cast(builder, arguments[1], threshold, values.dtype)
        bars = builder.insert_element(row(None), bar, context.get_constant(types.int32, 0))
        spread = VectorType(context.get_value_type(types.int32), LANES)(None)
        reached = builder.icmp_unsigned(">=", loaded, builder.shuffle_vector(bars, bars, spread))
        return builder.bitcast(reached, context.get_value_type(types.uint64))

    return types.uint64(values, threshold), build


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
