"""The three things in a lesson that are worked out: expressions, templates and settings."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Protocol

from jinja2 import TemplateSyntaxError, Undefined, nodes

from oddsmith.course.allowance import check_length, check_size, fresh_allowance
from oddsmith.course.faults import LessonError, Place, blamed_on
from oddsmith.course.sandbox import ENVIRONMENTS, Medium, with_counted_loops

Lookup = Callable[[str], Any]


class Computed(Protocol):
    """`uses` gives each name that it needs, and where."""

    place: Place
    uses: dict[str, Place]

    def __call__(self, lookup: Lookup) -> Any: ...


def _names_used(source: str, place: Place) -> dict[str, Place]:
    environment = ENVIRONMENTS["text"]
    try:
        tree = environment.parse(source)
    except TemplateSyntaxError as error:
        reason = f"This expression is broken: {str(error.message).rstrip('.')}."
        raise LessonError(place.down(error.lineno - 1), reason) from None
    for tag in tree.find_all(nodes.Stmt):
        if not isinstance(tag, nodes.Output | nodes.If | nodes.For) or getattr(
            tag, "recursive", False
        ):
            raise LessonError(place.down(tag.lineno - 1), "Lessons can use only if and for tags.")
    for used in tree.find_all(nodes.Filter):
        if used.name not in environment.filters:
            raise LessonError(
                place.down(used.lineno - 1), f"There is no filter called {used.name}."
            )
    names = list(tree.find_all(nodes.Name))
    local = {"loop"} | {name.name for name in names if name.ctx != "load"}
    return {n.name: place.down(n.lineno - 1) for n in reversed(names) if n.name not in local}


class Expression:
    def __init__(self, source: str, place: Place) -> None:
        self.source, self.place = source, place
        self.uses = _names_used("{{ " + source + " }}", place)

    @cached_property
    def _compiled(self) -> Callable[..., Any]:
        return ENVIRONMENTS["text"].compile_expression(self.source, undefined_to_none=False)

    def __call__(self, lookup: Lookup) -> Any:
        with blamed_on(self.place), fresh_allowance():
            value = self._compiled({name: lookup(name) for name in self.uses})
            return str(value) if isinstance(value, Undefined) else check_size(value)


class Template:
    """Text with {{ expressions }} in it, each written safely for the medium."""

    def __init__(self, source: str, place: Place, medium: Medium = "markdown") -> None:
        self.source, self.place, self.medium = source, place, medium
        self.is_plain = not re.search(r"\{[{%#]", source)
        self.uses = {} if self.is_plain else _names_used(source, place)

    @cached_property
    def _compiled(self) -> Any:
        environment = ENVIRONMENTS[self.medium]
        return environment.from_string(with_counted_loops(environment.parse(self.source)))

    def __call__(self, lookup: Lookup) -> str:
        if self.is_plain:
            return self.source.strip()
        with blamed_on(self.place):
            context = {name: lookup(name) for name in self.uses}
        try:
            with blamed_on(self.place), fresh_allowance():
                return _joined(self._compiled.generate(context)).strip()
        except LessonError as error:
            raise LessonError(self.place.down(_failing_line(error) - 1), error.reason) from error


def _joined(pieces: Iterator[str]) -> str:
    text = ""
    for piece in pieces:
        text += piece
        check_length(len(text))
    return text


def _failing_line(error: LessonError) -> int:
    """Jinja puts the template's own line numbers into the traceback."""
    line, trace = 1, error.__cause__ and error.__cause__.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == "<template>":
            line = trace.tb_lineno
        trace = trace.tb_next
    return line


class Setting:
    """A TOML value. A string that is one whole {{ expression }} gives that expression's value."""

    def __init__(
        self, value: Any, place: Place, place_of: Callable[[str], Place] | None = None
    ) -> None:
        """For a table, `place_of` finds each key's own line."""
        self.place, self.written = place, value
        if place_of:
            self._tree = {key: _compile(item, place_of(key)) for key, item in value.items()}
        else:
            self._tree = _compile(value, place)
        self.uses = {n: at for leaf in _leaves(self._tree) for n, at in leaf.uses.items()}

    def __call__(self, lookup: Lookup) -> Any:
        return _evaluate(self._tree, lookup)


def _compile(value: Any, place: Place) -> Any:
    match value:
        case dict():
            return {key: _compile(item, place) for key, item in value.items()}
        case list():
            return [_compile(item, place) for item in value]
        case str() if whole := re.fullmatch(r"\{\{((?:(?!\{\{).)*)\}\}", value.strip(), re.S):
            return Expression(whole[1], place)
        case str() if re.search(r"\{[{%]", value):
            return Template(value, place, "text")
    return value


def _leaves(tree: Any) -> Iterator[Expression | Template]:
    if isinstance(tree, dict | list):
        for item in tree.values() if isinstance(tree, dict) else tree:
            yield from _leaves(item)
    elif isinstance(tree, Expression | Template):
        yield tree


def _evaluate(tree: Any, lookup: Lookup) -> Any:
    match tree:
        case dict():
            return {key: _evaluate(item, lookup) for key, item in tree.items()}
        case list():
            return [_evaluate(item, lookup) for item in tree]
        case Expression() | Template():
            return tree(lookup)
    return tree
