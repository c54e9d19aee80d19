"""A count's tags as people type them: ten in a row, or with their cards, as in `2-6=1 T=-1`."""

import re
from fractions import Fraction

from twentyone.game.cards import UPCARDS, parse_values, symbol
from twentyone.strategy.card_names import read_upcards
from twentyone.text.errors import InputError, quoted
from twentyone.text.numbers import number
from twentyone.text.typed import plain


def read_tags(text: str) -> tuple[Fraction, ...]:
    """The tags in the order typed, or for 2 to 9, T and A where they name their cards."""
    text = re.sub(r"(?<=\d)½", ".5", " ".join(plain(text).split())).replace("½", "0.5")
    text = re.sub(r" ?[=:] ?", "=", re.sub(r"(?<![\w.])([+-]) (?=\d)", r"\1", text))
    text = re.sub(r"\((\d[\d.]*|\d,\d+)\)", r"-\1", text)  # Negative, as in accounts.
    if names_cards(text) or len(re.split(r"[ ;]+", text)) >= len(UPCARDS):
        text = re.sub(r"(?<=\d),(?=\d+([ ;)\]]|$))", ".", text)  # A comma that parts nothing.
    words = re.findall(r"[^\s,;()\[\]{}]+", text)
    if not names_cards(text):
        return tuple(number(f"tag {place}", word) for place, word in enumerate(words, start=1))
    tags: dict[int, Fraction] = {}
    for word in words:
        cards, named, typed = word.partition("=")
        if not named:
            raise InputError(f"the tag {quoted(word)} names no card, though others do")
        for value in read_upcards(cards) or parse_values(cards):
            tag = number(f"the tag for {symbol(value)}", typed)
            if tags.setdefault(value, tag) != tag:
                raise InputError(f"{symbol(value)} is given two different tags")
    return tuple(tags.get(value, Fraction(0)) for value in UPCARDS)


def names_cards(text: str) -> bool:
    return "=" in text or ":" in text
