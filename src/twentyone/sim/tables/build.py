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
from twentyone.game.hand import Hand
from twentyone.game.payout import INSURANCE_STAKE, Duty
from twentyone.game.shown import ACE_UP
from twentyone.risk.setup import Setup
from twentyone.sim.kernel import layout
from twentyone.sim.kernel.layout import Struct
from twentyone.sim.tables.betting import fill_bets, fill_count
from twentyone.sim.tables.control_variates import build_control_variates
from twentyone.sim.tables.dealer import Columns, DealerHands, card_kinds, insures_from
from twentyone.sim.tables.holdings import Holdings
from twentyone.sim.tables.positions import Positions
from twentyone.sim.tables.side_bets import fill_side_bet
from twentyone.sim.tables.states import ASKS, SPLIT, Machine, Seating
from twentyone.sim.tables.worths import Worths
from twentyone.strategy.indices import Indices
from twentyone.strategy.switching import gains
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
    cards, columns = list(kinds), Columns(setup, dealer)
    holdings = Holdings(setup.rules, cards, dealer, by_cards=setup.by_cards)
    machine = Machine(holdings, _deciding_counts(setup.indices))
    seatings = [
        Seating(
            machine,
            columns,
            setup.choose,
            setup.indices,
            slips=setup.play_errors > 0,
            minds_money=setup.minds_money,
        )
    ]
    own_draws = list(machine.draws)
    if setup.others:
        seatings.append(Seating(machine, columns, setup.others_choose or setup.choose, Indices()))

    _fill_shoe(game, setup, kinds)
    _fill_dealer(game, dealer, columns, cards)
    numbers = _StateNumbers(game, machine)
    _fill_money(game, holdings, dealer, numbers)
    _fill_states(game, machine, seatings, columns, numbers)
    _fill_insurance(game, setup, columns, machine, numbers)
    if setup.rules.switch:
        _fill_switches(game, setup, columns)
    choices = _choices(game, machine, numbers, setup)
    fill_count(game, setup, cards)
    fill_bets(game, setup)
    fill_side_bet(game, setup, cards)
    if setup.solve is None:
        return KernelTables(
            games, choices, np.zeros(0, layout.WORTHS), np.zeros((0, 0), np.float32)
        )
    positions = Positions(game, choices, own_draws, columns, setup.rules)
    worths = Worths(game, positions, list(kinds.values()), setup.solve)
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
    game["hands"], game["others"] = rules.first_hands, rules.first_hands * setup.others
    game["hole_cards"], game["face_down"] = plays.has_hole_card(rules), plays.face_down(rules)


def _fill_dealer(game: Struct, dealer: DealerHands, columns: Columns, cards: list[Card]) -> None:
    game["dealer_drawing"], game["dealer_undecided"] = dealer.drawing, dealer.undecided
    game["dealer_states"] = len(dealer.hands)
    for state in range(dealer.drawing, len(dealer.hands)):
        after = [dealer.number(dealer.hands[state].plus(card.value)) for card in cards]
        game["dealer_draws"][state, : len(cards)] = after
    for up, hole in product(range(len(cards)), repeat=2):
        values = cards[up].value, cards[hole].value
        game["dealer_dealt"][up, hole] = dealer.number(Hand(values[: 1 + game["hole_cards"]]))
        game["column"][up, hole] = columns.of[values]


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
    game: Struct,
    machine: Machine,
    seatings: list[Seating],
    columns: Columns,
    numbers: _StateNumbers,
) -> None:
    kinds = game["kinds"]
    if machine.draws:
        after = numbers([draw.after for draw in machine.draws])
        game["moves"][game["split"] + 1 : game["asks"], :kinds] = after
    for (seat, seating), (number, (up, peeked, _)) in product(enumerate(seatings), columns.items()):
        for switched in range(game["hands"]):
            states = seating.dealt[bool(switched), up, peeked]
            game["dealt"][switched, seat, number, :kinds, :kinds] = numbers(states)
        if hands := seating.split_hands[up]:
            places = tuple(np.transpose(list(hands)))
            game["split_card"][seat, number][places] = numbers(list(hands.values()))


def _fill_switches(game: Struct, setup: Setup, columns: Columns) -> None:
    bits = 1 << np.arange(len(VALUES))
    for seat, switching in enumerate((setup.switching, setup.others_switching)):
        for number, (up, peeked, _) in columns.items():
            if not peeked:
                as_dealt = gains(np.array(switching.points_against(up))).transpose(0, 2, 1, 3) > 0
                game["switches"][seat, number] = as_dealt @ bits


def _fill_insurance(
    game: Struct, setup: Setup, columns: Columns, machine: Machine, numbers: _StateNumbers
) -> None:
    """When to insure, and in which columns that or early surrender is still an open question."""
    game["surrendered_early"] = _NEVER
    if plays.asks_early_surrender(ACE_UP, setup.rules):
        game["surrendered_early"] = numbers(machine.surrendered)
    game["first_asking_column"] = layout.COLUMNS
    early = any(any(ask.surrenders_early) for ask in machine.asks)
    for number, (up, _, _) in columns.items():
        game["insure_from"][number] = count = max(-_NEVER, min(insures_from(up, setup), _NEVER))
        if count < _NEVER or (early and plays.asks_early_surrender(up, setup.rules)):
            game["first_asking_column"] = min(game["first_asking_column"], number)


def _choices(
    game: Struct, machine: Machine, numbers: _StateNumbers, setup: Setup
) -> NDArray[np.uint16]:
    counts, asks = machine.counts, list(machine.asks)
    game["lowest_plane_count"], game["planes"] = counts.start, len(counts) if asks else 0
    game["slips"] = math.ceil(setup.play_errors * 2**32)
    choices = np.zeros((layout.QUESTIONS, len(counts), len(asks)), np.uint16)
    if asks:
        play, slip, surrenders, without_money, cost = np.transpose(asks, (1, 2, 0))
        unasked = ASKS + np.arange(len(asks))
        choices[layout.PLAY], choices[layout.SLIP] = numbers(play), numbers(slip)
        choices[layout.WITHOUT_MONEY], choices[layout.COST] = numbers(without_money), cost
        choices[layout.BEFORE_PEEK] = numbers(np.where(surrenders, machine.surrendered, unasked))
    return choices
