"""Calling a kernel on this machine. It is compiled at its first call, and kept on disk."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from twentyone.compiled.from_python import OTHER_TYPES, expected, way_in
from twentyone.compiled.marks import Function, Kernel
from twentyone.compiled.values import Array, Number, type_of_argument
from twentyone.text.cache import kept, user_folder

_LOADING = threading.Lock()


class Compiled:
    """It has a version for each mix of types that it has been given."""

    def __init__(self, kernel: Kernel) -> None:
        self.kernel = kernel
        self.versions: dict[tuple[Number | Array, ...], Callable[..., int]] = {}
        self._latest: tuple[Callable[..., int], object] = (lambda *_: OTHER_TYPES), ()

    def __call__(self, *arguments: object) -> int:
        run, wanted = self._latest
        if (result := run(arguments, wanted)) != OTHER_TYPES:
            return result
        types = tuple(map(type_of_argument, arguments))
        with _LOADING:
            if types not in self.versions:
                self.versions[types] = _load(self.kernel, types)
        self._latest = run, wanted = self.versions[types], expected(arguments)
        return run(arguments, wanted)


def compiled(fastmath: Iterable[str] = ()) -> Callable[[Function], Function]:
    """For a function of arrays and numbers that returns a whole number, or nothing.

    `fastmath` names the liberties that LLVM may take with floats.
    """
    return lambda function: cast(Any, Compiled(Kernel(cast(Any, function), frozenset(fastmath))))


def _load(kernel: Kernel, types: tuple[Number | Array, ...]) -> Callable[..., int]:
    from twentyone.compiled import machine  # LLVM takes a while to load.

    def compile_it() -> bytes:
        from twentyone.compiled.functions import translated

        return machine.machine_code(f"{translated(kernel, types)}\n{entry}")

    entry = way_in(types)
    layouts = [(each, each.element.descr, each.element.itemsize) for each in types]
    compiler = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    question = repr([kernel.ingredients(), layouts, entry, compiler, machine.description()])
    return machine.loaded(kept(question, compile_it, lambda: _folders(kernel)))


def _folders(kernel: Kernel) -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
        return
    yield Path(kernel.function.__code__.co_filename).with_name("__pycache__")
    with suppress(RuntimeError):  # The user has no home.
        yield user_folder() / "kernels"
