"""Records that earlier versions wrote. Every later version must read them: never remake one."""

import csv
import io
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from tests.seats import seat
from twentyone import Action, read_rules
from twentyone.coach.database import record_path
from twentyone.coach.export import rounds_csv
from twentyone.coach.stats import stats


@pytest.fixture(autouse=True)
def format_1():
    """Six rounds judged in all three ways, a split cut short and unpriced, and twelve answers."""
    record_path().parent.mkdir()
    shutil.copyfile(Path(__file__).parents[1] / "fixtures/record-format-1.sqlite", record_path())


def test_its_totals_are_whole():
    totals = stats()
    assert (totals.rounds, totals.decisions, totals.mistakes, totals.unpriced) == (6, 8, 3, 0)
    assert totals.mistake_cost == pytest.approx(0.7593984)
    assert (totals.wagered, totals.net) == (57.25, 15.875)
    assert (totals.bankroll, totals.new_bankrolls) == (490.875, 1)
    assert {drill.drill: (drill.answers, drill.right) for drill in totals.drills} == dict.fromkeys(
        ["basic", "count", "true-count", "indices"], (3, 2)
    )


def test_its_rounds_are_exported():
    rows = list(csv.DictReader(io.StringIO(rounds_csv())))
    assert [float(row["bankroll"]) for row in rows] == [490, 520, 520, 530.875, 520.875, 515.875]
    assert (rows[1]["hands"], rows[1]["actions"]) == ("8 3 K | 8 T", "split double stand")
    assert read_rules(rows[-1]["rules"]) == read_rules("1D LS")


def test_its_unfinished_round_resumes(saved):
    sitting = seat(record=saved())
    scene = sitting.table.resume()[-1]
    assert (scene.rules, scene.bet) == (read_rules("2D H17"), Fraction("12.50"))
    assert [" ".join(map(str, hand.cards)) for hand in scene.hands] == ["8♠ 3♣", "8♦"]
    while sitting.table.position:
        sitting.act(Action.STAND)
    assert sitting.table.scene.dealer_worth == "19"
    assert (stats().rounds, sitting.take_warning()) == (7, None)


def test_its_drills_remember(saved):
    record = saved()
    missed = {topic for topic, correct, _ in record.history("basic") if not correct}
    assert missed == {"hard 16 v 9", "insurance v A"}
    assert [correct for _, correct, _ in record.history("indices")] == [False, True, True]
