"""A model written out as an equation, with its estimates filled in."""

import math
from collections.abc import Sequence

from oddsmith.basics.wording import listed, number
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Printout, Text, model_heading, side_by_side
from oddsmith.display.row_names import training_note
from oddsmith.stats.design import Factor
from oddsmith.topics.registry import exhibit


@exhibit
def equations(models: Sequence[Model], digits: int = 4) -> list[Part]:
    """Each model in notation, with its estimates to this many significant digits."""
    sample = models[0].sample
    caption = f"p is the estimated probability {sample.of_event}."
    if any(model.kind == "logistic" for model in models):
        caption += " z is its log-odds, and ln is the natural log."
    if any(variable.levels or variable.is_split for variable in sample.design.variables):
        caption += " A statement in square brackets counts as 1 where it is true and 0 elsewhere."
    caption += "".join(f" {v.scaling}." for v in sample.design.variables if v.scale)
    if redundant := [sample.design.names[term] for term in models[0].fit.basis.copies]:
        caption += f" Left out as redundant: {listed(redundant)}."
    columns = [[model_heading(model.kind), _equation(model, digits)] for model in models]
    return [*side_by_side(columns), Text(caption, "caption"), *training_note(models)]


def _equation(model: Model, digits: int) -> Part:
    if model.fit.unsound:
        return Text("Some coefficients have no finite estimate, so there is no equation.", "note")
    intercept, *slopes = model.fit.coefficients["estimate"]
    lines = [number(intercept, digits)] + [
        f"{'−' if slope < 0 else '+'} "
        + " × ".join([number(abs(slope), digits), *map(_factor, term.factors)])
        for slope, term in zip(slopes, model.sample.design.terms[1:], strict=True)
        if not math.isnan(slope)
    ]
    # A term to a line, so that a long model stays readable on a phone.
    right = (" " if len(lines) == 2 else "\n    ").join(lines)
    if model.kind == "linear":
        return Printout(f"p = {right}")
    return Printout(f"z = ln(p / (1 − p))\n  = {right}\n\np = exp(z) / (1 + exp(z))")


def _factor(factor: Factor) -> str:
    variable = factor.variable
    if factor.level is not None:
        return f"[{variable.column} is {factor.level}]"
    spelled = variable.spelled(variable.column)
    if factor.is_square:
        return f"{spelled}²"
    return f"[{spelled.removeprefix('I(').removesuffix(')')}]" if variable.is_split else spelled
