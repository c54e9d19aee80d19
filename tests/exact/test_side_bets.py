from collections import Counter, defaultdict
from fractions import Fraction
from math import comb, prod

import numpy as np
import pytest

from twentyone import EmptyShoeError, Round, Shoe, read_rules, side_bet
from twentyone.exact.round_depths import round_depths
from twentyone.exact.side_bet_counts import by_count, effects_of_removal
from twentyone.exact.side_bets import Stock, chances, full_stock, mean_net, side_bet_ev
from twentyone.game.cards import parse_cards
from twentyone.game.seats import Seat, Wager
from twentyone.game.side_bets import KINDS, read_side_bet
from twentyone.strategy.count import read_count

TINY_SHOE = Counter(parse_cards("Qh Qh Kh Ad 7s 7s 6s 8s 9d"))


def referee_ev(bet, rules, dealt=(), shoe=TINY_SHOE):
    """Over every way that the tiny shoe can fall, for a player who always stands."""
    try:
        game = Round(rules, Shoe.stacked(dealt), Seat(1, (Wager(bet, 1),)))
        while not game.over:
            game.act("decline" if "decline" in game.legal_actions else "stand")
    except EmptyShoeError:
        left = shoe - Counter(dealt)
        evs = (n * referee_ev(bet, rules, (*dealt, card), shoe) for card, n in left.items())
        return Fraction(sum(evs), left.total())
    return game.side_net


@pytest.mark.parametrize(
    ("name", "rules"),
    # Only Buster looks past the dealer's second card, and her draws would be most of the deals.
    [
        *((name, "max_cards=2") for name in KINDS if name != "buster"),
        ("buster", "H17"),
        ("lucky-ladies", "ENHC max_cards=2"),
    ],
)
def test_every_deal_of_a_tiny_shoe_gives_the_exact_figure(name, rules):
    rules = read_rules(rules)
    bet = read_side_bet(name, rules)
    assert side_bet_ev(bet, rules, TINY_SHOE) == pytest.approx(referee_ev(bet, rules), abs=1e-12)


@pytest.mark.parametrize("name", ["buster", "lucky-ladies"])
def test_a_dealer_who_shows_nothing_and_stops_at_so_many_cards(name):
    rules = read_rules("pontoon", must_hit_under=None)
    shoe = Counter(parse_cards("Qh Qh Qh Qh Ad 2s 2s 2s 2s"))
    bet = read_side_bet(name, rules, {"bust_5": 99} if name == "buster" else None)
    assert side_bet_ev(bet, rules, shoe) == pytest.approx(
        referee_ev(bet, rules, (), shoe), abs=1e-12
    )


def test_an_infinite_deck_takes_no_card_out():
    assert side_bet("infinite", "perfect-pairs").ev == pytest.approx((25 + 12 + 2 * 6 - 48) / 52)


@pytest.mark.parametrize("name", ["lucky-ladies", "21+3", "buster"])
def test_over_all_counts_the_ev_is_that_of_a_full_shoe(name):
    rules = read_rules("spanish-21 2D")
    bet = read_side_bet(name, rules)
    rows = by_count(bet, rules, read_count("zen").for_rules(rules))
    assert sum(row.frequency for row in rows) == pytest.approx(1, abs=1e-9)
    mean = sum(row.frequency * row.ev for row in rows)
    assert mean == pytest.approx(side_bet_ev(bet, rules), abs=1e-9)


def test_an_effect_of_removal_is_the_mean_over_the_cards_of_that_value():
    rules = read_rules("1D")
    bet = read_side_bet("lucky-ladies", rules)
    tens = [card for card in rules.deck if card.value == 10]
    without = [side_bet(rules, "lucky-ladies", seen=card).ev for card in tens]
    effect = np.mean(without) - side_bet_ev(bet, rules)
    assert effects_of_removal(bet, rules)[-1] == pytest.approx(effect, abs=1e-12)


def test_the_ev_at_each_count_is_the_mean_of_the_shoes_that_have_it():
    """With aces against sixes, a shoe is told by how many aces, sixes and others are out."""
    rules, count = read_rules("1D penetration=6/52"), read_count("6=1 A=-1")
    bet, full = read_side_bet("buster", rules), full_stock(rules)
    depths, shares = round_depths(rules.cut, stride=1)
    sums, random = defaultdict(lambda: np.zeros(3)), np.random.default_rng(1)
    for depth, share in zip(depths.tolist(), shares, strict=True):
        for aces, sixes in np.ndindex(5, 5):
            if (others := depth - aces - sixes) >= 0:
                chance = (
                    share * prod(map(comb, (4, 4, 44), (aces, sixes, others))) / comb(52, depth)
                )
                rest = [at for at in range(52) if at % 13 not in (0, 5)]
                evs = []
                for _ in range(6):
                    cards = full.cards.copy()
                    cards[[*range(0, 13 * aces, 13), *range(5, 13 * sixes, 13)]] = 0
                    cards[random.choice(rest, others, replace=False)] = 0
                    evs.append(mean_net(bet, chances(bet, rules, Stock(cards))))
                variance = (0.02 * chance) ** 2 * others / len(evs)  # A card is worth under 2%.
                sums[count.true(sixes - aces, 52 - depth)] += (
                    chance,
                    chance * np.mean(evs),
                    variance,
                )
    for row in by_count(bet, rules, count):
        frequency, won, variance = sums[row.at]
        assert row.frequency == pytest.approx(frequency, abs=1e-12)
        assert row.ev == pytest.approx(won / frequency, abs=1e-9 + 4 * variance**0.5 / frequency)
