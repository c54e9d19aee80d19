"""What an agent observes in `twentyone/Casino-v0`."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from gymnasium import spaces

from twentyone.game.cards import TEN, VALUES, shoe_without
from twentyone.game.hand import TWENTY_ONE, is_pair
from twentyone.game.plays import Action
from twentyone.game.rules import RANGES, Rules
from twentyone.game.view import View
from twentyone.strategy.count import Count

Observation = dict[str, Any]


class Phase(IntEnum):
    PLAY = 0
    EARLY_SURRENDER = 1
    INSURANCE = 2
    SETTLED = 3


_MOST_HANDS = RANGES["max_hands"][1]
# The same for all rules, so that one agent can sit at any table.
_HIGHEST = {
    "total": TWENTY_ONE + TEN,
    "upcard": TEN,
    "soft": 1,
    "pair": TEN,
    "cards": TWENTY_ONE,
    "hands": _MOST_HANDS,
    "waiting": _MOST_HANDS - 1,
    "insured": 1,
    "phase": max(Phase),
}


@dataclass(frozen=True)
class Observer:
    """Turns views into observations, with a count or the unseen cards if they are asked for."""

    rules: Rules
    count: Count | None
    unseen: bool

    def space(self) -> spaces.Dict:
        """Raises `InputError` if there is something to count and the deck is infinite."""
        parts: dict[str, spaces.Space[Any]] = {
            name: spaces.Discrete(highest + 1) for name, highest in _HIGHEST.items()
        }
        if self.count:
            full = shoe_without(self._decks)
            reach = abs(self.count.start(self._decks)) + sum(
                abs(self.count.tag(value)) * cards
                for value, cards in zip(VALUES, full, strict=True)
            )
            true_reach = self.count.true(reach, unseen_cards=1) + 1
            parts["running_count"] = spaces.Box(-float(reach), float(reach), shape=(1,))
            parts["true_count"] = spaces.Box(-true_reach, true_reach, shape=(1,))
        if self.unseen:
            parts["unseen"] = spaces.Box(0, np.array(shoe_without(self._decks)), dtype=np.int64)
        return spaces.Dict(list(parts.items()))

    def observe(self, view: View) -> Observation:
        hand = view.hand
        seen: Observation = {
            "total": view.total,
            "upcard": view.up,
            "soft": int(view.soft),
            "pair": hand.values[0] if is_pair(hand) else 0,
            "cards": len(hand.values),
            "hands": len(view.hands),
            "waiting": len(view.hands) - view.active - 1,
            "insured": int(view.insurance > 0),
            "phase": int(_phase(view)),
        }
        if self.count and view.unseen:
            running = self.count.running(view.unseen, self._decks)
            true = self.count.true(running, sum(view.unseen))
            seen["running_count"] = np.array([running], dtype=np.float32)
            seen["true_count"] = np.array([true], dtype=np.float32)
        if self.unseen:
            seen["unseen"] = np.array(view.unseen, dtype=np.int64)
        return seen

    @property
    def _decks(self) -> int:
        return self.rules.finite_decks("counting cards")


def _phase(view: View) -> Phase:
    if view.over:
        return Phase.SETTLED
    if Action.INSURE in view.legal_actions:
        return Phase.INSURANCE
    return Phase.EARLY_SURRENDER if Action.DECLINE in view.legal_actions else Phase.PLAY
