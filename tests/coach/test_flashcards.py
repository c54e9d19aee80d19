from collections import Counter
from heapq import nlargest

import pytest

from twentyone import Action, Rules, read_rules
from twentyone.coach.decision import TargetStrategy
from twentyone.coach.flashcards import chart_cards
from twentyone.coach.index_cards import index_cards, sides_of
from twentyone.coach.judge import chart_for
from twentyone.coach.positions_met import positions_met
from twentyone.flow.drills.hand_drill import topic_of
from twentyone.flow.settings import NAMED_INDICES, Settings

PUBLISHED = TargetStrategy("count", indices=NAMED_INDICES["both"])


def by_topic(cards):
    return {topic_of(card): card for card in cards}


def plays_by_count(card):
    return {asked.count: asked.best for side in sides_of(card) for asked in side}


def test_every_deal_but_a_blackjack_is_met_once():
    met = positions_met(Rules(), chart_for(Rules()))
    dealt = [p for p in met if len(p.hand.values) == 2 and not p.hand.from_split]
    assert len(dealt) == 54 * 10
    assert sum(met[position] for position in dealt) == pytest.approx(1 - 2 * 24 * 96 / 312 / 311)


def test_a_play_is_obvious_only_if_a_dealer_would_find_it_and_the_whole_row_agrees():
    cards = by_topic(chart_cards(read_rules("vegas-strip")))
    for name in ("pair T v 6", "hard 17 v 7", "hard 8 v T", "hard 19 v A long", "soft 19 v 5"):
        assert cards[name].obvious, name
    for name in ("hard 17 v A", "soft 19 v 6", "soft 18 v 7", "hard 16 v 7", "hard 9 v 2"):
        assert not cards[name].obvious, name


def test_a_longer_hand_is_a_card_of_its_own():
    cards = by_topic(chart_cards(Rules()))
    assert cards["soft 18 v 4"].answers == {Action.DOUBLE}
    assert cards["soft 18 v 4 long"].answers == {Action.STAND}


def test_each_published_index_is_asked_on_both_of_its_sides():
    cards = index_cards(read_rules("LS"), PUBLISHED)
    assert Counter(len(card.answers) for card in cards) == {2: 18 + 4}
    plays = plays_by_count(by_topic(cards)["hard 16 v T stand"])
    assert (plays[-1], plays[0]) == (Action.HIT, Action.STAND)


def test_generated_indices_follow_the_rules():
    target = TargetStrategy("count")
    european = by_topic(index_cards(read_rules("european"), target))
    assert "hard 11 v A double" not in european
    assert Action.DOUBLE in plays_by_count(european["hard 9 v 2 double"]).values()


@pytest.mark.parametrize(
    ("rules", "count"),
    [("downtown", "hi-lo"), ("single-deck", "red-7"), ("6D", "ko")],
)
def test_an_index_has_one_right_play_on_each_side_and_it_is_the_best(rules, count):
    cards = index_cards(read_rules(rules), Settings(judge="count", count=count).target)
    commonest = nlargest(8, cards, key=lambda card: card.chance)
    for card in [by_topic(cards)["hard 16 v T stand"], *commonest]:
        below, above = sides_of(card)
        assert below[0].count < card.index <= above[0].count
        assert len({asked.position.hand for asked in below + above}) == 1
        right = [{play for q in side for play in q.ev if q.allows(play)} for side in (below, above)]
        assert right == [{below[0].best}, {above[0].best}]
        assert right[0] != right[1]
