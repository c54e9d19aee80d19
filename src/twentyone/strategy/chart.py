"""A strategy by totals: one code for each row and upcard."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from twentyone.game.cards import ACE, UPCARDS, symbol
from twentyone.game.hand import TWENTY_ONE, Hand, is_soft, total
from twentyone.game.plays import Action, dealer_hits_total
from twentyone.game.rules import Rules
from twentyone.strategy.tabular import Record, Tabular
from twentyone.text.errors import InputError, either, quoted

Kind = Literal["hard", "soft", "pair"]


class Row(NamedTuple):
    """A chart's row. `number` is the total, or for a pair the value of one card (ace 1)."""

    kind: Kind
    number: int

    def __str__(self) -> str:
        return f"{self.kind} {symbol(self.number) if self.kind == 'pair' else self.number}"


ROWS = (
    *(Row("hard", points) for points in range(5, TWENTY_ONE + 1)),
    *(Row("soft", points) for points in range(13, TWENTY_ONE + 1)),
    *(Row("pair", value) for value in UPCARDS),
)
"""The rows that every chart has."""

LOW_ROWS = (Row("hard", 4), Row("soft", 12))
"""2 2 and A A where they cannot be split. They hit, unless a chart has these rows too."""

ALL_ROWS = tuple(row for kind in get_args(Kind) for row in (*LOW_ROWS, *ROWS) if row.kind == kind)
"""Both of those, in the order that they are written."""

# Each code's plays, in order of preference. The first that is legal is taken.
CODES: dict[str, tuple[Action, ...]] = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "Dh": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "P": (Action.SPLIT,),
    "Ph": (Action.SPLIT, Action.HIT),
    "Pd": (Action.SPLIT, Action.DOUBLE, Action.HIT),
    "Ps": (Action.SPLIT, Action.STAND),
    "Rh": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "Rp": (Action.SURRENDER, Action.SPLIT),
}
_SPLIT_ONLY_WITH_DAS = ("Ph", "Pd", "Ps")


def total_row(hand: Hand, rules: Rules) -> Row:
    return Row("soft" if is_soft(hand, rules) else "hard", total(hand, rules))


def unsplit_row(pair: Row, rules: Rules) -> Row:
    """The row that a pair plays by where it is not split."""
    return total_row(Hand((pair.number, pair.number)), rules)


def row_for(hand: Hand, legal: frozenset[Action], rules: Rules) -> Row:
    """The row that a hand plays by: a pair's own only while it may be split."""
    return Row("pair", hand.values[0]) if Action.SPLIT in legal else total_row(hand, rules)


def play_for(code: str, legal: frozenset[Action], rules: Rules) -> Action:
    """What a code asks for, among the legal plays."""
    wanted = CODES[code]
    if code in _SPLIT_ONLY_WITH_DAS and not rules.double_after_split:
        wanted = wanted[1:]
    return next((play for play in wanted if play in legal), Action.STAND)


class Chart(Mapping[str, tuple[str, ...]], Tabular):
    """An unchangeable map from row names, such as "hard 16", to codes for 2 to 9, T and A."""

    def __init__(self, rows: Mapping[str, Sequence[str]]) -> None:
        known = {str(row): row for row in ALL_ROWS}
        for name, codes in rows.items():
            _check_row(known.get(name), name, codes)
        if missing := [str(row) for row in ROWS if str(row) not in rows]:
            raise InputError(f"the chart has no row for {either(missing)}")
        self._rows = {name: tuple(rows[name]) for name in known if name in rows}

    def code(self, row: Row, up: int) -> str:
        codes = self._rows.get(str(row))
        if codes is None:
            return "H" if row in LOW_ROWS else "S"
        return codes[UPCARDS.index(up)]

    def choose(self, hand: Hand, up: int, legal: frozenset[Action], rules: Rules) -> Action:
        """The chart's play for a hand, from among `legal` (see `legal_plays`)."""
        return play_for(self.code(row_for(hand, legal, rules), up), legal, rules)

    def with_code(self, row: Row, up: int, code: str) -> "Chart":
        """A copy with one cell changed."""
        codes = [code if column == up else self.code(row, column) for column in UPCARDS]
        return Chart({**self._rows, str(row): codes})

    def to_records(self) -> list[Record]:
        columns = [symbol(up) for up in UPCARDS]
        return [
            {"hand": name, **dict(zip(columns, codes, strict=True))}
            for name, codes in self._rows.items()
        ]

    def __getitem__(self, name: str) -> tuple[str, ...]:
        return self._rows[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __hash__(self) -> int:
        return hash(tuple(self._rows.items()))

    def __repr__(self) -> str:
        return f"Chart({self._rows!r})"


def _check_row(row: Row | None, name: str, codes: Sequence[str]) -> None:
    if row is None:
        raise InputError(f"{quoted(name)} is not a row: use names like 'hard 16' and 'pair A'")
    if len(codes) != len(UPCARDS):
        raise InputError(f"row {name} needs a code for each of 10 upcards, and has {len(codes)}")
    for up, code in zip(UPCARDS, codes, strict=True):
        cell = f"row {name}, column {symbol(up)}"
        if code not in CODES:
            raise InputError(f"{cell}: {quoted(code)} is not one of {either(CODES)}")
        if row.kind != "pair" and Action.SPLIT in CODES[code]:
            raise InputError(f"{cell}: {code} splits, and only a pair's row can")


def mimic(rules: Rules) -> Chart:
    """Play as the dealer must."""

    def code(row: Row) -> str:
        if row.kind == "pair":
            row = unsplit_row(row, rules)
        soft = row.kind == "soft" and is_soft(Hand((ACE,)), rules)
        return "H" if dealer_hits_total(row.number, soft, rules) else "S"

    return Chart({str(row): [code(row)] * len(UPCARDS) for row in ROWS})
