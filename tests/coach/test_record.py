import random
import shutil
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import any_rules
from tests.seats import StalledSolver, play, seat, sql
from twentyone import Action, RecordError
from twentyone.coach import stored
from twentyone.coach.database import record_path
from twentyone.coach.decision import Standard
from twentyone.coach.record import Record, UncoveredError
from twentyone.coach.stats import stats
from twentyone.coach.table import Table


def test_the_bankroll_and_the_bet_last(saved):
    sitting = seat("A 9 K 9", "6:5", record=saved())
    sitting.table.set_bet("7.25")
    play(sitting)
    table = seat(record=saved()).table
    assert (table.bankroll, table.bet) == (Fraction("1008.70"), Fraction("7.25"))


def test_a_round_cut_short_resumes_with_its_stake_its_rules_and_its_hole_card(saved):
    first = seat("8 T 8 9 3", "2D H17", record=saved())
    play(first, "split")
    first.record.close()
    second = seat(record=saved())
    assert second.table.bankroll == 980
    assert second.table.resume()[-1] == first.table.scene
    while second.table.position:
        second.act(Action.STAND)
    assert second.table.scene.dealer_worth == "19"
    assert (stats().rounds, sum(second.table.unseen)) == (1, 312)
    assert seat(record=saved()).table.resume() == []


@settings(max_examples=15)
@given(rules=any_rules(), seed=st.integers(0, 2**32))
def test_any_round_resumes_as_it_stood(tmp_path_factory, rules, seed):
    path, luck = tmp_path_factory.mktemp("home") / "record.sqlite", random.Random(seed)
    table = Table(rules, Record(path), seed)
    for _ in range(25):
        if position := table.position:
            table.act(luck.choice(sorted(position.legal)), Standard())
        else:
            table.deal()
        if table.position:
            table.record.close()
            left, table = table, Table(rules, Record(path), seed)
            assert table.resume()[-1] == left.scene
            assert table.position == left.position
    table.record.close()


def test_two_games_share_the_bankroll_and_keep_their_own_rounds(saved):
    first = seat("T 9 T T", record=saved())
    first.deal()
    second = seat("T 9 T T", record=saved())
    assert second.table.resume() == []
    play(second, "stand")
    first.act(Action.STAND)
    assert (stats().rounds, stats().bankroll) == (2, 1020)


def test_two_games_cannot_stake_the_same_money(saved):
    first = seat("6 6 5 T", record=saved(), bankroll=Fraction(20))
    second = seat("T 9 T T", record=saved())
    first.deal()
    second.deal()
    with pytest.raises(UncoveredError):
        first.act(Action.DOUBLE)
    assert (first.table.position.hand.values, first.table.bankroll) == ((6, 5), 0)
    first.act(Action.STAND)
    assert sql("SELECT action FROM decisions") == [("stand",)]


@pytest.mark.parametrize("basis", ["basic", "count", "perfect"])
def test_stats_prices_what_a_game_had_no_time_for(saved, basis):
    cards, actions = "8 T 8 7 3 T", ("split", "stand", "hit")
    play(seat(cards, "1D", record=saved(), solver=StalledSolver(), coach=basis), *actions)
    expected = sum(verdict.cost for verdict in play(seat(cards, "1D", coach=basis), *actions))
    totals = stats()
    assert (totals.decisions, totals.mistakes, totals.unpriced) == (3, 2, 0)
    assert totals.mistake_cost == pytest.approx(expected)


def test_so_does_the_next_game_without_counting_it_as_its_own(saved):
    play(seat("T T 6 7", record=saved(), solver=StalledSolver()), "stand")
    later = seat(record=saved())
    later.coach.warm_up(later.table.rules)
    assert later.coach.collect() == []
    assert sql("SELECT best FROM decisions") == [("hit",)]


def test_a_count_and_its_indices_read_back():
    assert stored.load_standard(stored.dump_standard(Standard("count"))) == Standard("count")


def overwrite(start, content):
    with record_path().open("r+b") as file:
        file.seek(start)
        file.write(content)


HARMS = {
    "text": (lambda: record_path().write_text("not a database, " * 20), "damaged"),
    "one byte": (lambda: record_path().write_text("x"), "damaged"),
    "cut short": (lambda: record_path().write_bytes(record_path().read_bytes()[:9000]), "damaged"),
    "pages lost": (lambda: overwrite(8192, b"\xff" * 30_000), "damaged"),
    "nonsense": (lambda: sql("UPDATE player SET bankroll = 'lots'"), "damaged"),
    "table lost": (lambda: sql("DROP TABLE answers"), "damaged"),
    "column lost": (lambda: sql("ALTER TABLE answers DROP COLUMN topic"), "damaged"),
    "foreign": (lambda: sql("PRAGMA application_id = 7"), "damaged"),
    "newer": (lambda: sql("PRAGMA user_version = 2"), "newer version"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_file_that_cannot_be_used_is_named_and_left_untouched(saved, harm):
    sitting = seat("T 9 T T", record=saved())
    play(sitting, "stand")
    sitting.record.close()
    do_harm, cause = HARMS[harm]
    do_harm()
    before = record_path().read_bytes()

    sitting = seat("T 9 T T", record=saved())
    play(sitting, "stand")
    warning = sitting.take_warning()
    assert str(record_path()) in warning
    assert cause in warning
    assert (sitting.table.bankroll, sitting.take_warning()) == (1010, None)
    with pytest.raises(RecordError, match=cause):
        stats()
    assert record_path().read_bytes() == before
    assert list(record_path().parent.iterdir()) == [record_path()]


def test_a_damaged_file_is_left_untouched_beside_the_log_of_a_killed_game(saved, tmp_path):
    saved().close()
    play(seat("T 9 T T", record=saved()), "stand")
    killed = shutil.copytree(record_path().parent, tmp_path / "killed") / record_path().name
    killed.write_bytes(killed.read_bytes()[:4096].ljust(killed.stat().st_size, b"\xff"))
    before = killed.read_bytes()
    assert "damaged" in Record(killed).take_warning()
    assert killed.read_bytes() == before


@pytest.mark.parametrize("part", ["file", "folder"])
def test_a_read_only_record_gives_its_bankroll_and_gains_no_files(saved, monkeypatch, part):
    first = seat("T 9 T T", record=saved())
    play(first, "stand")
    first.record.close()
    # Permissions do not bind the superuser, who may be running the tests.
    locked = record_path() if part == "file" else record_path().parent
    monkeypatch.setattr("os.access", lambda path, _: path != locked)
    second = seat("T 9 T T", record=saved())
    play(second, "stand")
    assert "read-only" in second.take_warning()
    assert (second.table.bankroll, stats().bankroll) == (1020, 1010)
    assert list(record_path().parent.iterdir()) == [record_path()]


def test_a_new_bankroll_does_not_undo_a_bet_left_on_the_table(saved):
    first = seat("T T 6 9", record=saved())
    first.deal()
    first.record.close()
    second = seat(record=saved(), bankroll=Fraction(500))
    second.table.resume()
    second.act(Action.STAND)
    assert second.table.bankroll == 490


def test_a_resumed_round_offers_only_what_a_new_bankroll_covers(saved):
    first = seat("8 6 8 T", record=saved())
    first.deal()
    first.record.close()
    second = seat(record=saved(), bankroll=Fraction(5))
    second.table.resume()
    assert second.table.position.legal == {"hit", "stand"}
    second.act(Action.STAND)
    assert not second.coach.collect()[0].mistake


def test_a_file_that_fails_in_mid_round_does_not_stop_play(saved):
    sitting = seat("T 9 T T", record=saved())
    sitting.deal()
    sql("DROP TABLE decisions")
    sitting.act(Action.STAND)
    assert sitting.table.bankroll == 1010
    assert "not saved" in sitting.take_warning()
    assert sql("SELECT bankroll FROM player") == [("990",)]
