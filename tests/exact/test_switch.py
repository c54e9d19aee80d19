"""Switching: the solver against the referee on every deal of a small shoe, and the short rule."""

import re
from collections import Counter
from functools import cache
from itertools import product

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.cases import any_game
from tests.exact.every_deal import every_round, referee_ev
from tests.exact.test_tiny_shoes import exactly
from tests.exact.test_tiny_variants import DECKS, all_but, optimal_chooser
from twentyone import EmptyShoeError, InputError, advise, edge, read_rules, simulate
from twentyone.exact.basic import basic_cells
from twentyone.exact.played_game import PlayedGame
from twentyone.exact.switch_points import by_worths, played_columns
from twentyone.exact.switching import switched_deals
from twentyone.game.cards import VALUES, composition, parse_cards, parse_values
from twentyone.game.shown import Shown, columns, every_shown
from twentyone.strategy.chart import Chart
from twentyone.strategy.rows import ROWS, Row
from twentyone.strategy.switching import NEVER, SWITCHED_21, Switching
from twentyone.study.edges import played_game
from twentyone.study.switching import switch_rule, switching_for
from twentyone.words.advice_report import advice_report

INFINITE = read_rules("switch decks=infinite")


def any_play(rules, random):
    """It stands on most totals, since two hands make many rounds."""

    def code(row):
        if row.kind == "pair" and row.number < 10:
            return random.choice(["P", "P", "H", "Rh"])
        return "S" if row.number > 16 or row.kind == "pair" else random.choice(["S", "Dh", "Rh"])

    chart = Chart({str(row): [code(row) for _ in columns(rules)] for row in ROWS})
    points = {up.column: random.choices(range(9), k=SWITCHED_21 + 1) for up in every_shown(rules)}
    return chart, Switching(tuple(points.items()))


@settings(max_examples=4, phases=[Phase.generate])  # Shrinking would take minutes.
@given(
    rules=any_game(decks=st.just(DECKS), switch=st.just(True), suited_bonuses=st.just(False)),
    others=st.sampled_from(["A A A", "A A 9", "7 7 7", "5 5 5", "A 6"]),
    random=st.randoms(use_true_random=True),
)
def test_any_chart_and_any_switching_get_the_referees_ev(rules, others, random):
    cards, (chart, switching) = parse_values(others + " T" * 28), any_play(rules, random)
    seen = Counter(card.value for card in rules.deck * DECKS) - Counter(cards)
    game = PlayedGame(rules, chart, parse_cards(list(seen.elements())), switching)
    assert game.ev == exactly(referee_ev(rules, cards, chart.choose, switching))


@pytest.mark.parametrize(
    ("rules", "others"),
    [("switch max_hands=1", "As As 6s"), ("spanish-21 max_hands=2", "7s 7s 7s 7h")],
)
def test_optimal_gets_the_referees_ev(rules, others):
    rules = read_rules(rules, decks=DECKS, switch=True)
    cards = parse_cards(others + " Kh" * 12)
    seen, shoe = all_but(rules, cards), composition(card.value for card in cards)
    switching = by_worths(played_columns(rules, shoe, None))
    expected = referee_ev(rules, cards, optimal_chooser(rules, seen), switching)
    assert edge(rules, "optimal", seen).ev == exactly(expected)


@pytest.mark.parametrize(
    ("rules", "dealt", "up"),
    [
        ("switch", "As 9s / 9s Kh", "Kh"),
        ("switch ENHC", "As 9s / 9s Kh", "As"),
        ("switch LS 3:2", "As Kh / 9s 7s", "As"),
        ("switch OBO free_splits=yes", "9s 7s / Kh 9s", "7s"),
    ],
)
def test_advice_is_what_the_referee_pays_for_each_answer(rules, dealt, up):
    rules = read_rules(rules, decks=DECKS, max_hands=2)
    cards = parse_cards("As As As 9s 9s 7s 7s" + " Kh" * 9)
    seen, (a, b, c, d) = all_but(rules, cards), parse_cards(dealt.replace("/", ""))
    advice = advise(rules, dealt, up, seen)

    class Answering:
        def __init__(self, answer):
            self.answer = answer
            self.chooser = cache(lambda partner: optimal_chooser(rules, [*seen, *partner]))

        def wanted(self, view):
            hands = ((a, d), (c, b)) if self.answer == "switch" else ((a, b), (c, d))
            self.partner = hands[1 - view.seat]
            return self.answer == "switch"

        def choose(self, *question):
            return self.chooser(self.partner)(*question)

    for answer, ev in advice.ev.items():
        player, first = Answering(answer), (a, c, *parse_cards(up), b, d)
        rounds = [
            (game.net, chance)
            for game, chance in every_round(rules, cards, player.choose, first, player)
            if any(getattr(event, "action", None) == answer for event in game.events)
        ]
        assert ev == exactly(sum(net * p for net, p in rounds) / sum(p for _, p in rounds))
    assert advice.ev[advice.best] == max(advice.ev.values())
    assert sum(hand.ev[hand.best] for hand in advice.hands["keep"]) == exactly(advice.ev["keep"])


def test_the_simulator_finds_the_edge_and_not_its_quick_estimate():
    rules = read_rules("switch decks=1 CSM")
    game, run = played_game(rules, "basic"), simulate(rules, rounds=3e5, seed=1)
    assert abs(run.ev - game.ev) < 4 * run.standard_error < abs(run.ev - game.quick_ev)


def test_a_shoe_that_may_not_last_for_both_hands_is_refused():
    rules = read_rules("switch", decks=DECKS)
    seen = all_but(rules, parse_cards("Kh Kh Kh 6s 6s 5s 7s"))
    with pytest.raises(EmptyShoeError):
        advise(rules, "T5 / 6T", "7", seen)


@pytest.mark.parametrize(
    "hand",
    ["T5 6T", "K5/6Q", "10 5 / 6 10", "T 5, 6 T", "T 5 and 6 T", "T 5 6 T", ["T5", (6, 10)]],
)
def test_two_hands_are_read_as_people_write_them(hand):
    advice = advise(INFINITE, hand, 7)
    assert (advice.hand, advice.best) == ("T 5 / 6 T", "switch")
    assert [(one.hand, one.best) for one in advice.hands["switch"]] == [
        ("T T", "stand"),
        ("6 5", "double"),
    ]


def test_one_hand_is_advised_as_usual():
    assert advise(INFINITE, "T/5", 7).best == "hit"
    four = advice_report(advise(INFINITE, "2 3 4 5", 7))
    assert any("taken as one hand" in block for block in four.blocks)
    assert advise(INFINITE, "A T", 6).ev == {"stand": exactly(1)}
    switched = advise(INFINITE, "A T", 6, switched=True)
    assert switched.ev == {"stand": exactly(1 - switched.dealer["21"] - switched.dealer["22"])}


@pytest.mark.parametrize(
    ("rules", "hand", "more", "cause"),
    [
        ("6D", "A2 / 34 v 7", {}, "no switch"),
        ("6D", "A T v 7", {"switched": True}, "no switch"),
        ("switch", "15 / 16 v 7", {}, "its two cards"),
        ("switch", "T5 / 6T v 7", {"after_split": True}, "as dealt"),
        ("switch 1D", "AA AA v A", {}, "only 4 aces"),
    ],
)
def test_what_cannot_be_switched_is_refused_by_its_cause(rules, hand, more, cause):
    with pytest.raises(InputError, match=cause):
        advise(rules, hand, **more)


def test_simple_switches_as_a_person_would_by_the_table_and_the_cost_is_true():
    rule, switching = switch_rule(INFINITE), switching_for(INFINITE, "simple")

    @cache
    def points(cards, group, switched):
        kind, total = ("soft", sum(cards) + 10) if 1 in cards else ("hard", sum(cards))
        rows = dict(zip(rule.hands, rule.points, strict=True))
        if total == 21:
            return rows["21" if switched else "blackjack"][group]
        pairs = {parse_values(row[5:]) * 2: row for row in rows if row.startswith("pair")}
        ends = {row: re.findall(r"\d+", row) for row in rows if row.startswith(kind)}
        fits = (row for row, end in ends.items() if int(end[0]) <= total <= int(end[-1]))
        return rows[pairs.get(cards) or next(fits)][group]

    for group, names in enumerate(rule.up):
        table = switched_deals(switching, Shown(parse_values(names[-1])))
        for a, b, c, d in product(VALUES, repeat=4):
            kept = points((a, b), group, False) + points((c, d), group, False)
            switched = points((a, d), group, True) + points((c, b), group, True)
            assert table[a - 1, b - 1, c - 1, d - 1] == (switched > kept)

    basic = played_game(INFINITE, "basic")
    by_rule, never = (PlayedGame(INFINITE, basic.chart, (), way).ev for way in (switching, NEVER))
    assert (rule.cost, rule.gain) == (exactly(basic.ev - by_rule), exactly(by_rule - never))
    assert 0 < rule.cost < 0.002


def test_mimic_never_switches_and_an_hour_counts_both_bets():
    alone = read_rules(INFINITE, switch=False)
    assert played_game(INFINITE, "mimic").ev == exactly(played_game(alone, "mimic").ev)
    found = edge(INFINITE, bet=10, rounds_per_hour=50)
    assert found.cost_per_hour == exactly(-found.ev * 2 * 10 * 50)


def test_basic_strategy_weighs_the_hands_that_are_left_after_switching():
    six = Shown.of(6)
    table = switched_deals(switching_for(INFINITE, "optimal"), six)
    chance = {value: (4 if value == 10 else 1) / 13 for value in VALUES}
    elevens = sum(
        chance[a] * chance[b] * chance[c] * chance[d] * (sum(hand) == 11 and 1 not in hand)
        for a, b, c, d in product(VALUES, repeat=4)
        for hand in [(a, d if table[a - 1, b - 1, c - 1, d - 1] else b)]
    )
    assert basic_cells(INFINITE)[Row("hard", 11), six].chance == exactly(elevens * chance[6])
