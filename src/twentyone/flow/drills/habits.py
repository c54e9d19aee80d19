"""From a mistake in the record to the drill that mends it."""

from dataclasses import replace
from sqlite3 import Connection

from twentyone.flow.drills.prompts import Focus, Start
from twentyone.flow.settings import Settings
from twentyone.game.rules import Rules
from twentyone.record.review import habits, mistakes_like


def drill_of_mistake(db: Connection, settings: Settings, round_id: int, turn: int) -> Start | None:
    """Under the mistake's own rules and coach. `None` if that decision was no mistake."""
    if (found := mistakes_like(db, round_id, turn)) is None:
        return None
    mistakes, advice = found
    position, target = mistakes[0].position, mistakes[0].target
    counted = target.basis == "count"
    judged = target if counted else replace(settings.target, basis="basic")
    as_played = Settings(
        position.rules, judge=judged.basis, count=judged.count, indices=judged.indices
    )
    focus = Focus(*position.place, mistakes, advice)
    return Start("indices" if counted else "basic", focus, as_played)


def drill_of_cell(
    db: Connection, settings: Settings, cell: Focus, only: Rules | None
) -> Start | None:
    """That of the dearest habit in the cell: in all play, or in that under the rules `only`."""
    for habit in habits(db, only):
        if cell.covers(*habit.latest.position.place):
            return drill_of_mistake(db, settings, habit.latest.round_id, habit.latest.turn)
    return None
