"""A choice or a number, as a poll."""

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_ENTRY_LENGTH
from oddsmith.course.content import Question
from oddsmith.course.grading import Verdict, pose
from oddsmith.course.progress import Entry
from oddsmith.course.scope import Scope
from oddsmith.course.typed_numbers import readings
from oddsmith.display.rich_text import rich_line, rich_text
from oddsmith.live.asking.kinds import Graded, View
from oddsmith.live.plan import Poll
from oddsmith.live.polls import Tally, tally
from oddsmith.live.refusals import unreadable
from oddsmith.live.room import Votes


class AskedQuestion(Graded):
    ways_to_show = "votes", "answer"

    def __init__(self, poll: Poll, scope: Scope, question: Question) -> None:
        self.posed = posed = pose(question, scope)
        ask = f"**Guess first.** {posed.ask}" if question.guess else posed.ask
        super().__init__(poll, scope, posed.basis, ask, posed.explain)
        self.form |= {
            "kind": "choice" if posed.options else "control" if question.control else "number",
            "options": [[name, rich_line(text)] for name, text in posed.options.items()],
            "control": question.control,
            "longest": MAX_ENTRY_LENGTH,
            "hint": rich_text(posed.hint),
        }

    def _is_answer(self, entry: str) -> bool:
        options = self.posed.options
        return entry in options if options else bool(readings(entry))

    async def ballot(self, entry: object) -> str:
        if not isinstance(entry, str):
            raise unreadable()
        if not self._is_answer(entry):
            # An entry with no reading is refused before the scope is touched.
            raise InputError(self.posed.grade("").say)
        return entry

    def ballot_in(self, entry: Entry) -> str | None:
        is_ours = entry.kind == "answer" and self._is_answer(entry.text)
        return entry.text if is_ours and self.verdict(entry.text).outcome != "unreadable" else None

    def verdict(self, ballot: str) -> Verdict:
        with self._grading:
            return self.posed.grade(ballot)

    async def receipt(self, seed: int, ballot: str) -> View:
        return {"entry": ballot}

    def _tally(self, votes: Votes) -> Tally:
        with self._grading:
            return tally(self.posed, (ballot for _, ballot in votes))

    def _answer(self) -> str:
        return f"**Answer:** {self.posed.answer_text}"
