"""Which drills a game leaves room for, and how far the player has come in each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

from twentyone.coach.flashcards import Flashcard
from twentyone.flow.drills.hand_drill import is_in, progress, recalled
from twentyone.flow.drills.prompts import CHART_DRILLS, COUNT_DRILLS, DRILLS, Drill, KindProgress
from twentyone.flow.settings import Settings
from twentyone.game.cards import VALUES
from twentyone.game.hand import Hand, is_soft
from twentyone.game.payout import Played
from twentyone.game.plays import Action, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.shown import NO_CARD
from twentyone.record.record import Record

RECENT_ANSWERS = 20
_LOW = 2
"""Stands for a drawn card that busts no hand."""


@dataclass(frozen=True)
class DrillStatus:
    """A drill of the chart has `progress`, once it is known. Another has its `recent` answers."""

    drill: Drill
    progress: tuple[KindProgress, ...] = ()
    recent: tuple[bool, ...] = ()


def drills_for(settings: Settings) -> list[Drill]:
    """The drills that have something to ask, found without the solver."""
    rules = settings.rules
    room = _room_for(rules)
    if rules.decks == "infinite":
        room |= dict.fromkeys(COUNT_DRILLS, False)
    else:
        room["true-count"] = settings.target.count.for_rules(rules).by_true
    if settings.plan and settings.indices is None:
        room["indices"] = False
    return [drill for drill in DRILLS if room.get(drill, True)]


def statuses(settings: Settings, record: Record, cards: Sequence[Flashcard]) -> list[DrillStatus]:
    """`cards` are the chart's for these rules, or none while the solver is at work on them."""
    memory = recalled(record, cards)

    def status(drill: Drill) -> DrillStatus:
        if drill in CHART_DRILLS:
            return DrillStatus(
                drill, progress([card for card in cards if is_in(drill, card)], memory)
            )
        latest = record.history(drill, RECENT_ANSWERS)
        return DrillStatus(drill, recent=tuple(past.correct for past in latest))

    return list(map(status, drills_for(settings)))


def _room_for(rules: Rules) -> dict[Drill, bool]:
    def may(action: Action, hand: Hand) -> bool:
        return action in legal_plays(hand, NO_CARD, rules)

    def has_a_choice(hand: Hand, doubles: int) -> bool:
        return len(legal_plays(hand, NO_CARD, rules, doubles=doubles)) > 1

    hands = [Hand(values) for values in combinations_with_replacement(VALUES, 2)]
    pairs = [hand for hand in hands if may(Action.SPLIT, hand)]
    doubling = [hand.plus(_LOW) for hand in hands if may(Action.DOUBLE, hand)]
    return {
        "soft": any(is_soft(hand, rules) for hand in hands),
        "pairs": bool(pairs),
        "long": any(has_a_choice(hand.plus(_LOW), 0) for hand in hands),
        "doubled": any(has_a_choice(hand, 1) for hand in doubling),
        "free": any(Played(pair).split(rules)[1].free for pair in pairs),
        "switch": rules.switch,
    }
