"""Measures of fit that come from the likelihood."""

import math
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import fixed
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table, Text
from oddsmith.display.row_names import training_note
from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, comment
from oddsmith.stats.doubts import measures_doubt
from oddsmith.stats.grouped_fit import grouped_deviance_note
from oddsmith.topics.registry import exhibit, lesson_function, model_code

# Each measure's field in a fit's summary, and its decimal places.
MEASURES = {
    "Null deviance": ("null_deviance", 2),
    "Deviance": ("deviance", 2),
    "Log-likelihood": ("log_likelihood", 2),
    "AIC": ("aic", 2),
    "BIC": ("bic", 2),
    "McFadden's R²": ("mcfadden_r_squared", 4),
    "Ordinary R²": ("r_squared", 4),
}
MIXED_KINDS = (
    "Do not compare the linear model's figures with the logistic model's. Its deviance is a sum "
    "of squares, and its likelihood treats the outcome as a bell-shaped measurement, so they are "
    "on another scale. To compare the two, score their predictions."
)
PENALIZED = (
    "Firth's fit does not maximize the ordinary likelihood, from which these figures come. They "
    "are the ones that R's brglm2 prints, but do not use them to test or choose between models."
)
MEASURES_OF_FIT = ("deviance", "log_likelihood", "aic", "bic", "mcfadden_r_squared")


@exhibit
def fit_measures(models: Sequence[Model], labels: Sequence[str] = ()) -> list[Part]:
    """Deviance, log-likelihood, AIC, BIC and McFadden's R², with a column for each model."""
    kinds = {model.kind for model in models}
    by_kind = len(kinds) == len(models)
    labels = labels or [f"{m.kind.capitalize()} model" if by_kind else m.name for m in models]
    if not models or len(labels) != len(models):
        raise InputError("Give at least one model, and one label for each.")
    summaries = [model.fit.summary for model in models]
    rows = [
        ["Rows fitted", *(f"{s.nobs:,}" for s in summaries)],
        ["Coefficients", *(f"{s.nobs - s.df_residual:,}" for s in summaries)],
    ]
    doubts = [measures_doubt(model.fit) for model in models]
    for name, (field, places) in MEASURES.items():
        figures = [
            math.nan if doubt else getattr(s, field)
            for s, doubt in zip(summaries, doubts, strict=True)
        ]
        if any(map(math.isfinite, figures)):
            rows.append([name, *(fixed(x, places) if math.isfinite(x) else "–" for x in figures)])
    caption = "Lower is better for deviance, AIC and BIC, and higher for log-likelihood."
    if "logistic" in kinds:
        caption += " McFadden's R² is 1 − deviance ÷ null deviance, not a share of variance."
    warnings = [MIXED_KINDS] * (len(kinds) > 1)
    if not all(_same_outcomes(models[0], model) for model in models):
        warnings.append("These models fit different rows or outcomes, so they cannot be compared.")
    if any(model.fit.is_firth for model in models):
        warnings.append(PENALIZED)
    warnings += dict.fromkeys(filter(None, doubts))
    table = Table(["Measure", *labels], rows, caption)
    grouped = [Text(note, "caption") for m in models if (note := grouped_deviance_note(m.fit))]
    return [table, *grouped[:1], *training_note(models), *(Text(w, "warning") for w in warnings)]


def _same_outcomes(first: Model, second: Model) -> bool:
    a, b = first.sample, second.sample
    same_file = first.data.reading is second.data.reading
    pairs = (a.rows, b.rows), (a.y, b.y), (np.asarray(a.counts), np.asarray(b.counts))
    return same_file and all(np.array_equal(*pair) for pair in pairs)


@model_code
def fit_measure_code(named: NamedModel) -> Snippet:
    """Deviance, log-likelihood, AIC and BIC, and McFadden's R² for a logistic model."""
    model, name, summary = named.model, named.names.model, named.model.fit.summary
    if model.kind == "logistic":
        deviance, aic, bic = (f"{name}.{field}" for field in ("deviance", "aic", "bic_llf"))
        note = comment("How well this model fits.")
    else:
        deviance, aic, bic = f"{name}.ssr", f"{name}.aic + 2", f"{name}.bic + np.log({name}.nobs)"
        note = comment("R counts a linear model's residual variance as one more parameter.")
    measures = {
        "deviance": (Code(f"deviance({name})", deviance), summary.deviance),
        "logLik": (Code(f"logLik({name})", f"{name}.llf"), summary.log_likelihood),
        "AIC": (Code(f"AIC({name})", aic), summary.aic),
        "BIC": (Code(f"BIC({name})", bic), summary.bic),
    }
    if model.kind == "logistic":
        share = f"1 - deviance({name}) / {name}$null.deviance"
        code = Code(share, f"1 - {deviance} / {named.null_deviance}")
        measures["McFadden"] = code, summary.mcfadden_r_squared
    return results.unless(measures_doubt(model.fit), results.figures(note, measures, 3))


@lesson_function
def summary(model: Model) -> dict[str, float]:
    """nobs, df_residual, deviance, null_deviance, log_likelihood, aic, bic, r_squared and more."""
    figures = asdict(model.fit.summary)
    return figures | dict.fromkeys(MEASURES_OF_FIT if measures_doubt(model.fit) else (), math.nan)
