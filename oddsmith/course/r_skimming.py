"""What a student's R seems to use and to make, from its text alone.

This decides only which lines a hand-in is given. Each of those tests in R whether it is needed, so
a guess of "used" or "not made" that is wrong costs one idle line. Nothing is graded this way.
"""

import re

CLEARS = re.compile(r"(?<![\w.])(?:rm|remove)\s*\(")
_TEXT = re.compile(r"""([=!]=\s*)?(["'])((?:\\.|(?!\2)[^\\])*+)\2?|#.*""")


def bare(code: str) -> str:
    """Without comments or quoted text, unless that could be a column's name or a formula."""

    def kept(found: re.Match[str]) -> str:
        is_level, text = found[1], found[3] or ""
        return found[0] if text and not is_level and (" " not in text or "~" in text) else ""

    return _TEXT.sub(kept, code)


def names(code: str, word: str) -> bool:
    return bool(re.search(_whole(word), code))


def assigns(code: str, name: str) -> bool:
    """`name` is an object or a `table$column`."""
    table, _, word = name.rpartition("$")
    word = _whole(word)
    if table:
        forms = [
            rf"""(?:\${word}|["']{word}["']\]\]?)\s*(?:<-|=(?!=))""",
            rf"->\s*[\w.]+\${word}",
            rf"(?:mutate|transform|within)\([\s\S]{{0,500}}?{word}\s*(?:<-|=(?!=))",
        ]
    else:
        # After a bracket or a comma, `data = table` is an argument.
        forms = [
            rf"{word}\s*<<?-",
            rf"->\s*{word}",
            rf"(?:\A\s*|[^(,\s][ \t]*[;\n]\s*){word}\s*=(?!=)",
        ]
    return any(re.search(form, code) for form in forms)


def _whole(word: str) -> str:
    return rf"(?<![\w.]){re.escape(word)}(?![\w.])"
