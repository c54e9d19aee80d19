import re
from contextlib import closing

import pytest

from twentyone import Round, Shoe, advise, edge, read_rules
from twentyone.flow.lessons.lesson import LessonRun
from twentyone.flow.lessons.progress import progress_key
from twentyone.flow.lessons.steps import Page, Quiz, StackedHand
from twentyone.flow.lessons.syllabus import course, lesson_names, plan_lesson
from twentyone.flow.prompts import StaleAnswerError
from twentyone.record.database import record_path
from twentyone.record.record import Record
from twentyone.text.errors import InputError
from twentyone.words.glossary import Explainer, Term
from twentyone.words.lesson_advice import ADVICE_PAGES
from twentyone.words.lessons import feedback, step_text

STRIP = read_rules("vegas-strip")


@pytest.fixture
def record():
    with closing(Record(record_path())) as record:
        yield record


def right_answer(prompt):
    if prompt.solved:
        return "next"
    if isinstance(prompt.step, Quiz):
        return prompt.step.right
    return next(one.best for one in prompt.step.asked if one.position == prompt.ask.position)


def take(name, rules, record):
    """All that is said to a learner who first tries every wrong answer."""
    run, said = LessonRun(plan_lesson(name, rules), record), []
    while True:
        prompt = run.prompt()
        text = step_text(prompt)
        said += [text.title, *text.paragraphs, *text.items, *(bar.figure for bar in text.bars)]
        if prompt.finished:
            return " ".join(said)
        right = right_answer(prompt)
        for answer in [*sorted(set(prompt.answers) - {right, "next", "back"}), right]:
            scenes = run.answer(answer)
            if answer != "next":
                remark = feedback(run.prompt())
                assert (remark.mood == "right") == (answer == right)
                said += remark[1:]
            if answer != right:
                assert (scenes, run.prompt().scene) == ((), prompt.scene)


def hands_of(name, rules):
    return [step for step in plan_lesson(name, rules).steps if isinstance(step, StackedHand)]


@pytest.mark.parametrize(
    "game", ["vegas-strip", "european", "five-card", "spanish-21", "free-bet", "6D ES"]
)
def test_every_lesson_can_be_played_to_its_end(game, record):
    rules = read_rules(game)
    said = " ".join(take(name, rules, record) for name in lesson_names(rules))
    assert all(progress.finished for progress in record.lessons().values())
    assert len(record.lessons()) == len(lesson_names(rules))
    assert "he house wins in the long run" in said
    assert not re.search(r"[{}]|None|\.\.", said)
    assert ("were 21, but no blackjack" in said) == (rules.max_hands > 1)
    assert ("urrender" in said) == (rules.surrender != "none")
    assert ("plit" in said) == (rules.max_hands > 1)
    assert ("hole card" in said) == (rules.hole_card == "peek")
    for name in set(lesson_names(rules)) - {"signals", "evening", "bad-bets", "systems"}:
        assert any(hand.asked for hand in hands_of(name, rules)), name


@pytest.mark.parametrize("game", ["vegas-strip", "european"])
def test_the_play_that_a_lesson_asks_for_is_the_solvers_best(game):
    rules, asked = read_rules(game), set()
    for hand in (hand for name in lesson_names(rules) for hand in hands_of(name, rules)):
        game = Round(hand.rules, Shoe.stacked(hand.cards))
        for evaluation in hand.line:
            held = game.view.hand
            if evaluation.best != "decline":
                best = advise(rules, held.values, game.view.up, after_split=held.from_split).best
                assert evaluation.best == best
            asked.add(evaluation.best)
            game.act(evaluation.best)
        assert game.over
    assert asked | {"surrender"} == {"hit", "stand", "double", "split", "surrender", "decline"}
    assert ("surrender" in asked) == (rules.surrender != "none")


def test_there_is_no_lesson_on_what_the_game_lacks():
    def names(game):
        return set(lesson_names(read_rules(game)))

    lacking = {"soft-hands", "double", "split", "surrender", "insurance"}
    assert names("vegas-strip") - names("five-card") == lacking
    assert names("spanish-21") - names("vegas-strip") == {"bonuses", "rescue"}
    assert names("free-bet") ^ names("vegas-strip") == {"free-bets", "dealer-22", "surrender"}
    with pytest.raises(InputError, match="a lesson for these rules"):
        plan_lesson("surrender", read_rules("european"))


@pytest.mark.parametrize(
    ("game", "lesson", "hands", "says"),
    [
        ("double-exposure", "two-cards-seen", 5, "You have 18, and the dealer shows 19"),
        ("pontoon", "pontoon", 4, "in Australia is Spanish 21"),
        ("switch", "switch", 3, "You have 15 and 16"),
    ],
)
def test_each_other_game_has_its_lesson(game, lesson, hands, says, record):
    rules = read_rules(game)
    said = {name: take(name, rules, record) for name in ("game", "totals", "split", lesson)}
    assert says in said[lesson]
    assert len(hands_of(lesson, rules)) == hands
    assert ("the upcard" in " ".join(said.values())) == (rules.dealer_shows == 1)


def test_other_games_are_taught_under_their_own_rules():
    def others(game):
        rules = read_rules(game)
        return {name: other for name, other in course(rules).items() if other != rules}

    assert others("free-bet")["rescue"] == read_rules("spanish-21")
    assert set(others("free-bet")) == {"bonuses", "rescue", "two-cards-seen", "pontoon", "switch"}
    assert others("european") == others("free-bet") | others("spanish-21")


def test_a_choice_with_one_taught_answer_is_not_asked(record):
    spanish = read_rules("spanish-21")
    assert "nsur" not in take("surrender", spanish, record)
    assert "doubled to" not in take("double", spanish, record)
    assert "doubled to 15" in take("rescue", spanish, record)


def test_a_side_bet_made_for_other_decks_is_not_held_up_as_a_winner(record):
    said = take("bad-bets", read_rules("spanish-21"), record)
    assert "wins $" not in said
    assert "are left out" in said


def test_a_game_with_a_pay_of_its_own_is_told_the_ordinary_cost_of_6_to_5():
    page = Page("six-to-five", figures={"6:5": -0.02})
    text = ADVICE_PAGES[page.topic](page, read_rules("switch"))
    assert "adds 1.36% to the house edge" in " ".join(text.paragraphs)
    assert "133 bets of $10" in text.bars_title  # Two a round, at a slower pace.


def test_a_play_is_not_offered_before_its_lesson():
    def offered(name):
        return {play for hand in hands_of(name, STRIP) for one in hand.line for play in one.ev}

    assert offered("game") == {"hit", "stand"}
    assert offered("split") == {"hit", "stand", "double", "split"}


def test_the_figures_are_the_solvers(record):
    pages = {s.topic: s for s in plan_lesson("bad-bets", STRIP).steps if isinstance(s, Page)}
    assert pages["six-to-five"].figures["6:5"] == edge("vegas-strip 6:5", bet=10).shoe_ev
    assert pages["side-bets"].figures["perfect-pairs"] == pytest.approx(-19 / 311, abs=1e-3)
    assert "You win $12." in take("bad-bets", STRIP, record)


def test_the_first_lesson_says_what_a_short_pay_costs():
    def closing(game):
        *_, last = plan_lesson("game", rules := read_rules(game)).steps
        return ADVICE_PAGES[last.topic](last, rules).closing

    assert "adds 1.36% to the house edge" in closing("vegas-strip 6:5")
    assert closing("vegas-strip") == ""


def test_the_lesson_on_systems_shows_how_often_each_goes_broke(record):
    """By the reference's trips, to within four standard errors."""
    _, quiz, shown, _ = plan_lesson("systems", read_rules("6D H17 DAS")).steps
    assert quiz.right == "martingale"
    assert shown.figures["flat"] == pytest.approx(0.34, abs=0.02)
    assert shown.figures["martingale"] == pytest.approx(0.90, abs=0.02)


def test_rules_that_favour_the_player_are_not_called_a_house_edge(record):
    said = take("evening", read_rules("6D ES ENHC 2:1"), record)
    assert "happen to favour a good player" in said
    assert "the house edge at this table" not in said


def test_a_lesson_is_taken_up_where_it_was_left_and_stays_finished(record):
    lesson = plan_lesson("game", STRIP)
    run = LessonRun(lesson, record)
    for answer in ["next", "stand", "next", "back"]:
        run.answer(answer)
    assert LessonRun(lesson, record).prompt().place == 2
    take("game", STRIP, record)
    again = LessonRun(lesson, record)
    assert again.prompt().place == 0
    again.answer("next")
    assert record.lessons()[progress_key("game", STRIP)].finished


def test_a_refused_answer_changes_nothing(record):
    run = LessonRun(plan_lesson("game", STRIP), record)
    run.answer("next", 0)
    before = run.prompt()
    with pytest.raises(StaleAnswerError):
        run.answer("stand", 0)
    for answer in ["next", "double", "nonsense"]:
        with pytest.raises(InputError):
            run.answer(answer)
    assert run.prompt() == before
    assert before.scene.dealer[1] is None


def test_each_term_is_explained_once_on_a_page():
    explained = Explainer(STRIP)
    first = explained(
        "The house edge: double 13 to 21, or take a free double. Doubling pays 3 to 2."
    )
    words = [piece.word for piece in first if isinstance(piece, Term)]
    assert words == ["house edge", "double", "free double", "3 to 2"]
    assert explained("Double again.") == ("Double again.",)
