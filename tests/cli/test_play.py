import io
import os
import re
import subprocess
import sys
from functools import partial

import pytest

from twentyone.cli.app import run
from twentyone.coach.database import record_path
from twentyone.coach.sitting import Sitting

PLAY = [sys.executable, "-m", "twentyone", "play"]
STAND_ON_ALL = "\nn\ns\n"
"""One round at least: each reply is refused where it makes no sense."""


@pytest.fixture
def typed(cli, monkeypatch):
    def reply(replies, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO(replies))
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
    assert "Insurance for $10? Yes (y) or no (n): Yes\n" in out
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


def test_the_coach_prices_explains_and_marks_the_chart(dealt):
    out = dealt("T T 6 7", "\n?\ns\n")
    assert "Hint: Basic strategy says hit" in out
    assert "Coach: Standing on 16 against a 10 cost 6¢ of your $10." in out
    assert "Chart for hard 16: stand against 2 3 4 5 6; hit against 7 8 9 [10] A." in out
    assert "House edge: -$0.04\n  Mistakes:   -$0.06 (1 in 1 decision)\n  Luck:       -$9.90" in out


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
    monkeypatch.setattr(sys, "stdin", io.StringIO(STAND_ON_ALL * 3))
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


def test_the_first_prompt_needs_neither_numba_nor_textual():
    command = [sys.executable, "-X", "importtime", *PLAY[1:], "--plain"]
    done = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    assert "Your bet" in done.stdout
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


def test_a_drill_marks_prices_and_remembers(typed, cli):
    out = typed("HIT\n" * 9, "train", "pairs", "--questions", "8")
    right = out.count("Right.")
    assert f"You got {right} right of 8." in out
    assert out.count("Chart for pair") == 8 - right
    assert cli.json("stats")["drills"] == [{"drill": "basic", "answers": 8, "right": right}]


def test_the_count_drill_names_each_card(typed):
    out = typed("x\n99\n", "train", "count", "--cards", "5", "--seed", "1", "--questions", "1")
    cards = out.split("count from 0.\n")[1].split()[:5]
    count = sum(card in "23456" for card in cards) - sum(len(card) > 1 for card in cards)
    assert "must be a number" in out
    assert int(re.search(r"Not \+99\. The running count is (\S+)\.", out)[1]) == count


@pytest.mark.parametrize("flags", ["sotf", "count --speed 0", "indices --count zen", "--cards 0"])
def test_bad_drills_are_refused(cli, flags):
    assert flags.split()[-1] in cli.refusal("train", *flags.split())
