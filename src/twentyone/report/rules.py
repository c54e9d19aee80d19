"""The rules in force, and the presets."""

from dataclasses import asdict

from rich.console import Group

from twentyone.game.rules import Rules
from twentyone.game.rules_file import read_rules
from twentyone.game.shorthand import PRESETS
from twentyone.report.figures import facts, heading, table


def render_rules(rules: Rules) -> Group:
    fields = [(name, str(value).lower()) for name, value in asdict(rules).items()]
    presets = [(name, str(read_rules(name))) for name in PRESETS]
    return Group(
        heading("Rules", rules), facts(fields), "", table(["preset", "rules"], presets, words=2)
    )
