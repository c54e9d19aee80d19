import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import any_rules
from tests.seats import StalledSolver, play, seat
from twentyone import Action, InputError, Rules
from twentyone.api.advise import advise
from twentyone.api.edge import edge
from twentyone.api.strategy import read_strategy
from twentyone.coach import wording
from twentyone.coach.decision import BASES, HI_LO, Position, Standard, read_standard
from twentyone.coach.judge import appraise
from twentyone.coach.solver import BackgroundSolver
from twentyone.coach.typical import typical_shoe
from twentyone.game.cards import parse_values, shoe_without
from twentyone.game.hand import Hand
from twentyone.game.plays import legal_plays
from twentyone.strategy.player import answer


def position(hand, up, seen="", rules=Rules(), legal=None):  # noqa: B008
    held, (upcard,) = Hand(parse_values(hand)), parse_values(up)
    unseen = shoe_without(rules.decks, parse_values([hand, up, seen]))
    return Position(rules, held, upcard, legal or legal_plays(held, upcard, rules), 1, unseen)


def test_a_mistake_is_priced_and_explained():
    (verdict,) = play(seat("T T 6 7"), "stand")
    # Hard 16 is T 6 four times as often as 9 7.
    gaps = [advise(None, hand, "T").ev for hand in ("T 6", "9 7")]
    ways = [95 * 24, 24 * 24]
    gap = sum(n * (ev["hit"] - ev["stand"]) for n, ev in zip(ways, gaps, strict=True)) / sum(ways)
    assert verdict.cost == pytest.approx(10 * gap, abs=1e-4)
    assert wording.remark(verdict) == (
        "Standing on 16 against a 10 cost 5¢ of your $10.",
        "Basic strategy says hit: hitting loses $5.35 on average, standing loses $5.40, "
        "and the dealer busts 23% of the time.",
    )


def test_the_chart_is_right_even_where_the_very_cards_say_otherwise():
    three_card_16 = position("7 5 4", "T")
    assert appraise(three_card_16, Standard()).best == "hit"
    assert appraise(three_card_16, Standard("perfect")).best == "stand"


def test_a_wrong_split_is_charged_as_one_split():
    tens = appraise(position("T T", "6"), Standard("perfect"))
    once, always = (advise(Rules(max_hands=hands), "T T", "6").ev for hands in (2, 4))
    assert always["split"] < once["split"]
    assert tens.loss(Action.SPLIT) == pytest.approx(once["stand"] - once["split"])


def test_a_hand_one_card_short_of_a_charlie_is_priced_by_its_own_cards():
    rules = Rules(charlie=5)
    appraisal = appraise(position("2 2 3 4", "T", rules=rules), Standard())
    assert appraisal.ev[Action.HIT] == pytest.approx(advise(rules, "2 2 3 4", "T").ev["hit"])
    assert appraisal.ev[Action.HIT] > 0.9


@settings(max_examples=20)
@given(any_rules(), st.integers(0, 2**32), st.integers(10, 100))
def test_one_who_follows_the_chart_is_never_told_off(rules, seed, bankroll):
    sitting = seat(rules=rules, seed=seed, bankroll=Fraction(bankroll))
    chart = read_strategy("basic", rules)
    for _ in range(25):
        if sitting.table.broke:
            sitting.table.new_bankroll(Fraction(bankroll))
        sitting.deal()
        while at := sitting.table.position:
            sitting.act(answer(at.view, chart.choose))
    for verdict in sitting.coach.collect():
        assert not verdict.mistake
        appraisal = verdict.appraisal
        if appraisal.typical:
            assert appraisal.ev[appraisal.best] >= max(appraisal.ev.values()) - 1e-12
    assert sitting.take_warning() is None


@settings(max_examples=20)
@given(any_rules(decks=st.sampled_from([1, 2, 6])), st.sampled_from(BASES), st.integers(0, 2**32))
def test_any_play_is_priced_and_the_parts_add_up(rules, basis, seed):
    sitting, luck = seat(rules=rules, seed=seed, coach=basis), random.Random(seed)
    for _ in range(8):
        sitting.deal()
        while at := sitting.table.position:
            sitting.act(luck.choice(sorted(at.legal)))
    for verdict in sitting.coach.collect():
        assert verdict.cost >= 0
        assert set(verdict.appraisal.ev) == verdict.decision.position.legal
        assert all(wording.remark(verdict)) == verdict.mistake
    summary = sitting.coach.summary()
    split = summary.split
    assert split.house_edge + split.mistakes + split.luck == summary.net
    assert abs(summary.net - (sitting.table.bankroll - 1000)) <= Fraction(1, 200)


def test_the_summary_has_the_house_edge_and_the_dearest_mistakes():
    sitting = seat("T T 6 7  T 6 T T 5")
    sitting.table.set_bet(100)
    cheap, dear = play(sitting, "stand") + play(sitting, "hit")
    summary = sitting.coach.summary()
    assert float(summary.split.house_edge) == round(200 * edge().ev, 2)
    assert float(summary.split.mistakes) == -round(cheap.cost + dear.cost, 2)
    assert summary.dearest == (dear, cheap)


def test_a_repeated_mistake_is_listed_once_where_it_cost_most():
    sitting, verdicts = seat("T T 6 7 " * 3), []
    for bet in (10, 50, 20):
        sitting.table.set_bet(bet)
        verdicts += play(sitting, "stand")
    assert sitting.coach.summary().dearest == (verdicts[1],)


def test_for_perfect_play_the_house_edge_is_that_of_the_shoe_at_each_bet():
    sitting = seat("5 5 4 4 T T  T 9 T T", "1D", coach="perfect")
    sitting.table.set_bet(100)
    play(sitting, "double")
    play(sitting, "stand")
    edges = edge("1D", "optimal").ev + edge("1D", "optimal", "5 5 4 4 T T").ev
    assert float(sitting.coach.summary().split.house_edge) == round(100 * edges, 2)


@pytest.mark.parametrize("basis", BASES)
def test_the_hole_card_makes_no_difference(basis):
    first, second = (play(seat(f"T T 6 {hole}", "1D", coach=basis), "hit") for hole in "5T")
    assert first[0].appraisal == second[0].appraisal


def test_perfect_play_is_priced_for_the_cards_unseen():
    sitting = seat("5 5 4 4 T T  T T 6 7 2", "1D", coach="perfect")
    play(sitting, "double")
    (verdict,) = play(sitting, "hit")
    ev = advise("1D", "T 6", "T", seen="5 5 4 4 T T").ev
    assert verdict.cost == pytest.approx(10 * (ev["stand"] - ev["hit"]))
    assert verdict.cost > 0


def test_a_shoe_too_short_for_an_exact_answer_is_judged_by_the_chart():
    held = Hand((10, 6))
    short = Position(Rules(decks=1), held, 2, legal_plays(held, 2, Rules()), 1, (0, 2, *[0] * 8))
    assert appraise(short, Standard("perfect")).basis == "basic"


def test_indices_judge_by_the_count_and_price_on_its_typical_shoe():
    counter, small = Standard("count"), "23456" * 4
    high = appraise(position("T 2", "3", small), counter)
    assert (high.best, high.count, high.index) == ("stand", 3, 2)
    assert 0 < high.loss(Action.HIT) < 0.05
    assert appraise(position("T 2", "3", "22225555555533334466"), counter).ev == high.ev
    assert appraise(position("T 2", "3"), counter).best == "hit"
    assert appraise(position("T 4", "T", small), counter).basis == "basic"


def test_insurance_is_right_only_with_tens_to_come():
    legal = frozenset({Action.INSURE, Action.DECLINE})
    rich = position("T 9", "A", "23456" * 6, legal=legal)
    assert [appraise(rich, Standard(basis)).best for basis in BASES] == ["decline", *["insure"] * 2]
    assert appraise(rich, Standard()).loss(Action.INSURE) == pytest.approx((1 - 3 * 95 / 309) / 2)


@given(st.integers(30, 280), st.integers(-15, 15))
def test_a_typical_shoe_has_the_size_and_the_count(size, tag_sum):
    pool = shoe_without(6, (10, 6, 10))
    shoe = typical_shoe(HI_LO, pool, size, Fraction(tag_sum))
    assert (sum(shoe), HI_LO.sum_of(shoe)) == (size, tag_sum)
    assert all(0 <= cards <= most for cards, most in zip(shoe, pool, strict=True))


def test_another_count_needs_its_own_indices():
    with pytest.raises(InputError, match="needs --indices"):
        read_standard("count", "zen")


def test_leaving_does_not_wait_for_a_stalled_solver():
    sitting = seat("T T 6 7", solver=StalledSolver())
    assert play(sitting, "stand") == []
    assert "had not caught up" in "".join(sitting.farewell(0))


def test_the_solver_in_the_background_gives_the_same_answers():
    solver, asked = BackgroundSolver(), position("8 8", "T")
    try:
        found = solver.submit("judge.appraise", asked, Standard("perfect")).result(300)
        unfinished = solver.submit("flashcards.chart_cards", Rules(decks=2))
    finally:
        solver.close()
    assert found == appraise(asked, Standard("perfect"))
    assert unfinished.done()
