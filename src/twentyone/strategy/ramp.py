"""How much to bet at each count."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from twentyone.text.errors import InputError, quoted
from twentyone.text.numbers import number, whole

MAX_BET = 10_000
MAX_COUNT = 200
"""No step of a ramp, and no index, lies further from 0."""


@dataclass(frozen=True)
class Ramp:
    """Steps of (count, units). The first also covers every lower count; 0 units watches."""

    steps: tuple[tuple[int, Fraction], ...]

    def __post_init__(self) -> None:
        steps = sorted(_step(count, units) for count, units in self.steps)
        for (count, _), (following, _) in pairwise(steps):
            if count == following:
                raise InputError(f"the ramp gives two bets for the count {count}")
        if not any(units for _, units in steps):
            raise InputError("the ramp never bets: give pairs of count:units, like 0:1,2:4,4:8")
        object.__setattr__(self, "steps", tuple(steps))

    def bet(self, count: int) -> Fraction:
        reached = [units for start, units in self.steps if start <= count]
        return reached[-1] if reached else self.steps[0][1]

    def __str__(self) -> str:
        return ",".join(f"{count}:{float(units):.15g}" for count, units in self.steps)


RampLike = Ramp | str | Mapping[int, float] | Sequence[tuple[int, float]]


def read_ramp(source: RampLike) -> Ramp:
    """A ramp from text such as "0:1,2:4,4:8", or from a mapping or pairs of count and units."""
    if isinstance(source, Ramp):
        return source
    if isinstance(source, Mapping):
        return Ramp(tuple(_step(count, units) for count, units in source.items()))
    if isinstance(source, list | tuple):
        pairs = (pair if isinstance(pair, list | tuple) else [pair] for pair in source)
        source = ",".join(":".join(map(str, pair)) for pair in pairs)
    text = re.sub(r" ?[:=] ?", ":", " ".join(str(source).split()))
    steps = []
    for part in re.findall(r"[^\s,;]+", text):
        if part.count(":") != 1:
            raise InputError(f"{quoted(part)} in the ramp is not count:units, as in 0:1,2:4,4:8")
        count, units = part.split(":")
        steps.append(_step(count.removesuffix("+"), units))
    return Ramp(tuple(steps))


def _step(count: object, units: object) -> tuple[int, Fraction]:
    step = quoted(f"{count}:{units}")
    start = whole(f"the count in the ramp's {step}", count, -MAX_COUNT, MAX_COUNT)
    bet = number(f"the bet in the ramp's {step}", units)
    if not (bet == 0 or Fraction(1, MAX_BET) <= bet <= MAX_BET):
        raise InputError(f"the bet in the ramp's {step} must be from 0 to {MAX_BET:,} units")
    return start, bet


FLAT = Ramp(((0, Fraction(1)),))
