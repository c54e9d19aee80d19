"""What a simulation's rounds showed, which no other bets or money can change."""

from dataclasses import dataclass
from typing import NamedTuple

from twentyone.risk.ledger import Ledger
from twentyone.risk.setup import SidePlay
from twentyone.strategy.indices import Indices


class Trial(NamedTuple):
    """The same play with some cover or errors, and without. Any cover in `clean` is ignored."""

    name: str
    handicapped: Ledger
    clean: Ledger


@dataclass(frozen=True, kw_only=True)
class Sample:
    """A ramp is found from `fitted_to`, and judged by `ledger`. `won` and `lost` are rounds."""

    ledger: Ledger
    fitted_to: Ledger
    trials: tuple[Trial, ...]
    won: int
    lost: int
    results: dict[float, int]
    betting_correlation: float | None
    insurance_correlation: float | None
    indices: Indices
    indices_note: str | None
    side: SidePlay | None
    seed: int
    workers: int
    seconds: float
    interrupted: bool
