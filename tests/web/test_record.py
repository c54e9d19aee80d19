"""The Record screen: its routes, and the page in a browser."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.seats import play, seat, sql
from tests.web.browsing import DESK, assert_in_view, expect
from twentyone import edge
from twentyone.flow.prompts import BuyIn
from twentyone.flow.stake import SideStake
from twentyone.record.database import record_path
from twentyone.record.record import Record

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def played():
    """A 12 stood twice, a split at a full table with a side bet, and a round still in play."""
    with closing(Record(record_path())) as record:
        table = seat("T 7 2 T  T 7 2 T", "downtown", record=record)
        costs = [verdict.cost for _ in range(2) for verdict in play(table, "stand")]
        table = seat("T 8♠ 6 T 8♥ T 3 K T 9", record=record, players=1)
        play(table, "split", "double", "stand", side_bets=(SideStake("perfect-pairs", 5),))
        play(seat("T T 6 9", record=record))
    return sum(costs)


def test_the_result_is_split_once_the_edges_are_known(played, client):
    assert client.get("/api/record").json()["timeline"][-1]["edge"] is None
    assert client.post("/api/record/edges").json() == {"games": 2}
    found = client.get("/api/record").json()
    end = found["timeline"][-1]
    assert (end["rounds"], end["net"], end["mistakes"]) == (3, 10, pytest.approx(-played))
    assert end["edge"] == pytest.approx(20 * edge("downtown").ev + 10 * edge(None).ev)
    assert end["edge"] + end["mistakes"] + end["luck"] == pytest.approx(10)
    assert all(section["rows"] for section in found["map"]["sections"])
    assert [(side["title"], side["net"]) for side in found["side_bets"]] == [("Perfect Pairs", 30)]


@pytest.mark.usefixtures("played")
def test_a_habit_leads_to_its_drill_under_its_own_rules(client):
    (habit,) = client.get("/api/record").json()["habits"]
    assert (habit["name"], habit["times"]) == ("Standing on 12 against a 7", 2)
    view = client.post("/api/drills/start", json=habit["drill"]).json()
    assert (view["title"], view["rules"][:6]) == ("Your habit: hard 12 against a 7", "2D H17")
    assert client.get("/api/status").json()["rules"]["text"].startswith("6D S17")


def test_a_new_bankroll_is_listed_with_the_cents_that_were_left(serve):
    server = serve(on_top="T T 6 T", bankroll="10.25")
    play(server.app.table, "stand")
    server.app.table.answer(BuyIn())
    found = server.client.get("/api/record").json()
    assert found["new_bankrolls"][0]["amount"] == found["bankroll"] == 10.5


@pytest.mark.usefixtures("played")
def test_a_finished_round_is_replayed_and_an_unfinished_one_is_not(client):
    steps = client.get("/api/record/round", params={"round": 3}).json()["steps"]
    assert [step["remark"]["mood"] for step in steps if step["remark"]] == ["right"] * 3
    assert all(step["said"] or step["remark"] for step in steps)
    assert (steps[0]["scene"]["dealer"]["cards"][1], steps[-1]["scene"]["net"]) == (None, 60)
    assert client.get("/api/record/round", params={"round": 4}).status_code == 400
    assert [line["id"] for line in client.get("/api/record/rounds").json()["rounds"]] == [3, 2, 1]


@pytest.mark.usefixtures("played")
def test_a_reason_is_added_only_where_the_solver_agrees_with_the_record(client):
    def remark():
        replay = client.get("/api/record/round", params={"round": 1, "reasons": "yes"}).json()
        return replay["steps"][1]["remark"]

    assert remark()["reason"]
    sql("UPDATE decisions SET cost = 7 WHERE round = 1")
    assert (remark()["reason"], "cost $7" in remark()["headline"]) == ("", True)


def test_every_round_of_a_released_record_is_replayed(serve):
    record_path().parent.mkdir()
    shutil.copyfile(FIXTURES / "record-released.sqlite", record_path())
    client = serve().client
    assert client.get("/api/record").json()["habits"]
    for key, net in sql("SELECT id, net FROM rounds WHERE net IS NOT NULL AND id % 3 = 1"):
        steps = client.get("/api/record/round", params={"round": key}).json()["steps"]
        assert steps[-1]["scene"]["net"] == net


@pytest.mark.usefixtures("played")
def test_from_the_result_to_a_replay_and_a_drill_on_a_phone(page, looks_right):
    page.goto("/record")
    expect(page.get_by_text("% of bets")).to_have_count(3)
    looks_right(page)
    assert_in_view(page.locator(".sum strong"))
    page.get_by_role("button", name="Replay: Standing on 12").dblclick()
    replay = page.get_by_role("dialog", name="Round 2")
    expect(replay.get_by_text("Standing on 12 against a 7 cost")).to_be_visible()
    expect(replay.locator(".reason")).to_be_attached()  # Its coming redraws what is measured here.
    looks_right(page)
    controls = replay.locator(".replay-controls .button")
    assert_in_view(replay.locator(".card"), replay.locator(".replay-told strong"), controls)
    expect(page.get_by_role("dialog")).to_have_count(1)
    replay.get_by_role("link", name="Drill").tap()
    page.get_by_role("link", name="Replay").tap()
    expect(replay.get_by_text("Standing on 12 against a 7 cost")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(replay.get_by_text("turns over")).to_be_visible()
    page.keyboard.press("Escape")
    assert_in_view(page.get_by_role("link", name="Drill: Standing on 12"), sizes=())
    page.get_by_role("button", name="Hard 12 against a 7: 2 wrong of 2").tap()
    page.get_by_role("dialog").get_by_role("link", name="Drill").tap()
    expect(page.get_by_text("As you played it: Downtown")).to_be_visible()
    expect(page.get_by_role("heading", name="Your habit: hard 12 against a 7")).to_be_visible()
    for leave in (page.go_back, page.get_by_role("link", name="Back to Record").click):
        page.wait_for_url("**/drills?*")  # The history may be a moment behind the page.
        leave()
        page.wait_for_function("() => location.pathname == '/record' && history.state == 'dialog'")
        # By key, since a second tap on this spot so soon would be taken for a double tap.
        page.get_by_role("dialog", name="Hard 12 against a 7").get_by_role("link").press("Enter")
        expect(page.get_by_text("As you played it")).to_be_visible()


@pytest.mark.usefixtures("played")
def test_one_game_is_chosen_and_the_address_keeps_it(server, visit, looks_right):
    page = visit(server, size=DESK, color_scheme="dark")
    page.goto("/record")
    rounds = page.get_by_role("button", name=re.compile(r"^No\. \d"))
    expect(rounds).to_have_count(3)
    expect(page.get_by_role("row", name="Perfect Pairs")).to_contain_text("+$30")
    looks_right(page)
    page.get_by_label("Game").select_option("Downtown")
    expect(rounds).to_have_count(2)
    rounds.last.click()
    expect(page.get_by_role("dialog", name="Round 1")).to_be_visible()
    page.reload()
    expect(page.get_by_role("dialog", name="Round 1")).to_contain_text("Downtown")
    expect(page.get_by_text("2 rounds, $20 bet")).to_be_attached()


@pytest.mark.usefixtures("played")
def test_a_restore_asks_first_takes_the_backups_rules_and_is_undone(page, client, looks_right):
    page.goto("/record")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Back up").tap()
    assert saved.value.path().read_bytes().startswith(b"SQLite")
    picker, asked = page.get_by_label("Restore"), page.get_by_role("dialog")
    picker.set_input_files(__file__)
    expect(page.get_by_role("alert")).to_contain_text("test_record.py is damaged, or is not")
    picker.set_input_files(FIXTURES / "record-format-2.sqlite")
    expect(asked).to_contain_text("It replaces your record of 3 rounds")
    assert_in_view(asked.locator("p"), asked.get_by_role("button"))
    assert client.get("/api/record").json()["timeline"][-1]["rounds"] == 3
    asked.get_by_role("button", name="Replace").tap()
    expect(page.get_by_text("10 rounds, $100 bet")).to_be_attached()
    expect(page.get_by_role("button", name="Rules Downtown")).to_be_visible()
    assert client.get("/api/table").json()["ask"]["kind"] == "bet"
    looks_right(page)
    page.get_by_role("button", name="Undo").tap()
    expect(page.get_by_text("3 rounds, $30 bet")).to_be_attached()
    assert client.get("/api/table").json()["ask"]["kind"] == "play"


@pytest.mark.usefixtures("played")
@pytest.mark.parametrize("route", ["", "/rounds", "/export"])
def test_a_bad_request_is_not_blamed_on_the_record(client, route):
    refusal = client.get(f"/api/record{route}", params={"rules": "nonsense"})
    assert "nonsense" in refusal.text
    assert "damaged" not in refusal.text
