"""The workbench's model as a link, and back again."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed
from oddsmith.datasets.catalog import catalog, served
from oddsmith.stats.sampling import draw_sample
from oddsmith.stats.spec import ModelSpec

DEFAULT_DATA = "airline"
# In the order in which they are tried, since the later ones refer to the earlier.
SETTINGS: dict[str, Callable[[list[str]], Any]] = {
    **dict.fromkeys(["weights", "trials", "failures", "event", "penalty"], itemgetter(-1)),
    "keep": lambda values: json.loads(values[-1]),
    "levels": lambda values: dict(json.loads(values[-1])),
    "categorical": list,
    "references": lambda values: dict(json.loads(values[-1])),
    "transforms": lambda values: dict(json.loads(values[-1])),
    "interactions": lambda values: json.loads(values[-1]),
    "squared": list,
    "standardized": list,
    "test_share": lambda values: float(values[-1]),
    "seed": lambda values: int(values[-1]),
}
KNOWN = {"data", "outcome", "positive", "outcome_cut", "predictors", "threshold", *SETTINGS}


@dataclass(frozen=True)
class Link:
    """`ignored` says, in phrases, what could not be used."""

    data: str
    spec: ModelSpec
    threshold: float = 0.5
    ignored: tuple[str, ...] = ()


def example(key: str) -> Link:
    return Link(key, ModelSpec.build(**catalog()[key].example))


def link_parameters(link: Link) -> dict[str, object]:
    choices = link.spec.choices()
    for name in {"references", "transforms", "interactions", "keep", "levels"} & set(choices):
        choices[name] = json.dumps(choices[name], separators=(",", ":"))
    return {"data": link.data, **choices, "threshold": link.threshold}


def read_link(parameters: Mapping[str, Sequence[str]]) -> Link:
    given = {name: list(values) for name, values in parameters.items() if values}
    ignored = [f"“{name[:40]}”, which is not a setting" for name in given if name not in KNOWN]
    key = given.get("data", [DEFAULT_DATA])[-1]
    if key in catalog():
        spec = _read_model(key, given, ignored)
    else:
        ignored.append(f"the data set “{key[:40]}” and its model, which are not here")
        key, spec = DEFAULT_DATA, example(DEFAULT_DATA).spec
    try:
        threshold = float(given.get("threshold", ["0.5"])[-1])
    except ValueError:
        threshold = -1
    if not 0 <= threshold <= 1:
        ignored.append("the threshold, which must be from 0 to 1")
        threshold = 0.5
    return Link(key, spec, round(threshold, 3), tuple(ignored))


def _read_model(key: str, given: Mapping[str, list[str]], ignored: list[str]) -> ModelSpec:
    """Starts from the data set's example, and takes each part of the link that works."""
    table, spec = served(key).table, example(key).spec
    choices = spec.choices()

    def attempt(what: str, change: Callable[[], dict[str, Any]]) -> bool:
        nonlocal spec, choices
        try:
            trial = choices | change()
            spec = draw_sample(table, ModelSpec.build(**trial)).spec
            choices = trial
            return True
        except InputError as error:
            ignored.append(f"{what} ({str(error).split('. ')[0].rstrip('.')[:160]})")
        except (ValueError, TypeError, RecursionError):
            ignored.append(f"{what}, which could not be read")
        return False

    wanted = given.get("predictors", [])
    if unknown := [name[:40] for name in wanted if name not in table]:
        ignored.append(f"{listed(unknown)}, which this data set does not have")
    predictors = [name for name in wanted if name in table]
    outcome = {name: given[name][-1] for name in ("outcome", "positive") if name in given}
    cut = given.get("outcome_cut")
    # The example's predictors may include the link's outcome, so the two change together.
    others = [name for name in predictors or spec.predictors if name != outcome.get("outcome")]

    def with_outcome() -> dict[str, Any]:
        return outcome | {"outcome_cut": cut and float(cut[-1]), "predictors": others}

    def everything() -> dict[str, Any]:
        settings = {name: read(given[name]) for name, read in SETTINGS.items() if name in given}
        unset = {"positive": None} if {"trials", "failures"} & set(given) else {}
        return (
            unset | with_outcome() | settings | ({"predictors": predictors} if predictors else {})
        )

    # Some parts work only together, such as a positive level and the setting that names it.
    if attempt("", everything):
        return spec
    ignored.pop()
    if outcome or cut:
        attempt("the outcome", with_outcome)
    if predictors:
        attempt("the predictors", lambda: {"predictors": predictors})
    for name, read in SETTINGS.items():
        if name in given:
            attempt(name.replace("_", " "), lambda: {name: read(given[name])})  # noqa: B023
    return spec
