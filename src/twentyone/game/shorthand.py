"""Reads the shorthand that players write, such as "6D H17 DAS LS 6:5" or "3:2/S17/6D/DAS"."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from twentyone.game.depth import Depth, find_depth
from twentyone.game.errors import RulesError
from twentyone.game.presets import PRESETS, WORDS
from twentyone.game.rules import FIELDS, Rules
from twentyone.text.errors import either, quoted, suggestion
from twentyone.text.typed import plain

_ALSO_CALLED = {"downtown": "vegas-downtown"}
_DECK_WORDS = {"single|one": 1, "double|two": 2, "four": 4, "six": 6, "eight": 8}
_SO_MANY_OF = r"[\d.]+ (out )?of \d+( decks)?"
_FRACTION_OR_SEPARATOR = r"((?<![\w:.])[\d.]+/[\d.]+(?![\w:.%]))|[/|;,]"


class _Setting(NamedTuple):
    field: str
    value: object
    typed: str


def changed(rules: Rules, fields: Mapping[str, object]) -> Rules:
    """`rules` with some fields replaced by values as files and flags write them."""
    values = read_fields(fields)
    if values.get("insurance") is True and values.get("dealer_shows", rules.dealer_shows) == 0:
        raise RulesError("`insurance` is offered against an ace, and this dealer shows no card")
    if not isinstance(depth := values.get("penetration"), Depth):
        return replace(rules, **values)
    del values["penetration"]
    rules = replace(rules, **values)
    return replace(rules, penetration=depth.penetration(rules))


def read_fields(fields: Mapping[str, object]) -> dict[str, Any]:
    """By field, what each value means. Nonsense is left for `Rules` to refuse."""
    return _agreed(_setting(name, value) for name, value in fields.items())


def read_shorthand(text: str) -> Rules:
    """Rules from shorthand words and `field=value` pairs, on top of a preset if there is one."""
    return changed(Rules(), shorthand_fields(text))


def shorthand_fields(text: str) -> dict[str, Any]:
    """The fields that the text sets, for `changed`."""
    text = re.sub(r"\s*([=:/])\s*", r"\1", " ".join(plain(text).split()))
    settings = []
    depth, text = find_depth(re.sub(r"(?i)\bpenetration=(?=\S+ (?:\w+ )?(?:cut|dealt))", "", text))
    if depth:
        settings.append(_Setting("penetration", depth, depth.text))
    words = _words(text)
    presets = [word for word in words if word in PRESETS]
    if len(presets) > 1:
        raise RulesError(f"give one preset, not both {presets[0]} and {presets[1]}")
    if "OBO" in map(str.upper, words):  # "ENHC OBO" is one rule said in two words.
        words = [word for word in words if WORDS.get(word.upper()) != WORDS["ENHC"]]
    settings += [_read_word(word)._replace(typed=word) for word in words if word not in presets]
    return (PRESETS[presets[0]] if presets else {}) | _agreed(settings)


def _words(text: str) -> list[str]:
    """Each rule as one word: "six decks" is "6D", and "6 to 5" is "6:5"."""
    text = re.sub(
        r"(?i)(?<![\d.])(\d{1,3}) ?to ?(?=\d)|(?<![\d.=:])\b(6(?=/5\b)|3(?=/2\b))/",
        r"\1\2:",
        text,
    )
    text = re.sub(_FRACTION_OR_SEPARATOR, lambda found: found[1] or " ", text)
    for name, decks in _DECK_WORDS.items():
        text = re.sub(rf"(?i)\b({name}) decks?\b", f"{decks}D", text)
    for name in PRESETS:
        # As on the felt: "Blackjack Switch", "Free Bet Blackjack", "British Pontoon".
        spelt = f"((blackjack|british)[ _-])?{name.replace('-', '[ _:-]?')}([ _-]blackjack)?"
        text = re.sub(rf"(?i)(?<!\S){spelt}(?!\S)", name, text)
    return re.sub(r"(?i)(?<!\S)(\d+)[ -]?decks?\b(?!=)", r"\1D", text).split()


def _read_word(word: str) -> _Setting:
    if word.upper() in WORDS:
        return _setting(*WORDS[word.upper()])
    if "=" in word:
        return _setting(*word.split("=", 1))
    if re.fullmatch(r"\d+[dD]", word):
        return _setting("decks", word[:-1])
    if re.fullmatch(r"\d+:\d+", word):
        return _setting("blackjack_pays", word)
    if re.fullmatch(r"[\d.]+(%|/[\d.]+)", word):
        return _setting("penetration", word)
    if re.fullmatch(r"(?i)\d*\.\d+|cuts?|dealt|pen", word):
        raise _unclear_depth(word)
    if kin := [name for name in PRESETS if word.lower() in _ALSO_CALLED.get(name, name).split("-")]:
        choices = either(f"{name} ({Rules(**PRESETS[name])})" for name in kin)
        raise RulesError(f"{quoted(word)} is not a whole preset's name; did you mean {choices}?")
    hint = suggestion(word, [*PRESETS, *WORDS]) or '; try vegas-strip, or "6D H17 DAS LS 3:2"'
    raise RulesError(f"{quoted(word)} is not a preset or a shorthand word{hint}")


def _agreed(settings: Iterable[_Setting]) -> dict[str, Any]:
    by_field: dict[str, _Setting] = {}
    for setting in settings:
        first = by_field.setdefault(setting.field, setting)
        if first is not setting and repr(first.value) != repr(setting.value):
            raise RulesError(
                f"{quoted(first.typed)} and {quoted(setting.typed)} disagree: give only one"
            )
    return {field: setting.value for field, setting in by_field.items()}


def _setting(name: str, value: object) -> _Setting:
    field = re.sub(r"[\s-]+", "_", name.strip().lower())
    if field not in FIELDS:
        raise RulesError(f"there is no rule called {quoted(name)}{suggestion(field, FIELDS)}")
    return _Setting(field, _meaning(field, value), name)


def _meaning(field: str, value: object) -> object:
    """Any value that is typed is read as its text."""
    allowed = FIELDS[field].allowed
    if not isinstance(value, str | int | float) or allowed.holds(value):
        return value
    text = " ".join(str(value).lower().split())
    with suppress(ValueError, ArithmeticError):
        if allowed.holds(meant := allowed.read(text)):
            return meant
    if field != "penetration":
        return value
    depth, rest = find_depth(f"{text} dealt" if re.fullmatch(_SO_MANY_OF, text) else text)
    if not depth or rest.strip():
        raise _unclear_depth(value)
    return depth


def _unclear_depth(value: object) -> RulesError:
    forms = FIELDS["penetration"].allowed.typed
    return RulesError(f"`penetration` must be {forms}, not {quoted(value)}")
