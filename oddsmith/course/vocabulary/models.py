"""Figures from a fitted model."""

import math
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from oddsmith.course.vocabulary import lesson_function
from oddsmith.course.vocabulary.references import require_clear_reference
from oddsmith.datasets import Model
from oddsmith.errors import InputError
from oddsmith.exhibits.coefficients import require_logistic
from oddsmith.stats import classification
from oddsmith.stats.design import INTERCEPT
from oddsmith.stats.doubts import Predictions, measures_doubt, refuse
from oddsmith.wording import listed

MEASURES_OF_FIT = ("deviance", "log_likelihood", "aic", "bic", "mcfadden_r_squared")
DOUBTS: dict[str, Callable[[Predictions], str]] = {
    "confusion": Predictions.calls_doubt,
    "mse": Predictions.mse_doubt,
    "auc": Predictions.ranking_doubt,
}


def _cell(model: Model, term: str, column: str) -> float:
    require_clear_reference(model, term)
    names = model.sample.design.names
    if term not in names:
        raise InputError(
            f"{model.name} has no column or term called {term}. It has {listed(names)}."
        )
    return float(model.fit.coefficients[column].iloc[names.index(term)])


def _row(model: Model, row: dict[str, Any] | None, values: dict[str, Any]) -> dict[str, Any]:
    values = {**(row or {}), **values}
    for name in values:
        model.sample.design.variable(name)
    return values


@lesson_function
def coef(model: Model, term: str) -> float:
    """A term's estimate, by R's name for it."""
    return _cell(model, term, "estimate")


@lesson_function
def intercept(model: Model) -> float:
    """The intercept's estimate."""
    return coef(model, INTERCEPT)


@lesson_function
def std_error(model: Model, term: str) -> float:
    """A term's standard error."""
    return _cell(model, term, "std_error")


@lesson_function
def statistic(model: Model, term: str) -> float:
    """A term's t or z value."""
    return _cell(model, term, "statistic")


@lesson_function
def p_value(model: Model, term: str) -> float:
    """A term's two-sided p-value."""
    return _cell(model, term, "p_value")


@lesson_function
def odds_ratio(model: Model, term: str) -> float:
    """exp() of a logistic coefficient."""
    require_logistic(model)
    return math.exp(coef(model, term))


@lesson_function
def predict(model: Model, row: dict[str, Any] | None = None, /, **values: Any) -> float:
    """A probability: predict(logit, distance=1), or predict(logit, {"Flight.Distance": 500})."""
    return model.fit.predict(_row(model, row, values))[0]


@lesson_function
def log_odds(model: Model, row: dict[str, Any] | None = None, /, **values: Any) -> float:
    """A logistic model's prediction in log-odds. It is called like predict."""
    require_logistic(model)
    return model.fit.link(_row(model, row, values))[0]


@lesson_function
def summary(model: Model) -> dict[str, float]:
    """nobs, df_residual, deviance, null_deviance, log_likelihood, aic, bic, r_squared and more."""
    figures = asdict(model.fit.summary)
    return figures | dict.fromkeys(MEASURES_OF_FIT if measures_doubt(model.fit) else (), math.nan)


@lesson_function
def has_scores(model: Model, *names: str) -> bool:
    """Whether "confusion", "mse" and "auc", or just those named, have a value for this fit."""
    if not set(names) <= set(DOUBTS):
        raise InputError(f"The scores to ask about are {listed(DOUBTS)}.")
    return not any(DOUBTS[name](Predictions.of(model.fit)) for name in names or DOUBTS)


@lesson_function
def confusion(model: Model, threshold: float = 0.5) -> dict[str, float]:
    """tn, fp, fn, tp, total, baseline, accuracy, sensitivity, specificity, precision and more."""
    refuse(Predictions.of(model.fit).calls_doubt([threshold]))
    counts = model.fit.confusion(threshold)
    rates = {name: counts.rate(name) for name in classification.RATE_CELLS}
    return asdict(counts) | rates | {"total": counts.total, "baseline": counts.baseline}


@lesson_function
def mse(model: Model) -> float:
    """The mean squared error on the scored rows."""
    scored = Predictions.of(model.fit)
    refuse(scored.mse_doubt())
    return scored.mse


@lesson_function
def auc(model: Model) -> float:
    """The area under the ROC curve on the scored rows."""
    refuse(Predictions.of(model.fit).ranking_doubt())
    return classification.auc(model.sample.actual, model.fit.predicted)


@lesson_function
def impossible(model: Model) -> int:
    """How many scored rows get a prediction below 0 or above 1."""
    return sum(model.fit.impossible)


@lesson_function
def highest_prediction(model: Model) -> float:
    """The largest prediction among the scored rows."""
    return model.fit.predicted.max()


@lesson_function
def cheapest_threshold(model: Model, fp_cost: float, fn_cost: float) -> float:
    """The threshold at which the errors cost least."""
    refuse(Predictions.of(model.fit).calls_doubt())
    actual, predicted = model.sample.actual, model.fit.predicted
    return classification.cheapest_threshold(actual, predicted, fp_cost, fn_cost)
