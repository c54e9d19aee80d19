"""The way into the kernel. A browser has it ready made, and imports only this and `layout`."""

import sys

if sys.platform == "emscripten":
    from twentyone.compiled.webassembly import prebuilt

    play_lots = prebuilt("play_lots")
else:
    from twentyone.sim.kernel.rounds import play_lots

__all__ = ["play_lots"]
