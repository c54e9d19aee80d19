import random
from collections import Counter
from fractions import Fraction
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.learner import beginner, chart_cells, drilled, improver
from tests.cases import any_rules
from tests.seats import play, seat
from twentyone import Action, InputError, read_rules
from twentyone.coach.counting import running_question, true_question
from twentyone.coach.decision import HI_LO, Standard, read_standard
from twentyone.coach.drills import Trainer
from twentyone.coach.flashcards import chart_cards, index_cards
from twentyone.coach.memory import Item, Memory
from twentyone.coach.record import Record
from twentyone.coach.solver import Solver


def trainer(drill, rules=None, record=None, count=None):
    standard = read_standard("basic", count)
    made = Trainer(read_rules(rules), standard, record or Record(), Solver(), seed=1)
    made.start(drill)
    return made


def test_weight_is_chance_times_cost_times_error_rate():
    memory = Memory([(topic, False, cost) for topic, cost in (("a", 0.1), ("b", 0.3))] * 40)
    weights = memory.weights([Item("a", 0.01), Item("a", 0.02), Item("b", 0.01)])
    assert weights == pytest.approx([0.001, 0.002, 0.003])


def test_recent_answers_weigh_more():
    history = [
        ("mended", False, 1),
        ("slipped", True, 0),
        ("mended", True, 0),
        ("slipped", False, 1),
    ]
    mended, slipped = Memory(history).weights([Item("mended"), Item("slipped")])
    assert slipped > 1.2 * mended


def test_no_topic_comes_twice_running():
    luck, items = random.Random(1), [Item("a", 1), Item("b", 1e-9)]
    assert {Memory().choose(items, luck, last="a") for _ in range(50)} == {1}


@pytest.mark.parametrize("kind", [beginner, improver])
def test_the_trainer_beats_uniform_drilling_by_four_standard_errors(kind):
    cells = chart_cells()
    gains = [
        drilled(cells, kind, False, seed, [250])[0] - drilled(cells, kind, True, seed, [250])[0]
        for seed in range(10)
    ]
    assert fmean(gains) > 4 * stdev(gains) / len(gains) ** 0.5


@pytest.mark.parametrize(("drill", "kind"), [("hard", "hard"), ("soft", "soft"), ("pairs", "pair")])
def test_a_drill_keeps_to_its_hands(drill, kind):
    drilling = trainer(drill)
    assert {drilling.ask().appraisal.position.row.kind for _ in range(30)} == {kind}


def test_mistakes_in_drills_and_at_the_table_come_back_in_the_next_drill(saved):
    play(seat("T 6 T 7 5", record=saved()), "hit")
    first = trainer("soft", record=saved())
    question = first.ask()
    worst = min(question.appraisal.ev, key=question.appraisal.ev.get)
    assert not first.mark_play(question, worst)[0]

    def topics(record):
        drilling = trainer("basic", record=record)
        return Counter(drilling.ask().topic for _ in range(300))

    assert topics(saved())["pair T v 6"] > 5 + topics(Record())["pair T v 6"]
    assert [entry[:2] for entry in saved().history("basic")] == [
        ("pair T v 6", False),
        (question.topic, False),
    ]


@settings(max_examples=4)
@given(any_rules(decks=st.sampled_from([1, 6])))
def test_every_flashcard_has_a_legal_answer(rules):
    for card in chart_cards(rules) + index_cards(rules, Standard("count")):
        assert card.appraisal.best in card.appraisal.position.legal
        assert card.chance >= 0


def test_each_index_is_asked_on_both_of_its_sides():
    cards = index_cards(read_rules("LS"), Standard("count"))
    answers = {(card.topic, card.appraisal.best) for card in cards}
    assert Counter(topic for topic, _ in answers) == {card.topic: 2 for card in cards}
    assert len(answers) == 2 * (18 + 4)
    sixteen = {c.appraisal.count: c.appraisal.best for c in cards if c.topic == "hard 16 v T stand"}
    assert (sixteen[-1], sixteen[0]) == (Action.HIT, Action.STAND)


@pytest.mark.parametrize("count", ["hi-lo", "ko", "halves"])
def test_the_count_runs_on_through_a_shoe(count):
    drilling, running = trainer("count", "1D", count=count), None
    for _ in range(12):
        asked = drilling.ask()
        running = 0 if "new shoe" in asked.preamble else running
        running += sum(drilling.count.tag(card.value) for card in asked.cards)
        assert drilling.mark_number(asked, str(float(running)))[0]
    assert drilling.score == "12 right of 12"


def test_a_true_count_is_floored_and_may_go_by_half_decks_or_exactly():
    assert true_question(HI_LO, Fraction(-5), 104).accepted == (-3, -3)
    assert true_question(HI_LO, Fraction(6), 110).accepted == (3, 2)


@pytest.mark.parametrize("reply", ["-1.5", "−1½", " - 1.5 ", "-1,5", "-3/2"])
def test_a_count_is_read_as_people_type_it(reply):
    assert running_question(Fraction(-3, 2)).mark(reply).correct


def test_a_drill_that_makes_no_sense_is_refused():
    with pytest.raises(InputError, match="no true count"):
        trainer("true-count", count="ko")
    with pytest.raises(InputError, match="infinite"):
        trainer("count", "infinite")
    with pytest.raises(InputError, match="nothing to ask"):
        trainer("pairs", "hit-or-stand").ask()
