"""Trips in the kernel against the referee, on the same cards, and against the reference figures."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import CHARTS, any_game, any_rules, reference
from tests.sim.lanes import UNSHRUNK, KernelShoe, random_indices, random_player, seeds
from tests.sim.test_kernel import running_and_unseen
from twentyone import Action, Round, read_rules, trip
from twentyone.game.plays import legal_plays
from twentyone.risk.trip_terms import TripTerms
from twentyone.sim.kernel.layout import LOT
from twentyone.sim.kernel.rounds import play_lots
from twentyone.sim.run.trips import new_trips
from twentyone.sim.tables.build import build_tables
from twentyone.strategy.count import read_count
from twentyone.strategy.ramp import read_ramp
from twentyone.strategy.systems import BETTING_SYSTEMS, read_systems


def wanted_after(name, rounds):
    """The stake that a system wants after these (stake, net) rounds, as its users would say it."""
    wanted, wins, step, series, line = 1, 0, 0, 0, [1, 2, 3, 4]
    for stake, net in (each for each in rounds if each[1]):
        wins = wins + 1 if net > 0 else 0
        step = max(0, step - 2) if net > 0 else step + 1
        series = series + net if series + net < 1 else 0
        line = (line[1:-1] if net > 0 else [*line, stake]) or [1, 2, 3, 4]
        wanted = {
            "martingale": 1 if net > 0 else 2 * stake,
            "dalembert": max(1, stake - 1 if net > 0 else stake + 1),
            "oscar": min(stake + (net > 0), math.ceil(1 - series)),
        }.get(name, 1)
    return {
        "paroli": 2 ** (wins % 3),
        "1-3-2-6": (1, 3, 2, 6)[wins % 4],
        "fibonacci": round(((1 + 5**0.5) / 2) ** (step + 1) / 5**0.5),
        "labouchere": line[0] + line[-1] if line[1:] else line[0],
    }.get(name, wanted)


def affordable_choice(game, setup):
    """The chart's first choice, or its next if the money does not cover that."""
    view = game.view
    count = setup.count and setup.count.true(*running_and_unseen(setup.count, game.unseen_cards))
    allowed = legal_plays(view.hand, view.shown, view.rules, len(view.hands), view.played.doubles)
    rich = view.legal_actions | allowed & {Action.DOUBLE, Action.SPLIT}
    if Action.SWITCH in rich:
        return Action.SWITCH if setup.switching.wanted(view) else Action.KEEP
    if Action.DECLINE not in rich:
        first = setup.indices.answer(replace(view, legal_actions=rich), count or 0, setup.choose)
        if first in view.legal_actions:
            return first
    return setup.indices.answer(view, count or 0, setup.choose)


def refereed(setup, terms, kinds):
    """The money, rounds and stakes of a trip that lasts no longer than one shoe."""
    shoe, money, rounds, staked = KernelShoe(setup, kinds), Fraction(terms.bankroll), [], 0
    hands = setup.rules.first_hands
    while shoe.undealt:
        assert money >= hands and -terms.stop_loss < money - terms.bankroll < terms.stop_win
        wanted, spots = wanted_after(terms.system.name, rounds), hands
        if setup.count:
            count = setup.count.true(*running_and_unseen(setup.count, shoe.remaining_cards))
            wanted = setup.ramp.bet(count)
            spots = hands * min(setup.ramp.spots(count), money // hands)
        stake = Fraction(min(wanted, terms.table_max, math.floor(money / spots)))
        game = Round(setup.rules, shoe, [stake] * spots, bankroll=money)
        while not game.over:
            game.act(affordable_choice(game, setup))
        money, staked = money + game.net, staked + stake * spots
        rounds.append((stake, game.net))
    return float(money), len(rounds), float(staked)


def assert_agreement(setup, tables, terms, seed):
    batches, lots = new_trips(tables, terms, 64), np.zeros(1, LOT)
    lots["stop"] = 1
    play_lots(*tables.arrays, batches, np.uint64(seed), lots, 1)
    batch = batches[0]
    for lane in (0, 21, 63):
        kinds = batch["cards"][: batch["position"][lane], lane].tolist()
        ours = batch["money"][lane], batch["trip_rounds"][lane], batch["staked"][lane]
        assert ours == pytest.approx(refereed(setup, terms, kinds))


@settings(UNSHRUNK, max_examples=9)
@given(any_rules() | any_game(), seeds, st.sampled_from([2.5, 6, 40]))
def test_every_system_stakes_and_affords_what_it_does_with_the_referee(rules, seed, bankroll):
    rules = replace(rules, decks=2, penetration=0.7)
    setup = random_player(seed, rules, minds_money=True)
    tables = build_tables(setup)
    terms = TripTerms(bankroll=bankroll, length=99, table_max=12, stop_win=25, stop_loss=30)
    for system in BETTING_SYSTEMS.values():
        assert_agreement(setup, tables, replace(terms, system=system), seed)


@pytest.mark.parametrize(
    "game", ["2D ES", "2D ENHC", "spanish-21 decks=2 max_doubles=3", "switch dealer_shows=2"]
)
def test_a_counter_short_of_money_insures_and_spreads_as_with_the_referee(game):
    rules, seed = read_rules(game), 5
    count = read_count("hi-lo").for_rules(rules)
    top = count.of_new_shoe(rules)
    ramp = read_ramp({top: 1, top + 1: "2x2", top + 3: "3x4"})
    setup = random_player(seed, rules, count=count, ramp=ramp, minds_money=True)
    setup = replace(setup, indices=random_indices(seed, top, rules))
    assert_agreement(setup, build_tables(setup), TripTerms(bankroll=7, length=99, ramp=ramp), seed)


@pytest.mark.parametrize("row", reference("trips.csv"), ids=lambda row: row["system"])
def test_the_reference_figures_within_4_standard_errors_of_both_runs(row):
    counts = row["system"] == "hi-lo"
    how = {"count": "hi-lo", "bets": "0:1,2:4,4:8"} if counts else {"system": row["system"]}
    given = {name: row[name] for name in ("rounds", "bankroll", "table_max")}
    stop_win = int(row["stop_win"]) or None
    result = trip(
        None, CHARTS / "6d-s17.csv", bet=1, stop_win=stop_win, seed=1, trips=30_000, **given, **how
    )
    both = math.sqrt(1 + result.trips / 10**6)
    for name in list(row)[5:]:
        error = result[f"{name}_standard_error"] * both
        assert result[name] == pytest.approx(float(row[name]), abs=4 * error + 1e-9), name


@given(st.text("0123456789-, flatvs;labouchere", max_size=16))
def test_any_text_is_refused_or_names_systems_that_read_back(text):
    try:
        systems = read_systems(text)
    except ValueError as error:
        assert "system" in str(error) or "sequence" in str(error)
    else:
        assert read_systems([system.name for system in systems]) == systems
