"""The linear model's usual standard errors beside robust ones."""

import math

import pandas as pd

from oddsmith.basics.wording import number, p_value
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table, model_heading
from oddsmith.display.row_names import training_note
from oddsmith.listings import results, terms
from oddsmith.listings.model_setup import NamedModel, kept_terms
from oddsmith.listings.r_printing import r_table
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import lines
from oddsmith.stats.robust import robust_coefficients
from oddsmith.topics.coefficients import blank_row
from oddsmith.topics.references import require_clear_reference
from oddsmith.topics.registry import exhibit, lesson_function, model_code


@exhibit
def robust_errors(model: Model) -> list[Part]:
    """A linear model's usual and robust (HC3) standard errors, with their p-values."""
    robust = robust_coefficients(model.fit)
    pairs = zip(model.fit.coefficients.itertuples(), robust.coefficients.itertuples(), strict=True)
    rows = []
    for term, ((name, estimate, usual, _, usual_p), (_, _, error, _, p)) in enumerate(pairs):
        cells = [number(estimate, 4), number(usual), number(error), p_value(usual_p), p_value(p)]
        rows.append([name, *(blank_row(model.fit, term, 5) if math.isnan(estimate) else cells)])
    caption = "SE is the standard error. The estimates are the same either way. " + (
        "The robust errors are of type HC3, the default of vcovHC() in R's sandwich package."
        if robust.kind == "HC3"
        else "The robust errors are of type HC1, because HC3 is undefined when one row decides a "
        "coefficient by itself. Do not trust the error of such a coefficient."
    )
    headers = ["Term", "Estimate", "Usual SE", f"Robust SE ({robust.kind})", "Usual p", "Robust p"]
    return [model_heading("linear"), Table(headers, rows, caption), *training_note([model])]


@model_code
def robust_code(named: NamedModel) -> Snippet:
    """A linear model's usual standard errors beside robust ones."""
    model, names = named.model, named.names
    robust, kept = robust_coefficients(model.fit), kept_terms(model)
    r = lines(
        '# If need be, first run install.packages("sandwich").',
        f'usual <- coef(summary({names.model}))[, "Std. Error"]',
        f'robust <- sqrt(diag(sandwich::vcovHC({names.model}, type = "{robust.kind}")))',
        f"print(cbind(usual, robust), digits = {results.DIGITS})",
    )
    errors = f'"usual": {named.per_unit("bse")}, "robust": {named.per_unit(f"{robust.kind}_se")}'
    python = lines(f"errors = pd.DataFrame({{{errors}}})", results.print_table("errors"))
    shown = pd.DataFrame(
        {"usual": model.fit.coefficients["std_error"], "robust": robust.coefficients["std_error"]}
    ).iloc[kept]
    r_names = [terms.r_term_name(model.sample.design.terms[term]) for term in kept]
    r_output = r_table(r_names, {name: shown[name] for name in shown.columns}, results.DIGITS)
    return Snippet(r, python, r_output, results.table_text(shown))


@lesson_function
def robust_std_errors(model: Model) -> dict[str, float]:
    """A linear model's robust standard errors, by R's names for the terms."""
    for term in model.sample.design.names:
        require_clear_reference(model, term)
    errors = robust_coefficients(model.fit).coefficients["std_error"]
    return dict(zip(model.sample.design.names, errors, strict=True))
