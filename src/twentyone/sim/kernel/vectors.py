"""Vectors for compiled code: a number for each of many lanes, worked on in one instruction.

Whether LLVM makes vector code of a plain loop turns on small things, at a cost of ten times the
speed. It fits these to whatever registers the processor has.

A vector takes Python's operators with a number, or with a vector like itself. Its type never
widens. A comparison gives a vector of booleans: a mask. Floats are neither fused nor reordered, so
every processor gives the same bits.
"""

from typing import Any

import numpy as np

from twentyone.compiled import intrinsic
from twentyone.compiled.instructions import Code
from twentyone.compiled.values import INT, UINT, Array, Number
from twentyone.sim.kernel.layout import LANES, PART

Vector = Any


@intrinsic
def whole(code: Code, row: Array) -> Number:
    """All the lanes of a row."""
    return code.load(row, LANES)


@intrinsic
def part(code: Code, row: Array, first: Number) -> Number:
    """`PART` entries of a row, for work that would not fit in the registers whole."""
    return code.load(code.at(row, first), PART)


@intrinsic
def words(code: Code, row: Array, first: Number) -> Number:
    """As many 64-bit entries of a row as hold 16 bits for each lane of a part."""
    return code.load(code.at(row, first), PART // 4)


@intrinsic
def in_quarters(code: Code, values: Number) -> Number:
    quarters = Number(np.dtype("u2"), width=PART)
    return code.like(quarters, f"bitcast {values} to {quarters.type}")


@intrinsic
def in_pairs(code: Code, row: Array, factors: Number) -> Number:
    """`PART` sums, each of two 16-bit entries of a row times the two halves of `factors`.

    Most processors have one instruction for this.
    """
    entries, wide = code.load(row, 2 * PART), np.dtype("i4")
    halves = code.like(entries, f"bitcast {code.cast(factors, wide, PART)} to {entries.type}")
    products = code.operate("*", code.cast(entries, wide), code.cast(halves, wide))
    return code.operate("+", *(code.shuffle(products, range(at, 2 * PART, 2)) for at in (0, 1)))


@intrinsic
def put(code: Code, row: Array, values: Number) -> None:
    """Writes a vector to a row, or one number to all its lanes."""
    code.store(row, code.cast(values, row.element, LANES))


@intrinsic
def put_part(code: Code, row: Array, first: Number, values: Number) -> None:
    code.store(code.at(row, first), code.cast(values, row.element, PART))


@intrinsic
def as_type(code: Code, values: Number, element: type) -> Number:
    return code.cast(values, np.dtype(element))


@intrinsic
def where(code: Code, mask: Number, yes: Number, no: Number) -> Number:
    """As in NumPy. The result is of the type of `yes`, which must be a vector."""
    return code.select(mask, yes, code.cast(no, yes.element))


@intrinsic
def lanes_of(code: Code, mask: Number) -> Number:
    """A mask as a set of lanes."""
    bits = code.let(f"bitcast {mask} to i{mask.width}")
    return Number(UINT, bits if mask.width == 64 else code.let(f"zext i{mask.width} {bits} to i64"))


@intrinsic
def highest(code: Code, values: Number) -> Number:
    """The largest element of an unsigned vector."""
    one = Number(values.element)
    return code.widened(code.call(f"vector.reduce.umax.v{values.width}{one.type}", one, values))


@intrinsic
def sum_of(code: Code, values: Number) -> Number:
    """Whole numbers are added in 64 bits, and floats by halves."""
    sums = values if values.element.kind == "f" else code.cast(values, INT)
    while sums.width > 1:
        half = (sums.width + 1) // 2  # An odd width takes a 0 from beyond its end.
        sums = code.operate("+", *(code.shuffle(sums, range(at, at + half)) for at in (0, half)))
    return code.like(Number(sums.element), f"extractelement {sums}, i32 0")
