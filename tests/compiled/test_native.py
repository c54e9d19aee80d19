"""Machine code that is kept is never stale and never in the way, and it checks its arguments."""

import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import numpy as np
import pytest

from twentyone.compiled import compiled, machine, marks

KERNEL = """
from twentyone.compiled import compiled
from toy.helper import answer

@compiled()
def kernel():
    return answer()
"""
HELPER = """
from twentyone.compiled import inner
from toy.constants import ANSWER, Place

@inner
def answer():
    return ANSWER + Place.FIRST
"""
CONSTANTS = "import enum; ANSWER, UNUSED, Place = 10, 5, enum.IntEnum('Place', 'FIRST SECOND')"


class Toy:
    """A package with a kernel, which each run imports afresh."""

    def __init__(self, folder, monkeypatch):
        self.folder, self._compiles, compile_it = folder / "toy", [], machine.machine_code
        self.folder.mkdir()
        for name, text in {"kernel": KERNEL, "helper": HELPER, "constants": CONSTANTS}.items():
            (self.folder / f"{name}.py").write_text(text)
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setattr(sys, "dont_write_bytecode", True)
        monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
        monkeypatch.setattr("twentyone.compiled.native.user_folder", lambda: folder / "user")
        monkeypatch.setattr(
            machine, "machine_code", lambda text: self._compiles.append(1) or compile_it(text)
        )

    def edit(self, name, old, new):
        path = self.folder / f"{name}.py"
        path.write_text(path.read_text().replace(old, new))

    def run(self):
        """The answer, and whether it had to be compiled."""
        self._compiles.clear()
        marks._source.cache_clear()
        try:
            return import_module("toy.kernel").kernel(), bool(self._compiles)
        finally:
            for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
                del sys.modules[name]


@pytest.fixture
def toy(tmp_path, monkeypatch):
    return Toy(tmp_path, monkeypatch)


def test_only_what_goes_into_a_kernel_has_it_compiled_again(toy, monkeypatch):
    assert toy.run() == (11, True)
    toy.edit("constants", "5", "6")
    assert toy.run() == (11, False)
    toy.edit("constants", "10", "20")
    assert toy.run() == (21, True)
    toy.edit("constants", "FIRST SECOND", "SECOND FIRST")
    assert toy.run() == (22, True)
    toy.edit("helper", "+", "+ 1 +")
    assert toy.run() == (23, True)
    monkeypatch.setattr(machine, "_processor", lambda: (machine.llvm.get_process_triple(), "", ""))
    assert toy.run() == (23, True)


@pytest.mark.parametrize("damage", [lambda _: b"", lambda old: old[:100], lambda old: old + b"\0"])
def test_a_damaged_file_heals_itself(toy, damage):
    toy.run()
    [file] = (toy.folder / "__pycache__").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [toy.run(), toy.run()] == [(11, True), (11, False)]


def test_the_places_where_it_is_kept(toy, tmp_path, monkeypatch):
    (toy.folder / "__pycache__").touch()  # No folder can be made at a file, not even by root.
    assert [toy.run(), toy.run()] == [(11, True), (11, False)]
    assert any((tmp_path / "user" / "kernels").iterdir())
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "chosen"))
    assert [toy.run(), toy.run()] == [(11, True), (11, False)]


def test_a_full_disk_costs_only_time(toy, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert [toy.run(), toy.run()] == [(11, True), (11, True)]


@compiled()
def last_of(row, more):
    return row[len(row) - 1] + more


@compiled()
def clear(row):
    row[0] = 0


def test_other_types_get_code_of_their_own_or_are_refused():
    row = np.arange(4)
    calls = [(row, 1), (row.astype("u1"), 1), (row, 1.5), (row / 2, np.uint64(1)), (row, True)]
    assert [last_of(*each) for each in calls] == [4, 4, 4, 2, 4]
    refused = [(row[::2], 1), (row.reshape(2, 2), 1), ([1], 1), (row.astype(">i8"), 1), (row,)]
    for arguments in refused:
        with pytest.raises(TypeError):
            last_of(*arguments)
    with pytest.raises(OverflowError):
        last_of(row, 2**70)
    clear(row)
    row.flags.writeable = False
    assert last_of(row, 0) == 3
    with pytest.raises(TypeError, match="read-only"):
        clear(row)


@compiled()
def wait_for(flags, at):
    """It writes where it might read, for all that LLVM knows, so every turn reads afresh."""
    for turn in range(1, 2**32):
        flags[at] = turn
        if flags[0]:
            return True
    return False


def test_python_goes_on_while_a_kernel_works():
    flags = np.zeros(2, int)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(wait_for, flags, 1)
        while not (flags[1] or waiting.done()):
            pass
        flags[0] = 1
    assert waiting.result()
