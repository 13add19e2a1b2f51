"""The linear and the logistic model, fitted to the same rows."""

import threading
from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed, plain
from oddsmith.stats.basis import Basis, orthogonalise
from oddsmith.stats.count_signs import count_signs
from oddsmith.stats.design import Columns
from oddsmith.stats.fit import Fit
from oddsmith.stats.fitting import fit_firth, fit_linear, fit_logistic
from oddsmith.stats.grouped_fit import grouped_deviance_note
from oddsmith.stats.sample import Sample
from oddsmith.stats.sampling import draw_sample
from oddsmith.stats.spec import ModelSpec

# A fit takes about 16 bytes for each cell of its design, so the largest take turns.
LARGE_DESIGN_CELLS = 10_000_000
_ONE_LARGE_FIT = threading.Lock()


@dataclass(frozen=True, eq=False)
class Comparison:
    """`warning` is the note, if any, that says why logistic estimates are missing."""

    linear: Fit
    logistic: Fit
    notes: list[str]
    warning: str = ""

    @property
    def sample(self) -> Sample:
        return self.linear.sample


def compare(table: pd.DataFrame, **choices: Any) -> Comparison:
    """Fits both models. The choices are those of `ModelSpec.build`.

    outcome, positive   the column to predict, and the level to give the probability of
    predictors          column names
    categorical         numeric predictors to treat as categories
    references          {column: level} for reference levels other than the first
    interactions        pairs of predictors
    transforms          {column: "log" | "log1p" | ("split", point) | ("cap", point)}
    outcome_cut         instead of `positive`: positive means at or above this value
    test_share, seed    score on held-out rows, shuffled as by R's set.seed(seed); sample(n)
    weights             a column that says how many rows each row stands for
    trials, failures    a column of either, with the successes as `outcome` and no `positive`
    keep                conditions on the rows to use: ("age", ">=", 18), ("race", "in", [1, 2])
    levels              {column: {level: name}}; levels that share a name are merged
    squared             predictors that also get a squared term
    standardized        predictors to measure in standard deviations from their mean
    event               the positive outcome in words, such as "being admitted"
    penalty             "firth" for Firth's fit, which stays finite under separation
    """
    signs = None if any(map(choices.get, ("weights", "trials", "failures"))) else count_signs(table)
    try:
        # The fits read the table later, so they must not see the caller's changes to it.
        fits = fit_both(table.copy(deep=False), ModelSpec.build(**choices))
    except InputError as error:
        if signs and signs.grouping.outcome == choices.get("outcome"):
            raise InputError(f"{error} {signs.advice}") from None
        raise
    fits.notes.extend(
        filter(None, [signs.advice if signs else "", grouped_deviance_note(fits.logistic)])
    )
    return fits


def fit_both(table: pd.DataFrame, spec: ModelSpec) -> Comparison:
    sample = draw_sample(table, spec)
    encoded = sample.encoded()
    _check_variation(sample, encoded)
    return _fit_design(sample, encoded, ())


def refit(sample: Sample, without: Collection[int] = ()) -> Comparison:
    """Both models on these rows, less the terms at some places, which then count as redundant."""
    return _fit_design(sample, sample.encoded(), without)


def _fit_design(sample: Sample, encoded: Columns, without: Collection[int]) -> Comparison:
    def design() -> np.ndarray:
        matrix = sample.design.matrix(encoded)
        matrix[:, list(without)] = 0
        return matrix

    is_large = len(sample.rows) * len(sample.design.terms) > LARGE_DESIGN_CELLS
    with _ONE_LARGE_FIT if is_large else nullcontext():
        basis, x = orthogonalise(design(), sample.counts)
        y = sample.y.astype(float)
        linear = fit_linear(sample, basis, x, y)
        fit = fit_firth if sample.spec.penalty else fit_logistic
        logistic, remark = fit(sample, basis, x, y, linear.basis_coefficients)
    notes = [*sample.notes, *_redundancy_notes(sample, basis), *([remark] if remark else [])]
    return Comparison(linear, logistic, notes, remark if logistic.unsound else "")


def _check_variation(sample: Sample, encoded: Columns) -> None:
    for variable in sample.design.variables:
        values = encoded[variable.column]
        if values.min() < values.max():
            continue
        if variable.transform and variable.transform.kind in ("split", "cap"):
            raise InputError(
                f"Every row has {variable.column} on the same side of "
                f"{plain(variable.transform.at)}, so the {variable.transform.kind} makes it "
                "constant. Move the point to within the data."
            )
        raise InputError(
            f"{variable.column} is constant: it has the same value in every row used, so it cannot "
            "help to tell the rows apart. Remove it from the predictors."
        )


def _redundancy_notes(sample: Sample, basis: Basis) -> list[str]:
    names = sample.design.names
    notes = []
    for term, zero_sum in basis.copies.items():
        sources = [names[other] for other in np.flatnonzero(zero_sum) if other not in (0, term)]
        reason = (
            f"it can be worked out exactly from {listed(sources)}, so their effects cannot be told "
            "apart and the earlier estimates carry both"
            if sources
            else "it has the same value in every row, as when no row has that combination"
        )
        notes.append(f"{names[term]} is redundant and has no estimate (NA in R): {reason}.")
    return notes
