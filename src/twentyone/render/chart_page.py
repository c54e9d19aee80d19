"""A chart as one web page that needs no other file."""

from html import escape

from twentyone.render.chart_colours import colour
from twentyone.study.chart import StrategyChart
from twentyone.study.switching import SwitchRule
from twentyone.words import switching
from twentyone.words.chart import (
    EXCEPTIONS,
    EXTRAS_COME_FIRST,
    CardWords,
    exception_in_words,
)
from twentyone.words.chart_tables import MARKS, ChartTable, legend, tables

_STYLE = """
body { font: 15px system-ui, sans-serif; color: #111; background: #fff; max-width: 54rem;
  margin: 1.5rem auto; padding: 0 1rem; print-color-adjust: exact; }
h1 { font-size: 1.5rem; margin: 0; } h2 { font-size: 1rem; margin: 0.3rem 0; }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(20rem, 1fr)); gap: 1.2rem 2rem;
  align-items: start; }
table { border-collapse: collapse; width: 100%; table-layout: fixed; break-inside: avoid; }
td, th { text-align: center; padding: 0.25rem 0; }
td { border: 2px solid #fff; font-weight: 600; }
tr > :first-child { width: 4.8em; }
.points tr > :first-child { width: 8em; text-align: left; } .points td { border-color: #ddd; }
caption { text-align: left; font-weight: 700; } .wide { grid-column: 1 / -1; margin: 0; }
div.wide { overflow-x: auto; } div.wide table { min-width: 40rem; }
ul { list-style: none; padding: 0; margin: 0 0 0.8rem; columns: 12rem; font-size: 0.8rem; }
li { margin-bottom: 0.2rem; break-inside: avoid; }
@media print { body { font-size: 11px; } main { grid-template-columns: 1fr 1fr; } }
li b { display: inline-block; width: 2rem; text-align: center; }
"""


def chart_page(result: StrategyChart, words: CardWords) -> str:
    name, rules = escape(words.title), escape(str(result.rules))
    colours = "".join(f".{code} {{ background: {colour(code)}; }}\n" for code in MARKS)
    shown = tables(result.chart, result.rules)
    keys = [f'<b class="{code}">{code}</b> {meaning}' for code, meaning in legend(shown).items()]
    keys += words.notes
    exceptions = [escape(exception_in_words(hand)) for hand in result.exceptions]
    extras = [table for table in shown if table.caption]
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{name}: {rules}</title>\n<style>{_STYLE}{colours}</style>\n</head>\n<body>",
            f"<h1>{name}</h1>",
            f"<p>{rules}. {words.how_to_read}</p>",
            *(f"<p>{note}</p>" for note in (words.warning, words.insurance) if note),
            "<main>",
            *(_table(table) for table in shown if not table.caption),
            f"<section>{_list('Key', keys)}{_list(EXCEPTIONS, exceptions)}</section>",
            *([f'<p class="wide">{EXTRAS_COME_FIRST}</p>'] if extras else []),
            *map(_table, extras),
            *([_switching(result.switching)] if result.switching else []),
            *(
                f'<section class="wide">{_list(heading, list(map(escape, lines)))}</section>'
                for heading, lines in words.sections.items()
            ),
            "</main>\n</body>\n</html>\n",
        ]
    )


def _table(table: ChartTable) -> str:
    names = [table.corner, *(column.wide_heading for column in table.columns)]
    head = "".join(f'<th scope="col">{name}</th>' for name in names)
    rows = [
        f'<tr><th scope="row">{band.label}</th>' + "".join(map(_cell, band.marks)) + "</tr>"
        for band in table.bands
    ]
    caption = f"<caption>{table.caption}</caption>" if table.caption else ""
    whole = "\n".join([f"<table>{caption}", f"<tr>{head}</tr>", *rows, "</table>"])
    return f'<div class="wide">{whole}</div>' if table.is_wide else whole


def _cell(code: str) -> str:
    return f'<td class="{code}" title="{MARKS[code]}">{code}</td>' if code else "<td></td>"


def _switching(rule: SwitchRule) -> str:
    points = switching.points_table(rule)
    head = "".join(f'<th scope="col">{name}</th>' for name in points.headers)
    rows = (
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{n}</td>" for n in figures)}</tr>'
        for name, *figures in points.rows
    )
    return "\n".join(
        [
            f'<section style="grid-column: 1"><h2>{switching.TITLE}</h2>\n<p>{switching.HOW}</p>',
            f"<p>{switching.small_print(rule)} {switching.cost_note(rule)}</p></section>",
            f'<table class="points">\n<tr>{head}</tr>',
            *rows,
            "</table>",
        ]
    )


def _list(heading: str, items: list[str]) -> str:
    entries = "".join(f"<li>{item}</li>\n" for item in items)
    return f"<h2>{heading}</h2>\n<ul>\n{entries}</ul>\n" if items else ""
