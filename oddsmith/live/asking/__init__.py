"""Any question, task or experiment of a lesson can be put to a room."""

from collections.abc import Sequence
from contextlib import suppress

from oddsmith.basics.errors import InputError
from oddsmith.course.content import ExperimentBlock, Question, Task
from oddsmith.live.asking.experiment import AskedExperiment
from oddsmith.live.asking.kinds import Asking
from oddsmith.live.asking.question import AskedQuestion
from oddsmith.live.asking.task import AskedTask
from oddsmith.live.places import scope_at
from oddsmith.live.plan import Place, Poll
from oddsmith.live.room import Votes
from oddsmith.live.summary import summary_csv


def asking(poll: Poll) -> Asking:
    scope = scope_at(Place(poll.lesson, poll.step, poll.variant))
    match next((b for b in scope.step.blocks if getattr(b, "id", None) == poll.block), None):
        case Question() as question:
            return AskedQuestion(poll, scope, question)
        case Task() as task:
            return AskedTask(poll, scope, task)
        case ExperimentBlock() as block:
            return AskedExperiment(poll, scope, block)
    raise InputError("The lesson no longer has that question.")


def summary(polls: Sequence[tuple[Poll, tuple[Votes, ...]]]) -> bytes:
    records = []
    for poll, rounds in polls:
        # A lesson can change in a restart, and the rest of the summary is still worth having.
        with suppress(InputError):
            asked = asking(poll)
            records += [asked.record(number, votes) for number, votes in enumerate(rounds, 1)]
    return summary_csv(records)
