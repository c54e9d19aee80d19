import os
import re
import subprocess
import sys
from contextlib import chdir, closing
from functools import partial

import pytest

from tests.seats import PLAN, StalledWorker, play, seat, typing
from twentyone.cli.app import run
from twentyone.flow.table.table import Table
from twentyone.record.database import record_path
from twentyone.record.plans import save_plan
from twentyone.record.record import Record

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
        monkeypatch.setattr("twentyone.cli.play.Table", partial(Table, on_top=cards))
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
        ("count hide\n", "The count is hidden.\nBankroll"),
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


def test_what_is_chosen_at_the_table_is_remembered_and_flags_win(typed):
    typed("rules downtown\ncount show\n", "play")
    assert "Rules: 2D H17" in typed("", "play")
    assert "Rules: 1D H17" in typed("", "play", "--decks", "1")
    assert "Rules: 8D S17" in typed("", "play", "--rules", "atlantic-city")
    assert "Count:" not in typed("", "play", "--decks", "infinite")
    assert "Rules: 2D H17" in (out := typed("", "play"))
    assert "Count: running 0" in out


def test_a_plan_is_practised_for_one_visit_and_flags_override_it(dealt, typed, cli):
    with closing(Record(record_path())) as record:
        save_plan(record, PLAN)
    out = dealt("T T T T", "\ns\nshoe\n", "--plan", "reno")
    assert "Your plan: Reno. Bet $15 up to +1, $50 from +2. Leave any shoe below: -2." in out
    assert "Coach: Leaving that shoe fits your plan.\nA new shoe." in out
    assert "Rules: 2D" in typed("", "play", "--plan", "reno", "--decks", "2", "--seed", "1")
    assert "Your plan" not in typed("", "play")
    assert "Plans: Reno" in typed("plan\nplan reno\n", "play")
    assert "Your plan: Reno" in typed("", "play")
    assert "did you mean 'Reno'" in cli.refusal("play", "--plan", "rino")


def test_unequal_bets_are_paid_checked_and_remembered(dealt, typed):
    out = dealt("T T 9 T 7 T", "25 10\ns\ns\n", "--bets", "0:25,2:50", "--bet", "25")
    assert "You bet $25 and $10, but at a count of 0 your ramp bets $25 on 2 spots." in out
    assert "In all: You win $15." in out
    assert "(Enter for $25 and $10)" in typed("", "play")


def test_a_short_pay_is_priced_whenever_it_is_chosen(typed):
    out = typed("rules downtown\nrules 2D 7:5\n", "play", "--rules", "vegas-6-5")
    assert re.findall(r"pays only (.*) here.*house edge", out) == ["6 to 5", "7 to 5"]


def test_each_new_shoe_says_where_the_count_starts(dealt):
    out = dealt("T 9 T T", "\ns\nrules 2D\n", "--count=ko", "--counting=ask", "--penetration=0.01")
    assert re.findall(r".*The count starts.*", out) == [
        "A new shoe. The count starts at -20.",
        "The shoe is shuffled. The count starts at -20.",
        "A new shoe. The count starts at -4.",
    ]


def test_remembered_spots_and_side_bets_give_way_to_flags(typed):
    typed("spots 2\nside 21+3=5 flush=9\n", "play")
    assert "$10 + $5 on 21+3 at your pays, on 2 spots" in typed("", "play")
    assert "(Enter for $10)" in typed("", "play", "--spots=1", "--side-bet=none")
    assert "(Enter for $900)" in typed("", "play", "--bet=900")
    assert "on 21+3 at your pays, on 2 spots" in typed("", "play")


def test_spots_other_players_a_side_bet_and_a_ramp(dealt):
    flags = ["--spots=2", "--players=1", "--side-bet", "21+3=5", "--bets", "0:1,2:4", "--unit=10"]
    out = dealt("Ks 2h Th 9h 9s 5h Td Tc", "20\ns\ns\n", *flags)
    for line in (
        "Your bet (Enter for $10 + $5 on 21+3, on 2 spots): 20",
        "Coach: You bet $20 on 2 spots, but at a count of 0 your ramp bets $10 on 2 spots.",
        "Player 1 has a king and a 9: 19.",
        "Coach: The side bet on 21+3 costs 46¢ of your $10 on average.",
        "Spot 1: 7 against a 9.",
        "Spot 1: 21+3 wins $25 (flush).\nSpot 2 (20): You win $20.\nSpot 2: 21+3 loses $5.",
        "In all: You win $20.",
        "Bets off your ramp: 1 of 1.",
    ):
        assert line in out


def test_the_closing_summary_includes_wrong_counts(dealt):
    out = dealt("T 9 T T " * 4, "\ns\n" * 4 + "5\n-3\n", "--counting", "ask", "--seed", "1")
    assert "Wrong counts: 1 of 2." in out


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
        ("--spots 4", "spots must be"),
        ("--spots 3 --players 5", "7 seats"),
        ("--side-bet bustr=5", "did you mean 'buster'"),
        ("--bets 0:1,2:4x2", "up to 3 spots"),
        ("--count zen --indices fab-4", "hi-lo"),
    ],
)
def test_bad_flags_are_refused_before_anything_is_saved(cli, flags, cause):
    assert cause in cli.refusal("play", *flags.split())
    assert not record_path().exists()


@pytest.mark.parametrize("resuming", [False, True])
def test_the_first_prompt_needs_neither_llvmlite_nor_textual(resuming):
    if resuming:
        with closing(Record(record_path())) as record:
            play(seat("2 T 3 7 4", record=record, worker=StalledWorker()), "hit")
    command = [sys.executable, "-X", "importtime", *PLAY[1:], "--plain"]
    done = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    assert ("Hit (h)" if resuming else "Your bet (") in done.stdout
    assert not re.search(r"\| +(llvmlite|textual)", done.stderr)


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
