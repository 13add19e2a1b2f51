"""The comparison that a term stands for, and where it is zero, in words."""

import math

import numpy as np

from oddsmith.basics.wording import number, plain
from oddsmith.stats.counts import variance
from oddsmith.stats.design import Factor, Variable
from oddsmith.stats.fit import Fit
from oddsmith.tables.columns import as_numbers


def contrast_phrase(fit: Fit, factor: Factor, once: bool = False) -> tuple[str, float]:
    """The comparison that a factor stands for, and how many of its units that is."""
    variable, name = factor.variable, factor.variable.column
    if factor.level is not None:
        return f"when {name} is {factor.level} rather than {variable.levels[0]}", 1.0
    kind, at = (variable.transform.kind, variable.transform.at) if variable.transform else ("", 0)
    if kind == "split":
        return f"when {name} is above {plain(at)} rather than at or below it", 1.0
    each, limit = "one" if once else "each", f" up to {plain(at)}" * (kind == "cap")
    if variable.scale:
        spread = number(variable.scale[1])
        return f"for {each} extra standard deviation ({spread}) in {variable.unscaled(name)}", 1.0
    if kind in ("log", "log1p"):
        return f"for {each} doubling of {'1 + ' if kind == 'log1p' else ''}{name}", math.log(2)
    if pair := two_values(fit, variable):
        return f"when {name} is {plain(pair[1])} rather than {plain(pair[0])}", 1.0
    # One unit is the textbook step, unless it is a speck or a leap on this column's scale.
    sample = fit.sample
    values = variable.transformed(as_numbers(sample.table[name])[sample.rows])
    deviation = math.sqrt(variance(values, sample.counts) * (1 - 1 / sample.size))
    is_usual = np.ptp(values) >= 1 and deviation < 100
    step = 1.0 if is_usual else 10.0 ** math.floor(math.log10(deviation))
    return f"for {'an' if once else 'each'} extra {number(step, 1)} in {name}{limit}", step


def two_values(fit: Fit, variable: Variable) -> tuple[float, float] | None:
    """The values of a plain number that has only two, one apart, such as 0 and 1."""
    if variable.levels or variable.transform or variable.scale:
        return None
    values = as_numbers(fit.sample.table[variable.column])[fit.sample.rows]
    low, high = float(values.min()), float(values.max())
    return (low, high) if high - low == 1 and np.isin(values, (low, high)).all() else None


def baseline_phrase(variable: Variable) -> str:
    """The value at which the variable's terms are all zero."""
    name, transform = variable.column, variable.transform
    if variable.levels:
        return f"{name} is {variable.levels[0]}"
    if variable.scale:
        return f"{variable.unscaled(name)} is at its mean ({number(variable.scale[0])})"
    if transform and transform.kind == "split":
        return f"{name} is at or below {plain(transform.at)}"
    if transform and transform.kind == "cap" and transform.at < 0:
        return f"{variable.spelled(name)} is 0"
    return f"{name} is {1 if transform and transform.kind == 'log' else 0}"
