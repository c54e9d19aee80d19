"""What people call the cards of a chart's columns, and of a count's tags."""

import re
from functools import lru_cache

from twentyone.game.cards import ACE, TEN, UPCARDS, parse_values

_SPELT = "ace two|deuce three four five sixe? seven eight nine ten|jack|queen|king|face|picture"


def with_symbols(text: str) -> str:
    """With cards' names as their symbols, and any range as two ends and a dash."""
    text = re.sub(r"(?<=\d)[.,]00+$|(?<=\d)\.0$", "", text)
    for pattern, card in zip(_SPELT.split(), "a23456789t", strict=True):
        text = re.sub(rf"\b({pattern})(?=s?\b)", card, text)
    return re.sub(r"\s*\b(to|through|thru)\b\s*|\s*(-|\.\.+)\s*", "-", text)


def card_value(card: str) -> int:
    return {"x": TEN, "1": ACE, "11": ACE}.get(card) or parse_values(card)[0]


@lru_cache(maxsize=4096)
def read_upcards(text: str) -> tuple[int, ...]:
    """The upcards that a column's name covers, as in `vs 2`, `Ace`, `10/J/Q/K` or `2-6`."""
    text = re.sub(r"\(.*\)|\b(dealer'?s?|up ?card|up|shows|values?|cards?)", " ", text.lower())
    text = re.sub(r"^(vs?\.?|versus|against|[dx](?=\d)|d(?=[at]$))", "", text.strip())
    text = re.sub(r"^(10[jqk]+|t[jqk]+|jqk|10\+)$", "t", with_symbols(text.strip(" :")))
    card = r"(1[01]?|[2-9atjqkx])"
    if span := re.fullmatch(rf"{card}-{card}", text):
        first, last = (UPCARDS.index(card_value(end)) for end in span.groups())
        return UPCARDS[first : last + 1] if first < last or span[2] in "jqk" else ()
    cards = [part.removesuffix("s") for part in re.split(r"(?:[ ,/&-]|or|and)+", text)]
    is_list = all(re.fullmatch(card, part) for part in cards) and len(set(cards)) == len(cards)
    return tuple(dict.fromkeys(map(card_value, cards))) if is_list else ()
