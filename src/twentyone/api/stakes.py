"""The money side of a simulation: what the user asked about, and the figures that answer it."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from twentyone.api.simulation import Trip
from twentyone.sim import risk as risks
from twentyone.text.errors import InputError
from twentyone.text.numbers import Number, number, positive

if TYPE_CHECKING:
    from twentyone.sim.best_ramp import Limits
    from twentyone.sim.tally import Estimate

USUAL_RISK = 0.05
USUAL_CHIP = Fraction(5)
LEAST_KELLY, MOST_KELLY = 0.01, 2


@dataclass(frozen=True)
class Stakes:
    unit: Fraction
    bankroll: Fraction | None
    risk: float
    rounds_per_hour: float
    hours: float

    def figures(self, per_round: "Estimate") -> dict[str, Any]:
        """The money fields of a `Simulation`.

        Each error is the EV's, carried through its formula. The SD's own is far smaller.
        """
        unit, pace = float(self.unit), self.rounds_per_hour
        ev, sd = per_round.ev * unit, math.sqrt(per_round.variance) * unit
        bankroll = None if self.bankroll is None else float(self.bankroll)
        ruin = None if bankroll is None else risks.risk_of_ruin(ev, sd, bankroll)
        n0, score = risks.n0(ev, sd), risks.score(ev, sd)
        needed = risks.bankroll_for(ev, sd, self.risk)

        def estimate(name: str, value: float | None, slope: float | None) -> dict[str, Any]:
            error = per_round.standard_error
            known = None if slope is None or error is None else slope * error * unit
            return {name: value, f"{name}_standard_error": known}

        return {
            "unit": unit,
            "bankroll": bankroll,
            "risk": self.risk,
            "rounds_per_hour": pace,
            "sd_per_hour": sd * math.sqrt(pace),
            "trip": self._trip(ev, sd, bankroll),
            **estimate("win_per_100", 100 * ev, 100),
            **estimate("win_per_hour", pace * ev, pace),
            **estimate("n0", n0, n0 and 2 * n0 / ev),
            **estimate("score", score, score and 2 * score / ev),
            **estimate("bankroll_for_risk", needed, needed and needed / ev),
            **estimate(
                "risk_of_ruin", ruin, ruin and (-ruin * math.log(ruin) / ev if n0 else None)
            ),
        }

    def _trip(self, ev: float, sd: float, bankroll: float | None) -> Trip:
        rounds = self.hours * self.rounds_per_hour
        walk = risks.Walk(ev * rounds, sd * math.sqrt(rounds), bankroll or math.inf)
        return Trip(
            hours=self.hours,
            rounds=rounds,
            expected=walk.mean,
            low=walk.quantile(0.025),
            high=walk.quantile(0.975),
            chance_ahead=walk.chance_above(0),
            risk_of_ruin=None if bankroll is None else walk.ruin,
        )

    def limits(
        self, table_min: Number | None, table_max: Number | None, chip: Number | None
    ) -> "Limits":
        """What bets must keep within, when they are to be sized for the bankroll."""
        from twentyone.sim.best_ramp import Limits

        if self.bankroll is None:
            raise InputError("sizing the bets needs a bankroll")
        least = None if table_min is None else positive("table_min", table_min)
        most = None if table_max is None else positive("table_max", table_max)
        usual = USUAL_CHIP if (least or USUAL_CHIP) % USUAL_CHIP == 0 else Fraction(1)
        smallest = usual if chip is None else positive("chip", chip)
        least = math.ceil((least or smallest) / smallest) * smallest
        if most is not None and most < least:
            raise InputError(f"table_max {table_max} is under the smallest bet, {float(least):g}")
        if least > self.bankroll:
            raise InputError(f"the bankroll does not cover the smallest bet, {float(least):g}")
        return Limits(self.bankroll, self.risk, smallest, least, most)


def read_risk(risk: Number | None, kelly: Number | None) -> float:
    """The risk of ruin that the user accepts, said as such or as a fraction of Kelly."""
    if risk is not None and kelly is not None:
        raise InputError("give a risk or a Kelly fraction, not both: each fixes the other")
    if kelly is not None:
        if not LEAST_KELLY <= _share("kelly", kelly) <= MOST_KELLY:
            raise InputError(f"kelly must be from {LEAST_KELLY} to {MOST_KELLY}, not {kelly}")
        return risks.risk_at_kelly(_share("kelly", kelly))
    share = USUAL_RISK if risk is None else _share("risk", risk)
    if not 0 < share < 1:
        raise InputError(f"risk must be between 0 and 1, such as 0.05 or 5%, not {risk}")
    return share


def _share(name: str, value: Number) -> float:
    text = str(value).strip()
    share = number(name, text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    return float(min(max(share, Fraction(-1)), Fraction(100)))
