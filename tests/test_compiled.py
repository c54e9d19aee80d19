"""Numba's cache is never stale, and never in the way."""

import errno
import importlib.util
import os
import signal
import subprocess
import sys
from contextlib import suppress

import numba
import pytest
from numba.core import event
from numba.core.caching import IndexDataCacheFile

KERNEL = """
from twentyone.compiled import compiled
from toy.constants import ANSWER

@compiled()
def answer():
    return ANSWER
"""


@pytest.fixture
def toy(tmp_path):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / "kernel.py").write_text(KERNEL)
    (tmp_path / "toy" / "constants.py").write_text("ANSWER = 1")
    return tmp_path / "toy"


def answer_and_cache_hits(toy, **variables):
    code = "from toy.kernel import answer; print(answer(), len(answer.stats.cache_hits))"
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-B", "-c", code]
    return subprocess.check_output(command, cwd=toy.parent, env=env | variables, text=True).split()


def test_an_edit_in_another_file_is_noticed(toy):
    assert answer_and_cache_hits(toy) == ["1", "0"]
    assert answer_and_cache_hits(toy) == ["1", "1"]
    (toy / "constants.py").write_text("ANSWER = 2")
    assert answer_and_cache_hits(toy) == ["2", "0"]


def test_it_runs_with_nowhere_to_write(toy):
    blocked = toy / "__pycache__"
    blocked.touch()  # No folder can be made at or under a file, not even by root.
    homes = {"HOME": str(blocked), "XDG_CACHE_HOME": str(blocked)}
    assert answer_and_cache_hits(toy, **homes) == ["1", "0"]


@pytest.mark.parametrize(("files", "kept"), [("*.nbi", 0), ("*.nbc", 100)])
def test_an_empty_or_cut_file_heals_itself(toy, files, kept):
    answer_and_cache_hits(toy)
    [file] = (toy / "__pycache__").glob(files)
    file.write_bytes(file.read_bytes()[:kept])
    assert answer_and_cache_hits(toy) == ["1", "0"]
    assert answer_and_cache_hits(toy) == ["1", "1"]


@pytest.fixture
def answer(toy, monkeypatch):
    """The toy's function in this process, not yet compiled."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    (toy / "kernel.py").write_text(KERNEL.replace("from toy.constants import ANSWER", "ANSWER = 1"))
    spec = importlib.util.spec_from_file_location("toy_kernel", toy / "kernel.py")
    monkeypatch.setitem(sys.modules, spec.name, module := importlib.util.module_from_spec(spec))
    spec.loader.exec_module(module)
    return module.answer


def test_the_private_calls_that_we_lean_on_still_work(answer):
    """The cache hides its own faults, so a change in Numba would only make every run slow."""
    assert answer() == 1
    [(signature, result)] = answer.overloads.items()
    answer._cache.flush()
    assert answer._cache._load_overload(signature, answer.targetctx) is None
    answer._cache._save_overload(signature, result)
    assert answer._cache._load_overload(signature, answer.targetctx).entry_point() == 1


def test_a_full_disk_costs_only_time(answer, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", full)
    assert answer() == 1


def test_ctrl_c_is_not_swallowed_by_the_compiler(answer):
    class Careless(event.Listener):
        def on_start(self, _):
            with suppress(KeyboardInterrupt):  # As LLVM's calls back into Python do.
                signal.raise_signal(signal.SIGINT)

        def on_end(self, _):
            pass

    with event.install_listener("numba:run_pass", Careless()), pytest.raises(KeyboardInterrupt):
        answer()
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert answer() == 1
