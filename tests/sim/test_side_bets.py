"""Side bets in the kernel: the referee's money, real shoes' ranks and suits, and fair luck."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.cases import any_variant
from tests.sim.lanes import UNSHRUNK, KernelShoe, play_batch, seeds
from tests.sim.test_kernel import counter, play_out, running_and_unseen
from twentyone import Round
from twentyone.game.cards import DECK
from twentyone.game.seats import Seat, Wager
from twentyone.game.side_bets import KINDS, read_side_bet
from twentyone.risk import tally
from twentyone.risk.setup import SidePlay
from twentyone.risk.tally import BySide
from twentyone.sim.kernel.layout import LANES, NO_QUOTA, ROWS
from twentyone.sim.tables.build import build_tables
from twentyone.strategy.count import read_count


class NamedShoe(KernelShoe):
    """Deals the very cards that the kernel named, and others of their kinds where it named none."""

    def __init__(self, setup, game, batch, lane):
        super().__init__(setup, batch["cards"][: batch["position"][lane], lane])
        self.faces = faces_of(game, batch, lane)
        self._row = 0

    def draw(self):
        card, self._row = super().draw(), self._row + 1
        face = self.faces.get(self._row - 1, card)
        assert self._alike(face, card) and face.value == card.value
        return face


def faces_of(game, batch, lane):
    rows = batch["named"][lane] - batch["number"] * ROWS
    return {int(rows[card]): DECK[game["face"][card]] for card in np.flatnonzero(rows >= 0)}


def refereed(setup, shoe):
    """The side bet's sums, but for its luck."""
    side, counts, hands = setup.side, setup.counts, setup.rules.first_hands
    sums = np.zeros((len(counts), BySide.LUCK))
    while not shoe.prepare():
        left = shoe.remaining_cards
        count = setup.count.for_bet(*running_and_unseen(setup.count, left), shoe.remaining[0])
        bets = side.count.true(*running_and_unseen(side.count, left)) >= side.trigger
        own = [Seat(1, (Wager(side.bet, 1),) * bets)] * setup.ramp.spots(count) * hands
        game = Round(setup.rules, shoe, own + [Seat(1, own=False)] * (len(own) < 7))
        play_out(game, setup, len(own))
        net, place = game.side_net, counts.index(np.clip(count, counts[0], counts[-1]))
        sums[place] += np.array((bets, net, net**2, net * (game.net - net)), float)
    assert not shoe.undealt, "the kernel drew cards that the referee did not"
    return sums


@pytest.mark.parametrize("name", KINDS)
@settings(UNSHRUNK, max_examples=1)
@given(
    any_variant(decks=st.sampled_from([2, 6]), penetration=st.just(0.6)),
    st.builds(
        read_count,
        st.sampled_from(["ko", "halves", "A=-2 2=-3 3=-2 7=1 8=1 9=1 T=1"]),
        st.sampled_from(["exact", "half"]),
        st.sampled_from(["floor", "truncate", "round"]),
    ),
    seeds,
)
def test_the_money_is_the_referees(name, rules, count, seed):
    assume(KINDS[name].fits(rules))
    count = count.for_rules(rules)
    side = SidePlay(read_side_bet(name, rules), count, count.of_new_shoe(rules) - seed % 2)
    setup = counter(rules, read_count("red-7"), seed, side=side, others=1)
    setup = replace(setup, others_choose=setup.choose)
    tables = build_tables(setup)
    for lane in (0, 37, 63):
        sums, batch = play_batch(tables, seed, NO_QUOTA * (np.arange(LANES) == lane))
        theirs = refereed(setup, NamedShoe(setup, tables.game[0], batch, lane))
        np.testing.assert_allclose(tally.by_side(sums)[0, :, : BySide.LUCK], theirs, atol=1e-9)
