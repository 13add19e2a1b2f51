"""Tests of a whole model and of each whole term, as R's anova() and drop1() give them.

A logistic fit gets the likelihood-ratio test, and a linear one the F test.
"""

import math
from dataclasses import asdict, dataclass

import pandas as pd
from scipy.special import chdtrc, fdtrc

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_REFIT_WORK
from oddsmith.stats.comparison import refit
from oddsmith.stats.design import Design
from oddsmith.stats.doubts import measures_doubt, refuse
from oddsmith.stats.fit import Fit
from oddsmith.stats.sample import Sample

NOT_MAXIMIZED = (
    "A likelihood-ratio test compares fits that maximize the likelihood, and Firth's does not. "
    "Turn Firth's fit off to see the test, which usually still works under separation."
)


@dataclass(frozen=True)
class Significance:
    """With 0 degrees of freedom there is nothing to test, and no p-value."""

    df: int
    statistic: float
    p_value: float


@dataclass(frozen=True)
class WholeTerm:
    """A term of R's formula, with its `places` in the design.

    `name` has plain column names, and `label` has their transforms too. `within` labels the
    interactions and the square that contain it.
    """

    name: str
    label: str
    places: tuple[int, ...]
    within: tuple[str, ...]


def whole_terms(design: Design) -> list[WholeTerm]:
    places: dict[tuple[tuple[str, ...], bool], list[int]] = {}
    for place, term in enumerate(design.terms[1:], 1):
        places.setdefault((term.columns, term.factors[0].is_square), []).append(place)
    labels = {
        (columns, is_square): design.names[found[0]]
        if is_square
        else ":".join(design.variable(name).spelled(name) for name in columns)
        for (columns, is_square), found in places.items()
    }
    terms = []
    for key, label in labels.items():
        columns, is_square = key
        is_main = len(columns) == 1 and not is_square
        within = [labels[k] for k in labels if is_main and k != key and columns[0] in k[0]]
        name = label if is_square else ":".join(columns)
        terms.append(WholeTerm(name, label, tuple(places[key]), tuple(within)))
    return terms


def require_likelihood(fit: Fit) -> None:
    refuse(NOT_MAXIMIZED * fit.is_firth)
    refuse(measures_doubt(fit))


def against(fit: Fit, deviance: float, df_residual: int) -> Significance:
    """The fit against a smaller model of the same rows, which has this deviance."""
    summary = fit.summary
    df, gain = df_residual - summary.df_residual, max(deviance - summary.deviance, 0.0)
    if df == 0:
        return Significance(0, 0.0 if fit.kind == "logistic" else math.nan, math.nan)
    if fit.kind == "logistic":
        return Significance(df, gain, float(chdtrc(df, gain)))
    ratio = gain / df / summary.sigma**2 if summary.sigma else math.inf
    return Significance(df, ratio, float(fdtrc(df, summary.df_residual, ratio)))


def model_test(fit: Fit) -> Significance:
    """Against the model with no predictors."""
    require_likelihood(fit)
    return against(fit, fit.summary.null_deviance, fit.summary.nobs - 1)


def refit_work(sample: Sample, fits: int) -> int:
    """The additions stand for each fit's set-up."""
    return fits * (len(sample.rows) + 2_500) * (len(sample.design.terms) + 30)


def check_refits(sample: Sample, fits: int) -> None:
    if refit_work(sample, fits) > MAX_REFIT_WORK:
        raise InputError(
            f"This needs {fits} more fits, each of {len(sample.rows):,} rows and "
            f"{len(sample.design.terms)} terms, which is too much work. Use fewer rows or "
            "predictors."
        )


def same_kind(fit: Fit, sample: Sample, without: tuple[int, ...] = ()) -> Fit:
    """A fit of this kind to other rows, or without some terms."""
    return getattr(refit(sample, without), fit.kind)


def term_tests(fit: Fit) -> pd.DataFrame:
    """A row for each term that no other contains. NaN if the fit without it does not settle."""
    require_likelihood(fit)
    tested = [term for term in whole_terms(fit.sample.design) if not term.within]
    check_refits(fit.sample, len(tested))
    rows = []
    for term in tested:
        smaller = same_kind(fit, fit.sample, term.places)
        test = against(fit, smaller.summary.deviance, smaller.summary.df_residual)
        rows.append(Significance(test.df, math.nan, math.nan) if measures_doubt(smaller) else test)
    return pd.DataFrame(map(asdict, rows), index=[term.name for term in tested])
