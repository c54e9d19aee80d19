"""The app's server, in a thread."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from fractions import Fraction
from threading import Thread
from unittest.mock import AsyncMock, patch

import httpx

from twentyone import read_rules
from twentyone.app.app import App, AppWorkers
from twentyone.flow.process_worker import ProcessWorker
from twentyone.flow.remembered import remembered_settings
from twentyone.flow.worker import InlineWorker
from twentyone.record.database import record_path
from twentyone.record.record import Record
from twentyone.web.address import listen
from twentyone.web.server import Server


class Served(ExitStack):
    """Its sums are done in this process, where the kernels are loaded already.

    `settings` are those of `Settings.changed`, and `on_top` the first cards to be dealt.
    """

    def __init__(self, rules=None, on_top=(), bankroll=None, lan=False, **settings):
        super().__init__()
        self.record = self.enter_context(closing(Record(record_path())))
        remembered = remembered_settings(self.record)
        chosen = remembered.changed(rules=rules and read_rules(rules), **settings)
        thread = self.enter_context(ThreadPoolExecutor(1))
        lab = self.enter_context(closing(ProcessWorker()))
        workers = AppWorkers(InlineWorker(), thread, lab, thread)
        money = bankroll and Fraction(bankroll)
        with patch("twentyone.app.app.remembered_settings", return_value=chosen):
            self.app = App(self.record, workers, seed=1, bankroll=money, on_top=on_top)
        self.app.warm_up = AsyncMock()  # Here it would hold up the server.
        self.address, sockets = listen(0, lan=lan)
        self._server = Server(self.app, self.address)
        self._thread = Thread(target=self._server.run, args=[sockets])
        self._thread.start()
        self.callback(self.stop)
        self.origin = self.address.url().partition("/?")[0]
        self.stranger = self.enter_context(self._client())
        self.client = self.enter_context(self._client())
        self.client.get("/api/status", params={"key": self.address.key}).raise_for_status()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def _client(self):
        # With no certificates to load, a client is made ten times as fast.
        return httpx.Client(base_url=self.origin, timeout=300, trust_env=False, verify=False)
