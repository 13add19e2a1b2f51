"""What every kind of poll offers: the form, what is counted, and what is shown."""

import threading
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from oddsmith.course.grading import Verdict
from oddsmith.course.progress import Entry
from oddsmith.course.scope import Scope
from oddsmith.display.rich_text import rich_text
from oddsmith.live.places import is_withheld
from oddsmith.live.plan import Poll, Shown
from oddsmith.live.poll_picture import poll_html
from oddsmith.live.polls import Tally
from oddsmith.live.refusals import closed
from oddsmith.live.room import Room, Votes
from oddsmith.live.summary import Polled, Ran
from oddsmith.live.working import shared

View = dict[str, Any]
UNMARKED = (
    "This lesson's solutions are withheld for now, so the answer is not marked. "
    "Each student who answered has been told how it went."
)


def compared(rounds: tuple[Votes, ...]) -> list[Votes]:
    """The latest round, after the last one before it that anybody answered."""
    return [*[votes for votes in rounds[:-1] if votes][-1:], rounds[-1]]


class Asking(ABC):
    """`form` is all that a phone is sent before the reveal. A ballot is what the room stores."""

    ask: str
    form: View
    ways_to_show: tuple[Shown, ...] = ("answer",)

    def __init__(self, poll: Poll, scope: Scope) -> None:
        self.poll, self.scope = poll, scope
        # Grading can work out more of the scope, which only one thread may do at a time.
        self._grading = threading.Lock()

    @abstractmethod
    async def ballot(self, entry: object) -> str:
        """Refuses only what anyone could tell is no answer, so a refusal gives nothing away."""

    @abstractmethod
    def results(self, rounds: tuple[Votes, ...], marked: bool, withheld: bool) -> View:
        """For everyone, once they are revealed."""

    @abstractmethod
    async def receipt(self, seed: int, ballot: str) -> View:
        """For one student, before that."""

    @abstractmethod
    async def reply(self, seed: int, ballot: str, room: Room) -> View:
        """For one student, once the answer is revealed."""

    async def late_reply(self, entry: object) -> View:
        """For an entry that comes once the answer is revealed, and so is no vote."""
        raise closed()

    @abstractmethod
    def record(self, number: int, votes: Votes) -> Polled | Ran: ...


class Graded(Asking):
    """Has a right answer, and is saved as the student's own work."""

    def __init__(self, poll: Poll, scope: Scope, basis: str, ask: str, explain: str) -> None:
        super().__init__(poll, scope)
        self.ask, self._explain = ask, explain
        self.where: View = {"lesson": poll.lesson, "step": poll.step, "question": poll.block}
        self.where |= {"variant": poll.variant, "basis": basis}
        self.form = {"ask": rich_text(ask), "where": self.where}

    @abstractmethod
    def verdict(self, ballot: str) -> Verdict: ...

    @abstractmethod
    def ballot_in(self, entry: Entry) -> str | None:
        """What a try on the lesson's own page comes to."""

    @abstractmethod
    def _tally(self, votes: Votes) -> Tally: ...

    @abstractmethod
    def _answer(self) -> str: ...

    def results(self, rounds: tuple[Votes, ...], marked: bool, withheld: bool) -> View:
        # While solutions are withheld, nothing that everyone sees may say which answer is right.
        is_open = marked and not withheld
        picture = poll_html(list(map(self._tally, compared(rounds))), is_open)
        why = f"{self._answer()}\n\n{self._explain}" if is_open else UNMARKED
        return {"picture": picture, "why": rich_text(why) if marked else ""}

    async def reply(self, seed: int, ballot: str, room: Room) -> View:
        return await shared(self._reply, ballot, is_withheld(self.poll.lesson))

    def _reply(self, ballot: str, withheld: bool) -> View:
        return self._told(self.verdict(ballot), withheld)

    def _told(self, verdict: Verdict, withheld: bool) -> View:
        if verdict.outcome == "right":
            text = f"**Correct.** {verdict.say} {self._explain * withheld}"
            return {"outcome": "right", "verdict": rich_text(text)}
        return {"outcome": "wrong", "verdict": rich_text(f"**Not this time.** {verdict.say}")}

    def record(self, number: int, votes: Votes) -> Polled:
        counts = self._tally(votes)
        if is_withheld(self.poll.lesson):
            # Anyone can start a class, so its summary must tell no more than its verdicts did.
            counts = replace(counts, groups=tuple(group for group in counts.groups if group.count))
        return Polled(self.scope.step.label, self.ask, number, counts)
