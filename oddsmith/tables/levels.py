"""Text to the levels of a category."""

import json
import re
import unicodedata
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from oddsmith.tables.cells import translated
from oddsmith.tables.collation import collation_key

# With more values than this a column holds names or codes, in which case can matter.
_MOST_LEVELS_MERGED = 1000
_SORTED = "oddsmith_sorted_columns"
_ASCII_ORDER = sorted({collation_key(chr(code))[0] for code in range(128)})
_ASCII_RANKS = np.array(
    [_ASCII_ORDER.index(collation_key(chr(code))[0]) for code in range(128)], np.uint8
)


def respellings(values: pa.Array, counts: np.ndarray) -> dict[str, str]:
    """Each spelling that differs from a commoner one only in case or spacing, and that one."""
    if len(values) > _MOST_LEVELS_MERGED:
        return {}
    tally = Counter[str]()
    for value, count in zip(values.to_pylist(), counts.tolist(), strict=True):
        tally[value] += count
    commonest: dict[str, str] = {}
    chosen = {value: commonest.setdefault(_plain(value), value) for value, _ in tally.most_common()}
    return {value: level for value, level in chosen.items() if value != level}


def _plain(value: str) -> str:
    if len(value) == 2 and value[0].lower() == value[1].lower():
        return value  # The genotypes AA, Aa and aa.
    visible = re.sub("[\u200b\ufeff]", "", value).replace("’", "'")
    return " ".join(unicodedata.normalize("NFC", visible).lower().split())


def in_order(levels: pa.Array) -> np.ndarray:
    """The indices that sort by `collation_key`, which is too slow for a column of IDs."""
    if pc.all(pc.string_is_ascii(levels)).as_py():
        keys = [translated(levels, _ASCII_RANKS), pc.ascii_swapcase(levels)]
    else:
        keys = [pa.array(key) for key in zip(*map(collation_key, levels.to_pylist()), strict=True)]
    table = pa.table(keys, names=[f"key {rank}" for rank in range(len(keys))])
    return pc.sort_indices(table, [(name, "ascending") for name in table.column_names]).to_numpy()


def mark_sorted(table: pd.DataFrame, names: list[str]) -> None:
    """Records whose levels were sorted by their text, since the order alone cannot show it."""
    # As one string, because pandas copies a table's attributes into every column taken from it.
    table.attrs[_SORTED] = json.dumps(names)


def sorted_by_reader(column: pd.Series) -> bool:
    """False where the order is the data's own, as with value labels."""
    return column.name in json.loads(column.attrs.get(_SORTED, "[]"))


def categorical(
    values: pa.Array, present: np.ndarray, codes: np.ndarray, order: np.ndarray | None = None
) -> pd.Categorical:
    """`values` has one level for each present code. `order` sorts them, if not by their text."""
    encoded = (values if order is None else values.take(order)).dictionary_encode()
    levels, level_of = encoded.dictionary, encoded.indices.to_numpy()
    if order is None:
        sorting = in_order(levels)
        levels, level_of = levels.take(sorting), np.argsort(sorting)[level_of]
    else:
        level_of = level_of[np.argsort(order)]
    lookup = np.full(len(present), -1, np.int32)
    lookup[present] = level_of
    return pd.Categorical.from_codes(lookup[codes], pd.Index(pd.array(levels, dtype="str")))
