"""Users' text made safe for Markdown and for spreadsheets."""

import re

# Streamlit finds links, emoji and icons in text even after backslashes; a code span stops it.
_ACTIVE = re.compile(
    r"[^\w\s.,;:'’“”()%/=?!+−–×-]|:\S|www\.|--|^\s*(?:[+=-]|\d+[.)])(?:\s|$)", re.I
)


def markdown_text(text: str) -> str:
    """Markdown that shows `text` as it is, on one line."""
    text = " ".join(text.split())
    if not _ACTIVE.search(text):
        return re.sub(r"(?<![^\W_])_|_(?![^\W_])", r"\\_", text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    # Streamlit rewrites icon codes before it parses; a word joiner hides them from it.
    return f"{fence} {text} {fence}".replace(":material/", ":\u2060material/")


def spreadsheet_text(text: str) -> str:
    """A cell that no spreadsheet will run as a formula."""
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@") or text[:1] in ("\t", "\r") else text
