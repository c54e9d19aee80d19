"""Side bets in the kernel: the referee's money, a real shoe's ranks and suits, and fair luck."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from tests.cases import reference
from tests.sim.lanes import KernelShoe, play_batch, random_switching
from tests.sim.test_kernel import running_and_unseen
from twentyone import Action, Round, read_rules, side_bet
from twentyone.exact.worths import solve_positions
from twentyone.game.cards import DECK, HEARTS, Card
from twentyone.game.hand import total
from twentyone.game.seats import Seat, Wager
from twentyone.game.side_bets import read_side_bet
from twentyone.risk import tally
from twentyone.risk.setup import Setup, SidePlay
from twentyone.risk.tally import BySide
from twentyone.risk.trip_terms import TripTerms
from twentyone.sim.kernel.entry import play_lots
from twentyone.sim.kernel.layout import LANES, LOT, NO_QUOTA, ROWS
from twentyone.sim.run.runner import Run
from twentyone.sim.run.trips import new_trips
from twentyone.sim.tables.build import build_tables
from twentyone.strategy.count import read_count
from twentyone.strategy.player import answer
from twentyone.strategy.ramp import read_ramp

OFF_THE_TOP = {row["bet"]: row for row in reference("side-bets.csv") if not row["seen"]}


def bold(played, up, legal, rules):
    """It often busts, so that only a side bet keeps the dealer drawing."""
    wanted = [Action.SPLIT, Action.HIT] if total(played.hand, rules) < 19 else []
    return next(play for play in (*wanted, Action.STAND) if play in legal)


class NamedShoe(KernelShoe):
    """Deals the very cards that the kernel named, and others of their kinds where it named none."""

    def __init__(self, setup, game, batch, lane):
        super().__init__(setup, batch["cards"][: batch["position"][lane], lane])
        rows = batch["named"][lane] - batch["number"] * ROWS
        self.faces = {rows[card]: DECK[game["face"][card]] for card in np.flatnonzero(rows >= 0)}
        self.row = 0

    def draw(self):
        card = super().draw()
        face, self.row = self.faces.pop(self.row, card), self.row + 1
        assert face.value == card.value and self._alike(face, card)
        return face


def played(setup, shoe, seats, bankroll=None):
    """A card that the kernel named twice in a shoe would leave its first row with no name."""
    if seats[0].side_bets:
        assert shoe.faces.keys() >= set(range(shoe.row, shoe.row + 2 * len(seats) + 1))
    game, own = Round(setup.rules, shoe, seats, bankroll=bankroll), sum(seat.own for seat in seats)
    while not game.over:
        game.act(
            answer(
                game.view, bold, switch=game.view.seat < own and setup.switching.wanted(game.view)
            )
        )
    return game


def refereed(setup, shoe):
    """The side bet's sums, but for its luck."""
    side, counts, hands = setup.side, setup.counts, setup.rules.first_hands
    sums = np.zeros((len(counts), BySide.LUCK))
    while not shoe.prepare():
        count, its_own = (
            each.true(*running_and_unseen(each, shoe.remaining_cards))
            for each in (setup.count, side.count)
        )
        bets = its_own >= side.trigger
        own = [Seat(1, (Wager(side.bet, 1),) * bets)] * setup.ramp.spots(count)
        game = played(setup, shoe, (own * hands) + [Seat(1, own=False)] * hands * setup.others)
        net, place = game.side_net, counts.index(np.clip(count, counts[0], counts[-1]))
        sums[place] += np.array((bets, net, net**2, net * (game.net - net)), float)
    assert not shoe.undealt, "the kernel drew cards that the referee did not"
    return sums


@pytest.mark.parametrize(
    ("name", "game", "count", "others"),
    [
        ("21+3", "switch 2D", ("ko",), 1),
        ("buster", "pontoon 2D", ("hi-lo",), 0),
        ("match-the-dealer", "spanish-21 2D", ("halves", "half", "round"), 0),
        ("lucky-ladies", "2D ENHC", ("T=-1 2=4", "exact", "truncate"), 0),
        ("buster", "2D H17 ENHC", ("A=-2 2=-3 3=-2 7=1 8=1 9=1 T=1",), 0),
    ],
)
def test_the_money_is_the_referees(name, game, count, others):
    rules = read_rules(game)
    main, count = (read_count(*each).for_rules(rules) for each in (["red-7"], count))
    side = SidePlay(read_side_bet(name, rules), count, count.of_new_shoe(rules) - 1)
    ramp = read_ramp({main.of_new_shoe(rules): 1, main.of_new_shoe(rules) + 2: "2x3"})
    setup = Setup(rules, bold, count=main, ramp=ramp, others=others, side=side)
    setup = replace(setup, switching=random_switching(1, rules))
    tables = build_tables(setup)
    game = tables.game[0]
    if name == "lucky-ladies":  # So that the dealer's second card is often waited for.
        game["face"][game["at_most"][game["kinds"] - 2] :] = DECK.index(Card("Q", HEARTS))
    for lane in range(0, LANES, 8):
        sums, batch = play_batch(tables, 1, NO_QUOTA * (np.arange(LANES) == lane))
        theirs = refereed(setup, NamedShoe(setup, game, batch, lane))
        np.testing.assert_allclose(tally.by_side(sums)[0, :, : BySide.LUCK], theirs, atol=1e-9)


def test_a_trip_makes_the_side_bet_that_it_can_afford():
    rules, stake = read_rules("2D"), Fraction(3, 2)
    side = SidePlay(read_side_bet("royal-match", rules))
    setup = Setup(rules, bold, side=side, minds_money=True)
    tables, lots = build_tables(setup), np.zeros(1, LOT)
    batches = new_trips(tables, TripTerms(bankroll=6, length=99, side_stake=float(stake)), LANES)
    lots["stop"] = 1
    play_lots(*tables.arrays, batches, np.uint64(1), lots, 1)
    for lane in range(0, LANES, 4):
        shoe, money = NamedShoe(setup, tables.game[0], batches[0], lane), 6
        while shoe.undealt:
            seat = Seat(1, (Wager(side.bet, stake),) * (money >= 1 + stake))
            money += played(setup, shoe, [seat], money).net
        assert batches[0]["money"][lane] == pytest.approx(money)


def raw_and_fair(setup, rounds):
    """The side bet's EV as the money has it, and with its luck taken out."""
    *_, _ = (run := Run(replace(setup, solve=solve_positions))).play(1, rounds, 1, None)
    fair = run.ledger()
    return [each.side_figures(setup.ramp).ev for each in (replace(fair, adjusted=False), fair)]


@pytest.mark.parametrize("row", OFF_THE_TOP.values(), ids=OFF_THE_TOP)
def test_off_the_top_the_reference_figures_within_4_standard_errors(row):
    rules = read_rules(row["rules"], penetration=0)
    setup = Setup(rules, side=SidePlay(read_side_bet(row["bet"], rules, row["pays"])))
    raw, fair = raw_and_fair(setup, 100_000)
    assert raw.value == pytest.approx(float(row["ev"]), abs=4 * raw.error)
    assert fair.value == pytest.approx(float(row["ev"]), abs=4 * fair.error)
    assert fair.error < raw.error / 10


@pytest.mark.parametrize("game", ["1D penetration=0.95", "infinite"])
def test_a_round_has_a_card_twice_only_from_an_infinite_deck(game):
    rules, pays = read_rules(game), "perfect=1000"
    bet = read_side_bet("perfect-pairs", rules, pays)
    raw, fair = raw_and_fair(Setup(rules, side=SidePlay(bet), others=3), 100_000)
    assert raw.value == pytest.approx(fair.value, abs=4 * raw.error)
    assert fair.value == pytest.approx(side_bet(rules, bet.name, pays).ev, rel=0.02)
