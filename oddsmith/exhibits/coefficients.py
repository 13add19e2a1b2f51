"""Coefficients, and the ways of reading them."""

import math
from collections.abc import Sequence

from oddsmith.datasets import Model
from oddsmith.errors import InputError
from oddsmith.exhibits.parts import Part, Table, Text, model_heading, side_by_side
from oddsmith.exhibits.registry import exhibit
from oddsmith.exhibits.row_names import training_note
from oddsmith.stats.doubts import measures_doubt
from oddsmith.stats.effects import marginal_effects, odds_ratios
from oddsmith.stats.fit import Fit
from oddsmith.stats.sentences import term_sentences
from oddsmith.wording import fixed, number, p_value, ratio


def blank_row(fit: Fit, term: int, width: int) -> list[str]:
    """The cells of a term that has no estimate."""
    return ["no estimate" if term in fit.unsound else "NA (redundant)", *["–"] * (width - 1)]


def require_logistic(model: Model) -> None:
    if model.kind != "logistic":
        raise InputError(f"{model.name} is a linear model, and this needs a logistic one.")


@exhibit
def coefficient_tables(models: Sequence[Model]) -> list[Part]:
    """Estimates, standard errors, test statistics and p-values, as R's summary() gives them."""
    tables = side_by_side([[model_heading(m.kind), _coefficient_table(m.fit)] for m in models])
    return [*tables, *training_note(models)]


def _coefficient_table(fit: Fit) -> Table:
    rows = []
    figures = zip(fit.sample.design.names, fit.coefficients.to_numpy().tolist(), strict=True)
    for term, (name, (estimate, std_error, statistic, p)) in enumerate(figures):
        if math.isnan(estimate):
            rows.append([name, *blank_row(fit, term, 4)])
        else:
            rows.append(
                [name, number(estimate, 4), number(std_error), fixed(statistic, 2), p_value(p)]
            )
    summary = fit.summary
    if fit.kind == "linear":
        caption = f"In units of probability. R² {fixed(summary.r_squared, 4)}."
    elif measures_doubt(fit):
        caption = "In units of log-odds."
    else:
        caption = (
            f"In units of log-odds. Deviance {fixed(summary.deviance, 2)}, from "
            f"{fixed(summary.null_deviance, 2)} with no predictors. AIC {fixed(summary.aic, 2)}."
        )
    statistic = "t" if fit.kind == "linear" else "z"
    return Table(["Term", "Estimate", "Std. error", statistic, "p"], rows, caption)


@exhibit
def sentences(models: Sequence[Model]) -> list[Part]:
    """A plain sentence for each term."""
    tables = [
        Table(["Term", "What it says"], list(term_sentences(m.fit).items()), text_columns=[1])
        for m in models
    ]
    return [
        *side_by_side([[model_heading(m.kind), t] for m, t in zip(models, tables, strict=True)]),
        Text(
            "These compare rows in the data. They do not show that one thing causes another.",
            "caption",
        ),
        *training_note(models),
    ]


@exhibit
def odds_ratio_table(model: Model) -> list[Part]:
    """Odds ratios with Wald intervals."""
    require_logistic(model)
    rows = [
        [name, *(blank_row(model.fit, term, 3) if math.isnan(row[0]) else map(ratio, row))]
        for term, (name, *row) in enumerate(odds_ratios(model.fit).itertuples())
        if term
    ]
    caption = (
        "Per one unit of each term. 1 means no difference in the odds. These are 95% Wald "
        "intervals, as from R's confint.default(); plain confint() gives profile intervals."
    )
    return [Table(["Term", "Odds ratio", "Lower", "Upper"], rows, caption), *training_note([model])]


@exhibit
def marginal_effect_table(model: Model) -> list[Part]:
    """The logistic model's average marginal effects, beside the linear model's slopes."""
    linear, logistic = marginal_effects(model.fits.linear), marginal_effects(model.fits.logistic)
    rows = [
        [name, *("no estimate" if math.isnan(effect) else number(effect) for effect in effects)]
        for name, *effects in zip(linear.index, linear, logistic, strict=True)
    ]
    caption = (
        "The difference in probability per unit, or from the reference level. The logistic curve's "
        "slope differs from row to row, so it is averaged over the rows that were fitted."
    )
    slope = "Linear slope"
    if model.spec.interactions:
        slope = "Linear, averaged"
        caption += (
            " With interactions the linear slope varies too, and is averaged in the same way."
        )
    return [Table(["Term", slope, "Logistic, averaged"], rows, caption), *training_note([model])]
