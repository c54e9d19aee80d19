import re
from contextlib import closing
from dataclasses import replace

import pytest

from tests.record.games import PLAN
from tests.seats import play, seat, typing
from twentyone import read_rules
from twentyone.cli.app import run
from twentyone.cli.train import read_habit
from twentyone.flow.drills.menu import drills_for
from twentyone.flow.settings import Settings
from twentyone.record.database import record_path
from twentyone.record.entries import topic
from twentyone.record.plans import save_plan
from twentyone.record.record import Record
from twentyone.strategy.indices import Indices

ANY_ANSWER = "h\nn\n0\n"
"""One of these answers any question."""


@pytest.fixture
def trained(cli):
    def train(replies, flags, *more):
        with typing(replies):
            return cli.text("train", *flags.split(), *more)

    return train


def test_a_drill_marks_prices_and_remembers(trained, cli):
    out = trained("HIT\n" * 9, "pairs --questions 8")
    right = out.count("Right.")
    assert f"You got {right} right of 8." in out
    assert out.count("Chart for pair") == 8 - right
    assert cli.json("stats")["drills"] == [{"drill": "basic", "answers": 8, "right": right}]


@pytest.mark.parametrize("drill", drills_for(Settings()))
def test_with_a_seed_every_drill_repeats_and_saves_nothing(trained, drill):
    first, second = (
        trained(ANY_ANSWER * 5, f"{drill} --indices fab-4,illustrious-18 --seed 2 --questions 5")
        for _ in range(2)
    )
    assert first == second
    assert re.search(r"You got \d right of 5\.", first)
    assert not record_path().parent.exists()


def test_the_missed_plays_are_drilled_as_the_farewell_says(trained):
    assert "`train pairs` again with --missed" in trained("h\n" * 9, "pairs --questions 9")
    assert "Pairs: missed plays" in trained("q\n", "pairs --missed")
    assert "No missed plays are left." in trained("", "soft --missed")


def test_a_habit_is_drilled_as_it_was_played(trained):
    with closing(Record(record_path())) as record:
        play(seat("6 A 5 7", "european", record=record), "decline", "double")
    out = trained("d\n", "--questions 1 --habit", "11 v A")
    assert "ENHC" in out
    assert "You got 0 right of 1." in out


def test_the_count_drill_names_each_card(trained):
    out = trained("x\n99\n", "count --cards 5 --seed 1 --questions 1")
    cards = out.split("A new shoe: the count starts at 0.\n")[1].split()[:5]
    count = sum(card in "23456" for card in cards) - sum(len(card) > 1 for card in cards)
    assert "must be a number" in out
    assert int(re.search(r"Not \+99\. The running count is (\S+)\.", out)[1]) == count


def test_an_index_drill_says_when_surrender_is_set_aside(trained):
    out = trained(
        "s\nn\n" * 60, "indices --indices illustrious-18,fab-4 --rules LS --seed 1 --questions 60"
    )
    asked = re.findall(r"You have .*\n.*", out)
    plays = [question for question in asked if "Insurance?" not in question]
    assert {("not on offer" in play, "surrender (r)" in play) for play in plays} == {
        (True, False),
        (False, True),
    }
    assert "Better at a count of" in out


def test_a_damaged_record_is_named_and_the_drill_goes_on(capsys):
    record_path().parent.mkdir()
    record_path().write_text("no database")
    with typing("0\n0\n"):
        assert run(["train", "true-count"]) == 0
    out, err = capsys.readouterr()
    assert "right of 2" in out
    assert err.count(str(record_path())) == 1
    assert record_path().read_text() == "no database"


@pytest.mark.parametrize("flags", ["sotf", "count --speed 0", "free", "--habit 16", "--cards 0"])
def test_bad_drills_are_refused(cli, flags):
    assert flags.split()[-1] in cli.refusal("train", *flags.split())


def test_the_rules_chosen_on_a_screen_hold_unless_flags_or_a_seed_say_otherwise(trained):
    with closing(Record(record_path())) as record:
        record.choose_rules(read_rules("downtown"))
    assert "Rules: 2D H17" in trained("", "tray")
    assert "Rules: 1D H17" in trained("", "tray --decks 1")
    assert "Rules: 6D S17" in trained("", "tray --seed 1")


def test_a_published_list_says_so_under_other_rules(trained):
    assert "generated" in trained("", "indices --indices illustrious-18 --rules european")


def test_a_full_table_is_called_seat_by_seat(trained):
    out = trained("99\n", "table --seed 1 --questions 1")
    cards = ", ".join(re.findall(r"(?m)^(?:Seat \d|Dealer): (.*)", out)).split(", ")
    count = sum(card in "23456" for card in cards) - sum(len(card) > 1 for card in cards)
    assert (out.count("Seat"), out.count("Dealer")) == (7, 1)
    assert int(re.search(r"The running count is (\S+)\.", out)[1].replace("−", "-")) == count


@pytest.mark.parametrize(
    ("typed", "habit"),
    [
        ("16 v 10", ["hard 16 v T", "hard 16 v hard 10"]),
        ("Hard 16 vs. K", ["hard 16 v T"]),
        ("A7 against a 9", ["soft 18 v 9", "soft 18 v hard 9"]),
        ("8,8 A", ["pair 8 v A"]),
        ("pair T v 6", ["pair T v 6", "pair T v hard 6"]),
        ("hard 15 with 6+ cards v 2", ["hard 15 with 6+ cards v 2"]),
        ("insurance v A", ["insurance v A"]),
        ("hard 16 v soft 17", ["hard 16 v soft 17"]),
        ("16 v A6", ["hard 16 v soft 17"]),
        ("16 vs K 9", ["hard 16 v hard 19"]),
        ("16 v soft 19", ["hard 16 v hard 19"]),
        ("hard 15", ["hard 15 v any"]),
        ("doubled hard 17 with 4 cards", ["doubled hard 17 with 4 cards v any"]),
        ("switch v 3", ["switch v 3"]),
    ],
)
def test_a_habit_is_read_as_people_say_it(typed, habit):
    assert [topic(*cell[:2]) for cell in read_habit(typed)] == habit


def test_a_plan_is_drilled_by_its_own_game_bets_and_indices(trained, cli):
    with closing(Record(record_path())) as record:
        save_plan(record, replace(PLAN, name="mine", conditions=(("leave_below", "0"),)))
        save_plan(record, replace(PLAN, name="bare", indices=Indices()))
    out = trained("1\n" * 30, "--plan MINE --seed 1 --questions 30")
    assert "Rules: 6D H17 DAS LS" in out
    assert set(re.findall(r"ramp asks for (.*)\.", out)) == {"$15", "$50", "2 × $90"}
    assert "At -" not in out
    assert "of 1 known" in trained("n\nh\n", "indices --plan mine --questions 1")
    assert "has no indices" in cli.refusal("train", "indices", "--plan", "bare")
