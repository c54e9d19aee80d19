import os
import re
import subprocess
import sys
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest
from textual.events import Key

from tests.seats import FOUR_HANDS, FOUR_HANDS_KEYS, PLAN, StalledWorker, asked, play, seat
from tests.tui.pilots import opened
from twentyone import read_rules
from twentyone.flow.stake import SideStake, Stake
from twentyone.game.rules import FIELDS
from twentyone.record.database import record_path
from twentyone.record.plans import save_plan
from twentyone.record.record import Record
from twentyone.tui.table import TableScreen
from twentyone.words.settings import CONTROLS


def at_table(table, pace=0, **more):
    return opened(TableScreen(table, pace), **more)


async def test_it_opens_on_the_table_with_the_rules_on_the_felt():
    async with at_table(seat(rules="vegas-6-5")) as player:
        for text in (
            "Enter  Deal $10",
            "Bankroll $1,000",
            "PAYS 6 TO 5",
            "8 decks",
            "┃",
            "adds 1.36%",
        ):
            assert text in player.sees


async def test_a_mistake_is_priced_beside_the_chart():
    async with at_table(seat("T T 6 7")) as player:
        await player.press("enter")
        assert "Double" in player.lines[-2]
        assert "Split" not in player.lines[-2]
        await player.press("?")
        assert "Hint: hit." in player.sees
        await player.press("S")
        for text in ("cost 6¢ of your $10", "busts 23%", "[H]", "You lose $10", "Bankroll $990"):
            assert text in player.sees
        await player.press("f3")
        assert "Pairs" in player.sees
        assert "[H]" in player.sees
        await player.press("escape", "q")
        assert not player.app.is_running


async def test_other_keys_do_nothing():
    others = [*"apryn", "space", "tab", "escape", "ctrl+p"]
    async with at_table(seat("T T 6 7")) as player:
        for keys in (["h", "s", "d", "?", *others], ["enter", "up", "1", *others]):
            before = player.sees
            await player.press(*keys)
            assert player.sees == before
            await player.press("enter")


async def test_the_mouse_plays_too():
    async with at_table(seat("T A T K")) as player:
        for text in ("More", "Deal $15", "Insurance "):
            await player.click(text)
        assert "You break even" in player.sees
        assert "Insurance wins $15" in player.sees
        await player.click("Leave")
        assert not player.app.is_running


async def test_a_key_skips_the_wait_and_does_no_more():
    table = seat("T T 6 7")
    async with at_table(table, pace=60) as player:
        await player.press("enter")
        assert player.sees.count("♠") + player.sees.count("♣") + player.sees.count("♥") <= 2
        assert "Stand" not in player.sees
        await player.press("h")
        assert "Stand" in player.sees
        assert asked(table).position.hand.values == (10, 6)


async def test_four_split_hands_fit_and_survive_resizing():
    async with at_table(seat(FOUR_HANDS)) as player:
        await player.press("enter", *FOUR_HANDS_KEYS)
        for size in ((80, 24), (140, 45), (10, 3), (80, 24)):
            await player.pilot.resize_terminal(*size)
            await player.wait()
            if size[0] >= 80:
                assert [line.count("╭") for line in player.lines if "╭" in line] == [2, 16]
                assert [line.count("╯") for line in player.lines if "╯" in line] == [2, 4]
                assert "▶ 18 ◀" in player.sees
                assert "Stand" in player.sees


async def test_hands_too_long_to_draw_are_listed():
    table = seat("2 T 2 7 2 2" + " 2 2 2 2 2 A A A A" * 4, "12D")
    play(table, *["split"] * 3, *(["hit"] * 8 + ["stand"]) * 4)
    async with at_table(table) as player:
        assert sum(player.sees.count(f"A{suit}") for suit in "♣♦♥♠") == 16


async def test_rules_coach_and_bet_change_without_leaving():
    table = seat()
    async with at_table(table) as player:
        await player.press("f2", "right", "5", "0", "0", "0", "enter")
        assert "at most your bankroll" in player.sees
        await player.press("backspace", "backspace", *["down"] * 4, "left", "down", "right")
        await player.click("late")
        await player.press("enter")
        assert table.prompt().settings.rules == read_rules("vegas-strip", surrender="early")
        for text in ("Early surrender", "Deal $50", "The coach is off", "Running 0, true 0"):
            assert text in player.sees
        await player.press("f2", "right")
        for _ in range(2):  # In one burst, as over a slow link.
            player.app.post_message(Key("escape", None))
        await player.wait()
        assert "Early surrender" in player.sees


async def test_digits_set_the_bet_and_arrows_the_spots():
    table = seat("T T 9 T T T")
    async with at_table(table) as player:
        await player.press("3", "7", "9", "backspace", "right")
        assert "Your bet: $37" in player.sees
        await player.press("enter", "s", "s")
        assert "You win $74" in player.sees


async def test_every_mistake_of_a_round_stays_in_sight():
    async with at_table(seat("T 6 3 T A A A A A T")) as player:
        await player.press("enter", "h", "h")
        assert all(f"Hitting {points} against a 6 cost" in player.sees for points in (13, 14))
        await player.press("h", "h", "h", "s")
        assert all(f"Hit {points} v 6: " in player.sees for points in (13, 14, 15, 16))
        assert "Hitting 17 against a 6 cost" in player.sees


async def test_a_full_table_shows_every_card():
    table = seat(players=4, seed=3)
    play(table, spots=3, side_bets=(SideStake("buster"),))
    async with at_table(table) as player:
        for other in (place for place in table.prompt().scene.seats if not place.own):
            assert " ".join(map(str, other.hands[0].cards)) in player.sees
        assert "Buster $3" in player.sees


async def test_the_options_have_every_rule_and_place_a_side_bet():
    table = seat()
    async with at_table(table) as player:
        await player.press("f2")
        first_page = player.sees
        await player.press("up")
        pages = first_page + player.sees
        assert all(each.label in pages for each in (*FIELDS.values(), *CONTROLS.values()))
        await player.press(*["down"] * 4, "left", "down", "5", "enter")
        assert table.prompt().stake == Stake(side_bets={"buster": 5})


async def test_the_options_price_a_short_pay_and_name_inputs_by_their_labels():
    async with at_table(seat(rules="vegas-strip")) as player:
        await player.press("f2", "right")
        assert "pays only 6 to 5" in player.sees
        await player.click("Betting unit")
        await player.press("0", "enter")
        assert "Betting unit must be at least $1" in player.sees
        await player.press("5", "enter")
        assert "This table pays short" in player.sees


async def test_a_plan_is_chosen_in_the_options_and_spots_take_unequal_bets():
    record = Record()
    save_plan(record, PLAN)
    async with at_table(seat(record=record, worker=StalledWorker())) as player:
        await player.press("f2")
        await player.click("Plan  ")
        await player.press("right", "enter")
        assert "Your plan: Reno." in player.sees
        await player.press("n")
        assert "You left the shoe, but at a count of 0 your ramp bets $15." in player.sees
        await player.press("2", "5", "+", "5", "enter")
        assert "Bet $25+$5" in player.sees


async def test_options_go_on_further_pages_and_rules_that_clash_are_named():
    table = seat(rules="6D ES", worker=StalledWorker())
    async with at_table(table, size=(80, 14)) as player:
        await player.press("f2", "up", "right")
        assert "page 3 of 3" in player.sees
        await player.press("enter")
        assert "Surrender cannot be early" in player.sees
        await player.press("left", "down", "left", "left", "left")
        assert "Australia is Spanish 21" in player.sees


async def test_a_switch_is_asked_of_both_hands_and_the_cards_trade():
    async with at_table(seat("Th 6c 9s 5d Kh 9d", "switch", worker=StalledWorker())) as player:
        await player.press("enter")
        for text in ("Bet 2×$10", "▶ 15 ◀", "▶ 16 ◀", "makes 10-K (20) and 6-5 (11)", "k  Keep"):
            assert text in player.sees
        await player.press("w")
        assert re.search("▶ 20 ◀ +11", player.sees)


async def test_rules_chosen_in_mid_round_wait_for_the_next_deal():
    async with at_table(seat("T 9 T T")) as player:
        await player.press("enter", "f2", "right", "enter", "s")
        assert "STANDS ON SOFT 17" in player.sees
        assert "New rules next · A new shoe." in player.sees
        await player.press("enter")
        assert "HITS SOFT 17" in player.sees


async def test_a_damaged_record_is_named_and_play_goes_on():
    record_path().parent.mkdir()
    record_path().write_text("no database")
    async with at_table(seat("T 9 T T", record=Record(record_path()))) as player:
        assert f"{record_path()}isdamaged" in "".join(player.sees.split())
        await player.press("enter", "s")
        assert "You win $10" in player.sees
        assert "not saved" in player.sees


async def test_a_broke_player_is_offered_a_new_bankroll():
    async with at_table(seat("T T 7 T", bankroll=Fraction(10))) as player:
        await player.press("enter", "s", "enter")
        assert "You are broke" in player.sees
        await player.press("y")
        assert "Bankroll $10 " in player.sees


async def test_the_screen_never_waits_for_the_solver():
    worker = StalledWorker()
    async with at_table(seat("T T 6 7", worker=worker)) as player:
        await player.press("enter", "?", "f3", "escape", "s")
        assert "You lose $10" in player.sees
        assert "warming up" in player.sees
        worker.wake()
        await player.wait()
        assert "cost 6¢" in player.sees


async def test_the_count_is_asked_for():
    table = seat("T 9 T T " * 7, counting="ask")
    for _ in range(4):
        play(table, "stand")
    async with at_table(table) as player:
        await player.press("enter", "-", "1", "2", "enter")
        assert "Right. The running count is -12." in player.sees
        await player.press("1", "enter")
        assert "the true count is -3" in player.sees
        assert "Deal" in player.sees


async def test_the_felt_says_where_the_count_starts_and_what_money_rules_out():
    table = seat("5 6 5 6", count="ko", counting="ask", bankroll=Fraction(14))
    async with at_table(table) as player:
        assert "A new shoe. The count starts at -20." in player.sees
        await player.press("enter")
        assert "To double or split takes $10, and you have $4." in player.sees


async def test_it_opens_on_an_unfinished_round():
    with closing(Record(record_path())) as record:
        play(seat("T T 6 7", record=record))
    record = Record(record_path())
    async with at_table(seat(record=record)) as player:
        assert "resumes" in player.sees
        await player.press("s")
        assert "Bankroll $990" in player.sees
    record.close()


def test_the_screenshot_shows_the_coach_and_fetches_nothing(tmp_path):
    script = Path(__file__).parents[2] / "docs" / "make_screenshot.py"
    subprocess.run([sys.executable, script, tmp_path / "table.svg"], check=True)
    for picture in (tmp_path / "table.svg", script.parent / "images" / "table.svg"):
        svg = picture.read_text(encoding="utf-8")
        assert "Standing on 15 against a 10 cost" in svg.replace("&#160;", " ")
        assert re.findall(r"https?://[^\"]*", svg) == ["http://www.w3.org/2000/svg"]


def test_in_a_real_terminal_with_no_color():
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [sys.executable, "-m", "twentyone", "play", "--seed", "3", "--pace", "0"]
    settings = {**os.environ, "NO_COLOR": "1", "TERM": "xterm-256color"}
    shown = b""
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=settings
    ) as game:
        os.close(theirs)
        for awaited, key in (
            (b"Deal $", b"\r"),
            (b"Stand", b"s"),
            (b"You lose", b"q"),
            (b"You leave", b""),
        ):
            while awaited not in shown:
                shown += os.read(ours, 2**16)
            os.write(ours, key)
    os.close(ours)
    assert game.returncode == 0
    assert b"38;5;" not in shown
    assert b"38;2;" not in shown
