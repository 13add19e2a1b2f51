"""Turns a lesson's [data.*] table into a data set."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.course.faults import LessonError, Place
from oddsmith.datasets import Dataset
from oddsmith.stats.preparation import Condition, Flag, Keep, Log, Preparation, Undersample
from oddsmith.tables import read_file

# From a bundled set's key to the data in use: the stand-in, or an original.
Sources = Callable[[str], Dataset]


def make_dataset(
    settings: Mapping[str, Any], place: Place, sources: Sources, lookup: Callable[[str], Any]
) -> Dataset:
    if "bundled" in settings:
        data = sources(settings["bundled"]).with_r_names()
    elif "file" in settings:
        path = inside(place.file.parent, settings["file"], place)
        data = _own_file(path, settings.get("simulated", False), settings.get("credit", ""))
    else:
        data = lookup(settings["from"])
        if not isinstance(data, Dataset):
            raise InputError(f"{settings['from']} is not a data set.")
    for step in settings.get("prepare", []):
        data = data.prepared(_preparation(step))
    return data


def inside(folder: Path, name: str, place: Place) -> Path:
    """A file in the lesson's own folder. Links are followed before the check."""
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise LessonError(place, f"{name} is outside the lesson's folder.")
    if not path.is_file():
        raise LessonError(place, f"There is no file called {name} in the lesson's folder.")
    return path


@cache
def _own_file(path: Path, simulated: bool, credit: str) -> Dataset:
    return Dataset.shared(read_file(path.read_bytes(), path.name), path.name, simulated, credit)


def _preparation(step: object) -> Preparation:
    match step:
        case {"flag": str(name), "where": [*conditions]} if conditions:
            return Flag(name, tuple(map(Condition.parse, conditions)))
        case {"keep": [*conditions]} if conditions:
            return Keep(tuple(map(Condition.parse, conditions)))
        case {"log": str(column), "name": str(name)}:
            return Log(name, column)
        case {"undersample": str(column), "seed": int(seed)}:
            return Undersample(column, seed)
    raise InputError(
        "Each step in prepare is { flag, where }, { keep }, { log, name } or { undersample, seed }."
    )
