"""What coefficients come to: odds ratios and average marginal effects."""

import math
from dataclasses import replace

import pandas as pd

from oddsmith.basics.wording import number, ratio
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table
from oddsmith.display.row_names import training_note
from oddsmith.listings import results, syntax, terms
from oddsmith.listings.model_setup import NamedModel, kept_terms
from oddsmith.listings.r_printing import r_table
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, comment, exact, joined, lines, literal
from oddsmith.stats.design import Factor, Term
from oddsmith.stats.effects import marginal_effects, odds_ratios
from oddsmith.stats.sentences import ratio_caveat
from oddsmith.topics.coefficients import blank_row, coef, require_logistic
from oddsmith.topics.registry import exhibit, lesson_function, model_code

AVERAGED = (
    "The difference in probability per unit, or from the reference level. The logistic curve's "
    "slope differs from row to row, so it is averaged over the rows that were fitted."
)


@exhibit
def odds_ratio_table(model: Model) -> list[Part]:
    """Odds ratios with Wald intervals."""
    require_logistic(model)
    caption = (
        "Per one unit of each term. 1 means no difference in the odds. These are 95% Wald "
        "intervals, as from R's confint.default(); plain confint() gives profile intervals."
    )
    return ratio_parts(model, odds_ratios(model.fit), caption, first_term=1)


def ratio_parts(model: Model, ratios: pd.DataFrame, caption: str, first_term: int) -> list[Part]:
    rows = [
        [name, *(blank_row(model.fit, term, 3) if math.isnan(row[0]) else map(ratio, row))]
        for term, (name, *row) in enumerate(ratios.itertuples())
    ]
    table = Table(
        ["Term", "Odds ratio", "Lower", "Upper"],
        rows[first_term:],
        caption + ratio_caveat(model.sample.design),
    )
    return [table, *training_note([model])]


@exhibit
def marginal_effect_table(model: Model, with_linear: bool = True) -> list[Part]:
    """The logistic model's average marginal effects, beside the linear model's slopes."""
    linear, logistic = marginal_effects(model.fits.linear), marginal_effects(model.fits.logistic)
    rows = [
        [name, *("no estimate" if math.isnan(effect) else number(effect) for effect in effects)]
        for name, *effects in zip(linear.index, linear, logistic, strict=True)
    ]
    caption, slope = AVERAGED, "Linear slope"
    if model.spec.interactions or model.spec.squared:
        slope = "Linear, averaged"
        cause = "interactions" if model.spec.interactions else "a squared term"
        caption += f" With {cause} the linear slope varies too, and is averaged in the same way."
    table = Table(["Term", slope, "Logistic, averaged"], rows, caption)
    if not with_linear:
        table = Table(["Term", "Effect"], [[name, effect] for name, _, effect in rows], AVERAGED)
    return [table, *training_note([replace(model, kind="logistic")])]


@model_code
def odds_ratio_code(named: NamedModel) -> Snippet:
    model, name = named.model, named.names.model
    if model.kind != "logistic":
        return Snippet(*comment("A linear model has slopes, not odds ratios."))
    r = lines(
        f"estimate <- cbind(odds_ratio = coef({name}), confint.default({name}))",
        f"print(exp(estimate), digits = {results.DIGITS})",
    )
    limits = ['"odds_ratio": estimate', '"lower": estimate - reach', '"upper": estimate + reach']
    python = lines(
        f"estimate = {named.per_unit('params')}",
        f"reach = stats.norm.ppf(0.975) * {named.per_unit('bse')}",
        syntax.python_call("coefs = np.exp(pd.DataFrame({", limits, "}))"),
        results.print_table("coefs"),
    )
    code = joined([comment("Odds ratios, with 95% Wald intervals."), Code(r, python)])
    if model.fit.unsound:
        return results.unsound(code)
    return printing_ratios(model, odds_ratios(model.fit), code)


def printing_ratios(model: Model, ratios: pd.DataFrame, code: Code) -> Snippet:
    columns = dict(zip(("odds_ratio", "2.5 %", "97.5 %"), ratios.to_numpy().T, strict=True))
    names = [terms.r_term_name(term) for term in model.sample.design.terms]
    r_output = r_table(names, columns, results.DIGITS)
    return Snippet(*code, r_output, results.table_text(ratios.iloc[kept_terms(model)]))


@model_code
def marginal_effect_code(named: NamedModel) -> Snippet:
    model = named.model
    every = marginal_effects(model.fit)
    effects = every.dropna()
    if effects.empty:
        return Snippet(*comment("No term has a sound estimate, so there are no marginal effects."))
    design = model.sample.design
    factors = {name: design.terms[design.names.index(name)].factors[0] for name in effects.index}
    stepped = {n for n, f in factors.items() if f.level is not None or f.variable.is_split}
    entries = {n: (_step if n in stepped else _slope)(named, f) for n, f in factors.items()}
    pieces = [comment("Average marginal effects: the change in probability, averaged over rows.")]
    if len(effects) < len(every):
        pieces.append(comment("Effects that depend on a term with no estimate are left out."))
    if len(stepped) < len(factors):
        pieces.append(_steepness(named))
    if stepped:
        pieces.append(_average_if(named))
    r = [f"{literal(name).r} = {code.r}" for name, code in entries.items()]
    python = [f"{literal(name).python}: {code.python}" for name, code in entries.items()]
    pieces += [
        Code(
            syntax.r_call("effects <- c(", r),
            syntax.python_call("effects = pd.Series({", python, "})"),
        ),
        Code(f"print(cbind(effects), digits = {results.DIGITS})", results.print_table("effects")),
    ]
    r_output = r_table(list(effects.index), {"effects": effects}, results.DIGITS)
    return Snippet(*joined(pieces), r_output, results.table_text(effects))


def _steepness(named: NamedModel) -> Code:
    name = named.names.model
    pieces = [Code(f"coefs <- coef({name})", f"coefs = {named.per_unit('params')}")]
    if named.model.spec.interactions or named.model.spec.squared:
        pieces.append(Code(f"rows <- model.matrix({name})", f"rows = {named.names.train}"))
    if named.model.kind == "logistic":
        r, python = f"fitted({name})", f"{name}.fittedvalues"
        pieces.append(
            Code(f"steepness <- {r} * (1 - {r})", f"steepness = {python} * (1 - {python})")
        )
    return joined(pieces)


def _slope(named: NamedModel, factor: Factor) -> Code:
    """A number's effect: each row's slope, with interactions and square, times the steepness."""
    sample, r, python = named.model.sample, [], []
    for position, term in enumerate(sample.design.terms):
        is_square = replace(factor, is_square=True) in term.factors
        if factor not in term.factors and not is_square:
            continue
        r.append("2 * " * is_square + f"coefs[[{terms.r_term_index(sample, position)}]]")
        python.append(
            "2 * " * is_square + f"coefs[{literal(sample.design.names[position]).python}]"
        )
        for other in {factor} if is_square else set(term.factors) - {factor}:
            main = sample.design.terms.index(Term((other,)))
            r[-1] += f" * rows[, {terms.r_term_index(sample, main)}]"
            python[-1] += f" * {terms.python_factor(sample, other)}"
    if named.model.kind == "logistic":
        form = "mean(steepness * ({}))" if r[1:] else "mean(steepness * {})"
    elif r[1:]:
        form = "mean({})"
    else:
        return Code(r[0], python[0])
    return Code(form.format(" + ".join(r)), "np." + form.format(" + ".join(python)))


def _average_if(named: NamedModel) -> Code:
    names = named.names
    r = lines(
        "average_if <- function(column, value) {",
        f"  changed <- {named.r_rows}",
        "  changed[[column]] <- value",
        f'  mean(predict({names.model}, newdata = changed, type = "response"))',
        "}",
    )
    python = lines(
        "def average_if(column, value):",
        f"    changed = {names.train}.copy()",
        "    changed[column] = value",
        f"    return {names.model}.predict({names.design}(changed)).mean()",
    )
    return Code(r, python)


def _step(named: NamedModel, factor: Factor) -> Code:
    """A level's effect: every row at that level, against every row at the reference."""
    variable, sample = factor.variable, named.model.sample
    if variable.transform:
        at = exact(variable.transform.at)
        values = [Code("Inf", "np.inf"), Code(at, at)]
    else:
        levels = (factor.level or "", variable.levels[0])
        values = [terms.level_literal(sample, variable.column, level) for level in levels]
    name = literal(variable.column)
    calls = (
        Code(f"average_if({name.r}, {value.r})", f"average_if({name.python}, {value.python})")
        for value in values
    )
    return joined(calls, " - ")


@lesson_function
def odds_ratio(model: Model, term: str) -> float:
    """exp() of a logistic coefficient."""
    require_logistic(model)
    return math.exp(coef(model, term))
