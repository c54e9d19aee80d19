"""The manual's examples run, and show what they say."""

import doctest
import re
import shlex

import pytest

from tests.cases import ROOT
from twentyone import read_rules

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def out_of_place(shown, printed):
    """The first line shown that is not printed after those above it."""
    rest = iter(printed)
    return next((line for line in shown if line != "..." and line not in rest), None)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")


@pages_with("python")
def test_python_examples(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pages_with("console")
def test_commands_print_what_is_shown(page, cli):
    for example in "".join(blocks(page, "console")).split("$ twentyone ")[1:]:
        command, *shown = example.splitlines()
        printed = [line.rstrip() for line in cli.text(*shlex.split(command)).splitlines()]
        assert out_of_place(shown, printed) is None, command


def test_the_order_of_output_counts():
    printed = ["a", "b", "", "c"]
    assert out_of_place(["a", "...", "c"], printed) is None
    assert out_of_place(["c", "...", "a"], printed) == "a"
    assert out_of_place(["a", "a"], printed) == "a"


@pages_with("sh")
def test_slow_commands_use_real_flags(page):
    from twentyone.cli.app import build

    for command in re.findall(r"(?m)^twentyone (.*)", "".join(blocks(page, "sh"))):
        assert build().parse_args(shlex.split(command), exit_on_error=False)


@pages_with("toml")
def test_rules_files(page, tmp_path):
    for text in blocks(page, "toml"):
        (tmp_path / "rules.toml").write_text(text)
        assert read_rules("rules.toml") != read_rules()


@every_page
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], link
