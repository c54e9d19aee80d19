"""The cells of the record, laid on charts and shaded by what their mistakes cost."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from twentyone.game.hand import TWENTY_ONE
from twentyone.game.shown import COLUMN_NAMED, NO_CARD, ONE_CARD, SEEN_21, TWO_CARDS, Shown
from twentyone.record.stats import CellRecord, summed
from twentyone.strategy.rows import ALL_ROWS, LOW_ROWS, ROW_NAMED, Row

HEATS = 4
_SHEETS = (ONE_CARD, (NO_CARD,), TWO_CARDS[:8], (*TWO_CARDS[8:17], SEEN_21), TWO_CARDS[17:])
"""Runs of columns that fit a narrow screen. Two cards are hard 4 to 11, 12 up, and soft."""


class Sheet(NamedTuple):
    """Some columns of the map, and the rows and questions that were played in them."""

    ups: tuple[Shown, ...]
    played: set[str]

    def rows(self, kind: str) -> list[Row]:
        """The lowest totals, and 21, have a row only if they were played."""
        return [
            row
            for row in ALL_ROWS
            if row.kind == kind
            if str(row) in self.played or (row not in LOW_ROWS and row.number != TWENTY_ONE)
        ]

    @property
    def questions(self) -> list[str]:
        """Such as "insurance"."""
        return sorted(self.played - ROW_NAMED.keys())


def row_on_map(cell: str) -> str:
    """A longer, doubled or free hand falls in the row of its total or its pair."""
    row = ROW_NAMED.get(cell)
    return str(row.ordinary) if row else cell


class MistakeMap:
    """`cells` are by row and column. `limits` are the highest cost of each heat, if any has one."""

    def __init__(self, cells: Iterable[CellRecord]) -> None:
        places = defaultdict(list)
        for cell in cells:
            places[row_on_map(cell.hand), cell.up].append(cell)
        self.cells = {(hand, up): summed(hand, alike) for (hand, up), alike in places.items()}
        self._dearest = max((cell.mistake_cost for cell in self.cells.values()), default=0)
        heats = range(1, HEATS + 1) if self._dearest else ()
        self.limits = [self._dearest * (heat / HEATS) ** 2 for heat in heats]

    @property
    def sheets(self) -> list[Sheet]:
        """Those that were played in, or else the ordinary one."""
        sheets = [
            Sheet(ups, {hand for hand, up in self.cells if COLUMN_NAMED[up] in ups})
            for ups in _SHEETS
        ]
        return [sheet for sheet in sheets if sheet.played] or sheets[:1]

    def heat(self, cell: CellRecord) -> int:
        """0 for no mistakes. By square root, so that one dear habit does not wash out the rest."""
        share = math.sqrt(cell.mistake_cost / (self._dearest or 1))
        return max(1, math.ceil(HEATS * share)) if cell.mistakes else 0
