"""The reasons for a chart's cells, gathered so that each is said once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from twentyone.coach.reasons import Claim, Reason
from twentyone.game.plays import Action
from twentyone.game.shown import Shown, columns
from twentyone.strategy.rows import Row
from twentyone.study.chart import ChartCell
from twentyone.words.hand_words import play_name
from twentyone.words.reasons import facts_of, maxim, why


class SharedReason(NamedTuple):
    """A maxim, the cells that it explains, and the figures for one of them."""

    play: str
    maxim: str
    cells: str
    example: str


def reason_records(reasons: Mapping[ChartCell, Reason]) -> list[dict[str, object]]:
    """For JSON. `cards` is the hand whose figures the reason quotes."""
    return [
        {
            "hand": str(row),
            "up": up.column_name,
            "cards": str(reason.position.hand),
            "action": str(reason.play),
            "instead_of": str(reason.rival),
            "kind": str(reason.kind),
            "reason": why(reason),
        }
        for (row, up), reason in reasons.items()
    ]


def shared_reasons(reasons: Mapping[ChartCell, Reason]) -> list[SharedReason]:
    alike: dict[tuple[Action, Claim], list[ChartCell]] = defaultdict(list)
    for cell, reason in sorted(reasons.items(), key=lambda one: list(Action).index(one[1].play)):
        alike[reason.play, reason.kind].append(cell)
    shared = []
    for cells in alike.values():
        reason = reasons[_best_example(cells, reasons)]
        position = reason.position
        play = play_name(position, reason.play).capitalize()
        against = f" against {position.up.column_name}" if position.up.values else ""
        example = f"With {position.hand}{against}: {facts_of(reason)}"
        listed = _listed(cells, columns(position.rules))
        shared.append(SharedReason(play, maxim(reason), listed, example))
    return shared


def _best_example(cells: list[ChartCell], reasons: Mapping[ChartCell, Reason]) -> ChartCell:
    """An ordinary row's cell, where the next best play is near but no close call."""

    def rank(cell: ChartCell) -> tuple[bool, bool, float]:
        reason = reasons[cell]
        return cell[0] != cell[0].ordinary, reason.close, reason.ev - reason.rival_ev

    return min(cells, key=rank)


def _listed(cells: Iterable[ChartCell], layout: tuple[Shown, ...]) -> str:
    """Such as "hard 13-16 v 2-6; hard 12 v 4-6"."""
    ups: dict[Row, list[Shown]] = defaultdict(list)
    for row, up in cells:
        ups[row].append(up)
    runs: list[list[Row]] = []
    for row in ups:
        before = row._replace(number=row.number - 1)
        if runs and runs[-1][-1] == before and ups[before] == ups[row] and row.kind != "pair":
            runs[-1].append(row)
        else:
            runs.append([row])
    return "; ".join(_rows(run) + _against(ups[run[0]], layout) for run in runs)


def _rows(run: list[Row]) -> str:
    first, last = run[0], run[-1]
    span = f"{first.number}-{last.number}"
    return str(first) if first == last else str(first).replace(str(first.number), span, 1)


def _against(ups: list[Shown], layout: tuple[Shown, ...]) -> str:
    if len(ups) == len(layout):
        return ""

    def kind(up: Shown) -> tuple[bool, bool]:
        """A run does not go on from hard totals into soft ones."""
        return up in ups, up.column_name.startswith("soft")

    runs = [list(run) for (chosen, _), run in groupby(layout, kind) if chosen]
    return " v " + ",".join("-".join(dict.fromkeys([r[0].heading, r[-1].heading])) for r in runs)
