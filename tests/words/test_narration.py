"""The other games at the table, in words and in money."""

import pytest

from tests.seats import StalledWorker, asked, only, outcomes, seat
from twentyone import advise, read_rules
from twentyone.coach.decision import Verdict
from twentyone.flow.prompts import WantHint
from twentyone.flow.scene import Scene
from twentyone.words import narration
from twentyone.words.coaching import remark

REDOUBLING = read_rules("spanish-21", max_doubles=2)


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "said", "caption"),
    [
        ("spanish-21", "6s 9 7s 9 8s", "hit", "in spades pays 3 to 1", "6-7-8 in spades $30"),
        ("spanish-21", "7h 9 7h 9 7h", "hit", "Suited 7-7-7 pays 2 to 1", "suited 7-7-7 $20"),
        ("spanish-21", "8h 9 7s 9 6h", "hit", "6-7-8 pays 3 to 2. You win $15", "6-7-8 $15"),
        ("spanish-21", "2 9 3 9 4 5 7", "hit hit hit", "5-card 21 pays 3 to 2", "5-card 21 $15"),
        ("spanish-21", "6 9 5 9 2", "double surrender", "Rescued. You lose $10.", "rescue $10"),
        (REDOUBLING, "2 9 3 9 6 9", "double double stand", "double your bet to $40.", "win $40"),
        ("free-bet", "6 6 5 T 9 6", "double", "The dealer's 22 pushes. You keep", "push on 22"),
        ("free-bet", "6 9 5 T 2", "double", "double your bet to $10 + $10 free.", "lose $10"),
        ("free-bet", "8 9 8 T 9 9", "split stand stand", "The free bet is lost, and costs", "lose"),
        ("pontoon", "2 T 3 9 2 4 5", "double hit hit", "A five-card trick! You win", "trick $40"),
        ("pontoon", "A T A 9 K K", "split", "Hand 2 (pontoon): Pontoon! You win", "pontoon $20"),
        ("pontoon", "T 9 9 K", "stand", "over a 9. The dealer turns over a king: 19.", "lose $10"),
        ("double-exposure", "T 9 9 K", "stand", "a king: 19. The dealer wins ties.", "lose $10"),
        ("switch", "A 9 6 9 K T 6", "switch stand", "switch, and have 21 and 18.", "push on 22"),
    ],
)  # fmt: skip
def test_what_is_paid_is_named(rules, cards, actions, said, caption):
    table = seat(cards, rules, worker=StalledWorker())
    scenes = only(Scene, outcomes(table, *actions.split()))
    assert said in " ".join(filter(None, map(narration.narrate, scenes)))
    assert narration.hand_result(scenes[-1], 0, -1) == caption


@pytest.mark.parametrize(
    ("rules", "cards", "said"),
    [
        ("pontoon", "T 9 4 K", "You have 14. You may not stand under 15."),
        ("double-exposure", "T A 4 5", "14 against the dealer's soft 16."),
        ("switch", "2 9 6 9 K T", "11 and 19 against a 6. A switch makes 2-K (12) and 9-9 (18)."),
    ],
)  # fmt: skip
def test_a_question_says_what_the_player_faces(rules, cards, said):
    table = seat(cards, rules, worker=StalledWorker())
    outcomes(table)
    prompt = table.prompt()
    parts = narration.facing(prompt, prompt.ask), narration.ruled_out(prompt)
    assert " ".join(filter(None, [*parts, narration.question(prompt)])) == said


@pytest.mark.parametrize(
    ("rules", "is_even"), [("3:2", True), ("6:5", False), ("spanish-21", False)]
)
def test_insurance_is_called_even_money_only_where_it_is(rules, is_even):
    table = seat("A A K 9", rules, worker=StalledWorker())
    outcomes(table)
    assert ("even money: a sure $10" in narration.question(table.prompt())) == is_even


def test_buttons_say_what_is_free_and_what_is_a_rescue():
    free, doubled = (
        seat("5 6 5 T 2", rules, worker=StalledWorker()) for rules in ("free-bet", REDOUBLING)
    )
    outcomes(free)
    outcomes(doubled, "double")
    assert [
        [narration.label(play, asked(at)) for play in asked(at).legal] for at in (free, doubled)
    ] == [
        ["Hit", "Stand", "Double free", "Split free"],
        ["Stand", "Double again", "Surrender (rescue)"],
    ]


def test_a_missed_rescue_is_priced_on_the_doubled_stake():
    _, stood = only(Verdict, outcomes(seat("6 K 5 9 3", "spanish-21"), "double", "stand"))
    ev = advise("spanish-21", "6 5 3", "T", doubles=1).ev
    assert (ev["surrender"], stood.cost) == pytest.approx((-1, 10 * (-1 - ev["stand"])))
    assert remark(stood).headline.startswith("Standing on a doubled 14 against a 10 cost")
    assert remark(stood).headline.endswith("of your $20.")
    assert "says rescue: rescuing loses $10.00" in remark(stood).figures


def test_a_free_hand_is_judged_as_one_that_cannot_lose():
    table = seat("8 9 8 T 9 9", "free-bet")
    outcomes(table, "split", "stand")
    (hint,) = table.answer(WantHint())
    assert hint.evaluation.ev == pytest.approx(
        advise("free-bet", "8 9", "9", after_split=True, free=True).ev
    )
    assert hint.evaluation.best == "hit"
    assert hint.evaluation.ev["stand"] > 0 > advise("free-bet", "8 9", "9").ev["stand"]


def test_a_draw_to_a_suited_bonus_is_worth_more():
    mixed, spades = (
        only(Verdict, outcomes(seat(f"6s 6 7{suit} 9 9", "spanish-21"), "hit"))[0] for suit in "hs"
    )
    assert spades.evaluation.ev["hit"] > mixed.evaluation.ev["hit"]
    assert spades.evaluation.ev["hit"] == pytest.approx(
        advise("spanish-21", "6s 7s", "6").ev["hit"]
    )
