import math
import random
import shutil
from collections import Counter
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from benchmarks.learner import NOBODY_MISSES
from tests.cases import any_game
from tests.seats import StalledWorker, finish, only, play, seat
from twentyone import Action, InputError, advise, read_rules
from twentyone.coach.decision import TargetStrategy
from twentyone.coach.flashcards import chart_cards
from twentyone.coach.judge import chart_for, evaluate
from twentyone.flow.drills.habits import drill_of_mistake
from twentyone.flow.drills.hand_drill import is_in
from twentyone.flow.drills.menu import drills_for
from twentyone.flow.drills.prompts import (
    CHART_DRILLS,
    AskDrill,
    AskNext,
    Finished,
    Focus,
    HandQuestion,
    Next,
    Start,
    Typed,
    Waiting,
)
from twentyone.flow.drills.trainer import Trainer
from twentyone.flow.prompts import Change, Notice, StaleAnswerError
from twentyone.flow.remembered import remembered_settings
from twentyone.flow.settings import Settings
from twentyone.flow.worker import InlineWorker
from twentyone.game.shown import Shown
from twentyone.record.database import record_path
from twentyone.record.record import Record
from twentyone.words import drilling
from twentyone.words.figures import signed_count

LOW_CARDS = "2 3 4 5 6 2 3  4 5 6 2 3 4 5  "
"""Two rounds in which the player stands at once."""


@pytest.fixture
def record():
    with closing(Record()) as in_memory:
        yield in_memory


@pytest.fixture
def trainer(record):
    def started(drill, rules=None, habit=None, worker=None, limit=None, **settings):
        chosen = Settings().changed(rules=read_rules(rules), **settings)
        made = Trainer(chosen, record, worker or InlineWorker(), seed=1, limit=limit)
        made.opening = made.answer(Start(drill, habit))
        return made

    return started


def by_the_chart(question):
    position = question.play.position
    return chart_for(position.rules).choose(
        position.played, position.up, position.legal, position.rules
    )


def marks(trainer, questions, reply=by_the_chart):
    found = []
    for _ in range(questions):
        found += trainer.answer(reply(trainer.prompt().ask))
        trainer.answer(Next())
    return found


def cells(marked):
    return [mark.question.play.position.cell for mark in marked]


@settings(max_examples=4, phases=[Phase.generate])
@given(any_game(), st.integers(0, 2**32))
def test_in_any_game_each_drill_on_offer_has_cards_and_every_wrong_play_a_cost(rules, seed):
    chosen, rng, cards = Settings(rules), random.Random(seed), chart_cards(rules)
    offered = [drill for drill in drills_for(chosen) if drill in CHART_DRILLS]
    assert offered == [drill for drill in CHART_DRILLS if any(is_in(drill, one) for one in cards)]
    for card in [card for card in cards if card.examples][:: 1 + len(cards) // 30]:
        assert evaluate(list(card.examples)[-1], TargetStrategy()).best in card.answers
    with closing(Record()) as in_memory:
        practice = Trainer(chosen, in_memory, InlineWorker(), seed=seed)
        for drill in offered:
            practice.answer(Start(drill))
            for mark in marks(practice, 4, lambda question: rng.choice(question.play.legal)):
                ev = mark.evaluation.ev
                assert mark.evaluation.allows(max(ev, key=ev.get))
                assert mark.correct == (mark.cost == 0) == (drilling.remark(mark).mood == "right")


def test_a_verdict_stays_with_its_own_hand_until_the_next_is_asked_for(trainer):
    practice = trainer("basic", limit=1)
    prompt = practice.prompt()
    (mark,) = practice.answer(Action.STAND, prompt.turn)
    assert practice.prompt().ask == AskNext(prompt.ask, mark)
    with pytest.raises(StaleAnswerError):
        practice.answer(Next(), prompt.turn)
    with pytest.raises(InputError):
        practice.answer(Action.STAND)
    practice.answer(Next())
    assert (practice.prompt(), practice.summary().score.asked) == (None, 1)


def test_it_never_waits_for_the_solver(trainer):
    worker = StalledWorker()
    waiting = trainer("soft", worker=worker)
    waiting.wait(0)
    assert waiting.prompt().ask == Waiting()
    for _ in range(2):
        worker.wake()
        ask = waiting.prompt().ask
    assert isinstance(ask, HandQuestion)


def test_a_newcomer_is_hardly_ever_asked_what_nobody_misses(trainer):
    def newcomer(question):
        known = question.play.position.cell in NOBODY_MISSES
        return by_the_chart(question) if known else Action.HIT

    asked = cells(marks(trainer("basic"), 300, newcomer))
    share = sum(cell in NOBODY_MISSES for cell in asked) / len(asked)
    assert share < 0.01 + 4 * math.sqrt(0.01 * 0.99 / len(asked))
    assert {cell.split()[0] for cell in asked} == {"hard", "soft", "pair"}


@pytest.mark.parametrize(("drill", "kind"), [("hard", "hard"), ("soft", "soft"), ("pairs", "pair")])
def test_a_drill_keeps_to_its_hands(trainer, drill, kind):
    marked = marks(trainer(drill), 20)
    assert {(cell.split()[0]) for cell in cells(marked)} == {kind}
    assert {(len(mark.question.cards), mark.correct) for mark in marked} == {(2, True)}


def test_a_play_as_good_as_the_charts_is_never_wrong(trainer):
    marked = marks(
        trainer("basic", habit=Focus("hard 16", Shown.of(10))), 120, lambda _: Action.STAND
    )
    sixteens = [
        m
        for m in marked
        if (m.question.play.position.cell, m.question.dealer[0].value) == ("hard 16", 10)
    ]
    for mark in sixteens:
        ev = advise(None, mark.question.cards, "T").ev
        assert mark.correct == (ev["stand"] >= ev["hit"])
    assert {mark.correct for mark in sixteens} == {True, False}
    assert 40 <= len(sixteens) <= 80  # Half, within four standard errors.


@pytest.mark.parametrize(
    "habit",
    [Focus("insurance", Shown.of(1)), Focus("soft 12", Shown.of(6)), Focus("pair 8", Shown.of(10))],
)
@pytest.mark.parametrize("drill", ["basic", "indices"])
def test_any_habit_of_the_record_can_be_drilled(trainer, drill, habit):
    practice = trainer(
        drill, "max_hands=2" if habit.cell == "soft 12" else None, habit, indices="both"
    )
    marked = marks(practice, 12, lambda question: question.play.legal[0])
    assert len(set(cells(marked))) > 1
    assert habit.cell == "soft 12" or habit.cell in cells(marked)


def wrongly(question):
    return next(play for play in question.play.legal if play is not by_the_chart(question))


@pytest.mark.parametrize("drill", ["basic", "pairs", "indices"])
def test_the_very_hand_that_was_missed_comes_back_within_five(trainer, drill):
    rng = random.Random(1)
    marked = marks(trainer(drill, indices="both"), 60, lambda asked: rng.choice(asked.play.legal))
    hands = [mark.evaluation.position for mark in marked]
    missed = [at for at, mark in enumerate(marked[:-5]) if not mark.correct]
    assert len(missed) > 10
    assert all(hands[at] in hands[at + 2 : at + 6] for at in missed)


def test_missed_plays_can_be_drilled_until_none_is_left(trainer):
    practice = trainer("soft")
    missed = set(cells(marks(practice, 2, wrongly)))
    practice.answer(Start("soft", missed=True))
    assert set(cells(marks(practice, 1, wrongly) + marks(practice, 2))) == missed
    assert practice.prompt().ask == Finished()
    assert practice.progress()[0].missed == 0


@pytest.mark.parametrize(
    ("cards", "coach", "plays", "advice"),
    [
        (LOW_CARDS + "T T 6 7 T", "perfect", ["hit"], "stand"),
        (LOW_CARDS + "T T 6 7 T", "count", ["hit"], "stand"),
        ("A 4 2 7 5 T 9", "basic", ["hit", "hit"], "stand"),
        ("T 2 2 7 5", "simple", ["double"], "stand"),
    ],
)
def test_a_habits_drill_teaches_the_records_advice(record, cards, coach, plays, advice):
    table = seat(cards, "downtown", record=record, coach=coach)
    for _ in range(2 if cards.startswith(LOW_CARDS) else 0):
        play(table)
        finish(table)
    *_, verdict = play(table, *plays)
    assert (verdict.mistake, verdict.evaluation.best) == (True, advice)
    made = verdict.decision
    practice = Trainer(Settings(), record, InlineWorker(), seed=1)
    practice.answer(record.read(drill_of_mistake, Settings(), made.round_id, made.turn))
    marked = marks(
        practice,
        20,
        lambda asked: made.action if made.action in asked.play.legal else asked.play.legal[0],
    )
    place = made.position.cell, made.position.up
    own = [m for m in marked if (m.evaluation.position.cell, m.evaluation.position.up) == place]
    own = [m for m in own if m.question.count == verdict.evaluation.count]
    assert marked[0] in own
    assert {(m.correct, m.evaluation.best) for m in own} == {(False, advice)}
    assert ("unseen" in drilling.question(own[0].question)) == (coach == "perfect")


@pytest.mark.parametrize(
    ("game", "cards", "plays", "name", "dealer"),
    [
        ("double-exposure max_hands=1", "T 9 8 T", ["stand"], "hard 18 against the dealer's 19", 2),
        ("pontoon", "T T 9 T 9", ["hit"], "hard 19", 0),
        ("switch", "T 5 6 6 T 7 T", ["keep"], "switching against a 6", 1),
    ],
)
def test_a_mistake_in_any_layout_is_drilled_and_counts_in_no_other(
    trainer, record, game, cards, plays, name, dealer
):
    (verdict,) = play(seat(cards, game, record=record), *plays)
    made = verdict.decision
    practice = trainer("basic")
    practice.prompt()
    assert not any(kind.missed for kind in practice.progress())
    practice.answer(record.read(drill_of_mistake, Settings(), made.round_id, made.turn))
    assert drilling.title(practice.prompt()) == f"Your habit: {name}"
    first, *_ = marks(practice, 6, lambda asked: max(asked.play.legal, key=plays.__contains__))
    assert (first.evaluation.position.place, first.correct) == (made.position.place, False)
    assert len(list(filter(None, first.question.dealer))) == dealer


def test_the_switch_drill_asks_both_answers_and_deals_the_cards_that_it_prices(trainer):
    marked = marks(trainer("switch", "switch"), 8, lambda _: Action.KEEP)
    assert {mark.correct for mark in marked} == {True, False}
    for mark in marked:
        asked = mark.question
        values = tuple(card.value for card in (*asked.cards, *asked.partner, *asked.dealer))
        assert values == mark.evaluation.position.showing


def test_what_was_missed_at_the_former_usual_depth_still_comes_back():
    record_path().parent.mkdir()
    shutil.copyfile(Path(__file__).parents[2] / "fixtures/record-format-2.sqlite", record_path())
    with closing(Record(record_path())) as released:
        practice = Trainer(Settings(read_rules("downtown")), released, InlineWorker(), seed=1)
        practice.answer(Start("basic", missed=True))
        assert set(cells(marks(practice, 4))) == {"hard 12", "hard 13", "pair 5", "pair 9"}


def test_mistakes_at_the_table_come_back_and_show_in_progress(trainer, record):
    before = Counter(cells(marks(trainer("pairs"), 1)))
    play(seat("T 6 T 7 5", record=record), "hit")
    play(seat("9 7 9 T 5 5", record=record), "split", "stand", "stand")
    practice = trainer("pairs")
    practice.prompt()
    (pairs,) = practice.progress()
    assert (pairs.kind, pairs.plays, pairs.known, pairs.missed) == ("pair", 90, before.total(), 1)
    assert "pair T" in cells(marks(practice, 25))


def test_what_is_known_of_one_game_counts_in_another_only_where_the_play_is_the_same(
    trainer, record
):
    play(seat("6 A 5 7 5", record=record), "decline", "hit", "stand")
    play(seat("T 6 3 T 5", record=record), "stand")

    def known(rules):
        practice = trainer("hard", rules)
        practice.prompt()
        return practice.progress()[0].known

    assert (known("8D"), known("H17")) == (2, 1)


def test_a_published_list_says_so_under_other_rules(trainer):
    (notice,) = only(Notice, trainer("indices", "european", indices="illustrious-18").opening)
    assert notice.kind == "indices"
    assert trainer("indices", indices="illustrious-18").opening == ()


@pytest.mark.parametrize("drill", ["count", "table"])
@pytest.mark.parametrize(
    ("count", "rules", "start"),
    [
        ("hi-lo", "2D CSM", 0),
        ("ko", "2D", -4),
        ("halves", "1D", 0),
        ("red-7", "2D", -4),
        ("hi-lo", "spanish-21", -24),
        ("hi-lo", "pontoon switch=true", 0),
    ],
)
def test_the_count_runs_on_through_a_shoe(trainer, drill, count, rules, start):
    practice, running = trainer(drill, rules, count=count), None
    tag = practice.prompt().settings.target.count.card_tag

    def counter(sighting):
        nonlocal running
        running = start if sighting.new_shoe else running
        assert sighting.start == running
        said = f"the count starts at {signed_count(start)}"
        assert (said in drilling.preamble(sighting)) == sighting.new_shoe
        assert said in " ".join(drilling.briefing(practice.prompt()))
        assert set(sighting.seats) == (
            set(range(7 if "switch" in rules else 8)) if drill == "table" else set()
        )
        running += sum(map(tag, sighting.cards))
        return Typed(str(float(running)))

    assert all(mark.correct for mark in marks(practice, 14, counter))


@pytest.mark.parametrize("drill", ["count", "table", "tray", "true-count", "bets"])
def test_an_empty_answer_is_no_answer(trainer, drill):
    practice = trainer(drill)
    for text in ("", " ", "-", "+"):
        with pytest.raises(InputError):
            practice.answer(Typed(text))
    assert practice.prompt().score.asked == 0


def test_the_tray_is_judged_to_the_nearest_step_as_people_write_it(trainer):
    for mark in marks(trainer("tray"), 20, lambda tray: Typed(drilling.decks(tray.nearest))):
        tray = mark.question
        assert mark.correct
        assert tray.nearest == Fraction(round((312 - tray.discards) / 26), 2)
        assert not any(
            tray.mark(str(other)).correct for other in tray.choices if other != tray.nearest
        )
    assert {tray.mark(text).given for text in ("2.5", "2,5", "2½", "2 1/2", "5/2 Decks")} == {2.5}


def test_a_bet_goes_by_the_floored_true_count_and_the_players_own_ramp(trainer):
    def counter(question):
        true = math.floor(question.counted.running * 52 / question.counted.unseen_cards)
        return Typed("0" if true < 1 else "$25" if true < 3 else "2 x 100")

    marked = marks(trainer("bets", bets="0:0,1:1,3:2x4", unit="25"), 30, counter)
    assert all(mark.correct for mark in marked)
    assert {mark.check.wanted_bet for mark in marked} == {0, 25, 100}
    top = next(mark.question for mark in marked if mark.check.wanted_bet == 100)
    assert not top.mark("100").correct


def test_rules_chosen_are_remembered_even_if_they_end_the_drill(trainer, record):
    practice = trainer("count")
    practice.answer(Change(Settings(read_rules("infinite"))))
    assert "infinite" in practice.prompt().ask.refusal
    assert remembered_settings(record).rules == read_rules("infinite")


def test_a_drill_that_makes_no_sense_is_refused(trainer):
    with pytest.raises(InputError, match="no true count"):
        trainer("true-count", count="ko")
    with pytest.raises(InputError, match="infinite"):
        trainer("tray", "infinite")
    refused = trainer("pairs", "hit-or-stand").prompt().ask
    assert isinstance(refused, AskDrill)
    assert "nothing to ask" in refused.refusal
