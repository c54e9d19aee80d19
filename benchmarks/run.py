"""The simulator and the solver against the yardstick, `plain.c`, in one run.

    python benchmarks/run.py

It needs a Unix with `cc`, and a quiet machine. It exits with 1 if a target is missed. Each ratio
is the median of several trials, and in each trial the yardstick runs just before and just after.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from solver import advise_seconds, analysis_seconds

from twentyone import simulate

HERE = Path(__file__).parent
CHART = HERE.parent / "tests" / "reference" / "charts" / "6d-s17.csv"
TRIALS, ROUNDS, YARDSTICK_ROUNDS = 9, 10**8, 10**7
COUNTER = {"count": "hi-lo", "bets": "0:1,2:4,4:8", "indices": "illustrious-18"}

Speed = Callable[[], float]


def yardstick_in(folder: str) -> Speed:
    program = Path(folder, "plain")
    subprocess.run(["cc", "-O3", "-o", program, HERE / "plain.c", "-lm"], check=True)
    command = [str(program), str(YARDSTICK_ROUNDS)]
    return lambda: json.loads(subprocess.check_output(command))["rounds_per_second"]


def simulator(workers: int = 1, **options: Any) -> Speed:
    """By the wall clock, as `simulate` reports it."""
    simulate(strategy=CHART, rounds=1, **options)  # Compiles, if need be.
    return lambda: (
        simulate(strategy=CHART, rounds=ROUNDS, workers=workers, **options).rounds_per_second
    )


def ratio(speed: Speed, to: Speed) -> float:
    bases, ratios = [to()], []
    for _ in range(TRIALS):
        ours = speed()
        bases.append(to())
        ratios.append(ours / max(bases[-2:]))
    return median(ratios)


def command(*arguments: str) -> tuple[float, float]:
    """The seconds that a whole `twentyone` process takes, and its peak memory in MB."""
    began = time.perf_counter()
    line = [sys.executable, "-m", "twentyone", *arguments]
    usage = os.wait4(subprocess.Popen(line, stdout=subprocess.DEVNULL).pid, 0)[2]
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def report(name: str, figure: float, *, least: float = 0, most: float = float("inf")) -> bool:
    met = least <= figure <= most
    target = f"at least {least}" if least else f"at most {most}"
    print(f"{name:<58}{figure:8.2f}   {target}{'' if met else '   MISSED'}", flush=True)
    return met


def main() -> int:
    # These come first, since a child's peak memory starts from its parent's.
    command("simulate", "--rounds", "1")
    start = min(command("simulate", "--rounds", "1")[0] for _ in range(5))
    memory = command("simulate", "--rounds", "1e9")[1]
    solver_memory = command("edge", "--strategy", "optimal")[1]
    with tempfile.TemporaryDirectory() as folder:
        yardstick = yardstick_in(folder)
        print(f"The yardstick plays {yardstick() / 1e6:.1f} million rounds a second.")
        flat, counting = simulator(), simulator(**COUNTER)
        analysis = 1 / ratio(lambda: 1 / analysis_seconds(), yardstick)
        met = [
            report("Flat bet, one thread (× the yardstick)", ratio(flat, yardstick), least=2),
            report("Hi-Lo, a ramp, the Illustrious 18 (×)", ratio(counting, yardstick), least=1.5),
            report("Two threads (× one)", ratio(simulator(2), flat), least=1.8),
            report("A whole analysis (million yardstick rounds)", analysis / 1e6, most=0.9),
            report("The slowest advise (ms)", 1000 * advise_seconds(), most=5),
            report("simulate, one round, from start to exit (s)", start, most=1.5),
            report("simulate, a billion rounds, peak memory (MB)", memory, most=400),
            report("edge, peak memory (MB)", solver_memory, most=500),
        ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
