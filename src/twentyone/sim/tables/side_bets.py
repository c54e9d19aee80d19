"""The nodes that a side bet goes through in a round, and the count at which it is made.

The first nodes are the deal: no card, the first, and that with the upcard. The second card leads
to a node for the ranks and suits of all three, and from there the dealer's cards lead on. A node's
worth is what a stake wins from it on average, in a full shoe. Once the bet is decided, that is its
net.
"""

import math
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from fractions import Fraction

import numpy as np

from twentyone.game.cards import DECK, VALUES, Card
from twentyone.game.hand import Hand, is_soft, total
from twentyone.game.payout import Duty
from twentyone.game.plays import dealer_hits
from twentyone.risk.setup import Setup, SidePlay
from twentyone.risk.side_deals import deal_classes, ways_to_deal
from twentyone.sim.kernel.layout import Struct
from twentyone.sim.tables.dealer import kind_of


def fill_side_bet(game: Struct, setup: Setup, kinds: Sequence[Card]) -> None:
    side, rules, size = setup.side, setup.rules, len(kinds)
    if side is None:
        return
    numbers = {kind_of(card, setup): number for number, card in enumerate(kinds)}
    kind = {DECK.index(card): numbers[kind_of(card, setup)] for card in rules.deck}
    pack = sorted([*kind] * (game["pack_size"] // len(kind)), key=kind.__getitem__)
    full = np.diff(game["at_most"][:size], prepend=0)
    game["side_bets"], game["face"][: len(pack)], game["side_full"][:size] = True, pack, full
    game["side_weighed"] = game["stock"] * setup.adjusts_luck
    game["side_pack"][:size] = np.column_stack([full.cumsum() - full, full])

    nodes, (classes, deals) = _Nodes(game, setup, side, kinds), deal_classes(side.bet.name)
    by_upcard = np.array([[nodes.of(deal, Hand((up,))) for up in VALUES] for deal in deals])
    game["side_dealt"] = by_upcard[classes, [VALUES.index(card.value) for card in DECK]]

    # Of the deals of three kinds, the mean worth is exact: the kinds say nothing more of the cards.
    member = np.zeros((len(DECK), size))
    member[list(kind), list(kind.values())] = 1
    ways = ways_to_deal(np.bincount(pack, minlength=len(DECK)).astype(float), game["infinite"])
    won, dealt = ways * game["side_worth"][game["side_dealt"]], ways
    for _ in range(ways.ndim):
        won, dealt = (np.einsum("fab,fk->abk", each, member) for each in (won, dealt))
    means = (won / np.maximum(dealt, 1)).transpose(0, 2, 1).reshape(-1, size)
    for node in reversed(range(1 + size + size**2)):
        after = 1 + node * size + np.arange(size)
        if node <= size:
            nodes.link(node, after)
        else:
            game["side_after"][node, :size] = means[node - 1 - size]
            game["side_worth"][node] = np.average(means[node - 1 - size], weights=full)
    _fill_count(game, side, kinds)


class _Nodes:
    """Makes each node after the deal once. The referee's own functions say what each wins."""

    def __init__(self, game: Struct, setup: Setup, side: SidePlay, kinds: Sequence[Card]) -> None:
        self._game, self._rules, self._bet, self._kinds = game, setup.rules, side.bet, kinds
        self._numbers: dict[Hashable, int] = {}

    def of(self, deal: list[Card], dealer: Hand) -> int:
        game, rules, bet, size = self._game, self._rules, self._bet, len(self._kinds)
        duty, length = bet.duty(deal), len(dealer.values)
        waits = duty is Duty.PLAY_OUT or (duty is Duty.SECOND_CARD and length < 2)
        waits = waits and dealer_hits(dealer, rules)
        key: Hashable = (*deal, total(dealer, rules), is_soft(dealer, rules), length)
        if not waits:
            key = net = bet.net(bet.outcomes(deal, dealer, rules))
        if key not in self._numbers:
            node = self._numbers[key] = 1 + size + size**2 + len(self._numbers)
            if waits:
                game["side_duty"][node] = duty
                self.link(node, [self.of(deal, dealer.plus(card.value)) for card in self._kinds])
            else:
                game["side_next"][node] = node
                game["side_after"][node] = game["side_worth"][node] = net
        return self._numbers[key]

    def link(self, node: int, after: Sequence[int] | np.ndarray) -> None:
        """Says where each kind of card leads."""
        game, size = self._game, len(after)
        worths = game["side_worth"][after]
        game["side_next"][node, :size], game["side_after"][node, :size] = after, worths
        game["side_worth"][node] = np.average(worths, weights=game["side_full"][:size])


def _fill_count(game: Struct, side: SidePlay, kinds: Sequence[Card]) -> None:
    """The running count is the pivot less the tags left, so a bet is made while those are few."""
    count, trigger = side.count, side.trigger
    if count is None:
        return
    game["side_tag"][: len(kinds)] = [count.card_tag(card) * count.scale for card in kinds]
    game["side_most_left"] = -math.inf
    if trigger is None:
        return
    for dealt in range(game["cut"]):
        unseen = int(game["stock"]) - dealt
        point = count.divisor(unseen) * count.scale
        steps = range(math.floor((trigger - 1) * point), math.ceil(trigger * point) + 1)
        at = bisect_left(steps, trigger, key=lambda n: count.true(Fraction(n, count.scale), unseen))
        game["side_most_left"][dealt] = count.pivot * count.scale - steps[at]
