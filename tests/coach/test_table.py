import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import any_rules
from tests.seats import play, seat
from twentyone import Action, InputError, Rules
from twentyone.coach.decision import Standard
from twentyone.coach.narration import narrate
from twentyone.coach.record import Record
from twentyone.coach.table import Table, read_money


@settings(max_examples=60)
@given(any_rules(), st.integers(0, 2**32), st.integers(10, 200))
def test_scenes_and_money_agree_with_the_referee(rules, seed, bankroll):
    table, luck = Table(rules, Record(), seed), random.Random(seed)
    table.new_bankroll(Fraction(bankroll))
    for _ in range(12):
        if table.broke:
            break
        before, scenes = table.bankroll, table.deal()
        while position := table.position:
            scene = table.scene
            assert scene.unseen == position.unseen
            assert tuple(card.value for card in scene.hands[scene.active].cards) == position.hand[0]
            assert table.bankroll == before - scene.insurance - sum(h.stake for h in scene.hands)
            assert table.bankroll >= 0
            scenes += table.act(luck.choice(sorted(position.legal)), Standard())[1]
        assert table.bankroll == table.scene.bankroll == before + table.scene.net
        assert None not in table.scene.dealer
        assert all(narrate(scene) != "" for scene in scenes)


def test_winnings_do_not_show_before_the_last_card():
    sitting = seat("T 6 T T T")
    sitting.deal()
    assert [scene.bankroll for scene in sitting.act(Action.STAND)] == [990, 990, 990, 1010]


def test_nothing_is_offered_that_the_bankroll_cannot_cover():
    sitting = seat("8 A 8 6", bankroll=Fraction(14))
    sitting.deal()
    assert sitting.table.position.legal == {"hit", "stand"}


def test_the_bet_shrinks_to_the_bankroll_and_then_the_player_is_broke():
    sitting = seat("T T 7 T T T 7 T", bankroll=Fraction(13))
    play(sitting, "stand")
    assert (sitting.table.bet, sitting.table.broke) == (3, False)
    play(sitting, "stand")
    assert sitting.table.broke


def test_new_rules_wait_for_the_end_of_the_round():
    sitting = seat("T 9 T T")
    sitting.deal()
    sitting.table.change_rules(Rules(decks=1))
    assert sitting.table.position.rules.decks == 6
    sitting.act(Action.STAND)
    assert sum(sitting.table.unseen) == 52


def test_the_count_leaves_out_the_hole_card():
    sitting = seat("2 3 4 5", "1D", counting="show")
    sitting.deal()
    line = sitting.count_line(sitting.table.rules, sitting.table.unseen)
    assert line == "running +3, true +3"


def test_the_count_is_asked_for_now_and_then():
    sitting, asked = seat(counting="ask"), []
    for _ in range(30):
        sitting.deal()
        while position := sitting.table.position:
            sitting.act(Action.DECLINE if position.about_insurance else Action.STAND)
        asked += sitting.questions()[:1]
    assert 4 <= len(asked) <= 10
    assert sitting.mark(asked[0], str(asked[0].accepted[0]))[0]
    assert not sitting.mark(asked[0], "99")[0]


@pytest.mark.parametrize("text", ["0", "-5", "0.5", "1.001", "ten", "nan", "1e99", ""])
def test_bad_money_is_refused(text):
    with pytest.raises(InputError, match="bet must be"):
        read_money("bet", text)


@given(st.integers(100, 10**12))
def test_money_is_read_as_people_write_it(cents):
    assert read_money("bet", f" ${cents // 100:,}.{cents % 100:02} ") == Fraction(cents, 100)
