"""A declared option as an input on a screen: how it is drawn, and how it is read."""

from collections.abc import Mapping
from typing import Any

from twentyone.app.request import Request
from twentyone.game.rules import Rules
from twentyone.game.side_bets import KINDS
from twentyone.strategy.indices import PUBLISHED
from twentyone.text.options import Option, OptionRecord
from twentyone.words.settings import value_names

LONGEST_MENU = 12
LONGEST_PLACEHOLDER = 20

Inputs = Mapping[str, Option[Any]]


def inputs_of(record: type[OptionRecord]) -> Inputs:
    """No request may choose how much of this computer to use, or which other one."""
    return {
        name: option
        for name, option in record.declared().items()
        if option.reader.form != "object" and name not in ("workers", "scheduler")
    }


def labels_of(inputs: Inputs) -> dict[str, str]:
    return {name: f"“{option.label}”" for name, option in inputs.items()}


def refused_values(rules: Rules) -> dict[str, list[str]]:
    """By option, what its menu has that this game cannot take."""
    return {
        "side_bet": [name for name, kind in KINDS.items() if not kind.fits(rules)],
        "indices": [] if rules.dealer_shows == 1 else [*PUBLISHED, "both"],
    }


def typed_value(request: Request, option: Option[Any]) -> object:
    """Where the library would take a text for a path, only a known word or an upload passes."""
    name = option.name
    if option.reader.form != "file" or not request.has(name):
        return request.optional(name)
    if name == "indices":
        indices = request.indices(request.count())
        return indices if request.is_file(name) else request.text(name)  # The result shows a name.
    return request.strategy() if name == "strategy" else request.choice(name, option.reader.words)


def drawn(option: Option[Any], inputs: Inputs, defaults: Mapping[str, str]) -> dict[str, object]:
    """The `LabOption` of the lab's `replies.d.ts`. `defaults` are a screen's own."""
    reader, default = option.reader, defaults.get(option.name, option.usual) or _default(option)
    offered = list(reader.words)
    if reader.form == "whole" and reader.least is not None and reader.most is not None:
        numbers = range(int(reader.least), int(reader.most) + 1)
        offered = [] if numbers[LONGEST_MENU:] else list(map(str, numbers))
    excluding = [other.name for other in inputs.values() if option.name in other.excludes]
    return {
        "name": option.name,
        "label": option.label,
        "help": option.description if len(default) > LONGEST_PLACEHOLDER else option.help,
        "default": default,
        "switch": reader.form == "switch",
        "offered": [default, *offered] if offered and default not in offered else offered,
        "names": value_names(option.name, [default, *offered]),
        "excludes": [*option.excludes, *excluding],
        "new_run": True,
        "for_bets": (),
    }


def _default(option: Option[Any]) -> str:
    if option.default in (None, ()):
        return ""
    if option.reader.form == "share":
        return f"{100 * option.default:g}%"
    return str(option.default).lower()
