"""Every way that a tiny shoe can fall, played out by the referee, in exact fractions."""

from collections import Counter
from fractions import Fraction

from twentyone import EmptyShoeError, Round, Shoe
from twentyone.game.cards import VALUES, shoe_without
from twentyone.strategy.player import answer
from twentyone.strategy.switching import NEVER


class RanOutError(Exception):
    pass


def seen_leaving(cards, decks):
    """The cards to take out of a full shoe so that only `cards` are left."""
    left = shoe_without(decks, cards)
    return [value for value, count in zip(VALUES, left, strict=True) for _ in range(count)]


def every_round(rules, cards, choose, first=(), switching=NEVER):
    """Each finished round with its chance, given that the shoe `cards` begins with `first`."""
    waiting = [(tuple(first), Fraction(1))]
    while waiting:
        dealt, chance = waiting.pop()
        try:
            game = Round(rules, Shoe.stacked(dealt))
            while not game.over:
                view = game.view
                game.act(answer(view, choose, switch=switching.wanted(view)))
        except EmptyShoeError:
            left = Counter(cards) - Counter(dealt)
            if not left:
                raise RanOutError(dealt) from None
            waiting += [
                ((*dealt, value), chance * count / left.total()) for value, count in left.items()
            ]
        else:
            yield game, chance


def referee_ev(rules, cards, choose, switching=NEVER):
    rounds = every_round(rules, cards, choose, (), switching)
    return sum(game.net * chance for game, chance in rounds) / rules.first_hands
