"""What R 4.3 prints for summary() of a model, worked out from our own fit."""

import math
import re

import numpy as np
from scipy.special import fdtrc

from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.r_printing import r_format, r_matrix, r_vector
from oddsmith.listings.syntax import lines
from oddsmith.listings.terms import printed_name, r_formula_terms, r_term_name
from oddsmith.stats.counts import quantiles
from oddsmith.stats.fit import Fit

DIGITS = 4
CALL_WIDTH = 60
SMALLEST_P = float(np.finfo(float).eps)
STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."), (1.0, " "))
LEGEND = "---\nSignif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"


def summary_text(named: NamedModel) -> str:
    fit = named.model.fit
    spec = fit.sample.spec
    left_out = 0 if spec.split or spec.standardized else fit.sample.pool.size - fit.summary.nobs
    plural = "s" * (left_out > 1)
    deleted = f"  ({left_out} observation{plural} deleted due to missingness)" if left_out else ""
    if fit.kind == "linear":
        parts = [_residuals(fit), coefficient_text(fit), _linear_figures(fit, deleted)]
    else:
        parts = [coefficient_text(fit), *_logistic_figures(fit, deleted)]
    return "\n\n".join([f"Call:\n{_call(named)}", *parts])


def _call(named: NamedModel) -> str:
    """R breaks the call after a comma or an operator, once the line has over 60 bytes."""
    terms = r_formula_terms(named.model.sample, printed_name)
    formula = f"{printed_name(named.names.outcome)} ~ {' + '.join(terms)}"
    start = (
        "lm(formula = {}"
        if named.model.kind == "linear"
        else 'glm(formula = {}, family = "binomial"'
    )
    call = ", ".join([start.format(formula), f"data = {named.r_data}", *named.r_tolerance]) + ")"
    text = [""]
    for piece in re.findall(r"(?:`(?:\\.|[^`\\])*`|[^`])+?(?:[~+>,] |$)", call):
        if len(text[-1].encode()) > CALL_WIDTH:
            text.append("    ")
        text[-1] += piece
    return "\n".join(text)


def _residuals(fit: Fit) -> str:
    residuals = fit.sample.y - fit.fitted
    if fit.summary.df_residual > 5:
        five = quantiles(residuals, fit.sample.counts, [0, 0.25, 0.5, 0.75, 1])
        places = round(DIGITS + 1 - math.log10(np.abs(five).max()))
        shown = zip(("Min", "1Q", "Median", "3Q", "Max"), five.round(places), strict=True)
        return f"Residuals:\n{r_vector(dict(shown), DIGITS)}"
    order, rows = fit.sample.one_by_one(), fit.sample.script_rows()
    by_row = {str(row + 1): value for row, value in zip(rows, residuals[order], strict=True)}
    return f"Residuals:\n{r_vector(by_row, DIGITS)}"


def coefficient_text(fit: Fit) -> str:
    estimate, std_error, statistic, p = fit.coefficients.to_numpy().T
    # Estimates and standard errors share a format, set by the smallest of them.
    both = np.r_[estimate, std_error]
    smallest = np.abs(both[np.isfinite(both) & (both != 0)]).min()
    places = max(1, DIGITS - 1 - math.floor(math.log10(smallest)))
    cells = r_format((round(value, places) for value in both.tolist()), DIGITS)
    letter = "t" if fit.kind == "linear" else "z"
    columns = {
        "Estimate": cells[: len(p)],
        "Std. Error": cells[len(p) :],
        f"{letter} value": r_format(statistic.round(DIGITS - 1), DIGITS),
        f"Pr(>|{letter}|)": _p_values(p, DIGITS - 1),
    }
    if starred := bool((p < 0.1).any()):
        stars = [next((mark for limit, mark in STARS if value <= limit), "") for value in p]
        columns[""] = [mark.ljust(max(map(len, stars))) for mark in stars]
    copies = len(fit.basis.copies)
    return lines(
        "Coefficients:" + f" ({copies} not defined because of singularities)" * bool(copies),
        r_matrix([r_term_name(term) for term in fit.sample.design.terms], columns),
        LEGEND * starred,
    )


def _p_values(p: np.ndarray, digits: int) -> list[str]:
    """R's format.pval(): large and small values are formatted apart, and the tiniest get a "<"."""
    cells = np.full(len(p), "NA", dtype=object)
    for group in (p >= 1e-4, (p < 1e-4) & (p >= SMALLEST_P)):
        cells[group] = r_format(p[group], digits)
    widest = max(map(len, cells[p >= SMALLEST_P]), default=0)
    digits = max(1, digits - 2)
    gap = "" if digits == 1 and widest <= 6 else " "
    cells[p < SMALLEST_P] = f"<{gap}{r_format([SMALLEST_P], digits)[0]}"
    return list(cells)


def _linear_figures(fit: Fit, deleted: str) -> str:
    summary = fit.summary
    df, terms = summary.df_residual, summary.nobs - summary.df_residual - 1
    f = (summary.null_deviance - summary.deviance) / terms / summary.sigma**2
    p = _p_values(np.array([fdtrc(terms, df, max(f, 0))]), DIGITS)[0]
    sigma = r_format([summary.sigma], DIGITS)[0]
    return lines(
        f"Residual standard error: {sigma} on {df} degrees of freedom",
        deleted,
        f"Multiple R-squared:  {summary.r_squared:5.4g},"
        f"\tAdjusted R-squared:  {summary.adjusted_r_squared:5.4g} ",
        f"F-statistic: {f:5.4g} on {terms} and {df} DF,  p-value: {p}",
    )


def _logistic_figures(fit: Fit, deleted: str) -> list[str]:
    summary = fit.summary
    null, residual = r_format([summary.null_deviance, summary.deviance], DIGITS + 1)
    null_df = str(summary.nobs - 1)
    return [
        "(Dispersion parameter for binomial family taken to be 1)",
        lines(
            f"    Null deviance: {null}  on {null_df}  degrees of freedom",
            f"Residual deviance: {residual:>{len(null)}}  "
            f"on {summary.df_residual:>{len(null_df)}}  degrees of freedom",
            deleted,
            f"AIC: {r_format([summary.aic], DIGITS + 1)[0]}",
        ),
        f"Number of Fisher Scoring iterations: {summary.iterations}",
    ]
