"""The built site in Chromium: it plays, works offline, and gives the native figures."""

import gzip
import json
import re
import subprocess
import sys
import time
from functools import partial

import pytest

from tests.phone.asking import ask
from tests.phone.conftest import BUILD
from tests.web.browsing import expect
from tests.web.serving import Served

ASKED = [
    ("/api/rules/edge", {"rules": "1D H17 ENHC"}),
    ("/api/chart", {"rules": "spanish-21"}),
    ("/api/rules/edge", {"rules": "free-bet"}),
    ("/api/chart/cell", {"rules": "8D LS RSA", "row": "pair 8", "up": "T"}),
    ("/api/table/side-bet", {"name": "21+3"}),
    ("/api/learn/trip", {"bankroll": 50, "bet": 10, "system": "martingale", "seed": 1}),
    ("/api/learn/trip", {"bankroll": 50, "bet": 10, "side_bet": "21+3", "trips": 500}),
]
SIMULATED = {
    "games": ["2D H17 DAS"],
    "indices": "generated",
    "players": 2,
    "leave_below": -2,
    "seed": 2**63 + 21,
    "score_precision": 2,  # It stops early, having planned for more hands than 32 bits can count.
}
TIMINGS = re.compile("second|workers|speed")
DURATION = re.compile(r" in [\d.]+ s\b")


def differences(got, wanted, within, at=""):
    """Where two replies differ, but for rounding and for how long they took."""
    if isinstance(wanted, dict) and isinstance(got, dict) and got.keys() == wanted.keys():
        for key in (key for key in wanted if not TIMINGS.search(key)):
            yield from differences(got[key], wanted[key], within, f"{at}/{key}")
    elif isinstance(wanted, list) and isinstance(got, list) and len(got) == len(wanted):
        for place, pair in enumerate(zip(got, wanted, strict=True)):
            yield from differences(*pair, within, f"{at}/{place}")
    elif isinstance(wanted, str) and DURATION.search(wanted):
        yield from differences(DURATION.sub("", got), DURATION.sub("", wanted), within, at)
    elif got != (pytest.approx(wanted, within, within) if isinstance(wanted, float) else wanted):
        yield f"{at}: {got!r}, not {wanted!r}"


def lab_figures(ask, question):
    run = ask("POST", "/api/lab/run", **question)
    while not ask("GET", "/api/lab/progress", **run)["finished"]:
        time.sleep(0.1)
    return ask("GET", "/api/lab/download", form="json", **run)


def ask_server(server, method, path, **inputs):
    given = {"params": inputs} if method == "GET" else {"json": inputs}
    return server.client.request(method, path, **given).raise_for_status().json()


def test_it_deals_before_numpy_comes_and_then_gives_the_native_figures_offline(phone, host):
    host.refuses = lambda path: "numpy" in path
    page = phone.new_page()
    page.goto("./")
    deal = page.get_by_role("button", name=re.compile("^Deal"))
    deal.tap()
    expect(page.get_by_role("group", name="Your hand", exact=True)).to_be_visible()
    host.refuses = lambda _path: False
    ask(page, "GET", "/api/rules/edge")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    before = ask(page, "GET", "/api/table")["bankroll"]

    host.refuses = lambda _path: True
    phone.set_offline(True)
    page.reload()
    expect(deal).to_be_visible()
    assert ask(page, "GET", "/api/table")["bankroll"] == before
    snapshots = page.evaluate("""async () => {
        const name = (await caches.keys()).find((name) => name.includes("snapshots"));
        return (await (await caches.open(name)).keys()).map(({ url }) => url.split("/").pop());
    }""")
    assert sorted(snapshots) == ["app", "solver"]  # So these figures come from a restored memory.
    with Served() as server:
        here, native = partial(ask, page), partial(ask_server, server)
        for path, inputs in ASKED:
            replies = (asker("GET", path, **inputs) for asker in (here, native))
            assert list(differences(*replies, 1e-12, path)) == []
        replies = [lab_figures(asker, SIMULATED) for asker in (here, native)]
        assert list(differences(*replies, 1e-6)) == []


def test_the_download_is_within_its_limits(browser, site):
    listing = json.loads((site / "python" / "files.json").read_bytes())["files"].values()
    later = {file["url"] for file in listing if file["stage"] == "solver"}
    files = (path for path in site.rglob("*") if path.is_file())
    sizes = {path: len(gzip.compress(path.read_bytes(), 6)) for path in files}
    assert sum(size for path, size in sizes.items() if path.name not in later) < 7e6
    assert sum(sizes.values()) < 12e6


def test_the_build_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    done = subprocess.run([sys.executable, BUILD, tmp_path], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
