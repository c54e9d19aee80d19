"""Numba as this project uses it: cached where that is possible, and never stale."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numba.extending

Function = TypeVar("Function", bound=Callable[..., Any])

_GAME = Path(__file__).parent / "game"


def compiled(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit` with these options, which releases the GIL and keeps its code on disk."""

    def decorate(function: Function) -> Function:
        # Numba checks only the function's own file, but bakes in callees and constants from
        # others. It names its cache files after the function, so the name carries the rest.
        function.__qualname__ += "_" + _fingerprint(Path(inspect.getfile(function)).parent)
        settings = {"nogil": True, "error_model": "numpy", **options}
        try:
            return cast(Function, numba.njit(cache=True, **settings)(function))
        except RuntimeError:  # There is nowhere to write, so each run compiles for itself.
            return cast(Function, numba.njit(**settings)(function))

    return decorate


def inner(function: Function) -> Function:
    """For a function that only compiled code calls, and that allocates nothing."""
    bare: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(error_model="numpy", **bare)(function))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """For a function spelt in LLVM. Its callers leave out its first argument, which is Numba's."""
    return cast(Callable[..., Any], numba.extending.intrinsic(definition))


@cache
def _fingerprint(package: Path) -> str:
    sources = [*sorted(package.glob("*.py")), *sorted(_GAME.glob("*.py")), Path(__file__)]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
