from tests.web.browsing import expect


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
    expect(page.get_by_role("heading", name="1 of 12 lessons done")).to_be_visible()
