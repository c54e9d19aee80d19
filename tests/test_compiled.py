"""Numba's cache is never stale, and never in the way."""

import os
import subprocess
import sys

import pytest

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
