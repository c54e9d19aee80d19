"""How far each lesson has got. It counts under all rules for which the lesson teaches the same.

The record holds it under a key such as "double(double_on=9-11)": the lesson's name, and those of
the rules that it teaches which are not the default's.
"""

from collections.abc import Mapping

from twentyone.exact.short_pay import has_its_own_pay
from twentyone.flow.lessons.syllabus import course, plays_in
from twentyone.game.plays import Action, has_hole_card
from twentyone.game.rules import FIELDS, Rules
from twentyone.record.entries import LessonProgress
from twentyone.record.record import Record

_TEACHES = {
    "game": "has_hole_card has_blackjacks dealer_hits_soft_17 ties ace max_cards charlie "
    "player_21_wins dealer_22_pushes dealer_shows five_card_trick must_hit_under switch",
    "totals": "ace pip_tens blackjack_pays blackjack_always_wins hole_card ties "
    "dealer_shows has_its_own_pay",
    "soft-hands": "",
    "hit-or-stand": "ace ties max_cards charlie pip_tens dealer_22_pushes",
    "double": "double_on double_any_cards max_doubles free_doubles hole_card has_blackjacks "
    "hit_after_double",
    "split": "max_hands resplit_aces hit_split_aces double_after_split free_splits has_blackjacks "
    "can_double ace blackjack_after_split",
    "surrender": "surrender has_blackjacks",
    "insurance": "pip_tens blackjack_pays blackjack_always_wins ties",
    "bonuses": "pip_tens blackjack_always_wins player_21_wins long_21_bonuses three_card_bonuses "
    "suited_bonuses has_blackjacks",
    "rescue": "double_any_cards rescue max_doubles",
    "free-bets": "free_doubles free_splits dealer_22_pushes double_on can_split",
    "dealer-22": "has_blackjacks player_21_wins charlie",
    "two-cards-seen": "ties blackjack_pays insurance",
    "pontoon": "dealer_shows five_card_trick must_hit_under hit_after_double hit_soft_21 "
    "has_blackjacks ties",
    "switch": "blackjack_pays dealer_22_pushes",
    "simple": " ".join(name for name in FIELDS if name != "penetration"),
    "signals": "can_hit can_double can_split can_surrender free_doubles free_splits",
    "bad-bets": "blackjack_pays",
    "systems": "",
    "evening": "",
}


def progress_key(name: str, rules: Rules) -> str:
    here, usual = _facts(rules), _facts(Rules())
    unusual = [fact for fact in sorted(_TEACHES[name].split()) if here[fact] != usual[fact]]
    return f"{name}({' '.join(f'{fact}={here[fact]}' for fact in unusual)})"


def ever_finished(name: str, saved: Mapping[str, LessonProgress]) -> bool:
    """Under any rules."""
    return any(progress.finished for key, progress in saved.items() if key.startswith(f"{name}("))


def saved_progress(record: Record) -> dict[str, LessonProgress]:
    """By `progress_key`."""
    key_old_progress(record)
    return record.lessons()


def key_old_progress(record: Record) -> None:
    """Older records have a lesson's bare name. It is taken to be for the rules last chosen."""
    saved, rules = record.lessons(), record.chosen_rules() or Rules()
    keyed = {key.partition("(")[0] for key in saved if "(" in key}
    lessons = course(rules)
    for name in saved.keys() & _TEACHES.keys() - keyed:
        record.note_lesson(progress_key(name, lessons.get(name, rules)), *saved[name])


def _facts(rules: Rules) -> dict[str, object]:
    """The rules, and what follows from them for a lesson that needs no more detail."""
    plays = plays_in(rules)
    return {
        **{name: getattr(rules, name) for name in (*FIELDS, "has_blackjacks")},
        **{f"can_{play}": play in plays for play in Action},
        "has_its_own_pay": has_its_own_pay(rules),
        "has_hole_card": has_hole_card(rules),
    }
