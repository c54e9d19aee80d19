"""The rules in the words that a casino prints on its tables."""

from twentyone.game.cards import ACE
from twentyone.game.payout import INSURANCE_PAYS
from twentyone.game.plays import offers_insurance
from twentyone.game.rules import Rules

_DOUBLING = {
    "any": "Double any two cards",
    "9-11": "Double 9 to 11",
    "10-11": "Double 10 or 11",
    "none": "No doubling",
}
_SURRENDER = {
    "none": "",
    "late": "Late surrender",
    "early": "Early surrender",
    "early-10": "Early surrender, not against an ace",
}
_HOLE_CARD = {"peek": "", "none": "No hole card", "none-obo": "No hole card, original bets only"}


def main_rules(rules: Rules) -> list[str]:
    """What the felt says in large letters."""
    pays = f"Blackjack pays {rules.blackjack_pays.replace(':', ' to ')}"
    return _said(
        pays if rules.has_blackjacks else "No blackjack bonus",
        f"Dealer {'hits' if rules.dealer_hits_soft_17 else 'stands on'} soft 17",
        f"Insurance pays {INSURANCE_PAYS} to 1" if offers_insurance(ACE, rules) else "",
    )


def other_rules(rules: Rules) -> list[str]:
    splits = rules.max_hands > 1
    after_split = "Double after split" if rules.double_after_split else "No double after split"
    return _said(
        {"infinite": "Infinite deck", 1: "1 deck"}.get(rules.decks, f"{rules.decks} decks"),
        _DOUBLING[rules.double_on],
        after_split if splits and rules.double_on != "none" else "",
        f"Split to {rules.max_hands} hands" if splits else "No splitting",
        "Resplit aces" if rules.max_hands > 2 and rules.resplit_aces else "",
        "Hit split aces" if splits and rules.hit_split_aces else "",
        _SURRENDER[rules.surrender],
        _HOLE_CARD[rules.hole_card],
        f"{rules.charlie}-card Charlie" if rules.charlie else "",
        "Dealer wins ties" if rules.ties == "dealer" else "",
        "Aces count 11" if rules.ace == "11" else "",
        f"At most {rules.max_cards} cards" if rules.max_cards else "",
    )


def _said(*phrases: str) -> list[str]:
    return [phrase for phrase in phrases if phrase]
