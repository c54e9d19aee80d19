"""Output that cannot be written, or not as it is."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from rich.console import Console

from tests.cases import ROOT
from twentyone import Rules
from twentyone.cli import stand_ins
from twentyone.render.tables import render_block, render_report
from twentyone.words.report import Report, TextTable

# Rich, `print` and Cyclopts each meet a fault in a way of their own.
WRITERS = pytest.mark.parametrize("arguments", ["rules", "rules --json", "--help"])


def run(arguments, stdout, **variables):
    command = [sys.executable, "-m", "twentyone", *arguments.split()]
    return subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | variables, check=False
    )


@WRITERS
def test_a_closed_pipe_is_no_fault(arguments):
    theirs, ours = os.pipe()
    os.close(theirs)
    done = run(arguments, ours)
    os.close(ours)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@WRITERS
def test_a_full_disk_is_said_in_one_line(arguments):
    with Path("/dev/full").open("wb") as full:
        done = run(arguments, full)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"no space left" in done.stderr


def test_every_symbol_that_is_printed_has_a_stand_in_of_its_width():
    folders = [ROOT / "src" / "twentyone" / name for name in ("cli", "report")]
    sources = (path.read_text(encoding="utf-8") for f in folders for path in f.rglob("*.py"))
    symbols = {character for source in sources for character in source} - {"?"}
    shown = {s: s.encode("cp1252", stand_ins.ERRORS) for s in symbols}
    assert {s for s, stand_in in shown.items() if stand_in == b"?" or len(stand_in) != 1} == set()


def test_a_windows_file_gets_stand_ins():
    code = "from twentyone.cli import app; app.run = lambda _: print('▁█ −3 ✓ K♠ ┌─ é'); app.main()"
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=variables)
    assert printed.decode("cp1252").strip() == "_# -3 + Ks +- é"


@pytest.mark.filterwarnings("error")
def test_any_name_can_stand_in_a_picture(cli, tmp_path):
    name = tmp_path / ("$a^$ 表" + "\x1b\n" * (os.name == "posix") + ".csv")
    cli.text("chart", "--strategy", "mimic", "--output", name)
    cli.text("chart", "--strategy", name, "--output", tmp_path / "card.svg")
    assert "$ □" in (tmp_path / "card.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(("width", "encoding"), [(80, "utf-8"), (80, "ascii"), (20, "utf-8")])
def test_a_long_table_looks_like_any_other(width, encoding):
    block = TextTable(["hand", "gain"], [[f"hard {n} with 4 cards", str(n**3)] for n in range(60)])

    def lines(renderable):
        screen = Console(file=io.TextIOWrapper(io.BytesIO(), encoding), width=width)
        with screen.capture() as printed:
            screen.print(renderable)
        return printed.get().splitlines()

    *_, long = render_report(Report("Long", Rules(), [block])).renderables
    assert lines(long) == lines(render_block(block))
