"""Reads a handed-in R script, whether Oddsmith wrote it or the student typed it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_NAME_LENGTH
from oddsmith.course import hand_in_lines as ours
from oddsmith.course.attempts import COMMENT_MARK, Attempts, Block, attempts
from oddsmith.course.code_checks import Check, latest_about
from oddsmith.course.content import Step
from oddsmith.course.hand_in_lines import OUR_LINE, UNPRINTABLE, Try, one_line
from oddsmith.course.headings import Outline, is_label, outline

# The question numbers in a heading, or the id of an un-numbered step.
Heading = tuple[int, ...] | str

_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class Script:
    """`lesson` and `name` are empty if the script gives none.

    `written` has the student's own lines, and `checks` are by step id. `damaged` counts the tries
    and checks that could not be read.
    """

    text: str
    lesson: str
    name: str
    outline: Outline
    attempts: Attempts
    written: Mapping[Heading, str]
    tries: tuple[Try, ...]
    checks: Mapping[str, Sequence[Check]]
    damaged: int

    @property
    def attempted(self) -> frozenset[int]:
        return self.attempts.attempted

    def code(self, step: Step) -> str:
        if not step.number:
            return self.written.get(step.id, "")
        under = (h for h in self.written if isinstance(h, tuple) and step.number in h)
        return "\n".join(filter(None, map(self.written.get, under)))

    def check(self, step: Step) -> Check | None:
        """What the student's browser said of the code as it was handed in."""
        made = self.checks.get(step.id)
        return latest_about(self.code(step), made) if made else None


@dataclass
class _Reader:
    """Takes the lines in turn. `block` is where the student's own lines now go."""

    numbered: dict[tuple[int, ...], Block] = field(default_factory=dict)
    unnumbered: dict[str, Block] = field(default_factory=dict)
    block: Block | None = None
    is_set_up: bool = False
    lesson: str = ""
    name: str = ""
    tries: list[Try] = field(default_factory=list)
    checks: dict[str, list[Check]] = field(default_factory=lambda: defaultdict(list))
    damaged: int = 0

    def heading(self, numbers: tuple[int, ...]) -> None:
        self.block, self.is_set_up = self.numbered.setdefault(numbers, Block(numbers)), False

    def line(self, line: str) -> None:
        if OUR_LINE.match(line):
            self._our_line(line.strip())
        elif self.block and not self.is_set_up:
            self.block.lines.append(line)

    def _our_line(self, line: str) -> None:
        self.is_set_up = line.startswith(ours.SET_UP)
        if stamp := ours.STAMP.match(line):
            if int(stamp[1]) > ours.FORMAT:
                raise InputError("A newer Oddsmith made it, and this one cannot read it.")
            self.lesson = self.lesson or stamp[2]
        elif name := ours.NAME.match(line):
            self.name = self.name or one_line(name[1])[: 2 * MAX_NAME_LENGTH + 1]
        elif step := ours.read_unnumbered_heading(line):
            self.block = self.unnumbered.setdefault(step, Block(()))
        elif self.block and line.startswith("#: Try"):
            self.block.has_answer = True
            if one := ours.read_try(line):
                self.tries.append(one)
            self.damaged += not one
        elif line.startswith("#: Check"):
            if found := ours.read_check(line):
                self.checks[found[0]].append(found[1])
            self.damaged += not found

    def written(self) -> dict[Heading, str]:
        blocks: list[tuple[Heading, Block]] = [*self.numbered.items(), *self.unnumbered.items()]
        return {heading: "\n".join(block.lines).strip("\n") for heading, block in blocks}


def read_script(text: str) -> Script:
    lines, read = _LINE_END.split(text), _Reader()
    found = outline(lines)
    headings = {heading.index: heading.numbers for heading in found.headings}
    for index, line in enumerate(lines):
        if index in headings:
            read.heading(headings[index])
        else:
            read.line(line)
    tried = attempts(list(read.numbered.values()))
    work = read.written(), tuple(read.tries), dict(read.checks)
    return Script(text, read.lesson, read.name, found, tried, *work, read.damaged)


def code_lines(number: int, code: str) -> list[str]:
    """A student's code as it stands under Q`number`, where none of it can pass for our lines."""
    lines = [UNPRINTABLE.sub(" ", line) for line in _LINE_END.split(code.strip())]
    # Students who follow the handout start their code with the heading that we have just written.
    if lines[0].replace(" ", "").upper() in ("", f"#Q{number}"):
        del lines[0]
    # These lines are comments already, so the mark changes nothing that R does.
    return [
        COMMENT_MARK + line.lstrip() if is_label(line) or OUR_LINE.match(line) else line
        for line in lines
    ]
