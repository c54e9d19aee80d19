"""What the single environments share: checked actions, and drawing the table as text."""

from abc import ABC, abstractmethod
from typing import Any, TypeVar

import gymnasium
from gymnasium.spaces import Space

from twentyone.game.errors import IllegalActionError
from twentyone.text.errors import one_of, quoted

ObservationT = TypeVar("ObservationT")


def checked_render_mode(render_mode: str | None, metadata: dict[str, Any]) -> str | None:
    if render_mode is None:
        return None
    return one_of("render_mode", render_mode, metadata["render_modes"])


def check_action(action: object, space: Space[Any]) -> None:
    if not space.contains(action):
        raise IllegalActionError(f"{quoted(action)} is not in the action space, {space}")


def total_text(total: int, soft: bool) -> str:
    return f"soft {total}" if soft else str(total)


class TextEnv(gymnasium.Env[ObservationT, Any], ABC):
    """An environment whose `render` returns text in the mode "ansi", and prints it in "human"."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, render_mode: str | None) -> None:
        self.render_mode = checked_render_mode(render_mode, self.metadata)

    def render(self) -> Any:
        """The table as the player sees it. This never draws a card or a random number."""
        if self.render_mode == "ansi":
            return self._text()
        if self.render_mode is None:
            gymnasium.logger.warn('Nothing to render: make the environment with render_mode="ansi"')
        self._show()
        return None

    def _show(self) -> None:
        if self.render_mode == "human":
            print(self._text())

    @abstractmethod
    def _text(self) -> str: ...
