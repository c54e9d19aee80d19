"""Lists with a line for each hand and upcard: under a header of named columns, or in words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import zip_longest

from twentyone.strategy.files.hand_names import TWO_CARDS, Section, read_hands
from twentyone.strategy.files.index_words import INSURANCE, index_fit, read_wording
from twentyone.strategy.files.play_words import BLANK, NO, YES, read_play
from twentyone.strategy.files.sheet import Line

Fields = dict[str, str]
"""An entry's texts by their roles. `hand`, `up` and `action` are always among them."""

CellFit = Callable[[str], int]
"""How many of the parts of an entry a cell holds: a play, and in an index file a count."""

ReadsUp = Callable[[str], object]
"""Whether a text names what the dealer shows."""

_SIDE = r"((action|play) )?(if )?(at or )?({})( (the )?index)?"
_ROLES = {
    "format": "format",
    "count_by": "count by",
    "system": r"(count(ing)? )?system|tags",
    "direction": r"(\w+ )?(direction|operator|comparison|comparator|condition)|op|when|side",
    "kind": r"((hand|player|total) )?(kind|type|category|section|table|group|class)",
    "soft": r"(is ?|player )?soft( hand)?|(has )?usable ace",
    "pair": r"(is ?|player )?pair( hand| rank| value| card| of)?",
    "play": "play|decision",
    "deviation": r"(deviation|deviate|dev)( action| play| move| to)?|(index|new) (play|action)",
    "usual": r"(basic|base|normal|usual|default|standard)( strategy)?( play| action| move)?|bs",
    "below": _SIDE.format("below|under") + "|(below|fallback) action|otherwise|else",
    "hand": r"(player|your|my)s?( ?(hand|total|cards?|sum|value|score))*|hand( total| value| key)?"
    r"|total|cards|situation|(player )?hand vs? (dealer|up ?card)",
    "up": r"(dealers?|up)( ?(up|face|card|shows|showing|value|rank|hand))*|vs?|against",
    "action": r"(\w+ )?(action|play|move|decision)|strategy|code|(what to )?do|"
    + _SIDE.format("above|over"),
    "index": r"(hi lo |(true )?count |\w{1,3} )?(index|indices|idx|threshold|trigger)( \w+)?",
    "count": r"(at |min |max )?((true |running )?count|tc|rc)( max|( at or)? (above|below))?",
}
# A column with a vague name takes the first of these roles that no other column has.
_VAGUE = {"count": ("index", "system"), "play": ("hand", "action"), "deviation": ("hand", "action")}
_AGAINST = r"(?i)\s*(?:(?<![a-z])(?:vs?\.?|versus|against)|(?<=[at])vs?\.?)(?![b-ilm-su-z])\s*"
_MAY_MATTER = r"(?i)above|below|under|over|greater|less|higher|lower|soft|pair|enabled|active"
_SIDE_IN_A_NAME = r"(?i)[<>]=?|max|(?:at or )?(?:below|above)"
_NO_KIND = r"(?i)illustrious|i18|fab|deviation|index|playing"
# In "against a 10 at 0" the "a" is no ace, and in "against a 4" it is.
_ARTICLE = r"(?i)[,; ]*(?:an |a (?=\w+[ :,].*\d)(?=\d|ten))?(?:dealer )?"
_UPCARD_AND_REST = _ARTICLE + r"(\w+(?:/\w+|-[3-9]\b(?=.*\d))*)(.*)"
_TOTAL_AND_REST = (
    r"(?i)[,; ]*(?:the |an? (?=hard|soft))?(?:dealer(?:'s)? )?"
    r"((?:hard |soft |a[,-])?\w+(?:-(?:[5-9]|[12]\d)\b(?=.*[a-z]))?)(.*)"
)
_MOST_PARTS = 4


@lru_cache(maxsize=4096)
def role_of(name: str) -> str:
    """What a column of this name holds, or "" if that is not known."""
    words = " ".join(re.findall(r"[a-z]+", re.sub(r"\(.*\)|'s", "", name.lower())))
    role = next((role for role, names in _ROLES.items() if re.fullmatch(names, words)), "")
    return "" if role in ("soft", "pair") and read_hands(name) else role


@lru_cache(maxsize=64)
def roles_in(names: tuple[str, ...]) -> list[str]:
    """The role of each column, if these names are the header of a list."""
    roles = list(map(role_of, names))
    if roles[:1] == ["index"] and {"index", "count"} & {*roles[1:]}:
        roles[0] = ""  # It only numbers the rows.
    for vague, meanings in _VAGUE.items():
        if meaning := next((role for role in meanings if role not in roles), None):
            roles = [meaning if role == vague else role for role in roles]
    # In a chart, the usual play is the play.
    if "action" not in roles and "index" not in roles[1:]:
        roles = ["action" if role == "usual" else role for role in roles]
    is_list = "index" in roles or ("action" in roles and len({*roles} - {""}) > 2)
    return roles if is_list and {"hand", "pair"} & {*roles} else []


def listed(line: Line, names: tuple[str, ...], fit: CellFit, is_up: ReadsUp) -> Fields:
    """The line's fields under this header, with its hand whole though a separator cut `A,7`."""
    roles, readings = roles_in(names), []
    cells, at = line.cells, roles.index("hand" if "hand" in roles else "pair")
    for end in range(at + 1, at + 1 + (1 if line.is_record else _MOST_PARTS)):
        row = [*cells[:at], (" " if line.spaced else ",").join(cells[at:end]), *cells[end:]]
        is_whole = len(row) == len(names)
        if line.spaced:  # The last column takes all of "- 1" or "3 or more".
            row[len(names) - 1 :] = [" ".join(row[len(names) - 1 :])]
        if end == at + 1 or all(cells[at:end]):
            fields = _fields(zip_longest(names, [*roles, "beyond"], row, fillvalue=""))
            has_up = bool(is_up(fields["up"]))
            readings.append((fields, has_up, sense(fields, fit, is_up), is_whole))
    return max(readings, key=lambda reading: reading[1:])[0]


def _fields(columns: Iterable[tuple[str, str, str]]) -> Fields:
    """Whatever may bear on the hand or the index joins its text, to be read or refused there."""
    texts: dict[str, list[str]] = defaultdict(list)
    for name, role, cell in columns:
        answer = {"1": YES, "0": NO}.get(cell) or read_play(cell)
        if answer == BLANK and (role, cell) != ("direction", "-"):
            continue
        plays, numbers, sides, rest = read_wording(cell)
        is_side = sides if not role else (sides or numbers) and role == "beyond"
        if role in ("soft", "pair"):
            texts["kind"] += [] if answer == NO else [role]
            texts["pair"] += [] if answer in (YES, NO) or cell.lower() == role else [cell]
        elif role == "kind" or (not role and re.fullmatch(r"(?i)hard|soft|pairs?", cell)):
            texts["kind"] += [] if re.match(_NO_KIND, cell) else [cell]
        elif role == "index" or (role == "system" and numbers and index_fit(cell)):
            texts["count_by"] += re.findall("(?i)running", re.sub(r"(?i)\brc\b", "running", name))
            texts["index"] += [*re.findall(_SIDE_IN_A_NAME, name), cell]
        elif role == "direction" or (is_side and not (plays or rest)):
            texts["index"].append(cell if is_side or sides or cell == "=" else f"{name} {cell}")
        elif role != "below" and answer in (YES, NO) and re.search(_MAY_MATTER, name):
            texts["index"].append(f"{name}: {cell}?")
        else:
            texts[role].append(cell)
    # Where one column has the total and another the cards, go by the cards.
    spelt = [hand for hand in texts["hand"] if not re.fullmatch(r"\d+|.", hand)]
    hand = ",".join(texts["pair"] or spelt[:1] or texts["hand"])
    hand, *ups = re.split(_AGAINST, hand, maxsplit=1)
    kinds = " ".join(texts["kind"]).lower()
    if "pair" in kinds or re.fullmatch(TWO_CARDS, hand) or re.match(INSURANCE, hand):
        kinds = re.sub("hard|soft", "", kinds)
    if "pair" in kinds:  # No card is this high, so it is the pair's total.
        hand = {"14": "7", "16": "8", "18": "9", "20": "10"}.get(hand, hand)
    fields = {"up": "".join(ups), "action": ""} | {role: t[0] for role, t in texts.items() if t}
    fields["action"] = fields.get("deviation", fields["action"])
    return fields | {"hand": f"{kinds} {hand}".strip(), "index": " ".join(texts["index"])}


def sense(fields: Fields, fit: CellFit, is_up: ReadsUp) -> int:
    """How many of the hand, the upcard, the play and the count look like what they should be."""
    hand, up = fields["hand"], is_up(fields["up"])
    is_hand = read_hands(hand) or read_hands(hand, Section("pair")) or re.match(INSURANCE, hand)
    index = fields.get("index", "")
    has_count = bool(read_wording(index).numbers) and fit(index)
    return bool(is_hand) + bool(up) + min(2, fit(fields["action"]) + has_count)


def phrase(line: Line, fit: CellFit, is_up: ReadsUp) -> Fields:
    """The likeliest fields of "16,10,S", "+4: Stand 15 vs T" or "Split tens against a 6 at +4"."""
    text = re.sub(r"^(\d+[.)]|[-•]) ", "", line.text[:300])
    text = re.sub(r"(?i)^(?:at )?(?:tc ?)?([+-]\d+|0)[:,; ]+(.*)", r"\2 at \1", text)
    if re.match(INSURANCE, text):
        return {"hand": "insurance", "up": "", "action": "", "index": re.sub(INSURANCE, "", text)}
    verb = re.match(r"(?i)([a-z]{3,})(?: down)?(?: on)?[ ,;:]+", text)
    action, text = (verb[1], text[verb.end() :]) if verb and read_play(verb[1]) else ("", text)
    readings = [{"hand": text, "up": "", "action": action}]
    cuts = list(re.finditer(_AGAINST, text))[:1] or list(re.finditer(r"[\s,;|:]+", text))
    # Where the dealer has a total, the "soft" of "16 soft 17" is hers.
    has_total = is_up("soft 17")
    for cut in cuts[: 2 * _MOST_PARTS] if has_total else reversed(cuts[:_MOST_PARTS]):
        if up := re.match(_TOTAL_AND_REST if has_total else _UPCARD_AND_REST, text[cut.end() :]):
            readings.append({"hand": text[: cut.start()], "up": up[1], "action": action + up[2]})
    return max(readings, key=lambda fields: sense(fields, fit, is_up))
