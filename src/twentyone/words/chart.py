"""The words around a chart, wherever it is shown."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from twentyone.game.plays import offers_insurance
from twentyone.game.rules import FIELDS, Rules
from twentyone.game.shown import SEEN_21
from twentyone.strategy.rows import counts_cards
from twentyone.study.chart import ExceptionalHand
from twentyone.words.felt import applies, in_words
from twentyone.words.game_notes import other_names
from twentyone.words.hand_words import blackjack_name, play_after
from twentyone.words.short_pay import short_pay_warning
from twentyone.words.simple import insurance_advice

EXTRAS_COME_FIRST = "Unless it splits, a hand that fits a row of these tables goes by that row."
EXCEPTIONS = "Exceptions, by the cards held"

_ALONG_THE_TOP = (
    "its number of cards along the top",
    "the dealer's upcard along the top",
    "the dealer's along the top. AA to A6 are soft 12 to 17, and a higher soft total goes as hard",
)
_TITLES = {
    "basic": "Basic strategy",
    "optimal": "Basic strategy, and the exceptions that make it optimal",
    "mimic": "Playing as the dealer must",
    "simple": "A simple strategy",
    "ordinary": "Ordinary blackjack's basic strategy",
    "chart": "Strategy chart",
}


def title(strategy: str) -> str:
    """`strategy` is a name, or the path of a chart file."""
    return _TITLES.get(strategy) or f"{PurePath(strategy).name}, as understood"


class CardWords(NamedTuple):
    """What is printed with a chart, and that no cell says. Any but the title may be empty."""

    title: str
    how_to_read: str
    notes: Sequence[str]
    """They go with the key."""
    warning: str
    insurance: str
    sections: Mapping[str, Sequence[str]]
    """Lines under their headings."""


def card_words(strategy: str, rules: Rules) -> CardWords:
    return CardWords(
        title(strategy),
        how_to_read(rules),
        notes(rules),
        short_pay_warning(rules),
        when_to_insure(rules),
        {},
    )


def how_to_read(rules: Rules) -> str:
    left = "Your hand is at the left of each table"
    if not rules.dealer_shows and not counts_cards(rules):
        return f"{left}. The dealer shows no card."
    return f"{left}, and {_ALONG_THE_TOP[rules.dealer_shows]}."


def notes(rules: Rules) -> list[str]:
    """The rules without which the tables would mislead."""
    said = [f"Under {rules.must_hit_under} you may not stand."] if rules.must_hit_under else []
    if rules.hit_after_double and rules.double_on != "none":
        otherwise = " Where no table says to, stand if you may." if rules.dealer_shows else ""
        said.append(f"After a double you may still hit.{otherwise}")
    return list(filter(None, [*said, other_names(rules)]))


def when_to_insure(rules: Rules) -> str:
    if rules.dealer_shows == 2 and offers_insurance(SEEN_21, rules):
        return "Take insurance only when you see a ten beside the dealer's ace."
    return insurance_advice(rules)


def around_the_peek(rules: Rules) -> tuple[str, str]:
    """When the EVs of an early surrender hold, and when the others do."""
    name = blackjack_name(rules)
    return f"Before the dealer checks for {name}", f"Once the dealer has no {name}"


def exception_in_words(hand: ExceptionalHand) -> str:
    against = f" against {hand.shown}" if hand.shown else ""
    return f"{holding(hand)}{against}: {play_after(hand.action, hand.doubles)}"


def holding(hand: ExceptionalHand) -> str:
    """Such as "T 2" or "free doubled 6 4 2"."""
    doubled = {0: "", 1: "doubled"}.get(hand.doubles, "redoubled")
    return " ".join(filter(None, ["free" if hand.free else "", doubled, hand.cards]))


def rule_changes(rules: Rules, other: Rules) -> list[tuple[str, str]]:
    """Each rule that differs, as it is in the one game and in the other."""
    return [
        (in_words(name, getattr(rules, name)), in_words(name, getattr(other, name)))
        for name in FIELDS
        if getattr(rules, name) != getattr(other, name)
        and (applies(name, rules) or applies(name, other))
    ]
