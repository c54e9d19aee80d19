"""The `twentyone` command: its subcommands, and how it ends."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from twentyone.cli import stand_ins
from twentyone.game.version import VERSION
from twentyone.text.errors import TwentyoneError

# Whatever is slow to load is loaded inside `run`, where Ctrl-C leaves no traceback.
if TYPE_CHECKING:
    from cyclopts import App

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

# Each is the function of that name in the module of that name.
COMMANDS = (
    "play",
    "web",
    "train",
    "stats",
    "log",
    "rules",
    "advise",
    "edge",
    "chart",
    "side-bet",
    "trip",
    "simulate",
    "compare",
    "plans",
    "counts",
    "indices",
)


def build(wanted: Sequence[str] = COMMANDS) -> "App":
    from cyclopts import App, Parameter
    from cyclopts.help import DefaultFormatter

    from twentyone.cli.completion import complete

    app = App(
        name="twentyone",
        help=(
            "Blackjack: a table, a coach, an exact solver and a simulator.\n\n"
            "The game uses no real money, and the house wins in the long run."
        ),
        version=VERSION,
        help_format="plaintext",
        help_formatter=DefaultFormatter(show_metavar=False),  # Every value would be called STR.
        default_parameter=Parameter(completer=complete),
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    for place, name in enumerate(wanted):
        spelt = name.replace("-", "_")
        command = getattr(import_module(f"twentyone.cli.{spelt}"), spelt)
        if isinstance(command, App):  # It has commands of its own.
            command.sort_key = place
            app.command(command)
        else:
            app.command(command, sort_key=place)
    if wanted == COMMANDS:  # It is slow to load, and no part of any one command.
        app.register_install_completion_command()
    return app


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and returns its exit status."""
    try:
        try:
            return _command(arguments)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        _drop(sys.stdout)
        if isinstance(error, BrokenPipeError):  # The reader has all that it wants, as `head` has.
            return 0
        _complain(f"{error.filename or 'cannot go on'}: {str(error.strerror or error).lower()}")
        return FAILED


def _command(arguments: Sequence[str]) -> int:
    from cyclopts import CycloptsError

    from twentyone.cli.options import joined

    named = [name for name in arguments[:1] if name in COMMANDS]
    app = build(named or COMMANDS)
    try:
        status = app(joined(arguments), exit_on_error=False, print_error=False)
    except TwentyoneError as error:
        flags = _flags(app.parse_commands(arguments)[1][-1]) if named and error.keys else {}
        _complain(error.worded(flags))
        return BAD_INPUT
    except CycloptsError as error:
        _complain(str(error))
        return BAD_INPUT
    except SystemExit as leaving:
        if isinstance(leaving.__context__, BrokenPipeError):  # Rich exits by itself.
            return 0
        raise
    return status if isinstance(status, int) else 0


def _flags(command: "App") -> dict[str, str]:
    """The command's flags, by the keys that errors know them by."""
    flags = (name for argument in command.assemble_argument_collection() for name in argument.names)
    return {flag[2:].replace("-", "_"): flag for flag in flags if flag.startswith("--")}


def _complain(message: str) -> None:
    line = "".join(c if c.isprintable() else "?" for c in " ".join(message.splitlines()))
    try:
        print("twentyone:", line, file=sys.stderr, flush=True)
    except OSError:
        _drop(sys.stderr)


def _drop(stream: TextIO) -> None:
    """Gives up what the stream holds, or Python would fail again as it flushes at exit."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # It was closed, as by `>&-`.
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=stand_ins.ERRORS if mode == "w" else "replace")
    # NumPy and Textual make many objects as they load, and nearly all of them last. Sweeping those
    # for garbage, then and at exit, would be a quarter of a short command's time.
    gc.set_threshold(200_000)
    # Our matrices are small. NumPy's threads would take time to start, and then spin beside ours.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
