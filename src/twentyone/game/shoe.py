"""Where the cards come from."""

import random
from collections import Counter, deque
from collections.abc import Iterable
from numbers import Integral

from twentyone.game.cards import (
    ACE,
    VALUES,
    Card,
    Cards,
    Composition,
    composition,
    parse_cards,
)
from twentyone.game.errors import EmptyShoeError
from twentyone.game.rules import Rules
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.text.errors import InputError, quoted

_NO_STOCK = Rules(decks="infinite")


class Shoe:
    """The decks that `rules` call for, dealt at random and shuffled when the rules say so.

    `dealt` are cards already out since the last shuffle, and `on_top` are the next to come.
    `shuffles` counts the times that cards have gone back in.
    """

    def __init__(
        self,
        rules: RulesLike = None,
        seed: int | None = None,
        *,
        dealt: Cards = (),
        on_top: Cards = (),
    ) -> None:
        self.rules = read_rules(rules)
        self.shuffles = 0
        if not isinstance(seed, Integral | float | str | bytes | None):
            raise InputError(f"`seed` must be a whole number, not {quoted(seed)}")
        self._random = random.Random(int(seed) if isinstance(seed, Integral) else seed)
        self._on_top = deque(parse_cards(on_top))
        _require_in_deck(self._on_top, self.rules)
        self._only_on_top = False
        self._ran_dry = False
        self._discards: list[Card] = []
        self._on_table: list[Card] = []
        self._stock: list[Card] = []
        self._counts = [0] * len(VALUES)
        if self.rules.decks != "infinite":
            self._stock = list(self.rules.deck) * self.rules.decks
            self._counts = list(self.rules.shoe_without())
            self._discards = [self._take(card) for card in held_cards(dealt, self.rules)]

    @classmethod
    def stacked(cls, cards: Cards) -> "Shoe":
        """A shoe of just these cards in this order, which is never shuffled."""
        shoe = cls(_NO_STOCK, on_top=cards)
        shoe._only_on_top = True
        return shoe

    @property
    def dealt(self) -> tuple[Card, ...]:
        """The cards out of the shoe since the last shuffle, a face-down one included."""
        return (*self._discards, *self._on_table)

    @property
    def remaining(self) -> Composition | None:
        """How many cards of each value are in the shoe, aces first; `None` if it is infinite."""
        if self._only_on_top:
            return composition(card.value for card in self._on_top)
        return None if self.rules.decks == "infinite" else tuple(self._counts)

    @property
    def remaining_cards(self) -> Counter[Card] | None:
        """The same, card by card."""
        if self._only_on_top:
            return Counter(sorted(self._on_top))
        return None if self.rules.decks == "infinite" else Counter(sorted(self._stock))

    def require_fit(self, rules: Rules) -> None:
        """Refuses rules that call for other cards than this shoe's, or for another cut."""
        if self._only_on_top:
            _require_in_deck(self._on_top, rules)
        elif (
            rules.cut != self.rules.cut
            or rules.decks != self.rules.decks
            or (rules.deck is not self.rules.deck)
        ):
            raise InputError(
                f"the shoe was made for {self.rules}, and the round is played under {rules}: "
                "give both the same rules"
            )

    def prepare(self) -> bool:
        """Clears the table, and shuffles if the cut card is out. Says whether it shuffled.

        Every `Round` does this itself. Call it first to see the shoe that a bet is made on.
        """
        self._discards += self._on_table
        self._on_table = []
        if self.rules.decks == "infinite":
            self._discards = []
        if self._discards and (self._ran_dry or len(self._discards) >= self.rules.cut):
            self.shuffle()
            return True
        return False

    def shuffle(self) -> None:
        """Puts every card back. Only for use between rounds."""
        self._discards += self._on_table
        self._on_table = []
        self._restock()
        self._ran_dry = False

    def draw(self) -> Card:
        """The next card. An empty shoe goes on with its discards, shuffled."""
        if self._only_on_top and not self._on_top:
            raise EmptyShoeError("the stacked shoe has run out of cards")
        if self.rules.decks == "infinite":
            return self._on_top.popleft() if self._on_top else self._random.choice(self.rules.deck)
        if not self._stock:
            if not self._discards:
                raise EmptyShoeError("every card of the shoe is on the table")
            self._restock()
            self._ran_dry = True
        if self._on_top:
            card = self._take(self._on_top.popleft())
        else:
            card = self._take_at(self._random.randrange(len(self._stock)))
        self._on_table.append(card)
        return card

    def _restock(self) -> None:
        for card in self._discards:
            self._counts[card.value - ACE] += 1
        self._stock += self._discards
        self._discards = []
        self.shuffles += 1

    def _take(self, wanted: Card) -> Card:
        """Takes out that very card, or failing that one of its rank or its value."""
        places = [place for place, card in enumerate(self._stock) if card.value == wanted.value]
        if not places:
            raise InputError(f"the shoe holds no more cards like {wanted}")
        stock = self._stock
        return self._take_at(
            max(places, key=lambda at: (stock[at] == wanted, stock[at].rank == wanted.rank))
        )

    def _take_at(self, place: int) -> Card:
        self._stock[place], self._stock[-1] = self._stock[-1], self._stock[place]
        card = self._stock.pop()
        self._counts[card.value - ACE] -= 1
        return card


def held_cards(cards: Cards, rules: Rules) -> tuple[Card, ...]:
    """Reads cards that are out of one shoe, and refuses any that it could not have held.

    A `T` with no suit is any ten-value card.
    """
    out = parse_cards(cards)
    _require_in_deck(out, rules)
    if rules.decks != "infinite":
        rules.shoe_without(card.value for card in out)
        for card, taken in Counter(card for card in out if card.suit).items():
            if taken > rules.decks:
                raise InputError(f"the shoe holds only {rules.decks} of the {card}, not {taken}")
    return out


def seen_cards(cards: Cards | None, rules: Rules) -> tuple[Card, ...]:
    """The same for cards that change the odds, as none can in an infinite deck."""
    if out := held_cards(() if cards is None else cards, rules):
        rules.finite_decks("a list of seen cards")
    return out


def _require_in_deck(cards: Iterable[Card], rules: Rules) -> None:
    for card in dict.fromkeys(cards):
        if card.suit and card not in rules.deck:
            raise InputError(
                f"the shoe holds no {card}: a Spanish deck's ten-value cards are J, Q and K"
            )
