"""Goals that are met by a value for every row."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace
from scipy.special import xlogy

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed
from oddsmith.course.goals.findings import MET, MISSING
from oddsmith.course.reports import Outline, Report
from oddsmith.datasets import Dataset, Model
from oddsmith.stats.influence import influence
from oddsmith.stats.preparation import column_of
from oddsmith.tables.columns import as_levels, as_numbers, kind_of

# In standard deviations: enough for values that were rounded to two decimals.
ROUNDING = 0.03


def _residuals(model: Model) -> list[np.ndarray]:
    y, fitted = model.sample.y.astype(float), model.fit.fitted
    if model.kind == "linear":
        return [y - fitted]
    deviance = np.sqrt(-2 * (xlogy(y, fitted) + xlogy(1 - y, 1 - fitted)))
    return [
        y - fitted,
        np.sign(y - fitted) * deviance,
        (y - fitted) / np.sqrt(fitted * (1 - fitted)),
    ]


def _log_odds(model: Model) -> np.ndarray:
    return model.fit.link(model.sample.table.iloc[model.sample.scored_rows])


# Each gives the forms in which R has it.
MEASURES: dict[str, Callable[[Model], list[np.ndarray]]] = {
    "prediction": lambda model: [model.fit.predicted],
    "log_odds": lambda model: [_log_odds(model)],
    "odds": lambda model: [np.exp(_log_odds(model))],
    "fitted": lambda model: [
        model.fit.fitted,
        model.fit.link(model.sample.table)[model.sample.rows],
    ],
    "residual": _residuals,
    "leverage": lambda model: [influence(model.fits, model.kind).leverage],
    "cooks_distance": lambda model: [influence(model.fits, model.kind).cooks_distance],
    "row": lambda model: [np.arange(1.0, len(model.sample.rows) + 1)],
}


def numbers_in(data: Dataset, name: str) -> np.ndarray:
    """A category's numbers are those of its levels, from 0."""
    values = column_of(data.table, name)
    if kind_of(values) == "number":
        return as_numbers(values)
    codes, _ = as_levels(values)
    return np.where(codes < 0, np.nan, codes)


def level_counts(numbers: np.ndarray) -> list[int]:
    return np.unique(numbers[np.isfinite(numbers)], return_counts=True)[1].tolist()


def column(report: Report, data: Dataset, column: str, numbers: bool = False) -> str:
    """Under any new name and in any table. With `numbers`, a factor will not do for 0 and 1."""
    others = set(data.table.columns) - {column}
    added = replace(report, columns=tuple(c for c in report.columns if c.name not in others))
    if _column(added, data, column, numbers) == MET:
        return MET
    finding = _column(report, data, column, numbers)
    return "overwrote" if finding == MET else finding


def _column(report: Report, data: Dataset, column: str, numbers: bool) -> str:
    values = numbers_in(data, column)
    wanted = Outline.of(values)
    if kind_of(data.table[column]) != "number":
        counts = sorted(level_counts(values))
        return MET if any(sorted(found.counts) == counts for found in report.columns) else MISSING
    is_flag = set(values[np.isfinite(values)]) <= {0, 1}
    slack = 1e-6 if is_flag else ROUNDING
    if any(found.kind == "number" and found.is_like(wanted, slack) for found in report.columns):
        return MET
    kinds = {found.kind for found in report.columns if is_flag and found.lowered().is_like(wanted)}
    if "factor" in kinds and not numbers:
        return MET
    if any(found.outline and found.outline.is_like(wanted, slack) for found in report.values):
        return "not_a_column"
    if kinds:
        return "one_and_two" if "number" in kinds else "not_numbers"
    is_flat = any(found.count == wanted.count and found.sd == 0 for found in report.columns)
    return "one_value" if is_flag and is_flat else MISSING


def each_row(report: Report, model: Model, measure: str) -> str:
    if measure not in MEASURES:
        raise InputError(f"The measures are {listed(MEASURES)}.")
    wanted = [Outline.of(values) for values in MEASURES[measure](model)]
    found = (value.outline for value in report.values if value.outline)
    return MET if any(one.is_like(form, ROUNDING) for one in found for form in wanted) else MISSING


def calls(report: Report, model: Model, threshold: float = 0.5, name: str = "") -> str:
    """A call for each row: 0 and 1, or in a table two labels, which are known by their counts.

    If the code makes a column called `name`, its last version is the one that counts.
    """
    counts = model.fit.confusion(threshold)
    called = np.repeat([0.0, 1.0], [counts.tn + counts.fn, counts.tp + counts.fp])
    wanted, sizes = Outline.of(called), sorted(level_counts(called))
    named = [found for found in report.columns if name and found.name == name][-1:]
    vectors = [found.outline for found in report.values if found.outline]
    labeled = (found for found in named or report.columns if found.kind != "number")
    is_called = any(found.is_like(wanted) for found in named or vectors)
    return MET if is_called or any(sorted(found.counts) == sizes for found in labeled) else MISSING


def column_names(report: Report, data: Dataset) -> str:
    """Output that names the columns, as from str(). R has its own name for an unnamed one."""
    printed = " ".join(text.text for text in report.texts if text.from_data)
    absent = [name for name in data.table.columns if name not in printed]
    return MET if printed and len(absent) <= len(data.table.columns) // 10 else MISSING
