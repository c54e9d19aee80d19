"""The app with no server."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import Future

from tests.seats import StalledWorker
from twentyone.app import app as app_module
from twentyone.app.app import App, AppWorkers, done_within
from twentyone.app.router import Router
from twentyone.flow.worker import InlineWorker
from twentyone.game.rules import Rules
from twentyone.record.record import Record

PLAYS_WITH_NO_WORKER = """
import asyncio, json, sys, threading
from concurrent.futures import Future
from twentyone.app.app import App, AppWorkers
from twentyone.app.router import Router, all_routes
from twentyone.flow.worker import InlineWorker
from twentyone.game.rules import Rules
from twentyone.record.record import Record

class Silent:
    def submit(self, *call):
        return Future()

async def play():
    workers = AppWorkers(Silent(), Silent(), Silent(), InlineWorker())
    router = Router(App(Record(), workers, on_top="T 9 T 9"))
    for turn, reply in enumerate(["deal", "stand"]):
        body = json.dumps({"turn": turn, "reply": reply}).encode()
        table = await router.respond("POST", "/api/table/answer", body=body)
    for path in ["status", "rules/menu", "drills", "learn", "lab", "record"]:
        assert (await router.respond("GET", f"/api/{path}")).status == 200
    assert (await router.respond("POST", "/api/lab/run")).status == 200
    print(json.loads(table.body)["bankroll"], threading.active_count())

all_routes()
asyncio.run(play())
heavy = {"starlette", "uvicorn", "rich", "textual", "llvmlite", "numpy", "multiprocessing"}
print(*heavy & set(sys.modules))
"""


def app_with(worker, **table):
    return App(Record(), AppWorkers(worker, worker, worker, InlineWorker()), **table)


def test_every_screen_loads_and_the_table_deals_with_no_heavy_library_and_no_thread():
    done = subprocess.run([sys.executable, "-c", PLAYS_WITH_NO_WORKER], capture_output=True)
    assert (done.stderr.decode(), done.stdout.split()) == ("", [b"1010.0", b"1"])


def test_a_request_for_news_waits_for_the_coach_without_holding_up_others():
    async def play():
        worker = StalledWorker()
        router = Router(app_with(worker, on_top="T T 6 7"))
        for turn, reply in enumerate(["deal", "stand"]):
            await router.respond("POST", "/api/table/answer", f"turn={turn}&reply={reply}")
        news = asyncio.create_task(router.respond("GET", "/api/table", "wait=1"))
        await asyncio.sleep(0)
        assert (await router.respond("GET", "/api/status")).status == 200
        assert not news.done()
        worker.wake()
        return json.loads((await news).body)

    table = asyncio.run(play())
    assert (table["coach"]["behind"], len(table["remarks"])) == (False, 1)


def test_waiting_for_a_call_does_not_cancel_it():
    call = Future()
    assert not asyncio.run(done_within(call, 0))
    assert not call.cancelled()


def test_a_slow_solver_is_said_to_be_compiling(monkeypatch):
    async def settle():
        for _ in range(10):
            await asyncio.sleep(0)

    async def warm_up():
        worker = StalledWorker()
        app = app_with(worker)
        warming = asyncio.create_task(app.warm_up())
        await settle()
        imported, loaded, *_ = (call for call, _, _ in worker._waiting)
        monkeypatch.setattr(app_module, "LOADING_SECONDS", -1)
        assert not app.compiling
        imported.set_result(None)
        await settle()
        assert app.compiling
        monkeypatch.setattr(app_module, "LOADING_SECONDS", 3600)
        assert not app.compiling
        monkeypatch.setattr(app_module, "LOADING_SECONDS", -1)
        loaded.set_result(None)
        await warming
        assert not app.compiling

    asyncio.run(warm_up())


def test_reopening_takes_up_what_the_record_now_holds():
    def new_list(_app):
        return []

    app = app_with(StalledWorker())
    passing, lasting = app.state(new_list), app.state(new_list, lasting=True)
    app.record.choose_rules(Rules(decks=2))
    app.reopen()
    assert app.rules == app.table.prompt().settings.rules == Rules(decks=2)
    assert app.state(new_list) is not passing
    assert app.state(new_list, lasting=True) is lasting
