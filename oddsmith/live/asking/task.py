"""A coding task, as a poll."""

import orjson

from oddsmith.basics.errors import InputError
from oddsmith.course.code_checks import Check
from oddsmith.course.content import Task
from oddsmith.course.goals.findings import DIAGNOSES
from oddsmith.course.grading import Verdict
from oddsmith.course.progress import Entry
from oddsmith.course.scope import Scope
from oddsmith.course.tasks import mistake_names, pose_task
from oddsmith.display.rich_text import rich_text
from oddsmith.live.asking.kinds import Graded, View
from oddsmith.live.places import is_withheld
from oddsmith.live.plan import Poll, frozen
from oddsmith.live.polls import Tally, tally_checks
from oddsmith.live.refusals import unreadable
from oddsmith.live.room import Votes
from oddsmith.live.working import own


class AskedTask(Graded):
    """A ballot is a check without its reply, so neither the code nor its output is kept."""

    def __init__(self, poll: Poll, scope: Scope, task: Task) -> None:
        self.posed = posed = pose_task(task, scope)
        super().__init__(poll, scope, posed.basis, posed.ask, posed.explain)
        self.form |= {"kind": "task", "hint": rich_text(posed.hint)}
        self._names = mistake_names(task)

    def _ballot(self, check: Check) -> str:
        # Any other id would be a student's own text.
        mistake = check.mistake if check.mistake in self._names else ""
        return frozen([check.digest[:10], check.right, mistake])

    def _checked(self, entry: object) -> Check:
        match entry:
            case {"code": str(code), "report": report}:
                with self._grading:
                    verdict = self.posed.grade(report)
                if verdict.outcome == "unreadable":
                    raise InputError(verdict.say)
                return Check.of(code, verdict.outcome == "right", verdict.mistake, verdict.say)
        raise unreadable()

    async def ballot(self, entry: object) -> str:
        return self._ballot(await own(self._checked, entry))

    async def late_reply(self, entry: object) -> View:
        """She can still mend her code, which goes in her hand-in."""
        return self._about(await own(self._checked, entry), is_withheld(self.poll.lesson))

    def ballot_in(self, entry: Entry) -> str | None:
        check = Check.in_entry(entry) if entry.kind == "check" else None
        return self._ballot(check) if check else None

    def verdict(self, ballot: str) -> Verdict:
        _, is_right, mistake = orjson.loads(ballot)
        with self._grading:
            return Verdict("right" if is_right else "wrong", self._said(mistake), mistake)

    def _said(self, mistake: str) -> str:
        for goal in self.posed.task.goals:
            if mistake in goal.mistakes:
                return goal.mistakes[mistake].say(self.scope)
        return DIAGNOSES[mistake].say if mistake in DIAGNOSES else ""

    async def receipt(self, seed: int, ballot: str) -> View:
        return {}

    def _reply(self, ballot: str, withheld: bool) -> View:
        digest, is_right, mistake = orjson.loads(ballot)
        return self._about(Check(digest, is_right, mistake, self.verdict(ballot).say), withheld)

    def _about(self, check: Check, withheld: bool) -> View:
        verdict = Verdict("right" if check.right else "wrong", check.say, check.mistake)
        return self._told(verdict, withheld) | {"check": check.entry(**self.where).to_json()}

    def _tally(self, votes: Votes) -> Tally:
        return tally_checks((self.verdict(ballot) for _, ballot in votes), self._names)

    def _answer(self) -> str:
        return f"```r\n{self.posed.solution.strip()}\n```"
