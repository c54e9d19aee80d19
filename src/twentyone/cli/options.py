"""The flags that commands share."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from twentyone.game.rules import SWITCHES, Rules
from twentyone.game.rules_file import read_rules
from twentyone.game.shorthand import TRUTHS

RULES_GROUP = Group("Rules", sort_key=9)

Json = Annotated[bool, Parameter(negative=(), help="Print one JSON object and nothing else.")]
Signed = Annotated[str | None, Parameter(allow_leading_hyphen=True)]
"""A text that may begin with a minus sign, such as a ramp."""


@Parameter(name="*", group=RULES_GROUP)
@dataclass(frozen=True, kw_only=True)
class RuleFlags:
    """The rules in force.

    Parameters
    ----------
    rules
        A preset, a TOML file, or shorthand such as "6D H17 DAS LS 6:5". The flags below change it.
    decks
        1 to 12, or infinite.
    dealer_hits_soft_17
        The dealer draws to a soft 17.
    blackjack_pays
        3:2, 6:5 or any a:b; none makes a two-card 21 an ordinary 21.
    double_on
        any, 9-11, 10-11 or none.
    double_after_split
        A split hand may double.
    max_hands
        The most hands that splits may make: 1 to 4.
    resplit_aces
        Aces may be split again.
    hit_split_aces
        A split ace may hit and double.
    surrender
        none, late, early or early-10.
    hole_card
        peek, none (European) or none-obo (a blackjack takes the original bet only).
    insurance
        Insurance is offered against an ace.
    charlie
        A hand of this many cards wins: 3 to 10, or none.
    penetration
        The share dealt before a shuffle: 0 to 0.95, or decks as in 4.5/6.
    ties
        push or dealer.
    ace
        1-or-11 or 11.
    max_cards
        Both sides stand at this many cards: 2 to 11, or none.
    """

    rules: str | None = None
    decks: str | None = None
    dealer_hits_soft_17: bool | None = None
    blackjack_pays: str | None = None
    double_on: str | None = None
    double_after_split: bool | None = None
    max_hands: str | None = None
    resplit_aces: bool | None = None
    hit_split_aces: bool | None = None
    surrender: str | None = None
    hole_card: str | None = None
    insurance: bool | None = None
    charlie: str | None = None
    penetration: str | None = None
    ties: str | None = None
    ace: str | None = None
    max_cards: str | None = None

    def read(self) -> Rules:
        given = {name: value for name, value in asdict(self).items() if value is not None}
        return read_rules(given.pop("rules", None), **given)


NO_FLAGS = RuleFlags()


def joined(arguments: Sequence[str]) -> list[str]:
    """Lets a yes-or-no rule take its value as the others do: Cyclopts wants `--insurance=no`."""
    flags, words = {f"--{name.replace('_', '-')}" for name in SWITCHES}, list[str]()
    for word in arguments:
        if words and words[-1] in flags and word.lower() in TRUTHS:
            words[-1] += f"={TRUTHS[word.lower()]}"
        else:
            words.append(word)
    return words
