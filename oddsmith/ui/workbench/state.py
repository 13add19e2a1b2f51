"""What the student has chosen in the workbench. Each data set has a project of its own."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from oddsmith.datasets import Dataset, Model
from oddsmith.datasets.links import Link
from oddsmith.stats.spec import ModelSpec
from oddsmith.ui.store.choices import Choices, choices
from oddsmith.ui.store.replica import TAB
from oddsmith.ui.uploads import Upload

FITTED, THRESHOLD = "fitted", "threshold"
IN_CLASS = "class"
COUNTING = "counting"


def workbench_choices() -> Choices:
    """A model sent in a live class opens on a bench of its own, which ends with the tab."""
    if IN_CLASS in st.query_params:
        return choices("class workbench", lasting=TAB)
    return choices("workbench")


def project(source: str) -> Choices:
    return workbench_choices().within("projects", source)


@dataclass(frozen=True)
class Bench:
    """`source` is a bundled set's key, or an upload's name as `upload_source` gives it."""

    source: str
    data: Dataset
    upload: Upload | None = None

    @property
    def values(self) -> Choices:
        return project(self.source)

    @property
    def form(self) -> Choices:
        """The widgets that describe the model."""
        return self.values.within("model")


def open_project(link: Link) -> None:
    """Puts the link's model in place of the project's own. A pin and the like are kept."""
    values = project(link.data)
    values[THRESHOLD] = link.threshold
    values.within("model").clear()
    values.within("model").update(widget_values(link.spec))


def stored_spec(values: Choices, name: str) -> ModelSpec | None:
    try:
        return ModelSpec.build(**values[name])
    except (KeyError, TypeError, ValueError):
        return None


@dataclass(frozen=True)
class View:
    """What is on screen, for the tabs to build on. `models` is the linear, then the logistic."""

    bench: Bench
    models: list[Model]
    threshold: float
    along: str
    held: dict[str, float | str]
    costs: tuple[float, float] | None

    @property
    def values(self) -> Choices:
        return self.bench.values

    @property
    def linear(self) -> Model:
        return self.models[0]

    @property
    def logistic(self) -> Model:
        return self.models[1]


def condition_name(place: int) -> str:
    return f"condition {place + 1}"


def event_name(outcome: str, level: str) -> str:
    """Words for one positive level must not be said of another, so each has its own."""
    return f"event of {outcome} = {level}"


def firth_name(outcome: str) -> str:
    """By outcome, so that an unrelated upload does not inherit the penalty."""
    return f"is firth for {outcome}"


def positive_in_file(spec: ModelSpec) -> str:
    """The form stores a level as the file has it, whatever it has been named."""
    return min(spec.in_file(spec.outcome, spec.positive))


def widget_values(spec: ModelSpec) -> dict[str, Any]:
    names = {step.column: dict(step.names) for step in spec.levels}
    values: dict[str, Any] = {
        "outcome": spec.outcome,
        f"positive of {spec.outcome}": positive_in_file(spec),
        f"is cut {spec.outcome}": spec.outcome_cut is not None,
        "predictors": list(spec.predictors),
        "interactions": [sorted(pair) for pair in spec.interactions],
        "is split": spec.split is not None,
    }
    if spec.outcome_cut is not None:
        values[f"cut of {spec.outcome}"] = spec.outcome_cut
    if spec.split:
        values |= {"test percent": 100 * spec.split.test_share, "seed": spec.split.seed}
    values |= {f"form of {name}": "category" for name in spec.categorical}
    values |= {
        f"reference of {name}": min(spec.in_file(name, level)) for name, level in spec.references
    }
    values |= {f"names of {column}": given for column, given in names.items()}
    values |= {condition_name(place): each.written for place, each in enumerate(spec.keep)}
    extras = {
        "squared": list(spec.squared),
        "standardized": list(spec.standardized),
        event_name(spec.outcome, positive_in_file(spec)): spec.event,
        firth_name(spec.outcome): bool(spec.penalty),
    }
    values |= {name: value for name, value in extras.items() if value}
    if spec.grouping:
        values[COUNTING] = [spec.grouping.kind, spec.grouping.column]
    for name, how in spec.transforms:
        values[f"form of {name}"] = how.kind
        if how.kind in ("split", "cap"):
            values[f"point of {name}"] = how.at
    return values
