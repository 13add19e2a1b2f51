"""The linear model's usual standard errors beside robust ones."""

import math

from oddsmith.datasets import Model
from oddsmith.exhibits.coefficients import blank_row
from oddsmith.exhibits.parts import Part, Table, model_heading
from oddsmith.exhibits.registry import exhibit
from oddsmith.exhibits.row_names import training_note
from oddsmith.stats.robust import robust_coefficients
from oddsmith.wording import number, p_value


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
