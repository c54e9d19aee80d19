"""A count's indices for a game, kept on disk. The solver loads only if they are not there."""

from dataclasses import astuple
from typing import Any

from twentyone.exact.found_indices import FoundIndex, FoundIndices
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.strategy.count import Count
from twentyone.strategy.indices import Index
from twentyone.strategy.ramp import FLAT, Ramp
from twentyone.strategy.rows import Row
from twentyone.text.cache import cached


def generated_indices(rules: Rules, count: Count, bets: Ramp = FLAT) -> FoundIndices:
    def work_out() -> list[Any]:
        from twentyone.exact.indices import find_indices

        plays, *insurance = find_indices(rules, count, bets)
        return [[[*astuple(play), gain] for play, gain in plays], *insurance]

    plays, *insurance = cached(repr(("indices", rules, count, bets.steps)), work_out)
    return FoundIndices([_from_json(*play) for play in plays], *insurance)


def _from_json(
    hand: list[Any], up: list[list[int]], action: str, index: int, below: str | None, gain: float
) -> FoundIndex:
    row = Row(*hand)
    otherwise = Action(below) if below else None
    return FoundIndex(
        Index(
            row._replace(draw=tuple(row.draw)), Shown.of(*up[0]), Action(action), index, otherwise
        ),
        gain,
    )
