"""Count systems and effects of removal, for people."""

from rich.console import Group

from twentyone.api.counts import Counts
from twentyone.report.figures import heading, table
from twentyone.strategy.count import SYSTEMS


def render_counts(result: Counts) -> Group:
    cards = list(result.effects_of_removal)
    rows = [
        [
            system.name if system.name in SYSTEMS else "yours",
            *(f"{tag:.3g}" for tag in system.tags),
            f"{system.betting_correlation:z.2f}",
            f"{system.insurance_correlation:z.2f}",
        ]
        for system in result.counts
    ]
    systems = table(["system", *cards, "betting", "insurance"], rows)
    effects = table(
        cards, [[f"{100 * effect:+z.3f}" for effect in result.effects_of_removal.values()]], words=0
    )
    systems.padding = effects.padding = (0, 1, 0, 0)
    unbalanced = [
        f"{row[0]} is unbalanced: it goes by running count, from {system.initial_running_count:zg}."
        for system, row in zip(result.counts, rows, strict=True)
        if not system.balanced
    ]
    return Group(
        heading("Tags and correlations", result.rules),
        systems,
        *unbalanced,
        "",
        "What removing one card adds to the player's EV, in percent of the bet:",
        effects,
    )
