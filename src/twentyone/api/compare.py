"""`compare`: games side by side, each at its best."""

from collections.abc import Iterable
from typing import Any

from twentyone.study.comparison import Comparison
from twentyone.study.early_end import play_out
from twentyone.study.games import GamesLike, read_games
from twentyone.text.numbers import Number


def compare(
    games: GamesLike, penetrations: Number | Iterable[Number] | None = None, **arguments: Any
) -> Comparison:
    """Simulates each game at each penetration, and ranks them by `game_score`.

    `games` is a list of rules, or maps names to them. The other arguments are `simulate`'s. Unless
    they say otherwise it counts Hi-Lo with generated indices, bets optimally, and plays each game
    until its `game_score` is within 0.1.

    Each game may have its own `table_min`, `table_max`, `chip`, `rounds_per_hour` and `players`:
    give a list with a value for each, or say it in the game's text, as in "2D H17 $25-$500".

    The games are played by turns. A stopped run raises `SimulationInterrupted`, whose `comparison`
    holds them all, as far as they got.
    """
    compared = read_games(games, penetrations, **arguments)

    from twentyone.study.comparison_run import ComparisonRun  # It loads NumPy.

    return play_out(ComparisonRun(compared), compared[0].play.options.progress)
