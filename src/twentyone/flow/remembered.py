"""What was chosen on a screen, kept for the next visit. Flags are for one visit only."""

from contextlib import suppress

from twentyone.flow.settings import Settings
from twentyone.record.record import Record
from twentyone.text.errors import InputError

_KEPT_AS = "settings"


def remembered_settings(record: Record) -> Settings:
    """A choice that no longer goes with the others is left out."""
    settings, kept = Settings().changed(rules=record.chosen_rules()), _kept(record)
    for name in settings.texts():
        if name in kept:
            with suppress(InputError):
                settings = settings.changed(**{name: kept[name]})  # type: ignore[arg-type]
    return settings


def remember(record: Record, before: Settings, after: Settings) -> None:
    if after.rules != before.rules:
        record.choose_rules(after.rules)
    if chosen := after.texts().items() - before.texts().items():
        record.remember(_KEPT_AS, _kept(record) | dict(chosen))


def _kept(record: Record) -> dict[str, str]:
    kept = record.recall(_KEPT_AS)
    return {name: str(text) for name, text in kept.items()} if isinstance(kept, dict) else {}
