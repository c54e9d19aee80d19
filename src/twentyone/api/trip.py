"""`trip`: what happens to real money in a visit to the table."""

from twentyone.study.early_end import play_out
from twentyone.study.trip_options import TripOptions
from twentyone.study.trip_play import read_trip
from twentyone.study.trips import Trips
from twentyone.text.options import takes_options


@takes_options(TripOptions)
def trip(options: TripOptions) -> Trips:
    """Plays whole trips through real shoes, with a `bankroll` and a smallest `bet`.

    Every argument takes what its flag in `twentyone trip --help` does. The same seed gives the same
    figures on any workers. `progress` counts trips, and a stop raises as it does from `simulate`.
    """
    play = read_trip(options)

    from twentyone.study.trip_run import TripRun  # It loads NumPy.

    return play_out(TripRun(play), options.progress)
