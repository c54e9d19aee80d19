"""What people write for a play: letters, whole words, and forms such as `D/S`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from twentyone.strategy.chart import CODES
from twentyone.strategy.files.sheet import Line
from twentyone.text.errors import InputError, either, quoted

YES, NO, BLANK = "yes", "no", ""
SPLIT_WITH_DAS = "P?"
"""Split if doubling after is allowed, else play the total."""

_WORDS = {
    "H": "h|hit|hits|draw|twist|twists",
    "S": "s|st|std|stn|stnd|stand|stands|stay|stick|sticks|hold",
    "D": "d|dd|db|dbl|dbl?e|double|doubles|redouble|buy|buys",
    "P": "p|sp|spl|splt|split|splits",
    "R": "r|u|su|sr|sur|surr|surrender|ls|rescue",
    "Y": "y|yes|true|✓|✔",
    "N": "n|no|false|✗|✘",
}
_CODES = {code.upper(): code for code in (*CODES, "D", "R")} | {"Y": YES, "N": NO, "PDH": "Pd"}
# Hitting is always allowed, so it can only be the second choice.
_CODES |= {"HD": "Dh", "HP": "Ph", "HR": "Rh", "YN": SPLIT_WITH_DAS}
_FILLER = (
    "if|when|only|is|it|the|not|allowed|permitted|possible|offered|available|able|can't|cannot|can|you|"
    "otherwise|else|or|then|down|always|pair|late|action"
)
_DAS = r"\bdas\b|doubl\w+ (down )?after( a)?( split\w*)?"


@lru_cache(maxsize=4096)
def read_play(text: str) -> str | None:
    """A chart's code, `YES`, `NO`, `BLANK` or `SPLIT_WITH_DAS`; `None` if it is none of them.

    A double or a surrender with no second choice is a bare "D" or "R".
    """
    text = text.lower().strip(" .,;:")
    if text in ("", "-", "--", "·", "nan", "n/a", "na", "null"):
        return BLANK
    text, with_das = re.subn(_DAS, " ", text)
    text = re.sub(r"\b(don'?t|do not|never|no) (split|surrender|insurance)\b", "no", text)
    if with_das and re.search(r"\b(no|not|without)\b", re.split("else|otherwise", text)[0]):
        return None
    words = re.findall(r"[^\s/,;:.()>|\\-]+", re.sub(rf"\b({_FILLER})\b", " ", text))
    letters = [_letters(word) for word in words]
    code = _CODES.get("".join(letters)) if all(letters) else None
    if with_das:
        if code in ("P", YES, SPLIT_WITH_DAS) or not words or letters == ["P", "N"]:
            return SPLIT_WITH_DAS
        return code if code in ("Ph", "Pd", "Ps") else None
    if code in ("Ph", "Pd", "Ps") and re.search("allowed|possible|permitted", text):
        return "P"
    return code


def _letters(word: str) -> str:
    """The letter of a word, or the two of a form such as "Dh" or "Usp"."""
    tried = (*_WORDS, *(first + second for first in "DPR" for second in "HSDPR"))
    patterns = ((letters, "".join(f"({_WORDS[one]})" for one in letters)) for letters in tried)
    return next((letters for letters, pattern in patterns if re.fullmatch(pattern, word)), "")


class Legend:
    """The meanings that a file gives its own marks, as in `X = double` or `Sp,Split`."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._meanings: dict[str, set[str]] = {}
        mark = r"[A-Za-z]{1,3}(?:/[A-Za-z]{1,2})?"
        for filled in {tuple(filter(None, line.cells)) for line in lines if not line.is_record}:
            parts = re.split(rf"(?<![\w/])({mark})(?: ?[=:] ?| - )", " ".join(filled)[:1000])
            entries = list(zip(parts[1::2], parts[2::2], strict=True))
            pairs = [sorted(pair, key=len) for pair in zip(filled[::2], filled[1::2], strict=False)]
            if 2 * len({key for key, _ in pairs if re.fullmatch(mark, key)}) == len(filled):
                entries += [(key, words) for key, words in pairs]
            for key, words in entries:
                # "A: hit" and "TT: stand" are about a hand.
                is_other = re.fullmatch(r"(?!Q$)(?i:key|hit|ace|ten|two|six|[atjqk]{1,2})", key)
                code = re.search("[a-zA-Z]{3}", words) and read_play(words.strip(" ,;()"))
                if code and not is_other:
                    self._meanings.setdefault(key, set()).add(code)

    def meanings(self, word: str) -> set[str]:
        """Letter case matters only where the legend has the mark as it is written."""
        spellings = (word, word.upper(), word.lower(), word.capitalize())
        return next(filter(None, map(self._meanings.get, spellings)), set())

    def meaning(self, word: str) -> str | None:
        return min(self.meanings(word), default=None) or read_play(word)

    def code(self, word: str) -> str:
        if len(meanings := self.meanings(word)) > 1:
            raise InputError(f"the legend gives {quoted(word)} {len(meanings)} meanings")
        if (code := self.meaning(word)) is None:
            raise InputError(f"{quoted(word)} is unclear: write {either(CODES)}, or a play's name")
        return code
