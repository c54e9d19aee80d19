"""The `twentyone` command: its subcommands, and how it ends."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from cyclopts import App, CycloptsError, Parameter
from cyclopts.help import DefaultFormatter

from twentyone.cli.completion import complete
from twentyone.cli.options import joined
from twentyone.game.version import VERSION
from twentyone.text.errors import TwentyoneError

BAD_INPUT = 2
INTERRUPTED = 130

# Each is the function of that name in the module of that name.
COMMANDS = (
    "play",
    "train",
    "stats",
    "rules",
    "advise",
    "edge",
    "chart",
    "simulate",
    "counts",
    "indices",
)


def build(wanted: Sequence[str] = COMMANDS) -> App:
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
        app.command(getattr(import_module(f"twentyone.cli.{name}"), name), sort_key=place)
    app.register_install_completion_command()
    return app


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and returns its exit status."""
    named = [name for name in arguments[:1] if name in COMMANDS]
    try:
        status = build(named or COMMANDS)(joined(arguments), exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except (CycloptsError, TwentyoneError) as error:
        print("twentyone:", " ".join(str(error).splitlines()), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status if isinstance(status, int) else 0


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Numba and Textual make many objects as they load, and nearly all of them last. Sweeping those
    # for garbage, then and at exit, would be a quarter of a short command's time.
    gc.set_threshold(200_000)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
