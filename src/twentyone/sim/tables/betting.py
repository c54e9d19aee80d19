"""The tables by which the kernel counts, comes and goes, and bets."""

from fractions import Fraction
from itertools import pairwise

import numpy as np

from twentyone.game.cards import Card
from twentyone.risk.setup import Setup
from twentyone.sim.kernel import layout
from twentyone.sim.kernel.layout import Struct
from twentyone.strategy.cover import Cover
from twentyone.strategy.wonging import Wonging
from twentyone.text.errors import InputError

# A true count is a fraction whose denominator is under two million, so this is too little to carry
# one across a whole number, and far more than rounding can take from one that is whole.
_HAIR = 2e-7
_NUDGES = {
    "floor": (_HAIR, _HAIR),
    "truncate": (_HAIR, 1 - _HAIR),
    "round": (0.5 + _HAIR, 0.5 - _HAIR),
}


def fill_count(game: Struct, setup: Setup, cards: list[Card]) -> None:
    count = setup.count
    if count is None:
        return
    decks, scale = setup.rules.finite_decks("counting"), count.scale
    tags = [int(count.card_tag(card) * scale) for card in cards]
    changes = [(at, b - a) for at, (a, b) in enumerate(pairwise(tags), start=1) if a != b]
    game["counting"] = True
    game["tag"][: len(tags)] = tags
    game["tag_changes"], game["tag_change"][: len(changes)] = len(changes), changes
    game["first_running"] = count.start(decks) * scale
    one = Fraction(2**layout.POINT_BITS)
    point, unseen = one / scale, range(2 * game["pack_size"] + 1)
    game["per_point"][: len(unseen)] = [round(point / count.divisor(n)) for n in unseen]
    game["nudge"] = [int(one * nudge) for nudge in _NUDGES[count.count_rounding]]
    game["ace_points"] = count.ace_points * scale
    game["usual_aces"] = round(one * count.ace_points * count.deck[0])
    game["misses"] = min(round(setup.count_errors * 2**16), 2**16 - 1)


def fill_bets(game: Struct, setup: Setup) -> None:
    """The keys are the counts while seated, then any while watching, then the one that leaves."""
    counts, size = setup.counts, len(setup.counts)
    game["lowest_count"], game["counts"] = counts.start, size
    game["leave"] = leave = size * (1 + (setup.wonging.enter_at is not None))
    game["wongs"] = setup.wonging != Wonging()
    game["first_key"] = leave if setup.count else 0
    game["seating"][size : leave + 1] = size
    for row, seated in enumerate((True, False)):
        for place, count in enumerate(counts):
            keys = {"play": place, "watch": size + place, "leave": leave}
            game["keys"][row * size + place] = keys[setup.wonging.next(seated, count)]
    spots = [setup.seats(count) for count in counts]
    game["spots"][: 2 * size] = spots * 2
    game["fewest_spots"], game["most_spots"] = min(spots), max(spots)
    if setup.minds_money:  # There may be too little left for them all.
        game["fewest_spots"] = setup.rules.first_hands
    if setup.cover and setup.count:
        _fill_cover(game, setup.cover, [setup.ramp.bet(count) for count in counts])


def _fill_cover(game: Struct, cover: Cover, ramp: list[Fraction]) -> None:
    """Numbers every bet that cover can lead to. The first is none."""
    wanted = sorted({Fraction(0), *ramp})
    bets, numbers = [Fraction(0)], {Fraction(0): 0}
    for last, amount in enumerate(bets):  # The list grows as it is read.
        if len(bets) > layout.MAX_BETS or len(wanted) > layout.MAX_WANTED:
            raise InputError("with cover, this ramp makes too many bets: give it fewer steps")
        for fared, net in enumerate((-1, 0, 1)):
            for place, ramp_bet in enumerate(wanted):
                bet = cover.allowed_bet(ramp_bet, amount, net)
                if numbers.setdefault(bet, len(bets)) == len(bets):
                    bets.append(bet)
                game["next_bet"][last, fared, place] = numbers[bet]
    game["covering"] = True
    game["wanted"][: len(ramp)] = [wanted.index(bet) for bet in ramp]
    game["units"][: len(bets)] = np.array(bets, float)
