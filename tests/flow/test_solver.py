import os
import signal
import time
from contextlib import closing

import pytest

from twentyone import InputError
from twentyone.flow.solver import BackgroundSolver, SolverError
from twentyone.text.numbers import number


def test_a_dead_solver_is_replaced():
    with closing(BackgroundSolver()) as solver:
        first = solver.submit(os.getpid).result(300)
        os.kill(first, signal.SIGTERM)
        assert solver.submit(os.getpid).result(300) not in (first, os.getpid())
        with pytest.raises(SolverError):
            solver.submit(os._exit, 1).result(300)
        with pytest.raises(InputError, match="the bet must be a number"):
            solver.submit(number, "the bet", "x").result(300)


def test_closing_does_not_wait_for_the_work():
    with closing(BackgroundSolver()) as solver:
        solver.submit(os.getpid).result(300)
        endless = [solver.submit(time.sleep, 10**6) for _ in range(2)]
    assert all(call.done() for call in endless)
