"""Reads another table's columns as the models read their own, and says what could not be read."""

import contextlib
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, listed
from oddsmith.stats.curves import positions
from oddsmith.stats.design import Variable
from oddsmith.stats.pool import LARGEST_VALUE
from oddsmith.stats.sample import Sample
from oddsmith.tables.columns import as_levels, as_numbers, kind_of, match_level

MOST_NAMED = 5
# A column with more values than this holds names or codes, and is matched exactly.
MOST_RESPELLED = 1000


@dataclass(frozen=True)
class Remarks:
    """`noun` is "line" for a table of counts, where "row" means one of the cases counted."""

    noun: str
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def check_columns(sample: Sample, table: pd.DataFrame) -> None:
    faults = []
    if absent := [name for name in sample.spec.predictors if name not in table.columns]:
        faults.append(
            f"This file lacks {counted(len(absent), 'column')} that the models need: "
            f"{listed(absent, 30)}. Its columns are {listed(table.columns, 15)}. "
            "The names must match exactly."
        )
    for variable in sample.design.variables:
        if not variable.levels and variable.column not in absent:
            faults.append(_not_numbers(table[variable.column]))
    if any(faults):
        raise InputError(" ".join(filter(None, faults)))


def _not_numbers(column: pd.Series) -> str:
    """What is wrong with a column that should hold numbers, if anything."""
    if kind_of(column) == "number" or column.isna().all():
        return ""
    start = f"{column.name} must hold numbers, but here it"
    if kind_of(column) == "date":
        return f"{start} has dates in {counted(int(column.notna().sum()), 'row')}."
    counts = column.value_counts()
    counts = counts[counts > 0]
    words = counts[pd.to_numeric(counts.index.astype(str), errors="coerce").isna()]
    if words.empty:
        return f"{start} was read as categories."
    return f"{start} has text in {counted(int(words.sum()), 'row')}: {_named(words)}."


def _named(counts: pd.Series) -> str:
    return listed((f"“{str(value)[:40]}” ({n:,})" for value, n in counts.items()), MOST_NAMED)


def _matched(column: pd.Series, known: tuple[str, ...]) -> tuple[np.ndarray, pd.Series]:
    """Each row's place in `known`, or -1, and how many rows have each level that is not there."""
    codes, levels = as_levels(column)
    place = {level: index for index, level in enumerate(known)}
    if len(levels) <= MOST_RESPELLED:
        for level in set(levels) - set(known):
            with contextlib.suppress(InputError):
                place[level] = place[match_level(level, known, "")]
    places = np.array([*(place.get(level, -1) for level in levels), -1])
    counts = pd.Series(np.bincount(codes[codes >= 0], minlength=len(levels)), levels)
    unknown = counts[(places[:-1] < 0) & (counts > 0)]
    return places[codes], unknown.sort_values(ascending=False, kind="stable")


def known_levels(column: pd.Series, known: tuple[str, ...], said: Remarks) -> pd.Categorical:
    places, unknown = _matched(column, known)
    if len(unknown):
        said.problems.append(
            f"{column.name} has a level that the models never saw in "
            f"{counted(int(unknown.sum()), said.noun)}: {_named(unknown)}. "
            f"They know {listed(known)}."
        )
    return pd.Categorical.from_codes(places, known)


def _numbers(column: pd.Series) -> np.ndarray:
    """An empty column may have been read as any kind."""
    return as_numbers(column) if kind_of(column) == "number" else np.full(len(column), np.nan)


def usable_numbers(
    sample: Sample, variable: Variable, column: pd.Series, said: Remarks
) -> np.ndarray:
    name, values = variable.column, _numbers(column)
    huge = np.abs(values) > LARGEST_VALUE
    no_log = np.isnan(variable.transformed(values)) & ~np.isnan(values) & ~huge
    for rows, reason in ((huge, "too large to work with"), (no_log, "too low to have a log")):
        if rows.any():
            said.problems.append(f"{name} is {reason} in {counted(int(rows.sum()), said.noun)}.")
    values = np.where(huge | no_log, np.nan, values)
    seen = positions(sample, name)
    if beyond := int(((values < seen.min()) | (values > seen.max())).sum()):
        said.notes.append(
            f"{name} is beyond the range of the rows fitted in {counted(beyond, said.noun)}, so "
            "there both models are guessing."
        )
    return values


def outcomes(sample: Sample, table: pd.DataFrame, said: Remarks) -> np.ndarray:
    name, cut = sample.spec.outcome, sample.spec.outcome_cut
    if name not in table.columns:
        return np.full(len(table), np.nan)
    column = table[name]
    if gaps := int(column.isna().sum()):
        said.notes.append(
            f"{name} is missing in {counted(gaps, said.noun)}, which cannot be scored."
        )
    if cut is not None:
        if fault := _not_numbers(column):
            said.notes.append(f"{fault} So the predictions cannot be scored.")
        values = _numbers(column)
        return np.where(np.isnan(values), np.nan, values >= cut)
    known = as_levels(sample.table[name])[1]
    places, unknown = _matched(column, known)
    if len(unknown):
        said.notes.append(
            f"{name} has a level that the first file lacks in "
            f"{counted(int(unknown.sum()), said.noun)}, which cannot be scored: {_named(unknown)}. "
            f"The first file has {listed(known)}."
        )
    return np.where(places < 0, np.nan, places == known.index(sample.positive))
