"""A crew on a Dask cluster. Dask decides who plays a chunk, and replays any that a worker loses."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from twentyone.game.version import VERSION
from twentyone.sim.chunks import play_chunk
from twentyone.sim.crew import Crew
from twentyone.sim.tables import Tables
from twentyone.sim.tally import Tally
from twentyone.text.errors import ClusterError, MissingExtraError, quoted

PATIENCE_SECONDS = 4


@contextmanager
def cluster(tables: Tables, address: str) -> Iterator[Crew]:
    try:
        from distributed import Client
    except ImportError:
        raise MissingExtraError("--scheduler", "cluster") from None
    with _blaming(f"no Dask scheduler answers at {quoted(address)}"):
        with ThreadPoolExecutor(1) as aside:  # In a notebook, this thread's event loop is taken.
            aside.submit(asyncio.run, _greet(address)).result()
        client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    with client:
        with _blaming(f"the Dask scheduler at {quoted(address)} cannot be used"):
            with suppress(TimeoutError):
                client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
            if not (workers := sum(client.nthreads().values())):
                raise ClusterError("it has no workers")
        # A task rather than scattered data, so that it too outlives the worker that holds it.
        shared = client.submit(_checked, tables, VERSION)
        yield Crew(workers, lambda *chunk: _Chunk(client.submit(play_chunk, shared, *chunk)))


async def _greet(address: str) -> None:
    """`Client` waits for ever on a server of another kind, and logs a traceback for a typo."""
    from distributed import rpc

    async with asyncio.timeout(PATIENCE_SECONDS), rpc(address) as server:
        kind = (await server.identity())["type"]
    if kind != "Scheduler":
        raise ClusterError(f"it is a {kind}")


@dataclass(frozen=True)
class _Chunk:
    future: Any

    def result(self) -> Tally:
        with _blaming(f"the cluster, which needs twentyone {VERSION} throughout, failed"):
            tally: Tally = self.future.result()
        return tally


def _checked(tables: Tables, version: str) -> Tables:
    if version != VERSION:
        raise ClusterError(f"a worker has twentyone {VERSION}")
    return tables


@contextmanager
def _blaming(fault: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Dask's own errors have no common base.
        detail = str(error).strip().splitlines()[:1]
        raise ClusterError(": ".join([fault, *detail])) from error
