"""A strategy by totals: one code for each row and column."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import get_args

from twentyone.game.cards import ACE
from twentyone.game.hand import Hand, is_soft
from twentyone.game.payout import Played
from twentyone.game.plays import Action, dealer_hits_total
from twentyone.game.rules import Rules
from twentyone.game.shown import COLUMN_NAMED, LAYOUTS, ONE_CARD, SEEN_21, Shown, columns
from twentyone.strategy.rows import (
    ALL_ROWS,
    LOW_ROWS,
    ROW_NAMED,
    ROWS,
    Row,
    Suit,
    as_played,
    finest_row,
    unsplit_row,
)
from twentyone.strategy.tabular import Figures, Tabular
from twentyone.text.errors import InputError, check_kind, either, quoted

# Each code's plays, in order of preference. The first that is legal is taken.
CODES: dict[str, tuple[Action, ...]] = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "Dh": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "Dr": (Action.DOUBLE, Action.SURRENDER),
    "P": (Action.SPLIT,),
    "Ph": (Action.SPLIT, Action.HIT),
    "Pd": (Action.SPLIT, Action.DOUBLE, Action.HIT),
    "Ps": (Action.SPLIT, Action.STAND),
    "Rh": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "Rp": (Action.SURRENDER, Action.SPLIT),
}
DOUBLED_CODES = ("S", "Ds", "Dr", "Rs", "H", "Dh", "Rh")
"""Those for a doubled hand, where D is to double again and R is a rescue."""
_SPLIT_ONLY_WITH_DAS = ("Ph", "Pd", "Ps")
_NEEDED = tuple(map(str, ROWS))
CARDS_SHOWN = ("no card", "one card", "two cards")
_COLUMNS = dict[object, Shown]([*COLUMN_NAMED.items(), *((up.upcard, up) for up in ONE_CARD)])
_TWENTY = COLUMN_NAMED["hard 20"]
"""It stands in for a seen 21, which most charts have no column for."""


def _places_in(layout: tuple[Shown, ...]) -> dict[Shown, int]:
    places = {column: place for place, column in enumerate(layout)}
    return {SEEN_21: places[_TWENTY], **places} if _TWENTY in places else places


_PLACES = {layout: _places_in(layout) for layout in LAYOUTS}


def play_for(code: str, legal: frozenset[Action], rules: Rules) -> Action:
    """What a code asks for, among the legal plays. Failing those it stands, if it may."""
    wanted = CODES[code]
    if code in _SPLIT_ONLY_WITH_DAS and not rules.double_after_split:
        wanted = wanted[1:]
    for play in wanted:
        if play in legal:
            return play
    return Action.HIT if Action.HIT in legal and Action.STAND not in legal else Action.STAND


class Chart(Mapping[str, tuple[str, ...]], Tabular):
    """An unchangeable map from row names, such as "hard 16", to a code for each of `columns`.

    Those are 2 to 9, T and A, or another of `LAYOUTS` if the rows are of another length.

    It has the ordinary rows, and may have extra ones, such as "hard 15 with 4 cards". A hand goes
    by the narrowest that fits it. A doubled hand that has none stands, and a pair that has been
    split is split again whenever it may be.
    """

    def __init__(self, rows: Mapping[str, Sequence[str]]) -> None:
        check_kind("a chart", rows, Mapping, "a mapping from rows' names to their codes")
        for name, codes in rows.items():
            check_kind(f"row {_named(name)}", codes, Collection, "a list of codes")
        self.columns = _layout([len(codes) for codes in rows.values()])
        self._places = _PLACES[self.columns]
        for name, codes in rows.items():
            _check_row(name, codes, self.columns)
        if missing := [name for name in _NEEDED if name not in rows]:
            raise InputError(f"the chart has no row for {either(missing)}")
        self._rows = {name: tuple(rows[name]) for name in ROW_NAMED if name in rows}
        self._codes = {ROW_NAMED[name]: codes for name, codes in self._rows.items()}
        for row in self._codes:
            if row.free and row.kind == "pair":
                self._check_resplits(row)

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(self._codes)

    @cached_property
    def ordinary(self) -> "Chart":
        """Without its extra rows."""
        return Chart({str(row): self._codes[row] for row in ALL_ROWS if row in self._codes})

    @cached_property
    def by_cards(self) -> bool:
        """Whether it needs more of an undoubled hand than its total, in any game."""
        return any(row.cards or row.draw for row in self._codes)

    def code(self, row: Row | str, up: Shown | int | str) -> str:
        """The code for any row, whether the chart has that one or only a broader.

        `up` is what the dealer shows, an upcard's value, or a column's name.
        """
        row, column = (
            self._standing_in(row if isinstance(row, Row) else _named(row)),
            self._place(up),
        )
        if row not in self._codes:
            return "H" if row in LOW_ROWS else "S"
        return self._codes[row][column]

    def row_used(self, hand: Hand | Played, legal: frozenset[Action], rules: Rules) -> Row:
        """The row that the hand goes by in this chart."""
        return self._standing_in(finest_row(hand, legal, rules))

    def choose(
        self, hand: Hand | Played, up: Shown, legal: frozenset[Action], rules: Rules
    ) -> Action:
        """The chart's play for a hand, from among `legal` (see `legal_plays`)."""
        row = finest_row(hand, legal, rules)
        if row.kind == "pair" and as_played(hand).hand.from_split:
            codes = {self.code(Row("pair", row.number, suit=suit), up) for suit in get_args(Suit)}
            if any(play_for(code, legal, rules) is Action.SPLIT for code in codes):
                return Action.SPLIT
        return play_for(self.code(row, up), legal, rules)

    def with_code(self, row: Row | str, up: Shown | int | str, code: str) -> "Chart":
        """A copy with one cell changed."""
        codes = [self.code(row, column) for column in self.columns]
        codes[self._place(up)] = code
        return Chart({**self._rows, str(row): codes})

    def check_for(self, rules: Rules) -> None:
        """Refuses a game whose dealer shows another number of cards than the columns are for."""
        if (cards := len(self.columns[0].values)) != rules.dealer_shows:
            raise InputError(
                f"this chart's columns are for a dealer who shows {CARDS_SHOWN[cards]}, "
                f"and this one shows {CARDS_SHOWN[rules.dealer_shows]}"
            )

    def _place(self, up: Shown | int | str) -> int:
        try:
            return self._places[up.column if isinstance(up, Shown) else _COLUMNS[up]]
        except (KeyError, TypeError):
            names = either(column.column_name for column in self.columns)
            raise InputError(f"the chart's columns are {names}, not {quoted(up)}") from None

    def _check_resplits(self, free: Row) -> None:
        real = free._replace(free=False)
        for up in self.columns:
            first, again = (Action.SPLIT in CODES[self.code(row, up)] for row in (real, free))
            if first and not again:
                raise InputError(
                    f"row {free}, column {up.column_name}: a pair that has been split is always "
                    f"split again, so this must split as {real} does"
                )

    def _standing_in(self, row: Row) -> Row:
        for broader in row.broader():
            if broader in self._codes:
                break
        return broader

    def to_records(self) -> list[Figures]:
        names = [up.column_name for up in self.columns]
        return [
            {"hand": name, **dict(zip(names, codes, strict=True))}
            for name, codes in self._rows.items()
        ]

    def __getitem__(self, name: str) -> tuple[str, ...]:
        return self._rows[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return self._rows == other._rows if isinstance(other, Chart) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(tuple(self._rows.values()))

    def __repr__(self) -> str:
        return f"Chart({self._rows!r})"


def _named(name: str) -> Row:
    if not isinstance(name, str) or name not in ROW_NAMED:
        raise InputError(f"{quoted(name)} is not a row: use names like 'hard 16' and 'pair A'")
    return ROW_NAMED[name]


def _layout(lengths: list[int]) -> tuple[Shown, ...]:
    """The one that most rows fit."""
    return max(LAYOUTS, key=lambda layout: (lengths.count(len(layout)), layout is ONE_CARD))


def _check_row(name: str, codes: Sequence[str], ups: tuple[Shown, ...]) -> None:
    row = _named(name)
    if len(codes) != len(ups):
        raise InputError(
            f"row {name} needs a code for each of {len(ups)} columns, and has {len(codes)}"
        )
    allowed = DOUBLED_CODES if row.doubles else CODES
    for up, code in zip(ups, codes, strict=True):
        if not isinstance(code, str) or code not in allowed:
            fault = f"{quoted(code)} is not one of {either(allowed)}"
        elif row.kind != "pair" and Action.SPLIT in CODES[code]:
            fault = f"{code} splits, and only a pair's row can"
        else:
            continue
        raise InputError(f"row {name}, column {up.column_name}: {fault}")


def mimic(rules: Rules) -> Chart:
    """Play as the dealer must."""

    def code(row: Row) -> str:
        if row.kind == "pair":
            row = unsplit_row(row, rules)
        soft = row.kind == "soft" and is_soft(Hand((ACE,)), rules)
        return "H" if dealer_hits_total(row.number, soft, rules) else "S"

    return Chart({str(row): [code(row)] * len(columns(rules)) for row in ROWS})
