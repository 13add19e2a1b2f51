"""A plain sentence for each term. They compare rows; they never claim a cause."""

import math

import numpy as np

from oddsmith.basics.wording import listed, number, p_value, percent, plain, ratio
from oddsmith.stats.classification import is_impossible
from oddsmith.stats.counts import median
from oddsmith.stats.design import Design, Factor, Term, Variable
from oddsmith.stats.fit import Fit
from oddsmith.stats.phrases import baseline_phrase, contrast_phrase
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
        elif is_curved(fit, term):
            text = _curve(fit, index)
        else:
            text = (_main_effect if len(term.factors) == 1 else _interaction)(
                fit, term, row.estimate
            )
            text += _chance(row.p_value, "difference")
            text += shared_with(fit, index)
        sentences[row.Index] = text
    return sentences


def _chance(p: float, what: str) -> str:
    words = f" If there were no true {what}, chance could still give one this large"
    return f"{words} (p = {p_value(p)})." * bool(p >= SIGNIFICANT)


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
            f"Where {where}, the log-odds {fit.sample.of_event} are {number(estimate)}: "
            f"a probability of {shown}."
        )
    verdict = ", which is impossible" if is_impossible(np.array(estimate)) else ""
    return (
        f"Where {where}, the line puts the probability {fit.sample.of_event} at "
        f"{percent(estimate)}{verdict}."
    )


def is_curved(fit: Fit, term: Term) -> bool:
    """Whether this is a predictor with a square, or that square. Neither has an effect alone."""
    if len(term.factors) != 1 or not term.factors[0].variable.squared:
        return False
    square = Term((Factor(term.factors[0].variable, is_square=True),))
    return fit.sample.design.terms.index(square) not in fit.basis.copies


def ratio_caveat(design: Design) -> str:
    """For a table of odds ratios. It is empty, or starts with a space."""
    squared = listed(v.column for v in design.variables if v.squared)
    return (
        f" With a squared term, the odds ratio for {squared} changes from one value to the next, "
        "so neither its own row nor its square's can be read as one."
    ) * bool(squared)


def _curve(fit: Fit, index: int) -> str:
    """The predictor's term tells of one step from its median, and the square's of the bend."""
    (factor,) = fit.sample.design.terms[index].factors
    variable, name = factor.variable, factor.variable.column
    first = index - factor.is_square
    slope, bend = fit.coefficients["estimate"].iloc[first : first + 2].tolist()
    if math.isnan(slope + bend):
        return f"This has a meaning only together with the other term for {name}, which has none."
    raw = as_numbers(fit.sample.table[name])[fit.sample.rows]
    scale = "probability" if fit.kind == "linear" else "log-odds"
    if factor.is_square:
        center, spread = variable.scale or (0, 1)
        turn = center - spread * slope / (2 * bend) if bend else math.inf
        is_crossed = any(name in pair for pair in fit.sample.design.interactions)
        is_plain = not variable.transform and not is_crossed and bool(raw.min() < turn < raw.max())
        extreme = f", {'highest' if bend < 0 else 'lowest'} where {name} is {number(turn)}"
        return (
            f"Along {variable.unscaled(name)}, the {scale} {fit.sample.of_event} "
            f"follow{'s' * (fit.kind == 'linear')} a curve that bends "
            f"{'downward' if bend < 0 else 'upward'}{extreme * is_plain}."
        ) + _chance(fit.coefficients["p_value"].iloc[index], "bend")
    middle = median(raw, fit.sample.counts)
    start = float(variable.transformed(np.array([middle]))[0])
    contrast, size = contrast_phrase(fit, factor, once=True)
    change = slope * size + bend * ((start + size) ** 2 - start**2)
    step = _effect(fit, variable, f"{contrast} from its median of {plain(middle)}", change)
    return f"{step} From any other value the change is different, because {name} is also squared."


def _main_effect(fit: Fit, term: Term, estimate: float) -> str:
    contrast, size = contrast_phrase(fit, term.factors[0])
    return _effect(fit, term.factors[0].variable, contrast, estimate * size)


def _effect(fit: Fit, variable: Variable, contrast: str, change: float) -> str:
    design = fit.sample.design
    partners = [
        design.variable(other)
        for pair in design.interactions
        if variable.column in pair
        for other in pair
        if other != variable.column
    ]
    among = f"Where {listed(map(baseline_phrase, partners))}: " if partners else ""
    alike = ", other predictors being equal" if len(design.variables) > 1 + len(partners) else ""
    if fit.kind == "linear":
        result = f"the probability {fit.sample.of_event} is {_points(change)}"
    else:
        times = _exp(change)
        gap = (
            f" ({number(abs(times - 1) * 100)}% {_direction(change)})" if 0.001 < times < 2 else ""
        )
        result = f"the odds {fit.sample.of_event} are {ratio(times)} times as high{gap}"
    sentence = f"{among}{contrast}, {result}{alike}."
    return sentence[0].upper() + sentence[1:]


def _interaction(fit: Fit, term: Term, estimate: float) -> str:
    (first, first_size), (second, second_size) = (contrast_phrase(fit, f) for f in term.factors)
    change = estimate * first_size * second_size
    if fit.kind == "linear":
        return f"The difference in probability {first} is itself {_points(change)} {second}."
    return f"The odds ratio {first} is itself multiplied by {ratio(_exp(change))} {second}."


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
