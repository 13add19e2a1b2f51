"""Figures from the checks of a model."""

from oddsmith.course.vocabulary import lesson_function
from oddsmith.course.vocabulary.references import require_clear_reference
from oddsmith.datasets import Model
from oddsmith.luck import many_splits
from oddsmith.stats.doubts import binning_doubt, refuse
from oddsmith.stats.influence import influence
from oddsmith.stats.residuals import binned_residuals
from oddsmith.stats.robust import robust_coefficients


@lesson_function
def residual_groups(model: Model) -> dict[str, int]:
    """Of the binned residuals: the `total` number of groups, and how many are `outside`."""
    refuse(binning_doubt(model.fit))
    bins = binned_residuals(model.fit)
    return {"total": len(bins.count), "outside": bins.outside.sum()}


@lesson_function
def most_influential(model: Model) -> dict[str, object]:
    """The row with the largest Cook's distance: its row, cooks_distance, leverage and cells."""
    pull = influence(model.fits, model.kind)
    top = pull.top(1)[0]
    row = model.sample.rows[top]
    columns = (model.spec.outcome, *model.spec.predictors)
    return {
        "row": row + 1,
        "cooks_distance": pull.cooks_distance[top],
        "leverage": pull.leverage[top],
        "cells": {name: model.sample.table[name].iloc[row] for name in columns},
    }


@lesson_function
def robust_std_errors(model: Model) -> dict[str, float]:
    """A linear model's robust standard errors, by R's names for the terms."""
    for term in model.sample.design.names:
        require_clear_reference(model, term)
    errors = robust_coefficients(model.fit).coefficients["std_error"]
    return dict(zip(model.sample.design.names, errors, strict=True))


@lesson_function
def split_wins(
    model: Model, splits: int | None = None, threshold: float = 0.5
) -> dict[str, object]:
    """Over many splits: how many were scored, and for mse and accuracy: linear, tie, logistic."""
    runs = many_splits(model, splits, threshold)
    wins = {measure: runs.wins(measure)._asdict() for measure in ("mse", "accuracy")}
    return {"scored": len(runs.seeds), **wins}
