"""The cells of the record, laid on the ordinary chart."""

from collections import defaultdict
from collections.abc import Iterable

from twentyone.game.hand import TWENTY_ONE
from twentyone.record.stats import CellRecord, money_sum
from twentyone.strategy.chart import LOW_ROWS, ROW_NAMED, Row


def place_of(cell: CellRecord) -> tuple[str, str]:
    """A longer, doubled or free hand falls in the row of its total or its pair."""
    row = ROW_NAMED.get(cell.hand)
    return str(row.ordinary) if row else cell.hand, cell.up


def on_the_map(cells: Iterable[CellRecord]) -> list[CellRecord]:
    places = defaultdict(list)
    for cell in cells:
        places[place_of(cell)].append(cell)
    return [
        CellRecord(
            hand=hand,
            up=up,
            decisions=sum(cell.decisions for cell in alike),
            mistakes=sum(cell.mistakes for cell in alike),
            mistake_cost=money_sum(*(cell.mistake_cost for cell in alike)),
        )
        for (hand, up), alike in places.items()
    ]


def is_usual(row: Row) -> bool:
    """Whether the map has this row even if it was never played."""
    return row not in LOW_ROWS and row.number != TWENTY_ONE
