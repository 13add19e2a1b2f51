"""One student's work on a step, as the instructor reads it."""

from collections.abc import Iterator

from oddsmith.basics.wording import quoted
from oddsmith.course.asked import Asked
from oddsmith.course.attempts import has_code
from oddsmith.course.content import Step
from oddsmith.course.scripts import Script
from oddsmith.display.plain_text import plain_text


def answers(script: Script, step: Step, asked: Asked) -> Iterator[tuple[str, str]]:
    """Each question that was answered, and its tries in order, regraded. Both are plain text."""
    for question in step.questions:
        said: dict[str, list[str]] = {}
        for one in script.tries:
            if (one.step, one.question) != (step.id, question.id):
                continue
            if posed := asked.find(step, question, one.variant, one.basis):
                given = posed.options.get(one.entry)
                entry = f"“{plain_text(given)}”" if given else quoted(one.entry)
                verdict = "right" if posed.grade(one.entry).outcome == "right" else "wrong"
                said.setdefault(plain_text(posed.ask), []).append(f"{entry} ({verdict})")
            else:
                unknown = "Asked on other data, so it cannot be regraded."
                said.setdefault(unknown, []).append(quoted(one.entry))
        yield from ((ask, ", then ".join(tries)) for ask, tries in said.items())


def about_the_code(script: Script, step: Step) -> str:
    made = script.checks.get(step.id, ())
    if not has_code(script.code(step).splitlines()):
        return "No R code." * bool(step.task)
    if check := script.check(step):
        told = f" They were told: {plain_text(check.say)}" * bool(check.say and not check.right)
        return f"Their browser's check: {'passed' if check.right else 'not passed'}.{told}"
    if made:
        was = "passed" if made[-1].right else "did not pass"
        return f"This code was not checked. An earlier version {was}."
    return "This code was not checked." * bool(step.task)
