"""`twentyone/Casino-v0`: any rules, played through the referee."""

from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from twentyone.api.edge import edge
from twentyone.game.plays import ONLY_STAND, Action
from twentyone.game.round import Round
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.game.shoe import Shoe
from twentyone.game.view import View
from twentyone.gym.actions import action_mask, played_as, plays_in, read_bets
from twentyone.gym.observation import Observation, Observer
from twentyone.gym.text_env import TextEnv, check_action, total_text
from twentyone.strategy.count import Count, read_count
from twentyone.text.numbers import Number
from twentyone.text.typed import truth


class CasinoEnv(TextEnv[Observation]):
    """One round is an episode; its last step's reward is the round's net.

    `rules` is anything that `read_rules` takes. `count` (a system's name or its tags) and `unseen`
    add to the observation, which `docs/gymnasium.md` describes. The bet is 1, unless `bets` lists
    some to choose among: the episode then begins before the deal, with an action for each after
    the plays. Those are `ACTIONS`, and in Switch, whose bet is on each hand, switch and keep too.
    The shoe lasts from episode to episode, and a reset with a seed starts a new one.

    An action that is masked out is played as the first legal one of decline, keep, stand, hit and
    the first bet, and the step's `info["illegal_action"]` is true. A round that is settled at the
    deal still takes one step, for which only stand is legal.
    """

    def __init__(
        self,
        rules: RulesLike = None,
        *,
        count: Count | str | None = None,
        unseen: bool = False,
        render_mode: str | None = None,
        bets: Iterable[Number] | None = None,
    ) -> None:
        super().__init__(render_mode)
        self.rules = read_rules(rules)
        self.bets, self._plays = read_bets(bets), plays_in(self.rules)
        system = None if count is None else read_count(count).for_rules(self.rules)
        self._observer = Observer(self.rules, system, truth("unseen", unseen), len(self.bets))
        self.observation_space = self._observer.space()
        self.action_space = spaces.Discrete(len(self._plays) + len(self.bets))
        self._shoe: Shoe | None = None
        self._round: Round | None = None
        self._chosen_bet = 0
        self._paid = False

    @property
    def view(self) -> View:
        """All that the player can see of the round, card by card, at a bet of 1."""
        return self._game.view

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal. Never none: once the round is settled, it is stand."""
        return action_mask(None if self._is_betting else self._legal, len(self.bets), self._plays)

    def action_values(self) -> NDArray[np.float64]:
        """The exact value of each action now, if the best play follows; -inf where it is masked.

        The values are for a round off the top of the shoe, less the cards on the table. After a
        split they are for the hand in play, and leave out what the others win. So they are in
        Switch, but for switch and keep, which are for both hands.
        """
        from twentyone.gym.action_values import play_values  # It loads the solver.

        values = np.full(len(self._plays) + len(self.bets), -np.inf)
        if self._is_betting:
            ev = edge(self.rules, "optimal").ev * self.rules.first_hands
            values[len(self._plays) :] = np.multiply(self.bets, ev)
        elif self._game.over:
            values[self._plays.index(Action.STAND)] = self._reward
        else:
            for play, value in play_values(self.view, self._views).items():
                values[self._plays.index(play)] = self._bet * value
        return values

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or self._shoe is None:
            self._shoe = Shoe(self.rules, seed=int(self.np_random.integers(2**63)))
        self._shoe.prepare()
        self._round = None if self.bets else Round(self.rules, self._shoe)
        self._paid = False
        self._show()
        return self._observe(self._shoe), self._info(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        check_action(action, self.action_space)
        if self._paid or self._shoe is None:
            raise ResetNeeded("no round is in play: call reset() to deal the next")
        chosen = played_as(int(action), self.action_masks(), self._plays)
        if self._is_betting:
            self._chosen_bet = chosen - len(self._plays)
            self._round = Round(self.rules, self._shoe)
        else:
            if not self._game.over:
                self._game.act(self._plays[chosen])
            self._paid = self._game.over
        self._show()
        reward = self._reward if self._paid else 0.0
        info = self._info(illegal=chosen != int(action))
        return self._observe(self._shoe), reward, self._paid, False, info

    def _observe(self, shoe: Shoe) -> Observation:
        observer, game = self._observer, self._round
        if game is None:
            cards = observer.of_shoe(shoe.remaining, lambda: shoe.remaining_cards)
            return observer.before_the_deal() | cards
        view = game.view
        cards = observer.of_shoe(view.unseen, lambda: game.unseen_cards)
        return observer.of_round(view, self._chosen_bet) | cards

    @property
    def _is_betting(self) -> bool:
        return self._shoe is not None and self._round is None

    @property
    def _bet(self) -> float:
        return self.bets[self._chosen_bet] if self.bets else 1.0

    @property
    def _reward(self) -> float:
        return self._bet * float(self._game.net)

    @property
    def _game(self) -> Round:
        if self._round is None:
            raise ResetNeeded("no cards are dealt yet: call reset(), and choose any bet, first")
        return self._round

    @property
    def _views(self) -> list[View]:
        return list(map(self._game.view_of, range(self.rules.first_hands)))

    @property
    def _legal(self) -> frozenset[Action]:
        return self._game.legal_actions or ONLY_STAND

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        # int8, as `Discrete.sample` demands of a mask.
        return {"action_mask": self.action_masks().astype(np.int8), "illegal_action": illegal}

    def _text(self) -> str:
        if self._is_betting:
            bets = (f"{n} bet {bet:g}" for n, bet in enumerate(self.bets, start=len(self._plays)))
            return f"Actions: {', '.join(bets)}\n"
        view = self.view
        lines = [" ".join(["Dealer:", *(card.rank for card in view.dealer), *"?" * view.face_down])]
        for seat in self._views:
            lines += _seat_lines(seat)
        if view.over:
            lines.append(f"Reward: {self._reward:g}")
        else:
            legal = [
                f"{n} {action}" for n, action in enumerate(self._plays) if action in self._legal
            ]
            lines.append(f"Actions: {', '.join(legal)}")
        return "\n".join(lines) + "\n"


def _seat_lines(view: View) -> Iterator[str]:
    rules = view.rules
    suits = rules.three_card_bonuses and rules.suited_bonuses
    for place, hand in enumerate(view.hands):
        cards = " ".join(str(card) if suits else card.rank for card in hand.cards)
        notes = ["doubled"] * hand.doubles
        if hand.free:
            notes.append("free")
        if hand.outcome:
            notes.append(hand.outcome)
        elif view.legal_actions and place == view.active and (view.hands[1:] or view.partner):
            notes.append("in play")
        yield ", ".join([f"Player: {cards} ({total_text(hand.total, hand.soft)})", *notes])
    if view.insurance:
        yield "Insured"
