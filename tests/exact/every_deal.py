"""Every way that a tiny shoe can fall, played out by the referee, in exact fractions."""

from collections import Counter
from fractions import Fraction

from twentyone import EmptyShoeError, Round, Shoe
from twentyone.game.cards import VALUES, parse_cards, shoe_without
from twentyone.strategy.player import answer
from twentyone.strategy.switching import NEVER


class RanOutError(Exception):
    pass


def seen_leaving(cards, decks):
    """The cards to take out of a full shoe so that only `cards` are left."""
    left = shoe_without(decks, cards)
    return [value for value, count in zip(VALUES, left, strict=True) for _ in range(count)]


def every_round(rules, cards, choose, first=(), switching=NEVER):
    """Each finished round with its chance, given that the shoe `cards` begins with `first`.

    A round is played with the rest of the shoe in any order. Each other card that it could have
    drawn then begins a round of its own.
    """
    stock, waiting = Counter(parse_cards(cards)), [(parse_cards(first), Fraction(1))]
    while waiting:
        dealt, chance = waiting.pop()
        left = stock - Counter(dealt)
        rest = tuple(left.elements())
        shoe = Shoe.stacked(dealt + rest)
        try:
            game = Round(rules, shoe)
            while not game.over:
                view = game.view
                game.act(answer(view, choose, switch=switching.wanted(view)))
        except EmptyShoeError:
            raise RanOutError(dealt + rest) from None
        for card in rest[: max(0, len(rest) - sum(shoe.remaining))]:
            each = chance / left.total()
            waiting += [((*dealt, one), each * n) for one, n in left.items() if n and one != card]
            dealt, chance = (*dealt, card), each * left[card]
            left[card] -= 1
        yield game, chance


def referee_ev(rules, cards, choose, switching=NEVER):
    rounds = every_round(rules, cards, choose, (), switching)
    return sum(game.net * chance for game, chance in rounds) / rules.first_hands
