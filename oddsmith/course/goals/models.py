"""Goals that are met by a fitted model. It is known by its fit, whatever its terms are called."""

import math
import re

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed
from oddsmith.course.goals.findings import MET, MISSING, NEAR, VAGUE
from oddsmith.course.goals.numbers import AGREEMENT, find, shown_numbers
from oddsmith.course.reports import Fitted, Outline, Report, Variable
from oddsmith.datasets import Model
from oddsmith.stats.preparation import Log

# A reshaped predictor may rise and fall this often. One made from the outcome does so far more.
MOST_TURNS = 4
_KIND_FAULTS = {
    ("logistic", "gaussian"): "no_family",
    ("logistic", "linear"): "line_for_curve",
    ("linear", "logistic"): "curve_for_line",
    ("logistic", "other"): "other_family",
    ("linear", "other"): "other_family",
}


def model(report: Report, model: Model, tested: str = "", name: str = "") -> str:
    """`tested` is a term whose test must be shown. A model from an earlier step can then serve.

    Later steps use `name`, so the code must not go on to store another model there.
    """
    is_tested = not tested or _is_tested(report, model, tested)
    compared = [(found, compare(found, model)) for found in report.models]
    right = [found for found, one in compared if one == MET and (found.is_new or tested)]
    if not right:
        return best([one for _, one in compared if one != MET])
    later = report.models[: report.models.index(right[0])]
    if any(found.is_new and name in found.names for found in later):
        return "replaced"
    return MET if is_tested or any(_shows_own_tests(report, one) for one in right) else "untested"


def is_plain(model: Model) -> bool:
    """Whether it has one case in each row and no penalty, as lm() and glm() do by default."""
    return model.sample.counts is None and not model.fit.is_firth


def best(findings: list[str]) -> str:
    """Right if any is. Otherwise the first that says much; R lists the latest model first."""
    ranked = sorted(findings, key=lambda finding: (finding != MET, finding in VAGUE))
    return ranked[0] if ranked else MISSING


def compare(found: Fitted, model: Model) -> str:
    if fault := _setting_fault(found, model):
        return fault
    summary = model.fit.summary
    is_same = math.isclose(found.deviance, summary.deviance, rel_tol=AGREEMENT / 10, abs_tol=1e-6)
    if not is_same or found.rank != summary.nobs - summary.df_residual:
        return "other_predictors"
    if _is_mirrored(found, model):
        return "wrong_level"
    return "log10" if _has_base_ten(found, model) else MET


def _setting_fault(found: Fitted, model: Model) -> str:
    """What is wrong with its outcome, its kind or its rows."""
    outcome, y = found.variables[0], model.sample.y.astype(float)
    inputs = [Outline.of(values) for values in model.sample.encoded().values()]
    coded = outcome.outline if outcome.outline.kind == "number" else outcome.outline.lowered()
    is_right = coded.is_like(Outline.of(y))
    is_named = any(mentions(outcome, name) for name in model.spec.predictors)
    if not is_right and (is_named or any(map(coded.is_like, inputs))):
        return "reversed"
    if outcome.outline.kind == "text":
        return "text_outcome"
    if (coded.low, coded.high, len(coded.counts)) == (1, 2, 2):
        return "one_and_two"
    is_binary = (coded.low, coded.high) == (0, 1)
    if is_binary and (fault := _KIND_FAULTS.get((model.kind, found.kind))):
        return fault
    if found.rows != len(y):
        is_whole = model.spec.split and found.rows == len(y) + len(model.sample.scored_rows)
        return "all_rows" if is_whole else "other_rows" if is_binary else "other_model"
    if not is_right:
        return "wrong_level" if coded.is_like(Outline.of(1 - y)) else "other_model"
    return "other_model" if found.kind == "failed" else ""


def mentions(variable: Variable, column: str) -> bool:
    return bool(re.search(rf"(?<![\w.]){re.escape(column)}(?![\w.$])", variable.name))


def _is_mirrored(found: Fitted, model: Model) -> bool:
    """Where the classes are of one size, only the slopes' signs show which was coded 1."""
    slopes = np.sort(model.fit.working_coefficients[1:])
    theirs = np.sort(np.nan_to_num(found.coefficients[1:]))
    has_number = any(not variable.levels for variable in model.sample.design.variables)
    if model.sample.y.mean() != 0.5 or len(theirs) != len(slopes) or not has_number:
        return False
    return not np.allclose(theirs, slopes, rtol=1e-3) and np.allclose(-theirs[::-1], slopes, 1e-3)


def _has_base_ten(found: Fitted, model: Model) -> bool:
    logged = {step.name for step in model.data.steps if isinstance(step, Log)}
    logged |= {name for name, how in model.spec.transforms if how.kind.startswith("log")}
    encoded = model.sample.encoded()
    tens = [Outline.of(encoded[name] / math.log(10)) for name in logged & set(encoded)]
    return any(variable.outline.is_like(ten) for variable in found.variables for ten in tens)


def _is_tested(report: Report, model: Model, term: str) -> bool:
    """By its t or z, the square of that, its p-value, a likelihood ratio or an interval."""
    table, summary = model.fit.coefficients, model.fit.summary
    if term not in table.index:
        raise InputError(f"The model's terms are {listed(table.index)}.")
    estimate, error, statistic, p_value = table.loc[term].to_numpy(float)[:4]
    tests = [statistic, statistic**2, p_value]
    if len(table) == 2 and model.kind == "logistic":
        tests.append(summary.null_deviance - summary.deviance)
    shown = shown_numbers(report)
    if any(find(shown, test, abs(test) / 1000) in (MET, NEAR) for test in tests if test):
        return True
    # R's interval for a logistic slope is a profile one, which is a little lopsided.
    ends = estimate + model.fit.critical_value * error * np.array([[-1], [1]])
    intervals = (np.array(value.numbers) for value in report.values if value.is_interval)
    return any(
        (np.abs(numbers - ends) < error).any(axis=1).all()
        for given in intervals
        for numbers in (given, np.log(given[given > 0]))
    )


def _shows_own_tests(report: Report, found: Fitted) -> bool:
    """With other reference levels, the same model has other terms and so other tests."""
    shown = shown_numbers(report)
    tests = [find(shown, test, abs(test) / 1000) for test in found.statistics]
    return bool(tests) and set(tests) <= {MET, NEAR}


def reshaped_model(report: Report, model: Model) -> str:
    """A model of this kind that fits better, from the student's own function of its predictor."""
    if len(model.spec.predictors) > 1:
        raise InputError("Only a model with one predictor can be reshaped.")
    return best([_reshaping(found, model) for found in report.models if found.is_new])


def _reshaping(found: Fitted, model: Model) -> str:
    if fault := _setting_fault(found, model):
        return fault
    plain = model.fit.summary.deviance
    if math.isclose(found.deviance, plain, rel_tol=AGREEMENT):
        return "not_reshaped"
    is_perfect = found.deviance < 1e-6 * plain
    if is_perfect or any(_turns(one, found, model) > MOST_TURNS for one in found.variables[1:]):
        return "not_from_predictor"
    return MET if found.deviance < plain else "no_better"


def _turns(variable: Variable, found: Fitted, model: Model) -> int:
    """How often it changes direction along the predictor. 0 if its rows are in another order."""
    (along,) = model.sample.encoded().values()
    outcome = found.variables[0].cells
    if len(variable.cells) != len(along) or outcome != tuple(model.sample.y.astype(float)):
        return 0
    ordered = [variable.cells[index] for index in np.argsort(along, kind="stable")]
    if not all(isinstance(cell, float) for cell in ordered):
        seen = {cell: place for place, cell in enumerate(dict.fromkeys(ordered))}
        ordered = [seen[cell] for cell in ordered]
    steps = np.sign(np.diff(np.array(ordered, dtype=float)))
    return int(np.count_nonzero(np.diff(steps[steps != 0])))
