"""Playing a Python function through the referee, for ideas that no table can hold."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from twentyone.game.round import Round
from twentyone.game.shoe import Shoe
from twentyone.sim.plan import Plan
from twentyone.sim.tally import Tally, outcome_nets, outcome_winnings
from twentyone.strategy.player import Player

ROUNDS_PER_TALLY = 1000


def refereed_tallies(plan: Plan, player: Player, seed: int, rounds: int) -> Iterator[Tally]:
    """Tallies of whole shoes, as the kernel's are. Here each shoe is a batch of its own."""
    counts, winnings = plan.counts, outcome_winnings(plan)
    codes = {net: code for code, net in enumerate(outcome_nets(plan.rules))}
    shoe = Shoe(plan.rules, seed)
    while rounds:
        tally = Tally(np.zeros(winnings.shape, np.int64), np.zeros(4), np.zeros((len(counts), 4)))
        enough = max(0, rounds - ROUNDS_PER_TALLY)
        while rounds > enough:
            outcomes = np.zeros_like(tally.outcomes)
            for count, game in _one_shoe(plan, shoe, rounds):
                while not game.over:
                    game.act(player(game.view))
                outcomes[min(max(count - counts.start, 0), len(counts) - 1), codes[game.net]] += 1
            played = int(outcomes.sum())
            won, visits = (outcomes * winnings).sum(), outcomes.sum(axis=1)
            tally += Tally(outcomes, _moments(won, played), _moments(visits, played))
            rounds -= played
        yield tally


def _one_shoe(plan: Plan, shoe: Shoe, most: int) -> Iterator[tuple[int, Round]]:
    """Deals rounds until the next shuffle, each with the count that it was dealt at."""
    for _ in range(min(most, ROUNDS_PER_TALLY)):  # An infinite deck has no shuffle to stop at.
        count, unseen = 0, shoe.remaining
        if plan.count and unseen:
            count = plan.count.of(unseen, plan.rules.finite_decks("counting"))
        if plan.leave_below is not None and count < plan.leave_below:
            shoe.shuffle()
            return
        yield count, Round(plan.rules, shoe)
        if shoe.prepare():
            return


def _moments(amount: ArrayLike, rounds: int) -> NDArray[np.float64]:
    x = np.asarray(amount, dtype=float)
    return np.stack([np.ones_like(x), x * x, x * rounds, np.full_like(x, rounds**2)], axis=-1)
