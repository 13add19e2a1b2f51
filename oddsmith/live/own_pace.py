"""Students at their own pace: what their tries come to, and the instructor's view of them all."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.course.progress import Entry
from oddsmith.course.scope import variant_count
from oddsmith.live.asking import asking
from oddsmith.live.asking.kinds import Graded
from oddsmith.live.places import find_lesson, find_step
from oddsmith.live.plan import Plan, Poll
from oddsmith.live.room import WORK, Room


@lru_cache(512)
def _asked(poll: Poll) -> Graded | None:
    with suppress(InputError):
        if isinstance(asked := asking(poll), Graded):
            return asked
    return None


def _ballots(plan: Plan, entries: Sequence[Entry]) -> Iterator[tuple[Graded, str]]:
    """A try on other data than the room's cannot be judged here, and is passed over."""
    for entry in entries:
        if entry.lesson != plan.lesson or entry.step not in plan.steps:
            continue
        variant = entry.variant % variant_count(find_step(entry.lesson, entry.step))
        asked = _asked(Poll(entry.lesson, entry.step, variant, entry.question))
        if asked and entry.basis == asked.where["basis"] and (ballot := asked.ballot_in(entry)):
            yield asked, ballot


def first_tries(plan: Plan, entries: Sequence[Entry]) -> dict[Poll, str]:
    """These are votes, since no verdict had been seen. Other numbers are other questions."""
    found = reversed(list(_ballots(plan, entries)))
    return {asked.poll: ballot for asked, ballot in found if not asked.poll.variant}


def standing(plan: Plan, latest: Sequence[Entry]) -> dict[str, list[str]]:
    """A student is stuck on a step while a latest try in it is wrong. A guess cannot be."""
    steps = [find_step(plan.lesson, step_id) for step_id in plan.steps]
    guesses = {(step.id, q.id) for step in steps for q in step.questions if q.guess}
    settled = {}
    for asked, ballot in _ballots(plan, latest):
        key = asked.poll.step, asked.poll.block
        settled[key] = key in guesses or asked.verdict(ballot).outcome == "right"
    found: dict[str, list[str]] = {"stuck": [], "done": []}
    for step in steps:
        ids = [question.id for question in step.questions] + [task.id for task in step.tasks]
        each = [settled.get((step.id, block_id)) for block_id in ids]
        if False in each:
            found["stuck"].append(step.id)
        elif each and all(each):
            found["done"].append(step.id)
    return found


def board(room: Room) -> list[dict[str, Any]]:
    plan, reported = room.plan, room.group(WORK)
    every = (reported[voter] for voter in room.present if voter in reported)
    works = [work for work in every if work["lesson"] == plan.lesson]
    return [
        {
            "label": step.label,
            "here": sum(work["step"] == step.id for work in works),
            "stuck": sum(step.id in work["stuck"] for work in works),
            "done": sum(step.id in work["done"] for work in works),
        }
        for step in find_lesson(plan.lesson).steps
        if step.id in plan.steps
    ]
