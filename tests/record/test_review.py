import csv
import io
from contextlib import closing
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.record.games import Game, reading
from twentyone import Rules, read_rules
from twentyone.game.seats import Seat, Wager
from twentyone.game.side_bets import read_side_bet
from twentyone.record.entries import Price
from twentyone.record.export import rounds_csv
from twentyone.record.past_rounds import PAGE, past_round, round_lines
from twentyone.record.record import Record
from twentyone.record.review import MOST_POINTS, review

DOWNTOWN = read_rules("downtown")


@pytest.fixture
def record(saved):
    """Four finished rounds, three of them misplayed, and a fifth in play."""
    record = saved()
    Game(record, "T T 6 7").act("stand", "hit", 0.05)
    Game(record, "T T 6 7").act("stand", "hit", 0.05)
    Game(record, "T 6 T 7 5", DOWNTOWN).act("hit", "stand", 15)
    under = Wager(read_side_bet("under-13", Rules()), Fraction(5))
    game = Game(record, "T T 9 T T T", seats=[Seat(Fraction(10), (under,)), Seat(Fraction(20))])
    game.act("stand", "stand")
    game.act("stand", "stand")
    Game(record, "T T 2 7 2").act("hit", "stand", 1)
    return record


def reviewed(only=None):
    with reading() as db:
        return review(db, only)


def test_the_result_is_its_edge_its_mistakes_and_luck(record):
    assert (reviewed().timeline[-1].net, reviewed().timeline[-1].luck) == (0, None)
    assert record.unpriced_rules() == {Rules(), DOWNTOWN}
    record.price_rules(Rules(), -0.004)
    record.price_rules(DOWNTOWN, -0.005)
    record.price_round(4, 0.01)
    timeline = reviewed().timeline
    assert [point.net for point in timeline] == [0, -10, -20, -30, 0]
    end = timeline[-1]
    assert (end.rounds, end.wagered, end.edge, end.mistakes, end.luck) == (
        4,
        60,
        0.17,
        -15.1,
        14.93,
    )


@pytest.mark.usefixtures("record")
def test_habits_come_dearest_first_with_their_rules():
    habits = [
        (h.cell, h.latest.position.up.upcard, h.latest.action, h.times, h.cost, h.latest.round_id)
        for h in reviewed().habits
    ]
    assert habits[0] == ("pair T", 6, "hit", 1, 15, 3)
    assert habits[2] == ("hard 16", 10, "stand", 2, 0.1, 2)
    assert reviewed().habits[0].latest.position.rules == DOWNTOWN


@pytest.mark.usefixtures("record")
def test_rules_narrow_all_but_the_list_of_games():
    only = reviewed(DOWNTOWN)
    assert (only.timeline[-1].rounds, only.decisions, only.side_bets) == (1, 1, ())
    assert only.games == (Rules(), DOWNTOWN)
    assert reviewed(read_rules("3D")).timeline[-1].rounds == 0


@pytest.mark.usefixtures("record")
def test_an_unfinished_round_is_neither_listed_nor_replayed():
    with reading() as db:
        assert past_round(db, 5) is past_round(db, 6) is None
        lines = round_lines(db)
        assert [line.id for line in round_lines(db, before=3, wrong=True)] == [2, 1]
    assert [(line.id, line.mistakes, line.side_net) for line in lines[:2]] == [
        (4, 0, -5),
        (3, 1, None),
    ]
    assert len(lines[0].hands) == 2


@pytest.mark.usefixtures("record")
def test_the_export_has_spots_together_and_side_bets_apart():
    with reading() as db:
        last = list(csv.DictReader(io.StringIO(rounds_csv(db))))[-1]
    assert [last[key] for key in ("bet", "staked", "net", "decisions")] == [*["30.0"] * 3, "2"]
    assert [last[f"side_{key}"] for key in ("bets", "staked", "net")] == ["under-13", "5.0", "-5.0"]
    assert last["hands"].count(" / ") == 1


def test_a_long_record_is_told_in_a_bounded_number_of_points_and_pages():
    record = Record()
    for _ in range(MOST_POINTS + 3):
        Game(record, "A 9 K 9", "infinite")
    timeline = record.read(review).timeline
    assert len(record.read(round_lines)) == PAGE
    record.close()
    assert len(timeline) <= MOST_POINTS + 1
    assert (timeline[-1].rounds, timeline[-1].net) == (MOST_POINTS + 3, 15 * (MOST_POINTS + 3))


@given(st.lists(st.tuples(st.integers(1, 3), st.sampled_from(["hit", "stand"]), st.integers(1, 9))))
def test_the_totals_follow_prices_however_often_they_are_given(prices):
    games = {1: Rules(), 2: DOWNTOWN, 3: Rules()}
    with closing(Record()) as record:
        for rules in games.values():
            Game(record, "T T 6 7", rules).act("stand")
        for number, best, cost in prices:
            record.price([Price(number, 0, best, cost * (best == "hit"))])
        last = {number: cost * (best == "hit") for number, best, cost in prices}
        for only in (None, DOWNTOWN):
            costs = [cost for number, cost in last.items() if only in (None, games[number])]
            found = record.read(review, only)
            assert (found.decisions, found.mistakes) == (len(costs), sum(map(bool, costs)))
            assert [habit.cost for habit in found.habits] == [sum(costs)] * any(costs)
