"""Index plays from the entries of a file, and to a file. The manual has the format."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import get_args

from twentyone.game.cards import ACE, TEN
from twentyone.game.plays import Action
from twentyone.game.shown import COLUMN_NAMED, Shown
from twentyone.strategy.card_names import read_upcards
from twentyone.strategy.chart import CODES
from twentyone.strategy.count import Count, CountBy, read_count
from twentyone.strategy.files.column_names import Columns, read_as_any
from twentyone.strategy.files.index_words import INSURANCE, index_fit, read_index, read_wording
from twentyone.strategy.files.layout import FileEntry, Layout, lines_in
from twentyone.strategy.files.listing import Fields
from twentyone.strategy.files.play_words import BLANK, NO, YES, read_play
from twentyone.strategy.indices import PRECEDENCE, UNSTATED, Index, Indices
from twentyone.strategy.rows import ROW_NAMED, Row, RowAndUp
from twentyone.text.errors import InputError, either, located, one_of, quoted
from twentyone.text.files import as_csv
from twentyone.text.numbers import whole

FORMAT = 3
_FORMAT_FOR_UPCARDS = 2
"""Format 3 added the other columns. A file without them still opens in older versions."""

_HEADER = ("hand", "up", "action", "index", "below", "gain", "system", "count_by", "format")
_STAND_OR_SURRENDER = {(14, TEN), (14, ACE), (15, 9), (15, TEN), (15, ACE), (16, 9), (16, ACE)}
"""Totals and upcards whose well-known indices are as often for surrender as for standing."""
_TITLE = (
    r"(?i)\W*(?:(?:count|system|name|title|\w+ for)\W+)*((?<=: ).+?|[^:=]+?)"
    r"(?: (?:count|ind|dev).*|, \D.*|\W)?"
)
# In "Insurance - 3" and "Insurance (3)" there is no minus.
_ABOUT_INSURANCE = r"(?i)^ - |^ \(|\b(take|insur\w+|y|yes|a|ace|vs?|against|threshold|decline)\b"
_NEVER_INSURES = r"(?im)^\W*insurance\b.*\bnever\b|\"insurance\": ?null"
_JSON_BALANCED = {"balanced: True": "true", "balanced: False": "running"}
_NO_INSURANCE = {"hand": "insurance", "up": "A", "action": "insure", "index": "never"}
_PLAY = r"(stand|hit|double|split|surr\w*)"
_PLAY_OR_ELSE = r"(?i)(\w+)\W+(?:else|otherwise|instead of)\W+(\w+)\W*"
_CARD = r"\b(\d+s?|[atjqk]|tens|aces)\b"
_LIKE_AN_INDEX = (
    rf"(?=.*({_PLAY}|\d\b.*\d\b)).*[\d ](vs?\b|versus|against)",
    rf"(?=.*{_PLAY})(?=.*{_CARD}.*\d).*( [+-]|at |tc |[<>=] ?)\d",
    rf"(?=.*{_PLAY}).*\d.*([,;] ?[+-]?|[a-z][+-])\d+$",
    rf"(?![\d/.-]+$)(hard |soft |pair )?\d\d?(x|\b)(\W|\d|{_PLAY})+$",
)
"""A short line that has "vs", or a play and its count, or no other word at all, is no note."""


def parse_indices(text: str, count: Count | None = None, shows: int = 1) -> Indices:
    """Raises `InputError` if they were made for other tags than those of `count`.

    A bare 16 is the dealer's total, and no slip, only if she `shows` two cards.
    """
    return read_as_any(partial(_parse, text, count, shows), shows)


def _parse(text: str, count: Count | None, shows: int, columns: Columns) -> Indices:
    cells: dict[RowAndUp, Indices] = defaultdict(Indices)
    insurance, unanswered, go_by = Indices(), "", set[str]()
    # Columns that the game does not have must be named in full, or any slip might pass for one.
    is_guess, named = columns.shows not in (1, shows), set[str]()
    for entry in Layout(index_fit, columns).entries(lines_in(text, index_fit, columns)):
        with located(entry.place):
            go_by.add(_origin(entry, count))
            if any(re.match(INSURANCE, entry.fields.get(role, "")) for role in ("hand", "action")):
                typed = entry.fields.get("index") or re.sub(INSURANCE, "", entry.fields["action"])
                typed = re.sub(_ABOUT_INSURANCE, " ", typed)
                unanswered = unanswered if re.search(r"\w", typed) else entry.place
                insurance |= Indices(insurance=_insurance(entry, typed))
                continue
            for play in _plays(entry, columns):
                named.add(entry.fields["up"].lower())
                cells[play.hand, play.up] |= Indices((play,))  # Refuses a clash.
    if unanswered and insurance.insurance is None:
        raise InputError(f"{unanswered}: the index for insurance is missing: give it, or say never")
    is_empty = not cells and insurance.insurance is None and not re.search(_NEVER_INSURES, text)
    if is_empty or (is_guess and not (named and named <= COLUMN_NAMED.keys())):
        raise InputError("no indices found: write hand,up,action,index and then hard 16,T,stand,0")
    plays = tuple(play for cell in cells.values() for play in cell.plays)
    return Indices(plays, insurance.insurance, frozenset(go_by - {""}))


def indices_csv(records: Sequence[Mapping[str, object]], count: str, *, by_true: bool) -> str:
    """A file that `parse_indices` reads, from records with its columns' names as keys."""
    # In brackets, tags that start with a minus sign are no formula to a spreadsheet.
    system = count if count[:1].isalpha() else f"({count.replace(',', ' ')})"
    count_by = "true-count" if by_true else "running-count"  # A spreadsheet would translate "true".
    by_upcard = all(read_upcards(str(record["up"])) for record in records)
    version = _FORMAT_FOR_UPCARDS if by_upcard else FORMAT
    origin = {"system": system, "count_by": count_by, "format": version}
    rows = ({**origin, **record} for record in records or [_NO_INSURANCE])
    return as_csv([_HEADER, *(map(row.get, _HEADER) for row in rows)])


def _origin(entry: FileEntry, count: Count | None) -> str:
    """What the entry goes by, if it says. Checks its format, and its system or a title: "[Zen]"."""
    version = entry.fields.get("format") or "".join(re.findall(r"^format: (\d+)$", entry.note))
    if version and whole("format", version, 1, 10**6) > FORMAT:
        raise InputError(f"format {version} is from a later version of twentyone")
    made_for = read_count(entry.fields["system"]) if count and "system" in entry.fields else None
    if title := re.fullmatch(_TITLE, entry.note[:200]):
        with suppress(InputError):
            made_for = read_count(title[1])
    if count and made_for and made_for.tags != count.tags:
        raise InputError(f"these indices were made for the count {made_for}, not {count}")
    by = entry.fields.get("count_by") or _JSON_BALANCED.get(entry.note, "")
    if not by:
        return UNSTATED if "format" in entry.fields else ""
    return one_of("count_by", re.sub(r"(?i)\W*count$", "", by), get_args(CountBy))


def _insurance(entry: FileEntry, typed: str) -> int | None:
    is_remark = entry.note and not re.match(r"(?!.*pay).*\d", typed)
    if is_remark or re.fullmatch(r"(?i)\W*(never|none|no)?\W*", typed):
        return None
    (index, is_under), ups = read_index(typed), read_upcards(entry.fields["up"])
    if is_under or read_wording(typed).plays or ups not in ((), (ACE,)):
        raise InputError("insurance is taken against an ace, at or above its index")
    return index


def _plays(entry: FileEntry, columns: Columns) -> list[Index]:
    word, note = entry.fields.get("action", ""), entry.note.lower()
    is_remark = not entry.fields or len(note) > 70 or note.startswith(("example", "e.g", "note"))
    if note and (is_remark or not re.match("|".join(_LIKE_AN_INDEX), note)):
        return []
    if "beside" in entry.fields and (read_play(word) is not None or word.lower() == "never"):
        return []  # A cell of the chart that the indices are written into.
    (rows, implied), ups = entry.hands_and_ups(columns)
    if len(rows) != 1 or str(rows[0]) not in ROW_NAMED:
        raise InputError(f"{quoted(entry.fields['hand'])} is not one hand that an index can be for")
    implied = implied or (Action.SPLIT if entry.section.kind == rows[0].kind == "pair" else None)
    with located(f"{rows[0]} against {either(up.column_name for up in ups)}"):
        return [_play(rows[0], up, entry.fields, implied) for up in ups]


def _play(row: Row, up: Shown, fields: Fields, implied: Action | None) -> Index:
    index, is_under = read_index(typed := fields.get("index") or fields["action"])
    worded, _, sides, _ = read_wording(typed)
    word, below, *_ = *worded, "", ""
    if fields.get("index") and fields["action"]:
        if word:
            raise InputError(f"the index must be a count alone, not {quoted(typed)}")
        word = fields["action"]
    usual_word = fields.get("usual", "")
    if read_play(word) is None and (both := re.fullmatch(_PLAY_OR_ELSE, word)):
        word, usual_word = both.groups()
    action, other, usual = (_action(w, row) for w in (word, fields.get("below", below), usual_word))
    action = action or implied
    if not action and len(two := _plays_of_row(row, fields.get("beside", "").split())) == 2:
        action, usual = two[::-1] if is_under and row.kind != "pair" else (two[0], None)
    if action is None:
        raise InputError("the action is missing: stand, hit, double, split or surrender")
    if action == other:
        raise InputError(f"{action} is the play on both sides of the index")
    if row.kind == "pair" and word.lower() == "s" and other is not Action.SPLIT:
        raise InputError(f"{quoted(word)} may mean stand or split: write the word")
    # A more timid play than the usual one is mostly for low counts; hitting a hard total, always.
    hits_hard = action is Action.HIT and row.kind == "hard"
    steps_back = action is Action.HIT or usual in PRECEDENCE[: PRECEDENCE.index(action)]
    if steps_back and not (sides or other):
        if not hits_hard or usual in (None, action):
            raise InputError(f"say on which side to {action}: write <{index} or >={index}")
        is_under = True
    if not is_under:
        is_given_up = usual in PRECEDENCE[1 : PRECEDENCE.index(action)]  # Surrender comes first.
        return Index(row, up, action, index, other or (usual if is_given_up else None))
    may_surrender = len(up.values) == 1 and (row.number, up.upcard) in _STAND_OR_SURRENDER
    if not (other or usual or (hits_hard and not may_surrender)):
        raise InputError(
            f"the direction of {quoted(typed)} is downward, and the play at higher counts is "
            f"missing: give that as the action, and {action} as below"
        )
    above = other or usual or (Action.STAND if row.number > 11 else Action.DOUBLE)
    # "Hit under 0" is "stand from 0" said the other way round, and leaves a surrender alone too.
    is_plain = not other and (action, above) == (Action.HIT, Action.STAND)
    return Index(row, up, above, index, None if is_plain else action)


def _plays_of_row(row: Row, codes: list[str]) -> list[Action]:
    """What a chart's row chooses between. Of two plays, a bare count says which."""
    usual = {"pair": "P", "soft": "D", "hard": "DH" if row.number <= 11 else ""}[row.kind]
    letters = {{YES: "P", NO: "H"}.get(code, code[0]) for code in (*codes, *usual) if codes}
    return [play for play in PRECEDENCE if play in {_action(letter, row) for letter in letters}]


def _action(word: str, row: Row) -> Action | None:
    code = read_play(word)
    if code in (BLANK, NO) or word.lower() in ("none", "basic", "chart", "basic strategy"):
        return None
    if not (plays := CODES.get(f"{code}") or CODES.get(f"{code}h")):
        raise InputError(f"{quoted(word)} is not stand, hit, double, split or surrender")
    if plays[0] is Action.SPLIT and row.kind != "pair":
        raise InputError("only a pair can be split")
    return plays[0]
