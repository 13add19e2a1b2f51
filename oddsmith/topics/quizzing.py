"""What can fairly be asked about any logistic model, such as a student's own."""

import math
from typing import Any

import numpy as np

from oddsmith.basics.wording import listed
from oddsmith.datasets import Model
from oddsmith.stats.counts import owners, quantiles
from oddsmith.stats.phrases import baseline_phrase, contrast_phrase
from oddsmith.topics.registry import lesson_function

MOST_TERMS_TO_ADD = 4
# How far the rounded figures may take a row's log-odds from the model's own.
LOG_ODDS_DRIFT = 0.005


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits - 1}e}")


@lesson_function
def quiz_term(model: Model, position: float) -> dict[str, Any] | None:
    """The main term at a position from 0 to 1, among those with an estimate of their own."""
    fit, design = model.fit, model.sample.design
    estimates = fit.coefficients["estimate"].to_numpy()
    sound = [
        index
        for index, term in enumerate(design.terms)
        if len(term.factors) == 1
        and not term.factors[0].variable.squared
        and math.isfinite(estimates[index])
        and not any(zero_sum[index] for zero_sum in fit.basis.copies.values())
    ]
    if not sound:
        return None
    index = sound[int(position * len(sound))]
    (factor,) = design.terms[index].factors
    column = factor.variable.column
    partners = [n for pair in design.interactions if column in pair for n in pair if n != column]
    contrast, size = contrast_phrase(fit, factor)
    return {
        "name": design.names[index],
        "estimate": _rounded(estimates[index], 3),
        "contrast": contrast,
        "size": _rounded(size, 3),
        "among": listed((baseline_phrase(design.variable(name)) for name in partners), 40),
        "has_others": len(design.variables) > 1 + len(partners),
    }


@lesson_function
def quiz_row(model: Model, position: float) -> dict[str, Any] | None:
    """The row at a position from 0 to 1: the figures that add up to its log-odds."""
    if model.fit.unsound:
        return None
    sample, estimates = model.sample, np.nan_to_num(model.fit.coefficients["estimate"].to_numpy())
    row = sample.rows[owners(np.array([int(position * sample.size)]), sample.counts)[0]]
    values = sample.design.matrix(sample.design.encode(sample.table.iloc[[row]]))[0]
    present = np.flatnonzero(values[1:] * estimates[1:]) + 1
    shown, rest = present[:MOST_TERMS_TO_ADD], present[MOST_TERMS_TO_ADD:]
    others = round(float(values[rest] @ estimates[rest]), 3)
    # Large terms that nearly cancel, as with a calendar year, need more digits.
    for digits in range(3, 13):
        start = _rounded(estimates[0], digits)
        terms = [(_rounded(estimates[i], digits), _rounded(values[i], digits + 3)) for i in shown]
        log_odds = start + sum(estimate * value for estimate, value in terms) + others
        if abs(log_odds - values @ estimates) <= LOG_ODDS_DRIFT:
            break
    names = [sample.design.names[index] for index in shown]
    table: list[list[Any]] = [[sample.design.names[0], start, 1]]
    table += [[name, *term] for name, term in zip(names, terms, strict=True)]
    if len(rest):
        table.append(["All other terms, already added up", others, 1])
    return {"number": row + 1, "intercept": start, "table": table, "log_odds": log_odds}


@lesson_function
def quiz_thresholds(model: Model) -> list[float]:
    """0.5, and a few thresholds that fall among the model's predictions."""
    among = quantiles(model.fit.predicted, model.sample.scored_counts, [0.3, 0.5, 0.7, 0.9])
    rounded = {_rounded(value, 2) for value in among}
    return sorted({0.5} | {value for value in rounded if 0.001 <= value < 1})


@lesson_function
def class_names(model: Model) -> dict[str, str]:
    """The model's positive and negative levels, its event in words, and which rows are scored."""
    sample = model.sample
    names = "positive", "negative", "event", "of_event", "scope"
    return {name: getattr(sample, name) for name in names}
