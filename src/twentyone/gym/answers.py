"""Exact answers for `twentyone/Blackjack-v0`, and so for Gymnasium's `Blackjack-v1`.

`natural` and `sab` are the environment's options, with the defaults that `gymnasium.make` gives.
Returns are undiscounted.
"""

from collections.abc import Callable, Mapping
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from twentyone.game.cards import ACE, VALUES
from twentyone.gym.drop_in import Observation
from twentyone.gym.textbook import BUST_REWARD, DRAWS, HIT, OBSERVATION_SHAPE, STICK, Tables, tables
from twentyone.text.errors import InputError, one_of

Policy = ArrayLike | Mapping[Observation, ArrayLike] | Callable[[Observation], ArrayLike]
Soft21 = Literal["natural", "drawn"]
_Floats = NDArray[np.float64]
_Q_SHAPE = (*OBSERVATION_SHAPE, 2)
_SUM_TOLERANCE = 1e-5  # Room for a softmax in single precision.


def q_star(*, natural: bool = False, sab: bool = True, soft_21: Soft21 = "natural") -> _Floats:
    """Q*, as a new array indexed `[total, upcard, usable_ace, action]`.

    It is 0 where no agent ever acts. A soft 21 may be a natural or drawn to, and the observation
    does not say which: `soft_21` picks the one that those cells show. The best play is the same.
    """
    game = tables(natural=natural, sab=sab)
    by_state = _action_values(game, lambda q: q.max(axis=-1))
    q = np.zeros(_Q_SHAPE)
    layers = [~game.bust & ~game.natural]
    if one_of("soft_21", soft_21, get_args(Soft21)) == "natural":
        layers.append(game.natural)
    for states in layers:
        q[game.total[states], ACE:, game.soft[states]] = by_state[states, ACE:]
    return q


def optimal_value(*, natural: bool = False, sab: bool = True) -> float:
    """The mean reward of an episode under the best play."""
    return _episode_value(tables(natural=natural, sab=sab), lambda q: q.max(axis=-1))


def policy_value(policy: Policy, *, natural: bool = False, sab: bool = True) -> float:
    """The mean reward of an episode under `policy`.

    The policy is an array of shape (32, 11, 2) that holds actions, or chances of hitting; or of
    shape (32, 11, 2, 2) that holds the chances of sticking and of hitting; or a mapping or a
    function from an observation to such an entry. Only observations where an agent may have to
    act are read. Anything else raises `InputError`.
    """
    game = tables(natural=natural, sab=sab)
    hit = _hit_chances(policy, game)
    return _episode_value(game, lambda q: (1 - hit) * q[..., STICK] + hit * q[..., HIT])


def regret(policy: Policy, *, natural: bool = False, sab: bool = True) -> float:
    """`optimal_value` less `policy_value`: what `policy` gives up in an episode, on average."""
    best = optimal_value(natural=natural, sab=sab)
    return max(0.0, best - policy_value(policy, natural=natural, sab=sab))


def _action_values(game: Tables, value_of: Callable[[_Floats], _Floats]) -> _Floats:
    """Q by state, upcard and action, for an agent whose states are worth `value_of(Q)`."""
    stick = game.prize[:, None] * game.win_chance - game.lose_chance
    q = np.stack([stick, np.zeros_like(stick)], axis=-1)
    # No state comes twice in an episode, so this many sweeps reach the exact answer.
    for _ in game.total:
        values = np.where(game.bust[:, None], BUST_REWARD, value_of(q))
        q[..., HIT] = values[game.after_hit].mean(axis=1)
    return q


def _episode_value(game: Tables, value_of: Callable[[_Floats], _Floats]) -> float:
    values = value_of(_action_values(game, value_of))
    return float(values[game.dealt][..., DRAWS].mean())


def _hit_chances(policy: Policy, game: Tables) -> _Floats:
    """The chance that `policy` hits, by state and upcard."""
    entry_for = _reader(policy)
    entries: dict[Observation, float] = {}
    chances = np.zeros_like(game.win_chance)
    for state in np.flatnonzero(~game.bust):
        for up in VALUES:
            seen = int(game.total[state]), up, int(game.soft[state])
            if seen not in entries:
                entries[seen] = _hit_chance(entry_for(seen), seen)
            chances[state, up] = entries[seen]
    return chances


def _reader(policy: Policy) -> Callable[[Observation], ArrayLike]:
    if callable(policy):
        return policy
    if isinstance(policy, Mapping):
        return lambda seen: _looked_up(policy, seen)
    shape = np.asarray(policy, dtype=object).shape  # As objects, even ragged lists have one.
    if shape not in (OBSERVATION_SHAPE, _Q_SHAPE):
        raise InputError(
            f"a policy table has the shape {OBSERVATION_SHAPE} or {_Q_SHAPE}, indexed by total, "
            f"upcard and usable ace; this one has {shape}"
        )
    return np.asarray(policy).__getitem__


def _looked_up(policy: Mapping[Observation, ArrayLike], seen: Observation) -> ArrayLike:
    try:
        return policy[seen]
    except KeyError:
        raise InputError(f"the policy has no entry for the observation {seen}") from None


def _hit_chance(entry: ArrayLike, seen: Observation) -> float:
    chances = np.asarray(entry)
    if chances.dtype.kind in "biuf" and ((chances >= 0) & (chances <= 1)).all():
        if chances.shape == ():
            return float(chances)
        if chances.shape == (2,) and abs(chances.sum() - 1) <= _SUM_TOLERANCE:
            return float(chances[HIT]) / float(chances.sum())
    raise InputError(
        f"at the observation {seen} the policy has {chances}: give an action (0 or 1), a chance of "
        "hitting, or two chances that add up to 1; for action values Q, give Q.argmax(axis=-1)"
    )
