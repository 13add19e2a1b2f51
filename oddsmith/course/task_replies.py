"""Puts into words what became of a task's goals."""

from collections.abc import Sequence

from oddsmith.course.goals import PLOTS
from oddsmith.course.goals.findings import DIAGNOSES, MET, MISSING, OF_A_CURVE, VAGUE
from oddsmith.course.grading import Verdict
from oddsmith.course.reports import Report
from oddsmith.course.scope import Scope
from oddsmith.course.task_content import Goal

Findings = Sequence[tuple[Goal, str]]
BLANK = "There is no code here yet, only comments. R skips whatever follows a `#`."
NOT_DRAWN = "You stored a plot, but did not draw it. Put its name on a line of its own."
OTHER_PLOT = "You drew a plot, but not what the task asks for. Check its kind, table and columns."


def verdict(report: Report, findings: Findings, drawing: str, scope: Scope) -> Verdict:
    """`drawing` is any mistake in how the code drew at random."""
    if report.is_blank:
        return Verdict("wrong", BLANK)
    unmet = [(goal, found) for goal, found in findings if found != MET]
    # What is optional may be left out, but not done wrongly.
    faults = [(goal, found) for goal, found in unmet if not goal.optional or found not in VAGUE]
    if not faults and not drawing:
        extras = [(goal, found) for goal, found in unmet if not goal.advice.source]
        tips = [goal.advice(scope) for goal, _ in unmet]
        return Verdict("right", _paragraphs(*tips, _listing("Worth adding", extras, scope)))
    named = [(goal, found) for goal, found in faults if found != MISSING]
    # Rows drawn wrongly are reason enough for a model that matches nothing.
    first = [(goal, found) for goal, found in named[:1] if not (drawing and found in VAGUE)]
    replies = {found: _reply(goal, found, scope) for goal, found in first}
    replies |= {drawing: DIAGNOSES[drawing].say} if drawing else {}
    if done := [(goal, found) for goal, found in findings if found == MET]:
        progress = [_listing("Done so far", done, scope), _listing("Still to do", faults, scope)]
    else:
        progress = [] if replies else [_listing("Your code ran, but did not give", faults, scope)]
    is_explained = any(mistake not in VAGUE for mistake in replies)
    advice = "" if is_explained else _advice(report, faults[0][0], bool(done), scope)
    mistake = next(iter(replies), "unfinished" if done else "")
    return Verdict("wrong", _paragraphs(*replies.values(), *progress, advice), mistake)


def _reply(goal: Goal, mistake: str, scope: Scope) -> str:
    if own := goal.mistakes.get(mistake):
        return own.say(scope)
    return (goal.kind == "curve" and OF_A_CURVE.get(mistake)) or DIAGNOSES[mistake].say


def _advice(report: Report, goal: Goal, has_done_some: bool, scope: Scope) -> str:
    if goal.kind in PLOTS and report.stored_plot and not report.marks:
        return NOT_DRAWN
    is_other_plot = goal.kind in PLOTS and bool(report.marks) and not has_done_some
    return goal.advice(scope) or OTHER_PLOT * is_other_plot


def _listing(lead: str, findings: Findings, scope: Scope) -> str:
    items = "; ".join(goal.what(scope) for goal, _ in findings)
    return f"{lead}: {items}." if items else ""


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
