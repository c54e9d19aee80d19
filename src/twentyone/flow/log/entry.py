"""From what a person says of a visit to the visit itself, with what it should have won."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from twentyone.api.simulate import simulate
from twentyone.flow.log.options import VisitFacts, VisitOptions
from twentyone.game.errors import RulesError
from twentyone.game.rules import Rules
from twentyone.game.shorthand import read_shorthand
from twentyone.record.visits import Visit
from twentyone.study.cut_card import shoe_ev
from twentyone.study.pace import table_pace
from twentyone.study.plan import Plan
from twentyone.text.errors import InputError, quoted

_ROUNDS, _SEED = 10**6, 21
"""Enough to know a round's SD within a fifth of a percent."""


class HourlyExpectation(NamedTuple):
    win: float
    sd: float
    rules: Rules
    basis: str


def visit_of(options: VisitOptions, plan: Plan | None, before: Visit | None = None) -> Visit:
    """A new visit, or `before` with the changes given. `plan` is the one that `options` name.

    A flat bet needs the solver and the simulator.
    """
    options.check_together()
    facts = options.part(VisitFacts).given
    if before is None:
        if missing := [name for name in ("result", "hours") if name not in facts]:
            raise InputError(f"a visit needs its `{missing[0]}`")
        visit = Visit(**VisitFacts(date="today").given | facts)
    else:
        visit = replace(before, **facts)
    if options.rules:
        visit = replace(visit, game=str(options.rules))
    if options.expected is not None and options.sd:
        return replace(visit, expected=float(options.expected), sd=float(options.sd), basis="")
    if options.no_expectation:
        return replace(visit, expected=None, sd=None, basis="")
    if plan:
        hourly = HourlyExpectation(
            plan.win_per_hour, plan.sd_per_hour, plan.rules, f"plan {plan.name}"
        )
        return _expecting(visit if options.game else replace(visit, game=""), hourly)
    if options.bet:
        return _expecting(visit, _flat_bets(options, options.rules or _rules_of(visit.game)))
    return _rescaled(visit, before) if before and before.basis else visit


def _expecting(visit: Visit, hourly: HourlyExpectation) -> Visit:
    if not visit.hours:
        raise InputError("an expectation needs the visit's `hours`")
    return replace(
        visit,
        game=visit.game or str(hourly.rules),
        expected=hourly.win * visit.hours,
        sd=hourly.sd * math.sqrt(visit.hours),
        basis=hourly.basis,
    )


def _rescaled(visit: Visit, before: Visit) -> Visit:
    """An expectation that was worked out follows the hours, but cannot follow the game."""
    if visit.game != before.game:
        raise InputError("the expectation was for another game: give `plan` or `bet` again")
    if not (visit.hours and before.hours and before.sd and before.expected is not None):
        return visit
    share = visit.hours / before.hours
    return replace(visit, expected=before.expected * share, sd=before.sd * math.sqrt(share))


def _rules_of(game: str) -> Rules:
    try:
        return read_shorthand(game) if game else Rules()
    except (InputError, RulesError):
        raise InputError(
            f'for a flat `bet`, `game` must be rules such as "6D H17 DAS", not {quoted(game)}'
        ) from None


def _flat_bets(options: VisitOptions, rules: Rules) -> HourlyExpectation:
    bet, hands = float(options.bet or 0), rules.first_hands
    rounds = table_pace(given=options.rounds_per_hour, hands=hands)
    ev, sd = _ev_and_sd(rules)
    basis = f"flat {bet:,.2f}".removesuffix(".00")
    win, swing = bet * hands * ev, bet * hands * sd
    return HourlyExpectation(win * rounds, swing * math.sqrt(rounds), rules, basis)


@lru_cache(maxsize=64)
def _ev_and_sd(rules: Rules) -> tuple[float, float]:
    played = simulate(rules, "basic", _ROUNDS, _SEED, workers=1, adjust_luck=False)
    return shoe_ev(rules), played.sd
