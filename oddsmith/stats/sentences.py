"""A plain sentence for each term. They compare rows; they never claim a cause."""

import math

import numpy as np

from oddsmith.basics.wording import listed, number, p_value, percent, plain, ratio
from oddsmith.stats.classification import is_impossible
from oddsmith.stats.design import Factor, Term, Variable
from oddsmith.stats.fit import Fit
from oddsmith.tables.columns import as_numbers

SIGNIFICANT = 0.05


def term_sentences(fit: Fit) -> dict[str, str]:
    design = fit.sample.design
    rows = zip(design.terms, fit.coefficients.itertuples(), strict=True)
    sentences = {}
    for index, (term, row) in enumerate(rows):
        if index in fit.basis.copies:
            text = "No estimate: this term adds nothing to the ones before it."
        elif index in fit.unsound:
            text = "No sound estimate: see the warning about this fit."
        elif not term.factors:
            text = _intercept(fit, row.estimate)
        else:
            text = (_main_effect if len(term.factors) == 1 else _interaction)(
                fit, term, row.estimate
            )
            if row.p_value >= SIGNIFICANT:
                text += (
                    f" Chance alone could give a difference this size (p = {p_value(row.p_value)})."
                )
            text += shared_with(fit, index)
        sentences[row.Index] = text
    return sentences


def _intercept(fit: Fit, estimate: float) -> str:
    variables = fit.sample.design.variables
    where = (
        listed(map(baseline_phrase, variables))
        if len(variables) <= 4
        else "every other term is 0 (each category at its reference level)"
    )
    if fit.kind == "logistic":
        probability = float(fit.to_response(np.array(estimate)))
        shown = percent(probability)
        shown = {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(shown, shown)
        return (
            f"Where {where}, the log-odds that {fit.sample.event} are {number(estimate)}: "
            f"a probability of {shown}."
        )
    verdict = ", which is impossible" if is_impossible(np.array(estimate)) else ""
    return (
        f"Where {where}, the line puts the probability that {fit.sample.event} at "
        f"{percent(estimate)}{verdict}."
    )


def _main_effect(fit: Fit, term: Term, estimate: float) -> str:
    design, variable = fit.sample.design, term.factors[0].variable
    contrast, size = contrast_phrase(fit, term.factors[0])
    partners = [
        design.variable(other)
        for pair in design.interactions
        if variable.column in pair
        for other in pair
        if other != variable.column
    ]
    among = f"Where {listed(map(baseline_phrase, partners))}: " if partners else ""
    alike = ", other predictors being equal" if len(design.variables) > 1 + len(partners) else ""
    change = estimate * size
    if fit.kind == "linear":
        result = f"the probability that {fit.sample.event} is {_points(change)}"
    else:
        times = _exp(change)
        gap = (
            f" ({number(abs(times - 1) * 100)}% {_direction(change)})" if 0.001 < times < 2 else ""
        )
        result = f"the odds that {fit.sample.event} are {ratio(times)} times as high{gap}"
    sentence = f"{among}{contrast}, {result}{alike}."
    return sentence[0].upper() + sentence[1:]


def _interaction(fit: Fit, term: Term, estimate: float) -> str:
    (first, first_size), (second, second_size) = (contrast_phrase(fit, f) for f in term.factors)
    change = estimate * first_size * second_size
    if fit.kind == "linear":
        return f"The difference in probability {first} is itself {_points(change)} {second}."
    return f"The odds ratio {first} is itself multiplied by {ratio(_exp(change))} {second}."


def contrast_phrase(fit: Fit, factor: Factor) -> tuple[str, float]:
    """The comparison that a factor stands for, and how many of its units that is."""
    variable, name = factor.variable, factor.variable.column
    if factor.level is not None:
        return f"when {name} is {factor.level} rather than {variable.levels[0]}", 1.0
    kind, at = (variable.transform.kind, variable.transform.at) if variable.transform else ("", 0)
    if kind == "split":
        return f"when {name} is above {plain(at)} rather than at or below it", 1.0
    if kind in ("log", "log1p"):
        return f"for each doubling of {'1 + ' if kind == 'log1p' else ''}{name}", math.log(2)
    # One unit is the textbook step, unless it is a speck or a leap on this column's scale.
    values = variable.transformed(as_numbers(fit.sample.table[name])[fit.sample.rows])
    spread, span = float(values.std()), float(np.ptp(values))
    step = 1.0 if span >= 1 and spread < 100 else 10.0 ** math.floor(math.log10(spread))
    limit = f" up to {plain(at)}" if kind == "cap" else ""
    return f"for each extra {number(step, 1)} in {name}{limit}", step


def baseline_phrase(variable: Variable) -> str:
    """The value at which the variable's terms are all zero."""
    name, transform = variable.column, variable.transform
    if variable.levels:
        return f"{name} is {variable.levels[0]}"
    if transform and transform.kind == "split":
        return f"{name} is at or below {plain(transform.at)}"
    if transform and transform.kind == "cap" and transform.at < 0:
        return f"{variable.spelled(name)} is 0"
    return f"{name} is {1 if transform and transform.kind == 'log' else 0}"


def shared_with(fit: Fit, index: int) -> str:
    names = fit.sample.design.names
    copies = [names[term] for term, zero_sum in fit.basis.copies.items() if zero_sum[index]]
    return f" This includes whatever goes with {listed(copies)}." if copies else ""


def _points(change: float) -> str:
    return f"{number(abs(change) * 100)} percentage points {_direction(change)}"


def _direction(change: float) -> str:
    return "lower" if change < 0 else "higher"


def _exp(value: float) -> float:
    return math.exp(value) if value < 700 else math.inf
