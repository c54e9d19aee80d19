"""Choosing the rules, the coach and the bets without leaving the table."""

import math
from collections.abc import Callable, Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import ModalScreen
from textual.widgets import Static

from twentyone.flow.prompts import Change
from twentyone.flow.settings import Settings
from twentyone.flow.stake import Stake
from twentyone.study.plan import Plan
from twentyone.text.errors import TwentyoneError
from twentyone.tui.felt import LOST
from twentyone.tui.option_form import OptionForm
from twentyone.tui.widgets.keys import Keys, Offer, name_of
from twentyone.words.coaching import sentence

_CELL_WIDTH, _VALUE_WIDTH = 39, 13
_OTHER_LINES = 3
"""Two of notes, and the keys."""
_KEYS = (
    Offer("up"),
    Offer("down", "Move"),
    Offer("left"),
    Offer("right", "Change"),
    Offer("tab", "Column"),
    Offer("enter", "Done"),
    Offer("escape", "Cancel"),
)


class OptionsScreen(ModalScreen[None]):
    """Enter gives the choices to `apply`, which may refuse them by raising.

    With no `stake`, only the rules and the count are offered. What does not fit on one page goes on
    the next.
    """

    def __init__(
        self,
        settings: Settings,
        apply: Callable[[Change], object],
        stake: Stake | None = None,
        *,
        in_play: bool = False,
        plans: Sequence[Plan] = (),
    ) -> None:
        super().__init__()
        self._change, self._in_play = apply, in_play
        self._form = OptionForm(settings, stake, plans)
        self._names = list(self._form.controls)
        self._chosen = self._names[0]

    def compose(self) -> ComposeResult:
        yield Static(id="choices")
        yield Static(id="note", markup=False)
        yield Keys(classes="quiet")

    def on_mount(self) -> None:
        self._show()

    def on_resize(self) -> None:
        self._show()

    def on_click(self, event: events.Click) -> None:
        if name := event.style.meta.get("name"):
            self._chosen = name
            if step := event.style.meta.get("step"):
                self._form.step(name, step)
            self._show()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if not self.is_active:  # Keys that came in one burst are still delivered once it is closed.
            return
        key, rows = name_of(event), self._layout()[1]
        moves = {"up": -1, "down": 1, "shift+tab": -rows, "tab": rows, "pageup": -rows}
        if key == "enter":
            self._apply()
            return
        if key in ("escape", "f2"):
            self.dismiss(None)
        elif step := (moves | {"pagedown": rows}).get(key):
            self._chosen = self._names[(self._names.index(self._chosen) + step) % len(self._names)]
        elif step := {"left": -1, "right": 1, " ": 1}.get(key):
            self._form.step(self._chosen, step)
        elif self._chosen in self._form.typed or (key.isdigit() and "bet" in self._names):
            self._chosen = self._chosen if self._chosen in self._form.typed else "bet"
            self._form.typed[self._chosen].press(key)
        self._show()

    def _apply(self) -> None:
        try:
            self._change(self._form.change())
        except TwentyoneError as error:
            self._refuse(error)
        else:
            self.dismiss(None)

    def _refuse(self, error: TwentyoneError) -> None:
        labels = {name: control.label for name, control in self._form.controls.items()}
        self.query_one("#note", Static).update(Text(sentence(error.worded(labels)), LOST))

    def _layout(self) -> tuple[int, int]:
        """How many columns and rows a page has."""
        width, height = self.app.size
        columns = 2 if width > 2 * _CELL_WIDTH else 1
        return columns, max(1, min(height - _OTHER_LINES, math.ceil(len(self._names) / columns)))

    def _show(self) -> None:
        columns, rows = self._layout()
        pages = [
            self._names[at:][: columns * rows] for at in range(0, len(self._names), columns * rows)
        ]
        page = next(page for page in pages if self._chosen in page)
        lines = (Text(" ").join(map(self._cell, page[row::rows])) for row in range(rows))
        self.query_one("#choices", Static).update(Text("\n").join(lines))
        of_pages = f"page {pages.index(page) + 1} of {len(pages)}" if pages[1:] else ""
        self.query_one(Keys).show(*_KEYS, note=of_pages)
        title = "From the next round" if self._in_play else "Rules"
        try:
            self.query_one("#note", Static).update(self._form.note(self._chosen, title))
        except TwentyoneError as clash:
            self._refuse(clash)

    def _cell(self, name: str) -> Text:
        shown = self._form.shown(name).center(_VALUE_WIDTH)
        room = _CELL_WIDTH - len(f"◂ {shown} ▸")
        cell = Text.assemble(
            (self._form.controls[name].label.ljust(room)[:room], Style(meta={"name": name})),
            ("◂ ", Style(meta={"name": name, "step": -1})),
            (f"{shown} ▸", Style(bold=True, meta={"name": name, "step": 1})),
        )
        if name == self._chosen:
            cell.stylize("reverse")
        return cell
