"""What coefficients come to: odds ratios, average marginal effects and typical rows."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import logit

from oddsmith.stats.counts import mean, median, tally
from oddsmith.stats.design import Columns, Factor, Term
from oddsmith.stats.fit import Fit
from oddsmith.stats.sample import Sample
from oddsmith.tables.columns import as_levels, as_numbers


def odds_ratios(fit: Fit) -> pd.DataFrame:
    """exp(coefficient) and its 95% Wald interval. For the intercept these are odds."""
    estimate, std_error = fit.coefficients["estimate"], fit.coefficients["std_error"]
    reach = fit.critical_value * std_error
    limits = {"odds_ratio": estimate, "lower": estimate - reach, "upper": estimate + reach}
    with np.errstate(over="ignore"):
        return np.exp(pd.DataFrame(limits))


def marginal_effects(fit: Fit) -> pd.Series:
    """The change in probability per unit of each main term, averaged over the training rows.

    A number's effect is a derivative; a level's is the change from the reference level. Both
    count the interactions that the predictor is in, and a derivative counts its square.
    """
    design, encoded = fit.sample.design, fit.sample.encoded()
    is_logistic = fit.kind == "logistic"
    link = logit(fit.fitted.clip(1e-300, 1 - 1e-16)) if is_logistic else fit.fitted
    steepness = fit.fitted * (1 - fit.fitted) if is_logistic else 1.0

    def average(values: np.ndarray) -> float:
        return mean(np.broadcast_to(values, link.shape), fit.sample.counts)

    effects: dict[Factor, float] = {}
    for variable in design.variables:
        if not variable.levels and not variable.is_split:
            effects[Factor(variable)] = average(steepness * _slope(fit, Factor(variable), encoded))
            continue
        slopes = {factor: _slope(fit, factor, encoded) for factor in variable.factors}
        at_reference = link - sum(factor.values(encoded) * s for factor, s in slopes.items())
        baseline = average(fit.to_response(at_reference))
        for factor, slope in slopes.items():
            effects[factor] = average(fit.to_response(at_reference + slope)) - baseline
    # An effect that leans on a term with no estimate would be an artefact of the fit.
    blank = fit.coefficients["estimate"].isna().to_numpy()
    lost = {
        replace(factor, is_square=False)
        for term, gone in zip(design.terms, blank, strict=True)
        for factor in term.factors * bool(gone)
    }
    names = [design.names[design.terms.index(Term((factor,)))] for factor in effects]
    return pd.Series(list(effects.values()), names).where([f not in lost for f in effects])


def _slope(fit: Fit, factor: Factor, encoded: Columns) -> np.ndarray:
    """How much each row's link moves per unit of the factor."""
    slope = np.zeros(1)
    for term, coefficient in zip(fit.sample.design.terms, fit.working_coefficients, strict=True):
        if factor in term.factors:
            others = [other.values(encoded) for other in term.factors if other != factor]
            slope = slope + coefficient * (others[0] if others else 1.0)
        elif replace(factor, is_square=True) in term.factors:
            slope = slope + 2 * coefficient * factor.values(encoded)
    return slope


def typical_value(sample: Sample, column: str) -> float | str:
    """A predictor's commonest level, or its median, among the training rows."""
    if sample.design.variable(column).levels:
        codes, levels = as_levels(sample.table[column])
        return levels[tally(codes[sample.rows], sample.counts).argmax()]
    values = as_numbers(sample.table[column])[sample.rows]
    middle = median(values, sample.counts)
    # Half way between the two values of a 0/1 number is a row that cannot exist.
    low, high = float(values.min()), float(values.max())
    is_between = middle == (low + high) / 2 and ((values == low) | (values == high)).all()
    return low if is_between else middle


def typical_row(sample: Sample) -> dict[str, float | str]:
    return {column: typical_value(sample, column) for column in sample.spec.predictors}
