"""Turning a setup into the arrays that the kernel looks things up in."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import lru_cache
from inspect import ismethod
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from twentyone.game import plays
from twentyone.game.cards import ACE, VALUES, Card
from twentyone.game.hand import Hand, is_blackjack
from twentyone.game.payout import INSURANCE_STAKE, Duty
from twentyone.game.rules import Rules
from twentyone.game.shown import ACE_UP, ONE_CARD, Shown
from twentyone.risk.setup import Setup
from twentyone.sim.kernel import layout
from twentyone.sim.kernel.layout import Struct
from twentyone.sim.tables.betting import fill_bets, fill_count
from twentyone.sim.tables.control_variates import build_control_variates
from twentyone.sim.tables.dealer import DealerHands, card_kinds
from twentyone.sim.tables.holdings import Holdings
from twentyone.sim.tables.positions import Positions
from twentyone.sim.tables.side_bets import fill_side_bet
from twentyone.sim.tables.states import ASKS, SPLIT, Machine, Seating
from twentyone.sim.tables.worths import Worths
from twentyone.strategy.indices import Indices
from twentyone.text.errors import InputError

INFINITE_CUT = 256
"""An infinite deck has no shoes, but the kernel plays it in stretches of this many cards."""
_NEVER = np.iinfo(np.int32).max


@dataclass(frozen=True)
class KernelTables:
    """`game` is one `layout.GAME`. The kernel's `rounds.py` and `luck.py` explain the rest."""

    game: Struct
    choices: NDArray[np.uint16]
    worths: Struct
    control_variates: NDArray[np.float32]

    @property
    def arrays(self) -> tuple[Struct, NDArray[np.uint16], Struct, NDArray[np.float32]]:
        """The first arguments of `play_lots`."""
        return self.game, self.choices, self.worths, self.control_variates


@dataclass(frozen=True)
class _CacheKey:
    """Equal for setups that are the same game and player, even if a chart was read twice."""

    setup: Setup = field(compare=False)
    meaning: Hashable


def tables_for(setup: Setup) -> KernelTables:
    """`build_tables`, but the last few are kept, since another seed often follows."""
    parts = (getattr(setup, each.name) for each in fields(setup))
    meaning = tuple((part.__func__, part.__self__) if ismethod(part) else part for part in parts)
    return _cached_tables(_CacheKey(setup, meaning))


@lru_cache(maxsize=2)
def _cached_tables(key: _CacheKey) -> KernelTables:
    return build_tables(key.setup)


def build_tables(setup: Setup) -> KernelTables:
    games = layout.new_structs(1, layout.GAME)
    game, kinds, dealer = games[0], card_kinds(setup), DealerHands(setup.rules)
    cards = list(kinds)
    holdings = Holdings(setup.rules, cards, dealer, by_cards=setup.by_cards)
    machine = Machine(holdings, _deciding_counts(setup.indices))
    seatings = [
        Seating(
            machine,
            setup.choose,
            setup.indices,
            slips=setup.play_errors > 0,
            minds_money=setup.minds_money,
        )
    ]
    own_draws = list(machine.draws)
    if setup.others:
        seatings.append(Seating(machine, setup.others_choose or setup.choose, Indices()))

    _fill_shoe(game, setup, kinds)
    _fill_dealer(game, dealer, cards, setup.rules)
    numbers = _StateNumbers(game, machine)
    _fill_money(game, holdings, dealer, numbers)
    _fill_states(game, machine, seatings, numbers)
    choices = _choices(game, machine, numbers, setup)
    fill_count(game, setup, cards)
    fill_bets(game, setup)
    fill_side_bet(game, setup, cards)
    if setup.solve is None:
        return KernelTables(
            games, choices, np.zeros(0, layout.WORTHS), np.zeros((0, 0), np.float32)
        )
    worths = Worths(game, Positions(game, choices, own_draws), list(kinds.values()), setup.solve)
    return KernelTables(games, choices, worths.table(), build_control_variates(game, setup, worths))


class _StateNumbers:
    """Puts the machine's states in the order that the kernel relies on."""

    def __init__(self, game: Struct, machine: Machine) -> None:
        duties = np.array([ending.duty for ending in machine.holdings.endings])
        self._endings = np.argsort(np.argsort(duties, kind="stable"))
        self._split, self._asks = len(duties), len(duties) + 1 + len(machine.draws)
        states = self._asks + len(machine.asks)
        if self._split > layout.MAX_ENDINGS or self._asks > layout.MAX_STATES or states >= 2**16:
            raise InputError("these rules and this strategy tell too many hands apart to simulate")
        game["split"], game["asks"] = self._split, self._asks
        game["needs_second_card"] = (duties < Duty.SECOND_CARD).sum()
        game["needs_play_out"] = (duties < Duty.PLAY_OUT).sum()

    def __call__(self, states: ArrayLike) -> NDArray[np.int64]:
        given = np.asarray(states, np.int64)
        endings = self._endings[np.minimum(given, self._split - 1)]
        others = np.where(given < ASKS, given - SPLIT + self._split, given - ASKS + self._asks)
        return np.where(given < SPLIT, endings, others)


def _deciding_counts(indices: Indices) -> range:
    """From just under the lowest index to the highest: beyond these nothing changes."""
    marks = [index.index for index in indices.plays]
    return range(min(marks) - 1, max(marks) + 1) if marks else range(1)


def _column(up: Shown, peeked: bool) -> int:
    return 2 * ONE_CARD.index(up) + peeked


def _fill_shoe(game: Struct, setup: Setup, kinds: dict[Card, int]) -> None:
    rules, deck = setup.rules, np.array(list(kinds.values()))
    pack = deck if rules.decks == "infinite" else deck * rules.decks
    game["kinds"], game["pack_size"] = len(kinds), pack.sum()
    game["at_most"][: len(kinds)] = pack.cumsum()
    game["value"][: len(kinds)] = [card.value - ACE for card in kinds]
    game["deck"][: deck.sum()] = np.repeat(range(len(kinds)), deck)
    game["infinite"] = infinite = rules.decks == "infinite"
    game["stock"] = layout.ROWS - layout.ROWS_AT_ONCE if infinite else pack.sum()
    game["unfair"] = 2**16 % np.maximum(1, pack.sum() - np.arange(layout.ROWS) * (not infinite))
    game["cut"] = INFINITE_CUT if infinite else max(1, rules.cut)
    game["others"] = setup.others
    game["hole_cards"] = plays.has_hole_card(rules)


def _fill_dealer(game: Struct, dealer: DealerHands, cards: list[Card], rules: Rules) -> None:
    game["dealer_drawing"], game["dealer_undecided"] = dealer.drawing, dealer.undecided
    game["dealer_states"], game["first_peeking_column"] = len(dealer.hands), layout.COLUMNS
    game["ruled_out"] = len(VALUES)
    for state in range(dealer.drawing, len(dealer.hands)):
        after = [dealer.number(dealer.hands[state].plus(card.value)) for card in cards]
        game["dealer_draws"][state, : len(cards)] = after
    for up, hole in product(range(len(cards)), repeat=2):
        hand = Hand((cards[up].value, cards[hole].value)[: 1 + plays.has_hole_card(rules)])
        game["dealer_dealt"][up, hole] = dealer.number(hand)
        peeked = plays.dealer_peeks(Shown.of(cards[up].value), rules) and is_blackjack(hand, rules)
        game["column"][up, hole] = column = _column(Shown.of(cards[up].value), peeked)
        game["upcard"][column] = dealer.number(Hand(hand.values[:1]))
        if peeked:
            game["ruled_out"][column - 1] = cards[hole].value - ACE
            game["first_peeking_column"] = min(game["first_peeking_column"], column - 1)


def _fill_money(
    game: Struct, holdings: Holdings, dealer: DealerHands, numbers: _StateNumbers
) -> None:
    ticks = math.lcm(*(net.denominator for ending in holdings.endings for net in ending.nets))
    game["tick"] = Fraction(1, ticks)
    nets = np.array([[int(net * ticks) for net in ending.nets] for ending in holdings.endings])
    showdowns = np.minimum(np.arange(len(dealer.hands)), dealer.drawing)
    game["pays"][numbers(range(len(nets))), : len(showdowns)] = nets[:, showdowns]
    game["insurance"], game["insurance_stake"] = numbers(holdings.insurance), INSURANCE_STAKE


def _fill_states(
    game: Struct, machine: Machine, seatings: list[Seating], numbers: _StateNumbers
) -> None:
    kinds = game["kinds"]
    if machine.draws:
        after = numbers([draw.after for draw in machine.draws])
        game["moves"][game["split"] + 1 : game["asks"], :kinds] = after
    for seat, seating in enumerate(seatings):
        for (up, peeked), states in seating.dealt.items():
            game["dealt"][seat, _column(up, peeked), :kinds, :kinds] = numbers(states)
        for up, hands in seating.split_hands.items():
            if hands:
                places = tuple(np.transpose(list(hands)))
                game["split_card"][seat, _column(up, False)][places] = numbers(list(hands.values()))


def _choices(
    game: Struct, machine: Machine, numbers: _StateNumbers, setup: Setup
) -> NDArray[np.uint16]:
    counts, asks = machine.counts, list(machine.asks)
    game["lowest_plane_count"], game["planes"] = counts.start, len(counts) if asks else 0
    game["slips"] = math.ceil(setup.play_errors * 2**32)
    game["surrendered_early"] = _NEVER
    if plays.asks_early_surrender(ACE_UP, setup.rules):
        game["surrendered_early"] = numbers(machine.surrendered)
    game["insure_from"], game["first_asking_column"] = _NEVER, layout.COLUMNS
    early = any(any(ask.surrenders_early) for ask in asks)
    for up, peeked in product(ONE_CARD, (False, True)):
        insures = plays.offers_insurance(up, setup.rules) and setup.indices.insurance is not None
        if insures:
            game["insure_from"][_column(up, peeked)] = setup.indices.insurance
        if insures or (early and plays.asks_early_surrender(up, setup.rules)):
            game["first_asking_column"] = min(game["first_asking_column"], _column(up, peeked))
    choices = np.zeros((layout.QUESTIONS, len(counts), len(asks)), np.uint16)
    if asks:
        play, slip, surrenders, without_money, cost = np.transpose(asks, (1, 2, 0))
        unasked = ASKS + np.arange(len(asks))
        choices[layout.PLAY], choices[layout.SLIP] = numbers(play), numbers(slip)
        choices[layout.WITHOUT_MONEY], choices[layout.COST] = numbers(without_money), cost
        choices[layout.BEFORE_PEEK] = numbers(np.where(surrenders, machine.surrendered, unasked))
    return choices
