"""Count systems, and the running and true count that they give."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, get_args

from twentyone.game.cards import (
    ACE,
    DECK,
    ONE_DECK,
    UPCARDS,
    VALUES,
    Composition,
    shoe_without,
    symbol,
)
from twentyone.strategy.files.count_tags import names_cards, read_tags
from twentyone.text.errors import InputError, either, one_of, quoted, suggestion
from twentyone.text.numbers import number

DeckRounding = Literal["exact", "half", "whole"]
CountRounding = Literal["floor", "truncate", "round"]

MAX_TAG = 20
TAG_STEPS = 1000
"""Tags are whole numbers of a fraction that is no finer than one in this many."""

SYSTEMS = {
    "hi-lo": "1 1 1 1 1 0 0 0 -1 -1",
    "ko": "1 1 1 1 1 1 0 0 -1 -1",
    "hi-opt-1": "0 1 1 1 1 0 0 0 -1 0",
    "hi-opt-2": "1 1 2 2 1 1 0 0 -2 0",
    "omega-2": "1 1 2 2 2 1 0 -1 -2 0",
    "zen": "1 1 2 2 2 1 0 0 -2 -1",
    "halves": "0.5 1 1 1.5 1 0.5 0 -0.5 -1 -1",
}
_OTHER_NAMES = {
    "highlow": "hi-lo",
    "hilow": "hi-lo",
    "knockout": "ko",
    "hiopti": "hi-opt-1",
    "hioptii": "hi-opt-2",
    "omegaii": "omega-2",
    "wonghalves": "halves",
}


@dataclass(frozen=True)
class Count:
    """A count: tags for 2 to 9, T and A, and how its user turns them into a true count."""

    tags: tuple[Fraction, ...]
    deck_rounding: DeckRounding = "exact"
    count_rounding: CountRounding = "floor"

    def __post_init__(self) -> None:
        if len(self.tags) != len(UPCARDS):
            raise InputError(f"a count needs ten tags, for 2 to 9, T and A, not {len(self.tags)}")
        tags = tuple(map(_tag, UPCARDS, self.tags))
        object.__setattr__(self, "tags", tags)
        for name, words in (("deck_rounding", DeckRounding), ("count_rounding", CountRounding)):
            object.__setattr__(self, name, one_of(name, getattr(self, name), get_args(words)))
        if len(set(tags)) == 1:
            raise InputError("a count whose tags are all the same tells nothing about the shoe")
        if self.scale > TAG_STEPS:
            raise InputError("the tags are too fine: give each at most three decimal places")

    @property
    def name(self) -> str:
        """The system's name if it has one, else its tags; `read_count` takes either."""
        names = (name for name, tags in SYSTEMS.items() if _read_tags(tags) == self.tags)
        return next(names, ",".join(map(str, self.tags)))

    @property
    def scale(self) -> int:
        """What the tags are multiplied by to make them all whole."""
        return math.lcm(*(tag.denominator for tag in self.tags))

    @cached_property
    def balanced(self) -> bool:
        return self.sum_of(ONE_DECK) == 0

    def tag(self, value: int) -> Fraction:
        return self.tags[UPCARDS.index(value)]

    def sum_of(self, cards: Composition) -> Fraction:
        return sum((self.tag(value) * cards[value - ACE] for value in VALUES), Fraction(0))

    def start(self, decks: int) -> Fraction:
        """The running count of a new shoe: 0 if balanced, and 4 - 4 x decks for KO."""
        return -self.sum_of(ONE_DECK) * (decks - 1)

    def running(self, unseen: Composition, decks: int) -> Fraction:
        return self.start(decks) + self.sum_of(shoe_without(decks)) - self.sum_of(unseen)

    def divisor(self, unseen_cards: int) -> Fraction:
        """The unseen decks as this counter judges them, never 0. An unbalanced count has 1."""
        if not self.balanced:
            return Fraction(1)
        step = {"exact": 1, "half": len(DECK) // 2, "whole": len(DECK)}[self.deck_rounding]
        return Fraction(max(1, (unseen_cards + step // 2) // step) * step, len(DECK))

    def true(self, running: Fraction | int, unseen_cards: int) -> int:
        """The count that bets and indices go by: the running count itself if unbalanced."""
        exact = running / self.divisor(unseen_cards)
        if self.count_rounding == "floor":
            return math.floor(exact)
        size = abs(exact) + (Fraction(1, 2) if self.count_rounding == "round" else 0)
        return math.floor(size) if exact >= 0 else -math.floor(size)

    def of(self, unseen: Composition, decks: int) -> int:
        """The count that bets and indices go by, when these cards are unseen."""
        return self.true(self.running(unseen, decks), sum(unseen))

    def __str__(self) -> str:
        return self.name


CountLike = Count | str | Iterable[object]


def read_count(
    source: CountLike,
    deck_rounding: str | None = None,
    count_rounding: str | None = None,
) -> Count:
    """A count from a system's name, ten tags for 2 to 9, T and A, or pairs like `5=1 A=-1`."""
    count = source if isinstance(source, Count) else Count(_read_tags(_tags_text(source)))
    return Count(
        count.tags,
        deck_rounding or count.deck_rounding,  # type: ignore[arg-type]  # Count checks them.
        count_rounding or count.count_rounding,  # type: ignore[arg-type]
    )


def _tags_text(source: object) -> str:
    if isinstance(source, Mapping):
        return " ".join(f"{'A' if card == ACE else card}={tag}" for card, tag in source.items())
    if isinstance(source, Iterable) and not isinstance(source, str):
        return " ".join(map(str, source))
    text = str(source).strip()
    key = re.sub(r"[\s_-]", "", text.lower())
    names = {name.replace("-", ""): name for name in SYSTEMS} | _OTHER_NAMES
    if key in names:
        return SYSTEMS[names[key]]
    if text[:2].isalpha() or not text:
        raise InputError(
            f"count must be {either([*SYSTEMS, 'ten tags'])}, not {quoted(text)}"
            + suggestion(text, SYSTEMS)
        )
    return text


def _read_tags(text: str) -> tuple[Fraction, ...]:
    tags = read_tags(text)
    if not names_cards(text) and len(tags) == len(UPCARDS) and _looks_ace_first(tags):
        raise InputError(
            "these tags look as if the ace comes first: give them in the order 2 to 9, T, A, "
            "or name the cards, as in 'A=-1 2=1 ...'"
        )
    return tags


def _looks_ace_first(tags: tuple[Fraction, ...]) -> bool:
    ace_first = sum(tag * cards for tag, cards in zip(tags, ONE_DECK, strict=True))
    is_known = tags[1:] + tags[:1] in {tuple(map(Fraction, t.split())) for t in SYSTEMS.values()}
    return is_known or (ace_first == 0 and tags[-1] < tags[-2] and tags[0] < 0)


def _tag(value: int, tag: object) -> Fraction:
    amount = number(f"the tag for {symbol(value)}", tag)
    if abs(amount) > MAX_TAG:
        raise InputError(f"the tag for {symbol(value)} must be within ±{MAX_TAG}, not {tag}")
    return amount
