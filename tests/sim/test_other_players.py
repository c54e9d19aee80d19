"""A full table in the kernel, against the referee playing each seat by itself."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import any_rules
from tests.sim.test_kernel import UNSHRUNK, kernel_rounds, random_chart, random_indices, seeds
from twentyone import Round, Rules, Shoe, simulate
from twentyone.game.cards import shoe_without
from twentyone.game.events import DealerDrew, PlayerDrew
from twentyone.game.plays import has_hole_card
from twentyone.sim.plan import Plan
from twentyone.sim.tables import build_tables
from twentyone.sim.tally import outcome_nets
from twentyone.strategy.count import read_count
from twentyone.strategy.player import answer

SPARE = [10] * 12
"""For the dealer's hand while the later seats have yet to take their cards."""


def drawn(game, kind):
    return sum(isinstance(event, kind) for event in game.events)


def table_round(plan, cards, start):
    """Seat 0's net, and the place of the first card that the round leaves."""
    rules, seats = plan.rules, 1 + plan.others
    place = start + 2 * seats + 1
    hole = cards[place : place + has_hole_card(rules)]
    seen, place, hands = cards[:place], place + len(hole), []
    for seat in range(seats):
        dealt = [*cards[start + seat :: seats + 1][:1], cards[start + seats]]
        dealt += [cards[start + seats + 1 + seat], *hole]
        game, actions = Round(rules, Shoe.stacked([*dealt, *cards[place:], *SPARE])), []
        while not game.over:
            hits = cards[place : place + drawn(game, PlayerDrew) - 2]
            count = plan.count.of(shoe_without(rules.decks, [*seen, *hits]), rules.decks)
            own = plan.indices.answer(game.view, count, plan.choose)
            actions.append(answer(game.view, plan.others_choose) if seat else own)
            game.act(actions[-1])
        hits = cards[place : place + drawn(game, PlayerDrew) - 2]
        hands.append(([*dealt, *hits], actions))
        place += len(hits)
    games = [Round(rules, Shoe.stacked([*own, *cards[place:]])) for own, _ in hands]
    for game, (_, actions) in zip(games, hands, strict=True):
        for action in actions:
            game.act(action)
    return games[0].net, place + max(drawn(game, DealerDrew) for game in games) - 1 - len(hole)


@settings(UNSHRUNK, max_examples=30)
@given(any_rules(decks=st.just(6), penetration=st.just(0.5)), st.integers(1, 6), seeds)
def test_the_others_use_up_cards_which_the_counter_sees(rules, others, seed):
    plan = Plan(
        rules,
        random_chart(seed).choose,
        count=read_count("hi-lo"),
        indices=random_indices(seed, 0),
        others=others,
        others_choose=random_chart(seed + 1).choose,
    )
    tables, nets = build_tables(plan), outcome_nets(rules)
    for lane in (0, 31, 63):
        cards, _, rounds = kernel_rounds(tables, seed, lane)
        start = 0
        for place, outcome in rounds:
            count = plan.count.of(shoe_without(6, cards[:start]), 6)
            assert plan.counts[place] == min(max(count, -10), 10)
            net, start = table_round(plan, cards, start)
            assert nets[outcome] == net
        assert start == len(cards)


def test_a_full_table_can_empty_a_single_deck():
    rules = Rules(decks=1, penetration=0.95, hit_split_aces=True)
    plan = Plan(rules, random_chart(1).choose, others=6, others_choose=random_chart(2).choose)
    tables = build_tables(plan)
    shoes = [kernel_rounds(tables, 3, lane)[0] for lane in range(64)]
    assert sum(len(cards) > 52 for cards in shoes) > 30
    assert all(Counter(cards[:52]) <= Counter([*range(1, 10), *[10] * 4] * 4) for cards in shoes)
    assert abs(simulate(rules, rounds=10**6, players=6, seed=1).ev) < 0.02
