"""The actions of `twentyone/Casino-v0`: the plays, and after them any bets."""

from collections.abc import Iterable
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.strategy.ramp import MAX_BET
from twentyone.text.errors import InputError, quoted
from twentyone.text.numbers import Number, number
from twentyone.text.typed import is_collection

ACTIONS = (
    Action.STAND,
    Action.HIT,
    Action.DOUBLE,
    Action.SPLIT,
    Action.SURRENDER,
    Action.INSURE,
    Action.DECLINE,
)
"""The meaning of the actions 0 to 6."""
MAX_BETS = 100
Plays = tuple[Action, ...]
_STAND_INS = (Action.DECLINE, Action.KEEP, Action.STAND, Action.HIT)


def plays_in(rules: Rules) -> Plays:
    """The actions that come before any bets."""
    return (*ACTIONS, Action.SWITCH, Action.KEEP) if rules.switch else ACTIONS


def read_bets(bets: Iterable[Number] | None) -> tuple[float, ...]:
    """The bets that an agent chooses among. With none, every round is played for 1."""
    if bets is None:
        return ()
    given = islice(bets, MAX_BETS + 1) if is_collection(bets) else ()
    amounts = [number("a bet", bet) for bet in given]
    if not 1 <= len(amounts) <= MAX_BETS or not all(0 <= bet <= MAX_BET for bet in amounts):
        raise InputError(
            f"bets must be a list of 1 to {MAX_BETS} amounts from 0 to {MAX_BET:,}, "
            f"such as [1, 2, 4, 8], not {quoted(bets)}"
        )
    return tuple(map(float, amounts))


def action_mask(
    legal: frozenset[Action] | None, bets: int, plays: Plays = ACTIONS
) -> NDArray[np.bool_]:
    """`legal` is `None` before the deal."""
    return np.array([play in (legal or ()) for play in plays] + [legal is None] * bets)


def played_as(action: int, mask: NDArray[np.bool_], plays: Plays = ACTIONS) -> int:
    """The action if it is legal, and otherwise the first stand-in that is, or the first bet."""
    stand_ins = (plays.index(play) for play in _STAND_INS if play in plays)
    return next(choice for choice in (action, *stand_ins, len(plays)) if mask[choice])
