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
from oddsmith.course.reports import Report
from oddsmith.course.scope import Scope
from oddsmith.course.task_content import Goal

BY_FIGURES = ("value", "predictions", "confusion", "curve")


def look(report: Report, goal: Goal, scope: Scope, instead: Setting | None = None) -> str:
    """`instead` has the settings that a mistake puts in place of the goal's own."""
    # A mistake, or a report, may hold numbers that make no sense. They then match nothing.
    with blamed_on((instead or goal.settings).place), np.errstate(all="ignore"):
        settings = goal.settings(scope)
        if instead:
            settings = {k: v for k, v in settings.items() if k != "also"} | instead(scope)
        if not all(map(is_plain, _models(goal, scope))) and goal.kind not in BY_FIGURES:
            raise InputError(
                "A model with weights, trials or a penalty can be checked only by its figures: "
                f"use {listed(BY_FIGURES, conjunction='or')}."
            )
        return GOALS[goal.kind](report, **settings)


def judge(report: Report, goal: Goal, scope: Scope, bound: Mapping[str, Any]) -> str:
    """MET, MISSING or a mistake's id. `bound` is what the scope has in place of the lesson's."""
    finding = look(report, goal, scope)
    if finding == MET:
        return MET
    fits = (MET,) if finding == NEAR else (MET, NEAR)
    for name, mistake in goal.mistakes.items():
        if look(report, goal, scope, mistake.settings) in fits:
            return name
    if finding not in (NEAR, *VAGUE):
        return finding
    if finding != NEAR and (cause := _cause(report, goal, scope)):
        return cause
    for name, twisted in _twisted(goal, scope, bound):
        # A mistake may leave a figure with no value.
        with suppress(InputError):
            if look(report, goal, twisted) in fits:
                return name
    if finding == NEAR:
        return MET
    has_new_rows = goal.kind == "predictions" or any(m.spec.split for m in _models(goal, scope))
    is_unasked = has_new_rows and not goal.optional and report.newdata == ("none",)
    return "no_newdata" if is_unasked and finding in (MISSING, "some_values") else finding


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
