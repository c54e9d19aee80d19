"""How the simulated player counts and bets, worked out from options that are checked to agree.

Nothing here loads NumPy or the solver, so that a senseless question is refused at once.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

from twentyone.game.side_bets import read_side_bet
from twentyone.risk.limits import Limits, RampSearch
from twentyone.risk.ruin import risk_at_kelly
from twentyone.strategy.count import Count, read_count
from twentyone.strategy.cover import Cover
from twentyone.strategy.ramp import FLAT, MAX_SPOTS, Ramp
from twentyone.study.options import SEARCH_OPTIONS, SimulationOptions
from twentyone.text.errors import InputError, quoted

USUAL_CHIP = Fraction(5)
_NOT_FOR_FUNCTIONS = ("indices", "players", "play_errors", "count_errors", "scheduler", "side_bet")


@dataclass(frozen=True)
class Play:
    """The `ramp` is the user's own, or flat, unless a `search` is to find one.

    With `limits`, the unit is chosen too. `risk` is the risk of ruin that the user accepts.
    """

    options: SimulationOptions
    count: Count | None
    cover: Cover | None
    ramp: Ramp
    search: RampSearch | None
    limits: Limits | None
    risk: float


def read_play(options: SimulationOptions) -> Play:
    if options.count and options.has(*SEARCH_OPTIONS) and not options.bets:
        options = options.changed(bets="optimal")
    options.check_together()
    _check_money(options)
    if callable(options.strategy):
        for name in _NOT_FOR_FUNCTIONS:
            if getattr(options, name):
                raise InputError(f"`{name}` cannot go with a strategy that is a function")
    if options.side_bet:
        read_side_bet(options.side_bet, options.rules, options.side_pays)
    if options.side_count:
        options.rules.finite_decks("counting")
    count, ramp, search = _count(options), _ramp(options), _search(options)
    if count:
        _check_wonging(options, count)
    cover = options.part(Cover)
    if cover.given and not search and ramp.is_flat:
        raise InputError(f"cover such as `{next(iter(cover.given))}` needs bets that rise and fall")
    risk = options.risk if options.kelly is None else risk_at_kelly(options.kelly)
    limits = _limits(options, risk)
    if limits and not search:
        limits.units_for(ramp)  # Refuses now what does not fit the table.
    return Play(options, count, cover if cover.given else None, ramp, search, limits, risk)


def _count(options: SimulationOptions) -> Count | None:
    if options.count is None:
        return None
    count = read_count(
        options.count,
        options.deck_rounding,
        options.count_rounding,
        count_by=options.count_by,
        ace_side_count=options.ace_side_count,
    )
    if count.count_by == "running" and options.deck_rounding:
        raise InputError("`deck_rounding` is for a true count, and `count_by` is running")
    return count.for_rules(options.rules)


def _ramp(options: SimulationOptions) -> Ramp:
    ramp = FLAT
    if isinstance(options.bets, Ramp):
        ramp = options.bets
        for name in filter(options.has, SEARCH_OPTIONS):
            raise InputError(f"`{name}` needs optimal bets: a ramp of your own already says it")
        if ramp.in_money and options.unit != 1:
            raise InputError("a ramp is in units: leave out either its dollar signs or the `unit`")
    ramp = ramp.with_spots(options.spots)
    if (ramp.most_spots + options.players) * options.rules.first_hands > MAX_SPOTS:
        raise InputError(
            f"a table has {MAX_SPOTS} seats: too few for {ramp.most_spots} of your spots "
            f"and {options.players} for other players"
            + (", as each takes two in Switch" if options.rules.switch else "")
        )
    return ramp


def _search(options: SimulationOptions) -> RampSearch | None:
    if not isinstance(options.bets, str):
        return None
    amounts = options.amounts
    return RampSearch(
        amounts[-1] / amounts[0] if amounts and not options.has("spread") else options.spread,
        options.watch_below,
        simple=options.bets == "simple" or options.has("steps", "amounts"),
        steps=None if amounts and not options.has("steps") else options.steps,
        amounts=amounts,
    )


def _limits(options: SimulationOptions, risk: float) -> Limits | None:
    by_risk = options.bets and options.bankroll and options.has("risk", "kelly")
    if options.has("unit") or not (by_risk or options.has("table_min", "table_max", "chip")):
        return None
    least, most = options.table_min, options.table_max
    # With no table in mind, a ramp of one's own is sized to the dollar.
    in_fives = least % USUAL_CHIP == 0 if least else isinstance(options.bets, str)
    chip = options.chip or (USUAL_CHIP if in_fives else Fraction(1))
    if options.amounts:
        least = next((amount for amount in options.amounts if amount >= (least or 0)), None)
        if least is None:
            raise InputError("every one of `amounts` is under `table_min`")
    else:
        least = math.ceil((least or chip) / chip) * chip
    first_bets = least * options.rules.first_hands
    for name, money, bet in ("table_max", most, least), ("bankroll", options.bankroll, first_bets):
        if money is not None and money < bet:
            raise InputError(f"`{name}` is under the smallest bet, ${quoted(bet)}")
    return Limits(options.bankroll, risk, chip, least, most)


def _check_money(options: SimulationOptions) -> None:
    bankroll = options.bankroll
    if bankroll and options.goal and options.goal <= bankroll:
        raise InputError(
            f"`goal` is the sum that the bankroll is to grow to, so it must be above "
            f"{quoted(bankroll)}, not {quoted(options.goal)}"
        )
    if bankroll and options.pocket and options.pocket > bankroll:
        raise InputError("`pocket` is a part of `bankroll`, so it cannot be larger")


def _check_wonging(options: SimulationOptions, count: Count) -> None:
    enter, stay, leave = options.enter_at, options.exit_below, options.leave_below
    if enter is not None and stay is not None and stay > enter:
        raise InputError("`exit_below` is above `enter_at`, so you would never stay")
    first = count.of_new_shoe(options.rules)
    if leave is not None and leave > first:
        raise InputError(
            f"`leave_below` would leave every shoe at once, since a new shoe's count is {first}; "
            "to wait for a good count, use `enter_at` and `exit_below`"
        )
