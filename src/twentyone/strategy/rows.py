"""The rows of a chart, and which one a hand plays by.

An ordinary row is a total or a pair. An extra row narrows one to the hands that some games treat
apart: those of so many cards, draws to a bonus, doubled hands and free hands.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations
from typing import Literal, NamedTuple, get_args

from twentyone.game.cards import ACE, SPADES, TEN, UPCARDS, symbol
from twentyone.game.hand import TWENTY_ONE, Hand, is_soft, total
from twentyone.game.payout import BONUS_HANDS, Played, suit_matters
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown

Kind = Literal["hard", "soft", "pair"]
Suit = Literal["", "suited", "spades"]
ExtraKind = Literal["", "cards", "draws", "doubled"]

MOST_CARDS = 6
"""The row for this many cards covers longer hands too: one more card earns the top bonus."""
_DOUBLED = ("", "doubled", "redoubled")

DRAWS = tuple(sorted({two for cards in BONUS_HANDS for two in combinations(cards, 2)}))
"""The two-card hands that are one card short of a bonus, lower card first."""


class Row(NamedTuple):
    """A chart's row. `number` is the total, or for a pair the value of one card (ace 1)."""

    kind: Kind
    number: int
    cards: int = 0
    """From 3 to `MOST_CARDS`, or 0 for any number."""
    draw: tuple[int, ...] = ()
    """One of `DRAWS`."""
    suit: Suit = ""
    free: bool = False
    """The house has put up some or all of the stake."""
    doubles: int = 0
    """2 stands for two or more."""

    @property
    def ordinary(self) -> "Row":
        return Row(self.kind, self.number)

    @property
    def section(self) -> ExtraKind:
        if self.doubles:
            return "doubled"
        return "draws" if self.draw or self.suit else "cards" if self.cards else ""

    @cache  # noqa: B019  # There are few rows, and they live for ever.
    def broader(self) -> "tuple[Row, ...]":
        """This row, and then those that stand in for it where a chart leaves it out."""
        rows = [self]
        if self.doubles:
            rows += [self._replace(cards=0)]
            rows += [row._replace(doubles=1) for row in rows]
        else:
            rows += [self._replace(suit="suited")] if self.suit else []
            rows += [self._replace(suit=""), self.ordinary._replace(free=self.free)]
        return tuple(dict.fromkeys([*rows, *(row._replace(free=False) for row in rows)]))

    def __str__(self) -> str:
        more = "+" if self.cards == MOST_CARDS else ""
        words = [
            "free" if self.free else "",
            _DOUBLED[self.doubles],
            self.kind,
            symbol(self.number) if self.kind == "pair" else str(self.number),
            f"with {self.cards}{more} cards" if self.cards else "",
            "as " + "-".join(map(symbol, self.draw)) if self.draw else "",
            self.suit,
        ]
        return " ".join(filter(None, words))


RowAndUp = tuple[Row, Shown]
"""A cell of a chart: a row and a column."""


ROWS = (
    *(Row("hard", points) for points in range(5, TWENTY_ONE + 1)),
    *(Row("soft", points) for points in range(13, TWENTY_ONE + 1)),
    *(Row("pair", value) for value in UPCARDS),
)
"""The rows that every chart has."""

LOW_ROWS = (Row("hard", 4), Row("soft", 12))
"""2 2 and A A where they cannot be split. They hit, unless a chart has these rows too."""

ALL_ROWS = tuple(row for kind in get_args(Kind) for row in (*LOW_ROWS, *ROWS) if row.kind == kind)
"""`ROWS` and `LOW_ROWS`, in the order that they are written."""


def _real_rows() -> Iterator[Row]:
    totals = [row for row in ALL_ROWS if row.kind != "pair"]
    by_cards = [row._replace(cards=cards) for row in totals for cards in range(3, MOST_CARDS + 1)]
    yield from ALL_ROWS
    yield from by_cards
    for draw in DRAWS:
        yield from (Row("hard", sum(draw), draw=draw, suit=suit) for suit in get_args(Suit))
    for low, high in DRAWS:
        yield from (Row("pair", low, suit=suit) for suit in get_args(Suit) if suit and low == high)
    for doubles in (1, 2):
        yield from (row._replace(doubles=doubles) for row in totals)
        yield from (row._replace(doubles=doubles) for row in by_cards)


ROW_NAMED = {
    str(row): row
    for free in (False, True)
    for row in (real._replace(free=free) for real in _real_rows())
}
"""Every row that a chart can have, in the order that they are written."""


def as_played(hand: Hand | Played) -> Played:
    """A bare hand is undoubled, in mixed suits, and staked with the player's own money."""
    return hand if isinstance(hand, Played) else Played(hand)


def most_cards(row: Row) -> int:
    """The longest hand is all aces, or all 2s for a hard total under 12, which has no ace."""
    if row.kind == "soft":
        return row.number - TEN
    return row.number // 2 if row.number <= TEN + ACE else row.number


def total_row(hand: Hand, rules: Rules) -> Row:
    """The ordinary row for the hand's total."""
    return Row("soft" if is_soft(hand, rules) else "hard", total(hand, rules))


def unsplit_row(pair: Row, rules: Rules) -> Row:
    """The row that a pair plays by where it is not split."""
    row = row_for(Hand((pair.number, pair.number)), frozenset(), rules)
    return row._replace(suit=pair.suit, free=pair.free)


@lru_cache(maxsize=2**14)  # Tables ask about the same hands for each upcard.
def finest_row(hand: Hand | Played, legal: frozenset[Action], rules: Rules) -> Row:
    """The narrowest row that a chart could have for the hand. A pair's is only for splitting."""
    played = as_played(hand)
    values, free = played.hand.values, played.free > 0
    row = Row("pair", values[0]) if Action.SPLIT in legal else total_row(played.hand, rules)
    kind, number = row.kind, row.number
    if played.doubles:
        cards = min(len(values), MOST_CARDS) if rules.hit_after_double else 0
        return Row(kind, number, cards, free=free, doubles=min(played.doubles, len(_DOUBLED) - 1))
    if len(values) > 2:
        return Row(kind, number, min(len(values), MOST_CARDS), free=free)
    if (draw := tuple(sorted(values))) not in DRAWS:
        return Row(kind, number, free=free)
    suit: Suit = ""
    if played.suit and suit_matters(played.hand, rules):
        suit = "spades" if played.suit == SPADES else "suited"
    return Row(kind, number, 0, () if kind == "pair" else draw, suit, free)


def row_for(hand: Hand | Played, legal: frozenset[Action], rules: Rules) -> Row:
    """The narrowest row for the hand that these rules give a reason to tell apart."""
    row = finest_row(hand, legal, rules)
    if (row.cards and not counts_cards(rules)) or (row.draw and not rules.three_card_bonuses):
        return Row(row.kind, row.number, free=row.free, doubles=row.doubles)
    return row


def counts_cards(rules: Rules) -> bool:
    """Whether basic strategy goes by the number of cards, as well as by their total."""
    return rules.long_21_bonuses or rules.double_any_cards or rules.five_card_trick
