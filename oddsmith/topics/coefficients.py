"""A model's table of coefficients, as R's summary() gives it."""

import math
from collections.abc import Sequence

from oddsmith.basics import wording
from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import fixed, listed, number
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table, model_heading, side_by_side
from oddsmith.display.row_names import training_note
from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel, kept_terms
from oddsmith.listings.r_printing import r_table
from oddsmith.listings.r_summary import summary_text
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, lines, python_call
from oddsmith.listings.terms import r_term_name
from oddsmith.stats.design import INTERCEPT
from oddsmith.stats.doubts import measures_doubt
from oddsmith.stats.fit import Fit
from oddsmith.stats.grouped_fit import grouped_deviance_note
from oddsmith.stats.influence import PERFECT_SIGMA
from oddsmith.topics.references import require_clear_reference
from oddsmith.topics.registry import exhibit, lesson_function, model_code

R_HEADINGS = ("Estimate", "Std. Error", "z value", "Pr(>|z|)")
PERFECT = "# This model fits every row exactly, so its standard errors are only rounding error."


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
                [
                    name,
                    number(estimate, 4),
                    number(std_error),
                    fixed(statistic, 2),
                    wording.p_value(p),
                ]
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
    caption = f"{caption} {grouped_deviance_note(fit)}".strip()
    statistic = "t" if fit.kind == "linear" else "z"
    return Table(["Term", "Estimate", "Std. error", statistic, "p"], rows, caption)


@model_code
def summary_code(named: NamedModel) -> Snippet:
    model, name, summary = named.model, named.names.model, named.model.fit.summary
    columns = [
        f'"estimate": {named.per_unit("params")}',
        f'"std_error": {named.per_unit("bse")}',
        f'"statistic": {name}.tvalues',
        f'"p_value": {name}.pvalues',
    ]
    if model.kind == "linear":
        shown = {
            "Residual standard error": (f"{name}.scale ** 0.5", summary.sigma),
            "R-squared": (f"{name}.rsquared", summary.r_squared),
            "Adjusted R-squared": (f"{name}.rsquared_adj", summary.adjusted_r_squared),
        }
    else:
        shown = {
            "Null deviance": (named.null_deviance, summary.null_deviance),
            "Residual deviance": (f"{name}.deviance", summary.deviance),
            "AIC": (f"{name}.aic", summary.aic),
        }
    python = lines(
        python_call("coefs = pd.DataFrame({", columns, "})"),
        results.print_table("coefs"),
        *(f'print(f"{label}: {{{code}:.4f}}")' for label, (code, _) in shown.items()),
    )
    code = Code(f"summary({name})", python)
    if model.fit.unsound:
        return results.unsound(code)
    if summary.sigma < PERFECT_SIGMA:
        return Snippet(*code, PERFECT, PERFECT)
    python_output = lines(
        results.table_text(model.fit.coefficients.iloc[kept_terms(model)]),
        *(f"{label}: {value:.4f}" for label, (_, value) in shown.items()),
    )
    if model.fit.is_firth:
        # brglm2's summary() counts rounds of its own, so only its table can be shown in advance.
        table = model.fit.coefficients.iloc[kept_terms(model)].to_numpy().T
        names = [r_term_name(model.sample.design.terms[term]) for term in kept_terms(model)]
        r_output = r_table(names, dict(zip(R_HEADINGS, table, strict=True)), results.DIGITS)
        r = f"print(coef(summary({name})), digits = {results.DIGITS})"
        return Snippet(r, python, r_output, python_output)
    return Snippet(*code, summary_text(named), python_output)


@lesson_function
def r_summary(model: Model) -> str:
    """The text that R's summary() prints."""
    return summary_code(model).r_output


def _cell(model: Model, term: str, column: str) -> float:
    require_clear_reference(model, term)
    names = model.sample.design.names
    if term not in names:
        raise InputError(
            f"{model.name} has no column or term called {term}. It has {listed(names)}."
        )
    return float(model.fit.coefficients[column].iloc[names.index(term)])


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
