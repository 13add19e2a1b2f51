"""What a phone needs to start the R editor on a task, from the student's own earlier code."""

from oddsmith.basics.limits import MAX_TEXT_LENGTH
from oddsmith.course.progress import Progress
from oddsmith.course.r_session import session
from oddsmith.datasets.catalog import served
from oddsmith.live.asking.kinds import View
from oddsmith.live.places import find_lesson, find_step, is_withheld
from oddsmith.live.plan import Place
from oddsmith.ui.r.serving import modules_address
from oddsmith.ui.r.sessions import session_json
from oddsmith.ui.store.replica import WORK


def editor_data(place: Place, progress: Progress) -> View:
    lesson, step = find_lesson(place.lesson), find_step(place.lesson, place.step)
    start = session(lesson, step, progress, served, is_withheld(lesson.id))
    where = {"kind": "code", "lesson": lesson.id, "step": step.id}
    return {
        "modules": modules_address(),
        "session": session_json(start.files, start.setup, start.earlier),
        "note": start.note,
        "longest": MAX_TEXT_LENGTH,
        "prefix": WORK,
        "where": where,
        "text": progress.text(**where),
        "versions": progress.versions(**where),
    }
