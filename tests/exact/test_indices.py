from dataclasses import replace
from functools import cache
from math import hypot

import pytest

from tests.cases import reference
from twentyone import Action, Rules, read_rules, simulate
from twentyone.api.indices import indices, write_indices
from twentyone.exact.basic import basic_chart
from twentyone.exact.counted_shoes import COUNTS, CountedShoes
from twentyone.exact.hands import TWO_CARDS
from twentyone.exact.indices import find_indices
from twentyone.game.hand import Hand
from twentyone.game.plays import legal_plays
from twentyone.game.shown import ONE_CARD
from twentyone.strategy.count import read_count
from twentyone.strategy.index_sources import read_indices
from twentyone.strategy.indices import PUBLISHED, Indices
from twentyone.strategy.ramp import FLAT
from twentyone.study.generated_indices import generated_indices

generated = cache(indices)


def by_play(table):
    return {(play.hand, play.up, play.action): play.index for play in table.indices}


def test_it_finds_the_illustrious_18():
    table = generated("6D")
    found = by_play(table)
    for row in reference("indices.csv"):
        assert abs(found[row["hand"], row["up"], row["action"]] - int(row["index"])) <= 1, row
    assert table.insurance == 3
    gains = [play.gain for play in table.indices]
    assert gains == sorted(gains, reverse=True)
    assert {play.hand for play in table.ranked()[:2]} == {"hard 16", "insurance"}


def test_it_finds_the_fab_4_and_plays_for_low_counts():
    plays = read_indices(generated("6D LS")).plays
    found = {(play.hand, play.up, play.action): play.index for play in plays}
    for play in PUBLISHED["fab-4"].plays:
        assert abs(found[play.hand, play.up, play.action] - play.index) <= 1, play
    [reverse] = [play for play in plays if play.below is Action.SURRENDER]
    assert (str(reverse.hand), reverse.up.upcard, reverse.action) == ("hard 17", 1, Action.STAND)


@pytest.mark.parametrize("name", ["mine.csv", "mine.json"])
def test_the_file_reads_back_for_its_count_alone(tmp_path, name):
    table = generated("6D LS")
    write_indices(table, tmp_path / name)
    read = read_indices(tmp_path / name, read_count("hi-lo"))
    assert (read, len(read.plays)) == (read_indices(table), len(table.indices))
    with pytest.raises(ValueError, match="made for the count hi-lo"):
        read_indices(tmp_path / name, read_count("ko"))


def test_an_index_to_stand_never_takes_away_a_double_or_a_split():
    rules = read_rules("1D H17 LS")
    chart, found = basic_chart(rules), find_indices(rules, read_count("zen"))
    for most in (10, 60, 1000):
        kept = found.best(most)
        plays = Indices(tuple(one.play for one in kept.plays))
        assert len(kept.plays) + (kept.insurance is not None) >= min(most, len(found.plays))
        for hand, up in ((Hand(cards), up) for cards in TWO_CARDS for up in ONE_CARD):
            legal = legal_plays(hand, up, rules)
            planned = chart.choose(hand, up, legal, rules)
            if planned in (Action.DOUBLE, Action.SPLIT):
                taken = {plays.at(n, chart.choose)(hand, up, legal, rules) for n in range(-9, 10)}
                assert planned in taken, (hand, up)


@pytest.mark.parametrize("game", ["pontoon 2D", "1D dealer_shows=2 max_hands=1"])
def test_against_two_cards_or_none_the_indices_gain_in_play_what_they_say(game):
    table = indices(game)
    assert table.insurance is None
    plain, counted = (
        simulate(
            f"{game} insurance=false", count="hi-lo", indices=one, rounds=2e6, seed=1, workers=1
        )
        for one in (None, read_indices(table))
    )
    said = sum(play.gain for play in table.indices)
    # The model leaves out split hands, and takes the running count to be normal.
    error = 4 * hypot(plain.standard_error, counted.standard_error) + 0.1 * said
    assert counted.ev - plain.ev == pytest.approx(said, abs=error)
    assert said > error


def test_the_counts_come_up_as_often_as_in_play():
    shoes = CountedShoes(Rules(), read_count("hi-lo"), FLAT)
    chance = shoes.weights(0, 0).sum(axis=0)
    assert chance.sum() == pytest.approx(1)
    for row in reference("true-counts.csv")[1:-1]:
        [found] = chance[int(row["true_count"]) == COUNTS[shoes.met]]
        assert found == pytest.approx(float(row["frequency"]), rel=0.12)


def test_indices_come_back_from_the_disk_as_they_were_found(monkeypatch):
    rules = read_rules("spanish-21 max_hands=1 double_on=10-11 20%")
    count = read_count("hi-lo").for_rules(rules)
    found = generated_indices(rules, count)
    assert any(play.hand.draw for play, _ in found.plays)
    monkeypatch.delattr("twentyone.exact.indices.find_indices")
    assert generated_indices(rules, count) == found
    for other in ((replace(rules, penetration=0.21), count), (rules, read_count(count, "half"))):
        with pytest.raises(ImportError):
            generated_indices(*other)
