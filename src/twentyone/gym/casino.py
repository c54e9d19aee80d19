"""`twentyone/Casino-v0`: any rules, played through the referee."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from twentyone.game.cards import Card
from twentyone.game.plays import ONLY_STAND, Action
from twentyone.game.round import Round
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.game.shoe import Shoe
from twentyone.game.view import View
from twentyone.gym.observation import Observation, Observer
from twentyone.gym.text_env import TextEnv, check_action, total_text
from twentyone.strategy.count import Count, read_count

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


class CasinoEnv(TextEnv[Observation]):
    """One round is an episode, with a bet of 1; its last step's reward is the round's net.

    `rules` is anything that `read_rules` takes. `count` (a system's name or its tags) and `unseen`
    add to the observation, which `docs/gymnasium.md` describes. The shoe lasts from episode to
    episode, and a reset with a seed starts a new one.

    An action that is masked out is played as decline where that is legal, and otherwise as stand,
    and the step's `info["illegal_action"]` is true. A round that is settled at the deal still
    takes one step, for which only stand is legal.
    """

    def __init__(
        self,
        rules: RulesLike = None,
        *,
        count: Count | str | None = None,
        unseen: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(render_mode)
        self.rules = read_rules(rules)
        self._observer = Observer(self.rules, None if count is None else read_count(count), unseen)
        self.observation_space = self._observer.space()
        self.action_space = spaces.Discrete(len(ACTIONS))
        self._shoe: Shoe | None = None
        self._round: Round | None = None
        self._paid = False

    @property
    def view(self) -> View:
        """All that the player can see of the round, card by card."""
        return self._game.view

    def action_masks(self) -> NDArray[np.bool_]:
        """Which of `ACTIONS` are legal. Never none: once the round is settled, it is stand."""
        return np.array([action in self._legal for action in ACTIONS])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or self._shoe is None:
            self._shoe = Shoe(self.rules, seed=int(self.np_random.integers(2**63)))
        self._round = Round(self.rules, self._shoe)
        self._paid = False
        self._show()
        return self._observer.observe(self.view), self._info(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        check_action(action, self.action_space)
        if self._paid:
            raise ResetNeeded("the round is over: call reset() to deal the next")
        game, play = self._game, ACTIONS[action]
        illegal = play not in self._legal
        if illegal:
            play = Action.DECLINE if Action.DECLINE in self._legal else Action.STAND
        if not game.over:
            game.act(play)
        self._paid = game.over
        self._show()
        observation = self._observer.observe(self.view)
        return observation, float(game.net), game.over, False, self._info(illegal=illegal)

    @property
    def _game(self) -> Round:
        if self._round is None:
            raise ResetNeeded("no cards have been dealt yet: call reset() first")
        return self._round

    @property
    def _legal(self) -> frozenset[Action]:
        return self._game.legal_actions or ONLY_STAND

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        # int8, as `Discrete.sample` demands of a mask.
        return {"action_mask": self.action_masks().astype(np.int8), "illegal_action": illegal}

    def _text(self) -> str:
        view = self.view
        lines = [f"Dealer: {_ranks(view.dealer)}{' ?' if view.hole_hidden else ''}"]
        for place, hand in enumerate(view.hands):
            line = f"Player: {_ranks(hand.cards)} ({total_text(hand.total, hand.soft)})"
            if hand.stake > view.bet:
                line += ", doubled"
            if hand.outcome:
                line += f", {hand.outcome}"
            elif place == view.active and len(view.hands) > 1:
                line += ", in play"
            lines.append(line)
        if view.insurance:
            lines.append("Insured")
        if view.over:
            lines.append(f"Reward: {float(self._game.net):g}")
        else:
            legal = [f"{n} {action}" for n, action in enumerate(ACTIONS) if action in self._legal]
            lines.append(f"Actions: {', '.join(legal)}")
        return "\n".join(lines) + "\n"


def _ranks(cards: Iterable[Card]) -> str:
    return " ".join(card.rank for card in cards)
