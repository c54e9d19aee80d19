"""Keys on offer, which can also be clicked."""

from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual import events
from textual.widget import Widget

_CAPS = {
    "enter": "Enter",
    "escape": "Esc",
    "tab": "Tab",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


class Offer(NamedTuple):
    key: str
    label: str = ""


def name_of(event: events.Key) -> str:
    """A key as offers name it: a character in lower case, or a word such as "enter"."""
    return event.character.lower() if event.is_printable and event.character else event.key


class Keys(Widget):
    """A click on an offer presses its key."""

    _offers: tuple[Offer, ...] = ()
    _note = ""

    def show(self, *offers: Offer, note: str = "") -> None:
        if (offers, note) != (self._offers, self._note):
            self._offers, self._note = offers, note
            self.refresh()

    def render(self) -> Text:
        cap, face = ("bold reverse", "") if self.has_class("quiet") else ("bold reverse", "bold")
        parts = []
        for key, label in self._offers:
            shown = _CAPS.get(key, key.upper() if len(key) > 1 else key)
            part = Text.assemble((f" {shown} ", cap), (f" {label} " if label else "", face))
            part.stylize(Style(meta={"key": key}))
            parts.append(part)
        if self._note:
            parts.append(Text(self._note, "italic"))
        line = Text("  ").join(parts)
        return line if len(line) <= self.size.width else Text("").join(parts)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            event.stop()
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
