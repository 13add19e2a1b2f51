"""Does the model beat no model, and does each whole term earn its place?"""

import math
from dataclasses import asdict

import pandas as pd

from oddsmith.basics.wording import fixed, listed, p_value
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table, Text
from oddsmith.display.row_names import training_note
from oddsmith.listings import refits, results, terms
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.refits import STATISTIC_PLACES
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, column, comment, lines, literal, python_call, vector
from oddsmith.stats import term_tests as tests
from oddsmith.stats.term_tests import WholeTerm, whole_terms
from oddsmith.topics.registry import exhibit, lesson_function, model_code
from oddsmith.topics.significance import STATISTIC, headline, p_meaning, verdict

ROUGH = (
    "The rows are separated. These tests need only the deviance, which is still sound, but their "
    "p-values are rough."
)
# For drop1(): the test, and what it calls the statistic and the p-value.
R_NAMES = {"logistic": ("Chisq", "LRT", "Chi"), "linear": ("F", "F value", "F")}
UNSETTLED = "A term has no test if the fit without it does not settle."


def separation_caveat(model: Model) -> list[Part]:
    return [Text(ROUGH, "note")] if model.fit.separation else []


def _tested(model: Model) -> pd.DataFrame:
    return model.data.memo.get(("term tests", model.key), lambda: tests.term_tests(model.fit))


@exhibit
def overall_test(model: Model) -> list[Part]:
    """The model against no predictors: the likelihood-ratio test, or F for a linear model."""
    test, summary = tests.model_test(model.fit), model.fit.summary
    fall = f"from {fixed(summary.null_deviance, 2)} to {fixed(summary.deviance, 2)}"
    measure = "deviance" if model.kind == "logistic" else "sum of squared residuals"
    unrelated = f"no predictor made any true difference to the probability {model.sample.of_event}"
    words = (
        f"The predictors lower the {measure} {fall}. "
        f"{p_meaning(test.p_value, unrelated, 'a fall at least this large')} "
        + verdict(test.p_value, "at least one predictor is related to the outcome")
    )
    shown = headline(test, STATISTIC[model.kind])
    return [shown, Text(words), *separation_caveat(model), *training_note([model])]


@exhibit
def term_test_table(model: Model) -> list[Part]:
    """A test of each whole term, as R's drop1() gives it."""
    every = whole_terms(model.sample.design)
    tested = _tested(model)
    labels = [term.label for term in every if not term.within]
    rows = [
        [label, str(df), *(["–"] * 2 if math.isnan(p) else [fixed(statistic, 2), p_value(p)])]
        for label, (df, statistic, p) in zip(labels, tested.itertuples(index=False), strict=True)
    ]
    caption = [
        "Each row compares the model with the same model less that term, on the same rows. A "
        "category is tested whole, with all its levels at once. If a term made no true difference "
        "once the others are in, p is how often a statistic at least this large would turn up."
    ]
    if inside := [f"{term.label} (part of {listed(term.within)})" for term in every if term.within]:
        caption.append(
            f"Not tested: {listed(inside, 30)}. A term stays for as long as its interaction or its "
            "square does, so test that first."
        )
    if (tested["df"] == 0).any():
        caption.append("A term with 0 df is redundant: the others can stand in for it exactly.")
    if (tested["p_value"].isna() & (tested["df"] > 0)).any():
        caption.append(UNSETTLED)
    table = Table(["Term", "df", STATISTIC[model.kind], "p"], rows, " ".join(caption))
    return [table, *separation_caveat(model), *training_note([model])]


@model_code
def overall_test_code(named: NamedModel) -> Snippet:
    """The test of the model against no predictors."""
    name, test = named.names.model, tests.model_test(named.model.fit)
    if named.model.kind == "logistic":
        r = lines(
            f"df <- {name}$df.null - {name}$df.residual",
            f"statistic <- {name}$null.deviance - deviance({name})",
            "p_value <- pchisq(statistic, df, lower.tail = FALSE)",
        )
        statistic = f"{name}.null_deviance - {name}.deviance"
        p = "stats.chi2.sf(statistic, df)"
    else:
        r = lines(
            f"df <- summary({name})$fstatistic[[2]]",
            f"statistic <- summary({name})$fstatistic[[1]]",
            f"p_value <- pf(statistic, df, {name}$df.residual, lower.tail = FALSE)",
        )
        statistic, p = f"{name}.fvalue", f"{name}.f_pvalue"
    python = lines(f"df = round({name}.df_model)", f"statistic = {statistic}", f"p_value = {p}")
    note = comment("The model against one with no predictors.")
    return printing_test([note, Code(r, python)], test, "model")


def printing_test(before: list[Code], test: tests.Significance, name: str) -> Snippet:
    """`before` sets `df`, `statistic` and `p_value`."""
    rounded = f"round(statistic, {STATISTIC_PLACES})"
    gather = Code(
        f"shown <- rbind({name} = c(df = df, statistic = {rounded}, p_value = p_value))",
        f'row = {{"df": df, "statistic": {rounded}, "p_value": p_value}}\n'
        f'shown = pd.DataFrame(row, index=["{name}"])',
    )
    row = {"df": test.df, "statistic": test.statistic, "p_value": test.p_value}
    table = pd.DataFrame(row, index=[name]).round({"statistic": STATISTIC_PLACES})
    return refits.printing([*before, gather], table)


@model_code
def term_test_code(named: NamedModel) -> Snippet:
    """A test of each whole term."""
    model, names = named.model, named.names
    every = whole_terms(model.sample.design)
    spelled = terms.r_term_labels(model.sample)
    labels = [label for label, term in zip(spelled, every, strict=True) if not term.within]
    # R does not know that a square contains its predictor.
    scope = f", {vector(labels).r}" * bool(model.spec.squared)
    method, statistic, p_name = R_NAMES[model.kind]
    r = lines(
        f'tests <- drop1({names.model}{scope}, test = "{method}")',
        f'shown <- as.matrix(tests[-1, c("Df", "{statistic}", "Pr(>{p_name})")])',
        'colnames(shown) <- c("df", "statistic", "p_value")',
        f"shown[, 2] <- round(shown[, 2], {STATISTIC_PLACES})",
    )
    tested = _tested(model).round({"statistic": STATISTIC_PLACES})
    smaller = [f"{literal(t.name).python}: {_without(model, t)}" for t in every if not t.within]
    refitted = refits.python_fit(model, column("rows", names.outcome).python, "x")
    python = lines(
        refits.python_test(model.kind),
        f"rows = {names.train}",
        f"whole = {names.design}(rows)",
        python_call("designs = {", smaller, "}"),
        f"fits = [{refitted} for x in designs.values()]",
        f"shown = pd.DataFrame([against({names.model}, fit) for fit in fits], list(designs))",
    )
    note = comment("Each whole term against the model without it.")
    is_unsettled = (tested["statistic"].isna() & (tested["df"] > 0)).any()
    snippet = refits.printing([note, Code(r, python)], tested, labels)
    return results.unless(UNSETTLED * bool(is_unsettled), snippet)


def _without(model: Model, term: WholeTerm) -> str:
    """The design less a term. One that was redundant beside it is no longer so, and comes back."""
    design, copies = model.sample.design, model.fit.basis.copies
    dropped = vector(design.names[place] for place in term.places if place not in copies)
    revived = [
        f"{literal(design.names[place]).python}: "
        f"1.0 * ({terms.python_term(model.sample, design.terms[place])})"
        for place, tie in copies.items()
        if place not in term.places and tie[list(term.places)].any()
    ]
    back = f".assign(**{{{', '.join(revived)}}})" * bool(revived)
    return f"whole.drop(columns={dropped.python}){back}"


@lesson_function
def model_test(model: Model) -> dict[str, float]:
    """The model against no predictors: df, statistic and p_value."""
    return asdict(tests.model_test(model.fit))


@lesson_function
def term_tests(model: Model) -> dict[str, dict[str, float]]:
    """R's drop1(), by term: term_tests(logit)["rank"] has df, statistic and p_value."""
    return _tested(model).to_dict("index")
