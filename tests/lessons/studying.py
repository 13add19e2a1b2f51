"""Ways to look at a bundled lesson without a browser."""

import html
import re

from oddsmith.course.blocks import exhibit_parts, listing
from oddsmith.course.content import CodeBlock, Control, ExhibitBlock, Prose, Question
from oddsmith.course.grading import pose
from oddsmith.course.library import LESSONS, load
from oddsmith.course.scope import Scope
from oddsmith.datasets.catalog import served
from oddsmith.display.markup import to_html


def lesson(name):
    found, problems = load(LESSONS / name)
    assert not problems, "\n".join(map(str, problems))
    return found


def scope_of(name, step_id, variant=0, **controls):
    """With every button pressed."""
    step = lesson(name).step(step_id)
    pressed = {b.name: True for b in step.blocks if isinstance(b, Control) and b.kind == "button"}
    return Scope(step, variant, served, pressed | controls)


def listings(scope):
    return [listing(block, scope) for block in scope.step.blocks if isinstance(block, CodeBlock)]


def on_screen(scope):
    """The step's text, worked answers and R output, with single spaces and plain minus signs."""
    texts = [code.r_output for code in listings(scope)]
    for block in scope.step.blocks:
        if isinstance(block, Prose):
            texts.append(block.text(scope))
        elif isinstance(block, ExhibitBlock):
            markup = to_html(exhibit_parts(block, scope))
            texts.append(html.unescape(re.sub(r"<[^>]+>", " ", markup)))
        elif isinstance(block, Question):
            posed = pose(block, scope)
            texts += [posed.ask, posed.answer_text, posed.explain]
    return " ".join(" ".join(texts).split()).replace("−", "-")
