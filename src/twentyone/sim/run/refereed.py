"""Playing a Python function through the referee, for ideas that no table can hold."""

from collections.abc import Iterator
from fractions import Fraction

from twentyone.game.round import Round
from twentyone.game.shoe import Shoe
from twentyone.risk import tally
from twentyone.risk.setup import Setup
from twentyone.risk.tally import ByCount, Floats, Overall
from twentyone.strategy.player import Player

ROUNDS_AT_ONCE = 1000
INFINITE_SHOE_ROUNDS = 20
"""An infinite deck has no shuffle to stop at."""


def refereed_sums(setup: Setup, player: Player, seed: int, rounds: int) -> Iterator[Floats]:
    """Sums as the kernel's are, with no luck taken out. Here each shoe is a lot of its own."""
    shoe, counts = Shoe(setup.rules, seed), setup.counts
    while rounds:
        sums, lots = tally.new_sums(ROUNDS_AT_ONCE, len(counts)), 0
        enough = max(0, rounds - ROUNDS_AT_ONCE)
        while rounds > enough:
            rounds -= play_shoe(setup, counts, player, shoe, rounds, sums[lots : lots + 1])
            lots += 1
        yield sums[:lots]


def play_shoe(
    setup: Setup, counts: range, player: Player, shoe: Shoe, most: int, sums: Floats
) -> int:
    """Adds to the row of `sums` up to `most` rounds, or all until a shuffle. Returns how many."""
    by_count, overall = tally.by_count(sums)[0], tally.overall(sums)[0]
    most = min(most, INFINITE_SHOE_ROUNDS) if setup.rules.decks == "infinite" else most
    seated, bet, net = False, Fraction(0), Fraction(0)
    for played in range(most):
        count = bet_count(setup, shoe)
        doing = setup.wonging.next(seated, count)
        if doing == "leave":
            overall[Overall.DEPARTURES] += 1
            shoe.shuffle()
            return played
        seated, spots = doing == "play", setup.seats(count)
        game = Round(setup.rules, shoe, [1] * spots)
        while not game.over:
            game.act(player(game.view))
        if setup.cover:
            bet = setup.cover.allowed_bet(setup.ramp.bet(count) * seated, bet, net)
            won = float(bet * game.net)
            overall[Overall.STAKED : Overall.LUCK] += float(bet * spots), won, won**2
        net = game.net
        place = min(max(count - counts.start, 0), len(counts) - 1)
        by_count[int(seated), place, : ByCount.LUCK] += 1, float(net), float(net**2)
        tally.results(sums)[0, tally.result_bin(float(net))] += 1
        overall[Overall.WON] += net > 0
        overall[Overall.LOST] += net < 0
        if shoe.prepare():
            return played + 1
    return most


def bet_count(setup: Setup, shoe: Shoe) -> int:
    count, unseen = setup.count, shoe.remaining
    if count is None or unseen is None:
        return 0
    decks = setup.rules.finite_decks("counting")
    by_colour = count.red_sevens
    running = count.running_after(shoe.dealt, decks) if by_colour else count.running(unseen, decks)
    return count.for_bet(running, sum(unseen), unseen[0])
