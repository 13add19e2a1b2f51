"""Decides whether a report meets one goal, and if not, which mistake best explains it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed
from oddsmith.course.expressions import Setting
from oddsmith.course.faults import blamed_on
from oddsmith.course.goals import GOALS
from oddsmith.course.goals.findings import MET, MISSING, NEAR, VAGUE
from oddsmith.course.goals.models import best, compare, is_plain
from oddsmith.course.goals.twists import TWISTS, Twist
from oddsmith.course.reports import Report, Value
from oddsmith.course.scope import Scope
from oddsmith.course.task_content import Goal

BY_FIGURES = ("value", "predictions", "confusion", "curve")


def look(report: Report, goal: Goal, scope: Scope, instead: Setting | None = None) -> str:
    """`instead` has the settings that a mistake puts in place of the goal's own."""
    # A mistake, or a report, may hold numbers that make no sense. They then match nothing.
    with blamed_on((instead or goal.settings).place), np.errstate(all="ignore"):
        if not all(map(is_plain, _models(goal, scope))) and goal.kind not in BY_FIGURES:
            raise InputError(
                "A model with weights, trials or a penalty can be checked only by its figures: "
                f"use {listed(BY_FIGURES, conjunction='or')}."
            )
        return GOALS[goal.kind](report, **_settings(goal, scope, instead))


def _settings(goal: Goal, scope: Scope, instead: Setting | None) -> dict[str, Any]:
    settings = goal.settings(scope)
    if instead:
        return {name: one for name, one in settings.items() if name != "also"} | instead(scope)
    return settings


def judge(report: Report, goal: Goal, scope: Scope, bound: Mapping[str, Any]) -> str:
    """MET, MISSING or a mistake's id. `bound` is what the scope has in place of the lesson's."""
    finding = look(report, goal, scope)
    if finding == MET or (finding == NEAR and goal.kind != "value"):
        return MET

    def was_made(mistaken: Scope, instead: Setting | None = None) -> bool:
        found = look(report, goal, mistaken, instead)
        if finding != NEAR:
            # An author sets how near their own mistake must be. A twist is only a guess.
            return found == MET or (found == NEAR and (bool(instead) or goal.kind != "value"))
        # A near miss is a mistake only if it is that mistake's own figure.
        figures = np.atleast_1d(_settings(goal, mistaken, instead)["value"]).astype(float)
        alone = Report(failed=False, values=(Value(from_data=True, numbers=(*figures.tolist(),)),))
        return found == MET and look(alone, goal, scope) == NEAR

    for name, mistake in goal.mistakes.items():
        if was_made(scope, mistake.settings):
            return name
    if finding not in (NEAR, *VAGUE):
        return finding
    if finding != NEAR and (cause := _cause(report, goal, scope)):
        return cause
    for name, twisted in _twisted(goal, scope, bound):
        # A mistake may leave a figure with no value.
        with suppress(InputError):
            if was_made(twisted):
                return "no_family" if name == "line_for_curve" and _used_glm(report) else name
    return MET if finding == NEAR else _unexplained(report, goal, scope, finding)


def _used_glm(report: Report) -> bool:
    """Whether a straight line may have come from glm()."""
    is_fitted = any(found.kind == "gaussian" for found in report.models)
    return is_fitted or any(mark.is_glm for mark in report.marks)


def _unexplained(report: Report, goal: Goal, scope: Scope, finding: str) -> str:
    """A figure that is not there may be down to the rows that predict() was given."""
    if goal.optional or finding not in (MISSING, "some_values"):
        return finding
    is_split = any(model.spec.split for model in _models(goal, scope))
    if report.newdata == ("none",) and (is_split or goal.kind == "predictions"):
        return "no_newdata"
    return "mixed_rows" if is_split and "overlapping" in report.newdata else finding


def _named(goal: Goal, scope: Scope, kind: str) -> dict[str, Any]:
    names = scope.step.reach(goal.settings.uses)
    return {
        name: scope(name) for name in sorted(names) if scope.step.definitions[name].kind == kind
    }


def _models(goal: Goal, scope: Scope) -> list[Any]:
    return list(_named(goal, scope, "model").values())


def _cause(report: Report, goal: Goal, scope: Scope) -> str:
    """A fault in the model that the goal rests on, or in how it was asked to predict."""
    if goal.kind.endswith("model") or goal.optional:
        return ""
    for model in _models(goal, scope):
        finding = best([compare(found, model) for found in report.models if is_plain(model)])
        if finding not in (MET, *VAGUE):
            return finding
        for seen, mistake in (("tied", "newdata_ignored"), ("misnamed", "newdata_misnamed")):
            if seen in report.newdata:
                return mistake
    return ""


def _twisted(goal: Goal, scope: Scope, bound: Mapping[str, Any]) -> Iterator[tuple[str, Scope]]:
    for name, twist in ({} if goal.kind.endswith("model") else TWISTS).items():
        with suppress(InputError):
            if changed := _changes(twist, goal, scope):
                yield name, Scope(scope.step, scope.variant, scope.sources, {**bound, **changed})


def _changes(twist: Twist, goal: Goal, scope: Scope) -> dict[str, Any]:
    models = _named(goal, scope, "model")
    change: Any = twist.model if models and twist.model else twist.data
    named = models if change is twist.model else _named(goal, scope, "data")
    changed = {name: new for name, old in named.items() if change and (new := change(old))}
    return changed | {name: new for name, new in twist.functions.items() if name in goal.uses}
