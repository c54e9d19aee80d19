"""A long run in the terminal: its progress, Ctrl-C, and its report, however far it got."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import cast

from rich.console import RenderableType
from rich.progress import Progress

from twentyone.cli.output import AnyResult, console, show
from twentyone.render.simulation_plot import check_plot
from twentyone.study.early_end import EndedEarly


def run_and_show(
    run: Callable[..., AnyResult],
    render: Callable[[AnyResult], RenderableType],
    draw: Callable[[AnyResult, str], None],
    *,
    plot: str | None,
    json: bool,
) -> AnyResult:
    """`run` takes `progress`. If it is stopped, what it has done is still shown and drawn."""
    if plot is not None:
        check_plot(plot)
    stopped = None
    try:
        with progress_bar() as progress:
            result = run(progress=progress)
    except EndedEarly as end:
        stopped, result = end, cast(AnyResult, end.comparison or end.result)
    show(result, render, json=json)
    if plot is not None:
        draw(result, plot)
    if stopped:
        raise stopped
    return result


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Gives a function to tell of the rounds done and to do. Shows a bar only on a terminal."""
    screen = console(stderr=True)
    bar = Progress(console=screen, transient=True, disable=not screen.is_terminal)
    task = bar.add_task("Getting ready (the first run compiles)", total=None)
    # The compiler can hold up a KeyboardInterrupt. Until play begins there is nothing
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
        on_ctrl_c(usual)
        bar.update(task, description="Playing", completed=done, total=total)

    on_ctrl_c(signal.SIG_DFL)
    try:
        with bar if screen.is_terminal else nullcontext():
            screen.show_cursor()  # Or that Ctrl-C would leave it hidden.
            yield update
    finally:
        on_ctrl_c(usual)
