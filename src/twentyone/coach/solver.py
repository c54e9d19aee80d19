"""Where the coach's sums are done: at once, or in a process of their own.

Compiling holds Python's lock for long stretches and cannot be interrupted, so in a thread it would
make the screen stutter and leaving wait. A process does neither, and can be stopped at any time.
"""

import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from threading import Lock
from typing import Any

from twentyone.text.errors import TwentyoneError


class SolverError(TwentyoneError):
    """The solver's process failed."""


class Solver:
    """Makes a call and waits. It goes by name, such as "judge.appraise", as it loads Numba."""

    in_background = False

    def submit(self, name: str, *arguments: object) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(_call(name, arguments))
        except TwentyoneError as error:
            future.set_exception(error)
        return future

    def close(self) -> None:
        """Drops whatever is not done yet."""


class BackgroundSolver(Solver):
    """Never waits. Its process starts with the first call, and answers calls in their order."""

    in_background = True

    def __init__(self) -> None:
        self._calls = ThreadPoolExecutor(max_workers=1)
        self._process: subprocess.Popen[bytes] | None = None
        self._starting = Lock()
        self._closed = False

    def submit(self, name: str, *arguments: object) -> Future[Any]:
        return self._calls.submit(self._ask, name, arguments)

    def close(self) -> None:
        with self._starting:
            self._closed = True
        if self._process is not None:
            self._process.kill()
        self._calls.shutdown(cancel_futures=True)
        if self._process is not None:
            with suppress(OSError), self._process:
                pass  # Leaving the block closes its pipes and reaps it.

    def _ask(self, name: str, arguments: tuple[object, ...]) -> Any:
        try:
            process = self._started()
            assert process.stdin and process.stdout
            pickle.dump((name, arguments), process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise SolverError("the solver has stopped") from None
        if isinstance(answer, TwentyoneError):
            raise answer
        return answer

    def _started(self) -> "subprocess.Popen[bytes]":
        with self._starting:
            if self._closed:
                raise EOFError
            if self._process is None:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                )
            return self._process


def _call(name: str, arguments: tuple[object, ...]) -> Any:
    module, function = name.split(".")
    return getattr(import_module(f"twentyone.coach.{module}"), function)(*arguments)


def _serve() -> None:
    """Answers calls until the game that makes them is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the game, which then stops this.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            name, arguments = pickle.load(sys.stdin.buffer)
            try:
                answer = _call(name, arguments)
            except Exception as error:  # The game must hear of it, and the next call may be fine.
                answer = TwentyoneError(str(error) or repr(error))
            pickle.dump(answer, answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
