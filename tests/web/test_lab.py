"""The lab, whose runs are made in a real process of their own."""

import csv
import time

import pytest

from tests.web.browsing import PHONE
from twentyone import compare

MONEY = {"bankroll": 20_000, "risk": "5%", "table_min": 10}


def wait(client, run, until):
    while not until(progress := client.get("/api/lab/progress", params=run).json()):
        assert not progress["finished"]
        time.sleep(0.05)
    return progress


def test_a_run_answers_as_the_library_does_and_a_long_one_can_be_stopped(client):
    question = {"games": ["6D", "2D"], "rounds": 10**6, "seed": 1}
    run = client.post("/api/lab/run", json=question).json()
    assert client.post("/api/lab/run", json=question).json() == run
    wait(client, run, lambda progress: progress["finished"])
    answer = client.get("/api/lab/answer", params=run | MONEY).json()
    expected = compare(**question, **MONEY).games
    for key in ("game_score", "bets", "unit", "risk_of_ruin"):
        assert [game[key] for game in answer["comparison"]["games"]] == [
            getattr(game, key) for game in expected
        ]
    _, low, *_, high = answer["shown"][0]["fan"][-1]
    assert (low - 20_000, high - 20_000) == pytest.approx(
        (expected[0].trip.low, expected[0].trip.high)
    )

    def saved(form):
        return client.get("/api/lab/download", params=run | {"form": form, "bets": "-1:1,2:4"})

    assert len(saved("json").json()["games"]) == 2
    assert {row["bets"] for row in csv.DictReader(saved("games").iter_lines())} == {"'-1:1,2:4"}
    assert len(list(csv.DictReader(saved("counts").iter_lines()))) == 2 * 21

    long = client.post("/api/lab/run", json={"games": ["2D"], "rounds": 10**9}).json()
    assert client.post("/api/lab/run", json={"games": ["8D"]}).status_code == 429
    assert "not finished" in client.get("/api/lab/answer", params=long).json()["error"]
    wait(client, long, lambda progress: progress["done"])
    client.post("/api/lab/stop", json=long)
    done = wait(client, long, lambda progress: progress["finished"])["done"]
    [game] = client.get("/api/lab/answer", params=long).json()["comparison"]["games"]
    assert game["interrupted"]
    assert game["rounds"] == done < 10**9


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ({"games": ["6D"] * 5}, "at most 4"),
        ({"rounds": "1e10"}, "1,000,000,000"),
        ({"spread": "1-500"}, "limit for a spread"),
        ({"games": ["rules.toml"]}, "rules.toml"),
        ({"strategy": "chart.csv"}, "strategy must be"),
        ({"indices": "indices.csv"}, "indices must be"),
        ({"enter_at": 1, "exit_below": 3}, "above enter_at"),
        ({"games": ["infinite"]}, "infinite deck"),
    ],
)
def test_what_cannot_be_run_is_refused_at_once(client, question, names):
    refusal = client.post("/api/lab/run", json=question)
    assert (refusal.status_code, names in refusal.json()["error"]) == (400, True)


def test_sliders_answer_with_no_new_run_and_the_address_holds_them(visit, server, looks_right):
    page, runs = visit(server, size=PHONE), []
    page.on("request", lambda request: request.url.endswith("/lab/run") and runs.append(request))
    page.goto("/lab?indices=none&score_precision=5&seed=1")
    page.get_by_role("button", name="Run").click()
    win = page.locator(".stat strong").first
    win.wait_for(timeout=300_000)
    page.get_by_role("slider", name="Bankroll").press("End")
    page.get_by_text("with $1,000,000").wait_for()
    richer = win.inner_text()
    assert len(runs) == 1
    assert "bankroll=1000000" in page.url
    looks_right(page)
    page.reload()
    win.wait_for(timeout=300_000)
    assert win.inner_text() == richer
