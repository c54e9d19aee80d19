"""`simulate`: what a way of playing and betting comes to, through real shoes."""

from twentyone.study.early_end import play_out
from twentyone.study.options import SimulationOptions
from twentyone.study.play import read_play
from twentyone.study.simulation import Simulation
from twentyone.text.options import takes_options


@takes_options(SimulationOptions)
def simulate(options: SimulationOptions) -> Simulation:
    """Plays `rounds` rounds, or until `precision` is reached.

    With neither, it stops when more would not change what a person reads, or at 100 million.

    Every argument takes what its flag in `twentyone simulate --help` does, and `None` is one that
    is not given. `strategy` may also be a function from a `View` to an action, which the referee
    plays (100,000 rounds unless given). The same seed gives the same figures on any workers.

    To stop the run, from any thread, have `progress` raise `KeyboardInterrupt`. That and Ctrl-C
    raise `SimulationInterrupted`, whose `result` holds the rounds so far. So does the `result` of
    a `ClusterError` in mid-run. Bad arguments raise `InputError`.
    """
    play = read_play(options)

    from twentyone.study.simulation_run import SimulationRun  # It loads NumPy.

    return play_out(SimulationRun(play), options.progress)
