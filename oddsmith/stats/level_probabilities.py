"""A model's prediction at each level of a category, or at each pairing of two."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_TERMS
from oddsmith.basics.wording import listed
from oddsmith.stats.basis import REDUNDANT
from oddsmith.stats.counts import tally
from oddsmith.stats.curves import positions
from oddsmith.stats.effects import typical_value
from oddsmith.stats.fit import Fit
from oddsmith.stats.sample import Sample

Level = float | str


def levels_of(sample: Sample, column: str) -> tuple[Level, ...]:
    """A category's levels, or the values of a number that has only two. Otherwise nothing."""
    if levels := sample.design.variable(column).levels:
        return levels
    values = positions(sample, column)
    low, high = float(values.min()), float(values.max())
    return (low, high) if ((values == low) | (values == high)).all() else ()


def level_codes(sample: Sample, column: str) -> np.ndarray:
    """Each training row's place in `levels_of`."""
    values = positions(sample, column)
    return (values if sample.design.variable(column).levels else values > values.min()).astype(int)


def categories(sample: Sample) -> list[str]:
    return [column for column in sample.spec.predictors if levels_of(sample, column)]


def held_values(
    sample: Sample, moving: Sequence[str], held: Mapping[str, Level] | None
) -> dict[str, Level]:
    """The other predictors: as given, or else typical."""
    given = {sample.design.variable(name).column: value for name, value in (held or {}).items()}
    return {
        name: given[name] if name in given else typical_value(sample, name)
        for name in sample.spec.predictors
        if name not in moving
    }


def level_probabilities(
    fit: Fit, columns: Sequence[str], held: Mapping[str, Level] | None = None
) -> pd.DataFrame:
    """The `probability` with its `lower` and `upper` limits, and the `rows` fitted, by level.

    The interval is made on the scale of the link. All three are NaN where the rows fitted do not
    settle the prediction, as for a pairing that an interaction never saw.
    """
    sample, levels = fit.sample, _checked_levels(fit, columns)
    index = pd.MultiIndex.from_tuples(product(*levels), names=columns)
    rows = index.to_frame(index=False).assign(**held_values(sample, columns, held))
    band = np.column_stack(fit.band(rows))
    band[~is_estimable(fit, rows)] = np.nan
    if np.isnan(band).all():
        raise InputError("There is no prediction with the other predictors held at these values.")
    codes = np.ravel_multi_index([level_codes(sample, c) for c in columns], list(map(len, levels)))
    table = pd.DataFrame(band, index, ["probability", "lower", "upper"])
    table["rows"] = tally(codes, sample.counts, len(table))
    return table if len(columns) > 1 else table.set_axis(index.get_level_values(0))


def is_estimable(fit: Fit, rows: pd.DataFrame) -> np.ndarray:
    """Whether each row obeys every tie among the terms that the rows fitted obey."""
    design = fit.sample.design
    x = design.matrix(design.encode(rows))
    ties = np.array(list(fit.basis.copies.values())).reshape(-1, x.shape[1]).T
    return (np.abs(x @ ties) <= 100 * REDUNDANT * (np.abs(x) @ np.abs(ties))).all(axis=1)


def _checked_levels(fit: Fit, columns: Sequence[str]) -> list[tuple[Level, ...]]:
    levels = [levels_of(fit.sample, column) for column in columns]
    if not all(levels) or len(set(columns)) < len(columns):
        usable = listed(categories(fit.sample)) or "none"
        raise InputError(f"Pick different categories, or 0/1 numbers. This model has {usable}.")
    if (cells := np.prod(list(map(len, levels)))) > MAX_TERMS:
        raise InputError(f"That makes {cells:,} pairings of levels, and the limit is {MAX_TERMS}.")
    if fit.unsound:
        raise InputError(
            "This fit lacks a finite estimate for some terms, so its probabilities have no "
            "intervals. Merge rare levels, or use Firth's fit."
        )
    return levels
