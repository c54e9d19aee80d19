"""The exact chance of each outcome of a side bet, from any shoe. It needs no compiled code.

Cards that the players draw in between make no difference: unseen, they leave every order of the
rest as likely as it was.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from math import fsum, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twentyone.game.cards import ACE, DECK, TEN, VALUES, Card
from twentyone.game.errors import EmptyShoeError
from twentyone.game.hand import Hand, is_blackjack
from twentyone.game.plays import dealer_hits
from twentyone.game.rules import Rules
from twentyone.game.side_bets import NO_CARDS, SideBet
from twentyone.risk.side_deals import DEALT, deal_classes, ways_to_deal
from twentyone.risk.tally import Floats

Outcomes = tuple[str, ...]
"""Those that are paid together: none for a loss."""

_CARDS_OF_VALUE = np.array([[card.value == value for card in DECK] for value in VALUES], float)


class Stock(NamedTuple):
    """How many there are of each card of `DECK`. Drawing takes none from an infinite shoe."""

    cards: Floats
    infinite: bool = False

    def without(self, card: Card) -> "Stock":
        """A card with no suit comes evenly out of all those of its value."""
        share = self.cards * _may_be(card)
        return self._replace(cards=self.cards - share / share.sum())


def _may_be(card: Card) -> Floats:
    """1 for each of `DECK` that it may be."""
    return np.array(
        [held == card if card.suit else held.value == card.value for held in DECK], float
    )


def full_stock(rules: Rules) -> Stock:
    one_deck = np.array([card in rules.deck for card in DECK], float)
    return Stock(one_deck, True) if rules.decks == "infinite" else Stock(one_deck * rules.decks)


class Way(NamedTuple):
    """The values of the cards that settle a bet, in rising order, and what it then comes to."""

    values: tuple[int, ...]
    outcomes: Outcomes
    chance: float


def side_bet_ev(bet: SideBet, rules: Rules, cards_left: Mapping[Card, int] | None = None) -> float:
    """What a stake of 1 wins on average, dealt from `cards_left` or else from a full shoe."""
    if cards_left is None or rules.decks == "infinite":
        return mean_net(bet, chances(bet, rules, full_stock(rules)))
    bet.require_suits(list(cards_left))
    shares = np.array([_may_be(card) / _may_be(card).sum() for card in cards_left])
    stock = Stock(np.array(list(cards_left.values())) @ shares.reshape(-1, len(DECK)))
    return mean_net(bet, chances(bet, rules, stock))


def mean_net(bet: SideBet, by_outcomes: Mapping[Outcomes, float]) -> float:
    return fsum(chance * bet.net(outcomes) for outcomes, chance in by_outcomes.items())


def chances(bet: SideBet, rules: Rules, stock: Stock) -> dict[Outcomes, float]:
    """The chance of each way to be paid, and of `()`. Raises `EmptyShoeError` for a short shoe."""
    found = defaultdict[Outcomes, float](float)
    for way in ways(bet, rules, stock):
        found[way.outcomes] += way.chance
    return dict(found)


def ways(bet: SideBet, rules: Rules, stock: Stock) -> list[Way]:
    """Every way that the bet can be settled. Their chances add up to 1."""
    find = _dealer_ways if bet.kind.looks_at == NO_CARDS else _dealt_ways
    every = find(bet, rules, stock) if stock.cards.sum() > DEALT + 0.5 else ()
    found = [way for way in every if way.chance > 0]
    if abs(fsum(way.chance for way in found) - 1) > 1e-9:
        raise EmptyShoeError(
            f"a shoe of {round(stock.cards.sum())} cards could run out before {bet.name} is settled"
        )
    return found


def _dealer_ways(bet: SideBet, rules: Rules, stock: Stock) -> Iterator[Way]:
    left = (_CARDS_OF_VALUE @ stock.cards).round().tolist()
    size, taken = sum(left), not stock.infinite
    for values, (orders, outcomes) in _dealer_hands(bet.name, rules).items():
        if len(values) <= size or stock.infinite:
            draws = (
                (left[value - ACE] - taken * (place - values.index(value))) / (size - taken * place)
                for place, value in enumerate(values)
            )
            yield Way(values, outcomes, orders * prod(draws))


@lru_cache(maxsize=16)
def _dealer_hands(name: str, rules: Rules) -> dict[tuple[int, ...], tuple[int, Outcomes]]:
    """Each final hand of the dealer's, how many orders of cards lead to it, and its outcomes."""
    drawing, finished = Counter({tuple[int, ...](): 1}), Counter[tuple[int, ...]]()
    while drawing:
        shorter, drawing = drawing, Counter()
        for (values, orders), value in product(shorter.items(), VALUES):
            longer = tuple(sorted((*values, value)))
            (drawing if dealer_hits(Hand(longer), rules) else finished)[longer] += orders
    bet = SideBet(name, ())
    return {hand: (n, bet.outcomes((), Hand(hand), rules)) for hand, n in finished.items()}


def _dealt_ways(bet: SideBet, rules: Rules, stock: Stock) -> Iterator[Way]:
    """The player's two cards and the upcard, and the dealer's second where that could matter."""
    cards, taken = stock.cards, not stock.infinite
    deals = ways_to_deal(cards, stock.infinite)
    deals /= prod(cards.sum() - taken * place for place in range(DEALT))
    codes, meanings = _outcome_codes(bet.name)
    places = np.array([card.value - ACE for card in DECK])
    shape = (len(meanings), *[len(VALUES)] * DEALT)
    slots = np.ravel_multi_index((codes, *np.ix_(places, places, places)), shape)
    by_value = np.bincount(slots.ravel(), deals.ravel(), prod(shape)).reshape(shape)
    left = _CARDS_OF_VALUE @ cards
    for code, *dealt in np.argwhere(by_value > 0).tolist():
        chance, values = float(by_value[code, *dealt]), [place + ACE for place in dealt]
        usual, with_blackjack = meanings[code]
        if usual == with_blackjack:
            yield Way(tuple(sorted(values)), usual, chance)
            continue
        for second in VALUES:
            share = (left[second - ACE] - taken * values.count(second)) / (
                left.sum() - taken * DEALT
            )
            blackjack = is_blackjack(Hand((values[-1], second)), rules)
            outcomes = with_blackjack if blackjack else usual
            yield Way(tuple(sorted([*values, second])), outcomes, chance * float(share))


@cache
def _outcome_codes(name: str) -> tuple[NDArray[np.intp], list[tuple[Outcomes, Outcomes]]]:
    """For each deal, a place in a list of its outcomes without and with blackjack."""
    (codes, deals), bet, rules = deal_classes(name), SideBet(name, ()), Rules()
    return codes, [
        (bet.outcomes(deal, Hand(), rules), bet.outcomes(deal, Hand((ACE, TEN)), rules))
        for deal in deals
    ]
