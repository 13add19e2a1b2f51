"""The digest that ties a saved answer to its data. It is a stored format: it must never change.

It therefore has its own rules for naming and ordering levels, whatever the app shows.
"""

import hashlib
import unicodedata

import numpy as np
import pandas as pd

from oddsmith.tables.levels import sorted_by_reader


def fingerprint(table: pd.DataFrame) -> str:
    digest = hashlib.sha256()
    for _, column in table.items():
        if column.dtype.kind in "iuf":
            # Single precision forgives the digits that a spreadsheet drops.
            with np.errstate(over="ignore"):
                numbers = column.to_numpy(dtype=float, na_value=np.nan).astype("<f4")
            digest.update(np.nan_to_num(numbers, nan=-1e30).tobytes())
        else:
            codes, levels = stored_levels(column)
            digest.update("\0".join(levels).encode() + codes.astype("<i4").tobytes())
    return digest.hexdigest()[:12]


def stored_levels(column: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Each row's level number (-1 where missing), and the levels in their stored order."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes, names = column.array.codes, list(map(_name, column.dtype.categories.tolist()))
        if not sorted_by_reader(column):
            return codes, names
    else:
        codes, values = pd.factorize(column)
        names = list(map(_name, values.tolist()))
    levels = sorted(dict.fromkeys(names), key=float if column.dtype.kind in "iuf" else _text_key)
    position = {level: index for index, level in enumerate(levels)}
    return np.array([*(position[name] for name in names), -1])[codes], levels


def _name(value: object) -> str:
    return f"{value + 0.0:.15g}" if isinstance(value, float | np.floating) else str(value)


class _Weights(dict[int, str]):
    """For `str.translate`: a character's plain letters, each after the digit of its class."""

    def __missing__(self, code: int) -> str:
        letters = unicodedata.normalize("NFKD", chr(code).casefold())
        plain = (c for c in letters if not unicodedata.combining(c))
        weight = "".join(f"{c.isalnum() + c.isalpha()}{c}" for c in plain)
        if code <= 0xFFFF:
            self[code] = weight
        return weight


_WEIGHTS = _Weights()


def _text_key(level: str) -> tuple[str, str]:
    """Marks, digits, then letters, each by code point. Case and accents break ties."""
    return level.translate(_WEIGHTS), level.swapcase()
