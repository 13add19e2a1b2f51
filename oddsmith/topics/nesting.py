"""Two models' coefficients side by side, and their test if they are nested."""

import math
from collections.abc import Sequence
from dataclasses import asdict, replace

import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, fixed, number, p_value
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table, Text
from oddsmith.display.row_names import training_note
from oddsmith.listings import refits, results, terms
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.plan import Plan
from oddsmith.listings.shared_rows import shared_rows
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, column, lines, literal, python_call
from oddsmith.stats.doubts import choice_doubt
from oddsmith.stats.fit import Fit
from oddsmith.stats.nesting import SameRows, on_same_rows
from oddsmith.tables.quoting import r_name
from oddsmith.topics.registry import exhibit, lesson_code, lesson_function
from oddsmith.topics.significance import STATISTIC, headline, p_meaning, verdict
from oddsmith.topics.term_tests import ROUGH, printing_test

NAMES = ("pinned", "current")
LOWER_IS_BETTER = "Lower is better for deviance and AIC."


def _same_rows(original: Model, model: Model) -> SameRows:
    if original.data.reading is not model.data.reading or original.data.steps != model.data.steps:
        raise InputError("The two models come from different tables, so they are not compared.")
    return on_same_rows(original.fit, model.fit)


@exhibit
def nested_comparison(original: Model, model: Model) -> list[Part]:
    """A pinned model against another on the same rows: both sets of estimates, and R's anova()."""
    pair = _same_rows(original, model)
    size, parts = pair.first.sample.size, _test_parts(pair)
    if not original.sample.size == model.sample.size == size:
        note = (
            f"Missing values give the pinned model {original.sample.size:,} rows and the current "
            f"one {model.sample.size:,}. Here both are fitted to the {size:,} that they share, so "
            "an estimate can differ from that model's own."
        )
        parts.insert(0, Text(note, "note"))
    return [*parts, _side_by_side(pair), *training_note([original, model])]


def _test_parts(pair: SameRows) -> list[Part]:
    try:
        test = pair.test()
    except InputError as error:
        return [Text(str(error), "note")]
    larger = pair.by_size[1]
    big, small = NAMES if larger is pair.first else NAMES[::-1]
    supposing = "what it adds made no true difference"
    words = (
        f"The {small} model is nested in the {big} one, which has "
        f"{counted(test.df, 'more coefficient')}. "
        f"{p_meaning(test.p_value, supposing, 'an improvement at least this large')} "
        + verdict(test.p_value, f"the {big} model fits better")
    )
    caveat: list[Part] = [Text(ROUGH, "note")] if larger.separation else []
    return [headline(test, STATISTIC[larger.kind]), Text(words), *caveat]


def _side_by_side(pair: SameRows) -> Table:
    fits = pair.first, pair.second
    names = dict.fromkeys(name for fit in fits for name in fit.sample.design.names)
    rows = [[name, *_cells(pair.first, name), *_cells(pair.second, name)] for name in names]
    for label, field in (("Deviance", "deviance"), ("AIC", "aic")):
        first, second = (
            "–" if choice_doubt(fit) else fixed(getattr(fit.summary, field), 2) for fit in fits
        )
        rows.append([label, first, "", "", second, "", ""])
    headers = ["Term", "Pinned", "Std. error", "p", "Current", "Std. error", "p"]
    caption = (
        f"{pair.first.kind.capitalize()} coefficients, both from the same "
        f"{counted(pair.first.sample.size, 'row')}. "
    ) + (choice_doubt(pair.first) or choice_doubt(pair.second) or LOWER_IS_BETTER)
    return Table(headers, rows, caption, copyable=True)


def _cells(fit: Fit, name: str) -> list[str]:
    if name not in fit.coefficients.index:
        return [""] * 3
    estimate, std_error, _, p = fit.coefficients.loc[name].tolist()
    if math.isnan(estimate):
        return ["no estimate", "–", "–"]
    return [number(estimate, 4), number(std_error), p_value(p)]


@lesson_code
def nested_code(original: Model, model: Model) -> Snippet:
    """Fits two models to the rows that they share, and tests them if they are nested."""
    pair = _same_rows(original, model)

    def write(plan: Plan) -> Snippet:
        named = plan.named(original), plan.named(model)
        fits = pair.first, pair.second
        pieces = [Snippet(*shared_rows(named))]
        pieces += [_refitted(*each) for each in zip(named, fits, NAMES, strict=True)]
        return replace(refits.together([*pieces, _test_code(pair, named)]), needs=(original, model))

    return replace(write(Plan([(original, ()), (model, ())])), rewrite=write)


def _refitted(named: NamedModel, fit: Fit, label: str) -> Snippet:
    names, design, variable = named.names, fit.sample.design, f"{label}_fit"
    kept = [place for place in range(len(design.terms)) if place not in fit.basis.copies]
    x, per_unit = f"x = {names.design}(rows)", f" / {names.units}" * bool(names.units)
    own = named.model.fit
    if design != own.sample.design or fit.basis.copies.keys() != own.basis.copies.keys():
        entries = [
            f"{literal(design.names[i]).python}: {terms.python_term(fit.sample, design.terms[i])}"
            for i in kept
        ]
        x, per_unit = python_call("x = pd.DataFrame({", entries, "}).astype(float)"), ""
    columns = [
        f'"estimate": {variable}.params{per_unit}',
        f'"std_error": {variable}.bse{per_unit}',
        f'"p_value": {variable}.pvalues',
    ]
    python_fit = refits.python_fit(named.model, column("rows", names.outcome).python, "x")
    code = Code(
        lines(
            f"{variable} <- update({names.model}, data = {named.r_data}[shared, ])",
            f"shown <- coef(summary({variable}))[, -3]",
            'colnames(shown) <- c("estimate", "std_error", "p_value")',
        ),
        lines(
            f"rows = {names.train}.loc[shared]",
            x,
            f"{variable} = {python_fit}",
            python_call("shown = pd.DataFrame({", columns, "})"),
        ),
    )
    table: pd.DataFrame = fit.coefficients.iloc[kept].drop(columns="statistic")
    printed = refits.printing([code], table, (terms.r_term_name(design.terms[i]) for i in kept))
    if fit.unsound:
        return results.unsound(Code(printed.r, printed.python))
    deviance, aic = ("deviance", "aic") if fit.kind == "logistic" else ("ssr", "aic + 2")
    measures = {
        "deviance": (Code(f"deviance({variable})", f"{variable}.{deviance}"), fit.summary.deviance),
        "AIC": (Code(f"AIC({variable})", f"{variable}.{aic}"), fit.summary.aic),
    }
    return refits.together([printed, results.figures(Code("", ""), measures, 2)])


def _test_code(pair: SameRows, named: Sequence[NamedModel]) -> Snippet:
    try:
        test = pair.test()
    except InputError as error:
        return refits.saying(str(error))
    kind = pair.first.kind
    smaller, larger = (f"{NAMES[fit is pair.second]}_fit" for fit in pair.by_size)
    method, statistic = ("Chisq", "Deviance") if kind == "logistic" else ("F", "F")
    r = lines(
        _one_outcome(named),
        f'tests <- anova({smaller}, {larger}, test = "{method}")',
        "df <- tests$Df[2]",
        f"statistic <- tests${statistic}[2]",
        "p_value <- tests[2, ncol(tests)]",
    )
    python = lines(
        refits.python_test(kind), f"df, statistic, p_value = against({larger}, {smaller}).values()"
    )
    return printing_test([Code(r, python)], test, "nested")


def _one_outcome(named: Sequence[NamedModel]) -> str:
    pinned, current = (r_name(each.names.outcome) for each in named)
    return lines(
        "# anova() leaves out a model whose outcome goes by another name.",
        f"pinned_fit$terms[[2]] <- quote({current})",
    ) * (pinned != current)


@lesson_function
def nested_test(original: Model, model: Model) -> dict[str, float]:
    """R's anova() of two nested models, on the rows that both can use: df, statistic, p_value."""
    return asdict(_same_rows(original, model).test())
