import gc
import json
import signal
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from tests.replies import TSC, Replies
from tests.web.browsing import launched, require_browser
from twentyone.app.router import Router
from twentyone.cli.app import run

settings.register_profile("seeded", max_examples=50, derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Hypothesis would also draw the constants of whatever modules of ours happen to be loaded. Then a
# test's examples would depend on the tests before it, and it has no setting against that.
vars(providers)["_get_local_constants"] = lambda: providers._local_constants
gc.set_threshold(50_000)  # At the default, collecting takes 6% of the run.
# A shell's background job ignores Ctrl-C, and the processes that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the player's real record."""
    monkeypatch.setenv("TWENTYONE_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True, scope="session")
def replies_have_their_stated_shapes(tmp_path_factory):
    """Judged once the last test is over, if `npm ci` has been run."""
    replies, respond = Replies(), Router.respond

    async def recorded(router, method, path, *arguments, **keywords):
        status, body, headers = response = await respond(
            router, method, path, *arguments, **keywords
        )
        if status == 200 and "Content-Disposition" not in headers:
            replies.add(f"{method} {path}", json.loads(body))
        return response

    with patch.object(Router, "respond", recorded):
        yield
    if TSC.exists() and (faults := replies.faults(tmp_path_factory.mktemp("replies"))):
        pytest.fail("\n".join(["Replies differ from replies.d.ts:", *faults]), pytrace=False)


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


def _browser_scope(fixture_name, config):
    """While Playwright runs, no test of another kind could start an event loop."""
    return "session" if config.option.markexpr == "browser" else "module"


@pytest.fixture(scope=_browser_scope)
def browser():
    require_browser()
    # A test is over before an emulated GPU, or optimising Python's WebAssembly, could pay off.
    with launched("--disable-gpu", "--js-flags=--liftoff-only") as browser:
        yield browser


class CommandLine:
    """Runs `twentyone` in this process."""

    def __init__(self, capsys):
        self._capsys = capsys

    def _run(self, arguments):
        status = run([str(argument) for argument in arguments])
        return status, *self._capsys.readouterr()

    def text(self, *arguments):
        status, out, err = self._run(arguments)
        assert status == 0, err
        return out

    def json(self, *arguments):
        return json.loads(self.text(*arguments, "--json"), parse_constant=pytest.fail)

    def refusal(self, *arguments):
        """The one line that bad input gets."""
        status, out, err = self._run(arguments)
        assert status != 0
        assert out == ""
        assert err.count("\n") == 1
        return err


@pytest.fixture
def cli(capsys):
    return CommandLine(capsys)
