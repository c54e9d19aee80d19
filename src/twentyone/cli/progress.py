"""A simulation's progress on the terminal, and Ctrl-C before it has made any."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import Progress

from twentyone.cli.output import console


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Gives a function to tell of the rounds done and to do. Shows a bar only on a terminal."""
    screen = console(stderr=True)
    bar = Progress(console=screen, transient=True, disable=not screen.is_terminal)
    task = bar.add_task("Playing", total=None)
    # The compiler can hold up or swallow a KeyboardInterrupt. Until play begins there is nothing
    # to report, so Ctrl-C is left to end the process outright.
    usual = signal.getsignal(signal.SIGINT)
    ours = (
        usual is signal.default_int_handler
        and threading.current_thread() is threading.main_thread()
    )

    def on_ctrl_c(handler: "signal._HANDLER") -> None:
        if ours:
            signal.signal(signal.SIGINT, handler)

    def update(done: int, total: int) -> None:
        if not done:
            on_ctrl_c(usual)
            bar.start()
        bar.update(task, completed=done, total=total)

    on_ctrl_c(signal.SIG_DFL)
    if screen.is_terminal:
        screen.print("Getting ready. The first run compiles, which takes a moment.", end="\r")
    try:
        yield update
    finally:
        on_ctrl_c(usual)
        if screen.is_terminal:
            bar.start()  # Stopping then wipes the line, whether or not play began.
            bar.stop()
