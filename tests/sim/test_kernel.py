"""The same cards through the kernel and through the referee give the same count, bet and money."""

import dataclasses
import random

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.cases import any_rules
from twentyone import Action, Round, Rules, Shoe
from twentyone.game.cards import VALUES
from twentyone.sim.chunks import new_floor, outcomes_by_count
from twentyone.sim.kernel import play_batches
from twentyone.sim.plan import Plan
from twentyone.sim.tables import build_tables
from twentyone.sim.tally import outcome_nets
from twentyone.strategy.chart import CODES, ROWS, Chart
from twentyone.strategy.count import SYSTEMS, read_count
from twentyone.strategy.indices import PRECEDENCE, Index, Indices
from twentyone.strategy.ramp import read_ramp

# Shrinking a seed finds nothing simpler, and takes minutes.
UNSHRUNK = settings(phases=[Phase.generate])
seeds = st.integers(0, 2**64 - 1)


def random_chart(seed):
    """A chart that tries every play, and splits often."""
    pick = random.Random(seed).choice
    totals = [code for code, plays in CODES.items() if Action.SPLIT not in plays]
    codes = {"pair": [*CODES, *"PPPPPPPP"], "hard": [*totals, *"HHHSS"], "soft": [*totals, "H"]}
    return Chart({str(row): [pick(codes[row.kind]) for _ in VALUES] for row in ROWS})


def random_indices(seed, around):
    chance = random.Random(seed)
    plays = {}
    for _ in range(250):
        row = chance.choice(ROWS)
        actions = [play for play in PRECEDENCE if play != "split" or row.kind == "pair"]
        action, below = chance.sample(actions, 2)
        at = around + chance.randint(-4, 4)
        index = Index(row, chance.choice(VALUES), action, at, chance.choice([below, None]))
        plays[index.hand, index.up, index.question] = index
    return Indices(tuple(plays.values()), insurance=around + chance.randint(-2, 2))


def kernel_rounds(tables, seed, lane):
    """One lane's cards, its winnings, and the count and outcome of each of its rounds."""
    rounds, before = [], 0
    while True:
        floors = new_floor()
        floor = floors[0]
        floor["quota"] = 0
        floor["quota"][lane] = len(rounds) + 1
        play_batches(tables.game, tables.choices, floors, np.uint64(seed), 0, 1, 1)
        if floor["played"] == len(rounds):
            return (
                floor["cards"][: floor["position"][lane], lane].tolist(),
                floor["won"][lane],
                rounds,
            )
        rounds += np.argwhere(outcomes_by_count(floor) - before).tolist()
        before = outcomes_by_count(floor)


def play_out(game, plan):
    def count():
        return plan.count.of(game.view.unseen, plan.rules.decks) if plan.count else 0

    while not game.over:
        game.act(plan.indices.answer(game.view, count(), plan.choose))
    return game.net


def assert_agreement(plan, seed, lanes=(0, 5, 32, 63)):
    rules, tables, nets = plan.rules, build_tables(plan), outcome_nets(plan.rules)
    for lane in lanes:
        cards, won, rounds = kernel_rounds(tables, seed, lane)
        shoe, money = Shoe(rules, on_top=cards), 0
        for place, outcome in rounds:
            assert not shoe.prepare()
            count = plan.count.of(shoe.remaining, rules.decks) if plan.count else 0
            assert plan.counts[place] == np.clip(count, plan.counts[0], plan.counts[-1])
            assert plan.leave_below is None or count >= plan.leave_below
            net = play_out(Round(rules, shoe), plan)
            assert nets[outcome] == net
            money += net * plan.ramp.bet(count)
        assert not shoe._on_top, "the kernel drew cards that the referee did not"
        if plan.count:
            assert won == pytest.approx(float(money))
        if rules.decks != "infinite" and not shoe.prepare():
            assert plan.count.of(shoe.remaining, rules.decks) < plan.leave_below


@settings(UNSHRUNK, max_examples=100)
@given(any_rules(), seeds)
def test_the_money_is_the_referees_in_every_round(rules, seed):
    assert_agreement(Plan(rules, random_chart(seed).choose), seed)


@settings(UNSHRUNK, max_examples=8)
@given(any_rules(), seeds)
def test_a_strategy_may_go_by_the_very_cards(rules, seed):
    def whim(hand, up, legal, rules):
        plays = [*sorted(legal), *(legal & {Action.HIT, Action.SPLIT})]
        return sorted(plays)[hash((*sorted(hand.values), up, seed)) % len(plays)]

    assert_agreement(Plan(rules, whim, by_cards=True), seed)


@settings(UNSHRUNK, max_examples=50)
@given(
    any_rules(decks=st.sampled_from([1, 1, 2, 6]), penetration=st.sampled_from([0.6, 0.95])),
    st.builds(
        read_count,
        st.sampled_from([*SYSTEMS, "0.38 0.44 0.55 0.69 0.46 0.28 0 -0.19 -0.5 -0.61"]),
        st.sampled_from(["exact", "half", "whole"]),
        st.sampled_from(["floor", "truncate", "round"]),
    ),
    st.booleans(),
    seeds,
)
def test_the_count_the_bet_and_the_index_plays_are_the_referees(rules, count, leaves, seed):
    plan = Plan(rules, random_chart(seed).choose, count=count)
    top = plan.first_count
    plan = dataclasses.replace(
        plan,
        ramp=read_ramp({top - 2: 0, top - 1: 1, top + 1: 2.5, top + 3: 8, top + 14: 20}),
        indices=random_indices(seed, top),
        leave_below=top - 3 if leaves else None,
    )
    assert_agreement(plan, seed)


def test_shoes_that_run_dry_go_on_with_their_discards():
    plan = Plan(
        Rules(decks=1, penetration=0.95),
        random_chart(1).choose,
        count=read_count("hi-lo"),
        indices=random_indices(1, 0),
    )
    lanes = range(40)
    tables = build_tables(plan)
    assert sum(len(kernel_rounds(tables, 7, lane)[0]) > 52 for lane in lanes) > 5
    assert_agreement(plan, 7, lanes)
