import pytest
from rich.console import Console

from tests.cases import CHARTS
from twentyone.report.chart import render_chart
from twentyone.strategy.chart import Row
from twentyone.strategy.files.chart_file import read_chart

CHART = read_chart(CHARTS / "6d-h17.csv")


def printed(renderable, **options):
    console = Console(width=200, **options)
    with console.capture() as capture:
        console.print(renderable)
    return capture.get()


def test_it_reads_without_colour_in_80_columns():
    text = printed(render_chart(CHART), color_system=None)
    assert max(map(len, text.splitlines())) <= 80
    assert "15 S S S S S H H H Rh Rh 9,9 P P P P P S P P S S" in " ".join(text.split())
    assert "Rp  surrender, else split" in text


def test_it_has_colour_on_a_terminal():
    options = {"force_terminal": True, "color_system": "truecolor", "no_color": False}
    assert "48;2;" in printed(render_chart(CHART), **options)


@pytest.mark.parametrize(
    ("row", "up", "line"),
    [
        (Row("hard", 16), 9, "16 S S S S S H H [Rh]Rh Rh"),
        (Row("hard", 6), 2, "6 [H] H H H H H H H H H"),
        (Row("soft", 12), 1, "12 H H H H H H H H H [H]"),
        (Row("pair", 8), 1, "8,8 P P P P P P P P P [Rp]"),
    ],
)
def test_one_cell_is_marked(row, up, line):
    table = printed(render_chart(CHART, (row, up), kind=row.kind), color_system=None)
    assert [" ".join(one.split()) for one in table.splitlines() if "[" in one] == [line]
    assert printed(render_chart(CHART, (row, up)), color_system=None).count("[") == 1
