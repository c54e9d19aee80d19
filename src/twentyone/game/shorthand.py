"""The shorthand that players write, such as "6D H17 DAS LS 6:5", and the presets made of it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

from twentyone.game.errors import RulesError
from twentyone.game.rules import FIELDS, Rules
from twentyone.text.errors import either, quoted, suggestion

_CLASSIC = "1D CSM blackjack_pays=none double_on=none max_hands=1"
PRESETS = {
    "vegas-strip": "6D H17 DAS LS RSA",
    "vegas-6-5": "8D H17 DAS 6:5",
    "downtown": "2D H17 DAS",
    "atlantic-city": "8D S17 DAS LS",
    "european": "6D S17 DAS D9 ENHC max_hands=2",
    "single-deck": "1D H17 NDAS",
    "hit-or-stand": _CLASSIC,
    "five-card": f"{_CLASSIC} ace=11 max_cards=5 ties=dealer",
    "spanish-21": (
        "6D H17 DAS LS RSA HSA pip_tens=no blackjack_always_wins=yes player_21_wins=yes "
        "long_21_bonuses=yes three_card_bonuses=yes double_any_cards=yes rescue=yes"
    ),
    "free-bet": "6D H17 DAS RSA dealer_22_pushes=yes free_doubles=yes free_splits=yes",
}
VARIANTS = ("spanish-21", "free-bet")
"""The presets that other rules are written as changes from, where that is shorter."""
_ALSO_CALLED = {"downtown": "vegas-downtown"}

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
_DECK_WORDS = {"single|one": 1, "double|two": 2, "four": 4, "six": 6, "eight": 8}
_ALWAYS_WRITTEN = ("decks", "dealer_hits_soft_17", "double_after_split", "blackjack_pays")


def changed(rules: Rules, fields: Mapping[str, object]) -> Rules:
    """`rules` with some fields replaced by values as files and flags write them."""
    return replace(rules, **_agreed([_setting(name, value) for name, value in fields.items()]))


def read_shorthand(text: str) -> Rules:
    """Rules from shorthand words and `field=value` pairs, on top of a preset if there is one."""
    for name, decks in _DECK_WORDS.items():
        text = re.sub(rf"(?i)\b({name}) decks?\b", f"{decks}D", text)
    for name in PRESETS:
        text = re.sub(rf"(?i)(?<![^\s,]){name.replace('-', '[ _-]?')}(?![^\s,])", name, text)
    text = re.sub(r"(?i)(?<![^\s,])(\d+)[ -]?decks?\b(?!\s*=)", r"\1D", text)
    text = re.sub(
        r"(?i)(?<![\d.])(\d{1,3}) ?to ?(?=\d)|(?<![\d.=])\b(6(?=/5\b)|3(?=/2\b))/", r"\1\2:", text
    )
    words = re.sub(r"\s*([=:])\s*", r"\1", " ".join(text.split())).replace(",", " ").split()
    presets = [word for word in words if word in PRESETS]
    if len(presets) > 1:
        raise RulesError(f"give one preset, not both {presets[0]} and {presets[1]}")
    base = _preset(presets[0] if presets else "")
    settings = [_read_word(word) for word in words if word not in presets]
    if WORDS["OBO"] in settings:  # "ENHC OBO" is one rule said in two words.
        settings = [setting for setting in settings if setting != WORDS["ENHC"]]
    return replace(base, **_agreed(settings))


def write_shorthand(rules: Rules) -> str:
    """The shortest usual text that `read_shorthand` turns back into `rules`."""
    texts = ([*game.split(), *_words_from(_preset(game), rules)] for game in ("", *VARIANTS))
    shortest = min(texts, key=len)
    return " ".join(shortest)


@cache
def _preset(name: str) -> Rules:
    return read_shorthand(PRESETS[name]) if name else Rules()


def _words_from(base: Rules, rules: Rules) -> list[str]:
    words = [
        _write_word(name, getattr(rules, name))
        for name in FIELDS
        if name in _ALWAYS_WRITTEN or getattr(rules, name) != getattr(base, name)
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


def _read_word(word: str) -> tuple[str, object]:
    if word.upper() in WORDS:
        return WORDS[word.upper()]
    if "=" in word:
        return _setting(*word.split("=", 1))
    if re.fullmatch(r"\d+[dD]", word):
        return _setting("decks", word[:-1])
    if re.fullmatch(r"\d+:\d+", word):
        return _setting("blackjack_pays", word)
    if re.fullmatch(r"[\d.]+(%|/[\d.]+)", word):
        return _setting("penetration", word)
    if kin := [name for name in PRESETS if word.lower() in _ALSO_CALLED.get(name, name).split("-")]:
        choices = either(f"{name} ({_preset(name)})" for name in kin)
        raise RulesError(f"{quoted(word)} is not a whole preset's name; did you mean {choices}?")
    nearest = suggestion(word, [*PRESETS, *WORDS]) or "; `twentyone rules` lists the presets"
    raise RulesError(f"{quoted(word)} is not a preset, a rules file or a shorthand word{nearest}")


def _agreed(settings: list[tuple[str, object]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in settings:
        if fields.setdefault(name, value) is not value and fields[name] != value:
            raise RulesError(
                f"{name} is given twice, as {quoted(fields[name])} and {quoted(value)}"
            )
    return fields


def _setting(name: str, value: object) -> tuple[str, object]:
    """Any value that is typed is read as its text. Nonsense is left for `Rules` to refuse."""
    field = re.sub(r"[\s-]+", "_", name.strip().lower())
    if field not in FIELDS:
        raise RulesError(f"there is no rule called {quoted(name)}{suggestion(field, FIELDS)}")
    allowed = FIELDS[field].allowed
    if isinstance(value, str | int | float) and not allowed.holds(value):
        text = str(value).strip().lower()
        with suppress(ValueError, ArithmeticError):
            meant = allowed.read(text)
            return field, meant if allowed.holds(meant) else value
        return field, text if allowed.holds(text) else value
    return field, value
