"""Nothing is bought with bias: the generator is the published one, and the shuffle is uniform."""

from statistics import NormalDist

import numpy as np
import pytest

from tests.sim.lanes import play_batch
from twentyone import Rules, read_rules
from twentyone.compiled import compiled
from twentyone.risk.setup import Setup
from twentyone.sim.kernel.layout import BATCH, GAME, LANES, PART, new_structs
from twentyone.sim.kernel.shuffle import GAMMA, mix, new_shoes, pick_below, random_bits
from twentyone.sim.kernel.vectors import part, put_part
from twentyone.sim.tables.build import build_tables
from twentyone.strategy.chart import mimic

ONE_DECK = Rules().one_deck
SHARES = np.array(ONE_DECK) / 52
ERRORS = 4.5
"""In standard errors. It is more than 4 because each test makes several such comparisons."""


def shuffled(rules, batches, cards, seed=1):
    """[batch, position, lane]: the kinds of the cards that the kernel plays with."""
    tables, dealt = build_tables(Setup(rules, mimic(rules).choose)), []
    for number in range(batches):
        batch = play_batch(tables, seed, number=number)[1]
        assert batch["rows"] >= cards
        dealt.append(batch["cards"][:cards].copy())
    return np.array(dealt).astype(np.int64)


def assert_fits(counted, shares, freedom):
    """Pearson's statistic, as a normal deviate by Wilson and Hilferty's cube root."""
    expected = shares / shares.sum() * counted.sum()
    chi_squared = ((counted - expected) ** 2 / expected).sum()
    spread = 2 / (9 * freedom)
    assert (
        abs(NormalDist(1 - spread, spread**0.5).zscore((chi_squared / freedom) ** (1 / 3))) < ERRORS
    )


def pairs(first, second):
    return np.bincount((10 * first + second).ravel(), minlength=100).reshape(10, 10)


@pytest.fixture(scope="module")
def decks():
    return shuffled(Rules(decks=1, penetration=0.95), 2000, 52)


@compiled()
def nth(n):
    return mix(np.uint64(1234567) + np.uint64(n) * GAMMA)


@compiled()
def seed_them(games, batches):
    new_shoes(games[0], batches[0], np.uint64(1))


@compiled()
def step(generators, bits):
    put_part(bits, 0, random_bits(generators, 0))


@compiled()
def pick(generators, bounds, unfair, picks):
    for at in range(0, len(picks), PART):
        put_part(picks, at, pick_below(generators, 0, part(bounds, 0), unfair))


def test_the_seeds_come_from_split_mix_64():
    # The usual test vector: the first outputs of the C original for this seed.
    assert [nth(1), nth(2)] == [6457827717110365317, 3203168211198807973]


def test_every_bit_of_the_generators_is_seeded():
    batches = new_structs(1, BATCH)
    seed_them(new_structs(1, GAME), batches)
    words = batches[0]["generators"].reshape(-1, 4, 4)[:, :3].reshape(-1, 1)
    bits = np.unpackbits(words.view(np.uint8), axis=1)
    assert bits.mean(axis=0) == pytest.approx(0.5, abs=ERRORS * 0.5 / len(words) ** 0.5)


def test_the_bits_are_numpys_sfc64():
    theirs, bits = [np.random.SFC64(seed) for seed in range(4)], np.zeros(PART, np.uint16)
    generators = np.array([each.state["state"]["state"] for each in theirs]).T.ravel()
    for _ in range(50):
        step(generators, bits)
        assert bits.view(np.uint64).tolist() == [each.random_raw() for each in theirs]


def test_a_pick_rejects_the_bits_that_would_favour_some_numbers():
    # With no rejects, most numbers below this would have two patterns of bits, and a quarter three.
    bound, picks = 29_000, np.zeros(2**20, np.int16)
    generators = np.random.default_rng(1).integers(2**63, size=PART, dtype=np.uint64)
    pick(generators, np.full(PART, bound, np.uint16), 2**16 % bound, picks)
    assert_fits(np.bincount(picks), np.ones(bound), bound - 1)
    unfair = build_tables(Setup(Rules(decks=12))).game[0]["unfair"]
    assert unfair[:624].tolist() == [2**16 % left for left in range(624, 0, -1)]


def test_a_shuffled_deck_holds_each_card_once(decks):
    assert (np.sort(decks, axis=1) == np.repeat(range(10), ONE_DECK)[:, None]).all()


def test_every_value_is_as_likely_at_every_place(decks):
    counted = np.array([np.bincount(place.ravel(), minlength=10) for place in decks.swapaxes(0, 1)])
    assert_fits(counted, np.tile(SHARES, (52, 1)), 52 * 9)


@pytest.mark.parametrize(("one", "other"), [(0, 1), (3, 4), (0, 4), (7, 40), (50, 51)])
def test_two_places_depend_on_each_other_only_by_the_card_removed(decks, one, other):
    ways = np.outer(ONE_DECK, ONE_DECK) - np.diag(ONE_DECK)
    assert_fits(pairs(decks[:, one], decks[:, other]), ways, 99)


@pytest.mark.parametrize("apart", [1, 2, 4, LANES // 2])
def test_lanes_are_independent(decks, apart):
    lanes = decks[:, 0].reshape(-1, 2, apart)
    assert_fits(pairs(lanes[:, 0], lanes[:, 1]), np.outer(SHARES, SHARES), 99)


def test_batches_and_seeds_are_independent(decks):
    assert_fits(pairs(decks[::2, 0], decks[1::2, 0]), np.outer(SHARES, SHARES), 99)
    others = shuffled(Rules(decks=1), 1000, 1, seed=2)
    assert_fits(pairs(decks[:1000, 0], others[:, 0]), np.outer(SHARES, SHARES), 99)


@pytest.mark.parametrize("decks", [12, "infinite"])
def test_large_shoes_are_fair_too(decks):
    cards = shuffled(Rules(decks=decks), 1000, 200)
    ways = np.outer(SHARES, SHARES) - (np.diag(SHARES) / 624 if decks == 12 else 0)
    for place in (0, 99, 198):
        assert_fits(pairs(cards[:, place], cards[:, place + 1]), ways, 99)


def test_a_spanish_deck_deals_each_suit_of_its_bonus_cards_fairly():
    cards = shuffled(read_rules("spanish-21", decks=1, penetration=0.95), 500, 48)
    deck = np.array([4] * 5 + [1] * 12 + [4, 12])
    assert (np.sort(cards, axis=1) == np.repeat(range(len(deck)), deck)[:, None]).all()
    counted = np.array([np.bincount(place.ravel()) for place in cards.swapaxes(0, 1)])
    assert_fits(counted, np.tile(deck, (48, 1)), 47 * (len(deck) - 1))
