"""Both classic games as real processes, with nothing but the standard library in reach."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Strict UTF-8, as in a desktop locale; and buffered output, as in any ordinary pipe.
ENV = {**os.environ, "PYTHONIOENCODING": "utf-8:strict", "PYTHONUNBUFFERED": ""}
FIVE_CARD = ["blackjack.py"]
HIT_OR_STAND = ["blackjack_game.py", "--seed", "1"]
ROUND = (
    "Player: 23 -> 3 Q K\nDealer: 21 -> 10 A\nDealer won!\nPlayer won 0 times\nDealer won 1 times\n"
)
NO_SCORE = ["Player wins: 0", "Dealer wins: 0", "Draws: 0"]
BAD = [b"", b"  ", b"eight", b"1.5", b"1 2", b"hs", b"\xff\xfe", b"\x00", "♠".encode(), b"9" * 9999]
posix = pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")


def start(arguments, stdin=subprocess.PIPE):
    pipe = subprocess.PIPE
    command = [sys.executable, "-S", *arguments]
    return subprocess.Popen(command, cwd=ROOT, env=ENV, stdin=stdin, stdout=pipe, stderr=pipe)


def run(arguments, answers=b""):
    with start(arguments) as process:
        out, err = process.communicate(answers, timeout=60)
    assert (process.returncode, err) == (0, b"")
    return out.decode().replace("\r\n", "\n")


def interrupt(arguments, answers, once_it_says):
    with start(arguments) as process:
        process.stdin.write(answers)
        process.stdin.flush()
        out = b""
        while once_it_says not in out:
            chunk = process.stdout.read1()
            assert chunk
            out += chunk
        process.send_signal(signal.SIGINT)
        rest, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (0, b"")
    return (out + rest).decode()


def hands_scored(out):
    return sum(int(line.split(": ")[1]) for line in out.splitlines()[-3:])


def test_importing_does_nothing():
    assert run(["-c", "import blackjack, blackjack_game"]) == ""


def test_the_fixed_transcript():
    assert run(FIVE_CARD, b"8\n1\n") == "Random seed: Number of rounds: " + ROUND


def test_spaces_around_numbers_and_windows_line_ends():
    assert run(FIVE_CARD, b" 8 \r\n\t1\r\n").endswith(ROUND)


@pytest.mark.parametrize("seed", [b"8", b"-8", b"9" * 400], ids=["small", "negative", "huge"])
def test_zero_rounds_prints_just_the_totals(seed):
    assert run(FIVE_CARD, seed + b"\n0\n") == (
        "Random seed: Number of rounds: Player won 0 times\nDealer won 0 times\n"
    )


def test_totals_come_once_and_match_the_rounds():
    lines = run(FIVE_CARD, b"1\n200\n").splitlines()
    wins = lines.count("Player won!")
    assert len(lines) == 3 * 200 + 2
    assert lines[-2:] == [f"Player won {wins} times", f"Dealer won {200 - wins} times"]
    assert all(line and line == line.strip() for line in lines)


def test_a_bad_number_gets_one_line_and_the_question_again():
    out = run(FIVE_CARD, b"\n".join([*BAD, b"8", *BAD, b"-1", b"1"]))
    assert out.count("Random seed: Please type") == len(BAD)
    assert out.count("Number of rounds: Please type") == len(BAD) + 1
    assert out.count("\n") == 2 * len(BAD) + 1 + 5
    assert out.endswith(ROUND)


def test_a_bad_choice_gets_one_line_and_the_question_again():
    out = run(HIT_OR_STAND, b"\n".join([*BAD, b"y", b"s", *BAD, b"h", b"n"]))
    for question, hint in [
        ("Hit or stand? [h/s]", "Please type h for hit, or s for stand."),
        ("Play another hand? [y/n]", "Please type y for yes, or n for no."),
    ]:
        assert out.count(f"{question} {hint}\n") == len(BAD) + 1
        out = out.replace(f"{question} {hint}\n", "")
    assert out == run(HIT_OR_STAND, b"s\nn\n")


def test_a_seed_repeats_a_game_of_several_decks():
    answers = b"STAND\n Yes \n" * 39 + b"s\nNo\n"
    out = run(HIT_OR_STAND, answers)
    assert out == run(HIT_OR_STAND, answers) != run(["blackjack_game.py", "--seed", "0"], answers)
    assert out.splitlines()[-3:] == [
        f"Player wins: {out.count('Player won!')}",
        f"Dealer wins: {out.count('Dealer won!')}",
        f"Draws: {out.count('a draw!')}",
    ]
    assert hands_scored(out) == 40


def test_a_seed_must_be_a_number():
    with start(["blackjack_game.py", "--seed", "eight"]) as process:
        _, err = process.communicate(timeout=60)
    assert process.returncode == 2
    assert b"invalid int value: 'eight'" in err


@pytest.mark.parametrize("answers", [b"", b"8\n", b"8\nmany"])
def test_end_of_input_ends_the_five_card_game(answers):
    assert run(FIVE_CARD, answers).endswith(": \n")


@pytest.mark.parametrize(("answers", "finished"), [(b"", 0), (b"s\n", 1), (b"s\ny\n", 1)])
def test_end_of_input_shows_the_summary_of_finished_hands(answers, finished):
    out = run(HIT_OR_STAND, answers)
    assert "The game is over." in out
    assert hands_scored(out) == out.count("Last hand:") == finished


@posix
@pytest.mark.parametrize(
    ("answers", "text"),
    [(b"", b"Random seed:"), (b"8\n", b"rounds:"), (b"8\n" + b"9" * 30 + b"\n", b"won!")],
)
def test_ctrl_c_ends_the_five_card_game(answers, text):
    assert "times" not in interrupt(FIVE_CARD, answers, text)


@posix
def test_ctrl_c_shows_the_summary():
    assert interrupt(HIT_OR_STAND, b"", b"[h/s]").splitlines()[-3:] == NO_SCORE
    assert hands_scored(interrupt(HIT_OR_STAND, b"s\n", b"[y/n]")) == 1


@pytest.mark.parametrize("lines_read", [0, 1])
@pytest.mark.parametrize(
    ("arguments", "answers"),
    [
        pytest.param(FIVE_CARD, b"8\n1\n", id="one round"),
        pytest.param(FIVE_CARD, b"8\n" + b"9" * 30 + b"\n", id="endless rounds"),
        pytest.param(HIT_OR_STAND, b"s\nn\n", id="one hand"),
        pytest.param(HIT_OR_STAND, b"s\ny\n" * 5000, id="many hands"),
    ],
)
def test_a_reader_that_leaves_early_ends_the_game_quietly(tmp_path, arguments, answers, lines_read):
    file = tmp_path / "answers"
    file.write_bytes(answers)
    with file.open("rb") as stdin, start(arguments, stdin) as process:
        for _ in range(lines_read):
            process.stdout.readline()
        process.stdout.close()
        assert process.wait(timeout=60) == 0
        assert process.stderr.read() == b""


@pytest.mark.skipif(os.name != "posix", reason="closes a descriptor in a shell")
@pytest.mark.parametrize("arguments", [FIVE_CARD, HIT_OR_STAND])
def test_input_that_is_closed_has_ended(arguments):
    command = ["sh", "-c", 'exec "$@" <&-', "sh", sys.executable, "-S", *arguments]
    closed = subprocess.run(command, cwd=ROOT, env=ENV, capture_output=True, check=True)
    assert (closed.stdout.decode(), closed.stderr) == (run(arguments), b"")
