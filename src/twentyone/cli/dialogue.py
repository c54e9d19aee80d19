"""Questions and answers, line by line, for a terminal, a pipe or a screen reader."""

import sys
from collections.abc import Callable
from typing import TypeVar

from twentyone.coach.decision import Position
from twentyone.game.plays import Action
from twentyone.game.rules import FIELDS
from twentyone.text.errors import InputError, TwentyoneError, either, quoted
from twentyone.words import keys
from twentyone.words.coaching import sentence
from twentyone.words.hand_words import must_draw, play_name

Understood = TypeVar("Understood")

YES_OR_NO = "yes (y) or no (n)"
_LABELS = {name: rule.label.lower() for name, rule in FIELDS.items()} | {"counting": "count"}
"""Other keys are the very words that are typed."""


class Leaving(Exception):  # noqa: N818  # It is no error.
    """The player has typed q, or the input has ended."""


def on_a_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def ask(prompt: str, understand: Callable[[str], Understood]) -> Understood:
    """Asks until `understand` takes the reply without a `TwentyoneError`, which is shown."""
    while True:
        print(prompt, end=" ", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        reply = " ".join(line.lstrip("\ufeff").split())
        if not line or not on_a_terminal():
            # Nothing has echoed the reply, and a transcript should read as the screen would.
            print(reply if reply.isprintable() and len(reply) < 80 else quoted(reply))
        if not line or reply.lower() in ("q", "quit", "exit", "leave"):
            raise Leaving
        try:
            return understand(reply)
        except TwentyoneError as error:
            print(sentence(error.worded(_LABELS)))


def choices(legal: frozenset[Action], position: Position | None = None) -> str:
    """Such as "hit (h) or stand (s)". A `position` names a rescue or a free double so."""
    if Action.DECLINE in legal:
        return YES_OR_NO
    return either(
        f"{play_name(position, action) if position else action} ({key})"
        for key, action in keys.offered(legal).items()
    )


def read_action(reply: str, legal: frozenset[Action], position: Position | None = None) -> Action:
    action = keys.action_for(reply.lower().rstrip(".!"), legal)
    if action is None or action not in legal:
        fault = (
            "" if action in (None, Action.INSURE, Action.DECLINE) else f"you cannot {action} now: "
        )
        if action is Action.STAND and position and (why := must_draw(position)):
            fault = f"{why.removesuffix('.')}: "
        raise InputError(f"{fault}type {choices(legal, position)}, or q to leave")
    return action


def warn(message: str | None) -> None:
    if message:
        print(f"twentyone: {message}", file=sys.stderr)
