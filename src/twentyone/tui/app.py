"""What the full-screen table and drills share: the stylesheet, and the ways to leave."""

import os
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

POLL_SECONDS = 0.05
"""How often a screen looks whether the solver has answered."""


class TwentyoneApp(App[None], inherit_bindings=False):
    TITLE = "twentyone"
    CSS_PATH = "twentyone.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-wide")]  # noqa: RUF012  # Textual's own type.
    VERTICAL_BREAKPOINTS = [(0, "-short"), (24, "-usual"), (32, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,Q,ctrl+c", "quit", priority=True)]

    def __init__(self, screen: Screen[None]) -> None:
        # Left to itself, Textual answers NO_COLOR with shades of grey.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self._first_screen = screen

    def get_default_screen(self) -> Screen[None]:
        return self._first_screen
