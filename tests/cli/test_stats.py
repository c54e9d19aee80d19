import csv
import io
import re
import shlex
import subprocess
import sys
from contextlib import closing

import pytest

from tests.seats import StalledWorker, play, seat, sql, typing
from twentyone.flow.stake import SideStake
from twentyone.record.database import record_path
from twentyone.record.record import Record


@pytest.fixture
def cost():
    """Saves three rounds and an unfinished fourth, and gives the cost of their two mistakes."""
    with closing(Record(record_path())) as record:
        first = seat("T T 6 7  8 6 8 T 3 K T 9", record=record)
        verdicts = play(first, "stand") + play(first, "split", "double", "stand")
        second = seat("T 6 T 7 5  2 9 3 9 4", "downtown", record=record)
        verdicts += play(second, "hit") + play(second, "hit")
    return sum(verdict.cost for verdict in verdicts)


def test_with_no_record_it_reports_nothing_and_makes_none(cli):
    totals = cli.json("stats")
    assert [totals[key] for key in ("rounds", "decisions", "mistakes", "mistake_cost")] == [0] * 4
    assert (totals["accuracy"], totals["bankroll"]) == (None, 1000)
    assert "Nothing is saved yet" in cli.text("stats")
    assert cli.text("stats", "--csv", "-").count("\n") == 1
    assert not record_path().parent.exists()


def test_json_has_the_totals_across_all_play(cli, cost):
    totals = cli.json("stats")
    assert (totals["rounds"], totals["decisions"], totals["mistakes"]) == (3, 6, 2)
    assert totals["mistake_cost"] == pytest.approx(cost)
    assert (totals["wagered"], totals["net"], totals["bankroll"]) == (30, 10, 1000)
    assert [point["bankroll"] for point in totals["bankroll_history"]] == [990, 1020, 1010]


@pytest.mark.usefixtures("cost")
def test_rules_narrow_it_to_the_play_under_them(cli):
    totals = cli.json("stats", "--rules", "downtown")
    assert (totals["rounds"], totals["decisions"], totals["mistakes"]) == (1, 2, 1)
    assert cli.json("stats", "--decks", "3")["rounds"] == 0
    assert cli.text("stats", "--rules", "downtown", "--csv", "-").count("\n") == 2


@pytest.mark.usefixtures("cost")
def test_the_heat_map_shades_each_cell_by_its_cost(cli):
    out = cli.text("stats")
    header = re.search(r".*2  3  4.*", out)[0]

    def shade(row, column):
        line = re.search(rf".*{row} .*", out)[0]
        end = header.index(column, line.index(row)) + 1
        return line[end - 2 : end].strip()

    assert [shade("pair T", "6"), shade("hard 16", "T"), shade("pair 8", "6")] == ["██", "░░", "·"]
    assert shade("hard 16", "9") == ""
    assert "66.7% right" in out
    assert max(map(len, out.splitlines())) <= 80


def test_progress_is_told_in_a_few_runs_of_rounds(cli):
    with closing(Record(record_path())) as record:
        sitting = seat("T T 6 7 " * 10 + "T 9 T T " * 15, "infinite", record=record)
        for _ in range(25):
            play(sitting, "stand")
    periods = cli.json("stats")["periods"]
    assert [(run["rounds"], run["accuracy"]) for run in periods] == [(10, 0), (10, 1), (5, 1)]


def test_every_finished_round_is_exported(cli, cost, tmp_path):
    assert cli.json("stats", "--csv", tmp_path / "rounds.csv")["rounds"] == 3
    text = (tmp_path / "rounds.csv").read_text(encoding="ascii")
    assert text == cli.text("stats", "--csv", "-")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [float(row["net"]) for row in rows] == [-10, 30, -10]
    assert sum(float(row["mistake_cost"]) for row in rows) == pytest.approx(cost, abs=1e-5)
    split = {"hands": "8 3 K | 8 T", "dealer": "6 T 9", "actions": "split double stand"}
    assert split.items() <= rows[1].items()


@pytest.mark.usefixtures("cost")
def test_an_export_that_cannot_be_made_is_refused(cli, tmp_path):
    assert "cannot write" in cli.refusal("stats", "--csv", tmp_path / "no" / "rounds.csv")
    assert "the record itself" in cli.refusal("stats", "--csv", record_path())
    assert "standard output" in cli.refusal("stats", "--csv", "-", "--json")
    assert cli.json("stats")["rounds"] == 3


@pytest.mark.usefixtures("cost")
def test_a_newer_or_damaged_record_is_named(cli):
    sql("PRAGMA user_version = 99")
    assert f"{record_path()} is from a newer version" in cli.refusal("stats", "--json")
    record_path().write_text("no database")
    assert f"{record_path()} is damaged" in cli.refusal("stats")


@pytest.mark.usefixtures("cost")
def test_it_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "twentyone", "stats"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Your record" in done.stdout
    assert not re.search(r"\| +(llvmlite|numpy|textual)", done.stderr)


def test_side_bets_are_shown_apart_and_priced(cli):
    with closing(Record(record_path())) as record:
        table = seat("T♠ 9 T♥ 9", record=record, worker=StalledWorker())
        play(table, "stand", side_bets=(SideStake("perfect-pairs", 5),))
    totals = cli.json("stats")
    assert (totals["net"], totals["bankroll"], totals["unpriced"]) == (10, 1040, 0)
    (pairs,) = totals["side_bets"]
    assert (pairs["net"], pairs["expected"]) == (30, pytest.approx(5 * -19 / 311))
    assert re.search(r"Perfect Pairs +1 +\$5 +.\$0\.31 +\+\$30", cli.text("stats"))


@pytest.mark.usefixtures("cost")
def test_the_drill_that_it_suggests_runs(cli):
    command = re.search(r"twentyone (train .*)", cli.text("stats"))[1]
    with typing(""):
        assert "Your habit: pair of 10s against a 6" in cli.text(*shlex.split(command))
    command = re.search(r"twentyone (train .*)", cli.text("stats", "--decks", 6))[1]
    with typing(""):
        assert "Your habit: hard 16 against a 10. Rules: 6D" in cli.text(*shlex.split(command))
