from tests.record.games import PLAN
from tests.web.browsing import assert_in_view, expect
from twentyone import trip
from twentyone.record.plans import save_plan
from twentyone.words.trips import answer

FEW = {"trips": 2000, "seed": 3}


def test_the_answer_is_the_librarys_under_the_rules_in_force_and_beside_flat_bets(serve):
    asked = {"bankroll": "$200", "bet": 10, "stop_win": 50, **FEW}
    client = serve(rules="vegas-6-5").client
    shown = client.get("/api/learn/trip", params={**asked, "system": "Martingale"}).json()
    played = trip(rules="vegas-6-5", system="martingale, flat", **asked)
    answers = [answer(played, system) for system in played.systems]
    assert [system["answer"] for system in shown["systems"]] == answers
    assert not shown["side_by_side"]
    assert "adds 1.36% to the house edge" in shown["warning"]


def test_a_refusal_names_the_inputs_as_the_screen_does(client):
    def refusal(**asked):
        reply = client.get("/api/learn/trip", params={"bankroll": 200, "bet": 10} | asked)
        assert reply.status_code == 400
        return reply.json()["error"]

    assert "“Money to take” is less than one “Bet”" in refusal(bankroll=5)
    assert "fewer “Hours” or “Trips”" in refusal(trips=10**8)
    assert "“Strategy”" in refusal(strategy="./chart.csv")


def test_only_the_side_bets_that_fit_the_game_are_offered(serve):
    client = serve(rules="pontoon").client
    for route in ("/api/learn/trip/form", "/api/lab/game"):
        bets = client.get(route).json()["refused"]["side_bet"]
        assert "21+3" in bets and "buster" not in bets


def test_a_plan_settles_the_game_and_the_bets(server):
    save_plan(server.record, PLAN)
    menu = server.client.get("/api/learn/trip/form", params={"plan": PLAN.name}).json()
    names = {option["name"] for group in menu["form"]["groups"] for option in group["options"]}
    assert names.isdisjoint({"bet", "bets", "system", "count", "players"})
    assert menu["form"]["opening"] == {"bankroll": "$10,000"}
    asked = {"bankroll": 1000, **FEW}
    shown = server.client.get("/api/learn/trip", params={"plan": PLAN.name, **asked}).json()
    assert shown["systems"][0]["answer"] == answer(trip(plan=PLAN, **asked))


def test_on_a_small_phone_the_inputs_and_the_answer_are_in_view(page, looks_right):
    page.goto("/learn")
    page.get_by_role("link", name="Plan a trip").click()
    said = page.locator(".verdict-line")
    expect(said).to_contain_text("You go broke on 3")
    assert_in_view(page.locator(".trip-inputs :is(input, select):visible"), said)
    page.get_by_label("Bet", exact=True).fill("500")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("less than one")
    expect(said).to_contain_text("You go broke on 3")
    page.goto("/learn?view=trip&trips=2000")
    page.get_by_label("Betting system").select_option("All, side by side")
    expect(page.locator(".endings dt")).to_have_count(8)
    looks_right(page)
