"""What is printed for a character that the output's encoding lacks, as a Windows file's does."""

import codecs
import unicodedata

ERRORS = "twentyone-stand-ins"
"""The name to give a stream as its `errors`."""

# One character each, so that columns stay in line.
_STAND_INS = dict(zip("▁▂▃▄▅▆▇█░▒▓", "_.:-=+*#.:%", strict=True)) | dict(
    zip("♣♦♥♠✓✔✗✘×·•¢Σ≈…≥≤±−–—‘’“”", "cdhs++xxx.*cS~.><~---''\"\"", strict=True)  # noqa: RUF001
)
# By the first of these words that is in the character's Unicode name.
_BY_NAME = {
    **{" AND ": "+", "HORIZONTAL": "-", "VERTICAL": "|", "BLOCK": "#"},
    **{"LEFT": "<", "RIGHT": ">", "UP": "^", "DOWN": "v", "CIRCLE": "o", "SQUARE": "#"},
}


def stand_in(character: str) -> str:
    if character in _STAND_INS:
        return _STAND_INS[character]
    if unicodedata.category(character).startswith("S"):
        name = unicodedata.name(character, "")
        if shape := next((mark for word, mark in _BY_NAME.items() if word in name), None):
            return shape
    plain = unicodedata.normalize("NFKD", character).replace("\u2044", "/")
    return plain.encode("ascii", "ignore").decode() or "?"


def _replace(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(stand_in, error.object[error.start : error.end])), error.end


codecs.register_error(ERRORS, _replace)
