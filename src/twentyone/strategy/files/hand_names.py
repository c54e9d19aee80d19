"""What people call the rows, columns and sections of a chart."""

import re
from functools import lru_cache
from typing import NamedTuple

from twentyone.game.cards import ACE, TEN, UPCARDS, parse_values
from twentyone.game.hand import ACE_BONUS, TWENTY_ONE
from twentyone.game.plays import Action
from twentyone.strategy.chart import Kind, Row

_HIGH_ACE = ACE + ACE_BONUS
_HIGHEST_BUST = 31
_CARD_WORDS = {
    "ace": "a",
    "two|deuce": "2",
    "three": "3",
    "four": "4",
    "five": "5",
    "sixe?": "6",
    "seven": "7",
    "eight": "8",
    "nine": "9",
    "ten|jack|queen|king|face|picture": "t",
}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CARD = r"(10|[2-9atjqkx])"
_FILLER = r"\b(your|my|player'?s?|hands?|totals?|of|cards?|late|early|down|always|any|vs?$)\b"
_HEADING_FILLER = (
    r"\b(table|chart|strategy|basic|for|when|to|on|the|only|plays?|rules|decisions?|values?|"
    r"dealer'?s?|up ?card|up|shows|vs?|versus|against|and|or|more|less)\b"
)
_KINDS: dict[Kind, str] = {"hard": "hard", "soft": "soft", "pair": "pairs?|split(?:s|ting)?"}
_QUESTIONS = {
    Action.SURRENDER: r"surr?(?:ender(?:s|ing)?)?|ls|es",
    Action.DOUBLE: r"doubl(?:e|ing)",
}
_LETTERS: dict[str, Kind] = {"h": "hard", "s": "soft", "p": "pair", "sp": "pair"}


class Section(NamedTuple):
    """What a heading says of its rows: their kind, and the play that their yes or no is about."""

    kind: Kind | None = None
    question: Action | None = None


class Hands(NamedTuple):
    """The rows that a name covers, and the play that they say yes or no to, if only one."""

    rows: tuple[Row, ...]
    question: Action | None = None


NO_SECTION = Section()


def _with_symbols(text: str) -> str:
    text = re.sub(r"(?<=\d)\.0+$", "", text.lower())
    for pattern, card in _CARD_WORDS.items():
        text = re.sub(rf"\b({pattern})(?=s?\b)", card, text)
    return re.sub(r"\s*\b(to|through|thru)\b\s*|\s*(-|\.\.+)\s*", "-", text)


def _value(card: str) -> int:
    return {"x": TEN, "1": ACE, "11": ACE}.get(card) or parse_values(card)[0]


@lru_cache(maxsize=4096)
def read_upcards(text: str) -> tuple[int, ...]:
    """The upcards that a column's name covers, as in `vs 2`, `Ace`, `10/J/Q/K` or `2-6`."""
    text = re.sub(r"\(.*\)|\b(dealer'?s?|up ?card|up|shows|values?|cards?)", " ", text.lower())
    text = re.sub(r"^(vs?\.?|versus|against|[dx](?=\d)|d(?=[at]$))", "", text.strip())
    text = _with_symbols(text.strip(" :-"))
    card = r"(1[01]?|[2-9atjqkx])"
    if span := re.fullmatch(rf"{card}-{card}", text):
        first, last = (UPCARDS.index(_value(end)) for end in span.groups())
        return UPCARDS[first : last + 1] if first < last or span[2] in "jqk" else ()
    if re.fullmatch(r"10[jqk]+|t[jqk]+|jqk|10\+", text):
        return (TEN,)
    cards = [part.removesuffix("s") for part in re.split(r"(?:[ ,/&-]|or|and)+", text)]
    if all(re.fullmatch(card, part) for part in cards) and len(set(cards)) == len(cards):
        return tuple(dict.fromkeys(map(_value, cards)))
    return ()


@lru_cache(maxsize=4096)
def read_section(text: str) -> Section | None:
    """The section that a heading opens, or `None` for a title or a note."""
    text = re.sub(r"\(.*\)|^\W*((table|chart|part|section) )?\d+\W+", " ", text.lower())
    if re.search(r"soft ?17|splits?\W+\d", text):  # A rule of the table.
        return None
    # "Soft totals: an ace counts 11" goes on to explain itself.
    text = re.sub(r"(?<!split)(?<!splits)(:| - | with )(?!.*\b(hard|soft)\b).*", "", text)
    words = re.findall(r"[a-z]+", re.sub(rf"{_FILLER}|{_HEADING_FILLER}", " ", text))
    if words == ["aces"]:
        return Section("soft")
    kinds = {kind for kind, name in _KINDS.items() if _among(name, words)}
    asked = {play for play, name in _QUESTIONS.items() if _among(name, words)}
    known = "|".join([*_KINDS.values(), *_QUESTIONS.values()])
    if not words or len(kinds) > 1 or len(asked) > 1 or not all(_among(known, [w]) for w in words):
        return None
    return Section(next(iter(kinds), None), next(iter(asked), None))


def _among(pattern: str, words: list[str]) -> bool:
    return any(re.fullmatch(pattern, word) for word in words)


@lru_cache(maxsize=4096)
def read_hands(text: str, section: Section = NO_SECTION) -> Hands | None:
    """The rows that a name covers, as in `hard 16`, `S18`, `A,7`, `88`, `13-16` or `17+`."""
    kind, question = section
    text = re.sub(r"^[(\[]([^()]*)[)\]]$|'(?!s\b)", r"\1", text.lower())
    text = re.sub(r"^\d+ ?\((a\W{0,2}\w\w?)\)$", r"\1", text)  # 18 (A,7)
    text = re.sub(r"^(hard|soft|pair) ?\(([^()]*)\)$", r"\1 \2", text)
    text = re.sub(r"\((hard|soft|pair)\)|\(.*\)", r" \1 ", text)
    text = re.sub(r"^(\d+(?=h)|1[2-9]|2[01]) ?([hs])$", r"\2\1", text)
    text = re.sub(rf"^{_CARD} ?p$", r"p\1", text)
    text = _with_symbols(_undated(re.sub(_FILLER, " ", text).strip(" ,:"))).strip("()[] ")
    for play, name in _QUESTIONS.items():
        text, found = re.subn(rf"(?<![a-z])({name})(?![a-z])", " ", text)
        question = play if found else question
    named = [word for word, name in _KINDS.items() if re.search(name, text)]
    text = re.sub("|".join(_KINDS.values()), " ", text).strip(" ,:-")
    if short := re.match(r"(sp|[hsp])[ ,:-]*(?=[\dat<>])", text):
        named.append(_LETTERS[short[1]])
        text = re.sub(rf"(?<![a-z\d']){short[1]}", "", text).strip(" ,:-")
    if len(set(named)) > 1:
        return None
    if named and kind not in (None, named[0]) and question == section.question:
        question = question if question is Action.SURRENDER else None
    rows = _rows(re.sub(" ?- ?", "-", " ".join(text.split())), named[0] if named else kind)
    if not rows or any(row.kind != named[0] for row in rows if named):
        return None
    return Hands(rows, question)


def _undated(text: str) -> str:
    """Spreadsheets turn 2-2 and 5-8 into dates. Day and month give them back, in either order."""
    month = rf"({'|'.join(_MONTHS)})[a-z]*\.?"
    if date := re.fullmatch(rf"(\d\d?)[-. /]+{month}([-. /]+\d+)?", text):
        ends = int(date[1]), _MONTHS.index(date[2]) + 1
    elif date := re.fullmatch(rf"{month}[-. /]+(\d\d?)(,? \d{{4}})?", text):
        ends = int(date[2]), _MONTHS.index(date[1]) + 1
    elif date := (
        re.fullmatch(r"\d{4}[-/](\d\d?)[-/](\d\d?)(?:[ t][0:]+)?", text)
        or re.fullmatch(r"(\d\d?)[-/.](\d\d?)[-/.](?:20\d\d|[2-9]\d)(?: [0:]+)?", text)
    ):
        ends = int(date[1]), int(date[2])
    else:
        return text
    return f"{min(ends)}-{max(ends)}"


def _rows(text: str, kind: Kind | None) -> tuple[Row, ...]:
    if row := _row(text, kind):
        return (row,)
    if rows := _open_range(text, kind) or _closed_range(text, kind):
        return rows
    for separator in (r" ?(?:/|&|;|\bor\b|\band\b) ?", ", ", " ", ", ?"):
        parts = [_row(part, kind) for part in re.split(separator, text)]
        if all(parts):
            return tuple(filter(None, parts))
    return ()


def _open_range(text: str, kind: Kind | None) -> tuple[Row, ...]:
    down = r"(?:or|and|&) (?:less|lower|under|below|fewer)"
    up = r"(?:or|and|&) (?:more|higher|over|above|up|greater|better)|up|plus"
    for pattern, step, skip in (
        (rf"(?:<=|=<|up-|0-)(.+)|(.+?) ?{down}", -1, 0),
        (r"(?:<|under|below|less than)(.+)", -1, 1),
        (rf"(?:>=|=>)(.+)|(.+?) ?(?:\+|{up})", 1, 0),
        (r"(?:>|over|above|more than)(.+)", 1, 1),
    ):
        match = re.fullmatch(pattern, text)
        if match and (end := _row(match[match.lastindex or 0].strip(), kind)):
            if end.kind == "pair":
                return ()
            low = 2 if end.kind == "hard" else _HIGH_ACE + 1
            numbers = range(end.number, TWENTY_ONE + 1 if step > 0 else low - 1, step)
            return tuple(Row(end.kind, number) for number in numbers[skip:])
    return ()


def _closed_range(text: str, kind: Kind | None) -> tuple[Row, ...]:
    for dash in re.finditer("-", text):
        first = _row(text[: dash.start()], kind)
        last = first and _row(text[dash.end() :], first.kind)
        if first and last and first.kind == last.kind:
            order = UPCARDS if first.kind == "pair" else range(_HIGHEST_BUST + 1)
            low, high = sorted(order.index(end.number) for end in (first, last))
            return tuple(Row(first.kind, number) for number in order[low : high + 1])
    return ()


def _row(text: str, kind: Kind | None) -> Row | None:
    """One row: a number, whose meaning `kind` gives, or two cards."""
    if text in ("bj", "blackjack", "natural"):
        return Row("soft", TWENTY_ONE)
    if plural := re.fullmatch(rf"{_CARD}'?s", text):
        return Row("pair", _value(plural[1]))
    if re.fullmatch(r"1[ ,/-]1|11[ ,/-]?11", text):
        return Row("pair", ACE)
    soft = re.fullmatch(r"(?:a|(\d+)(?:/| or ))(1[2-9]|2[01])", text)  # A18, or 8/18.
    if soft and (not soft[1] or int(soft[1]) + ACE_BONUS == int(soft[2])):
        return Row("soft", int(soft[2]))
    if re.fullmatch(r"10[.,]1", text):  # 10,10 once a spreadsheet has taken it for a decimal.
        return Row("pair", TEN)
    if kind == "pair" and re.fullmatch(rf"{_CARD}|11?", text):
        return Row("pair", _value(text))
    if (cards := re.fullmatch(rf"{_CARD}( ?[,/+&.-] ?| and | |){_CARD}", text)) and (
        row := _two_cards(_value(cards[1]), cards[2].strip(), _value(cards[3]), kind)
    ):
        return row
    if kind == "pair" or not re.fullmatch(r"[0-9]{1,2}", text):
        return None
    number = int(text)
    if kind == "soft" and 2 <= number <= TEN:  # The card that goes with the ace.
        number += _HIGH_ACE
    return Row(kind or "hard", number) if 2 <= number <= _HIGHEST_BUST else None


def _two_cards(first: int, between: str, second: int, kind: Kind | None) -> Row | None:
    if first == second:
        is_bust = (first, between) == (2, "") and kind in ("hard", "soft")
        return None if is_bust else Row("pair", first)
    if ACE in (first, second):
        return Row("soft", first + second + ACE_BONUS)
    if between in (",", "+") and kind in (None, "hard"):
        return Row("hard", first + second)
    return None
