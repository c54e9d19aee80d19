"""Gymnasium environments, and exact answers to judge an agent by.

Importing this registers `twentyone/Blackjack-v0` and `twentyone/Casino-v0`.
"""

from twentyone.text.errors import MissingExtraError

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise MissingExtraError("twentyone.gym", "gym") from error

from twentyone.gym.actions import ACTIONS
from twentyone.gym.answers import optimal_value, policy_value, q_star, regret
from twentyone.gym.casino import CasinoEnv
from twentyone.gym.casino_answers import casino_regret, casino_value

__all__ = [
    "ACTIONS",
    "CasinoEnv",
    "casino_regret",
    "casino_value",
    "optimal_value",
    "policy_value",
    "q_star",
    "regret",
]

gymnasium.register(
    "twentyone/Blackjack-v0",
    entry_point="twentyone.gym.drop_in:BlackjackEnv",
    vector_entry_point="twentyone.gym.vector:BlackjackVectorEnv",
    kwargs={"sab": True, "natural": False},
)
# With no wrappers, since they would hide `action_masks`. It enforces the order of calls itself.
gymnasium.register(
    "twentyone/Casino-v0",
    entry_point="twentyone.gym.casino:CasinoEnv",
    order_enforce=False,
    disable_env_checker=True,
)
