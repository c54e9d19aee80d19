"""The same cards through the kernel and through the referee give the same count, bet and money."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import any_game, any_rules
from tests.sim.lanes import (
    UNSHRUNK,
    KernelShoe,
    play_batch,
    play_lane,
    random_chart,
    random_indices,
    random_player,
    restock,
    seeds,
)
from twentyone import Action, Round, Rules, read_rules
from twentyone.game.hand import Hand
from twentyone.game.seats import Seat
from twentyone.risk import tally
from twentyone.risk.setup import Setup
from twentyone.risk.tally import ByCount, Overall
from twentyone.sim.run.refereed import play_shoe
from twentyone.sim.tables.build import build_tables
from twentyone.sim.tables.states import slipped
from twentyone.strategy.count import SYSTEMS, read_count
from twentyone.strategy.cover import Cover
from twentyone.strategy.player import answer
from twentyone.strategy.ramp import FLAT, read_ramp
from twentyone.strategy.wonging import Wonging

SEVEN_SEATS_FIT = st.sampled_from([2, 6])
"""With one deck, a full table can hold every card, which the referee refuses."""
counts = st.builds(
    read_count,
    st.sampled_from([*SYSTEMS, "red-7", "0.38 0.44 0.55 0.69 0.46 0.28 0 -0.19 -0.5 -0.61"]),
    st.sampled_from(["exact", "quarter", "half", "whole"]),
    st.sampled_from(["floor", "truncate", "round"]),
    count_by=st.sampled_from([None, "true", "running"]),
) | st.builds(
    read_count,
    st.sampled_from(["hi-opt-1", "omega-2"]),
    st.sampled_from(["exact", "half"]),
    st.sampled_from(["floor", "truncate", "round"]),
    count_by=st.just("true"),
    ace_side_count=st.just(True),
)


def running_and_unseen(count, cards):
    tags = sum(count.card_tag(card) * copies for card, copies in cards.items())
    return count.pivot - tags, cards.total()


def play_out(game, setup, spots):
    while not game.over:
        view = game.view
        if game.turn >= spots:
            game.act(answer(view, setup.others_choose, switch=setup.others_switching.wanted(view)))
            continue
        indexed = setup.indices.plays
        count = indexed and setup.count.true(*running_and_unseen(setup.count, game.unseen_cards))
        switch = setup.switching.wanted(view)
        game.act(setup.indices.answer(view, count or 0, setup.choose, switch=switch))


def refereed(setup, kinds):
    """The sums that the referee makes of these cards."""
    rules, shoe = setup.rules, KernelShoe(setup, kinds)
    counts, seated, bet, net = setup.counts, False, Fraction(0), 0
    sums = tally.new_sums(1, len(counts))
    by_count, overall = tally.by_count(sums)[0], tally.overall(sums)[0]
    while shoe.undealt if rules.decks == "infinite" else not shoe.prepare():
        count = setup.count and setup.count.for_bet(
            *running_and_unseen(setup.count, shoe.remaining_cards), shoe.remaining[0]
        )
        count = count or 0
        doing = setup.wonging.next(seated, count)
        if doing == "leave":
            overall[Overall.DEPARTURES] += 1
            break
        seated, spots = doing == "play", setup.ramp.spots(count) * rules.first_hands
        others = [Seat(1, own=False)] * setup.others * rules.first_hands
        game = Round(rules, shoe, [Seat(1)] * spots + others)
        play_out(game, setup, spots)
        if setup.cover:
            bet = setup.cover.allowed_bet(setup.ramp.bet(count) * seated, bet, net)
            covered = bet * spots, bet * game.net, (bet * game.net) ** 2
            overall[Overall.STAKED : Overall.LUCK] += np.array(covered, float)
        net, place = game.net, counts.index(np.clip(count, counts[0], counts[-1]))
        by_count[int(seated), place, : ByCount.LUCK] += np.array((1, net, net**2), float)
        tally.results(sums)[0, tally.result_bin(float(net))] += 1
        overall[[Overall.WON, Overall.LOST]] += net > 0, net < 0
    assert not shoe.undealt, "the kernel drew cards that the referee did not"
    return sums


def assert_agreement(setup, seed, lanes=(0, 37, 63), referees_plan=None):
    tables = build_tables(setup)
    for lane in lanes:
        ours, kinds = play_lane(tables, seed, lane)
        theirs = refereed(referees_plan or setup, kinds)
        np.testing.assert_allclose(ours, theirs, atol=1e-9)


def counter(rules, count, seed, **more):
    setup = random_player(seed, rules, count=count.for_rules(rules))
    top = setup.first_count
    ramp = {top - 2: 0, top - 1: 1, top + 1: "2x2.5", top + 3: "3x8", top + 14: 20}
    if rules.switch:  # Seven seats hold three pairs, and one deck not always their cards.
        ramp[top + 3] = 8
    return replace(setup, ramp=read_ramp(ramp), indices=random_indices(seed, top, rules), **more)


@settings(UNSHRUNK, max_examples=20)
@given(any_rules() | any_game(), seeds)
def test_the_money_is_the_referees(rules, seed):
    lanes = range(0, 64, 20 if rules.cut > 60 or rules.decks == "infinite" else 3)
    assert_agreement(random_player(seed, rules), seed, lanes)


def test_the_rare_bonuses_are_paid_as_the_referee_pays_them():
    def for_bonuses(played, up, legal, rules):
        return Action.SPLIT if played.hand == Hand((7, 7)) else Action.HIT

    setup = Setup(read_rules("spanish-21"), for_bonuses)
    tables, paid = build_tables(setup), set()
    restock(tables.game[0], [6, 6, 6, 2, 0, *[2, 0, 0, 2], *[6, 0, 0, 6], *[2, 0, 0, 2], 0, 0])
    for number in range(100):
        batch = play_batch(tables, 1, 1, number)[1]
        nets = batch["net"] * tables.game[0]["tick"]
        for lane in np.flatnonzero((nets > 1.5) | (batch["aside"] > 0)):
            shoe = KernelShoe(setup, batch["cards"][: batch["position"][lane], lane])
            play_out(game := Round(setup.rules, shoe), setup, 1)
            assert (game.net, shoe.undealt) == (nets[lane], 0)
            paid |= {(len(hand.cards), hand.net, len(game.view.hands)) for hand in game.view.hands}
    assert paid >= {(3, 2, 1), (3, 3, 1), (3, 2, 2), (6, 2, 1), (7, 3, 1)}


@settings(UNSHRUNK, max_examples=3)
@given(any_game(max_doubles=st.just(1)), seeds)
def test_a_strategy_may_go_by_the_very_cards(rules, seed):
    def whim(played, up, legal, rules):
        values = played.hand.values
        plays = [*sorted(legal), *(legal & {Action.HIT, Action.SPLIT})]
        if sum(values) > 13:
            plays = [play for play in plays if play != "hit"] or plays
        return sorted(plays)[hash((*sorted(values), *sorted(up.values), seed)) % len(plays)]

    assert_agreement(Setup(rules, whim, by_cards=True), seed)


@settings(UNSHRUNK, max_examples=14)
@given(
    any_game(decks=st.sampled_from([1, 2, 6]), penetration=st.sampled_from([0.6, 0.95])),
    counts,
    st.tuples(*[st.none() | st.integers(0, 2)] * 3),
    st.none()
    | st.builds(
        Cover,
        raise_after_loss=st.booleans(),
        lower_after_win=st.booleans(),
        max_jump=st.none() | st.integers(2, 3),
    ),
    seeds,
)
def test_counts_spots_indices_wonging_and_cover_are_the_referees(rules, count, marks, cover, seed):
    setup = counter(rules, count, seed, cover=cover)
    enter, exit_, leave = (
        None if mark is None else setup.first_count + mark + offset
        for mark, offset in zip(marks, (0, -3, -6), strict=True)
    )
    assert_agreement(
        replace(setup, wonging=Wonging(enter_at=enter, exit_below=exit_, leave_below=leave)), seed
    )


@settings(UNSHRUNK, max_examples=6)
@given(any_game(decks=SEVEN_SEATS_FIT, penetration=st.just(0.75)), st.integers(1, 4), seeds)
def test_the_others_use_up_cards_which_the_counter_sees(rules, others, seed):
    theirs = random_player(seed + 1, rules)
    setup = counter(rules, read_count("hi-lo"), seed, others=1 if rules.switch else others)
    setup = replace(setup, others_choose=theirs.choose, others_switching=theirs.switching)
    assert_agreement(setup, seed)


def test_early_surrender_goes_by_the_count_before_any_spot_draws():
    setup = counter(read_rules("2D ES"), read_count("hi-lo"), 4)
    assert_agreement(replace(setup, ramp=FLAT.with_spots(5)), 4, range(30))


def test_shoes_that_run_dry_go_on_with_their_discards():
    setup = counter(Rules(decks=1, penetration=0.95), read_count("hi-lo"), 1)
    tables, lanes = build_tables(setup), range(40)
    assert sum(len(play_lane(tables, 7, lane)[1]) > 52 for lane in lanes) > 5
    assert_agreement(setup, 7, lanes)


def test_a_full_table_can_empty_a_single_deck():
    rules = Rules(decks=1, penetration=0.95, hit_split_aces=True)
    tables = build_tables(random_player(1, rules, others=6))
    shoes = [play_lane(tables, 3, lane)[1] for lane in range(64)]
    assert sum(len(cards) > 52 for cards in shoes) > 30
    assert all(Counter(cards[:52]) <= Counter([*range(9), *[9] * 4] * 4) for cards in shoes)


def test_a_player_who_always_slips_plays_the_slip():
    rules = read_rules("spanish-21")
    chart = random_chart(2, rules)

    def slip(played, up, legal, rules):
        def choose(legal):
            return chart.choose(played, up, legal, rules)

        return slipped(choose(legal), played.hand, legal, rules, choose)

    setup = Setup(rules, chart.choose, ramp=FLAT.with_spots(2))
    assert_agreement(replace(setup, play_errors=1), 2, referees_plan=replace(setup, choose=slip))


def test_a_function_is_tallied_as_the_kernel_would_tally_it():
    rules = read_rules("switch decks=2")
    setup = random_player(
        3,
        rules,
        count=read_count("red-7").for_rules(rules),
        ramp=read_ramp("-3:1,-1:2x3,1:7"),
        wonging=Wonging(enter_at=-3, exit_below=-5, leave_below=-8),
        cover=Cover(raise_after_loss=False, lower_after_win=False, max_jump=2),
    )

    def player(view):
        return answer(view, setup.choose, switch=setup.switching.wanted(view))

    tables = build_tables(setup)
    for lane in range(20):
        ours, kinds = play_lane(tables, 3, lane)
        theirs, shoe = np.zeros_like(ours), KernelShoe(setup, kinds)
        play_shoe(setup, setup.counts, player, shoe, 99, theirs)
        np.testing.assert_allclose(ours, theirs, atol=1e-9)
