"""Reads the shorthand that players write, such as "6D H17 DAS LS 6:5"."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from twentyone.game.errors import RulesError
from twentyone.game.presets import PRESETS, WORDS
from twentyone.game.rules import FIELDS, Rules
from twentyone.text.errors import either, quoted, suggestion

_ALSO_CALLED = {"downtown": "vegas-downtown"}
_DECK_WORDS = {"single|one": 1, "double|two": 2, "four": 4, "six": 6, "eight": 8}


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


def _preset(name: str) -> Rules:
    return Rules(**PRESETS.get(name, {}))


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
