"""Marking the functions that are compiled, and finding all that their machine code depends on."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import EnumType
from functools import cache
from types import CodeType, FunctionType
from typing import Any, TypeVar

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

INNER: set[object] = set()
INTRINSIC: set[object] = set()


def inner(function: Function) -> Function:
    """For a function that only compiled code calls."""
    INNER.add(function)
    return function


def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function that writes LLVM's language to a `Code`, which its callers leave out."""
    INTRINSIC.add(function)
    return function


@dataclass(frozen=True)
class Kernel:
    function: FunctionType
    fastmath: frozenset[str]

    def ingredients(self) -> list[str]:
        """The source of each file that it reaches, and the value of each constant that it names."""
        functions, found = [self.function], {str(sorted(self.fastmath)): None}
        for function in functions:
            found[source_of(function)] = None
            for name in _names(function.__code__):
                value = function.__globals__.get(name)
                if isinstance(value, FunctionType) and value not in functions:
                    functions.append(value)
                found[f"{function.__module__}.{name} = {_spelt(value)}"] = None
        return [self.function.__name__, *found]


def source_of(function: FunctionType) -> str:
    """Read only once, so that a later edit cannot come between a file's name and its code."""
    return _source(inspect.getmodule(function))


_source = cache(inspect.getsource)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _spelt(value: Any) -> str:
    if isinstance(value, EnumType):
        return repr(dict(value.__members__))
    if isinstance(value, int | float | np.generic):
        return f"{type(value).__name__} {value!r}"
    if isinstance(value, tuple):
        return str(list(map(_spelt, value)))
    return f"{getattr(value, '__module__', '')} {getattr(value, '__name__', '')}"
