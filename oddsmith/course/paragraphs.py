"""Cuts a step's prose where a screen may end."""

import re
from collections.abc import Iterator

from oddsmith.course.content import Prose
from oddsmith.course.expressions import Template

# What opens and closes a passage that cannot be cut, however many blank lines it has.
_PAIRS = (
    (r"\{%[-+]?\s*(?:if|for|raw)\b", r"\{%[-+]?\s*end(?:if|for|raw)\b"),
    (r"\{\{", r"\}\}"),
    (r"\{%", r"%\}"),
    (r"\{#", r"#\}"),
)
_FENCES = (r"\$\$", r"(?m)^ *```", r"(?m)^ *~~~")


def paragraphs(prose: Prose) -> Iterator[Prose]:
    """Each is a template of its own, so it names only the controls that it reads."""
    source, start = prose.text.source, 0
    # An indented line belongs to the list item above it.
    gaps = [gap.end() for gap in re.finditer(r"\n[ \t]*\n+(?=\S)", source)]
    for end in (*gaps, len(source)):
        passage = source[start:end]
        if passage.strip() and (end == len(source) or _is_whole(passage)):
            yield Prose(Template(passage, prose.text.place.down(source.count("\n", 0, start))))
            start = end


def _is_whole(passage: str) -> bool:
    def count(pattern: str) -> int:
        return len(re.findall(pattern, passage))

    is_closed = all(count(opening) <= count(closing) for opening, closing in _PAIRS)
    return is_closed and all(count(fence) % 2 == 0 for fence in _FENCES)


def is_break(paragraph: Prose) -> bool:
    """A rule across the student's page starts a new screen."""
    return bool(re.fullmatch(r"-{3,}", paragraph.text.source.strip()))


def is_formula(paragraph: Prose) -> bool:
    return paragraph.text.source.lstrip().startswith("$$")
