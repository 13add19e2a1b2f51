"""Code that fits the table of counts itself, as a textbook does."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import pandas as pd

from oddsmith.basics.limits import MAX_SCRIPT_ROWS
from oddsmith.datasets import Dataset, Model
from oddsmith.listings import model_call, model_setup, python_design, results, terms
from oddsmith.listings.model_setup import NamedModel, Names
from oddsmith.listings.r_printing import r_table
from oddsmith.listings.reshaping import successes_and_trials
from oddsmith.listings.snippet import Snippet, planned
from oddsmith.listings.syntax import (
    Code,
    column,
    comment,
    comparison,
    joined,
    lines,
    python_call,
    r_call,
    vector,
)
from oddsmith.stats.doubts import measures_doubt
from oddsmith.stats.grouped_fit import grouped_fit

ROWS, MODEL = "counted", "grouped_model"


def within_reach(snippets: Sequence[Snippet]) -> list[Snippet]:
    """Code for more rows than a computer can write out gives way to the fit to their table."""
    kept: list[Snippet] = []
    beyond: dict[Hashable, Model] = {}
    for snippet in snippets:
        large = [need for need in snippet.needs if _size(need) > MAX_SCRIPT_ROWS]
        kept += [] if large else [snippet]
        beyond |= {(n.data.key, n.spec): n for n in large if isinstance(n, Model)}
    if len(kept) == len(snippets):
        return kept
    said = results.remark(
        f"These counts stand for over {MAX_SCRIPT_ROWS:,} rows, too many to write out one by one. "
        "So the code for the other results is left out."
    )
    fits = (grouped_snippet(m.data.model(m.spec, "logistic")) for m in beyond.values())
    # The table's own fit may have been asked for too.
    distinct = {each.r: each for each in (*fits, *kept) if each.needs}
    return [Snippet(said, said, said, said), *distinct.values()]


def _size(need: Dataset | Model) -> int:
    return need.sample.pool.size if isinstance(need, Model) else need.size


def grouped_snippet(model: Model) -> Snippet:
    """`model` is logistic and grouped, and has no split."""
    data = model.data.named("table_of_counts")
    for step in model.spec.steps[:-1]:
        data = data.prepared(step)
    return planned(data, lambda plan: _grouped(model, plan.variable(data), data.table))


def _grouped(model: Model, table: str, before: pd.DataFrame) -> Snippet:
    sample, spec, fit = model.sample, model.spec, model.fit
    assert spec.grouping
    successes, trials = successes_and_trials(ROWS, spec.grouping, before)
    used = vector(dict.fromkeys([spec.outcome, *spec.predictors, spec.grouping.column]))
    rows = Code(
        lines(f"{ROWS} <- na.omit({table}[{used.r}])", f"{ROWS} <- {ROWS}[{trials.r} > 0, ]"),
        lines(f"{ROWS} = {table}[{used.python}].dropna()", f"{ROWS} = {ROWS}[{trials.python} > 0]"),
    )
    if spec.has_successes:
        pair = Code(*(f"{s}, {n} - {s}" for s, n in zip(successes, trials, strict=True)))
        outcome, weights = Code(f"cbind({pair.r})", f"np.c_[{pair.python}]"), []
    else:
        rule = model_setup.outcome_rule(sample)
        outcome = comparison(ROWS, spec.outcome, *rule) if rule else column(ROWS, spec.outcome)
        outcome = outcome._replace(python=f"({outcome.python}).astype(int)")
        weights = [Code(f"weights = {trials.r}", f"freq_weights={trials.python}")]
    units = python_design.term_units(model)
    names = Names(MODEL, ROWS, "", ROWS, ROWS, "grouped_design", "grouped_units" * bool(units))
    # Told nothing, scale() would count each line once.
    parts = terms.r_formula_terms(sample, spelled_out=True)
    r = [model_call.r_formula(outcome.r.replace(f"{ROWS}$", ""), parts), f"data = {ROWS}"]
    r += [*(weight.r.replace(f"{ROWS}$", "") for weight in weights), 'family = "binomial"']
    if sample.size > MAX_SCRIPT_ROWS:
        # With such counts, glm's own start lies so near 0 and 1 that it can run away.
        r.append(f"mustart = rep(0.5, nrow({ROWS}))")
    python = [outcome.python, f"{names.design}({ROWS})", "family=sm.families.Binomial()"]
    code = joined(
        [
            comment("The ordinary logistic fit, from the table of counts itself."),
            rows,
            model_setup.make_factors(sample, ROWS, model_setup.recoded(sample)),
            python_design.define_design(model, names, units),
            Code(
                r_call(f"{MODEL} <- glm(", r),
                python_call(f"{MODEL} = sm.GLM(", python + [w.python for w in weights], ").fit()"),
            ),
            Code(
                f"print(cbind(estimate = coef({MODEL}, complete = FALSE)), digits = 4)",
                lines(
                    f"estimate = {NamedModel(model, names).per_unit('params')}",
                    results.print_table("estimate"),
                ),
            ),
        ]
    )
    found, estimates = grouped_fit(fit), fit.coefficients["estimate"].dropna()
    figures = {
        "deviance": (Code(f"deviance({MODEL})", f"{MODEL}.deviance"), found.deviance),
        "AIC": (Code(f"AIC({MODEL})", f"{MODEL}.aic"), found.aic),
    }
    shown = replace(results.figures(code, figures, 2), columns=spec.columns)
    if fit.unsound or measures_doubt(fit) or fit.is_firth:
        return results.unless("The ordinary fit's figures are not shown for this model.", shown)
    kept = (sample.design.terms[term] for term in model_setup.kept_terms(model))
    r_names = [terms.r_term_name(term, spelled_out=True) for term in kept]
    r_estimates = r_table(r_names, {"estimate": estimates}, results.DIGITS)
    return replace(
        shown,
        r_output=lines(r_estimates, shown.r_output),
        python_output=lines(results.table_text(estimates), shown.python_output),
    )
