"""All that a lesson can use, by name: exhibits, functions, and functions that give code."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from oddsmith.basics.limits import MEGABYTE
from oddsmith.datasets import Dataset, Model
from oddsmith.datasets.memo import Memo
from oddsmith.display.parts import Part
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet, planned

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])

EXHIBITS: dict[str, Callable[..., list[Part]]] = {}
FUNCTIONS: dict[str, Callable[..., Any]] = {}
# Those of the functions that give code.
SNIPPETS: dict[str, Callable[..., Snippet]] = {}
_without_data = Memo(16 * MEGABYTE)


def kept_with_data(name: str, arguments: object, make: Callable[[], Value]) -> Value:
    """Caches what `make` gives for these arguments, in the memo of a data set among them."""
    sources: list[Dataset] = []
    key = name, _frozen(arguments, sources)
    # What rests on an upload is kept with that upload, never in a shared cache.
    sources.sort(key=lambda data: not data.is_upload)
    return (sources[0].memo if sources else _without_data).get(key, make)


def exhibit(make: Callable[Arguments, list[Part]]) -> Callable[Arguments, list[Part]]:
    """Offers a function to lessons as a `kind` of exhibit. Its result must not be changed."""

    @wraps(make)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Part]:
        return kept_with_data(make.__name__, (args, kwargs), lambda: make(*args, **kwargs))

    return _register(cached, EXHIBITS)


def lesson_function(function: Function) -> Function:
    """Offers a function to lessons. It takes and gives plain values, data sets or models."""

    @wraps(function)
    def giving_plain_values(*args: Any, **kwargs: Any) -> Any:
        return _plain(function(*args, **kwargs))

    _register(giving_plain_values, FUNCTIONS)
    return function


def lesson_code(write: Callable[Arguments, Snippet]) -> Callable[Arguments, Snippet]:
    """Offers a function to lessons for a code block's `make`."""
    return _register(write, FUNCTIONS, SNIPPETS)


def model_code(
    write: Callable[Concatenate[NamedModel, Arguments], Snippet],
) -> Callable[Concatenate[Model, Arguments], Snippet]:
    """`lesson_code` for a function that needs a model's variable names. Callers give the model."""

    @wraps(write)
    def snippet(model: Model, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Snippet:
        return planned(model, lambda plan: write(plan.named(model), *args, **kwargs))

    return lesson_code(snippet)


def _register(function: Function, *tables: dict[str, Any]) -> Function:
    name = function.__name__
    if taken := (EXHIBITS | FUNCTIONS).get(name):
        raise ValueError(f"{name} is registered already, by {taken.__module__}.")
    for table in tables:
        table[name] = function
    return function


def _plain(value: Any) -> Any:
    match value:
        case np.ndarray() | np.generic():
            return value.tolist()
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
    return value


def _frozen(value: object, sources: list[Dataset]) -> Hashable:
    match value:
        case Dataset() | Model():
            sources.append(value if isinstance(value, Dataset) else value.data)
            return value.key
        case dict():
            return tuple((key, _frozen(item, sources)) for key, item in value.items())
        case list() | tuple():
            return tuple(_frozen(item, sources) for item in value)
    return value
