"""The Table, in a browser."""

import re
from itertools import pairwise
from unittest.mock import patch

import pytest

from tests.seats import PLAN, outcomes
from tests.web.browsing import DESK, SMALL_PHONES, assert_in_view, expect
from twentyone.flow.prompts import Place
from twentyone.flow.stake import SideStake
from twentyone.record.plans import save_plan

FOUR_HANDS = "8s 6h 8d Tc 8h 8c 3s Kd 2h 5d 4c Js 9h Td"
NO_RESTS = """{
    const wait = setTimeout;
    window.setTimeout = (then, delay, ...rest) => wait(then, delay <= 350 ? 0 : delay, ...rest);
}"""
"""Without it, every tap waits until a second one could no longer be a double tap."""


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def press(page, *names):
    for name in names:
        button(page, name).click()


def cards(page, name="Your hand"):
    return page.get_by_role("group", name=name, exact=True).get_by_role("img")


@pytest.fixture
def table(serve, visit):
    def table(cards, page=None, rests=False, **settings):
        page = visit(serve(on_top=cards, **settings), **page or {})
        if not rests:
            page.add_init_script(NO_RESTS)
        page.goto("/")
        return page

    return table


def test_four_hands_on_a_phone_and_no_control_moves(table, looks_right):
    page = table(FOUR_HANDS)
    assert_in_view(page.get_by_role("link", name="Take a short lesson"))

    def places(*names):
        return [button(page, name).bounding_box() for name in names]

    always, in_play = places("Hit", "Stand", "Deal"), None
    for name in ("Deal", "Split", "Split", "Split", "Double", "Hit", "Hit", "Stand", "Stand"):
        button(page, name).tap()
        expect(button(page, "Stand")).to_be_enabled()
        in_play = in_play or places("Double", "Split", "Hint")
        assert places("Hit", "Stand", "Deal", "Double", "Split", "Hint") == always + in_play
    both = button(page, "Hint").or_(button(page, "Stand"))
    both.evaluate_all("(all) => all.forEach((one) => one.click())")  # Before the hint has come.
    expect(page.get_by_text("You win $50", exact=True)).to_be_visible()
    assert places("Hit", "Stand", "Deal") == always
    for card in page.locator(".seat .card").all():
        expect(card).to_be_in_viewport(ratio=0.99)
    for mistake in ("Hitting 10 against a 6", "Hitting 15 against a 6"):
        expect(page.locator(".coach").get_by_text(mistake)).to_be_in_viewport(ratio=0.99)
    looks_right(page)


def assert_cards_can_be_read(page, *also_in_view):
    """Each shows its rank, and the player's own are large enough to play by.

    A full table is slow to lay out, so all is checked in one pass over the sizes.
    """
    for width, height in SMALL_PHONES:
        page.set_viewport_size({"width": width, "height": height})
        assert_in_view(page.locator(".hand .card"), page.locator(".rail"), *also_in_view, sizes=())
        own, showing = page.evaluate(
            """() => {
                const box = (card) => card.getBoundingClientRect();
                const all = (cards) => [...document.querySelectorAll(cards)];
                const step = (card) => box(card).left - box(card.previousSibling).left;
                const widths = all(".own .card").map((card) => box(card).width);
                return [widths, all(".card + .card").map(step)];
            }"""
        )
        assert (min(own) >= 30, min(showing) >= 11) == (True, True), (width, height, own, showing)


def test_a_full_table_is_in_view_on_small_phones(serve, visit, looks_right):
    deal = "2s 8d 8s 9h 9d 3c 8h 6h  3h 8c 8s 9c 9s 2d 8d Tc"
    draws = "4d 2c Ts 3s 9h Kd  8h 2h 4c 5d Js 3d 2s Qh Ks 4h  Th Jd Qc Kc"
    with patch("twentyone.flow.table.count_checks.ROUNDS_BETWEEN_QUESTIONS", (1, 1)):
        server = serve(rules="8D", on_top=f"{deal} {draws}", players=4, counting="ask")
    server.app.table.place(Place(10, 3, (SideStake("21+3", 5), SideStake("perfect-pairs", 5))))
    page = visit(server)
    page.goto("/")
    assert_in_view(page.locator(".stake-amount"), page.locator(".asked"))
    plays = "split split hit hit stand stand stand split stand stand split stand"
    outcomes(server.app.table, *plays.split())
    page.reload()
    expect(page.locator(".seat .hand")).to_have_count(12)
    controls = page.locator(".dock :is(.button, input):visible")
    assert_cards_can_be_read(page, page.locator(".active .hand-label"), controls)
    press(page, "Stand")
    page.get_by_label("The count", exact=True).fill("4")
    press(page, "Check")
    verdict = page.locator(".coach").get_by_text("Right. The running count is +4.")
    said = page.locator(".band"), page.locator(".own .hand-result, .side-bets span")
    assert_cards_can_be_read(page, verdict, *said, controls)
    looks_right(page)


def test_a_lone_player_on_a_small_phone_is_told_what_matters(table):
    page = table(
        "5s Ah 5d 9c 2h 2c 2d As", rules="vegas-6-5", count="ko", counting="ask", bankroll=16
    )
    controls = page.locator(":is(.dock, .band) .button:visible")
    warning = page.locator(".coach-list").get_by_text("1.36% to the house edge")
    assert_in_view(page.locator(".asked", has_text="The count starts at -28"), warning, controls)
    press(page, "Deal")
    assert_in_view(page.locator(".asked", has_text="Insurance for $5?"), controls)
    expect(button(page, "Insurance")).to_have_count(1)  # The term in the question is no play.
    press(page, "No insurance")
    expect(button(page, "Double")).to_have_accessible_name("Double needs $10")
    expect(button(page, "Surrender")).to_have_count(0)
    press(page, "Hit", "Hit", "Hit", "Hit")
    expect(cards(page)).to_have_count(6)
    assert_cards_can_be_read(page)


def test_a_plan_is_taken_from_the_address_or_from_options(serve, visit):
    server = serve()
    save_plan(server.record, PLAN)
    page = visit(server)
    page.goto("/table?plan=reno")
    expect(button(page, "Rules")).to_contain_text("1D")
    assert_in_view(page.locator(".coach-list").get_by_text("$50 from +2"), button(page, "New shoe"))
    press(page, "New shoe")
    expect(page.locator(".coach-list")).to_contain_text("You left the shoe")
    press(page, "Options")
    for plan, ramp in (("None", ""), ("Reno", "0:$15,2:$50")):
        page.get_by_label("Plan", exact=True).select_option(plan)
        expect(page.get_by_label("Bet ramp")).to_have_value(ramp)
    press(page, "Done", "More bets")
    page.get_by_role("radio", name="2").check()
    page.get_by_label("On spot 2").fill("5")
    press(page, "Place bets", r"Add \$1 ")
    expect(page.locator(".stake-amount")).to_have_text(["$16", "$6"])
    press(page, r"Deal \$22")
    expect(page.locator(".coach-list")).to_contain_text("You bet $16 and $6")


def test_a_bet_is_what_was_typed_and_enter_deals_after_options(table):
    page = table("Ts 6h 9d Tc", {"size": DESK})
    expect(button(page, "Deal")).to_be_enabled()
    page.evaluate("performance.now = () => 0")  # However slow the machine, no key comes late.
    for keys, shown in [
        ("2 5 Backspace 0", "$20"),
        ("0 0 Enter", "not enough money"),
        ("Backspace Backspace Backspace Backspace 7 . 5", "$7.50"),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        expect(button(page, "Deal")).to_have_accessible_name(f"Deal {shown}")
    press(page, "Options", "Done")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator(".bankroll")).to_contain_text("$992.50")


def test_a_round_by_keys_is_told_to_a_screen_reader(table, looks_right):
    page = table("Ts Ah 2d 9c 4h", {"size": DESK, "color_scheme": "dark"})
    expect(button(page, "Deal")).to_be_enabled()
    page.keyboard.type("25")
    page.keyboard.press("Enter")
    expect(button(page, "Insurance")).to_be_enabled()
    expect(cards(page, "Dealer").last).to_have_accessible_name("face-down card")
    looks_right(page)
    for key, heard in [
        ("n", "12 against an ace"),
        ("?", "Hint: hit"),
        ("h", "You draw a 4: 16"),
        ("s", "You lose $25"),
    ]:
        page.keyboard.press(key)
        expect(page.get_by_role("log")).to_contain_text(heard)
        expect(button(page, "Deal" if key == "s" else "Hit")).to_be_enabled()
    expect(page.get_by_role("log")).to_contain_text("Standing on 16 against an ace cost")
    expect(page.get_by_role("row", name="Stand (you)")).to_be_visible()
    looks_right(page)


def test_a_double_tap_acts_once(table):
    page = table("2s 6h 3d Tc 2h 2c 2d", rests=True)
    press(page, "Deal")
    expect(button(page, "Hit")).to_be_enabled()
    button(page, "Hit").evaluate(
        """(hit) => new Promise((done) => {
            hit.click();
            hit.click();
            setTimeout(() => done(hit.click()), 150);
        })"""
    )
    expect(button(page, "Hit")).to_be_enabled()
    page.reload()
    expect(cards(page)).to_have_count(3)


def test_cards_are_dealt_one_at_a_time_and_a_tap_skips_ahead(table):
    page = table("Ts 6h 9d Tc 9h", {"pace": "slow", "reduced_motion": "no-preference"}, rests=True)
    expect(button(page, "Deal")).to_be_enabled()
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    press(page, "Deal")
    expect(cards(page)).to_have_count(1)
    expect(cards(page, "Dealer")).to_have_count(0)
    expect(button(page, "Stand")).to_be_disabled()
    page.locator(".band").tap()
    expect(cards(page, "Dealer")).to_have_count(2)
    expect(button(page, "Stand")).to_be_enabled()


def test_a_second_tab_follows_and_a_lost_server_is_reported(serve, visit):
    server = serve(on_top="2s 6h 3d Tc 2h")
    first = visit(server)
    first.goto("/")
    press(first, "Deal")
    expect(cards(first)).to_have_count(2)
    second = first.context.new_page()
    second.goto("/table")
    press(second, "Hit")
    expect(cards(first)).to_have_count(3)
    server.stop()
    expect(first.get_by_role("alert")).to_contain_text("lost touch")


def test_chips_spots_and_side_bets(table, looks_right):
    page = table("9s 5h 6d 9s Kd Tc", {"color_scheme": "dark"})
    press(page, "Clear")
    expect(button(page, "Deal")).to_be_disabled()
    press(page, r"Add \$25", r"Add \$5 ")
    expect(button(page, "Deal")).to_have_accessible_name("Deal $30")
    press(page, "More bets")
    expect(page.get_by_text("House edge 6.11%")).to_be_visible()
    page.get_by_text("Lucky Lucky").click()
    page.get_by_label("Suited 777 to 1").fill("-1")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("suited 777")
    page.get_by_label("Suited 777 to 1").fill("9000")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Your edge")).to_be_visible()
    looks_right(page)
    page.get_by_role("radio", name="2").check()
    page.get_by_label("Bet on Perfect Pairs").fill("5000")
    press(page, "Place bets")
    expect(page.get_by_role("alert")).to_contain_text("bankroll")
    page.get_by_label("Bet on Perfect Pairs").fill("5")
    press(page, "Place bets", "More bets")
    expect(page.get_by_text(re.compile("Your edge .*, at your pays"))).to_be_visible()
    press(page, "Close", "Deal 2 × \\$35")
    expect(page.locator(".coach")).to_contain_text("The side bet on Perfect Pairs costs 61¢")
    expect(cards(page, "Spot 2")).to_have_count(2)


def test_a_full_table_sits_in_one_row_and_no_hand_covers_another(table):
    page = table("Ts Td 8s 9h 9d Kc Qh 6h Th Ks 8c Td Ts Kd Qd Tc 3s", {"size": DESK}, players=4)
    press(page, "More bets")
    page.get_by_role("radio", name="3").check()
    page.get_by_label("Bet on 21+3").fill("5")
    press(page, "Place bets", "Deal", "Split")
    expect(page.locator(".seat .hand")).to_have_count(8)
    expect(page.get_by_text("21+3 $15")).to_be_visible()
    boxes = [hand.bounding_box() for hand in page.locator(".seat .hand").all()]
    assert all(left["x"] + left["width"] <= right["x"] for left, right in pairwise(boxes))


def test_early_surrender_is_answered_in_one_place(table):
    page = table("Ts Th 6d 9c", rules="6D ES")
    press(page, "Deal")
    answers = [button(page, name) for name in ("Play on", "Surrender")]
    expect(answers[0]).to_be_enabled()
    assert len({answer.bounding_box()["y"] for answer in answers}) == 1
    answers[1].tap()
    expect(page.get_by_text("You lose $5", exact=True)).to_be_visible()


def test_two_hands_are_bet_on_and_switched(table):
    page = table("Th 6c 9s 5d Kh 9d", rules="switch", coach="off")
    press(page, r"Deal 2 × \$10")
    assert_in_view(page.locator(".asked", has_text="10-K (20)"), page.locator(".seat .card"))
    press(page, "Switch")
    expect(cards(page, "Hand 1").last).to_have_accessible_name("king of hearts")


def test_a_counter_is_asked_the_count_and_held_to_a_ramp(table, looks_right):
    page = table("As Th Kd 9c " * 7, {"size": DESK})
    press(page, "Options")
    page.get_by_label("The count is", exact=True).select_option("Asked at times")
    page.get_by_label("Bet ramp").fill("0:2, 2:4")
    looks_right(page)
    press(page, "Done")
    rounds = 0
    while not button(page, "Check").is_visible():
        press(page, "Deal")
        rounds += 1
        ready = button(page, "Check").or_(page.locator(".deal:not([aria-disabled])"))
        expect(ready).to_be_visible()
    expect(page.locator(".coach")).to_contain_text("your ramp bets $20")
    page.keyboard.press("Enter")  # An empty box is no answer.
    page.get_by_label("The count").fill(str(1 - 3 * rounds))
    press(page, "One lower", "Check")
    expect(page.locator(".coach")).to_contain_text(f"Right. The running count is -{3 * rounds}")
    press(page, "Skip", "Discards")
    expect(button(page, f"{4 * rounds / 52:.1f} decks")).to_be_visible()
