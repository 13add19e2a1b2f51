"""Finds a question as a student saw it, from the variant and basis stored with the answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from oddsmith.basics.errors import InputError
from oddsmith.course.content import Question, Step
from oddsmith.course.expressions import Setting
from oddsmith.course.grading import Posed, pose
from oddsmith.course.lesson_data import Sources
from oddsmith.course.scope import Scope, variant_count
from oddsmith.datasets.catalog import bundled, served


def bundled_keys(step: Step, question: Question) -> list[str]:
    """The bundled data sets that a question rests on."""
    used = (step.definitions[name] for name in step.reach(question.uses))
    settings = (d.value for d in used if d.kind == "data" and isinstance(d.value, Setting))
    return sorted({key for setting in settings if (key := setting.written.get("bundled"))})


class Asked:
    """Poses each question once for each variant and data, however many students answered it.

    It tries the served data, the stand-ins and `uploads`. Since it holds on to those uploads,
    one is never shared between visitors.
    """

    def __init__(self, *uploads: Sources) -> None:
        self._sources: Sequence[Sources] = (served, bundled, *uploads)
        self._scopes: dict[tuple[Question, int], dict[str, Scope]] = {}
        self._posed: dict[tuple[Question, int, str], Posed | None] = {}

    def find(self, step: Step, question: Question, variant: int, basis: str) -> Posed | None:
        key = question, variant, basis
        if key not in self._posed:
            if (question, variant) not in self._scopes:
                self._scopes[question, variant] = dict(self._bases(step, question, variant))
            self._posed[key] = None
            if scope := self._scopes[question, variant].get(basis):
                with suppress(InputError):
                    self._posed[key] = pose(question, scope)
        return self._posed[key]

    def _bases(self, step: Step, question: Question, variant: int) -> Iterator[tuple[str, Scope]]:
        if variant >= variant_count(step):
            return
        keys = bundled_keys(step, question)
        # A student may have had the original of one file and the stand-in of another.
        choices = [dict.fromkeys(source(key) for source in self._sources) for key in keys]
        for chosen in product(*choices):
            scope = Scope(step, variant, dict(zip(keys, chosen, strict=True)).__getitem__)
            with suppress(InputError):
                yield scope.basis(question.uses), scope
