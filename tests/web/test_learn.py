from tests.web.browsing import assert_in_view, expect
from twentyone import read_rules


def ticked(client, rules, key="finished"):
    client.post("/api/rules", json={"rules": rules}).raise_for_status()
    return {one["name"] for one in client.get("/api/learn").json()["lessons"] if one[key]}


def test_ticks_hold_for_the_rules_that_were_taught_and_old_ones_for_those_last_chosen(serve):
    server = serve(rules="vegas-strip")
    server.record.choose_rules(read_rules("vegas-strip"))
    done = {"game", "totals", "soft-hands", "double", "simple", "bonuses"}
    for name in done:
        server.record.note_lesson(name, 3, finished=True)
    assert ticked(server.client, "spanish-21") == {"soft-hands", "bonuses"}
    assert ticked(server.client, "spanish-21", "finished_under_other_rules") == {
        "game",
        "totals",
        "double",
        "simple",
    }
    assert ticked(server.client, "vegas-6-5") == done - {"totals", "simple"}
    assert ticked(server.client, "vegas-strip penetration=0.5") == done


def test_an_answer_acts_once_and_the_hole_card_stays_hidden(serve):
    client = serve(rules="vegas-strip").client
    assert client.post("/api/learn/answer", json={"lesson": "game"}).status_code == 400
    step = client.post("/api/learn/open", json={"lesson": "game"}).json()
    onward = {"lesson": "game", "answer": "next", "turn": step["turn"]}
    dealt = client.post("/api/learn/answer", json=onward)
    assert client.post("/api/learn/answer", json=onward).status_code == 409
    assert dealt.json()["felt"]["dealer"]["cards"] == ["7h", None]
    assert '"J' not in dealt.text
    assert client.post("/api/learn/open", json={"lesson": "game"}).json()["place"] == 1
    assert client.post("/api/learn/open", json={"lesson": "poker"}).status_code == 400
    other = client.post("/api/learn/open", json={"lesson": "bonuses"}).json()
    assert (other["title"], other["following"]) == ("A kinder 21", "rescue")


def test_a_lesson_is_played_on_a_phone_and_remembered(serve, visit, looks_right):
    page = visit(serve(rules="vegas-strip"), color_scheme="dark")
    page.goto("/learn")
    page.get_by_role("link", name="Surrender").click()
    page.get_by_role("button", name="blackjack").click()
    expect(page.locator(".tip:popover-open")).to_contain_text("An ace and a ten-value card")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Continue").click()
    plays = page.get_by_role("group", name="Your play")
    plays.get_by_role("button", name="Stand").click()
    expect(page.locator(".verdict")).to_contain_text("Not quite")
    looks_right(page)

    page.reload()
    plays.get_by_role("button", name="Surrender").click()
    expect(page.locator(".words")).to_contain_text("You lose $5.")
    page.get_by_role("button", name="Continue").click()
    for total, key in [(13, "h"), (20, "s")]:
        expect(page.locator(".said")).to_contain_text(f"You have {total}, and the dealer")
        page.keyboard.press(key)
    expect(page.locator("#spoken")).to_contain_text("You win $10.")
    page.get_by_role("link", name="All lessons").click()
    expect(page.get_by_role("link", name="Surrender")).to_contain_text("Done")
    expect(page.get_by_role("heading", name="1 of 13 lessons done")).to_be_visible()


def test_a_term_in_a_label_or_a_menu_has_a_meaning_to_tap(page):
    page.goto("/learn")
    page.get_by_role("button", name="Rules").click()
    page.get_by_text("Change any rule").click()
    for label, meaning in [("Pip tens", "numbered 10"), ("Hole card", "Peeks: To check")]:
        field = page.locator(".field", has=page.get_by_label(label, exact=True))
        field.get_by_role("button", name="What this means").click()
        expect(field.locator(".tip:popover-open")).to_contain_text(meaning)
        page.keyboard.press("Escape")


def test_on_a_small_phone_the_cards_the_question_and_its_answers_are_in_view(serve, visit):
    page = visit(serve(rules="vegas-strip"), size={"width": 320, "height": 568})
    cards, question = page.locator(".stage .card"), page.locator(".said")
    buttons = page.locator(".foot button:visible")
    page.goto("/learn?lesson=surrender")
    assert_in_view(page.get_by_role("heading", name="Giving up"), buttons)
    page.get_by_role("button", name="Continue").click()
    expect(question).to_contain_text("You have 16")
    assert_in_view(cards, question, buttons)
    page.get_by_role("group", name="Your play").get_by_role("button", name="Stand").click()
    assert_in_view(page.get_by_text("Not quite. Try again.", exact=True), cards, question, buttons)

    page.goto("/learn?lesson=signals")
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Continue").click()
    expect(question).to_contain_text("Which play is this?")
    assert_in_view(page.locator(".stage svg"), question, buttons)
    page.get_by_role("link", name="All lessons").click()
    assert_in_view(page.get_by_role("link", name="Go on"))
