"""Questions and answers, line by line, for a terminal, a pipe or a screen reader."""

import sys
from collections.abc import Callable
from typing import TypeVar

from twentyone.coach import keys
from twentyone.coach.decision import Appraisal
from twentyone.coach.wording import sentence, value_name
from twentyone.game.cards import UPCARDS
from twentyone.game.plays import Action
from twentyone.strategy.chart import CODES
from twentyone.text.errors import InputError, TwentyoneError, either, quoted

Reply = TypeVar("Reply")

YES_OR_NO = "yes (y) or no (n)"


class Leaving(Exception):  # noqa: N818  # It is no error.
    """The player has typed q, or the input has ended."""


def on_a_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def ask(prompt: str, understand: Callable[[str], Reply]) -> Reply:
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
            print(sentence(error))


def choices(legal: frozenset[Action]) -> str:
    """Such as "hit (h) or stand (s)"."""
    if Action.DECLINE in legal:
        return YES_OR_NO
    return either(f"{action} ({key})" for key, action in keys.offered(legal).items())


def read_action(reply: str, legal: frozenset[Action]) -> Action:
    action = keys.action_for(reply.lower().rstrip(".!"), legal)
    if action is None or action not in legal:
        fault = (
            "" if action in (None, Action.INSURE, Action.DECLINE) else f"you cannot {action} now: "
        )
        raise InputError(f"{fault}type {choices(legal)}, or q to leave")
    return action


def chart_row(appraisal: Appraisal) -> str | None:
    """The chart's row in words, with the cell in brackets; nothing for insurance."""
    position = appraisal.position
    if position.about_insurance:
        return None
    runs: list[tuple[str, list[str]]] = []
    for up in UPCARDS:
        play = " or else ".join(CODES[appraisal.chart.code(position.row, up)])
        if not runs or runs[-1][0] != play:
            runs.append((play, []))
        runs[-1][1].append(f"[{value_name(up)}]" if up == position.up else value_name(up))
    plays = "; ".join(f"{play} against {' '.join(ups)}" for play, ups in runs)
    return f"Chart for {position.row}: {plays}."


def warn(message: str | None) -> None:
    if message:
        print(f"twentyone: {message}", file=sys.stderr)
