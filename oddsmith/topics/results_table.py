"""The table of results for a paper."""

import math
from typing import Literal

from oddsmith.basics.wording import counted, listed, number, p_value
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table
from oddsmith.display.row_names import training_note
from oddsmith.listings import refits, results, terms
from oddsmith.listings.model_setup import NamedModel, kept_terms
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, comment, lines
from oddsmith.stats import results_table as tabulated
from oddsmith.stats.firth import FIRTH_LABEL
from oddsmith.stats.model_changes import reference_levels
from oddsmith.stats.write_up import ratio_texts
from oddsmith.topics.coefficients import blank_row
from oddsmith.topics.registry import exhibit, model_code

P_MEANING = (
    "If a term made no true difference once the others are in, p is how often an estimate at least "
    "this far from 0 would turn up. It is not the chance that the term makes no difference."
)


@exhibit
def results_table(model: Model, interval: Literal["wald", "profile"] = "wald") -> list[Part]:
    """Each term's estimate, odds ratio, interval and p-value, in a table that pastes into Word."""
    logistic = model.kind == "logistic"
    headers = ["Term", "Estimate", "Std. error", *["Odds ratio"] * logistic, "95% CI", "p"]
    rows = []
    for place, (name, *figures) in enumerate(tabulated.results(model.fit, interval).itertuples()):
        estimate, std_error, *odds, lower, upper, p = figures
        cells = blank_row(model.fit, place, len(headers) - 1)
        if not math.isnan(estimate):
            sizes = [*odds, lower, upper]
            *ratios, low, high = ratio_texts(sizes) if logistic else map(number, sizes)
            cells = [
                number(estimate, 4),
                number(std_error),
                *ratios,
                f"{low} to {high}",
                p_value(p),
            ]
        rows.append([name, *cells])
    return [Table(headers, rows, _note(model, interval), copyable=True), *training_note([model])]


def _note(model: Model, interval: str) -> str:
    """All that a reader needs, since it goes wherever the table is pasted."""
    sample, design = model.sample, model.sample.design
    rows = counted(sample.size, "training row" if sample.spec.split else "row")
    note = [
        f"{model.kind.capitalize()} regression of the probability {sample.of_event}, on {rows}."
    ]
    if model.kind == "logistic":
        kind = "Wald" if interval == "wald" else "profile-likelihood"
        note.append(
            f"Estimates are in log-odds. CI is the {kind} confidence interval of the odds ratio, "
            "and p is from the Wald test. The intercept's row gives odds, not a ratio."
        )
    if levels := [f"{level} for {name}" for name, level in reference_levels(sample).items()]:
        note.append(f"Reference levels: {listed(levels, 200)}.")
    if design.interactions:
        note.append(
            "A term that is part of an interaction holds where its partner is 0 or at its "
            "reference level."
            + " An interaction's row is a ratio of odds ratios."
            * (model.kind == "logistic")
        )
    if model.spec.squared:
        note.append("A predictor and its square must be read together.")
    if model.spec.standardized:
        note.append("A term in scale() is per standard deviation.")
    note += [FIRTH_LABEL] * model.fit.is_firth + ["The data are simulated."] * model.data.simulated
    return " ".join(note)


@model_code
def results_table_code(named: NamedModel) -> Snippet:
    """The table of results, with Wald intervals."""
    model, name, logistic = named.model, named.names.model, named.model.kind == "logistic"
    reach = Code("qnorm(0.975)", "stats.norm.ppf(0.975)")
    if not logistic:
        reach = Code(f"qt(0.975, {name}$df.residual)", f"stats.t.ppf(0.975, {name}.df_resid)")
    r_limits = f"cbind({'odds_ratio = estimate, ' * logistic}lower, upper)"
    r = lines(
        f"coefs <- coef(summary({name}))",
        "estimate <- coefs[, 1]",
        f"lower <- estimate - {reach.r} * coefs[, 2]",
        f"upper <- estimate + {reach.r} * coefs[, 2]",
        f"limits <- {f'exp({r_limits})' if logistic else r_limits}",
        "shown <- cbind(estimate, std_error = coefs[, 2], limits, p_value = coefs[, 4])",
    )
    back = "np.exp({})" if logistic else "{}"
    python = lines(
        f"estimate, std_error = {named.per_unit('params')}, {named.per_unit('bse')}",
        'shown = pd.DataFrame({"estimate": estimate, "std_error": std_error})',
        'shown["odds_ratio"] = np.exp(estimate)' * logistic,
        f'shown["lower"] = {back.format(f"estimate - {reach.python} * std_error")}',
        f'shown["upper"] = {back.format(f"estimate + {reach.python} * std_error")}',
        f'shown["p_value"] = {name}.pvalues',
    )
    kept = kept_terms(model)
    printed = refits.printing(
        [comment("The table of results, with 95% Wald intervals."), Code(r, python)],
        tabulated.results(model.fit).iloc[kept],
        (terms.r_term_name(model.sample.design.terms[place]) for place in kept),
    )
    return results.unsound(Code(printed.r, printed.python)) if model.fit.unsound else printed
