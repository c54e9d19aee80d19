"""Playing the rounds that a simulation needs, a step at a time."""

import os
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace

from twentyone.exact.removal import correlations
from twentyone.exact.worths import solve_positions
from twentyone.risk.setup import Setup
from twentyone.sim.run.runner import Run
from twentyone.sim.run.workers import Threads
from twentyone.strategy.cover import Cover
from twentyone.strategy.ramp import Ramp, RampStep
from twentyone.strategy.switching import NEVER
from twentyone.strategy.wonging import Wonging
from twentyone.study.bet_choice import choose_bets
from twentyone.study.figures import simulation_of
from twentyone.study.index_choice import indices_for, indices_note
from twentyone.study.options import MAX_ROUNDS
from twentyone.study.play import Play, read_play
from twentyone.study.sample import Sample, Trial
from twentyone.study.side_play import side_play
from twentyone.study.simulation import Simulation
from twentyone.study.stop_rule import StopRule, ends_by_precision
from twentyone.study.strategy import Optimal, read_strategy, strategy_name
from twentyone.study.switching import switching_for
from twentyone.text.errors import TwentyoneError
from twentyone.text.numbers import seed_or_new

USUAL_ROUNDS, USUAL_REFEREED_ROUNDS = 10**8, 10**5
FIT_ADJUSTED = 10**6
"""A ramp that is fitted to this many luck-adjusted rounds is hardly flattered by their luck."""
FIT_RAW = (5 * 10**7, 2 * 10**9)
"""Without the adjustment a ramp is fitted to as many rounds as are asked for, held within these."""
FIT_FOR_COVER = 10**7
TRIAL_ROUNDS = 10**7
"""A run that prices cover or errors is this long, or a quarter of the main one if that is more."""
_FIRST_LOOK, _FIRST_REFEREED_LOOK = 10**5, 3000
_OTHER_SHOES = 2**63 + 2**53 - 111
"""Turns a seed into one that no user is likely to pick."""

Steps = Generator[tuple[int, int], None, None]
"""The rounds done and the rounds to do, after each step. Close it to stop the run."""


class SimulationRun:
    """Up to three kinds of run: one to fit a ramp to, the main one, and trials of handicaps.

    Making it reads the strategy and the indices, the last that can be refused before play.
    """

    def __init__(self, play: Play, shared: Threads | None = None) -> None:
        options = play.options
        self._workers = shared or options.workers
        self._play, self._setup, self._seed = play, setup_for(play), seed_or_new(options.seed)
        self._to_precision = ends_by_precision(play)
        usual = USUAL_REFEREED_ROUNDS if self._setup.player else USUAL_ROUNDS
        self._rounds = options.rounds or (MAX_ROUNDS if options.asks_precision else usual)
        self._fit: Run | None = None
        self._main: Run | None = None
        self._trials: list[Trial] = []
        self.to_play_ahead = 0
        """The next step hands out up to so many more rounds, if they will probably be needed."""
        self._done, self._to_come, self._finished = 0, 0, False

    def steps(self) -> Steps:
        setup, fitted_to = self._setup, None
        first_look = _FIRST_REFEREED_LOOK if setup.player else _FIRST_LOOK
        if to_fit := self._rounds_to_fit():
            self._fit = Run(replace(setup, cover=None))
            self._to_come = 0 if self._to_precision else self._rounds
            yield from self._steps_of(self._fit, to_fit, self._seed ^ _OTHER_SHOES)
            fitted_to, self._to_come = self._fit.ledger(), 0
            setup = replace(setup, ramp=choose_bets(self._play, fitted_to).ramp)
        elif self._play.search:
            first_look = FIT_ADJUSTED if setup.adjusts_luck else FIT_RAW[0]
        self._main, rule = Run(setup), StopRule(self._play, fitted_to, self._rounds, first_look)
        yield from self._steps_of(self._main, self._rounds, self._seed, rule)
        yield from self._try_handicaps(self._main)
        self._finished = True

    @property
    def has_rounds(self) -> bool:
        return any(run and run.tally.rounds for run in (self._fit, self._main))

    def result(self) -> Simulation:
        """From the rounds so far. Until the main run has any, those are the fit's."""
        run = self._main if self._main and self._main.tally.rounds else self._fit
        if run is None or not run.tally.rounds:
            raise TwentyoneError("the run was stopped before any round was played")
        options, rules, ledger = self._play.options, run.setup.rules, run.ledger()
        # Not after a stop: the solver may have yet to compile, and that must not be waited for.
        count = self._play.count if self._finished else None
        insuring = count if rules.dealer_shows == 1 else None
        sample = Sample(
            ledger=ledger,
            fitted_to=self._fit.ledger() if self._fit else ledger,
            trials=tuple(self._trials),
            won=run.tally.won,
            lost=run.tally.lost,
            results=run.tally.results,
            betting_correlation=correlations(rules, count.for_bets).betting if count else None,
            insurance_correlation=correlations(rules, insuring).insurance if insuring else None,
            indices=run.setup.indices,
            indices_note=indices_note(options.indices, rules),
            side=run.setup.side,
            seed=self._seed,
            workers=run.workers,
            seconds=run.seconds,
            interrupted=not self._finished,
        )
        if run.setup.cover is None:
            options = options.changed(**dict.fromkeys(Cover.declared()))
        # A result holds plain data alone, so that it can be pickled.
        strategy, indices = options.strategy, options.indices
        options = options.changed(
            strategy=name_of(strategy) if callable(strategy) else strategy_name(strategy),
            indices=None if indices is None else name_of(indices),
            progress=None,
        )
        return simulation_of(read_play(options), sample)

    def _steps_of(self, run: Run, rounds: int, seed: int, rule: StopRule | None = None) -> Steps:
        with closing(run.play(seed, rounds, self._workers, self._play.options.scheduler)) as played:
            for done in played:
                expected = max(done, rule.expected if rule else rounds)
                yield self._done + done, self._done + expected + self._to_come
                if rule and rule.is_met(run):
                    break
                run.outlook.expected = rule.expected if rule else rounds
                run.outlook.in_advance = done + self.to_play_ahead
        self._done += run.tally.rounds

    def _rounds_to_fit(self) -> int:
        """The length of a run on other shoes to find the ramp in, or 0 if the main run will do."""
        setup, rounds = self._setup, self._rounds
        if self._play.search is None:
            return 0
        if setup.player:
            return min(rounds, USUAL_REFEREED_ROUNDS) if self._to_precision else rounds
        if setup.cover:
            return FIT_FOR_COVER if setup.adjusts_luck else FIT_RAW[0]
        if setup.adjusts_luck:
            return 0 if rounds >= FIT_ADJUSTED else FIT_ADJUSTED
        return 0 if self._to_precision else min(max(rounds, FIT_RAW[0]), FIT_RAW[1])

    def _try_handicaps(self, main: Run) -> Steps:
        """Plays each kind of cover and error by itself, and the game with none."""
        setup, ledger = main.setup, main.ledger()
        clean = replace(setup, cover=None, play_errors=0.0, count_errors=0.0)
        covers = setup.cover.given if setup.cover else {}
        alone = {name: replace(clean, cover=Cover(**{name: covers[name]})) for name in covers}
        errors = {
            "play_errors": replace(clean, play_errors=setup.play_errors),
            "count_errors": replace(clean, count_errors=setup.count_errors),
        }
        alone |= {name: each for name, each in errors.items() if getattr(each, name)}
        # Cover changes no card, so a run with it also shows what would have been won without.
        to_play = {"clean": clean} if alone.keys() & errors.keys() else {}
        to_play |= alone if len(alone) > 1 else {}
        rounds = min(ledger.rounds, max(TRIAL_ROUNDS, ledger.rounds // 4))
        played = {}
        for left, (name, each) in zip(range(len(to_play))[::-1], to_play.items(), strict=True):
            self._to_come, run = left * rounds, Run(each)
            yield from self._steps_of(run, rounds, self._seed)
            played[name] = run.ledger()
        without = played.get("clean", ledger)
        for name in alone:
            handicapped = played.get(name, ledger)
            self._trials.append(
                Trial(name, handicapped, handicapped if name in covers else without)
            )
        if len(alone) > 1:
            self._trials.append(Trial("all", ledger, without))


def setup_for(play: Play) -> Setup:
    options, rules = play.options, play.options.rules
    setup = Setup(
        rules,
        count=play.count,
        ramp=_with_counts_told_apart(play),
        wonging=options.part(Wonging),
        cover=play.cover,
        play_errors=options.play_errors,
        count_errors=options.count_errors,
        others=options.players,
        side=side_play(play),
    )
    if callable(options.strategy):
        return replace(setup, player=options.strategy)
    own = read_strategy(options.strategy, rules)
    if options.indices is not None:
        setup = replace(setup, indices=indices_for(options.indices, rules, play.count))
    return replace(
        setup,
        choose=own.choose,
        by_cards=isinstance(own, Optimal),
        switching=switching_for(rules, options.strategy),
        others_switching=switching_for(rules) if options.players else NEVER,
        others_choose=read_strategy("basic", rules).choose if options.players else None,
        solve=solve_positions if options.adjust_luck else None,
    )


def _with_counts_told_apart(play: Play) -> Ramp:
    """A ramp that is yet to be found must be able to step where it starts to bet."""
    if play.search is None or (lowest := play.search.watch_below) is None:
        return play.ramp
    _, units, spots = play.ramp.steps[0]
    return Ramp((RampStep(lowest - 1, units, spots), RampStep(lowest, units, spots)))


def name_of(source: object) -> str:
    if isinstance(source, str | os.PathLike):
        return str(source)
    return getattr(source, "__name__", "custom")
