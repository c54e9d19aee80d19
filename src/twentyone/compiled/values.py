"""What compiled code works on. Each value names the LLVM operands that hold it."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

import numpy as np

Element = np.dtype[Any]
BOOL, INT, UINT, SINGLE, DOUBLE = WIDENING = tuple(map(np.dtype, ("?", "i8", "u8", "f4", "f8")))
"""The types of a lone number, each of which may stand for a later one."""

Value = Any
"""A `Number`, an `Array`, a tuple of values, or a Python object that is known while compiling."""


@dataclass(frozen=True)
class Number:
    """One number, or with a `width` a vector of them."""

    element: Element
    operand: str = ""
    width: int = 0

    @property
    def type(self) -> str:
        bits = 1 if self.element == BOOL else 8 * self.element.itemsize
        one = {32: "float", 64: "double"}[bits] if self.element.kind == "f" else f"i{bits}"
        return f"<{self.width} x {one}>" if self.width else one

    def __str__(self) -> str:
        return f"{self.type} {self.operand}"


@dataclass(frozen=True)
class Array:
    """Contiguous elements. With no `shape` it is one element, such as a record."""

    element: Element
    address: str
    shape: tuple[Number, ...]
    writable: bool


def lifted(value: Value) -> Value:
    """With its Python and NumPy numbers as `Number`s."""
    if isinstance(value, tuple):
        return tuple(map(lifted, value))
    if isinstance(value, bool | np.bool_):
        return Number(BOOL, str(int(value)))
    if isinstance(value, int | np.integer):
        return Number(UINT if isinstance(value, np.uint64) else INT, str(np.array(value).item()))
    if isinstance(value, float | np.floating):
        element = SINGLE if isinstance(value, np.float32) else DOUBLE
        return Number(element, f"0x{struct.pack('>d', value).hex()}")
    return value


def operands(value: Value) -> list[tuple[str, str]]:
    """Each LLVM type and operand in the value."""
    if isinstance(value, tuple):
        return [each for part in value for each in operands(part)]
    if isinstance(value, Array):
        return [("ptr", value.address), *operands(value.shape)]
    return [(value.type, value.operand)] if isinstance(value, Number) else []


def with_operands(value: Value, names: Iterator[str]) -> Value:
    if isinstance(value, tuple):
        return tuple(with_operands(part, names) for part in value)
    if isinstance(value, Array):
        return replace(value, address=next(names), shape=with_operands(value.shape, names))
    return Number(value.element, next(names), value.width) if isinstance(value, Number) else value


def type_of(value: Value) -> Value:
    """A type is a value with blank operands."""
    return with_operands(value, repeat(""))


def type_of_argument(argument: object) -> Number | Array:
    if isinstance(argument, np.ndarray):
        if not (argument.ndim and argument.flags.c_contiguous and argument.dtype.isnative):
            raise TypeError("a kernel's arrays must be contiguous, in this machine's byte order")
        return Array(argument.dtype, "", (Number(INT),) * argument.ndim, argument.flags.writeable)
    if isinstance(argument, float):
        return Number(DOUBLE)
    if isinstance(argument, int | np.integer):
        return Number(UINT if isinstance(argument, np.uint64) else INT)
    raise TypeError(f"a kernel takes arrays and numbers, not {type(argument).__name__}")
