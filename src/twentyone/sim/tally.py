"""What a run came to, and the estimates that follow from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from twentyone.game.rules import Rules
from twentyone.sim.layout import BLACKJACK_WIN, LOWEST_OUTCOME
from twentyone.sim.plan import Plan


@dataclass(frozen=True)
class Tally:
    """`outcomes[count, outcome]` counts rounds, exactly.

    The others hold n, Σx², Σxr and Σr² over n independent groups of r rounds: x is a shoe's
    winnings, or a batch's rounds at one count. They are kept only when counting.
    """

    outcomes: NDArray[np.int64]
    by_shoe: NDArray[np.float64]
    by_batch: NDArray[np.float64]

    @property
    def rounds(self) -> int:
        return int(self.outcomes.sum())

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.outcomes + other.outcomes,
            self.by_shoe + other.by_shoe,
            self.by_batch + other.by_batch,
        )


def outcome_nets(rules: Rules) -> list[Fraction]:
    """What each of the kernel's outcomes wins, per unit bet."""
    codes = range(LOWEST_OUTCOME, BLACKJACK_WIN + 1)
    bonus = rules.blackjack_payout - Fraction(BLACKJACK_WIN, 2)
    return [Fraction(code, 2) + bonus * (code >= BLACKJACK_WIN - 1) for code in codes]


def outcome_winnings(plan: Plan) -> NDArray[np.float64]:
    """[count, outcome]: what it wins in units, at that count's bet."""
    bets = [plan.ramp.bet(count) for count in plan.counts]
    return np.outer(np.array(bets, float), np.array(outcome_nets(plan.rules), float))


@dataclass(frozen=True)
class Estimate:
    """A mean per round. Its error is `None` if there is too little to take one from."""

    ev: float
    variance: float
    standard_error: float | None


@dataclass(frozen=True)
class AtCount:
    """The rounds dealt at one count. `per_unit` takes no account of the bet."""

    count: int
    rounds: int
    frequency: float
    frequency_error: float | None
    per_unit: Estimate


def overall(tally: Tally, plan: Plan) -> Estimate:
    """Units won per round dealt."""
    nets, bets = outcome_nets(plan.rules), [plan.ramp.bet(count) for count in plan.counts]
    amounts = [bet * net for bet in bets for net in nets]
    estimate = _independent(tally.outcomes.ravel().tolist(), amounts)
    if len(set(bets)) == 1:
        return estimate
    # Large bets come together in a shoe, so it is whole shoes that are independent.
    error = _grouped_error(tally.by_shoe, estimate.ev, tally.rounds)
    return Estimate(estimate.ev, estimate.variance, error)


def by_count(tally: Tally, plan: Plan) -> list[AtCount]:
    """The counts that came up, lowest first."""
    nets, total, rows = outcome_nets(plan.rules), tally.rounds, []
    for count, outcomes, sums in zip(plan.counts, tally.outcomes, tally.by_batch, strict=True):
        if rounds := int(outcomes.sum()):
            error = _grouped_error(sums, rounds / total, total)
            per_unit = _independent(outcomes.tolist(), nets)
            rows.append(AtCount(count, rounds, rounds / total, error, per_unit))
    return rows


def won_pushed_lost(tally: Tally, rules: Rules) -> tuple[float, float, float]:
    """The shares of rounds whose net is above, at and below 0, watched rounds included."""
    signs = np.sign(np.array(outcome_nets(rules), dtype=float))
    shares = tally.outcomes.sum(axis=0) / tally.rounds
    won, pushed, lost = (float(shares[signs == sign].sum()) for sign in (1, 0, -1))
    return won, pushed, lost


def _independent(times: Sequence[int], amounts: Sequence[Fraction]) -> Estimate:
    seen = [(n, amount) for n, amount in zip(times, amounts, strict=True) if n]
    rounds = sum(times)
    mean = Fraction(sum(n * amount for n, amount in seen), rounds)
    variance = Fraction(sum(n * amount**2 for n, amount in seen), rounds) - mean**2
    error = math.sqrt(variance / (rounds - 1)) if rounds > 1 else None
    return Estimate(float(mean), float(variance), error)


def _grouped_error(sums: NDArray[np.float64], ratio: float, rounds: int) -> float | None:
    """The standard error of Σx / Σr, from the scatter of x − ratio × r between groups."""
    groups, xx, xr, rr = sums.tolist()
    if groups < 2:
        return None
    scatter = max(0.0, xx - 2 * ratio * xr + ratio**2 * rr)
    return math.sqrt(scatter * groups / (groups - 1)) / rounds
