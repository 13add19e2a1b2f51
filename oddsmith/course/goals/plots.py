"""Goals that are met by what was drawn."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.course.goals.columns import MEASURES, level_counts, numbers_in
from oddsmith.course.goals.findings import MET, MISSING
from oddsmith.course.reports import Mark, Outline, Report
from oddsmith.datasets import Dataset, Model

# Axis limits may cut a few rows off.
LEAST_SHOWN = 0.9
# A large table may be drawn from a sample of at least this many rows.
LEAST_SAMPLE = 500
CURVE_WITHIN = 0.01


def _marks(report: Report, *kinds: str) -> Iterator[Mark]:
    return (mark for mark in report.marks if mark.kind in kinds)


def histogram(report: Report, data: Dataset | None = None, x: str = "") -> str:
    """With any bins, or a bar for each of a few values. With no data, of anything."""
    if data is None:
        return MET if any(_marks(report, "bins")) else MISSING
    values = numbers_in(data, x)
    values = np.sort(values[np.isfinite(values)])
    if any(_has_bins(mark, values) for mark in _marks(report, "bins")):
        return MET
    counts = np.array(level_counts(values))
    for mark in _marks(report, "bars", "points"):
        heights = np.array([height for height in mark.y if height > 0])
        if len(heights) == len(counts) and np.allclose(
            heights / heights.sum(), counts / len(values)
        ):
            return MET
    return MISSING


def _has_bins(mark: Mark, values: np.ndarray) -> bool:
    """A value on an edge may have gone into either bin."""
    starts, ends, counts = np.array(mark.x), np.array(mark.ends), np.array(mark.y)
    blur = 1e-6 * (ends - starts)
    fewest = np.searchsorted(values, ends - blur) - np.searchsorted(values, starts + blur)
    most = np.searchsorted(values, ends + blur) - np.searchsorted(values, starts - blur)
    is_whole = LEAST_SHOWN * len(values) <= counts.sum() <= len(values)
    return bool(is_whole and (fewest <= counts).all() and (counts <= most).all())


def scatter(
    report: Report, x: str, y: str, data: Dataset | None = None, model: Model | None = None
) -> str:
    """`x` and `y` are columns, or with a model they may be its measures. Jitter is allowed."""
    pairs = list(product(_forms(x, data, model), _forms(y, data, model)))
    if any(len(across) != len(up) for across, up in pairs):
        raise InputError(f"{x} and {y} are not about the same rows.")
    marks = list(_marks(report, "points"))
    if any(_has_points(mark, across, up) for mark in marks for across, up in pairs):
        return MET
    is_swapped = any(_has_points(mark, up, across) for mark in marks for across, up in pairs)
    return "swapped_axes" if is_swapped else MISSING


def _forms(name: str, data: Dataset | None, model: Model | None) -> list[np.ndarray]:
    if model:
        is_measure = name in MEASURES
        return (
            MEASURES[name](model)
            if is_measure
            else [numbers_in(model.data, name)[model.sample.rows]]
        )
    if data is None:
        raise InputError("A scatter plot needs data or a model.")
    return [numbers_in(data, name)]


def _has_points(mark: Mark, x: np.ndarray, y: np.ndarray) -> bool:
    is_known = np.isfinite(x) & np.isfinite(y)
    x, y = x[is_known], y[is_known]
    fewest = min(LEAST_SHOWN * len(x), LEAST_SAMPLE)
    if not (mark.across and mark.up and 2 < fewest <= mark.up.count):
        return False
    # In standard deviations. Chance moves a sample's figures, and jitter moves anyone's.
    is_exact = mark.up.count == len(x) and mark.across.is_like(Outline.of(x))
    slack = 0.02 + (2 if is_exact else 4) / np.sqrt(mark.up.count)
    is_related = abs(mark.covariance - np.cov(x, y)[0, 1]) <= slack * x.std() * y.std()
    return is_related and _is_spread(mark.across, x, slack) and _is_spread(mark.up, y, slack)


def _is_spread(drawn: Outline, values: np.ndarray, slack: float) -> bool:
    wanted = Outline.of(values)
    is_discrete = len(level_counts(values)) <= 10
    # A factor's levels are drawn at 1, 2 and so on. R's widest jitter is 0.4 each way.
    shifts, jitter = ((0, 1), 0.25) if is_discrete else ((0,), 0)
    is_centered = any(abs(drawn.mean - by - wanted.mean) <= slack * wanted.sd for by in shifts)
    widest = (1 + slack) * np.hypot(wanted.sd, jitter)
    return is_centered and (1 - slack) * wanted.sd <= drawn.sd <= widest


def boxes(report: Report, data: Dataset, x: str, y: str) -> str:
    """A box of `y` at each level of `x`."""
    medians = np.sort(pd.Series(numbers_in(data, y)).groupby(numbers_in(data, x)).median())
    drawn = (np.sort(mark.y) for mark in _marks(report, "boxes") if len(mark.y) == len(medians))
    return MET if any(np.allclose(found, medians) for found in drawn) else MISSING


def curve(report: Report, model: Model) -> str:
    """The fit along the model's one numeric predictor, at any levels of its categories."""
    variables = model.sample.design.variables
    along = [variable.column for variable in variables if not variable.levels]
    if len(along) != 1:
        raise InputError("A curve needs a model with exactly one numeric predictor.")
    levels = {variable.column: variable.levels for variable in variables if variable.levels}
    for mark in _marks(report, "line", "points"):
        if len(mark.x) < 2:
            continue
        rows = pd.DataFrame({along[0]: mark.x})
        held = (dict(zip(levels, chosen, strict=True)) for chosen in product(*levels.values()))
        curves = np.array([model.fit.predict(rows.assign(**values)) for values in held])
        if (np.abs(curves - mark.y) <= CURVE_WITHIN).any(axis=0).all():
            return MET
    return MISSING
