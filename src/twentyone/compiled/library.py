"""The functions of Python and NumPy that compiled code may call."""

from collections.abc import Callable
from functools import partial, reduce

import numpy as np

from twentyone.compiled.instructions import Code
from twentyone.compiled.values import Number, Value, lifted


def _as(element: type, code: Code, number: Number) -> Number:
    return code.widened(code.cast(number, np.dtype(element)))


def _extreme(symbol: str, code: Code, *numbers: Number) -> Number:
    return reduce(lambda a, b: code.select(code.operate(symbol, b, a), b, a), numbers)


def _of_float(name: str, code: Code, number: Number) -> Number:
    number = number if number.element.kind == "f" else _as(np.float64, code, number)
    return code.call(f"{name}.f{8 * number.element.itemsize}", number, number)


def _absolute(code: Code, number: Number) -> Number:
    if number.element.kind == "f":
        return _of_float("fabs", code, number)
    return _extreme(">", code, number, code.operate("-", lifted(0), number))


_TYPES = (bool, float, np.float32, np.float64, np.int8, np.int16, np.int32, np.int64)
_UNSIGNED_TYPES = (np.uint8, np.uint16, np.uint32, np.uint64)

LIBRARY: dict[object, Callable[..., Value]] = {
    **{element: partial(_as, element) for element in (*_TYPES, *_UNSIGNED_TYPES)},
    int: partial(_as, np.int64),
    abs: _absolute,
    len: lambda _code, sized: len(sized) if isinstance(sized, tuple) else sized.shape[0],
    max: partial(_extreme, ">"),
    min: partial(_extreme, "<"),
    np.ceil: partial(_of_float, "ceil"),
    np.floor: partial(_of_float, "floor"),
    np.sqrt: partial(_of_float, "sqrt"),
}
