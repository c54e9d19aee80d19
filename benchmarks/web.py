"""The browser app's four figures, from a real `twentyone web` and a real chromium.

    python benchmarks/web.py [start] [weight] [actions] [record]

It needs the extra `dev`, chromium and a Unix. All figures are by the clock, so the machine must be
quiet. A start is warm: Python's bytecode, the solver and the simulator are compiled first.
"""

import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright
from record import COMMAND, fill

RUNS, ACTIONS, ROUNDS = 9, 2000, 1_000_000
THINKING_SECONDS = 0.01
LONG_RUN = {"games": ["6D", "8D H17", "2D H17", "1D H17"], "rounds": 10**9}


@contextmanager
def served(*flags):
    """Gives the printed address."""
    command = [*COMMAND, "web", "--port", "0", "--no-browser", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.send_signal(signal.SIGINT)


@contextmanager
def new_page():
    """With nothing in its cache."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        time.sleep(1)  # A user's browser is open already.
        yield page
        browser.close()


def show(page, url, selector):
    """Opens an address, and returns in the first frame that has such an element."""
    page.goto(url, wait_until="commit")
    page.evaluate(
        """(selector) => new Promise(function look(done) {
            if (document.querySelector(selector)) done();
            else requestAnimationFrame(() => look(done));
        })""",
        selector,
    )


def report(name, seconds, target):
    middle, worst = statistics.median(seconds), max(seconds)
    print(f"{name}: {middle:.2f} s, at worst {worst:.2f} s in {len(seconds)} runs; target {target}")


def start(_home):
    seconds = []
    for _ in range(RUNS):
        with new_page() as page:
            began = time.perf_counter()
            with served() as url:
                show(page, url, ".deal:not([aria-disabled])")
                seconds.append(time.perf_counter() - began)
    report("From the command to a table that can deal", seconds, "1 s")


def weight(_home):
    with new_page() as page, served() as url:
        show(page, url, ".deal:not([aria-disabled])")
        page.wait_for_load_state("networkidle")
        sizes = page.evaluate("performance.getEntries().flatMap((e) => e.transferSize ?? [])")
    print(f"The first page: {sum(sizes) / 1000:.0f} KB in {len(sizes)} requests; target 300 KB")


def actions(_home):
    with served("--bankroll", "1e6") as url:
        client = httpx.Client(base_url=url.partition("/?")[0], trust_env=False, timeout=600)
        client.get(url)
        client.get("/api/rules/edge")
        play(client, "An action, with the lab idle")
        run = client.post("/api/lab/run", json=LONG_RUN).raise_for_status().json()
        while not client.get("/api/lab/progress", params=run).json()["done"]:
            time.sleep(0.2)
        play(client, "An action, while the lab runs")
        assert not client.get("/api/lab/progress", params=run).json()["finished"]


def play(client, name):
    """Takes the offers in turn, so that there are splits, doubles and mistakes to price."""
    view, times = client.get("/api/table").json(), []
    for number in range(ACTIONS):
        offers = [offer["action"] for offer in view["ask"].get("offers", [])] or ["deal"]
        answer = {"turn": view["turn"], "reply": offers[number % len(offers)]}
        began = time.perf_counter()
        view = client.post("/api/table/answer", json=answer).raise_for_status().json()
        times.append(1000 * (time.perf_counter() - began))
        time.sleep(THINKING_SECONDS)
    cuts = statistics.quantiles(times, n=100)
    print(f"{name}: {cuts[49]:.1f} ms, and {cuts[98]:.1f} ms at the 99th percentile; target 50 ms")


def record(home):
    fill(home, ROUNDS)
    seconds = []
    for _ in range(RUNS):
        with new_page() as page, served() as url:
            show(page, url, ".deal")
            began = time.perf_counter()
            show(page, url.replace("/?", "/record?"), ".screen-record .plot text")
            seconds.append(time.perf_counter() - began)
    report(f"Record on {ROUNDS:,} rounds, just after a start", seconds, "2 s")


def main(*names):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with served() as url:
        httpx.get(url, trust_env=False, timeout=60)
    for compiling in (["edge"], ["compare", "6D", "--rounds", "1e5"]):
        subprocess.run([*COMMAND, *compiling], check=True, stdout=subprocess.DEVNULL)
    for measure in (start, weight, actions, record):
        if measure.__name__ in names or not names:
            with tempfile.TemporaryDirectory() as home:
                os.environ["TWENTYONE_HOME"] = home
                measure(Path(home))


if __name__ == "__main__":
    main(*sys.argv[1:])
