"""What an agent observes in `twentyone/Casino-v0`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces

from twentyone.game.cards import SPADES, TEN, Card, Composition
from twentyone.game.hand import TWENTY_ONE, is_pair, is_soft, total
from twentyone.game.payout import Played, suit_matters
from twentyone.game.plays import Action
from twentyone.game.rules import MAX_DOUBLES, MAX_HANDS, Rules
from twentyone.game.shown import Shown
from twentyone.game.view import View
from twentyone.strategy.count import Count
from twentyone.strategy.rows import DRAWS
from twentyone.strategy.switching import dealt_hands

Observation = dict[str, Any]


class Phase(IntEnum):
    PLAY = 0
    EARLY_SURRENDER = 1
    INSURANCE = 2
    SETTLED = 3
    BET = 4
    SWITCH = 5


# The same for all rules, so that one agent can sit at any table.
_HIGHEST = {
    "total": TWENTY_ONE + TEN,
    "upcard": TEN,
    "soft": 1,
    "pair": TEN,
    "cards": TWENTY_ONE,
    "hands": MAX_HANDS,
    "waiting": MAX_HANDS - 1,
    "insured": 1,
    "phase": Phase.SETTLED,
}
# These come together, wherever a rule makes one of them matter.
_HIGHEST_IN_VARIANTS = {"doubles": MAX_DOUBLES, "free": 2, "draw": len(DRAWS), "suit": 2}
_SWITCH_CARDS = ("first", "second", "partner_first", "partner_second")
_HIGHEST_IN_SWITCH = {"phase": Phase.SWITCH, "seat": 1, **dict.fromkeys(_SWITCH_CARDS, TEN)}


@dataclass(frozen=True)
class Observer:
    """Turns hands and shoes into observations. `bets` is how many there are to choose from."""

    rules: Rules
    count: Count | None = None
    unseen: bool = False
    bets: int = 0

    @cached_property
    def _highest(self) -> dict[str, int]:
        rules = self.rules
        after_a_double = rules.plays_on_after_double
        more = after_a_double or rules.free_doubles or rules.free_splits or rules.three_card_bonuses
        betting = {"phase": Phase.BET, "bet": self.bets - 1} if self.bets else {}
        hole = {"hole": TEN} if rules.dealer_shows > 1 else {}
        switching = _HIGHEST_IN_SWITCH if rules.switch else {}
        return _HIGHEST | (_HIGHEST_IN_VARIANTS if more else {}) | hole | betting | switching

    def space(self) -> spaces.Dict:
        """Raises `InputError` if there is something to count and the deck is infinite."""
        parts: dict[str, spaces.Space[Any]] = {
            name: spaces.Discrete(highest + 1) for name, highest in self._highest.items()
        }
        if self.count:
            tags = sum(abs(self.count.card_tag(card)) for card in self.rules.deck)
            reach = abs(self.count.start(self._decks)) + self._decks * tags
            true_reach = self.count.true(reach, unseen_cards=1) + 1
            parts["running_count"] = spaces.Box(-float(reach), float(reach), shape=(1,))
            parts["true_count"] = spaces.Box(-true_reach, true_reach, shape=(1,))
        if self.unseen:
            full = self._decks * np.array(self.rules.one_deck)
            parts["unseen"] = spaces.Box(0, full, dtype=np.int64)
        return spaces.Dict(list(parts.items()))

    def before_the_deal(self) -> Observation:
        return dict.fromkeys(self._highest, 0) | {"phase": int(Phase.BET)}

    def of_round(self, view: View, bet: int) -> Observation:
        hands, waiting = len(view.hands), len(view.hands) - view.active - 1
        insured = view.insurance > 0
        seen = self.of_hand(view.played, view.shown, _phase(view), hands, waiting, insured, bet)
        if view.partner:
            seen["seat"] = view.seat
            if seen["phase"] == Phase.SWITCH:
                first, second = dealt_hands(view)
                seen.update(zip(_SWITCH_CARDS, (*first, *second), strict=True))
        return seen

    def of_hand(
        self,
        played: Played,
        up: Shown,
        phase: Phase,
        hands: int,
        waiting: int,
        insured: bool,
        bet: int,
    ) -> Observation:
        hand, rules = played.hand, self.rules
        values = tuple(sorted(hand.values))
        is_draw = rules.three_card_bonuses and values in DRAWS
        suit = played.suit if is_draw and suit_matters(hand, rules) else ""
        seen = {
            "total": total(hand, rules),
            "upcard": up.upcard or 0,
            "hole": sum(up.values[1:]),
            "soft": is_soft(hand, rules),
            "pair": values[0] if is_pair(hand) else 0,
            "cards": len(values),
            "hands": hands,
            "waiting": waiting,
            "insured": insured,
            "phase": phase,
            "doubles": played.doubles,
            "free": played.free,
            "draw": DRAWS.index(values) + 1 if is_draw else 0,
            "suit": {"": 0, SPADES: 2}.get(suit, 1),
            "bet": bet,
        }
        return {name: int(seen.get(name, 0)) for name in self._highest}

    def of_shoe(
        self, unseen: Composition | None, cards: Callable[[], Counter[Card] | None]
    ) -> Observation:
        """`cards` gives the unseen cards themselves, which only a count by colour needs."""
        seen: Observation = {}
        if self.count and unseen:
            running = self.count.running(unseen, self._decks)
            if self.count.red_sevens:
                left = (cards() or Counter()).elements()
                running = self.count.pivot - sum(map(self.count.card_tag, left))
            seen["running_count"] = np.array([running], dtype=np.float32)
            seen["true_count"] = np.array([self.count.true(running, sum(unseen))], dtype=np.float32)
        if self.unseen:
            seen["unseen"] = np.array(unseen, dtype=np.int64)
        return seen

    @property
    def _decks(self) -> int:
        return self.rules.finite_decks("counting cards")


def _phase(view: View) -> Phase:
    if view.over:
        return Phase.SETTLED
    if Action.SWITCH in view.legal_actions:
        return Phase.SWITCH
    if Action.INSURE in view.legal_actions:
        return Phase.INSURANCE
    return Phase.EARLY_SURRENDER if Action.DECLINE in view.legal_actions else Phase.PLAY
