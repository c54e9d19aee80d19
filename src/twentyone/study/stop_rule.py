"""When a run has been long enough for the precision that was asked for."""

import math

from twentyone.risk.game_score import as_score
from twentyone.risk.ledger import Ledger
from twentyone.sim.run.runner import Run
from twentyone.study.bet_choice import best_edge, choose_bets
from twentyone.study.figures import never_bets
from twentyone.study.games import USUAL_LENGTH
from twentyone.study.options import MAX_ROUNDS
from twentyone.study.play import Play
from twentyone.study.stakes import pace_of
from twentyone.text.errors import InputError

_HOPELESS = 10**7
"""A ramp that has not bet in this many rounds is refused at once."""
READABLE = 1e-5
"""In standard deviations of a round. An EV this precise is within ±0.001% of a flat bet, and a
counter's win within about 0.3%: more rounds would not change what a person reads."""
READABLE_WITH_A_SIDE_BET = 4e-5
"""Less of its luck can be taken out."""
FEWEST_READABLE = 4 * 10**6
"""So that the SD and the rare counts are steady too."""
_HUGE_SCORE = 1000
"""Above this, as with a seen hole card, the usual precision of a SCORE is one part in so many."""
_CLEAR_LOSS = 4
"""In standard errors. A game that loses by this much has no SCORE to make precise."""


def ends_by_precision(play: Play) -> bool:
    """Whether a precision was asked for, or no length at all and luck is being taken out."""
    options = play.options
    adjusts_luck = options.adjust_luck and not callable(options.strategy)
    return options.asks_precision or (adjusts_luck and not options.rounds)


class StopRule:
    """It looks at the errors first after `first_look` rounds, and again when they may be small
    enough. `expected` is its guess at the length of the run."""

    def __init__(self, play: Play, fitted_to: Ledger | None, rounds: int, first_look: int) -> None:
        self._play, self._fitted_to, self._rounds = play, fitted_to, rounds
        self._to_precision = ends_by_precision(play)
        if self._to_precision and not play.options.asks_precision:
            first_look = max(first_look, FEWEST_READABLE)
        self._look_at = first_look if self._to_precision else max(first_look, _HOPELESS)
        self.expected = min(rounds, max(first_look, 10**6)) if self._to_precision else rounds

    def is_met(self, run: Run) -> bool:
        done = run.tally.rounds
        if done < self._look_at:
            return False
        needed = done * self._times_too_rough(run.ledger()) ** 2
        if not self._to_precision:
            self._look_at = MAX_ROUNDS
            return False
        if self._rounds == MAX_ROUNDS < needed:
            name = "precision" if self._play.options.precision else "score_precision"
            raise InputError(
                f"that `{name}` would take about {needed:.0e} rounds, "
                f"and the limit is {MAX_ROUNDS:.0e}"
            )
        self.expected = int(min(needed, self._rounds))
        self._look_at = int(min(4 * done, max(0.95 * needed, 1.01 * done)))
        return needed <= done

    def _times_too_rough(self, ledger: Ledger) -> float:
        options = self._play.options
        chosen = choose_bets(self._play, self._fitted_to or ledger)
        per_round = ledger.as_played(chosen.ramp, options.side_units(chosen.unit))
        if not per_round.average_bet:
            if ledger.rounds >= _HOPELESS:
                raise never_bets(chosen.ramp, ledger.rounds)
            return 2
        times, ev = [0.0], per_round.ev
        if not (options.rounds or options.asks_precision):
            readable = READABLE_WITH_A_SIDE_BET if options.side_bet else READABLE
            times.append((ev.error or 0) / (readable * math.sqrt(per_round.variance) or 1))
        if options.precision:
            ev = ev.times(1 / options.rules.first_hands)
            if options.precision <= ev.rounding:
                raise InputError(f"`precision` must be above {ev.rounding:.1e} with these bets")
            times.append((ev.error or 0) / options.precision)
        best = best_edge(self._play, ledger) if options.score_precision else None
        if best and options.score_precision and best.value > -_CLEAR_LOSS * (best.error or 0):
            error = max(as_score(best).error or 0, 1e6 * (best.error or 0) ** 2)
            wanted, score = options.score_precision, as_score(best).value
            if wanted == USUAL_LENGTH["score_precision"] and score > _HUGE_SCORE:
                wanted = score / _HUGE_SCORE
            times.append(error * pace_of(options, ledger).time_at_table / wanted)
        return max(times)
