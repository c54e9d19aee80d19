"""Playing the trips of each betting system by turns, a lot at a time."""

import math
import time
from dataclasses import replace
from fractions import Fraction

import numpy as np

from twentyone.risk.setup import Setup
from twentyone.risk.tally import Floats
from twentyone.risk.trip_tally import TripTally
from twentyone.risk.trip_terms import TripTerms
from twentyone.sim.run.runner import Run, workers_for
from twentyone.sim.run.trips import play_trips, trip_endings
from twentyone.sim.tables.build import tables_for
from twentyone.study.side_play import side_terms
from twentyone.study.simulation_run import Steps, name_of, setup_for
from twentyone.study.strategy import strategy_name
from twentyone.study.trip_play import TripPlay
from twentyone.study.trips import Coupon, ResultRange, SystemTrips, Trips
from twentyone.text.errors import TwentyoneError
from twentyone.text.numbers import seed_or_new

BARS = 24
COUPON_ROUNDS = 4 * 10**6
_PLACES = 6
"""Money in bets is rounded to these, which takes away what floating point has added."""


class TripRun:
    def __init__(self, trip: TripPlay) -> None:
        self._trip, self._seed = trip, seed_or_new(trip.options.seed)
        self._setup = replace(setup_for(trip.play), minds_money=True)
        self._tallies = [TripTally() for _ in trip.terms]
        self._coupons: tuple[Coupon, ...] = ()
        self._seconds, self._workers = 0.0, 1

    def steps(self) -> Steps:
        """The trips done and to do. Every system meets the same shoes."""
        trip, options, total = self._trip, self._trip.options, self._trip.trips * len(self._tallies)
        self._coupons = self._priced_coupons()
        tables = tables_for(self._setup)
        with workers_for(tables, options.workers, options.scheduler, play_trips) as workers:
            self._workers, began = workers.size, time.perf_counter()
            yield 0, total
            lots = [trip_endings(workers, self._seed, terms, trip.trips) for terms in trip.terms]
            for turn in zip(*lots, strict=True):
                self._seconds = time.perf_counter() - began
                for tally, terms, endings in zip(self._tallies, trip.terms, turn, strict=True):
                    tally.add(self._figures(terms, endings))
                yield sum(tally.trips for tally in self._tallies), total

    @property
    def has_rounds(self) -> bool:
        return all(tally.trips for tally in self._tallies)

    def result(self) -> Trips:
        if not self.has_rounds:
            raise TwentyoneError("the run was stopped before any trip was played")
        trip, options, play = self._trip, self._trip.options, self._trip.play
        systems = tuple(map(self._summed_up, trip.terms, self._tallies))
        timed = options.has("hours", "rounds") or not options.bonus
        terms = trip.terms[0]
        round_time = terms.round_time + terms.spot_time * self._setup.seats(self._setup.first_count)
        assert not callable(options.strategy)
        return Trips(
            **vars(systems[0]),
            **side_terms(play, self._setup.side, trip.bet),
            rules=options.rules,
            systems=systems,
            coupons=self._coupons,
            strategy=strategy_name(options.strategy),
            count=play.count.name if play.count else None,
            bets=str(play.ramp) if options.bets or options.spots > 1 else None,
            indices=None if options.indices is None else name_of(options.indices),
            resize_unit=options.resize_unit,
            bankroll=float(trip.bankroll),
            bet=float(trip.bet),
            table_max=_or_none(options.table_max),
            stop_win=_or_none(options.stop_win),
            stop_loss=_or_none(options.stop_loss),
            rebate=options.rebate,
            bonus=_or_none(options.bonus),
            wagering=_or_none(options.wagering),
            hours=terms.length / trip.pace if timed else None,
            rounds=math.ceil(round(terms.length / round_time, _PLACES)) if timed else None,
            rounds_per_hour=trip.pace / round_time,
            seed=self._seed,
            workers=self._workers,
            seconds=self._seconds,
            trips_per_second=sum(system.trips for system in systems) / self._seconds,
            interrupted=systems[-1].trips < trip.trips,
        )

    def _figures(self, terms: TripTerms, endings: Floats) -> dict[str, Floats]:
        """Each trip's figures, in money."""
        trip, bet = self._trip, float(self._trip.bet)
        money, rounds, clock, staked, side_bets, side_won = endings.T
        won = np.round(money - terms.bankroll, _PLACES)
        cleared = np.round(staked - terms.to_stake, _PLACES) >= 0
        bonus = float((trip.options.bonus or 0) / trip.bet)
        # A bonus that is not cleared is taken back, as far as there is money left.
        result = (won + bonus - np.where(cleared, 0, np.minimum(bonus, money))) * bet
        loss = np.maximum(0, -result)
        result = np.round(result + trip.options.rebate * loss, _PLACES)
        flags = {
            "broke": np.round(money - terms.least * trip.options.rules.first_hands, _PLACES) < 0,
            "stop_win": won >= round(terms.stop_win, _PLACES),
            "stop_loss": -won >= round(terms.stop_loss, _PLACES),
            "ahead": result > 0,
            "cleared": cleared,
        }
        return {name: flag.astype(float) for name, flag in flags.items()} | {
            "result": result,
            "loss": np.maximum(0, -result),
            "won": (won - side_won * terms.side_stake) * bet,
            "side_staked": side_bets * terms.side_stake * bet,
            "side_won": side_won * terms.side_stake * bet,
            "rounds": rounds,
            "hours": clock / trip.pace,
            "staked": staked * bet,
        }

    def _summed_up(self, terms: TripTerms, tally: TripTally) -> SystemTrips:
        staked, bonus = tally.mean("staked"), self._trip.options.bonus
        edge = tally.mean("won") / staked if staked else None
        return SystemTrips(
            system=terms.system.name,
            trips=tally.trips,
            chance_broke=tally.mean("broke"),
            chance_broke_standard_error=tally.error(broke=1),
            chance_stop_win=tally.mean("stop_win"),
            chance_stop_win_standard_error=tally.error(stop_win=1),
            chance_stop_loss=tally.mean("stop_loss"),
            chance_stop_loss_standard_error=tally.error(stop_loss=1),
            chance_ahead=tally.mean("ahead"),
            chance_ahead_standard_error=tally.error(ahead=1),
            chance_cleared=tally.mean("cleared") if bonus else None,
            chance_cleared_standard_error=tally.error(cleared=1) if bonus else None,
            mean=tally.mean("result"),
            mean_standard_error=tally.error(result=1),
            sd=tally.sd,
            sd_standard_error=tally.sd_error,
            mean_loss=tally.mean("loss"),
            mean_loss_standard_error=tally.error(loss=1),
            low=tally.quantile(0.025),
            median=tally.quantile(0.5),
            high=tally.quantile(0.975),
            mean_rounds=tally.mean("rounds"),
            mean_rounds_standard_error=tally.error(rounds=1),
            mean_hours=tally.mean("hours"),
            mean_hours_standard_error=tally.error(hours=1),
            mean_staked=staked,
            mean_staked_standard_error=tally.error(staked=1),
            edge=edge,
            edge_standard_error=None
            if edge is None
            else tally.error(won=1 / staked, staked=-edge / staked),
            mean_side_staked=tally.mean("side_staked") if terms.side_stake else None,
            mean_side_won=tally.mean("side_won") if terms.side_stake else None,
            mean_side_won_standard_error=tally.error(side_won=1) if terms.side_stake else None,
            distribution=tuple(
                ResultRange(low=low, high=high, chance=chance)
                for low, high, chance in tally.histogram(BARS)
            ),
        )

    def _priced_coupons(self) -> tuple[Coupon, ...]:
        """A coupon wins even money with the round, and stays on a push, as does the cash by it."""
        options, setup = self._trip.options, self._setup
        faces = {"match_play": options.match_play, "free_chip": options.free_chip}
        if not any(faces.values()):
            return ()
        run = Run(Setup(setup.rules, setup.choose, by_cards=setup.by_cards))
        *_, rounds = run.play(self._seed, COUPON_ROUNDS, options.workers, None)
        decided = run.tally.won + run.tally.lost
        wins = run.tally.won / decided
        error, cash = (
            math.sqrt(wins * (1 - wins) / decided),
            run.ledger().with_ramp(run.setup.ramp).ev,
        )
        per_decided = rounds / decided
        # The coupon and the cash win together, so their errors add.
        worths = {
            "match_play": (
                wins + cash.value * per_decided,
                error + (cash.error or 0) * per_decided,
            ),
            "free_chip": (wins, error),
        }
        return tuple(
            Coupon(
                kind=kind,
                face_value=float(face),
                worth=float(face) * worths[kind][0],
                standard_error=float(face) * worths[kind][1],
            )
            for kind, face in faces.items()
            if face
        )


def _or_none(amount: Fraction | None) -> float | None:
    return None if amount is None else float(amount)
