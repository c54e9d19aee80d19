"""The simulator and the solver against the yardstick, `plain.c`, in one run.

    python benchmarks/run.py [--earlier SRC]

It needs a Unix with `cc`, and a quiet machine. It exits with 1 if a target is missed. Each ratio
is the median of several trials, and in each trial the yardstick runs just before and just after.
A processor with AVX-512 is measured without it too. `--earlier` names the `src` of another version,
to compare the first compile and the plain rounds with.
"""

import argparse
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

from llvmlite.binding import get_host_cpu_features
from solver import advise_seconds, analysis_seconds

from twentyone import simulate

HERE = Path(__file__).parent
CHART = HERE.parent / "tests" / "reference" / "charts" / "6d-s17.csv"
TRIALS, PLAIN_ROUNDS, ADJUSTED_ROUNDS, YARDSTICK_ROUNDS = 7, 10**8, 2 * 10**7, 5 * 10**6
FLAT = {"strategy": CHART}
COUNTER = {**FLAT, "count": "hi-lo", "bets": "0:1,2:4,4:8", "indices": "illustrious-18"}

Speed = Callable[[], float]


def yardstick_in(folder: str) -> Speed:
    program = Path(folder, "plain")
    subprocess.run(["cc", "-O3", "-o", program, HERE / "plain.c", "-lm"], check=True)
    command = [str(program), str(YARDSTICK_ROUNDS)]
    return lambda: json.loads(subprocess.check_output(command))["rounds_per_second"]


def plain_rounds(workers: int = 1, **options: Any) -> Speed:
    """Rounds a second with the luck left in, by the wall clock. Each hand of Switch is a round."""
    options |= {"workers": workers, "adjust_luck": False}
    hands = simulate(rounds=1, **options).rules.first_hands  # Compiles, if need be.
    return lambda: simulate(rounds=PLAIN_ROUNDS // hands, **options).rounds_per_second * hands


def precision(workers: int = 1, **options: Any) -> Speed:
    """(sd / standard error)² a second: the plain rounds a second that would be as precise."""
    simulate(rounds=1, **options)

    def speed() -> float:
        result = simulate(rounds=ADJUSTED_ROUNDS, workers=workers, **options)
        return (result.sd / result.standard_error) ** 2 / result.seconds

    return speed


def ratio(speed: Speed, to: Speed) -> float:
    bases, ratios = [to()], []
    for _ in range(TRIALS):
        ours = speed()
        bases.append(to())
        ratios.append(ours / max(bases[-2:]))
    return median(ratios)


def best_against_best(speed: Speed, to: Speed) -> float:
    """For two of a kind, which `ratio` would put under 1 on a noisy host. They take turns."""
    ours, theirs = zip(*((speed(), to()) for _ in range(2 * TRIALS)), strict=True)
    return max(ours) / max(theirs)


def command(*arguments: str, **environment: str) -> tuple[float, float]:
    """The seconds that a whole `twentyone` process takes, and its peak memory in MB."""
    began = time.perf_counter()
    line = [sys.executable, "-m", "twentyone", *arguments]
    process = subprocess.Popen(line, stdout=subprocess.DEVNULL, env=os.environ | environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"twentyone {' '.join(arguments)} failed")
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def report(name: str, figure: float, *, least: float = 0, most: float = float("inf")) -> bool:
    met = least <= figure <= most
    target = f"at least {least}" if least else f"at most {most}"
    print(f"{name:<58}{figure:8.2f}   {target}{'' if met else '   MISSED'}", flush=True)
    return met


def first_run_seconds(**environment: str) -> float:
    with tempfile.TemporaryDirectory() as cache:
        return command("simulate", "--rounds", "1", NUMBA_CACHE_DIR=cache, **environment)[0]


def processes() -> list[bool]:
    first = first_run_seconds()
    command("simulate", "--rounds", "1")
    start = min(command("simulate", "--rounds", "1")[0] for _ in range(5))
    short, long = (
        command("simulate", "--count", "hi-lo", "--rounds", n)[1] for n in ("3e7", "3e8")
    )
    games = ("6D", "spanish-21 max_doubles=3", "free-bet", "double-exposure", "pontoon", "switch")
    solved = [command("edge", "--strategy", "optimal", "--rules", game) for game in games]
    solver_seconds, solver_memory = map(max, zip(*solved, strict=True))
    return [
        report("simulate, one round, with nothing compiled (s)", first, most=20),
        report("simulate, one round, from start to exit (s)", start, most=1.5),
        report("simulate, 300 million rounds, peak memory (MB)", long, most=500),
        report("The same, against a tenth of the rounds (×)", long / short, most=1.1),
        report("edge in the slowest game, from start to exit (s)", solver_seconds, most=2),
        report("edge, peak memory (MB)", solver_memory, most=500),
    ]


def against_earlier(source: str, folder: str) -> list[bool]:
    earlier = {"PYTHONPATH": source, "NUMBA_CACHE_DIR": folder}
    compiling = first_run_seconds() / first_run_seconds(PYTHONPATH=source)
    met = [report("With nothing compiled (× the earlier version)", compiling, most=1.5)]

    def speed(flags: list[str], **environment: str) -> Speed:
        line = [sys.executable, "-m", "twentyone", "simulate", "--json", "--workers=1", *flags]
        return lambda: json.loads(subprocess.check_output(line, env=os.environ | environment))[
            "rounds_per_second"
        ]

    for name, options in ("flat bet", FLAT), ("counting", COUNTER):
        flags = [f"--{flag}={value}" for flag, value in options.items()]
        times = best_against_best(speed([*flags, "--no-adjust-luck"]), speed(flags, **earlier))
        met.append(report(f"Plain rounds, {name} (× the earlier version)", times, least=0.95))
    return met


def simulator(yardstick: Speed) -> list[bool]:
    print(f"The yardstick plays {yardstick() / 1e6:.1f} million rounds a second.")
    targets = {
        "Time to a precision, flat bet (× the yardstick)": (precision(**FLAT), 4000),
        "The same, Hi-Lo, a ramp, the Illustrious 18 (×)": (precision(**COUNTER), 2000),
        "Plain rounds, flat bet (×)": (plain_rounds(**FLAT), 3.3),
        "Plain rounds, Hi-Lo, a ramp, the Illustrious 18 (×)": (plain_rounds(**COUNTER), 2.2),
        "Plain rounds, Spanish 21 (×)": (plain_rounds(rules="spanish-21"), 1.5),
        "Plain rounds, Free Bet (×)": (plain_rounds(rules="free-bet"), 1.5),
        "Plain rounds, Double Exposure (×)": (plain_rounds(rules="double-exposure"), 1.5),
        "Plain rounds, Pontoon (×)": (plain_rounds(rules="pontoon"), 1.5),
        "Plain rounds, Switch, for each hand (×)": (plain_rounds(rules="switch"), 1.5),
    }
    return [report(name, ratio(speed, yardstick), least=n) for name, (speed, n) in targets.items()]


def without_avx_512() -> list[bool]:
    features = get_host_cpu_features().flatten()
    if "+avx512f" not in features:
        return []
    print("Without AVX-512:", flush=True)
    fewer = {"NUMBA_CPU_FEATURES": features.replace("+avx512", "-avx512")}
    line = [sys.executable, __file__, "--simulator-only"]
    return [not subprocess.call(line, env=os.environ | fewer)]


def threads_and_solver(yardstick: Speed) -> list[bool]:
    two_threads = ratio(plain_rounds(2, **FLAT), plain_rounds(**FLAT))
    analysis = 1 / ratio(lambda: 1 / analysis_seconds(), yardstick)
    return [
        report("Two threads (× one)", two_threads, least=1.8),
        report("A whole analysis (million yardstick rounds)", analysis / 1e6, most=0.9),
        report("The slowest advise (ms)", 1000 * advise_seconds(), most=5),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--earlier", metavar="SRC")
    parser.add_argument("--simulator-only", action="store_true")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        yardstick = yardstick_in(folder)
        if asked.simulator_only:
            return int(not all(simulator(yardstick)))
        # Processes come first, since a child's peak memory starts from its parent's.
        met = [*processes(), *(against_earlier(asked.earlier, folder) if asked.earlier else ())]
        met += [*threads_and_solver(yardstick), *simulator(yardstick), *without_avx_512()]
        return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
