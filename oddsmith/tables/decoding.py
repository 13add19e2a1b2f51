"""Bytes to text, for tables and hand-ins alike."""

import codecs

import chardet

# UTF-16 is among these only where it starts with a byte-order mark.
USUAL = ("utf-8", "utf-8-sig", "utf-16", "cp1252")


def decode(
    raw: bytes, encodings: tuple[str, ...] = USUAL, errors: str = "strict"
) -> tuple[str, str]:
    """The text and its encoding. Both are empty if the bytes are not text."""
    found = chardet.detect(raw, include_encodings=encodings, max_bytes=len(raw) or 1)["encoding"]
    if found is None:
        return "", ""
    encoding = "utf-8" if raw.isascii() and "16" not in found else codecs.lookup(found).name
    return raw.decode(encoding, errors), encoding
