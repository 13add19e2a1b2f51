"""Ways to make hand-ins and grade them."""

import io
import zipfile
from pathlib import Path

from oddsmith.course.grading import pose
from oddsmith.course.hand_in import write_hand_in
from oddsmith.course.progress import Entry, Progress
from oddsmith.course.scope import Scope
from oddsmith.datasets.catalog import catalog, served, uploaded_original
from oddsmith.gradebook.marks import LATE_PENALTY, mark_class
from oddsmith.gradebook.submissions import open_files
from oddsmith.tables import read_file
from tests.lessons.studying import lesson

LESSON = lesson("pre-class")
SAMPLE = Path(__file__).parent / "hand_ins" / "sample_student_03.txt"


def answered(step_id, text, question_id="answer", variant=0, sources=served):
    step = LESSON.step(step_id)
    question = next(question for question in step.questions if question.id == question_id)
    basis = pose(question, Scope(step, variant, sources)).basis
    where = {"lesson": LESSON.id, "step": step_id, "question": question_id}
    return Entry.new("answer", text, variant=variant, basis=basis, **where)


def doubled_rats():
    """A file with each of the stand-in's rows twice, and the data of a student who uploaded it."""
    header, *lines = catalog()["rats"].path.read_bytes().splitlines()
    raw = b"\n".join([header, *lines, *lines])
    original = uploaded_original("rats", read_file(raw, "doubled.csv"))
    return raw, lambda key: original if key == "rats" else served(key)


def written(step_id, text, kind="code"):
    return Entry.new(kind, text, lesson=LESSON.id, step=step_id)


def checked(step_id, check):
    return check.entry(lesson=LESSON.id, step=step_id, question="code")


def hand_in(*entries, name="Sample Student", **how):
    return write_hand_in(LESSON, Progress(entries), name, **how)


def typed(count):
    """A script that attempts the first `count` questions."""
    return "".join(f"# Q{n}\nx <- {n}\n" for n in range(1, count + 1)).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    raw = io.BytesIO()
    with zipfile.ZipFile(raw, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return raw.getvalue()


def marked(files, penalty=LATE_PENALTY, lateness=None, **rules):
    return mark_class(open_files(files.items()), LESSON, penalty, lateness, **rules)
