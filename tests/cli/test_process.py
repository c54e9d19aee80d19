"""The command as a real process."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

from twentyone import __version__, simulate
from twentyone.cli.app import COMMANDS

TWENTYONE = [sys.executable, "-m", "twentyone"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "twentyone", "--help"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "cyclopts" in imported
    assert not imported & {"llvmlite", "numpy", "textual", "matplotlib"}
    assert "no real money" in done.stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_each_commands_help_has_an_example(cli, command):
    assert f"Example: twentyone {command}" in cli.text(command, "--help")


def test_version(cli):
    assert cli.text("--version").strip() == __version__


@posix_only
def test_ctrl_c_under_the_progress_bar_reports_the_rounds_done():
    import pty

    simulate(strategy="mimic", rounds=1)  # So that the process below finds the kernel compiled.
    ours, theirs = pty.openpty()
    arguments = ["simulate", "--strategy", "mimic", "--rounds", "5e10", "--json"]
    with subprocess.Popen(
        [*TWENTYONE, *arguments],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env={**os.environ, "TERM": "xterm"},
    ) as process:
        os.close(theirs)
        shown = b""
        while not re.search(rb"\d:\d\d:\d\d", shown):  # The time left, once some rounds are done.
            shown += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate()[0])
    os.close(ours)
    assert (process.returncode, result["interrupted"]) == (130, True)
    assert 0 < result["rounds"] < 5e10


@pytest.mark.parametrize("flags", ["--insurance no", "--insurance=false", "--no-insurance"])
def test_a_yes_or_no_rule_takes_its_value_in_any_usual_way(cli, flags):
    rules = cli.json("rules", "--resplit-aces", "True", *flags.split(), "--hit-split-aces")
    assert [rules[key] for key in ("insurance", "resplit_aces", "hit_split_aces")] == [0, 1, 1]


def test_completion_offers_names_and_files(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").touch()
    assert {"mimic", "mine.csv"} <= set(cli.text("__complete", "edge", "--strategy", "mi").split())
