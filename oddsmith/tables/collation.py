"""The order of text in English, as ICU defines it. R uses ICU on macOS and Linux."""

import unicodedata

# White space, punctuation, symbols and currencies, which all come before the digits.
_MARKS = "\t\n\v\f\r _-‐‒–—―,;:!¡?¿.·'‘’‚‛\"“”„«»()[]{}§¶@*/\\&#%‰•`^°©®→+±÷×<=>¬|¦~−≈≤≥¤¢$£¥€₹"
# Acute, grave, breve, circumflex, caron, ring, diaeresis, double acute, tilde, dot, stroke,
# cedilla, ogonek and macron.
_ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304"
# Characters that Unicode does not take apart, though they sort as if it did.
_SPELLED_OUT = str.maketrans(
    {"ø": "o\u0338", "ł": "l\u0338", "đ": "d\u0338", "æ": "ae\u0304", "œ": "oe\u0304"}
)
_UNACCENTED = " "


def _weights(character: str) -> tuple[str, str]:
    """What a character adds to the letters of a key, and to its accents."""
    letters = accents = ""
    for part in unicodedata.normalize("NFKD", character.casefold()).translate(_SPELLED_OUT):
        if unicodedata.combining(part):
            accents += chr(ord("A") + _ACCENTS.index(part)) if part in _ACCENTS else part
        elif part in _MARKS:
            letters += "0" + chr(_MARKS.index(part))
        else:
            letters += f"{1 + part.isalnum() + part.isalpha()}{part}"
    return letters, _UNACCENTED * (len(letters) // 2) + accents


class _Translation(dict[int, str]):
    """For `str.translate`: one of each character's two weights."""

    def __init__(self, which: int) -> None:
        self._which = which

    def __missing__(self, code: int) -> str:
        weight = _weights(chr(code))[self._which]
        if code <= 0xFFFF:
            self[code] = weight
        return weight


_LETTER_WEIGHTS, _ACCENT_WEIGHTS = _Translation(0), _Translation(1)


def collation_key(level: str) -> tuple[str, str, str]:
    """Marks, digits, then letters. Accents break ties, and then lower case comes first."""
    return level.translate(_LETTER_WEIGHTS), level.translate(_ACCENT_WEIGHTS), level.swapcase()
