"""The table and its record: leaving, coming back, and two games at once."""

import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import any_game
from tests.seats import StalledWorker, asked, finish, outcomes, play, seat, sql
from twentyone import Action, read_rules, stats
from twentyone.flow.prompts import AskBet, Change, Deal, Notice, Place
from twentyone.flow.remembered import remembered_settings
from twentyone.flow.replay import steps_of
from twentyone.flow.settings import Settings
from twentyone.flow.stake import SideStake, Stake
from twentyone.record.database import record_path
from twentyone.record.past_rounds import past_round, round_lines
from twentyone.record.record import Record, UncoveredError


class Games:
    """Each game opens the record for itself."""

    def __init__(self):
        self.records = []

    def __call__(self, *cards_and_rules, **more):
        self.records.append(Record(record_path()))
        return seat(*cards_and_rules, record=self.records[-1], **more)

    def leave(self):
        while self.records:
            self.records.pop().close()


@pytest.fixture
def game():
    games = Games()
    yield games
    games.leave()


def test_the_bankroll_and_the_bet_last(game):
    play(game("A 9 K 9", "6:5"), bet="7.25")
    prompt = game().prompt()
    assert (prompt.bankroll, prompt.stake.bet) == (Fraction("1008.70"), Fraction("7.25"))


def test_spots_side_bets_and_pay_tables_last_but_flags_do_not(game):
    table = game(worker=StalledWorker())
    table.answer(
        Place(spots=2, side_bets=(SideStake("buster", "2.5"), SideStake("21+3", 5, "flush=9")))
    )
    table.answer(Place(side_bets=(SideStake("buster", "2.5"),)))
    table.place(Place(spots=3))
    later = game(worker=StalledWorker(), bankroll=Fraction(500))
    assert later.prompt().stake == Stake((10, 10), {"buster": 2.5}, {"21+3": "flush=9"})
    later.answer(Deal(spots=1, side_bets=(SideStake("21+3", 1),)))
    assert game().prompt().stake == Stake((10,), {"21+3": 1}, {"21+3": "flush=9"})
    later.answer(Place(side_bets=(SideStake("21+3", None, "Usual"),)))
    assert game().prompt().stake == Stake()


def test_a_counter_is_told_the_count_of_a_round_that_resumes(game):
    first = game("2 3 4 5 6 6  T 9 T 2", "2D", worker=StalledWorker())
    play(first, "stand")
    first.answer(Deal())
    game.leave()
    second = game("", "2D", count="ko", counting="ask", worker=StalledWorker())
    assert second.news()[-1] == Notice("count", running=-4 + 6 - 2)


def test_a_round_cut_short_resumes_with_its_stake_its_rules_and_its_hole_card(game):
    first = game("8 T 8 9 3", "2D H17")
    play(first, "split")
    left = first.prompt().scene
    game.leave()
    second = game()
    assert Notice("resumed") in second.news()
    assert (second.prompt().scene, second.prompt().bankroll) == (left, 980)
    finish(second)
    assert [card.value for card in second.prompt().scene.dealer] == [10, 9]
    assert (stats().rounds, second.prompt().tray.in_shoe) == (1, 312)
    assert isinstance(game().prompt().ask, AskBet)


@settings(max_examples=12)
@given(rules=any_game(), seed=st.integers(0, 2**32), players=st.integers(0, 2))
def test_any_round_resumes_as_it_stood(tmp_path_factory, rules, seed, players):
    path, luck = tmp_path_factory.mktemp("home") / "record.sqlite", random.Random(seed)
    record, left = Record(path), None
    for _ in range(10):
        table = seat("", rules, record=record, seed=seed, players=players, worker=StalledWorker())
        if left and left.scene.seats and not left.scene.over:
            assert (table.prompt().scene, table.prompt().ask) == (left.scene, left.ask)
            table.answer(luck.choice(left.ask.legal))
        else:
            table.answer(Deal(10, luck.randint(1, 3), (SideStake("buster"),)))
        left, seed = table.prompt(), seed + 1
        record.close()
        record = Record(path)
        if left.scene.over:
            (latest, *_) = record.read(round_lines)
            replayed = steps_of(record.read(past_round, latest.id))[-1].scene
            assert (replayed.seats, replayed.dealer) == (left.scene.seats, left.scene.dealer)
            assert latest.net + latest.side_net == pytest.approx(left.scene.net)
    record.close()


def test_a_switch_is_paid_recorded_and_replayed_as_two_bets(game):
    play(game("A 9 6 9 K T 2", "switch", worker=StalledWorker()), "switch", "stand")
    assert sql("SELECT bet, net FROM rounds") == [(20, 10)]
    steps = steps_of(game.records[0].read(past_round, 1))
    totals = [[place.hands[0].total for place in step.scene.seats] for step in steps]
    assert totals[:3] == [[20, 19], [20, 19], [21, 18]]
    assert (steps[1].scene.switching, steps[-1].scene.net) == (True, 10)


def test_two_games_share_the_bankroll_and_keep_their_own_rounds(game):
    first = game("T 9 T T")
    first.answer(Deal())
    play(game("T 9 T T"), "stand")
    first.answer(Action.STAND)
    assert (stats().rounds, stats().bankroll) == (2, 1020)


def test_two_games_cannot_stake_the_same_money(game):
    first, second = game("6 6 5 T", bankroll=Fraction(20)), game("T 9 T T")
    first.answer(Deal())
    second.answer(Deal())
    with pytest.raises(UncoveredError):
        first.answer(Action.DOUBLE)
    assert (asked(first).position.hand.values, asked(first).legal) == ((6, 5), ("hit", "stand"))
    first.answer(Action.STAND)
    assert sql("SELECT action FROM decisions") == [("stand",)]


@pytest.mark.parametrize("basis", ["basic", "count", "perfect"])
def test_stats_prices_what_a_game_had_no_time_for(game, basis):
    cards, actions = "8 T 8 7 3 T", ("split", "stand", "hit")
    judged = {"coach": basis, "indices": "both"}
    play(game(cards, "1D", worker=StalledWorker(), **judged), *actions)
    expected = sum(verdict.cost for verdict in play(seat(cards, "1D", **judged), *actions))
    totals = stats()
    assert (totals.decisions, totals.mistakes, totals.unpriced) == (3, 2, 0)
    assert totals.mistake_cost == pytest.approx(expected)


def test_so_does_the_next_game_without_counting_it_as_its_own(game):
    play(game("T T 6 7", worker=StalledWorker()), "stand")
    later = game()
    later.warm_up()
    assert later.news() == (Notice("new-shoe"),)
    assert sql("SELECT best FROM decisions") == [("hit",)]


def test_a_new_bankroll_does_not_undo_a_bet_left_on_the_table(game):
    game("T T 6 9").answer(Deal())
    game.leave()
    second = game(bankroll=Fraction(500))
    second.answer(Action.STAND)
    assert second.prompt().bankroll == 490


def test_a_resumed_round_offers_only_what_a_new_bankroll_covers(game):
    game("8 6 8 T").answer(Deal())
    game.leave()
    second = game(bankroll=Fraction(5))
    assert asked(second).legal == ("hit", "stand")
    second.answer(Action.STAND)
    assert second.summary().mistakes == 0


def test_a_file_that_fails_in_mid_round_does_not_stop_play(game):
    table = game("T 9 T T")
    outcomes(table)
    sql("DROP TABLE decisions")
    notice = table.answer(Action.STAND)[-1]
    assert (notice.kind, table.prompt().bankroll, table.prompt().saving) == ("unsaved", 1010, False)
    assert sql("SELECT bankroll FROM player") == [("990",)]


def test_only_what_is_changed_at_the_table_is_remembered(game):
    table = game("", "downtown", players=3, worker=StalledWorker())
    table.answer(Change(table.prompt().settings.changed(count="zen", bets="0:1,2:2x4")))
    assert remembered_settings(game.records[0]) == Settings().changed(count="zen", bets="0:1,2:2x4")
    table.answer(Change(table.prompt().settings.changed(rules=read_rules("free-bet"))))
    assert remembered_settings(game.records[0]).rules == read_rules("free-bet")


def test_the_drills_learn_a_mistakes_cost_in_bets_of_its_own_spot(game):
    (verdict, _) = play(game("T T 7 6 T T"), "stand", "stand", bet="7.25", spots=2)
    (missed,) = (past for past in game.records[0].history("basic") if not past.correct)
    assert missed.cost == pytest.approx(verdict.cost / 7.25)
