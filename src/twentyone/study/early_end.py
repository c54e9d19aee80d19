"""Playing a run to its end, and what is raised if Ctrl-C or a lost cluster ends it first."""

from collections.abc import Generator
from contextlib import closing
from typing import TYPE_CHECKING, Protocol, TypeVar

from twentyone.study.comparison import Comparison
from twentyone.study.options import Progress
from twentyone.study.simulation import Simulation
from twentyone.text.errors import ClusterError

if TYPE_CHECKING:
    from twentyone.study.trips import Trips

Outcome_co = TypeVar("Outcome_co", bound="Simulation | Comparison | Trips", covariant=True)


class EndedEarly(BaseException):
    """`result` holds the rounds done so far. From `compare`, that is the leading game's, and
    `comparison` has them all."""

    result: "Simulation | Trips"
    comparison: Comparison | None = None


class SimulationInterrupted(EndedEarly, KeyboardInterrupt):
    """Ctrl-C stopped a simulation. `result` holds the rounds done so far."""


class ClusterLostError(EndedEarly, ClusterError):
    """The Dask cluster failed in mid-run. `result` holds the rounds done so far."""


class Stepped(Protocol[Outcome_co]):
    @property
    def has_rounds(self) -> bool: ...
    def steps(self) -> Generator[tuple[int, int], None, None]: ...
    def result(self) -> Outcome_co: ...


def play_out(run: Stepped[Outcome_co], progress: Progress | None) -> Outcome_co:
    try:
        with closing(run.steps()) as steps:
            for done, total in steps:
                if progress and total:
                    progress(done, total)
    except (KeyboardInterrupt, ClusterError) as cause:
        if not run.has_rounds:
            raise
        lost = isinstance(cause, ClusterError)
        end = ClusterLostError(*cause.args) if lost else SimulationInterrupted()
        so_far: Simulation | Comparison | Trips = run.result()
        if isinstance(so_far, Comparison):
            end.comparison, so_far = so_far, so_far.games[0]
        end.result = so_far
        raise end from None
    return run.result()
