"""What kind of thing a column holds, and its levels as they read on screen."""

from typing import Literal

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed
from oddsmith.tables.collation import collation_key

Kind = Literal["number", "category", "date"]


def kind_of(column: pd.Series) -> Kind:
    if column.dtype.kind in "iuf":
        return "number"
    return "date" if column.dtype.kind in "mM" else "category"


def as_numbers(column: pd.Series) -> np.ndarray:
    return column.to_numpy(dtype=float, na_value=np.nan)


def level_text(value: object) -> str:
    """A value as a level's name: 1.0 reads "1"."""
    if isinstance(value, float | np.floating):
        return f"{value + 0.0:.15g}"
    return str(value)


def as_levels(column: pd.Series) -> tuple[np.ndarray, tuple[str, ...]]:
    """Each row's level number (-1 where missing) and the levels, in the order R gives a factor.

    A pandas Categorical keeps its own order, which is how value labels keep their coded order.
    """
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.array.codes, tuple(map(level_text, column.dtype.categories.tolist()))
    codes, values = pd.factorize(column)
    names = [level_text(value) for value in values.tolist()]
    order = float if kind_of(column) == "number" else collation_key
    levels = tuple(sorted(set(names), key=order))
    position = {level: index for index, level in enumerate(levels)}
    return np.array([*(position[name] for name in names), -1])[codes], levels


def match_level(wanted: str, levels: tuple[str, ...], column: str) -> str:
    if wanted in levels:
        return wanted
    near = [level for level in levels if level.casefold() == wanted.strip().casefold()]
    if len(near) == 1:
        return near[0]
    raise InputError(
        f"{column} has no level “{wanted}” in the rows used. Its levels are {listed(levels)}."
    )
