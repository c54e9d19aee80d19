"""Each rule that a lesson states is tried on the referee, and is said just where it holds."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest

from twentyone import Round, Shoe, read_rules
from twentyone.flow.lessons.progress import progress_key
from twentyone.flow.lessons.syllabus import lesson_names
from twentyone.game.errors import IllegalActionError, RulesError
from twentyone.game.presets import PRESETS
from twentyone.game.rules import FIELDS
from twentyone.words.lesson_pages import RULE_PAGES

MIXES = [
    "6D OBO ES10 D10 max_hands=3 ties=dealer",
    "2D ES NDAS charlie=5 2:1 max_doubles=2",
    "spanish-21 ENHC suited_bonuses=false max_doubles=3",
    "free-bet D10 player_21_wins=true 1:1",
]
PAGES = {
    "game": ["aim", "dealer"],
    "totals": ["values"],
    "soft-hands": ["soft"],
    "double": ["double"],
    "split": ["split"],
    "surrender": ["surrender"],
    "insurance": ["even-money"],
    "bonuses": ["spanish", "bonuses"],
    "rescue": ["more-doubles"],
    "free-bets": ["free-bets"],
    "dealer-22": ["dealer-22"],
    "two-cards-seen": ["two-cards-seen"],
    "pontoon": ["pontoon"],
    "switch": ["switch"],
}


def net(rules, deal, plays=""):
    """On $10, for "first two cards / draws / dealer's cards". None if a play is not allowed."""
    (first, second), draws, (up, *rest) = (part.split() for part in deal.split("/"))
    hole = [rest.pop(0)] if rules.hole_card == "peek" else []
    game = Round(
        replace(rules, switch=False), Shoe.stacked([first, up, second, *hole, *draws, *rest]), 10
    )
    plays = plays.split()
    try:
        while plays or not game.over:
            wanted = plays[0] if plays else "stand"
            if "decline" in game.legal_actions and wanted not in game.legal_actions:
                game.act("decline")
            else:
                game.act(plays.pop(0) if plays else "stand")
    except IllegalActionError:
        return None
    return game.net


def pays(amount, deal, plays=""):
    return lambda rules: net(rules, deal, plays) == amount


def allows(deal, plays):
    return lambda rules: net(rules, deal, plays) is not None


def forbids(deal, plays):
    return lambda rules: net(rules, deal, plays) is None


def both(*tests):
    return lambda rules: all(test(rules) for test in tests)


def first_view(rules):
    return Round(rules, Shoe.stacked("K 9 Q 9 K 9")).view


def switched(rules, cards):
    game = Round(rules, Shoe.stacked(cards), 10)
    game.act("switch")
    return [hand.total for hand in (*game.view.hands, game.view.partner)], game


def blackjacks(rules):
    return rules.has_blackjacks


THREE_CARD_21S = "9 5 / 7 / 9 5 7", "hit"
TWO_BLACKJACKS = "A K / / K A"
DOUBLE_INTO_BLACKJACK = "6 5 / 9 / K A", "double"
SPLIT_ACES = "A A / K K / 9 Q", "split"
STATEMENTS = {
    "aim": {
        "you lose, even if the dealer goes over too": pays(-10, "K 6 / Q / 6 K 9", "hit"),
        "An ordinary win pays as much as you bet": pays(10, "K Q / / 9 K"),
    },
    "dealer": {
        "one face down": lambda rules: first_view(rules).face_down == 1,
        "two cards face down": lambda rules: first_view(rules).face_down == 2,
        "two cards face up": lambda rules: len(first_view(rules).dealer) == 2,
        "five-card trick": pays(20, "2 2 / 2 3 3 / K Q", "hit hit hit"),
        "not stand on less than 15": forbids("K 4 / / K 9", "stand"),
        "must hit any total under 17, and stand": both(
            pays(-10, "K 9 / / K 6 4"), pays(10, "K 8 / / K 7 4")
        ),
        "a soft 17 must hit": pays(-10, "K 8 / / 6 A 3"),
        "more than 5 cards": both(
            forbids("2 2 / 2 2 3 3 / 9 K", "hit " * 4),
            lambda rules: net(rules, "2 2 / 2 2 3 / 9 K", "hit " * 3) != 10,
        ),
        "If the dealer busts and you have not, you win": pays(10, "K 8 / / K 6 6"),
        "ends on 22, it is a push": both(pays(0, "K 8 / / K 6 6"), pays(10, "K 8 / / K 6 7")),
        "are equal, it is a push": both(pays(0, "K 8 / / K 8"), pays(0, *THREE_CARD_21S)),
        "are equal, the dealer wins": both(pays(-10, "K 8 / / K 8"), pays(-10, *THREE_CARD_21S)),
        "under 21, it is a push. If you draw to 21, you always win": both(
            pays(0, "K Q / / K Q"), pays(10, *THREE_CARD_21S)
        ),
        "a blackjack beats any other 21": lambda rules: (
            net(rules, "A K / / 9 5 7") > 0 >= net(rules, *THREE_CARD_21S)
        ),
        "5 cards that have not bust": pays(10, "2 2 / 2 3 3 / K Q", "hit hit hit"),
    },
    "values": {
        "An ace counts 1 or 11": pays(10, "A 9 / K / 9 K", "hit"),
        "Here it pays 3 to 2": pays(15, "A K / / 9 K"),
        "Here it pays 6 to 5": pays(12, "A K / / 9 K"),
        "no pip tens": lambda rules: all(card.rank != "T" for card in rules.deck),
        "ends the round there": both(blackjacks, forbids("K 5 / 3 / K A", "hit")),
        "doubles and splits included": pays(-20, *DOUBLE_INTO_BLACKJACK),
        "takes only your first bet": pays(-10, *DOUBLE_INTO_BLACKJACK),
        "both have one, it is a push": both(blackjacks, pays(0, TWO_BLACKJACKS)),
        "both have one, the dealer wins": both(blackjacks, pays(-10, TWO_BLACKJACKS)),
        "both have one, yours wins": lambda rules: net(rules, TWO_BLACKJACKS) > 0,
    },
    "soft": {"Draw a 9 to soft 17, and you have 16": allows("A 6 / 9 2 / 9 K", "hit hit")},
    "double": {
        "may not hit again": forbids("6 5 / 2 5 / 9 K", "double hit"),
        "on any total": allows("A 7 / 2 / 9 K", "double"),
        "on hard 9, 10 or 11": both(
            allows("5 4 / 9 / 9 K", "double"), forbids("5 3 / 9 / 9 K", "double")
        ),
        "on hard 10 or 11": forbids("5 4 / 9 / 9 K", "double"),
        "with any number of cards": allows("2 3 / 6 9 / 9 K", "hit double"),
        "may also redouble": allows("5 4 / 2 9 / 9 K", "double double"),
        "the house pays for some doubles": pays(-10, "6 5 / 6 / 9 K", "double"),
        "would take both bets": pays(-20, *DOUBLE_INTO_BLACKJACK),
    },
    "split": {
        "the house usually puts up": pays(-10, "8 8 / K K / K Q", "split"),
        "A split hand may double": allows("8 8 / 3 9 K / 9 K", "split double"),
        "A split hand may not double": forbids("8 8 / 3 9 K / 9 K", "split double"),
        "may split again": allows("8 8 / 8 K K K / 9 K", "split split"),
        "up to 4 hands": allows("8 8 / 8 8 K K Q Q / 9 K", "split split split"),
        "but not aces": both(
            allows("8 8 / 8 K K K / 9 K", "split split"),
            forbids("A A / A K K K / 9 K", "split split"),
        ),
        "A split ace gets only one more card": forbids("A A / 5 4 9 / 9 K", "split hit"),
        "after a split are 21, but no blackjack": pays(20, *SPLIT_ACES),
    },
    "surrender": {
        "before any other play": forbids("K 3 / 3 / 9 K", "hit surrender"),
        "you lose $5": pays(-5, "K 6 / / 9 K", "surrender"),
        "saves half even if the dealer has blackjack": pays(-5, "K 6 / / K A", "surrender"),
        "still takes the whole bet": lambda rules: net(rules, "K 6 / / K A", "surrender") != -5,
        "not offered against an ace": forbids("K 6 / / A 9", "surrender"),
    },
    "even-money": {
        "exactly what insuring your blackjack comes to": both(
            pays(10, "A K / / A K", "insure"), pays(10, "A K / / A 9", "insure")
        ),
        "wins even against the dealer's": pays(15, TWO_BLACKJACKS),
    },
    "spanish": {
        "paid even when the dealer has one too": pays(15, TWO_BLACKJACKS),
        "you win at once": pays(10, *THREE_CARD_21S),
    },
    "bonuses": {
        "5 cards pays 3 to 2": pays(15, "2 4 / 3 5 7 / 9 K", "hit hit hit"),
        "6 cards pays 2 to 1": pays(20, "2 4 / 3 2 3 7 / 9 K", "hit hit hit hit"),
        "7 or more cards pays 3 to 1": pays(30, "2 2 / 2 3 2 3 7 / 9 K", "hit " * 5),
        "6-7-8 and 7-7-7 pay 3 to 2": pays(15, "6h 7s / 8s / 9 K", "hit"),
        "In one suit they pay 2 to 1, and in spades 3 to 1": both(
            pays(20, "6h 7h / 8h / 9 K", "hit"), pays(30, "7s 7s / 7s / 9 K", "hit")
        ),
        "A doubled hand gets no bonus": lambda rules: (
            net(rules, "6h 7s / 8s / 9 K", "double") in (20, None)
        ),
    },
    "more-doubles": {
        "after you have hit": allows("2 3 / 6 9 / 9 K", "hit double"),
        "lose $10 of your $20": pays(-10, "6 5 / 4 / 9 K", "double surrender"),
        "up to 3 doubles": allows("3 3 / 2 2 9 / 9 K", "double double double"),
    },
    "free-bets": {
        "hard 9, 10 or 11": pays(-10, "5 4 / 8 / 9 K", "double"),
        "A win pays you for both": pays(20, "6 5 / 9 / 9 K", "double"),
        "Any pair but ten-values": both(
            pays(-10, "8 8 / K K / K Q", "split"), pays(-20, "K K / 8 8 / K Q", "split")
        ),
    },
    "dealer-22": {
        "22 is no bust, but a push": pays(0, "K 8 / / K 6 6"),
        "has bust has still lost": pays(-10, "K 6 / Q / K 6 6", "hit"),
        "still paid for a blackjack": lambda rules: net(rules, "A K / / 6 K 6") > 0,
        "any 21": pays(10, "9 5 / 7 / K 6 6", "hit"),
    },
    "two-cards-seen": {
        "the dealer wins ties": pays(-10, "K 8 / / K 8"),
        "wins only as much as you bet": pays(10, "A K / / 9 K"),
    },
    "pontoon": {
        "2 to 1 on your whole stake": pays(40, "2 2 / 2 3 3 / K Q", "hit hit double"),
        "The dealer can make one too": pays(-10, "K Q / / 2 2 3 4 5"),
        "soft 21 of three or four cards may draw": allows("A 4 / 6 9 / K 9", "hit hit"),
    },
    "switch": {
        "Switched, they are 20 and 11": lambda rules: switched(rules, "K 6 7 5 Q K")[0] == [20, 11],
        "an ordinary 21": lambda rules: switched(rules, "A A 6 K Q K 5")[1].net == 0,
    },
}


def page(topic, rules):
    return " ".join(RULE_PAGES[topic][1](rules))


@pytest.mark.parametrize("game", [*PRESETS, *MIXES])
def test_a_rule_is_stated_just_where_the_referee_keeps_it(game):
    rules = read_rules(game)
    many_decks = replace(rules, decks=8)
    topics = [topic for name in lesson_names(rules) for topic in PAGES.get(name, [])]
    wrong = [
        (phrase, phrase in page(topic, rules))
        for topic in topics
        for phrase, holds in STATEMENTS[topic].items()
        if (phrase in page(topic, rules)) != holds(many_decks)
    ]
    assert wrong == []


def test_every_page_is_tried():
    assert {topic for topics in PAGES.values() for topic in topics} == set(RULE_PAGES)


def test_a_tick_never_carries_over_to_rules_for_which_a_page_reads_otherwise():
    games = {read_rules(game) for game in [*PRESETS, *MIXES]}
    for rules, name in product(list(games), FIELDS.keys() - {"decks", "penetration"}):
        for value in FIELDS[name].offered:
            with suppress(RulesError):
                games.add(replace(rules, **{name: value}))
    pages_by_key = {}
    for rules in games:
        for name in PAGES.keys() & lesson_names(rules):
            pages = [page(topic, rules) for topic in PAGES[name]]
            assert pages_by_key.setdefault(progress_key(name, rules), pages) == pages, (name, rules)
