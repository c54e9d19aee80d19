import csv
import re
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import Phase, given, settings

from tests.cases import CHARTS, any_rules
from twentyone.api.advise import advise
from twentyone.api.chart import chart
from twentyone.api.edge import edge
from twentyone.strategy.files.chart_file import chart_csv, parse_chart, read_chart

PUBLISHED = CHARTS / "6d-s17.csv"


def test_the_json_is_the_published_chart(cli):
    _, *rows = csv.reader(PUBLISHED.read_text().splitlines())
    assert cli.json("chart", "--surrender", "late")["chart"] == {name: row for name, *row in rows}


def test_it_shows_how_a_file_was_understood(cli):
    path = CHARTS / "as-saved" / "yes-no-rows.csv"
    assert "yes-no-rows.csv, as understood" in cli.text("chart", "--strategy", path)
    result = cli.json("chart", "--strategy", path)
    assert (result["chart"]["hard 16"][-1], result["exceptions"]) == ("Rh", [])
    assert "hard 13" in cli.refusal("chart", "--strategy", CHARTS / "refused-gap.csv")


def test_exceptions_are_what_advise_says_and_the_best_come_first():
    exceptions = chart("1D").exceptions
    assert ("T 2", "4", "hit") in [(one.cards, one.up, one.action) for one in exceptions]
    assert [one.gain for one in exceptions] == sorted((x.gain for x in exceptions), reverse=True)
    for one in exceptions:
        assert advise("1D", one.cards, one.up).best == one.action != one.basic


@settings(max_examples=8, phases=[Phase.generate])
@given(any_rules())
def test_the_csv_of_any_game_reads_back(rules):
    basic = chart(rules, exceptions=0).chart
    assert parse_chart(chart_csv(basic)) == basic


@pytest.mark.parametrize("rules", ["five-card", "hit-or-stand", "ace=11", "1D HSA"])
def test_the_written_file_reads_back(cli, tmp_path, rules):
    cli.text("chart", "--rules", rules, "--output", tmp_path / "mine.CSV")
    assert read_chart(tmp_path / "mine.CSV") == chart(rules).chart


def test_the_page_stands_alone_and_a_file_name_stays_text(cli, tmp_path):
    source = tmp_path / "<img src=x>[red].csv"
    source.write_text(PUBLISHED.read_text())
    assert source.name in cli.text("chart", "--strategy", source, "--output", tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text()
    assert "&lt;img src=x&gt;" in page
    assert not re.search("<img|<script|<link|http", page)
    assert page.count('<td class="Rh"') == 4


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("pontoon", "Under 15 you may not stand."),
        ("infinite dealer_shows=2", "insurance only when you see a ten"),
        ("switch infinite", "over never switching"),
    ],
)
def test_a_game_has_its_own_words_on_the_screen_and_the_page(cli, tmp_path, game, words):
    page = tmp_path / "chart.html"
    shown = cli.text("chart", "--rules", game, "--exceptions", "0", "--output", str(page))
    assert words in " ".join(shown.split())
    assert words in page.read_text()


def test_cards(cli, tmp_path):
    for suffix in ("png", "pdf", "svg"):
        cli.json("chart", "--output", tmp_path / f"card.{suffix}")
    assert (tmp_path / "card.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "card.pdf").read_bytes().startswith(b"%PDF")
    assert ElementTree.parse(tmp_path / "card.svg").getroot().tag.endswith("svg")


def test_a_card_without_matplotlib_says_what_to_install(cli, tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "twentyone.render.chart_card", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    assert ".[plot]" in cli.refusal("chart", "--output", tmp_path / "card.png")


def test_files_that_cannot_be_written(cli, tmp_path):
    assert ".csv, .html, .png" in cli.refusal("chart", "--output", tmp_path / "card.doc")
    for name in ("card.csv", "card.svg"):
        assert "cannot write" in cli.refusal("chart", "--output", tmp_path / "nowhere" / name)


def test_what_a_short_pay_costs_is_on_every_form_of_the_chart(cli, tmp_path):
    cost = f"adds {100 * (edge('vegas-6-5 3:2').ev - edge('vegas-6-5').ev):.2f}% to the house edge"
    for name in ("card.html", "card.svg"):
        text = cli.text("chart", "--rules", "vegas-6-5", "--output", tmp_path / name)
        assert " ".join(text.split()).count(cost) == 1
        # Matplotlib draws letters as shapes, and repeats each line of them as a comment.
        lines = re.findall(r"(?:<!-- |<p>)(.*)(?: -->|</p>)", (tmp_path / name).read_text())
        assert cost in " ".join(lines)
    assert "house edge" not in cli.text("chart", "--rules", "vegas-strip")
