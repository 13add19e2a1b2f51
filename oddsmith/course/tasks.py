"""A coding task as it is put to the student, and the verdict on what their code produced."""

from dataclasses import dataclass
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.course.faults import LessonError, blamed_on
from oddsmith.course.goals.findings import DIAGNOSES, ERROR_CAUSES, MET, MISSING
from oddsmith.course.goals.judging import judge, look
from oddsmith.course.goals.own_rows import own_data
from oddsmith.course.grading import Verdict
from oddsmith.course.reports import Report, read_report
from oddsmith.course.scope import Scope
from oddsmith.course.task_content import Task
from oddsmith.course.task_replies import Findings, verdict
from oddsmith.datasets import Model

UNWORKABLE = "What your code produced could not be checked. Keep to what the task asks for."
UNSETTLED = (
    "On the rows that you drew, the model does not settle on one answer, so there is nothing to "
    "check yours against. That is bad luck and no mistake. Try another seed."
)


@dataclass(frozen=True, eq=False)
class PosedTask:
    """`blanks` and `solution` are R, and the other texts Markdown.

    A verdict is made of our words and the author's. It never quotes the report.
    """

    task: Task
    scope: Scope
    basis: str
    ask: str
    hint: str
    explain: str
    blanks: str
    solution: str

    def grade(self, report_json: object) -> Verdict:
        try:
            report = read_report(report_json)
        except InputError as error:
            return Verdict("unreadable", str(error))
        try:
            findings, drawing = self._findings(report)
        except LessonError:
            # The lesson was worked out when it loaded, so the cause is in what the code produced.
            if not report.failed and not self._lacks_seed(report):
                return Verdict("unreadable", UNSETTLED if self.task.own_rows else UNWORKABLE)
            findings, drawing = [], "no_seed"
        if report.failed:
            cause = next((found for _, found in findings if found in ERROR_CAUSES), "error")
            return Verdict("wrong", f"R stopped with an error. {DIAGNOSES[cause].say}", cause)
        return verdict(report, findings, drawing, self.scope)

    def rehearse(self) -> str:
        """Raises any fault that does not take R to find. Gives all that the author has it say."""
        nothing, task, scope = Report(failed=False), self.task, self.scope
        if task.own_rows:
            self._own_rows(nothing)
        texts = [text for goal in task.goals for text in (goal.what, goal.advice)]
        for goal in task.goals:
            look(nothing, goal, scope)
            for mistake in goal.mistakes.values():
                look(nothing, goal, scope, mistake.settings)
                texts.append(mistake.say)
        for code in (*task.leaves.values(), *(example.code for example in task.examples)):
            code(scope)
        return " ".join(text(scope) for text in texts)

    def _findings(self, report: Report) -> tuple[Findings, str]:
        """What became of each goal, and any mistake in how the code drew at random."""
        task, step = self.task, self.scope.step
        bound, drawing = self._own_rows(report) if task.own_rows else ({}, "")
        scope = Scope(step, self.scope.variant, self.scope.sources, bound) if bound else self.scope
        drawing = drawing or ("no_seed" if self._lacks_seed(report) else "")
        found = [(goal, judge(report, goal, scope, bound)) for goal in task.goals]
        if task.own_rows and not bound and any(g.kind == "model" and f != MET for g, f in found):
            # These are the lesson's rows and not the student's, so a figure matches by chance.
            found = [(g, MISSING if g.kind == "value" and f == MET else f) for g, f in found]
        return found, drawing

    def _lacks_seed(self, report: Report) -> bool:
        return report.unseeded and self.task.seeded

    def _own_rows(self, report: Report) -> tuple[dict[str, Any], str]:
        step, scope = self.scope.step, self.scope
        with blamed_on(self.task.place):
            if not isinstance(model := scope(self.task.own_rows), Model):
                raise InputError("own_rows must name a model.")
            data, mistake = own_data(report, model)
        names = (name for name in step.reach(self.task.uses) if scope(name) is model.data)
        return dict.fromkeys(names, data) if data else {}, mistake


def pose_task(task: Task, scope: Scope) -> PosedTask:
    texts = (task.ask, task.hint, task.explain, task.blanks, task.solution)
    return PosedTask(task, scope, scope.basis(task.uses), *(text(scope) for text in texts))


def mistake_names(task: Task) -> dict[str, str]:
    """For every id that a verdict can carry, a name that can follow a count."""
    own = {name: one.name for goal in task.goals for name, one in goal.mistakes.items()}
    return {name: diagnosis.name for name, diagnosis in DIAGNOSES.items()} | own
