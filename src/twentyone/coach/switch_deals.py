"""Four cards to switch or keep, for the drill. There are too many deals to list."""

import random

from twentyone.coach import judge
from twentyone.coach.decision import Evaluation, Position, TargetStrategy
from twentyone.coach.reasons import CLOSE
from twentyone.game.hand import Hand
from twentyone.game.plays import SWITCH_OR_KEEP, Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown

TRIES = 40


def switch_deal(rules: Rules, up: Shown, target: TargetStrategy, rng: random.Random) -> Evaluation:
    """Each answer is right as often as the other, and by a margin that a person can find."""
    wanted, values = rng.choice([Action.SWITCH, Action.KEEP]), [card.value for card in rules.deck]
    for value in up.values:
        values.remove(value)
    for _ in range(TRIES):
        cards = tuple(rng.sample(values, 4))
        position = Position(rules, Hand(cards[:2]), up, SWITCH_OR_KEEP, partner=Hand(cards[2:]))
        evaluation = judge.evaluate(position, target)
        if evaluation.best is wanted and max(map(evaluation.loss, SWITCH_OR_KEEP)) > CLOSE:
            break
    return evaluation
