"""The logistic model as R fits a table of counts, whose deviance is on another scale."""

from dataclasses import asdict

from oddsmith.basics.errors import InputError
from oddsmith.datasets import Model
from oddsmith.listings.grouped_code import grouped_snippet
from oddsmith.listings.snippet import Snippet
from oddsmith.stats import grouped_fit
from oddsmith.stats.doubts import measures_doubt, refuse
from oddsmith.topics.registry import lesson_code, lesson_function


def has_grouped_form(model: Model) -> bool:
    spec = model.spec
    return model.kind == "logistic" and bool(spec.grouping) and not (spec.split or spec.penalty)


def _require_grouped_form(model: Model) -> None:
    if not has_grouped_form(model):
        raise InputError("This needs a logistic model of counts, with no split and no penalty.")


@lesson_code
def grouped_fit_code(model: Model) -> Snippet:
    """glm on the table of counts itself, with `cbind(successes, failures)` or `weights =`."""
    _require_grouped_form(model)
    return grouped_snippet(model)


@lesson_function
def grouped_summary(model: Model) -> dict[str, float]:
    """deviance, null_deviance, df_residual and aic, as R gives them for the table of counts."""
    _require_grouped_form(model)
    refuse(measures_doubt(model.fit))
    return asdict(grouped_fit.grouped_fit(model.fit))
