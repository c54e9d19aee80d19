"""What the lab shows and saves of a finished run, for the bets and money of the moment."""

import csv
import io
import pickle
from collections.abc import Mapping
from typing import Any

from twentyone.app.lab_inputs import LABELS
from twentyone.study.comparison import Comparison
from twentyone.study.pictures import fan
from twentyone.study.plan import LONGEST_NAME, Plan, plan_of
from twentyone.study.simulation import Simulation, source_of
from twentyone.text.columns import guarded
from twentyone.words import comparison, lab, notes, simulation, stakes
from twentyone.words.plan import index_table
from twentyone.words.short_pay import short_pay_warning

FAN_POINTS = 14


def answer(run: bytes, bets: Mapping[str, Any]) -> dict[str, Any]:
    result = _resized(run, bets)
    return {
        "comparison": result.to_dict(),
        "verdicts": comparison.verdicts(result) if len(result.games) > 1 else [],
        "warnings": list(map(_labelled, comparison.warnings(result))),
        "shown": list(map(_shown, result.games, result.names, result.places)),
    }


def as_plan(run: bytes, bets: Mapping[str, Any], place: int, name: str) -> Plan:
    """Of the game that stood at this place among those given."""
    result = _resized(run, bets)
    return plan_of(result.games[result.places.index(place)], name)


def saved(run: bytes, bets: Mapping[str, Any], form: str) -> str:
    """As "json", or as CSV with a row for each of the "games" or of their "counts"."""
    result = _resized(run, bets)
    if form == "json":
        return result.to_json()
    rows = result.to_records()
    if form == "counts":
        rows = [
            {"rank": rank, "rules": str(game.rules), **row}
            for rank, game in enumerate(result.games, start=1)
            for row in game.to_records()
        ]
    text = io.StringIO()
    writer = csv.DictWriter(text, list({key: None for row in rows for key in row}))
    writer.writeheader()
    writer.writerows({key: guarded(cell) for key, cell in row.items()} for row in rows)
    return text.getvalue()


def _resized(run: bytes, bets: Mapping[str, Any]) -> Comparison:
    from twentyone.api.resize import resize  # It loads NumPy, which the server does without.

    played: Comparison = pickle.loads(run)  # The server's own, never a request's.
    return resize(played, **bets)


def _shown(game: Simulation, name: str, place: int) -> dict[str, object]:
    short_pay = filter(None, [short_pay_warning(game.rules)])
    return {
        "name": name,
        "place": place,
        "dealt": ", ".join(filter(None, [stakes.dealt(game.rules), stakes.table_limits(game)])),
        "headline": notes.headline(game),
        "key_figures": [figure._asdict() for figure in lab.key_figures(game)],
        "warnings": [*short_pay, *map(_labelled, notes.warnings(game))],
        "hints": list(map(_labelled, notes.hints(game))),
        "ramp": stakes.ramp_in_words(game),
        "indices": index_table(source_of(game)[1].indices, game.rules),
        "plan_name": f"{name} {stakes.table_limits(game)}".removesuffix(" minimum")[:LONGEST_NAME],
        "trip": [*simulation.trip(game), *simulation.goal(game)],
        "fan": fan(game, FAN_POINTS),
        "costs": simulation.costs(game),
        "by_count": simulation.by_count(game),
        "assumptions": [
            ("Rules", str(game.rules)),
            *simulation.setup(game),
            lab.pace(game),
            *simulation.run(game),
        ],
        "figures": [*simulation.per_round(game), *simulation.winnings(game)],
    }


def _labelled(note: notes.Note) -> str:
    inputs = " and ".join(LABELS[name] for name in note.see)
    return f"{note.text} See {inputs}." if inputs else note.text
