"""Goals that are met by numbers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.course.goals.findings import MET, MISSING, NEAR, VAGUE
from oddsmith.course.goals.numbers import AGREEMENT, Shown, all_of, find, shown_numbers
from oddsmith.course.grading import TWO_DECIMALS, usual_tolerance
from oddsmith.course.reports import Mark, Report
from oddsmith.datasets import Model

# Worked by hand from rounded estimates, a tiny probability is out by up to this share.
TINY_SHARE = 0.1
SPREAD_RATIO = 1.5


def value(
    report: Report,
    value: float | Sequence[float],
    within: float | None = None,
    percent: bool = False,
    also: Sequence[float | Sequence[float]] = (),
) -> str:
    shown = shown_numbers(report)

    def look_for(wanted: float) -> str:
        usual = 0.0 if wanted.is_integer() else usual_tolerance(wanted)
        return find(shown, wanted, usual if within is None else abs(within), percent)

    findings = [all_of([*map(look_for, _numbers(right))]) for right in (value, *also)]
    return next((finding for finding in (MET, NEAR) if finding in findings), findings[0])


def _numbers(given: Any) -> list[float]:
    items = given if isinstance(given, list | tuple) else [given]
    if not items or not all(isinstance(n, int | float) and math.isfinite(n) for n in items):
        raise InputError(f"This must come to a number or a list of them, and comes to {given!r}.")
    return list(map(float, items))


def predictions(
    report: Report, model: Model, rows: Mapping[str, Any], log_odds: bool = False
) -> str:
    table = pd.DataFrame({name: np.atleast_1d(cells).tolist() for name, cells in _even(rows)})
    links = model.fit.link(table)
    wanted = _numbers((links if log_odds else model.fit.to_response(links)).tolist())
    everything, findings = shown_numbers(report), []
    asked = [any(math.isclose(n, z, rel_tol=AGREEMENT) for n in report.predicted) for z in links]
    for number, is_asked in zip(wanted, asked, strict=True):
        within = TWO_DECIMALS if abs(number) >= 0.01 else TINY_SHARE * abs(number)
        # What predict() was asked for is no coincidence, however long the list.
        shown = (
            [replace(one, may_be_rounded=True) for one in everything] if is_asked else everything
        )
        finding = find(shown, number, within, not log_odds)
        is_rounded_off = (is_asked or not report.predicted) and _has_end(shown, number)
        findings.append(MET if finding == MISSING and is_rounded_off else finding)
    if (finding := all_of(findings)) not in VAGUE:
        return finding
    lacking = [
        z for z, *both in zip(links, asked, findings, strict=True) if both == [True, MISSING]
    ]
    if lacking and model.kind == "logistic" and not log_odds:
        for mistake, forms in (("no_response", lacking), ("odds", np.exp(lacking))):
            if any(find(everything, form, TWO_DECIMALS) == MET for form in forms):
                return mistake
    return "some_values" if any(asked) and MET in findings else finding


def _even(rows: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """A single value stands for the same in every row."""
    count = max(np.size(cells) for cells in rows.values())
    return [(name, cells if np.ndim(cells) else [cells] * count) for name, cells in rows.items()]


def _has_end(shown: Sequence[Shown], wanted: float) -> bool:
    """Whether the output has a 0 or a 1 that could be this prediction, rounded."""
    ends = (one for one in shown if one.is_blunt and one.may_be_rounded and not one.is_input)
    return any(abs(one.number - wanted) <= TWO_DECIMALS for one in ends)


def confusion(report: Report, model: Model, threshold: float = 0.5) -> str:
    """The four counts, or their shares, laid out in any way. A table leaves out an empty row."""
    counts = model.fit.confusion(threshold)
    wanted = np.sort([n for n in (counts.tn, counts.fp, counts.fn, counts.tp) if n])
    # With one call for every row, the counts are those of the outcome alone.
    is_one_call = not (counts.tp + counts.fp and counts.tn + counts.fn)
    for found in (found for found in report.values if found.from_data):
        is_listed = len(found.numbers) == 4 and not found.is_table
        if is_one_call and not (found.is_one_sided or is_listed):
            continue
        cells = np.sort([number for number in found.numbers if number])
        if len(cells) == len(wanted) and (
            np.array_equal(cells, wanted) or np.allclose(cells, wanted / counts.total, atol=5e-4)
        ):
            return MET
    return MISSING


def simulated(
    report: Report, count: int, mean: float, within: float, sd: float | None = None
) -> str:
    """`count` random results that center on `mean` with about this spread, kept or only drawn."""
    found = [(v.outline.count, v.outline.mean, v.outline.sd) for v in report.values if v.outline]
    found += [_binned(mark) for mark in report.marks if mark.kind == "bins"]
    for size, center, spread in found if report.drew else ():
        is_spread = sd / SPREAD_RATIO <= spread <= sd * SPREAD_RATIO if sd else spread > 0
        if size == count and abs(center - mean) <= within and is_spread:
            return MET
    return MISSING


def _binned(mark: Mark) -> tuple[Any, float, float]:
    """The count, mean and spread of what a histogram holds, taking each at its bin's middle."""
    middles, counts = (np.array(mark.x) + mark.ends) / 2, np.array(mark.y)
    center = middles @ counts / counts.sum()
    return counts.sum(), center, np.sqrt((middles - center) ** 2 @ counts / counts.sum())
