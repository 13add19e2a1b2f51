"""The value of every name in one variant of a step, worked out when it is first needed."""

import hashlib
import json
import math
import random
from collections.abc import Mapping
from functools import partial
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.course.content import Definition, Step
from oddsmith.course.draws import DRAWS
from oddsmith.course.faults import LessonError, Place, blamed_on
from oddsmith.course.lesson_data import Sources, make_dataset
from oddsmith.datasets import Dataset, Model
from oddsmith.datasets.catalog import served
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.registry import FUNCTIONS


def variant_count(step: Step) -> int:
    """The number of combinations of the step's `vary` values."""
    varied = (known for known in step.definitions.values() if known.kind == "vary")
    return math.prod(len(known.value(FUNCTIONS.get)) for known in varied)


def starting_value(settings: Mapping[str, Any]) -> Any:
    """Where a control, or a threshold panel, stands before the student touches it."""
    if "models" in settings:
        return settings.get("threshold", 0.5)
    return settings.get("value", settings["options"][0] if "options" in settings else False)


class Scope:
    """`bound` gives names their values directly: controls, or a student's own model."""

    def __init__(
        self,
        step: Step,
        variant: int = 0,
        sources: Sources = served,
        bound: Mapping[str, Any] | None = None,
    ) -> None:
        self.step, self.variant, self.sources = step, variant, sources
        self._bound = dict(bound or {})
        self._values = dict(self._bound)
        self._working: list[str] = []

    def __call__(self, name: str) -> Any:
        if name in self._values:
            return self._values[name]
        if name not in self.step.definitions:
            return FUNCTIONS[name]
        definition = self.step.definitions[name]
        if name in self._working:
            raise LessonError(definition.place, f"{name} is defined in terms of itself.")
        self._working.append(name)
        try:
            with blamed_on(definition.place):
                value = self._values[name] = self._evaluate(name, definition)
        finally:
            self._working.pop()
        return value

    def bind(self, name: str, value: Any) -> None:
        """Sets a control, and forgets whatever was worked out from its earlier value."""
        if name in self._values and self._values[name] != value:
            self._values = dict(self._bound)
        self._bound[name] = self._values[name] = value

    def _evaluate(self, name: str, definition: Definition) -> Any:
        match definition.kind:
            case "vary":
                return self._varied(name)
            case "draw":
                generator = random.Random(f"{self.step.id}/{self.variant}/{name}")
                return definition.value(
                    lambda used: partial(DRAWS[used], generator) if used in DRAWS else self(used)
                )
            case "data":
                settings = definition.value(self)
                return make_dataset(settings, definition.place, self.sources, self).named(name)
            case "model":
                choices = definition.value(self)
                data, kind = choices.pop("data"), choices.pop("kind")
                choices.pop("in_r", None)
                if not isinstance(data, Dataset):
                    raise InputError(f"The data of {name} is not a data set.")
                return data.model(ModelSpec.build(**choices), kind, name)
            case "control":
                return starting_value(definition.value(self))
        return definition.value(self)

    def _varied(self, wanted: str) -> Any:
        """The variant counts through the combinations, the first name changing fastest."""
        remaining = self.variant
        for name, definition in self.step.definitions.items():
            if definition.kind == "vary":
                values = definition.value(self)
                remaining, position = divmod(remaining, len(values))
                if name == wanted:
                    return values[position]
        raise KeyError(wanted)

    def basis(self, uses: Mapping[str, Place]) -> str:
        """A short digest of the data and the numbers that these names rest on.

        It is stored with an answer, so that the answer is only ever graded against what was asked.
        """
        facts: dict[str, Any] = {}
        for name in self.step.reach(uses):
            if name in self._bound or self.step.definitions[name].kind in ("vary", "draw", "data"):
                facts[name] = self(name)
        text = json.dumps(facts, sort_keys=True, default=_identity)
        return hashlib.sha256(text.encode()).hexdigest()[:10]


def _identity(value: object) -> object:
    if isinstance(value, Model):
        return [value.data.fingerprint, value.spec.choices()]
    return value.fingerprint if isinstance(value, Dataset) else str(value)
