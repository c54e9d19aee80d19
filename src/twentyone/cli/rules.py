"""`twentyone rules`."""

from dataclasses import asdict
from json import dumps

from twentyone.cli.options import NO_FLAGS, Json, RuleFlags
from twentyone.cli.output import console
from twentyone.game.rules_file import read_rules
from twentyone.game.shorthand import PRESETS
from twentyone.game.version import VERSION
from twentyone.report.rules import render_rules


def rules(*, json: Json = False, flags: RuleFlags = NO_FLAGS) -> None:
    """Show the rules in force, and list the presets.

    Example: twentyone rules --rules "6D H17 DAS LS" --penetration 4.5/6
    """
    in_force = flags.read()
    if json:
        fields = asdict(in_force)
        presets = {name: asdict(read_rules(name)) for name in PRESETS}
        print(dumps({**fields, "rules": fields, "presets": presets, "version": VERSION}))
    else:
        console().print(render_rules(in_force))
