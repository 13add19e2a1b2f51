"""Sentences for the instructor about each judgment that went into reading one file."""

from collections.abc import Iterable, Iterator

from oddsmith.basics.wording import counted, listed, quoted
from oddsmith.course.content import Lesson
from oddsmith.course.headings import Label
from oddsmith.course.scripts import Script
from oddsmith.gradebook.canvas import Sender


def doubts(sender: Sender, script: Script, lesson: Lesson) -> Iterator[str]:
    yield from _about_the_name(sender, script, lesson)
    yield from _about_headings(script)
    yield from _about_attempts(script, {step.number for step in lesson.numbered})
    if script.damaged:
        edited = counted(script.damaged, "answer or check", "answers or checks")
        yield f"{edited} had been edited, and could not be read."


def questions(numbers: Iterable[int], conjunction: str = "and") -> str:
    return listed((f"Q{number}" for number in sorted(numbers)), 20, conjunction)


def _about_the_name(sender: Sender, script: Script, lesson: Lesson) -> Iterator[str]:
    if sender.is_unsure:
        yield (
            f"The numbers in its name can be read in two ways. {sender.canvas_id} was taken for "
            "the Canvas ID, so check whose grade that changes when you import."
        )
    is_comparable = sender.module and not script.lesson and lesson.module.isdigit()
    if is_comparable and int(sender.module) != int(lesson.module):
        yield f"Its name says module {sender.module}, and this lesson is module {lesson.module}."


def _about_headings(script: Script) -> Iterator[str]:
    outline = script.outline
    if not outline.headings:
        yield "It has no heading such as # Q1, so nothing in it counts."
    if outline.prose:
        yield f"Read as a comment, not as a heading: {_lines(outline.prose)}."
    if outline.unsure:
        yield f"Read as a heading, though it may be a comment: {_lines(outline.unsure)}."
    if shared := [heading for heading in outline.headings if len(heading.numbers) > 1]:
        yield f"Read as a heading for each question that it names: {_lines(shared)}."


def _about_attempts(script: Script, asked: set[int]) -> Iterator[str]:
    found = script.attempts
    worded = {number for one in script.outline.headings if one.words for number in one.numbers}
    if extra := found.attempted - asked:
        yield f"The lesson has no {questions(extra, 'or')}, so that earns nothing."
    if by_comment := found.by_comment & asked:
        yield f"Counted, with comments but no code or answer: {questions(by_comment)}."
    if filler := found.filler & asked:
        yield (
            "Not counted, with only a closing remark or a comment that stands under most "
            f"headings: {questions(filler)}."
        )
    if bare := (worded & asked) - found.attempted - found.filler:
        yield f"Not counted, with words in the heading but nothing under it: {questions(bare)}."


def _lines(labels: Iterable[Label]) -> str:
    return listed((f"{quoted(label.text)} (line {label.index + 1})" for label in labels), 20)
