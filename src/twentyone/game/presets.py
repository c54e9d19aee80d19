"""The games that have names and the words for rules, and any rules written with those."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

# Where two words mean the same, the first is the one that is written.
WORDS: dict[str, tuple[str, object]] = {
    "S17": ("dealer_hits_soft_17", False),
    "H17": ("dealer_hits_soft_17", True),
    "DAS": ("double_after_split", True),
    "NDAS": ("double_after_split", False),
    "DOA": ("double_on", "any"),
    "DA2": ("double_on", "any"),
    "D9": ("double_on", "9-11"),
    "D9-11": ("double_on", "9-11"),
    "D10": ("double_on", "10-11"),
    "D10-11": ("double_on", "10-11"),
    "RSA": ("resplit_aces", True),
    "NRSA": ("resplit_aces", False),
    "HSA": ("hit_split_aces", True),
    "NHSA": ("hit_split_aces", False),
    "NS": ("surrender", "none"),
    "NLS": ("surrender", "none"),
    "NSR": ("surrender", "none"),
    "LS": ("surrender", "late"),
    "ES": ("surrender", "early"),
    "ES10": ("surrender", "early-10"),
    "PEEK": ("hole_card", "peek"),
    "ENHC": ("hole_card", "none"),
    "NHC": ("hole_card", "none"),
    "OBO": ("hole_card", "none-obo"),
    "CSM": ("penetration", 0.0),
    "INFINITE": ("decks", "infinite"),
}


def _game(decks: int, words: str, **fields: object) -> dict[str, Any]:
    return {"decks": decks, **dict(WORDS[word] for word in words.split()), **fields}


_CLASSIC = _game(1, "CSM", blackjack_pays="none", double_on="none", max_hands=1)
PRESETS: dict[str, dict[str, Any]] = {
    "vegas-strip": _game(6, "H17 DAS LS RSA"),
    "vegas-6-5": _game(8, "H17 DAS", blackjack_pays="6:5"),
    "downtown": _game(2, "H17 DAS"),
    "atlantic-city": _game(8, "S17 DAS LS"),
    "european": _game(6, "S17 DAS D9 ENHC", max_hands=2),
    "single-deck": _game(1, "H17 NDAS"),
    "hit-or-stand": _CLASSIC,
    "five-card": _CLASSIC | {"ace": "11", "max_cards": 5, "ties": "dealer"},
    "spanish-21": _game(
        6,
        "H17 DAS LS RSA HSA",
        pip_tens=False,
        blackjack_always_wins=True,
        player_21_wins=True,
        long_21_bonuses=True,
        three_card_bonuses=True,
        double_any_cards=True,
        rescue=True,
    ),
    "free-bet": _game(6, "H17 DAS RSA", dealer_22_pushes=True, free_doubles=True, free_splits=True),
    "double-exposure": _game(
        8,
        "S17 DAS D9",
        dealer_shows=2,
        ties="dealer",
        blackjack_pays="1:1",
        blackjack_always_wins=True,
        max_hands=2,
        insurance=False,
    ),
    "pontoon": _game(
        8,
        "H17 DAS RSA HSA",
        dealer_shows=0,
        ties="dealer",
        blackjack_pays="2:1",
        blackjack_after_split=True,
        five_card_trick=True,
        max_cards=5,
        must_hit_under=15,
        hit_soft_21=True,
        double_any_cards=True,
        hit_after_double=True,
        max_hands=3,
    ),
    "switch": _game(6, "H17 DAS", switch=True, blackjack_pays="1:1", dealer_22_pushes=True),
}
"""Each one's fields. The others keep their defaults."""
VARIANTS = ("spanish-21", "free-bet", "double-exposure", "pontoon", "switch")
"""The presets that other rules are written as changes from, where that is shorter."""
_DEFINING = ("dealer_shows", "switch")
"""A game that changes one of these from a preset no longer goes by its name."""
_ALWAYS_WRITTEN = ("decks", "dealer_hits_soft_17", "double_after_split", "blackjack_pays")


def write_shorthand(fields: Mapping[str, object], defaults: Mapping[str, object]) -> str:
    """The shortest usual text that `read_shorthand` turns back into these fields."""
    texts = [_words_from(defaults, fields)]
    for game in VARIANTS:
        if all(PRESETS[game].get(name, fields[name]) == fields[name] for name in _DEFINING):
            texts.append([game, *_words_from({**defaults, **PRESETS[game]}, fields)])
    shortest = min(texts, key=len)
    return " ".join(shortest)


def _words_from(base: Mapping[str, object], fields: Mapping[str, object]) -> list[str]:
    words = [
        _write_word(name, value)
        for name, value in fields.items()
        if name in _ALWAYS_WRITTEN or value != base[name]
    ]
    return sorted(words, key=lambda word: ("=" in word, ":" in word))


def _write_word(name: str, value: object) -> str:
    for word, setting in WORDS.items():
        if setting == (name, value):
            return word
    if name == "decks":
        return f"{value}D"
    if name == "blackjack_pays" and value != "none":
        return str(value)
    if isinstance(value, float) and value != round(value, 4):
        ratio = Fraction(value).limit_denominator(1000)
        value = ratio if float(ratio) == value else value
    return f"{name}={str(value).lower()}"
