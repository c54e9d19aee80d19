"""The solver against the referee, who plays out every deal of a tiny shoe."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import any_rules
from tests.exact.every_deal import RanOutError, every_round, referee_ev, seen_leaving
from twentyone import Action, EmptyShoeError, read_rules
from twentyone.api.advise import advise
from twentyone.api.edge import edge
from twentyone.exact.analysis import chart_ev
from twentyone.game.cards import composition, parse_values
from twentyone.game.hand import Hand, is_blackjack
from twentyone.game.plays import dealer_peeks
from twentyone.game.shown import Shown, columns
from twentyone.strategy.chart import CODES, Chart
from twentyone.strategy.rows import LOW_ROWS, ROWS

DECKS = 4
PLAIN_CODES = [code for code, plays in CODES.items() if Action.SPLIT not in plays]


def exactly(value):
    return pytest.approx(float(value), abs=1e-12)


def random_chart(rules, random):
    """Any codes at all, though it mostly splits, and stands on high totals to keep rounds short."""

    def code(row):
        if row.kind == "pair":
            return random.choice([*CODES, *"P" * 12])
        return random.choice([*PLAIN_CODES, *"S" * (12 if row.number > 15 else 0)])

    return Chart({str(row): [code(row) for _ in columns(rules)] for row in (*ROWS, *LOW_ROWS)})


def optimal_chooser(rules, cards):
    """`optimal` as it is defined, from the advice for unsplit hands."""
    seen = seen_leaving(cards, DECKS)

    @cache
    def choose(played, up, legal, _):
        hand = played.hand
        if hand.from_split and Action.SPLIT in legal:
            return Action.SPLIT
        advice = advise(rules, hand.values, up.values, seen)
        if advice.best in legal:
            return advice.best
        highest = max(advice.ev[play] for play in legal)
        return next(play for play in Action if play in legal and advice.ev[play] > highest - 1e-13)

    return choose


@settings(max_examples=50)
@given(
    rules=any_rules(decks=st.just(DECKS), dealer_shows=st.sampled_from([1, 1, 0, 2])),
    values=st.sampled_from(["A T", "A 9", "8 T", "A 8 T", "5 T", "7 9", "6 T T", "4 T T", "2 T T"]),
    random=st.randoms(use_true_random=True),
)
def test_a_chart_gets_the_referees_ev_or_is_refused_just_when_the_cards_can_run_out(
    rules, values, random
):
    # Four cards can leave a dealer who shows none a sure blackjack, and are refused all the same.
    cards = random.choices(
        parse_values(values), k=random.randint(2 if rules.dealer_shows else 5, 11)
    )
    chart = random_chart(rules, random)
    try:
        expected = referee_ev(rules, cards, chart.choose)
    except RanOutError:
        with pytest.raises(EmptyShoeError):
            chart_ev(rules, composition(cards), chart)
    else:
        assert chart_ev(rules, composition(cards), chart) == exactly(expected)


@pytest.mark.parametrize("hole_card", ["PEEK", "ENHC", "OBO"])
@pytest.mark.parametrize(
    ("rules", "cards"),
    [
        ("RSA HSA", "AAAA TTTTTTTTTTTT"),
        ("RSA max_hands=3", "AAAAA 99 TTTTTT"),
        ("LS", "A 8888 TTTTTTTTTTT"),
        ("ES charlie=3 max_hands=2", "A 5 66 TTTTTTT"),
        ("ES10 ties=dealer max_hands=2 H17", "AA 66 TTTTTTTT"),
        ("ace=11 max_cards=3 max_hands=2", "AA 4 7 TTTTTTT"),
        ("blackjack_pays=none max_hands=2 D10", "A 55 TTTTTTTT"),
    ],
)
def test_optimal_gets_the_referees_ev(rules, hole_card, cards):
    rules, cards = read_rules(f"{DECKS}D {rules} {hole_card}"), parse_values(cards)
    expected = referee_ev(rules, cards, optimal_chooser(rules, cards))
    assert edge(rules, "optimal", seen_leaving(cards, DECKS)).ev == exactly(expected)


@pytest.mark.parametrize("hole_card", ["PEEK", "ENHC", "OBO"])
@pytest.mark.parametrize(("hand", "up"), [("8 8", "T"), ("A A", "T"), ("8 3", "A"), ("A T", "A")])
def test_advice_is_what_the_referee_pays_for_each_play(hole_card, hand, up):
    rules = read_rules(f"{DECKS}D LS HSA max_hands=3 {hole_card}")
    (first, second), (up,) = parse_values(hand), parse_values(up)
    cards = parse_values("AAA 3 888 TTTTTTTTTTT")
    best = optimal_chooser(rules, cards)
    advice = advise(rules, hand, up, seen_leaving(cards, DECKS))
    for play, ev in advice.ev.items():

        def choose(held, up, legal, rules, play=play):
            return play if held.hand == Hand((first, second)) else best(held, up, legal, rules)

        rounds = [
            (game.net, chance)
            for game, chance in every_round(rules, cards, choose, (first, up, second))
            if not (dealer_peeks(Shown.of(up), rules) and is_blackjack(dealer_hand(game), rules))
        ]
        assert ev == exactly(sum(net * p for net, p in rounds) / sum(p for _, p in rounds)), play


def dealer_hand(game):
    return Hand(tuple(card.value for card in game.view.dealer))


def test_the_dealers_odds_are_how_she_finishes_at_the_table():
    rules, cards = read_rules(f"{DECKS}D H17 ENHC"), parse_values("AAA 2 3 5 6 8 9 TTTT")
    odds = defaultdict(float)
    for game, chance in every_round(rules, cards, lambda *_: Action.STAND, (10, 1, 9)):
        dealer = dealer_hand(game)
        hard = sum(dealer.values)
        name = "bust" if hard > 21 else str(hard + 10 if hard <= 11 else hard)
        odds["blackjack" if is_blackjack(dealer, rules) else name] += chance
    seen = seen_leaving(cards, DECKS)
    assert advise(rules, "T 9", "A", seen).dealer == pytest.approx(odds, abs=1e-12)
    no_blackjack = 1 - odds.pop("blackjack")
    peeked = advise(replace(rules, hole_card="peek"), "T 9", "A", seen).dealer
    assert peeked == pytest.approx({name: p / no_blackjack for name, p in odds.items()}, abs=1e-12)


def test_four_hands_from_a_shoe_that_only_just_lasts():
    rules, cards = read_rules("1D RSA HSA"), parse_values("AAA 2222 33 444 55 66 77 8 99 TTT")
    assert "split" in advise(rules, "2 2", "7", seen_leaving(cards, 1)).ev
    with pytest.raises(EmptyShoeError, match="after a split on 2 2"):
        advise(rules, "2 2", "7", seen_leaving(cards[:-2], 1))


def test_the_cards_that_start_resplit_hands_count_towards_running_out():
    rules, cards = read_rules(f"{DECKS}D"), parse_values("888888 TTTT")
    chart = Chart({str(row): ["P" if row.kind == "pair" else "S"] * 10 for row in ROWS})
    with pytest.raises(RanOutError):
        referee_ev(rules, cards, chart.choose)
    with pytest.raises(EmptyShoeError, match="could run out after a split"):
        chart_ev(rules, composition(cards), chart)
