"""The table's options as screens offer them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from twentyone.flow.settings import (
    COACHINGS,
    NO_PLAN,
    ON_SCREENS,
    CountSettings,
    Settings,
    TableSettings,
)
from twentyone.flow.stake import StakeOptions
from twentyone.game.side_bets import KINDS
from twentyone.study.plan import Plan
from twentyone.text.options import Option

_VALUE_NAMES = {
    "coach": {
        "simple": "The simple strategy: a few rules",
        "basic": "Basic strategy: the whole chart",
        "count": "Basic strategy and your count's indices",
        "perfect": "Perfect play for the cards left",
        "off": "Nothing: the coach is off",
    },
    "counting": {"hide": "Hidden", "show": "Shown", "ask": "Asked at times"},
    "deck_rounding": {
        "exact": "Exactly",
        "quarter": "To a quarter deck",
        "half": "To a half deck",
        "whole": "To a whole deck",
    },
    "count_rounding": {"floor": "Down", "truncate": "Toward 0", "round": "To the nearest"},
    "indices": {
        "generated": "Made for these rules",
        "illustrious-18": "Illustrious 18",
        "fab-4": "Fab 4",
        "both": "Illustrious 18 and Fab 4",
    },
    "count": {
        "hi-lo": "Hi-Lo",
        "ko": "KO",
        "hi-opt-1": "Hi-Opt I",
        "hi-opt-2": "Hi-Opt II",
        "omega-2": "Omega II",
        "red-7": "Red 7",
    },
    "side_bet": {"": "None"} | {name: kind.title for name, kind in KINDS.items()},
}


@dataclass(frozen=True)
class Control:
    """`choices` are its values, each with its name. One that has none is an amount of money."""

    label: str
    help: str
    choices: dict[str, str]
    group: str = ""


def value_names(option: str, values: Iterable[object]) -> dict[str, str]:
    """Such as "Hi-Lo" for the count "hi-lo"."""
    names = _VALUE_NAMES.get(option, {})
    return {value: names.get(value, value.capitalize()) for value in map(str, values)}


def plan_control(plans: Iterable[Plan]) -> Control:
    option = Settings.declared()["plan"]
    names = {NO_PLAN: "None"} | {plan.name: plan.name for plan in plans}
    return Control(option.label, option.help, names, TableSettings.title)


def _control(option: Option[Any], group: str = "") -> Control:
    reader = option.reader
    whole = range(int(reader.least or 0), int(reader.most or 0) + 1)
    values = whole if reader.form == "whole" else reader.words
    return Control(option.label, option.help, value_names(option.name, values), group)


STAKE_CONTROLS = {name: _control(option) for name, option in StakeOptions.declared().items()}
CONTROLS = {
    name: _control(option, record.title)
    for record in (TableSettings, CountSettings)
    for name, option in record.declared().items()
    if name in ON_SCREENS
}
# One menu both turns the coach off and says what it judges by.
CONTROLS["coach"] = replace(
    _control(TableSettings.declared()["judge"], TableSettings.title),
    choices=value_names("coach", COACHINGS),
)
LABELS = {name: control.label for name, control in (STAKE_CONTROLS | CONTROLS).items()}
