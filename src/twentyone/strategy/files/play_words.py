"""What people write for a play: letters, whole words, and forms such as `D/S`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from twentyone.strategy.files.sheet import Line

YES, NO, BLANK = "yes", "no", ""
SPLIT_WITH_DAS = "P?"
"""Split if doubling after is allowed, else play the total."""

_WORDS = {
    "H": "h|hit|hits|draw|twist",
    "S": "s|st|std|stn|stnd|stand|stands|stay|stick|hold",
    "D": "d|dd|db|dbl|dbl?e|double|doubles",
    "P": "p|sp|spl|splt|split|splits",
    "R": "r|u|su|sr|sur|surr|surrender|ls",
    "Y": "y|yes|true|✓|✔",
    "N": "n|no|false|✗|✘",
}
_CODES = {
    **{letter: letter for letter in "HSDPR"},
    **{code.upper(): code for code in ("Dh", "Ds", "Dr", "Ph", "Pd", "Ps", "Rh", "Rs", "Rp")},
    # Hitting is always allowed, so it can only be the second choice.
    **{"HD": "Dh", "HP": "Ph", "HR": "Rh"},
    **{"PDH": "Pd", "Y": YES, "N": NO, "YN": SPLIT_WITH_DAS},
}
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
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=Or)(?=[A-Z])", " ", text).lower().strip(" .")
    if text in ("", "-", "--", "·", "nan", "n/a", "na", "null"):
        return BLANK
    text, with_das = re.subn(_DAS, " ", text)
    text = re.sub(r"\b(don'?t|do not|never|no) (split|surrender)\b", "no", text)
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
    for letter, pattern in _WORDS.items():
        if re.fullmatch(pattern, word):
            return letter
    for first in "DPR":
        for second in "HSDP":
            if re.fullmatch(f"({_WORDS[first]})({_WORDS[second]})", word):
                return first + second
    return ""


def read_legend(lines: Iterable[Line]) -> dict[str, set[str]]:
    """The meanings that a file gives its own marks, as in `X = double` or `Sp,Split`."""
    legend: dict[str, set[str]] = {}
    mark = r"[A-Za-z]{1,3}(?:/[A-Za-z]{1,2})?"
    for line in lines:
        parts = re.split(rf"(?<![\w/])({mark})(?: ?[=:] ?| - )", line.text[:1000])
        entries = list(zip(parts[1::2], parts[2::2], strict=True))
        filled = [cell for cell in line.cells if cell]
        pairs = [sorted(pair, key=len) for pair in zip(filled[::2], filled[1::2], strict=False)]
        if 2 * len({key for key, _ in pairs if re.fullmatch(mark, key)}) == len(filled):
            entries += [(key, words) for key, words in pairs]
        for key, words in entries:
            # "A: hit" and "TT: stand" are about a hand.
            is_hand = re.fullmatch(r"ace|ten|two|six|[atjqk]{1,2}", key.lower()) and key != "Q"
            code = read_play(words.strip(" ,;()")) if re.search("[a-zA-Z]{3}", words) else None
            if code and not is_hand and key.lower() not in ("key", "hit"):
                legend.setdefault(key, set()).add(code)
    return legend
