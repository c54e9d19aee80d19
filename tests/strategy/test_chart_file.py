import csv
import json
import re
from contextlib import suppress
from random import Random

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import CHARTS, REFERENCE
from twentyone import InputError, Rules
from twentyone.game.shown import LAYOUTS as COLUMNS
from twentyone.strategy.card_names import read_upcards
from twentyone.strategy.chart import CODES, DOUBLED_CODES, Chart
from twentyone.strategy.files.chart_file import chart_csv, parse_chart, read_chart
from twentyone.strategy.files.hand_names import read_hands, read_section
from twentyone.strategy.files.play_words import read_play
from twentyone.strategy.rows import ROW_NAMED, ROWS, Row
from twentyone.study.chart import StrategyChart

TEXT = (CHARTS / "6d-s17.csv").read_text()
HEADER, *BODY = csv.reader(TEXT.splitlines())
CLEAN = Chart({name: codes for name, *codes in BODY})
UPS = HEADER[1:]
WORDS = {
    "H": "Hit",
    "S": "Stand",
    "Dh": "Double if allowed otherwise hit",
    "Ds": "Double (else stand)",
    "P": "Split",
    "Rh": "Surrender/Hit",
}


def text(rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in rows)


def cards(name, between=","):
    kind, number = name.split()
    if kind == "soft":
        return f"A{between}{int(number) - 11}"
    return number if kind == "hard" else f"{number}{between}{number}".replace("T", "10")


def of_kind(kind):
    return [[name.split()[1], *codes] for name, *codes in BODY if name.startswith(kind)]


def renamed(rename):
    return [HEADER, *([rename(name), *codes] for name, *codes in BODY)]


def recoded(marks):
    return [HEADER, *([name, *(marks.get(code, code) for code in codes)] for name, *codes in BODY)]


def without(*names):
    return [row for row in [HEADER, *BODY] if row[0] not in names]


def side_by_side(headings_above):
    tables = [[["" if headings_above else k, *UPS], *of_kind(k)] for k in ("hard", "soft", "pair")]
    rows = [
        [cell for table in tables for cell in [*(table[at] if at < len(table) else [""] * 11), ""]]
        for at in range(18)
    ]
    above = [cell for kind in ("Hard", "Soft", "Pairs") for cell in [kind, *[""] * 11]]
    return text([above] * headings_above + rows)


def transposed_sections(*kinds):
    return text(row for kind in kinds for row in zip([kind, *UPS], *of_kind(kind), strict=True))


def yes_no_sections():
    answers = [[n, *("Y" if code == "P" else "N" for code in row)] for n, *row in of_kind("pair")]
    hard = [[cell.replace("Rh", "H") for cell in row] for row in of_kind("hard")]
    return text(
        [
            *(["PAIR SPLITTING"], ["", *UPS], *answers),
            *(["SOFT TOTALS"], ["", *UPS], *of_kind("soft")),
            *(["HARD TOTALS"], ["", *UPS], *hard),
            *(["Late surrender"], ["", 9, 10, "A"], [16, *["SUR"] * 3], [15, "", "SUR", ""]),
        ]
    )


LONG = [[name, up, code] for name, *codes in BODY for up, code in zip(UPS, codes, strict=True)]
NOTES = (
    "\n\nH = hit, S = stand, P = split\nDh,Double if allowed otherwise hit\n"
    "6 decks, dealer stands on soft 17\nNever take insurance\n# hard 16,S,S,S,S,S,S,S,S,S,S"
)
NESTED = {
    kind: {name: dict(zip(UPS, codes, strict=True)) for name, *codes in of_kind(kind)}
    for kind in ("hard", "soft", "pair")
}
MONTHS = dict(enumerate(["Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct"], start=2))
LAYOUTS = {
    "spaces": text([HEADER, *BODY], " "),
    "spaces and cards": text(renamed(cards), " "),
    "spaces between cards": text(renamed(lambda name: cards(name, " ")), " "),
    "spaces and notes": "Late surrender\n" + text([HEADER, *BODY], " ") + NOTES,
    "aligned": "\n".join(f"{n:10}" + "".join(f"{c:3}" for c in row) for n, *row in without()),
    "aligned words": text(recoded(WORDS), "   "),
    "comma and space": text([HEADER, *BODY], ", "),
    "markdown": "# Mine\n"
    + "\n".join(f"| **{n}** | {' | '.join(row)} |" for n, *row in [HEADER, ["-"] * 11, *BODY]),
    "markdown sections": "\n".join(
        f"## {kind} hands\n"
        + text([["", "", *UPS, ""], *(["", *r, ""] for r in of_kind(kind))], "|")
        for kind in ("soft", "pair", "hard")
    ),
    "unquoted cards": text(renamed(cards)),
    "quoted cards": text(renamed(lambda name: f'"{cards(name)}"')),
    "words": text(recoded(WORDS)),
    "slashes": text(recoded({"Dh": "D/H", "Ds": "D/S", "Rh": "R/H"})),
    "bare doubles": text(recoded({"Dh": "D", "Ds": "D", "Rh": "R"})),
    "own legend": text(recoded({"P": "S", "S": "X"})) + "\nKey: S = split; X = stand",
    "title and notes": "Soft 17 stands; resplit pairs, late surrender\n,Dealer\n" + TEXT + NOTES,
    "empty column": text([*row[:4], "", *row[4:]] for row in without()),
    "no corner": text([UPS, *BODY]),
    "ace as 11": text([["", *range(2, 12)], *BODY]),
    "ace as 1": text([["", *range(1, 11)], *([n, row[-1], *row[:-1]] for n, *row in BODY)]),
    "tens together": TEXT.replace(",T,", ",10/J/Q/K,"),
    "notes column": text([[*HEADER, "Notes"], *([*row, "hit"] for row in BODY)]),
    "ranges": text(without(*(f"hard {n}" for n in (5, 6, 7, 8, 13, 14, 17, 18, 19, 20, 21))))
    + "\n8 or less,Hit\n13 to 14,S,S,S,S,S,H,H,H,H,H\n17+,always stand",
    "sections": text(r for k in ("hard", "soft", "pair") for r in [[k, *UPS], *of_kind(k)]),
    "headings under one header": text(
        [HEADER, *(row for k in ("pair", "soft", "hard") for row in [[k], *of_kind(k)])]
    ),
    "kind column": text([["type", "total", *UPS], *([*n.split(), *row] for n, *row in BODY)]),
    "merged kind column": text(
        [["", "", *UPS]]
        + [["" if i else k, *r] for k in ("hard", "soft", "pair") for i, r in enumerate(of_kind(k))]
    ),
    "side by side": side_by_side(False),
    "side by side under headings": side_by_side(True),
    "transposed": text(zip(HEADER, *BODY, strict=True)),
    "transposed cards": text(zip(*renamed(cards), strict=True), ";"),
    "long": text([["Player hand", "Dealer upcard", "Action"], *LONG]),
    "long without a header": text(LONG),
    "long with spaces": text([["hand", "up", "action"], *LONG], " "),
    "long unquoted": text([["hand", "up", "action"], *([cards(n), *row] for n, *row in LONG)]),
    "long by kind": text(
        [["dealer", "kind", "total", "play"], *([up, *n.split(), code] for n, up, code in LONG)]
    ),
    "yes and no": yes_no_sections(),
    "pairs left out": text(without("pair 5", "pair T")),
    "empty pair cells": text(
        [n, *(c if c == "P" or "pair" not in n else "" for c in row)] for n, *row in without()
    ),
    "pandas": pd.DataFrame(renamed(cards)[1:], columns=HEADER).to_csv(),
    "pandas printed": pd.DataFrame(BODY, columns=HEADER).set_index("hand").to_string(),
    "dates": text(
        [f"{n[-1]}-{MONTHS[int(n[-1])]}" if "pair" in n and n[-1].isdigit() else n, *row]
        for n, *row in without()
    ),
    "pandas printed with row numbers": pd.DataFrame(BODY, columns=HEADER).to_string(),
    "pandas json": pd.DataFrame(BODY, columns=HEADER).set_index("hand").to_json(),
    "titles like headings": "Hard Rock\nSplit,4\nSplit aces get one card\n" + text(renamed(cards)),
    "aces, then pairs": text([*renamed(cards)[:18], ["Aces", *UPS], *renamed(cards)[18:]]),
    "colon after the hand": "\n".join(f"{n}: {','.join(row)}" for n, *row in without()),
    "each line in quotes": "\n".join(f'"{line}"' for line in TEXT.splitlines()),
    "legend at the side": TEXT.replace("\nhard 6", ",,H,Hit\nhard 6") + "Insurance" + ",N" * 10,
    "a very long note": TEXT + "# " + "x" * 200_000,
    "hands last": text([*row[1:], row[0]] for row in without()),
    "right to left": text(row[::-1] for row in without()),
    "blackjack in its cells": text(renamed(cards), ";").replace(
        "10" + ";S" * 10 + "\n2", "10" + ";BJ" * 10 + "\n2"
    ),
    "totals beside cards": text(
        [["cards", "total", *UPS], *([cards(n), n.split()[1], *row] for n, *row in BODY[17:26])],
        ";",
    )
    + "\n"
    + text(without(*(row[0] for row in BODY[17:26])), ";"),
    "transposed sections": text(
        (
            row
            for at in (slice(17), slice(17, 26), slice(26, 36))
            for row in zip(HEADER, *renamed(cards)[1:][at], strict=True)
        ),
        ";",
    ),
    "transposed numbers": transposed_sections("hard", "soft", "pair"),
    "long in words": "\n".join(f"{cards(name)} vs {up}: {code}" for name, up, code in LONG),
    "legend by case": text(recoded({"Dh": "D", "Ds": "d"})) + "\nD = double/hit, d = double/stand",
    "legend in cells": "Hit,H,Surrender,X\n" + text(recoded({"Rh": "X"})),
    "cards with colons": text(renamed(lambda name: cards(name, ":"))),
    "cards with semicolons": text(renamed(lambda name: cards(name, ";")), ";"),
    "a title in brackets": "[Six decks]\n" + TEXT,
    "a stray quote": 'Title,"6 decks\n' + TEXT,
    "dashes where no split": text(
        [n, *(c if c == "P" or "pair" not in n else "-" for c in row)] for n, *row in without()
    ),
    "long by flags": text(
        [["total", "isSoft", "isPair", "dealer_card", "best_action", "ev"]]
        + [[n.split()[1], n[0] == "s", n[0] == "p", up, code, -0.1] for n, up, code in LONG]
    ),
    "json by kind": json.dumps({"name": "mine", "decks": 6, "rules": {"das": True}, **NESTED}),
    "json records": pd.DataFrame(BODY, columns=HEADER).to_json(orient="records"),
    "json rows": json.dumps([HEADER, *BODY]),
    "json long": json.dumps([{"hand": n, "dealerCard": up, "play": code} for n, up, code in LONG]),
    "json with the ace first": json.dumps(
        {"dealer": ["A", *UPS[:-1]], "chart": {n: [row[-1], *row[:-1]] for n, *row in BODY}}
    ),
    "json": json.dumps({"chart": dict(CLEAN), "version": "1"}),
}


@pytest.mark.parametrize("path", sorted((CHARTS / "as-saved").iterdir()), ids=lambda p: p.name)
def test_charts_as_people_save_them(path):
    assert read_chart(path) == CLEAN


@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_layouts(layout):
    assert parse_chart(LAYOUTS[layout]) == CLEAN


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ((CHARTS / "refused-gap.csv").read_text(), "no row for hard 13"),
        ((CHARTS / "refused-no-header.csv").read_text(), "columns are not named"),
        (text([range(11), *BODY]), "columns are not named"),
        (text(recoded({"P": "S"})), "row pair 2, column 2: 'S' may mean stand or split"),
        (text(recoded({"P": "S", "S": "St"})), "'S' may mean"),
        (text(recoded({"Rh": "S", "S": "Stand"})), "row hard 15, column T: 'S' may mean"),
        ((CHARTS / "6d-h17.csv").read_text().replace(",P", ",S"), "may mean stand or split"),
        (
            (CHARTS / "6d-s17.csv").read_text().replace("pair 8,P,P", "pair 8,P,"),
            "pair 8, column 3 has no",
        ),
        (re.sub("pair 4.*", "", (CHARTS / "6d-s17.csv").read_text()), "no row for pair 4"),
        (text(recoded({"Rh": "S/H"})), "row hard 15, column T: 'S/H' is unclear"),
        (text(recoded({"Rh": "X"}), " "), "row hard 15, column T: 'X' is unclear"),
        (text(recoded({"Rh": "Y"})), "does not say which play"),
        (text(recoded({"Rh": "P"})), "only a pair's row"),
        (text(recoded({"Rh": ""})), "row hard 15, column T has no play"),
        (text(renamed(lambda name: name.replace("soft ", ""))), "row hard 13, column 2: .* two"),
        (text(row[:-1] for row in without()), "no column for the upcard A"),
        (text(without("pair A")), "no row for pair A"),
        (text(row for row in without() if "soft" not in row[0]), "no rows for soft"),
        (text([HEADER, *(["", *row[1:]] for row in BODY)]), "line 2: .* is not a hand"),
        (text([UPS, *(row[1:] for row in BODY)]), "line 2: 'H' is not a hand"),
        (TEXT.replace("hard 5", "hrad 5"), "line 2: 'hrad 5' is not a hand"),
        (TEXT.replace("pair 9,P,", "pair 9,"), "row pair 9 has 9 plays for 10 columns"),
        (TEXT.replace("pair 9,", "pair 9,P,"), "row pair 9 has 11 plays"),
        (TEXT + "\nS = stand, S = split", "2 meanings"),
        (transposed_sections("pair", "hard", "soft"), "line 12: one table seems to have upcards"),
        (TEXT + "\nSurrender,9,T,A\nhrad 17,,Y,Y", "line 40: 'hrad 17' is not a hand"),
        (TEXT + "\n16 vs 9: stand", "line 39, row hard 16, column 9: there are two plays"),
        (TEXT + "doubled hard 12" + ",S" * 9 + ",", "row doubled hard 12, column A has no play"),
        ('{"hard 16": ["S", "H"]}', "hard 16 has 2 plays"),
        ('{"hard": {\n"16": }}', "line 2: this is not JSON"),
        ("[" * 100_000, "nested more deeply"),
        ("", "no chart found"),
        ('{"chart": 3}', "no chart found"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_is_unclear_is_named(content, message):
    with pytest.raises(InputError, match=message):
        parse_chart(content)


REPORTED = {path.stem.removeprefix("chart-"): path for path in REFERENCE.glob("reported/chart-*")}
REFUSED = {
    "no-header": "line 1: the columns are not named",
    "card-limits": "line 2, .* write D here, and add a row 'hard 11 with 4 cards'",
}
ROWS_READ = {
    "with-notes": ("hard 16", "S S S S S H H Rh Rh Rh"),
    "corner-x-sideways": ("pair 9", "P P P P P S P P S S"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_reported_refusals(name):
    with pytest.raises(InputError, match=REFUSED[name]):
        read_chart(REPORTED[name])


@pytest.mark.parametrize("name", ROWS_READ)
def test_reported_rows(name):
    row, codes = ROWS_READ[name]
    assert " ".join(read_chart(REPORTED[name])[row]) == codes


def test_no_amount_of_prose_changes_the_separator():
    prose = "It is wrong to stand when the card says hit, or to double or split.\n" * 250
    assert parse_chart(prose + text([HEADER, *BODY], ";")) == CLEAN


@pytest.mark.parametrize("name", sorted(REPORTED.keys() - {*REFUSED, *ROWS_READ}))
def test_reported_charts(name):
    chart = read_chart(REPORTED[name])
    assert all(chart[name] == CLEAN[name] for name in ("soft 17", "soft 18", "pair 8", "pair A"))
    assert (chart["hard 17"][0], chart["hard 16"][-2][-1].upper()) == ("S", "H")


def test_reading_leaves_the_limit_of_the_csv_module_alone():
    limit = csv.field_size_limit()
    assert parse_chart(TEXT + "x" * (limit + 1)) == CLEAN
    assert csv.field_size_limit() == limit


def test_a_split_that_needs_das_falls_back_on_the_total():
    chart = parse_chart(text(recoded({"P": "Y/N"})))
    assert [chart.code(Row("pair", value), 5) for value in (2, 6)] == ["Ph", "Ps"]


def test_surrender_keeps_the_play_beneath_it():
    chart = parse_chart(TEXT + "\nSurrender,9,T,A\n17,N,N,Y\n8-8,N,N,Y")
    assert (chart["hard 17"][-1], chart["pair 8"][-1]) == ("Rs", "Rp")


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        ("H16;hard_16;16 hard;Hard total 16;10,6;16.0;16 (not 8,8)", "hard 16"),
        ("S18;A7;7A;A-7;Ace-Seven;A/7;A+7;soft 18 (A,7);Soft A7;A, 7;8/18;18 (A7)", "soft 18"),
        ("88;8s;8's;Eights;Pair of 8s;P8;8-Aug;Aug-08;8/8/2024;2024-08-08;8.8", "pair 8"),
        ("TT;10-10;1010;K,Q;10s;tens;split10;10/10", "pair T"),
        ("AA;Aces;pair 11;PA;1,1;A-A", "pair A"),
        ("20+;>=20;>19;20 or more;20 plus;21-20;20, 21;hard 20 - hard 21", "hard 20;hard 21"),
        ("A2-A3;A,2 - A,3;A,2-3;A2/A3;S13-S14;soft 13-14;A-2 to A-3", "soft 13;soft 14"),
        ("2,2-3,3;2,2 / 3,3;22, 33;2s and 3s;pairs 2-3;2,2 3,3", "pair 2;pair 3"),
        ("5-7;7-May;5-Jul;5,6,7", "hard 5;hard 6;hard 7"),
    ],
)
def test_names_of_hands(names, rows):
    for name in names.split(";"):
        assert ";".join(map(str, read_hands(name.replace("_", " ")).rows)) == rows, name


def test_a_title_is_no_heading():
    titles = ["Dealer hits soft 17", "Hard, soft and pairs", "6 decks, DAS, late surrender"]
    assert [read_section(title) for title in titles] == [None] * 3


def test_names_of_upcards():
    assert {read_upcards(name) for name in ("T", "10", "10-K", "K", "vs 10", "Face")} == {(10,)}
    assert {read_upcards(name) for name in ("A", "1", "11", "Dealer Ace", "A (11)")} == {(1,)}


def test_words_for_a_split():
    assert read_play("Split if double after split is allowed, otherwise hit") == "Ph"
    assert read_play("Split if allowed, otherwise hit") == "P"
    assert read_play("Split if no DAS") is None
    assert read_play("Usp") == read_play("Surrender if allowed, else split") == "Rp"


EXTRA_ROWS = [row for row in ROW_NAMED.values() if row != row.ordinary and row.kind != "pair"]


def random_chart(width, seed):
    chance, unsplit = Random(seed), [code for code in CODES if "p" not in code.lower()]
    rows = {}
    for row in (*ROWS, *chance.sample(EXTRA_ROWS, 6)):
        codes = DOUBLED_CODES if row.doubles else list(CODES) if row.kind == "pair" else unsplit
        rows[str(row)] = chance.choices(codes, k=width)
    return Chart(rows | {"pair A": ["P"] * width})


@pytest.mark.parametrize("columns", COLUMNS, ids=len)
@settings(max_examples=4)
@given(st.integers(), st.sampled_from([",", ";", "\t", " | ", " ", "json"]), st.integers(0, 2))
def test_any_chart_reads_back_whatever_the_game(columns, seed, form, shows):
    chart = random_chart(len(columns), seed)
    as_json = StrategyChart(rules=Rules(), strategy="chart", chart=chart).to_json()
    written = as_json if form == "json" else chart_csv(chart).replace(",", form)
    assert parse_chart(written, shows) == chart


@settings(max_examples=40)
@given(st.sampled_from(list(LAYOUTS)), st.integers(0, 900), st.integers(0, 40), st.text(max_size=6))
def test_a_damaged_file_is_read_or_refused(layout, place, cut, noise):
    content = LAYOUTS[layout]
    with suppress(InputError):
        assert len(parse_chart(content[:place] + noise + content[place + cut :])) >= len(ROWS)


def test_json_may_name_its_tables_as_a_program_would():
    chart = parse_chart((CHARTS / "6d-s17.csv").read_text())
    tables = {f"BASIC_STRATEGY_{kind.upper()}": {} for kind in ("hard", "soft", "pair")}
    for name, codes in chart.items():
        kind, hand = name.upper().split()
        tables[f"BASIC_STRATEGY_{kind}"][hand] = codes
    assert parse_chart(json.dumps(tables)) == chart


def test_a_stray_quote_does_not_turn_a_row_into_a_note():
    clean = (CHARTS / "6d-s17.csv").read_text()
    assert parse_chart(clean.replace("soft 13", '"soft 13')) == parse_chart(clean)


def test_far_more_cells_than_a_chart_has_are_refused_but_notes_are_not():
    clean = (CHARTS / "6d-s17.csv").read_text()
    assert parse_chart("# a, long, note\n" * 20_000 + clean) == parse_chart(clean)
    with pytest.raises(InputError, match="over 5,000 lines"):
        parse_chart("a\n" * 500_000)


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "utf-16"])
def test_a_file_that_is_not_utf_8_keeps_its_ranges(tmp_path, encoding):
    clean = (CHARTS / "6d-s17.csv").read_text()
    saved = re.sub(r"hard [678],.*\n", "", clean).replace("hard 5", "hard\xa05–8")
    (tmp_path / "excel.csv").write_text(saved.replace("pair 2", "Pair (2 2)"), encoding=encoding)
    assert read_chart(tmp_path / "excel.csv") == parse_chart(clean)
