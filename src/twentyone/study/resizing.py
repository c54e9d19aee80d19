"""Other bets or money, from the rounds that a simulation has already played."""

from typing import Any

from twentyone.risk.ledger import Ledger
from twentyone.strategy.ramp import Ramp
from twentyone.study.bet_choice import choose_bets
from twentyone.study.comparison import Comparison
from twentyone.study.figures import simulation_of
from twentyone.study.games import for_game
from twentyone.study.options import RESIZABLE, SEARCH_OPTIONS, BetOptions, SimulationOptions
from twentyone.study.play import read_play
from twentyone.study.ranking import ranked
from twentyone.study.simulation import Simulation, source_of
from twentyone.text.errors import InputError


def resized_comparison(result: Comparison, changes: dict[str, Any]) -> Comparison:
    games = [
        resized(game, for_game(changes, place, max(result.places) + 1))
        for game, place in zip(result.games, result.places, strict=True)
    ]
    return ranked(games, result.names, result.places)


def resized(result: Simulation, changes: dict[str, Any]) -> Simulation:
    before, sample = source_of(result)
    SimulationOptions.check_names("resize", changes)
    for name, value in changes.items():
        if name not in RESIZABLE and str(value) != str(getattr(before.options, name)):
            raise InputError(f"resize cannot change `{name}`, which takes new rounds")
    play = read_play(before.options.changed(**_outdated(before.options, changes) | changes))
    _check_spots(sample.ledger, play.ramp, play.options.rules.first_hands)
    _check_counts(sample.ledger, "watch_below", [play.options.watch_below])
    _check_counts(sample.ledger, "bets", [step.count for step in play.ramp.steps[1:]])
    if play.cover:
        old, new = (choose_bets(each, sample.fitted_to).ramp for each in (before, play))
        if new != old:
            raise InputError(
                "under cover each bet depends on the last, so other bets take a new run: "
                f"this one had {old}, and not {new}"
            )
    return simulation_of(play, sample)


def _outdated(old: SimulationOptions, changes: dict[str, Any]) -> dict[str, None]:
    """The old options of the bets that the new ones leave no room for."""
    new = BetOptions(**{name: changes.get(name) for name in BetOptions.declared()})
    names = ["spread"] if new.amounts else []
    if isinstance(new.bets, str):
        names += ["steps", "amounts"]
    elif "bets" in changes:
        names += SEARCH_OPTIONS
    elif new.given and isinstance(old.bets, Ramp):
        names.append("bets")
    return dict.fromkeys(names)


def _check_spots(ledger: Ledger, ramp: Ramp, hands: int) -> None:
    for count, seats in zip(ledger.counts, ledger.spots, strict=True):
        if ramp.spots(count) != (spots := seats // hands):
            raise InputError(
                f"other spots deal other cards, so they take a new run: at {count:+d} this one "
                f"played {spots}, and these bets play {ramp.spots(count)}"
            )


def _check_counts(ledger: Ledger, name: str, steps: list[int | None]) -> None:
    lowest, highest = ledger.counts[0], ledger.counts[-1]
    for count in steps:
        if count is not None and not lowest < count <= highest:
            raise InputError(
                f"a step of `{name}` at {count:+d} takes a new run: this one told counts apart "
                f"only from {lowest:+d} to {highest:+d}"
            )
