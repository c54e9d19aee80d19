"""`twentyone advise`."""

from typing import Annotated

from cyclopts import Parameter

from twentyone.api import advise as library
from twentyone.cli.options import NO_FLAGS, Json, RuleFlags
from twentyone.cli.output import show
from twentyone.report.advise import render_advice
from twentyone.text.errors import InputError


def advise(
    *cards: str,
    seen: str = "",
    after_split: Annotated[bool, Parameter(negative=())] = False,
    hands: int | None = None,
    json: Json = False,
    flags: RuleFlags = NO_FLAGS,
) -> None:
    """Give the best play for a hand, and the exact EV of each.

    Example: twentyone advise "T 6" T --seen "5 5 4" --rules "2D H17"

    Parameters
    ----------
    cards
        Your hand, and then the dealer's upcard: A 2 3 4 5 6 7 8 9 T J Q K.
    seen
        Other cards that are out of the shoe.
    after_split
        The hand comes from a split, and begins with the card that was split.
    hands
        How many hands you now have, if you have split more than once.
    """
    if len(cards) < 2:
        raise InputError('give your hand and then the upcard, as in: twentyone advise "T 6" 9')
    hand, up = " ".join(cards[:-1]), cards[-1]
    advice = library.advise(flags.read(), hand, up, seen, after_split, hands=hands)
    show(advice, render_advice, json=json)
