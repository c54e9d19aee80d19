"""What each rule of a game is worth to the player."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from twentyone.game.errors import RulesError
from twentyone.game.rules import FIELDS, Rules
from twentyone.study.chart import strategy_ev
from twentyone.study.edges import played_game

# A rule at its default is weighed against what else tables commonly do. The others are not weighed.
_ELSEWHERE: dict[str, object] = {
    "decks": 8,
    "dealer_hits_soft_17": True,
    "blackjack_pays": "6:5",
    "double_on": "9-11",
    "double_after_split": False,
    "max_hands": 2,
    "resplit_aces": True,
    "hit_split_aces": True,
    "surrender": "late",
    "hole_card": "none",
}
_FOR_COUNTERS = ("insurance", "penetration")
"""These change nothing in a round off the top that is never insured."""


@dataclass(frozen=True, kw_only=True)
class RuleCost:
    """What the player gains because `rule` is as it is, and not `instead_of`, in bets a round."""

    rule: str
    instead_of: object
    gain: float


def rule_costs(rules: Rules) -> tuple[float, list[RuleCost]]:
    """The game's EV by basic strategy, and what each rule alone is worth under the best play."""
    best, costs = played_game(rules, "optimal").quick_ev, []
    for name, rule in FIELDS.items():
        usual = getattr(rules, name) == rule.default
        if name not in _FOR_COUNTERS and (name in _ELSEWHERE or not usual):
            other: Any = _ELSEWHERE[name] if usual else rule.default
            with suppress(RulesError):  # The other value may clash with another rule.
                gain = best - played_game(replace(rules, **{name: other}), "optimal").quick_ev
                costs.append(RuleCost(rule=name, instead_of=other, gain=gain))
    return strategy_ev(rules, "basic"), costs
