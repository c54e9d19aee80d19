"""The options of a side bet in `simulate` and `trip`, and the terms that their results repeat."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from twentyone.game.rules import Rules
from twentyone.game.side_bets import KINDS, read_side_bet
from twentyone.strategy.count import Count, read_count
from twentyone.strategy.ramp import MAX_COUNT
from twentyone.study.result import FrozenDict
from twentyone.study.side_bets import PROPOSED, asks_for_proposed
from twentyone.text.errors import InputError
from twentyone.text.options import MONEY, Option, OptionRecord, Reader, whole_number

_A_BET = ("side_bet",)


def _read_pays(_name: str, source: object) -> str:
    """As text, which a plan can keep. They are checked once the bet is known."""
    if isinstance(source, Mapping):
        return " ".join(f"{outcome}={pay}" for outcome, pay in source.items())
    return str(source)


def _read_count(name: str, source: Any) -> Count | str:
    if asks_for_proposed(source):
        return PROPOSED
    try:
        count = read_count(source)
    except InputError as error:
        text = error.args[0].replace("`count` must be", f"`{name}` must be {PROPOSED},")
        raise InputError(text) from None
    return source if isinstance(source, str) else count


class SideBetOptions(OptionRecord, title="A side bet", kw_only=True):
    side_bet: Option[str | None] = Option(
        None,
        Reader("choice", lambda _, name: read_side_bet(name, Rules()).name, tuple(KINDS)),
        "Side bet",
        f"A bet beside each of your hands: {', '.join(KINDS)}.",
    )
    side_pays: Option[str | None] = Option(
        None,
        Reader("text", _read_pays),
        "Side bet's pays",
        'What its outcomes pay, to 1, such as "perfect=30 mixed=5".',
        usual="the usual pays",
        needs=_A_BET,
    )
    side_stake: Option[Fraction | None] = Option(
        None, MONEY, "Side stake", "The money on each side bet.", usual="one unit", needs=_A_BET
    )
    side_count: Option[Count | str | None] = Option(
        None,
        Reader("text", _read_count),
        "Side bet's count",
        f'A system, tags such as "2=-3 T=1", or {PROPOSED} for the tags that follow the bet best.',
        usual="bet in every round",
        needs=_A_BET,
    )
    side_trigger: Option[int | None] = Option(
        None,
        whole_number(-MAX_COUNT, MAX_COUNT),
        "Side bet from",
        "Make the side bet when its count is at least this.",
        usual="the count that wins most",
        needs=("side_count",),
    )

    def side_units(self, unit: Fraction) -> float:
        """The side stake in these units, or 0 with no side bet."""
        return float((self.side_stake or unit) / unit) if self.side_bet else 0.0


@dataclass(frozen=True, kw_only=True)
class SideBetTerms:
    """`side_stake` is money. With a `side_count` and no `side_trigger`, no count gives an edge."""

    side_bet: str | None = None
    side_pays: FrozenDict[str, float] | None = None
    side_stake: float | None = None
    side_count: str | None = None
    side_count_start: float | None = None
    """Where a running count starts. `None` for a true count."""
    side_trigger: int | None = None
