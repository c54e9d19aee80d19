import base64
import re

import pytest

from tests.cases import CHARTS
from tests.record.games import PLAN
from tests.web.browsing import DESK, assert_in_view, expect
from twentyone import chart, edge
from twentyone.record.plans import save_plan

STRIP = "vegas-strip"


def squares(shown):
    return {
        (square["row"], column["up"]): square
        for grid in shown["grids"]
        for line in grid["lines"]
        for column, square in zip(grid["columns"], line["squares"], strict=True)
        if square
    }


def marked(shown):
    return {cell: square for cell, square in squares(shown).items() if square["other"]}


def printed_panels(page):
    """How many there are. Each is the size of a bank card, and holds all that is put on it."""
    page.emulate_media(media="print")
    expect(page.locator(".grids").first).to_be_hidden()
    sizes = page.locator(".panels > div").evaluate_all(
        "(all) => all.map((one) => [one.offsetWidth, one.offsetHeight, one.scrollHeight])"
    )
    for width, height, filled in sizes:
        assert [round(side * 25.4 / 96) for side in (width, height)] == [54, 86]
        assert filled <= height
    return len(sizes)


def upload(content, name="mine.csv"):
    return {"name": name, "base64": base64.b64encode(content).decode()}


def test_the_chart_is_the_solvers_and_marks_what_another_game_changes(client):
    shown = client.get("/api/chart", params={"rules": STRIP, "other": "european"}).json()
    here, there = (chart(game, exceptions=0).chart for game in (STRIP, "european"))
    for (row, up), square in squares(shown).items():
        assert square["code"] == here[row][shown["columns"].index(up)]
    changed = sum(a != b for row in here for a, b in zip(here[row], there[row], strict=True))
    assert len(marked(shown)) == changed
    assert marked(shown)["hard 11", "T"]["other"] == "H"
    assert {"here": "Late surrender", "there": "No surrender"} in shown["other"]["changes"]


def test_a_file_has_each_cell_priced(client):
    path = CHARTS / "6d-s17.csv"
    sent = upload(path.read_text().encode("utf-16"))
    shown = client.post("/api/chart", json={"rules": STRIP, "strategy": sent}).json()
    priced = edge(STRIP, path)
    assert shown["ev"] == priced.ev
    costs = {cell: square["cost"] for cell, square in marked(shown).items()}
    assert costs == {(one.hand, one.up): one.cost for one in priced.differences} != {}


def test_a_path_is_never_opened_and_a_bad_file_is_named(client):
    for asked in [{"strategy": str(CHARTS / "6d-s17.csv")}, {"other": "./rules.toml"}]:
        assert client.get("/api/chart", params=asked).status_code == 400
    sent = upload((CHARTS / "refused-gap.csv").read_bytes(), "<b>gap.csv")
    error = client.post("/api/chart", json={"strategy": sent}).json()["error"]
    assert error.startswith("<b>gap.csv: ")
    assert "13" in error


def test_a_cell_has_its_evs_and_a_reason_against_the_code_given(client):
    def cell(rules, row, up, **more):
        asked = {"rules": rules, "row": row, "up": up, **more}
        return client.get("/api/chart/cell", params=asked).json()

    (group,) = cell(STRIP, "hard 16", "T")["evs"]
    assert [play["action"] for play in group["plays"]] == ["surrender", "hit", "stand", "double"]
    assert group["plays"][0]["ev"] == pytest.approx(-0.5)
    assert cell(STRIP, "hard 12", "2")["reason"]["maxim"] == "Few cards can bust you"
    assert "behind" in cell(STRIP, "hard 12", "2", instead_of="Dh")["reason"]["maxim"]
    assert cell(STRIP, "hard 21", "2") == {"evs": [], "reason": None}
    assert cell(STRIP, "hard 16 with 4 cards", "7")["reason"]["play"] == "hit"


def test_the_screen_by_keys_with_a_file_and_on_paper(serve, visit, looks_right):
    page = visit(serve(rules=STRIP), size=DESK)
    page.goto("/chart")
    page.get_by_role("button", name="H. Hard 12 against 3").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    panel = page.get_by_role("region", name="The chosen cell")
    expect(panel).to_contain_text("Hard 12 against 4")
    expect(panel).to_contain_text("let the dealer take the risk")

    page.get_by_label("Your own").check()
    page.locator("input[type=file]").set_input_files(CHARTS / "6d-s17.csv")
    expect(
        page.get_by_role("row", name=re.compile("Hard 11 against an ace.*Hit.*\\$"))
    ).to_be_visible()
    looks_right(page)

    assert printed_panels(page) == 2


def test_a_mark_for_several_rows_has_all_their_costs(client):
    other = "spanish-21 rescue=false long_21_bonuses=false"
    shown = client.get("/api/chart", params={"rules": "spanish-21", "other": other}).json()
    priced = edge("spanish-21", chart(other, exceptions=0).chart)
    costs = [square["cost"] or 0 for square in marked(shown).values()]
    assert sum(costs) == pytest.approx(sum(one.cost for one in priced.differences))
    shown = client.get("/api/chart", params={"rules": "spanish-21"}).json()
    assert [grid["kind"] for grid in shown["grids"]] == ["hard", "soft", "pair", "draws", "doubled"]
    assert squares(shown)["hard 15", "2"]["longer"] == "hard 15 with 4 cards"


def test_each_game_has_its_own_columns_and_rules_of_thumb(client):
    def shown(rules, **more):
        return client.get("/api/chart", params={"rules": rules, **more}).json()

    exposed = shown("double-exposure infinite", other="infinite dealer_shows=2")
    assert [len(grid["columns"]) for grid in exposed["grids"][::3]] == [8, 9, 6]
    assert marked(exposed)["hard 20", "hard 20"]["other"] == "S"
    hidden = shown("pontoon")
    assert [one["heading"] for one in hidden["grids"][0]["columns"]][::2] == ["2 cards", "4 cards"]
    assert squares(hidden)["hard 17 with 4 cards", "any"]["code"] == "H"
    assert "Under 15 you may not stand." in hidden["notes"]
    assert "over never switching" in shown("switch infinite")["switching"]["cost"]


def test_spanish_21_on_a_phone_and_on_paper(serve, visit, looks_right):
    page = visit(serve(rules="spanish-21"), color_scheme="dark")
    page.goto("/chart")
    page.get_by_role("button", name="S4. Hard 15 against 2").click()
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("Stand: let the dealer take the risk")
    expect(sheet).to_contain_text("Hit: draw for the bonus")
    looks_right(page)
    assert_in_view(sheet.locator(".play"), sheet.locator(".reason"))
    assert printed_panels(page) == 4
    expect(sheet).to_be_hidden()
    expect(page.locator(".wallet")).to_contain_text("After a double")


def test_what_6_to_5_costs_is_in_view_above_the_chart_and_on_the_card(serve, visit):
    page = visit(serve(rules="vegas-6-5"))
    page.goto("/chart")
    cost = "adds 1.36% to the house edge"
    first_play = page.get_by_role("button", name="H. Hard 5 to 8 against 2")
    assert_in_view(page.locator(".note", has_text=cost), first_play)
    page.get_by_role("button", name="off the top").click()
    expect(page.locator(".tip:popover-open")).to_contain_text("first round after a shuffle")
    assert printed_panels(page) == 2
    expect(page.locator(".wallet")).to_contain_text(cost)


def test_a_plans_card_has_its_own_game_bets_and_indices(serve, visit):
    server = serve(rules="european")
    save_plan(server.record, PLAN)
    page = visit(server)
    page.goto(f"/chart?plan={PLAN.name}")
    page.get_by_role("button", name="Rh. Hard 16 against 10").click()
    expect(page.get_by_role("dialog")).to_contain_text("Surrender: cut your losses")
    assert printed_panels(page) == 4
    for line in ["$50 from +2", "16 v T: S ≥ 0", "Take insurance from +3."]:
        expect(page.locator(".wallet")).to_contain_text(line)
