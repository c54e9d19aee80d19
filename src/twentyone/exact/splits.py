"""A split and its resplits, as a weighted sum of single hands.

Play is fixed, so the cards that one hand draws do not change what another is worth on average.
All that matters is which second cards were pair cards, since those decide the number of hands.
Write x for "a pair card is drawn and is gone". Any other card is then 1 - x, where 1 is a card
that nobody looks at, which changes nothing. So each way that the second cards can fall is a
polynomial in x, whose x^k stands for the chance of k pair cards in a row, times the worth of a
hand dealt from the shoe without them.

Hands are told apart by their *origin*: 0 and 1 begin with the pair's own cards, and 2 is any later
one. The first may have another stake than the rest, and only the pair's own suits are known.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import comb

import numpy as np

from twentyone.exact.dealing import Dealing
from twentyone.exact.hands import NUMBER, number_of
from twentyone.exact.kernel import BEST_EV
from twentyone.exact.ladder import BITS, PLACES, Ladder
from twentyone.exact.plans import PlayPlan
from twentyone.exact.suits import Suiting, after_splitting
from twentyone.game.cards import ACE
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import Action, can_split
from twentyone.game.rules import Rules
from twentyone.risk.tally import Floats

_ORIGINS = (0, 1, 2)


@lru_cache(maxsize=1024)
def most_hands(value: int, rules: Rules, hands: int = 1) -> int:
    """How many hands can come of splitting a pair that is one of `hands`."""
    made = 2
    while can_split(Hand((value, value), from_split=True), rules, hands + made - 1):
        made += 1
    return made


@cache
def split_weights(most: int, origins: tuple[int, ...] = _ORIGINS) -> tuple[Floats, Floats]:
    """The weights of two EVs of one split hand, by the number of pair cards in the other hands.

    The first is that of the hand whatever its second card. The second is the part of that EV
    which comes from drawing a pair card, and playing the pair without splitting it.
    """
    weights = np.zeros((2, 2 * most - 2))

    def add(pairs: int, others: int, paired: int) -> None:
        for more in range(others + 1):
            term = (-1) ** more * comb(others, more)
            weights[:, 1 + pairs + more] += term, term * paired

    for hands, others in _second_cards(most):
        for place, origin in enumerate(hands):
            if origin in origins:
                # The first hands are known not to have drawn a pair card. The rest take any.
                unpaired = place < others
                add(len(hands) - 2, others - unpaired, -unpaired)
    return weights[0], weights[1]


def _second_cards(
    most: int, hands: tuple[int, ...] = (0, 1), others: int = 0
) -> Iterator[tuple[tuple[int, ...], int]]:
    """For each order of pair cards and others, up to where no hand can be split again: the hands'
    origins in the order of play, and the number of other cards."""
    if len(hands) in (most, others):
        yield hands, others
    else:
        yield from _second_cards(most, (*hands[: others + 1], 2, *hands[others + 1 :]), others)
        yield from _second_cards(most, hands, others + 1)


class Split:
    """The split of one pair, which is one of `hands`, played by a plan."""

    def __init__(self, dealing: Dealing, plan: PlayPlan, pair: Played, hands: int) -> None:
        self._dealing, self._plan = dealing, plan
        pair_card = self._pair_card = pair.hand.values[0]
        most = self._most = most_hands(pair_card, dealing.rules, hands)
        # The weights count the other half of the pair as still to be drawn, but that is given.
        self._given = dealing.draw_chance(pair_card, (pair_card,))
        first, rest, gap = dealing.tables.after_splitting(pair)
        self._ladders = first, rest, rest
        self._ev = gap * dealing.blackjack_chance(pair.hand.values)
        groups = {first: _ORIGINS} if first is rest else {first: (0,), rest: (1, 2)}
        for ladder, origins in groups.items():
            plays, (whole, paired) = (
                plan.after_splitting(ladder, pair_card),
                split_weights(most, origins),
            )
            alone = dealing.weighted(ladder, plays, NUMBER[pair_card,], pair_card, whole)
            self._ev += alone[BEST_EV] / self._given
            if most > 2:
                self._ev += dealing.weighted(
                    ladder, plays, NUMBER[pair_card, pair_card], pair_card, paired
                )[BEST_EV]
        self._draws = sorted(two[1] for two in dealing.tables.third_card if two[0] == pair_card)
        self._gains: dict[tuple[int, int], dict[str, tuple[float, float]]] = {}

    @property
    def depends_on_suits(self) -> bool:
        return bool(self._draws)

    def ev(self, pair: Suiting = ()) -> float:
        """The EV of all its hands: that for mixed suits, plus what each suited draw adds."""
        ev, dealing = self._ev, self._dealing
        for drawn in self._draws:
            cards = (self._pair_card, drawn, dealing.tables.third_card[self._pair_card, drawn])
            for origin in _ORIGINS[: self._most]:
                if (drawn, origin) not in self._gains:
                    self._gains[drawn, origin] = self._suit_gains(drawn, origin)
                chances = after_splitting(dealing.suits, cards, pair, origin)
                for suit, (by_play, by_bonus) in self._gains[drawn, origin].items():
                    ev += chances[suit][0] * by_play + chances[suit][1] * by_bonus
        return ev

    def _suit_gains(self, drawn: int, origin: int) -> dict[str, tuple[float, float]]:
        """By suit, what is added where two cards have it, and so play otherwise; and three."""
        dealing, pair_card, ladder = self._dealing, self._pair_card, self._ladders[origin]
        if not (chance := dealing.draw_chance(drawn, (pair_card,))):
            return {}
        whole, paired = split_weights(self._most, (origin,))
        weights = whole * chance / self._given + paired * (drawn == pair_card)
        two, legal = ladder.holding(0, Hand((pair_card, drawn))), self._legal(drawn)
        plays = {
            suit: self._plan.second_play(two._replace(suit=suit), legal)
            for suit in dealing.tables.suits_for(two.hand.values)
        }
        mixed, by_play = plays.pop(""), self._play_evs(ladder, two, set(plays.values()), weights)
        three = two.hand.plus(dealing.tables.third_card[pair_card, drawn])
        odds = dealing.draw_chance(three.values[-1], two.hand.values) * self._odds(three, weights)
        return {
            suit: (
                by_play.get(play, 0) - by_play.get(mixed, 0),
                dealing.suit_gain(two._replace(hand=three, suit=suit), odds) * (play is Action.HIT),
            )
            for suit, play in plays.items()
        }

    def _legal(self, drawn: int) -> frozenset[Action]:
        return self._dealing.tables.split_plays[self._pair_card - ACE][drawn - ACE]

    def _play_evs(
        self, ladder: Ladder, two: Played, suited: set[Action], weights: Floats
    ) -> dict[Action, float]:
        """The weighted EVs of two cards' plays, if their suit can change the play."""
        number = number_of(two.hand.values)
        options = self._plan.after_splitting(ladder, self._pair_card).copy()
        mixed = options[0, number]
        options[0, number] |= sum(BITS[play] for play in suited)
        if options[0, number] == mixed:
            return {}
        figures = self._dealing.weighted(ladder, options, number, self._pair_card, weights)
        return {play: figures[place] for play, place in PLACES.items()}

    def _odds(self, hand: Hand, weights: Floats) -> Floats:
        """The dealer's odds once the hand is out, summed over the weights of more pair cards."""
        dealing, out, in_a_row = self._dealing, hand.values, 1.0
        odds = np.zeros(len(dealing.tables.payouts.finishes.names))
        if min(dealing.left(out)) < 0:
            return odds
        for weight in weights.tolist():
            if weight and in_a_row:
                odds += weight * in_a_row * dealing.odds(out)
            in_a_row *= dealing.draw_chance(self._pair_card, out)
            out = (*out, self._pair_card)
        return odds
