"""The rules in the words that a casino prints on its tables."""

from twentyone.game.cards import ACE
from twentyone.game.hand import TRICK_CARDS, Hand, is_soft
from twentyone.game.payout import (
    DEALER_PUSHES_WITH,
    INSURANCE_PAYS,
    LONG_21_PAYS,
    MIXED_PAYS,
    SPADES_PAY,
    SUITED_PAYS,
    TRICK_PAYS,
)
from twentyone.game.plays import FREE_DOUBLE_TOTALS, offers_insurance
from twentyone.game.rules import FIELDS, Rules
from twentyone.game.shown import ACE_UP
from twentyone.text.errors import either
from twentyone.words.figures import odds
from twentyone.words.game_notes import about_game
from twentyone.words.hand_words import TRICK, blackjack_name
from twentyone.words.short_pay import short_pay_warning

_LONG_21S = ", ".join(f"{cards} cards {odds(pays)}" for cards, pays in LONG_21_PAYS.items())
_WORDS: dict[str, dict[object, str]] = {
    "decks": {1: "1 deck", "infinite": "Infinite deck", ...: "{} decks"},
    "dealer_hits_soft_17": {False: "Dealer stands on soft 17", True: "Dealer hits soft 17"},
    "blackjack_pays": {"none": "No blackjack bonus", ...: "Blackjack pays {}"},
    "double_on": {
        "any": "Double any two cards",
        "9-11": "Double 9 to 11",
        "10-11": "Double 10 or 11",
        "none": "No doubling",
    },
    "double_after_split": {False: "No double after split", True: "Double after split"},
    "max_hands": {1: "No splitting", ...: "Split to {} hands"},
    "resplit_aces": {False: "Aces split only once", True: "Resplit aces"},
    "hit_split_aces": {False: "Split aces get one card", True: "Hit split aces"},
    "surrender": {
        "none": "No surrender",
        "late": "Late surrender",
        "early": "Early surrender",
        "early-10": "Early surrender, not against an ace",
    },
    "hole_card": {
        "peek": "Dealer peeks for blackjack",
        "none": "No hole card",
        "none-obo": "No hole card, original bets only",
    },
    "insurance": {False: "No insurance", True: f"Insurance pays {INSURANCE_PAYS} to 1"},
    "charlie": {None: "No Charlie", ...: "{}-card Charlie"},
    "penetration": {0: "Shuffled before every round", ...: "Shuffled once {:.4g}% is dealt"},
    "ties": {"push": "Ties push", "dealer": "Dealer wins ties"},
    "ace": {"1-or-11": "Aces count 1 or 11", "11": "Aces count 11"},
    "max_cards": {None: "No limit on a hand's cards", ...: "At most {} cards"},
    "pip_tens": {False: "Spanish decks, with no 10s", True: "Full decks"},
    "blackjack_always_wins": {False: "Two blackjacks tie", True: "Your blackjack always wins"},
    "player_21_wins": {False: "A 21 can be tied", True: "Your 21 always wins"},
    "long_21_bonuses": {False: "No bonus for a long 21", True: f"21 pays: {_LONG_21S}"},
    "three_card_bonuses": {
        False: "No bonus for 6-7-8 or 7-7-7",
        True: f"6-7-8 and 7-7-7 pay {odds(MIXED_PAYS)}",
    },
    "suited_bonuses": {
        False: "Suits add nothing to a bonus",
        True: f"In one suit {odds(SUITED_PAYS)}, in spades {odds(SPADES_PAY)}",
    },
    "double_any_cards": {False: "Double on two cards only", True: "Double any number of cards"},
    "rescue": {False: "No rescue of a double", True: "Rescue a double for half"},
    "max_doubles": {1: "Double only once", ...: "Double up to {} times"},
    "dealer_22_pushes": {
        False: f"Dealer's {DEALER_PUSHES_WITH} is a bust",
        True: f"Dealer's {DEALER_PUSHES_WITH} pushes",
    },
    "free_doubles": {
        False: "No free doubles",
        True: f"Free double on {either(FREE_DOUBLE_TOTALS)}",
    },
    "free_splits": {False: "No free splits", True: "Free split, but for ten-values"},
    "dealer_shows": {
        0: "Dealer shows no card",
        1: "Dealer shows one card",
        2: "Dealer shows both cards",
    },
    "five_card_trick": {
        False: f"No {TRICK}",
        True: f"{TRICK.capitalize()} pays {odds(TRICK_PAYS)}",
    },
    "must_hit_under": {None: "Stand on any total", ...: "No standing under {}"},
    "hit_after_double": {False: "A double gets one card", True: "Hit after a double"},
    "hit_soft_21": {False: "Every 21 stands", True: "Soft 21 may draw"},
    "blackjack_after_split": {False: "No blackjack after a split", True: "Blackjack after a split"},
    "switch": {False: "No switching", True: "Two hands may switch second cards"},
}
"""Each rule's words, by its value. Those under `...` are for any other value."""
_ALWAYS_SAID = ("decks", "double_on", "double_after_split", "max_hands", "suited_bonuses")
"""Even at their defaults, wherever they apply."""
_WHO_WINS = ("five_card_trick", "dealer_22_pushes", "player_21_wins", "ties", "charlie")
_NOT_SMALL_PRINT = (
    "five_card_trick",
    "blackjack_pays",
    "dealer_hits_soft_17",
    "insurance",
    "penetration",
)


def in_words(name: str, value: object) -> str:
    """One rule, such as "Dealer hits soft 17"."""
    words = _WORDS.get(name, {})
    if value in words:
        return words[value]
    shown = 100 * value if isinstance(value, float) else str(value).lower().replace(":", " to ")
    return words.get(..., f"{FIELDS[name].label}: {{}}").format(shown)


def applies(name: str, rules: Rules) -> bool:
    """Whether the other rules leave this one anything to say."""
    splits, doubles = rules.max_hands > 1, rules.double_on != "none"
    return {
        "dealer_hits_soft_17": is_soft(Hand((ACE,)), rules),
        "insurance": rules.has_blackjacks and rules.dealer_shows > 0,
        "hole_card": rules.dealer_shows < 2,
        "max_cards": not rules.five_card_trick or (rules.max_cards or TRICK_CARDS) < TRICK_CARDS,
        "blackjack_after_split": splits and rules.has_blackjacks,
        "hit_after_double": doubles,
        "blackjack_always_wins": rules.has_blackjacks,
        "penetration": rules.decks != "infinite",
        "double_on": not (rules.double_on == "any" and rules.double_any_cards),
        "double_after_split": splits and doubles,
        "resplit_aces": rules.max_hands > 2,
        "suited_bonuses": rules.three_card_bonuses,
        **dict.fromkeys(("hit_split_aces", "free_splits"), splits),
        **dict.fromkeys(("double_any_cards", "rescue", "max_doubles", "free_doubles"), doubles),
    }.get(name, True)


def rules_line(title: str, rules: Rules) -> str:
    """All that the felt says, and under it what a short pay for a blackjack costs."""
    line = f"{title}: {rules}. {'. '.join(main_rules(rules) + other_rules(rules))}."
    return "\n".join(filter(None, [line, about_game(rules), short_pay_warning(rules)]))


def printed_rules(rules: Rules) -> list[str]:
    """Three lines at most. A rule that changes who wins takes the place of insurance."""
    unusual = [name for name in _WHO_WINS if getattr(rules, name) != FIELDS[name].default]
    if not unusual:
        return main_rules(rules)
    return [*main_rules(rules)[:2], _as_printed(unusual[0], rules)]


def aim(rules: Rules) -> str:
    """The game in a few sentences, for a newcomer."""
    goal = "Get closer to 21 than the dealer, without going over."
    said = [f"{goal} Picture cards count 10. {in_words('ace', rules.ace)}."]
    if rules.five_card_trick:
        said.append("Five cards that have not bust beat any total.")
    if rules.switch:
        said.append("Your bet is on each of two hands, which may trade their second cards.")
    return " ".join(said)


def main_rules(rules: Rules) -> list[str]:
    """What the felt says in large letters."""
    names = ["blackjack_pays", "dealer_hits_soft_17"]
    names += ["five_card_trick"] if rules.five_card_trick else []
    names += ["insurance"] if offers_insurance(ACE_UP, rules) else []
    return [_as_printed(name, rules) for name in names if applies(name, rules)]


def other_rules(rules: Rules) -> list[str]:
    """The small print: what every table says, and what is unusual about this one."""
    return [
        _as_printed(name, rules)
        for name, rule in FIELDS.items()
        if name not in _NOT_SMALL_PRINT
        and applies(name, rules)
        and (name in _ALWAYS_SAID or getattr(rules, name) != rule.default)
    ]


def _as_printed(name: str, rules: Rules) -> str:
    said, best = in_words(name, getattr(rules, name)), blackjack_name(rules)
    return said.replace("blackjack", best).replace("Blackjack", best.capitalize())
