import random
import re
from fractions import Fraction
from statistics import fmean, stdev

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.cases import any_game
from tests.seats import asked, finish, only, outcomes, play, seat
from twentyone import Action, Round, Rules, Shoe, read_rules
from twentyone.api.advise import advise
from twentyone.api.edge import edge
from twentyone.coach.decision import BASES, HI_LO, Position, TargetStrategy, Verdict
from twentyone.coach.judge import chart_for, evaluate, expectation
from twentyone.coach.typical import typical_shoe
from twentyone.flow.prompts import AskBuyIn, Notice
from twentyone.flow.settings import Settings
from twentyone.flow.stake import SideStake
from twentyone.game.cards import parse_values
from twentyone.game.hand import Hand
from twentyone.game.plays import SWITCH_OR_KEEP, legal_plays
from twentyone.game.shown import Shown
from twentyone.game.side_bets import KINDS
from twentyone.record.past_rounds import past_round
from twentyone.record.record import Record
from twentyone.record.review import review
from twentyone.strategy.indices import Indices
from twentyone.strategy.player import answer
from twentyone.study.switching import switching_for
from twentyone.words.coaching import figures, remark

PUBLISHED = Settings(judge="count", indices="both").target


def position(hand, up, seen="", rules=Rules(), legal=None):  # noqa: B008
    held, upcard = Hand(parse_values(hand)), Shown(parse_values(up))
    unseen = rules.shoe_without(parse_values([hand, up, seen]))
    return Position(rules, held, upcard, legal or legal_plays(held, upcard, rules), 1, unseen)


def test_a_mistake_is_priced_by_its_very_cards_and_explained():
    (verdict,) = play(seat("T T 6 7"), "stand")
    ev = advise(None, "T 6", "T").ev
    assert verdict.cost == pytest.approx(10 * (ev["hit"] - ev["stand"]))
    assert remark(verdict)[:3] == (
        "wrong",
        "Standing on 16 against a 10 cost 6¢ of your $10.",
        "Basic strategy says hit: hitting loses $5.35 on average, standing loses $5.41, "
        "and the dealer busts 23% of the time.",
    )
    assert remark(verdict).reason


@pytest.mark.parametrize("basis", BASES)
def test_a_play_as_good_as_the_one_asked_for_is_no_mistake(basis):
    three_card_16 = evaluate(
        position("7 5 4", "T", "T T"), Settings(judge=basis, indices="both").target
    )
    assert three_card_16.allows(three_card_16.best)
    assert three_card_16.allows(Action.STAND) == (
        three_card_16.ev["stand"] >= three_card_16.ev["hit"]
    )


def test_standing_on_7_5_4_against_a_ten_is_right_though_the_chart_hits():
    _, stood = play(seat("7 T 5 9 4"), "hit", "stand")
    assert (stood.evaluation.best, stood.mistake, stood.cost) == ("hit", False, 0)
    assert "Basic strategy says hit, but here standing is better" in remark(stood).figures


def test_the_chart_is_not_called_right_where_it_throws_away_a_sure_charlie():
    *_, stood = play(seat("A 7 2 T 2 3", "charlie=5"), "hit", "hit", "stand")
    assert not stood.mistake
    assert remark(stood).headline.endswith("goes by the book, but hitting is better here.")


def test_a_wrong_split_is_charged_as_one_split():
    tens = evaluate(position("T T", "6"), TargetStrategy("perfect"))
    once, always = (advise(Rules(max_hands=hands), "T T", "6").ev for hands in (2, 4))
    assert always["split"] < once["split"]
    assert tens.loss(Action.SPLIT) == pytest.approx(once["stand"] - once["split"])


def test_a_hand_one_card_short_of_a_charlie_is_priced_by_its_own_cards():
    rules = Rules(charlie=5)
    evaluation = evaluate(position("2 2 3 4", "T", rules=rules), TargetStrategy())
    assert evaluation.ev[Action.HIT] == pytest.approx(advise(rules, "2 2 3 4", "T").ev["hit"])
    assert evaluation.ev[Action.HIT] > 0.9


@settings(max_examples=4, phases=[Phase.generate])
@given(any_game(), st.integers(0, 2**32), st.integers(10, 100))
def test_one_who_follows_the_chart_is_never_told_off(rules, seed, bankroll):
    table, chart, followed = (
        seat("", rules, seed=seed, bankroll=Fraction(bankroll)),
        chart_for(rules),
        [],
    )
    switching = switching_for(rules)

    def by_the_book(ask):
        view = ask.position.view
        seen = view.shown.values == (1, 10)
        if seen and "surrender" in ask.legal and rules.insurance:
            return Action.DECLINE
        return answer(view, chart.choose, insure=seen, switch=switching.wanted(view))

    while len(followed) < 120 and not isinstance(table.prompt().ask, AskBuyIn):
        followed += outcomes(table)
        followed += finish(table, by_the_book)
    assert not any(verdict.mistake for verdict in only(Verdict, followed))
    assert {notice.kind for notice in only(Notice, followed)} <= {"new-shoe", "shuffled"}


@settings(max_examples=6, phases=[Phase.generate])
@given(any_game(decks=st.sampled_from([1, 2])), st.sampled_from(BASES), st.integers(0, 2**32))
def test_any_play_is_priced_and_the_parts_add_up(rules, basis, seed):
    record, luck = Record(), random.Random(seed)
    indices = "both" if rules.dealer_shows == 1 else Indices()
    table = seat("", rules, record=record, seed=seed, coach=basis, indices=indices, players=1)
    for _ in range(3):
        side_bets = (SideStake(luck.choice(sorted(KINDS))),) if rules.dealer_shows else ()
        outcomes(table, spots=2, side_bets=side_bets)
        while ask := asked(table):
            verdicts = only(Verdict, table.answer(luck.choice(ask.legal)))
            assert len(verdicts) == (len(ask.legal) > 1)
            if not verdicts:
                continue
            (verdict,) = verdicts
            ev, best = verdict.evaluation.ev, verdict.evaluation.best
            assert set(ev) == set(ask.legal)
            assert (
                verdict.mistake
                == (verdict.cost > 0)
                == (ev[verdict.decision.action] < ev[best] - 1e-12)
            )
            assert all(remark(verdict)) == verdict.mistake
    summary = table.summary()
    split = summary.breakdown
    assert split.house_edge + split.mistakes + split.side_bets + split.luck == summary.net
    assert abs(summary.net - (summary.bankroll - 1000)) <= Fraction(1, 200)
    record.price_rules(rules, expectation(rules, "basic", None))
    saved = record.read(review).timeline[-1]
    told = split.house_edge, split.mistakes, summary.net - summary.side_net
    assert (saved.edge, saved.mistakes, saved.net) == pytest.approx(told, abs=0.006)


@pytest.mark.parametrize("rules", ["spanish-21 max_doubles=2", "free-bet", "pontoon"])
def test_what_the_costs_of_wild_play_leave_unexplained_is_only_luck(rules):
    """Within four standard errors."""
    rules, luck, left_over = read_rules(rules, penetration=0), random.Random(1), []
    shoe, expected = Shoe(rules, 1), edge(rules).ev
    for _ in range(1000):
        game, cost = Round(rules, shoe), 0.0
        while not game.over:
            faced = Position.of(game.view)
            action = luck.choice(sorted(faced.legal))
            cost += evaluate(faced, TargetStrategy()).loss(action)
            game.act(action)
        left_over.append(game.net - expected + cost)
    assert abs(fmean(left_over)) < 4 * stdev(left_over) / len(left_over) ** 0.5


def test_where_only_the_first_bet_is_lost_to_a_blackjack_a_later_hand_is_worth_more():
    first, second = play(seat("8 T 8 7 7 9", "OBO"), "split", "stand", "stand")[1:]
    blackjack = 24 / 309
    assert second.evaluation.ev["stand"] - first.evaluation.ev["stand"] == pytest.approx(blackjack)


def test_the_summary_has_the_house_edge_and_the_dearest_mistakes():
    table = seat("T T 6 7  T 6 T T 5")
    cheap, dear = play(table, "stand", bet=100) + play(table, "hit")
    summary = table.summary()
    assert float(summary.breakdown.house_edge) == round(200 * edge().ev, 2)
    assert float(summary.breakdown.mistakes) == -round(cheap.cost + dear.cost, 2)
    assert summary.dearest == (dear, cheap)


def test_a_repeated_mistake_is_listed_once_where_it_cost_most():
    table = seat("T T 6 7 " * 3)
    verdicts = [play(table, "stand", bet=bet)[0] for bet in (10, 50, 20)]
    assert table.summary().dearest == (verdicts[1],)


def test_for_perfect_play_the_house_edge_is_that_of_the_shoe_at_each_bet():
    table = seat("5 5 4 4 T T  T 9 T T", "1D", coach="perfect")
    play(table, "double", bet=100)
    play(table, "stand")
    edges = edge("1D", "optimal").ev + edge("1D", "optimal", "5 5 4 4 T T").ev
    assert float(table.summary().breakdown.house_edge) == round(100 * edges, 2)


def test_perfect_play_is_priced_for_the_cards_unseen():
    table = seat("5 5 4 4 T T  T T 6 7 2", "1D", coach="perfect")
    play(table, "double")
    (verdict,) = play(table, "hit")
    ev = advise("1D", "T 6", "T", seen="5 5 4 4 T T").ev
    assert verdict.cost == pytest.approx(10 * (ev["stand"] - ev["hit"]))
    assert verdict.cost > 0


def saved_decisions(record, verdict):
    return record.read(past_round, verdict.decision.round_id).decisions


@pytest.mark.parametrize("gone", ["8♠", "8♥"])
def test_perfect_play_minds_the_suits_seen_also_when_read_back(gone):
    game, record = "spanish-21 decks=1", Record()
    table = seat(f"K♣ K♦ {gone} J♦  6♠ 6♥ 7♠ K♥ Q♣", game, record=record, coach="perfect")
    play(table, "stand")
    (verdict,) = play(table, "stand")
    exact, blind = (advise(game, "6♠ 7♠", "6♥", f"K K {one} J").ev for one in (gone, "8"))
    assert verdict.evaluation.ev == pytest.approx(dict(exact))
    assert (exact["hit"] < blind["hit"]) == (gone == "8♠")
    assert saved_decisions(record, verdict) == (verdict.decision,)


@pytest.mark.parametrize("basis", ["basic", "perfect"])
def test_a_switch_is_priced_for_both_bets_and_read_back(basis):
    record = Record()
    table = seat("T 5 6 6 T 7 T", "switch", record=record, coach=basis)
    verdict, *_ = play(table, "keep", "stand", "stand")

    def best(hand, other):
        return max(advise("switch switch=false", hand, "6", other).ev.values())

    gain = best("T T", "5 6") + best("5 6", "T T") - best("T 6", "5 T") - best("5 T", "T 6")
    assert verdict.cost == pytest.approx(10 * gain)
    assert re.fullmatch(
        r"Keeping 16 and 15 against a 6 cost \S+ of your \$20\.", remark(verdict)[1]
    )
    saved, *_ = saved_decisions(record, verdict)
    assert (saved.position.cell, evaluate(saved.position, saved.target)) == (
        "switch",
        verdict.evaluation,
    )


def test_the_simple_judge_adds_up_the_points_of_the_short_rule():
    rules = read_rules("switch decks=infinite max_hands=1")
    asked = Position(rules, Hand((10, 6)), Shown.of(6), SWITCH_OR_KEEP, partner=Hand((5, 10)))
    said = figures(evaluate(asked, TargetStrategy("simple")), Fraction(10))
    a, b, c, d = map(int, re.findall(r"\d+", re.search(r"says switch \((.*?) kept\)", said)[1]))
    assert a + b > c + d


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize(("hole", "right", "loss"), [("T", "insure", 1), ("9", "decline", 0.5)])
def test_every_judge_insures_just_when_the_ten_is_seen(basis, hole, right, loss):
    legal = frozenset({Action.INSURE, Action.DECLINE})
    seen = position("T 9", f"A {hole}", "23456" * 6, Rules(dealer_shows=2), legal)
    evaluation = evaluate(seen, TargetStrategy(basis))
    assert (evaluation.best, max(map(evaluation.loss, legal))) == (right, loss)


@pytest.mark.parametrize(("surrender", "others_gain"), [("none", 1), ("early", 0.5)])
def test_what_sure_insurance_wins_is_edge_and_not_luck(surrender, others_gain):
    rules = Rules(decks=1, dealer_shows=2, surrender=surrender, max_hands=1)
    blackjack = 2 * 3 * 15 / 50 / 49
    gain = 4 * 16 / 52 / 51 * (blackjack + (1 - blackjack) * others_gain)
    assert expectation(rules, "basic", None) == pytest.approx(edge(rules).ev + gain)


def test_a_shoe_too_short_for_an_exact_answer_is_judged_by_the_chart():
    held = Hand((10, 6))
    short = Position(
        Rules(decks=1),
        held,
        Shown.of(2),
        legal_plays(held, Shown.of(2), Rules()),
        1,
        (0, 2, *[0] * 8),
    )
    assert evaluate(short, TargetStrategy("perfect")).basis == "basic"


def test_indices_judge_by_the_count_and_price_on_its_typical_shoe():
    counter, small = PUBLISHED, "23456" * 4
    high = evaluate(position("T 2", "3", small), counter)
    assert (high.best, high.count, high.index) == ("stand", 3, 2)
    assert 0 < high.loss(Action.HIT) < 0.05
    assert evaluate(position("T 2", "3", "22225555555533334466"), counter).ev == high.ev
    assert evaluate(position("T 2", "3"), counter).best == "hit"
    assert evaluate(position("T 4", "T", small), counter).count is None


def test_insurance_is_right_only_with_tens_to_come():
    legal = frozenset({Action.INSURE, Action.DECLINE})
    rich = position("T 9", "A", "23456" * 6, legal=legal)
    best = [evaluate(rich, Settings(judge=basis, indices="both").target).best for basis in BASES]
    assert best == ["decline", "decline", "insure", "insure"]
    assert evaluate(rich, TargetStrategy()).loss(Action.INSURE) == pytest.approx(
        (1 - 3 * 95 / 309) / 2
    )


@given(st.integers(30, 280), st.integers(-15, 15))
def test_a_typical_shoe_has_the_size_and_the_count(size, tag_sum):
    pool = Rules().shoe_without((10, 6, 10))
    shoe = typical_shoe(HI_LO, pool, size, Fraction(tag_sum))
    assert (sum(shoe), HI_LO.sum_of(shoe)) == (size, tag_sum)
    assert all(0 <= cards <= most for cards, most in zip(shoe, pool, strict=True))


def test_indices_for_upcards_are_refused_by_a_game_with_none_and_do_not_follow_a_player_there():
    counter = Settings(judge="count", indices="both")
    with pytest.raises(ValueError, match="no columns for illustrious-18"):
        counter.changed(rules=read_rules("pontoon"), indices="both")
    assert counter.changed(rules=read_rules("pontoon")).target == TargetStrategy("count")


def test_by_default_a_counter_is_judged_by_indices_for_the_rules_in_force():
    european = position("6 5", "A", "23456" * 3, read_rules("european"))
    published, generated = (
        evaluate(european, judged) for judged in (PUBLISHED, TargetStrategy("count"))
    )
    assert (published.best, generated.best) == ("double", "hit")
    assert published.allows(Action.HIT)
    assert not generated.allows(Action.DOUBLE)
