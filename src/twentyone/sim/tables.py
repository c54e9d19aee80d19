"""Turning rules and a strategy into the arrays that the kernel looks things up in."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from twentyone.game import plays
from twentyone.game.cards import DECK, VALUES, shoe_without
from twentyone.game.hand import Hand, is_blackjack
from twentyone.game.payout import Outcome, Played, duty, insurance_net, settle
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.sim import layout
from twentyone.sim.hands import DealerHands, PlayerHands
from twentyone.sim.layout import Record
from twentyone.sim.plan import Plan
from twentyone.sim.tally import outcome_winnings
from twentyone.strategy.indices import Indices
from twentyone.strategy.player import Chooser

INFINITE_CUT = 256
"""An infinite deck has no shoes, but the kernel plays it in stretches of this many cards."""

# A true count is a fraction whose denominator is under two million, so this is too little to carry
# one across a whole number, and far more than rounding can take from one that is whole.
_HAIR = 2e-7
_NUDGES = {
    "floor": (_HAIR, _HAIR),
    "truncate": (_HAIR, 1 - _HAIR),
    "round": (0.5 + _HAIR, 0.5 - _HAIR),
}
_NEVER = np.iinfo(np.int32).max
_CARDS = slice(VALUES.start, VALUES.stop)


@dataclass(frozen=True)
class Tables:
    """`game` is one `layout.GAME` record. `choices[count, column, hand]` is a state."""

    game: Record
    choices: NDArray[np.uint16]


def build_tables(plan: Plan) -> Tables:
    games = np.zeros(1, layout.GAME)
    game = games[0]
    player, dealer = PlayerHands(plan.rules, by_cards=plan.by_cards), DealerHands(plan.rules)
    _fill_shoe(game, plan)
    _fill_player(game, player)
    _fill_dealer(game, dealer, plan.rules)
    _fill_money(game, player, dealer, plan.rules)
    _fill_count(game, plan)
    return Tables(games, _fill_strategy(game, player, plan))


def _fill_shoe(game: Record, plan: Plan) -> None:
    rules = plan.rules
    pack = shoe_without(1 if rules.decks == "infinite" else rules.decks)
    game["at_most"][_CARDS] = np.cumsum(pack)
    game["pack_size"] = sum(pack)
    game["infinite"] = infinite = rules.decks == "infinite"
    game["stock"] = layout.ROWS - 1 if infinite else sum(pack)
    game["cut"] = INFINITE_CUT if infinite else max(1, rules.cut)
    game["seats"] = 1 + plan.others
    game["hole_cards"] = plays.has_hole_card(rules)


def _fill_player(game: Record, player: PlayerHands) -> None:
    for place, state in player.split_card.items():
        game["split_card"][place] = state


def _fill_dealer(game: Record, dealer: DealerHands, rules: Rules) -> None:
    for state, hands in dealer.draws.items():
        game["dealer_draws"][state, _CARDS] = hands
    for up, state in zip(VALUES, dealer.draws[layout.DEALER_DRAWS], strict=True):
        dealt = dealer.draws[state] if plays.has_hole_card(rules) else state
        game["dealer_dealt"][up, _CARDS] = dealt
        game["column"][up] = up
        for hole in VALUES:
            if plays.dealer_peeks(up, rules) and is_blackjack(Hand((up, hole)), rules):
                game["column"][up, hole] = layout.PEEKED_COLUMNS[up]


def _fill_money(game: Record, player: PlayerHands, dealer: DealerHands, rules: Rules) -> None:
    pays = game["pays"].reshape(2, layout.SPLIT, layout.DEALER_STATES)
    game["may_insure"] = True
    for state, hand in dealer.hands.items:
        game["insurance_pays"][state] = 2 * insurance_net(hand, rules)
    # A hand that she leaves unfinished pays like any other that is not a blackjack.
    unfinished = list(dealer.draws)
    showdowns = [([state], hand) for state, hand in dealer.hands.items if state not in dealer.draws]
    for ending, first in player.endings.items:
        game["may_insure"][ending] = not (first.surrendered and plays.surrender_is_early(rules))
        game["extra_duty"][ending] = duty(first._replace(extra=True), rules)
        for extra, played in enumerate([first, first._replace(extra=True)]):
            for states, hand in [*showdowns, (unfinished, Hand())]:
                outcome, net = settle(played, hand, rules)
                code = layout.BLACKJACK_WIN if outcome is Outcome.BLACKJACK else int(2 * net)
                pays[extra, ending, states] = code


def _fill_count(game: Record, plan: Plan) -> None:
    game["lowest_count"], game["counts"] = plan.counts.start, len(plan.counts)
    count = plan.count
    if count is None:
        return
    decks = plan.rules.finite_decks("counting")
    game["counting"] = True
    game["tag"][_CARDS] = [count.tag(value) * count.scale for value in VALUES]
    game["first_running"] = count.start(decks) * count.scale
    one = Fraction(2**layout.POINT_BITS)
    unseen = range(2 * decks * len(DECK))
    game["per_point"][: len(unseen)] = [round(one / count.scale / count.divisor(n)) for n in unseen]
    game["nudge"] = [int(one * nudge) for nudge in _NUDGES[count.count_rounding]]
    winnings = outcome_winnings(plan)
    game["winnings"][: winnings.size] = winnings.ravel()
    game["leave_below"] = -_NEVER if plan.leave_below is None else plan.leave_below


def _fill_strategy(game: Record, player: PlayerHands, plan: Plan) -> NDArray[np.uint16]:
    counts = _deciding_counts(plan.indices)
    game["lowest_plane_count"], game["planes"] = counts.start, len(counts)
    own = _plane(player, plan.rules, plan.choose)
    others = _plane(player, plan.rules, plan.others_choose) if plan.others_choose else own.copy()
    by_count = np.stack([own for _ in counts])
    if plan.indices.plays:
        _apply_indices(by_count, counts, player, plan)
    asks_count = (by_count != own).any(axis=0)
    dealt = [player.draws[state] for state in player.draws[layout.EMPTY_HAND]]
    game["insure_from"] = _NEVER
    for up in VALUES:
        if plays.offers_insurance(up, plan.rules) and plan.indices.insurance is not None:
            for column in (up, layout.PEEKED_COLUMNS[up]):
                game["insure_from"][column] = plan.indices.insurance
                asks_count[column, dealt] = True
    own[asks_count] = layout.ASK_COUNT + np.nonzero(asks_count)[1]
    for moves, plane in zip(game["moves"], (own, others), strict=True):
        moves[list(player.draws), :, _CARDS] = plane[:, list(player.draws.values())].swapaxes(0, 1)
    return by_count


def _deciding_counts(indices: Indices) -> range:
    """From just under the lowest index to the highest: beyond these nothing changes."""
    marks = [index.index for index in indices.plays]
    return range(min(marks) - 1, max(marks) + 1) if marks else range(1)


def _plane(player: PlayerHands, rules: Rules, choose: Chooser) -> NDArray[np.uint16]:
    states = layout.EMPTY_HAND + len(player.drawing.items)
    plane = np.tile(np.arange(states, dtype=np.uint16), (layout.COLUMNS, 1))
    for state, hand, up, legal in player.decisions:
        _put(plane, player, state, up, _play(choose, hand, up, legal, rules))
    return plane


def _play(choose: Chooser, hand: Hand, up: int, legal: frozenset[Action], rules: Rules) -> Action:
    """The choice as the referee would ask for it, early surrender being a question of its own."""
    if Action.SURRENDER in legal and plays.asks_early_surrender(up, rules):
        if choose(Played(hand), up, legal, rules) is Action.SURRENDER:
            return Action.SURRENDER
        legal -= {Action.SURRENDER}
    return Action.STAND if legal == plays.ONLY_STAND else choose(Played(hand), up, legal, rules)


def _apply_indices(
    choices: NDArray[np.uint16], counts: range, player: PlayerHands, plan: Plan
) -> None:
    for state, hand, up, legal in player.decisions:
        marks = {index.index for index in plan.indices.covering(hand, up, legal, plan.rules)}
        for count in sorted({counts.start, *marks}) if marks else ():
            play = _play(plan.indices.at(count, plan.choose), hand, up, legal, plan.rules)
            _put(choices[counts.index(count) : len(counts)], player, state, up, play)


def _put(
    planes: NDArray[np.uint16], player: PlayerHands, state: int, up: int, play: Action
) -> None:
    after = player.after[state]
    planes[..., up, state] = after[play]
    if up in layout.PEEKED_COLUMNS:
        # Her blackjack ends the round as it stands. If the surrender was late, it pays the same.
        ended = play if play is Action.SURRENDER else Action.STAND
        planes[..., layout.PEEKED_COLUMNS[up], state] = after[ended]
