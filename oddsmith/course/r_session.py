"""What R holds when a step opens: the data, and the objects from earlier steps.

Those come from the student's own earlier code. What it did not make, a task's `leaves` supply. They
are part of a solution, so while solutions are withheld only a column is supplied, as bare values.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from oddsmith.basics.escaping import markdown_text
from oddsmith.course.content import Lesson, Step
from oddsmith.course.lesson_data import Sources
from oddsmith.course.progress import Progress
from oddsmith.course.r_data import DataFile as DataFile
from oddsmith.course.r_data import data_files as data_files
from oddsmith.course.r_data import r_tables
from oddsmith.course.r_data import setup_lines as setup_lines
from oddsmith.course.r_skimming import CLEARS, assigns, bare, names
from oddsmith.course.scope import Scope
from oddsmith.tables.quoting import r_string


@dataclass(frozen=True)
class Session:
    """`earlier` is code to run after `setup`, a piece at a time, passing over any errors.

    `note` is Markdown, about an object that the task expects and that cannot be supplied.
    """

    files: tuple[DataFile, ...]
    setup: str
    earlier: tuple[str, ...]
    note: str = ""


@dataclass(frozen=True, eq=False)
class _Supply:
    """`name` is an object or a `table$column`. The set-up's own tables have no `step`."""

    name: str
    code: str
    step: Step | None = None

    @property
    def word(self) -> str:
        return self.name.rpartition("$")[2]

    def line(self, code: str = "") -> str:
        table, _, column = self.name.rpartition("$")
        if not self.step:
            return f"if (!is.data.frame(get0({r_string(column)}))) {{\n{self.code}\n}}"
        test = f"{r_string(column)} %in% names({table})" if table else f"exists({r_string(column)})"
        return f"if (!{test}) {self.name} <- {code or self.code}"


def session(
    lesson: Lesson, step: Step, progress: Progress, sources: Sources, withheld: bool
) -> Session:
    files, earlier = data_files(lesson, sources), []
    written = _Written(lesson, progress, sources)
    for turn in lesson.steps[: lesson.steps.index(step) + 1]:
        # What this step's own code will use is not known yet, so it gets everything.
        for supply in written.on_offer(turn) if turn is step else written.needed(turn):
            if not (withheld and supply.step):
                earlier.append(supply.line())
            elif file := _values_file(supply, sources):
                files.append(file)
                earlier.append(supply.line(f"read.csv({r_string(file.name)})[[1]]"))
        if turn is not step and written.code[turn].strip():
            earlier.append(written.code[turn])
    note = _note(step, written, sources) if withheld else ""
    named = {file.name: file for file in files}
    return Session(
        tuple(named.values()), "\n".join(setup_lines(lesson, sources)), (*earlier,), note
    )


def supplied_lines(
    lesson: Lesson, step: Step, progress: Progress, sources: Sources, withheld: bool
) -> list[str]:
    """What a hand-in needs before this step's code, so that it runs as it did in the editor."""
    lines = []
    for supply in _Written(lesson, progress, sources).needed(step):
        if withheld and supply.step:
            lines.append(
                f"# The code below needs {supply.name}, which {_label(supply.step)} asks for. "
                "It cannot run until that is made."
            )
        else:
            lines += supply.line().split("\n")
    return lines


class _Written:
    """A student's code on every step, and what it seems to use and to make."""

    def __init__(self, lesson: Lesson, progress: Progress, sources: Sources) -> None:
        self._lesson, self._sources = lesson, sources
        self.code = {step: progress.text("code", lesson.id, step.id) for step in lesson.steps}
        self._skimmed = {step: bare(code) for step, code in self.code.items()}

    def _before(self, step: Step) -> Sequence[Step]:
        return self._lesson.steps[: self._lesson.steps.index(step)]

    def _bare(self, steps: Sequence[Step]) -> str:
        return "\n".join(self._skimmed[step] for step in steps)

    def on_offer(self, step: Step) -> Iterator[_Supply]:
        if CLEARS.search(self._bare(self._before(step))):
            yield from (_Supply(t.name, t.code) for t in r_tables(self._lesson, self._sources))
        for earlier in self._before(step):
            for name, code in (earlier.task.leaves if earlier.task else {}).items():
                yield _Supply(name, code(Scope(earlier, 0, self._sources)), earlier)

    def lacking(self, step: Step, text: str) -> list[_Supply]:
        """What `text` names and the student has not made, with whatever that is made from."""
        code, found = self._bare([*self._before(step), step]), []
        since_clearing = CLEARS.split(code)[-1]
        for supply in reversed(list(self.on_offer(step))):
            if names(text, supply.word) and not assigns(since_clearing, supply.name):
                found.append(supply)
                text += f"\n{supply.name} {bare(supply.code)}"
        return found[::-1]

    def needed(self, step: Step) -> list[_Supply]:
        return self.lacking(step, self._bare([step])) if self.code[step] else []


def _values_file(supply: _Supply, sources: Sources) -> DataFile | None:
    """The column that the task checks for, if that is what is supplied."""
    step = supply.step
    for goal in step.task.goals if step and step.task and "$" in supply.name else ():
        if step and goal.kind == "column":
            settings = goal.settings(Scope(step, 0, sources))
            if settings["column"] == supply.word:
                return DataFile(f"supplied_{supply.word}.csv", settings["data"], column=supply.word)
    return None


def _note(step: Step, written: _Written, sources: Sources) -> str:
    if not step.task:
        return ""
    named = " ".join(re.findall("`([^`]*)`", step.task.ask.source))
    absent = [
        f"`{supply.name}` from {markdown_text(_label(supply.step))}"
        for supply in written.lacking(step, named)
        if supply.step and not _values_file(supply, sources)
    ]
    advice = "If you chose another name, use that. Otherwise go back, or make it here."
    return f"Your code has not made {' or '.join(absent)}. {advice}" if absent else ""


def _label(step: Step) -> str:
    return f"Q{step.number}" if step.number else f"“{' '.join(step.title.split())}”"
