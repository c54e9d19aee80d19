"""LLVM, by llvmlite: making machine code for this processor, and loading it."""

import ctypes
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from twentyone.compiled.from_python import PYTHON_CALLS

_ENGINES: list[object] = []
"""Each owns the memory of some loaded code."""


def optimised(text: str, machine: Any) -> Any:
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.slp_vectorization = False  # The kernels make their own vectors of straight code.
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return module


def machine_code(text: str) -> bytes:
    machine = _new_machine()
    code: bytes = machine.emit_object(optimised(text, machine))
    return code


def loaded(code: bytes) -> Callable[..., int]:
    """The `run` of some machine code."""
    llvm.check_jit_execution()
    for name in PYTHON_CALLS:
        llvm.add_symbol(name, ctypes.cast(ctypes.pythonapi[name], ctypes.c_void_p).value)
    machine, empty = _new_machine(), llvm.parse_assembly("")
    empty.triple = machine.triple
    _ENGINES.append(engine := llvm.create_mcjit_compiler(empty, machine))
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    form = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.py_object, ctypes.py_object)
    return form(engine.get_function_address("run"))


def description() -> str:
    """All that machine code depends on besides its text."""
    return f"{llvmlite.__version__} {llvm.llvm_version_info} {_processor()}"


@cache
def _processor() -> tuple[str, str, str]:
    """Numba's variables name another than this machine's, as they would for Numba."""
    name, features = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name(), ""
    with suppress(RuntimeError):  # On some systems LLVM cannot tell.
        features = "" if name == "generic" else llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), name, os.environ.get("NUMBA_CPU_FEATURES", features)


def _new_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, name, features = _processor()
    target = llvm.Target.from_triple(triple)
    addressing = {"x86-64": "static", "ppc64le": "pic"}.get(target.name, "default")
    return target.create_target_machine(name, features, opt=3, reloc=addressing, jit=True)
