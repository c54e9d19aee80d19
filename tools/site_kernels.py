"""Compiles the solver's and the simulator's kernels to WebAssembly.

    python tools/site_kernels.py FOLDER

Each kernel is one object file, which needs no linker so long as it calls nothing outside itself
and has no data.
"""

import json
import re
import sys
from importlib import import_module
from pathlib import Path

import llvmlite.binding as llvm

import twentyone
from twentyone.compiled.functions import translated
from twentyone.compiled.machine import optimised
from twentyone.compiled.values import Array, Number

KERNELS = {"value_hands": "twentyone.exact.kernel", "play_lots": "twentyone.sim.kernel.rounds"}
TRIPLE = "wasm32-unknown-unknown"
FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext"

_DATA_SECTION = 11
_MASK_AS_BITS = re.compile(r"bitcast <(\d+) x i1> (%\S+) to i\1")


def write_kernels(folder: Path) -> None:
    """Writes NAME.wasm for each, and their parameters in kernels.json."""
    twentyone.simulate("6D", rounds=1, workers=1)  # This shows the types of their arguments.
    parameters = {}
    for name, module in KERNELS.items():
        function = getattr(import_module(module), name)
        (types,) = function.versions
        text = translated(function.kernel, types)
        (folder / f"{name}.wasm").write_bytes(to_webassembly(text, name))
        parameters[name] = list(map(_described, types))
    (folder / "kernels.json").write_text(json.dumps(parameters))


def to_webassembly(text: str, name: str) -> bytes:
    """A module that exports the text's `kernel` as `run`."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(features=FEATURES, opt=3)
    text = re.sub(r"(?m)^(define i64 @kernel\(.*)\{$", r'\1"wasm-export-name"="run" {', text)
    module = optimised(_with_bitmasks(text), machine)
    called = {function.name for function in module.functions if function.is_declaration}
    code: bytes = machine.emit_object(module)
    if any(not each.startswith("llvm.") for each in called) or _DATA_SECTION in _sections(code):
        raise RuntimeError(f"{name} has data or calls a library, so it would need a linker")
    return code


def _with_bitmasks(ir: str) -> str:
    """LLVM cannot turn a mask wider than a register into bits, so this does it 16 lanes at once."""
    lines = ["declare i32 @llvm.wasm.bitmask.v16i8(<16 x i8>)"]
    for width in {int(width) for width, _ in _MASK_AS_BITS.findall(ir)}:
        mask, vector = f"<{width} x i1>", f"<{width} x i8>"
        lines += [f"define internal i{width} @bits.{width}({mask} %mask) alwaysinline {{"]
        lines += [f"%bytes = sext {mask} %mask to {vector}", "%below0 = add i64 0, 0"]
        for at in range(0, width, 16):
            lanes = ", ".join(f"i32 {lane}" for lane in range(at, at + 16))
            lines += [
                f"%part{at} = shufflevector {vector} %bytes, {vector} poison, <16 x i32> <{lanes}>",
                f"%bits{at} = call i32 @llvm.wasm.bitmask.v16i8(<16 x i8> %part{at})",
                f"%wide{at} = zext i32 %bits{at} to i64",
                f"%moved{at} = shl i64 %wide{at}, {at}",
                f"%below{at + 16} = or i64 %below{at}, %moved{at}",
            ]
        lines += [f"%all = {'trunc' if width < 64 else 'bitcast'} i64 %below{width} to i{width}"]
        lines += [f"ret i{width} %all", "}"]
    return "\n".join([_MASK_AS_BITS.sub(r"call i\1 @bits.\1(<\1 x i1> \2)", ir), *lines])


def _sections(code: bytes) -> set[int]:
    """LLVM writes each section's size in five bytes of seven bits."""
    found, at = set(), 8
    while at < len(code):
        found.add(code[at])
        at += 6 + sum((byte & 127) << 7 * n for n, byte in enumerate(code[at + 1 : at + 6]))
    return found


def _described(kind: Number | Array) -> dict[str, object]:
    """A parameter, as `phone/kernels.js` checks and passes it."""
    dimensions = len(kind.shape) if isinstance(kind, Array) else 0
    return {"kind": kind.element.kind, "size": kind.element.itemsize, "dimensions": dimensions}


if __name__ == "__main__":
    write_kernels(Path(sys.argv[1]))
