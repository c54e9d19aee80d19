"""The solver against the referee on every deal of a tiny shoe, under any mix of the variants."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cases import any_game
from tests.exact.every_deal import RanOutError, every_round, referee_ev
from tests.exact.test_tiny_shoes import exactly, random_chart
from twentyone import Action, EmptyShoeError, advise, edge, read_rules
from twentyone.exact.analysis import chart_ev
from twentyone.exact.suits import suits_left
from twentyone.game.cards import composition, parse_cards
from twentyone.game.hand import Hand
from twentyone.strategy.chart import DOUBLED_CODES, Chart
from twentyone.strategy.rows import ROW_NAMED
from twentyone.study.advice import advise_played

DECKS = 12
HOLE_CARDS = ["PEEK", "ENHC", "OBO"]


def all_but(rules, cards):
    return list((Counter(rules.deck * DECKS) - Counter(cards)).elements())


def with_extra_rows(chart, random):
    def codes(row):
        if row.doubles:
            return DOUBLED_CODES
        if row.kind == "pair":
            return ["P", "P", "H", "Dh"]
        return ["S", "Ds", "Rs"] if row.number > 15 else ["S", "H", "H", "Dh", "Rh"]

    extra = {
        name: random.choices(codes(row), k=len(chart.columns))
        for name, row in ROW_NAMED.items()
        if row != row.ordinary and not (row.free and row.kind == "pair") and random.random() < 0.6
    }
    return Chart({**chart, **extra})


def chart_ev_from(rules, cards, chart):
    shoe = composition(card.value for card in cards)
    return chart_ev(rules, shoe, chart, suits_left(rules, all_but(rules, cards)))


def optimal_chooser(rules, seen):
    """`optimal` as it is defined, from the advice for unsplit hands with the same stake."""

    @cache
    def choose(played, up, legal, _):
        if len(legal) == 1 or (played.hand.from_split and Action.SPLIT in legal):
            return Action.SPLIT if Action.SPLIT in legal else next(iter(legal))
        unsplit = played._replace(hand=Hand(played.hand.values), extra=False)
        may_split = Action.SPLIT in legal
        advice = advise_played(rules, unsplit, up, seen, 1 if may_split else rules.max_hands)
        if advice.best in legal:
            return advice.best
        highest = max(advice.ev[play] for play in legal)
        return next(play for play in Action if play in legal and advice.ev[play] > highest - 1e-13)

    return choose


@settings(max_examples=20)
@given(
    rules=any_game(
        decks=st.just(DECKS), switch=st.just(False), max_doubles=st.sampled_from([1, 1, 1, 2, 3])
    ),
    values=st.sampled_from(
        [
            *["As Kh", "8s 7s 6s Kh", "7s 7h Kh", "5s 6s Kh Kh", "4s Kh Kh As", "2s 9h Kh Kh"],
            *["3s Kh", "3s 4s"],
        ]
    ),
    random=st.randoms(use_true_random=True),
)
def test_a_chart_gets_the_referees_ev_and_is_refused_if_the_cards_can_run_out(
    rules, values, random
):
    cards = random.choices(parse_cards(values), k=random.randint(6, 12 if "Kh" in values else 9))
    chart = with_extra_rows(random_chart(rules, random), random)
    try:
        expected = referee_ev(rules, cards, chart.choose)
    except RanOutError:
        with pytest.raises(EmptyShoeError):
            chart_ev_from(rules, cards, chart)
    else:
        assert chart_ev_from(rules, cards, chart) == exactly(expected)


@pytest.mark.parametrize(
    ("rules", "cards"),
    [
        ("spanish-21 max_hands=2", "6s 7s 7s 7h 8s" + " Kh" * 8),
        ("spanish-21 max_hands=3 ENHC", "7s 7s 7s 7s 7h" + " Kh" * 9),
        ("spanish-21 max_doubles=3 max_hands=1 OBO", "As 2s 3s 5s" + " Kh" * 7),
        ("spanish-21 max_hands=1 ES", "As As 2s 2s 5s" + " Kh" * 6),
        ("free-bet max_hands=3", "As 9s 9s 9s 2s" + " Kh" * 9),
        ("free-bet max_hands=2 OBO rescue=yes", "As 4s 4s 6s" + " Kh" * 9),
        ("free-bet max_hands=1 ENHC rescue=yes", "As 5s 5s 5s 4s" + " Kh" * 6),
        ("free-bet max_hands=2 ENHC max_doubles=2", "As As 2s 8s" + " Kh" * 9),
        ("pontoon max_hands=2", "As As 2s 2s 3s" + " Kh" * 8),
        ("pontoon max_hands=1 ES dealer_22_pushes=yes rescue=yes", "As" + " 3s" * 5 + " Kh" * 5),
        ("double-exposure", "As 6s 6s 5s" + " Kh" * 8),
        ("dealer_shows=2 ES10 max_hands=1 must_hit_under=17", "As As 6s 5s" + " Kh" * 5),
    ],
)
def test_optimal_gets_the_referees_ev(rules, cards):
    rules, cards = read_rules(rules, decks=DECKS), parse_cards(cards)
    seen = all_but(rules, cards)
    expected = referee_ev(rules, cards, optimal_chooser(rules, seen))
    assert edge(rules, "optimal", seen).ev == exactly(expected)


@pytest.mark.parametrize("hole_card", HOLE_CARDS)
@pytest.mark.parametrize(
    ("rules", "hand", "doubles"),
    [("spanish-21", "6s 7s", 0), ("spanish-21", "7s 7s", 0), ("spanish-21", "2s 3s 8s", 1)],
)
def test_advice_is_what_the_referee_pays_for_each_play(rules, hand, doubles, hole_card):
    rules = read_rules(f"{rules} {hole_card} max_doubles=2 max_hands=2", decks=DECKS)
    cards = parse_cards(hand + " As 7s 7h 8s" + " Kh" * 7)
    (first, second, *drawn), (up,) = parse_cards(hand), parse_cards("Kh")
    seen = all_but(rules, cards)
    best, held = optimal_chooser(rules, seen), parse_cards(hand)
    for play, ev in advise(rules, hand, "Kh", seen, doubles=doubles).ev.items():

        def choose(played, up, legal, rules, play=play):
            if played.hand.from_split or len(played.hand.values) > len(held):
                return best(played, up, legal, rules)
            return play if len(played.hand.values) == len(held) else Action.DOUBLE

        rounds = [
            (game.net, chance)
            for game, chance in every_round(rules, cards, choose, (first, up, second))
            if not drawn or game.view.hands[0].cards[: len(held)] == held
            if not (hole_card == "PEEK" and game.view.dealer[1].rank == "A")
        ]
        assert ev == exactly(sum(net * p for net, p in rounds) / sum(p for _, p in rounds)), play
