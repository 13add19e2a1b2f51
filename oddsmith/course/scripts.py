"""Reads a handed-in R script, whether Oddsmith wrote it or the student typed it.

Students keep these files, so whatever is written under a format number must always be readable.
"""

import json
import re
from dataclasses import dataclass
from urllib.parse import unquote

from oddsmith.basics.errors import InputError
from oddsmith.course.attempts import COMMENT_MARK, Attempts, Block, attempts
from oddsmith.course.headings import Outline, is_label, outline

FORMAT = 1
FIRST_LINE = "rm(list = ls())"

# Characters that some editor takes for the end of a line, or that are not text at all.
UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_LINE_END = re.compile(r"\r\n?|\n")
_OUR_LINE = re.compile(r"\s*#: (?:Oddsmith hand-in|Name:|Asked:|Try \d)")
_STAMP = re.compile(r"\s*#: Oddsmith hand-in, format (\d{1,9}), lesson (\S+)")
_TRY = re.compile(
    r'\s*#: Try \d+: ("(?:[^"\\]|\\.)*+").*'
    r" \[step=(\S*) question=(\S*) variant=(\d{1,9}) basis=(\S*)\]\s*$"
)


@dataclass(frozen=True)
class Try:
    step: str
    question: str
    variant: int
    basis: str
    entry: str


@dataclass(frozen=True)
class Script:
    """`lesson` is empty if the script names none. `damaged` counts tries that could not be read."""

    lesson: str
    outline: Outline
    attempts: Attempts
    tries: tuple[Try, ...]
    damaged: int

    @property
    def attempted(self) -> frozenset[int]:
        return self.attempts.attempted


def read_script(text: str) -> Script:
    lines = _LINE_END.split(text)
    found = outline(lines)
    headings = {heading.index: heading.numbers for heading in found.headings}
    blocks = {numbers: Block(numbers) for numbers in headings.values()}
    lesson, block, damaged, tries = "", None, 0, []
    for index, line in enumerate(lines):
        if index in headings:
            block = blocks[headings[index]]
        elif not _OUR_LINE.match(line):
            if block:
                block.lines.append(line)
        elif stamp := _STAMP.match(line):
            if int(stamp[1]) > FORMAT:
                raise InputError("A newer Oddsmith made it, and this one cannot read it.")
            lesson = lesson or stamp[2]
        elif block and line.lstrip().startswith("#: Try"):
            block.has_answer = True
            if one := _read_try(line):
                tries.append(one)
            else:
                damaged += 1
    return Script(lesson, found, attempts(list(blocks.values())), tuple(tries), damaged)


def code_lines(number: int, code: str) -> list[str]:
    """A student's code as it stands under Q`number`, where none of it can pass for our lines."""
    lines = [UNPRINTABLE.sub(" ", line) for line in _LINE_END.split(code.strip())]
    # Students who follow the handout start their code with the heading that we have just written.
    if lines[0].replace(" ", "").upper() in ("", f"#Q{number}"):
        del lines[0]
    # These lines are comments already, so the mark changes nothing that R does.
    return [
        COMMENT_MARK + line.lstrip() if is_label(line) or _OUR_LINE.match(line) else line
        for line in lines
    ]


def _read_try(line: str) -> Try | None:
    if not (parts := _TRY.match(line)):
        return None
    try:
        entry = json.loads(parts[1])
    except ValueError:
        return None
    return Try(unquote(parts[2]), unquote(parts[3]), int(parts[4]), unquote(parts[5]), entry)
