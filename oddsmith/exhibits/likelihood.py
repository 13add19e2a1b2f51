"""What the likelihood says: measures of fit, and profile intervals."""

import math
from collections.abc import Sequence

import numpy as np

from oddsmith.datasets import Model
from oddsmith.errors import InputError
from oddsmith.exhibits.coefficients import blank_row, require_logistic
from oddsmith.exhibits.parts import Part, Table, Text
from oddsmith.exhibits.registry import exhibit
from oddsmith.exhibits.row_names import training_note
from oddsmith.stats.doubts import measures_doubt
from oddsmith.stats.profile import profile_odds_ratios
from oddsmith.wording import fixed, ratio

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
    warnings += dict.fromkeys(filter(None, doubts))
    table = Table(["Measure", *labels], rows, caption)
    return [table, *training_note(models), *(Text(w, "warning") for w in warnings)]


def _same_outcomes(first: Model, second: Model) -> bool:
    a, b = first.sample, second.sample
    same_file = first.data.reading is second.data.reading
    return same_file and np.array_equal(a.rows, b.rows) and np.array_equal(a.y, b.y)


@exhibit
def profile_odds_ratio_table(model: Model) -> list[Part]:
    """Odds ratios with profile intervals, as from R's confint(). It is slow on large data."""
    require_logistic(model)
    rows = [
        [name, *(blank_row(model.fit, term, 3) if math.isnan(row[0]) else map(ratio, row))]
        for term, (name, *row) in enumerate(profile_odds_ratios(model.fit).itertuples())
    ]
    caption = (
        "Per one unit of each term. 1 means no difference in the odds. The intercept's row holds "
        "odds, not a ratio. These are 95% profile-likelihood intervals, as from R's confint()."
    )
    return [Table(["Term", "Odds ratio", "Lower", "Upper"], rows, caption), *training_note([model])]
