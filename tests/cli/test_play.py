import os
import re
import subprocess
import sys
from contextlib import chdir
from functools import partial

import pytest

from tests.seats import StalledSolver, play, seat, typing
from twentyone.cli.app import run
from twentyone.coach.database import record_path
from twentyone.coach.record import Record
from twentyone.coach.sitting import Sitting

PLAY = [sys.executable, "-m", "twentyone", "play"]
STAND_ON_ALL = "\nn\ns\n"
"""One round at least: each reply is refused where it makes no sense."""


@pytest.fixture
def typed(cli):
    def reply(replies, *arguments):
        with typing(replies):
            return cli.text(*arguments)

    return reply


@pytest.fixture
def dealt(typed, monkeypatch):
    """Plays with these cards on top of the shoe."""

    def deal(cards, replies, *flags):
        monkeypatch.setattr("twentyone.cli.play.Sitting", partial(Sitting, on_top=cards))
        return typed(replies, "play", *flags)

    return deal


def test_a_round_reads_well_and_says_what_each_hand_won(dealt):
    out = dealt("8 A 8 6 3 K 9", "$20\nYes\nSPLIT\nd\nStand\nq\n")
    assert "Insurance for $10? Yes (y) or no (n)? Yes\n" in out
    assert "Hand 1: 11 against an ace. Hit (h), stand (s) or double (d)? d\n" in out
    assert (
        "Insurance loses $10.\nHand 1 (21): You win $40.\nHand 2 (17): Push. You keep your bet.\n"
        "In all: You win $30.\n"
    ) in out
    assert out.endswith("You leave with $1,030.\n")


def test_an_empty_line_repeats_the_bet_and_bad_replies_are_asked_again(dealt):
    out = dealt("T 9 T T " * 2, "0\n5000\nfish\n25\n\nx\nr\ns\n\ns\n")
    for complaint in ("at least $1", "at most your bankroll", "Type a bet", "cannot surrender"):
        assert complaint in out
    assert out.count("You win $25.") == 2


def test_replies_are_read_as_people_type_them(dealt):
    out = dealt(
        "8 6 8 T 3 9 2 5 9", "\ufeff Bet $12.50 \r\nSP\r\nDouble  Down\nhit me!\nno\nStay.\n"
    )
    assert "You double your bet to $25." in out
    assert out.count("Type hit (h) or stand (s)") == 1
    assert "In all: You win $37.50." in out


def test_a_question_about_the_count_can_be_answered_skipped_or_turned_off(dealt):
    rounds = "\ns\n" * 4  # With this seed, the first question comes after four.
    for replies, said in (
        ("-12\n", "Right. The running count is -12."),
        ("\n", "count? \nBankroll"),
        ("count hide\n", "Count: hide.\nBankroll"),
    ):
        assert said in dealt("T 9 T T " * 4, rounds + replies, "--counting", "ask", "--seed", "1")


@pytest.mark.parametrize("command", ["play", "train", "stats"])
def test_help_has_an_example_that_works(typed, command):
    (example,) = re.findall(r"Example: twentyone (.*)", typed("", command, "--help"))
    with chdir(record_path().parents[1]):
        assert typed("", *example.split())


def test_help_says_that_no_real_money_is_used(cli):
    assert "no real money, and the house wins in the long run" in cli.text("play", "--help")


def test_the_coach_prices_explains_and_marks_the_chart(dealt):
    out = dealt("T T 6 7", "\n?\ns\n")
    assert "Hint: Basic strategy says hit" in out
    assert "Coach: Standing on 16 against a 10 cost 5¢ of your $10." in out
    assert "Chart for hard 16: stand against 2 3 4 5 6; hit against 7 8 9 [10] A." in out
    assert "House edge: -$0.04\n  Mistakes:   -$0.05 (1 in 1 decision)\n  Luck:       -$9.91" in out


def test_a_silent_coach_still_keeps_the_record(dealt, cli):
    assert "cost" not in dealt("T T 6 7", "coach off\n\ns\n")
    assert cli.json("stats")["mistakes"] == 1


def test_rules_and_the_count_change_without_leaving(dealt):
    out = dealt("", "rules vegas-strp\nrules downtown\ncount show\nrules infinite\n")
    assert "did you mean 'vegas-strip'?" in out
    assert "Rules: 2D H17" in out
    assert "Count: running 0, true 0." in out
    assert "Counting makes no sense" in out


def test_a_broke_player_is_offered_a_new_bankroll(dealt):
    out = dealt("T T 7 T", "\ns\ny\n", "--bankroll", "10")
    assert "You are broke. Take a new bankroll of $10?" in out
    assert out.endswith("You leave with $10.\n")


def test_a_seed_repeats_and_leaves_the_record_alone(typed):
    first, second = (typed(STAND_ON_ALL * 10, "play", "--seed", "5") for _ in range(2))
    assert first == second != typed(STAND_ON_ALL * 10, "play", "--seed", "6")
    assert not record_path().parent.exists()


def test_an_unwritable_folder_gives_one_warning(monkeypatch, tmp_path, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TWENTYONE_HOME", str(tmp_path / "file" / "home"))
    with typing(STAND_ON_ALL * 3):
        assert run(["play"]) == 0
    out, err = capsys.readouterr()
    assert "You played" in out
    assert err.count("\n") == 1
    assert str(tmp_path / "file") in err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--bankroll 0", "bankroll must be"),
        ("--bankroll 5 --bet 10", "more than the bankroll"),
        ("--seed x", "seed must be"),
        ("--judge perfekt", "did you mean 'perfect'"),
        ("--counting show --decks infinite", "infinite deck"),
        ("--pace 99", "pace must be"),
    ],
)
def test_bad_flags_are_refused_before_anything_is_saved(cli, flags, cause):
    assert cause in cli.refusal("play", *flags.split())
    assert not record_path().exists()


@pytest.mark.parametrize("resuming", [False, True])
def test_the_first_prompt_needs_neither_numba_nor_textual(resuming):
    if resuming:
        left = seat("2 T 3 7 4", record=Record(record_path()), solver=StalledSolver())
        play(left, "hit")
        left.record.close()
    command = [sys.executable, "-X", "importtime", *PLAY[1:], "--plain"]
    done = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    assert ("Hit (h)" if resuming else "Your bet (") in done.stdout
    assert not re.search(r"\| +(numba|textual)", done.stderr)


def test_a_kill_does_not_undo_a_bet(typed):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PLAY, "--no-coach", "--rules", "hit-or-stand"], **pipes) as game:
        shown = b""
        while b"Hit (h)" not in shown:
            if shown.endswith(b"): "):
                os.write(game.stdin.fileno(), b"70\n")
            shown += os.read(game.stdout.fileno(), 4096)
        game.kill()
    hand = re.findall(r"You have .*", shown.decode())[-1]
    out = typed("", "play")
    assert "resumes, with a bet of $70" in out
    assert hand in out


def test_two_games_at_once_keep_a_sound_record(cli, tmp_path):
    replies = tmp_path / "replies"
    replies.write_text(STAND_ON_ALL * 60)
    with replies.open() as one, replies.open() as other:
        games = [
            subprocess.Popen(
                [*PLAY, "--no-coach", "--bet", "1"],
                stdin=file,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            for file in (one, other)
        ]
        outs = [game.communicate()[0] for game in games]
    assert not any("not saved" in out for out in outs)
    totals = cli.json("stats")
    assert totals["rounds"] == sum(int(re.search(r"played (\d+)", out)[1]) for out in outs) == 120
    assert totals["bankroll"] == 1000 + totals["net"]
