"""A small compiler, from loops over NumPy arrays to machine code, or for a browser WebAssembly."""

import sys

from twentyone.compiled.marks import inner, intrinsic

if sys.platform == "emscripten":
    from twentyone.compiled.webassembly import compiled
else:
    from twentyone.compiled.native import compiled

__all__ = ["compiled", "inner", "intrinsic"]
