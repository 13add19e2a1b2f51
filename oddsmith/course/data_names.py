"""Which data a step uses, and whether it is simulated."""

from collections.abc import Iterator

from oddsmith.course.content import Step
from oddsmith.course.expressions import Setting
from oddsmith.course.scope import Scope
from oddsmith.datasets import Dataset


def data_used(step: Step) -> Iterator[tuple[str, str]]:
    """The name of each data set that the step reads from a file, and its key if it is bundled."""
    for name in sorted(step.reach(dict(step.uses()))):
        known = step.definitions[name]
        if known.kind == "data" and isinstance(known.value, Setting):
            written = known.value.written
            if written.get("bundled") or "file" in written:
                yield name, written.get("bundled", "")


def data_names(scope: Scope) -> list[str]:
    used = (scope.sources(key) if key else scope(name) for name, key in data_used(scope.step))
    return [f"{data_kind(data)}: {data.title}" for data in used]


def data_kind(data: Dataset) -> str:
    return "Simulated data" if data.simulated else "Data"
