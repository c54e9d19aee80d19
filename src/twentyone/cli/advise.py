"""`twentyone advise`."""

from typing import Annotated

from cyclopts import Parameter

from twentyone.api import advise as library
from twentyone.cli.options import NO_FLAGS, JsonFlag, RuleFlags
from twentyone.cli.output import show_report
from twentyone.study.typed_hand import hand_and_shown
from twentyone.words.advice_report import advice_report


def advise(
    *cards: str,
    seen: str = "",
    after_split: Annotated[bool, Parameter(negative=())] = False,
    hands: str | None = None,
    doubles: str = "0",
    free: Annotated[bool, Parameter(negative=())] = False,
    switched: Annotated[bool, Parameter(negative=())] = False,
    json: JsonFlag = False,
    flags: RuleFlags = NO_FLAGS,
) -> None:
    """Give the best play for a hand, and the exact EV of each.

    Example: twentyone advise "T 6" T --seen "5 5 4" --rules "2D H17"

    Parameters
    ----------
    cards
        Your hand, and then the dealer's upcard: T 6 v 9, 16 9, soft 18 vs A, 8s 10 or 6h 7h 5.
        Where the dealer shows two cards, T8 v T9. Where none, the hand alone.
        In Switch, both hands: T5 6T v 7.
    seen
        Other cards that are out of the shoe.
    after_split
        The hand comes from a split, and begins with the card that was split.
    hands
        How many hands you now have, if you have split more than once.
    doubles
        How many times the hand has doubled. Give its cards as they came.
    free
        The hand comes from a free split, so the house put up its stake.
    switched
        The hand comes from a switch, so an ace and a ten-value are an ordinary 21.
    """
    rules = flags.read()
    hand, up = hand_and_shown(rules, *cards)
    advice = library.advise(
        rules,
        hand,
        up,
        seen,
        after_split,
        hands=hands,
        doubles=doubles,
        free=free,
        switched=switched,
    )
    show_report(advice, advice_report, json=json)
